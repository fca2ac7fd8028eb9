//! `licm`: computes before a loop what is the same on every turn.
//!
//! ```text
//! for (...) sum += a[i][k] * b.scale;     =>     row = a[i]; scale = b.scale; for (...) sum += row[k] * scale;
//! ```
//!
//! A node moves if its inputs come from outside the loop and nothing in the loop may write what it reads. What the
//! header does before its first effect would run at once anyway, so it moves as it is, checks included. Any other node
//! may now run where it would not have. It moves only if its inputs' stamps show that to be harmless, and it loses what
//! its stamp owed to tests in the loop.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::alias::{Aliases, Location, Writes};
use super::{Context, Pass, Phase};
use crate::ir::{
    Arithmetic, Bounds, Cfg, FunctionId, Graph, Kinds, LoopId, Loops, Module, NodeId, Op, Repr, ShapeKind, SiteId,
    Stamp, is_total, transfer,
};

pub const PASS: Pass = Pass {
    name: "licm",
    phase: Phase::Semantic,
    summary: "moves invariant computations, loads and checks out of loops",
    rules: || vec!["hoist-value", "hoist-load", "hoist-check"],
    run,
};

fn run(module: &mut Module, context: &mut Context) {
    let aliases = Aliases::new(module);
    module.edit_each(|module, function, graph| {
        let cfg = Cfg::new(graph);
        let loops = Loops::new(graph, &cfg);
        let unset = &graph.maybe_unset();
        // Inner loops first: what leaves one may then leave the next.
        for (id, each) in loops.all.iter().rev() {
            let writes = Writes::of_blocks(module, graph, &each.blocks);
            let ways = each.blocks.iter().flat_map(|&block| graph.successors(block));
            let tested =
                ways.flat_map(|&way| graph.facts_on_entry(way)).map(|fact| graph.origin(fact.subject)).collect();
            Hoister { module, graph, cfg: &cfg, loops: &loops, id, aliases, writes, tested, unset }
                .run(function, context);
        }
    });
}

struct Hoister<'a> {
    module: &'a Module,
    graph: &'a mut Graph,
    cfg: &'a Cfg,
    loops: &'a Loops,
    id: LoopId,
    aliases: Aliases,
    writes: Writes,
    /// The values that a branch in the loop tests.
    tested: FxHashSet<NodeId>,
    unset: &'a FxHashSet<NodeId>,
}

