//! Reading a property by a key that needs no conversion.

use super::call::call_with;
use super::trap::spring;
use crate::abi::Trap;
use crate::native::cell::value::Value;
use crate::native::error::{Completion, type_error};
use crate::native::object::key::Key;
use crate::native::object::lookup::{Lookup, look_up, start_of};
use crate::native::object::own::{self, OwnProperty, PropertyHome};
use crate::native::primitive::brief;
use crate::native::string::methods::substring;
use crate::native::thread::Thread;

#[inline]
pub fn read(thread: &Thread, lookup: Lookup, key: Key, this: Value) -> Completion {
    match lookup {
        Lookup::Found(_, OwnProperty { home: PropertyHome::Accessor { getter, .. }, .. })
            if getter != Value::UNDEFINED =>
        {
            call_with(thread, getter, this, &[])
        }
        Lookup::Found(holder, found) if let Some(value) = found.value(holder) => Ok(value),
        Lookup::Trapped(proxy) => spring(thread, Trap::Get, proxy, key, &[this]),
        Lookup::Lacking => own::missing_member(key),
        _ if key.is_private() => type_error!(thread, "cannot read the private member {key} of this value"),
        _ => Ok(Value::UNDEFINED),
    }
}

pub fn get_key(thread: &Thread, target: Value, key: Key) -> Completion {
    match (target.string(), key) {
        (Some(string), Key::Index(index)) if (index as usize) < string.len() => {
            Ok(substring(thread, string, index.into(), i64::from(index) + 1).into())
        }
        (Some(string), _) if key.is_length() => Ok((string.len() as u32).into()),
        _ if target.is_nullish() => type_error!(thread, "cannot read the property `{key}` of {}", brief(target)),
        _ => read(thread, look_up(start_of(target), key), key, target),
    }
}
