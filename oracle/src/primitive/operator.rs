//! Binary operators, once their operands have been converted to primitives.

use std::cmp::Ordering;

use playc_syntax::ast::BinaryOp;

use super::number::{to_int32, to_uint32};
use super::{Value, math};

/// `None` for an operator that does not make a number of two numbers.
pub fn arithmetic(op: BinaryOp, a: f64, b: f64) -> Option<f64> {
    use BinaryOp::*;
    Some(match op {
        Add => a + b,
        Sub => a - b,
        Mul => a * b,
        Div => a / b,
        Rem => a % b,
        Pow => math::power(a, b),
        BitAnd => (to_int32(a) & to_int32(b)).into(),
        BitOr => (to_int32(a) | to_int32(b)).into(),
        BitXor => (to_int32(a) ^ to_int32(b)).into(),
        Shl => (to_int32(a) << (to_uint32(b) % 32)).into(),
        Shr => (to_int32(a) >> (to_uint32(b) % 32)).into(),
        UShr => (to_uint32(a) >> (to_uint32(b) % 32)).into(),
        Less | LessEqual | Greater | GreaterEqual | LooseEqual | LooseNotEqual | StrictEqual | StrictNotEqual | In
        | InstanceOf => return None,
    })
}

/// The order that `<` and its kin ask about; `None` if either operand is NaN.
pub fn compare<O: PartialEq>(a: &Value<O>, b: &Value<O>) -> Option<Ordering> {
    match (a, b) {
        (Value::String(a), Value::String(b)) => Some(a.units().cmp(&b.units())),
        _ => a.to_number().partial_cmp(&b.to_number()),
    }
}

/// Whether `a == b` has to convert an operand, an object, to a primitive first.
pub fn equality_converts<O: PartialEq>(a: &Value<O>, b: &Value<O>) -> bool {
    a.as_object().is_some() != b.as_object().is_some() && !a.is_nullish() && !b.is_nullish()
}

/// `a == b`, where [`equality_converts`] is false.
pub fn loosely_equal<O: PartialEq>(a: &Value<O>, b: &Value<O>) -> bool {
    if a.is_nullish() || b.is_nullish() {
        a.is_nullish() && b.is_nullish()
    } else if std::mem::discriminant(a) == std::mem::discriminant(b) {
        a.strictly_equals(b)
    } else {
        a.to_number() == b.to_number()
    }
}
