//! JavaScript's values, and all that can be done with them without looking inside an object.

pub mod element;
pub mod math;
pub mod number;
pub mod operator;
mod pattern;
pub mod service;
mod symbol;
mod text;

use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::Zero;
use playc_syntax::ast::Literal;
pub use symbol::Symbol;
pub use text::Text;

/// A value whose objects are `O`s, compared by identity.
#[derive(Clone, Debug)]
// With a smaller tag, each move of a value is several odd loads that must wait for the stores before them.
#[repr(u64)]
pub enum Value<O> {
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    String(Text),
    Symbol(Symbol),
    BigInt(Rc<BigInt>),
    Object(O),
}

impl<O: PartialEq> Value<O> {
    pub fn is_nullish(&self) -> bool {
        matches!(self, Self::Undefined | Self::Null)
    }

    pub fn as_object(&self) -> Option<&O> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Undefined | Self::Null => false,
            Self::Boolean(boolean) => *boolean,
            Self::Number(number) => *number != 0.0 && !number.is_nan(),
            Self::String(text) => !text.is_empty(),
            Self::BigInt(big) => !big.is_zero(),
            Self::Symbol(_) | Self::Object(_) => true,
        }
    }

    /// `typeof`.
    pub fn type_name(&self, is_callable: impl FnOnce(&O) -> bool) -> &'static str {
        match self {
            Self::Undefined => "undefined",
            Self::Boolean(_) => "boolean",
            Self::Number(_) => "number",
            Self::String(_) => "string",
            Self::Symbol(_) => "symbol",
            Self::BigInt(_) => "bigint",
            Self::Object(object) if is_callable(object) => "function",
            Self::Null | Self::Object(_) => "object",
        }
    }

    /// `ToNumber`. An object converts as a plain one does. The caller has thrown on a symbol or a big integer.
    pub fn to_number(&self) -> f64 {
        match self {
            Self::Undefined | Self::Symbol(_) | Self::BigInt(_) | Self::Object(_) => f64::NAN,
            Self::Null => 0.0,
            Self::Boolean(boolean) => f64::from(*boolean),
            Self::Number(number) => *number,
            Self::String(text) => number::parse(&text.to_string()),
        }
    }

    /// `String(value)`. An object converts as a plain one does.
    pub fn to_text(&self) -> Text {
        match self {
            Self::Undefined => "undefined".into(),
            Self::Null => "null".into(),
            Self::Boolean(boolean) => boolean.to_string().into(),
            Self::Number(value) => number::format(*value).into(),
            Self::String(text) => text.clone(),
            Self::Symbol(symbol) => symbol.to_string().into(),
            Self::BigInt(big) => big.to_string().into(),
            Self::Object(_) => "[object Object]".into(),
        }
    }

    pub fn strictly_equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Undefined, Self::Undefined) | (Self::Null, Self::Null) => true,
            (Self::Boolean(a), Self::Boolean(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::String(a), Self::String(b)) => a == b,
            (Self::Symbol(a), Self::Symbol(b)) => a == b,
            (Self::BigInt(a), Self::BigInt(b)) => a == b,
            (Self::Object(a), Self::Object(b)) => a == b,
            _ => false,
        }
    }

    /// `Object.is`.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()),
            _ => self.strictly_equals(other),
        }
    }

    pub fn to_literal(&self) -> Option<Literal> {
        Some(match self {
            Self::Undefined => Literal::Undefined,
            Self::Null => Literal::Null,
            Self::Boolean(boolean) => Literal::Boolean(*boolean),
            Self::Number(number) if number.is_nan() => Literal::Number(f64::NAN),
            Self::Number(number) => Literal::Number(*number),
            Self::String(text) => Literal::String(text.units().iter().copied().collect()),
            Self::Symbol(_) | Self::BigInt(_) | Self::Object(_) => return None,
        })
    }
}

impl<O> From<bool> for Value<O> {
    fn from(boolean: bool) -> Self {
        Self::Boolean(boolean)
    }
}

impl<O> From<f64> for Value<O> {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<O> From<BigInt> for Value<O> {
    fn from(big: BigInt) -> Self {
        Self::BigInt(big.into())
    }
}

impl<O> From<Text> for Value<O> {
    fn from(text: Text) -> Self {
        Self::String(text)
    }
}
