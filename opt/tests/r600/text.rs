//! The cases in `cases/`. Each starts at a line `;; NAME`, and is a graph for [`crate::kernel`] with checks:
//!
//! - `; with: KEY=VALUE...` rewrites it for cypress. A key is `strategy`, `threading`, `passes` or a parameter.
//! - `; patterns: ...` is all that then matched, and `; flow: ...` the control-flow program's opcodes.
//! - `; decides: TEXT` is part of some decision. `; has: N TEXT` counts a text in the code.
//!
//! Every case must also keep its results on every target under every strategy.

use wavetune_opt::{Optimized, Options, Pass, Strategy, ThreadJumps};

use crate::kernel::{Kernel, TARGETS};

fn options<'a>(settings: &str, kernel: &'a Kernel) -> Options<'a> {
    let mut options = Options::default();
    (options.profile, options.launches) = (Some(&kernel.profile), &kernel.launches);
    for (key, value) in settings.split(' ').map(|setting| setting.split_once('=').unwrap()) {
        match key {
            "strategy" => options.strategy = value.parse().unwrap(),
            "threading" => options.thread_jumps = value.parse().unwrap(),
            "passes" => options.passes = Some(Pass::parse_list(value).unwrap()),
            param => options.params.set(param.parse().unwrap(), value.parse().unwrap()).unwrap(),
        }
    }
    options
}

/// What was found, if it is not what is wanted.
fn mismatch(key: &str, want: &str, optimized: &Optimized) -> Option<String> {
    let code = optimized.code.to_string();
    let (found, is_right) = match key {
        "patterns" => {
            let patterns = &optimized.structure.as_ref().unwrap().patterns;
            (
                patterns.iter().map(|(name, count)| format!("{name} {count}")).collect::<Vec<_>>().join(", "),
                false,
            )
        }
        "flow" => {
            let lines = code.split_once("\nk:\n").unwrap().1.split_once("CF_END").unwrap().0.lines();
            let names: Vec<_> = lines.filter_map(|line| line.split_whitespace().next()).collect();
            (names.join(" ").replace("MEM_RAT_CACHELESS", "STORE"), false)
        }
        "decides" => {
            let all: Vec<_> =
                optimized.decisions.iter().map(|d| format!("{}: {}", d.verdict, d.reason)).collect();
            (all.join("; "), all.iter().any(|one| one.contains(want)))
        }
        "has" => {
            let text = want.split_once(' ').unwrap().1;
            (format!("{} {text}", code.matches(text).count()), false)
        }
        _ => panic!("unknown check `{key}`"),
    };
    (found != want && !is_right).then_some(found)
}

#[test]
fn cases() {
    let (mut failures, mut checks) = (Vec::new(), 0);
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/r600/cases")).unwrap() {
        for case in std::fs::read_to_string(file.unwrap().path()).unwrap().split(";; ").skip(1) {
            let (name, graph) = case.split_once('\n').unwrap();
            let kernels = TARGETS.map(|target| Kernel::new(graph, target));
            for (kernel, strategy) in
                kernels.iter().flat_map(|kernel| Strategy::ALL.iter().map(move |s| (kernel, s)))
            {
                for threading in [ThreadJumps::Never, ThreadJumps::Always] {
                    kernel.rewrite(&options(&format!("strategy={strategy} threading={threading}"), kernel));
                }
            }
            let mut latest = None;
            for (key, want) in graph.lines().filter_map(|line| line.strip_prefix("; ")?.split_once(": ")) {
                if key == "with" {
                    latest = Some((want, kernels[0].rewrite(&options(want, &kernels[0]))));
                    continue;
                }
                let (settings, optimized) = latest.as_ref().unwrap();
                let found = mismatch(key, want, optimized);
                failures.extend(
                    found.map(|found| format!("{name}, {settings}, {key}:\n want {want}\nfound {found}")),
                );
                checks += 1;
            }
        }
    }
    assert!(checks > 0 && failures.is_empty(), "{}", failures.join("\n"));
}
