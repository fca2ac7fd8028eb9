//! Laws of integers and of real numbers that doubles do not obey.

use playc::internals::ir::Arithmetic::*;
use playc::internals::ir::{Comparison, Constant, Kinds, Op};

use super::rule::{At, Change, edit, with_constant, wrong_passes};

wrong_passes! {
    "lost-minus-zero" after "canonicalize": add_zero, "folds x + 0 to x, though -0 + 0 is 0";
    "zero-minus-x" after "canonicalize": subtract_from_zero, "folds 0 - x to -x, though 0 - 0 is 0";
    "x-minus-x" after "canonicalize": subtract_self, "folds x - x to 0, though x may be NaN or infinite";
    "nan-equals-itself" after "canonicalize": compare_self, "folds x === x to true";
    "negated-comparison" after "canonicalize": negate_comparison, "inverts a branch on a < b by testing b <= a, though either may be NaN";
    "divide-by-shift" after "canonicalize": divide_by_shift, "turns (x / 2^k) | 0 into x >> k, which rounds down";
    "remainder-by-mask" after "canonicalize": remainder_by_mask, "turns x % 2^k into a mask, though x may be negative";
    "reassociated-sum" after "canonicalize": reassociate, "adds up the constants of (x + a) + b, though sums round";
    "reciprocal-division" after "canonicalize": multiply_by_reciprocal, "turns x / c into x * (1 / c) for any c";
    "unmasked-shift" after "canonicalize": shift_out, "folds a shift by 32 or more to 0";
    "merged-zeros" after "gvn": merge_zeros, "compares constants with ==, and so takes -0 for 0";
}

fn add_zero(at: At) -> Option<Change> {
    let (x, constant) = at.with_constant(Add)?;
    (constant == 0.0).then_some(Change::Become(x.node))
}

fn subtract_from_zero(at: At) -> Option<Change> {
    let (left, x) = at.arithmetic(Sub)?;
    (left.number()? == 0.0).then(|| Change::Rewrite(Op::Negate, vec![x.node]))
}

fn subtract_self(at: At) -> Option<Change> {
    let (a, b) = at.arithmetic(Sub)?;
    let converted = |x: At| if x.is(Op::ToNumber) { x.input(0).origin().node } else { x.origin().node };
    (converted(a) == converted(b)).then_some(Change::Fold(Constant::Number(0.0)))
}

fn compare_self(at: At) -> Option<Change> {
    let (a, b) = at.binary(Op::Compare(Comparison::Equal)).or(at.binary(Op::StrictEqual))?;
    a.is_same(b).then_some(Change::Fold(Constant::Boolean(true)))
}

fn negate_comparison(at: At) -> Option<Change> {
    let (a, b) = at.is(Op::Branch).then(|| at.input(0).binary(Op::Compare(Comparison::Less)))??;
    let (branch, operands) = (at.node, [b.node, a.node]);
    (a.stamp().may_be(Kinds::NAN) || b.stamp().may_be(Kinds::NAN)).then(|| {
        edit(move |graph| {
            let opposite = graph.insert_before(branch, Op::Compare(Comparison::LessEqual), &operands);
            graph.set_input(branch, 0, opposite);
            graph.swap_successors(graph.block_of(branch));
        })
    })
}

fn is_power_of_two(number: f64) -> bool {
    (2.0..1e9).contains(&number) && number.log2().fract() == 0.0
}

fn divide_by_shift(at: At) -> Option<Change> {
    let (quotient, zero) = at.with_constant(Or)?;
    // Canonicalization turns division by a power of two into multiplication.
    let inverted = || quotient.with_constant(Mul).map(|(x, factor)| (x, factor.recip()));
    let (x, divisor) = quotient.with_constant(Div).or_else(inverted)?;
    (zero == 0.0 && is_power_of_two(divisor)).then(|| with_constant(at, Shr, x, divisor.log2()))
}

fn remainder_by_mask(at: At) -> Option<Change> {
    let (x, divisor) = at.with_constant(Rem)?;
    (is_power_of_two(divisor) && x.stamp().is(Kinds::INTEGER)).then(|| with_constant(at, And, x, divisor - 1.0))
}

fn reassociate(at: At) -> Option<Change> {
    let (sum, second) = at.with_constant(Add)?;
    let (x, first) = sum.with_constant(Add)?;
    Some(with_constant(at, Add, x, first + second))
}

fn multiply_by_reciprocal(at: At) -> Option<Change> {
    at.with_constant(Div).map(|(x, divisor)| with_constant(at, Mul, x, divisor.recip()))
}

fn shift_out(at: At) -> Option<Change> {
    let (_, count) = at.arithmetic(Shl).or(at.arithmetic(UShr))?;
    (count.stamp().range()?.0 >= 32.0).then_some(Change::Fold(Constant::Number(0.0)))
}

fn merge_zeros(at: At) -> Option<Change> {
    let is_zero = |at: At, zero: f64| at.number().is_some_and(|number| number.to_bits() == zero.to_bits());
    let zero = at.earlier().find(|&other| is_zero(at, -0.0) && is_zero(other, 0.0))?;
    Some(Change::Become(zero.node))
}
