//! Closures, calls and `new`.

use std::sync::Arc;

use playc_syntax::ast::{Function, FunctionKind};

use super::pattern::Write;
use super::statement::Completion;
use crate::machine::{Eval, Machine, unsupported};
use crate::model::{
    Activation, Author, Closure, Env, Object, ObjectBody, Property, PropertyContent, PropertyKey, ScopeRole, Value,
};
use crate::realm::Builtin;

impl Machine<'_> {
    pub fn closure(&mut self, function: &Arc<Function>, env: &Env, home: Option<&Object>) -> Eval<Object> {
        let closure = Closure { function: function.clone(), env: env.capture(&mut self.heap), home: home.cloned() };
        self.allocate_builtin(Builtin::Function, ObjectBody::Function(closure))
    }

    pub fn getter(&mut self, function: &Arc<Function>, env: &Env, home: Option<&Object>) -> Eval<PropertyContent> {
        Ok(PropertyContent::Accessor { getter: Some(self.closure(function, env, home)?), setter: None })
    }

    pub fn setter(&mut self, function: &Arc<Function>, env: &Env, home: Option<&Object>) -> Eval<PropertyContent> {
        Ok(PropertyContent::Accessor { getter: None, setter: Some(self.closure(function, env, home)?) })
    }

    pub(super) fn this(&mut self, env: &Env) -> Eval {
        match env.activation(|call| call.this.clone()).flatten() {
            Some(this) => Ok(this),
            None => self.throw(Builtin::ReferenceError, "Must call the super constructor before using 'this'"),
        }
    }

    pub fn call(&mut self, callee: &Value, this: Value, arguments: Vec<Value>) -> Eval {
        let Some(callee) = callee.as_object().filter(|callee| callee.is_callable()) else {
            return self.type_error(format!("{} is not a function", callee.to_text()));
        };
        let Some(Closure { function, env, home }) = callee.as_closure() else {
            return match self.own_value(callee, self.names.internal("call")) {
                Some(plain_call) => self.call(&plain_call, callee.clone().into(), arguments),
                None => self.type_error("A class constructor cannot be invoked without 'new'"),
            };
        };
        let activation = Activation { this: Some(this), home, ..Activation::default() };
        let env = self.call_scope(&function, Some(callee), activation, &env);
        self.run_function(&function, arguments, &env)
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
        if let (Some(var), Some(itself)) = (function.own_name, itself) {
            self.initialize(var, itself.clone().into(), &env);
        }
        env
    }

    pub(super) fn run_function(&mut self, function: &Function, arguments: Vec<Value>, env: &Env) -> Eval {
        if env.origin == Author::Program {
            self.record.functions.insert(function.position);
        }
        self.descend(|this| {
            this.bind_parameters(function, arguments, env)?;
            match this.block(&function.body, env)? {
                Completion::Return(value) => Ok(value),
                Completion::Normal | Completion::Break(_) | Completion::Continue(_) => Ok(Value::Undefined),
            }
        })
    }

    fn bind_parameters(&mut self, function: &Function, arguments: Vec<Value>, env: &Env) -> Eval<()> {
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
    pub(super) fn construct(
        &mut self,
        constructor: &Object,
        arguments: Vec<Value>,
        new_target: &Object,
    ) -> Eval<Object> {
        if self.prototype_for(constructor)?.is_none() {
            return self.type_error("The value is not a constructor");
        }
        let Some(Closure { function, env, .. }) = constructor.as_closure() else {
            return self.construct_class(constructor, arguments, new_target);
        };
        self.record.beyond_playc = true;
        let this = self.new_instance(new_target)?;
        let new_target = Some(new_target.clone());
        let activation = Activation { this: Some(this.clone().into()), new_target, ..Activation::default() };
        let env = self.call_scope(&function, Some(constructor), activation, &env);
        Ok(self.run_function(&function, arguments, &env)?.as_object().cloned().unwrap_or(this))
    }

    pub(super) fn new_instance(&mut self, new_target: &Object) -> Eval<Object> {
        let prototype = self.prototype_for(new_target)?;
        self.allocate(prototype, ObjectBody::Plain)
    }

    /// The prototype of what a constructor makes; `None` for any other object.
    pub(super) fn prototype_for(&mut self, constructor: &Object) -> Eval<Option<Object>> {
        let Some(Closure { function, env, .. }) = constructor.as_closure() else {
            return Ok(constructor.instance_prototype());
        };
        match (function.kind, env.origin) {
            (FunctionKind::Plain, Author::Program) => self.function_prototype(constructor).map(Some),
            (FunctionKind::Plain, Author::Library) if env.parent.is_some() => {
                unsupported("a bound function as a constructor")
            }
            _ => Ok(None),
        }
    }

    /// Made on first use, out of sight of the race detector: a program cannot tell when that was.
    fn function_prototype(&mut self, function: &Object) -> Eval<Object> {
        let key = self.names.internal("prototype");
        if let Some(Value::Object(known)) = function.state().entry(key).and_then(|property| property.content.value()) {
            return Ok(known.clone());
        }
        let prototype = self.allocate_builtin(Builtin::Object, ObjectBody::Plain)?;
        let hidden = |object: &Object| Property::hidden(PropertyContent::Data(object.clone().into()));
        prototype.state_mut().insert(PropertyKey::CONSTRUCTOR, hidden(function));
        function.state_mut().insert(key, hidden(&prototype));
        Ok(prototype)
    }
}
