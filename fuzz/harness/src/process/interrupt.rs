//! Ctrl-C and `kill`, for work that stops in its own time.

use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on the first such signal only makes [`requested`] true. A second one ends the process.
#[expect(unsafe_code, reason = "the standard library cannot handle signals")]
pub fn catch() {
    const SIGNALS: [libc::c_int; 2] = [libc::SIGINT, libc::SIGTERM];
    extern "C" fn note(signal: libc::c_int) {
        REQUESTED.store(true, Ordering::Relaxed);
        // SAFETY: the default action runs no code of ours.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    for signal in SIGNALS {
        // SAFETY: the handler does only what is safe in one.
        unsafe { libc::signal(signal, note as *const () as libc::sighandler_t) };
    }
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
