//! `interchange`: swaps two nested loops so that the inner one walks memory in order.
//!
//! ```text
//! for (x = 0; x < w; x++)                        for (y = 0; y < h; y++)
//!   for (y = 0; y < h; y++)               =>       for (x = 0; x < w; x++)
//!     sum += cells[y * w + x];                       sum += cells[y * w + x];
//! ```
//!
//! The same pairs of counters occur in another order, so [`order`] must show that the order cannot matter: each value that
//! goes from turn to turn is an exact reduction, and each turn has to itself any element that it stores.
//!
//! A nest that stores nothing may rest on a guess, such as that no element is `undefined` or that no check throws. The
//! new nest tests the guess. If it fails, the old nest runs from the start, and nothing shows of the first try.
//! Whether a sum starts small enough to stay exact, and whether the outer loop is short, are tested before the first turn.

mod nest;
mod order;

use playc_syntax::{MathFunction, Position};

use self::nest::{Guess, Nest};
use super::alias::Aliases;
use super::induction::Counted;
use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{BlockId, Comparison, Copies, FunctionId, Graph, Logic, Module, NodeId, Op, Shared};
use crate::tuning::last_unmet;

pub const PASS: Pass = Pass {
    name: "interchange",
    phase: Phase::Semantic,
    summary: "swaps nested loops where that makes access sequential and the order cannot matter",
    rules: || vec!["swap", "swap-with-fallback"],
    run: RunsOn::Function(run),
};

fn run(module: &Module, function: FunctionId, graph: &mut Shared<Graph>, context: &mut Context) {
    if !graph.has_merges() {
        return;
    }
    let loops = graph.loops();
    let mut changed = false;
    for id in loops.all.keys() {
        let Some(mut nest) = Nest::around(graph, &loops, id).filter(|nest| nest.strides(graph)) else { continue };
        let position = graph[graph.terminator(nest.outer.header)].position;
        if let (false, unmet) = last_unmet(|| nest.prove(graph, &loops, Aliases::new(module))) {
            context.remark_unmet(position, unmet, || "loops not interchanged".into());
        } else if context.allow(
            module,
            function,
            if nest.needs_fallback() { "swap-with-fallback" } else { "swap" },
            position,
        ) {
            context.remark(position, || "loops interchanged: access is now sequential".into());
            Builder { graph, nest: &nest, position }.build();
            changed = true;
        }
    }
    if changed {
        graph.tidy(module);
    }
}

/// Builds the swapped nest before the old one, which stays reachable only from failed guesses.
struct Builder<'a> {
    graph: &'a mut Graph,
    nest: &'a Nest,
    position: Position,
}

/// A new loop whose body is open. Its first phi is the counter, and the totals follow.
struct OpenLoop {
    header: BlockId,
    body: BlockId,
    exit: BlockId,
    phis: Vec<NodeId>,
}

