//! Which stores can change what a load reads.

use playc_syntax::{Service, TypedKind};

use crate::ir::{BlockId, Bounds, FieldId, GlobalId, Graph, Kinds, Memory, Module, NodeId, Op};
use crate::tuning::{conditions, requires, thresholds};

conditions! {
    "alias":
    NO_CALL_WRITES else "a call or a generic operation in the loop may write what it reads";
    STORE_KEEPS_LENGTH else "a store may change the length of an array";
    NO_SUBARRAYS else "two typed arrays may share their elements";
    NO_VIEWS else "typed arrays of different kinds may share a buffer";
    OTHER_IS_NOT_THE_NEW else "a new object may have reached the other name";
    SITES_ARE_APART else "a store may reach the same object";
    INDICES_ARE_APART else "a store may have the same index";
    INDICES_ARE_NOT_NAN else "both indices may be NaN, which is one key";
}

thresholds! {
    "alias":
    /// The stores of a loop that are judged one by one. This keeps each question cheap, however large the loop.
    MOST_STORES = 32;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MemoryPart {
    Global(GlobalId),
    Field(FieldId),
    Length,
    Element,
    Typed(TypedKind),
}

/// A place in memory. Its nodes are origins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Location {
    pub part: MemoryPart,
    pub object: Option<NodeId>,
    /// `None` for an element means any.
    pub index: Option<NodeId>,
}

impl Location {
    fn new(graph: &Graph, part: MemoryPart, operands: &[NodeId]) -> Self {
        let origin = |index| operands.get(index).map(|&node| graph.origin(node));
        Self { part, object: origin(0), index: origin(1) }
    }

    pub fn read_by(graph: &Graph, node: NodeId) -> Option<Self> {
        let part = match graph[node].op {
            Op::LoadGlobal(global) => MemoryPart::Global(global),
            Op::LoadField(field, _) => MemoryPart::Field(field),
            Op::ArrayLength => MemoryPart::Length,
            Op::LoadElement(_) => MemoryPart::Element,
            Op::LoadTyped(kind, _) => MemoryPart::Typed(kind),
            _ => return None,
        };
        Some(Self::new(graph, part, graph.inputs(node)))
    }

    pub fn written_by(graph: &Graph, node: NodeId) -> Option<Self> {
        let (part, operands) = match graph[node].op {
            Op::StoreGlobal(global) => (MemoryPart::Global(global), 0),
            Op::StoreField(field, _) => (MemoryPart::Field(field), 1),
            Op::Push | Op::Pop | Op::Shift => (MemoryPart::Element, 1),
            Op::StoreElement(_) => (MemoryPart::Element, 2),
            Op::StoreTyped(kind, _) => (MemoryPart::Typed(kind), 2),
            _ => return None,
        };
        Some(Self::new(graph, part, &graph.inputs(node)[..operands]))
    }

    pub fn memory(self) -> Memory {
        match self.part {
            MemoryPart::Global(global) => Memory::global(global),
            MemoryPart::Field(field) => Memory::field(field),
            MemoryPart::Length => Memory::LENGTHS,
            MemoryPart::Element => Memory::ELEMENTS,
            MemoryPart::Typed(_) => Memory::TYPED_ELEMENTS,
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
    pub fn of_blocks(module: &Module, graph: &Graph, blocks: &[BlockId]) -> Self {
        let mut writes = Self::default();
        for node in blocks.iter().flat_map(|&block| graph.nodes(block)) {
            if writes.stores.len() < MOST_STORES.get() && Location::written_by(graph, node).is_some() {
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
    has_views: bool,
}

impl Aliases {
    pub fn new(module: &Module) -> Self {
        Self { has_subarrays: module.has_subarrays || module.has_views, has_views: module.has_views }
    }

    /// Records in the module what [`Aliases::new`] needs to know of all its functions.
    pub fn survey(module: &mut Module) {
        let calls = |graph: &Graph, wanted| graph.all_nodes().any(|node| graph[node].op == Op::Service(wanted, None));
        [module.has_subarrays, module.has_views] = [Service::Subarray, Service::View]
            .map(|service| module.functions.values().any(|function| calls(&function.graph, service)));
    }

    pub fn survives(self, graph: &Graph, location: Location, writes: &Writes) -> bool {
        !writes.stores.iter().any(|&store| self.overwrites(graph, store, location))
            && requires!(NO_CALL_WRITES = !writes.others.overlaps(location.memory()))
    }

    /// `store` is a node that [`Location::written_by`] knows.
    pub fn overwrites(self, graph: &Graph, store: NodeId, location: Location) -> bool {
        let written = Location::written_by(graph, store).expect("a store");
        let objects_differ = || written.object.zip(location.object).is_some_and(|(a, b)| objects_differ(graph, a, b));
        let indices_differ = || written.index.zip(location.index).is_some_and(|(a, b)| indices_differ(graph, a, b));
        let is_spared = match (written.part, location.part) {
            (MemoryPart::Element, MemoryPart::Length) => {
                objects_differ() || requires!(STORE_KEEPS_LENGTH = graph[store].op == Op::StoreElement(Bounds::Proven))
            }
            (MemoryPart::Typed(stored), MemoryPart::Typed(read)) if stored != read => {
                requires!(NO_VIEWS = !self.has_views)
            }
            (stored, read) if stored != read => true,
            (MemoryPart::Typed(_), _) if written.object != location.object => {
                (objects_differ() || indices_differ()) && requires!(NO_SUBARRAYS = !self.has_subarrays)
            }
            _ => objects_differ() || indices_differ(),
        };
        !is_spared
    }
}

fn objects_differ(graph: &Graph, a: NodeId, b: NodeId) -> bool {
    let is_new = |node: NodeId| graph[node].op.site().is_some();
    // Neither an allocation nor a parameter is ever a second name for what this call has made.
    let is_no_alias = |node: NodeId| is_new(node) || matches!(graph[node].op, Op::Parameter(_));
    let by_age = || (is_new(a) || is_new(b)) && requires!(OTHER_IS_NOT_THE_NEW = is_no_alias(a) && is_no_alias(b));
    let by_site = || requires!(SITES_ARE_APART = !graph[a].stamp.intersection(&graph[b].stamp).may_be(Kinds::OBJECT));
    a != b && (by_age() || by_site())
}

fn indices_differ(graph: &Graph, a: NodeId, b: NodeId) -> bool {
    let (a, b) = (&graph[a].stamp, &graph[b].stamp);
    requires!(
        INDICES_ARE_APART = a.span().zip(b.span()).is_none_or(|(a, b)| a.1 < b.0 || b.1 < a.0),
        INDICES_ARE_NOT_NAN = !a.may_be(Kinds::NAN) || !b.may_be(Kinds::NAN),
    )
}
