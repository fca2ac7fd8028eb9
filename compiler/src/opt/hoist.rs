//! `hoist`: has the back end do before a loop what `licm` cannot see, because no node stands for it.
//!
//! ```text
//! for (...) sum += row[k] * scale;     =>     length, elements = row's; factor = double(scale); for (...) ...
//! ```
//!
//! Like `unbox` it only marks nodes. A conversion reads no memory, so it is harmless before the loop even if the value
//! proves to be of another kind. An array's length and the address of its elements hold for as long as nothing changes
//! the length of any array. Only innermost loops without calls gain: a call would overwrite the registers.

use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{Effects, FunctionId, Graph, Kinds, LoopId, Loops, Memory, Module, NodeId, Op, Shared};
use crate::tuning::{conditions, requires};

pub const PASS: Pass = Pass {
    name: "hoist",
    phase: Phase::Representation,
    summary: "converts invariant values, and reads the headers of arrays, before a loop",
    rules: || vec!["conversions", "array-header"],
    run: RunsOn::Function(run),
};

conditions! {
    "hoist":
    ELEMENTS_STAY_IN_PLACE else "the loop may change the length of an array";
}

fn run(module: &Module, function: FunctionId, graph: &mut Shared<Graph>, context: &mut Context) {
    if !graph.has_merges() {
        return;
    }
    for (node, rule) in marks(module, graph) {
        if context.allow(module, function, rule, graph[node].position) {
            graph[node].hoists = true;
        }
    }
}

/// The nodes to mark, each with its rule.
fn marks(module: &Module, graph: &Graph) -> Vec<(NodeId, &'static str)> {
    let (loops, mut marks) = (graph.loops(), Vec::new());
    for (id, each) in loops.all.iter().filter(|(_, each)| each.is_innermost) {
        let nodes = || each.blocks.iter().flat_map(|&block| graph.nodes(block));
        if nodes().any(|node| matches!(graph[node].op, Op::Invoke(_) | Op::Call)) {
            continue;
        }
        let before = |node| value_before(graph, &loops, id, node);
        let operands = nodes().filter(|&node| graph[node].op != Op::Phi || graph.block_of(node) != each.header);
        let carried = graph.phis(each.header).map(|phi| graph.input(phi, 1));
        if operands.flat_map(|node| graph.inputs(node)).copied().chain(carried).any(|input| before(input).is_some()) {
            marks.push((graph.terminator(each.preheader), "conversions"));
        }
        let effects = nodes().fold(Effects::NONE, |all, node| all | module.effects(graph, node));
        for access in nodes().filter(|&node| reads_header(graph[node].op)) {
            let Some(array) = before(graph.input(access, 0)) else { continue };
            // Before the loop the value may still be nullish, as the row in `grid[y][x]` is. The back end tests for that.
            let kinds = graph[array].stamp.kinds() - Kinds::NULLISH;
            let stays = || requires!(ELEMENTS_STAY_IN_PLACE = !effects.writes.overlaps(Memory::LENGTHS));
            if kinds == Kinds::TYPED || kinds == Kinds::ARRAY && stays() {
                marks.push((access, "array-header"));
            }
        }
    }
    marks.retain(|&(node, _)| !graph[node].hoists);
    marks
}

fn reads_header(op: Op) -> bool {
    matches!(op, Op::LoadElement(_) | Op::StoreElement(_) | Op::HasElement(_) | Op::LoadTyped(..) | Op::StoreTyped(..))
}

/// The node before an innermost loop that has the same value as this one, unless that is a constant.
pub fn value_before(graph: &Graph, loops: &Loops, id: LoopId, mut node: NodeId) -> Option<NodeId> {
    while loops.innermost(graph.block_of(node)) == Some(id) {
        node = matches!(graph[node].op, Op::Narrow | Op::Check(_)).then(|| graph.input(node, 0))?;
    }
    graph.as_constant(node).is_none().then_some(node)
}
