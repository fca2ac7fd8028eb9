//! What numeric operations make of their inputs' stamps. Rounding is monotonic, so bounds that are computed in doubles
//! are exact bounds of what doubles compute.

use playc_syntax::MathFunction;

use super::{Arithmetic, Comparison, Kinds, Stamp};

/// Up to here every integer is a double.
pub const LARGEST_SAFE: f64 = (1u64 << 53) as f64;
/// The limit of `Repr::Int`. Adding a small step to this rounds back to it, so a counter never gets beyond.
pub const LARGEST_INT: f64 = (1u64 << 62) as f64;
/// No array or string is longer.
pub const MAX_LENGTH: f64 = u32::MAX as f64;

const INFINITY: f64 = f64::INFINITY;

/// ECMAScript's ToInt32.
pub fn to_int32(number: f64) -> i32 {
    (number % (1u64 << 32) as f64) as i64 as i32
}

/// The facts about a number that the rules below ask for.
#[derive(Clone, Copy)]
struct Operand {
    low: f64,
    high: f64,
    kinds: Kinds,
    plus_zero: bool,
}

impl Operand {
    /// `None` if it is always NaN.
    fn of(stamp: &Stamp) -> Option<Self> {
        stamp.span().map(|(low, high)| Self { low, high, kinds: stamp.kinds(), plus_zero: stamp.may_be_number(0.0) })
    }

    fn has(self, kinds: Kinds) -> bool {
        self.kinds.intersects(kinds)
    }

    fn zero(self) -> bool {
        self.plus_zero || self.has(Kinds::MINUS_ZERO)
    }

    fn infinite(self) -> bool {
        self.size() == INFINITY
    }

    fn sign_bit_set(self) -> bool {
        self.low < 0.0 || self.has(Kinds::MINUS_ZERO)
    }

    fn sign_bit_clear(self) -> bool {
        self.high > 0.0 || self.plus_zero
    }

    fn size(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    fn signs_may_differ(self, other: Self) -> bool {
        self.sign_bit_set() && other.sign_bit_clear() || self.sign_bit_clear() && other.sign_bit_set()
    }
}

fn numbers((low, high): (f64, f64), fraction: bool, minus_zero: bool, nan: bool) -> Stamp {
    let mut kinds = Kinds::INTEGER;
    kinds.set(Kinds::FRACTION, fraction);
    kinds.set(Kinds::MINUS_ZERO, minus_zero);
    kinds.set(Kinds::NAN, nan);
    Stamp::ranged(kinds, low, high)
}

/// The bounds of an operation that is monotonic in each input. A corner that is NaN says only "near 0".
fn corners(a: Operand, b: Operand, operation: impl Fn(f64, f64) -> f64) -> (f64, f64) {
    let results = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)].map(|(a, b)| operation(a, b));
    let results = results.map(|result| if result.is_nan() { 0.0 } else { result });
    (results.into_iter().fold(INFINITY, f64::min), results.into_iter().fold(-INFINITY, f64::max))
}

pub(super) fn negate(a: &Stamp) -> Stamp {
    let (low, high) = a.range().unwrap_or((INFINITY, -INFINITY));
    let mut result = Stamp::ranged(a.kinds() - Kinds::MINUS_ZERO, -high, -low);
    if a.may_be_number(0.0) {
        result = exclude_zero(&result).with(Kinds::MINUS_ZERO);
    }
    if a.may_be(Kinds::MINUS_ZERO) { result.union(&Stamp::of_number(0.0)) } else { result }
}

/// Drops +0 where it is an end of the range.
pub(super) fn exclude_zero(a: &Stamp) -> Stamp {
    match a.range() {
        Some((0.0, high)) => a.with_range(0f64.next_up(), high),
        Some((low, 0.0)) => a.with_range(low, 0f64.next_down()),
        _ => a.clone(),
    }
}

