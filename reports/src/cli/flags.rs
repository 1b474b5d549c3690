//! Flags that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;
use wavetune_opt::{Options, Params, Pass, Safety, ThreadJumps};
use wavetune_sim::{Code, Profile, RunOptions, Target, WaveSize};
use wavetune_workloads::{Source, SourceOptions, Workload};

use super::values::{self, Assignment, Budget};
use crate::experiments::{Case, MachineChanges};
use crate::failure::{Failure, Result};
use crate::output::files;

const MAX_THREADS: i64 = 1024;
const MAX_SEEDS: u64 = 100;

fn wave_size(text: &str) -> std::result::Result<WaveSize, &'static str> {
    match text {
        "32" => Ok(WaveSize::Wave32),
        "64" => Ok(WaveSize::Wave64),
        _ => Err("expected 32 or 64"),
    }
}

/// Reads a file with `parse`, and points a failure at its line.
fn read<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> std::result::Result<T, wavetune_sim::Error>,
) -> Result<T> {
    let text = files::read_text(path)?;
    parse(&text).map_err(|error| Failure::from(error).in_file(path.display(), &text))
}

/// Reads a profile, which must have been sampled on `code`.
pub fn read_profile(path: Option<&Path>, code: &Code) -> Result<Option<Profile>> {
    let parse =
        |text: &str| Profile::from_json(text).and_then(|profile| profile.check(code).map(|()| profile));
    path.map(|path| read(path, parse)).transpose()
}

#[derive(Args)]
#[command(next_help_heading = "Reading code")]
pub struct SourceFlags {
    /// The wave width, for an RDNA target
    #[arg(long, value_name = "32|64", value_parser = wave_size)]
    wave: Option<WaveSize>,
    /// The assembly is from before LLVM's pre-emit peephole
    #[arg(long)]
    raw: bool,
    /// Compile .cl and .ll files with LLVM's peephole, as llc usually does
    #[arg(long, conflicts_with = "raw")]
    llvm_peephole: bool,
    /// The folder of clang, llc and llvm-objdump [default: PATH, then ROCm]
    #[arg(long, value_name = "DIR")]
    llvm: Option<PathBuf>,
    /// The folder of ROCm's device libraries, for OpenCL's built-in functions
    #[arg(long, value_name = "DIR")]
    device_libs: Option<PathBuf>,
    /// Pass an argument to clang, such as -DN=4; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    clang_arg: Vec<String>,
}

impl SourceFlags {
    pub fn options(&self, target: Option<&str>) -> Result<SourceOptions> {
        let mut options = SourceOptions::default();
        options.target = target.map(|name| self.target(name)).transpose()?;
        options.wave = self.wave;
        options.raw = self.raw;
        options.llvm_peephole = self.llvm_peephole;
        options.toolchain.llvm = self.llvm.clone();
        options.toolchain.device_libs = self.device_libs.clone();
        options.toolchain.clang_args = self.clang_arg.clone();
        Ok(options)
    }

    /// Targets are parsed here, and not by `clap`, because an unsupported one has an exit code of its own.
    pub fn target(&self, name: &str) -> Result<Target> {
        let target: Target = name.parse()?;
        match self.wave {
            Some(wave) if wave != target.wave() && name.to_ascii_lowercase().contains("-w") => {
                Err(Failure::usage(format!("--wave {} contradicts the target {name}", wave.lanes())))
            }
            Some(wave) => Ok(target.with_wave(wave)?),
            None => Ok(target),
        }
    }

