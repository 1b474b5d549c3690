//! What a workgroup runs on: a compute unit, or on RDNA a pair of them.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::barrier::Barrier;
use super::calendar::WINDOW;
use super::compute_unit::{ComputeUnit, Pipe};
use super::hierarchy::Hierarchy;
use super::supply::Supply;
use super::wave::{Pause, Seat, Shared, Simd, Wave};
use crate::launch::Geometry;
use crate::machine::Capacity;
use crate::row::prefetch;
use crate::timing::{Backlog, Perturbation};
use crate::{Error, Fault, FaultCause};

/// Scratch memory lies above every buffer, with room for this many lines for each wave slot.
const SCRATCH_BASE: u64 = 1 << 50;
const SCRATCH_LINES: u64 = 1 << 24;
const MAX_SLOTS: u64 = 256;
const NEVER: u64 = u64::MAX;

/// Hands out a launch's workgroups in order.
pub(super) struct Dispatcher<'d, 's> {
    pub geometry: Geometry,
    pub supply: Supply<'s>,
    pub engines: Vec<Backlog>,
    pub perturbation: &'d mut Perturbation,
    /// The waves launched in the whole run.
    pub waves: &'d mut u64,
    pub spare: &'d mut Vec<Vec<Wave>>,
}

/// A resident workgroup.
#[derive(Default)]
struct Resident {
    index: u64,
    slots: Vec<usize>,
    barrier: Barrier,
    /// Whether more of its traces is to come.
    has_more: bool,
}

/// A resident wave's place in the order of arbitration.
#[derive(Clone, Copy)]
struct Entry {
    /// When it can next do anything: never, while it is at a barrier.
    ready: u64,
    slot: u16,
    group: u16,
    simd: u8,
    compute_unit: u8,
}

pub(super) struct Processor {
    index: usize,
    waves_per_group: usize,
    simds: Vec<Simd>,
    compute_units: Vec<ComputeUnit>,
    lds: Vec<Pipe>,
    waves: Vec<Wave>,
    groups: Vec<Resident>,
    /// Oldest first.
    order: Vec<Entry>,
    /// Each with the time at which it became free, earliest first.
    free_slots: VecDeque<(u64, usize)>,
    free_groups: VecDeque<(u64, usize)>,
    /// When a wave can next do anything.
    pub ready: u64,
    /// When the last wave so far ended.
    pub finished: u64,
}