pub(super) fn arithmetic(op: Arithmetic, left: &Stamp, right: &Stamp) -> Stamp {
    match op {
        Arithmetic::Sub => return arithmetic(Arithmetic::Add, left, &negate(right)),
        Arithmetic::Pow => return power(left, right),
        _ if op.is_bitwise() => return bitwise(op, int32_range(left), int32_range(right)),
        _ => {}
    }
    let (Some(a), Some(b)) = (Operand::of(left), Operand::of(right)) else { return Stamp::of(Kinds::NAN) };
    let nan = a.has(Kinds::NAN) || b.has(Kinds::NAN);
    let fraction = a.has(Kinds::FRACTION) || b.has(Kinds::FRACTION);
    match op {
        Arithmetic::Add => {
            let cancels = a.high == INFINITY && b.low == -INFINITY || a.low == -INFINITY && b.high == INFINITY;
            let minus_zero = a.has(Kinds::MINUS_ZERO) && b.has(Kinds::MINUS_ZERO);
            numbers(corners(a, b, |a, b| a + b), fraction, minus_zero, nan || cancels)
        }
        Arithmetic::Mul => {
            let from_zero = |a: Operand, b: Operand| {
                a.plus_zero && b.sign_bit_set() || a.has(Kinds::MINUS_ZERO) && b.sign_bit_clear()
            };
            let underflows = a.has(Kinds::FRACTION) && b.has(Kinds::FRACTION) && a.signs_may_differ(b);
            let undefined = a.zero() && b.infinite() || a.infinite() && b.zero();
            let minus_zero = from_zero(a, b) || from_zero(b, a) || underflows;
            numbers(corners(a, b, |a, b| a * b), fraction, minus_zero, nan || undefined)
        }
        Arithmetic::Div => {
            let bounds = match () {
                _ if b.low > 0.0 || b.high < 0.0 => corners(a, b, |a, b| a / b),
                _ if a.signs_may_differ(b) => (-INFINITY, INFINITY),
                _ => (0.0, INFINITY),
            };
            let undefined = a.zero() && b.zero() || a.infinite() && b.infinite();
            numbers(bounds, true, a.signs_may_differ(b), nan || undefined)
        }
        _ => {
            let limit = if fraction { b.size() } else { (b.size() - 1.0).max(0.0) };
            let bounds = (a.low.clamp(-limit, 0.0), a.high.clamp(0.0, limit));
            numbers(bounds, fraction, a.sign_bit_set(), nan || a.infinite() || b.zero())
        }
    }
}

fn power(base: &Stamp, exponent: &Stamp) -> Stamp {
    let ordinary = |stamp: &Stamp| stamp.is(Kinds::RANGED) && !stamp.may_be_infinite();
    match base.range() {
        Some((0.0.., _)) if ordinary(base) && ordinary(exponent) => Stamp::ranged(Kinds::RANGED, 0.0, INFINITY),
        _ => Stamp::of(Kinds::NUMBER),
    }
}

const INT32: (i64, i64) = (i32::MIN as i64, i32::MAX as i64);

/// The bounds of ToInt32 of a number.
fn int32_range(stamp: &Stamp) -> (i64, i64) {
    let (low, high) = stamp.span().unwrap_or((0.0, 0.0));
    let (wrapped_low, wrapped_high) = (i64::from(to_int32(low)), i64::from(to_int32(high)));
    let exact = low == high
        || low.abs().max(high.abs()) < LARGEST_SAFE / 2.0 && high as i64 - low as i64 == wrapped_high - wrapped_low;
    match () {
        _ if !exact => INT32,
        _ if stamp.may_be(Kinds::NAN) => (wrapped_low.min(0), wrapped_high.max(0)),
        _ => (wrapped_low, wrapped_high),
    }
}

