//! `wavetune compare`.

use crate::{Folder, WORKLOAD, assert_has};

fn column(folder: &Folder, file: &str, name: &str) -> Vec<String> {
    folder.csv(file).into_iter().map(|row| row[name].clone()).collect()
}

#[test]
fn a_file_is_its_own_baseline_unless_it_is_raw() {
    let folder = Folder::new();
    assert_has(&folder.ok("compare guard.toml"), &["profiled on the measured input", "simulated"]);
    let rows = folder.csv("wavetune-out/results.csv");
    let variants = column(&folder, "wavetune-out/results.csv", "variant");
    assert_eq!(variants, ["input", "threshold", "llvm", "llvm-pgo", "aco", "measured"]);
    assert!(rows.iter().all(|row| row["baseline"] == "input" && row["check"] == "passed"));
    assert_eq!([&rows[0]["instructions"], &rows[2]["instructions"]], ["14", "13"]);
    assert_eq!(rows[0]["cycles"], folder.json(0, "run guard.toml --warm")["cycles"].to_string());
    let rerun = folder.json(0, "run guard.toml --warm --code wavetune-out/asm/guard.gfx900.llvm.s");
    assert_eq!(rows[2]["cycles"], rerun["cycles"].to_string());

    // No parameter changes the baseline, which is what LLVM emits.
    folder.write("train.toml", WORKLOAD.replace("9, 9, 3", "9, 9, 8"));
    folder
        .ok("compare guard.toml --raw --model llvm,search --param taken_cost=0 --train train.toml --out raw");
    assert_eq!(column(&folder, "raw/results.csv", "variant"), ["input", "llvm", "llvm-tuned", "search"]);
    let rows = folder.csv("raw/results.csv");
    assert_eq!([&rows[1]["instructions"], &rows[2]["instructions"]], ["13", "14"]);
    assert!(rows.iter().all(|row| row["baseline"] == "llvm" && row["profile"].contains("--train")));
}

#[test]
fn a_rewrite_that_changes_the_results_fails_without_any_expectation() {
    let folder = Folder::new();
    // The region's scalar write escapes it, which LLVM's rule takes on trust not to happen.
    let escaping = "s_mov_b32 s4, 77\n.Ljoin:\ns_or_b64 exec, exec, s[0:1]\nv_mov_b32 v1, s4";
    folder.edit("guard.s", "\n.Ljoin:\n\ts_or_b64 exec, exec, s[0:1]", &format!("\n{escaping}"));
    folder.write("guard.toml", WORKLOAD.replace("9, 9, 3", "9, 9, 8").replace(", expect = \"want.bin\"", ""));
    assert_has(&folder.exits(1, "compare guard.toml --model llvm,measured").0, &["x[0] is 77, expected 5"]);
    assert_eq!(column(&folder, "wavetune-out/results.csv", "check"), ["none", "failed", "passed"]);
    assert_eq!(column(&folder, "wavetune-out/results.csv", "saving_percent")[1], "");
}

#[test]
fn one_bad_workload_does_not_lose_the_others() {
    let folder = Folder::new();
    folder.write("broken.toml", "code = 3");
    folder.write("short.toml", WORKLOAD.replace("[4]", "[64]"));
    let failed = folder.json(1, "compare . --model llvm")["failed"].clone();
    assert_eq!([&failed[0]["workload"], &failed[1]["workload"]], ["./broken.toml", "short"]);
    assert_eq!(column(&folder, "wavetune-out/results.csv", "workload"), ["guard", "guard"]);
}

#[cfg(unix)]
#[test]
fn hostile_names_stay_text() {
    let folder = Folder::new();
    folder.write(
        "all/=1+1<script>&|[a](b)\u{1b}.toml",
        WORKLOAD.replace("\"guard.s", "\"../guard.s").replace("want", "../want"),
    );
    assert!(!folder.ok("compare all --model llvm").contains('\u{1b}'));
    for name in folder.names("wavetune-out").iter().filter(|name| !name.ends_with("png") && *name != "asm") {
        let text = folder.read(&format!("wavetune-out/{name}"));
        let raw = if name.ends_with("csv") { "\n=" } else { "<script>" };
        assert!(!text.contains(raw) && !text.contains('\u{1b}'), "{name}");
    }
    assert_has(&folder.read("wavetune-out/savings.svg"), &["=1+1&lt;scri"]);
    assert_has(&folder.read("wavetune-out/summary.md"), &[r"\|\[a\](b)"]);
    assert_has(&folder.read("wavetune-out/results.csv"), &["\n'=1+1<script>"]);
}

