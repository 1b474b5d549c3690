//! The passes for GCN and RDNA.

use wavetune_sim::gcn::Module;
use wavetune_sim::{Code, Cycles};

use crate::{Explanation, Optimized, Options, Safety};

pub(crate) fn optimize(module: &Module, _options: &Options<'_>) -> Optimized {
    Optimized::new(Code::Gcn(module.clone()), Vec::new())
}

pub(crate) fn search(
    module: &Module,
    options: &Options<'_>,
    _evaluate: &mut dyn FnMut(&[Code]) -> Vec<Option<Cycles>>,
) -> Optimized {
    optimize(module, options)
}

pub(crate) fn explain(_module: &Module, _options: &Options<'_>) -> Explanation {
    Explanation { skips: Vec::new(), safety: Safety::Strict, unanalysed: Vec::new(), notes: Vec::new() }
}
