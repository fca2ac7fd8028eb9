//! The assertions with which a checked program tests the optimizer's claims about stamps and locks.

use alloc::collections::BTreeMap;
use core::sync::atomic::Ordering::Relaxed;

use super::cell::object::Object;
use super::cell::string::Str;
use super::cell::value::{Unboxed, Value};
use super::primitive::brief;
use super::process::violated;
use super::program;
use super::sys::{self, Monitor};
use super::thread::Thread;
use crate::abi;

pub fn check_kinds(_: &Thread, value: Value, mask: i64, least: f64, most: f64, what: Str) {
    let kind = match value.unbox() {
        Unboxed::Undefined if value == Value::HOLE => abi::IS_HOLE,
        Unboxed::Undefined => abi::IS_UNDEFINED,
        Unboxed::Null => abi::IS_NULL,
        Unboxed::Boolean(false) => abi::IS_FALSE,
        Unboxed::Boolean(true) => abi::IS_TRUE,
        Unboxed::String(_) => abi::IS_STRING,
        Unboxed::Symbol(_) => abi::IS_SYMBOL,
        Unboxed::Object(_) => abi::IS_OBJECT,
        Unboxed::Number(number) if number.is_nan() => abi::IS_NAN,
        Unboxed::Number(_) if value == Value::from(-0.0) => abi::IS_NEGATIVE_ZERO,
        Unboxed::Number(number) if !(least..=most).contains(&number) => 0,
        Unboxed::Number(number) if sys::floor(number) == number => abi::IS_INTEGER,
        Unboxed::Number(_) => abi::IS_FRACTION,
    };
    if mask & kind == 0 {
        violated(format_args!("{} is outside its stamp: {what}", brief(value)));
    }
}

/// The object's lock was elided somewhere.
const ELIDED: u8 = 1 << 6;
/// The object has an entry in [`LOCKERS`]. A new object at the same address lacks the flag, so no entry is stale.
const LOCKED_BEFORE: u8 = 1 << 7;

/// The one thread that has locked each object, or nothing if there were several.
static LOCKERS: Monitor<BTreeMap<usize, Option<u16>>> = Monitor::new(BTreeMap::new());

/// Notes that the thread locks the object, and says whether that breaks a claim that no second thread does.
fn is_wrongly_shared(thread: &Thread, object: Object, elided: u8) -> bool {
    let mut lockers = LOCKERS.lock();
    let flags = object.header.flags.fetch_or(LOCKED_BEFORE | elided, Relaxed);
    let locker = lockers.entry(object.header.address()).or_default();
    let is_alone = flags & LOCKED_BEFORE == 0 || *locker == Some(thread.id);
    *locker = is_alone.then_some(thread.id);
    !is_alone && (flags | elided) & ELIDED != 0
}

pub fn check_unshared(thread: &Thread, object: Object, what: Str) {
    if is_wrongly_shared(thread, object, ELIDED) {
        violated(format_args!("two threads lock an object whose lock was removed: {what}"));
    }
}

pub fn check_lock(thread: &Thread, object: Object) {
    if program::is_on(abi::CHECKED) && is_wrongly_shared(thread, object, 0) {
        violated(format_args!("a second thread locks an object whose lock was removed"));
    }
}
