//! Expressions.

use num_bigint::BigInt;
use playc_syntax::ast::{
    self, Argument, BinaryOp, Expr, ExprKind, FunctionKind, Key, Literal, LogicalOp, Place, UnaryOp, UpdateOp,
};
use playc_syntax::{InlineIntrinsic, Intrinsic, JsString};

use super::function::Role;
use super::operator::{has_brand, short_circuits};
use super::pattern::{EvaluatedPlace, Write};
use crate::machine::{Eval, Machine};
use crate::model::{Author, Env, OPEN, ObjectBody, Property, PropertyContent, PropertyKey, Value};
use crate::realm::Builtin;

/// The result of one link in a chain of accesses and calls.
struct ChainLink {
    value: Value,
    /// What a call of `value` takes as `this`.
    receiver: Value,
}

impl From<Value> for ChainLink {
    fn from(value: Value) -> Self {
        Self { value, receiver: Value::Undefined }
    }
}

impl Machine<'_> {
    #[inline]
    pub fn eval(&mut self, expr: &Expr, env: &Env) -> Eval {
        self.spend_steps(1)?;
        match &expr.kind {
            _ if self.observes(env) => self.compute_observed(expr, env),
            // The commonest leaves, without the large frame of `compute`.
            ExprKind::Var(var) => self.read_variable(*var, env),
            ExprKind::Literal(Literal::Number(number)) => Ok(Value::Number(*number)),
            _ => self.compute(expr, env),
        }
    }

    fn observes(&self, env: &Env) -> bool {
        self.options.observe && env.origin == Author::Program
    }

    #[inline(never)]
    fn compute_observed(&mut self, expr: &Expr, env: &Env) -> Eval {
        let result = self.compute(expr, env);
        self.observe(expr, result.as_ref().ok(), env);
        result
    }

    fn observe(&mut self, expr: &Expr, value: Option<&Value>, env: &Env) {
        if self.observes(env) {
            self.record.observations.record(expr, value);
        }
    }

    fn compute(&mut self, expr: &Expr, env: &Env) -> Eval {
        match &expr.kind {
            ExprKind::Literal(literal) => Ok(self.literal(literal)),
            ExprKind::Template(texts, values) => self.template(texts, values, env),
            ExprKind::Var(var) => self.read_variable(*var, env),
            ExprKind::TemplateStrings(texts) => self.template_strings(texts),
            ExprKind::BigInt(digits) => Ok(digits.to_string().parse::<BigInt>().expect("they are digits").into()),
            ExprKind::RegExp { source, flags } => self.regular_expression(source, flags),
            ExprKind::Suspend(suspension, operand) => {
                self.eval(operand, env).and_then(|operand| self.suspend((*suspension).into(), operand))
            }
            ExprKind::Global(name) => self.global(name),
            ExprKind::GlobalLookup(name) => self.read_global(name, false),
            ExprKind::TypeofUndeclared(name) => {
                self.read_global(name, true).and_then(|it| self.unary(UnaryOp::Typeof, &it))
            }
            ExprKind::This => self.this(env),
            ExprKind::NewTarget => {
                Ok(env.activation(|call| call.new_target.clone()).flatten().map_or(Value::Undefined, Value::Object))
            }
            ExprKind::Array(elements) => self.array_literal(elements, env),
            ExprKind::Object(properties) => self.object_literal(properties, env),
            ExprKind::Function(function) => self.closure(function, env, None).map(Value::Object),
            ExprKind::Class(class) => self.class(class, None, env).map(Value::Object),
            ExprKind::Unary(op, operand) => self.with_value(operand, env, |this, operand| this.unary(*op, operand)),
            ExprKind::Binary(first, rest) => self.binary_chain(first, rest, env),
            ExprKind::Logical(op, operands) => self.logical(*op, operands, env),
            ExprKind::Conditional(parts) => {
                let [test, then, otherwise] = &**parts;
                let chosen = if self.holds(test, env)? { then } else { otherwise };
                self.eval(chosen, env)
            }
            ExprKind::Sequence(steps) => steps.iter().try_fold(Value::Undefined, |_, step| self.eval(step, env)),
            ExprKind::Assign(target, value) => self.bind_with(target, Write::Assign, env, |this| this.eval(value, env)),
            ExprKind::CompoundAssign(op, place, operand) => self.compound_assign(*op, place, operand, env),
            ExprKind::LogicalAssign(op, place, value) => self.logical_assign(*op, place, value, env),
            ExprKind::Update { op, prefix, place } => self.update(*op, *prefix, place, env),
            ExprKind::Delete(object, key) => self.delete_member(object, key, env),
            ExprKind::HasPrivate(name, object) => match self.eval(object, env)? {
                Value::Object(object) => Ok(self.own_property(&object, self.private_key(name, env)).is_some().into()),
                _ => self.type_error("The operand of 'in' is not an object"),
            },
            ExprKind::Member { object, key, optional: false } => {
                self.with_value(object, env, |this, base| this.member(base, key, env))
            }
            ExprKind::Call { callee, arguments, optional: false } => self.invoke(callee, arguments, env),
            ExprKind::Member { .. } | ExprKind::SuperMember(_) | ExprKind::Call { .. } | ExprKind::OptionalChain(_) => {
                Ok(self.follow(expr, env)?.map_or(Value::Undefined, |link| link.value))
            }
            ExprKind::New(class, arguments) => self.instantiate(class, arguments, env),
            ExprKind::SuperCall(arguments) => self.super_call(env, |this| this.arguments(arguments, env)),
            ExprKind::Intrinsic(intrinsic, operands) => self.apply_intrinsic(*intrinsic, operands, env),
        }
    }

    fn apply_intrinsic(&mut self, intrinsic: Intrinsic, operands: &[Expr], env: &Env) -> Eval {
        if intrinsic == Intrinsic::Inline(InlineIntrinsic::IsOriginal) {
            // Nothing is proved here, so the operands are not needed.
            return Ok(false.into());
        }
        let mut values = Vec::with_capacity(operands.len());
        for operand in operands {
            values.push(self.eval(operand, env)?);
        }
        self.intrinsic(intrinsic, &values)
    }

    fn literal(&self, literal: &Literal) -> Value {
        match literal {
            Literal::Undefined => Value::Undefined,
            Literal::Null => Value::Null,
            Literal::Boolean(boolean) => Value::Boolean(*boolean),
            Literal::Number(number) => Value::Number(*number),
            Literal::String(text) => Value::String(self.names.literal(text)),
        }
    }

    fn template(&mut self, texts: &[JsString], values: &[Expr], env: &Env) -> Eval {
        let mut result = self.names.literal(&texts[0]);
        for (value, text) in values.iter().zip(&texts[1..]) {
            let value = self.eval(value, env)?;
            let value = self.text_of(&value)?;
            result = self.concat(&result, &value)?;
            result = self.concat(&result, &self.names.literal(text))?;
        }
        Ok(result.into())
    }

    fn array_literal(&mut self, elements: &[Option<Argument>], env: &Env) -> Eval {
        let mut values = Vec::with_capacity(elements.len());
        for element in elements {
            match element {
                Some(element) => self.expand(element, env, |value| values.push(Some(value)))?,
                None => values.push(None),
            }
        }
        self.new_array(values).map(Value::Object)
    }

    fn arguments(&mut self, arguments: &[Argument], env: &Env) -> Eval<Vec<Value>> {
        let mut values = Vec::with_capacity(arguments.len());
        arguments.iter().try_for_each(|argument| self.expand(argument, env, |value| values.push(value)))?;
        Ok(values)
    }

    fn expand(&mut self, argument: &Argument, env: &Env, mut take: impl FnMut(Value)) -> Eval<()> {
        match self.eval(&argument.value, env)? {
            iterable if argument.spread => self.values_of(&iterable)?.into_iter().for_each(take),
            value => take(value),
        }
        Ok(())
    }

    fn object_literal(&mut self, properties: &[ast::Property], env: &Env) -> Eval {
        let object = self.allocate_builtin(Builtin::Object, ObjectBody::Plain)?;
        for property in properties {
            let (key, content) = match property {
                ast::Property::Value(key, value @ Expr { kind: ExprKind::Function(method), .. })
                    if method.kind == FunctionKind::Method =>
                {
                    let (key, content) = self.member_function(key, method, Role::Method, &object, env)?;
                    self.observe(value, content.value(), env);
                    (key, content)
                }
                ast::Property::Value(written, value) => {
                    let key = self.property_key(written, env)?;
                    let is_named_by_key = matches!(written, Key::Computed(_)) && value.is_anonymous_definition();
                    let value = if is_named_by_key { self.eval_named(value, key, env) } else { self.eval(value, env) };
                    (key, PropertyContent::Data(value?))
                }
                ast::Property::Getter(key, getter) => self.member_function(key, getter, Role::Getter, &object, env)?,
                ast::Property::Setter(key, setter) => self.member_function(key, setter, Role::Setter, &object, env)?,
                ast::Property::Prototype(prototype) => {
                    if let prototype @ (Value::Null | Value::Object(_)) = self.eval(prototype, env)? {
                        self.own_set_prototype(&object, prototype.as_object().cloned())?;
                    }
                    continue;
                }
                ast::Property::Spread(source) => {
                    let source = self.eval(source, env)?;
                    self.call_helper("$copyProperties", vec![object.clone().into(), source])?;
                    continue;
                }
            };
            let old = object.state().entry(key).map(|old| old.content.clone());
            self.own_store(&object, key, Property::new(content.over(old), OPEN))?;
        }
        Ok(object.into())
    }

    /// Evaluates a function or class that takes its name from a computed key.
    pub(super) fn eval_named(&mut self, definition: &Expr, key: PropertyKey, env: &Env) -> Eval {
        let name = self.names.function_name(key, "");
        let result = match &definition.kind {
            ExprKind::Class(class) => self.class(class, Some(name), env),
            ExprKind::Function(function) => {
                self.closure(function, env, None).and_then(|it| self.rename(&it, name).map(|()| it))
            }
            _ => unreachable!("only functions and classes have names"),
        };
        let result = result.map(Value::Object);
        self.observe(definition, result.as_ref().ok(), env);
        result
    }

    /// Evaluates an operand and lends out its value. That is much faster than moving it out of its result.
    #[inline(always)]
    pub(super) fn with_value<T>(
        &mut self,
        expr: &Expr,
        env: &Env,
        consume: impl FnOnce(&mut Self, &Value) -> Eval<T>,
    ) -> Eval<T> {
        match self.eval(expr, env) {
            Ok(ref value) => consume(self, value),
            Err(abrupt) => Err(abrupt),
        }
    }

    fn binary_chain(&mut self, first: &Expr, rest: &[(BinaryOp, Expr)], env: &Env) -> Eval {
        let apply = |this: &mut Self, left: &Value, (op, right): &(BinaryOp, Expr)| {
            this.with_value(right, env, |this, right| this.binary(*op, left, right))
        };
        match rest {
            [(BinaryOp::InstanceOf, class)] if env.origin == Author::Library => {
                Ok(has_brand(&self.eval(first, env)?, &self.eval(class, env)?).into())
            }
            [only] => self.with_value(first, env, |this, left| apply(this, left, only)),
            _ => rest.iter().try_fold(self.eval(first, env)?, |left, next| apply(self, &left, next)),
        }
    }

    fn logical(&mut self, op: LogicalOp, operands: &[Expr], env: &Env) -> Eval {
        let mut result = Value::Undefined;
        for operand in operands {
            result = self.eval(operand, env)?;
            if short_circuits(op, &result) {
                break;
            }
        }
        Ok(result)
    }

    fn compound_assign(&mut self, op: BinaryOp, place: &Place, operand: &Expr, env: &Env) -> Eval {
        let reference = self.reference(place, env)?;
        let (old, operand) = (self.load(&reference, env)?, self.eval(operand, env)?);
        let new = self.binary(op, &old, &operand)?;
        self.store(&reference, new.clone(), Write::Assign, env)?;
        Ok(new)
    }

    fn logical_assign(&mut self, op: LogicalOp, place: &Place, value: &Expr, env: &Env) -> Eval {
        let reference = self.reference(place, env)?;
        let old = self.load(&reference, env)?;
        if short_circuits(op, &old) {
            return Ok(old);
        }
        let new = self.eval(value, env)?;
        self.store(&reference, new.clone(), Write::Assign, env)?;
        Ok(new)
    }

    fn update(&mut self, op: UpdateOp, prefix: bool, place: &Place, env: &Env) -> Eval {
        let reference = self.reference(place, env)?;
        let old = self.load(&reference, env)?;
        let old = if let Value::Number(_) = old { old } else { self.numeric_of(&old)? };
        let one = if let Value::BigInt(_) = old { BigInt::from(1).into() } else { Value::Number(1.0) };
        let new = self.binary(if op == UpdateOp::Increment { BinaryOp::Add } else { BinaryOp::Sub }, &old, &one)?;
        self.store(&reference, new.clone(), Write::Assign, env)?;
        Ok(if prefix { new } else { old })
    }

    fn delete_member(&mut self, object: &Expr, key: &Key, env: &Env) -> Eval {
        let (base, subscript) = (self.eval(object, env)?, self.subscript(key, env)?);
        let key = self.key_for(&base, &subscript)?;
        self.delete(&base, key).map(|()| true.into())
    }

    fn instantiate(&mut self, class: &Expr, arguments: &[Argument], env: &Env) -> Eval {
        match (self.eval(class, env)?, self.arguments(arguments, env)?) {
            (Value::Object(class), arguments) => self.construct(&class, arguments, &class).map(Value::Object),
            (other, _) => self.type_error(format!("{} is not a constructor", other.to_text())),
        }
    }

    fn member(&mut self, base: &Value, key: &Key, env: &Env) -> Eval {
        let subscript = self.subscript(key, env)?;
        let key = self.key_for(base, &subscript)?;
        self.get(base, key)
    }

    fn invoke(&mut self, callee: &Expr, arguments: &[Argument], env: &Env) -> Eval {
        let callee = self.link(callee, env)?.unwrap_or(Value::Undefined.into());
        let arguments = self.arguments(arguments, env)?;
        self.call(&callee.value, callee.receiver, arguments)
    }

    /// [`eval`](Self::eval) for the operand of an access or a call. `None` if a `?.` in it met nothing.
    #[inline]
    fn link(&mut self, expr: &Expr, env: &Env) -> Eval<Option<ChainLink>> {
        if matches!(expr.kind, ExprKind::Var(_) | ExprKind::This) {
            return Ok(Some(self.eval(expr, env)?.into()));
        }
        self.spend_steps(1)?;
        let result = self.follow(expr, env);
        match &result {
            Ok(Some(link)) => self.observe(expr, Some(&link.value), env),
            Ok(None) => self.observe(expr, Some(&Value::Undefined), env),
            Err(_) => self.observe(expr, None, env),
        }
        result
    }

    fn follow(&mut self, expr: &Expr, env: &Env) -> Eval<Option<ChainLink>> {
        let proceeds = |link: &ChainLink, optional: bool| !(optional && link.value.is_nullish());
        Ok(Some(match &expr.kind {
            ExprKind::Member { object, key, optional } => {
                let Some(base) = self.link(object, env)?.filter(|it| proceeds(it, *optional)) else { return Ok(None) };
                ChainLink { value: self.member(&base.value, key, env)?, receiver: base.value }
            }
            ExprKind::Call { callee, arguments, optional } => {
                let Some(callee) = self.link(callee, env)?.filter(|it| proceeds(it, *optional)) else {
                    return Ok(None);
                };
                let arguments = self.arguments(arguments, env)?;
                self.call(&callee.value, callee.receiver, arguments)?.into()
            }
            ExprKind::SuperMember(key) => self.super_member(key, env)?,
            ExprKind::OptionalChain(chain) => self.link(chain, env)?.unwrap_or(Value::Undefined.into()),
            _ => self.compute(expr, env)?.into(),
        }))
    }

    fn super_member(&mut self, key: &Key, env: &Env) -> Eval<ChainLink> {
        let receiver = self.this(env)?;
        let place = EvaluatedPlace::Super(receiver.clone(), self.subscript(key, env)?);
        Ok(ChainLink { value: self.load(&place, env)?, receiver })
    }
}
