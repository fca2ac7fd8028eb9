//! `unroll`: writes out the turns of a loop.
//!
//! ```text
//! for (i = 0; i < 3; i++) f(i);     =>     f(0); f(1); f(2);
//! for (i = 0; i < n; i++) g(i);     =>     for (i = 0; i + 3 < n; i += 4) { g(i); g(i + 1); g(i + 2); g(i + 3); }
//!                                          for (; i < n; i++) g(i);
//! ```
//!
//! A small loop with a constant count is peeled that many times, which keeps every test and every way out. A hot one
//! with a straight body gets a faster loop before it. There the test for the fourth turn implies those for the first
//! three, because the counter moves towards a limit that does not change.

use rustc_hash::FxHashSet;

use super::induction::Counted;
use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{BlockId, Copies, FunctionId, Graph, Loop, Loops, Module, NodeId, Op, Shared};
use crate::tuning::{conditions, last_unmet, requires, thresholds};

pub const PASS: Pass = Pass {
    name: "unroll",
    phase: Phase::Semantic,
    summary: "writes out small loops whole, and hot ones four turns at a time",
    rules: || vec!["whole", "by-factor"],
    run: RunsOn::Function(run),
};

conditions! {
    "unroll":
    HAS_ONE_WAY_OUT else "a copy may leave the loop, with values of its own";
    BODY_IS_STRAIGHT else "its body branches";
    STEPS_ARE_EXACT else "beyond 2^53, several steps can round differently from their sum";
}

thresholds! {
    "unroll":
    /// The most nodes that a loop may have once unrolled.
    SIZE = 120, in 0..=960;
    FACTOR = 4;
    MOST_WHOLE_TURNS = 8;
    /// A loop that cannot turn this often is not worth the code.
    FEWEST_HOT_TURNS = 32;
    /// A loop whose inner loops have gone may go in the next round.
    ROUNDS = 3;
}

fn run(module: &Module, function: FunctionId, graph: &mut Shared<Graph>, context: &mut Context) {
    if !graph.has_merges() {
        return;
    }
    // Each function may grow by half, and a small one by a few loops.
    let node_budget = graph.node_limit() + graph.size() / 2 + 4 * SIZE.get();
    let mut loops = graph.loops();
    let mut unroller = Unroller { module, function, graph, context, node_budget };
    for _ in 0..ROUNDS.get() {
        if !unroller.each_innermost(&loops, Unroller::unroll_whole) {
            break;
        }
        loops = unroller.graph.loops();
    }
    unroller.each_innermost(&loops, Unroller::unroll_by_factor);
}

struct Unroller<'a> {
    module: &'a Module,
    function: FunctionId,
    graph: &'a mut Shared<Graph>,
    context: &'a mut Context,
    node_budget: usize,
}

