//! `load-elim`: replaces a load by the value that its place is known to hold.
//!
//! ```text
//! StoreField .x p, 1                      StoreField .x p, 1
//! StoreField .y q, 2              =>      StoreField .y q, 2
//! Return (LoadField .x p)                 Return 1
//! ```
//!
//! Allocations, stores and loads each tell what one place holds. That is forgotten at any node that may write there:
//! a store by [`Aliases`], anything else by its effects. Locks and `parallel` write everything, and a write by another
//! thread without them is a data race. A place stays known at a merge if it is known on every way in, and at a loop's
//! header if nothing in the loop may write it.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use playc_syntax::TypedKind;
use smallvec::SmallVec;

use super::alias::{Aliases, Location, MemoryPart, Writes};
use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{BlockId, Bounds, Cfg, FunctionId, Graph, Kinds, Memory, Module, NodeId, Op, Presence, Shared, Stamp};
use crate::tuning::{conditions, last_unmet, requires, thresholds};

pub const PASS: Pass = Pass {
    name: "load-elim",
    phase: Phase::Semantic,
    summary: "replaces loads by values that were stored or loaded before",
    rules: || vec!["repeated-load", "stored-value", "initial-value", "merged-values"],
    run: RunsOn::Function(run),
};

conditions! {
    "load-elim":
    NO_CALL_WRITES else "a call or a generic operation may have written there";
    WAYS_AGREE else "the ways into a merge leave different values there";
    LOAD_HID_NO_HOLE else "the undefined that an earlier load gave may stand for an absent property";
    VALUE_IS_NO_HOLE else "the property may be absent, which reads as undefined";
    ELEMENT_IS_NO_HOLE else "the element may be a hole, which reads as undefined";
    TYPED_STORE_IS_IN_BOUNDS else "a typed array ignores a store out of bounds";
    TYPED_STORE_DOES_NOT_ROUND else "a Float32Array rounds what it is given";
    TYPED_STORE_FITS else "a typed array wraps or clamps what it is given";
}

// These keep the pass linear.
thresholds! {
    "load-elim":
    /// The oldest knowledge goes first.
    MOST_KNOWN = 48;
    DEEPEST_MERGE = 3;
    MOST_INITIAL_ELEMENTS = 8;
}

fn run(module: &Module, function: FunctionId, graph: &mut Shared<Graph>, context: &mut Context) {
    if graph.all_nodes().any(|node| Location::read_by(graph, node).is_some()) {
        let aliases = Aliases::new(module);
        Eliminator { module, function, graph, context, aliases, merges: PrimaryMap::new() }.run();
    }
}

#[derive(Clone, Copy, PartialEq)]
struct KnownPlace {
    location: Location,
    value: Held,
    rule: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
enum Held {
    Node(NodeId),
    Merge(MergeId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct MergeId(u32);
entity_impl!(MergeId);

/// A phi that is made only if a load wants it.
struct Merge {
    block: BlockId,
    values: Vec<Held>,
    depth: usize,
    phi: Option<NodeId>,
}

struct Eliminator<'a> {
    module: &'a Module,
    function: FunctionId,
    graph: &'a mut Graph,
    context: &'a mut Context,
    aliases: Aliases,
    merges: PrimaryMap<MergeId, Merge>,
}

impl Eliminator<'_> {
    fn run(&mut self) {
        let cfg = self.graph.cfg();
        let loops = self.graph.loops();
        let mut at_end = self.graph.block_table::<Vec<KnownPlace>>();
        let mut nodes = Vec::new();
        for &block in cfg.order() {
            let mut known = match loops.innermost(block).map(|id| &loops.all[id]).filter(|each| each.header == block) {
                Some(entered) => {
                    let writes = Writes::of_blocks(self.module, self.graph, &entered.blocks);
                    let mut known = std::mem::take(&mut at_end[entered.preheader]);
                    known.retain(|each| self.aliases.survives(self.graph, each.location, &writes));
                    known
                }
                None => self.merge(&cfg, block, &mut at_end),
            };
            nodes.extend(self.graph.nodes(block));
            for node in nodes.drain(..) {
                let count = known.len();
                self.visit(node, &mut known);
                if known.len() > count {
                    known.drain(..known.len().saturating_sub(MOST_KNOWN.get()));
                }
            }
            at_end[block] = known;
        }
    }

    /// The last block that a way leads to takes its knowledge away.
    fn merge(
        &mut self,
        cfg: &Cfg,
        block: BlockId,
        at_end: &mut SecondaryMap<BlockId, Vec<KnownPlace>>,
    ) -> Vec<KnownPlace> {
        let ways = match *self.graph.predecessors(block) {
            [] => return Vec::new(),
            [from] if self.graph.successors(from).iter().any(|&to| cfg.precedes(block, to)) => {
                return at_end[from].clone();
            }
            [from] => return std::mem::take(&mut at_end[from]),
            ref ways => ways.iter().map(|&from| std::mem::take(&mut at_end[from])).collect::<SmallVec<[_; 4]>>(),
        };
        let mut merged = Vec::with_capacity(ways[0].len());
        for (index, &known) in ways[0].iter().enumerate() {
            // Mostly it stands at the same place on every way.
            let value_from = |way: &Vec<KnownPlace>| {
                Some(way.get(index).into_iter().chain(way).find(|each| each.location == known.location)?.value)
            };
            let Some(values) = ways.iter().map(value_from).collect::<Option<SmallVec<[Held; 4]>>>() else { continue };
            let depth_of = |&value| if let Held::Merge(id) = value { self.merges[id].depth } else { 0 };
            let depth = 1 + values.iter().map(depth_of).max().unwrap_or(0);
            if requires!(WAYS_AGREE = values.iter().all(|&value| value == known.value)) {
                merged.push(known);
            } else if depth <= DEEPEST_MERGE.get() {
                let value = Held::Merge(self.merges.push(Merge { block, values: values.into_vec(), depth, phi: None }));
                merged.push(KnownPlace { value, rule: "merged-values", ..known });
            }
        }
        merged
    }

