//! How shapes are made. Every shape is another one with a key more, back to one that has only a kind and a prototype.
//!
//! ```text
//! (plain, Object.prototype) -x-> { x } -y-> { x, y }      the literal `{ x, y }`
//!                           \                  \-z?-> { x, y, z? }      and later `point.z = 1`
//!                            \-x?-> { x? }      `const o = {}; o.x = 1`
//! ```
//!
//! Equal transitions lead to the same shape, and a derived shape keeps the fields of its base. Only the end of a path
//! that somebody asks for becomes a [`Shape`], so a path costs its length.

use std::hash::{Hash, Hasher};

use cranelift_entity::{EntityRef, entity_impl};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Constant, KeyId, Module, PropertyKey, Prototype, Role, Shape, ShapeId, ShapeKind, SiteId, Slot};

/// When a slot gets its property.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arrival {
    /// Before anything can look at the object.
    Settled,
    /// Perhaps later, as the text of its class suggests.
    Expected,
    /// Perhaps later, as inference has seen. Code may have told this shape's base from one that expects the key, so the
    /// two stay different shapes.
    Inferred,
}

/// What a transition adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NewSlot {
    pub key: KeyId,
    pub role: Role,
    pub enumerable: bool,
    pub configurable: bool,
    pub arrival: Arrival,
}

impl NewSlot {
    /// An ordinary property of a literal.
    pub fn listed(key: KeyId) -> Self {
        Self { key, role: Role::Data, enumerable: true, configurable: true, arrival: Arrival::Settled }
    }

    pub fn hidden(key: KeyId) -> Self {
        Self { enumerable: false, ..Self::listed(key) }
    }

    /// The same, for a slot that first holds this.
    #[must_use]
    pub fn holding(self, first: &Constant) -> Self {
        if *first == Constant::Hole { self.arriving(Arrival::Expected) } else { self }
    }

    #[must_use]
    pub fn arriving(self, arrival: Arrival) -> Self {
        Self { arrival, ..self }
    }
}

/// The last transition of a path, which stands for all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct TransitionId(u32);
entity_impl!(TransitionId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Transition {
    Start(ShapeKind, Prototype),
    Add(TransitionId, NewSlot),
}

#[derive(Clone, Debug, Default)]
pub struct Transitions {
    tree: IndexSet<Transition, FxBuildHasher>,
    shapes: FxHashMap<TransitionId, ShapeId>,
    paths: FxHashMap<ShapeId, TransitionId>,
}

impl Hash for Transitions {
    /// The rest follows from the module's shapes.
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.tree.as_slice().hash(state);
    }
}

impl Transitions {
    fn take(&mut self, transition: Transition) -> TransitionId {
        TransitionId::new(self.tree.insert_full(transition).0)
    }
}

impl Shape {
    pub fn without_slots(kind: ShapeKind, prototype: Prototype) -> Self {
        Self {
            kind,
            prototype,
            slots: Vec::new(),
            settled: 0,
            builtin: None,
            lacking: None,
            lacks_listed: false,
            is_fixed: false,
            is_prototype: false,
        }
    }
}

impl Module {
    /// The slots follow that of the prototype, if that is not static.
    pub fn shape_with(&mut self, kind: ShapeKind, prototype: Prototype, slots: &[NewSlot]) -> ShapeId {
        let start = self.transitions.take(Transition::Start(kind, prototype));
        let link =
            matches!(prototype, Prototype::InSlot | Prototype::Chosen).then_some(NewSlot::hidden(KeyId::PROTOTYPE));
        self.follow(start, link.iter().chain(slots), |_| Shape::without_slots(kind, prototype))
    }

    /// `base` is not the shape of a static object, and lacks the keys.
    pub fn derive_shape(&mut self, base: ShapeId, slots: &[NewSlot]) -> ShapeId {
        self.follow(self.transitions.paths[&base], slots.iter(), |module| module.shapes[base].clone())
    }

    /// Nothing else has the shape of a static object, so it takes the transition in place.
    pub fn extend_static(&mut self, object: SiteId, slot: NewSlot, value: Constant) {
        self.add_slot(self.sites[object].shape, slot.holding(&value));
        self.sites[object].contents.as_mut().expect("a static object").push(value);
    }

    /// Puts the slots of a static object in order, before any code names their fields.
    pub fn sort_static<K: Ord>(&mut self, object: SiteId, rank: impl Fn(&PropertyKey) -> K) {
        let shape = self.sites[object].shape;
        let contents = self.sites[object].contents.replace(Vec::new()).expect("a static object");
        let mut slots: Vec<_> = std::mem::take(&mut self.shapes[shape].slots).into_iter().zip(contents).collect();
        slots.sort_by_cached_key(|(slot, _)| rank(self.key(self.fields[slot.field].key)));
        self.shapes[shape].settled = 0;
        for (Slot { field, role, enumerable, configurable }, value) in slots {
            self.extend_static(
                object,
                NewSlot { role, enumerable, configurable, ..NewSlot::listed(self.fields[field].key) },
                value,
            );
        }
    }

    fn follow<'a>(
        &mut self,
        start: TransitionId,
        slots: impl Iterator<Item = &'a NewSlot> + Clone,
        base: impl FnOnce(&Self) -> Shape,
    ) -> ShapeId {
        let end = slots.clone().fold(start, |path, &slot| self.transitions.take(Transition::Add(path, slot)));
        if let Some(&known) = self.transitions.shapes.get(&end) {
            return known;
        }
        let base = base(self);
        let shape = self.shapes.push(base);
        slots.for_each(|&slot| self.add_slot(shape, slot));
        self.transitions.shapes.insert(end, shape);
        self.transitions.paths.insert(shape, end);
        shape
    }

    fn add_slot(&mut self, shape: ShapeId, NewSlot { key, role, enumerable, configurable, arrival }: NewSlot) {
        let index = self.shapes[shape].slots.len() as u32;
        let field = self.intern_field(key, index);
        let shape = &mut self.shapes[shape];
        shape.slots.push(Slot { field, role, enumerable, configurable });
        shape.settled += u32::from(shape.settled == index && arrival == Arrival::Settled);
    }
}
