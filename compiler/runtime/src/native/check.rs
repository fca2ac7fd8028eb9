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

struct Lockers {
    /// The one thread that has locked the object, or nothing if there were several.
    only: Option<u16>,
    was_elided: bool,
}

static LOCKERS: Monitor<BTreeMap<usize, Lockers>> = Monitor::new(BTreeMap::new());

/// Notes that the thread locks the object, and says whether that breaks a claim that no second thread does.
fn is_wrongly_shared(thread: &Thread, object: Object, is_elided: bool) -> bool {
    let mut notes = LOCKERS.lock();
    let is_known = object.header.flags.fetch_or(abi::LOCKED_BEFORE, Relaxed) & abi::LOCKED_BEFORE != 0;
    let before = notes.get(&object.header.address()).filter(|_| is_known);
    let is_alone = before.is_none_or(|it| it.only == Some(thread.id));
    let was_elided = is_elided || before.is_some_and(|it| it.was_elided);
    notes.insert(object.header.address(), Lockers { only: is_alone.then_some(thread.id), was_elided });
    !is_alone && was_elided
}

pub fn check_unshared(thread: &Thread, object: Object, what: Str) {
    if is_wrongly_shared(thread, object, true) {
        violated(format_args!("two threads lock an object whose lock was removed: {what}"));
    }
}

pub fn check_lock(thread: &Thread, object: Object) {
    if program::is_on(abi::CHECKED) && is_wrongly_shared(thread, object, false) {
        violated(format_args!("a second thread locks an object whose lock was removed"));
    }
}
