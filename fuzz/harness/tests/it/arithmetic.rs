//! Every arithmetic selection, run as machine code on the edges of its operands' ranges.
//!
//! A constant is folded, and an unknown value gets generic code. Only a value that is known by its range reaches the
//! specialized instruction, so each operand is a choice among constants, which inference joins into a range.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use playfuzz::internals::{FAULTS, Runner, Setup, Subject};

const RANGES: &[&str] = &[
    "0, 1, 255",
    "1, 2, 31, 32, 33",
    "-1, 0, 1",
    "0, 7, 2 ** 31 - 1",
    "1, 2 ** 31 - 1, 2 ** 31",
    "-(2 ** 31), -7, 0, 2 ** 31 - 1",
    "-(2 ** 31) - 1, -(2 ** 31), -1",
    "1, 2 ** 31, 2 ** 32 - 1",
    "1, 2 ** 32 - 1, 2 ** 32",
    "0, 2 ** 32 + 1, 2 ** 33 - 1, 2 ** 33",
    "0, 2 ** 53 - 3, 2 ** 53 - 1",
    "1, 2 ** 53 - 1, 2 ** 53",
    "-(2 ** 53), 1 - 2 ** 53, -1",
    "1, 2 ** 53 + 2, 2 ** 61 - 256, 2 ** 61",
    "-(2 ** 62), 0, 2 ** 62 - 512, 2 ** 62",
    "-(2 ** 63), 2 ** 63, 2 ** 63 + 2048, 2 ** 84 + 2 ** 32",
    "-0, 0, 3",
    "NaN, 0, 3",
    "undefined, -1, 0, 5",
    "0, 0.49999999999999994, 0.5, 2 ** 32 - 0.5, 2 ** 52 - 0.5",
    "-(2 ** 31) - 0.5, -2.5, -0.5, 1.5",
    "-2.5, -1.5, -1",
    "-5e-324, 5e-324, 2 ** -1022",
    "-Infinity, -Number.MAX_VALUE, -0, 0, NaN, Number.MAX_VALUE, Infinity",
];

const CONSTANTS: &[&str] = &[
    "0",
    "-0",
    "1",
    "-1",
    "2",
    "3",
    "5",
    "7",
    "9",
    "10",
    "31",
    "32",
    "33",
    "-7",
    "0.5",
    "2147483647",
    "2147483648",
    "-2147483648",
    "4294967296",
    "4294967297",
    "9007199254740992",
    "4611686018427387904",
    "NaN",
];

/// One line of output each. An operation is repeated for each form in which a user may take its result.
const BINARY: &[&str] = &[
    "A + B, (A + B) | 0, bytes[A + B]",
    "A - B, (A - B) >>> 0",
    "A * B, (A * B) | 0, Math.imul(A, B)",
    "A / B, (A / B) | 0, Math.floor(A / B), Math.trunc(A / B), (A / B + 0.5) | 0",
    "A % B",
    "A & B, A | B, A ^ B",
    "A << B, A >> B, A >>> B",
    "A < B, A <= B, A > B, A >= B, A === B, A !== B",
    "A < B ? 1 : 'no', A >= B ? 1 : 'no', A === B ? 1 : 'no'",
    "Math.min(A, B), Math.max(A, B)",
];

const UNARY: &[&str] = &[
    "-A, +A, ~A, !A, A ? 1 : 'no', Math.abs(A), Math.clz32(A), Math.sqrt(A), Math.fround(A)",
    "Math.floor(A), Math.ceil(A), Math.trunc(A), Math.round(A)",
    "Math.floor(A) | 0, Math.trunc(A) | 0, Math.floor(A) + 1, Math.trunc(A) + 1, list[Math.floor(A)]",
    "(A << 5) | (A >>> 27), (A << 31) ^ (A >>> 1), (A << 5) | (A >>> 28), (A << 5) | (~A >>> 27)",
    "bytes[A], list[A], 'text'[A]",
    "(bytes[1] = A, bytes[1]), (clamped[0] = A, clamped[0]), (words[0] = A, words[0])",
];

#[derive(Clone, Copy)]
enum RangeOrConstant {
    Range(usize),
    Constant(&'static str),
}

/// A unary operation ignores the second operand.
type Pairing = (&'static [&'static str], [RangeOrConstant; 2]);

fn cases() -> Vec<Pairing> {
    let ranges = || (0..RANGES.len()).map(RangeOrConstant::Range);
    let mut cases = Vec::new();
    for range in ranges() {
        cases.push((UNARY, [range, RangeOrConstant::Constant("0")]));
        cases.extend(ranges().map(|other| (BINARY, [range, other])));
        for constant in CONSTANTS.iter().copied().map(RangeOrConstant::Constant) {
            cases.extend([(BINARY, [range, constant]), (BINARY, [constant, range])]);
        }
    }
    cases
}

