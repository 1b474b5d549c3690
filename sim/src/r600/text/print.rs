//! Prints code in LLVM's syntax. Beyond that it names the target and gives every store's channels.

use std::fmt::{self, Display, Formatter};

use super::{CHANNELS, OMODS, SWIZZLES, TARGET_DIRECTIVE};
use crate::Generation;
use crate::r600::Module;
use crate::r600::ir::*;

impl Display for Module {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\t{TARGET_DIRECTIVE} {}", self.target)?;
        for function in &self.functions {
            writeln!(f, "\t.section .AMDGPU.config")?;
            function.resources.config().iter().try_for_each(|word| writeln!(f, "\t.long {word}"))?;
            writeln!(f, "\t.text\n\t.globl {0}\n\t.type {0},@function\n{0}:", function.kernel.name)?;
            match &function.body {
                Body::Clauses(program) => clauses(f, program, self.target.generation())?,
                Body::Graph(graph) => blocks(f, graph)?,
            }
        }
        if !self.tables.is_empty() {
            writeln!(f, "\t.type .Ltables,@object\n.Ltables:")?;
        }
        for bytes in self.tables.chunks(16) {
            writeln!(f, "\t.byte {}", bytes.iter().map(u8::to_string).collect::<Vec<_>>().join(", "))?;
        }
        Ok(())
    }
}

fn clauses(f: &mut Formatter<'_>, program: &Program, generation: Generation) -> fmt::Result {
    let (addresses, _) = program.layout();
    for (cf, &address) in program.code.iter().zip(&addresses) {
        writeln!(f, "\t{}", Control { cf, address, generation })?;
    }
    if program.code.len() % 2 == 1 {
        writeln!(f, "\tPAD")?;
    }
    for (cf, address) in program.code.iter().zip(&addresses) {
        if let Cf::Fetch(fetches) = cf {
            writeln!(f, "\tFetch clause starting at {address}:")?;
            fetches.iter().try_for_each(|fetch| writeln!(f, "\t  {fetch}"))?;
        }
    }
    for (cf, address) in program.code.iter().zip(&addresses) {
        if let Cf::Alu { groups, .. } = cf {
            writeln!(f, "\tALU clause starting at {address}:")?;
            let windows = windows(groups.iter().flatten());
            groups.iter().try_for_each(|ops| group(f, ops, Some(&windows)))?;
        }
    }
    Ok(())
}

fn blocks(f: &mut Formatter<'_>, graph: &Graph) -> fmt::Result {
    for (number, block) in graph.blocks.iter().enumerate() {
        writeln!(f, "bb.{number}:")?;
        for inst in &block.insts {
            match inst {
                Inst::Alu(alu) => group(f, std::slice::from_ref(alu), None)?,
                Inst::Fetch(fetch) => writeln!(f, "\t  {fetch}")?,
                Inst::Store(store) => writeln!(f, "\t  {}", Written(store, Generation::Evergreen))?,
            }
        }
        match block.exit {
            Exit::Return => writeln!(f, "\t  RETURN")?,
            Exit::Goto(to) => writeln!(f, "\t  GOTO bb.{to}")?,
            Exit::Branch { condition, to: [yes, no], .. } => {
                writeln!(f, "\t  BRANCH {condition}, bb.{yes}, bb.{no}")?;
            }
        }
    }
    Ok(())
}

/// A control-flow instruction whose clause, if it has one, is at `address`.
pub(crate) struct Control<'a> {
    pub cf: &'a Cf,
    pub address: usize,
    pub generation: Generation,
}

impl Display for Control<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.cf {
            Cf::Alu { groups, stack } => {
                let name = ALU_CLAUSES.iter().find(|row| row.0 == *stack).ok_or(fmt::Error)?.1;
                write!(f, "{name} {}, @{}", clause_words(groups).saturating_sub(1), self.address)?;
                let windows = windows(groups.iter().flatten());
                (0..MAX_WINDOWS).try_for_each(|cache| match windows.get(cache) {
                    Some(window) => write!(f, ", KC{cache}[CB0:{}-{}]", 32 * window, 32 * window + 32),
                    None => write!(f, ", KC{cache}[]"),
                })
            }
            Cf::Fetch(fetches) => write!(f, "TEX {} @{}", fetches.len().saturating_sub(1), self.address),
            Cf::Store(store) => Written(store, self.generation).fmt(f),
            Cf::Flow { flow, to, pops } => match FLOWS[*flow as usize] {
                (_, name, _, true) => write!(f, "{name} @{to} POP:{pops}"),
                (_, name, _, false) => write!(f, "{name} @{to}"),
            },
            Cf::End => f.write_str("CF_END"),
        }
    }
}

struct Written<'a>(&'a Store, Generation);

