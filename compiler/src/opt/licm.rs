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

use smallvec::SmallVec;

use super::alias::{Aliases, Location, Writes};
use super::initialized::{FirstStores, first_stores};
use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{
    Arithmetic, Bounds, Cfg, FieldId, FunctionId, Graph, Kinds, LoopId, Loops, Module, NodeId, Op, Presence,
    PropertyKey, Repr, ShapeKind, Shared, SiteId, Stamp, is_total, transfer,
};
use crate::tuning::{conditions, last_unmet, requires};

pub const PASS: Pass = Pass {
    name: "licm",
    phase: Phase::Semantic,
    summary: "moves invariant computations, loads and checks out of loops",
    rules: || vec!["hoist-value", "hoist-load", "hoist-check"],
    run: RunsOn::Function(run),
};

conditions! {
    "licm":
    NO_EFFECT_BEFORE else "it would pass an effect at the top of the loop";
    CHECK_IS_UNGUARDED else "a handler catches what the check throws";
    IS_TOTAL else "only a test in the loop makes its operands fit";
    GLOBAL_IS_SET else "the variable may have no value yet before the loop";
    LENGTH_OF_ARRAY else "only a test in the loop shows that it has an array";
    HOLDER_IS_OBJECT else "only a test in the loop shows that it has an object";
    HOLDER_HAS_ONE_SITE else "a test in the loop may have narrowed what it reads";
    HOLDER_HAS_PART else "the object may be of a shape that lacks what it reads";
    INDEX_IS_NUMBER else "only a test in the loop shows that its index is a number";
    STAYS_IN_BOUNDS else "before the loop its index may be out of bounds";
}

fn run(module: &Module, function: FunctionId, graph: &mut Shared<Graph>, context: &mut Context) {
    if !graph.has_merges() {
        return;
    }
    let cfg = Cfg::new(graph);
    let loops = Loops::new(graph, &cfg);
    if loops.all.is_empty() {
        return;
    }
    let aliases = Aliases::new(module);
    let first_stores = &first_stores(graph, &cfg);
    // Inner loops first: what leaves one may then leave the next.
    for (id, each) in loops.all.iter().rev() {
        let writes = Writes::of_blocks(module, graph, &each.blocks);
        let (cfg, loops) = (&cfg, &loops);
        Hoister { module, function, graph, cfg, loops, id, aliases, writes, first_stores }.run(context);
    }
}

struct Hoister<'a> {
    module: &'a Module,
    function: FunctionId,
    graph: &'a mut Shared<Graph>,
    cfg: &'a Cfg,
    loops: &'a Loops,
    id: LoopId,
    aliases: Aliases,
    writes: Writes,
    first_stores: &'a FirstStores,
}

