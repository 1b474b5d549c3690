//! Code in any of the forms that compilers leave it in.

use std::path::Path;
use std::sync::Arc;

use wavetune_sim::{Code, Target, WaveSize, gcn, r600};

use crate::error::{Error, Place, Result};
use crate::toolchain::{self, Stage, Toolchain};
use crate::{bundle, text};

/// How to read or compile code.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SourceOptions {
    /// The processor. Code that names its own must agree.
    pub target: Option<Target>,
    /// The wave width. It overrides the width of `target`.
    pub wave: Option<WaveSize>,
    /// Whether assembly and binaries are from before LLVM's pre-emit peephole.
    pub raw: bool,
    /// Whether to compile `.cl` and `.ll` as llc does, with its peephole or its R600 structurizer.
    pub llvm_peephole: bool,
    /// Where LLVM is.
    pub toolchain: Toolchain,
}

impl SourceOptions {
    /// The defaults, for one target.
    pub fn for_target(target: Target) -> SourceOptions {
        SourceOptions { target: Some(target), ..SourceOptions::default() }
    }

    /// The target asked for, or else `fallback`, at the width asked for.
    pub(crate) fn target_or(&self, fallback: Option<Target>) -> Result<Option<Target>> {
        match (self.target.or(fallback), self.wave) {
            (Some(target), Some(wave)) => Ok(Some(target.with_wave(wave)?)),
            (target, _) => Ok(target),
        }
    }

    pub(crate) fn stage(&self, target: Target) -> Stage {
        if self.llvm_peephole {
            Stage::Finished
        } else if target.is_r600() {
            Stage::Unstructured
        } else {
            Stage::BeforePeephole
        }
    }
}

/// Code, and the text that its line numbers refer to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Source {
    /// The name to show for `text`. It says so if the text was compiled or disassembled from the file.
    pub path: String,
    /// The assembly or MIR.
    pub text: Arc<str>,
    /// The code.
    pub code: Code,
    /// Whether LLVM's pre-emit peephole has yet to run on it.
    pub before_peephole: bool,
}

impl Source {
    /// Reads assembly, MIR, a listing or a binary, or compiles `.cl` or `.ll`.
    pub fn open(path: &Path, options: &SourceOptions) -> Result<Source> {
        Source::parse(path, &text::read(path, text::MAX_MIB)?, options)
    }

    /// As [`Source::open`], for a file that has been read already or that has only a name.
    pub fn parse(path: impl AsRef<Path>, bytes: &[u8], options: &SourceOptions) -> Result<Source> {
        let path = path.as_ref();
        let name = path.display().to_string();
        if bytes.len() as u64 > text::MAX_MIB << 20 {
            return Err(text::too_large(path, text::MAX_MIB));
        }
        let source = match text::extension(path).as_str() {
            _ if bytes.trim_ascii().is_empty() => Err(Error::bad("the file is empty")),
            "cl" | "ll" => Source::compile(path, bytes, options),
            _ if bytes.starts_with(b"\x7fELF") || bundle::is_bundle(bytes) => {
                Source::from_binary(&name, bytes, options)
            }
            "hsaco" | "co" | "o" => Source::from_binary(&name, bytes, options),
            _ => text::decode(bytes).and_then(|text| Source::from_text(name, text.into(), options)),
        };
        source.map_err(|error| error.in_file(path))
    }

    /// Gives an error from running or rewriting this code its file and line.
    pub fn locate(&self, error: wavetune_sim::Error) -> Error {
        locate(&self.path, &self.text, error)
    }

    /// What llc makes of a file unaided, if it is source code and LLVM survives it.
    pub(crate) fn open_peer(path: &Path, options: &SourceOptions) -> Result<Option<Source>> {
        if !matches!(text::extension(path).as_str(), "cl" | "ll") {
            return Ok(None);
        }
        match Source::open(path, &SourceOptions { llvm_peephole: true, ..options.clone() }) {
            Err(error) if error.is_inexpressible() => Ok(None),
            source => source.map(Some),
        }
    }

