//! Two builds of a kernel on the same inputs.

use std::slice;

use wavetune_sim::{Launch, Memory, Store};
use wavetune_workloads::{Instance, Mismatch};

use super::bench::Bench;
use super::record::Measurement;
use super::{Program, Setup};
use crate::failure::{Exit, Failure, Result};

/// The first element that two builds leave different.
pub struct Difference {
    /// It takes the first build's value as the one expected.
    pub mismatch: Mismatch,
    /// The first launch after which the buffers differ.
    pub launch: usize,
    /// Each build's last store to the element in that launch.
    pub stores: [Option<Store>; 2],
}

pub fn diff(
    setup: &Setup,
    instance: &Instance,
    pair: &[Program; 2],
) -> Result<([Measurement; 2], Option<Difference>)> {
    let measure = |program: &Program| {
        Bench::new(setup, instance, setup.machine.machine(program.code.target())?).measure(program)
    };
    let (a, b) = rayon::join(|| measure(&pair[0]), || measure(&pair[1]));
    let (a, b) = (a?, b?);
    let difference = if a.buffers == b.buffers { None } else { Some(locate(setup, instance, pair)?) };
    Ok(([a, b], difference))
}

fn locate(setup: &Setup, instance: &Instance, pair: &[Program; 2]) -> Result<Difference> {
    let mut before = instance.memory.clone();
    for (index, launch) in instance.launches.iter().enumerate() {
        let run =
            |side: usize, report: &mut dyn FnMut(&Store)| watch(setup, &pair[side], launch, &before, report);
        let (a, b) = (run(0, &mut |_| {})?, run(1, &mut |_| {})?);
        let Some(mismatch) = instance.difference(&b, &a) else {
            before = a;
            continue;
        };
        let buffer = instance.buffer(&mismatch.buffer)?;
        let pairs = a.bytes(buffer).iter().zip(b.bytes(buffer)).skip(mismatch.offset);
        let byte = mismatch.offset + pairs.take_while(|(a, b)| a == b).count();
        let mut stores = [None, None];
        for (side, last) in stores.iter_mut().enumerate() {
            run(side, &mut |store| {
                if store.buffer == buffer && store.bytes.contains(&byte) {
                    *last = Some(store.clone());
                }
            })?;
        }
        return Ok(Difference { mismatch, launch: index, stores });
    }
    Err(Failure::new(
        Exit::Wrong,
        "the buffers differ, but not on every run: they depend on the order of waves",
    ))
}

fn watch(
    setup: &Setup,
    program: &Program,
    launch: &Launch,
    before: &Memory,
    report: &mut dyn FnMut(&Store),
) -> Result<Memory> {
    let mut memory = before.clone();
    let outcome = program.code.watch_stores(slice::from_ref(launch), &mut memory, &setup.run, report);
    outcome.map(|_| memory).map_err(|error| program.locate(error))
}
