//! A kernel's signature.

use crate::{Argument, Error};

/// What the code says about one of its kernels.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Kernel {
    /// The symbol's name.
    pub name: String,
    /// The parameters that a launch must supply, or `None` if the code does not describe them.
    pub parameters: Option<Vec<Parameter>>,
    /// The only workgroup size that it was compiled for, if it names one.
    pub required_group: Option<[u32; 3]>,
    /// The most work-items that a workgroup may have, if it says.
    pub max_group_items: Option<u32>,
}

/// One explicit parameter of a [`Kernel`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name in the source, if the compiler kept it.
    pub name: Option<String>,
    /// Its type in the source, such as `float*`, if the compiler kept it.
    pub type_name: Option<String>,
    /// How it is passed.
    pub kind: ParameterKind,
    /// Its size in bytes.
    pub size: u32,
    /// Whether the kernel promises not to write through it.
    pub read_only: bool,
    /// Its alignment in bytes, where the code gives that in place of an offset.
    pub(crate) alignment: Option<u32>,
}

impl Parameter {
    /// Refuses an argument of the wrong kind or size. `number` counts from 1.
    pub(crate) fn accept(
        &self,
        number: usize,
        argument: &Argument,
        pointer_bytes: usize,
    ) -> Result<(), String> {
        let size = self.size as usize;
        let (bytes, given) = match argument {
            Argument::Buffer(_) => (pointer_bytes, "a buffer".into()),
            Argument::Local(_) => (4, "LDS".into()),
            Argument::Value(bytes) => (bytes.len(), format!("a value of {} bytes", bytes.len())),
        };
        let is_local = matches!(argument, Argument::Local(_));
        let (fits, wanted) = match self.kind {
            ParameterKind::Local => (is_local, "LDS".into()),
            // A u64 stands for a pointer of any size.
            ParameterKind::Buffer => (!is_local && (bytes == size || bytes == 8), "a buffer".into()),
            // A vector of three is padded to four.
            _ => (!is_local && (bytes == size || bytes * 4 == size * 3), format!("a value of {size} bytes")),
        };
        let name = self.name.as_ref().or(self.type_name.as_ref()).map(|name| format!(" (`{name}`)"));
        let refusal =
            || format!("argument {number}{} must be {wanted}, not {given}", name.unwrap_or_default());
        if fits { Ok(()) } else { Err(refusal()) }
    }
}

/// How a [`Parameter`] is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParameterKind {
    /// A pointer to global or constant memory.
    Buffer,
    /// A pointer to LDS that the launch allocates.
    Local,
    /// A scalar, vector or struct.
    Value,
    /// An image, sampler, pipe or queue.
    Opaque,
}

/// Finds a kernel by name, or says which there are.
pub(crate) fn find_kernel<'a>(
    kernels: impl IntoIterator<Item = &'a Kernel> + Clone,
    name: &str,
) -> Result<usize, Error> {
    kernels.clone().into_iter().position(|k| k.name == name).ok_or_else(|| {
        let hint = crate::error::did_you_mean(name, kernels.into_iter().map(|k| k.name.as_str()));
        Error::Invalid(format!("the code has no kernel `{name}`{hint}"))
    })
}
