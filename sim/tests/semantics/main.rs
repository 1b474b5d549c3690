//! What instructions compute, against values worked out from AMD's ISA guides.
//!
//! To add a test, add a line or a file in `cases/`; `case.rs` describes the format.

mod case;
mod launch;
mod matrix;
mod wave;

use std::fs;
use std::path::Path;

#[test]
fn every_case_holds() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/semantics/cases");
    let (mut count, mut failures) = (0, Vec::new());
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        for case in case::read(&fs::read_to_string(&path).unwrap()) {
            for &target in &case.targets {
                count += 1;
                let place = format!("{}:{} on {target}", path.file_name().unwrap().display(), case.line);
                failures.extend(case.check(target).err().map(|why| format!("{place}: {why}")));
            }
        }
    }
    assert!(count > 0, "no cases were found");
    assert!(failures.is_empty(), "{} of {count} failed:\n{}", failures.len(), failures.join("\n"));
}
