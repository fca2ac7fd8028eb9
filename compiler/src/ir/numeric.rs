//! What numeric operations make of their inputs' stamps. Rounding is monotonic, so bounds that are computed in doubles
//! are exact bounds of what doubles compute.

use playc_syntax::MathFunction;

use super::{Arithmetic, Comparison, Kinds, Stamp};
use crate::tuning::{conditions, requires};

/// Up to here every integer is a double.
pub const LARGEST_SAFE: f64 = (1u64 << 53) as f64;
/// The limit of `Repr::Int`. Adding a small step to this rounds back to it, so a counter never gets beyond.
pub const LARGEST_INT: f64 = (1u64 << 62) as f64;
/// No array or string is longer.
pub const MAX_LENGTH: f64 = u32::MAX as f64;

const INFINITY: f64 = f64::INFINITY;

conditions! {
    "stamp":
    NEGATED_IS_NOT_ZERO else "the operand may be 0, whose negation is -0";
    NEGATED_IS_NOT_MINUS_ZERO else "the operand may be -0, whose negation is 0";
    OPERANDS_ARE_NOT_NAN else "an operand may be NaN";
    OPERANDS_ARE_WHOLE else "an operand may have a fraction";
    NO_OPPOSITE_INFINITIES else "the terms may be infinities that cancel";
    NO_TWO_MINUS_ZEROS else "both terms may be -0";
    NO_ZERO_TIMES_OTHER_SIGN else "a factor may be zero while the other has the opposite sign";
    PRODUCT_DOES_NOT_UNDERFLOW else "a negative product may be too small to tell from zero";
    NO_ZERO_TIMES_INFINITY else "a factor may be zero while the other is infinite";
    DIVISOR_AVOIDS_ZERO else "the divisor may be zero, or on either side of it";
    QUOTIENT_IS_NOT_NEGATIVE else "the operands may differ in sign";
    QUOTIENT_IS_NOT_MINUS_ZERO else "a quotient of zero may have a sign";
    NO_ZERO_BY_ZERO else "both operands may be zero";
    NO_INFINITY_BY_INFINITY else "both operands may be infinite";
    REMAINDER_IS_OF_WHOLES else "a remainder with a fraction may come closer to the divisor than 1";
    DIVIDEND_IS_NOT_NEGATIVE else "a negative dividend may leave -0";
    DIVIDEND_IS_FINITE else "the dividend may be infinite";
    MODULUS_IS_NOT_ZERO else "the divisor may be zero";
    BASE_IS_NOT_NEGATIVE else "the base may be negative";
    POWER_IS_OF_ORDINARY_NUMBERS else "an operand may be NaN, -0 or infinite";
    RANGE_DOES_NOT_WRAP else "the range may cross an end of int32";
    WORD_IS_NOT_OF_NAN else "the operand may be NaN, which counts as 0";
    COUNT_IS_WITHIN_WORD else "the count of the shift may wrap";
    MASK_IS_NOT_NEGATIVE else "the mask may have its sign bit set";
    BITS_HAVE_NO_SIGN else "an operand may have its sign bit set";
    SHIFT_LOSES_NO_BITS else "the shift may overflow";
    SHIFTED_IS_NOT_NEGATIVE else "a negative operand becomes a large one";
    ARGUMENTS_ARE_NOT_NAN else "an argument may be NaN";
    ARGUMENTS_ARE_WHOLE else "an argument may have a fraction";
    ARGUMENTS_ARE_NOT_MINUS_ZERO else "an argument may be -0";
    NOTHING_ROUNDS_TO_MINUS_ZERO else "the argument may lie between -1 and 0";
    RADICAND_IS_NOT_NEGATIVE else "the argument may be negative";
    ANGLE_IS_FINITE else "the argument may be infinite";
    COMPARED_ARE_NOT_NAN else "a side of the comparison may be NaN";
}

/// ECMAScript's ToInt32.
pub fn to_int32(number: f64) -> i32 {
    // The remainder is a slow call.
    if number.abs() <= LARGEST_INT { number as i64 as i32 } else { (number % (1u64 << 32) as f64) as i64 as i32 }
}

