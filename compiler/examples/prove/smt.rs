//! Turns a rule, or what is claimed of stamps, into SMT-LIB.
//!
//! A number is an IEEE float. One that a condition makes an integer is also a bit vector, which solvers find far
//! easier: IEEE arithmetic on integers is exact while the result fits the significand, and the query checks that it does.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use playc::internals::ir::{Arithmetic, Comparison, Constant, Kinds, LARGEST_SAFE, Logic, Op, Stamp};
use playc::internals::opt::rules::{Predicate, Rule, RuleCondition, Term};
use playc_syntax::MathFunction;

/// The sizes in bits of a float's parts, and of what the bitwise operators work on.
#[derive(Clone, Copy)]
pub struct Width {
    exponent: u32,
    significand: u32,
    word: u32,
}

impl Width {
    pub const FULL: Self = Self { exponent: 11, significand: 53, word: 32 };
    pub const SMALL: Self = Self { exponent: 5, significand: 11, word: 8 };

    /// Room for the product of two safe integers.
    fn integer(self) -> u32 {
        2 * (self.significand + 2)
    }

    /// What stands at this width for a bound of a predicate, or for a word's size in a rule.
    fn scale(self, number: f64) -> f64 {
        let (word, safe) = (2f64.powi(self.word as i32), 2f64.powi(self.significand as i32));
        let pairs = [
            (31.0, f64::from(self.word - 1)),
            (32.0, self.word.into()),
            (i32::MAX.into(), word / 2.0 - 1.0),
            (-f64::from(i32::MIN), word / 2.0),
            (u32::MAX.into(), word - 1.0),
            (LARGEST_SAFE / 4.0, safe / 4.0),
            (LARGEST_SAFE, safe),
        ];
        pairs.into_iter().find(|&(full, _)| full == number.abs()).map_or(number, |(_, scaled)| scaled.copysign(number))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Values for which the rule is wrong or the encoding is not exact. If there are none, it is proved.
    Flaw,
    /// Values for which the rule is wrong.
    Counterexample,
    /// Values that meet the conditions.
    Witness,
}

#[derive(Clone, Copy)]
enum Sort {
    Boolean,
    Integer,
    Float,
}

#[derive(Clone)]
struct Integer {
    bits: String,
    minus_zero: String,
}

/// A float or a boolean, and for some floats the same value as an integer.
#[derive(Clone)]
struct Value {
    text: String,
    integer: Option<Integer>,
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self { text, integer: None }
    }
}

/// The stamps of an operation's operands, and the one claimed for its result.
pub struct Case<'a> {
    pub operands: Vec<&'a Stamp>,
    pub result: Stamp,
}

pub struct Query {
    pub text: String,
    width: Width,
    sorts: BTreeMap<char, Sort>,
    /// Each says that an operation on integers was not rounded.
    exactness: Vec<String>,
}

impl Query {
    pub fn new(rule: &Rule, conditions: &[&RuleCondition], goal: Goal, width: Width) -> Self {
        let bounded =
            |name| conditions.iter().any(|each| each.term == Term::Variable(name) && each.predicate.bounds().is_some());
        let sort = |name| match name {
            _ if Term::is_boolean_variable(name) => Sort::Boolean,
            // A counterexample mixes integers with other numbers, and converting them is what takes time.
            _ if name == Term::EXPONENT || bounded(name) && goal != Goal::Counterexample => Sort::Integer,
            _ => Sort::Float,
        };
        let sorts = rule.pattern.variables().into_iter().map(|name| (name, sort(name))).collect();
        let mut query = Self { text: "(set-logic ALL)\n".into(), width, sorts, exactness: Vec::new() };
        query.declare();
        let mut assertions: Vec<String> = conditions.iter().map(|condition| query.condition(condition)).collect();
        let (before, after) = (query.term(&rule.pattern), query.term(&rule.result));
        let same = match (before.integer, after.integer) {
            (Some(a), Some(b)) => format!("(and (= {} {}) (= {} {}))", a.bits, b.bits, a.minus_zero, b.minus_zero),
            _ => format!("(= {} {})", before.text, after.text),
        };
        let exact = format!("(and true true {})", query.exactness.join(" "));
        assertions.push(match goal {
            Goal::Flaw => format!("(not (and {exact} {same}))"),
            Goal::Counterexample => format!("(and {exact} (not {same}))"),
            Goal::Witness => exact,
        });
        if goal != Goal::Flaw {
            assertions.extend(query.sorts.iter().map(|(&name, &sort)| query.is_simple(name, sort, bounded(name))));
        }
        assertions.iter().for_each(|assertion| query.line(&format!("(assert {assertion})")));
        query.ask()
    }

