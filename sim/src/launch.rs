//! One launch of a kernel: its grid and its arguments.

use crate::{BufferId, Error, Kernel, Memory, Target};

const MAX_GROUP_ITEMS: u64 = 1024;
const MAX_GRID_ITEMS: u64 = 1 << 32;

/// One argument of a [`Launch`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Argument {
    /// The address of a buffer.
    Buffer(BufferId),
    /// A pointer to this many bytes of LDS.
    Local(u32),
    /// Little-endian bytes. Without metadata they are aligned to their size, rounded up to a power of two.
    Value(Vec<u8>),
}

/// One dispatch of a kernel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Launch {
    /// The kernel's name.
    pub kernel: String,
    /// Work-items in each of 1 to 3 dimensions. The last workgroup of a dimension may be partial.
    pub grid: Vec<u32>,
    /// Work-items per workgroup, in as many dimensions.
    pub group: Vec<u32>,
    /// The first global id in each dimension.
    pub offset: [u64; 3],
    /// The explicit arguments.
    pub args: Vec<Argument>,
    /// Bytes of dynamic LDS, placed after the kernel's static LDS.
    pub lds: u32,
}

impl Launch {
    /// A launch with no global offset and no dynamic LDS.
    pub fn new(kernel: &str, grid: &[u32], group: &[u32], args: Vec<Argument>) -> Launch {
        Launch { kernel: kernel.into(), grid: grid.into(), group: group.into(), offset: [0; 3], args, lds: 0 }
    }

    /// Checks the grid against the limits and the kernel's demands, as a run would.
    pub fn check(&self, kernel: &Kernel) -> Result<(), Error> {
        self.geometry(kernel).map(drop)
    }

    pub(crate) fn refusal(&self, why: impl std::fmt::Display) -> Error {
        Error::Invalid(format!("launch of `{}`: {why}", self.kernel))
    }

    /// Refuses a workgroup's LDS if the target has less.
    pub(crate) fn checked_lds(&self, bytes: u64, target: Target) -> Result<u32, Error> {
        let limit = target.max_group_lds();
        if bytes > limit.into() {
            return Err(self.refusal(format!("a group needs {bytes} bytes of LDS, and {target} has {limit}")));
        }
        Ok(bytes as u32)
    }

    pub(crate) fn check_buffers(&self, memory: &Memory) -> Result<(), Error> {
        let is_foreign =
            |arg: &Argument| matches!(arg, Argument::Buffer(id) if id.0 as usize >= memory.buffers.len());
        match self.args.iter().position(is_foreign) {
            Some(index) => Err(self.refusal(format!("argument {} is a buffer of another memory", index + 1))),
            None => Ok(()),
        }
    }

    /// Refuses a launch that does not give `count` arguments.
    pub(crate) fn expect_arguments(&self, count: usize) -> Result<(), String> {
        let given = self.args.len();
        if count == given {
            Ok(())
        } else {
            Err(format!("it takes {count} arguments, and the launch gives {given}"))
        }
    }

    pub(crate) fn geometry(&self, kernel: &Kernel) -> Result<Geometry, Error> {
        let refuse = |why: String| Err(self.refusal(why));
        if !(1..=3).contains(&self.grid.len()) || self.group.len() != self.grid.len() {
            return refuse("`grid` and `group` need the same number of dimensions, 1 to 3".into());
        }
        if self.grid.iter().chain(&self.group).any(|&n| n == 0) {
            return refuse("`grid` and `group` sizes must be at least 1".into());
        }
        let padded = |sizes: &[u32]| std::array::from_fn(|d| sizes.get(d).copied().unwrap_or(1));
        let items = |sizes: &[u32]| sizes.iter().fold(1u64, |n, &s| n.saturating_mul(s.into()));
        let (grid, group) = (padded(&self.grid), padded(&self.group));
        let most = kernel.max_group_items.map_or(MAX_GROUP_ITEMS, u64::from).min(MAX_GROUP_ITEMS);
        if items(&group) > most {
            return refuse(format!("a group of {} work-items is over its limit of {most}", items(&group)));
        }
        if let Some(required) = kernel.required_group.filter(|&r| r != group) {
            return refuse(format!("it was compiled for a group of {required:?}, not {group:?}"));
        }
        if items(&grid) > MAX_GRID_ITEMS {
            return refuse(format!("the grid is over the limit of {MAX_GRID_ITEMS} work-items"));
        }
        Ok(Geometry { dimensions: self.grid.len() as u32, grid, group })
    }
}

/// A checked grid, padded to three dimensions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    pub dimensions: u32,
    pub grid: [u32; 3],
    pub group: [u32; 3],
}

impl Geometry {
    /// Workgroups in each dimension, partial ones included.
    pub fn groups(&self) -> [u32; 3] {
        std::array::from_fn(|d| self.grid[d].div_ceil(self.group[d]))
    }

    /// The work-items in a whole workgroup.
    pub fn group_items(&self) -> u32 {
        self.group.iter().product()
    }

    pub fn group_count(&self) -> u64 {
        self.groups().iter().map(|&n| u64::from(n)).product()
    }

    /// The id of the `index`th workgroup, with x counting fastest.
    pub fn group_id(&self, index: u64) -> [u32; 3] {
        let [x, y, _] = self.groups().map(u64::from);
        [index % x, index / x % y, index / (x * y)].map(|n| n as u32)
    }

    /// The size of one workgroup, which is smaller at the edge of an uneven grid.
    pub fn group_size(&self, id: [u32; 3]) -> [u32; 3] {
        std::array::from_fn(|d| self.group[d].min(self.grid[d] - id[d] * self.group[d]))
    }
}
