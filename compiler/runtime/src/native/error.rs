//! Throwing.

use alloc::format;
use alloc::string::String;
use core::arch::asm;
use core::ffi::CStr;
use core::fmt::Arguments;

use super::cell::string::{Str, literal};
use super::cell::units::Units;
use super::cell::value::Value;
use super::object::key::Key;
use super::object::{new_object, own};
use super::program::{descriptor, table};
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
    thread.exception.set(value);
    thread.trace.set(backtrace(thread));
    Err(Thrown)
}

#[inline(always)]
fn backtrace(thread: &Thread) -> Backtrace {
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
    trace
}

pub fn frames(thread: &Thread) -> Str {
    let units = backtrace(thread).map(|address| [0, 16, 32, 48].map(|shift| (address >> shift) as u16));
    string::from_units(thread, Units::Wide(units.as_flattened()))
}

pub fn frames_text(thread: &Thread, frames: Value) -> Str {
    let address = |units: Units, frame: usize| {
        (0..4).rfold(0, |address, at| address << 16 | usize::from(units.at(4 * frame + at)))
    };
    let trace = frames.string().map(|it| it.read(|units| core::array::from_fn(|frame| address(units, frame))));
    string::from_utf8(thread, &describe_frames(&trace.unwrap_or(thread.trace.get())))
}

/// A line for each frame that is the program's, each after a line break.
pub fn describe_frames(trace: &Backtrace) -> String {
    let sites = table(descriptor().sites, descriptor().site_count);
    let target = |field: &i32| core::ptr::from_ref(field).addr().wrapping_add_signed(*field as isize);
    // SAFETY: the compiler has put a C string there.
    let text = |address: usize| unsafe { CStr::from_ptr(address as *const _) }.to_string_lossy();
    let line = |site: &abi::Site| {
        // SAFETY: the site indexes the table of files.
        let file = text(unsafe { descriptor().files.add(site.file as usize).read() }.addr());
        match site.name_offset {
            0 => format!("\n    at {file}:{}", site.line),
            _ => format!("\n    at {} ({file}:{})", text(target(&site.name_offset)), site.line),
        }
    };
    trace
        .iter()
        .filter_map(|&address| sites.iter().find(|site| site.address() == address && site.line != 0))
        .map(line)
        .collect()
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
