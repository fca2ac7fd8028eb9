//! Global value numbering: computes each value once.
//!
//! ```text
//! a = Add x, y                     a = Add x, y
//! b = Add y, x            =>       c = Mul a, a
//! c = Mul a, b
//! ```
//!
//! A pure operation on the same values gives the same value, so a node that another one dominates can take its result.
//! A check that has passed passes again, and two phis of a block with the same inputs always agree.

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::{Context, Pass, Phase};
use crate::ir::{BlockId, Cfg, FunctionId, Graph, Module, NodeId, Op};

pub const PASS: Pass = Pass {
    name: "gvn",
    phase: Phase::Semantic,
    summary: "reuses the result of an equal computation or check that has already run",
    rules: || vec!["same-value", "same-check", "same-phi"],
    run: |module, context| module.edit_each(|module, function, graph| number(module, function, graph, context)),
};

#[derive(PartialEq, Eq, Hash)]
struct Computation {
    op: Op,
    inputs: SmallVec<[NodeId; 3]>,
    /// What a phi gives depends on the way into its block.
    merge: Option<BlockId>,
}

impl Computation {
    fn of(graph: &Graph, node: NodeId) -> Option<(Self, &'static str)> {
        let op = graph[node].op;
        let rule = match op {
            Op::Phi => "same-phi",
            Op::Check(_) => "same-check",
            _ => op.is_pure().then_some("same-value")?,
        };
        let mut inputs: SmallVec<_> = graph.inputs(node).iter().map(|&input| graph.origin(input)).collect();
        if op.is_commutative() {
            inputs.sort_unstable();
        }
        Some((Self { op, inputs, merge: (op == Op::Phi).then(|| graph.block_of(node)) }, rule))
    }
}

fn number(module: &Module, function: FunctionId, graph: &mut Graph, context: &mut Context) {
    let cfg = Cfg::new(graph);
    // The latest node for each computation, and the block from which on it is available. In a preorder, one that does
    // not dominate the block at hand dominates no later one either.
    let mut known =
        FxHashMap::<Computation, (NodeId, BlockId)>::with_capacity_and_hasher(graph.size() / 2, FxBuildHasher);
    let mut lost_edges = false;
    let mut nodes = Vec::new();
    for block in cfg.preorder() {
        nodes.extend(graph.nodes(block));
        for node in nodes.drain(..) {
            let Some((computation, rule)) = graph.contains(node).then(|| Computation::of(graph, node)).flatten() else {
                continue;
            };
            let is_guarded = graph.handler(node).is_some();
            match known.get(&computation) {
                Some(&(earlier, from)) if cfg.dominates(from, block) => {
                    if context.allow(module, function, rule, graph[node].position) {
                        lost_edges |= is_guarded;
                        graph.forward(node, earlier);
                    }
                }
                _ => {
                    known.insert(computation, (node, if is_guarded { graph.successors(block)[0] } else { block }));
                }
            }
        }
    }
    if lost_edges {
        graph.tidy(module);
    }
}
