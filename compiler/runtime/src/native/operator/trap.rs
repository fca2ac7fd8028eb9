//! Handing an operation on a proxy to the library.

use super::call::call_with;
use crate::abi::{self, Trap};
use crate::native::cell::object::Object;
use crate::native::cell::value::Value;
use crate::native::error::Completion;
use crate::native::object::key::Key;
use crate::native::program::descriptor;
use crate::native::thread::Thread;

/// A trap takes the proxy, the key, and then up to two more values.
#[cold]
pub fn spring(thread: &Thread, trap: Trap, proxy: Object, key: Key, more: &[Value]) -> Completion {
    let mut arguments = [proxy.into(), key.to_value(thread), Value::UNDEFINED, Value::UNDEFINED];
    arguments[2..2 + more.len()].copy_from_slice(more);
    let function = Value::tagged(abi::TAG_OBJECT, descriptor().traps[trap as usize].addr());
    call_with(thread, function, Value::UNDEFINED, &arguments[..2 + more.len()])
}
