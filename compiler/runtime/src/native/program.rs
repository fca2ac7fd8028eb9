//! The running program: its descriptor and its switches.

use core::ffi::CStr;
use core::ptr::null_mut;
use core::slice;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicPtr, AtomicU64};

use super::sys;
use crate::abi::{self, Descriptor, Shape};

static DESCRIPTOR: AtomicPtr<Descriptor> = AtomicPtr::new(null_mut());
static SWITCHES: AtomicU64 = AtomicU64::new(0);

pub fn descriptor() -> &'static Descriptor {
    // SAFETY: `start` sets it before anything else runs.
    unsafe { &*DESCRIPTOR.load(Relaxed) }
}

pub fn sizes() -> &'static abi::Sizes {
    &descriptor().sizes
}

pub fn shape(index: u32) -> &'static Shape {
    // SAFETY: shape indices come from the compiler.
    unsafe { &*descriptor().shapes.add(index as usize) }
}

/// An array that the compiler made, which may be null when empty.
pub fn table<T>(start: *const T, count: u64) -> &'static [T] {
    // SAFETY: the compiler emitted that many.
    if count == 0 { &[] } else { unsafe { slice::from_raw_parts(start, count as usize) } }
}

pub fn is_on(switch: u64) -> bool {
    SWITCHES.load(Relaxed) & switch != 0
}

pub fn start(descriptor: &'static Descriptor) {
    DESCRIPTOR.store(core::ptr::from_ref(descriptor).cast_mut(), Relaxed);
    SWITCHES.store(descriptor.switches | if environment_asks_for_stress() { abi::STRESS } else { 0 }, Relaxed);
}

fn environment_asks_for_stress() -> bool {
    // SAFETY: no other thread exists yet, and the result is null or a C string.
    unsafe { sys::getenv(c"PLAYC_GC_STRESS".as_ptr()).as_ref().is_some_and(|value| CStr::from_ptr(value) == c"1") }
}
