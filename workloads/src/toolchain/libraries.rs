//! Finding the bitcode that holds OpenCL's built-in functions.

use std::env;
use std::path::{Path, PathBuf};

use wavetune_sim::Target;

use super::find::rocm_roots;
use crate::error::{Error, Result};

pub(super) const INSTALL_ROCM: &str = "install ROCm's device libraries (`rocm-device-libs`, from ROCm or \
    conda-forge), and name their `amdgcn/bitcode` folder with `--device-libs` or ROCM_DEVICE_LIB_PATH";

pub(super) const INSTALL_LIBCLC: &str = "install libclc 19 (on Debian: `apt install libclc-19`), or name its \
    folder with `--device-libs`";

/// The folder of ROCm's device libraries. One that was named must hold them.
pub(super) fn rocm(given: Option<&Path>) -> Result<Option<PathBuf>> {
    let within = |root: PathBuf| {
        let folders = ["", "amdgcn/bitcode", "lib/amdgcn/bitcode"].map(|inner| root.join(inner));
        folders.into_iter().find(|folder| folder.join("opencl.bc").is_file())
    };
    let variable = |name: &str| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    if let Some(named) = given.map(Path::to_owned).or_else(|| variable("ROCM_DEVICE_LIB_PATH")) {
        let refusal = Error::bad(format!("`{}` has no `opencl.bc`; {INSTALL_ROCM}", named.display()));
        return within(named).map(Some).ok_or(refusal);
    }
    let debian = format!("/usr/lib/{}-linux-gnu", env::consts::ARCH);
    let system = ["/usr/local", "/usr", "/usr/lib64", &debian].map(PathBuf::from);
    let named = ["HIP_DEVICE_LIB_PATH", "CONDA_PREFIX"].into_iter().filter_map(variable);
    Ok(named.chain(rocm_roots()).chain(system).find_map(within))
}

/// libclc's bitcode for an R600 processor.
pub(super) fn libclc(given: Option<&Path>, target: Target) -> Option<PathBuf> {
    let usual = ["/usr/lib/clc", "/usr/lib64/clc", "/usr/share/clc", "/usr/local/share/clc"].map(Path::new);
    let name = format!("{}-r600--.bc", target.processor());
    let mut files = given.into_iter().chain(usual).map(|folder| folder.join(&name));
    std::path::absolute(files.find(|file| file.is_file())?).ok()
}
