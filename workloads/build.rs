//! Lists the files under `generated/`, so that a new built-in or target needs no list kept by hand.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=generated");
    let mut table = String::new();
    for folder in sorted_entries(Path::new("generated"))?.iter().filter(|path| path.is_dir()) {
        for file in sorted_entries(folder)? {
            let [target, name] = [folder, &file].map(|path| path.file_name().unwrap_or_default().display());
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/generated/{target}/{name}\")");
            writeln!(table, "(\"{target}\", \"{name}\", include_bytes!({path})),")?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("generated.rs"), format!("&[\n{table}]"))?)
}
