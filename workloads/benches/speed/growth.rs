//! How time and memory change with more threads and more work.

use std::process::Command;

use wavetune_workloads::Workload;

use crate::Result;
use crate::case::{Case, FUNCTIONAL, Mode, TARGETS, TIMED, geometric_mean};
use crate::rates::Rates;

pub const CHILD: &str = "--measure-memory";
const LARGEST_CHIP: &str = "gfx942";

/// A built-in with about ten times its default work. A file stays as it is.
pub fn enlarged(workload: &Workload) -> Result<Workload> {
    let Some(size) = workload.knob("size") else { return Ok(workload.clone()) };
    let instructions = |workload: &Workload| -> Result<f64> {
        let case = Case::new(workload, TARGETS[0])?;
        Ok(case.run(FUNCTIONAL, &mut case.instance.memory.clone())?.instructions as f64)
    };
    // Work grows as some power of the size.
    let power =
        (instructions(&workload.with_knob("size", 2.0 * size.value)?)? / instructions(workload)?).log2();
    Ok(workload.with_knob("size", (size.value * 10f64.powf(1.0 / power.max(1.0))).min(size.max))?)
}

pub fn threads(workloads: &[Workload]) -> Result<()> {
    println!("Speed on two threads against one; built-ins have ten times their default work");
    let mut gains = Rates::start(2);
    for workload in workloads {
        for case in Case::all(&enlarged(workload)?)? {
            let gain = |one, two| -> Result<f64> {
                Ok(case.measure(one)?.wall_seconds / case.measure(two)?.wall_seconds)
            };
            let functional = gain(FUNCTIONAL, Mode::Functional { threads: 2 })?;
            let timed = gain(TIMED, Mode::Timed { threads: 2 })?;
            gains.add(workload, &case.code.target().to_string(), functional, timed);
        }
    }
    gains.summarize();
    Ok(())
}

pub fn scaling(workloads: &[Workload]) -> Result<()> {
    println!("Time for ten times the instructions, as a multiple, on {}", TARGETS[1]);
    println!("{:<12}{:>12}{:>8}", "workload", "functional", "timed");
    let mut all = [Vec::new(), Vec::new()];
    for workload in workloads {
        let (small, large) = (Case::new(workload, TARGETS[1])?, Case::new(&enlarged(workload)?, TARGETS[1])?);
        print!("{:<12}", workload.name());
        for ((mode, width), all) in [(FUNCTIONAL, 12), (TIMED, 8)].into_iter().zip(&mut all) {
            let multiple = 10.0 * small.measure(mode)?.rate() / large.measure(mode)?.rate();
            print!("{multiple:>width$.1}");
            all.push(multiple);
        }
        println!();
    }
    println!("{:<14}{:>10.1}{:>8.1}", "geometric mean", geometric_mean(&all[0]), geometric_mean(&all[1]));
    Ok(())
}

/// Each size runs in a process of its own, as the allocator would otherwise reuse earlier runs' pages.
pub fn memory(_: &[Workload]) -> Result<()> {
    println!("Peak memory beyond the buffers, in MB, on {LARGEST_CHIP} and two threads");
    println!("{:<12}{:>12}{:>10}{:>13}{:>8}", "workload", "size", "buffers", "functional", "timed");
    for (name, size) in [("guarded", 1 << 20), ("collatz", 1 << 20), ("reduce", 1 << 22), ("matmul", 1024)] {
        if !Command::new(std::env::current_exe()?).args([CHILD, name, &size.to_string()]).status()?.success()
        {
            println!("{name:<12}could not be measured");
        }
    }
    Ok(())
}

pub fn child(name: &str, size: u32) -> Result<()> {
    let case = Case::new(&Workload::open(name.as_ref())?.with_knob("size", size.into())?, LARGEST_CHIP)?;
    let mut memory = case.instance.memory.clone();
    let buffers = memory.ids().map(|id| memory.bytes(id).len()).sum::<usize>() as f64 / 1e6;
    let before = status_megabytes("VmRSS:")?;
    print!("{name:<12}{size:>12}{buffers:>10.1}");
    for (mode, width) in [(Mode::Functional { threads: 2 }, 13), (Mode::Timed { threads: 2 }, 8)] {
        // This resets the peak.
        std::fs::write("/proc/self/clear_refs", "5")?;
        case.run(mode, &mut memory)?;
        print!("{:>width$.1}", status_megabytes("VmHWM:")? - before);
    }
    println!();
    Ok(())
}

fn status_megabytes(key: &str) -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let value =
        status.lines().find_map(|line| line.strip_prefix(key)).ok_or("Linux reports no memory use")?;
    Ok(value.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6)
}
