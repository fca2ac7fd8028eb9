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

use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{BlockId, FunctionId, Graph, Module, NodeId, Op, Shared};
use crate::tuning::{conditions, requires};

pub const PASS: Pass = Pass {
    name: "gvn",
    phase: Phase::Semantic,
    summary: "reuses the result of an equal computation or check that has already run",
    rules: || vec!["same-value", "same-check", "same-phi"],
    run: RunsOn::Function(run),
};

conditions! {
    "gvn":
    IS_PURE else "the operation reads memory or has effects";
    OPERANDS_COMMUTE else "the order of the operands matters";
    IS_FREE_OF_ITS_BLOCK else "what a phi gives depends on the way into its block";
    EARLIER_DOMINATES else "the equal computation may not have run";
    CHECK_IS_UNGUARDED else "a handler runs where the earlier check has failed";
}

#[derive(PartialEq, Eq, Hash)]
struct Computation {
    op: Op,
    inputs: SmallVec<[NodeId; 3]>,
    /// The block of a phi.
    merge: Option<BlockId>,
}

impl Computation {
    fn of(graph: &Graph, node: NodeId) -> Option<(Self, &'static str)> {
        let op = graph[node].op;
        let rule = match op {
            Op::Phi => "same-phi",
            Op::Check(_) => "same-check",
            Op::Constant(_) | Op::Parameter(_) | Op::Narrow => return None,
            _ => (op.has_value() && requires!(IS_PURE = op.is_pure())).then_some("same-value")?,
        };
        let mut inputs = SmallVec::from_slice(graph.inputs(node));
        inputs.iter_mut().for_each(|input| *input = graph.origin(*input));
        if !inputs.is_sorted() && op != Op::Phi && requires!(OPERANDS_COMMUTE = op.is_commutative()) {
            inputs.sort_unstable();
        }
        let merge = (!requires!(IS_FREE_OF_ITS_BLOCK = op != Op::Phi)).then(|| graph.block_of(node));
        Some((Self { op, inputs, merge }, rule))
    }
}

fn run(module: &Module, function: FunctionId, graph: &mut Shared<Graph>, context: &mut Context) {
    let cfg = graph.cfg();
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
                Some(&(earlier, from)) if requires!(EARLIER_DOMINATES = cfg.dominates(from, block)) => {
                    if context.allow(module, function, rule, graph[node].position) {
                        lost_edges |= is_guarded;
                        graph.forward(node, earlier);
                    }
                }
                _ => {
                    let from =
                        if requires!(CHECK_IS_UNGUARDED = !is_guarded) { block } else { graph.successors(block)[0] };
                    known.insert(computation, (node, from));
                }
            }
        }
    }
    if lost_edges {
        graph.tidy(module);
    }
}
