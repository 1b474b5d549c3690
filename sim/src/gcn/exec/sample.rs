//! What sampling needs of a launch.

use std::ops::Range;

use super::executor::Executor;
use super::space::AddressSpace;
use crate::Error;
use crate::global_memory::GlobalMemory;
use crate::run::Totals;

impl Executor<'_> {
    /// The instructions of one workgroup, unless it waits for another. Its stores go to a journal, or if it reads
    /// them to `copy`, which is made when first needed.
    pub fn count_group(&self, index: u64, copy: &mut Option<GlobalMemory>) -> Result<Option<u64>, Error> {
        let count = |mut executor: Executor<'_>| {
            Ok(executor.run_alone(index..index + 1)?.then_some(executor.totals.instructions))
        };
        if copy.is_none() {
            match count(self.on(self.space.share())) {
                Err(error) if !matches!(error, Error::Fault(_)) => {}
                settled => return settled,
            }
        }
        count(self.on(AddressSpace::new(copy.get_or_insert_with(|| self.space.memory().copy()))))
    }

    /// Lends the same launch on a copy of memory.
    pub fn on_copy<T>(&self, work: impl FnOnce(&mut Executor<'_>) -> T) -> T {
        work(&mut self.on(AddressSpace::new(&mut self.space.memory().copy())))
    }

    /// The addresses of all that is allocated.
    pub fn allocations(&self) -> impl Iterator<Item = Range<u64>> {
        self.space
            .memory()
            .allocations()
            .iter()
            .map(|one| one.address()..one.address() + one.bytes().len() as u64)
    }

    /// Gives a launch that has run in part the totals of the whole.
    pub fn extrapolate(&mut self, instructions: u64) {
        let each = self.geometry.group_items().div_ceil(self.target.wave().lanes());
        let waves = self.geometry.group_count() * u64::from(each);
        let idle = self.totals.idle_waves as f64 / self.totals.waves.max(1) as f64;
        self.totals = Totals { waves, instructions, idle_waves: (idle * waves as f64) as u64 };
    }
}
