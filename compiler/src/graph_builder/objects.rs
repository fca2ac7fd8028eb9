//! Shapes and sites.

use std::sync::Arc;

use playc_syntax::{Position, TypedKind};

use super::Builder;
use crate::ir::{Constant, KeyId, PropertyKey, Prototype, Role, Shape, ShapeKind, Site, SiteId, Slot};

/// A slot that has no number yet.
#[derive(Clone, Copy)]
pub struct Entry {
    pub key: KeyId,
    pub role: Role,
    pub enumerable: bool,
}

impl Entry {
    pub fn hidden(key: KeyId) -> Self {
        Self { key, role: Role::Data, enumerable: false }
    }
}

impl Builder<'_> {
    /// An ordinary property: enumerable if its key is public.
    pub fn entry(&mut self, key: PropertyKey, role: Role) -> Entry {
        let enumerable = matches!(key, PropertyKey::Public(_));
        Entry { key: self.module.intern_key(key), role, enumerable }
    }

    pub fn method_entry(&mut self, key: PropertyKey, role: Role) -> Entry {
        Entry { enumerable: false, ..self.entry(key, role) }
    }

    fn slot(&mut self, Entry { key, role, enumerable }: Entry, index: usize) -> Slot {
        Slot { field: self.module.intern_field(key, index as u32), role, enumerable }
    }

    /// A shape whose slots are all settled. With `Prototype::InSlot` they follow that of the prototype.
    pub fn shape(&mut self, kind: ShapeKind, prototype: Prototype, entries: &[Entry]) -> Shape {
        let link = (prototype == Prototype::InSlot).then_some(Entry::hidden(KeyId::PROTOTYPE));
        let entries = link.into_iter().chain(entries.iter().copied());
        let slots: Vec<Slot> = entries.enumerate().map(|(index, entry)| self.slot(entry, index)).collect();
        Shape { kind, prototype, settled: slots.len() as u32, slots, builtin: None, is_fixed: false }
    }

    /// Equal shapes are one shape.
    pub fn site(&mut self, shape: Shape, name: impl Into<Arc<str>>, position: Position) -> SiteId {
        let kinds = shape.kind.kinds();
        let shape = *self.shapes.entry(shape).or_insert_with_key(|shape| self.module.shapes.push(shape.clone()));
        self.module.sites.push(kinds, Site { shape, name: name.into(), position, contents: None })
    }

    pub fn array_site(&mut self, position: Position) -> SiteId {
        let prototype = Prototype::Static(self.builtin_prototype("Array"));
        let shape = self.shape(ShapeKind::Array, prototype, &[]);
        self.site(shape, "array", position)
    }

    pub fn typed_site(&mut self, kind: TypedKind, position: Position) -> SiteId {
        let prototype = Prototype::Static(self.builtin_prototype(kind.name()));
        let shape = self.shape(ShapeKind::Typed(kind), prototype, &[]);
        self.site(shape, kind.name(), position)
    }

    pub fn plain_site(&mut self, entries: &[Entry], position: Position) -> SiteId {
        let prototype = Prototype::Static(self.builtin_prototype("Object"));
        let shape = self.shape(ShapeKind::Plain, prototype, entries);
        self.site(shape, "object", position)
    }

    /// A static object, as yet without slots. `builtin` is its name in Node if it belongs to the library.
    pub fn static_object(
        &mut self,
        kind: ShapeKind,
        prototype: Prototype,
        name: Arc<str>,
        position: Position,
    ) -> SiteId {
        let builtin = (!position.is_known()).then(|| name.clone());
        let shape =
            self.module.shapes.push(Shape { kind, prototype, slots: Vec::new(), settled: 0, builtin, is_fixed: false });
        self.module.sites.push(kind.kinds(), Site { shape, name, position, contents: Some(Vec::new()) })
    }

    pub fn add_slot(&mut self, object: SiteId, entry: Entry, value: Constant) {
        let index = self.module.shape_of(object).slots.len();
        let slot = self.slot(entry, index);
        let site = &mut self.module.sites[object];
        let shape = &mut self.module.shapes[site.shape];
        shape.slots.push(slot);
        shape.settled += u32::from(shape.settled as usize == index && value != Constant::Hole);
        site.contents.as_mut().expect("a static object").push(value);
    }
}