/// The facts about a number that the rules below ask for.
#[derive(Clone, Copy)]
struct NumericOperand {
    low: f64,
    high: f64,
    kinds: Kinds,
    plus_zero: bool,
}

impl NumericOperand {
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
fn corners(a: NumericOperand, b: NumericOperand, operation: impl Fn(f64, f64) -> f64) -> (f64, f64) {
    let results = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)].map(|(a, b)| operation(a, b));
    let results = results.map(|result| if result.is_nan() { 0.0 } else { result });
    (results.into_iter().fold(INFINITY, f64::min), results.into_iter().fold(-INFINITY, f64::max))
}

pub(super) fn negate(a: &Stamp) -> Stamp {
    let (low, high) = a.range().unwrap_or((INFINITY, -INFINITY));
    let mut result = Stamp::ranged(a.kinds() - Kinds::MINUS_ZERO, -high, -low);
    if !requires!(NEGATED_IS_NOT_ZERO = !a.may_be_number(0.0)) {
        result = exclude_zero(&result).with(Kinds::MINUS_ZERO);
    }
    if requires!(NEGATED_IS_NOT_MINUS_ZERO = !a.may_be(Kinds::MINUS_ZERO)) {
        result
    } else {
        result.union(&Stamp::of_number(0.0))
    }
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
    let rule = match op {
        Arithmetic::Add => sum,
        Arithmetic::Sub => return arithmetic(Arithmetic::Add, left, &negate(right)),
        Arithmetic::Mul => product,
        Arithmetic::Div => quotient,
        Arithmetic::Rem => remainder,
        Arithmetic::Pow => return power(left, right),
        _ => return bitwise(op, int32_range(left), int32_range(right)),
    };
    let (Some(a), Some(b)) = (NumericOperand::of(left), NumericOperand::of(right)) else {
        return Stamp::of(Kinds::NAN);
    };
    let result = rule(a, b);
    if requires!(OPERANDS_ARE_NOT_NAN = neither(a, b, Kinds::NAN)) { result } else { result.with(Kinds::NAN) }
}

fn neither(a: NumericOperand, b: NumericOperand, kinds: Kinds) -> bool {
    !a.has(kinds) && !b.has(kinds)
}

fn may_give_fraction(a: NumericOperand, b: NumericOperand) -> bool {
    !requires!(OPERANDS_ARE_WHOLE = neither(a, b, Kinds::FRACTION))
}

fn sum(a: NumericOperand, b: NumericOperand) -> Stamp {
    let cancels = |a: NumericOperand, b: NumericOperand| a.high == INFINITY && b.low == -INFINITY;
    let minus_zero = !requires!(NO_TWO_MINUS_ZEROS = !(a.has(Kinds::MINUS_ZERO) && b.has(Kinds::MINUS_ZERO)));
    let nan = !requires!(NO_OPPOSITE_INFINITIES = !cancels(a, b) && !cancels(b, a));
    numbers(corners(a, b, |a, b| a + b), may_give_fraction(a, b), minus_zero, nan)
}

fn product(a: NumericOperand, b: NumericOperand) -> Stamp {
    let from_zero = |a: NumericOperand, b: NumericOperand| {
        a.plus_zero && b.sign_bit_set() || a.has(Kinds::MINUS_ZERO) && b.sign_bit_clear()
    };
    let minus_zero = !requires!(
        NO_ZERO_TIMES_OTHER_SIGN = !from_zero(a, b) && !from_zero(b, a),
        PRODUCT_DOES_NOT_UNDERFLOW = !(a.has(Kinds::FRACTION) && b.has(Kinds::FRACTION) && a.signs_may_differ(b)),
    );
    let nan = !requires!(NO_ZERO_TIMES_INFINITY = !(a.zero() && b.infinite() || a.infinite() && b.zero()));
    numbers(corners(a, b, |a, b| a * b), may_give_fraction(a, b), minus_zero, nan)
}

