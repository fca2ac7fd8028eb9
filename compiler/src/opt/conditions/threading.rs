//! Jump threading: where the way into a merge decides its branch, that way gets a copy of the merge without the branch.
//!
//! ```text
//! ok = x < 9 ? y < 9 : false;  if (ok) f();      =>      if (x < 9) { if (y < 9) f(); }
//! ```

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::ir::{BlockId, Cfg, Constant, Copies, FunctionId, Graph, Module, NodeId, Op, Stamp, transfer};
use crate::opt::Context;
use crate::tuning::{conditions, requires, thresholds};

pub(super) const RULE: &str = "thread-jump";

conditions! {
    "conditions":
    MERGE_IS_NO_LOOP_HEADER else "a way past the header of a loop would be a second way in";
}

// The most nodes, and the most phis, that are copied.
thresholds! {
    "conditions":
    LARGEST_MERGE = 4;
    MOST_PHIS = 8;
}

/// Nodes name the blocks here, since blocks get split.
pub(super) struct Shortcut {
    jump: NodeId,
    branch: NodeId,
    outcome: bool,
}

impl Shortcut {
    /// The stamps must be those that hold at the end of the block.
    pub fn from(graph: &Graph, cfg: &Cfg, block: BlockId) -> Option<Self> {
        let &[merge] = graph.successors(block) else { return None };
        let branch = Some(graph.terminator(merge)).filter(|&exit| graph[exit].op == Op::Branch)?;
        let is_light = |(index, node): (usize, NodeId)| {
            index < LARGEST_MERGE.get() && (graph[node].op.is_pure() || graph[node].op == Op::Narrow)
        };
        let is_small = graph.phis(merge).nth(MOST_PHIS.get()).is_none() && graph.body(merge).enumerate().all(is_light);
        if !is_small || graph.predecessors(merge).len() < 2 {
            return None;
        }
        let stamp = stamp_along(graph, graph.edge_index(block, merge), merge, graph.input(branch, 0));
        let outcome = stamp.as_constant()? == Constant::Boolean(true);
        let shortcut = Self { jump: graph.terminator(block), branch, outcome };
        requires!(MERGE_IS_NO_LOOP_HEADER = !cfg.is_loop_header(graph, merge)).then_some(shortcut)
    }
}

fn stamp_along(graph: &Graph, edge: usize, merge: BlockId, node: NodeId) -> Stamp {
    match graph[node].op {
        _ if graph.block_of(node) != merge => graph[node].stamp.clone(),
        Op::Phi => graph[graph.input(node, edge)].stamp.clone(),
        op => {
            let inputs: SmallVec<[Stamp; 2]> =
                graph.inputs(node).iter().map(|&input| stamp_along(graph, edge, merge, input)).collect();
            transfer(op, &inputs.iter().collect::<SmallVec<[_; 2]>>())
        }
    }
}

pub(super) fn thread(
    module: &Module,
    function: FunctionId,
    graph: &mut Graph,
    context: &mut Context,
    shortcuts: Vec<Shortcut>,
) {
    let mut groups = IndexMap::<(NodeId, bool), Vec<NodeId>, FxBuildHasher>::default();
    shortcuts.into_iter().for_each(|each| groups.entry((each.branch, each.outcome)).or_default().push(each.jump));
    // A value that is used far away takes a phi at each merge in between, so the total needs a limit.
    let node_budget = graph.node_limit() + 2 * graph.size();
    for ((branch, outcome), jumps) in groups {
        if graph.contains(branch)
            && graph.node_limit() < node_budget
            && context.allow(module, function, RULE, graph[branch].position)
        {
            bypass(graph, branch, outcome, &jumps);
        }
    }
}

fn bypass(graph: &mut Graph, branch: NodeId, outcome: bool, jumps: &[NodeId]) {
    let merge = graph.block_of(branch);
    let landing = graph.successors(merge)[usize::from(!outcome)];
    let target = graph.split_before(graph.top(landing));
    graph.jump(landing, target);

    let (phis, body): (Vec<NodeId>, Vec<NodeId>) = (graph.phis(merge).collect(), graph.body(merge).collect());
    let (copy, mut copies) = (graph.add_block(), Copies::default());
    for &phi in &phis {
        copies.nodes.insert(phi, graph.append_like(copy, &graph[phi].clone()));
    }
    for &jump in jumps {
        let from = graph.block_of(jump);
        let edge = graph.edge_index(from, merge);
        phis.iter().for_each(|&phi| graph.push_input(copies.node(phi), graph.input(phi, edge)));
        graph.reopen(from);
        graph.jump(from, copy);
    }
    for &node in &body {
        graph.append_copy(copy, node, &mut copies);
    }
    graph.jump(copy, target);
    for &node in phis.iter().chain(&body) {
        graph.reconcile(node, &[copies.node(node)], |block| block != merge);
    }
    graph.remove_unused(body.iter().map(|&node| copies.node(node)));
}
