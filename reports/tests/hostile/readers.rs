//! Gives arbitrary bytes to each parser, and uses whatever it accepts. Refusing is always right;
//! panicking, hanging and exhausting memory never are. The targets in `reports/fuzz` call these too.

use std::path::Path;

use wavetune_opt::{Model, Options, Params};
use wavetune_sim::gcn::Object;
use wavetune_sim::{
    Argument, Code, Kernel, Launch, Machine, Memory, ParameterKind, Profile, RunOptions, Target,
    TimingOptions, r600,
};
use wavetune_workloads::{Input, Source, SourceOptions, Workload};

type Reader = fn(&[u8]);

/// Each reader's name, which is also that of its fuzz target and of its folder of inputs.
const READERS: &[(&str, Reader)] = &[
    ("gcn_assembly", |bytes| text(bytes, "gfx1100")),
    ("gcn_listing", |bytes| text(bytes, "gfx900")),
    ("gcn_object", gcn_object),
    ("bundle", bundle),
    ("r600_text", |bytes| text(bytes, "cypress")),
    ("r600_mir", |bytes| text(bytes, "cayman")),
    ("r600_object", r600_object),
    ("workload", workload),
    ("npy", npy),
    ("machine", machine),
    ("params", params),
    ("profile", profile),
    ("printf", printf),
    ("times", times),
    ("journal", |bytes| _ = wavetune_workloads::capture::workloads_of(bytes)),
    ("shard", |bytes| _ = wavetune::fuzzing::shard(&String::from_utf8_lossy(bytes))),
];

/// In `gcn_object`'s input, this parts the ELF file from what `llvm-objdump` prints for it.
const LISTING_FOLLOWS: &[u8] = b"\n--listing--\n";

/// Gives `bytes` to the reader called `name`.
pub fn read(name: &str, bytes: &[u8]) {
    let (_, reader) = READERS.iter().find(|(known, _)| *known == name).expect("a reader's name");
    reader(bytes);
}

fn target(name: &str) -> Target {
    name.parse().expect("a target's name")
}

/// With no LLVM to be found, so that no input starts a program.
fn alone(name: Option<&str>) -> SourceOptions {
    let mut options = SourceOptions::default();
    (options.target, options.toolchain.llvm) = (name.map(target), Some("no-such-folder".into()));
    options
}

fn text(bytes: &[u8], fallback: &str) {
    let source = Source::parse("input.s", bytes, &alone(None))
        .or_else(|_| Source::parse("input.s", bytes, &alone(Some(fallback))));
    if let Ok(source) = source {
        exercise(&source.code);
    }
}

fn bundle(bytes: &[u8]) {
    for name in [None, Some("gfx900")] {
        let _ = Source::parse("input.co", bytes, &alone(name));
    }
}

fn gcn_object(bytes: &[u8]) {
    let marker = bytes.windows(LISTING_FOLLOWS.len()).position(|window| window == LISTING_FOLLOWS);
    let (elf, rest) = bytes.split_at(marker.unwrap_or(bytes.len()));
    let listing = String::from_utf8_lossy(rest.strip_prefix(LISTING_FOLLOWS).unwrap_or_default());
    let assembly = Object::parse(elf).and_then(|object| object.into_assembly(&listing));
    if let Ok(code) = assembly.and_then(|assembly| Code::parse(&assembly, None)) {
        exercise(&code);
    }
}

fn r600_object(bytes: &[u8]) {
    if let Ok(module) = r600::Module::from_object(bytes, None) {
        exercise(&Code::R600(module));
    }
}

/// Some faults of a parser show only when what it accepted is printed, rewritten or run.
fn exercise(code: &Code) {
    let _ = Code::parse(&code.to_string(), Some(code.target()));
    let _ = code.check();
    let options = Options::new(Model::Measured);
    let _ = wavetune_opt::explain(code, &options);
    let _ = wavetune_opt::optimize(code, &options);
    if let Some(kernel) = code.kernels().unwrap_or_default().first() {
        simulate(code, kernel, Machine::for_target(code.target()));
    }
}

