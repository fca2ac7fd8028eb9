//! Standard output, buffered, and standard error. Each write is whole, whichever thread makes it.
//!
//! An error is the `errno` of a write to standard output. The thread then stays the owner, for the program is to end.

use core::cell::UnsafeCell;
use core::ffi::c_int;
use core::fmt::{self, Arguments, Write};
use core::ptr::null_mut;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicUsize};

use crate::native::{program, sys};

const CAPACITY: usize = crate::abi::Sizes::USUAL.output_buffer;

struct OutputBuffer {
    /// The thread that is writing. A lock with an owner lets a thread that fails in the middle of a write still flush.
    owner: AtomicUsize,
    is_terminal: AtomicBool,
    length: AtomicUsize,
    bytes: UnsafeCell<[u8; CAPACITY]>,
}

// SAFETY: only the owner touches the bytes.
unsafe impl Sync for OutputBuffer {}

static OUTPUT: OutputBuffer = OutputBuffer {
    owner: AtomicUsize::new(0),
    is_terminal: AtomicBool::new(false),
    length: AtomicUsize::new(0),
    bytes: UnsafeCell::new([0; CAPACITY]),
};

pub fn start() {
    OUTPUT.is_terminal.store(sys::isatty(1) == 1, Relaxed);
    let ignore = sys::SignalAction { handler: sys::SIG_IGN, mask: [0; 16], flags: 0, restorer: 0 };
    // SAFETY: ignoring a signal runs no code.
    unsafe { sys::sigaction(sys::SIGPIPE, &ignore, null_mut()) };
}

impl OutputBuffer {
    fn acquire(&self) {
        let me = sys::pthread_self();
        while self.owner.compare_exchange(0, me, Acquire, Relaxed).is_err_and(|owner| owner != me) {
            sys::usleep(20);
        }
    }

    fn append(&self, bytes: &[u8]) {
        let length = self.length.load(Relaxed);
        // SAFETY: this thread is the owner.
        unsafe { (&mut *self.bytes.get())[length..][..bytes.len()].copy_from_slice(bytes) };
        self.length.store(length + bytes.len(), Relaxed);
    }

    fn flush(&self) -> Result<(), c_int> {
        // SAFETY: this thread is the owner.
        sys::write_all(1, unsafe { &(&*self.bytes.get())[..self.length.swap(0, Relaxed)] })
    }
}

pub(super) fn write(stream: c_int, bytes: &[u8]) -> Result<(), c_int> {
    OUTPUT.acquire();
    let capacity = program::sizes().output_buffer.min(CAPACITY);
    let is_buffered = stream == 1 && bytes.len() <= capacity && !OUTPUT.is_terminal.load(Relaxed);
    if !is_buffered || OUTPUT.length.load(Relaxed) + bytes.len() > capacity {
        OUTPUT.flush()?;
    }
    if is_buffered {
        OUTPUT.append(bytes);
    } else if let (1, Err(error)) = (stream, sys::write_all(stream, bytes)) {
        return Err(error);
    }
    reopen();
    Ok(())
}

pub(super) fn close() -> Result<(), c_int> {
    OUTPUT.acquire();
    OUTPUT.flush()
}

pub(super) fn reopen() {
    OUTPUT.owner.store(0, Release);
}

/// Writes a line to standard error without allocating, so that it serves when memory or the stack has run out.
pub fn report(line: Arguments) {
    struct Stderr;

    impl Write for Stderr {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            sys::write_all(2, text.as_bytes()).map_err(|_| fmt::Error)
        }
    }

    // There is nowhere left to report a failure.
    _ = writeln!(Stderr, "{line}");
}
