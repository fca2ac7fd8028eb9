//! The connection graph of one function.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use smallvec::SmallVec;

use super::CallEffect;
use crate::ir::{FieldId, FunctionId, NodeId};
use crate::tuning::{conditions, requires, thresholds};

conditions! {
    "escape":
    HOLDER_IS_LOCAL else "it is stored in an object that has escaped";
    DROPPED_EDGE_IS_GLOBAL else "its holder has too many edges to keep track of it";
}

// An object that would be one too many in a set, or among the fields of another, escapes instead.
thresholds! {
    "escape":
    LARGEST_SET = 24;
    MOST_EDGES = 48;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(u32);
entity_impl!(ObjectId, "object");

pub type ObjectSet = SmallVec<[ObjectId; 4]>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Provenance {
    /// All that globals and other threads can reach.
    Outside,
    Parameter(u32),
    /// All that a parameter leads to by one field or more.
    Contents(u32),
    Allocation(NodeId),
    /// What a call makes and hands back, in its result or in its arguments.
    Result(NodeId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Field(FieldId),
    Element,
    /// Any field or element.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Escape {
    None,
    /// It outlives the frame as the result, which no other thread sees before the call has returned.
    Result,
    /// It is an argument, or is stored in one: the caller knows how far it gets.
    Argument,
    Global,
}

/// One link in the chain behind a verdict.
#[derive(Clone, Copy)]
pub enum EscapeCause {
    /// This operation has it as an input.
    Use(NodeId),
    /// This operation stores it in that value, which is outside.
    Stored {
        by: NodeId,
        holder: NodeId,
    },
    Call {
        call: NodeId,
        callee: FunctionId,
        effect: CallEffect,
    },
    HeldBy(ObjectId),
    Returned,
    NextTurn,
    UnknownSize,
    NoRoom,
    TooComplex,
}

#[derive(Clone)]
pub struct AbstractObject {
    pub origin: Provenance,
    pub edges: SmallVec<[(Edge, ObjectId); 2]>,
    pub escape: Escape,
    /// Why it cannot live in a frame, if it cannot.
    pub on_heap: Option<EscapeCause>,
    pub is_locked: bool,
}

#[derive(Clone, Default)]
pub struct Connections {
    pub objects: PrimaryMap<ObjectId, AbstractObject>,
    pub points_to: SecondaryMap<NodeId, ObjectSet>,
    pub returned: ObjectSet,
    /// Set whenever the graph grows.
    pub(super) grew: bool,
}

impl Connections {
    pub const OUTSIDE: ObjectId = ObjectId(0);

    pub(super) fn new() -> Self {
        let mut connections = Self::default();
        connections.add(Provenance::Outside);
        connections.objects[Self::OUTSIDE].escape = Escape::Global;
        connections
    }

    /// A parameter's contents come right after it.
    pub(super) fn add(&mut self, origin: Provenance) -> ObjectId {
        let object =
            AbstractObject { origin, edges: SmallVec::new(), escape: Escape::None, on_heap: None, is_locked: false };
        let id = self.objects.push(object);
        if let Provenance::Parameter(index) = origin {
            self.add(Provenance::Contents(index));
        }
        id
    }

    /// Each allocation, with its node in the function's graph.
    pub fn allocations(&self) -> impl Iterator<Item = (ObjectId, NodeId)> + '_ {
        self.objects.iter().filter_map(|(id, object)| match object.origin {
            Provenance::Allocation(node) => Some((id, node)),
            _ => None,
        })
    }

    pub(super) fn is_global(&self, object: ObjectId) -> bool {
        self.objects[object].escape == Escape::Global
    }

    /// What others have stored in an object.
    fn unseen_contents(&self, object: ObjectId) -> Option<ObjectId> {
        match self.objects[object].origin {
            _ if self.is_global(object) => Some(Self::OUTSIDE),
            Provenance::Parameter(_) => Some(ObjectId(object.0 + 1)),
            Provenance::Contents(_) => Some(object),
            Provenance::Outside | Provenance::Allocation(_) | Provenance::Result(_) => None,
        }
    }

    pub fn contents(&self, object: ObjectId, wanted: Edge) -> impl Iterator<Item = ObjectId> + '_ {
        let edges = self.objects[object].edges.iter();
        let matching = edges.filter(move |&&(edge, _)| edge == wanted || edge == Edge::Any || wanted == Edge::Any);
        matching.map(|&(_, held)| held).chain(self.unseen_contents(object))
    }

    /// All that these objects lead to by one edge or more; `None` if that is too much to list.
    pub fn reachable(&self, from: &[ObjectId]) -> Option<ObjectSet> {
        let mut found = ObjectSet::new();
        let mut pending = ObjectSet::from_slice(from);
        while let Some(holder) = pending.pop() {
            for held in self.contents(holder, Edge::Any) {
                let held = if self.is_global(held) { Self::OUTSIDE } else { held };
                if !found.contains(&held) {
                    found.push(held);
                    pending.push(held);
                }
            }
            if found.len() > LARGEST_SET.get() {
                return None;
            }
        }
        Some(found)
    }

    /// Says whether the set grew.
    pub(super) fn insert(&mut self, set: &mut ObjectSet, object: ObjectId) -> bool {
        if set.len() >= LARGEST_SET.get() && !set.contains(&object) {
            self.leak(object, EscapeCause::TooComplex);
        }
        let object = if self.is_global(object) { Self::OUTSIDE } else { object };
        let is_new = !set.contains(&object);
        set.extend(is_new.then_some(object));
        is_new
    }

    /// `cause` explains the escape, should the holder be outside.
    pub(super) fn connect(&mut self, holder: ObjectId, mut edge: Edge, mut held: ObjectId, cause: EscapeCause) {
        let edges = &self.objects[holder].edges;
        if !requires!(HOLDER_IS_LOCAL = !self.is_global(holder)) {
            return self.leak(held, if holder == Self::OUTSIDE { cause } else { EscapeCause::HeldBy(holder) });
        } else if edges.contains(&(edge, held)) {
            return;
        } else if edges.len() >= MOST_EDGES.get() {
            if !requires!(DROPPED_EDGE_IS_GLOBAL = self.is_global(held)) {
                self.leak(held, EscapeCause::TooComplex);
            }
            (edge, held) = (Edge::Any, Self::OUTSIDE);
        }
        let edges = &mut self.objects[holder].edges;
        if !edges.contains(&(edge, held)) {
            edges.push((edge, held));
            self.grew = true;
        }
    }

    /// Makes an object escape globally, with all that it leads to.
    pub(super) fn leak(&mut self, object: ObjectId, cause: EscapeCause) {
        let mut pending = SmallVec::<[_; 4]>::from_slice(&[(object, cause)]);
        while let Some((object, cause)) = pending.pop() {
            if !self.is_global(object) {
                // This only saves sweeps: the next would make each edge again, from a holder that is now global.
                pending.extend(self.contents(object, Edge::Any).map(|held| (held, EscapeCause::HeldBy(object))));
                (self.objects[object].escape, self.objects[object].on_heap) = (Escape::Global, Some(cause));
                self.grew = true;
            }
        }
    }

    /// Keeps an object out of frames, though it does not escape.
    pub(super) fn pin(&mut self, object: ObjectId, cause: EscapeCause) {
        self.objects[object].on_heap.get_or_insert(cause);
    }
}
