//! The wall time of whole commands, as a user would run them.

mod scaling;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// The median of some runs, in seconds.
fn seconds(folder: &Path, runs: usize, args: &str) -> f64 {
    let run = |_| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wavetune"));
        command.args(args.split(' ')).current_dir(folder).stdout(Stdio::null());
        let start = Instant::now();
        let output = command.output().expect("the command starts");
        assert!(output.status.success(), "`{args}` failed: {}", String::from_utf8_lossy(&output.stderr));
        start.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..runs).map(run).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

fn main() {
    let folder = tempfile::tempdir().expect("there is room for a temporary folder");
    scaling::report(folder.path());
    let time = |runs: usize, args: &str| {
        let seconds = seconds(folder.path(), runs, args);
        println!("{seconds:>8.3} s  wavetune {args}");
        seconds
    };
    for target in ["gfx900", "gfx942", "gfx1100", "cypress"] {
        time(21, &format!("run reduce --knob size=256 --target {target}"));
    }
    time(1, "compare --threads 2");
    let sweep = "tune --target gfx1100 --sweep threshold=0..32 --no-cache --threads";
    let [one, two] = [1, 2].map(|threads| time(3, &format!("{sweep} {threads}")));
    println!("A sweep on two threads has {:.2} times the speed of one", one / two);
}
