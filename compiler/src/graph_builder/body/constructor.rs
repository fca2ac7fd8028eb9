//! What the constructor of a class does besides its text.
//!
//! It gets the instance as `this`. A derived constructor hands that on to its parent's, and takes what that returns.

use playc_syntax::ast::Function;

use super::BodyBuilder;
use super::call::CallArguments;
use crate::graph_builder::analysis::{ClassRef, Parent, RoutineId, Side, instance_fields};
use crate::graph_builder::keys::{Properties, brand_key, computed_key, methods, property_key, public};
use crate::ir::{FunctionTrait, KeyId, Kinds, NodeId, Objection, Op, PropertyKey, Role, Stamp};

impl BodyBuilder<'_, '_> {
    pub fn begin_constructor(&mut self, class: ClassRef, instance: NodeId, parameters: &[NodeId]) {
        let (facts, this) = (self.facts.class(class), self.this_variable());
        let (held, target) = self.receiver.instance.zip(self.receiver.new_target).expect("a constructor");
        self.constructs = Some(class);
        self.graph[instance].stamp = Stamp::of(Kinds::PLAIN);
        self.enter_scope(&[this]);
        self.initialize(held, instance);
        if self.variable(target).is_used {
            // Without reflection, nothing can have changed or hidden the prototype's `constructor`.
            let reflects = self.facts.openness().reflects;
            let key = if reflects { KeyId::TARGET } else { self.builder.module.intern_key(public("constructor")) };
            let class = self.emit(Op::GetNamed(key), &[instance]);
            self.initialize(target, class);
        }
        match (facts.parent, &facts.class.constructor) {
            (Parent::None, _) => {
                self.initialize(this, instance);
                self.initialize_fields(class, instance, instance);
            }
            (_, Some(_)) => {}
            (_, None) => {
                self.super_call(|body| body.forwarded(class, parameters));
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
                let (array, source, first) = (self.new_array(named), self.array_source(*rest), self.graph.number(0.0));
                self.append_all(array, source, first);
                CallArguments::Spread(array)
            }
            [] => unreachable!("the rest is a parameter"),
        }
    }

    pub fn super_call(&mut self, arguments: impl FnOnce(&mut Self) -> CallArguments) -> NodeId {
        let class = ClassRef(self.side, self.receiver.home.expect("a constructor has a class").class);
        let known = if let Parent::Known(parent) = self.facts.class(class).later_parent { Some(parent) } else { None };
        let any_parent = (known.is_none() && self.facts.openness().reflects).then(|| self.inherited(class, true));
        let arguments = arguments(self);
        let instance = self.read(self.receiver.instance.expect("a constructor"));
        let this = self.this_variable();
        let is_repeatable = self.variable(this).is_written;
        // Each call of `super` after the first has its effects on an object of its own.
        let target = if is_repeatable { self.repeated_instance(instance) } else { instance };
        let result = match any_parent {
            Some(parent) => self.run_any_parent(parent, target, arguments),
            None => self.run_constructor(known, |body| body.inherited(class, true), target, arguments),
        };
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

    fn run_any_parent(&mut self, parent: NodeId, instance: NodeId, arguments: CallArguments) -> NodeId {
        let (is_class, others) = (self.emit(Op::HasTrait(FunctionTrait::Class), &[parent]), arguments.clone());
        let of_function = |body: &mut Self| {
            body.require_constructor(parent);
            let target = body.read(body.receiver.new_target.expect("a constructor"));
            body.run_function_on(instance, (None, parent), others, target)
        };
        self.choose(is_class, |body| body.run_constructor(None, |_| parent, instance, arguments), of_function)
    }

    fn repeated_instance(&mut self, instance: NodeId) -> NodeId {
        let (held, target) = self.receiver.instance.zip(self.receiver.new_target).expect("a constructor");
        let is_taken = self.has_kind(instance, Kinds::UNDEFINED);
        let nothing = self.undefined();
        self.store(held, nothing);
        let another = |body: &mut Self| {
            let class = body.read(target);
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
            let Some(key) = property_key(key) else {
                let holder = self.read(facts.binding);
                let key = self.get_named(computed_key(class.1, index), &[holder]);
                self.define_computed_field(this, key, initializer);
                continue;
            };
            let value = self.field_value(initializer, this);
            if is_foreign && matches!(key, PropertyKey::Private(..)) {
                let is_repeated = self.has_key(this, key.clone());
                self.leave_if(is_repeated, true, Self::throw_type_error);
            }
            if self.side == Side::Library && key.is_visible() {
                // Its slot has the attributes already.
                let key = self.builder.module.intern_key(key);
                self.emit(Op::SetNamed(key), &[this, value]);
                continue;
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
        let mut private = methods(facts.class, false);
        private.0.retain(|key, _| matches!(key, PropertyKey::Private(..)));
        if !private.0.is_empty() {
            let is_instance = self.strict_equal(this, instance);
            self.choose(is_instance, Self::undefined, |body| body.lend_methods(private, instance, this));
        }
    }

    /// An object that a parent's constructor returns does not inherit private methods, so it gets them as its own.
    fn lend_methods(&mut self, private: Properties<&Function>, instance: NodeId, this: NodeId) -> NodeId {
        for (key, role, _) in private.into_slots() {
            if role != Role::ReadOnly {
                self.unsupported("private accessors on an object that a parent's constructor returns");
            }
            let method = self.get_named(key.clone(), &[instance]);
            self.define(this, key, method);
        }
        self.undefined()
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
