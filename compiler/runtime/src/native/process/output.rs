//! Standard output, buffered, and standard error. Each write is whole, whichever thread makes it.
//!
//! What is held back goes out within a moment, and before a signal ends the program. A write that fails is dropped, and
//! the library decides what follows.

use core::cell::UnsafeCell;
use core::ffi::c_int;
use core::fmt::{self, Arguments, Write};
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize};

use crate::native::{program, sys};

const CAPACITY: usize = crate::abi::Sizes::USUAL.output_buffer;

const LONGEST_WAIT_NANOSECONDS: i64 = 20_000_000;

struct OutputBuffer {
    /// The thread that is writing. A lock with an owner lets a thread that fails in the middle of a write still flush.
    owner: AtomicUsize,
    is_terminal: AtomicBool,
    /// The `errno` of the last write that failed.
    error: AtomicI32,
    /// The timer that flushes. All fields start as zero, which keeps the buffer out of the executable.
    timer: AtomicI32,
    has_timer: AtomicBool,
    is_timer_set: AtomicBool,
    length: AtomicUsize,
    bytes: UnsafeCell<[u8; CAPACITY]>,
}

// SAFETY: only the owner touches the bytes.
unsafe impl Sync for OutputBuffer {}

static OUTPUT: OutputBuffer = OutputBuffer {
    owner: AtomicUsize::new(0),
    is_terminal: AtomicBool::new(false),
    error: AtomicI32::new(0),
    timer: AtomicI32::new(0),
    has_timer: AtomicBool::new(false),
    is_timer_set: AtomicBool::new(false),
    length: AtomicUsize::new(0),
    bytes: UnsafeCell::new([0; CAPACITY]),
};

pub fn start() {
    OUTPUT.is_terminal.store(sys::isatty(1) == 1, Relaxed);
    sys::set_handler(sys::SIGPIPE, sys::SIG_IGN);
    // A campaign's programs name no files, and count on that signal to end a flood.
    if program::descriptor().site_count > 0 {
        sys::set_handler(sys::SIGXFSZ, sys::SIG_IGN);
    }
    // As under Node, a standard stream that is closed leads nowhere, and no other file takes its number.
    for _ in (0..3).filter(|&stream| !sys::is_open(stream)) {
        // SAFETY: the path is a C string.
        unsafe { sys::open(c"/dev/null".as_ptr(), sys::O_RDWR) };
    }
}

/// Sees to it that what is held back from now on does not stay there.
#[cold]
fn set_timer() {
    if !OUTPUT.has_timer.swap(true, Relaxed) {
        sys::set_handler(sys::SIGURG, on_timer as *const () as usize);
        for signal in [sys::SIGHUP, sys::SIGINT, sys::SIGTERM] {
            if sys::set_handler(signal, on_termination as *const () as usize) == sys::SIG_IGN {
                sys::set_handler(signal, sys::SIG_IGN);
            }
        }
        OUTPUT.timer.store(sys::new_timer(sys::SIGURG), Relaxed);
    }
    OUTPUT.is_timer_set.store(true, Relaxed);
    sys::set_timer(OUTPUT.timer.load(Relaxed), LONGEST_WAIT_NANOSECONDS);
}

extern "C" fn on_timer(_: c_int) {
    sys::keeping_errno(|| {
        if OUTPUT.owner.compare_exchange(0, sys::pthread_self(), Acquire, Relaxed).is_err() {
            return set_timer();
        }
        OUTPUT.is_timer_set.store(false, Relaxed);
        OUTPUT.flush();
        reopen();
    });
}

/// It may interrupt a write of its own thread: the length then covers only what is whole and still to be written.
extern "C" fn on_termination(signal: c_int) {
    sys::set_handler(signal, sys::SIG_DFL);
    if sys::can_write(1) {
        close();
    }
    sys::raise(signal);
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

    fn flush(&self) {
        // SAFETY: this thread is the owner.
        self.send(1, unsafe { &(&*self.bytes.get())[..self.length.swap(0, Relaxed)] });
    }

    fn send(&self, stream: c_int, bytes: &[u8]) {
        if let (1, Err(error)) = (stream, sys::write_all(stream, bytes)) {
            self.error.store(error, Relaxed);
        }
    }
}

pub fn write(stream: c_int, bytes: &[u8]) {
    OUTPUT.acquire();
    let capacity = program::sizes().output_buffer.min(CAPACITY);
    let is_buffered = stream == 1 && bytes.len() <= capacity && !OUTPUT.is_terminal.load(Relaxed);
    if !is_buffered || OUTPUT.length.load(Relaxed) + bytes.len() > capacity {
        OUTPUT.flush();
    }
    if is_buffered {
        if !OUTPUT.is_timer_set.load(Relaxed) {
            set_timer();
        }
        OUTPUT.append(bytes);
    } else {
        OUTPUT.send(stream, bytes);
    }
    reopen();
}

pub fn take_error() -> c_int {
    OUTPUT.error.swap(0, Relaxed)
}

pub(super) fn close() {
    OUTPUT.acquire();
    OUTPUT.flush();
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
