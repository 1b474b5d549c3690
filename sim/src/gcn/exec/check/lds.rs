//! Finds accesses to LDS that nothing orders.
//!
//! A wave's store is ordered before another wave's access if it was waited for, and a barrier then came between
//! them. A load needs only the barrier. Atomics do not race with one another, or with the load that starts a
//! compare-and-swap loop. Nor does a store that changes nothing: compilers have several waves store the same value.

use hashbrown::HashMap;

use super::findings::Findings;
use super::stepper::LaneAccess;
use super::waits::Outstanding;
use crate::LineNumber;
use crate::gcn::exec::image::Placed;
use crate::gcn::exec::step::Step;
use crate::gcn::isa::Transfer;
use crate::gcn::{Access, Class};
use crate::row::active_lanes;

/// The instruction that makes an access.
pub(super) struct Visitor<'v> {
    pub wave: usize,
    pub placed: &'v Placed<'v>,
    /// Those that follow it in the text.
    pub next_steps: &'v [Step],
    pub serial: u32,
    pub outstanding: &'v Outstanding,
}

/// Unoptimized code has this many instructions between a load and its compare-and-swap.
const SWAP_REACH: usize = 48;

impl Visitor<'_> {
    /// Whether the next atomic, with no barrier before it, is a compare-and-swap.
    fn leads_to_swap(&self) -> bool {
        let verdict = |step: &Step| match step {
            Step::Memory(step) if let Transfer::Atomic { operands, .. } = step.payload.transfer => {
                Some(operands == 2)
            }
            Step::Barrier { .. } | Step::End => Some(false),
            _ => None,
        };
        self.next_steps.iter().take(SWAP_REACH).find_map(verdict).unwrap_or(false)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Load,
    /// A first guess at what a compare-and-swap will find.
    Guess,
    Store,
    Atomic,
    LoadInto,
}

impl Kind {
    fn reads(self) -> bool {
        matches!(self, Kind::Load | Kind::Guess)
    }
}

#[derive(Clone, Copy)]
struct Visit {
    line: LineNumber,
    serial: u32,
    /// The barriers that the wave had signalled.
    barriers: u32,
    wave: u8,
    kind: Kind,
}

#[derive(Clone, Default)]
struct Byte {
    write: Option<Visit>,
    /// A bit for each wave that has stored this value.
    writers: u32,
    value: u8,
    /// The latest read, and the latest by another wave than that one's.
    reads: [Option<Visit>; 2],
}

#[derive(Clone, Default)]
struct Progress {
    signalled: u32,
    passed: u32,
    /// For each operation that was outstanding at a barrier, the last such barrier's number and line.
    late: HashMap<u32, (u32, LineNumber)>,
}

pub(super) struct Lds {
    bytes: Vec<Byte>,
    waves: Vec<Progress>,
}

impl Lds {
    pub fn new(bytes: usize, waves: usize) -> Lds {
        Lds { bytes: vec![Byte::default(); bytes], waves: vec![Progress::default(); waves] }
    }

    pub fn barriers_signalled(&self, wave: usize) -> usize {
        self.waves[wave].signalled as usize
    }

    /// Gives the barriers that the wave has now signalled.
    pub fn signal_barrier(&mut self, wave: usize, line: LineNumber, outstanding: &Outstanding) -> usize {
        let Progress { signalled, late, .. } = &mut self.waves[wave];
        *signalled += 1;
        late.extend(outstanding.serials().map(|serial| (serial, (*signalled, line))));
        *signalled as usize
    }

    pub fn pass_barrier(&mut self, wave: usize) {
        self.waves[wave].passed += 1;
    }

    /// Checks and notes an access that has just left LDS with these contents.
    pub fn access(
        &mut self,
        by: &Visitor<'_>,
        access: &LaneAccess,
        contents: &[u8],
        findings: &mut Findings,
    ) {
        let kind = match by.placed.inst.class() {
            Class::Lds(Access::Load) | Class::Flat(Access::Load) if by.leads_to_swap() => Kind::Guess,
            Class::Lds(Access::Load) | Class::Flat(Access::Load) => Kind::Load,
            Class::Lds(Access::Store) | Class::Flat(Access::Store) => Kind::Store,
            _ if by.placed.inst.loads_into_lds() => Kind::LoadInto,
            _ => Kind::Atomic,
        };
        let (line, barriers) = (by.placed.line, self.waves[by.wave].signalled);
        let visit = Visit { line, serial: by.serial, barriers, wave: by.wave as u8, kind };
        let starts = active_lanes(access.lanes).map(|lane| access.addresses[lane] as usize);
        for address in starts.flat_map(|start| start..start + access.bytes as usize) {
            let (byte, own) = (&mut self.bytes[address], 1 << by.wave);
            let mut check = |earlier| check(&self.waves, earlier, visit, by.outstanding, address, findings);
            if kind.reads() {
                let is_settled = |write: &Visit| write.wave != visit.wave && byte.writers & own != 0;
                byte.write.filter(|write| !is_settled(write)).into_iter().for_each(&mut check);
                let other = byte.reads[0].filter(|read| read.wave != visit.wave).or(byte.reads[1]);
                byte.reads = [Some(visit), other];
            } else if byte.write.is_some() && byte.value == contents[address] {
                byte.writers |= if kind == Kind::Atomic { 0 } else { own };
            } else {
                [byte.write, byte.reads[0], byte.reads[1]].into_iter().flatten().for_each(&mut check);
                *byte = Byte { write: Some(visit), writers: own, value: contents[address], reads: [None; 2] };
            }
        }
    }
}

fn check(
    waves: &[Progress],
    earlier: Visit,
    now: Visit,
    outstanding: &Outstanding,
    address: usize,
    findings: &mut Findings,
) {
    let (cause, passed) = (earlier.line, waves[usize::from(now.wave)].passed);
    let unfinished_load = |findings: &mut Findings, when: &str| {
        findings.add("lds-before-load", now.line, Some(cause), || {
            format!("it uses LDS at {address:#x}, which the load on line {cause} may not yet have filled; wait for that load {when}")
        });
    };
    if earlier.wave == now.wave {
        let is_exposed = earlier.kind == Kind::LoadInto && now.kind != Kind::LoadInto;
        if is_exposed && outstanding.serials().any(|serial| serial == earlier.serial) {
            unfinished_load(findings, "first");
        }
    } else if [earlier, now].iter().all(|visit| matches!(visit.kind, Kind::Atomic | Kind::Guess)) {
    } else if passed <= earlier.barriers {
        let verb = |visit: Visit| if visit.kind.reads() { "reads" } else { "writes" };
        findings.add("lds-race", now.line, Some(cause), || {
            let (own, other) = (now.wave, earlier.wave);
            format!(
                "wave {own} {} LDS at {address:#x}, which wave {other} {} on line {cause}; put a barrier between them",
                verb(now),
                verb(earlier)
            )
        });
    } else if !earlier.kind.reads()
        && let Some(&(number, barrier)) = waves[usize::from(earlier.wave)].late.get(&earlier.serial)
        && passed <= number
    {
        if earlier.kind == Kind::LoadInto {
            return unfinished_load(findings, &format!("before the barrier on line {barrier}"));
        }
        findings.add("barrier-before-store", barrier, Some(cause), || {
            let user = now.line;
            format!(
                "the LDS store on line {cause} may not have ended, and another wave uses its data on line {user}; wait \
                 for the store before this barrier"
            )
        });
    }
}
