//! Reads single instructions. The text is in upper case, without its comment.

use super::{CHANNELS, OMODS, SWIZZLES};
use crate::r600::ir::*;
use crate::{Error, LineNumber};

/// Where the constant caches point, in entries of four words.
pub(super) type Caches = [Option<std::ops::Range<u32>>; 2];

pub(super) fn expected(line: LineNumber, what: &str, found: &str) -> Error {
    let found = crate::syntax::excerpt(found.trim());
    Error::syntax(line, format!("expected {what}, found `{found}`"))
}

/// An error for a word that stands where an opcode should.
pub(super) fn unknown(line: LineNumber, name: &str) -> Error {
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.len() < 60
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_name { Error::unsupported(line, name) } else { expected(line, "an instruction", name) }
}

pub(super) fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()).collect()
}

fn channel(letter: &str) -> Option<u8> {
    CHANNELS.find(letter).filter(|_| letter.len() == 1).map(|position| position as u8)
}

fn register_number(text: &str) -> Option<u8> {
    text.parse().ok().filter(|&number| u32::from(number) < MAX_REGISTERS)
}

/// `T3.XY` as 3 and `XY`.
fn vector(text: &str) -> Option<(u8, &str)> {
    let (number, channels) = text.split_once('.').unwrap_or((text, ""));
    Some((register_number(number.strip_prefix('T')?)?, channels))
}

pub(super) fn register(text: &str) -> Option<Reg> {
    vector(text).and_then(|(number, letter)| Some(Reg::new(number, channel(letter)?)))
}

fn address(text: &str) -> Option<u8> {
    vector(text).filter(|(_, channels)| *channels == "X").map(|(number, _)| number)
}

/// `T(3+AR.X).Y+`, with the spaces gone.
fn indexed(text: &str) -> Option<Reg> {
    let (number, letter) = text.strip_prefix("T(")?.strip_suffix('+')?.split_once("+AR.X).")?;
    Some(Reg::new(register_number(number)?, channel(letter)?))
}

/// A literal holds its position until the group's literal lines have been read.
fn value(text: &str, caches: &Caches) -> Option<Value> {
    if let Some(rest) = text.strip_prefix("KC") {
        let (cache, rest) = rest.split_once('[')?;
        let (entry, letter) = rest.split_once("].")?;
        let window = caches.get(cache.parse::<usize>().ok()?)?.as_ref()?;
        let entry = window.start.checked_add(entry.parse().ok()?).filter(|entry| window.contains(entry))?;
        let word = u16::try_from(entry.checked_mul(4)?).ok()?;
        return Some(Value::Constant(word + u16::from(channel(letter)?)));
    }
    Some(match text.split_once('.') {
        Some(("PV", letter)) => Value::Previous(channel(letter)?),
        Some(("LITERAL", letter)) => Value::Literal(channel(letter)?.into()),
        _ if text == "PS" => Value::Previous(T_SLOT),
        _ if text == "OQAP" => Value::Queue,
        _ if text.starts_with("T(") => Value::Indexed(indexed(text)?),
        _ if text.starts_with('T') => Value::Reg(register(text)?),
        _ => Value::Inline(INLINE.iter().find(|row| row.2 == text)?.0),
    })
}

fn source(text: &str, caches: &Caches) -> Option<Source> {
    let (neg, text) = text.strip_prefix('-').map_or((false, text), |rest| (true, rest));
    let inner = text.strip_prefix('|').map(|rest| rest.replace('|', ""));
    Some(Source { value: value(inner.as_deref().unwrap_or(text), caches)?, neg, abs: inner.is_some() })
}

fn destination(alu: &mut Alu, text: &str) -> Option<()> {
    let scaled = |omod: usize| Some((omod as u8, text.strip_suffix(&OMODS[omod].replace(' ', ""))?));
    let (omod, text) = (1..4).find_map(scaled).unwrap_or((0, text));
    let name = text.replace("(MASKED)", "");
    let is_nameless = matches!(name.as_str(), "PREDICATEBIT" | "AR.X");
    (alu.omod, alu.write, alu.indexed) = (omod, name == text && !is_nameless, name.starts_with("T("));
    alu.dst = if is_nameless { Reg(0) } else { indexed(&name).or_else(|| register(&name))? };
    Some(())
}

