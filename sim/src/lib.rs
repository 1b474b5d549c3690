//! Reads, prints, runs and times kernels for AMD GPUs, with no GPU.

mod arith;
mod code;
mod error;
pub mod gcn;
mod launch;
mod machine;
mod memory;
mod profile;
pub mod r600;
mod row;
mod run;
mod target;
mod timing;
mod units;

pub use code::Code;
pub use error::{Error, ErrorKind, Fault, FaultCause, Unsupported};
pub use launch::{Argument, Kernel, Launch, Parameter, ParameterKind};
pub use machine::{Limiter, Machine, MachineParameter, Occupancy};
pub use memory::{BufferId, Memory};
pub use profile::{Profile, Site, SiteKind};
pub use run::{Outcome, RunOptions, Store};
pub use target::{Generation, Target, WaveSize};
pub use timing::{LineTiming, Share, Stall, Stalls, Timing, TimingOptions};
pub use units::{Cycles, InstId, LineNumber};
