//! The stacks on which programs run: large, whatever the process's limit, and with a guard below.

use core::arch::asm;
use core::ptr::null_mut;

use crate::abi::STACK_GUARD_SIZE;
use crate::native::sys;

/// Node's is under 1 MiB, so a frame may be 64 times as large as one of its frames.
const SIZE: usize = 64 << 20;
/// Above the stack proper, for the signal handler.
const SIGNAL_STACK_SIZE: usize = 64 << 10;

pub struct Stack {
    /// The lowest usable address.
    limit: usize,
}

impl Stack {
    pub fn new() -> Option<Self> {
        let limit = sys::reserve(STACK_GUARD_SIZE + SIZE + SIGNAL_STACK_SIZE)? + STACK_GUARD_SIZE;
        sys::commit(limit, SIZE + SIGNAL_STACK_SIZE).then_some(Self { limit })
    }

    pub fn base(&self) -> usize {
        self.limit + SIZE
    }

    pub fn holds(&self, address: usize) -> bool {
        (self.limit..self.base()).contains(&address)
    }

    /// Whether the address lies in the guard.
    pub fn is_guarded_by(&self, address: usize) -> bool {
        (self.limit - STACK_GUARD_SIZE..self.limit).contains(&address)
    }

    /// Moves the calling thread to this stack, for good.
    pub fn switch<T>(&self, argument: &'static T, body: extern "C" fn(&'static T) -> !) -> ! {
        let base = self.base();
        // SAFETY: both stacks are mapped and unused, and `body` never returns to the old one.
        unsafe {
            sys::sigaltstack(&sys::SignalStack { start: base, flags: 0, size: SIGNAL_STACK_SIZE }, null_mut());
            asm!(
                // A debugger's backtrace ends here.
                ".cfi_undefined rip",
                "mov rsp, rsi", "xor ebp, ebp", "call rdx",
                in("rdi") argument, in("rsi") base, in("rdx") body,
                options(noreturn),
            );
        }
    }
}
