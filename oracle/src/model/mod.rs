//! The data that a running program is made of.

mod heap;
mod key;
mod object;
mod property;
mod scope;

pub(crate) use heap::{Heap, Id};
pub(crate) use key::{KeyInterner, PropertyKey};
pub(crate) use object::{Array, Closure, Constructor, Object, ObjectBody, Typed, TypedMemory};
pub(crate) use property::{OPEN, Property, PropertyContent};
pub(crate) use scope::{Activation, Author, Env, Scope, ScopeRole};

pub(crate) type Value = crate::primitive::Value<Object>;
