//! R600 code as data. This is the optimizer's view of it, and may change in any version.

mod check;
mod clause;
mod graph;
mod inst;
mod ops;

pub use check::StackUse;
pub use clause::*;
pub use graph::*;
pub use inst::*;
pub use ops::*;

use crate::Kernel;

pub const MAX_REGISTERS: u32 = 128;
/// The most that the 8-bit field of the program's resource register holds.
pub const MAX_STACK: u32 = 255;

/// What a wave or a workgroup holds while it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resources {
    pub registers: u32,
    /// Stack entries.
    pub stack: u32,
    /// Bytes of static LDS.
    pub lds: u32,
}

const RESOURCES_REGISTER: u32 = 0x288d4;
const SHADER_CONTROL_REGISTER: u32 = 0x2880c;
const LDS_REGISTER: u32 = 0x288e8;

impl Resources {
    /// Reads a function's (register, value) pairs from `.AMDGPU.config`.
    pub(crate) fn from_config(words: &[u32]) -> Resources {
        let value =
            |register| words.chunks_exact(2).find(|pair| pair[0] == register).map_or(0, |pair| pair[1]);
        let program = value(RESOURCES_REGISTER);
        Resources {
            registers: program & 0xff,
            stack: program >> 8 & 0xff,
            lds: value(LDS_REGISTER).saturating_mul(4),
        }
    }

    pub(crate) fn config(&self) -> [u32; 6] {
        let program = self.registers | self.stack << 8;
        [RESOURCES_REGISTER, program, SHADER_CONTROL_REGISTER, 0, LDS_REGISTER, self.lds.div_ceil(4)]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Body {
    Clauses(Program),
    Graph(Graph),
}

/// A kernel and its code.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub kernel: Kernel,
    pub resources: Resources,
    pub body: Body,
}

impl Function {
    pub fn new(name: &str, resources: Resources, body: Body) -> Function {
        Function { kernel: Kernel { name: name.into(), ..Kernel::default() }, resources, body }
    }

    pub(crate) fn reads_tables(&self) -> bool {
        self.insts().any(|inst| matches!(inst, Inst::Fetch(fetch) if fetch.space == Space::Tables))
    }

    pub fn insts(&self) -> Box<dyn Iterator<Item = Inst> + '_> {
        match &self.body {
            Body::Clauses(program) => Box::new(program.insts()),
            Body::Graph(graph) => Box::new(graph.insts()),
        }
    }
}
