//! What a cycle is worth in one function.
//!
//! A wave's own stalls matter less the more waves share its SIMD, since the others issue meanwhile, and its
//! use of the vector ALU matters more, since it holds them all up. The two weights come from a closed
//! queueing model: the resident waves each alternate between that ALU and everything else.

use wavetune_sim::gcn::Costs;
use wavetune_sim::{Launch, Machine, Profile};

use super::clock::Clock;
use super::estimate::active_after;
use crate::gcn::analysis::Frequency;
use crate::gcn::context::Setting;
use crate::gcn::ir::{BlockId, Function};

/// However many waves hide it, a stall keeps a wave's slot taken.
const LEAST_STALL_WEIGHT: f64 = 0.05;

pub(crate) struct Hardware<'c> {
    pub costs: &'c Costs,
    machine: &'c Machine,
    /// What a cycle of stall, and a cycle on the vector ALU, add to a wave's time.
    weights: (f64, f64),
    addresses: Vec<Option<(u64, u64)>>,
    /// The share of the time that the longest waves decide.
    pub(super) paced_share: f64,
    /// The cycles of all the function's waves, roughly.
    pub total: f64,
    /// The share of waves that start with a cold instruction cache.
    pub(super) cold_share: f64,
    pub(super) fetch_miss: f64,
    pub(super) fetch_stream: f64,
    pub(super) near_bytes: u64,
    pub(super) valu_to_salu: f64,
    /// The longest stall at the next fetch block after a branch.
    pub refill: f64,
}

impl<'c> Hardware<'c> {
    pub fn new(function: &Function<'_>, setting: &'c Setting<'_>) -> Hardware<'c> {
        let (costs, machine, crowd) = (&setting.costs, &*setting.machine, Crowd::of(function, setting));
        let parameter = |name| f64::from(machine.get(name).unwrap_or(0));
        let mut hardware = Hardware {
            costs,
            machine,
            weights: (1.0, 1.0),
            addresses: function.addresses(),
            paced_share: 0.0,
            total: 0.0,
            cold_share: crowd.first_round,
            fetch_miss: parameter("fetch.miss"),
            fetch_stream: parameter("fetch.stream"),
            near_bytes: parameter("branch.near_bytes") as u64,
            valu_to_salu: parameter("valu.to_salu"),
            refill: parameter("branch.refill"),
        };
        let (stall, busy) = hardware.demand(function, setting.options.profile);
        let (per_stall, per_busy) = weights(crowd.resident, stall, busy);
        (hardware.weights, hardware.total) = ((per_stall.max(LEAST_STALL_WEIGHT), per_busy), stall + busy);
        hardware.paced_share =
            per_stall.clamp(0.0, 1.0) * if function.has_barrier() { 1.0 } else { crowd.at_once };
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
        f64::from(self.costs.not_taken()) + self.usual_refill()
    }

    pub fn taken(&self, bytes: u64) -> f64 {
        f64::from(self.costs.taken(bytes)) + self.usual_refill()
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
    fn usual_refill(&self) -> f64 {
        self.refill / 4.0
    }

    /// The cycles that the function's waves spend off the vector ALU, and on it.
    fn demand(&self, function: &Function<'_>, profile: Option<&Profile>) -> (f64, f64) {
        let frequency = Frequency::new(function);
        let (load, lds) = (self.parameter("memory.l2.latency"), self.parameter("lds.load_latency"));
        let (mut stall, mut busy, mut has_lanes) = (0.0, 0.0, true);
        for block in function.layout().filter(|&block| profile.is_none() || frequency.of(block) > 0) {
            let (visits, mut clock) = (frequency.of(block).max(1) as f64, Clock::new(self));
            for item in &function[block].items {
                let Some(inst) = item.inst() else { continue };
                clock.step(inst, has_lanes);
                if let Some(wait) = inst.wait().filter(|_| has_lanes) {
                    clock.pause(if wait.load == Some(0) { load } else { lds });
                }
                let active = profile.and_then(|profile| active_after(function, item, visits as u64, profile));
                has_lanes = active.map_or(has_lanes, |active| active >= 0.5);
            }
            has_lanes |= function[block].branch().is_some() || !function[block].falls_through();
            if function[block].branch().is_some() {
                clock.branch(self.not_taken().midpoint(self.taken(0)));
            }
            stall += visits * (clock.now - clock.busy);
            busy += visits * clock.busy;
        }
        (stall, busy)
    }
}

/// How many waves run together.
struct Crowd {
    /// On a SIMD: what the kernel's registers and LDS allow, if its launches have that many.
    resident: u32,
    /// The share of the largest launch's waves that the chip holds at once, or 0 if no launch is known.
    at_once: f64,
    /// Those waves' share of all the launches'.
    first_round: f64,
}

impl Crowd {
    fn of(function: &Function<'_>, setting: &Setting<'_>) -> Crowd {
        let resources = function.name.filter(|_| function.is_kernel).and_then(|name| setting.resources(name));
        let Some(mut resources) = resources else {
            return Crowd { resident: 1, at_once: 0.0, first_round: 0.0 };
        };
        let parameter = |name| u64::from(setting.machine.get(name).unwrap_or(1).max(1));
        let items =
            |sizes: &[u32]| sizes.iter().fold(1u64, |product, &size| product.saturating_mul(size.into()));
        let launches = setting.launches.iter().filter(|launch| Some(&*launch.kernel) == function.name);
        let launch = launches.clone().max_by_key(|launch| items(&launch.grid));
        let group = launch.map_or(256, |launch| items(&launch.group).clamp(1, 1024) as u32);
        resources.lds = resources.lds.saturating_add(launch.map_or(0, |launch| launch.lds));
        let most = setting.machine.occupancy(&resources, group).map_or(1, |occupancy| occupancy.waves.max(1));
        let (lanes, simds) =
            (setting.target.wave().lanes(), parameter("chip.compute_units") * parameter("chip.simds"));
        let waves = |launch: &Launch| items(&launch.grid).div_ceil(lanes.into()).max(1);
        let resident = launch.map_or(u64::MAX, waves).div_ceil(simds).clamp(1, most.into());
        let all_waves: f64 = launches.map(|launch| waves(launch) as f64).sum();
        let first = launch.map_or(0, |launch| waves(launch).min(resident * simds)) as f64;
        let at_once = first / launch.map_or(1, waves) as f64;
        Crowd { resident: resident as u32, at_once, first_round: first / all_waves.max(1.0) }
    }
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
