//! Which stores can change what a load reads.

use playc_syntax::{Service, TypedKind};

use crate::ir::{BlockId, Bounds, FieldId, GlobalId, Graph, Kinds, Memory, Module, NodeId, Op, Stamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Global(GlobalId),
    Field(FieldId),
    Length,
    Element,
    Typed(TypedKind),
}

/// A place in memory. Its nodes are origins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Location {
    pub part: Part,
    pub object: Option<NodeId>,
    /// `None` for an element means any.
    pub index: Option<NodeId>,
}

impl Location {
    fn new(graph: &Graph, part: Part, operands: &[NodeId]) -> Self {
        let origin = |index| operands.get(index).map(|&node| graph.origin(node));
        Self { part, object: origin(0), index: origin(1) }
    }

    pub fn read_by(graph: &Graph, node: NodeId) -> Option<Self> {
        let part = match graph[node].op {
            Op::LoadGlobal(global) => Part::Global(global),
            Op::LoadField(field, _) => Part::Field(field),
            Op::ArrayLength => Part::Length,
            Op::LoadElement(_) => Part::Element,
            Op::LoadTyped(kind, _) => Part::Typed(kind),
            _ => return None,
        };
        Some(Self::new(graph, part, graph.inputs(node)))
    }

    pub fn written_by(graph: &Graph, node: NodeId) -> Option<Self> {
        let (part, operands) = match graph[node].op {
            Op::StoreGlobal(global) => (Part::Global(global), 0),
            Op::StoreField(field, _) => (Part::Field(field), 1),
            Op::Push | Op::Pop | Op::Shift => (Part::Element, 1),
            Op::StoreElement(_) => (Part::Element, 2),
            Op::StoreTyped(kind, _) => (Part::Typed(kind), 2),
            _ => return None,
        };
        Some(Self::new(graph, part, &graph.inputs(node)[..operands]))
    }

    pub fn memory(self) -> Memory {
        match self.part {
            Part::Global(global) => Memory::global(global),
            Part::Field(field) => Memory::field(field),
            Part::Length => Memory::LENGTHS,
            Part::Element => Memory::ELEMENTS,
            Part::Typed(_) => Memory::TYPED_ELEMENTS,
        }
    }
}

/// What some nodes write: stores one by one, and everything else by its effects.
#[derive(Default)]
pub(super) struct Writes {
    stores: Vec<NodeId>,
    others: Memory,
}

impl Writes {
    /// Keeps each question cheap, however large the loop.
    const MOST_STORES: usize = 32;

    pub fn of_blocks(module: &Module, graph: &Graph, blocks: &[BlockId]) -> Self {
        let mut writes = Self::default();
        for node in blocks.iter().flat_map(|&block| graph.nodes(block)) {
            if writes.stores.len() < Self::MOST_STORES && Location::written_by(graph, node).is_some() {
                writes.stores.push(node);
            } else {
                writes.others = writes.others | module.effects(graph, node).writes;
            }
        }
        writes
    }
}

#[derive(Clone, Copy)]
pub(super) struct Aliases {
    /// Whether two typed arrays may share their elements.
    has_subarrays: bool,
}

impl Aliases {
    pub fn new(module: &Module) -> Self {
        let makes_subarray =
            |graph: &Graph| graph.all_nodes().any(|node| matches!(graph[node].op, Op::Service(Service::Subarray, _)));
        Self { has_subarrays: module.functions.values().any(|function| makes_subarray(&function.graph)) }
    }

    pub fn survives(self, graph: &Graph, location: Location, writes: &Writes) -> bool {
        !writes.others.overlaps(location.memory())
            && !writes.stores.iter().any(|&store| self.overwrites(graph, store, location))
    }

    /// `store` is a node that [`Location::written_by`] knows.
    pub fn overwrites(self, graph: &Graph, store: NodeId, location: Location) -> bool {
        let written = Location::written_by(graph, store).expect("a store");
        let resizes = written.part == Part::Element && graph[store].op != Op::StoreElement(Bounds::Proven);
        if written.part != location.part && !(resizes && location.part == Part::Length) {
            return false;
        }
        if self.has_subarrays && matches!(location.part, Part::Typed(_)) && written.object != location.object {
            return true;
        }
        written.object.zip(location.object).is_none_or(|(a, b)| may_be_same_object(graph, a, b))
            && written.index.zip(location.index).is_none_or(|(a, b)| may_be_same_key(&graph[a].stamp, &graph[b].stamp))
    }
}

fn may_be_same_object(graph: &Graph, a: NodeId, b: NodeId) -> bool {
    let is_fresh = |node: NodeId| graph[node].op.site().is_some();
    let predates_all = |node: NodeId| matches!(graph[node].op, Op::Parameter(_));
    let distinct = is_fresh(a) && (is_fresh(b) || predates_all(b)) || predates_all(a) && is_fresh(b);
    a == b || !distinct && graph[a].stamp.intersection(&graph[b].stamp).may_be(Kinds::OBJECT)
}

fn may_be_same_key(a: &Stamp, b: &Stamp) -> bool {
    let overlap = a.span().zip(b.span()).is_some_and(|(a, b)| a.0 <= b.1 && b.0 <= a.1);
    overlap || a.may_be(Kinds::NAN) && b.may_be(Kinds::NAN)
}
