//! The types that the generator tracks.
//!
//! Among numbers they only keep values interesting: an `Int` that overflows harms nothing. The others are promises,
//! which keep a program from throwing by accident and from printing what has no single text.

use crate::Feature;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    /// An integer of a few bits.
    Small,
    Int,
    Finite,
    Num,
    Bool,
    Str,
    Primitive,
    /// A primitive, an object or an array. Never a function, whose text a coercion would show.
    Value,
    /// Any object with an `Int` in `a` and a `Num` in `b`.
    Object,
    /// An `Object` with the further members of one [`RecordType`].
    Shape(usize),
    /// Like `Nums`, `Objects` and `Typed`, an array of 4 to 12 elements without holes.
    Ints,
    Nums,
    Objects,
    /// An array of at most 12 primitives and holes.
    List,
    /// A function from `Int` to `Int` that calls no other callback.
    Callback,
    Typed,
    Map,
    Set,
    Dictionary,
}

/// Each type's name in the grammar, the feature that brings variables of it, and how common those are.
pub(crate) const TYPES: [(Type, &str, Option<Feature>, u32); 18] = [
    (Type::Small, "small", None, 5),
    (Type::Int, "int", None, 10),
    (Type::Finite, "finite", None, 3),
    (Type::Num, "num", None, 6),
    (Type::Bool, "bool", None, 2),
    (Type::Str, "str", Some(Feature::Strings), 4),
    (Type::Primitive, "primitive", Some(Feature::Polymorphism), 3),
    (Type::Value, "value", Some(Feature::Polymorphism), 2),
    (Type::Object, "object", Some(Feature::Objects), 4),
    (Type::Ints, "ints", Some(Feature::Arrays), 3),
    (Type::Nums, "nums", Some(Feature::Arrays), 1),
    (Type::Objects, "objects", Some(Feature::Arrays), 1),
    (Type::List, "list", Some(Feature::Holes), 2),
    (Type::Callback, "callback", Some(Feature::Closures), 2),
    (Type::Typed, "typed", Some(Feature::TypedArrays), 3),
    (Type::Map, "map", Some(Feature::Maps), 2),
    (Type::Set, "set", Some(Feature::Sets), 1),
    (Type::Dictionary, "dictionary", Some(Feature::Dictionaries), 2),
];

/// A family of classes or of object literals with the same members.
pub(crate) struct RecordType {
    pub fields: Vec<(&'static str, Type)>,
    /// Templates that make one. They neither throw nor write what others can see.
    pub makers: Vec<String>,
    pub cost: u32,
}

impl Type {
    pub fn named(name: &str) -> Option<Self> {
        match name.strip_prefix("shape") {
            Some(index) => index.parse().ok().map(Self::Shape),
            None => TYPES.iter().find(|row| row.1 == name).map(|row| row.0),
        }
    }

    /// Its symbol in the grammar, and the stem of its variables' names.
    pub fn name(self) -> &'static str {
        TYPES.iter().find(|row| row.0 == self).map_or("shape", |row| row.1)
    }

    /// The hole that stands for an expression of this type.
    pub fn hole(self) -> String {
        match self {
            Self::Shape(index) => format!("@shape{index}"),
            _ => format!("@{}", self.name()),
        }
    }

    pub fn direct_subtypes(self) -> &'static [Self] {
        match self {
            Self::Int => &[Self::Small],
            Self::Finite => &[Self::Int],
            Self::Num => &[Self::Finite],
            Self::Primitive => &[Self::Num, Self::Bool, Self::Str],
            Self::Value => &[Self::Primitive, Self::Object, Self::Ints, Self::List],
            _ => &[],
        }
    }

    pub fn accepts(self, other: Self) -> bool {
        self == other
            || matches!((self, other), (Self::Object, Self::Shape(_)))
            || self.direct_subtypes().iter().any(|subtype| subtype.accepts(other))
    }

    pub fn is_primitive(self) -> bool {
        Self::Primitive.accepts(self)
    }

    pub fn element(self) -> Option<Self> {
        match self {
            Self::Ints => Some(Self::Int),
            Self::Nums | Self::Typed => Some(Self::Num),
            Self::Objects => Some(Self::Object),
            Self::List => Some(Self::Primitive),
            _ => None,
        }
    }

    /// A primitive that tells something about `value`, a name or a call, and does not make it escape.
    pub fn summary(self, value: &str) -> String {
        match self {
            Self::Small | Self::Int | Self::Finite | Self::Num | Self::Bool | Self::Str | Self::Primitive => {
                value.to_owned()
            }
            Self::Value | Self::Callback => format!("typeof {value}"),
            Self::Object | Self::Shape(_) => format!("{value}.a"),
            Self::Objects => format!("{value}[1].a"),
            Self::Ints | Self::Nums | Self::List | Self::Typed => format!("{value}.join()"),
            Self::Map | Self::Set => format!("[...{value}].join()"),
            Self::Dictionary => format!("Object.entries({value}).join()"),
        }
    }
}