impl Hoister<'_> {
    fn run(&mut self, context: &mut Context) {
        let (function, loops, id) = (self.function, self.loops, self.id);
        let anchor = self.graph.terminator(loops.all[id].preheader);
        for &block in loops.all[id].blocks.iter().filter(|&&block| loops.innermost(block) == Some(id)) {
            let mut runs_at_once = block == loops.all[id].header;
            let on_every_turn = self.cfg.dominates(block, loops.all[id].latch);
            for node in self.graph.nodes(block).collect::<Vec<_>>() {
                let position = self.graph[node].position;
                let name = || self.module.describe_op(self.graph, node);
                if let Some(rule) = self.rule_for(node) {
                    match last_unmet(|| self.stamp_before_loop(node, runs_at_once, on_every_turn)) {
                        (Some(stamp), _) if context.allow(self.module, function, rule, position) => {
                            context.remark(position, || format!("`{}` moved out of the loop", name()));
                            self.hoist(node, anchor, stamp, runs_at_once);
                            continue;
                        }
                        (_, unmet) => {
                            context.remark_unmet(position, unmet, || format!("`{}` stays in the loop", name()))
                        }
                    }
                }
                runs_at_once =
                    runs_at_once && requires!(NO_EFFECT_BEFORE = !self.module.effects(self.graph, node).matter());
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

    fn inputs_outside(&self, node: NodeId) -> SmallVec<[NodeId; 2]> {
        self.graph.inputs(node).iter().filter_map(|&input| self.outside(input)).collect()
    }

    /// `None` unless the node is of a kind that can move, and its inputs are invariant.
    fn rule_for(&self, node: NodeId) -> Option<&'static str> {
        let graph = &*self.graph;
        let rule = match graph[node].op {
            Op::Check(_) => "hoist-check",
            op if op.is_pure() && graph.use_count(node) > 0 => "hoist-value",
            _ => Location::read_by(graph, node).map(|_| "hoist-load")?,
        };
        graph.inputs(node).iter().all(|&input| self.outside(input).is_some()).then_some(rule)
    }

    /// `None` if the node must stay.
    fn stamp_before_loop(&self, node: NodeId, runs_at_once: bool, on_every_turn: bool) -> Option<Stamp> {
        let graph = &*self.graph;
        let stamp = if runs_at_once { graph[node].stamp.clone() } else { self.speculate(node, on_every_turn)? };
        let may_move = match Location::read_by(graph, node) {
            Some(location) => self.aliases.survives(graph, location, &self.writes),
            None => requires!(CHECK_IS_UNGUARDED = graph.handler(node).is_none()),
        };
        may_move.then_some(stamp)
    }

    /// The node's stamp before the loop, if it may run there for nothing.
    fn speculate(&self, node: NodeId, on_every_turn: bool) -> Option<Stamp> {
        let (op, known) = (self.graph[node].op, &self.graph[node].stamp);
        let inputs = self.inputs_outside(node);
        let stamps: SmallVec<[Stamp; 2]> = inputs.iter().map(|&input| self.graph[input].stamp.clone()).collect();
        let derived = || transfer(op, &stamps.iter().collect::<SmallVec<[_; 2]>>());
        let shape = |site| self.module.shape_of(site);
        let keeps_stamp = || self.keeps_knowledge(node, inputs[0]);
        match op {
            // It never runs.
            _ if known.is_empty() => None,
            _ if op.is_pure() => {
                let stamp = derived();
                let stays_integer = Repr::Int.holds(&stamp) || !Repr::Int.holds(known);
                let pays = stays_integer && (on_every_turn || !is_slow(op));
                (pays && requires!(IS_TOTAL = is_total(op, &stamps))).then_some(stamp)
            }
            Op::LoadGlobal(global) => {
                let first = Stamp::of_constant(&self.module.globals[global].initial);
                let is_set = known.includes(&first)
                    || self.module.is_set_in(global, self.function)
                    || self.first_stores.get(&global).is_some_and(|&store| {
                        self.cfg.dominates(self.graph.block_of(store), self.loops.all[self.id].preheader)
                    });
                requires!(GLOBAL_IS_SET = is_set).then(|| known.clone())
            }
            Op::ArrayLength => requires!(LENGTH_OF_ARRAY = stamps[0].kinds() == Kinds::ARRAY).then(derived),
            Op::LoadField(field, _) if keeps_stamp() => self
                .is_safe_load(&inputs, |site| shape(site).slots.iter().any(|slot| slot.field == field))
                .then(|| known.clone()),
            Op::LoadField(field, _) => {
                let settled = |site| &shape(site).slots[..shape(site).settled as usize];
                let absent = if self.may_be_deleted(field) { Kinds::UNDEFINED } else { Kinds::empty() };
                self.is_safe_load(&inputs, |site| settled(site).iter().any(|slot| slot.field == field))
                    .then(|| self.module.fields[field].holder.stamp.with(absent))
            }
            Op::LoadElement(_) => self.is_safe_load(&inputs, |site| site.kinds() == Kinds::ARRAY).then(|| {
                if keeps_stamp() { known.with(Kinds::UNDEFINED) } else { self.module.any_element(&stamps[0]) }
            }),
            Op::LoadTyped(kind, _) => self
                .is_safe_load(&inputs, |site| shape(site).kind == ShapeKind::Typed(kind))
                .then(|| Stamp::of_typed_element(kind).with(Kinds::UNDEFINED)),
            _ => None,
        }
    }

    /// A load's stamp and presence come from its object's sites, which any test in the loop may have narrowed.
    /// In dead code the test may even have chosen a site that the object outside does not have.
    fn keeps_knowledge(&self, load: NodeId, holder: NodeId) -> bool {
        let (outside, inside) = (&self.graph[holder].stamp, &self.graph[self.graph.input(load, 0)].stamp);
        let is_the_tested = |sites: &[SiteId]| sites.len() <= 1 && inside.includes(&outside.only(Kinds::OBJECT));
        requires!(HOLDER_HAS_ONE_SITE = outside.sites().is_some_and(is_the_tested))
    }

    /// Even a settled slot may have lost its property since.
    fn may_be_deleted(&self, field: FieldId) -> bool {
        matches!(self.module.key(self.module.fields[field].key), PropertyKey::Public(_))
    }

    /// Whether a load from an object, perhaps at an index, does no harm before the loop.
    fn is_safe_load(&self, inputs: &[NodeId], has_part: impl Fn(SiteId) -> bool) -> bool {
        let holder = &self.graph[inputs[0]].stamp;
        let Some(sites) = holder.sites() else { return false };
        requires!(
            HOLDER_IS_OBJECT = holder.is(Kinds::OBJECT),
            HOLDER_HAS_PART = sites.iter().all(|&site| has_part(site)),
            INDEX_IS_NUMBER = inputs[1..].iter().all(|&index| self.graph[index].stamp.is(Kinds::NUMBER)),
        )
    }

    /// What was known of the node in the loop stays there, as a `Narrow`.
    fn hoist(&mut self, node: NodeId, anchor: NodeId, stamp: Stamp, at_once: bool) {
        let inputs = self.inputs_outside(node);
        let loses_proof = |bounds| bounds == Bounds::Proven && !requires!(STAYS_IN_BOUNDS = at_once);
        let op = match self.graph[node].op {
            Op::LoadElement(bounds) if loses_proof(bounds) => Op::LoadElement(Bounds::Checked),
            Op::LoadTyped(kind, bounds) if loses_proof(bounds) => Op::LoadTyped(kind, Bounds::Checked),
            Op::LoadField(field, _)
                if !at_once && self.may_be_deleted(field) && !self.keeps_knowledge(node, inputs[0]) =>
            {
                Op::LoadField(field, Presence::Maybe)
            }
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
