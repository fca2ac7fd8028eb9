//! Laws of integers and of real numbers that doubles do not obey.

use playc::internals::ir::Arithmetic::*;
use playc::internals::ir::{Comparison, Constant, Kinds, Op};

use super::rule::{At, WrongChange, edit, with_constant, wrong_passes};

wrong_passes! {
    "negated-comparison" after "canonicalize": negate_comparison, "inverts a branch on a < b by testing b <= a, though either may be NaN";
    "divide-by-shift" after "canonicalize": divide_by_shift, "turns (x / 2^k) | 0 into x >> k, which rounds down";
    "reciprocal-division" after "canonicalize": multiply_by_reciprocal, "turns x / c into x * (1 / c) for any c";
    "unmasked-shift" after "canonicalize": shift_out, "folds a shift by 32 or more to 0";
    "merged-zeros" after "gvn": merge_zeros, "compares constants with ==, and so takes -0 for 0";
}

fn negate_comparison(at: At) -> Option<WrongChange> {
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

fn divide_by_shift(at: At) -> Option<WrongChange> {
    let (quotient, zero) = at.with_constant(Or)?;
    // Canonicalization turns division by a power of two into multiplication.
    let inverted = || quotient.with_constant(Mul).map(|(x, factor)| (x, factor.recip()));
    let (x, divisor) = quotient.with_constant(Div).or_else(inverted)?;
    (zero == 0.0 && is_power_of_two(divisor)).then(|| with_constant(at, Shr, x, divisor.log2()))
}

fn multiply_by_reciprocal(at: At) -> Option<WrongChange> {
    at.with_constant(Div).map(|(x, divisor)| with_constant(at, Mul, x, divisor.recip()))
}

fn shift_out(at: At) -> Option<WrongChange> {
    let (_, count) = at.arithmetic(Shl).or(at.arithmetic(UShr))?;
    (count.stamp().range()?.0 >= 32.0).then_some(WrongChange::Fold(Constant::Number(0.0)))
}

fn merge_zeros(at: At) -> Option<WrongChange> {
    let is_zero = |at: At, zero: f64| at.number().is_some_and(|number| number.to_bits() == zero.to_bits());
    let zero = at.earlier().find(|&other| is_zero(at, -0.0) && is_zero(other, 0.0))?;
    Some(WrongChange::Become(zero.node))
}
