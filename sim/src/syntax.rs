//! The parts of the assembler's syntax that GCN and R600 text share.

/// Reads a decimal, hexadecimal, octal or binary integer of up to 64 bits.
pub(crate) fn integer(text: &str) -> Option<i64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
        [b'0', _, ..] => (8, digits),
        _ => (10, digits),
    };
    let magnitude = u64::from_str_radix(digits, radix).ok()? as i64;
    Some(if text.starts_with('-') { magnitude.wrapping_neg() } else { magnitude })
}

/// Splits at each separator that is outside brackets and quotes, and drops empty parts.
pub(crate) fn split_outside(text: &str, is_separator: impl Fn(u8) -> bool) -> impl Iterator<Item = &str> {
    let mut rest = text;
    let parts = std::iter::from_fn(move || {
        let (mut depth, mut quoted, mut escaped) = (0u32, false, false);
        let end = rest.bytes().position(|byte| {
            match byte {
                b'"' if !escaped => quoted = !quoted,
                b'(' | b'[' if !quoted => depth += 1,
                b')' | b']' if !quoted => depth = depth.saturating_sub(1),
                _ => {}
            }
            escaped = byte == b'\\' && !escaped;
            depth == 0 && !quoted && is_separator(byte)
        });
        let (part, after) = end.map_or((rest, ""), |end| (&rest[..end], &rest[end + 1..]));
        (!std::mem::replace(&mut rest, after).is_empty()).then(|| part.trim())
    });
    parts.filter(|part| !part.is_empty())
}

/// The bytes of a quoted string, or `None` if the text is not one.
fn string(text: &str) -> Option<Vec<u8>> {
    let mut input = text.strip_prefix('"')?.strip_suffix('"')?.bytes().peekable();
    let mut bytes = Vec::new();
    while let Some(byte) = input.next() {
        let escape = if byte == b'\\' { Some(input.next()?) } else { None };
        let mut digits = |radix: u8, first: u8, most: usize| {
            let more = std::iter::from_fn(|| input.next_if(|&d| char::from(d).is_digit(radix.into())));
            let values = more.take(most).filter_map(|digit| char::from(digit).to_digit(radix.into()));
            values.fold(first, |n, digit| n.wrapping_mul(radix).wrapping_add(digit as u8))
        };
        bytes.push(match escape {
            Some(first @ b'0'..=b'7') => digits(8, first - b'0', 2),
            Some(b'x' | b'X') => digits(16, 0, usize::MAX),
            Some(b'b') => 8,
            Some(b't') => b'\t',
            Some(b'n') => b'\n',
            Some(b'f') => 12,
            Some(b'r') => b'\r',
            other => other.unwrap_or(byte),
        });
    }
    Some(bytes)
}

/// What each item of a data directive is.
#[derive(Clone, Copy)]
pub(crate) enum Item {
    /// An integer of this many bytes.
    Integer(usize),
    /// A string, followed by this many zeros.
    String(usize),
    Float,
    Double,
}

impl Item {
    /// The items that a directive lists, if it lists data.
    pub fn of(directive: &str) -> Option<Item> {
        Some(match directive {
            ".byte" => Item::Integer(1),
            ".short" | ".hword" | ".2byte" => Item::Integer(2),
            ".long" | ".int" | ".word" | ".4byte" => Item::Integer(4),
            ".quad" | ".8byte" => Item::Integer(8),
            ".ascii" => Item::String(0),
            ".asciz" | ".string" => Item::String(1),
            ".float" | ".single" => Item::Float,
            ".double" => Item::Double,
            _ => return None,
        })
    }

    /// The bytes of one item that is a literal.
    pub fn bytes(self, text: &str) -> Result<Vec<u8>, String> {
        let bytes = match self {
            Item::Integer(size) => integer(text).map(|n| n.to_le_bytes()[..size].into()),
            Item::String(zeros) => string(text).map(|bytes| [bytes, vec![0; zeros]].concat()),
            Item::Float => text.parse().ok().map(|x: f32| x.to_le_bytes().into()),
            Item::Double => text.parse().ok().map(|x: f64| x.to_le_bytes().into()),
        };
        let wanted = if let Item::String(_) = self { "a string" } else { "a number" };
        bytes.ok_or_else(|| format!("expected {wanted}, found `{}`", excerpt(text)))
    }
}

/// Directives that change a section's contents in ways that neither reader follows.
pub(crate) const UNSUPPORTED_DIRECTIVES: &[&str] =
    &[".octa", ".uleb128", ".sleb128", ".org", ".inst", ".base64", ".previous", ".subsection"];

/// As much of some input as a message should quote.
pub(crate) fn excerpt(text: &str) -> &str {
    text.char_indices().nth(60).map_or(text, |(end, _)| &text[..end])
}