fn simulate(code: &Code, kernel: &Kernel, machine: Machine) {
    let mut memory = Memory::new();
    let buffer = memory.add("data", vec![0; 4096]).expect("a small buffer");
    let arguments = kernel.parameters.iter().flatten().map(|parameter| match parameter.kind {
        ParameterKind::Buffer => Argument::Buffer(buffer),
        ParameterKind::Local => Argument::Local(256),
        _ => {
            Argument::Value((0..parameter.size.min(256)).map(|byte| if byte == 0 { 8 } else { 0 }).collect())
        }
    });
    let group = kernel.required_group.unwrap_or([64, 1, 1]);
    let launch = Launch::new(&kernel.name, &group, &group, arguments.collect());
    let mut options = RunOptions::default();
    options.budget = Some(2000);
    let _ = code.simulate(&[launch], &mut memory, &options, &mut TimingOptions::new(machine));
}

fn built_in(target: Target) -> Code {
    let workload = Workload::open(Path::new("reduce")).expect("a built-in");
    workload.source(&SourceOptions::for_target(target)).expect("a built-in's code").code
}

fn workload(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    // Files that it names are looked for in an empty folder, and it may not name any outside.
    if text.contains(['/', '\\']) {
        return;
    }
    let Ok(workload) = Workload::parse(&text, Path::new("no-such-folder/input.toml")) else { return };
    // Buffers of gigabytes are within the stated limits, but too slow to make.
    let mut numbers = text.split(|c: char| !c.is_ascii_hexdigit() && c != '_');
    let is_large = |number: &str| {
        number.len() > 5 || (number.starts_with(|c: char| c.is_ascii_digit()) && number.contains(['e', 'E']))
    };
    if !numbers.any(is_large)
        && let Ok(instance) = workload.instance(Input::Training)
    {
        let _ = instance.check(&instance.memory);
    }
}

fn npy(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    std::fs::write(folder.path().join("x.npy"), bytes).expect("a temporary file");
    for element in ["u8", "i32", "f32"] {
        let text = format!(
            "code = 'k.s'\n[buffers]\nx = {{ type = '{element}', file = 'x.npy' }}\n\
             [[launch]]\nkernel = 'k'\ngrid = [1]\ngroup = [1]\n"
        );
        let _ =
            Workload::parse(&text, &folder.path().join("input.toml")).map(|w| w.instance(Input::Measured));
    }
}

fn machine(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for target in ["gfx900", "gfx1100", "cypress"].map(target) {
        let mut machine = Machine::for_target(target);
        if machine.apply_file(&text).is_ok() || machine.set(&text).is_ok() {
            let code = built_in(target);
            simulate(&code, &code.kernels().expect("a built-in's kernels")[0], machine);
        }
    }
}

/// The parameter file, and the flags that give values and ranges.
fn params(bytes: &[u8]) {
    wavetune::fuzzing::flag(&String::from_utf8_lossy(bytes));
    let Ok(params) = Params::from_toml(&String::from_utf8_lossy(bytes)) else { return };
    let text = params.to_toml();
    assert_eq!(Params::from_toml(&text).expect("our own parameter file").to_toml(), text);
    for (name, model) in [("gfx900", Model::Llvm), ("gfx1100", Model::Measured), ("cypress", Model::Measured)]
    {
        let mut options = Options::new(model);
        options.params = params.clone();
        let _ = wavetune_opt::optimize(&built_in(target(name)), &options);
    }
}

/// A line of format, and then the arguments, a line each.
fn printf(bytes: &[u8]) {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    wavetune_workloads::runtime::pieces(lines.next().unwrap_or_default(), |_| lines.next());
}

fn times(bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, bytes).expect("it is writable");
    wavetune::fuzzing::times(file.path());
}

fn profile(bytes: &[u8]) {
    let Ok(profile) = Profile::from_json(&String::from_utf8_lossy(bytes)) else { return };
    for site in profile.sites() {
        let _ = (site.visits(), site.wave_probability(), site.lane_probability());
    }
    for (name, model) in
        [("gfx900", Model::LlvmPgo), ("gfx900", Model::Measured), ("cypress", Model::Measured)]
    {
        let (code, mut options) = (built_in(target(name)), Options::new(model));
        options.profile = Some(&profile);
        let _ = wavetune_opt::explain(&code, &options);
        let _ = wavetune_opt::optimize(&code, &options);
    }
}
