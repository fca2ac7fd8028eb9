//! Representation selection: holds each value in the cheapest form that its stamp allows.
//!
//! ```text
//! v5 = Arithmetic(Add) v3 v4 : integer 0..1000      ->      the same, in an integer register
//! ```
//!
//! Nothing else changes, since the back end converts wherever a user wants another form. Any choice that
//! [`Repr::holds`] is therefore right, and each function, signature, field and global is a transformation of its own.

use std::sync::Arc;

use cranelift_entity::EntitySet;
use playc_syntax::{Position, Service};

use super::call_graph::invokes;
use super::dce::Reads;
use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{FunctionId, Graph, Holder, KeyId, Kinds, Module, NodeId, Op, Repr, Shared, Stamp};
use crate::tuning::{conditions, requires, thresholds};

pub const PASS: Pass = Pass {
    name: "unbox",
    phase: Phase::Representation,
    summary: "keeps integers, doubles and pointers bare in registers, signatures, fields and globals",
    rules: || vec!["values", "signature", "field", "global"],
    run: RunsOn::Module(run),
};

conditions! {
    "unbox":
    STORED_IS_NO_BOOLEAN else "generic code would take a bare boolean in memory for a number";
    RESULT_IS_UNUSED else "a direct call uses the result";
    RESULT_IS_NOT_EXPOSED else "a generic call may use the result";
}

thresholds! {
    "unbox":
    /// A field stays boxed if a generic access by its name may meet objects from more places.
    FEW_SITES = 4, in 0..=64;
}

fn run(module: &mut Module, context: &mut Context) {
    let (mut results_used, reads) = (EntitySet::new(), Reads::of(module));
    for graph in module.functions.values().map(|function| &function.graph) {
        results_used.extend(invokes(graph).filter(|&(call, _)| graph.use_count(call) > 0).map(|(_, callee)| callee));
    }
    for function in module.live_functions() {
        if function != Module::MAIN {
            choose_signature(module, context, function, results_used.contains(function), &reads);
        }
    }
    context.each_function(module, choose_values);
    let cached = keys_left_to_caches(module);
    for field in module.fields.keys().filter(|&field| !cached.contains(module.fields[field].key)).collect::<Vec<_>>() {
        if let Some(repr) = choose_stored(module, context, "field", &module.fields[field].holder) {
            module.fields[field].holder.repr = repr;
        }
    }
    for global in module.globals.keys() {
        if let Some(repr) = choose_stored(module, context, "global", &module.globals[global].holder) {
            module.globals[global].holder.repr = repr;
        }
    }
}

/// An inline cache finds only boxed words. An access that knows its few sites is as rare as what kept it generic.
fn keys_left_to_caches(module: &Module) -> EntitySet<KeyId> {
    let mut keys = EntitySet::new();
    for graph in module.functions.values().map(|function| &function.graph) {
        for node in graph.all_nodes() {
            if let Op::GetNamed(key) | Op::SetNamed(key) | Op::DefineNamed { key, .. } = graph[node].op
                && graph[graph.input(node, 0)].stamp.sites().is_none_or(|sites| sites.len() > FEW_SITES.get())
            {
                keys.insert(key);
            }
        }
    }
    keys
}

fn cheapest(stamp: &Stamp) -> Repr {
    let candidates = [Repr::Int, Repr::Double, Repr::Bool, Repr::Object, Repr::String];
    candidates
        .into_iter()
        .find(|repr| !stamp.is(Kinds::UNDEFINED | Kinds::UNSET) && repr.holds(stamp))
        .unwrap_or_default()
}

fn choose_stored(module: &Module, context: &mut Context, rule: &'static str, holder: &Holder) -> Option<Repr> {
    let repr = cheapest(&holder.stamp);
    let gains = repr != holder.repr && requires!(STORED_IS_NO_BOOLEAN = repr != Repr::Bool);
    (gains && context.allow(module, Module::MAIN, rule, Position::default())).then_some(repr)
}

fn choose_signature(module: &mut Module, context: &mut Context, id: FunctionId, result_is_used: bool, reads: &Reads) {
    let function = &module.functions[id];
    let graph = &function.graph;
    let mut reprs = vec![Repr::Unused; function.parameters.len()];
    for node in graph.nodes(Graph::ENTRY).filter(|&node| graph.use_count(node) > 0) {
        if let Op::Parameter(index) = graph[node].op {
            reprs[index as usize] = cheapest(&function.parameters[index as usize].stamp);
        }
    }
    let is_ignored = requires!(RESULT_IS_UNUSED = !result_is_used, RESULT_IS_NOT_EXPOSED = !function.exposed);
    let result = if is_ignored { Repr::Unused } else { cheapest(&function.result.stamp) };
    let part =
        |(index, part): (u32, &Holder)| if reads.has_part(id, index) { cheapest(&part.stamp) } else { Repr::Unused };
    reprs.extend((0..).zip(&function.parts).map(part));
    let is_same = function.parameters.iter().chain(&function.parts).map(|holder| holder.repr).eq(reprs.iter().copied());
    if !(is_same && function.result.repr == result) && context.allow(module, id, "signature", function.position) {
        let function = &mut module.functions[id];
        let holders = Arc::make_mut(&mut function.parameters).iter_mut().chain(&mut function.parts);
        holders.zip(reprs).for_each(|(holder, repr)| holder.repr = repr);
        function.result.repr = result;
    }
}

fn choose_values(module: &Module, function: FunctionId, graph: &mut Shared<Graph>, context: &mut Context) {
    let choices = graph.all_nodes().map(|node| (node, cheapest(&graph[node].stamp)));
    let changes: Vec<_> =
        choices.filter(|&(node, repr)| repr != graph[node].repr && !passes_through(graph, node)).collect();
    if !changes.is_empty() && context.allow(module, function, "values", module.functions[function].position) {
        changes.into_iter().for_each(|(node, repr)| graph[node].repr = repr);
    }
}

/// Whether the value comes boxed and is only wanted boxed, like an element on its way to another array.
fn passes_through(graph: &Graph, node: NodeId) -> bool {
    let wants_boxed = |user: NodeId| match graph[user].op {
        Op::StoreElement(_) | Op::Push => {
            graph.inputs(user).split_last().is_some_and(|(_, others)| !others.contains(&node))
        }
        op => op.is_generic() || matches!(op, Op::NewArray(_) | Op::Service(Service::Print | Service::Hash, _)),
    };
    let op = graph[node].op;
    (op.is_generic() || matches!(op, Op::LoadElement(_) | Op::Pop | Op::Shift))
        && graph.users(node).into_iter().all(wants_boxed)
}
