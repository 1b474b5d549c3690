//! Joins runs of plain ALU instructions, so that the loop over steps sees each run as one.

use super::image::Placed;
use super::step::Step;
use super::wave::Unusual;
use crate::WaveSize;
use crate::gcn::Reg;
use crate::row::{Call, Simd};

/// The most instructions in one. Its calls nest where the compiler does not turn them into jumps.
const MAX_LENGTH: u32 = 128;

/// The plain instructions from some instruction on, which all find the same EXEC. There may be none.
#[derive(Clone, Copy, Default)]
pub(super) struct Stretch {
    pub length: u32,
    calls: [u32; 2],
    /// The settings of MODE under which they must run one at a time.
    pub sensitive: Unusual,
    /// Whether another stretch comes next.
    pub is_followed: bool,
}

pub(super) struct Stretches {
    /// One for each instruction, and one for the end.
    from: Vec<Stretch>,
    calls: Vec<Call>,
}

impl Stretches {
    pub fn new(steps: &[Step], insts: &[Placed<'_>]) -> Stretches {
        let (mut from, mut calls, simd) = (Vec::new(), Vec::new(), Simd::detect(true));
        for step in steps {
            let (first, sensitive) = (calls.len() as u32, add_calls(step, simd, &mut calls));
            from.push(Stretch {
                length: sensitive.is_some().into(),
                calls: [first, calls.len() as u32],
                sensitive: sensitive.unwrap_or_default(),
                is_followed: false,
            });
        }
        from.push(Stretch::default());
        let exec = Reg::exec(WaveSize::Wave64);
        for (pc, placed) in insts.iter().enumerate().rev() {
            let (next, own) = (from[pc + 1], &mut from[pc]);
            if own.length == 0 || next.length == 0 {
                continue;
            }
            own.is_followed =
                next.length == MAX_LENGTH || placed.inst.writes().iter().any(|reg| reg.overlaps(exec));
            if !own.is_followed {
                let sensitive = Unusual(own.sensitive.0 | next.sensitive.0);
                *own = Stretch {
                    length: 1 + next.length,
                    calls: [own.calls[0], next.calls[1]],
                    sensitive,
                    ..next
                };
            }
        }
        Stretches { from, calls }
    }

    #[inline(always)]
    pub fn from(&self, pc: usize) -> &Stretch {
        &self.from[pc]
    }

    #[inline(always)]
    pub fn calls(&self, stretch: &Stretch) -> &[Call] {
        &self.calls[stretch.calls[0] as usize..stretch.calls[1] as usize]
    }
}

/// If a step is plain, adds its calls and gives the settings that it cares about.
fn add_calls(step: &Step, simd: Simd, calls: &mut Vec<Call>) -> Option<Unusual> {
    match step {
        Step::Nothing => Some(Unusual::default()),
        Step::Scalar(call) => {
            calls.push(**call);
            Some(Unusual::default())
        }
        Step::Vector(halves) if halves.iter().all(|half| half.extras.is_none()) => {
            let operations = halves.iter().flat_map(|half| half.operations());
            calls.extend(operations.map(|operation| operation.call(simd)));
            Some(Unusual(halves.iter().fold(0, |bits, half| bits | half.sensitive.0)))
        }
        _ => None,
    }
}
