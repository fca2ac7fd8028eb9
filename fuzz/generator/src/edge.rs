//! Numbers at the edges of machine types, and expressions that show a compiler only their range.
//!
//! A constant is folded and an unknown value gets generic code. Only a range reaches the specialized instruction, and
//! only a value at the end of that range shows a bound that is off by one.

use crate::dice::Dice;
use crate::generator::Generator;

/// Where integer types end, and the halves and roots whose sums and products end there.
const EXPONENTS: [i32; 24] =
    [7, 8, 15, 16, 21, 24, 26, 27, 30, 31, 31, 31, 31, 32, 32, 32, 33, 52, 53, 53, 53, 62, 63, 64];
/// The square roots of 2^31, 2^53 and 2^63, and the ends of the doubles.
const OTHER_EDGES: [f64; 8] = [0.0, 0.0, 46341.0, 94906266.0, 3037000500.0, 5e-324, f64::MIN_POSITIVE, f64::MAX];

/// A finite number at or beside an edge.
pub(crate) fn edge(dice: &mut Dice) -> f64 {
    let edge = if dice.percent(80) { 2_f64.powi(*dice.pick(&EXPONENTS)) } else { *dice.pick(&OTHER_EDGES) };
    let near = match dice.between(0, 11) {
        0 => edge.next_down(),
        1 if edge < f64::MAX => edge.next_up(),
        _ => edge + dice.pick(&[0.0, 0.0, 0.0, 0.0, -1.0, -1.0, -1.0, 1.0, 1.0, -2.0, 2.0, -0.5]),
    };
    if dice.percent(35) { -near } else { near }
}

/// A number as JavaScript reads it.
pub(crate) fn numeral(number: f64) -> String {
    match number.abs() {
        f64::INFINITY => number.to_string().replace("inf", "Infinity"),
        0.0 | 1e-6..1e21 => number.to_string(),
        _ => format!("{number:e}"),
    }
}

/// `code` plus a constant.
pub(crate) fn offset(code: &str, by: f64) -> String {
    match by {
        0.0 => code.to_owned(),
        ..0.0 => format!("{code} - {}", numeral(-by)),
        _ => format!("{code} + {}", numeral(by)),
    }
}

/// An integer expression that is `low` when `switch` is 0 and `high` when it is -1.
struct EdgeWindow {
    code: String,
    low: f64,
    high: f64,
}

impl EdgeWindow {
    fn draw(dice: &mut Dice, switch: &str) -> Self {
        let shift = *dice.pick(&[0, 0, 0, 1, 1, 8, 16, 24, 30]);
        let half = f64::from(1_u32 << (31 - shift));
        match dice.between(0, 3) {
            0 => Self { code: format!("({switch} >>> {shift})"), low: 0.0, high: 2.0 * half - 1.0 },
            1 => Self { code: format!("(({switch} ^ -2147483648) >> {shift})"), low: -half, high: half - 1.0 },
            _ => {
                let mask = *dice.pick(&[1, 1, 1, 2, 3, 7, 255]);
                Self { code: format!("({switch} & {mask})"), low: 0.0, high: mask.into() }
            }
        }
    }
}

impl Generator {
    /// A number that is at one end of its range when `switch` is 0, and at the other when it is -1.
    pub fn ranged(&mut self, switch: &str) -> String {
        let dice = &mut self.dice;
        let EdgeWindow { code, low, high } = EdgeWindow::draw(dice, switch);
        let (target, other) = (edge(dice), edge(dice));
        match dice.between(0, 11) {
            0 | 1 => code,
            2..=4 => offset(&code, target - high),
            5 => offset(&code, target - low),
            6 | 7 => format!("({switch} & 1) * {}", numeral(target)),
            8 => format!("{code} * {}", numeral(target / (high + 1.0))),
            9 => {
                let (low, high) = (numeral(target.min(other)), numeral(target.max(other)));
                format!("Math.max({low}, Math.min(({switch} | 1) * -1e308, {high}))")
            }
            10 => format!("{switch} ? {} : {}", numeral(target), numeral(other)),
            _ => {
                format!("{switch} ? {} : {}", offset(&code, target - high), dice.pick(&["-0", "-0", "NaN", "Infinity"]))
            }
        }
    }

    /// Exactly `number`, of which the compiler may know all, a range, or nothing.
    pub fn disguised(&mut self, number: f64) -> String {
        let is_exact_sum = number - 7.0 + 7.0 == number && number != 0.0;
        let template = match self.dice.between(0, 9) {
            0 | 1 if is_exact_sum => format!("({})", offset("(@@ENDS[1] & 7)", number - 7.0)),
            2 if is_exact_sum => format!("({})", offset("(@@ENDS[0] & 7)", number)),
            3 => format!("(@@ENDS[1] ? {} : @[NaN 0.5 0 Infinity -1])", numeral(number)),
            4 if number != 0.0 => format!("@@hide({})", numeral(number)),
            _ => numeral(number),
        };
        self.expand(&template, 0)
    }
}
