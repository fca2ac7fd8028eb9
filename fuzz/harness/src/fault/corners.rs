//! Rewrites that are wrong for only a few values.

use playc::internals::ir::Arithmetic::*;
use playc::internals::ir::{Constant, Kinds, Op};
use playc_syntax::MathFunction;

use super::rule::{At, WrongChange, with_constant, wrong_passes};

wrong_passes! {
    "undone-product" after "canonicalize": undo_product, "folds (x * c) / c to x, though c may be 0 and the product rounds";
    "undone-right-shift" after "canonicalize": undo_right_shift, "folds (x >> k) << k to x | 0, though the low bits go";
    "swapped-difference" after "canonicalize": swap_difference, "turns -(a - b) into b - a, which is 0 where that was -0";
    "x-over-x" after "canonicalize": divide_by_itself, "folds x / x to 1, though x may be zero";
    "undone-shift" after "canonicalize": undo_shift, "folds (x << k) >> k to x | 0, though bits fall off";
    "truncated-quotient" after "canonicalize": truncate_quotient, "turns Math.floor(a / b) into Math.trunc(a / b)";
    "wrapped-abs" after "canonicalize": wrap_abs, "keeps Math.abs of an int32 in 32 bits, though x may be -2^31";
    "remainder-of-one" after "canonicalize": remainder_of_one, "folds x % 1 and x % x to 0 for an integer, which may be negative";
}

fn argument(at: At, function: MathFunction) -> Option<At> {
    at.is(Op::Math(function)).then(|| at.input(0))
}

fn undo_product(at: At) -> Option<WrongChange> {
    let (product, divisor) = at.with_constant(Div)?;
    let (x, factor) = product.with_constant(Mul)?;
    (factor == divisor).then_some(WrongChange::Become(x.node))
}

fn undo_right_shift(at: At) -> Option<WrongChange> {
    let (shifted, left) = at.with_constant(Shl)?;
    let (x, right) = shifted.with_constant(Shr)?;
    (left == right).then(|| with_constant(at, Or, x, 0.0))
}

fn swap_difference(at: At) -> Option<WrongChange> {
    let (a, b) = at.is(Op::Negate).then(|| at.input(0).arithmetic(Sub))??;
    Some(WrongChange::Rewrite(Op::Arithmetic(Sub), vec![b.node, a.node]))
}

fn divide_by_itself(at: At) -> Option<WrongChange> {
    let (a, b) = at.arithmetic(Div)?;
    a.is_same(b).then_some(WrongChange::Fold(Constant::Number(1.0)))
}

fn undo_shift(at: At) -> Option<WrongChange> {
    let (shifted, right) = at.with_constant(Shr)?;
    let (x, left) = shifted.with_constant(Shl)?;
    (left == right).then(|| with_constant(at, Or, x, 0.0))
}

fn truncate_quotient(at: At) -> Option<WrongChange> {
    let quotient = argument(at, MathFunction::Floor)?;
    quotient.arithmetic(Div).map(|_| WrongChange::Rewrite(Op::Math(MathFunction::Trunc), vec![quotient.node]))
}

fn wrap_abs(at: At) -> Option<WrongChange> {
    let is_wrapped = at.users().all(|user| user.with_constant(Or).is_some());
    (argument(at, MathFunction::Abs)?.stamp().is_int32() && !is_wrapped)
        .then_some(WrongChange::Wrap(Op::Arithmetic(Or), Some(0.0)))
}

fn remainder_of_one(at: At) -> Option<WrongChange> {
    let (x, divisor) = at.arithmetic(Rem)?;
    let is_whole = divisor.number().is_some_and(|it| it.abs() == 1.0) || divisor.is_same(x);
    (is_whole && x.stamp().is(Kinds::INTEGER)).then_some(WrongChange::Fold(Constant::Number(0.0)))
}
