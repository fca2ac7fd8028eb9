//! The constants that edits draw.

use fastrand::Rng;
use playc_syntax::ast::{Expr, Literal};

use super::tree::{literal, number};

/// Where a width of integer or the precision of a double ends. The commonest limits stand more than once.
const WIDTHS: [i32; 20] = [7, 8, 15, 16, 24, 30, 31, 31, 31, 32, 32, 32, 33, 51, 52, 53, 53, 62, 63, 64];
const SPECIAL: [f64; 12] = [0.0, 0.0, 1.0, 1.0, 0.5, 1.5, 0.1, f64::NAN, f64::INFINITY, f64::MAX, 5e-324, 1e21];
const TEXTS: [&str; 12] =
    ["", "0", "-0", " 7 ", "1e3", "a", "length", "4294967295", "\u{ff}", "\u{100}", "\u{1f600}", "\0"];

pub fn pick<T: Clone>(dice: &mut Rng, choices: &[T]) -> T {
    choices[dice.usize(..choices.len())].clone()
}

pub fn edge(dice: &mut Rng) -> f64 {
    let magnitude = match dice.u8(..4) {
        0 => pick(dice, &SPECIAL),
        _ => 2f64.powi(pick(dice, &WIDTHS)) + pick(dice, &[-2.0, -1.0, -1.0, 0.0, 0.0, 0.0, 1.0, 2.0, -0.5]),
    };
    if dice.u8(..3) == 0 { -magnitude } else { magnitude }
}

pub fn small(dice: &mut Rng) -> f64 {
    pick(dice, &[-3, -2, -1, -1, 0, 1, 1, 2, 2, 3, 4, 5, 7, 8, 10, 31, 32, 33]).into()
}

/// A count at which a table or a buffer may have to grow.
pub fn size(dice: &mut Rng) -> f64 {
    ((1 << dice.u8(3..=11)) + dice.i32(-1..=1)).into()
}

pub fn neighbour(dice: &mut Rng, value: f64) -> f64 {
    match dice.u8(..12) {
        0..=2 => value + 1.0,
        3..=5 => value - 1.0,
        6 => -value,
        7 => value * 2.0,
        8 => value / 2.0,
        9 => value + pick(dice, &[0.5, -0.5]),
        10 => value + small(dice),
        _ => pick(dice, &[value.next_up(), value.next_down()]),
    }
}

pub fn text(dice: &mut Rng) -> Expr {
    let length = if dice.u8(..4) == 0 { dice.usize(2..=70) } else { 1 };
    literal(Literal::String(pick(dice, &TEXTS).repeat(length).as_str().into()))
}

pub fn primitive(dice: &mut Rng) -> Expr {
    match dice.u8(..6) {
        0 => literal(Literal::Undefined),
        1 => literal(Literal::Null),
        2 => literal(Literal::Boolean(dice.bool())),
        3 => text(dice),
        _ => number(pick(dice, &[f64::NAN, -0.0, 0.5])),
    }
}
