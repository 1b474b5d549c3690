//! Counts the lanes that enter at each branch and each write of EXEC.

use super::image::Placed;
use super::longest::{Longest, WaveCounts};
use super::observer::Observer;
use crate::gcn::{Condition, Flow, Reg};
use crate::{InstId, Site, SiteKind, WaveSize};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Other,
    ExecWrite,
    ExecBranch,
    UniformBranch,
}

#[derive(Clone, Default)]
struct WaveState {
    /// The write of EXEC whose result the next instruction will show, and the mask before it.
    pending: Option<(usize, u64)>,
    /// The lanes active before or after the latest write.
    offered: u64,
    counts: WaveCounts,
}

pub(super) struct Profiler {
    /// One of each for every instruction.
    roles: Vec<Role>,
    sites: Vec<Site>,
    waves: Vec<WaveState>,
    longest: Longest,
    group: [u32; 3],
    wave: usize,
    inst: usize,
    exec: u64,
}

impl Profiler {
    pub fn new(insts: &[Placed<'_>]) -> Profiler {
        let role = |placed: &Placed<'_>| match placed.inst.flow() {
            Flow::Branch(Condition::Execz | Condition::Execnz, _) => Role::ExecBranch,
            Flow::Branch(..) => Role::UniformBranch,
            _ if placed.inst.writes().iter().any(|reg| reg.overlaps(Reg::exec(WaveSize::Wave64))) => {
                Role::ExecWrite
            }
            _ => Role::Other,
        };
        let roles: Vec<_> = insts.iter().map(role).collect();
        let site = |((placed, &role), id): ((&Placed<'_>, &Role), u32)| {
            let kind = if role == Role::ExecWrite { SiteKind::ExecWrite } else { SiteKind::Branch };
            Site { inst: InstId(id), line: placed.line, kind, ..Site::default() }
        };
        let sites = insts.iter().zip(&roles).zip(0..).map(site).collect();
        let longest = Longest::default();
        Profiler { roles, sites, waves: Vec::new(), longest, group: [0; 3], wave: 0, inst: 0, exec: 0 }
    }

    pub fn end_launch(&mut self) {
        self.end_group();
        self.longest.end_launch(&mut self.sites);
    }

    fn end_group(&mut self) {
        self.waves.drain(..).for_each(|wave| self.longest.offer(wave.counts));
    }

    pub fn into_sites(self) -> Vec<Site> {
        self.sites
            .into_iter()
            .zip(self.roles)
            .filter(|&(_, role)| role != Role::Other)
            .map(|(site, _)| site)
            .collect()
    }
}

impl Observer for Profiler {
    fn wave(&mut self, group: [u32; 3], wave: usize) {
        if std::mem::replace(&mut self.group, group) != group {
            self.end_group();
        }
        self.waves.resize(self.waves.len().max(wave + 1), WaveState::default());
        self.wave = wave;
    }

    #[inline(always)]
    fn instruction(&mut self, inst: InstId, exec: u64) {
        (self.inst, self.exec) = (inst.0 as usize, exec);
        let wave = &mut self.waves[self.wave];
        wave.counts.instructions += 1;
        if let Some((write, before)) = wave.pending.take() {
            wave.offered = before | exec;
            self.sites[write].record(wave.offered, exec, false);
            wave.counts.record(write, exec != 0, false);
        }
        if self.roles[self.inst] == Role::ExecWrite {
            wave.pending = Some((self.inst, exec));
        }
    }

    #[inline(always)]
    fn branch(&mut self, taken: bool) {
        let (site, wave) = (&mut self.sites[self.inst], &mut self.waves[self.wave]);
        match self.roles[self.inst] {
            Role::ExecBranch => {
                site.record(wave.offered | self.exec, self.exec, taken);
                wave.counts.record(self.inst, self.exec != 0, taken);
            }
            Role::UniformBranch => {
                site.record_uniform(self.exec, taken);
                wave.counts.record(self.inst, !taken, taken);
            }
            Role::ExecWrite | Role::Other => {}
        }
    }

    fn wants_addresses(&self) -> bool {
        false
    }
}
