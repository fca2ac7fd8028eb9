//! Class definitions.

use playc_syntax::Service;
use playc_syntax::ast::*;
use rustc_hash::FxHashMap;

use super::BodyBuilder;
use crate::graph_builder::analysis::{ClassRef, Definition, Parent, RoutineId, initial_value};
use crate::graph_builder::classes::{Content, class_name, preset_fields};
use crate::graph_builder::keys::{class_methods, computed_key, is_computed, member_key, property_key, public};
use crate::ir::{
    Constant, FunctionTrait, KeyId, Kinds, NewSlot, NodeId, Objection, Op, Presence, Prototype, ShapeKind,
};

/// What a class that is made at run time, and its prototype, inherit from.
#[derive(Clone, Copy)]
struct Heritage {
    class: NodeId,
    /// Where instances find private members and the library's own. `null` unless the parent is a class.
    origin: NodeId,
    /// The `prototype` of a parent that is a plain function, or else `undefined`.
    chosen: Option<NodeId>,
}

/// The values of a class's computed keys, by the index of their members.
type ComputedKeys = FxHashMap<usize, NodeId>;

impl<'a> BodyBuilder<'_, 'a> {
    pub fn class(&mut self, source: &'a Class) -> NodeId {
        let class = ClassRef(self.side, source.id);
        let facts = self.facts.class(class);
        self.enter_scope(&[facts.binding]);
        let parent =
            source.parent.as_ref().filter(|parent| facts.parent == Parent::Unknown || self.known(parent).is_none());
        let parent = parent.map(|parent| self.expr(parent));
        let is_dynamic = self.builder.inherited(class, true) == Prototype::InSlot;
        let heritage = parent.filter(|_| is_dynamic).map(|parent| self.heritage(parent, facts.parent));
        let keys = self.computed_keys(source);
        let object = if facts.is_static {
            self.definition(&Definition::Class(class))
        } else {
            self.fresh_class(class, heritage)
        };
        self.define_late_members(source, object, &keys);
        self.initialize(facts.binding, object);
        self.run_static_members(source, object, &keys);
        object
    }

    fn heritage(&mut self, parent: NodeId, known: Parent) -> Heritage {
        let of_class = |body: &mut Self| body.emit(Op::GetNamed(KeyId::INSTANCE_PROTOTYPE), &[parent]);
        if known != Parent::Unknown {
            return Heritage { class: parent, origin: of_class(self), chosen: None };
        }
        let is_null = self.has_kind(parent, Kinds::NULL);
        if !self.facts.openness().reflects {
            self.leave_if(is_null, true, |body| body.unsupported("`extends null`"));
            self.emit(Op::Instantiate, &[parent]);
            return Heritage { class: parent, origin: of_class(self), chosen: None };
        }
        let is_class = self.emit(Op::HasTrait(FunctionTrait::Class), &[parent]);
        let shown = self.choose(is_null, Self::undefined, |body| {
            body.require_constructor(parent);
            let prototype = body.get_named(public("prototype"), &[parent]);
            let is_null = body.has_kind(prototype, Kinds::NULL);
            body.choose(is_null, Self::undefined, |body| body.check(Objection::NotAnObject, prototype))
        });
        let functions = self.builder.builtin_prototype("Function");
        Heritage {
            class: self.choose(is_null, |body| body.constant(Constant::Object(functions)), |_| parent),
            origin: self.choose(is_class, of_class, |body| body.constant(Constant::Null)),
            chosen: Some(self.choose(is_class, Self::undefined, |_| shown)),
        }
    }

    fn computed_keys(&mut self, class: &'a Class) -> ComputedKeys {
        let mut keys = ComputedKeys::default();
        for (index, member) in class.members.iter().enumerate() {
            if let Some(Key::Computed(key)) = member_key(member).filter(|key| is_computed(key)) {
                let key = self.expr(key);
                keys.insert(index, self.primitive_key(key));
            }
        }
        keys
    }

    fn define_late_members(&mut self, class: &'a Class, object: NodeId, keys: &ComputedKeys) {
        for is_static in [false, true] {
            for (index, method) in class_methods(class, is_static).filter(|(_, method)| method.is_late) {
                let home =
                    if is_static { object } else { self.emit(Op::GetNamed(KeyId::INSTANCE_PROTOTYPE), &[object]) };
                let key = keys.get(&index).copied().unwrap_or_else(|| self.key_value(method.key));
                self.define_member(home, key, (method.role, method.function), false);
            }
        }
        for (index, member) in class.members.iter().enumerate() {
            if let (MemberKind::Field(..), false, Some(&key)) = (&member.kind, member.is_static, keys.get(&index)) {
                self.define(object, computed_key(class.id, index), key);
            }
        }
    }

    fn fresh_class(&mut self, class: ClassRef, heritage: Option<Heritage>) -> NodeId {
        let name = class_name(self.facts.class(class).class);
        let (kind, inherited) = (self.builder.class_kind(class), self.builder.inherited(class, true));
        let (parent, grandparent) = heritage.map(|it| (it.class, it.origin)).unzip();
        let chosen = heritage.and_then(|heritage| heritage.chosen);

        let (slots, link) = (self.builder.prototype_slots(class), self.builder.inherited(class, false));
        let prototype =
            self.fresh_part(ShapeKind::Plain, (link, grandparent), &slots, None, format!("{name}.prototype"));
        if let Some(site) = self.graph[prototype].op.site() {
            self.builder.mark_prototype(site, chosen.is_none() && !self.facts.openness().reaches_prototypes);
        }
        let mut cyclic = vec![(prototype, slots)];
        let slots = self.builder.class_slots(class);
        let object = self.fresh_part(kind, (inherited, parent), &slots, Some(prototype), format!("class {name}"));
        cyclic.push((object, slots));
        for (holder, slots) in cyclic {
            for (index, (entry, content)) in (u32::from(parent.is_some())..).zip(slots) {
                if matches!(content, Content::Class) {
                    let field = self.builder.module.intern_field(entry.key, index);
                    self.emit(Op::StoreField(field, Presence::Sure), &[holder, object]);
                }
            }
        }
        if let Some(chosen) = chosen {
            let is_object = self.has_kind(chosen, Kinds::OBJECT);
            self.choose(is_object, |body| body.set_prototype(prototype, chosen), Self::undefined);
        }
        object
    }

    /// A class or its prototype. The slots for the class itself are left unset.
    fn fresh_part(
        &mut self,
        kind: ShapeKind,
        (inherited, link): (Prototype, Option<NodeId>),
        slots: &[(NewSlot, Content)],
        prototype: Option<NodeId>,
        name: String,
    ) -> NodeId {
        let new_slots = slots.iter().map(|(slot, content)| match content {
            Content::Constant(first) => slot.holding(first),
            Content::Function(_) | Content::Prototype | Content::Class => *slot,
        });
        let site = self.builder.site(kind, inherited, &new_slots.collect::<Vec<_>>(), name, self.position);
        let values = slots.iter().map(|(_, content)| match (content, prototype) {
            (Content::Constant(constant), _) => self.constant(constant.clone()),
            (Content::Function(code), _) => self.closure(*code),
            (Content::Prototype, Some(prototype)) => prototype,
            (Content::Prototype | Content::Class, _) => self.constant(Constant::Unset),
        });
        let values: Vec<NodeId> = link.into_iter().chain(values).collect();
        self.emit(Op::New(site), &values)
    }

    fn run_static_members(&mut self, class: &'a Class, object: NodeId, keys: &ComputedKeys) {
        let runs = |(_, member): &(usize, &Member)| {
            member.is_static && matches!(member.kind, MemberKind::Field(..) | MemberKind::StaticBlock(_))
        };
        for (index, member) in class.members.iter().enumerate().filter(runs).skip(preset_fields(class)) {
            match &member.kind {
                MemberKind::Field(_, initializer) if let Some(&key) = keys.get(&index) => {
                    self.define_computed_field(object, key, initializer.as_deref());
                }
                MemberKind::Field(key, initializer) => {
                    let value = self.field_value(initializer.as_deref(), object);
                    self.define(object, property_key(key).expect("a member has a name"), value);
                }
                MemberKind::StaticBlock(block) => self.in_place(block, object, |body| body.block(&block.body)),
                MemberKind::Method(..) | MemberKind::Getter(..) | MemberKind::Setter(..) => {}
            }
        }
    }

    /// Builds an initializer or a static block right here, with its own `this`.
    fn in_place<T>(&mut self, function: &Function, this: NodeId, build: impl FnOnce(&mut Self) -> T) -> T {
        let receiver = self.facts.routine(RoutineId::Function(self.side, function.id)).receiver;
        let outer = std::mem::replace(&mut self.receiver, receiver);
        self.bind_this(this);
        let result = build(self);
        self.receiver = outer;
        result
    }

    pub fn define_computed_field(&mut self, object: NodeId, key: NodeId, initializer: Option<&'a Function>) {
        let value = self.field_value(initializer, object);
        self.define_computed(object, key, value, initializer.map(initial_value));
    }

    pub fn field_value(&mut self, initializer: Option<&'a Function>, this: NodeId) -> NodeId {
        match initializer {
            Some(initializer) => self.in_place(initializer, this, |body| body.expr(initial_value(initializer))),
            None => self.undefined(),
        }
    }

    /// The parent of a class, or the parent's prototype.
    pub fn inherited(&mut self, class: ClassRef, is_static: bool) -> NodeId {
        let (facts, openness) = (self.facts.class(class), &self.facts.of(class.0).openness);
        if openness.rewires_classes || openness.reflects && facts.parent == Parent::Unknown {
            let object = self.read(facts.binding);
            let home = if is_static { object } else { self.emit(Op::GetNamed(KeyId::INSTANCE_PROTOTYPE), &[object]) };
            return self.emit(Op::Service(Service::PrototypeOf, None), &[home]);
        }
        match self.builder.inherited(class, is_static) {
            Prototype::Static(site) => self.constant(Constant::Object(site)),
            Prototype::None => self.constant(Constant::Null),
            Prototype::InSlot | Prototype::Chosen => {
                let object = self.read(facts.binding);
                let parent = self.emit(Op::GetNamed(KeyId::PROTOTYPE), &[object]);
                if is_static { parent } else { self.emit(Op::GetNamed(KeyId::INSTANCE_PROTOTYPE), &[parent]) }
            }
        }
    }
}
