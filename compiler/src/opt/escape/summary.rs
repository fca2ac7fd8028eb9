//! What a call does to the objects that its caller can see.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::connections::{Connections, Escape, ObjectId, Provenance};

/// The objects of a callee's graph, as a caller knows them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Phantom {
    Outside,
    /// All that the call makes and leaves behind. It is on the heap.
    Fresh,
    Parameter(u32),
    Contents(u32),
}

impl Phantom {
    pub fn of(connections: &Connections, object: ObjectId) -> Self {
        match connections.objects[object].origin {
            Provenance::Parameter(index) => Self::Parameter(index),
            Provenance::Contents(index) => Self::Contents(index),
            Provenance::Allocation(_) | Provenance::Result(_) if !connections.is_global(object) => Self::Fresh,
            Provenance::Allocation(_) | Provenance::Result(_) | Provenance::Outside => Self::Outside,
        }
    }

    pub fn parameter(self) -> Option<u32> {
        if let Self::Parameter(index) | Self::Contents(index) = self { Some(index) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum CallEffect {
    Leaks(Phantom),
    /// It does not escape, but something on the heap refers to it for a while.
    Pins(Phantom),
    Locks(Phantom),
    Returns(Phantom),
    Stores {
        holder: Phantom,
        held: Phantom,
    },
}

impl CallEffect {
    pub fn subject(self) -> Phantom {
        let (Self::Leaks(it) | Self::Pins(it) | Self::Locks(it) | Self::Returns(it) | Self::Stores { held: it, .. }) =
            self;
        it
    }
}

/// Each effect, with its reason in words if remarks are wanted.
#[derive(Clone, Default)]
pub struct CallSummary(IndexMap<CallEffect, String, FxBuildHasher>);

impl CallSummary {
    pub fn effects(&self) -> impl Iterator<Item = CallEffect> + '_ {
        self.0.keys().copied()
    }

    pub fn has(&self, effect: CallEffect) -> bool {
        self.0.contains_key(&effect)
    }

    pub(super) fn add(&mut self, effect: CallEffect, reason: String) {
        self.0.insert(effect, reason);
    }

    pub(super) fn reason(&self, effect: CallEffect) -> &str {
        &self.0[&effect]
    }
}

/// The effects that a solved graph shows, each with the object that it is about.
pub(super) fn effects(connections: &Connections) -> Vec<(CallEffect, ObjectId)> {
    let phantom = |object| Phantom::of(connections, object);
    let mut effects: Vec<_> =
        connections.returned.iter().map(|&object| (CallEffect::Returns(phantom(object)), object)).collect();
    for (id, object) in &connections.objects {
        let own = phantom(id);
        if own.parameter().is_some() {
            let kept = if object.escape == Escape::Global { CallEffect::Leaks(own) } else { CallEffect::Pins(own) };
            effects.extend(object.on_heap.map(|_| (kept, id)));
            effects.extend(object.is_locked.then_some((CallEffect::Locks(own), id)));
        }
        if matches!(object.escape, Escape::Result | Escape::Argument) {
            effects.extend(
                object.edges.iter().map(|&(_, held)| (CallEffect::Stores { holder: own, held: phantom(held) }, held)),
            );
        }
    }
    effects
}
