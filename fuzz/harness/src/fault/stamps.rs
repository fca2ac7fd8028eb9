//! Claims about values that are almost always true.

use playc::internals::ir::Arithmetic::*;
use playc::internals::ir::{Kinds, Op, Repr};

use super::rule::{At, WrongChange, wrong_passes};

wrong_passes! {
    "unsigned-product" after "infer": product_has_no_minus_zero, "infers that a product of integers is never -0";
    "infinities-cancel" after "infer": sum_has_no_nan, "infers that a sum is NaN only if an operand is";
    "signed-unsigned-shift" after "infer": unsigned_shift_fits, "infers that x >>> y fits in 31 bits";
    "latin1-char-code" after "infer": char_code_is_byte, "infers that a character's code is below 256";
    "int32-wrap" after "unbox": wrap_sum, "adds and subtracts 32-bit integers without a wider result";
    "undefined-as-nan" after "unbox": element_as_double, "reads a missing element of an array of doubles as NaN";
}

fn claim_without(at: At, kinds: Kinds) -> Option<WrongChange> {
    at.stamp().may_be(kinds).then(|| WrongChange::Claim(at.stamp().without(kinds)))
}

fn claim_at_most(at: At, most: f64) -> Option<WrongChange> {
    let (low, high) = at.stamp().range()?;
    (low <= most && most < high).then(|| WrongChange::Claim(at.stamp().with_range(low, most)))
}

fn product_has_no_minus_zero(at: At) -> Option<WrongChange> {
    at.arithmetic(Mul).filter(|_| at.inputs().all(|input| input.stamp().is(Kinds::INTEGER)))?;
    claim_without(at, Kinds::MINUS_ZERO)
}

fn sum_has_no_nan(at: At) -> Option<WrongChange> {
    at.arithmetic(Add).or(at.arithmetic(Sub)).filter(|_| at.inputs().all(|input| !input.stamp().may_be(Kinds::NAN)))?;
    claim_without(at, Kinds::NAN)
}

fn unsigned_shift_fits(at: At) -> Option<WrongChange> {
    at.arithmetic(UShr).and_then(|_| claim_at_most(at, i32::MAX.into()))
}

fn char_code_is_byte(at: At) -> Option<WrongChange> {
    at.binary(Op::CharCodeAt).and_then(|_| claim_at_most(at, 255.0))
}

fn wrap_sum(at: At) -> Option<WrongChange> {
    at.arithmetic(Add).or(at.arithmetic(Sub))?;
    let may_overflow = at.inputs().all(|input| input.stamp().is_int32()) && !at.stamp().is_int32();
    may_overflow.then_some(WrongChange::Wrap(Op::Arithmetic(Or), Some(0.0)))
}

fn element_as_double(at: At) -> Option<WrongChange> {
    let may_be_missing = matches!(at.op(), Op::LoadElement(_)) && at.stamp().may_be(Kinds::UNDEFINED);
    (may_be_missing && at.repr() == Repr::Double).then_some(WrongChange::Wrap(Op::ToNumber, None))
}
