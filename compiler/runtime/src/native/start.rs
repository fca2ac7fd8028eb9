//! The start of a program, and the reports of an uncaught exception and of a full stack.

use core::ffi::{c_char, c_int};
use core::ptr::null_mut;

use super::cell::string::literal;
use super::cell::value::Value;
use super::operator::call::enter;
use super::process::output;
use super::program::{descriptor, table};
use super::thread::Thread;
use super::{error, heap, host, inspect, process, profile, program, sys, thread};
use crate::abi::{self, Descriptor};

const SSE4_1: u32 = 1 << 19;

#[unsafe(no_mangle)]
extern "C" fn play_main(descriptor: &'static Descriptor, count: c_int, arguments: *const *const c_char) -> c_int {
    program::start(descriptor);
    if core::arch::x86_64::__cpuid(1).ecx & SSE4_1 == 0 {
        process::fail(1, format_args!("fatal error: this program needs a processor with SSE4.1"));
    }
    host::start(table(arguments, count as u64));
    output::start();
    heap::start();
    if program::is_on(abi::PROFILE) {
        profile::start();
    }
    handle_faults(sys::SA_SIGINFO | sys::SA_ONSTACK, on_fault as *const () as usize);
    Thread::register().unwrap_or_else(|| process::out_of_memory()).run(run_top_level)
}

extern "C" fn run_top_level(thread: &'static Thread) -> ! {
    if enter(thread, descriptor().main, 0, Value::UNDEFINED, &[]).is_err() {
        report_uncaught(thread);
        process::exit(1);
    }
    process::exit(0)
}

fn report_uncaught(thread: &Thread) {
    let text = inspect::describe_thrown(thread.exception.get());
    process::close_output();
    let frames = error::describe_frames(&thread.trace.get());
    match thread.exception.get().object().and_then(|it| it.hidden(literal!("$thrownAt"))?.string()) {
        Some(place) if !frames.contains(&place.text()) => {
            output::report(format_args!("Uncaught {text}\n    at {place}"))
        }
        _ => output::report(format_args!("Uncaught {text}{frames}")),
    }
}

fn handle_faults(flags: c_int, handler: usize) {
    // SAFETY: the handler is `on_fault` with its flags, or the default.
    unsafe {
        sys::sigaction(sys::SIGSEGV, &sys::SignalAction { handler, mask: [0; 16], flags, restorer: 0 }, null_mut())
    };
}

extern "C" fn on_fault(_: c_int, info: &sys::SignalInfo, _: usize) {
    if thread::all().any(|thread| thread.stack.is_guarded_by(info.address)) {
        process::fail(1, format_args!("fatal error: stack overflow"));
    }
    // Any other fault happens again, and ends the process as it would have.
    process::close_output();
    handle_faults(0, sys::SIG_DFL);
}
