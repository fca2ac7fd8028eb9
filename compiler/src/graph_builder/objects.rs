//! Shapes and sites.

use std::sync::Arc;

use playc_syntax::{Position, TypedKind};

use super::ModuleBuilder;
use crate::ir::{Constant, Kinds, NewSlot, PropertyKey, Prototype, Role, Shape, ShapeKind, Site, SiteId};

impl ModuleBuilder<'_> {
    /// An ordinary property: enumerable if its key is public.
    pub fn slot(&mut self, key: PropertyKey, role: Role) -> NewSlot {
        let enumerable = matches!(key, PropertyKey::Public(_));
        NewSlot { role, enumerable, ..NewSlot::listed(self.module.intern_key(key)) }
    }

    pub fn method_slot(&mut self, key: PropertyKey, role: Role) -> NewSlot {
        NewSlot { enumerable: false, ..self.slot(key, role) }
    }

    pub fn site(
        &mut self,
        kind: ShapeKind,
        prototype: Prototype,
        slots: &[NewSlot],
        name: impl Into<Arc<str>>,
        position: Position,
    ) -> SiteId {
        let shape = self.module.shape_with(kind, prototype, slots);
        self.module.sites.push(kind.kinds(), Site { shape, name: name.into(), position, contents: None })
    }

    pub fn array_site(&mut self, position: Position) -> SiteId {
        let prototype = Prototype::Static(self.builtin_prototype("Array"));
        self.site(ShapeKind::Array, prototype, &[], "array", position)
    }

    pub fn static_array(&mut self, elements: Vec<Constant>, position: Position) -> SiteId {
        let prototype = Prototype::Static(self.builtin_prototype("Array"));
        let shape = self.module.shape_with(ShapeKind::Array, prototype, &[]);
        self.module.sites.push(Kinds::ARRAY, Site { shape, name: "column".into(), position, contents: Some(elements) })
    }

    pub fn typed_site(&mut self, kind: TypedKind, position: Position) -> SiteId {
        let prototype = Prototype::Static(self.builtin_prototype(kind.name()));
        self.site(ShapeKind::Typed(kind), prototype, &[], kind.name(), position)
    }

    pub fn plain_site(&mut self, slots: &[NewSlot], position: Position) -> SiteId {
        let prototype = Prototype::Static(self.builtin_prototype("Object"));
        self.site(ShapeKind::Plain, prototype, slots, "object", position)
    }

    /// A static object, as yet without slots. One of the library has the name that Node gives it.
    pub fn static_object(
        &mut self,
        kind: ShapeKind,
        prototype: Prototype,
        name: Arc<str>,
        position: Position,
    ) -> SiteId {
        let builtin = (!position.is_known()).then(|| name.clone());
        let shape = self.module.shapes.push(Shape { builtin, ..Shape::without_slots(kind, prototype) });
        self.module.sites.push(kind.kinds(), Site { shape, name, position, contents: Some(Vec::new()) })
    }
}
