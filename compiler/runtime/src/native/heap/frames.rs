//! The assertions that an object in a frame stays within the frame's life.

use crate::abi;
use crate::native::cell::header::CellHeader;
use crate::native::cell::string::Str;
use crate::native::cell::value::Value;
use crate::native::process::violated;
use crate::native::program;
use crate::native::thread::Thread;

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

#[cold]
#[inline(never)]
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
#[inline(always)]
pub fn check_own_store(thread: &Thread, holder: &CellHeader, value: Value) {
    if program::is_on(abi::CHECKED) {
        check_holder(thread, holder.address(), value, &"by the runtime");
    }
}

pub fn check_outlives(thread: &Thread, value: Value, frame: usize, what: Str) {
    if place_in_frame(thread, value).is_some_and(|address| address < frame) {
        violated(format_args!("an object outlives its frame: {what}"));
    }
}
