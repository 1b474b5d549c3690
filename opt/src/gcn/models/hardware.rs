//! What a cycle is worth in one function.
//!
//! A wave's own stalls matter less the more waves share its SIMD, since the others issue meanwhile, and its
//! use of the vector ALU matters more, since it holds them all up. The two weights come from a closed
//! queueing model: the resident waves each alternate between that ALU and everything else.

use wavetune_sim::gcn::{Class, Costs};
use wavetune_sim::{Launch, Machine};

use super::clock::Clock;
use crate::gcn::analysis::Frequency;
use crate::gcn::context::Setting;
use crate::gcn::ir::{BlockId, Function};

pub(crate) struct Hardware<'c> {
    pub costs: &'c Costs,
    machine: &'c Machine,
    /// What a cycle of stall, and a cycle on the vector ALU, add to a wave's time.
    weights: (f64, f64),
    addresses: Vec<Option<(u64, u64)>>,
}

impl<'c> Hardware<'c> {
    pub fn new(function: &Function<'_>, setting: &'c Setting<'_>) -> Hardware<'c> {
        let (costs, machine) = (&setting.costs, &*setting.machine);
        let mut hardware = Hardware { costs, machine, weights: (1.0, 1.0), addresses: function.addresses() };
        let (stall, busy) = hardware.demand(function, setting.has_profile());
        hardware.weights = weights(resident_waves(function, setting), stall, busy);
        hardware
    }

    pub fn parameter(&self, name: &str) -> f64 {
        self.machine.get(name).unwrap_or(0).into()
    }

    /// What `cycles` of a wave's time are worth, when `busy` of them take up the vector ALU.
    pub fn worth(&self, cycles: f64, busy: f64) -> f64 {
        (cycles - busy) * self.weights.0 + busy * self.weights.1
    }

    pub fn not_taken(&self) -> f64 {
        f64::from(self.costs.not_taken()) + self.refill()
    }

    pub fn taken(&self, bytes: u64) -> f64 {
        f64::from(self.costs.taken(bytes)) + self.refill()
    }

    /// The cycles of a taken branch between two blocks, as they were laid out before the pass.
    pub fn jump(&self, from: BlockId, to: BlockId) -> f64 {
        let address = |block: BlockId| self.addresses.get(block.index()).copied().flatten();
        self.taken(address(from).zip(address(to)).map_or(u64::MAX, |(from, to)| from.1.abs_diff(to.0)))
    }

    /// The cycles that a block's branches take on one edge.
    pub fn edge(&self, function: &Function<'_>, block: BlockId, taken: bool) -> f64 {
        let jumps = taken || function[block].jump().is_some();
        let jump = function[block].successor(taken).filter(|_| jumps).map_or(0.0, |to| self.jump(block, to));
        if !taken && function[block].branch().is_some() { jump + self.not_taken() } else { jump }
    }

    /// The stall at the next fetch block after a branch, averaged over where the branch may come to lie.
    fn refill(&self) -> f64 {
        self.parameter("branch.refill") / 4.0
    }

    /// The cycles that the function's waves spend off the vector ALU, and on it.
    fn demand(&self, function: &Function<'_>, has_profile: bool) -> (f64, f64) {
        let frequency = Frequency::new(function);
        let (load, lds) = (self.parameter("memory.l2.latency"), self.parameter("lds.load_latency"));
        let (mut stall, mut busy) = (0.0, 0.0);
        for block in function.layout() {
            let visits = if has_profile { frequency.of(block) as f64 } else { 1.0 };
            let mut clock = Clock::new(self);
            for inst in function[block].insts().filter(|_| visits > 0.0) {
                clock.step(inst, true);
                if let Some(wait) = inst.wait().filter(|_| inst.class() == Class::Wait) {
                    clock.pause(if wait.load == Some(0) { load } else { lds });
                }
            }
            if function[block].branch().is_some() {
                clock.branch(self.not_taken().midpoint(self.taken(0)));
            }
            stall += visits * (clock.now - clock.busy);
            busy += visits * clock.busy;
        }
        (stall, busy)
    }
}

/// The waves on a SIMD: what the kernel's registers and LDS allow, if its launches have that many.
fn resident_waves(function: &Function<'_>, setting: &Setting<'_>) -> u32 {
    let parameter = |name| setting.machine.get(name).unwrap_or(1).max(1);
    let items = |sizes: &[u32]| sizes.iter().fold(1u64, |product, &size| product.saturating_mul(size.into()));
    let launches =
        setting.options.launches.iter().filter(|l| !function.is_kernel || Some(&*l.kernel) == function.name);
    let launch: Option<&Launch> = launches.max_by_key(|launch| items(&launch.grid));
    let group = launch.map_or(256, |launch| items(&launch.group).clamp(1, 1024) as u32);
    let resources =
        function.name.filter(|_| function.is_kernel).and_then(|name| setting.module.resources(name).ok());
    let Some(mut resources) = resources else { return 1 };
    resources.lds = resources.lds.saturating_add(launch.map_or(0, |launch| launch.lds));
    let most = setting.machine.occupancy(&resources, group).map_or(1, |occupancy| occupancy.waves);
    let simds = u64::from(parameter("chip.compute_units") * parameter("chip.simds"));
    let waves =
        launch.map_or(u64::MAX, |launch| items(&launch.grid).div_ceil(setting.target.wave().lanes().into()));
    waves.div_ceil(simds).clamp(1, most.max(1).into()) as u32
}

/// The slopes of a wave's time against its stalls and its ALU cycles, by mean value analysis.
fn weights(waves: u32, stall: f64, busy: f64) -> (f64, f64) {
    if stall + busy <= 0.0 {
        return (1.0, 1.0);
    }
    let time = |stall: f64, busy: f64| {
        let (mut queued, mut time) = (0.0, 0.0);
        for resident in 1..=waves {
            let at_alu = busy * (1.0 + queued);
            time = stall + at_alu;
            queued = f64::from(resident) * at_alu / time;
        }
        time
    };
    let (step, base) = ((stall + busy) * 1e-4, time(stall, busy));
    ((time(stall + step, busy) - base) / step, (time(stall, busy + step) - base) / step)
}
