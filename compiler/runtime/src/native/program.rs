//! The running program: its descriptor and its switches.

use core::ffi::CStr;
use core::ptr::null;
use core::slice;

use super::sys;
use crate::abi::{self, Descriptor, Shape};

struct Program {
    descriptor: *const Descriptor,
    shapes: *const Shape,
    switches: u64,
}

/// No atomic, so that one load serves all the uses in a function.
static mut PROGRAM: Program = Program { descriptor: null(), shapes: null(), switches: 0 };

#[inline(always)]
pub fn descriptor() -> &'static Descriptor {
    // SAFETY: only `start` writes it, before anything else runs.
    unsafe { &*PROGRAM.descriptor }
}

#[inline(always)]
pub fn sizes() -> &'static abi::Sizes {
    &descriptor().sizes
}

#[inline(always)]
pub fn shape(index: u32) -> &'static Shape {
    // SAFETY: as above, and shape indices come from the compiler.
    unsafe { &*PROGRAM.shapes.add(index as usize) }
}

/// An array that the compiler made, which may be null when empty.
pub fn table<T>(start: *const T, count: u64) -> &'static [T] {
    // SAFETY: the compiler emitted that many.
    if count == 0 { &[] } else { unsafe { slice::from_raw_parts(start, count as usize) } }
}

#[inline(always)]
pub fn is_on(switch: u64) -> bool {
    // SAFETY: only `start` writes it, before anything else runs.
    unsafe { PROGRAM.switches & switch != 0 }
}

pub fn start(descriptor: &'static Descriptor) {
    let switches = descriptor.switches | if environment_asks_for_stress() { abi::STRESS } else { 0 };
    // SAFETY: no other thread exists yet.
    unsafe { PROGRAM = Program { descriptor, shapes: descriptor.shapes, switches } };
}

fn environment_asks_for_stress() -> bool {
    // SAFETY: no other thread exists yet, and the result is null or a C string.
    unsafe { sys::getenv(c"PLAYC_GC_STRESS".as_ptr()).as_ref().is_some_and(|value| CStr::from_ptr(value) == c"1") }
}
