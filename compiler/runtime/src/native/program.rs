//! The running program: its descriptor, its start and every way in which it ends.

use core::ffi::{CStr, c_char, c_int};
use core::fmt::Arguments;
use core::ptr::null_mut;
use core::slice;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicPtr, AtomicU64};

use super::thread::{Thread, stack};
use super::value::Value;
use super::{error, heap, host, object, output, sys, thread};
use crate::abi::{self, Descriptor, Shape};

static DESCRIPTOR: AtomicPtr<Descriptor> = AtomicPtr::new(null_mut());
static SWITCHES: AtomicU64 = AtomicU64::new(0);

pub fn descriptor() -> &'static Descriptor {
    // SAFETY: `play_main` sets it before anything else runs.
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

#[unsafe(no_mangle)]
extern "C" fn play_main(descriptor: &'static Descriptor, count: c_int, arguments: *const *const c_char) -> c_int {
    DESCRIPTOR.store(core::ptr::from_ref(descriptor).cast_mut(), Relaxed);
    SWITCHES.store(descriptor.switches | if environment_asks_for_stress() { abi::STRESS } else { 0 }, Relaxed);
    host::start(table(arguments, count as u64));
    output::start();
    heap::start();
    stack::catch_overflow();
    stack::run(Thread::register(), run_top_level)
}

fn environment_asks_for_stress() -> bool {
    // SAFETY: no other thread exists yet, and the result is null or a C string.
    unsafe { sys::getenv(c"PLAYC_GC_STRESS".as_ptr()).as_ref().is_some_and(|value| CStr::from_ptr(value) == c"1") }
}

extern "C" fn run_top_level(thread: &'static Thread) -> ! {
    if object::call::enter(thread, descriptor().main, 0, Value::UNDEFINED, &[]).is_err() {
        error::report_uncaught(thread);
        exit(1);
    }
    exit(0)
}

pub fn exit(status: c_int) -> ! {
    output::close();
    if is_on(abi::STATS) {
        let thread::Counts { objects, bytes, locks, collections } = thread::counts();
        output::report(format_args!(
            r#"{{"heap_objects":{objects},"heap_bytes":{bytes},"locks":{locks},"collections":{collections}}}"#
        ));
    }
    sys::_exit(status)
}

#[cold]
pub fn fail(status: c_int, message: Arguments) -> ! {
    output::close();
    output::report(message);
    exit(status)
}

#[cold]
pub fn unsupported(what: Arguments) -> ! {
    fail(70, format_args!("unsupported: {what}"))
}

#[cold]
pub fn out_of_memory() -> ! {
    fail(1, format_args!("fatal error: out of memory"))
}

/// Ends a program that the compiler or the runtime got wrong.
#[cold]
pub fn abort(message: Arguments) -> ! {
    output::close();
    output::report(message);
    sys::abort()
}
