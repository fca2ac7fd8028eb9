//! Room for a signal handler when a thread's own stack is full.

#![expect(unsafe_code, reason = "the standard library sets a stack for signals only under a Rust `main`")]

use std::sync::atomic::{AtomicPtr, Ordering};
use std::{io, mem, ptr};

/// libFuzzer's handler prints a backtrace and writes a file.
const STACK_BYTES: usize = 1 << 20;

/// Only the kernel would point at the stack otherwise, and the sanitizer would report it as a leak.
#[used]
static STACK: AtomicPtr<u8> = AtomicPtr::new(ptr::null_mut());

/// Gives this thread a stack for signals, and has `SIGSEGV` handled there. libFuzzer keeps that flag when it sets its
/// own handler. Without it, an overflow ends the process before any handler runs.
pub fn handle_overflow_aside() -> io::Result<()> {
    let memory = vec![0u8; STACK_BYTES].leak();
    STACK.store(memory.as_mut_ptr(), Ordering::Relaxed);
    let stack = libc::stack_t { ss_sp: memory.as_mut_ptr().cast(), ss_flags: 0, ss_size: memory.len() };
    let succeeded = |result| if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) };
    // SAFETY: the stack is never freed, zeroes are a valid `sigaction`, and the handler stays what it was.
    unsafe {
        succeeded(libc::sigaltstack(&stack, ptr::null_mut()))?;
        let mut action: libc::sigaction = mem::zeroed();
        succeeded(libc::sigaction(libc::SIGSEGV, ptr::null(), &mut action))?;
        action.sa_flags |= libc::SA_ONSTACK;
        succeeded(libc::sigaction(libc::SIGSEGV, &action, ptr::null_mut()))
    }
}
