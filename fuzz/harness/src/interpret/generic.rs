//! The generic operations: JavaScript's own, on any values.

use std::cmp::Ordering;

use playc::internals::ir::{KeyId, Nature, Op, Prototype, ShapeKind, SiteId};
use playc_oracle::primitive::{Text, operator};
use playc_syntax::ast::BinaryOp;

use super::heap::{Datum, Key, Object, Value};
use super::{Machine, Run, Stop};

/// The methods that turn an object into a primitive, in the order in which each hint tries them.
const AS_NUMBER: [KeyId; 2] = [KeyId::VALUE_OF, KeyId::TO_STRING];
const AS_STRING: [KeyId; 2] = [KeyId::TO_STRING, KeyId::VALUE_OF];

impl Machine<'_> {
    pub(super) fn generic(&mut self, op: Op, inputs: &[Datum]) -> Run {
        let no_value = |()| Datum::Unset;
        match (op, inputs) {
            (Op::CoerceNumber, [a]) => self.number_of(a).map(Datum::from),
            (Op::CoerceKey, [a]) if a.as_object().is_none() => a.value().map(|_| a.clone()),
            (Op::CoerceString | Op::CoerceKey, [a]) => Ok(self.primitive_of(a, AS_STRING)?.to_text().into()),
            (Op::GenericAdd, [a, b]) => match self.primitives(a, b)? {
                (a @ Value::String(_), b) | (a, b @ Value::String(_)) => self.concat(&a.to_text(), &b.to_text()),
                (a, b) => Ok((a.to_number() + b.to_number()).into()),
            },
            (Op::GenericCompare(op), [a, b]) => self.compare(op, a, b).map(Datum::from),
            (Op::GetNamed(key), [base, receiver @ ..]) => {
                self.get(base, self.keys.of_id(key), receiver.first().unwrap_or(base))
            }
            (Op::SetNamed(key), [base, datum]) => self.set(base, self.keys.of_id(key), datum).map(no_value),
            (Op::DefineNamed { key, enumerable }, [object, datum]) => {
                self.define(object.object()?, self.keys.of_id(key), datum, enumerable).map(no_value)
            }
            (Op::GetKeyed, [base, key, receiver @ ..]) => {
                self.key_for(base, key).and_then(|key| self.get(base, key, receiver.first().unwrap_or(base)))
            }
            (Op::SetKeyed, [base, key, datum]) => {
                self.key_for(base, key).and_then(|key| self.set(base, key, datum)).map(no_value)
            }
            (Op::DefineKeyed, [object, key, datum]) => {
                let key = self.keys.of_primitive(&key.primitive()?);
                self.define(object.object()?, key, datum, true).map(no_value)
            }
            (Op::Delete, [base, key]) => {
                self.key_for(base, key).and_then(|key| self.delete(&base.value()?, key)).map(|()| true.into())
            }
            (Op::HasKeyed | Op::HasPrivate(_), [base, ..]) if base.value()?.as_object().is_none() => self.type_error(),
            (Op::HasKeyed, [object, key]) => {
                self.key_for(object, key).and_then(|key| Ok(self.lookup(object.object()?, key)?.is_some().into()))
            }
            (Op::HasPrivate(key), [object]) => Ok(self.lookup(object.object()?, Key::Name(key))?.is_some().into()),
            (Op::InstanceOf | Op::Instantiate, [.., class]) if !self.is_function(class) => {
                class.value().and_then(|_| self.type_error())
            }
            (Op::InstanceOf, [value, class]) => match (value.value()?, self.instance_prototype(class.object()?)?) {
                (Value::Object(object), Some(prototype)) => self.inherits(object, prototype).map(Datum::from),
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

    /// With `undefined` for each hole.
    pub(super) fn elements_of(&mut self, array: &Datum) -> Run<Vec<Datum>> {
        let array = self.array(array)?;
        self.spend(self.heap[array].elements.len())?;
        Ok(self.heap[array].elements.iter().cloned().map(Datum::or_undefined).collect())
    }

    fn primitive_of(&mut self, datum: &Datum, methods: [KeyId; 2]) -> Run<Value> {
        if datum.as_object().is_none() {
            return datum.value();
        }
        for key in methods {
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

    fn primitives(&mut self, a: &Datum, b: &Datum) -> Run<(Value, Value)> {
        Ok((self.primitive_of(a, AS_NUMBER)?, self.primitive_of(b, AS_NUMBER)?))
    }

    pub(super) fn number_of(&mut self, datum: &Datum) -> Run<f64> {
        Ok(self.primitive_of(datum, AS_NUMBER)?.to_number())
    }

    /// The key for an access to `base`, which fails on `null` before it converts anything.
    fn key_for(&mut self, base: &Datum, key: &Datum) -> Run<Key> {
        if base.value()?.is_nullish() {
            return self.type_error();
        }
        let key = self.primitive_of(key, AS_STRING)?;
        Ok(self.keys.of_primitive(&key))
    }

    fn compare(&mut self, op: BinaryOp, a: &Datum, b: &Datum) -> Run<bool> {
        let as_given = (a.value()?, b.value()?);
        let converts = op != BinaryOp::LooseEqual || operator::equality_converts(&as_given.0, &as_given.1);
        let (a, b) = if converts { self.primitives(a, b)? } else { as_given };
        Ok(operator::compare(&a, &b).is_some_and(match op {
            BinaryOp::Less => Ordering::is_lt,
            BinaryOp::LessEqual => Ordering::is_le,
            BinaryOp::Greater => Ordering::is_gt,
            BinaryOp::GreaterEqual => Ordering::is_ge,
            BinaryOp::LooseEqual => return Ok(operator::loosely_equal(&a, &b)),
            _ => return Err(Stop::Breach(format!("{op:?} is no generic comparison"))),
        }))
    }

    pub(super) fn inherits(&self, mut object: Object, ancestor: Object) -> Run<bool> {
        while let Some(prototype) = self.prototype(object)? {
            if prototype == ancestor {
                return Ok(true);
            }
            object = prototype;
        }
        Ok(false)
    }

    fn instance_site(&self, class: Object) -> Option<SiteId> {
        if let ShapeKind::Function { instances, .. } = self.shape(class).kind { instances } else { None }
    }

    /// `None` for a function that is no class.
    fn instance_prototype(&mut self, class: Object) -> Run<Option<Object>> {
        Ok(match self.instance_site(class).map(|site| self.module.shape_of(site).prototype) {
            None | Some(Prototype::None) => None,
            Some(Prototype::Static(site)) => Some(self.heap.static_object(site)),
            Some(Prototype::InSlot) => {
                Some(self.get(&class.into(), Key::Name(KeyId::INSTANCE_PROTOTYPE), &Datum::Unset)?.object()?)
            }
        })
    }

    /// `instanceof`, for an object and a function that is no class.
    fn is_instance_of_function(&mut self, function: Object) -> Run {
        let ShapeKind::Function { code, .. } = self.shape(function).kind else { return self.type_error() };
        match self.module.functions[code].nature {
            Nature::Ordinary => Ok(false.into()),
            Nature::Method | Nature::Builtin => self.type_error(),
            Nature::Bound => Err(Stop::Unsupported("`instanceof` of a bound function".into())),
        }
    }

    fn instantiate(&mut self, class: Object) -> Run<Object> {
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
        self.define(error, Key::Name(KeyId::MESSAGE), &Text::from("an operation failed").into(), false)?;
        Err(Stop::Throw(error.into()))
    }

    pub(super) fn type_error<T>(&mut self) -> Run<T> {
        self.throw(self.module.builtins().type_error)
    }
}
