//! A first workload file, from what the code says about its kernels.

use std::path::Path;

use wavetune_sim::{Kernel, Parameter, ParameterKind};

use crate::Source;
use crate::element::{Class, Element};
use crate::error::{Error, Result, did_you_mean};
use crate::file::describe;

/// Work-items in the launch.
const ITEMS: u32 = 4096;
/// The guess for an integer parameter that does not look like the item count. As a width, a stride or a
/// trip count, it keeps `ITEMS * SIDE` elements in bounds.
const SIDE: u32 = 64;
const ELEMENTS: u32 = ITEMS * SIDE;

const PREFACE: &str = "\
# Every size and value here is a guess. Data decides which branches are taken, so replace the random
# buffers with real ones (file = \"x.npy\") before trusting a profile or a saving.
";

/// The text of a workload file that launches `kernel`, or every kernel, on random data.
/// `code_path` is the code's path as seen from that file.
pub fn starter(source: &Source, code_path: &Path, kernel: Option<&str>) -> Result<String> {
    let all = source.code.kernels().map_err(|error| source.locate(error))?;
    let chosen: Vec<&Kernel> = all.iter().filter(|k| kernel.is_none_or(|name| name == k.name)).collect();
    if chosen.is_empty() {
        let hint = |name| format!(" `{name}`{}", did_you_mean(name, all.iter().map(|k| k.name.as_str())));
        let message = format!("the code has no kernel{}", kernel.map(hint).unwrap_or_default());
        return Err(Error::bad(message).in_file(source.path.as_ref()));
    }
    let mut buffers = Buffers::default();
    let launches: String = chosen.iter().map(|kernel| launch(kernel, &mut buffers)).collect();
    let (code, target) = (quoted(&code_path.to_string_lossy()), source.code.target());
    Ok(format!(
        "{PREFACE}format = 1\ncode = {code}\ntarget = \"{target}\"\n\n[buffers]\n{}{launches}",
        buffers.text
    ))
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn launch(kernel: &Kernel, buffers: &mut Buffers) -> String {
    let group = kernel.required_group.unwrap_or([kernel.max_group_items.unwrap_or(256).clamp(1, 256), 1, 1]);
    let dimensions = group.iter().rposition(|&size| size > 1).map_or(1, |last| last + 1);
    let group = &group[..dimensions];
    let extent = [ITEMS, SIDE, 16][dimensions - 1];
    let grid: Vec<u32> = group.iter().map(|&size| extent.next_multiple_of(size.max(1))).collect();
    let args: String = match &kernel.parameters {
        None => {
            "    # The code does not describe its parameters: list them in order, as \"x\" or { i32 = 1 }.\n"
                .into()
        }
        Some(parameters) => {
            let line = |(index, parameter)| {
                let note = describe(parameter).replace(char::is_control, " ").replace('`', "");
                format!("    {},  # {note}\n", argument(parameter, index, grid[0], buffers))
            };
            parameters.iter().enumerate().map(line).collect()
        }
    };
    let name = quoted(&kernel.name);
    format!("\n[[launch]]\nkernel = {name}\ngrid = {grid:?}\ngroup = {group:?}\nargs = [\n{args}]\nlds = 0\n")
}

fn argument(parameter: &Parameter, index: usize, width: u32, buffers: &mut Buffers) -> String {
    let declared = parameter.type_name.as_deref().and_then(Element::of_opencl);
    match parameter.kind {
        ParameterKind::Buffer => {
            let name = parameter.name.clone().unwrap_or_else(|| format!("arg{index}"));
            quoted(&buffers.add(&name, declared))
        }
        ParameterKind::Local => "{ local = 4096 }".into(),
        ParameterKind::Value => value(parameter, declared, width),
        _ => "{ u64 = 0 }".into(),
    }
}

fn value(parameter: &Parameter, declared: Option<(Element, usize)>, width: u32) -> String {
    let size = parameter.size as usize;
    let integer = Element::ALL.into_iter().find(|e| e.class == Class::Signed && e.size == size);
    let Some(element) = declared.map(|(element, _)| element).or(integer) else {
        // No parameter is larger than the kernel-argument segment.
        return format!("{{ bytes = {:?} }}", vec![1; size.min(4096)]);
    };
    let counts_items = |name: &str| ["n", "count", "len", "length", "size", "n_elements"].contains(&name);
    let text = match element.size {
        _ if element.is_float() => "0.5".into(),
        2.. if parameter.name.as_deref().is_none_or(counts_items) => width.to_string(),
        _ => SIDE.to_string(),
    };
    match size / element.size {
        0 | 1 => format!("{{ {} = {text} }}", element.name),
        length => format!("{{ {} = [{}] }}", element.name, vec![text; length.min(16)].join(", ")),
    }
}

#[derive(Default)]
struct Buffers {
    names: Vec<String>,
    text: String,
}

impl Buffers {
    /// Declares a buffer under a name that is free. Outputs are random too: the code may also read them.
    fn add(&mut self, name: &str, declared: Option<(Element, usize)>) -> String {
        let mut name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if name.is_empty() || self.names.contains(&name) {
            name = format!("{name}-{}", self.names.len() + 1);
        }
        self.names.push(name.clone());
        let (element, length) = declared.unwrap_or((Element::I32, 1));
        let range = if element.is_float() { "min = -1, max = 1" } else { "min = 0, max = 99" };
        let note = if declared.is_some() { "" } else { "  # the type is a guess" };
        let (count, seed) = (ELEMENTS as usize * length.next_power_of_two(), self.names.len());
        self.text += &format!(
            "{name} = {{ type = \"{}\", count = {count}, random = {{ {range}, seed = {seed} }} }}{note}\n",
            element.name
        );
        name
    }
}