    /// Seeks operands, in the stamps of some case, whose result lies outside that case's stamp.
    pub fn for_stamps(operation: &Term, cases: &[Case], on_integers: bool) -> Self {
        let sort = if on_integers { Sort::Integer } else { Sort::Float };
        let sorts: BTreeMap<char, Sort> = operation.variables().into_iter().map(|name| (name, sort)).collect();
        let terms: Vec<Term> = sorts.keys().map(|&name| Term::Variable(name)).chain([operation.clone()]).collect();
        let mut query = Self { text: "(set-logic ALL)\n".into(), width: Width::FULL, sorts, exactness: Vec::new() };
        query.declare();
        let values: Vec<Value> = terms.iter().map(|term| query.term(term)).collect();
        // Few of the memberships differ, so each gets a name.
        let mut names = HashMap::new();
        let mut escapes = String::new();
        for case in cases {
            let stamps = case.operands.iter().copied().chain([&case.result]);
            let mut members: Vec<String> = Vec::new();
            for (value, stamp) in values.iter().zip(stamps) {
                let fresh = format!("in{}", names.len());
                let name = names.entry(query.member(value, stamp)).or_insert_with_key(|member| {
                    query.line(&format!("(define-fun {fresh} () Bool {member})"));
                    fresh
                });
                members.push(name.clone());
            }
            let (result, operands) = members.split_last().expect("a result");
            let _ = write!(escapes, " (and {} (not {result}))", operands.join(" "));
        }
        query.line(&format!("(assert (or{escapes}))"));
        query.ask()
    }

    fn ask(mut self) -> Self {
        let names: Vec<String> = self.sorts.keys().map(char::to_string).collect();
        self.line(&format!("(check-sat)\n(get-value ({}))", names.join(" ")));
        self
    }

    fn member(&self, Value { text: x, integer }: &Value, stamp: &Stamp) -> String {
        let (low, high) = stamp.range().unwrap_or((1.0, 0.0));
        if let Some(integer) = integer {
            return self.within(&integer.bits, low, high);
        }
        let [low, high] = [low, high].map(|bound| format!("({} #x{:016x})", self.to_float(), bound.to_bits()));
        let (whole, minus_zero) =
            (format!("(= {x} (fp.roundToIntegral RTZ {x}))"), format!("(= {x} {})", self.float(-0.0)));
        let parts = [
            (Kinds::TRUE, x.clone()),
            (Kinds::FALSE, format!("(not {x})")),
            (Kinds::NAN, format!("(fp.isNaN {x})")),
            (Kinds::INTEGER, format!("(and (fp.leq {low} {x} {high}) {whole} (not {minus_zero}))")),
            (Kinds::FRACTION, format!("(and (fp.leq {low} {x} {high}) (not {whole}))")),
            (Kinds::MINUS_ZERO, minus_zero),
        ];
        let parts: Vec<String> =
            parts.into_iter().filter(|(kinds, _)| stamp.may_be(*kinds)).map(|(_, part)| part).collect();
        format!("(or false false {})", parts.join(" "))
    }

