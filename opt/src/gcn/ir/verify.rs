//! The checks that run on a function as it is read, and after each pass.

use wavetune_sim::gcn::{Flow, Statement};

use super::{BlockId, Exit, Flaw, Function, Item};

/// A branch reaches this many bytes each way, less room for the assembler's own workarounds.
const REACH: u64 = (1 << 17) - 64;

impl Function<'_> {
    pub fn verify(&self) -> Result<(), Flaw> {
        let addresses = self.addresses();
        let mut incoming = vec![0; self.block_count()];
        for block in self.layout() {
            let flaw = |reason: &str| Flaw::new(self[block].last_line(), reason);
            self.check_exit(block).and_then(|()| self.check_clauses(block)).map_err(flaw)?;
            for successor in self[block].successors() {
                incoming[successor.index()] += 1;
            }
            let end = addresses[block.index()].map_or(0, |(_, end)| end);
            let jump = self[block].jump().and(self[block].successor(false));
            for target in self[block].successor(true).into_iter().chain(jump) {
                if addresses[target.index()].is_some_and(|(start, _)| start.abs_diff(end) > REACH) {
                    return Err(flaw("a branch is out of range"));
                }
            }
        }
        match self.layout().find(|block| self[*block].predecessors.len() != incoming[block.index()]) {
            Some(block) => Err(Flaw::new(self[block].last_line(), "a block's predecessors are out of date")),
            None => Ok(()),
        }
    }

    /// The edges must be what the text says.
    fn check_exit(&self, id: BlockId) -> Result<(), &'static str> {
        let block = &self[id];
        let label = |target: BlockId| self[target].label.as_deref().unwrap_or_default();
        let says = |item: &Item<'_>, flow| item.inst().is_some_and(|inst| inst.flow() == flow);
        let defines = |item: &Item<'_>| {
            item.line().is_some_and(
                |line| matches!(line.statement(), Statement::Label(name) if **name == *label(id)),
            )
        };
        if block.label.is_some() && !block.items.iter().take_while(|item| item.inst().is_none()).any(defines)
        {
            return Err("a label is not at the start of its block");
        }
        if block.branch().is_some_and(|b| !says(&b.item, Flow::Branch(b.condition, label(b.target)))) {
            return Err("a branch disagrees with its edge");
        }
        match &block.exit {
            Exit::Fall(to) if block.next != Some(*to) => Err("a block falls into the wrong one"),
            Exit::Jump(item, to) if !says(item, Flow::Jump(label(*to))) => {
                Err("a jump disagrees with its edge")
            }
            Exit::Off if block.next.is_some() => Err("the block that runs off the end is not the last"),
            _ => Ok(()),
        }
    }

    /// An `s_clause` must cover an unbroken run of the input's own instructions.
    fn check_clauses(&self, block: BlockId) -> Result<(), &'static str> {
        let mut owed = 0;
        for item in &self[block].items {
            match (item, item.inst()) {
                (Item::Source(..), Some(inst)) if inst.opcode() == "s_clause" => {
                    owed = inst.immediate().unwrap_or(0) % 64 + 1;
                }
                (Item::Source(..), Some(_)) => owed = owed.saturating_sub(1),
                (_, Some(_)) if owed > 0 => return Err("an instruction was added to a clause"),
                _ => {}
            }
        }
        if owed > 0 { Err("a clause runs past the end of its block") } else { Ok(()) }
    }
}
