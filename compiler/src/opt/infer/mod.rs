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
//! - A library function, or one that takes a callback, is analysed once for each use. Each such *instance* that is still
//!   called in the end becomes a function of its own.
//! - Each evaluation of a generic node also decides how it would be lowered, as a [`dispatch`]. The last decision saw the
//!   fixed point, and [`rewrite`] and [`lower`] carry it out. [`summary`] then fills in what the module says of itself.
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
mod rewrite;
mod solver;
mod spread;
mod summary;

use cranelift_entity::PrimaryMap;
use playc_syntax::Position;

use super::{Context, Pass, Phase, Run};
use crate::ir::{FunctionId, Graph, Module};
use solver::Solver;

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
    run: Run::Module(run),
};

/// Stamps, signatures and fields change together, so the whole pass is one transformation.
const RULE: &str = "whole-program";

fn run(module: &mut Module, context: &mut Context) {
    let graphs: PrimaryMap<FunctionId, Graph> =
        module.functions.values_mut().map(|function| std::mem::take(&mut function.graph).into_inner()).collect();
    match Solver::new(module, &graphs, DISPATCH_WIDTH.get()).solve() {
        Some(mut solution) if context.allow(module, Module::MAIN, RULE, Position::default()) => {
            rewrite::apply(module, context, graphs, &solution);
            additions::add_slots(module, &mut solution);
            summary::describe_memory(module, &solution.places);
            summary::compute_effects(module);
            module.edit_each(|module, _, graph| graph.tidy(module));
            super::initialized::survey(module);
            super::alias::Aliases::survey(module);
            module.specialized = true;
        }
        solution => {
            if solution.is_none() {
                let main = &graphs[Module::MAIN];
                let start = main.all_nodes().map(|node| main[node].position).find(|position| position.is_known());
                context.remark(start.unwrap_or_default(), || "too many kinds of object meet: nothing is proved".into());
            }
            graphs.into_iter().for_each(|(function, graph)| module.functions[function].graph = graph.into());
        }
    }
}
