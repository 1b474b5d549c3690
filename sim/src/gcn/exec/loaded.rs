//! A module in a device's memory, decoded once for all of its launches.

use super::arguments::{self, Arguments};
use super::dispatch::Dispatch;
use super::entry::Entry;
use super::executor::{Executor, Spare};
use super::image::Image;
use super::profiler::{self, Profiled, Role};
use super::program::Program;
use super::space::AddressSpace;
use super::watcher::Watched;
use crate::gcn::Module;
use crate::global_memory::{self, GlobalMemory};
use crate::kernel::{Variable, find_kernel};
use crate::profiler::Profiler;
use crate::run::Totals;
use crate::task::Launched;
use crate::watcher::Watcher;
use crate::{Argument, Error, InstId, Kernel, Launch, RunOptions, Site};

struct Decoded<'m> {
    program: Program<'m>,
    /// One for each kernel, once it has been launched.
    entries: Vec<Option<Entry<'m>>>,
}

self_cell::self_cell! {
    struct Cell {
        owner: Module,
        #[covariant]
        dependent: Decoded,
    }
}

pub(crate) struct Loaded {
    cell: Cell,
    pub kernels: Vec<Kernel>,
    pub variables: Vec<Variable>,
    /// Where its constants, its variables and the arguments of its launches are.
    pub addresses: [u64; 3],
    spare: Spare,
}

impl Loaded {
    pub fn new(module: &Module, memory: &mut GlobalMemory) -> Result<Loaded, Error> {
        let mut contents = None;
        let mut cell = Cell::try_new(module.clone(), |module| {
            let (image, loaded) = Image::new(module, memory)?;
            contents = Some(loaded);
            Ok::<_, Error>(Decoded { program: Program::new(module, image), entries: Vec::new() })
        })?;
        let (contents, kernels) = (contents.expect("the image was made"), module.kernels()?);
        cell.with_dependent_mut(|_, decoded| decoded.entries.resize_with(kernels.len(), || None));

        use global_memory::Role::{ReadOnly, Variables};
        let [(code, constants), (data, variables)] = contents.regions;
        memory.insert("the code", code, ReadOnly, constants, 0)?;
        memory.insert("the code's variables", data, Variables, variables, 0)?;
        let packet = memory.choose("the arguments", arguments::ROOM)?;
        memory.insert("the arguments", packet, ReadOnly, Vec::new(), arguments::ROOM)?;
        let addresses = [code, data, packet];
        Ok(Loaded { cell, kernels, variables: contents.variables, addresses, spare: Spare::default() })
    }

    pub fn module(&self) -> &Module {
        self.cell.borrow_owner()
    }

    pub fn sites(&self) -> Vec<Site> {
        profiler::sites(&self.cell.borrow_dependent().program.image.insts).0
    }

    /// The explicit arguments in a kernarg segment.
    pub fn unpack(&self, kernel: &str, kernarg: &[u8]) -> Result<Vec<Argument>, Error> {
        find_kernel(&self.kernels, kernel)?;
        arguments::unpack(self.module().metadata(kernel)?, kernarg)
            .map_err(|why| Error::Invalid(format!("launch of `{kernel}`: {why}")))
    }

    /// The bytes of LDS that a workgroup of a kernel has of its own, and of scratch memory that a work-item has.
    pub fn segment_sizes(&mut self, kernel: &str) -> Result<(u32, u32), Error> {
        let index = self.prepare(kernel)?;
        let entry = self.cell.borrow_dependent().entries[index].as_ref().expect("it was prepared");
        Ok((entry.resources.lds, entry.scratch_bytes))
    }

    /// Sets up a launch, and has `drive` run it.
    pub fn launch(
        &mut self,
        launch: &Launch,
        memory: &mut GlobalMemory,
        options: &RunOptions,
        drive: impl FnOnce(&mut Executor<'_>) -> Result<(), Error>,
    ) -> Result<Totals, Error> {
        let index = self.prepare(&launch.kernel)?;
        let (kernel, packet, spare) = (&self.kernels[index], self.addresses[2], &mut self.spare);
        self.cell.with_dependent_mut(|module, Decoded { program, entries }| {
            let entry = entries[index].as_mut().expect("it was prepared");
            let mut service = |kind: &str| match &options.services {
                Some(services) => services.argument(kind, memory),
                None => Ok(0),
            };
            let arguments = Arguments::new(launch, launch.geometry(kernel)?, entry, packet, &mut service)?;
            let dispatch = Dispatch::new(entry, module.target(), launch, &arguments)?;
            memory.replace(packet, arguments.bytes);

            let mut executor = Executor::new(program, &dispatch, AddressSpace::new(memory), options);
            std::mem::swap(&mut executor.spare, spare);
            let done = drive(&mut executor);
            *spare = executor.spare.trimmed();
            entry.instructions_per_wave = executor.totals.instructions.checked_div(executor.totals.waves);
            done.map(|()| executor.totals)
        })
    }

    /// Checks a kernel, the first time that it is needed, and gives its index.
    fn prepare(&mut self, name: &str) -> Result<usize, Error> {
        if self.kernels.is_empty() {
            let advice = "the code has no `.amdhsa_kernel` block, so it cannot be launched; compile it for amdhsa \
                          and keep the directives (in Compiler Explorer, untick that filter)";
            return Err(Error::Invalid(advice.into()));
        }
        let index = find_kernel(&self.kernels, name)?;
        self.cell.with_dependent_mut(|_, Decoded { program, entries }| {
            if entries[index].is_none() {
                entries[index] = Some(Entry::new(program, name)?);
            }
            Ok(index)
        })
    }
}

impl Launched for Executor<'_> {
    fn execute(&mut self) -> Result<(), Error> {
        let worker =
            || |worker: &mut Executor<'_>, groups| (worker.run_alone(groups) == Ok(true)).then_some(());
        let done = self.spread(self.geometry.group_count(), worker, |()| ());
        self.run_from(done, &mut ())
    }

    fn profile(&mut self, profiler: &mut Profiler) -> Result<(), Error> {
        let roles = &profiler::sites(self.insts).1;
        self.run_from(0, &mut Profiled { profiler, roles, latest: (Role::Other, 0) })
    }

    fn watch(&mut self, watcher: &mut Watcher<'_>) -> Result<(), Error> {
        self.run_from(0, &mut Watched { watcher, insts: self.insts, inst: InstId(0) })
    }
}