fn quotient(a: NumericOperand, b: NumericOperand) -> Stamp {
    let bounds = match () {
        _ if requires!(DIVISOR_AVOIDS_ZERO = b.low > 0.0 || b.high < 0.0) => corners(a, b, |a, b| a / b),
        _ if requires!(QUOTIENT_IS_NOT_NEGATIVE = !a.signs_may_differ(b)) => (0.0, INFINITY),
        _ => (-INFINITY, INFINITY),
    };
    let minus_zero = !requires!(QUOTIENT_IS_NOT_MINUS_ZERO = !a.signs_may_differ(b));
    let nan = !requires!(
        NO_ZERO_BY_ZERO = !(a.zero() && b.zero()),
        NO_INFINITY_BY_INFINITY = !(a.infinite() && b.infinite())
    );
    numbers(bounds, true, minus_zero, nan)
}

fn remainder(a: NumericOperand, b: NumericOperand) -> Stamp {
    let is_whole = requires!(REMAINDER_IS_OF_WHOLES = neither(a, b, Kinds::FRACTION));
    let limit = if is_whole { (b.size() - 1.0).max(0.0) } else { b.size() };
    let minus_zero = !requires!(DIVIDEND_IS_NOT_NEGATIVE = !a.sign_bit_set());
    let nan = !requires!(DIVIDEND_IS_FINITE = !a.infinite(), MODULUS_IS_NOT_ZERO = !b.zero());
    numbers((a.low.clamp(-limit, 0.0), a.high.clamp(0.0, limit)), may_give_fraction(a, b), minus_zero, nan)
}

fn power(base: &Stamp, exponent: &Stamp) -> Stamp {
    let ordinary = |stamp: &Stamp| stamp.is(Kinds::RANGED) && !stamp.may_be_infinite();
    let is_positive = requires!(
        BASE_IS_NOT_NEGATIVE = base.range().is_some_and(|(low, _)| low >= 0.0),
        POWER_IS_OF_ORDINARY_NUMBERS = ordinary(base) && ordinary(exponent),
    );
    if is_positive { Stamp::ranged(Kinds::RANGED, 0.0, INFINITY) } else { Stamp::of(Kinds::NUMBER) }
}

const INT32: (i64, i64) = (i32::MIN as i64, i32::MAX as i64);

/// The bounds of ToInt32 of a number.
fn int32_range(stamp: &Stamp) -> (i64, i64) {
    let (low, high) = stamp.span().unwrap_or((0.0, 0.0));
    let (wrapped_low, wrapped_high) = (i64::from(to_int32(low)), i64::from(to_int32(high)));
    let is_small = low.abs().max(high.abs()) < LARGEST_SAFE / 2.0;
    let keeps_its_width = || requires!(RANGE_DOES_NOT_WRAP = high as i64 - low as i64 == wrapped_high - wrapped_low);
    match () {
        _ if low != high && !(is_small && keeps_its_width()) => INT32,
        _ if requires!(WORD_IS_NOT_OF_NAN = !stamp.may_be(Kinds::NAN)) => (wrapped_low, wrapped_high),
        _ => (wrapped_low.min(0), wrapped_high.max(0)),
    }
}