    /// Reads the answer to `get-value`, at full width.
    pub fn model(&self, answer: &str) -> Option<BTreeMap<char, Constant>> {
        let vectors = answer.split("#b").skip(1).map(|rest| u128::from_str_radix(rest.split(')').next()?, 2).ok());
        let spare = u128::BITS - self.width.integer();
        let value = |sort, bits: u128| match sort {
            Sort::Boolean => Constant::Boolean(bits == 1),
            Sort::Integer => Constant::Number(((bits << spare) as i128 >> spare) as f64),
            Sort::Float => Constant::Number(f64::from_bits(bits as u64)),
        };
        self.sorts.iter().zip(vectors).map(|((&name, &sort), bits)| Some((name, value(sort, bits?)))).collect()
    }

    fn line(&mut self, line: &str) {
        let _ = writeln!(self.text, "{line}");
    }

    fn declare(&mut self) {
        for (name, sort) in self.sorts.clone() {
            let size = match sort {
                Sort::Boolean => 1,
                Sort::Integer => self.width.integer(),
                Sort::Float => self.width.exponent + self.width.significand,
            };
            self.line(&format!("(declare-const {name} (_ BitVec {size}))"));
            if name == Term::EXPONENT {
                let largest = Term::LARGEST_EXPONENT.min(self.width.significand - 1);
                self.line(&format!("(assert {})", self.within("k", 1.0, largest.into())));
            }
        }
    }

    /// Examples are sought among small integers and floats of few digits, which are quick to find and easy to read.
    fn is_simple(&self, name: char, sort: Sort, is_integer: bool) -> String {
        let low_bits = self.width.significand - 2;
        match sort {
            Sort::Boolean => "true".into(),
            Sort::Integer => self.within(&name.to_string(), -7.0, 7.0),
            Sort::Float if is_integer => {
                let choices = [0.0, 1.0, 2.0, -1.0f64].map(|choice| format!("(= {name} #x{:016x})", choice.to_bits()));
                format!("(or {})", choices.join(" "))
            }
            Sort::Float => format!("(= ((_ extract {} 0) {name}) (_ bv0 {low_bits}))", low_bits - 1),
        }
    }

    fn bits(&self, number: f64) -> String {
        let size = self.width.integer();
        format!("(_ bv{} {size})", number as i128 as u128 & ((1 << size) - 1))
    }

    fn to_float(&self) -> String {
        format!("(_ to_fp {} {})", self.width.exponent, self.width.significand)
    }

    fn float(&self, number: f64) -> String {
        let size = format!("({} RNE {:.1})", self.to_float(), number.abs());
        if number.is_sign_negative() { format!("(fp.neg {size})") } else { size }
    }

    fn within(&self, bits: &str, low: f64, high: f64) -> String {
        format!("(and (bvsle {} {bits}) (bvsle {bits} {}))", self.bits(low), self.bits(high))
    }

    fn integer(&self, bits: String, minus_zero: String) -> Value {
        let text = format!("(ite {minus_zero} {} ({} RNE {bits}))", self.float(-0.0), self.to_float());
        Value { text, integer: Some(Integer { bits, minus_zero }) }
    }

    fn condition(&mut self, condition: &RuleCondition) -> String {
        let Value { text: x, integer } = self.term(&condition.term);
        let whole = format!("(= {x} (fp.roundToIntegral RTZ {x}))");
        let not_minus_zero = format!("(distinct {x} {})", self.float(-0.0));
        match condition.predicate {
            Predicate::Holds => x,
            Predicate::Whole => whole,
            Predicate::Finite => format!("(not (or (fp.isNaN {x}) (fp.isInfinite {x})))"),
            Predicate::NotNan => format!("(not (fp.isNaN {x}))"),
            Predicate::NotMinusZero => not_minus_zero,
            Predicate::NotPlusZero => format!("(distinct {x} {})", self.float(0.0)),
            Predicate::Int32 | Predicate::Uint32 | Predicate::Integer | Predicate::Exact => {
                let (low, high) = condition.predicate.bounds().expect("a range of integers");
                let (low, high) = (self.width.scale(low), self.width.scale(high));
                match integer {
                    Some(x) => format!("(and {} (not {}))", self.within(&x.bits, low, high), x.minus_zero),
                    None => {
                        format!("(and {whole} {not_minus_zero} (fp.leq {} {x} {}))", self.float(low), self.float(high))
                    }
                }
            }
        }
    }

