//! Spreads calls through function pointers over many call instructions.
//!
//! Hosts that restrict speculation, as virtual machines often do, predict that an indirect call goes where
//! it went last time. One call for all opcodes then misses on nearly every instruction. Conditional
//! branches are still predicted from history, so a tree of them leads each opcode to a call of its own.

use hashbrown::HashMap;

/// One of the copies of a call.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CallSite(u8);

/// Gives out sites in turn, so that the opcodes of one loop seldom share one.
#[derive(Default)]
pub(crate) struct CallSites(HashMap<usize, CallSite>);

impl CallSites {
    /// The site for the function at this address.
    pub fn of(&mut self, function: usize) -> CallSite {
        let next = CallSite(self.0.len() as u8 % 32);
        *self.0.entry(function).or_insert(next)
    }
}

impl CallSite {
    /// Runs this site's copy of `call`, which should be marked `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, call: impl FnOnce() -> R) -> R {
        macro_rules! tree {
            ($site:expr;) => { copy::<{ $site }, R>(call) };
            ($site:expr; $bit:literal $($rest:literal)*) => {
                if self.0 < $site + $bit { tree!($site; $($rest)*) } else { tree!($site + $bit; $($rest)*) }
            };
        }
        tree!(0; 16 8 4 2 1)
    }
}

#[inline(never)]
fn copy<const SITE: u8, R>(call: impl FnOnce() -> R) -> R {
    // Identical copies would be merged.
    std::hint::black_box(SITE);
    call()
}
