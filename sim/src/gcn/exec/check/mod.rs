//! The run-time checks: runs a launch an instruction at a time, and finds what would go wrong on hardware.

mod findings;
mod lds;
mod stepper;
mod twin;
mod waits;

pub(crate) use findings::Findings;
use lds::Lds;
use stepper::Stepper;
use twin::Twin;
use waits::Outstanding;

use super::executor::{Executor, TURN, Workgroup};
use super::observer::Space;
use super::space::AddressSpace;
use super::step::{Step, Stop};
use crate::gcn::asm::{Bank, Message};
use crate::schedule::{self, Round, Workgroups};
use crate::{Error, LineNumber};

struct Checked<'x, 'a, 't> {
    executor: &'x mut Executor<'a>,
    /// The same launch on a copy of memory, until a stray store has spoiled that.
    twin: Option<Executor<'t>>,
    findings: &'x mut Findings,
    steppers: [Stepper; 2],
}

struct Group {
    real: Workgroup,
    twin: Option<Twin>,
    lds: Lds,
    waves: Vec<WaveState>,
    /// The line of each barrier so far, as the first wave to reach it had it.
    barriers: Vec<LineNumber>,
}

#[derive(Clone, Default)]
struct WaveState {
    outstanding: Outstanding,
    released_vgprs: Option<LineNumber>,
    /// Whether it is at a barrier that it has not been seen to pass.
    is_at_barrier: bool,
    latest: LineNumber,
}

impl Executor<'_> {
    /// Runs the whole launch, and adds what it finds.
    pub fn check(&mut self, findings: &mut Findings) -> Result<(), Error> {
        let (groups, resident) = (0..self.geometry.group_count(), self.resident);
        let mut copy = self.space.memory().copy();
        let twin = Some(self.on(AddressSpace::new(&mut copy)));
        let mut checked = Checked { executor: self, twin, findings, steppers: Default::default() };
        schedule::run_all(&mut checked, groups, resident)
    }
}

impl Checked<'_, '_, '_> {
    /// Runs one instruction of a wave, and says whether its turn goes on.
    fn step(&mut self, group: &mut Group, index: usize) -> Result<bool, Error> {
        let Checked { executor, twin, findings, steppers: [stepper, twin_stepper] } = self;
        let (pc, exec) = (group.real.waves[index].pc, group.real.waves[index].exec());
        let (insts, program, before) = (executor.insts, executor.program, executor.totals.instructions);
        let mut twin_group = group.twin.as_mut().zip(twin.as_mut());
        let stop = executor.advance(&mut group.real, index, TURN, stepper.reset())?;
        if executor.totals.instructions == before {
            return Ok(false);
        }
        let (placed, step, wave) = (&insts[pc], &program.steps[pc], &mut group.waves[index]);
        let (inst, line) = (placed.inst, placed.line);
        wave.latest = line;
        if std::mem::take(&mut wave.is_at_barrier) {
            group.lds.pass_barrier(index);
        }

        if let Some((twin_group, twin_executor)) = &mut twin_group {
            let is_sound =
                twin_executor.advance(&mut twin_group.group, index, TURN, twin_stepper.reset()).is_ok();
            let accesses = [&stepper.accesses[..], &twin_stepper.accesses[..]];
            let outcome = twin::Outcome { placed, step, exec, accesses, is_sound };
            if !twin_group.compare(&group.real, index, &outcome, findings) {
                *twin = None;
            }
        }

        let names_vgpr = || inst.reads().iter().chain(inst.writes()).any(|reg| reg.bank != Bank::Scalar);
        if let Some(release) = wave.released_vgprs.filter(|_| names_vgpr()) {
            findings.add("use-after-release", line, Some(release), || {
                format!("it uses a VGPR after line {release} has released them; release them just before `s_endpgm`")
            });
        }
        if inst.message() == Some(Message::ReleaseVgprs) {
            wave.released_vgprs = Some(line);
        }

        let mut in_lds = stepper.accesses.iter().filter(|access| access.space == Space::Lds).peekable();
        let serial = wave.outstanding.issue(insts, pc, exec, in_lds.peek().is_some(), findings);
        for access in in_lds {
            let next_steps = &program.steps[pc + 1..];
            let by = lds::Visitor { wave: index, placed, next_steps, serial, outstanding: &wave.outstanding };
            group.lds.access(&by, access, &group.real.lds, findings);
        }
        if let Step::Barrier { signals, waits } = *step {
            if signals && group.lds.signal_barrier(index, line, &wave.outstanding) > group.barriers.len() {
                group.barriers.push(line);
            }
            wave.is_at_barrier = waits;
        }
        Ok(stop == Stop::Paused && !group.real.has_polled(index))
    }
}

impl Workgroups for Checked<'_, '_, '_> {
    type Group = Group;

    fn start(&mut self, index: u64) -> Group {
        let real = self.executor.start_group(index);
        let twin = self.twin.as_mut().map(|twin| Twin::new(twin.start_group(index), twin.dispatch));
        let (lds, waves) =
            (Lds::new(real.lds.len(), real.wave_count()), vec![WaveState::default(); real.wave_count()]);
        Group { real, twin, lds, waves, barriers: Vec::new() }
    }

    fn round(&mut self, group: &mut Group) -> Result<Round, Error> {
        let before = self.executor.totals.instructions;
        for index in 0..group.waves.len() {
            for _ in 0..TURN {
                if !self.step(group, index)? {
                    break;
                }
            }
        }
        self.executor.judge_round(&group.real, before)
    }

    fn retire(&mut self, group: Group) {
        for (index, wave) in group.waves.iter().enumerate() {
            let Some(&barrier) = group.barriers.get(group.lds.barriers_signalled(index)) else { continue };
            self.findings.add("partial-barrier", barrier, Some(wave.latest), || {
                format!(
                    "wave {index} of workgroup {:?} ends on line {} without reaching this barrier; make every wave \
                     reach it",
                    group.real.id, wave.latest
                )
            });
        }
        self.executor.retire(group.real);
        self.twin.iter_mut().zip(group.twin).for_each(|(executor, twin)| executor.retire(twin.group));
    }

    fn news(&self) -> u64 {
        self.executor.news
    }
}
