//! The algebraic rules as data, read from `rules.txt`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use playc_syntax::MathFunction;

use crate::ir::{Arithmetic, Comparison, Constant, Kinds, LARGEST_SAFE, Logic, Op, Stamp, fold};
use crate::tuning::{self, SettingName};

pub static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let lines = include_str!("rules.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| Rule::parse(line).unwrap_or_else(|| panic!("malformed rule: {line}"))).collect()
});

inventory::submit!(tuning::Conditions(|| RULES.iter().flat_map(|rule| &rule.conditions).map(|it| it.named).collect()));

#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    /// `PATTERN => RESULT`, as written.
    pub text: &'static str,
    pub pattern: Term,
    pub result: Term,
    pub conditions: Vec<RuleCondition>,
    /// Where this holds the rule is right but gains nothing.
    pub unless: Option<RuleCondition>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Variable(char),
    Literal(Constant),
    /// `2**k`
    Power,
    Operation(Op, Vec<Term>),
}

#[derive(Clone, Debug)]
pub struct RuleCondition {
    pub predicate: Predicate,
    pub term: Term,
    pub text: &'static str,
    /// Called after its rule and its text: `add-zero.not-minus-zero-x`.
    pub named: &'static tuning::Condition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicate {
    /// The term is a comparison, and certainly true.
    Holds,
    Int32,
    Uint32,
    /// An integer up to 2^53 in size. Like the two above and `Exact`, it is not -0.
    Integer,
    /// Any number without a fractional part: NaN, -0 and the infinities too.
    Whole,
    /// An integer up to 2^51 in size, so that a sum of three is not rounded.
    Exact,
    Finite,
    NotNan,
    NotMinusZero,
    NotPlusZero,
}

impl Predicate {
    const NAMES: [(&str, Self); 9] = [
        ("int32", Self::Int32),
        ("uint32", Self::Uint32),
        ("integer", Self::Integer),
        ("whole", Self::Whole),
        ("exact", Self::Exact),
        ("finite", Self::Finite),
        ("not_nan", Self::NotNan),
        ("not_minus_zero", Self::NotMinusZero),
        ("not_plus_zero", Self::NotPlusZero),
    ];

    /// Whether `--fast-math` takes it for granted.
    pub fn is_waivable(self) -> bool {
        matches!(self, Self::Exact | Self::Finite | Self::NotNan | Self::NotMinusZero | Self::NotPlusZero)
    }

    /// The bounds, if it admits only a range of integers.
    pub fn bounds(self) -> Option<(f64, f64)> {
        match self {
            Self::Int32 => Some((i32::MIN.into(), i32::MAX.into())),
            Self::Uint32 => Some((0.0, u32::MAX.into())),
            Self::Integer => Some((-LARGEST_SAFE, LARGEST_SAFE)),
            Self::Exact => Some((-LARGEST_SAFE / 4.0, LARGEST_SAFE / 4.0)),
            Self::Holds | Self::Whole | Self::Finite | Self::NotNan | Self::NotMinusZero | Self::NotPlusZero => None,
        }
    }

    /// Whether it is true of every value of the stamp.
    pub fn admits(self, stamp: &Stamp) -> bool {
        match self {
            Self::Holds => stamp.is(Kinds::TRUE),
            Self::Int32 | Self::Uint32 | Self::Integer | Self::Exact => {
                self.bounds().is_some_and(|(low, high)| stamp.is_integer_within(low, high))
            }
            Self::Whole => !stamp.may_be(Kinds::FRACTION),
            Self::Finite => !stamp.may_be(Kinds::NAN) && !stamp.may_be_infinite(),
            Self::NotNan => !stamp.may_be(Kinds::NAN),
            Self::NotMinusZero => !stamp.may_be(Kinds::MINUS_ZERO),
            Self::NotPlusZero => !stamp.may_be_number(0.0),
        }
    }

    /// Completes a sentence about a term of which it is not known.
    pub fn doubt(self) -> &'static str {
        match self {
            Self::Holds => "may be false",
            Self::Int32 => "may not be an int32",
            Self::Uint32 => "may not be a uint32",
            Self::Integer => "may not be a safe integer",
            Self::Whole => "may have a fractional part",
            Self::Exact => "may be fractional, huge, NaN or -0, so rounding could differ",
            Self::Finite => "may be NaN or infinite",
            Self::NotNan => "may be NaN",
            Self::NotMinusZero => "may be -0",
            Self::NotPlusZero => "may be +0, whose negation is -0",
        }
    }
}

impl Term {
    /// The variable that [`Term::Power`] binds, and its largest value.
    pub const EXPONENT: char = 'k';
    pub const LARGEST_EXPONENT: u32 = 52;

    pub fn is_boolean_variable(name: char) -> bool {
        matches!(name, 'p' | 'q')
    }

    /// Whether it matches constants only.
    pub fn is_constant(&self) -> bool {
        matches!(self, Self::Variable('c' | 'd') | Self::Literal(_) | Self::Power)
    }

    /// Its variables, each once, in alphabetical order.
    pub fn variables(&self) -> BTreeSet<char> {
        match self {
            Self::Variable(name) => [*name].into(),
            Self::Literal(_) => [].into(),
            Self::Power => [Self::EXPONENT].into(),
            Self::Operation(_, operands) => operands.iter().flat_map(Self::variables).collect(),
        }
    }