    /// The code of a file, of standard input, or of a workload.
    pub fn open(&self, file: &Path, target: Option<&str>) -> Result<Source> {
        let options = self.options(target)?;
        let is_builtin =
            || !file.exists() && Workload::builtins().iter().any(|one| Path::new(one.name()) == file);
        if file == Path::new("-") {
            Ok(Source::parse("<stdin>", &files::read_standard_input()?, &options)?)
        } else if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            || is_builtin()
        {
            Case::single(Workload::open(file)?, None, options).source()
        } else {
            Ok(Source::open(file, &options)?)
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunFlags {
    /// Set a knob of a built-in workload, such as size=4096; see `list knobs`
    #[arg(long, value_name = "NAME=VALUE")]
    knob: Vec<Assignment>,
    /// Host threads; results do not depend on them [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Steps after which a workgroup is reported as an endless loop [default: 1e8]
    #[arg(long, value_name = "N|none")]
    budget: Option<Budget>,
}

impl RunFlags {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    pub fn options(&self) -> RunOptions {
        let mut options = RunOptions::default();
        options.threads = self.threads();
        options.budget = self.budget.map_or(options.budget, |budget| budget.0);
        options
    }

    /// Sets the knobs of each workload that has them. Each knob must belong to at least one.
    pub fn turn_knobs(&self, workloads: &mut [Workload]) -> Result<()> {
        for Assignment { name, value } in &self.knob {
            let value = values::number(value).map_err(Failure::usage)?;
            let has_it = |workload: &Workload| workload.knobs().iter().any(|knob| knob.name == *name);
            let is_unknown = !workloads.iter().any(has_it);
            for workload in workloads.iter_mut().filter(|workload| is_unknown || has_it(workload)) {
                *workload = workload.with_knob(name, value)?;
            }
        }
        Ok(())
    }

    pub fn open(&self, workload: &Path) -> Result<Workload> {
        let mut workloads = [Workload::open(workload)?];
        self.turn_knobs(&mut workloads)?;
        let [workload] = workloads;
        Ok(workload)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Timing model")]
pub struct MachineFlags {
    /// Override the target's timing parameters from a TOML file
    #[arg(long, value_name = "FILE")]
    machine: Option<PathBuf>,
    /// Override one timing parameter; see `list machine`
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Let a register be read before its load has been waited for
    #[arg(long)]
    no_wait_check: bool,
}

impl MachineFlags {
    pub fn changes(&self) -> Result<MachineChanges> {
        let file = |path: &PathBuf| Ok::<_, Failure>((path.display().to_string(), files::read_text(path)?));
        Ok(MachineChanges {
            file: self.machine.as_ref().map(file).transpose()?,
            settings: self.set.clone(),
            check_waits: !self.no_wait_check,
        })
    }
}

#[derive(Args)]
pub struct NoiseFlags {
    /// Runs with perturbed launch and arbitration order, from which the noise is estimated
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..=MAX_SEEDS))]
    pub seeds: u64,
}

#[derive(Args)]
#[command(next_help_heading = "Rewriting")]
pub struct ModelFlags {
    /// What a rewrite may take on trust [default: compiler for code with .ident, else strict]
    #[arg(long, value_name = "compiler|strict")]
    safety: Option<Safety>,
    /// Read cost parameters from a file, such as the one that `tune` writes
    #[arg(long, value_name = "FILE")]
    params: Option<PathBuf>,
    /// Set one cost parameter, such as threshold=8; see `list params`
    #[arg(long, value_name = "NAME=VALUE")]
    param: Vec<Assignment>,
}

impl ModelFlags {
    pub fn options(&self) -> Result<Options<'static>> {
        let mut options = Options::default();
        options.safety = self.safety;
        if let Some(path) = &self.params {
            options.params = read(path, Params::from_toml)?;
        }
        for Assignment { name, value } in &self.param {
            options.params.set(name.parse()?, values::number(value).map_err(Failure::usage)?)?;
        }
        Ok(options)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rewriting")]
pub struct RewriteFlags {
    /// The passes, or `peephole`, `all` or `none`; see `list passes` [default: the model's own]
    #[arg(long, value_name = "A,B")]
    passes: Vec<String>,
    /// Which branches may be threaded; `always` is for R600
    #[arg(long, value_name = "never|uniform|always", default_value = "uniform")]
    thread_jumps: ThreadJumps,
    #[command(flatten)]
    model: ModelFlags,
}

impl RewriteFlags {
    pub fn options(&self) -> Result<Options<'static>> {
        let mut options = self.model.options()?;
        options.thread_jumps = self.thread_jumps;
        if !self.passes.is_empty() {
            options.passes = Some(Pass::parse_list(&self.passes.join(","))?);
        }
        Ok(options)
    }
}

/// The one workload of `run` or `profile`.
#[derive(Args)]
pub struct WorkloadFlags {
    /// A built-in workload's name, or a .toml file
    workload: PathBuf,
    /// Run this code in place of the workload's own
    #[arg(long, value_name = "FILE")]
    code: Option<PathBuf>,
    /// The processor, such as gfx1100 [default: the code's own; gfx900 for a built-in]
    #[arg(long, value_name = "T")]
    target: Option<String>,
}

impl WorkloadFlags {
    pub fn case(&self, source: &SourceFlags, run: &RunFlags) -> Result<Case> {
        let options = source.options(self.target.as_deref())?;
        Ok(Case::single(run.open(&self.workload)?, self.code.as_deref(), options))
    }
}
