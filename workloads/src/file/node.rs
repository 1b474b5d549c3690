//! TOML values that know where they are, so that every refusal points at its cause.

use std::ops::Range;
use std::sync::Arc;

use toml::de::DeValue;
use wavetune_sim::{LineNumber, did_you_mean};

use crate::element::{Element, Number};
use crate::error::{Error, Place, Result};

pub(super) type Span = Range<usize>;

/// A workload file's name and text.
#[derive(Debug)]
pub(crate) struct Document {
    pub path: String,
    pub text: Arc<str>,
}

impl Document {
    pub(super) fn locate(&self, span: &Span, error: Error) -> Error {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        error.at(Place {
            path: self.path.clone(),
            line: Some(LineNumber(line as u32)),
            text: Some(self.text.clone()),
            span: self.text.get(span.clone()).map(|_| span.clone()),
        })
    }

    pub(super) fn error(&self, span: &Span, message: impl Into<String>) -> Error {
        self.locate(span, Error::bad(message))
    }
}

/// A value, and the key that it stands under.
#[derive(Clone)]
pub(super) struct Node<'a> {
    pub document: &'a Document,
    pub key: &'a str,
    pub key_span: Span,
    pub span: Span,
    pub value: &'a DeValue<'a>,
}

impl<'a> Node<'a> {
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.document.error(&self.span, message)
    }

    fn not(&self, wanted: &str) -> Error {
        let found = self.value.type_str();
        let article = if found.starts_with(['a', 'i']) { "an" } else { "a" };
        self.error(format!("`{}` takes {wanted}, not {article} {found}", self.key))
    }

    pub fn string(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.not("a string"))
    }

    pub fn number(&self) -> Result<Number> {
        let number = match self.value {
            DeValue::Integer(n) => i128::from_str_radix(n.as_str(), n.radix()).ok().map(Number::Integer),
            DeValue::Float(x) => {
                let overflowed = |value: &f64| value.is_infinite() && !x.as_str().contains("inf");
                x.as_str().parse().ok().filter(|value| !overflowed(value)).map(Number::Float)
            }
            _ => return Err(self.not("a number")),
        };
        number.ok_or_else(|| self.error("the number is too large"))
    }

    /// A number as `element` holds it.
    pub fn element(&self, element: Element) -> Result<Number> {
        let number = self.number()?;
        element.fit(number).ok_or_else(|| self.error(format!("{number} does not fit in {}", element.name)))
    }

    /// The bytes of one number, or of an array of them.
    pub fn elements(&self, element: Element) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for item in self.one_or_more() {
            element.push(item.element(element)?, &mut bytes);
        }
        Ok(bytes)
    }

    pub fn integer(&self, min: u64, max: u64) -> Result<u64> {
        let number = self.number()?;
        let whole = match number {
            Number::Integer(n) => u64::try_from(n).ok(),
            Number::Float(x) => Some(x as u64).filter(|&n| n as f64 == x),
        };
        whole.filter(|n| (min..=max).contains(n)).ok_or_else(|| {
            self.error(format!("`{}` takes a whole number from {min} to {max}, not {number}", self.key))
        })
    }

    /// The items of an array. Any other value counts as an array of one.
    pub fn one_or_more(&self) -> Vec<Node<'a>> {
        let Some(array) = self.value.as_array() else { return vec![self.clone()] };
        array.iter().map(|item| Node { span: item.span(), value: item.get_ref(), ..self.clone() }).collect()
    }

    /// The entries of a table, in the order written.
    pub fn entries(&self) -> Result<Vec<Node<'a>>> {
        let table = self.value.as_table().ok_or_else(|| self.not("a table"))?;
        let entries = table.iter().map(|(key, value)| Node {
            document: self.document,
            key: key.get_ref(),
            key_span: key.span(),
            span: value.span(),
            value: value.get_ref(),
        });
        let mut entries: Vec<Node> = entries.collect();
        entries.sort_by_key(|entry| entry.key_span.start);
        Ok(entries)
    }

    /// A table that may have only these keys.
    pub fn table(&self, keys: &[&str]) -> Result<Table<'a>> {
        let entries = self.entries()?;
        if let Some(Node { key, key_span, .. }) = entries.iter().find(|entry| !keys.contains(&entry.key)) {
            let hint = did_you_mean(key, keys.iter().copied());
            let message = format!("unknown key `{key}`{hint} (valid here: {})", keys.join(", "));
            return Err(self.document.error(key_span, message));
        }
        Ok(Table { node: self.clone(), entries })
    }
}

pub(super) struct Table<'a> {
    node: Node<'a>,
    entries: Vec<Node<'a>>,
}

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    pub fn require(&self, key: &str) -> Result<&Node<'a>> {
        self.get(key).ok_or_else(|| self.node.error(format!("`{}` needs a `{key}`", self.node.key)))
    }

    /// Reads a key if it is there.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(&Node<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }
}