impl Processor {
    /// `groups` is how many it can expect to hold at once.
    pub fn new(
        index: usize,
        capacity: &Capacity,
        groups: usize,
        mut storage: Vec<Wave>,
        memory: &Hierarchy,
        time: u64,
    ) -> Processor {
        let (units, waves) = (capacity.compute_units as usize, groups * capacity.waves_per_group as usize);
        let unit = |n| ComputeUnit::new(memory.route(index, index * units + n));
        let free = |count: u32| (0..count as usize).map(|n| (time, n)).collect();
        storage.reserve_exact(waves.saturating_sub(storage.len()));
        Processor {
            index,
            waves_per_group: capacity.waves_per_group as usize,
            simds: vec![Simd::default(); capacity.simds as usize],
            compute_units: (0..units).map(unit).collect(),
            lds: vec![Pipe::default(); capacity.lds_pipes as usize],
            waves: storage,
            groups: Vec::with_capacity(groups),
            order: Vec::with_capacity(waves),
            free_slots: free(capacity.waves),
            free_groups: free(capacity.groups),
            ready: NEVER,
            finished: time,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.order.is_empty()
    }

    pub fn into_waves(self) -> Vec<Wave> {
        self.waves
    }

    /// Since when it has had room for another workgroup, if it has.
    pub fn room_since(&self) -> Option<u64> {
        Some(self.free_groups.front()?.0.max(self.free_slots.get(self.waves_per_group - 1)?.0))
    }

    /// Starts the next workgroup here, if there is one and it fits.
    pub fn dispatch(
        &mut self,
        window_start: u64,
        dispatcher: &mut Dispatcher<'_, '_>,
        shared: &mut Shared<'_, '_>,
    ) -> Result<bool, Error> {
        let fits = self.free_slots.len() >= self.waves_per_group && !dispatcher.supply.is_spent();
        let Some((mut time, group)) = self.free_groups.pop_front_if(|_| fits) else { return Ok(false) };
        let chunk = dispatcher.supply.start()?;
        let waves = chunk.traces.len();
        self.groups.resize_with(self.groups.len().max(group + 1), Resident::default);
        let resident = &mut self.groups[group];
        resident.index = chunk.index;
        // A workgroup of one wave passes its barriers at once.
        let latency = if waves > 1 { shared.costs.p.barrier } else { 0 };
        resident.barrier = Barrier::new(waves as u32, latency);
        resident.slots.clear();
        for (freed, slot) in self.free_slots.drain(..waves) {
            time = time.max(freed);
            resident.slots.push(slot);
        }
        let used = resident.slots.iter().fold(self.waves.len(), |used, slot| used.max(slot + 1));
        self.waves.resize_with(used, Wave::default);
        let (p, engines) = (&shared.costs.p, dispatcher.engines.len());
        let interval = u64::from(p.wave_interval);
        let work = (waves as u64 * interval).max(p.group_interval.into()) * Backlog::CYCLE;
        time = dispatcher.engines[self.index % engines].start(window_start, time, work);
        time = time.max(window_start) + u64::from(p.launch_latency);
        let id = dispatcher.geometry.group_id(chunk.index);
        for wave in 0..waves {
            self.launch_wave(group, wave, id, time + wave as u64 * interval, dispatcher, shared);
        }
        let resident = &mut self.groups[group];
        resident.has_more = dispatcher.supply.deliver(chunk, &resident.slots, &mut self.waves);
        Ok(true)
    }

    fn launch_wave(
        &mut self,
        group: usize,
        index: usize,
        id: [u32; 3],
        time: u64,
        dispatcher: &mut Dispatcher<'_, '_>,
        shared: &mut Shared<'_, '_>,
    ) {
        let slot = self.groups[group].slots[index];
        let (simd, units) = (slot % self.simds.len(), self.compute_units.len());
        let ready =
            (time + dispatcher.perturbation.launch_delay()).next_multiple_of(shared.costs.turn().into());
        let wave = &mut self.waves[slot];
        wave.launch(ready);
        wave.die = shared.memory.die(self.groups[group].index);
        wave.scratch = SCRATCH_BASE + (self.index as u64 * MAX_SLOTS + slot as u64) * SCRATCH_LINES;
        let timeline = shared.tally.timeline.as_mut();
        wave.track = timeline
            .and_then(|t| t.track(*dispatcher.waves, self.index * units + simd % units, simd / units, id));
        *dispatcher.waves += 1;
        // A perturbed wave may count as older than others of its group.
        let place = self.order.len() - dispatcher.perturbation.below(index as u64 + 1) as usize;
        let (slot, group, compute_unit) = (slot as u16, group as u16, (simd % units) as u8);
        self.order.insert(place, Entry { ready, slot, group, simd: simd as u8, compute_unit });
        self.ready = self.ready.min(ready);
    }

    /// Runs every wave to the end of the window.
    pub fn advance(
        &mut self,
        window_start: u64,
        dispatcher: &mut Dispatcher<'_, '_>,
        shared: &mut Shared<'_, '_>,
    ) -> Result<(), Error> {
        self.prefetch(window_start + WINDOW);
        let mut from = 0;
        while let Some(place) = self.next_wave(from, window_start + WINDOW, shared.program.sets_priority) {
            from = self.advance_wave(place, window_start, dispatcher, shared)?;
        }
        self.ready = self.order.iter().map(|entry| entry.ready).min().unwrap_or(NEVER);
        match self.order.first() {
            Some(&entry) if self.ready == NEVER => {
                Err(self.fault(entry, FaultCause::BarrierDeadlock, dispatcher, shared))
            }
            _ => Ok(()),
        }
    }

    /// A chip's waves do not fit in the host's cache. Asked for together, they arrive together.
    #[inline(always)]
    fn prefetch(&self, window_end: u64) {
        let ready = self.order.iter().filter(|entry| entry.ready < window_end);
        let waves = ready.map(|entry| &self.waves[usize::from(entry.slot)]);
        waves.clone().for_each(prefetch);
        waves.filter_map(|wave| wave.trace.unread().first()).for_each(prefetch);
    }

    /// The oldest wave that is ready, which is at or after `from`. Where code sets priorities it is the one with the
    /// highest, and then the earliest, so that the waves take their turns at each priority in the order of time.
    #[inline(always)]
    fn next_wave(&self, from: usize, window_end: u64, by_priority: bool) -> Option<usize> {
        let is_ready = |&place: &usize| self.order[place].ready < window_end;
        if !by_priority {
            return (from..self.order.len()).find(is_ready);
        }
        (0..self.order.len()).filter(is_ready).min_by_key(|&place| {
            let entry = self.order[place];
            (Reverse(self.waves[usize::from(entry.slot)].place.priority), entry.ready)
        })
    }

    /// Runs the wave at one place in the order, and gives the first place at which a wave may now be ready.
    fn advance_wave(
        &mut self,
        place: usize,
        window_start: u64,
        dispatcher: &mut Dispatcher<'_, '_>,
        shared: &mut Shared<'_, '_>,
    ) -> Result<usize, Error> {
        let entry = self.order[place];
        let (wave, group) =
            (&mut self.waves[usize::from(entry.slot)], &mut self.groups[usize::from(entry.group)]);
        let round = group.barrier.round;
        // A workgroup's LDS lies in one compute unit's half, whichever of them its waves are on.
        let pipe = usize::from(entry.group) % self.lds.len();
        let seat = Seat {
            lds: &mut self.lds[pipe],
            window_start,
            simd: &mut self.simds[usize::from(entry.simd)],
            compute_unit: &mut self.compute_units[usize::from(entry.compute_unit)],
            barrier: &mut group.barrier,
        };
        let before = shared.tally.instructions;
        let pause = wave.advance(seat, shared);
        if let Some(issued) = shared.tally.by_age.get_mut(place) {
            *issued += shared.tally.instructions - before;
        }
        match pause {
            Pause::Later | Pause::Yielded => self.order[place].ready = wave.time,
            Pause::Blocked => self.order[place].ready = NEVER,
            Pause::Ended => self.end_wave(place),
            Pause::Drained => {
                // The first chunk may have been asked for while the wave still had plenty.
                for _ in 0..2 {
                    if group.has_more && self.waves[usize::from(entry.slot)].trace.len() == 0 {
                        let chunk = dispatcher.supply.resume(group.index, &group.slots, &self.waves)?;
                        group.has_more = dispatcher.supply.deliver(chunk, &group.slots, &mut self.waves);
                    }
                }
                if self.waves[usize::from(entry.slot)].trace.len() == 0 {
                    return Err(self.fault(entry, FaultCause::BarrierDeadlock, dispatcher, shared));
                }
            }
            Pause::Fault(cause) => return Err(self.fault(entry, *cause, dispatcher, shared)),
        }
        let barrier = &self.groups[usize::from(entry.group)].barrier;
        if barrier.round == round {
            return Ok(place);
        }
        let blocked =
            self.order.iter_mut().filter(|other| other.group == entry.group && other.ready == NEVER);
        blocked.for_each(|other| other.ready = barrier.opened.saturating_sub(shared.costs.turn().into()));
        Ok(0)
    }

    fn end_wave(&mut self, place: usize) {
        let Entry { slot, group, .. } = self.order.remove(place);
        let time = self.waves[usize::from(slot)].time;
        let release = |free: &mut VecDeque<(u64, usize)>, time, index: u16| {
            free.insert(free.partition_point(|other| other.0 <= time), (time, index.into()));
        };
        self.finished = self.finished.max(time);
        release(&mut self.free_slots, time, slot);
        let barrier = &mut self.groups[usize::from(group)].barrier;
        barrier.leave(time);
        if barrier.live == 0 {
            release(&mut self.free_groups, barrier.last_arrival, group);
        }
    }

    fn fault(
        &self,
        entry: Entry,
        cause: FaultCause,
        dispatcher: &Dispatcher<'_, '_>,
        shared: &Shared<'_, '_>,
    ) -> Error {
        let (group, slot) = (&self.groups[usize::from(entry.group)], usize::from(entry.slot));
        let wave = group.slots.iter().position(|&other| other == slot).unwrap_or(0);
        let sources = &shared.program.sources;
        let line = sources[(self.waves[slot].place.pc as usize).min(sources.len() - 1)].line;
        let group = dispatcher.geometry.group_id(group.index);
        Fault { cause, line, group, wave: wave as u32, lane: None }.into()
    }
}