    fn compile(path: &Path, bytes: &[u8], options: &SourceOptions) -> Result<Source> {
        let text = text::decode(bytes)?;
        let target = compile_target(path, &text, options)?;
        let at = |stage| {
            let output = options.toolchain.compile(path, &text, target, stage)?;
            Source::from_output(format!("{} (compiled for {target})", path.display()), &output, target, stage)
        };
        let source = at(options.stage(target))?;
        if target.is_r600()
            && options.llvm_peephole
            && let Ok(graph) = at(Stage::Unstructured)
        {
            return source.with_signatures_of(&graph);
        }
        Ok(source)
    }

    /// An R600 object does not say how its arguments are laid out, and the graph of the same source does.
    fn with_signatures_of(self, graph: &Source) -> Result<Source> {
        let Code::R600(module) = &self.code else { return Ok(self) };
        let mut functions = module.functions().to_vec();
        for kernel in graph.code.kernels()? {
            if let Some(function) = functions.iter_mut().find(|it| it.kernel.name == kernel.name) {
                function.kernel = kernel;
            }
        }
        Ok(Source { code: Code::R600(module.with_functions(functions)?), ..self })
    }

    /// Reads what [`Toolchain::compile`] gave.
    pub(crate) fn from_output(name: String, output: &[u8], target: Target, stage: Stage) -> Result<Source> {
        if target.is_r600() && stage == Stage::Finished {
            return Source::from_r600_object(name, output, Some(target));
        }
        let options = SourceOptions { raw: stage != Stage::Finished, ..SourceOptions::for_target(target) };
        Source::from_text(name, String::from_utf8_lossy(output).into(), &options)
    }

    fn from_binary(name: &str, bytes: &[u8], options: &SourceOptions) -> Result<Source> {
        let name = format!("{name} (disassembled)");
        let elf = bundle::object(bytes, options.target)?;
        // Only R600's objects are 32-bit.
        if elf.starts_with(b"\x7fELF\x01") {
            return Source::from_r600_object(name, elf, options.target_or(None)?);
        }
        let object = gcn::Object::parse(elf)?;
        let listing = options.toolchain.disassemble(elf, object.target())?;
        Source::from_text(name, object.into_assembly(&listing)?.into(), options)
    }

    fn from_r600_object(path: String, elf: &[u8], target: Option<Target>) -> Result<Source> {
        let code = Code::R600(r600::Module::from_object(elf, target)?);
        Ok(Source { path, text: code.to_string().into(), code, before_peephole: false })
    }

    fn from_text(path: String, text: Arc<str>, options: &SourceOptions) -> Result<Source> {
        let code =
            Code::parse(&text, options.target_or(None)?).map_err(|error| locate(&path, &text, error))?;
        let found = code.target().wave();
        if let Some(wave) = options.wave.filter(|&wave| wave != found) {
            return Err(Error::bad(format!("the code is wave{}, not wave{}", found.lanes(), wave.lanes())));
        }
        Ok(Source { path, text, code, before_peephole: options.raw })
    }
}

/// Whether a file is source code for no processor in particular.
pub(crate) fn is_portable(path: &Path) -> bool {
    let ir_target = || toolchain::ir_target(&text::read_text(path)?);
    match text::extension(path).as_str() {
        "cl" => true,
        "ll" => matches!(ir_target(), Ok(None)),
        _ => false,
    }
}

fn locate(path: &str, text: &Arc<str>, error: wavetune_sim::Error) -> Error {
    let place = Place { path: path.to_owned(), line: error.line(), text: Some(text.clone()), span: None };
    Error::from(error).at(place)
}

/// The target to compile for. IR that names a processor or a width was optimized for it, and keeps it.
fn compile_target(path: &Path, text: &str, options: &SourceOptions) -> Result<Target> {
    let own = if text::extension(path) == "ll" { toolchain::ir_target(text)? } else { None };
    let asked = options.target_or(own)?;
    match (asked, own) {
        (None, _) => {
            Err(Error::bad("the source names no processor: give `--target`, or `target` in the workload"))
        }
        (Some(asked), None) => Ok(asked),
        (Some(asked), Some(own)) if asked.processor() != own.processor() => {
            Err(Error::bad(format!("the IR was made for {own}, not {asked}")))
        }
        (Some(asked), Some(own)) if asked == own || !text.contains("+wavefrontsize") => Ok(asked),
        (Some(_), Some(own)) if options.wave.is_none() && own.wave() == WaveSize::Wave64 => Ok(own),
        (Some(asked), Some(own)) => Err(Error::bad(format!("the IR was made for {own}, not {asked}"))),
    }
}
