//! Finding a property along the prototype chain.

use super::key::Key;
use super::layout::has_node_member;
use super::own::{self, OwnProperty};
use crate::native::cell::object::{Object, ObjectCell};
use crate::native::cell::value::{Unboxed, Value};
use crate::native::program::descriptor;

/// The object where a lookup on the value starts.
#[inline]
pub fn start_of(value: Value) -> Option<Object> {
    let prototype = match value.unbox() {
        Unboxed::Object(object) => return Some(object),
        Unboxed::String(_) => descriptor().string_prototype,
        Unboxed::Number(_) => descriptor().number_prototype,
        Unboxed::Boolean(_) => descriptor().boolean_prototype,
        Unboxed::Undefined | Unboxed::Null => return None,
    };
    // SAFETY: it is null or a static object.
    unsafe { prototype.cast::<ObjectCell>().as_ref() }
}

pub enum Lookup {
    Found(Object, OwnProperty),
    Absent,
    /// Node has it, and the library does not.
    Lacking,
}

pub fn look_up(start: Option<Object>, key: Key) -> Lookup {
    let mut next = start;
    while let Some(object) = next {
        // No built-in prototype has a numbered property, or inherits from anything but another.
        if matches!(key, Key::Index(_)) && object.is_fixed() && !object.is_function() {
            break;
        }
        if let Some(place) = own::find(object, key) {
            return Lookup::Found(object, place);
        }
        if has_node_member(object.shape(), key) {
            return Lookup::Lacking;
        }
        if key.is_private() && object.is_function() {
            break;
        }
        next = object.prototype();
    }
    Lookup::Absent
}
