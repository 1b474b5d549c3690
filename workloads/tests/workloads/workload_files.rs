use wavetune_sim::Argument;
use wavetune_workloads::{Check, Input, Source, SourceOptions, Workload, default_targets, starter_file};

use crate::{ANY_LAUNCH, Folder, contents, fixture, run};

/// Collatz sequences of known length: 27 takes 111 steps and reaches 9232.
fn collatz() -> String {
    let code = fixture("generated/gfx1030-w64/collatz.s");
    format!(
        "format = 1\ncode = {code:?}  # größer\n[buffers]\n\
         starts = {{ type = 'u32', values = [1, 6, 27] }}\n\
         lengths = {{ type = 'u32', count = 3, fill = 9, expect = [0, 8, 111] }}\n\
         peaks = {{ type = 'u32', count = 3, expect = [1, 16, 9232] }}\n\
         [[launch]]\nkernel = 'collatz'\ngrid = [64]\ngroup = [64]\n\
         args = ['starts', 'lengths', 'peaks', {{ u32 = 3 }}]"
    )
}

fn check(workload: &Workload) -> Check {
    let source = workload.source(&SourceOptions::default()).unwrap();
    run(&source.code, &workload.instance(Input::Measured).unwrap()).unwrap()
}

#[test]
fn a_file_runs_however_it_was_saved() {
    let text = collatz();
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    for bytes in [text.into_bytes(), windows, utf16, latin1] {
        assert_eq!(check(&Folder::new().workload(bytes).unwrap()), Check::Passed);
    }
}

#[test]
fn a_target_without_a_width_takes_the_codes() {
    assert_eq!(
        check(&Folder::new().workload(format!("target = 'gfx1030'\n{}", collatz())).unwrap()),
        Check::Passed
    );
}

#[test]
fn a_mismatch_names_its_first_element() {
    let workload = Folder::new().workload(collatz().replace("[0, 8, 111]", "[0, 7, 110]")).unwrap();
    let Check::Failed(mismatch) = check(&workload) else { panic!("the wrong lengths passed") };
    assert_eq!(mismatch.to_string(), "lengths[1] is 8, expected 7 (2 of 3 elements differ)");
}

#[test]
fn tolerances_follow_the_formula() {
    for (keys, passes) in [
        ("type = 'f64', values = [10.5], expect = [10]", false),
        ("type = 'f64', values = [10.5], expect = [10], atol = 0.25, rtol = 0.025", true),
        ("type = 'f64', values = [10.5], expect = [10], atol = 0.25, rtol = 0.024", false),
        ("type = 'f32', values = [-0.0, nan, inf], expect = [0, -nan, inf]", true),
        ("type = 'f32', values = [nan], expect = [1], atol = 1e30", false),
        ("type = 'f32', values = [1], expect = [inf], rtol = 1", false),
        ("type = 'i64', values = [9007199254740993], expect = [9007199254740992]", false),
        ("type = 'i8', values = [-1, 1], expect = 0, atol = 1", true),
    ] {
        let instance = Folder::new().buffer(keys).unwrap();
        assert_eq!(instance.check(&instance.memory) == Check::Passed, passes, "{keys}");
    }
}

#[test]
fn arguments_become_little_endian_bytes() {
    let args = "args = [{ f16 = 1.5 }, { bf16 = -2 }, { u64 = 18446744073709551615 }, { i8 = [1, -1, 3] }, \
                { bytes = [1, 2, 3] }, { f32 = 1 }, { local = 0x400 }]\noffset = [7]\nlds = 16";
    let instance =
        Folder::new().workload(format!("{ANY_LAUNCH}{args}")).unwrap().instance(Input::Measured).unwrap();
    let values: [&[u8]; 6] =
        [&[0, 0x3e], &[0, 0xc0], &[255; 8], &[1, 255, 3, 0], &[1, 2, 3], &[0, 0, 0x80, 0x3f]];
    let want: Vec<_> =
        values.iter().map(|v| Argument::Value(v.to_vec())).chain([Argument::Local(1024)]).collect();
    let launch = &instance.launches[0];
    assert_eq!((&launch.args, launch.offset, launch.lds), (&want, [7, 0, 0], 16));
}

#[test]
fn random_integers_reach_both_ends_and_no_further() {
    let instance = Folder::new().buffer("type = 'i16', count = 200, random = { min = -2, max = 1 }").unwrap();
    let seen: std::collections::BTreeSet<i16> = contents(&instance, "x").into_iter().collect();
    assert_eq!(Vec::from_iter(seen), [-2, -1, 0, 1]);
}

#[test]
fn only_random_buffers_are_reseeded_and_then_nothing_is_expected() {
    let buffers = "[buffers]\nr = { type = 'f32', count = 8, random = { min = 1, max = 2, seed = 1 } }\n\
                   k = { type = 'u8', count = 3, fill = 7, expect = 7 }\n";
    let workload = Folder::new().workload(format!("{buffers}{ANY_LAUNCH}")).unwrap();
    let [measured, training] =
        [Input::Measured, Input::Training].map(|input| workload.instance(input).unwrap());
    assert!(workload.has_training_input());
    assert_ne!(contents::<f32>(&measured, "r"), contents::<f32>(&training, "r"));
    assert_eq!(contents::<u8>(&training, "k"), [7; 3]);
    assert_eq!(
        (measured.check(&measured.memory), training.check(&training.memory)),
        (Check::Passed, Check::None)
    );
    assert!(!Folder::new().workload(collatz()).unwrap().has_training_input());
}

#[test]
fn a_starter_file_fits_its_kernel_and_has_no_zero_filled_buffer() {
    for workload in Workload::builtins() {
        let code = fixture(&format!("generated/{}/{}.s", default_targets()[0], workload.name()));
        let text =
            starter_file(&Source::open(&code, &SourceOptions::default()).unwrap(), &code, None).unwrap();
        let started = Folder::new().workload(&text).unwrap();
        started.source(&SourceOptions::default()).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(text.matches("count =").count(), text.matches("random = {").count(), "{text}");
    }
}
