//! Shapes and sites.

use std::sync::Arc;

use playc_syntax::{Position, TypedKind};

use super::ModuleBuilder;
use crate::ir::{Constant, KeyId, Kinds, NewSlot, PropertyKey, Prototype, Role, Shape, ShapeKind, Site, SiteId};

impl ModuleBuilder<'_> {
    /// An ordinary property: enumerable if reflection sees its key.
    pub fn slot(&mut self, key: PropertyKey, role: Role) -> NewSlot {
        let enumerable = key.is_visible();
        NewSlot { role, enumerable, ..NewSlot::listed(self.module.intern_key(key)) }
    }

    pub fn method_slot(&mut self, key: PropertyKey, role: Role) -> NewSlot {
        NewSlot { enumerable: false, ..self.slot(key, role) }
    }

    /// The `prototype` of a class or of a function.
    pub fn prototype_slot(role: Role) -> NewSlot {
        NewSlot { role, configurable: false, ..NewSlot::hidden(KeyId::SHOWN_PROTOTYPE) }
    }

    /// Gives the site a shape of its own, as that of the prototype of a class.
    pub fn mark_prototype(&mut self, site: SiteId, is_fixed: bool) {
        let shape = Shape { is_prototype: true, is_fixed, ..self.module.shape_of(site).clone() };
        if site.is_static() {
            self.module.shapes[self.module.sites[site].shape] = shape;
        } else {
            self.module.sites[site].shape = self.module.shapes.push(shape);
        }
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
        self.module.sites.push(kind.kinds(), Site::new(shape, name.into(), position, None))
    }

    pub fn array_site(&mut self, position: Position) -> SiteId {
        let prototype = Prototype::Static(self.builtin_prototype("Array"));
        self.site(ShapeKind::Array, prototype, &[], "array", position)
    }

    pub fn static_array(&mut self, elements: Vec<Constant>, position: Position) -> SiteId {
        let prototype = Prototype::Static(self.builtin_prototype("Array"));
        let shape = self.module.shape_with(ShapeKind::Array, prototype, &[]);
        self.module.sites.push(Kinds::ARRAY, Site::new(shape, "column".into(), position, Some(elements)))
    }

    pub fn typed_site(&mut self, kind: TypedKind, position: Position) -> SiteId {
        let prototype = Prototype::Static(self.builtin_prototype(kind.name()));
        self.site(ShapeKind::Typed(kind), prototype, &[], kind.name(), position)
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
        self.module.sites.push(kind.kinds(), Site::new(shape, name, position, Some(Vec::new())))
    }
}
