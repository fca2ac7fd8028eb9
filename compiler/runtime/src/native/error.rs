//! Throwing, and the report of what nothing caught.

use alloc::format;
use core::arch::asm;
use core::ffi::CStr;
use core::fmt::Arguments;

use super::object::key::Key;
use super::object::{Object, new_object, own};
use super::program::{descriptor, shape, table};
use super::string::{self, Str, literal};
use super::thread::Thread;
use super::value::Value;
use super::{inspect, output};
use crate::abi::{self, Site};

/// The thread holds an exception.
pub struct Thrown;

pub type Completion<T = Value> = Result<T, Thrown>;

/// The innermost return addresses at a throw; then zeros.
pub type Trace = [usize; 16];

#[inline(never)]
pub fn throw(thread: &Thread, value: Value) -> Completion {
    // An object that is thrown again, as by a `finally`, keeps the place where its flight began.
    if value.object().is_some() && value == thread.exception.get() {
        return Err(Thrown);
    }
    let mut trace = Trace::default();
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
    own::put(thread, error, Key::name(literal!("message")), message.into(), false);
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
pub(super) use type_error;

pub fn is_error(object: Object) -> bool {
    let errors = shape(descriptor().type_error_shape).static_prototype().and_then(|each| each.prototype());
    errors.is_some_and(|errors| object.inherits_from(errors))
}

pub fn report_uncaught(thread: &Thread) {
    let text = inspect::describe_thrown(thread.exception.get());
    output::close();
    output::report(format_args!("Uncaught {text}"));
    if let Some(place) = thread.exception.get().object().and_then(|it| it.hidden(literal!("$thrownAt"))?.string()) {
        return output::report(format_args!("    at {place}"));
    }
    let sites = table(descriptor().sites, descriptor().site_count);
    let returns_to = |site: &Site| core::ptr::from_ref(site).addr().wrapping_add_signed(site.return_offset as isize);
    let site_of = |&address: &usize| sites.iter().find(|site| returns_to(site) == address);
    if let Some(site) = thread.trace.get().iter().find_map(site_of) {
        // SAFETY: the site indexes the table of C strings.
        let file = unsafe { CStr::from_ptr(descriptor().files.add(site.file as usize).read().cast()) };
        output::report(format_args!("    at {}:{}", file.to_string_lossy(), site.line));
    }
}
