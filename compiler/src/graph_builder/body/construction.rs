//! `new`. It allocates the instance itself, and passes it to the constructor as `this`.
//!
//! A class has a site for its instances, and a function of its own to run on them. Any other constructor is called like
//! any function. If it reads `new.target`, it finds that in a hidden property of `this`, and clears it.

use playc_syntax::Service;
use playc_syntax::ast::*;

use super::BodyBuilder;
use super::call::CallArguments;
use crate::graph_builder::analysis::{ClassRef, Definition, RoutineId};
use crate::graph_builder::keys::{builtin_key, public};
use crate::ir::{Constant, FunctionTrait, KeyId, Kinds, NodeId, Op, Prototype, ShapeKind, SiteId};

impl<'a> BodyBuilder<'_, 'a> {
    pub fn construct(&mut self, callee: &'a Expr, arguments: &'a [Argument]) -> NodeId {
        if let Some(Definition::Class(class)) = self.known(callee) {
            let arguments = self.arguments(arguments);
            return self.construct_static(class, arguments);
        }
        let (object, arguments) = (self.expr(callee), self.arguments(arguments));
        let code = self.closure_code(callee);
        let function = code.and_then(|code| self.facts.routine(code).function);
        if function.is_some_and(|function| !function.is_constructor()) {
            self.throw_type_error();
        }
        let known = match &callee.kind {
            ExprKind::Var(var) if let Some(Definition::Class(class)) = self.variable(*var).definition => Some(class),
            _ => None,
        };
        if known.is_some() || !self.facts.openness().reflects {
            return self.construct_class(known, object, arguments);
        }
        if code.is_some_and(|code| self.facts.has_prototype(code)) {
            return self.construct_function(code, object, arguments, object);
        }
        let (is_class, others) = (self.emit(Op::HasTrait(FunctionTrait::Class), &[object]), arguments.clone());
        let of_class = |body: &mut Self| body.construct_class(None, object, arguments);
        self.choose(is_class, of_class, |body| body.construct_function(None, object, others, object))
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
    pub fn run_constructor(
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

    /// `new class(...)`, with another `new.target`.
    pub fn construct_for(&mut self, class: NodeId, arguments: CallArguments, target: NodeId) -> NodeId {
        let is_own = self.strict_equal(class, target);
        if !self.facts.openness().reflects {
            self.leave_if(is_own, false, |body| body.unsupported("constructing for another class"));
            return self.construct_class(None, class, arguments);
        }
        let (is_class, others) = (self.emit(Op::HasTrait(FunctionTrait::Class), &[class]), arguments.clone());
        let of_class = |body: &mut Self| {
            let instance = body.emit(Op::Instantiate, &[class]);
            body.choose(is_own, Self::undefined, |body| body.retarget(instance, class, target));
            body.run_constructor(None, |_| class, instance, arguments)
        };
        self.choose(is_class, of_class, |body| body.construct_function(None, class, others, target))
    }

    /// Gives the new instance of a class the prototype of another `new.target`.
    pub fn retarget(&mut self, instance: NodeId, class: NodeId, target: NodeId) -> NodeId {
        self.emit(Op::DefineNamed { key: KeyId::TARGET, enumerable: false }, &[instance, target]);
        let prototype = self.get_named(public("prototype"), &[target]);
        let is_object = self.has_kind(prototype, Kinds::OBJECT);
        let keep = |body: &mut Self| {
            let is_builtin = body.has_key(class, builtin_key());
            body.leave_if(is_builtin, false, |body| body.unsupported("a `new.target` whose prototype is no object"));
            body.undefined()
        };
        self.choose(is_object, |body| body.set_prototype(instance, prototype), keep)
    }

    pub fn set_prototype(&mut self, object: NodeId, prototype: NodeId) -> NodeId {
        self.emit(Op::Service(Service::SetPrototype, None), &[object, prototype])
    }

    fn construct_class(&mut self, known: Option<ClassRef>, class: NodeId, arguments: CallArguments) -> NodeId {
        let instance = self.emit(Op::Instantiate, &[class]);
        self.run_constructor(known, |_| class, instance, arguments)
    }

    /// For any value but a class. `code` is that of the function, if it is known.
    fn construct_function(
        &mut self,
        code: Option<RoutineId>,
        function: NodeId,
        arguments: CallArguments,
        target: NodeId,
    ) -> NodeId {
        let own = |body: &mut Self| body.get_named(public("prototype"), &[target]);
        let chosen = match code {
            Some(_) => own(self),
            None => {
                self.require_constructor(function);
                // Its `this` only carries `new.target`, and a proxy would notice the lookup.
                let forwards = self.emit(Op::HasTrait(FunctionTrait::Forwards), &[function]);
                self.choose(forwards, Self::undefined, |body| {
                    let prototype = own(body);
                    if !body.facts.openness().makes_proxies {
                        return prototype;
                    }
                    let is_proxy = body.emit(Op::IsProxy, &[target]);
                    body.choose(is_proxy, |body| body.call_helper("$requireRealm", &[target, prototype]), |_| prototype)
                })
            }
        };
        let prototype = self.prototype_or_default(chosen, Kinds::OBJECT);
        let site = self.function_instances(code);
        let instance = self.emit(Op::New(site), &[prototype]);
        self.run_function_on(instance, (code, function), arguments, target)
    }

    pub fn require_constructor(&mut self, function: NodeId) {
        let is_constructor = self.emit(Op::HasTrait(FunctionTrait::Constructor), &[function]);
        self.leave_if(is_constructor, false, Self::throw_type_error);
    }

    /// The value if it is of these kinds, and otherwise `Object.prototype`.
    pub fn prototype_or_default(&mut self, value: NodeId, kinds: Kinds) -> NodeId {
        let (fits, default) = (self.has_kind(value, kinds), self.builder.builtin_prototype("Object"));
        self.choose(fits, |_| value, |body| body.constant(Constant::Object(default)))
    }

    fn function_instances(&mut self, code: Option<RoutineId>) -> SiteId {
        if let Some(&known) = code.and_then(|code| self.builder.function_instances.get(&code)) {
            return known;
        }
        let function = code.and_then(|code| self.facts.routine(code).function);
        let (name, position) =
            function.map_or(("object".into(), self.position), |it| (it.name.to_string(), it.position));
        let site = self.builder.site(ShapeKind::Plain, Prototype::Chosen, &[], name, position);
        self.builder.function_instances.extend(code.map(|code| (code, site)));
        site
    }

    /// Runs a constructor that is no class, and gives the result of `new`.
    pub fn run_function_on(
        &mut self,
        instance: NodeId,
        (code, function): (Option<RoutineId>, NodeId),
        arguments: CallArguments,
        target: NodeId,
    ) -> NodeId {
        let reads_target = match code {
            Some(code) => self.constant(Constant::Boolean(self.facts.reads_target(code))),
            None => self.emit(Op::HasTrait(FunctionTrait::ReadsTarget), &[function]),
        };
        self.choose(reads_target, |body| body.set_pending_target(instance, target), Self::undefined);
        let result = match code {
            Some(code) => self.call_code(code, Some(function), instance, arguments),
            None => self.call_value(function, instance, arguments),
        };
        let is_object = self.has_kind(result, Kinds::OBJECT);
        self.choose(is_object, |_| result, |_| instance)
    }

    fn set_pending_target(&mut self, instance: NodeId, target: NodeId) -> NodeId {
        self.emit(Op::DefineNamed { key: KeyId::PENDING_TARGET, enumerable: false }, &[instance, target]);
        self.undefined()
    }

    /// At the entry of a function that is no class's constructor.
    pub fn bind_target(&mut self, code: RoutineId, this: NodeId) {
        let Some(var) = self.receiver.new_target.filter(|&var| self.variable(var).is_used) else { return };
        let is_object = match self.facts.reads_target(code) {
            true => self.has_kind(this, Kinds::OBJECT),
            false => self.constant(Constant::Boolean(false)),
        };
        let take = |body: &mut Self| {
            let (target, nothing) = (body.emit(Op::GetNamed(KeyId::PENDING_TARGET), &[this]), body.undefined());
            let is_call = body.has_kind(target, Kinds::UNDEFINED);
            body.choose(is_call, Self::undefined, |body| body.set_pending_target(this, nothing));
            target
        };
        let target = self.choose(is_object, take, Self::undefined);
        self.initialize(var, target);
    }
}
