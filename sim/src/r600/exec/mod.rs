//! Functional execution of clauses and of graphs. Timing watches it through an [`Observer`].

mod alu;
mod clauses;
mod dispatch;
mod executor;
mod graph;
mod observer;
mod pool;
mod profiler;
mod routine;
mod transfer;
mod watcher;
mod wave;

use dispatch::Dispatch;
pub(super) use executor::{Executor, Workgroup};
pub(super) use observer::{Access, Observer};
use pool::Pool;
use profiler::Profiler;
use routine::Routine;
use watcher::Watcher;

use super::Module;
use crate::kernel::find_kernel;
use crate::run::Task;
use crate::{Error, Launch, Memory, Outcome, RunOptions};

/// Runs without timing, whatever the task.
pub(super) fn run(
    module: &Module,
    launches: &[Launch],
    memory: &mut Memory,
    options: &RunOptions,
    task: Task<'_, '_>,
) -> Result<Outcome, Error> {
    match task {
        Task::Execute | Task::Time(_) => {
            each_launch(module, launches, memory, options, |executor, _| executor.run_groups(&mut ()))
        }
        Task::Profile(sites) => {
            *sites = profiler::sites(module);
            each_launch(module, launches, memory, options, |executor, _| {
                executor.run_groups(&mut Profiler(sites))
            })
        }
        Task::Watch(report) => each_launch(module, launches, memory, options, |executor, launch| {
            let bases = executor.pool.bases().to_vec();
            executor.run_groups(&mut Watcher { launch, bases, report, group: [0; 3], wave: 0 })
        }),
    }
}

/// Sets up each launch in turn, and has `drive` run it.
pub(super) fn each_launch(
    module: &Module,
    launches: &[Launch],
    memory: &mut Memory,
    options: &RunOptions,
    mut drive: impl FnMut(&mut Executor<'_>, usize) -> Result<(), Error>,
) -> Result<Outcome, Error> {
    let routines = Routine::all(module);
    let mut outcome = Outcome::default();
    for (index, launch) in launches.iter().enumerate() {
        let kernel = find_kernel(module.functions.iter().map(|function| &function.kernel), &launch.kernel)?;
        let pool = Pool::new(memory)?;
        let dispatch = Dispatch::new(module, (&module.functions[kernel], &routines[kernel]), launch, &pool)?;
        let mut executor = Executor::new(&routines[kernel], &dispatch, pool, options);
        drive(&mut executor, index)?;
        outcome.waves += executor.waves;
        outcome.instructions += executor.instructions;
    }
    Ok(outcome)
}