impl Unroller<'_> {
    fn each_innermost(&mut self, loops: &Loops, unroll: fn(&mut Self, &Loop, &Counted) -> bool) -> bool {
        let mut changed = false;
        for (id, each) in loops.all.iter().filter(|(_, each)| each.is_innermost) {
            let (is_unrolled, unmet) =
                last_unmet(|| Counted::of(self.graph, loops, id).is_some_and(|counted| unroll(self, each, &counted)));
            if !is_unrolled {
                let position = self.graph[self.graph.terminator(each.header)].position;
                self.context.remark_unmet(position, unmet, || "loop not unrolled".into());
            }
            changed |= is_unrolled;
        }
        if changed {
            self.graph.tidy(self.module);
        }
        changed
    }

    fn allow(&mut self, rule: &'static str, each: &Loop, copies: usize, remark: impl FnOnce() -> String) -> bool {
        let size = copies * each.blocks.iter().map(|&block| self.graph.body(block).count() + 1).sum::<usize>();
        let position = self.graph[self.graph.terminator(each.header)].position;
        let allowed = size <= SIZE.get()
            && self.graph.node_limit() + size <= self.node_budget
            && self.context.allow(self.module, self.function, rule, position);
        if allowed {
            self.context.remark(position, remark);
        }
        allowed
    }

    fn unroll_whole(&mut self, each: &Loop, counted: &Counted) -> bool {
        if each.depth == 1 && self.module.functions[self.function].is_frugal {
            return false;
        }
        let Some(turns) = counted.turns(self.graph, MOST_WHOLE_TURNS.get()) else { return false };
        if !self.allow("whole", each, turns, || format!("loop unrolled whole: it turns {turns} time(s)")) {
            return false;
        }
        let graph = &mut **self.graph;
        let mut inside: FxHashSet<BlockId> = each.blocks.iter().copied().collect();
        let ways = each.blocks.iter().flat_map(|&block| graph.successors(block));
        let landings: Vec<BlockId> = ways.copied().filter(|way| !inside.contains(way)).collect();
        // Each copy gets a landing of its own for each way out, so that no edge is critical.
        for &landing in &landings {
            let rest = graph.split_before(graph.top(landing));
            graph.jump(landing, rest);
        }
        let blocks = [&each.blocks[..], &landings].concat();
        let nodes: Vec<NodeId> = blocks.iter().flat_map(|&block| graph.nodes(block)).collect();
        let way_on = usize::from(graph.successors(each.header)[1] == counted.body);
        let peeled: Vec<Copies> = (0..turns).map(|_| peel(graph, each, &blocks)).collect();
        peeled.iter().for_each(|copies| graph.take_successor(copies.block(each.header), way_on));
        graph.take_successor(each.header, 1 - way_on);
        // With one way out, only the last header gets there, and its values are the originals.
        if !requires!(HAS_ONE_WAY_OUT = landings.len() <= 1) {
            inside.extend(landings.into_iter().chain(peeled.iter().flat_map(|copies| copies.blocks.values().copied())));
            for node in nodes {
                if graph.use_count(node) > 0 {
                    let versions: Vec<NodeId> = peeled.iter().map(|copies| copies.node(node)).collect();
                    graph.reconcile(node, &versions, |block| !inside.contains(&block));
                }
            }
        }
        true
    }

    fn unroll_by_factor(&mut self, each: &Loop, counted: &Counted) -> bool {
        let (module, graph) = (self.module, &**self.graph);
        let turn: Vec<NodeId> = graph.body(each.header).chain(graph.body(counted.body)).collect();
        let is_slow = |op: Op| {
            op.is_generic()
                || op.site().is_some()
                || matches!(op, Op::Invoke(_) | Op::Service(..) | Op::Push | Op::Concat | Op::Lock)
        };
        let (most_turns, factor) = (counted.most_turns(graph), FACTOR.get());
        let pays = most_turns >= FEWEST_HOT_TURNS.get() as f64
            && !turn.iter().any(|&node| is_slow(graph[node].op))
            && !module.functions[self.function].is_library();
        let is_ready = pays
            && requires!(
                BODY_IS_STRAIGHT = each.blocks.len() == 2,
                STEPS_ARE_EXACT = most_turns.is_finite() || counted.never_outruns_its_steps(graph),
            );
        if !is_ready || !self.allow("by-factor", each, factor + 1, || format!("loop unrolled by a factor of {factor}"))
        {
            return false;
        }
        let graph = &mut **self.graph;
        let (entry, position) = (graph.predecessors(each.header)[0], graph[graph.terminator(each.header)].position);
        let phis: Vec<NodeId> = graph.phis(each.header).collect();
        let [header, body, exit] = [(); 3].map(|()| graph.add_block());
        let mut copies = Copies::default();
        for &phi in &phis {
            copies.nodes.insert(phi, graph.append_like(header, &graph[phi].clone()));
            graph.push_input(copies.node(phi), graph.input(phi, 0));
        }
        let new_phis: Vec<NodeId> = phis.iter().map(|&phi| copies.node(phi)).collect();
        let last = counted.append_steps(graph, header, copies.node(counted.counter), factor - 1);
        let test = counted.append_test(graph, header, last);
        graph.terminate(header, Op::Branch, &[test], &[body, exit], position);
        for _ in 0..factor {
            for &node in &turn {
                graph.append_copy(body, node, &mut copies);
            }
            let next: Vec<(NodeId, NodeId)> = phis.iter().map(|&phi| (phi, copies.node(graph.input(phi, 1)))).collect();
            copies.nodes.extend(next);
        }
        phis.iter().zip(&new_phis).for_each(|(&phi, &new)| graph.push_input(new, copies.node(phi)));
        enter_from(graph, each.header, exit, &new_phis);
        graph.jump(entry, header);
        graph.jump(body, header);
        true
    }
}

/// Puts a copy of one turn before the loop.
fn peel(graph: &mut Graph, each: &Loop, blocks: &[BlockId]) -> Copies {
    let copies = graph.duplicate(blocks);
    let (entry, latch) = (graph.predecessors(each.header)[0], copies.block(each.latch));
    let phis: Vec<NodeId> = graph.phis(each.header).collect();
    let next: Vec<NodeId> = phis.iter().map(|&phi| copies.node(graph.input(phi, 1))).collect();
    graph.reopen(latch);
    phis.iter().for_each(|&phi| graph.push_input(copies.node(phi), graph.input(phi, 0)));
    enter_from(graph, each.header, latch, &next);
    graph.jump(entry, copies.block(each.header));
    copies
}

/// Makes an open block the way into a loop, with these first values for its phis. The old way in is left open.
fn enter_from(graph: &mut Graph, header: BlockId, block: BlockId, values: &[NodeId]) {
    graph.reopen(graph.predecessors(header)[0]);
    graph.jump(block, header);
    let phis: Vec<NodeId> = graph.phis(header).collect();
    phis.into_iter().zip(values).for_each(|(phi, &value)| graph.push_input(phi, value));
    graph.swap_predecessors(header, 0, 1);
}
