//! Binary operators, once their operands have been converted to primitives.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::FromPrimitive;
use playc_syntax::ast::BinaryOp;

use super::number::{is_space, to_int32, to_uint32};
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
        (Value::BigInt(a), _) => compare_big(a, b),
        (_, Value::BigInt(b)) => compare_big(b, a).map(Ordering::reverse),
        _ => a.to_number().partial_cmp(&b.to_number()),
    }
}

fn compare_big<O: PartialEq>(big: &BigInt, other: &Value<O>) -> Option<Ordering> {
    match other {
        Value::BigInt(other) => Some(big.cmp(other)),
        Value::String(text) => Some(big.cmp(&parse_big(&text.to_string())?)),
        _ => {
            let number = other.to_number();
            let Some(whole) = BigInt::from_f64(number.floor()) else { return 0.0.partial_cmp(&number) };
            Some(big.cmp(&whole).then(number.floor().partial_cmp(&number)?))
        }
    }
}

/// ECMAScript's StringToBigInt.
pub fn parse_big(text: &str) -> Option<BigInt> {
    let text = text.trim_matches(is_space).to_ascii_lowercase();
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2), ("-", 10), ("+", 10), ("", 10)];
    let (digits, radix) = prefixed.iter().find_map(|&(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)))?;
    let size = match text.is_empty() {
        true => BigInt::ZERO,
        false => {
            BigInt::parse_bytes(digits.as_bytes(), radix).filter(|_| digits.chars().all(|it| it.is_digit(radix)))?
        }
    };
    Some(if text.starts_with('-') { -size } else { size })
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
        compare(a, b).is_some_and(Ordering::is_eq)
    }
}