fn bitwise(op: Arithmetic, a: (i64, i64), b: (i64, i64)) -> Stamp {
    // All ones, as wide as the widest value is without its sign.
    let width = [a.0, a.1, b.0, b.1].into_iter().map(|end| end.max(!end) as u64).fold(0, u64::max);
    let mask = (width + 1).next_power_of_two() as i64 - 1;
    let is_shift = matches!(op, Arithmetic::Shl | Arithmetic::Shr | Arithmetic::UShr);
    let has_known_count = is_shift && (b.0 == b.1 || requires!(COUNT_IS_WITHIN_WORD = b.0 >= 0 && b.1 < 32));
    let (fewest, most) = if has_known_count { (b.0 & 31, b.1 & 31) } else { (0, 31) };
    let constant = a.0 == a.1 && b.0 == b.1;
    let (low, high) = match op {
        Arithmetic::And if constant => (a.0 & b.0, a.0 & b.0),
        Arithmetic::And if a.0 >= 0 && b.0 >= 0 => (0, a.1.min(b.1)),
        Arithmetic::And if a.0 >= 0 => (0, a.1),
        Arithmetic::And if requires!(MASK_IS_NOT_NEGATIVE = b.0 >= 0) => (0, b.1),
        Arithmetic::Or | Arithmetic::Xor if b == (0, 0) => a,
        Arithmetic::Xor if b == (-1, -1) => (!a.1, !a.0),
        Arithmetic::Or | Arithmetic::Xor if requires!(BITS_HAVE_NO_SIGN = a.0 >= 0 && b.0 >= 0) => (0, mask),
        Arithmetic::Shl if requires!(SHIFT_LOSES_NO_BITS = a.0 << most >= INT32.0 && a.1 << most <= INT32.1) => {
            ((a.0 << fewest).min(a.0 << most), (a.1 << fewest).max(a.1 << most))
        }
        Arithmetic::Shl => INT32,
        Arithmetic::Shr => ((a.0 >> fewest).min(a.0 >> most), (a.1 >> fewest).max(a.1 >> most)),
        Arithmetic::UShr if requires!(SHIFTED_IS_NOT_NEGATIVE = a.0 >= 0) => (a.0 >> most, a.1 >> fewest),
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
    let (Some(a), Some(b)) = (NumericOperand::of(&inputs[0]), NumericOperand::of(&inputs[inputs.len() - 1])) else {
        return Stamp::of(Kinds::NAN);
    };
    let fraction = || !requires!(ARGUMENTS_ARE_WHOLE = neither(a, b, Kinds::FRACTION));
    let minus_zero = || !requires!(ARGUMENTS_ARE_NOT_MINUS_ZERO = neither(a, b, Kinds::MINUS_ZERO));
    let rounds_to_minus_zero = || {
        minus_zero()
            || !requires!(NOTHING_ROUNDS_TO_MINUS_ZERO = !(a.has(Kinds::FRACTION) && a.low < 0.0 && a.high > -1.0))
    };
    let result = match function {
        Abs => numbers((0f64.clamp(a.low, a.high).abs(), a.size()), fraction(), false, false),
        Floor => numbers((a.low.floor(), a.high.floor()), false, minus_zero(), false),
        Ceil => numbers((a.low.ceil(), a.high.ceil()), false, rounds_to_minus_zero(), false),
        Trunc => numbers((a.low.trunc(), a.high.trunc()), false, rounds_to_minus_zero(), false),
        Round => numbers((a.low.floor(), a.high.ceil()), false, rounds_to_minus_zero(), false),
        Sqrt => {
            let nan = !requires!(RADICAND_IS_NOT_NEGATIVE = a.low >= 0.0);
            numbers((a.low.max(0.0).sqrt(), a.high.max(0.0).sqrt()), true, minus_zero(), nan)
        }
        Fround => numbers(((a.low as f32).into(), (a.high as f32).into()), fraction(), rounds_to_minus_zero(), false),
        Min => numbers(corners(a, b, f64::min), fraction(), minus_zero(), false),
        Max => numbers(corners(a, b, f64::max), fraction(), minus_zero(), false),
        Sin | Cos => numbers((-1.0, 1.0), true, true, !requires!(ANGLE_IS_FINITE = !a.infinite())),
        Exp => numbers((0.0, INFINITY), true, false, false),
        _ => return Stamp::of(Kinds::NUMBER),
    };
    if requires!(ARGUMENTS_ARE_NOT_NAN = neither(a, b, Kinds::NAN)) { result } else { result.with(Kinds::NAN) }
}

pub(super) fn compare(comparison: Comparison, left: &Stamp, right: &Stamp) -> Stamp {
    let (Some(a), Some(b)) = (NumericOperand::of(left), NumericOperand::of(right)) else {
        return Stamp::of(Kinds::FALSE);
    };
    let (may_fail, may_hold) = match comparison {
        Comparison::Less => (a.high >= b.low, a.low < b.high),
        Comparison::LessEqual => (a.high > b.low, a.low <= b.high),
        Comparison::Equal => (a.low != b.high || a.high != b.low, a.low <= b.high && b.low <= a.high),
    };
    Stamp::of_boolean(may_fail || !requires!(COMPARED_ARE_NOT_NAN = neither(a, b, Kinds::NAN)), may_hold)
}