impl Display for Written<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Store { kind, data, address, .. } = *self.0;
        match kind {
            StoreKind::Words(count) => {
                let (name, end) = if self.1 == Generation::Cayman { ("DWORD", "") } else { ("RAW", ", 0") };
                let channels = &CHANNELS[..count.into()];
                write!(f, "MEM_RAT_CACHELESS STORE_{name} T{data}.{channels}, T{address}.X{end}")
            }
            StoreKind::MaskOr => write!(f, "MEM_RAT MSKOR T{data}.XW, T{address}.X"),
            StoreKind::Atomic(op) => {
                write!(f, "MEM_RAT ATOMIC_{} T{data}, T{address}.X", ATOMICS[op as usize].2.0)
            }
        }
    }
}

impl Display for Fetch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Fetch { dst, bytes, address, offset, space, .. } = *self;
        let channels = &CHANNELS[..bytes.div_ceil(4).into()];
        write!(f, "VTX_READ_{} T{dst}.{channels}, T{address}.X, {offset}, #{}", 8 * bytes, space as u8)
    }
}

impl Display for Reg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "T{}.{}", self.number(), letter(self.channel().into()))
    }
}

fn letter(channel: usize) -> char {
    CHANNELS.as_bytes()[channel % 4].into()
}

/// Prints a group and its literals. Without `windows`, constants are numbered from the buffer's start.
fn group(f: &mut Formatter<'_>, ops: &[Alu], windows: Option<&[u32]>) -> fmt::Result {
    let literals = literals(ops);
    for (index, alu) in ops.iter().enumerate() {
        write!(f, "\t  {}", alu.opcode)?;
        if alu.opcode != Opcode::Barrier {
            let (clamp, last) = (if alu.clamp { "_SAT" } else { "" }, index + 1 == ops.len());
            write!(f, "{clamp}{}", if last { " *" } else { "" })?;
            destination(f, alu)?;
            alu.sources().iter().try_for_each(|&operand| source(f, operand, &literals, windows))?;
        }
        if let Some(when) = alu.when {
            write!(f, " Pred_sel_{}", if when { "one" } else { "zero" })?;
        }
        if let Some(name) = SWIZZLES.get(usize::from(alu.swizzle).wrapping_sub(1)) {
            write!(f, " BS:{name}")?;
        }
        writeln!(f)?;
    }
    for pair in literals.chunks(2) {
        let show = |bits: u32| format!("{}({:e})", bits as i32, f32::from_bits(bits));
        writeln!(f, "\t{}, {}", show(pair[0]), show(pair.get(1).copied().unwrap_or(0)))?;
    }
    Ok(())
}

fn destination(f: &mut Formatter<'_>, alu: &Alu) -> fmt::Result {
    if let Opcode::Lds(lds) = alu.opcode {
        return f.write_str(if lds.returns() { " OQAP," } else { "" });
    }
    let flag = |on, text| if on { text } else { "" };
    write!(f, " {}{}", flag(alu.sets_exec, "ExecMask,"), flag(alu.sets_predicate, "Pred,"))?;
    let is_nameless = !alu.write && alu.dst == Reg(0);
    match alu.opcode {
        Opcode::Compute(Op::Mova) if is_nameless => f.write_str("AR.x")?,
        opcode if opcode.is_predicate() && is_nameless => f.write_str("PredicateBit")?,
        _ if alu.indexed => indexed(f, alu.dst)?,
        _ => alu.dst.fmt(f)?,
    }
    write!(f, "{}{},", flag(!alu.write, " (MASKED)"), OMODS[usize::from(alu.omod % 4)])
}

fn indexed(f: &mut Formatter<'_>, base: Reg) -> fmt::Result {
    write!(f, "T({} + AR.x).{}+", base.number(), letter(base.channel().into()))
}

fn source(f: &mut Formatter<'_>, source: Source, literals: &[u32], windows: Option<&[u32]>) -> fmt::Result {
    let bar = if source.abs { "|" } else { "" };
    write!(f, " {}{bar}", if source.neg { "-" } else { "" })?;
    match source.value {
        Value::Reg(reg) => reg.fmt(f)?,
        Value::Indexed(base) => indexed(f, base)?,
        Value::Constant(word) => {
            let window = u32::from(word / WINDOW_WORDS);
            let cache = windows.and_then(|windows| windows.iter().position(|&w| w == window));
            let entry = if cache.is_some() { word % WINDOW_WORDS } else { word } / 4;
            write!(f, "KC{}[{entry}].{}", cache.unwrap_or(0), letter(word.into()))?;
        }
        Value::Inline(bits) => f.write_str(INLINE.iter().find(|row| row.0 == bits).ok_or(fmt::Error)?.2)?,
        Value::Literal(bits) => {
            let position = literals.iter().position(|&literal| literal == bits).ok_or(fmt::Error)?;
            write!(f, "literal.{}", letter(position).to_ascii_lowercase())?;
        }
        Value::Previous(T_SLOT) => f.write_str("PS")?,
        Value::Previous(slot) => write!(f, "PV.{}", letter(slot.into()))?,
        Value::Queue => f.write_str("OQAP")?,
    }
    write!(f, "{bar},")
}