#[test]
fn built_ins_give_every_chart_and_the_same_bytes_on_any_thread_count() {
    let folder = Folder::new();
    let line = "compare guarded --knob size=256 --knob rounds=4 --target gfx1030,gfx1030-w64,cypress --seeds 1 \
                --vary density=0,1 --sensitivity";
    folder.ok(&format!("{line} --threads 1 --out one"));
    folder.ok(&format!("{line} --threads 3 --out three"));
    for name in folder.names("one").into_iter().filter(|name| name != "asm") {
        let read = |out: &str| std::fs::read(folder.path(out).join(&name)).unwrap();
        assert!(read("one") == read("three"), "{name} differs");
    }
    for chart in ["savings", "wave-width", "stalls", "code-size", "crossover"] {
        assert_has(&folder.read(&format!("one/{chart}.svg")), &["<svg", "cycles"]);
        assert!(std::fs::read(folder.path(&format!("one/{chart}.png"))).unwrap().starts_with(b"\x89PNG"));
        assert!(!folder.csv(&format!("one/{chart}.csv")).is_empty());
    }
    let crossover = column(&folder, "one/crossover.csv", "occupancy");
    assert!(
        crossover.iter().all(|label| label == "one wave" || label.contains("too small")),
        "{crossover:?}"
    );
    let r600: Vec<_> =
        folder.csv("one/results.csv").into_iter().filter(|row| row["target"] == "cypress").collect();
    let variants: Vec<_> = r600.iter().map(|row| row["variant"].as_str()).collect();
    assert_eq!(variants, ["input", "guards", "clone", "flags", "profile", "llvm"]);
    assert_eq!([&r600[0]["cycles"], &r600[0]["baseline"]], ["", "guards"]);
    assert_has(
        &folder.read("one/report.html"),
        &["simulated", env!("CARGO_PKG_VERSION"), "wavetune compare guarded"],
    );
}

#[cfg(unix)]
#[test]
fn a_note_says_why_llvm_has_no_r600_row() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    // An llc that gives the graph, and crashes on the object.
    let graph = concat!(env!("CARGO_MANIFEST_DIR"), "/../workloads/generated/cypress/collatz.mir");
    let llc = format!(
        "#!/bin/sh\ncase \"$*\" in *-filetype=obj*) echo 'LLVM ERROR: out of luck' >&2; exit 1;; esac\n\
         while IFS= read -r line; do printf '%s\\n' \"$line\"; done <'{graph}'\n"
    );
    folder.write("bin/llc-19", llc);
    std::fs::set_permissions(folder.path("bin/llc-19"), std::fs::Permissions::from_mode(0o755)).unwrap();
    folder.write("k.ll", "; for no processor in particular");
    for (flags, why) in
        [("cypress --code k.ll --llvm bin", "out of luck"), ("juniper", "no object for juniper")]
    {
        let text = folder.ok(&format!("compare collatz --knob size=64 --strategy flags --target {flags}"));
        assert_has(&text, &["LLVM has no output of its own", why]);
        assert_eq!(column(&folder, "wavetune-out/results.csv", "variant"), ["input", "guards", "flags"]);
    }
}

#[test]
fn a_loss_from_an_unlike_profile_is_explained() {
    let folder = Folder::new();
    folder.write(
        "guard.s",
        crate::GUARD.replace("\tv_add_u32_e32 v1, 3, v1\n", &"v_add_u32 v1, 3, v1\n".repeat(200)),
    );
    let workload = WORKLOAD.replace(", expect = \"want.bin\"", "");
    folder.write("train.toml", &workload);
    folder.write("guard.toml", workload.replace("9, 9, 3", "9, 9, 9"));
    let text = folder.ok("compare guard.toml --train train.toml --model llvm-pgo --param not_taken_cost=100");
    assert_has(&text, &["slower", "after line 19, 100% of waves enter against 0%"]);
}