/// A function for each case, which prints each of its lines for each pair of values.
fn program(cases: &[Pairing]) -> Subject {
    let mut source = String::from(
        "const bytes = new Int8Array([1, 2, 3]), clamped = new Uint8ClampedArray(1), words = new Uint32Array(1);
         const list = [4, 5, 6];\n",
    );
    for (number, (lines, operands)) in cases.iter().enumerate() {
        let mut loops = String::new();
        let [a, b] = [("a", operands[0]), ("b", operands[1])].map(|(name, operand)| match operand {
            RangeOrConstant::Constant(text) => format!("({text})"),
            RangeOrConstant::Range(index) => {
                let values: Vec<&str> = RANGES[index].split(", ").collect();
                let choices: String =
                    (1..values.len()).map(|at| format!("{name}i === {at} ? {} : ", values[at])).collect();
                let (count, first) = (values.len(), values[0]);
                write!(
                    loops,
                    "for (let {name}i = 0; {name}i < {count}; {name}i++) {{ const {name} = {choices}{first};"
                )
                .unwrap();
                name.into()
            }
        });
        let print =
            |line: &&str| format!("console.log({line:?}, {a}, {b}, {});\n", line.replace('A', &a).replace('B', &b));
        let (body, ends) = (lines.iter().map(print).collect::<String>(), "}".repeat(loops.matches('{').count()));
        writeln!(source, "function case{number}() {{ {loops}\n{body}{ends} }}\ncase{number}();").unwrap();
    }
    Subject::parse(Path::new("arithmetic.js"), &source, &playc_oracle::Options::default()).unwrap()
}

/// Without `canonicalize`, the back end also meets what a rule would have simplified.
const VARIANTS: [&str; 3] = ["O2 only=infer,inline,unbox", "O2", "O0"];

/// Gives the names of the conditions that decided somewhere.
fn assert_exact(runner: &Runner, subject: &Subject) -> Vec<String> {
    let variants = VARIANTS.map(|words| runner.setup.variant(words).unwrap());
    let comparison = runner.compare(subject, &variants).unwrap();
    if let Some(failure) = comparison.failure {
        panic!("{}: {}", runner.setup.describe(&failure.variant), failure.difference());
    }
    comparison.deciding.iter().map(|condition| format!("waive:{}", condition.name)).collect()
}

#[test]
fn a_sample_of_the_pairs_is_exact() {
    let sample: Vec<Pairing> = cases().into_iter().step_by(101).collect();
    assert_exact(&Runner::new(Setup::default()), &program(&sample));
}

/// The conditions that these operations depend on. That each waiver is caught shows that the ranges reach their edges.
const CONDITIONS: &str = "result-is-integer result-fits-register result-not-above-safe result-not-below-safe \
    wrapped-result-is-exact wrapped-inputs-are-whole factor-is-power-of-two negation-is-integer truncation-fits-register \
    upper-half-is-clear int32-is-not-negative rotation-has-one-value rotation-keeps-each-bit zero-is-identity \
    divisor-is-positive reciprocal-is-exact quotient-is-not-negative quotient-is-not-carried remainder-is-not-negative \
    modulus-is-positive dividend-fits-32-bits divisor-fits-32-bits dividend-is-not-minus-zero dividend-has-no-sign \
    operand-is-its-size floor-truncates rounded-is-integer extreme-has-no-nan extreme-has-no-minus-zero \
    one-flag-decides both-compare-as-integers other-side-is-integer index-is-whole index-fits-32-bits \
    constant-is-whole constant-is-not-minus-zero integer-is-not-undefined";

#[test]
#[ignore = "it takes minutes unless it is optimized; .ci/run runs it"]
fn every_pair_is_exact_and_every_condition_is_needed() {
    let runner = Runner::new(Setup::default());
    let mut uncaught: BTreeSet<String> = CONDITIONS.split(' ').map(|name| format!("waive:x64/{name}")).collect();
    for chunk in cases().chunks(24) {
        let subject = program(chunk);
        for name in assert_exact(&runner, &subject) {
            let Some(&fault) = FAULTS.iter().find(|fault| fault.name == name && uncaught.contains(&name)) else {
                continue;
            };
            let waiving = Runner::new(Setup { fault: Some(fault), ..Setup::default() });
            let variants = VARIANTS.map(|words| waiving.setup.variant(words).unwrap());
            if waiving.compare(&subject, &variants[..2]).unwrap().failure.is_some() {
                uncaught.remove(&name);
            }
        }
    }
    assert!(uncaught.is_empty(), "{uncaught:?}");
}
