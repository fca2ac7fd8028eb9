//! `licm`: computes before a loop what is the same on every turn.
//!
//! ```text
//! for (...) sum += a[i][k] * b.scale;     =>     row = a[i]; scale = b.scale; for (...) sum += row[k] * scale;
//! ```
//!
//! A node moves if its inputs come from outside the loop and nothing in the loop may write what it reads. What the
//! header does before its first effect would run at once anyway, so it moves as it is, checks included. Any other node
//! may now run where it would not have. It moves only if its inputs' stamps show that to be harmless, and it loses what
//! its stamp owed to tests in the loop. A load cannot tell what that is, so it keeps only what holds of every load.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::alias::{Aliases, Location, Writes};
use super::initialized::{FirstStores, first_stores};
use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{
    Arithmetic, Bounds, Cfg, Field, FieldId, FunctionId, GlobalId, Graph, Kinds, LoopId, Loops, Module, NodeId, Op,
    Presence, Repr, Shape, ShapeKind, Shared, SiteId, Stamp, is_total, transfer,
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
    HOLDER_HAS_PART else "the object may be of a shape that lacks what it reads";
    INDEX_IS_NUMBER else "only a test in the loop shows that its index is a number";
    STAYS_IN_BOUNDS else "before the loop its index may be out of bounds";
}

fn run(module: &Module, function: FunctionId, graph: &mut Shared<Graph>, context: &mut Context) {
    if !graph.has_merges() {
        return;
    }
    let cfg = graph.cfg();
    let loops = graph.loops();
    if loops.all.is_empty() {
        return;
    }
    let aliases = Aliases::new(module);
    let first_stores = &OnceCell::new();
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
    first_stores: &'a OnceCell<FirstStores>,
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
                    match last_unmet(|| self.before_loop(node, runs_at_once, on_every_turn)) {
                        (Some((op, stamp)), _) if context.allow(self.module, function, rule, position) => {
                            context.remark(position, || format!("`{}` moved out of the loop", name()));
                            self.hoist(node, anchor, op, stamp);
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

    /// What the node becomes before the loop, or `None` if it must stay.
    fn before_loop(&self, node: NodeId, runs_at_once: bool, on_every_turn: bool) -> Option<(Op, Stamp)> {
        let graph = &*self.graph;
        let moved = match runs_at_once {
            true => (graph[node].op, graph[node].stamp.clone()),
            false => self.speculate(node, on_every_turn)?,
        };
        let may_move = match Location::read_by(graph, node) {
            Some(location) => self.aliases.survives(graph, location, &self.writes),
            None => requires!(CHECK_IS_UNGUARDED = graph.handler(node).is_none()),
        };
        may_move.then_some(moved)
    }

    /// The same for a node that would run there for nothing.
    fn speculate(&self, node: NodeId, on_every_turn: bool) -> Option<(Op, Stamp)> {
        let (op, known) = (self.graph[node].op, &self.graph[node].stamp);
        let inputs = self.inputs_outside(node);
        let stamps: SmallVec<[Stamp; 2]> = inputs.iter().map(|&input| self.graph[input].stamp.clone()).collect();
        let derived = || transfer(op, &stamps.iter().collect::<SmallVec<[_; 2]>>());
        let outside =
            |bounds| if requires!(STAYS_IN_BOUNDS = bounds == Bounds::Checked) { bounds } else { Bounds::Checked };
        match op {
            // It never runs.
            _ if known.is_empty() => None,
            _ if op.is_pure() => {
                let stamp = derived();
                let stays_integer = Repr::Int.holds(&stamp) || !Repr::Int.holds(known);
                let pays = stays_integer && (on_every_turn || !is_slow(op));
                (pays && requires!(IS_TOTAL = is_total(op, &stamps))).then_some((op, stamp))
            }
            Op::LoadGlobal(global) => {
                requires!(GLOBAL_IS_SET = self.is_set(global, known)).then(|| (op, known.clone()))
            }
            Op::ArrayLength => requires!(LENGTH_OF_ARRAY = stamps[0].kinds() == Kinds::ARRAY).then(|| (op, derived())),
            Op::LoadField(field, _) => self.speculate_field(field, &inputs),
            // Only the arrays that got here are proved to have no getters for elements.
            Op::LoadElement(_)
                if self.module.builtins().reflects
                    && !self.graph[self.graph.input(node, 0)].stamp.includes(&stamps[0]) =>
            {
                None
            }
            Op::LoadElement(bounds) => self
                .is_safe_load(&inputs, |site| site.kinds() == Kinds::ARRAY)
                .then(|| (Op::LoadElement(outside(bounds)), self.module.any_element(&stamps[0]))),
            Op::LoadTyped(kind, bounds) => self
                .is_safe_load(&inputs, |site| self.module.shape_of(site).kind == ShapeKind::Typed(kind))
                .then(|| (Op::LoadTyped(kind, outside(bounds)), Stamp::of_typed_element(kind).with(Kinds::UNDEFINED))),
            _ => None,
        }
    }

    /// A public property may be absent even from a settled slot, since it can be deleted.
    fn speculate_field(&self, field: FieldId, inputs: &[NodeId]) -> Option<(Op, Stamp)> {
        let Field { key, holder, starts_unset, .. } = &self.module.fields[field];
        let is_public = self.module.key(*key).is_visible();
        let has_field = |site| {
            let Shape { slots, settled, .. } = self.module.shape_of(site);
            slots[..if is_public { slots.len() } else { *settled as usize }].iter().any(|slot| slot.field == field)
        };
        (!starts_unset && self.is_safe_load(inputs, has_field)).then(|| match is_public {
            true => (Op::LoadField(field, Presence::Maybe), holder.stamp.with(Kinds::UNDEFINED)),
            false => (Op::LoadField(field, Presence::Sure), holder.stamp.clone()),
        })
    }

    /// Whether the global has a value of this stamp before the loop.
    fn is_set(&self, global: GlobalId, known: &Stamp) -> bool {
        let first_store = || self.first_stores.get_or_init(|| first_stores(self.graph, self.cfg)).get(&global);
        let preheader = self.loops.all[self.id].preheader;
        known.includes(&Stamp::of_constant(&self.module.globals[global].initial))
            || self.module.is_set_in(global, self.function)
            || first_store().is_some_and(|&store| self.cfg.dominates(self.graph.block_of(store), preheader))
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
    fn hoist(&mut self, node: NodeId, anchor: NodeId, op: Op, stamp: Stamp) {
        let inputs = self.inputs_outside(node);
        let hoisted = self.graph.insert_before(anchor, op, &inputs);
        (self.graph[hoisted].stamp, self.graph[hoisted].position) = (stamp, self.graph[node].position);
        self.graph.forward(node, hoisted);
    }
}

/// Too slow to run in case a rare path wants it.
fn is_slow(op: Op) -> bool {
    matches!(op, Op::Arithmetic(Arithmetic::Pow) | Op::Math(_) | Op::ToString | Op::CompareStrings(_) | Op::CharAt)
}
