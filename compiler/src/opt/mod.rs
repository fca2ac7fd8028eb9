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
mod functions;
mod gvn;
mod hoist;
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
pub use context::{Construct, Context, Remark, Settings, Transformation};
pub use escape::draw as draw_connections;
pub use functions::{FunctionPass, Memo};
pub(crate) use hoist::value_before;
pub(crate) use infer::{Receivers, needs_reflection, receivers_of_any_key};

use crate::ir::{Module, VerifyError, verify};
use functions::compact_if_written;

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
    pub run: RunsOn,
}

#[derive(Clone, Copy, Debug)]
pub enum RunsOn {
    /// On each function alone, with no sight of the others' graphs.
    Function(FunctionPass),
    /// On the whole program. It may hand a part of its work to [`Context::each_function`].
    Module(fn(&mut Module, &mut Context)),
}

impl RunsOn {
    pub fn on(self, module: &mut Module, context: &mut Context) {
        match self {
            Self::Function(pass) => context.each_function(module, pass),
            Self::Module(pass) => pass(module, context),
        }
    }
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
    hoist::PASS,
];

/// The order of `-O2`, with the reason for each step's place.
#[rustfmt::skip]
const SCHEDULE: &[Pass] = &[
    // Round one makes calls direct and operators typed.
    infer::PASS,          // All other passes need its stamps, direct calls and effects.
    canonicalize::PASS,   // The stamps lower generic operators, which also makes the sizes that `inline` sees true.
    dce::PASS,            // Dead callers would hide that a call is the only one.
    inline::PASS,         // Objects and closures meet their uses.
    canonicalize::PASS,   // Arguments have met the tests of their parameters.
    gvn::PASS,            // `load-elim` knows a place by the nodes of its object and index.
    load_elim::PASS,      // An object that was loaded from another gets its own name back.
    scalar_replace::PASS, // Fields become values, which `infer` follows better than slots.
    conditions::PASS,     // Tests of those values settle each other.
    dce::PASS,            // What is dead would blur the stamps of round two.
    // Round two does the same with what each call site and variable now shows.
    infer::PASS,          // Each inlined copy gets stamps of its own, and added slots their loads.
    canonicalize::PASS,   // As after the first `infer`.
    inline::PASS,         // Some calls are direct only now, and some callees small.
    load_elim::PASS,      // As after the first `inline`.
    scalar_replace::PASS, // Likewise.
    lock_elide::PASS,     // It needs the final calls, and a lock is in the way of all that follows.
    // Loops come last, since they need plain bodies and exact ranges.
    canonicalize::PASS,   // Counted loops are recognized in canonical form only.
    gvn::PASS,            // A bounds check and the loop's test must speak of one node.
    conditions::PASS,     // Checks in a body would stop `licm` and `interchange`.
    licm::PASS,           // A nest is perfect once its invariants have left.
    interchange::PASS,    // `unroll` would spoil the nest.
    licm::PASS,           // The swap has made other values invariant.
    unroll::PASS,         // It copies bodies, so they should be as small as they get.
    canonicalize::PASS,   // Counters have become constants.
    gvn::PASS,            // The turns repeat each other's computations,
    load_elim::PASS,      // loads,
    conditions::PASS,     // and tests.
    scalar_replace::PASS, // A small array's indices are constants now.
    canonicalize::PASS,   // Its elements may be too.
    dce::PASS,            // A dead use would make an object escape, or keep a parameter.
    // Each later phase needs the final result of the one before.
    stack_alloc::PASS,
    unbox::PASS,
    hoist::PASS,          // It marks the final loops, and no later pass may move a mark.
];

pub fn find_pass(name: &str) -> Option<Pass> {
    PASSES.iter().copied().find(|pass| pass.name == name)
}

/// The steps of `-O2`.
pub fn schedule() -> Vec<Pass> {
    SCHEDULE.to_vec()
}

impl Pass {
    /// Runs one step, and verifies its result in a checked build.
    pub fn apply(&self, module: &mut Module, context: &mut Context) -> Result<(), VerifyError> {
        context.pass = self.name;
        // What an earlier run could not do, this one does or explains afresh.
        context.remarks.retain(|remark| remark.pass != self.name || remark.unmet.is_none());
        context.settings.tuning.clone().during(|| {
            self.run.on(module, context);
            if context.may_renumber && self.phase == Phase::Semantic {
                let graphs = module.functions.values_mut().map(|function| &mut function.graph);
                graphs.for_each(compact_if_written);
            }
            if context.settings.checked { verify(module) } else { Ok(()) }
        })
    }
}