#[test]
#[ignore = "needs LLVM"]
fn a_branch_hint_is_in_the_baseline() {
    let folder = Folder::new();
    let region = "v = (v ^ v >> 3) * 5; v = (v ^ v >> 7) + 9; v = (v ^ v >> 2) * 3; v = (v ^ v >> 5) + 1;";
    folder.write(
        "k.cl",
        format!(
            "kernel void guard(global uint *x, uint limit) {{ uint i = __builtin_amdgcn_workitem_id_x(), v = x[i];\n\
             if (__builtin_expect_with_probability(v < limit, 1, 0.999)) {{ {region} }} x[i] = v; }}"
        ),
    );
    folder.write("k.toml", WORKLOAD.replace("guard.s", "k.cl").replace(", expect = \"want.bin\"", ""));
    let json = |line: &str| folder.json_with_llvm(0, &format!("{line} k.toml --target gfx900"));
    let (results, real) = (&json("compare --model llvm")["results"], json("run --llvm-peephole"));
    assert_eq!(results[1]["instructions"], real["instructions"]);
    assert_ne!(results[0]["instructions"], real["instructions"]);
    assert_eq!(json("opt --model llvm")["decisions"][0]["verdict"], "removed");
}

#[test]
fn a_folder_scores_no_file_that_is_only_trained_on() {
    let folder = Folder::new();
    folder.write("a.toml", format!("train = 'guard.toml'\n{}", WORKLOAD.replace("= 5", "= 6")));
    folder.refuses(0, "compare . --model llvm --llvm-arg=-x", &["--llvm-arg has no effect on ./guard.s"]);
    assert_eq!(column(&folder, "wavetune-out/results.csv", "workload"), ["a", "a"]);
    assert_eq!(column(&folder, "wavetune-out/results.csv", "profile")[0], "profiled on its train input");
}

#[test]
fn a_compiler_flag_on_r600_mir_is_warned_of() {
    let folder = Folder::new();
    folder.write("k.mir", include_str!("../../../workloads/generated/cypress/collatz.mir"));
    folder.refuses(
        0,
        "opt k.mir --target cypress --llc-arg=-x -o k.s",
        &["--llc-arg has no effect on k.mir"],
    );
}

#[test]
fn a_program_saves_what_its_weighted_launches_do() {
    let folder = Folder::new();
    folder.write("guard.toml", format!("weight = 30\n{WORKLOAD}"));
    folder.write(
        "idle.toml",
        format!("weight = 2\n{}", WORKLOAD.replace("= 5", "= 0").replace(", expect = \"want.bin\"", "")),
    );
    let json = folder.json(0, "compare . --model llvm --set branch.not_taken=200");
    let cycles = |row: usize| json["results"][row]["mean_cycles"].as_f64().unwrap();
    let (before, after) = (30.0 * cycles(0) + 2.0 * cycles(2), 30.0 * cycles(1) + 2.0 * cycles(3));
    let total = &json["weighted"][0];
    assert_eq!(total["cycles"].as_f64(), Some(before));
    assert!(
        (total["saving_percent"].as_f64().unwrap() - 100.0 * (1.0 - after / before)).abs() < 0.2,
        "{total}"
    );
    assert_has(&folder.ok("compare . --model llvm"), &["the whole program"]);
}

#[test]
fn a_corpus_gets_the_mean_of_each_pass_and_of_each_machine() {
    let folder = Folder::new();
    let line = "compare collatz utf8 --target gfx900 --model measured --knob size=1024 --seeds 1";
    folder.ok(&format!("{line} --passes remove-execz --by-pass --sensitivity"));
    let summary = folder.read("wavetune-out/summary.md");
    // The cells of the first row under a heading.
    let first_row = |heading: &str| -> Vec<String> {
        let rows = summary.split_once(heading).unwrap().1.lines().filter(|line| line.starts_with('|'));
        rows.skip(2).take(1).flat_map(|row| row.split('|')).map(|cell| cell.trim().into()).collect()
    };
    let mean = |table: &str, key: &str, value: &str, figure: &str| {
        let rows = column(&folder, table, key).into_iter().zip(column(&folder, table, figure));
        let kept = rows.filter(|row| row.0 == value).map(|row| 1.0 - row.1.parse::<f64>().unwrap() / 100.0);
        100.0 * (1.0 - kept.product::<f64>().sqrt())
    };
    let is_near =
        |cell: &str, want: f64| (cell.trim_end_matches('%').parse::<f64>().unwrap() - want).abs() < 0.01;
    let (pass, machine) = (first_row("What each pass"), first_row("other plausible machines"));
    assert!(is_near(
        &pass[4],
        mean("wavetune-out/results.csv", "variant", "measured", "saving_vs_input_percent")
    ));
    assert!(is_near(
        &machine[3],
        mean("wavetune-out/sensitivity.csv", "machine", &machine[2], "saving_percent")
    ));
}