    /// Its value, by the constant folder.
    pub fn evaluate(&self, values: &BTreeMap<char, Constant>) -> Option<Constant> {
        match self {
            Self::Variable(name) => values.get(name).cloned(),
            Self::Literal(constant) => Some(constant.clone()),
            Self::Power => {
                fold(Op::Arithmetic(Arithmetic::Pow), &[&Constant::Number(2.0), values.get(&Self::EXPONENT)?])
            }
            Self::Operation(op, operands) => {
                let operands: Vec<Constant> =
                    operands.iter().map(|each| each.evaluate(values)).collect::<Option<_>>()?;
                fold(*op, &operands.iter().collect::<Vec<_>>())
            }
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let mut parser = Parser(text);
        parser.term().filter(|_| parser.0.trim().is_empty())
    }
}

impl Rule {
    pub fn parse(line: &'static str) -> Option<Self> {
        let cut = |text: &'static str, word| text.split_once(word).map_or((text, None), |(a, b)| (a, Some(b)));
        let (name, rest) = line.split_once(' ')?;
        let (rest, unless) = cut(rest, " unless ");
        let (text, conditions) = cut(rest, " if ");
        let (pattern, result) = text.split_once("=>")?;
        let conditions = conditions.into_iter().flat_map(|all| all.split(','));
        Some(Self {
            name,
            text: text.trim(),
            pattern: Term::parse(pattern)?,
            result: Term::parse(result)?,
            conditions: conditions.map(|text| RuleCondition::parse(name, text)).collect::<Option<_>>()?,
            unless: unless.map_or(Some(None), |text| RuleCondition::parse(name, text).map(Some))?,
        })
    }
}

impl RuleCondition {
    pub fn holds_of(&self, values: &BTreeMap<char, Constant>) -> bool {
        self.term.evaluate(values).is_some_and(|value| self.predicate.admits(&Stamp::of_constant(&value)))
    }

    fn parse(rule: &str, text: &'static str) -> Option<Self> {
        let text = text.trim();
        let argument = |name| text.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')');
        let named = Predicate::NAMES.into_iter().find_map(|(name, predicate)| Some((predicate, argument(name)?)));
        let (predicate, subject) = named.unwrap_or((Predicate::Holds, text));
        let name = SettingName { pass: "canonicalize", identifier: format!("{rule}.{}", in_words(text)).leak() };
        let named = tuning::Condition { name, doubt: format!("`{subject}` {}", predicate.doubt()).leak() };
        Some(Self { predicate, term: Term::parse(subject)?, text, named: Box::leak(named.into()) })
    }
}

/// A name that needs no quotes in a shell: `0 <= x` is `0-at-most-x`.
fn in_words(condition: &str) -> String {
    let spelled = condition.replace("<=", "at most").replace('<', "below").replace("==", "equals");
    let words = spelled.split(|each: char| !each.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// A symbol comes before those that begin it.
pub const OPERATORS: [(&str, Op); 16] = [
    ("&&", Op::Logic(Logic::And)),
    ("||", Op::Logic(Logic::Or)),
    (">>>", Op::Arithmetic(Arithmetic::UShr)),
    (">>", Op::Arithmetic(Arithmetic::Shr)),
    ("<<", Op::Arithmetic(Arithmetic::Shl)),
    ("<=", Op::Compare(Comparison::LessEqual)),
    ("<", Op::Compare(Comparison::Less)),
    ("==", Op::Compare(Comparison::Equal)),
    ("+", Op::Arithmetic(Arithmetic::Add)),
    ("-", Op::Arithmetic(Arithmetic::Sub)),
    ("*", Op::Arithmetic(Arithmetic::Mul)),
    ("/", Op::Arithmetic(Arithmetic::Div)),
    ("%", Op::Arithmetic(Arithmetic::Rem)),
    ("&", Op::Arithmetic(Arithmetic::And)),
    ("|", Op::Arithmetic(Arithmetic::Or)),
    ("^", Op::Arithmetic(Arithmetic::Xor)),
];

/// Holds the text that is left. There is no precedence: a binary operation inside another has parentheses.
struct Parser<'a>(&'a str);

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.0.trim_start().strip_prefix(token).map(|rest| self.0 = rest).is_some()
    }

    fn term(&mut self) -> Option<Term> {
        let left = self.operand()?;
        match OPERATORS.into_iter().find(|(symbol, _)| self.eat(symbol)) {
            Some((_, op)) => Some(Term::Operation(op, vec![left, self.operand()?])),
            None => Some(left),
        }
    }

    fn operand(&mut self) -> Option<Term> {
        let number = |number| Term::Literal(Constant::Number(number));
        if self.eat("(") {
            self.term().filter(|_| self.eat(")"))
        } else if self.eat("2**k") {
            Some(Term::Power)
        } else if self.eat("!") {
            Some(Term::Operation(Op::Not, vec![self.operand()?]))
        } else if self.eat("~") {
            Some(Term::Operation(Op::Arithmetic(Arithmetic::Xor), vec![self.operand()?, number(-1.0)]))
        } else if self.eat("-") {
            Some(match self.operand()? {
                Term::Literal(Constant::Number(size)) => number(-size),
                term => Term::Operation(Op::Negate, vec![term]),
            })
        } else {
            self.word()
        }
    }

    fn word(&mut self) -> Option<Term> {
        let text = self.0.trim_start();
        let word;
        (word, self.0) = text.split_at(text.find(|each: char| !each.is_alphanumeric()).unwrap_or(text.len()));
        if let Some(function) = MathFunction::from_name(word) {
            let arguments = ["(", ","].into_iter().take(function.arity());
            let arguments = arguments.map(|before| self.eat(before).then(|| self.term())?).collect::<Option<_>>()?;
            return self.eat(")").then_some(Term::Operation(Op::Math(function), arguments));
        }
        let literal = word.parse().map(Constant::Number).or(word.parse().map(Constant::Boolean));
        literal.map(Term::Literal).or(word.parse().map(Term::Variable)).ok()
    }
}
