//! Writing output, and every way in which a program ends.

mod malloc;
pub mod output;

use core::ffi::c_int;
use core::fmt::Arguments;

use super::{program, sys, thread};
use crate::abi;

pub fn flush_output() {
    close_output();
    output::reopen();
}

/// Flushes, and keeps every other thread from writing again.
pub fn close_output() {
    output::close();
}

pub fn exit(status: c_int) -> ! {
    close_output();
    if program::is_on(abi::STATS) {
        let thread::RunCounts { objects, bytes, locks, collections } = thread::counts();
        output::report(format_args!(
            r#"{{"heap_objects":{objects},"heap_bytes":{bytes},"locks":{locks},"collections":{collections}}}"#
        ));
    }
    sys::_exit(status)
}

#[cold]
pub fn fail(status: c_int, message: Arguments) -> ! {
    close_output();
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
    close_output();
    output::report(message);
    sys::abort()
}

/// Ends a program in which a claim of the optimizer is false.
pub fn violated(message: Arguments) -> ! {
    abort(format_args!("check failed: {message}"))
}
