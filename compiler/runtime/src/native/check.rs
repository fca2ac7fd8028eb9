//! The assertions with which a checked program tests the optimizer's claims.

use alloc::collections::BTreeMap;
use core::fmt::Arguments;
use core::sync::atomic::Ordering::Relaxed;

use super::heap::Header;
use super::object::Object;
use super::string::Str;
use super::sys::{self, Monitor};
use super::thread::Thread;
use super::value::{Unboxed, Value};
use super::{inspect, program};
use crate::abi;

fn violated(message: Arguments) -> ! {
    program::abort(format_args!("check failed: {message}"))
}

pub fn check_kinds(_: &Thread, value: Value, mask: i64, least: f64, most: f64, what: Str) {
    let kind = match value.unbox() {
        Unboxed::Undefined if value == Value::HOLE => abi::IS_HOLE,
        Unboxed::Undefined => abi::IS_UNDEFINED,
        Unboxed::Null => abi::IS_NULL,
        Unboxed::Boolean(false) => abi::IS_FALSE,
        Unboxed::Boolean(true) => abi::IS_TRUE,
        Unboxed::String(_) => abi::IS_STRING,
        Unboxed::Object(_) => abi::IS_OBJECT,
        Unboxed::Number(number) if number.is_nan() => abi::IS_NAN,
        Unboxed::Number(_) if value == Value::from(-0.0) => abi::IS_NEGATIVE_ZERO,
        Unboxed::Number(number) if !(least..=most).contains(&number) => 0,
        Unboxed::Number(number) if sys::floor(number) == number => abi::IS_INTEGER,
        Unboxed::Number(_) => abi::IS_FRACTION,
    };
    if mask & kind == 0 {
        violated(format_args!("{} is outside its stamp: {what}", inspect::brief(value)));
    }
}

/// Where the value is, if it lives in a frame. The address tells, even after the frame has been overwritten.
fn place_in_frame(thread: &Thread, value: Value) -> Option<usize> {
    value.pointer().filter(|&address| thread.stack.holds(address))
}

/// The frame pointer of the function whose frame holds the address.
fn frame_holding(thread: &Thread, address: usize) -> usize {
    let mut frame: usize;
    // SAFETY: reads a register.
    unsafe { core::arch::asm!("mov {}, rbp", out(reg) frame, options(nomem, nostack)) };
    while frame <= address && thread.stack.holds(frame) {
        // SAFETY: a frame starts with its caller's frame.
        frame = unsafe { *(frame as *const usize) };
    }
    frame
}

fn check_holder(thread: &Thread, holder: usize, value: Value, what: &dyn core::fmt::Display) {
    let Some(address) = place_in_frame(thread, value) else { return };
    if !thread.stack.holds(holder) {
        violated(format_args!("a frame's object is stored in the heap: {what}"));
    }
    if frame_holding(thread, address) < frame_holding(thread, holder) {
        violated(format_args!("a frame's object is stored in an older frame: {what}"));
    }
}

pub fn check_store(thread: &Thread, holder: usize, value: Value, what: Str) {
    check_holder(thread, holder, value, &what);
}

/// For the stores that the runtime makes on a program's behalf.
pub fn check_own_store(thread: &Thread, holder: &Header, value: Value) {
    if program::is_on(abi::CHECKED) {
        check_holder(thread, holder.address(), value, &"by the runtime");
    }
}

pub fn check_outlives(thread: &Thread, value: Value, frame: usize, what: Str) {
    if place_in_frame(thread, value).is_some_and(|address| address < frame) {
        violated(format_args!("an object outlives its frame: {what}"));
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