impl Hoister<'_> {
    fn run(&mut self, function: FunctionId, context: &mut Context) {
        let (loops, id) = (self.loops, self.id);
        let anchor = self.graph.terminator(loops.all[id].preheader);
        for &block in loops.all[id].blocks.iter().filter(|&&block| loops.innermost(block) == Some(id)) {
            let mut runs_at_once = block == loops.all[id].header;
            let on_every_turn = self.cfg.dominates(block, loops.all[id].latch);
            for node in self.graph.nodes(block).collect::<Vec<_>>() {
                let position = self.graph[node].position;
                let plan = self.rule_for(node).and_then(|rule| {
                    let stamp = if runs_at_once {
                        Some(self.graph[node].stamp.clone())
                    } else {
                        self.speculate(node, on_every_turn)
                    };
                    Some((rule, stamp?))
                });
                match plan {
                    Some((rule, stamp)) if context.allow(self.module, function, rule, position) => {
                        context.remark(position, || {
                            format!("`{}` moved out of the loop", self.module.describe_op(self.graph, node))
                        });
                        self.hoist(node, anchor, stamp, runs_at_once);
                    }
                    _ => runs_at_once &= !self.module.effects(self.graph, node).matter(),
                }
            }
        }
    }

    /// The value from before the loop that this one is, perhaps narrowed.
    fn outside(&self, mut node: NodeId) -> Option<NodeId> {
        while self.loops.contains(self.id, self.graph.block_of(node)) {
            node = matches!(self.graph[node].op, Op::Narrow | Op::Check(_)).then(|| self.graph.input(node, 0))?;
        }
        Some(node)
    }

    /// `None` unless the node is invariant.
    fn rule_for(&self, node: NodeId) -> Option<&'static str> {
        let graph = &*self.graph;
        let invariant = || graph.inputs(node).iter().all(|&input| self.outside(input).is_some());
        match Location::read_by(graph, node) {
            Some(location) => {
                (invariant() && self.aliases.survives(graph, location, &self.writes)).then_some("hoist-load")
            }
            None if graph[node].op.is_pure() => (graph.use_count(node) > 0 && invariant()).then_some("hoist-value"),
            None if matches!(graph[node].op, Op::Check(_)) => {
                (graph.handler(node).is_none() && invariant()).then_some("hoist-check")
            }
            None => None,
        }
    }

    /// The node's stamp before the loop, if it may run there for nothing.
    fn speculate(&self, node: NodeId, on_every_turn: bool) -> Option<Stamp> {
        let (op, known) = (self.graph[node].op, &self.graph[node].stamp);
        let inputs: SmallVec<[NodeId; 2]> =
            self.graph.inputs(node).iter().filter_map(|&input| self.outside(input)).collect();
        if inputs.iter().any(|input| self.unset.contains(input)) {
            return None;
        }
        let stamps: SmallVec<[Stamp; 2]> = inputs.iter().map(|&input| self.graph[input].stamp.clone()).collect();
        if op.is_pure() {
            let stamp = transfer(op, &stamps.iter().collect::<SmallVec<[_; 2]>>());
            let stays_integer = Repr::Int.holds(&stamp) || !Repr::Int.holds(known);
            return (is_total(op, &stamps) && stays_integer && (on_every_turn || !is_slow(op))).then_some(stamp);
        }
        let all_sites = |fits: &dyn Fn(SiteId) -> bool| {
            // A load's stamp comes from its object's sites, which a test may have narrowed.
            let untested = |sites: &[SiteId]| sites.len() == 1 || !self.tested.contains(&self.graph.origin(inputs[0]));
            let fit = |sites: &[SiteId]| !sites.is_empty() && untested(sites) && sites.iter().all(|&site| fits(site));
            stamps[0].is(Kinds::OBJECT)
                && stamps[0].sites().is_some_and(fit)
                && stamps[1..].iter().all(|index| index.is(Kinds::NUMBER))
        };
        let shape = |site| self.module.shape_of(site);
        match op {
            Op::LoadGlobal(global) => (!self.module.globals[global].is_result).then(|| known.clone()),
            Op::ArrayLength => (stamps[0].kinds() == Kinds::ARRAY).then(|| transfer(op, &[&stamps[0]])),
            Op::LoadField(field, _) => {
                all_sites(&|site| shape(site).slots.iter().any(|slot| slot.field == field)).then(|| known.clone())
            }
            Op::LoadElement(_) => all_sites(&|site| site.kinds() == Kinds::ARRAY).then(|| known.with(Kinds::UNDEFINED)),
            Op::LoadTyped(kind, _) => all_sites(&|site| shape(site).kind == ShapeKind::Typed(kind))
                .then(|| Stamp::of_typed_element(kind).with(Kinds::UNDEFINED)),
            _ => None,
        }
    }

    /// What was known of the node in the loop stays there, as a `Narrow`.
    fn hoist(&mut self, node: NodeId, anchor: NodeId, stamp: Stamp, at_once: bool) {
        let inputs: SmallVec<[NodeId; 2]> =
            self.graph.inputs(node).iter().filter_map(|&input| self.outside(input)).collect();
        let op = match self.graph[node].op {
            Op::LoadElement(_) if !at_once => Op::LoadElement(Bounds::Checked),
            Op::LoadTyped(kind, _) if !at_once => Op::LoadTyped(kind, Bounds::Checked),
            op => op,
        };
        let hoisted = self.graph.insert_before(anchor, op, &inputs);
        (self.graph[hoisted].stamp, self.graph[hoisted].position) = (stamp, self.graph[node].position);
        self.graph.forward(node, hoisted);
    }
}

/// Too slow to run in case a rare path wants it.
fn is_slow(op: Op) -> bool {
    matches!(op, Op::Arithmetic(Arithmetic::Pow) | Op::Math(_) | Op::ToString | Op::CompareStrings(_) | Op::CharAt)
}