fn bitwise(op: Arithmetic, a: (i64, i64), b: (i64, i64)) -> Stamp {
    // All ones, as wide as the widest value is without its sign.
    let width = [a.0, a.1, b.0, b.1].into_iter().map(|end| end.max(!end) as u64).fold(0, u64::max);
    let mask = (width + 1).next_power_of_two() as i64 - 1;
    let (fewest, most) = match b {
        (0.., ..32) => b,
        (low, high) if low == high => (low & 31, low & 31),
        _ => (0, 31),
    };
    let constant = a.0 == a.1 && b.0 == b.1;
    let (low, high) = match op {
        Arithmetic::And if constant => (a.0 & b.0, a.0 & b.0),
        Arithmetic::And if a.0 >= 0 && b.0 >= 0 => (0, a.1.min(b.1)),
        Arithmetic::And if a.0 >= 0 => (0, a.1),
        Arithmetic::And if b.0 >= 0 => (0, b.1),
        Arithmetic::Or | Arithmetic::Xor if b == (0, 0) => a,
        Arithmetic::Xor if b == (-1, -1) => (!a.1, !a.0),
        Arithmetic::Or | Arithmetic::Xor if a.0 >= 0 && b.0 >= 0 => (0, mask),
        Arithmetic::Shl if a.0 << most >= INT32.0 && a.1 << most <= INT32.1 => {
            ((a.0 << fewest).min(a.0 << most), (a.1 << fewest).max(a.1 << most))
        }
        Arithmetic::Shl => INT32,
        Arithmetic::Shr => ((a.0 >> fewest).min(a.0 >> most), (a.1 >> fewest).max(a.1 >> most)),
        Arithmetic::UShr if a.0 >= 0 => (a.0 >> most, a.1 >> fewest),
        Arithmetic::UShr => (0, i64::from(u32::MAX) >> fewest),
        _ => (!mask, mask),
    };
    Stamp::integers(low as f64, high as f64)
}

pub(super) fn math(function: MathFunction, inputs: &[Stamp]) -> Stamp {
    use MathFunction::*;
    match function {
        Clz32 => return Stamp::integers(0.0, 32.0),
        Imul => return Stamp::integers(INT32.0 as f64, INT32.1 as f64),
        _ => {}
    }
    let (Some(a), Some(b)) = (Operand::of(&inputs[0]), Operand::of(&inputs[inputs.len() - 1])) else {
        return Stamp::of(Kinds::NAN);
    };
    let either = |kinds| a.has(kinds) || b.has(kinds);
    let (fraction, minus_zero, nan) = (either(Kinds::FRACTION), either(Kinds::MINUS_ZERO), either(Kinds::NAN));
    let rounds_to_minus_zero = minus_zero || fraction && a.low < 0.0 && a.high > -1.0;
    match function {
        Abs => numbers((0f64.clamp(a.low, a.high).abs(), a.size()), fraction, false, nan),
        Floor => numbers((a.low.floor(), a.high.floor()), false, minus_zero, nan),
        Ceil => numbers((a.low.ceil(), a.high.ceil()), false, rounds_to_minus_zero, nan),
        Trunc => numbers((a.low.trunc(), a.high.trunc()), false, rounds_to_minus_zero, nan),
        Round => numbers((a.low.floor(), a.high.ceil()), false, rounds_to_minus_zero, nan),
        Sqrt => numbers((a.low.max(0.0).sqrt(), a.high.max(0.0).sqrt()), true, minus_zero, nan || a.low < 0.0),
        Fround => numbers(((a.low as f32).into(), (a.high as f32).into()), fraction, rounds_to_minus_zero, nan),
        Min => numbers(corners(a, b, f64::min), fraction, minus_zero, nan),
        Max => numbers(corners(a, b, f64::max), fraction, minus_zero, nan),
        Sin | Cos => numbers((-1.0, 1.0), true, true, nan || a.infinite()),
        Exp => numbers((0.0, INFINITY), true, false, nan),
        _ => Stamp::of(Kinds::NUMBER),
    }
}

pub(super) fn compare(comparison: Comparison, left: &Stamp, right: &Stamp) -> Stamp {
    let (Some(a), Some(b)) = (Operand::of(left), Operand::of(right)) else { return Stamp::of(Kinds::FALSE) };
    let (may_fail, may_hold) = match comparison {
        Comparison::Less => (a.high >= b.low, a.low < b.high),
        Comparison::LessEqual => (a.high > b.low, a.low <= b.high),
        Comparison::Equal => (a.low != b.high || a.high != b.low, a.low <= b.high && b.low <= a.high),
    };
    Stamp::of_boolean(may_fail || a.has(Kinds::NAN) || b.has(Kinds::NAN), may_hold)
}