    fn term(&mut self, term: &Term) -> Value {
        let Width { exponent, significand, .. } = self.width;
        match term {
            Term::Variable(name) => match self.sorts[name] {
                Sort::Boolean => format!("(= {name} #b1)").into(),
                Sort::Integer => self.integer(name.to_string(), "false".into()),
                Sort::Float => format!("({} {name})", self.to_float()).into(),
            },
            Term::Literal(Constant::Boolean(value)) => value.to_string().into(),
            Term::Literal(Constant::Number(number)) => {
                let number = self.width.scale(*number);
                let minus_zero = (number == 0.0 && number.is_sign_negative()).to_string();
                Value { text: self.float(number), ..self.integer(self.bits(number), minus_zero) }
            }
            Term::Literal(other) => unreachable!("rules have no {other:?}"),
            Term::Power => {
                let bias = (1 << (exponent - 1)) - 1;
                let biased = format!("(bvadd (_ bv{bias} {exponent}) ((_ extract {} 0) k))", exponent - 1);
                let text = format!("(fp #b0 {biased} (_ bv0 {}))", significand - 1);
                Value { text, ..self.integer(format!("(bvshl {} k)", self.bits(1.0)), "false".into()) }
            }
            Term::Operation(op, operands) => {
                let (a, b) = (self.term(&operands[0]), self.term(&operands[operands.len() - 1]));
                let on_integers = a.integer.as_ref().zip(b.integer.as_ref());
                let result =
                    on_integers.and_then(|(a, b)| self.on_integers(*op, a, b, operands.contains(&Term::Power)));
                result
                    .or_else(|| self.on_words(*op, &a, &b))
                    .unwrap_or_else(|| self.on_floats(*op, &a.text, &b.text).into())
            }
        }
    }

    fn on_integers(&mut self, op: Op, a: &Integer, b: &Integer, by_power: bool) -> Option<Value> {
        let zero = self.bits(0.0);
        let (x, y) = (&a.bits, &b.bits);
        let negative = |n: &Integer| format!("(or {} (bvslt {} {zero}))", n.minus_zero, n.bits);
        // The second part is the sign that a result of zero has.
        let (bits, zero_is_negative) = match op {
            Op::Compare(Comparison::Less) => return Some(format!("(bvslt {x} {y})").into()),
            Op::Compare(Comparison::LessEqual) => return Some(format!("(bvsle {x} {y})").into()),
            Op::Compare(Comparison::Equal) => return Some(format!("(= {x} {y})").into()),
            Op::Negate => (format!("(bvneg {x})"), format!("(not {})", a.minus_zero)),
            Op::Arithmetic(Arithmetic::Add) => {
                (format!("(bvadd {x} {y})"), format!("(and {} {})", a.minus_zero, b.minus_zero))
            }
            Op::Arithmetic(Arithmetic::Sub) => {
                (format!("(bvsub {x} {y})"), format!("(and {} (not {}))", a.minus_zero, b.minus_zero))
            }
            Op::Arithmetic(Arithmetic::Mul) => {
                (format!("(bvmul {x} {y})"), format!("(xor {} {})", negative(a), negative(b)))
            }
            Op::Arithmetic(Arithmetic::Rem) => {
                self.exactness.push(format!("(distinct {y} {zero})"));
                (format!("(bvsrem {x} {y})"), negative(a))
            }
            _ => return None,
        };
        // A power of two changes only the exponent.
        let safe = self.width.scale(LARGEST_SAFE);
        let limit = if by_power && op == Op::Arithmetic(Arithmetic::Mul) { safe * safe } else { safe };
        self.exactness.push(self.within(&bits, -limit, limit));
        let minus_zero = format!("(and (= {bits} {zero}) {zero_is_negative})");
        Some(self.integer(bits, minus_zero))
    }

