//! Class definitions, `new` and constructors.
//!
//! `new` allocates the instance itself, and passes it to the constructor as `this`. A derived constructor hands it on
//! to its parent's, and takes what that returns.

use playc_syntax::ast::*;

use super::BodyBuilder;
use super::call::CallArguments;
use crate::graph_builder::analysis::{ClassRef, Definition, Parent, RoutineId, initial_value, instance_fields};
use crate::graph_builder::classes::{Content, class_name, preset_fields};
use crate::graph_builder::keys::{brand_key, methods, property_key, public};
use crate::ir::{
    Constant, KeyId, Kinds, NewSlot, NodeId, Objection, Op, Presence, PropertyKey, Prototype, ShapeKind, Stamp,
};

impl<'a> BodyBuilder<'_, 'a> {
    pub fn class(&mut self, source: &'a Class) -> NodeId {
        let class = ClassRef(self.side, source.id);
        let facts = self.facts.class(class);
        self.enter_scope(&[facts.binding]);
        let parent =
            source.parent.as_ref().filter(|parent| facts.parent == Parent::Unknown || self.known(parent).is_none());
        let parent = parent.map(|parent| self.expr(parent));
        if let Some(parent) = parent.filter(|_| facts.parent == Parent::Unknown) {
            self.check_parent(parent);
        }
        let object =
            if facts.is_static { self.definition(&Definition::Class(class)) } else { self.fresh_class(class, parent) };
        self.initialize(facts.binding, object);
        self.run_static_members(source, object);
        object
    }

    fn check_parent(&mut self, parent: NodeId) {
        let is_null = self.has_kind(parent, Kinds::NULL);
        self.leave_if(is_null, true, |body| body.unsupported("`extends null`"));
        self.emit(Op::Instantiate, &[parent]);
    }

    fn fresh_class(&mut self, class: ClassRef, parent: Option<NodeId>) -> NodeId {
        let name = class_name(self.facts.class(class).class);
        let (kind, inherited) = (self.builder.class_kind(class), self.builder.inherited(class, true));
        let parent = parent.filter(|_| inherited == Prototype::InSlot);
        let grandparent = parent.map(|parent| self.emit(Op::GetNamed(KeyId::INSTANCE_PROTOTYPE), &[parent]));

        let (slots, link) = (self.builder.prototype_slots(class), self.builder.inherited(class, false));
        let prototype =
            self.fresh_part(ShapeKind::Plain, (link, grandparent), &slots, None, format!("{name}.prototype"));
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

    fn run_static_members(&mut self, class: &'a Class, object: NodeId) {
        let runs = |member: &&Member| {
            member.is_static && matches!(member.kind, MemberKind::Field(..) | MemberKind::StaticBlock(_))
        };
        for member in class.members.iter().filter(runs).skip(preset_fields(class)) {
            match &member.kind {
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

    fn field_value(&mut self, initializer: Option<&'a Function>, this: NodeId) -> NodeId {
        match initializer {
            Some(initializer) => self.in_place(initializer, this, |body| body.expr(initial_value(initializer))),
            None => self.undefined(),
        }
    }

    /// The parent of a class, or the parent's prototype.
    pub fn inherited(&mut self, class: ClassRef, is_static: bool) -> NodeId {
        match self.builder.inherited(class, is_static) {
            Prototype::Static(site) => self.constant(Constant::Object(site)),
            Prototype::None => self.constant(Constant::Null),
            Prototype::InSlot => {
                let object = self.read(self.facts.class(class).binding);
                let parent = self.emit(Op::GetNamed(KeyId::PROTOTYPE), &[object]);
                if is_static { parent } else { self.emit(Op::GetNamed(KeyId::INSTANCE_PROTOTYPE), &[parent]) }
            }
        }
    }

    pub fn construct(&mut self, callee: &'a Expr, arguments: &'a [Argument]) -> NodeId {
        if let Some(Definition::Class(class)) = self.known(callee) {
            let arguments = self.arguments(arguments);
            return self.construct_static(class, arguments);
        }
        let (object, arguments) = (self.expr(callee), self.arguments(arguments));
        let function = self.closure_code(callee).and_then(|code| self.facts.routine(code).function);
        if function.is_some_and(|function| function.kind != FunctionKind::Plain) {
            self.throw_type_error();
        }
        let known = match &callee.kind {
            ExprKind::Var(var) if let Some(Definition::Class(class)) = self.variable(*var).definition => Some(class),
            _ => None,
        };
        let instance = self.emit(Op::Instantiate, &[object]);
        self.run_constructor(known, |_| object, instance, arguments)
    }

    fn construct_static(&mut self, class: ClassRef, arguments: CallArguments) -> NodeId {
        if let CallArguments::Listed(list) = &arguments
            && let Some(overload) = self.facts.catalog.constructor_overload(class, list.len())
        {
            let nothing = self.undefined();
            return self.call_code(overload, None, nothing, arguments);
        }
        // `new.target` and `console.log` find the class through its prototype.
        let object = self.builder.class_object(class);
        let site = self.builder.instance_site(class);
        let shape = self.builder.module.shape_of(site);
        let mut slots = vec![self.graph.constant(Constant::Unset); shape.settled as usize];
        slots.resize(shape.slots.len(), self.graph.constant(Constant::Hole));
        let instance = self.emit(Op::New(site), &slots);
        self.run_constructor(Some(class), |body| body.constant(Constant::Object(object)), instance, arguments)
    }

    /// `object` gives the class, if it is needed.
    fn run_constructor(
        &mut self,
        known: Option<ClassRef>,
        object: impl FnOnce(&mut Self) -> NodeId,
        instance: NodeId,
        arguments: CallArguments,
    ) -> NodeId {
        let closure = |body: &mut Self| {
            let object = object(body);
            body.emit(Op::GetNamed(KeyId::CONSTRUCT), &[object])
        };
        let Some(class) = known else {
            let closure = closure(self);
            return self.call_value(closure, instance, arguments);
        };
        let code = self.facts.constructor(class);
        let closure = (!self.facts.routine(code).is_static).then(|| closure(self));
        let result = self.call_code(code, closure, instance, arguments);
        if self.builder.instance_keys(class).may_be_replaced { result } else { instance }
    }

    pub fn begin_constructor(&mut self, class: ClassRef, instance: NodeId, parameters: &[NodeId]) {
        let (facts, this) = (self.facts.class(class), self.this_variable());
        let construction = self.receiver.construction.expect("a constructor");
        self.constructs = Some(class);
        self.graph[instance].stamp = Stamp::of(Kinds::PLAIN);
        self.enter_scope(&[this]);
        self.initialize(construction.instance, instance);
        if self.variable(construction.new_target).is_used {
            // The instance has no properties yet that could hide its prototype's.
            let key = self.builder.module.intern_key(public("constructor"));
            let target = self.emit(Op::GetNamed(key), &[instance]);
            self.initialize(construction.new_target, target);
        }
        match (facts.parent, &facts.class.constructor) {
            (Parent::None, _) => {
                self.initialize(this, instance);
                self.initialize_fields(class, instance, instance);
            }
            (_, Some(_)) => {}
            (_, None) => {
                let arguments = self.forwarded(class, parameters);
                self.super_call(arguments);
            }
        }
    }

    fn forwarded(&mut self, class: ClassRef, parameters: &[NodeId]) -> CallArguments {
        match parameters {
            _ if !self.facts.signature(RoutineId::Constructor(class)).has_rest => {
                CallArguments::Listed(parameters.to_vec())
            }
            [rest] => CallArguments::Spread(*rest),
            [named @ .., rest] => {
                let (array, source, first) = (self.new_array(named), self.open_source(*rest), self.graph.number(0.0));
                self.append_all(array, source, first);
                CallArguments::Spread(array)
            }
            [] => unreachable!("the rest is a parameter"),
        }
    }

    pub fn super_call(&mut self, arguments: CallArguments) -> NodeId {
        let class = ClassRef(self.side, self.receiver.home.expect("a constructor has a class").class);
        let instance = self.read(self.receiver.construction.expect("a constructor").instance);
        let this = self.this_variable();
        let is_repeatable = self.variable(this).is_written;
        // Each call of `super` after the first has its effects on an object of its own.
        let target = if is_repeatable { self.repeated_instance(instance) } else { instance };
        let known = if let Parent::Known(parent) = self.facts.class(class).parent { Some(parent) } else { None };
        let result = self.run_constructor(known, |body| body.inherited(class, true), target, arguments);
        if is_repeatable {
            let earlier = self.load(this);
            self.check(Objection::InitializedTwice, earlier);
            self.store(this, result);
        } else {
            self.initialize(this, result);
        }
        self.initialize_fields(class, result, target);
        result
    }

    fn repeated_instance(&mut self, instance: NodeId) -> NodeId {
        let construction = self.receiver.construction.expect("a constructor");
        let is_taken = self.has_kind(instance, Kinds::UNDEFINED);
        let nothing = self.undefined();
        self.store(construction.instance, nothing);
        let another = |body: &mut Self| {
            let class = body.read(construction.new_target);
            body.emit(Op::Instantiate, &[class])
        };
        self.choose(is_taken, another, |_| instance)
    }

    /// `this` is not the `instance` if the parent's constructor returned another object.
    fn initialize_fields(&mut self, class: ClassRef, this: NodeId, instance: NodeId) {
        let (facts, keys) = (self.facts.class(class), self.builder.instance_keys(class));
        let is_foreign = this != instance;
        if facts.is_branded {
            if is_foreign {
                self.check_foreign(class, this, instance);
            }
            let brand = self.read(facts.binding);
            self.define(this, brand_key(class.1), brand);
        }
        for (index, key, initializer) in instance_fields(self.side, facts.class) {
            if keys.overwritten.contains(&index) {
                continue;
            }
            let (key, value) = (property_key(key).expect("a member has a name"), self.field_value(initializer, this));
            if is_foreign && matches!(key, PropertyKey::Private(..)) {
                let is_repeated = self.has_key(this, key.clone());
                self.leave_if(is_repeated, true, Self::throw_type_error);
            }
            self.at(initializer.map_or(self.position, |it| it.position), |body| body.define(this, key, value));
        }
    }

    fn check_foreign(&mut self, class: ClassRef, this: NodeId, instance: NodeId) {
        let facts = self.facts.class(class);
        let is_branded = self.has_key(this, brand_key(class.1));
        self.leave_if(is_branded, true, |body| {
            let is_own = body.is_own_brand(this, facts);
            body.leave_if(is_own, true, Self::throw_type_error);
            body.unsupported("an object with the private members of two evaluations of one class");
        });
        if methods(facts.class, false).0.keys().any(|key| matches!(key, PropertyKey::Private(..))) {
            let is_instance = self.strict_equal(this, instance);
            self.leave_if(is_instance, false, |body| {
                body.unsupported("private methods on an object that a parent's constructor returns")
            });
        }
    }

    /// The result of `new`, where the constructor returns `value`.
    pub fn constructed(&mut self, class: ClassRef, value: NodeId) -> NodeId {
        let is_object = self.has_kind(value, Kinds::OBJECT);
        let this = |body: &mut Self| {
            if body.facts.class(class).parent != Parent::None {
                let is_undefined = body.has_kind(value, Kinds::UNDEFINED);
                body.leave_if(is_undefined, false, Self::throw_type_error);
            }
            body.read(body.this_variable())
        };
        self.choose(is_object, |_| value, this)
    }
}
