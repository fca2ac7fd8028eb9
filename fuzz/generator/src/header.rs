//! Loop headers put together from any start, step and test, and run here to see that they end.

use crate::dice::Dice;
use crate::edge::{edge, numeral};
use crate::generator::Generator;

/// No loop with a drawn header has more turns.
const MOST_TURNS: usize = 10;

/// Text in which `I` is the counter and `D` the stride, with what it computes from them.
type HeaderFormula = (&'static str, fn(f64, f64) -> f64);

const STEPS: [HeaderFormula; 16] = [
    ("I++", |i, _| i + 1.0),
    ("++I", |i, _| i + 1.0),
    ("I--", |i, _| i - 1.0),
    ("I += D", |i, d| i + d),
    ("I += D", |i, d| i + d),
    ("I -= D", |i, d| i - d),
    ("I -= D", |i, d| i - d),
    ("I = D + I", |i, d| d + i),
    ("I = D - I", |i, d| d - i),
    ("I += D, I--", |i, d| i + d - 1.0),
    ("I = (I + D) | 0", |i, d| int32(i + d)),
    ("I = (I - D) >>> 0", |i, d| (i - d).trunc().rem_euclid(TWO_TO_32) + 0.0),
    ("I = (I + D) % 7", |i, d| (i + d) % 7.0),
    ("I *= D", |i, d| i * d),
    ("I = I * 2 + D", |i, d| i * 2.0 + d),
    ("I >>= 1", |i, _| (int32(i) / 2.0).floor()),
];

/// What a test compares with the limit.
const MEASURES: [HeaderFormula; 5] = [
    ("I + 1", |i, _| i + 1.0),
    ("I - D", |i, d| i - d),
    ("I * 2", |i, _| i * 2.0),
    ("-I", |i, _| -i),
    ("(I | 0)", |i, _| int32(i)),
];

/// An operator, the one that means the same with its operands swapped, and its meaning.
type HeaderTest = (&'static str, &'static str, fn(&f64, &f64) -> bool);

const COMPARISONS: [HeaderTest; 6] = [
    ("<", ">", f64::lt),
    ("<=", ">=", f64::le),
    (">", "<", f64::gt),
    (">=", "<=", f64::ge),
    ("!==", "!==", f64::ne),
    ("===", "===", f64::eq),
];

const TWO_TO_32: f64 = 4294967296.0;

fn int32(number: f64) -> f64 {
    f64::from(number.trunc().rem_euclid(TWO_TO_32) as u32 as i32)
}

/// The three parts of a `for`, which also serve a loop that tests after its step.
#[derive(Clone)]
pub(crate) struct Header {
    pub start: String,
    pub test: String,
    pub step: String,
}

struct HeaderPlan {
    start: f64,
    stride: f64,
    step: HeaderFormula,
    measure: HeaderFormula,
    comparison: HeaderTest,
    is_negated: bool,
    limit: f64,
}

impl HeaderPlan {
    fn draw(dice: &mut Dice) -> Self {
        let stride = *dice.pick(&[1.0, 1.0, 2.0, 2.0, 3.0, 4.0, -1.0, -2.0, 0.5, 1.5, 0.0, 1073741824.0, TWO_TO_32]);
        let near = *dice.pick(&[0.0, 0.0, 0.0, 1.0, 2.0, 5.0, 9.0, -1.0, -3.0, -6.0, -0.0, 0.5]);
        let mut plan = Self {
            start: if dice.percent(35) { edge(dice) + near } else { near },
            stride,
            step: *dice.pick(&STEPS),
            measure: if dice.percent(20) { *dice.pick(&MEASURES) } else { ("I", |i, _| i) },
            comparison: *dice.pick(&COMPARISONS),
            is_negated: dice.percent(25),
            limit: 0.0,
        };
        let reached = plan.measures().nth(dice.between(1, MOST_TURNS)).unwrap_or_default();
        plan.limit = match dice.between(0, 15) {
            0 => *dice.pick(&[f64::NAN, f64::NAN, f64::INFINITY, f64::NEG_INFINITY]),
            _ => reached + dice.pick(&[0.0, 0.0, 0.0, 1.0, -1.0, 0.5]),
        };
        plan
    }

    fn measures(&self) -> impl Iterator<Item = f64> {
        let counters = std::iter::successors(Some(self.start), |&counter| Some(self.step.1(counter, self.stride)));
        counters.map(|counter| self.measure.1(counter, self.stride))
    }

    /// What the test says before each turn.
    fn verdicts(&self) -> impl Iterator<Item = bool> {
        self.measures().map(|measure| self.comparison.2(&measure, &self.limit) != self.is_negated)
    }
}

impl Generator {
    /// A header for `counter`. Unless it `must_end`, the loop needs an exit of its own.
    pub fn header(&mut self, counter: &str, must_end: bool) -> Header {
        let may_be_skipped = self.dice.percent(10);
        let is_fit = |plan: &HeaderPlan| {
            let ends = plan.verdicts().skip(1).take(MOST_TURNS).any(|goes_on| !goes_on);
            (ends || !must_end) && (may_be_skipped || plan.verdicts().take(2).all(|goes_on| goes_on))
        };
        let plan =
            std::iter::repeat_with(|| HeaderPlan::draw(&mut self.dice)).find(is_fit).expect("the draws are endless");

        let stride = if self.dice.percent(25) { self.disguised(plan.stride) } else { numeral(plan.stride) };
        let written = |formula: HeaderFormula| {
            let parts: Vec<_> = formula.0.split('I').map(|part| part.replace('D', &stride)).collect();
            parts.join(counter)
        };
        let (measure, limit) = (written(plan.measure), self.disguised(plan.limit));
        let test = match self.dice.percent(25) {
            true => format!("{limit} {} {measure}", plan.comparison.1),
            false => format!("{measure} {} {limit}", plan.comparison.0),
        };
        Header {
            start: self.disguised(plan.start),
            test: if plan.is_negated { format!("!({test})") } else { test },
            step: written(plan.step),
        }
    }
}
