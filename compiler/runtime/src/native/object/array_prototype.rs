//! `Array.prototype` is laid out as a plain object, but its `length` and its elements follow each other as an array's do.

use alloc::vec::Vec;

use super::key::Key;
use super::{extra, own, table};
use crate::abi;
use crate::native::cell::object::Object;
use crate::native::cell::string::literal;
use crate::native::process;
use crate::native::thread::Thread;

#[inline]
pub fn is(object: Object) -> bool {
    object.header.has(abi::STATIC) && object.shape().has(abi::ARRAY_PROTOTYPE)
}

/// To be called when an object has got a value under that key.
#[inline]
pub fn follow(thread: &Thread, object: Object, key: Key) {
    if is(object) {
        reconcile(thread, object, key);
    }
}

#[cold]
fn reconcile(thread: &Thread, prototype: Object, key: Key) {
    let name = Key::Name(literal!("length"));
    let found = own::find(prototype, name);
    let length = found.map_or(Some(0.0), |found| found.value(prototype)?.number());
    let Some(length) = length.filter(|&it| f64::from(it as u32) == it).map(|it| it as u32) else { refuse() };
    if let Key::Index(index) = key {
        let attributes = found.map_or(abi::PRESENT | abi::WRITABLE, |found| found.attributes);
        if index >= length && attributes & abi::WRITABLE == 0 {
            refuse();
        }
        // No quick path may store to the length from now on.
        table::make_exotic(thread, prototype);
        own::displace(thread, prototype, name, length.max(index + 1).into(), attributes);
    } else if key.is_length() {
        let keys = extra::all(prototype).map(|(key, _)| key);
        let beyond: Vec<Key> = keys.filter(|key| matches!(key, Key::Index(it) if *it >= length)).collect();
        if !beyond.into_iter().all(|key| own::remove(thread, prototype, key)) {
            refuse();
        }
    }
}

fn refuse() -> ! {
    process::unsupported(format_args!("giving `Array.prototype` this length"))
}
