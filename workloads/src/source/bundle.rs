//! Clang's offload bundles, in which `hipcc --genco` wraps one code object for each processor.

use wavetune_sim::Target;

use crate::error::{Error, Result};

const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
const COMPRESSED_MAGIC: &[u8] = b"CCOB";

pub(crate) fn is_bundle(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || bytes.starts_with(COMPRESSED_MAGIC)
}

/// The object for a target, or the only one. A file that is not a bundle is its own object.
pub(crate) fn object(bytes: &[u8], target: Option<Target>) -> Result<&[u8]> {
    if bytes.starts_with(COMPRESSED_MAGIC) {
        return Err(Error::bad("the offload bundle is compressed; compile with `--no-offload-compress`"));
    }
    if !bytes.starts_with(MAGIC) {
        return Ok(bytes);
    }
    let mut entries = entries(bytes).ok_or_else(|| Error::bad("the offload bundle is damaged"))?;
    entries.retain(|(_, object)| !object.is_empty());
    let names = entries.iter().map(|(name, _)| *name).take(32).collect::<Vec<_>>().join(", ");
    match (target, entries.as_slice()) {
        (None, [(_, only)]) => Ok(only),
        (None, _) => Err(Error::bad(format!("the offload bundle holds [{names}]; choose with `--target`"))),
        (Some(target), _) => {
            let found =
                entries.iter().find(|(name, _)| *name == target.processor()).map(|(_, object)| *object);
            found.ok_or_else(|| Error::bad(format!("the offload bundle holds [{names}], not {target}")))
        }
    }
}

/// Each entry's processor and contents.
fn entries(bundle: &[u8]) -> Option<Vec<(&str, &[u8])>> {
    fn number(rest: &mut &[u8]) -> Option<usize> {
        u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?).try_into().ok()
    }
    let mut rest = &bundle[MAGIC.len()..];
    let count = number(&mut rest)?;
    let entry = |_| {
        let (offset, size, length) = (number(&mut rest)?, number(&mut rest)?, number(&mut rest)?);
        let id = str::from_utf8(rest.split_off(..length)?).ok()?;
        Some((id.rsplit("--").next()?.split(':').next()?, bundle.get(offset..)?.get(..size)?))
    };
    (0..count).map(entry).collect()
}
