//! A whole file.

use std::fmt;

use super::Inst;
use crate::{Error, InstId, Kernel, LineNumber, Target};

/// What a [`Line`] holds.
#[derive(Clone, Debug)]
pub enum Statement {
    /// `name:`.
    Label(Box<str>),
    /// An instruction.
    Inst(Box<Inst>),
    /// A directive, such as `.p2align` and `8`. A symbol assignment is a `.set`.
    Directive {
        /// Its name in lower case, with the dot.
        name: Box<str>,
        /// The rest, trimmed.
        args: Box<str>,
    },
    /// A blank line, a comment or a line of metadata.
    Text,
}

/// One statement and its text. A source line with a label and an instruction gives two.
#[derive(Clone, Debug)]
pub struct Line {
    number: LineNumber,
    text: Box<str>,
    statement: Statement,
}

impl Line {
    /// Reads one new label, instruction, directive or comment. Its number is 0.
    pub fn parse(_text: &str, _target: Target) -> Result<Line, Error> {
        todo!()
    }

    /// The source line that it came from.
    pub fn number(&self) -> LineNumber {
        self.number
    }

    /// What is printed for it, with indentation and comment.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it holds.
    pub fn statement(&self) -> &Statement {
        &self.statement
    }

    /// The instruction that it holds, if any.
    pub fn inst(&self) -> Option<&Inst> {
        match &self.statement {
            Statement::Inst(inst) => Some(inst),
            _ => None,
        }
    }
}

/// A file of assembly, kept line by line, so that it prints back with its directives and comments.
#[derive(Clone, Debug)]
pub struct Module {
    target: Target,
    lines: Vec<Line>,
}

impl Module {
    /// Reads a file or a bare fragment. `target` is needed only if the text names none, and must agree
    /// with one that it names.
    pub fn parse(_text: &str, _target: Option<Target>) -> Result<Module, Error> {
        todo!()
    }

    /// A file of these lines, numbered afresh.
    pub fn from_lines(target: Target, mut lines: Vec<Line>) -> Module {
        for (index, line) in lines.iter_mut().enumerate() {
            line.number = LineNumber(index as u32 + 1);
        }
        Module { target, lines }
    }

    /// The processor and width that the code is for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Every line.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Every instruction, in the order of the text.
    pub fn insts(&self) -> impl Iterator<Item = (InstId, &Line, &Inst)> {
        let insts = self.lines.iter().filter_map(|line| Some((line, line.inst()?)));
        insts.enumerate().map(|(index, (line, inst))| (InstId(index as u32), line, inst))
    }

    pub(crate) fn kernels(&self) -> Result<Vec<Kernel>, Error> {
        todo!()
    }

    /// What a kernel's descriptor asks for.
    pub fn resources(&self, _kernel: &str) -> Result<Resources, Error> {
        todo!()
    }

    pub(crate) fn fingerprint(&self) -> u128 {
        todo!()
    }
}

/// The registers and LDS that a kernel holds while it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resources {
    /// `.amdhsa_next_free_vgpr`, which from gfx90a on includes the AGPRs.
    pub vgprs: u32,
    /// `.amdhsa_next_free_sgpr`.
    pub sgprs: u32,
    /// LDS bytes per workgroup.
    pub lds: u32,
    /// Whether an RDNA workgroup spreads over a pair of compute units.
    pub wgp_mode: bool,
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{}", line.text))
    }
}