    /// ToInt32. A float beyond the significand and a word together is a multiple of 2^32, so it gives 0 like NaN.
    fn word(&self, value: &Value) -> String {
        let Width { significand, word, .. } = self.width;
        let (x, size) = (&value.text, significand + word);
        let bits = match &value.integer {
            Some(integer) => integer.bits.clone(),
            None => {
                let fits = format!("(fp.lt (fp.abs {x}) {})", self.float(2f64.powi(size as i32 - 1)));
                format!("(ite {fits} ((_ fp.to_sbv {size}) RTZ {x}) (_ bv0 {size}))")
            }
        };
        format!("((_ extract {} 0) {bits})", word - 1)
    }

    fn on_words(&self, op: Op, a: &Value, b: &Value) -> Option<Value> {
        let word = self.width.word;
        let (x, y) = (self.word(a), self.word(b));
        let count = format!("(bvand {y} (_ bv{} {word}))", word - 1);
        let (function, y, extension) = match op {
            Op::Arithmetic(Arithmetic::And) => ("bvand", y, "sign"),
            Op::Arithmetic(Arithmetic::Or) => ("bvor", y, "sign"),
            Op::Arithmetic(Arithmetic::Xor) => ("bvxor", y, "sign"),
            Op::Arithmetic(Arithmetic::Shl) => ("bvshl", count, "sign"),
            Op::Arithmetic(Arithmetic::Shr) => ("bvashr", count, "sign"),
            Op::Arithmetic(Arithmetic::UShr) => ("bvlshr", count, "zero"),
            Op::Math(MathFunction::Imul) => ("bvmul", y, "sign"),
            _ => return None,
        };
        let bits = format!("((_ {extension}_extend {}) ({function} {x} {y}))", self.width.integer() - word);
        Some(self.integer(bits, "false".into()))
    }

    fn on_floats(&self, op: Op, x: &str, y: &str) -> String {
        let ceiling = format!("(fp.roundToIntegral RTP {x})");
        // NaN wins, and -0 is below +0.
        let extreme = |low, high| {
            let first = format!("(or (fp.lt {low} {high}) (and (fp.eq {x} {y}) (fp.isNegative {low})))");
            format!("(ite (or (fp.isNaN {x}) {first}) {x} {y})")
        };
        match op {
            Op::Arithmetic(Arithmetic::Add) => format!("(fp.add RNE {x} {y})"),
            Op::Arithmetic(Arithmetic::Sub) => format!("(fp.sub RNE {x} {y})"),
            Op::Arithmetic(Arithmetic::Mul) => format!("(fp.mul RNE {x} {y})"),
            Op::Arithmetic(Arithmetic::Div) => format!("(fp.div RNE {x} {y})"),
            Op::Negate => format!("(fp.neg {x})"),
            Op::Math(MathFunction::Abs) => format!("(fp.abs {x})"),
            Op::Math(MathFunction::Floor) => format!("(fp.roundToIntegral RTN {x})"),
            Op::Math(MathFunction::Ceil) => ceiling,
            Op::Math(MathFunction::Trunc) => format!("(fp.roundToIntegral RTZ {x})"),
            Op::Math(MathFunction::Round) => {
                let too_high = format!("(fp.gt (fp.sub RNE {ceiling} {}) {x})", self.float(0.5));
                format!("(ite {too_high} (fp.sub RNE {ceiling} {}) {ceiling})", self.float(1.0))
            }
            Op::Math(MathFunction::Min) => extreme(x, y),
            Op::Math(MathFunction::Max) => extreme(y, x),
            Op::Compare(Comparison::Less) => format!("(fp.lt {x} {y})"),
            Op::Compare(Comparison::LessEqual) => format!("(fp.leq {x} {y})"),
            Op::Compare(Comparison::Equal) => format!("(fp.eq {x} {y})"),
            Op::Not => format!("(not {x})"),
            Op::Logic(Logic::And) => format!("(and {x} {y})"),
            Op::Logic(Logic::Or) => format!("(or {x} {y})"),
            _ => panic!("{op:?} has no encoding on floats"),
        }
    }
}
