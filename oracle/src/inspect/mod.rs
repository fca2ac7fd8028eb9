//! `console.log`: values laid out as Node 24 lays them out, read through a [`View`] of any heap.

mod date;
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

    /// What is shown in place of a proxy, or any other object itself. `None` if a proxy on the way is revoked.
    fn behind_proxies(&self, object: &Self::Object) -> Option<Self::Object>;

    /// The name of the nearest constructor that has one, and that it is an instance of; `None` without a prototype.
    fn class_name(&self, object: &Self::Object) -> Printing<Option<Text>>;

    /// Its `Symbol.toStringTag`. Empty if that is no string, or is shown as a property.
    fn tag(&self, object: &Self::Object) -> Printing<Text>;

    /// Its own enumerable properties in JavaScript's order, less the elements of an array of either kind.
    fn properties(&self, object: &Self::Object) -> Vec<KeyedProperty<Self::Object>>;

    /// The first index from `from` on that is not a hole, or `length`.
    fn next_element(&self, array: &Self::Object, from: u32, length: u32) -> u32 {
        (from..length).find(|&index| self.element(array, index).is_some()).unwrap_or(length)
    }

    /// Whether the array has an enumerable element there.
    fn is_listed(&self, array: &Self::Object, index: u32) -> bool;

    /// An element of an array of either kind, below its length; `None` for a hole.
    fn element(&self, array: &Self::Object, index: u32) -> Option<Value<Self::Object>>;

    /// Whether looking up this name, or `@@toPrimitive`, finds an accessor, or a value that the program put there.
    fn is_customized(&self, object: &Self::Object, method: &str) -> bool;
}

/// The key is a string or a symbol.
pub type KeyedProperty<O> = (Value<O>, PrintedProperty<O>);

pub enum Appearance<O> {
    Plain,
    Arguments,
    WeakCollection,
    /// Of this primitive.
    Wrapper(Value<O>),
    Array {
        length: u32,
    },
    Typed {
        kind: TypedKind,
        length: u32,
    },
    /// With its time value.
    Date(f64),
    /// As a literal.
    RegExp(Text),
    Promise {
        is_rejected: bool,
        /// `None` while it is pending.
        result: Option<Value<O>>,
    },
    /// An `ArrayBuffer`, with its bytes.
    Buffer(Vec<Option<Value<O>>>),
    /// With its `byteLength`, `byteOffset` and `buffer`.
    DataView([Value<O>; 3]),
    Map(Vec<(Value<O>, Value<O>)>),
    Set(Vec<Value<O>>),
    /// A built-in class too.
    Function {
        /// As in `AsyncFunction`.
        kind: &'static str,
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
        /// Its own `errors`, if that is an array.
        errors: Option<Value<O>>,
    },
}

/// Whether the prototype of this class of the library has no `constructor` that names an instance, under Node.
pub fn names_no_instance(class: &str) -> bool {
    ["Iterator", "Generator", "AsyncGenerator"].contains(&class)
}

pub fn function_kind(class: &str) -> &'static str {
    ["GeneratorFunction", "AsyncFunction", "AsyncGeneratorFunction"]
        .into_iter()
        .find(|&kind| kind == class)
        .unwrap_or("Function")
}

impl<O> Appearance<O> {
    /// What an object is by the library's `$name`s on it. `field` reads one, and `elements` the array in one.
    pub fn of_built_in(
        field: impl Fn(&str) -> Option<Value<O>>,
        elements: impl Fn(&str) -> Option<Vec<Option<Value<O>>>>,
    ) -> Option<Self> {
        Some(if let Some(keys) = elements("keys") {
            Self::collection(keys, elements("values"))
        } else if let Some(primitive) = field("primitive") {
            Self::Wrapper(primitive)
        } else if field("isArguments").is_some() {
            Self::Arguments
        } else if field("isWeak").is_some() {
            Self::WeakCollection
        } else if let Some(Value::Number(time)) = field("time") {
            Self::Date(time)
        } else if let Some(Value::String(literal)) = field("literal") {
            Self::RegExp(literal)
        } else if let Some(Value::Number(outcome)) = field("outcome") {
            Self::Promise { is_rejected: outcome == 2.0, result: (outcome > 0.0).then(|| field("result")).flatten() }
        } else if let Some(bytes) = elements("contents") {
            Self::Buffer(bytes)
        } else if let Some(buffer) = field("viewed") {
            Self::DataView([field("count")?, field("offset")?, buffer])
        } else {
            return None;
        })
    }

    /// A `Map` or a `Set`, from the arrays that the library keeps in it. A deleted entry is a hole in `keys`.
    fn collection(keys: Vec<Option<Value<O>>>, values: Option<Vec<Option<Value<O>>>>) -> Self {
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
