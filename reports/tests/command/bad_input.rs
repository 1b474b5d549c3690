//! Exit codes, and messages that name the cause and the place.

use crate::{Folder, WORKLOAD, assert_has};

#[test]
fn a_wrong_kernel_exits_with_1() {
    let folder = Folder::new();
    folder.edit("k.s", "v1, 3, v1", "v1, 4, v1");
    folder.refuses(1, "run guard.toml --code k.s", &["x[2] is 8, expected 7"]);
    assert_eq!(folder.json(1, "run guard.toml --code k.s")["check"], "failed");
    folder.edit("k.s", "v0, 2, v0", "v0, 20, v0");
    folder.refuses(1, "run guard.toml --code k.s", &["k.s:14", "lane 1", "`x`", "global_load_dword"]);
    folder.edit("k.s", "s_waitcnt vmcnt(0)", "s_nop 0");
    folder.refuses(1, "run guard.toml --code k.s", &["k.s:17", "line 14"]);
    folder.ok("run guard.toml --code k.s --no-wait-check");
}

#[test]
fn an_endless_loop_names_its_line_and_leaves_no_output() {
    let folder = Folder::new();
    folder.edit("k.s", "\ts_endpgm", ".Lspin: s_branch .Lspin");
    let before = folder.names(".");
    for command in ["run --trace t.json --save x=x.npy", "profile -o p.json", "compare"] {
        let line = format!("{command} guard.toml --code k.s --budget 1000");
        folder.refuses(1, &line, &["endless loop", "k.s:27", "--budget"]);
    }
    assert_eq!(folder.names("."), before);
}

#[test]
fn what_is_not_supported_exits_with_3() {
    let folder = Folder::new();
    folder.edit("k.s", "v_add_u32_e32 v1, 1, v1", "exp mrt0 v1, v1, v1, v1 done");
    folder.refuses(3, "run guard.toml --code k.s", &["exp", "k.s:21"]);
    folder.ok("opt k.s");
    for command in ["run collatz", "compare", "tune", "list", "opt guard.s"] {
        folder.refuses(3, &format!("{command} --target gfx600"), &["gfx600"]);
    }
}

#[test]
fn bad_usage_exits_with_2_and_names_the_cause() {
    let folder = Folder::new();
    let before = folder.names(".");
    for (line, cause) in [
        ("run colatz", "`collatz`"),
        ("run absent.toml", "absent.toml"),
        ("run guard.s", "wavetune init"),
        ("run collatz --target gfx90O", "did you mean"),
        ("run collatz --target gfx900 --wave 32", "wave64"),
        ("run collatz --target gfx1030-w64 --wave 32", "contradicts"),
        ("run guard.toml --target gfx1100", "gfx900"),
        ("run collatz --knob sise=1", "`size`"),
        ("run guard.toml --save y=y.npy", "`x`"),
        ("run guard.toml --threads 0", "--threads"),
        ("run guard.toml --set chip.simd=2", "`chip.simds`"),
        ("run guard.toml --trace no/such/t.json", "no/such/t.json"),
        ("opt guard.s --passes remove-exec", "`remove-execz`"),
        ("opt guard.s --model search", "compare"),
        ("opt guard.s --param threshold=-1", "whole number"),
        ("diff guard.toml --code guard.s", "twice"),
        ("compare --code guard.s", "one workload"),
        ("compare --target gfx900 --set chip.simd=2", "`chip.simds`"),
        ("compare --vary densty=0..1", "no knob"),
        ("compare guarded --vary density=0..2", "0 to 1"),
        ("tune --sweep treshold=0..4", "`threshold`"),
        ("tune --sweep threshold=0..1e12", "over 10000"),
        ("tune --sweep taken_cost=0..999 --sweep latency_valu=0..999", "over the limit"),
        ("tune --sweep threshold=0..9999 --sweep aco_limit=0..9999", "over the limit"),
        ("tune --sweep probability=0..2", "from 0 to 1"),
        ("tune guard.toml --sweep threshold --model aco", "never reads `threshold`"),
        ("opt colatz", "`collatz`"),
        ("run guard.toml --save x=x.npy --save x=no/such/x.npy", "no/such/x.npy"),
        ("merge --out guard.s/results", "not a folder"),
        ("tune --shard 0/4", "K from 1"),
        ("tune collatz glob --target cypress --sweep threshold --no-cache", "no swept parameter"),
        ("merge .", "no shards"),
        ("compare --out guard.s/results", "not a folder"),
        ("opt -", "empty"),
    ] {
        folder.refuses(2, line, &[cause]);
    }
    assert_eq!(folder.names("."), before);
}

#[test]
fn bad_files_exit_with_2_and_quote_their_line() {
    let folder = Folder::new();
    folder.write("w.toml", WORKLOAD.replace("grid", "gird"));
    folder.refuses(2, "run w.toml", &["w.toml:6", "gird = [4]"]);
    folder.edit("k.s", "v1, 3, v1", "v1, 3, v[");
    folder.refuses(2, "opt k.s -o new.s", &["k.s:22"]);
    folder.write("p.toml", "format = 1\ntreshold = 3\n");
    folder.refuses(2, "opt guard.s --params p.toml -o new.s", &["p.toml:2", "`threshold`"]);
    folder.refuses(2, "run guard.toml --machine p.toml", &["p.toml:2"]);
    assert!(!folder.path("new.s").exists());

    let error = &folder.json(2, "run w.toml")["error"];
    assert_eq!((error["kind"].as_str(), error["line"].as_u64()), (Some("bad-input"), Some(6)));
    assert_has(folder.json(2, "run w.toml --fast")["error"]["message"].as_str().unwrap(), &["--fast"]);
}

#[test]
fn a_profile_of_other_code_is_refused() {
    let folder = Folder::new();
    folder.ok("profile guard.toml -o p.json");
    folder.edit("k.s", "v1, 3, v1", "v1, 4, v1");
    folder.refuses(2, "opt k.s --profile p.json", &["other code", "p.json"]);
}
