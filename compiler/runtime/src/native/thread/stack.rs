//! The stacks on which programs run: large, whatever the process's limit, and with a guard below.

use core::arch::asm;
use core::ffi::c_int;
use core::ptr::null_mut;

use super::Thread;
use crate::abi::STACK_GUARD_SIZE;
use crate::native::{program, sys};

/// Node's is under 1 MiB, so a frame may be 64 times as large as one of its frames.
const SIZE: usize = 64 << 20;
/// Above the stack proper, for the signal handler.
const SIGNAL_STACK_SIZE: usize = 64 << 10;

pub struct Stack {
    /// The lowest usable address.
    limit: usize,
}

impl Stack {
    pub fn new() -> Self {
        let start = sys::reserve(STACK_GUARD_SIZE + SIZE + SIGNAL_STACK_SIZE);
        let limit = start.unwrap_or_else(|| program::out_of_memory()) + STACK_GUARD_SIZE;
        sys::commit(limit, SIZE + SIGNAL_STACK_SIZE);
        Self { limit }
    }

    pub fn base(&self) -> usize {
        self.limit + SIZE
    }

    pub fn holds(&self, address: usize) -> bool {
        (self.limit..self.base()).contains(&address)
    }
}

/// Moves the calling thread to its stack, for good.
pub fn run(thread: &'static Thread, body: extern "C" fn(&'static Thread) -> !) -> ! {
    let base = thread.stack.base();
    // SAFETY: both stacks are mapped and unused, and `body` never returns to the old one.
    unsafe {
        sys::sigaltstack(&sys::SignalStack { start: base, flags: 0, size: SIGNAL_STACK_SIZE }, null_mut());
        asm!(
            // A debugger's backtrace ends here.
            ".cfi_undefined rip",
            "mov rsp, rsi", "xor ebp, ebp", "call rdx",
            in("rdi") thread, in("rsi") base, in("rdx") body,
            options(noreturn),
        );
    }
}

pub fn catch_overflow() {
    let flags = sys::SA_SIGINFO | sys::SA_ONSTACK;
    handle_faults(flags, on_fault as *const () as usize);
}

fn handle_faults(flags: c_int, handler: usize) {
    // SAFETY: the handler is `on_fault` with its flags, or the default.
    unsafe {
        sys::sigaction(sys::SIGSEGV, &sys::SignalAction { handler, mask: [0; 16], flags, restorer: 0 }, null_mut())
    };
}

extern "C" fn on_fault(_: c_int, info: &sys::SignalInfo, _: usize) {
    if super::all().any(|thread| (thread.stack.limit - STACK_GUARD_SIZE..thread.stack.limit).contains(&info.address)) {
        program::fail(1, format_args!("fatal error: stack overflow"));
    }
    // Any other fault happens again, and ends the process as it would have.
    crate::native::output::close();
    handle_faults(0, sys::SIG_DFL);
}