/// An ALU operation, and whether it ends its group.
pub(super) fn alu(text: &str, caches: &Caches, line: LineNumber) -> Result<(Alu, bool), Error> {
    let (name, rest) =
        text.split_at(text.find(|c: char| c == '*' || c.is_whitespace()).unwrap_or(text.len()));
    let mut rest: String = rest.split_whitespace().collect();
    rest = rest.replacen("NON-IEEE", "", 1);
    let clamp = name.ends_with("_SAT") || rest.starts_with("_SAT");
    let opcode = match name.trim_end_matches("_SAT") {
        "LDS_CMPST" => Opcode::from_name("LDS_CMPST_RET"),
        name => Opcode::from_name(name.trim_end_matches("_NORET")),
    };
    let opcode = opcode.ok_or_else(|| unknown(line, name))?;
    let mut alu = Alu { clamp, ..Alu::new(opcode, None, &[], line) };
    let rest = rest.trim_start_matches("_SAT");
    let (last, mut rest) =
        rest.strip_prefix('*').map_or((opcode == Opcode::Barrier, rest), |rest| (true, rest));
    if let Some((before, name)) = rest.split_once("BS:") {
        let position = SWIZZLES.iter().position(|&known| known == name);
        (rest, alu.swizzle) = (before, position.ok_or_else(|| expected(line, "a swizzle", name))? as u8 + 1);
    }
    for (suffix, when) in [("PRED_SEL_ONE", true), ("PRED_SEL_ZERO", false)] {
        if let Some(before) = rest.strip_suffix(suffix) {
            (rest, alu.when) = (before, Some(when));
        }
    }
    let mut fields = rest.split(',').filter(|field| !field.is_empty()).peekable();
    alu.sets_exec = fields.next_if_eq(&"EXECMASK").is_some();
    alu.sets_predicate = fields.next_if_eq(&"PRED").is_some();
    match opcode {
        Opcode::Compute(_) => {
            let field = fields.next().unwrap_or_default();
            destination(&mut alu, field).ok_or_else(|| expected(line, "a destination", field))?;
        }
        Opcode::Lds(lds) if lds.returns() => drop(fields.next_if_eq(&"OQAP")),
        _ => {}
    }
    for operand in &mut alu.operands[..opcode.arity()] {
        let field = fields.next().unwrap_or_default();
        *operand = source(field, caches).ok_or_else(|| expected(line, "a source", field))?;
    }
    fields.next().map_or(Ok((alu, last)), |extra| Err(expected(line, "the end of the line", extra)))
}

pub(super) fn fetch(text: &str, line: LineNumber) -> Result<Fetch, Error> {
    let words = words(text);
    let name = words.first().copied().unwrap_or_default();
    let bytes = [1u8, 2, 4, 8, 16].into_iter().find(|bytes| name == format!("VTX_READ_{}", 8 * bytes));
    let bytes = bytes.ok_or_else(|| unknown(line, name))?;
    let read = || {
        let [_, dst, from, offset, buffer] = words[..] else { return None };
        let (dst, _) =
            vector(dst).filter(|(_, to)| to.is_empty() || *to == &CHANNELS[..bytes.div_ceil(4).into()])?;
        let space = Space::from_number(buffer.strip_prefix('#')?.parse().ok()?)?;
        Some(Fetch { dst, bytes, address: address(from)?, offset: offset.parse().ok()?, space, line })
    };
    read().ok_or_else(|| expected(line, "a fetch such as `VTX_READ_32 T0.X, T1.X, 0, #1`", text))
}

pub(super) fn store(text: &str, line: LineNumber) -> Result<Store, Error> {
    let malformed = || expected(line, "a store such as `MEM_RAT_CACHELESS STORE_RAW T0.X, T1.X, 0`", text);
    let words = words(text);
    let name = *words.get(1).ok_or_else(malformed)?;
    let atomic = ATOMICS.iter().find(|row| name.strip_prefix("ATOMIC_") == Some(row.2.0));
    if atomic.is_none() && !["STORE_RAW", "STORE_DWORD", "MSKOR"].contains(&name) {
        return Err(unknown(line, name));
    }
    let ([_, _, data, to] | [_, _, data, to, "0" | "1"]) = words[..] else { return Err(malformed()) };
    let ((data, channels), address) = vector(data).zip(address(to)).ok_or_else(malformed)?;
    let kind = match (atomic, name, channels) {
        (Some(row), ..) => StoreKind::Atomic(row.0),
        (_, "MSKOR", _) => StoreKind::MaskOr,
        (_, _, "") => {
            let why = "LLVM prints Cayman's 64-bit and 128-bit stores alike, so this text is ambiguous; \
                       give the object file (llc -filetype=obj), or write the channels: .XY or .XYZW";
            return Err(Error::syntax(line, why));
        }
        _ if CHANNELS.starts_with(channels) => StoreKind::Words(channels.len() as u8),
        _ => return Err(malformed()),
    };
    Ok(Store { kind, data, address, line })
}

/// `KC0[CB0:0-32]` or `KC0[]`.
pub(super) fn cache(text: &str, line: LineNumber) -> Result<Option<std::ops::Range<u32>>, Error> {
    let malformed = || expected(line, "a constant window such as `KC0[CB0:0-32]`", text);
    let inner = text.split_once('[').and_then(|(_, rest)| rest.strip_suffix(']')).ok_or_else(malformed)?;
    let Some((buffer, range)) = inner.split_once(':') else {
        return if inner.is_empty() { Ok(None) } else { Err(malformed()) };
    };
    if buffer != "CB0" {
        return Err(Error::unsupported(line, "a constant buffer other than 0"));
    }
    let range = range.split_once('-').and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
    range.map(Some).ok_or_else(malformed)
}
