//! The optimizer: one table of passes, and the order in which `-O2` runs them.
//!
//! Any subset of the passes gives a correct program, in any order that keeps the phases apart.

mod alias;
mod call_graph;
mod canonicalize;
mod conditions;
mod context;
mod dce;
mod escape;
mod gvn;
mod induction;
mod infer;
mod initialized;
mod inline;
mod interchange;
mod licm;
mod load_elim;
mod lock_elide;
mod scalar_replace;
mod stack_alloc;
mod unbox;
mod unroll;

pub use canonicalize::rules;
pub use context::{Context, Remark, Settings, Transformation};
pub use escape::draw as draw_connections;

use crate::ir::{Module, VerifyError, verify};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Changes what is computed.
    Semantic,
    /// Chooses where objects live.
    Placement,
    /// Chooses how values are held.
    Representation,
}

#[derive(Clone, Copy, Debug)]
pub struct Pass {
    pub name: &'static str,
    pub phase: Phase,
    pub summary: &'static str,
    /// Every rule name that it gives to [`Context::allow`].
    pub rules: fn() -> Vec<&'static str>,
    pub run: fn(&mut Module, &mut Context),
}

/// Each module defines its row as `PASS`.
pub const PASSES: &[Pass] = &[
    infer::PASS,
    unbox::PASS,
    canonicalize::PASS,
    gvn::PASS,
    dce::PASS,
    inline::PASS,
    scalar_replace::PASS,
    stack_alloc::PASS,
    lock_elide::PASS,
    conditions::PASS,
    load_elim::PASS,
    licm::PASS,
    unroll::PASS,
    interchange::PASS,
];

/// A pass appears again where an earlier one opens chances for it.
const SCHEDULE: &[&str] = &[
    "infer",
    "canonicalize",
    "dce",
    "inline",
    "canonicalize",
    "gvn",
    "load-elim",
    "scalar-replace",
    "conditions",
    "dce",
    "infer",
    "canonicalize",
    "inline",
    "load-elim",
    "scalar-replace",
    "lock-elide",
    "canonicalize",
    "gvn",
    "conditions",
    "licm",
    "interchange",
    "licm",
    "unroll",
    "canonicalize",
    "gvn",
    "load-elim",
    "conditions",
    "scalar-replace",
    "canonicalize",
    "dce",
    "stack-alloc",
    "unbox",
];

pub fn find_pass(name: &str) -> Option<Pass> {
    PASSES.iter().copied().find(|pass| pass.name == name)
}

/// The steps of `-O2`.
pub fn schedule() -> Vec<Pass> {
    SCHEDULE.iter().map(|name| find_pass(name).expect("a row of the table")).collect()
}

impl Pass {
    /// Runs one step, and verifies its result in a checked build.
    pub fn apply(&self, module: &mut Module, context: &mut Context) -> Result<(), VerifyError> {
        context.pass = self.name;
        // What an earlier run could not do, this one does or explains afresh.
        context.remarks.retain(|remark| remark.pass != self.name || remark.unmet.is_none());
        context.settings.tuning.clone().during(|| {
            (self.run)(module, context);
            if context.settings.checked { verify(module) } else { Ok(()) }
        })
    }
}
