//! Defining classes, and constructing their instances.

use std::sync::Arc;

use playc_syntax::ast::{Class, Function, Key, Member, MemberKind};

use crate::machine::{Eval, Machine, unsupported};
use crate::model::{
    Activation, Author, Constructor, Env, Object, ObjectBody, Property, PropertyContent, PropertyKey, ScopeRole, Value,
};
use crate::primitive::Text;
use crate::realm::{Builtin, is_overload};

impl Machine<'_> {
    /// Evaluates a definition. A `name` replaces the one in the tree.
    pub(super) fn class(&mut self, class: &Arc<Class>, name: Option<Text>, outer: &Env) -> Eval<Object> {
        let env = self.class_scope(class, outer);
        let parent = self.parent_class(class, &env)?;
        let (constructor, _) = self.empty_class(class, &env)?;
        if let Some(name) = name {
            constructor.rename(name);
        }
        self.fill_class(&constructor, parent)?;
        Ok(constructor)
    }

    pub fn class_scope(&mut self, class: &Class, outer: &Env) -> Env {
        self.new_scope(&class.own_name, ScopeRole::Class(class.id), outer)
    }

    pub fn parent_class(&mut self, class: &Class, env: &Env) -> Eval<Option<Object>> {
        let Some(parent) = &class.parent else { return Ok(None) };
        match self.eval(parent, env)? {
            Value::Object(parent) if self.prototype_for(&parent)?.is_some() => {
                self.record.beyond_playc |= parent.as_closure().is_some();
                Ok(Some(parent))
            }
            Value::Null => unsupported("extends null"),
            _ => self.type_error("A class extends a value that is not a constructor"),
        }
    }

    /// A class and the prototype of its instances, without members or ancestors.
    pub fn empty_class(&mut self, class: &Arc<Class>, env: &Env) -> Eval<(Object, Object)> {
        let prototype = self.allocate(None, ObjectBody::Plain)?;
        let env = env.capture(&mut self.heap);
        let body = Constructor { class: class.clone(), env, prototype: prototype.clone(), private_methods: Vec::new() };
        let constructor = self.allocate(None, ObjectBody::Class(Box::new(body)))?;
        let link = Property::hidden(PropertyContent::Data(constructor.clone().into()));
        prototype.state_mut().insert(PropertyKey::CONSTRUCTOR, link);
        Ok((constructor, prototype))
    }

    /// Links an empty class to its parent, gives it its methods, and runs its static fields and blocks.
    pub fn fill_class(&mut self, constructor: &Object, parent: Option<Object>) -> Eval<()> {
        let Constructor { class, env, prototype, .. } = constructor.as_class().expect("it is a class");
        let (inherited_statics, inherited) = match parent {
            Some(parent) => (parent.clone(), self.prototype_for(&parent)?),
            None => (self.prototype_of(Builtin::Function)?, Some(self.prototype_of(Builtin::Object)?)),
        };
        constructor.state_mut().prototype = Some(inherited_statics);
        prototype.state_mut().prototype = inherited;
        for member in &class.members {
            self.define_method(member, constructor, if member.is_static { constructor } else { &prototype }, &env)?;
        }
        if let Some(var) = class.own_name {
            self.initialize(var, constructor.clone().into(), &env);
        }
        for member in class.members.iter().filter(|member| member.is_static) {
            match &member.kind {
                MemberKind::Field(key, value) => {
                    self.define_field(key, value.as_deref(), constructor, constructor, &env)?
                }
                MemberKind::StaticBlock(block) => _ = self.run_initializer(block, constructor, constructor, &env)?,
                MemberKind::Method(..) | MemberKind::Getter(..) | MemberKind::Setter(..) => {}
            }
        }
        Ok(())
    }

    fn define_method(&mut self, member: &Member, constructor: &Object, home: &Object, env: &Env) -> Eval<()> {
        let (key, content) = match &member.kind {
            MemberKind::Method(Key::Named(name), _) if env.origin == Author::Library && is_overload(name) => {
                return Ok(());
            }
            MemberKind::Method(key, method) => {
                (key, PropertyContent::Data(self.closure(method, env, Some(home))?.into()))
            }
            MemberKind::Getter(key, getter) => (key, self.getter(getter, env, Some(home))?),
            MemberKind::Setter(key, setter) => (key, self.setter(setter, env, Some(home))?),
            MemberKind::Field(key, Some(literal)) if let Some(name) = prototype_field(key, env) => {
                let value = self.run_initializer(literal, home, home, env)?;
                home.state_mut().insert(self.names.key(name), Property::hidden(PropertyContent::Data(value)));
                return Ok(());
            }
            MemberKind::Field(..) | MemberKind::StaticBlock(_) => return Ok(()),
        };
        let key = self.property_key(key, env)?;
        let is_private = matches!(key, PropertyKey::Private(..));
        let content = match content {
            PropertyContent::Data(method) if is_private => PropertyContent::ReadOnly(method),
            other => other,
        };
        if !is_private || member.is_static {
            return self.own_store(home, key, Property::hidden(content));
        }
        if let ObjectBody::Class(class) = &mut constructor.state_mut().body {
            class.private_methods.push((key, content));
        }
        Ok(())
    }

    fn run_initializer(&mut self, function: &Function, this: &Object, home: &Object, env: &Env) -> Eval {
        let (this, home) = (Some(this.clone().into()), Some(home.clone()));
        let env = self.call_scope(function, None, Activation { this, home, ..Activation::default() }, env);
        self.run_function(function, Vec::new(), &env)
    }

    fn define_field(
        &mut self,
        key: &Key,
        value: Option<&Function>,
        this: &Object,
        home: &Object,
        env: &Env,
    ) -> Eval<()> {
        let key = self.property_key(key, env)?;
        let value = value.map_or(Ok(Value::Undefined), |value| self.run_initializer(value, this, home, env))?;
        self.require_unbranded(this, key)?;
        let is_builtin_constant = env.origin == Author::Library && this == home && key.is_public();
        let property = if is_builtin_constant {
            Property::hidden(PropertyContent::ReadOnly(value))
        } else {
            Property::visible(value)
        };
        self.define(this, key, property)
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
            self.own_store(this, *key, Property::hidden(content.clone()))?;
        }
        for member in class.class.members.iter().filter(|member| !member.is_static) {
            if let MemberKind::Field(key, value) = &member.kind
                && prototype_field(key, &class.env).is_none()
            {
                self.define_field(key, value.as_deref(), this, &class.prototype, &class.env)?;
            }
        }
        Ok(())
    }

    pub(super) fn construct_class(&mut self, itself: &Object, arguments: Vec<Value>, target: &Object) -> Eval<Object> {
        let class = itself.as_class().expect("a constructor is a function or a class");
        let is_derived = class.class.parent.is_some();
        let (this, arguments) = match (is_derived, &class.class.constructor) {
            (true, Some(_)) => (None, arguments),
            (true, None) => (Some(self.construct_parent(itself, arguments, target)?), Vec::new()),
            (false, _) => (Some(self.new_instance(target)?), arguments),
        };
        if let Some(this) = &this {
            self.initialize_instance(&class, this)?;
        }
        let Some(function) = &class.class.constructor else { return Ok(this.expect("no `super()` is to come")) };
        let activation = Activation {
            this: this.map(Value::Object),
            new_target: Some(target.clone()),
            home: Some(class.prototype),
            class: Some(itself.clone()),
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

    fn construct_parent(&mut self, class: &Object, arguments: Vec<Value>, new_target: &Object) -> Eval<Object> {
        let parent = class.prototype().expect("a derived class inherits from its parent");
        self.descend(|this| this.construct(&parent, arguments, new_target))
    }

    pub(super) fn super_call(&mut self, arguments: Vec<Value>, env: &Env) -> Eval {
        let constructing = env.activation(|call| call.class.clone().zip(call.new_target.clone())).flatten();
        let (class, new_target) = constructing.expect("`super()` is in a constructor");
        let this = self.construct_parent(&class, arguments, &new_target)?;
        if !env.bind_this(this.clone().into()) {
            return self.throw(Builtin::ReferenceError, "The super constructor may only be called once");
        }
        self.initialize_instance(&class.as_class().expect("it is a class"), &this)?;
        Ok(this.into())
    }
}

/// The `name` of a field that the library writes as `$$name`.
fn prototype_field<'t>(key: &'t Key, env: &Env) -> Option<&'t [u16]> {
    let Key::Named(name) = key else { return None };
    name.strip_prefix(&[u16::from(b'$'); 2]).filter(|_| env.origin == Author::Library)
}
