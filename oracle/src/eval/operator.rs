//! Unary and binary operators, on values of any kind.

use std::cmp::Ordering;

use playc_syntax::WellKnown;
use playc_syntax::ast::{BinaryOp, LogicalOp, UnaryOp};

use super::convert::PreferredType;
use crate::machine::{Eval, Machine};
use crate::model::{Object, PropertyKey, Value};
use crate::primitive::{Text, math, number, operator};
use crate::realm::{Builtin, Original};

impl Machine<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: &Value) -> Eval {
        Ok(match op {
            UnaryOp::Negate => match self.numeric_of(operand)? {
                Value::BigInt(big) => (-&*big).into(),
                number => (-number.to_number()).into(),
            },
            UnaryOp::Plus => self.number_of(operand)?.into(),
            UnaryOp::Not => (!operand.is_truthy()).into(),
            UnaryOp::BitNot => match self.numeric_of(operand)? {
                Value::BigInt(big) => (!&*big).into(),
                number => f64::from(!number::to_int32(number.to_number())).into(),
            },
            UnaryOp::Typeof => Value::String(operand.type_name(Object::is_callable).into()),
            UnaryOp::Void => Value::Undefined,
        })
    }

    #[inline]
    pub(super) fn binary(&mut self, op: BinaryOp, a: &Value, b: &Value) -> Eval {
        if let (&Value::Number(a), &Value::Number(b)) = (a, b)
            && op != BinaryOp::Pow
            && let Some(result) = operator::arithmetic(op, a, b)
        {
            return Ok(result.into());
        }
        self.any_binary(op, a, b)
    }

    fn any_binary(&mut self, op: BinaryOp, a: &Value, b: &Value) -> Eval {
        use BinaryOp::*;
        Ok(match op {
            Add => self.add(a, b)?,
            Sub | Mul | Div | Rem | Pow | BitAnd | BitOr | BitXor | Shl | Shr | UShr => {
                let (a, b) = (self.numeric_of(a)?, self.numeric_of(b)?);
                self.arithmetic(op, &a, &b)?
            }
            Less => self.order(a, b)?.is_some_and(Ordering::is_lt).into(),
            LessEqual => self.order(a, b)?.is_some_and(Ordering::is_le).into(),
            Greater => self.order(a, b)?.is_some_and(Ordering::is_gt).into(),
            GreaterEqual => self.order(a, b)?.is_some_and(Ordering::is_ge).into(),
            LooseEqual | LooseNotEqual => (self.loosely_equal(a, b)? == (op == LooseEqual)).into(),
            StrictEqual | StrictNotEqual => {
                self.spend_on_comparing(a, b)?;
                (a.strictly_equals(b) == (op == StrictEqual)).into()
            }
            In => {
                let Value::Object(object) = b else { return self.type_error("The operand of 'in' is not an object") };
                let key = self.key_of(a)?;
                self.has(object, key)?.into()
            }
            InstanceOf => self.is_instance(a, b)?.into(),
        })
    }

    /// Of two primitives.
    fn arithmetic(&mut self, op: BinaryOp, a: &Value, b: &Value) -> Eval {
        match (a, b) {
            (Value::BigInt(a), Value::BigInt(b)) => self.big_arithmetic(op, a, b),
            (Value::BigInt(_), _) | (_, Value::BigInt(_)) => self.type_error("Cannot mix BigInt and other types"),
            _ => {
                let (a, b) = (a.to_number(), b.to_number());
                self.record.approximated |= op == BinaryOp::Pow && math::is_approximate_power(a, b);
                Ok(operator::arithmetic(op, a, b).expect("the operator is arithmetic").into())
            }
        }
    }

    fn primitives(&mut self, a: &Value, b: &Value, hint: PreferredType) -> Eval<(Value, Value)> {
        Ok((self.primitive_of(a, hint)?, self.primitive_of(b, hint)?))
    }

    /// Two primitives that are going to be numbers or strings.
    fn operands(&mut self, a: &Value, b: &Value, hint: PreferredType) -> Eval<(Value, Value)> {
        let (a, b) = self.primitives(a, b, hint)?;
        self.refuse_symbol(&a)?;
        self.refuse_symbol(&b)?;
        Ok((a, b))
    }

    fn add(&mut self, a: &Value, b: &Value) -> Eval {
        Ok(match self.operands(a, b, PreferredType::Default)? {
            (a @ Value::String(_), b) | (a, b @ Value::String(_)) => self.concat(&a.to_text(), &b.to_text())?.into(),
            (a, b) => self.arithmetic(BinaryOp::Add, &a, &b)?,
        })
    }

    pub(super) fn concat(&mut self, head: &Text, tail: &Text) -> Eval<Text> {
        if head.len() + tail.len() > Text::MAX_LENGTH {
            return self.throw(Builtin::RangeError, "Invalid string length");
        }
        self.spend_bytes(2 * head.concat_cost(tail))?;
        Ok(head.concat(tail))
    }

    fn order(&mut self, a: &Value, b: &Value) -> Eval<Option<Ordering>> {
        if let (Value::Number(a), Value::Number(b)) = (a, b) {
            return Ok(a.partial_cmp(b));
        }
        let (a, b) = self.operands(a, b, PreferredType::Number)?;
        self.spend_on_reading(&a)?;
        self.spend_on_reading(&b)?;
        Ok(operator::compare(&a, &b))
    }

    fn loosely_equal(&mut self, a: &Value, b: &Value) -> Eval<bool> {
        let (a, b) = if operator::equality_converts(a, b) {
            self.primitives(a, b, PreferredType::Default)?
        } else {
            (a.clone(), b.clone())
        };
        self.spend_on_reading(&a)?;
        self.spend_on_reading(&b)?;
        Ok(operator::loosely_equal(&a, &b))
    }

    fn spend_on_comparing(&mut self, a: &Value, b: &Value) -> Eval<()> {
        match (a, b) {
            (Value::String(a), Value::String(b)) if a.len() == b.len() => self.spend_on_scan(a.len()),
            _ => Ok(()),
        }
    }

    fn is_instance(&mut self, value: &Value, class: &Value) -> Eval<bool> {
        let Value::Object(kind) = class else {
            return self.type_error("The right side of 'instanceof' is not an object");
        };
        let ordinary = Value::Object(self.original(Original::HasInstance)?);
        let test = match self.get(class, PropertyKey::of(WellKnown::HasInstance))? {
            test if !test.is_nullish() => test,
            _ if kind.is_callable() => ordinary.clone(),
            _ => return self.type_error("The right side of 'instanceof' is not callable"),
        };
        // The library's test is needed only for what a class and a chain without proxies do not settle.
        if let (Some(prototype), Value::Object(object)) = (kind.instance_prototype(), value)
            && test.is_same(&ordinary)
            && !prototype.state().is_helper
        {
            let chain: Vec<_> = std::iter::successors(Some(object.clone()), |it| self.own_prototype(it)).collect();
            if !chain.iter().any(|each| each.state().is_proxy) {
                return Ok(chain[1..].contains(&prototype));
            }
        }
        Ok(self.call(&test, class.clone(), vec![value.clone()])?.is_truthy())
    }
}

/// The library's `instanceof`.
pub(super) fn has_brand(value: &Value, class: &Value) -> bool {
    let prototype = class.as_object().and_then(Object::instance_prototype).expect("the library tests for its classes");
    value.as_object().is_some_and(|object| object.has_brand(&prototype))
}

/// Whether the left operand is the result.
pub(super) fn short_circuits(op: LogicalOp, left: &Value) -> bool {
    match op {
        LogicalOp::And => !left.is_truthy(),
        LogicalOp::Or => left.is_truthy(),
        LogicalOp::Nullish => !left.is_nullish(),
    }
}
