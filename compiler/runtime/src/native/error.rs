//! Throwing.

use alloc::format;
use core::arch::asm;
use core::fmt::Arguments;

use super::cell::string::{Str, literal};
use super::cell::value::Value;
use super::object::key::Key;
use super::object::{new_object, own};
use super::program::descriptor;
use super::string;
use super::thread::{Backtrace, Thread};
use crate::abi;

/// The thread holds an exception.
pub struct Thrown;

pub type Completion<T = Value> = Result<T, Thrown>;

#[inline(never)]
pub fn throw(thread: &Thread, value: Value) -> Completion {
    // An object that is thrown again, as by a `finally`, keeps the place where its flight began.
    if value.object().is_some() && value == thread.exception.get() {
        return Err(Thrown);
    }
    let mut trace = Backtrace::default();
    let mut frame: usize;
    // SAFETY: reads a register.
    unsafe { asm!("mov {}, rbp", out(reg) frame, options(nomem, nostack)) };
    for address in &mut trace {
        if !thread.stack.holds(frame) {
            break;
        }
        // SAFETY: a frame starts with its caller's frame and the return address.
        [frame, *address] = unsafe { *(frame as *const [usize; 2]) };
    }
    thread.exception.set(value);
    thread.trace.set(trace);
    Err(Thrown)
}

pub fn throw_error(thread: &Thread, class: i64, message: Str) -> Completion {
    let shape = match class {
        abi::RANGE_ERROR => descriptor().range_error_shape,
        abi::REFERENCE_ERROR => descriptor().reference_error_shape,
        _ => descriptor().type_error_shape,
    };
    let error = new_object(thread, shape.into());
    own::put(thread, error, Key::name(literal!("message")), message.into(), abi::ORDINARY & !abi::ENUMERABLE);
    throw(thread, error.into())
}

#[cold]
pub fn raise(thread: &Thread, class: i64, message: Arguments) -> Thrown {
    _ = throw_error(thread, class, string::from_utf8(thread, &format!("{message}")));
    Thrown
}

macro_rules! type_error {
    ($thread:expr, $($message:tt)+) => {
        Err($crate::native::error::raise($thread, $crate::abi::TYPE_ERROR, format_args!($($message)+)))
    };
}
pub(crate) use type_error;
