//! Whether an object is still [as the library made it](abi::UNADORNED), so that a lookup on it can be skipped.

use core::sync::atomic::Ordering::Relaxed;

use crate::abi;
use crate::native::cell::object::Object;
use crate::native::cell::value::Value;
use crate::native::thread::{self, Thread};

#[inline(always)]
pub fn holds(thread: &Thread, object: Object) -> bool {
    object.extra.get().is_none() && object.shape().has(abi::UNADORNED) && !thread.is_tampered.load(Relaxed)
}

pub fn is_pristine(thread: &Thread, value: Value) -> bool {
    value.object().is_some_and(|object| holds(thread, object))
}

#[cold]
pub fn note_tampering() {
    thread::all().for_each(|thread| thread.is_tampered.store(true, Relaxed));
}
