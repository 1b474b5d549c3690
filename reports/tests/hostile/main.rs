//! Replays each finding of the fuzzer, and the starting inputs that are kept for it alone.
//! An input passes by not panicking.

mod readers;

use std::path::Path;
use std::{fs, panic};

use serde_json::{Value, json};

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

/// The JSON pointer of every value within one.
fn pointers(value: &Value, at: &str, all: &mut Vec<String>) {
    all.push(at.to_owned());
    match value {
        Value::Array(items) => {
            // The first two stand for the rest.
            (0..2).zip(items).for_each(|(index, item)| pointers(item, &format!("{at}/{index}"), all))
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| pointers(field, &format!("{at}/{key}"), all))
        }
        _ => {}
    }
}

#[test]
fn a_shard_with_a_right_checksum_and_an_extreme_value_never_panics() {
    let sample: Value = serde_json::from_str(include_str!("../samples/shard-1.json")).unwrap();
    let accepts = |pointer: &str, value: &Value| {
        let mut changed = sample.clone();
        *changed.pointer_mut(pointer).unwrap() = value.clone();
        wavetune::fuzzing::shard(&changed.to_string())
    };
    let mut all = Vec::new();
    pointers(&sample["shard"], "/shard", &mut all);
    for pointer in &all {
        for value in [json!(0), json!(u64::MAX), json!(-1e308), json!(""), json!([]), Value::Null] {
            assert!(panic::catch_unwind(|| accepts(pointer, &value)).is_ok(), "{pointer} = {value}");
        }
    }
    let values = "/shard/findings/0/swept/grids/0/grid/axes/0/values";
    assert!(accepts(values, &json!([4, 5])));
    assert!(!accepts(values, &json!([5, 4])) && !accepts(values, &json!([4, 1e308])));
}
