//! The raw steps of reflection. The library has checked that each is allowed.

use core::sync::atomic::Ordering::Relaxed;

use super::key::Key;
use super::layout::lacks;
use super::own::{self, PropertyHome};
use super::{array, array_prototype, extra, pristine, table};
use crate::abi;
use crate::native::cell::header::{ACCESSORS, CellHeader};
use crate::native::cell::object::Object;
use crate::native::cell::table::{Accessors, Quirk};
use crate::native::cell::value::Value;
use crate::native::thread::Thread;
use crate::native::{heap, process};

const LEVELS: [u8; 3] = [abi::INEXTENSIBLE, abi::SEALED, abi::FROZEN];

pub fn attributes(thread: &Thread, object: Object, key: Value) -> i64 {
    let key = Key::of(thread, key);
    let usual =
        object.is_extensible().then(|| own::find_data(object, key).filter(|_| object.table().is_none())).flatten();
    usual.or_else(|| own::find_exactly(object, key)).map_or(0, |found| found.attributes.into())
}

fn accessors(thread: &Thread, object: Object, key: Value) -> [Value; 2] {
    match own::find(object, Key::of(thread, key)).map(|found| found.home) {
        Some(PropertyHome::Accessor { getter, setter }) => [getter, setter],
        _ => [Value::UNDEFINED; 2],
    }
}

pub fn getter(thread: &Thread, object: Object, key: Value) -> Value {
    accessors(thread, object, key)[0]
}

pub fn setter(thread: &Thread, object: Object, key: Value) -> Value {
    accessors(thread, object, key)[1]
}

pub fn redefine(thread: &Thread, object: Object, key: Value, attributes: i64, mut value: Value, setter: Value) {
    let (key, attributes) = (Key::of(thread, key), attributes as u32 | abi::PRESENT);
    own::prepare_change(object, key);
    own::require_no_typed_length(object, key);
    if lacks(object.shape(), key) {
        own::missing_member(key);
    }
    if attributes & abi::ACCESSOR != 0 {
        table::make_exotic(thread, object);
        let pair = |_| Accessors { header: CellHeader::new(ACCESSORS, 0), getter: value, setter };
        value = Value::tagged(abi::TAG_OBJECT, heap::allocate_with(thread, 0, pair).header.address());
    }
    match (object.array(), key) {
        (Some(array), Key::Index(index)) if attributes == abi::ORDINARY => {
            array::store(thread, array, index as usize, value);
        }
        (Some(array), Key::Index(index)) => {
            array::keep_sparse(thread, array);
            array.length.update(|length| length.max(index + 1));
            extra::set(thread, object, key, value, attributes);
        }
        (Some(_), _) if key.is_length() && attributes & abi::WRITABLE != 0 => {}
        (Some(array), _) if key.is_length() => {
            array::keep_sparse(thread, array);
            table::add_quirk(thread, object, Quirk::FixedLength);
        }
        _ => own::displace(thread, object, key, value, attributes),
    }
    array_prototype::follow(thread, object, key);
}

pub fn restrict(_: &Thread, object: Object, level: i64) {
    let flags = LEVELS.into_iter().take(level as usize).sum();
    extra::note_upheaval(object);
    object.header.flags.fetch_or(flags, Relaxed);
}

pub fn restriction(_: &Thread, object: Object) -> i64 {
    LEVELS.into_iter().filter(|&flag| object.header.has(flag)).count() as i64
}

pub fn is_extensible(_: &Thread, value: Value) -> bool {
    value.object().is_some_and(|object| object.is_extensible())
}

/// The prototype that the program sees.
#[inline(always)]
pub fn visible_prototype(object: Object) -> Option<Object> {
    core::iter::successors(object.prototype(), |each| each.prototype()).find(|each| !each.shape().has(abi::HELPER))
}

pub fn prototype_of(_: &Thread, object: Object) -> Value {
    visible_prototype(object).map_or(Value::NULL, Value::from)
}

pub fn set_prototype(thread: &Thread, object: Object, prototype: Value) {
    if prototype_of(thread, object) == prototype {
        return;
    }
    if object.is_fixed() {
        process::unsupported(format_args!("changing the prototype of a built-in object or of a prototype"));
    }
    if object.shape().has(abi::LIBRARY) {
        pristine::note_tampering();
    }
    extra::note_upheaval(object);
    extra::overwrite(thread, object, &table::make_exotic(thread, object).prototype, prototype);
}

pub fn make_proxy(thread: &Thread, object: Object) {
    table::add_quirk(thread, object, Quirk::Proxy);
}

pub fn is_proxy(_: &Thread, value: Value) -> bool {
    value.object().is_some_and(|object| object.has_quirk(Quirk::Proxy))
}

pub fn has_flag(_: &Thread, value: Value, flag: i64) -> bool {
    value.object().is_some_and(|object| object.shape().has(flag as u32))
}

pub fn source_of(_: &Thread, function: Object) -> Value {
    match function.shape().source() {
        Some(text) => text.into(),
        None if function.shape().has(abi::LIBRARY | abi::FORWARDS) => Value::NULL,
        None => Value::UNDEFINED,
    }
}
