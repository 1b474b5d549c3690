//! What the optimizer is asked for.

use wavetune_sim::{Code, Error, Launch, Machine, Profile, Target};

use crate::{Model, Params, Pass, Safety, Strategy, ThreadJumps};

/// How to optimize. Start from the default or [`Options::new`], and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options<'a> {
    /// What decides skip branches.
    pub model: Model,
    /// The passes, or `None` for the model's own. They run once each, in the order of [`Pass::ALL`].
    pub passes: Option<Vec<Pass>>,
    /// `None` is [`Safety::Compiler`] for code signed with `.ident` and for the models that copy a
    /// compiler, and otherwise [`Safety::Strict`].
    pub safety: Option<Safety>,
    /// Whether to remove every skip that the model finds legal, whatever it costs, and restore none.
    pub remove_all: bool,
    /// Which branches may be threaded.
    pub thread_jumps: ThreadJumps,
    /// How R600 code is structurized.
    pub strategy: Strategy,
    /// The cost parameters.
    pub params: Params,
    /// Samples of the code that is being optimized.
    pub profile: Option<&'a Profile>,
    /// The hardware costs, or `None` for the target's own.
    pub machine: Option<&'a Machine>,
    /// The launches that the code is for, which tell how many waves share a SIMD. Without them the
    /// profile's are taken, and with no profile a kernel is taken to fill the machine.
    pub launches: &'a [Launch],
}

impl Default for Options<'_> {
    fn default() -> Self {
        Options::new(Model::Measured)
    }
}

impl Options<'_> {
    /// A model with its own passes and the default parameters, and no profile.
    pub fn new(model: Model) -> Self {
        Options {
            model,
            passes: None,
            safety: None,
            remove_all: false,
            thread_jumps: ThreadJumps::Uniform,
            strategy: Strategy::Profile,
            params: Params::default(),
            profile: None,
            machine: None,
            launches: &[],
        }
    }

    /// Whether a pass is asked for and applies.
    pub(crate) fn runs(&self, pass: Pass, target: Target) -> bool {
        let own = if self.model.is_compiler() && !target.is_r600() { Pass::PEEPHOLE } else { Pass::ALL };
        pass.applies_to(target) && self.passes.as_deref().unwrap_or(own).contains(&pass)
    }

    pub(crate) fn check(&self, code: &Code) -> Result<(), Error> {
        if self.thread_jumps == ThreadJumps::Always && !code.target().is_r600() {
            let message = "threading `always` is for R600; GCN and RDNA take `never` or `uniform`";
            return Err(Error::Invalid(message.into()));
        }
        self.profile.map_or(Ok(()), |profile| profile.check(code))
    }
}
