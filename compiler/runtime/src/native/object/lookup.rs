//! Finding a property along the prototype chain.

use super::key::Key;
use super::layout::lacks;
use super::own::{self, OwnProperty};
use crate::abi;
use crate::native::cell::object::{Object, ObjectCell};
use crate::native::cell::table::Quirk;
use crate::native::cell::value::{Unboxed, Value};
use crate::native::program::descriptor;

/// The object where a lookup on the value starts.
#[inline]
pub fn start_of(value: Value) -> Option<Object> {
    let prototype = match value.unbox() {
        Unboxed::Object(object) => return Some(object),
        Unboxed::String(_) => return string_prototype(),
        Unboxed::Number(_) => descriptor().number_prototype,
        Unboxed::Boolean(_) => descriptor().boolean_prototype,
        Unboxed::Symbol(_) => descriptor().symbol_prototype,
        Unboxed::Undefined | Unboxed::Null => return None,
    };
    // SAFETY: it is null or a static object.
    unsafe { prototype.cast::<ObjectCell>().as_ref() }
}

#[inline(always)]
pub fn string_prototype() -> Option<Object> {
    // SAFETY: it is null or a static object.
    unsafe { descriptor().string_prototype.cast::<ObjectCell>().as_ref() }
}

/// No built-in prototype that is fixed has a numbered property, or inherits from anything but another.
#[inline(always)]
pub fn never_has_index(object: Object) -> bool {
    const FIXED_BUILTIN: u32 = abi::LIBRARY | abi::PROTOTYPE | abi::FIXED;
    object.shape().flags & FIXED_BUILTIN == FIXED_BUILTIN
}

pub enum Lookup {
    Found(Object, OwnProperty),
    Absent,
    /// The lookup ends at this proxy.
    Trapped(Object),
    /// Node has it, and the library does not.
    Lacking,
}

pub fn look_up(start: Option<Object>, key: Key) -> Lookup {
    if !key.is_public() {
        return look_up_by_origin(start, key);
    }
    let mut next = start;
    while let Some(object) = next {
        if matches!(key, Key::Index(_)) && never_has_index(object) {
            break;
        }
        if object.has_quirk(Quirk::Proxy) {
            return Lookup::Trapped(object);
        }
        // A typed array's `length` stands in for a getter further up, which its heirs must meet.
        let is_typed = object.shape().kind.is_typed();
        let is_inherited = || start.is_some_and(|start| !core::ptr::eq(start, object));
        match own::find(object, key) {
            Some(found) if is_typed && !found.is(abi::PRESENT) && is_inherited() => {}
            Some(found) => return Lookup::Found(object, found),
            None if lacks(object.shape(), key) => return Lookup::Lacking,
            None if is_typed && key.is_numeric() => break,
            None => {}
        }
        next = object.prototype();
    }
    Lookup::Absent
}

/// For a private key or a `$name`. A class does not inherit private members.
fn look_up_by_origin(start: Option<Object>, key: Key) -> Lookup {
    let passes_on = |object: Object| !key.is_private() || object.shape().kind != abi::Kind::Function;
    let mut origins = core::iter::successors(start, |&object| object.origin().filter(|_| passes_on(object)));
    origins.find_map(|object| Some(Lookup::Found(object, own::find(object, key)?))).unwrap_or(Lookup::Absent)
}
