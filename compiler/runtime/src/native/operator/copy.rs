//! Spread, rest and `Object.assign`, as far as routes lead without running the program's code.

use super::cache::try_store;
use crate::abi;
use crate::native::cell::object::{Object, ObjectCell};
use crate::native::cell::route::Access;
use crate::native::cell::value::Value;
use crate::native::heap::keep_alive;
use crate::native::object::key::Key;
use crate::native::object::order::try_each_entry;
use crate::native::thread::Thread;

pub fn copy_entries(thread: &Thread, target: Object, source: Value, assigns: Value, left_out: Value) -> bool {
    let Some(source) = source.object().filter(|&source| !core::ptr::eq(source, target)) else { return false };
    let access = if assigns == true.into() { Access::Store } else { Access::Define };
    let list = left_out.object().and_then(ObjectCell::array);
    let names =
        || list.iter().flat_map(|list| list.elements()).map(|key| key.get().string().filter(|it| !it.is_rope()));
    let is_done = names().all(|name| name.is_some())
        && !list.is_some_and(|list| list.is_sparse())
        && try_each_entry(source, &mut |name, value| {
            let is_left_out = names().flatten().any(|each| Key::Name(name).is(each));
            // A route holds the address of its key. Symbols come last.
            let is_routed = name.header.has(abi::STATIC) && !name.header.has(abi::SYMBOL);
            (is_left_out || is_routed && try_store(thread, target, name, value, access)).then_some(())
        })
        .is_some();
    [Some(source), left_out.object()].into_iter().flatten().for_each(|object| keep_alive(&object.header));
    is_done
}
