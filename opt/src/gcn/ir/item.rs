//! The lines of a block, and questions about their instructions.

use std::rc::Rc;

use wavetune_sim::gcn::{Class, Condition, Flow, Inst, Line, Reg, Statement};
use wavetune_sim::{InstId, LineNumber, Target};

const EXEC: Reg = Reg::scalar(126, 2);

/// One line of a block.
#[derive(Clone, Debug)]
pub(crate) enum Item<'m> {
    /// A line of the input, with its id and its size in bytes if it is an instruction.
    Source(&'m Line, Option<InstId>, u32),
    /// A line that a pass wrote, with the input line that it stands for.
    New(Rc<Line>, LineNumber),
    /// Where an instruction was, until the hazards around it have been looked at.
    Gap { was_alu: bool },
}

impl<'m> Item<'m> {
    /// A new line. `text` is the optimizer's own, so a failure to read it is a bug.
    pub fn new(text: &str, target: Target, number: LineNumber) -> Item<'m> {
        let line = Line::parse(text, target).unwrap_or_else(|error| panic!("wrote `{text}`: {error}"));
        Item::New(Rc::new(line), number)
    }

    pub fn line(&self) -> Option<&Line> {
        match self {
            Item::Source(line, ..) => Some(line),
            Item::New(line, _) => Some(line),
            Item::Gap { .. } => None,
        }
    }

    pub fn inst(&self) -> Option<&Inst> {
        self.line()?.inst()
    }

    pub fn id(&self) -> Option<InstId> {
        if let Item::Source(_, id, _) = self { *id } else { None }
    }

    /// The bytes of its instruction, or 0.
    pub fn size(&self) -> u64 {
        u64::from(if let Item::Source(.., size) = self { *size } else { self.inst().map_or(0, Inst::size) })
    }

    pub fn number(&self) -> LineNumber {
        match self {
            Item::Source(line, ..) => line.number(),
            Item::New(_, number) => *number,
            Item::Gap { .. } => LineNumber(0),
        }
    }

    /// The instruction or comment, for a message.
    pub fn text(&self) -> String {
        let text = self.inst().map(Inst::to_string).or(self.line().map(|line| line.text().to_owned()));
        text.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The words of a line that is only a comment.
    pub fn remark(&self) -> Option<&str> {
        let line = self.line().filter(|line| matches!(line.statement(), Statement::Text))?;
        Some(line.text().trim().trim_start_matches([';', '/', '#', ' ', '\t']))
    }

    /// The comment that ends an instruction's line.
    pub fn comment(&self) -> Option<&str> {
        let text = self.line()?.text();
        let start = [text.find(';'), text.find("//")].into_iter().flatten().min()?;
        Some(text[start..].trim_end())
    }

    /// The boundary, in bytes, that an alignment directive asks for.
    pub fn alignment(&self) -> Option<u32> {
        let Statement::Directive { name, args } = self.line()?.statement() else { return None };
        let amount = || args.split(',').next()?.trim().parse::<u32>().ok();
        match &**name {
            ".p2align" | ".p2alignl" => amount().filter(|&n| n <= 16).map(|n| 1 << n),
            ".align" | ".balign" => amount().filter(|n| (1..=1 << 16).contains(n)),
            _ => None,
        }
    }

    pub fn is_directive(&self, wanted: &str) -> bool {
        matches!(self.line().map(Line::statement), Some(Statement::Directive { name, .. }) if **name == *wanted)
    }

    pub fn is_epilog_return(&self) -> bool {
        self.remark().is_some_and(|words| words.starts_with("return to shader part epilog"))
    }

    pub fn opens_inline_asm(&self) -> bool {
        self.remark() == Some("ASMSTART")
    }

    pub fn closes_inline_asm(&self) -> bool {
        self.remark() == Some("ASMEND")
    }

    /// The probability that branch weights gave a skip in LLVM, from the comment `; probability P`.
    pub fn hint(&self) -> Option<f64> {
        let (_, rest) = self.comment()?.split_once("; probability ")?;
        rest.split_whitespace().next()?.parse().ok().filter(|probability| (0.0..=1.0).contains(probability))
    }
}

/// What the passes ask of an instruction.
pub(crate) trait InstExt {
    fn reads_reg(&self, reg: Reg) -> bool;
    /// Whether it may write `reg`. An opaque instruction may write anything.
    fn writes_reg(&self, reg: Reg) -> bool;
    fn writes_exec(&self) -> bool;
    /// Whether it may touch scalar registers that it does not name.
    fn is_opaque(&self) -> bool;
    /// Whether LLVM adds it after its peephole, to keep clear of a hazard or a stall.
    fn is_padding(&self) -> bool;
    /// Whether it is `s_wait_alu`, which is `s_waitcnt_depctr` before gfx12.
    fn is_alu_wait(&self) -> bool;
    fn is_valu(&self) -> bool;
    /// Whether it goes through the vector memory path.
    fn is_vmem(&self) -> bool;
    /// The register that its first operand names.
    fn destination(&self) -> Option<Reg>;
}

impl InstExt for Inst {
    fn reads_reg(&self, reg: Reg) -> bool {
        self.reads().iter().any(|read| read.overlaps(reg)) || self.is_opaque()
    }

    fn writes_reg(&self, reg: Reg) -> bool {
        self.writes().iter().any(|written| written.overlaps(reg)) || self.is_opaque()
    }

    fn writes_exec(&self) -> bool {
        self.writes_reg(EXEC)
    }

    fn is_opaque(&self) -> bool {
        match self.class() {
            Class::Unknown => true,
            Class::Branch => matches!(self.flow(), Flow::Call | Flow::Indirect),
            Class::Scalar => self.opcode().starts_with("s_movrel"),
            _ => false,
        }
    }

    fn is_padding(&self) -> bool {
        matches!(self.opcode(), "s_nop" | "v_nop" | "s_delay_alu") || self.is_alu_wait()
    }

    fn is_alu_wait(&self) -> bool {
        matches!(self.opcode(), "s_wait_alu" | "s_waitcnt_depctr")
    }

    fn is_valu(&self) -> bool {
        matches!(self.class(), Class::Vector(_) | Class::Lane | Class::Matrix { .. })
    }

    fn is_vmem(&self) -> bool {
        matches!(self.class(), Class::VectorMemory(_) | Class::Flat(_) | Class::Image)
    }

    fn destination(&self) -> Option<Reg> {
        self.operands().first()?.reg()
    }
}

/// The condition that holds when this one does not.
pub(crate) fn inverse(condition: Condition) -> Condition {
    match condition {
        Condition::Scc0 => Condition::Scc1,
        Condition::Scc1 => Condition::Scc0,
        Condition::Vccz => Condition::Vccnz,
        Condition::Vccnz => Condition::Vccz,
        Condition::Execz => Condition::Execnz,
        Condition::Execnz => Condition::Execz,
    }
}

/// The name of the branch on a condition.
pub(crate) fn mnemonic(condition: Condition) -> String {
    format!("s_cbranch_{condition:?}").to_lowercase()
}
