//! Counts the lanes that enter wherever lanes part.

use super::observer::Observer;
use crate::r600::Module;
use crate::r600::ir::{Body, Cf, Exit, Flow};
use crate::{InstId, Site, SiteKind};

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
