//! Timing a given path through the code, with no inputs.

use super::Costs;
use super::barrier::Barrier;
use super::calendar::WINDOW;
use super::compute_unit::{ComputeUnit, Pipe};
use super::hierarchy::Hierarchy;
use super::program::{Kind, Program, Request};
use super::tally::Tally;
use super::trace::Touch;
use super::wave::{Pause, Seat, Shared, Simd, Wave};
use crate::gcn::{Class, Module};
use crate::{Cycles, Error, InstId, Machine};

/// The cycle at which each instruction of a path issues, for one wave that has the machine to itself.
///
/// Every lane is active, every memory access goes to one line, other waves reach each barrier just as it
/// does, and the path stops at any `s_endpgm`. A branch is taken unless the next instruction of the text
/// follows it.
pub fn issue_times(module: &Module, path: &[InstId], machine: &Machine) -> Result<Vec<Cycles>, Error> {
    let costs = Costs::for_module(module, machine)?;
    let program = Program::new(module, &[], &costs, false);
    let mut wave = Wave::default();
    wave.launch(0);
    for (step, &InstId(inst)) in path.iter().enumerate() {
        let missing = || Error::Invalid(format!("the code has no instruction {inst}"));
        let source = program.sources.get(inst as usize).ok_or_else(missing)?;
        let jumps = path.get(step + 1).is_some_and(|next| next.0 != inst + 1);
        let taken = jumps && source.inst.class() == Class::Branch;
        if let Kind::Memory(Request { upkeep: None, .. }) = program.tables[1][inst as usize].kind {
            wave.trace.start_access();
            wave.trace.push_touch(match source.inst.class() {
                Class::Lds(_) => Touch::Banks(1),
                _ => Touch::Lines { first: 0, count: 1, collisions: 1, scratch: false },
            });
        }
        wave.trace.push_run(inst, 1, costs.full_passes() as u8, taken);
    }
    let mut tally = Tally { issues: Some(Vec::new()), ..Tally::default() };
    let memory = &mut Hierarchy::new(&costs.p, 0);
    run_alone(&mut wave, &mut Shared::new(&program, &costs, memory, &mut tally));
    Ok(tally.issues.unwrap_or_default())
}

fn run_alone(wave: &mut Wave, shared: &mut Shared<'_, '_>) {
    let (simd, compute_unit) = (&mut Simd::default(), &mut ComputeUnit::default());
    let barrier = &mut Barrier::new(1, shared.costs.p.barrier);
    let (lds, mut window_start) = (&mut Pipe::default(), 0);
    loop {
        match wave.advance(Seat { window_start, simd, compute_unit, lds, barrier }, shared) {
            Pause::Later => window_start += WINDOW,
            Pause::Yielded => {}
            _ => return,
        }
    }
}
