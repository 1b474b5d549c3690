//! What an ELF header says about the processor and the ABI.

use super::damaged;
use crate::{Error, Target};

const EM_AMDGPU: u16 = 224;
const ELFOSABI_AMDGPU_HSA: u8 = 64;
const FIRST_MACHINE: usize = 0x20;

/// The processors by their `EF_AMDGPU_MACH` number, eight to a line, without `gfx`.
const MACHINES: &str = "\
    600 601 700 701 702 703 704 -
    801 802 803 810 900 902 904 906
    908 909 90c 1010 1011 1012 1030 1031
    1032 1033 602 705 805 1035 1034 90a
    940 1100 1013 1150 1103 1036 1101 1102
    1200 1250 1151 941 942 - 1201 950
    - 9-generic 10-1-generic 10-3-generic 11-generic 1152 - -
    1153 12-generic 1251 - - - - 9-4-generic";

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub target: Target,
    /// The code object version, for the HSA ABI.
    pub version: Option<u8>,
    pub linked: bool,
    flags: u32,
}

impl Header {
    pub fn parse(elf: &[u8]) -> Result<Header, Error> {
        if !elf.starts_with(b"\x7fELF") {
            return Err(Error::Invalid("the file is not an ELF object".into()));
        }
        let bytes: &[u8; 64] = elf.first_chunk().ok_or_else(|| damaged("its header is cut short"))?;
        if u16::from_le_bytes([bytes[18], bytes[19]]) != EM_AMDGPU {
            let advice = "the ELF file is not for an AMD GPU; for HIP, compile with `--cuda-device-only`";
            return Err(Error::Invalid(advice.into()));
        }
        let flags = u32::from_le_bytes([bytes[48], bytes[49], bytes[50], bytes[51]]);
        let machine = usize::from(flags as u8);
        let name =
            machine.checked_sub(FIRST_MACHINE).and_then(|index| MACHINES.split_whitespace().nth(index));
        let name = name.filter(|&name| name != "-");
        let name = name.ok_or_else(|| Error::UnsupportedTarget(format!("number {machine:#x}")))?;
        let version = (bytes[7] == ELFOSABI_AMDGPU_HSA).then(|| bytes[8].saturating_add(2));
        if let Some(version) = version.filter(|version| !(3..=6).contains(version)) {
            return Err(Error::UnsupportedTarget(format!("gfx{name} with code object version {version}")));
        }
        Ok(Header { target: format!("gfx{name}").parse()?, version, linked: bytes[16] != 1, flags })
    }

    /// Whether the code may run with page faults retried.
    pub fn allows_xnack(&self) -> bool {
        self.flags & 0x100 != 0
    }

    /// The directives that open the assembly.
    pub fn directives(&self) -> String {
        let processor = self.target.processor();
        let Some(version) = self.version else {
            return format!("\t.amdgcn_target \"amdgcn-unknown-unknown--{processor}\"\n");
        };
        // Today's assemblers start at version 4, which differs from 3 only in how features are spelled.
        let feature = |name: &str, shift: u32| match self.flags >> shift & 3 {
            2 if version > 3 => format!(":{name}-"),
            3 if version > 3 => format!(":{name}+"),
            _ => String::new(),
        };
        let id = format!("amdgcn-amd-amdhsa--{processor}{}{}", feature("sramecc", 10), feature("xnack", 8));
        format!("\t.amdgcn_target \"{id}\"\n\t.amdhsa_code_object_version {}\n", version.max(4))
    }
}
