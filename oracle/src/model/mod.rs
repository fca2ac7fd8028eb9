//! The data that a running program is made of.

mod heap;
mod key;
mod object;
mod scope;

pub(crate) use heap::{Heap, Id};
pub(crate) use key::{Names, PropertyKey};
pub(crate) use object::{Array, Body, Closure, Constructor, Content, Memory, Object, Property, Typed};
pub(crate) use scope::{Activation, Env, Origin, Role, Scope};

pub(crate) type Value = crate::primitive::Value<Object>;
