//! Whole-program inference: proves what every value can be, and turns generic operations into typed ones.
//!
//! ```text
//! v3 = GetNamed(area) v2                  v3 = HasShape(Circle) v2
//! v4 = Call v3 v2                 ->      Branch v3 ? Invoke(Circle.area) v2 : Invoke(Square.area) v2
//! ```
//!
//! The analysis is optimistic. It starts with nothing reachable and every place empty, and lets stamps grow until each
//! operation's result is within its stamp, finding the call graph on the way. By induction over a run, the fixed point
//! then holds every value that occurs.
//!
//! - [`plan`] numbers a function's nodes, and gives a value a narrower *view* behind each test of it.
//! - [`places`] holds the stamps of all that outlasts a node: slots and elements by site, globals, signatures.
//! - [`solver`] runs the worklist. [`evaluate`], [`calls`], [`access`] and [`lookup`] say what each operation does.
//! - A set of sites that grows too large, or that lives in a function which costs too much, is widened to a [`pool`].
//!   [`pool_lookup`] keeps the accesses to such objects cheap.
//! - A library function, or one that takes a callback, is analysed once for each use. Each such *instance* that is still
//!   called in the end becomes a function of its own.
//! - Each evaluation of a generic node also decides how it would be lowered, as a [`dispatch`]. The last decision saw the
//!   fixed point, and [`rewrite`] and [`lower`] carry it out. [`summary`] then fills in what the module says of itself.
//! - [`reflection`] notes which objects are redefined, reparented or proxies, and [`proofs`] what the others are spared.
//! - [`spread`] and [`additions`] give slots to properties that the text of a literal or a class does not list.

mod access;
mod additions;
mod calls;
mod dispatch;
mod evaluate;
mod lookup;
mod lower;
mod places;
mod plan;
mod pool;
mod pool_lookup;
mod proofs;
mod questions;
mod reflection;
mod rewrite;
mod solver;
mod spread;
mod summary;

use cranelift_entity::PrimaryMap;
use playc_syntax::Position;

use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{Function, FunctionId, Graph, Module, Op};
pub use questions::{Receivers, needs_reflection, receivers_of_any_key};
use solver::{Inference, Solution};

crate::tuning::thresholds! {
    "infer":
    /// The most shapes that one call or access is tested for.
    DISPATCH_WIDTH = 12, in 0..=96;
}

pub const PASS: Pass = Pass {
    name: "infer",
    phase: Phase::Semantic,
    summary: "proves what each value can be over the whole program, and makes generic operations typed",
    rules: || vec![RULE],
    run: RunsOn::Module(run),
};

/// Stamps, signatures and fields change together, so the whole pass is one transformation.
const RULE: &str = "whole-program";

fn run(module: &mut Module, context: &mut Context) {
    let graphs = take_graphs(module);
    let mut solution = Inference::new(module, &graphs, DISPATCH_WIDTH.get()).solve();
    if !context.allow(module, Module::MAIN, RULE, Position::default()) {
        return graphs.into_iter().for_each(|(function, graph)| module.functions[function].graph = graph.into());
    }
    context.forget_idle_passes();
    explain_widening(module, context, &solution);
    if !module.specialized {
        reflection::explain(module, context, &solution);
    }
    rewrite::apply(module, context, graphs, &mut solution);
    additions::add_slots(module, &mut solution);
    summary::describe_memory(module, &solution.places);
    summary::compute_effects(module);
    drop(solution);
    module.edit_each(|module, _, graph| {
        // Only the effects are new: a call may no longer throw.
        if graph.blocks().any(|block| graph[graph.terminator(block)].op == Op::Attempt) {
            graph.tidy(module);
        }
    });
    super::initialized::survey(module);
    super::alias::Aliases::survey(module);
    module.specialized = true;
}

fn take_graphs(module: &mut Module) -> PrimaryMap<FunctionId, Graph> {
    module.functions.values_mut().map(|function| std::mem::take(&mut function.graph).into_inner()).collect()
}

fn explain_widening(module: &Module, context: &mut Context, solution: &Solution) {
    for &position in &solution.overflows {
        context.remark_cost(position, || "objects from too many places meet here, and are no longer told apart".into());
    }
    for instance in solution.instances.values().filter(|instance| instance.is_costly) {
        let Function { label, position, .. } = &module.functions[instance.function];
        context.remark_cost(*position, || {
            format!("`{label}` costs too much to follow: where many objects meet, it stays generic")
        });
    }
}
