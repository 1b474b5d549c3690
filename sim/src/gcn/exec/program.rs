//! A module decoded for running, and what each of its kernels needs.

use super::decode::decode;
use super::effort::Effort;
use super::image::{Image, Placed};
use super::step::Step;
use super::vector::VectorStep;
use super::wave::RowId;
use crate::gcn::{Bank, Class, Flow, Module, Operand};
use crate::row::CallSites;
use crate::{Error, InstId, Location, Unsupported};

pub(super) struct Program<'m> {
    pub module: &'m Module,
    pub image: Image<'m>,
    /// One for each instruction.
    pub steps: Vec<Step>,
    pub effort: Effort,
}

impl<'m> Program<'m> {
    pub fn new(module: &'m Module) -> Result<Program<'m>, Error> {
        let image = Image::new(module)?;
        let mut steps: Vec<_> = (0..image.insts.len())
            .map(|index| {
                decode(&image, index, module.target()).unwrap_or_else(|error| Step::Refused(Box::new(error)))
            })
            .collect();
        let (mut scalar, mut vector) = (CallSites::default(), CallSites::default());
        let mut place = |step: &mut VectorStep| step.site = vector.of(step.op.portable as usize);
        let effort = Effort::new(steps.iter().zip(image.insts.iter().map(|placed| placed.inst.class())));
        for (pc, step) in steps.iter_mut().enumerate() {
            match step {
                Step::Branch { target, rewind, .. } => *rewind = effort.rewind(pc, *target as usize),
                Step::Scalar(step) => step.site = scalar.of(step.compute as usize),
                Step::Vector(step) => place(step),
                Step::Dual(steps) => steps.iter_mut().for_each(&mut place),
                _ => {}
            }
        }
        Ok(Program { module, image, steps, effort })
    }

    /// Refuses all that the kernel at `entry` might reach and cannot run, and gives the rows that it names.
    pub fn check(&self, entry: InstId, vgprs: u32) -> Result<usize, Error> {
        let reached = self.reachable(entry);
        let mut unsupported: Vec<Unsupported> = Vec::new();
        for index in (0..reached.len()).filter(|&index| reached[index]) {
            let placed = &self.image.insts[index];
            check_vgprs(placed, vgprs)?;
            let is_last = index + 1 == reached.len();
            // Compilers leave a kernel open after a trap, or a call that does not return.
            let falls_through = matches!(placed.inst.flow(), Flow::Next | Flow::Branch(..))
                && placed.inst.class() != Class::Message;
            let data = || Unsupported {
                location: Location::Line(placed.line),
                what: "data directives between instructions".into(),
            };
            match &self.steps[index] {
                // Messages sit on paths that end in a trap, and are refused only if reached.
                Step::Refused(_) if placed.inst.class() == Class::Message => {}
                Step::Refused(error) => match &**error {
                    Error::Unsupported(found) => unsupported.extend_from_slice(found),
                    other => return Err(other.clone()),
                },
                _ => unsupported.extend((falls_through && !placed.joins_next && !is_last).then(data)),
            }
        }
        let mut seen = hashbrown::HashSet::new();
        unsupported.retain(|item| seen.insert(item.what.clone()));
        if !unsupported.is_empty() {
            return Err(Error::Unsupported(unsupported));
        }
        // A jump to a computed address could land anywhere.
        let leaps = self
            .steps
            .iter()
            .zip(&reached)
            .any(|(step, &reached)| reached && matches!(step, Step::Call { .. }));
        let insts = self.image.insts.iter().zip(&reached).filter(|&(_, &reached)| reached || leaps);
        let regs = insts.flat_map(|(placed, _)| placed.inst.reads().iter().chain(placed.inst.writes()));
        let ends = regs
            .filter(|reg| reg.bank != Bank::Scalar)
            .map(|&reg| RowId::of(reg).index() + usize::from(reg.count));
        Ok(ends.max().unwrap_or(0))
    }

    /// Follows branches, and each function whose address is taken.
    fn reachable(&self, entry: InstId) -> Vec<bool> {
        let mut reached = vec![false; self.steps.len()];
        let mut work = vec![entry.0 as usize];
        while let Some(index) = work.pop() {
            if reached.get_mut(index).is_none_or(|seen| std::mem::replace(seen, true)) {
                continue;
            }
            let inst = self.image.insts[index].inst;
            let names =
                inst.all_operands().filter_map(Operand::symbol).flat_map(|text| text.split(['@', '(', '-']));
            work.extend(
                names
                    .filter_map(|name| self.image.entries.get(name.trim_matches('"')))
                    .map(|id| id.0 as usize),
            );
            match self.steps[index] {
                Step::Branch { target, .. } if matches!(inst.flow(), Flow::Jump(_)) => {
                    work.push(target as usize)
                }
                Step::Branch { target, .. } => work.extend([target as usize, index + 1]),
                Step::End | Step::Fault(_) => {}
                Step::Call { .. } if inst.flow() == Flow::Indirect => {}
                _ => work.push(index + 1),
            }
        }
        reached
    }
}

/// Hardware gives a wave only the VGPRs that its descriptor asks for, rounded up to a block.
const VGPR_BLOCK: u32 = 8;

fn check_vgprs(placed: &Placed<'_>, vgprs: u32) -> Result<(), Error> {
    let mut regs = placed.inst.all_operands().filter_map(Operand::reg).filter(|reg| reg.bank == Bank::Vector);
    // A descriptor that gives no count has not been through the assembler.
    match regs.find(|reg| vgprs > 0 && reg.numbers().end > vgprs.next_multiple_of(VGPR_BLOCK) as usize) {
        Some(reg) => Err(Error::syntax(
            placed.line,
            format!("`{reg}` is past the kernel's `.amdhsa_next_free_vgpr {vgprs}`"),
        )),
        None => Ok(()),
    }
}
