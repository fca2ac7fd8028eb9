//! Closures, calls and `new`.

use std::sync::Arc;

use playc_syntax::Coroutine;
use playc_syntax::ast::{Function, FunctionKind, Key};
use playc_syntax::attribute::{CONFIGURABLE, WRITABLE};

use super::pattern::Write;
use super::statement::Completion;
use crate::machine::{Eval, Machine};
use crate::model::{
    Activation, Author, Closure, Env, Object, ObjectBody, Property, PropertyContent, PropertyKey, ScopeRole, Value,
};
use crate::primitive::Text;
use crate::realm::Builtin;

/// What a function is to the class or literal that it is a member of.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Method,
    Getter,
    Setter,
}

impl Machine<'_> {
    pub fn closure(&mut self, function: &Arc<Function>, env: &Env, home: Option<&Object>) -> Eval<Object> {
        let closure = Closure { function: function.clone(), env: env.capture(&mut self.heap), home: home.cloned() };
        let object = self.allocate_builtin(
            function.coroutine.map_or(Builtin::Function, Builtin::Coroutine),
            ObjectBody::Function(closure),
        )?;
        object.state_mut().unmade_length = Some(expected_arguments(function));
        Ok(object)
    }

    /// Evaluates the key of a method or an accessor, and makes the function.
    pub fn member_function(
        &mut self,
        written: &Key,
        function: &Arc<Function>,
        role: Role,
        home: &Object,
        env: &Env,
    ) -> Eval<(PropertyKey, PropertyContent)> {
        let key = self.property_key(written, env)?;
        let closure = self.closure(function, env, Some(home))?;
        let (prefix, content) = match role {
            Role::Method => ("", PropertyContent::Data(closure.clone().into())),
            Role::Getter => ("get ", PropertyContent::Accessor { getter: Some(closure.clone()), setter: None }),
            Role::Setter => ("set ", PropertyContent::Accessor { getter: None, setter: Some(closure.clone()) }),
        };
        if matches!(written, Key::Computed(_)) && written.well_known().is_none() {
            self.rename(&closure, self.names.function_name(key, prefix))?;
        }
        Ok((key, content))
    }

    pub(super) fn rename(&mut self, function: &Object, name: Text) -> Eval<()> {
        self.own_store(function, PropertyKey::NAME, Property::data(name, CONFIGURABLE))
    }

    /// Puts `length`, `name` and `prototype` in the table of a function, if they are not there yet. The race detector
    /// does not see it: a program cannot tell when that was.
    #[inline]
    pub fn make_function_properties(&mut self, object: &Object) -> Eval<()> {
        let Some(length) = object.state().unmade_length else { return Ok(()) };
        let Closure { function, env, .. } = object.as_closure().expect("only a function has unmade properties");
        let mut properties = vec![
            (PropertyKey::LENGTH, Property::data(f64::from(length), CONFIGURABLE)),
            (PropertyKey::NAME, Property::data(self.names.literal(&function.name), CONFIGURABLE)),
        ];
        if let Some(class) = function.coroutine.and_then(Coroutine::instance_class) {
            let inherited = self.prototype_of(Builtin::Generator(class))?;
            let prototype = self.allocate(Some(inherited), ObjectBody::Plain)?;
            properties.push((PropertyKey::PROTOTYPE, Property::data(prototype, WRITABLE)));
        } else if function.is_constructor() && env.origin == Author::Program {
            let prototype = self.allocate_builtin(Builtin::Object, ObjectBody::Plain)?;
            let link = Property::data(object.clone(), WRITABLE | CONFIGURABLE);
            prototype.state_mut().insert(PropertyKey::CONSTRUCTOR, link);
            properties.push((PropertyKey::PROTOTYPE, Property::data(prototype, WRITABLE)));
        }
        let mut state = object.state_mut();
        state.unmade_length = None;
        properties.into_iter().for_each(|(key, property)| _ = state.insert(key, property));
        Ok(())
    }

    pub(super) fn this(&mut self, env: &Env) -> Eval {
        match env.activation(|call| call.this.clone().map(|this| (this, call.is_coerced))).flatten() {
            Some((this, false)) => Ok(this),
            Some((this, true)) => self.call_helper("$sloppyThis", vec![this]).inspect(|object| env.coerce_this(object)),
            None => self.throw(Builtin::ReferenceError, "Must call the super constructor before using 'this'"),
        }
    }

    pub fn call(&mut self, callee: &Value, this: Value, arguments: Vec<Value>) -> Eval {
        let Some(callee) = callee.as_object().filter(|callee| callee.is_callable()) else {
            return self.type_error(format!("{} is not a function", callee.to_text()));
        };
        let Some(Closure { function, env, home }) = callee.as_closure() else {
            return match self.own_value(callee, self.names.internal("call")) {
                _ if let Some(body) = callee.as_resumable() => self.resume(callee, body, &arguments),
                Some(plain_call) => self.call(&plain_call, callee.clone().into(), arguments),
                None if callee.instance_prototype().is_none() => Ok(Value::Undefined),
                None => self.type_error("A class constructor cannot be invoked without 'new'"),
            };
        };
        let is_coerced = function.is_sloppy && function.kind != FunctionKind::Arrow && this.as_object().is_none();
        let activation = Activation { this: Some(this), is_coerced, home, ..Activation::default() };
        let env = self.call_scope(&function, Some(callee), activation, &env);
        match function.coroutine {
            Some(coroutine) => self.start_coroutine(coroutine, callee, arguments, &env),
            None => self.run_function(&function, arguments, &env),
        }
    }

    /// The scope of a function's parameters.
    pub(super) fn call_scope(
        &mut self,
        function: &Function,
        itself: Option<&Object>,
        activation: Activation,
        outer: &Env,
    ) -> Env {
        let role = if function.kind == FunctionKind::Arrow { ScopeRole::Block } else { ScopeRole::Call(activation) };
        let env = self.new_scope(function.vars.iter().chain(&function.own_name), role, outer);
        env.is_sloppy.set(function.is_sloppy);
        if let (Some(var), Some(itself)) = (function.own_name, itself) {
            self.initialize(var, itself.clone().into(), &env);
        }
        env
    }

    pub(super) fn run_function(&mut self, function: &Function, arguments: Vec<Value>, env: &Env) -> Eval {
        self.descend(|this| {
            this.bind_parameters(function, arguments, env)?;
            this.run_body(function, env)
        })
    }

    pub(super) fn run_body(&mut self, function: &Function, env: &Env) -> Eval {
        match self.block(&function.body, env)? {
            Completion::Return(value) => Ok(value),
            Completion::Normal | Completion::Break(_) | Completion::Continue(_) => Ok(Value::Undefined),
        }
    }

    pub(super) fn bind_parameters(&mut self, function: &Function, arguments: Vec<Value>, env: &Env) -> Eval<()> {
        if env.origin == Author::Program {
            self.record.functions.insert(function.position);
        }
        if let Some(var) = function.arguments {
            let values = self.array_of(arguments.clone())?;
            let object = self.call_helper("$makeArguments", vec![values])?;
            self.initialize(var, object, env);
        }
        let mut arguments = arguments.into_iter();
        for parameter in &function.parameters {
            let value =
                self.or_default(arguments.next().unwrap_or(Value::Undefined), parameter.default.as_ref(), env)?;
            self.bind(&parameter.pattern, value, Write::Initialize, env)?;
        }
        let Some(rest) = &function.rest else { return Ok(()) };
        let others = self.array_of(arguments.collect())?;
        self.bind(rest, others, Write::Initialize, env)
    }

    /// `new constructor(...arguments)`, making an instance of `new_target`.
    pub fn construct(&mut self, constructor: &Object, arguments: Vec<Value>, new_target: &Object) -> Eval<Object> {
        if !constructor.is_constructor() {
            return self.type_error("The value is not a constructor");
        }
        let Some(Closure { function, env, .. }) = constructor.as_closure() else {
            return self.construct_class(constructor, arguments, new_target, None);
        };
        // A bound function or a proxy leaves the instance to its target.
        let this = if env.origin == Author::Program { self.new_instance(new_target)?.into() } else { Value::Undefined };
        let activation =
            Activation { this: Some(this.clone()), new_target: Some(new_target.clone()), ..Activation::default() };
        let env = self.call_scope(&function, Some(constructor), activation, &env);
        let result = self.run_function(&function, arguments, &env)?;
        Ok(result.as_object().or(this.as_object()).expect("the library's constructors return an object").clone())
    }

    pub(super) fn new_instance(&mut self, new_target: &Object) -> Eval<Object> {
        let instance = match self.get(&new_target.clone().into(), PropertyKey::PROTOTYPE)? {
            Value::Object(prototype) => self.allocate(Some(prototype), ObjectBody::Plain)?,
            _ if matches!(self.own_value(new_target, self.names.internal("handler")), Some(Value::Null)) => {
                return self.type_error("The new target is a proxy that has been revoked");
            }
            _ => self.allocate_builtin(Builtin::Object, ObjectBody::Plain)?,
        };
        instance.state_mut().is_instance = true;
        Ok(instance)
    }
}

/// A function's `length`.
pub(super) fn expected_arguments(function: &Function) -> u32 {
    function.parameters.iter().take_while(|parameter| parameter.default.is_none()).count() as u32
}
