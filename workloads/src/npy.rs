//! The header of NumPy's `.npy` format. The sizes in it are never trusted.

use std::io::Read;

use crate::element::{Class, Element};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";
const MAX_HEADER_BYTES: u32 = 1 << 16;
const MAX_DIMENSIONS: usize = 64;

/// How the elements of a data file are laid out.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub element: Element,
    pub count: u64,
    /// The offset of the first element.
    pub start: u64,
    pub big_endian: bool,
    /// The array's shape, if it is stored with its first index counting fastest.
    pub fortran_shape: Option<Vec<u64>>,
}

/// Reads the header that follows the magic bytes.
pub(crate) fn read_header(file: &mut impl Read) -> Result<Layout, String> {
    let mut fill =
        |bytes: &mut [u8]| file.read_exact(bytes).map_err(|_| "its header is cut short".to_owned());
    let (mut version, mut length) = ([0; 2], [0; 4]);
    fill(&mut version)?;
    let length_size = match version {
        [1, _] => 2,
        [2 | 3, _] => 4,
        [major, minor] => return Err(format!("version {major}.{minor} of .npy is unknown")),
    };
    fill(&mut length[..length_size])?;
    let length = u32::from_le_bytes(length);
    if length > MAX_HEADER_BYTES {
        return Err(format!("its header claims {length} bytes, over the limit of {MAX_HEADER_BYTES}"));
    }
    let mut text = vec![0; length as usize];
    fill(&mut text)?;
    let start = (MAGIC.len() + version.len() + length_size + text.len()) as u64;
    parse(&String::from_utf8_lossy(&text).replace('"', "'").replace(char::is_whitespace, ""), start)
}

fn parse(text: &str, start: u64) -> Result<Layout, String> {
    let damaged = |key: &str| format!("its header has no valid `{key}`");
    let after = |key: &str| Some(text.split_once(&format!("'{key}':"))?.1);
    let between =
        |key, open, close| Some(after(key)?.strip_prefix::<char>(open)?.split_once::<char>(close)?.0);
    if after("descr").is_some_and(|value| value.starts_with('[')) {
        return Err("it holds records; save a plain array, such as `array.view('u1')`".into());
    }
    let descr = between("descr", '\'', '\'').ok_or_else(|| damaged("descr"))?;
    let code = descr.trim_start_matches(['<', '>', '|', '=']);
    let element = match code {
        "b1" => Some(Element::U8),
        // NumPy has no bfloat16, and its extensions save one as two opaque bytes.
        "V2" => Element::named("bf16"),
        _ => Element::ALL.into_iter().find(|&element| type_code(element) == code),
    };
    let element = element.ok_or_else(|| format!("its type `{descr}` is not one that a buffer can have"))?;
    let fortran = match after("fortran_order") {
        Some(value) if value.starts_with("True") => true,
        Some(value) if value.starts_with("False") => false,
        _ => return Err(damaged("fortran_order")),
    };
    let shape = between("shape", '(', ')').and_then(parse_shape).ok_or_else(|| damaged("shape"))?;
    let count =
        shape.iter().try_fold(1u64, |count, &n| count.checked_mul(n)).ok_or_else(|| damaged("shape"))?;
    let fortran_shape = (fortran && shape.len() > 1 && count > 0).then_some(shape);
    Ok(Layout { element, count, start, big_endian: descr.starts_with('>'), fortran_shape })
}

fn parse_shape(text: &str) -> Option<Vec<u64>> {
    // Python 2 wrote long integers with an `L`.
    let sizes = text.split_terminator(',').map(|size| size.trim_end_matches('L').parse().ok());
    sizes.collect::<Option<Vec<u64>>>().filter(|shape| shape.len() <= MAX_DIMENSIONS)
}

/// bfloat16 is written as its bits.
fn type_code(element: Element) -> String {
    let letter = match element.class {
        Class::Signed => 'i',
        Class::Unsigned | Class::BrainFloat => 'u',
        Class::Float => 'f',
    };
    format!("{letter}{}", element.size)
}

/// Everything that precedes the data of a one-dimensional array.
pub(crate) fn header(element: Element, count: usize) -> Vec<u8> {
    // With the ten bytes before it, this aligns the data to 64 bytes.
    const LENGTH: usize = 118;
    let order = if element.size == 1 { '|' } else { '<' };
    let code = type_code(element);
    let fields = format!("{{'descr': '{order}{code}', 'fortran_order': False, 'shape': ({count},), }}");
    [MAGIC, &[1, 0, LENGTH as u8, 0], format!("{fields:<0$}\n", LENGTH - 1).as_bytes()].concat()
}