impl Builder<'_> {
    fn build(&mut self) {
        let Nest { outer: old_outer, inner: old_inner, totals, .. } = self.nest;
        let mut entry = self.graph.predecessors(old_outer.header)[0];
        let fallback = self.graph.split_before(self.graph.terminator(entry));
        for &(first, largest) in &self.nest.small_values {
            let size = self.graph.append(entry, Op::Math(MathFunction::Abs), &[first], self.position);
            let operands = [size, self.graph.number(largest)];
            entry = self.require(entry, Op::Compare(Comparison::LessEqual), &operands, fallback);
        }
        let firsts: Vec<NodeId> = totals.iter().map(|total| self.graph.input(total.outer, 0)).collect();
        // If the old outer loop never turned, the old inner one was never asked whether it ends.
        let turns_at_all = old_outer.append_test(self.graph, entry, old_outer.start);
        let outer = self.open_loop(entry, old_inner, &firsts, Some(turns_at_all));
        let inner = self.open_loop(outer.body, old_outer, &outer.phis[1..], None);

        let mut copies = Copies::default();
        copies.nodes.extend([(old_inner.counter, outer.phis[0]), (old_outer.counter, inner.phis[0])]);
        copies.nodes.extend(totals.iter().map(|total| total.inner).zip(inner.phis[1..].iter().copied()));
        let mut block = inner.body;
        for &node in &self.nest.turn {
            match self.nest.guesses.iter().find(|guess| guess.node == node) {
                Some(guess) => block = self.test(guess, block, fallback, &mut copies),
                None => _ = self.graph.append_copy(block, node, &mut copies),
            }
        }
        let nexts: Vec<NodeId> = totals.iter().map(|total| copies.node(self.graph.input(total.inner, 1))).collect();
        self.close_loop(&inner, block, old_outer, &nexts);
        self.close_loop(&outer, inner.exit, old_inner, &inner.phis[1..]);

        let after = self.graph.split_before(self.graph.top(old_outer.exit));
        self.graph.jump(old_outer.exit, after);
        self.graph.jump(outer.exit, after);
        for (total, &result) in totals.iter().zip(&outer.phis[1..]) {
            let merged = self.graph.add_phi(after, &[result, result]);
            self.graph.replace_uses(total.outer, merged);
            self.graph.set_input(total.inner, 0, total.outer);
            self.graph.set_input(merged, 0, total.outer);
        }
    }

    fn open_loop(&mut self, from: BlockId, model: &Counted, firsts: &[NodeId], also: Option<NodeId>) -> OpenLoop {
        let graph = &mut *self.graph;
        let [header, body, exit] = [(); 3].map(|()| graph.add_block());
        graph.jump(from, header);
        let mut stamps = vec![graph[model.counter].stamp.union(&graph[model.start].stamp)];
        stamps.extend(self.nest.totals.iter().map(|total| graph[total.outer].stamp.union(&graph[total.inner].stamp)));
        let mut phis = Vec::new();
        for (&first, stamp) in [model.start].iter().chain(firsts).zip(stamps) {
            phis.push(graph.append(header, Op::Phi, &[first], self.position));
            graph[phis[phis.len() - 1]].stamp = stamp;
        }
        let test = model.append_test(graph, header, phis[0]);
        let test = also.map_or(test, |also| graph.append(header, Op::Logic(Logic::And), &[test, also], self.position));
        graph.terminate(header, Op::Branch, &[test], &[body, exit], self.position);
        OpenLoop { header, body, exit, phis }
    }

    fn close_loop(&mut self, open: &OpenLoop, latch: BlockId, model: &Counted, nexts: &[NodeId]) {
        let next = model.append_steps(self.graph, latch, open.phis[0], 1);
        self.graph[next].stamp = self.graph[next].stamp.intersection(&self.graph[open.phis[0]].stamp);
        self.graph.jump(latch, open.header);
        open.phis.iter().zip([next].iter().chain(nexts)).for_each(|(&phi, &value)| self.graph.push_input(phi, value));
    }

    /// Returns the block where the guess holds.
    fn test(&mut self, guess: &Guess, block: BlockId, fallback: BlockId, copies: &mut Copies) -> BlockId {
        let value = copies.node(self.graph.input(guess.node, 0));
        let passed = self.require(block, Op::Is(guess.kinds), &[value], fallback);
        let narrowed = self.graph.append(passed, Op::Narrow, &[value], self.position);
        self.graph[narrowed].stamp = self.graph[value].stamp.only(guess.kinds);
        copies.nodes.insert(guess.node, narrowed);
        passed
    }

    /// Ends a block with a test, and returns the block where it has passed.
    fn require(&mut self, block: BlockId, test: Op, operands: &[NodeId], fallback: BlockId) -> BlockId {
        let [passed, failed] = [(); 2].map(|()| self.graph.add_block());
        let test = self.graph.append(block, test, operands, self.position);
        self.graph.terminate(block, Op::Branch, &[test], &[passed, failed], self.position);
        self.graph.jump(failed, fallback);
        passed
    }
}