    fn visit(&mut self, node: NodeId, known: &mut Vec<KnownPlace>) {
        if let Some(location) = Location::read_by(self.graph, node) {
            return self.visit_load(node, location, known);
        }
        if let Some(location) = Location::written_by(self.graph, node) {
            known.retain(|each| each.location != location && !self.aliases.overwrites(self.graph, node, each.location));
            let stored = self.stored_value(node).map(Held::Node);
            return known.extend(stored.map(|value| KnownPlace { location, value, rule: "stored-value" }));
        }
        let writes = self.module.effects(self.graph, node).writes;
        if writes != Memory::NONE {
            known.retain(|each| requires!(NO_CALL_WRITES = !writes.overlaps(each.location.memory())));
        }
        self.note_allocation(node, known);
    }

    fn visit_load(&mut self, load: NodeId, location: Location, known: &mut Vec<KnownPlace>) {
        // What is known of a field is the slot as it is, and this load turns a hole into `undefined`.
        let hides_hole = matches!(self.graph[load].op, Op::LoadField(_, Presence::Maybe));
        let Some(&KnownPlace { value, rule, .. }) = known.iter().find(|each| each.location == location) else {
            if !hides_hole || requires!(LOAD_HID_NO_HOLE = !self.graph[load].stamp.may_be(Kinds::UNDEFINED)) {
                known.push(KnownPlace { location, value: Held::Node(load), rule: "repeated-load" });
            }
            return;
        };
        let position = self.graph[load].position;
        let (is_exact, unmet) = last_unmet(|| !hides_hole || requires!(VALUE_IS_NO_HOLE = !self.may_be_hole(value)));
        self.context.remark_unmet(position, unmet, || "the load stays".into());
        if is_exact && self.context.allow(self.module, self.function, rule, position) {
            self.context.remark(position, || "load removed: its value is already known".into());
            let value = self.materialize(value);
            self.graph.forward(load, value);
        }
    }

    fn may_be_hole(&self, value: Held) -> bool {
        match value {
            Held::Node(node) => self.graph[node].stamp.may_be(Kinds::HOLE),
            Held::Merge(id) => self.merges[id].values.iter().any(|&value| self.may_be_hole(value)),
        }
    }

    fn materialize(&mut self, value: Held) -> NodeId {
        let id = match value {
            Held::Node(node) => return node,
            Held::Merge(id) => id,
        };
        self.merges[id].phi.unwrap_or_else(|| {
            let inputs: Vec<NodeId> =
                self.merges[id].values.clone().into_iter().map(|each| self.materialize(each)).collect();
            let merge = &mut self.merges[id];
            *merge.phi.insert(self.graph.add_phi(merge.block, &inputs))
        })
    }

    /// What a load from the same place would give just after the store.
    fn stored_value(&self, store: NodeId) -> Option<NodeId> {
        let value = *self.graph.inputs(store).last()?;
        let stamp = &self.graph[value].stamp;
        let reads_back = match self.graph[store].op {
            Op::StoreGlobal(_) | Op::StoreField(..) => true,
            Op::StoreElement(_) => requires!(ELEMENT_IS_NO_HOLE = !stamp.may_be(Kinds::HOLE)),
            Op::StoreTyped(kind, bounds) => requires!(
                TYPED_STORE_IS_IN_BOUNDS = bounds == Bounds::Proven,
                TYPED_STORE_DOES_NOT_ROUND = kind != TypedKind::Float32,
                TYPED_STORE_FITS = Stamp::of_typed_element(kind).includes(stamp),
            ),
            _ => false,
        };
        reads_back.then_some(value)
    }

    fn note_allocation(&mut self, node: NodeId, known: &mut Vec<KnownPlace>) {
        let graph = &mut *self.graph;
        let mut note = |graph: &Graph, part, index, value: NodeId| {
            let stamp = &graph[value].stamp;
            let is_field = matches!(part, MemoryPart::Field(_));
            if requires!(ELEMENT_IS_NO_HOLE = is_field || !stamp.may_be(Kinds::HOLE)) {
                let location = Location { part, object: Some(node), index };
                known.push(KnownPlace { location, value: Held::Node(value), rule: "initial-value" });
            }
        };
        match graph[node].op {
            Op::New(site) => {
                for (slot, &value) in self.module.shape_of(site).slots.iter().zip(graph.inputs(node)) {
                    note(graph, MemoryPart::Field(slot.field), None, value);
                }
            }
            Op::NewArray(_) => {
                let count = graph.inputs(node).len();
                for index in 0..count.min(MOST_INITIAL_ELEMENTS.get()) {
                    let key = graph.number(index as f64);
                    note(graph, MemoryPart::Element, Some(key), graph.input(node, index));
                }
                let length = graph.number(count as f64);
                note(graph, MemoryPart::Length, None, length);
            }
            Op::NewSized(site) if site.kinds() == Kinds::ARRAY => {
                note(graph, MemoryPart::Length, None, graph.input(node, 0))
            }
            _ => {}
        }
    }
}
