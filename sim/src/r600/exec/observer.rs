//! What execution tells those who watch it, and the watchers of branches and of stores.

use std::ops::Range;

use super::pool;
use crate::r600::Module;
use crate::r600::ir::{Body, Cf, Exit, Fetch, Flow, Lds, Store, StoreKind};
use crate::row::{Row, active_lanes};
use crate::{InstId, LineNumber, Site, SiteKind};

/// The byte addresses of a fetch or a store.
#[derive(Clone, Copy)]
pub(in crate::r600) struct Access<'a> {
    pub addresses: &'a Row,
    pub bytes: u32,
    pub lanes: u64,
}

impl Access<'_> {
    /// The address and the count of the bytes that a lane's store can change. A masked store covers a
    /// word, of which a buffer may hold only a part.
    #[inline(always)]
    pub(super) fn written(&self, store: &Store, data: &[Row], lane: usize) -> (u32, u32) {
        if store.kind != StoreKind::MaskOr {
            return (self.addresses[lane], self.bytes);
        }
        let bits = data[0][lane] | data[3][lane];
        let (low, high) = (bits.trailing_zeros() / 8 % 4, bits.leading_zeros() / 8);
        (self.addresses[lane] + low, 4 - low - high)
    }
}

/// Is told of each step of a wave. Nothing that it does can change a result.
pub(in crate::r600) trait Observer {
    /// Called when a functional run turns to another wave.
    fn wave(&mut self, _group: [u32; 3], _wave: usize) {}

    /// Called before a control-flow instruction, with the groups of its clause that are about to run. If
    /// the last is a barrier, it is called again for the rest.
    fn control(&mut self, _pc: usize, _groups: Range<usize>, _lanes: u64) {}

    /// Called after an LDS operation.
    fn lds(&mut self, _lds: Lds, _addresses: &Row, _lanes: u64, _line: LineNumber) {}

    fn fetch(&mut self, _fetch: &Fetch, _access: Access<'_>) {}

    /// Called after a store of the register whose channels are `data`.
    fn store(&mut self, _store: &Store, _access: Access<'_>, _data: &[Row]) {}

    /// Called at each of the [`sites`].
    fn site(&mut self, _inst: InstId, _offered: u64, _entered: u64, _taken: bool) {}
}

impl Observer for () {}

/// Every place where lanes part, in order: a graph's branches, a program's `JUMP`, `ELSE` and `END_LOOP`,
/// and its clauses that set the mask.
pub(super) fn sites(module: &Module) -> Vec<Site> {
    let mut sites = Vec::new();
    let mut add = |inst, line, kind| sites.push(Site { inst, line, kind, ..Site::default() });
    for (first, function) in module.numbered() {
        match &function.body {
            Body::Graph(graph) => {
                for block in &graph.blocks {
                    if let Exit::Branch { site, .. } = block.exit {
                        add(site, block.line, SiteKind::Branch);
                    }
                }
            }
            Body::Clauses(program) => {
                for ((cf, &line), inst) in
                    program.code.iter().zip(&program.lines).zip((first.0..).map(InstId))
                {
                    match cf {
                        Cf::Flow { flow: Flow::Jump | Flow::Else | Flow::LoopEnd, .. } => {
                            add(inst, line, SiteKind::Branch)
                        }
                        Cf::Alu { groups, .. } if groups.iter().flatten().any(|alu| alu.sets_exec) => {
                            add(inst, line, SiteKind::ExecWrite);
                        }
                        _ => {}
                    }
                }
            }
        }
    }
    sites
}

pub(super) struct Profiler<'p>(pub &'p mut [Site]);

impl Observer for Profiler<'_> {
    fn site(&mut self, inst: InstId, offered: u64, entered: u64, taken: bool) {
        if let Ok(index) = self.0.binary_search_by_key(&inst, |site| site.inst) {
            self.0[index].record(offered, entered, taken);
        }
    }
}

/// Reports each lane's stores.
pub(super) struct Watcher<'w> {
    pub launch: usize,
    pub bases: Vec<u32>,
    pub report: &'w mut dyn FnMut(&crate::Store),
    pub group: [u32; 3],
    pub wave: u32,
}

impl Observer for Watcher<'_> {
    fn wave(&mut self, group: [u32; 3], wave: usize) {
        (self.group, self.wave) = (group, wave as u32);
    }

    fn store(&mut self, store: &Store, access: Access<'_>, data: &[Row]) {
        for lane in active_lanes(access.lanes) {
            let (address, bytes) = access.written(store, data, lane);
            let Some(buffer) = pool::below(&self.bases, address) else { continue };
            let start = (address - self.bases[buffer.0 as usize]) as usize;
            (self.report)(&crate::Store {
                launch: self.launch,
                group: self.group,
                wave: self.wave,
                lane: lane as u32,
                line: store.line,
                buffer,
                bytes: start..start + bytes as usize,
            });
        }
    }
}
