//! The built-in workloads.

mod algorithms;
mod code;
mod setup;

use wavetune_sim::Target;

use crate::knob::{Knob, Knobs};
use crate::{Input, Instance};
pub(crate) use algorithms::ALL;
use setup::Setup;

/// A kernel from `kernels/`, with the host code that makes its inputs and works out its results.
#[derive(Debug)]
pub(crate) struct Builtin {
    /// Also the name of its kernel and of its files.
    pub name: &'static str,
    pub about: &'static str,
    /// All but the seed.
    pub knobs: &'static [Knob],
    opencl: &'static str,
    prepare: fn(&mut Setup),
}

impl Builtin {
    pub fn instance(&self, knobs: &Knobs, input: Input) -> Instance {
        let mut setup = Setup::new(self.name, knobs, input);
        (self.prepare)(&mut setup);
        setup.finish()
    }
}

/// The targets that built-ins are compared on when none is named.
pub fn default_targets() -> Vec<Target> {
    let names = ["gfx900", "gfx942", "gfx1030", "gfx1030-w64", "gfx1100", "cypress"];
    names.iter().map(|name| name.parse().expect("these targets exist")).collect()
}
