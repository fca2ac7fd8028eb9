//! Defining classes, and constructing their instances.

use std::sync::Arc;

use playc_syntax::ast::{Class, Expr, Function, Key, Member, MemberKind, Stmt, StmtKind};
use playc_syntax::attribute::{CONFIGURABLE, WRITABLE};

use super::function::{Role, expected_arguments};
use crate::machine::{Eval, Machine};
use crate::model::{
    Activation, Author, Constructor, Env, OPEN, Object, ObjectBody, Property, PropertyKey, ScopeRole, Value,
};
use crate::primitive::Text;
use crate::realm::{Builtin, is_overload, prototype_field};

/// What a class inherits from, and what its instances do.
pub(crate) struct Heritage {
    pub statics: Object,
    pub instances: Option<Object>,
}

impl Machine<'_> {
    /// Evaluates a definition. A `name` replaces the one in the tree.
    pub(super) fn class(&mut self, class: &Arc<Class>, name: Option<Text>, outer: &Env) -> Eval<Object> {
        let env = self.class_scope(class, outer);
        let heritage = self.heritage(class, &env)?;
        let (constructor, _) = self.empty_class(class, name, &env)?;
        self.fill_class(&constructor, heritage)?;
        Ok(constructor)
    }

    pub fn class_scope(&mut self, class: &Class, outer: &Env) -> Env {
        self.new_scope(&class.own_name, ScopeRole::Class(class.id), outer)
    }

    pub fn heritage(&mut self, class: &Class, env: &Env) -> Eval<Heritage> {
        let statics = self.prototype_of(Builtin::Function)?;
        let Some(parent) = &class.parent else {
            return Ok(Heritage { statics, instances: Some(self.prototype_of(Builtin::Object)?) });
        };
        match self.eval(parent, env)? {
            Value::Null => Ok(Heritage { statics, instances: None }),
            Value::Object(parent) if env.origin == Author::Library => {
                Ok(Heritage { instances: parent.instance_prototype(), statics: parent })
            }
            Value::Object(parent) if parent.is_constructor() => {
                match self.get(&parent.clone().into(), PropertyKey::PROTOTYPE)? {
                    Value::Object(prototype) => Ok(Heritage { statics: parent, instances: Some(prototype) }),
                    Value::Null => Ok(Heritage { statics: parent, instances: None }),
                    _ => self.type_error("A class extends a function that has no prototype"),
                }
            }
            _ => self.type_error("A class extends a value that is not a constructor"),
        }
    }

    /// A class and the prototype of its instances, without members or ancestors.
    pub fn empty_class(&mut self, class: &Arc<Class>, name: Option<Text>, env: &Env) -> Eval<(Object, Object)> {
        let prototype = self.allocate(None, ObjectBody::Plain)?;
        let body = Constructor {
            class: class.clone(),
            env: env.capture(&mut self.heap),
            prototype: prototype.clone(),
            private_methods: Vec::new(),
            computed_keys: Vec::new(),
        };
        let constructor = self.allocate(None, ObjectBody::Class(Box::new(body)))?;
        let length = class.constructor.as_deref().map_or(0, expected_arguments);
        let name = name.unwrap_or_else(|| self.names.literal(&class.name));
        for (key, property) in [
            (PropertyKey::LENGTH, Property::data(f64::from(length), CONFIGURABLE)),
            (PropertyKey::NAME, Property::data(name, CONFIGURABLE)),
            (PropertyKey::PROTOTYPE, Property::data(prototype.clone(), 0)),
        ] {
            constructor.state_mut().insert(key, property);
        }
        let link = Property::data(constructor.clone(), WRITABLE | CONFIGURABLE);
        prototype.state_mut().insert(PropertyKey::CONSTRUCTOR, link);
        Ok((constructor, prototype))
    }

    /// Links an empty class to its parent, gives it its methods, and runs its static fields and blocks.
    pub fn fill_class(&mut self, constructor: &Object, heritage: Heritage) -> Eval<()> {
        let Constructor { class, env, prototype, .. } = constructor.as_class().expect("it is a class");
        constructor.state_mut().prototype = Some(heritage.statics);
        prototype.state_mut().prototype = heritage.instances;
        for (index, member) in class.members.iter().enumerate() {
            let home = if member.is_static { constructor } else { &prototype };
            self.evaluate_member(index, member, constructor, home, &env)?;
        }
        if let Some(var) = class.own_name {
            self.initialize(var, constructor.clone().into(), &env);
        }
        self.run_initializers(&constructor.as_class().expect("it is a class"), true, constructor)
    }

    /// Defines a method or an accessor, or computes the key of a field.
    fn evaluate_member(&mut self, index: usize, member: &Member, class: &Object, home: &Object, env: &Env) -> Eval<()> {
        let (written, function, role) = match &member.kind {
            MemberKind::Method(Key::Named(name), _) if env.origin == Author::Library && is_overload(name) => {
                return Ok(());
            }
            MemberKind::Method(key, method) => (key, method, Role::Method),
            MemberKind::Getter(key, getter) => (key, getter, Role::Getter),
            MemberKind::Setter(key, setter) => (key, setter, Role::Setter),
            MemberKind::Field(key, Some(literal)) if let Some(key) = prototype_field(&self.names, key, env) => {
                let value = self.run_initializer(literal, None, home, home, env)?;
                return self.own_store(home, key, Property::data(value, WRITABLE | CONFIGURABLE));
            }
            MemberKind::Field(key @ Key::Computed(_), _) => {
                let key = self.property_key(key, env)?;
                class.change_class(|class| class.computed_keys.push((index, key)));
                return Ok(());
            }
            MemberKind::Field(..) | MemberKind::StaticBlock(_) => return Ok(()),
        };
        let (key, content) = self.member_function(written, function, role, home, env)?;
        match key {
            PropertyKey::Private(..) if member.is_static => self.define_member(home, key, Property::new(content, 0)),
            PropertyKey::Private(..) => {
                class.change_class(|class| class.private_methods.push((key, content)));
                Ok(())
            }
            _ => self.define_member(home, key, Property::hidden(content)),
        }
    }

    /// A definition without a name takes it from a computed `key`.
    fn run_initializer(
        &mut self,
        function: &Function,
        key: Option<PropertyKey>,
        this: &Object,
        home: &Object,
        env: &Env,
    ) -> Eval {
        let (this, home) = (Some(this.clone().into()), Some(home.clone()));
        let env = self.call_scope(function, None, Activation { this, home, ..Activation::default() }, env);
        match key.zip(returned_definition(function)) {
            Some((key, definition)) => self.descend(|this| this.eval_named(definition, key, &env)),
            None => self.run_function(function, Vec::new(), &env),
        }
    }

    /// Defines the fields of a class on itself, or on an instance.
    fn run_initializers(&mut self, class: &Constructor, is_static: bool, this: &Object) -> Eval<()> {
        let (home, env) = (if is_static { this } else { &class.prototype }, &class.env);
        for (index, member) in class.class.members.iter().enumerate().filter(|(_, it)| it.is_static == is_static) {
            match &member.kind {
                MemberKind::Field(key, value) if prototype_field(&self.names, key, env).is_none() => {
                    let computed = class.computed_keys.iter().find(|(at, _)| *at == index).map(|&(_, key)| key);
                    let key = computed.map_or_else(|| self.property_key(key, env), Ok)?;
                    let value = match value {
                        Some(value) => self.run_initializer(value, computed, this, home, env)?,
                        None => Value::Undefined,
                    };
                    self.require_unbranded(this, key)?;
                    let is_permanent = env.origin == Author::Library && !is_static && key.is_public();
                    self.define(this, key, Property::data(value, if is_permanent { WRITABLE } else { OPEN }))?;
                }
                MemberKind::StaticBlock(block) => _ = self.run_initializer(block, None, this, home, env)?,
                MemberKind::Field(..) | MemberKind::Method(..) | MemberKind::Getter(..) | MemberKind::Setter(..) => {}
            }
        }
        Ok(())
    }

    /// A constructor can return an object that has been through a subclass's initializers already.
    fn require_unbranded(&mut self, object: &Object, key: PropertyKey) -> Eval<()> {
        if matches!(key, PropertyKey::Private(..)) && self.own_property(object, key).is_some() {
            return self.type_error(format!("Cannot initialize {} twice on one object", self.names.text(key)));
        }
        Ok(())
    }

    fn initialize_instance(&mut self, class: &Constructor, this: &Object) -> Eval<()> {
        class.private_methods.iter().try_for_each(|(key, _)| self.require_unbranded(this, *key))?;
        for (key, content) in &class.private_methods {
            self.define_member(this, *key, Property::new(content.clone(), 0))?;
        }
        self.run_initializers(class, false, this)
    }

    /// The first class of the library on the way up makes the `instance`, and hands it to its ancestors.
    pub(super) fn construct_class(
        &mut self,
        itself: &Object,
        arguments: Vec<Value>,
        target: &Object,
        instance: Option<Object>,
    ) -> Eval<Object> {
        let class = itself.as_class().expect("a constructor is a function or a class");
        let is_derived = class.class.parent.is_some();
        let instance = match (instance, class.env.origin) {
            (None, Author::Library) => Some(self.new_library_instance(itself, &class.prototype, target)?),
            (None, Author::Program) if !is_derived => Some(self.new_instance(target)?),
            (instance, _) => instance,
        };
        let (this, arguments) = match (is_derived, &class.class.constructor) {
            (true, Some(_)) => (None, arguments),
            (true, None) => {
                (Some(self.construct_parent(parent_of(itself), arguments, target, instance.clone())?), vec![])
            }
            (false, _) => (instance.clone(), arguments),
        };
        if let Some(this) = &this {
            self.initialize_instance(&class, this)?;
        }
        let Some(function) = &class.class.constructor else { return Ok(this.expect("no `super()` is to come")) };
        let activation = Activation {
            is_coerced: false,
            this: this.map(Value::Object),
            new_target: Some(target.clone()),
            home: Some(class.prototype),
            class: Some(itself.clone()),
            instance,
        };
        let env = self.call_scope(function, None, activation, &class.env);
        match self.run_function(function, arguments, &env)? {
            Value::Object(result) => Ok(result),
            result if is_derived && !matches!(result, Value::Undefined) => {
                self.type_error("A derived constructor may only return an object or undefined")
            }
            _ => Ok(self.this(&env)?.as_object().expect("a constructor's `this` is an object").clone()),
        }
    }

    fn new_library_instance(&mut self, class: &Object, origin: &Object, target: &Object) -> Eval<Object> {
        let chosen =
            if target == class { Value::Undefined } else { self.get(&target.clone().into(), PropertyKey::PROTOTYPE)? };
        let prototype = chosen.as_object().cloned().or_else(|| origin.as_node_sees_it());
        let instance = self.allocate(prototype, ObjectBody::Plain)?;
        instance.state_mut().origin = Some(origin.clone());
        instance.state_mut().is_instance = true;
        Ok(instance)
    }

    fn construct_parent(
        &mut self,
        parent: Option<Object>,
        arguments: Vec<Value>,
        target: &Object,
        instance: Option<Object>,
    ) -> Eval<Object> {
        let Some(parent) = parent else { return self.type_error("The super constructor is null") };
        self.descend(|this| match instance {
            Some(_) => this.construct_class(&parent, arguments, target, instance),
            None => this.construct(&parent, arguments, target),
        })
    }

    /// The parent is chosen before the arguments are evaluated.
    pub(super) fn super_call(&mut self, env: &Env, arguments: impl FnOnce(&mut Self) -> Eval<Vec<Value>>) -> Eval {
        let Some(Activation { class: Some(class), new_target: Some(target), instance, .. }) =
            env.activation(Clone::clone)
        else {
            unreachable!("`super()` is in a constructor")
        };
        let (parent, arguments) = (parent_of(&class), arguments(self)?);
        let this = self.construct_parent(parent, arguments, &target, instance)?;
        if !env.bind_this(this.clone().into()) {
            return self.throw(Builtin::ReferenceError, "The super constructor may only be called once");
        }
        self.initialize_instance(&class.as_class().expect("it is a class"), &this)?;
        Ok(this.into())
    }
}

/// A class of the library keeps the parent that it was written with.
fn parent_of(class: &Object) -> Option<Object> {
    class.origin().or_else(|| class.prototype())
}

fn returned_definition(initializer: &Function) -> Option<&Expr> {
    let [Stmt { kind: StmtKind::Return(Some(value)), .. }] = &initializer.body.body[..] else { return None };
    value.is_anonymous_definition().then_some(value)
}
