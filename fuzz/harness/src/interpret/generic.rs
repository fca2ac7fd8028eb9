//! The generic operations: JavaScript's own, on any values.

use std::cmp::Ordering;

use playc::internals::ir::{FunctionTrait, KeyId, Op, Prototype, ShapeKind, SiteId};
use playc_oracle::primitive::{Text, operator};
use playc_syntax::ast::BinaryOp;
use playc_syntax::attribute;

use super::heap::{Datum, ORDINARY, Object, Value};
use super::key::Key;
use super::{Machine, Run, Stop};

const UNLISTED: u32 = ORDINARY & !attribute::ENUMERABLE;

impl Machine<'_> {
    pub(super) fn generic(&mut self, op: Op, inputs: &[Datum]) -> Run {
        let no_value = |()| Datum::Unset;
        match (op, inputs) {
            (Op::CoerceNumber, [a]) => self.number_of(a).map(Datum::from),
            (Op::CoerceKey, [a]) if a.as_object().is_none() => a.value().map(|_| a.clone()),
            (Op::CoerceKey, [a]) => match self.primitive_of(a, "string")? {
                symbol @ Value::Symbol(_) => Ok(symbol.into()),
                other => Ok(other.to_text().into()),
            },
            (Op::CoerceString, [a]) => self.convertible([a], "string").map(|[value]| value.to_text().into()),
            (Op::GenericAdd, [a, b]) => match self.convertible([a, b], "default")? {
                [a @ Value::String(_), b] | [a, b @ Value::String(_)] => self.concat(&a.to_text(), &b.to_text()),
                [a, b] => Ok((a.to_number() + b.to_number()).into()),
            },
            (Op::GenericCompare(op), [a, b]) => self.compare(op, a, b).map(Datum::from),
            (Op::GetNamed(key), [base, receiver @ ..]) => {
                self.get(base, self.keys.of_id(key), receiver.first().unwrap_or(base))
            }
            (Op::SetNamed(key), [base, datum]) => self.set(base, self.keys.of_id(key), datum).map(no_value),
            (Op::DefineNamed { key, enumerable }, [object, datum]) => self
                .define(object.object()?, self.keys.of_id(key), datum, if enumerable { ORDINARY } else { UNLISTED })
                .map(no_value),
            (Op::GetKeyed, [base, key, receiver @ ..]) => {
                self.key_for(base, key).and_then(|key| self.get(base, key, receiver.first().unwrap_or(base)))
            }
            (Op::SetKeyed, [base, key, datum]) => {
                self.key_for(base, key).and_then(|key| self.set(base, key, datum)).map(no_value)
            }
            (Op::DefineKeyed, [object, key, datum]) => {
                let key = self.key_in(key)?;
                self.define(object.object()?, key, datum, ORDINARY).map(no_value)
            }
            (Op::Delete, [base, key]) => {
                self.key_for(base, key).and_then(|key| self.delete(&base.value()?, key)).map(|()| true.into())
            }
            (Op::HasKeyed | Op::HasPrivate(_), [base, ..]) if base.value()?.as_object().is_none() => self.type_error(),
            (Op::HasKeyed, [object, key]) => self.key_for(object, key).and_then(|key| self.has(object.object()?, key)),
            (Op::HasPrivate(key), [object]) => self.has(object.object()?, Key::Name(key)),
            (Op::InstanceOf | Op::Instantiate, [.., class]) if !self.is_function(class) => {
                class.value().and_then(|_| self.type_error())
            }
            (Op::InstanceOf, [value, class]) => match (value.value()?, self.instance_prototype(class.object()?)?) {
                (Value::Object(object), Some(prototype)) => self.is_instance(object, prototype).map(Datum::from),
                (Value::Object(_), None) => self.is_instance_of_function(class.object()?),
                _ => Ok(false.into()),
            },
            (Op::Instantiate, [class]) => self.instantiate(class.object()?).map(Datum::from),
            (Op::Call, [callee, this, arguments @ ..]) => self.call(callee, this, arguments),
            (Op::Apply, [callee, this, array]) => self.elements_of(array).and_then(|all| self.call(callee, this, &all)),
            (Op::Parallel, [count, body]) => self.parallel(count.number()? as u32, body),
            _ => unreachable!("{op:?} is not generic"),
        }
    }

    /// ToPrimitive. It may give a symbol.
    fn primitive_of(&mut self, datum: &Datum, hint: &str) -> Run<Value> {
        if datum.as_object().is_none() {
            return datum.value();
        }
        if self.module.builtins().has_symbols {
            let own_way = self.get(datum, Key::Name(KeyId::TO_PRIMITIVE), datum)?;
            if !own_way.value()?.is_nullish() {
                let result = self.call(&own_way, datum, &[Text::from(hint).into()])?;
                return if result.as_object().is_none() { result.value() } else { self.type_error() };
            }
        }
        for key in
            if hint == "string" { [KeyId::TO_STRING, KeyId::VALUE_OF] } else { [KeyId::VALUE_OF, KeyId::TO_STRING] }
        {
            let method = self.get(datum, Key::Name(key), datum)?;
            if self.is_function(&method) {
                let result = self.call(&method, datum, &[])?;
                if result.as_object().is_none() {
                    return result.value();
                }
            }
        }
        self.type_error()
    }

    /// Converts the operands in turn, and then refuses a symbol.
    fn convertible<const N: usize>(&mut self, operands: [&Datum; N], hint: &str) -> Run<[Value; N]> {
        let mut values = std::array::from_fn(|_| Value::Undefined);
        for (value, operand) in values.iter_mut().zip(operands) {
            *value = self.primitive_of(operand, hint)?;
        }
        if values.iter().any(|value| matches!(value, Value::Symbol(_))) { self.type_error() } else { Ok(values) }
    }

    pub(super) fn number_of(&mut self, datum: &Datum) -> Run<f64> {
        self.convertible([datum], "number").map(|[value]| value.to_number())
    }

    /// For an operand that is no object.
    pub(super) fn key_in(&mut self, key: &Datum) -> Run<Key> {
        let key = key.demand("a key", |value| value.as_object().is_none().then_some(value))?;
        Ok(self.keys.of_primitive(&key))
    }

    /// The key for an access to `base`, which fails on `null` before it converts anything.
    fn key_for(&mut self, base: &Datum, key: &Datum) -> Run<Key> {
        if base.value()?.is_nullish() {
            return self.type_error();
        }
        let key = self.primitive_of(key, "string")?;
        Ok(self.keys.of_primitive(&key))
    }

    fn compare(&mut self, op: BinaryOp, a: &Datum, b: &Datum) -> Run<bool> {
        let [a, b] = match op {
            BinaryOp::LooseEqual if !operator::equality_converts(&a.value()?, &b.value()?) => [a.value()?, b.value()?],
            BinaryOp::LooseEqual => [self.primitive_of(a, "default")?, self.primitive_of(b, "default")?],
            _ => self.convertible([a, b], "number")?,
        };
        Ok(operator::compare(&a, &b).is_some_and(match op {
            BinaryOp::Less => Ordering::is_lt,
            BinaryOp::LessEqual => Ordering::is_le,
            BinaryOp::Greater => Ordering::is_gt,
            BinaryOp::GreaterEqual => Ordering::is_ge,
            BinaryOp::LooseEqual => return Ok(operator::loosely_equal(&a, &b)),
            _ => return Err(Stop::Breach(format!("{op:?} is no generic comparison"))),
        }))
    }

    fn instance_site(&self, class: Object) -> Option<SiteId> {
        if let ShapeKind::Function { instances, .. } = self.shape(class).kind { instances } else { None }
    }

    /// `None` for a function that is no class.
    fn instance_prototype(&mut self, class: Object) -> Run<Option<Object>> {
        Ok(match self.instance_site(class).map(|site| self.module.shape_of(site).prototype) {
            None | Some(Prototype::None | Prototype::Chosen) => None,
            Some(Prototype::Static(site)) => Some(self.heap.static_object(site)),
            Some(Prototype::InSlot) => {
                Some(self.get(&class.into(), Key::Name(KeyId::INSTANCE_PROTOTYPE), &Datum::Unset)?.object()?)
            }
        })
    }

    /// `instanceof`, for an object and a function that is no class.
    fn is_instance_of_function(&mut self, function: Object) -> Run {
        if self.module.has_trait(self.shape(function), FunctionTrait::Forwards) {
            return Err(Stop::Unsupported("`instanceof` of a bound function".into()));
        }
        if self.module.has_trait(self.shape(function), FunctionTrait::Constructor) {
            Ok(false.into())
        } else {
            self.type_error()
        }
    }

    fn instantiate(&mut self, class: Object) -> Run<Object> {
        if !self.module.has_trait(self.shape(class), FunctionTrait::Constructor) {
            return self.type_error();
        }
        let site = self.instance_site(class).ok_or_else(|| Stop::Unsupported("`new` of a function".into()))?;
        let instance = self.allocate_blank(site)?;
        if self.module.shape_of(site).prototype == Prototype::InSlot {
            let prototype = self.instance_prototype(class)?;
            self.write_slot(instance, 0, prototype.map_or(Datum::Hole, Datum::from))?;
        }
        Ok(instance)
    }

    /// Throws an error of the runtime's own. The oracle rejects a program that reads its message.
    pub(super) fn throw<T>(&mut self, site: SiteId) -> Run<T> {
        let error = self.allocate_blank(site)?;
        self.define(error, Key::Name(KeyId::MESSAGE), &Text::from("an operation failed").into(), UNLISTED)?;
        Err(Stop::Throw(error.into()))
    }

    pub(super) fn type_error<T>(&mut self) -> Run<T> {
        self.throw(self.module.builtins().type_error)
    }
}
