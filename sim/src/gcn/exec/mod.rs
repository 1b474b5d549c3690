//! Functional execution. Timing watches it through an [`Observer`], and cannot change a race-free result.

mod access;
mod arguments;
mod buffer;
mod decode;
mod dispatch;
mod effort;
mod entry;
mod executor;
mod float_mode;
mod image;
mod journal;
mod layout;
mod longest;
mod matrix;
mod observer;
mod parallel;
mod profiler;
mod program;
mod scalar;
mod space;
mod special;
mod staged;
mod step;
mod transfer;
mod vector;
mod watcher;
mod wave;

use dispatch::Dispatch;
use entry::Entry;
pub(crate) use executor::{Executor, Workgroup};
pub(crate) use image::Placed;
pub(crate) use observer::{Addresses, Observer, Space};
use profiler::Profiler;
use program::Program;
use space::{AddressSpace, Region};
pub(crate) use step::Stop;
use watcher::Watcher;

use super::Module;
use super::timing::Chip;
use crate::kernel::find_kernel;
use crate::run::Task;
use crate::{Error, FaultCause, InstId, Launch, Memory, Outcome, RunOptions};

pub(crate) fn perform(
    module: &Module,
    launches: &[Launch],
    memory: &mut Memory,
    options: &RunOptions,
    task: Task<'_, '_>,
) -> Result<Outcome, Error> {
    let program = Program::new(module)?;
    let mut run = Run { program: &program, launches, memory, options };
    let outcome = match task {
        Task::Execute => run.each_launch(|executor, _| parallel::run(executor, options.threads)),
        Task::Profile(sites) => {
            let mut profiler = Profiler::new(&program.image.insts);
            let outcome = run.each_launch(|executor, _| {
                executor.run_groups(0..executor.geometry.group_count(), &mut profiler)?;
                profiler.end_launch();
                Ok(())
            });
            *sites = profiler.into_sites();
            outcome
        }
        Task::Watch(report) => run.each_launch(|executor, launch| {
            let mut watcher = Watcher { insts: executor.insts, launch, report, at: ([0; 3], 0, InstId(0)) };
            executor.run_groups(0..executor.geometry.group_count(), &mut watcher)
        }),
        Task::Time(timing) => {
            let mut chip = Chip::new(module, timing, options.host_simd)?;
            let outcome = run.each_launch(|executor, _| chip.launch(executor));
            outcome.and_then(|outcome| Ok(Outcome { timing: Some(chip.finish()?), ..outcome }))
        }
    };
    outcome.map_err(|mut error| {
        if let Error::Fault(fault) = &mut error
            && let FaultCause::OutsideBuffers { address, bytes, .. } = fault.cause
        {
            fault.cause = memory.outside(address, bytes, space::buffer_address);
        }
        error
    })
}

struct Run<'r> {
    program: &'r Program<'r>,
    launches: &'r [Launch],
    memory: &'r mut Memory,
    options: &'r RunOptions,
}

impl Run<'_> {
    fn each_launch(
        &mut self,
        mut drive: impl FnMut(&mut Executor<'_>, usize) -> Result<(), Error>,
    ) -> Result<Outcome, Error> {
        let (kernels, image) = (self.program.module.kernels()?, &self.program.image);
        if kernels.is_empty() && !self.launches.is_empty() {
            let advice = "the code has no `.amdhsa_kernel` block, so it cannot be launched; compile it for amdhsa \
                          and keep the directives (in Compiler Explorer, untick that filter)";
            return Err(Error::Invalid(advice.into()));
        }
        let mut entries: Vec<Option<Entry<'_>>> = kernels.iter().map(|_| None).collect();
        let mut variables = image.variables.clone();
        let mut outcome = Outcome::default();
        for (index, launch) in self.launches.iter().enumerate() {
            let kernel = find_kernel(&kernels, &launch.kernel)?;
            let entry = match &mut entries[kernel] {
                Some(entry) => entry,
                unseen => unseen.insert(Entry::new(self.program, &kernels[kernel])?),
            };
            let dispatch = Dispatch::new(entry, self.program.module.target(), launch)?;
            let fixed = [
                Region::ReadOnly(&[]),
                Region::ReadOnly(&image.constants),
                Region::Writable(&mut variables),
                Region::ReadOnly(&dispatch.arguments),
            ];
            let buffers = self.memory.buffers.iter_mut().map(|buffer| Region::Writable(&mut buffer.bytes));
            let space = AddressSpace::new(fixed.into_iter().chain(buffers).collect());
            let mut executor = Executor::new(self.program, &dispatch, space, self.options);
            drive(&mut executor, index)?;
            outcome.waves += executor.totals.waves;
            outcome.instructions += executor.totals.instructions;
        }
        Ok(outcome)
    }
}
