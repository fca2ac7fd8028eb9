//! What a call does to the objects that its caller can see.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::connections::{Connections, Escape, ObjectId, Origin};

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
            Origin::Parameter(index) => Self::Parameter(index),
            Origin::Contents(index) => Self::Contents(index),
            Origin::Allocation(_) | Origin::Result(_) if !connections.is_global(object) => Self::Fresh,
            Origin::Allocation(_) | Origin::Result(_) | Origin::Outside => Self::Outside,
        }
    }

    pub fn parameter(self) -> Option<u32> {
        if let Self::Parameter(index) | Self::Contents(index) = self { Some(index) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effect {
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

impl Effect {
    pub fn subject(self) -> Phantom {
        let (Self::Leaks(it) | Self::Pins(it) | Self::Locks(it) | Self::Returns(it) | Self::Stores { held: it, .. }) =
            self;
        it
    }
}

/// Each effect, with its reason in words if remarks are wanted.
#[derive(Clone, Default)]
pub struct Summary(IndexMap<Effect, String, FxBuildHasher>);

impl Summary {
    pub fn effects(&self) -> impl Iterator<Item = Effect> + '_ {
        self.0.keys().copied()
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.0.contains_key(&effect)
    }

    pub(super) fn add(&mut self, effect: Effect, reason: String) {
        self.0.insert(effect, reason);
    }

    pub(super) fn reason(&self, effect: Effect) -> &str {
        &self.0[&effect]
    }
}

/// The effects that a solved graph shows, each with the object that it is about.
pub(super) fn effects(connections: &Connections) -> Vec<(Effect, ObjectId)> {
    let phantom = |object| Phantom::of(connections, object);
    let mut effects: Vec<_> =
        connections.returned.iter().map(|&object| (Effect::Returns(phantom(object)), object)).collect();
    for (id, object) in &connections.objects {
        let own = phantom(id);
        if own.parameter().is_some() {
            let kept = if object.escape == Escape::Global { Effect::Leaks(own) } else { Effect::Pins(own) };
            effects.extend(object.on_heap.map(|_| (kept, id)));
            effects.extend(object.is_locked.then_some((Effect::Locks(own), id)));
        }
        if matches!(object.escape, Escape::Result | Escape::Argument) {
            effects.extend(
                object.edges.iter().map(|&(_, held)| (Effect::Stores { holder: own, held: phantom(held) }, held)),
            );
        }
    }
    effects
}
