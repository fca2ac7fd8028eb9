//! What a run reports.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use playc_syntax::Position;
use playc_syntax::ast::{Expr, Literal};
use rustc_hash::FxHashMap;

use crate::Fuel;
use crate::model::Value;

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub stdout: Vec<u8>,
    /// What the program wrote there, and the message of an ending that has one.
    pub stderr: String,
    pub ending: Ending,
    pub fuel_used: Fuel,
    /// Statements in the program, not counting the library's.
    pub statements: usize,
    /// How many of those ran at least once.
    pub statements_executed: usize,
    /// The positions of the program's functions that were called, sorted.
    pub functions_run: Vec<Position>,
    /// The first reason found why another correct run could end or print differently.
    pub ambiguity: Option<Ambiguity>,
    /// The program used a result that ECMAScript lets an engine approximate. Only other engines may then differ.
    pub approximated: bool,
    /// The messages of the errors that operators and the library raised.
    pub raised: BTreeSet<String>,
    /// The parts of `stdout` whose form is the host's choice: a `console.log` of an object, of -0 or with a format.
    pub laid_out: Vec<Range<usize>>,
    /// Empty unless the options asked for them.
    pub observations: Observations,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The program ran to its end, or called `process.exit`. The status is in 0..256.
    Exit(i32),
    Uncaught,
    Unsupported(String),
    /// Only without a fuel limit: the stack ran out.
    StackOverflow,
    OutOfFuel,
}

impl Default for Ending {
    fn default() -> Self {
        Self::Exit(0)
    }
}

impl Ending {
    /// The exit status that a compiled program must have; `None` if the fuel ran out.
    pub fn status(&self) -> Option<i32> {
        match self {
            Self::Exit(status) => Some(*status),
            Self::Uncaught | Self::StackOverflow => Some(1),
            Self::Unsupported(_) => Some(70),
            Self::OutOfFuel => None,
        }
    }
}

/// Why a program has no single answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Ambiguity {
    DataRace,
    TaskOrder,
    LockOrder,
    Clock,
    Random,
    ErrorText,
    ErrorStack,
    HostInput,
    SourceText,
    NanBits,
}

impl fmt::Display for Ambiguity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DataRace => "its tasks have a data race",
            Self::TaskOrder => "its output depends on the order of tasks",
            Self::LockOrder => "its tasks take locks in opposite orders",
            Self::Clock => "it reads a clock",
            Self::Random => "it calls Math.random",
            Self::ErrorText => "it reads the text of an error that the runtime raised",
            Self::ErrorStack => "it prints an error or reads its stack",
            Self::HostInput => "it uses files, standard input or its own path",
            Self::NanBits => "it may read the bits of a NaN",
            Self::SourceText => "it reads the text of a function, which any edit changes",
        })
    }
}

/// What each expression of the program evaluated to.
#[derive(Clone, Debug, Default)]
pub struct Observations {
    by_address: FxHashMap<usize, Observed>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Observed {
    /// It was started, and never gave a value.
    Threw,
    /// Always this primitive. Unlike one in a syntax tree, the number may be negative.
    Constant(Literal),
    /// An object, or more than one value.
    Other,
}

impl Observations {
    /// `None` if it never ran. Expressions are known by address: ask about the very tree that ran, not a copy.
    pub fn of(&self, expr: &Expr) -> Option<&Observed> {
        self.by_address.get(&std::ptr::from_ref(expr).addr())
    }

    /// Takes no value if the expression threw.
    pub(crate) fn record(&mut self, expr: &Expr, value: Option<&Value>) {
        let known = self.by_address.entry(std::ptr::from_ref(expr).addr()).or_insert(Observed::Threw);
        match (&*known, value) {
            (Observed::Threw, Some(value)) => *known = value.to_literal().map_or(Observed::Other, Observed::Constant),
            (Observed::Constant(literal), Some(value)) if !is_value_of(literal, value) => *known = Observed::Other,
            _ => {}
        }
    }
}

fn is_value_of(literal: &Literal, value: &Value) -> bool {
    match (literal, value) {
        (Literal::String(units), Value::String(text)) => **units == *text.units(),
        (_, Value::String(_)) => false,
        _ => value.to_literal().as_ref() == Some(literal),
    }
}
