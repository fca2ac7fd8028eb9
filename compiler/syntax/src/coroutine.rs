//! What the compiler and the oracle each do for a function that can be suspended.
//!
//! A call binds the parameters, and hands the function's *body* to the library. The body is a function of a
//! [`Resumption`] and a value. It runs until it returns, or until it stores a [`Pause`] in its own `$pause` and the
//! operand in its `$value`. The library's `coroutine.ts` has the same numbers.

use crate::ast::Suspension;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coroutine {
    Generator,
    Async,
    AsyncGenerator,
}

impl Coroutine {
    pub fn of(is_async: bool, is_generator: bool) -> Option<Self> {
        match (is_async, is_generator) {
            (false, false) => None,
            (false, true) => Some(Self::Generator),
            (true, false) => Some(Self::Async),
            (true, true) => Some(Self::AsyncGenerator),
        }
    }

    pub fn is_async(self) -> bool {
        self != Self::Generator
    }

    pub fn is_generator(self) -> bool {
        self != Self::Async
    }

    /// The library's helper that takes the body and the function, and gives the result of the call.
    pub fn starter(self) -> &'static str {
        match self {
            Self::Generator => "$startGenerator",
            Self::Async => "$startAsync",
            Self::AsyncGenerator => "$startAsyncGenerator",
        }
    }

    /// The library's class of such functions.
    pub fn function_class(self) -> &'static str {
        match self {
            Self::Generator => "$GeneratorFunction",
            Self::Async => "$AsyncFunction",
            Self::AsyncGenerator => "$AsyncGeneratorFunction",
        }
    }

    /// The library's class that the `prototype` of such a function inherits from, if it has one.
    pub fn instance_class(self) -> Option<&'static str> {
        match self {
            Self::Generator => Some("$Generator"),
            Self::Async => None,
            Self::AsyncGenerator => Some("$AsyncGenerator"),
        }
    }
}

/// Why a body is not running. The library has more states of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    Unstarted = 0,
    Yielding = 1,
    Delegating = 4,
    Awaiting = 6,
    /// `for await` asks whether its cursor has another value.
    Stepping = 7,
    /// It leaves its cursor.
    Closing = 8,
    /// The same with an exception, which wins over any other.
    Abandoning = 9,
}

impl Pause {
    /// Whether it may end in [`Resumption::Return`].
    pub fn is_yield(self) -> bool {
        matches!(self, Self::Yielding | Self::Delegating)
    }

    pub fn closing(is_throwing: bool) -> Self {
        if is_throwing { Self::Abandoning } else { Self::Closing }
    }

    pub fn number(self) -> f64 {
        f64::from(self as u8)
    }
}

impl From<Suspension> for Pause {
    fn from(suspension: Suspension) -> Self {
        match suspension {
            Suspension::Yield => Self::Yielding,
            Suspension::Delegate => Self::Delegating,
            Suspension::Await | Suspension::AwaitResult => Self::Awaiting,
        }
    }
}

/// What a body does with the value that it is resumed with. An unstarted one only gets `Next`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumption {
    Next = 0,
    Throw = 1,
    Return = 2,
}

impl Resumption {
    pub fn number(self) -> f64 {
        f64::from(self as u8)
    }
}
