//! `console.log`: values laid out as Node 24 lays them out, read through a [`View`] of any heap.

mod format;
mod json;
mod layout;
mod quote;
mod value;

pub use format::{Printed, format};
use playc_syntax::TypedKind;

use crate::primitive::{Text, Value};

/// What cannot be printed exactly, in words that follow `unsupported: `.
pub struct Unprintable(pub String);

pub type Printing<T> = Result<T, Unprintable>;

/// What printing needs to know of objects. None of it runs the program's code.
pub trait View {
    type Object: Clone + PartialEq;

    fn kind(&self, object: &Self::Object) -> Printing<Appearance<Self::Object>>;

    /// The name of the nearest class in its prototype chain that has a name; `None` without a prototype.
    fn class_name(&self, object: &Self::Object) -> Option<Text>;

    /// Its own enumerable properties in JavaScript's order, less the elements of an array of either kind.
    fn properties(&self, object: &Self::Object) -> Vec<(Text, PrintedProperty<Self::Object>)>;

    /// An element of an array of either kind, below its length; `None` for a hole.
    fn element(&self, array: &Self::Object, index: u32) -> Option<Value<Self::Object>>;

    /// Whether looking up this name finds an accessor, or a value that the program put there.
    fn is_customized(&self, object: &Self::Object, method: &str) -> bool;
}

pub enum Appearance<O> {
    Plain,
    Array {
        length: u32,
    },
    Typed {
        kind: TypedKind,
        length: u32,
    },
    Map(Vec<(Value<O>, Value<O>)>),
    Set(Vec<Value<O>>),
    /// A built-in class too.
    Function {
        name: Value<O>,
    },
    Class {
        name: Value<O>,
        parent: Option<Text>,
    },
    Error {
        name: Text,
        message: Text,
        cause: Option<Value<O>>,
    },
}

impl<O> Appearance<O> {
    /// A `Map` or a `Set`, from the arrays that the library keeps in it. A deleted entry is a hole in `keys`.
    pub fn collection(keys: Vec<Option<Value<O>>>, values: Option<Vec<Option<Value<O>>>>) -> Self {
        let Some(values) = values else { return Self::Set(keys.into_iter().flatten().collect()) };
        let entry =
            |(key, value): (Option<Value<O>>, Option<Value<O>>)| Some((key?, value.unwrap_or(Value::Undefined)));
        Self::Map(keys.into_iter().zip(values).filter_map(entry).collect())
    }
}

pub enum PrintedProperty<O> {
    Value(Value<O>),
    Getter,
    Setter,
    GetterAndSetter,
}
