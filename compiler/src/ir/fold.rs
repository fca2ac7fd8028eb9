//! JavaScript's arithmetic and conversions on constants, for the `fold` column of the operations.

use playc_syntax::{JsString, MathFunction};

use super::{Arithmetic, Comparison, Constant, Kinds, Stamp, to_int32};
use crate::tuning::{conditions, requires, thresholds};

/// What `typeof` says of each kind.
pub const TYPE_NAMES: [(&str, Kinds); 7] = [
    ("undefined", Kinds::UNDEFINED),
    ("boolean", Kinds::BOOLEAN),
    ("number", Kinds::NUMBER),
    ("string", Kinds::STRING),
    ("symbol", Kinds::SYMBOL),
    ("function", Kinds::FUNCTION),
    ("object", Kinds::NULL.union(Kinds::OBJECT).difference(Kinds::FUNCTION)),
];

conditions! {
    "fold":
    POWER_IS_AS_IN_C else "C raises 1 to any power, where JavaScript gives NaN";
    EXTREMES_ARE_ORDERED else "an argument is NaN";
    INDEX_IS_NATURAL else "the index is negative, NaN or a fraction";
}

thresholds! {
    "fold":
    /// A string that doubles again and again would otherwise fill the compiler's memory.
    LONGEST_STRING = 1024;
}

/// Rust has its own versions of these, which differ from the C library's in the last bit.
#[expect(unsafe_code)]
mod libm {
    // SAFETY: these are the C library's signatures, and each function takes any number.
    unsafe extern "C" {
        pub safe fn asinh(x: f64) -> f64;
        pub safe fn acosh(x: f64) -> f64;
        pub safe fn atanh(x: f64) -> f64;
        #[link_name = "cbrtf64"]
        pub safe fn cbrt(x: f64) -> f64;
    }
}

/// `None` for a placeholder, of which nothing can be asked.
pub(super) fn stamp(constant: &Constant) -> Option<Stamp> {
    (*constant != Constant::Unset).then(|| Stamp::of_constant(constant))
}

pub(super) fn same_value(a: &Constant, b: &Constant) -> Option<bool> {
    stamp(a).and(stamp(b)).map(|_| a == b)
}

pub(super) fn type_name(constant: &Constant) -> Option<&'static str> {
    let stamp = stamp(constant)?;
    TYPE_NAMES.into_iter().find(|&(_, kinds)| stamp.is(kinds)).map(|(name, _)| name)
}

pub(super) fn concat(a: &JsString, b: &JsString) -> Option<JsString> {
    (a.len() + b.len() <= LONGEST_STRING.get()).then(|| a.iter().chain(b.iter()).copied().collect())
}

pub(super) fn unit_at(text: &JsString, at: f64) -> Option<u16> {
    text.get(index(at)?).copied()
}

pub(super) fn index(number: f64) -> Option<usize> {
    Some(number as usize).filter(|&index| requires!(INDEX_IS_NATURAL = index as f64 == number))
}

pub(super) fn compare<T: PartialOrd>(comparison: Comparison, a: T, b: T) -> bool {
    match comparison {
        Comparison::Less => a < b,
        Comparison::LessEqual => a <= b,
        Comparison::Equal => a == b,
    }
}

pub(super) fn arithmetic(op: Arithmetic, a: f64, b: f64) -> f64 {
    let (left, right) = (to_int32(a), to_int32(b));
    match op {
        Arithmetic::Add => a + b,
        Arithmetic::Sub => a - b,
        Arithmetic::Mul => a * b,
        Arithmetic::Div => a / b,
        Arithmetic::Rem => a % b,
        Arithmetic::Pow if !requires!(POWER_IS_AS_IN_C = a.abs() != 1.0 || b.is_finite()) => f64::NAN,
        Arithmetic::Pow => a.powf(b),
        Arithmetic::And => (left & right).into(),
        Arithmetic::Or => (left | right).into(),
        Arithmetic::Xor => (left ^ right).into(),
        Arithmetic::Shl => left.wrapping_shl(right as u32).into(),
        Arithmetic::Shr => left.wrapping_shr(right as u32).into(),
        Arithmetic::UShr => (left as u32).wrapping_shr(right as u32).into(),
    }
}

pub(super) fn math(function: MathFunction, a: f64, b: f64) -> f64 {
    use MathFunction::*;
    match function {
        Abs => a.abs(),
        Floor => a.floor(),
        Ceil => a.ceil(),
        Trunc => a.trunc(),
        Round if a.ceil() - 0.5 > a => a.ceil() - 1.0,
        Round => a.ceil(),
        Sqrt => a.sqrt(),
        Fround => (a as f32).into(),
        Clz32 => to_int32(a).leading_zeros().into(),
        Imul => to_int32(a).wrapping_mul(to_int32(b)).into(),
        Min | Max if !requires!(EXTREMES_ARE_ORDERED = !a.is_nan() && !b.is_nan()) => f64::NAN,
        Min => std::cmp::min_by(a, b, f64::total_cmp),
        Max => std::cmp::max_by(a, b, f64::total_cmp),
        Sin => a.sin(),
        Cos => a.cos(),
        Tan => a.tan(),
        Asin => a.asin(),
        Acos => a.acos(),
        Atan => a.atan(),
        Atan2 => a.atan2(b),
        Sinh => a.sinh(),
        Cosh => a.cosh(),
        Tanh => a.tanh(),
        Asinh => libm::asinh(a),
        Acosh => libm::acosh(a),
        Atanh => libm::atanh(a),
        Exp => a.exp(),
        Expm1 => a.exp_m1(),
        Log => a.ln(),
        Log1p => a.ln_1p(),
        Log2 => a.log2(),
        Log10 => a.log10(),
        Cbrt => libm::cbrt(a),
    }
}

pub(super) fn to_string(constant: &Constant) -> Option<JsString> {
    Some(match constant {
        Constant::Undefined => "undefined".into(),
        Constant::Null => "null".into(),
        Constant::Boolean(value) => value.to_string().as_str().into(),
        Constant::Number(number) => ryu_js::Buffer::new().format(*number).into(),
        Constant::String(text) => text.clone(),
        Constant::Symbol(_) | Constant::Object(_) | Constant::Hole | Constant::Unset => return None,
    })
}

/// ECMAScript's StringToNumber. An integer of more than 128 bits in another base than ten is left to run time.
pub(super) fn parse_number(text: &JsString) -> Option<f64> {
    let text = text.to_string();
    let text = text.trim_matches(|each: char| each == '\u{feff}' || each.is_whitespace() && each != '\u{85}');
    let bases = [("0x", 16), ("0o", 8), ("0b", 2)];
    let base =
        bases.into_iter().find(|(prefix, _)| text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case(prefix)));
    match (text, base) {
        ("", _) => Some(0.0),
        ("Infinity" | "+Infinity", _) => Some(f64::INFINITY),
        ("-Infinity", _) => Some(f64::NEG_INFINITY),
        (_, Some((_, radix))) if text.len() > 2 && text[2..].chars().all(|digit| digit.is_digit(radix)) => {
            u128::from_str_radix(&text[2..], radix).ok().map(|integer| integer as f64)
        }
        // Rust reads the same decimals, but also words such as `inf`.
        _ if text.bytes().all(|byte| b"0123456789.eE+-".contains(&byte)) => Some(text.parse().unwrap_or(f64::NAN)),
        _ => Some(f64::NAN),
    }
}
