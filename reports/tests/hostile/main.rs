//! Replays each finding of the fuzzer, and the starting inputs that are kept for it alone.
//! An input passes by not panicking.

mod readers;

use std::path::Path;
use std::{fs, panic};

#[test]
fn no_kept_input_makes_a_reader_panic() {
    let inputs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/hostile/inputs");
    let mut panicked = Vec::new();
    for folder in fs::read_dir(inputs).unwrap() {
        let folder = folder.unwrap();
        let name = &folder.file_name().into_string().unwrap();
        for entry in fs::read_dir(folder.path()).unwrap() {
            let path = entry.unwrap().path();
            let bytes = fs::read(&path).unwrap();
            if panic::catch_unwind(|| readers::read(name, &bytes)).is_err() {
                panicked.push(path);
            }
        }
    }
    assert!(panicked.is_empty(), "{panicked:#?}");
}
