//! Watching another thread of this process.

#![expect(unsafe_code, reason = "the standard library has no clocks or priorities for threads")]

use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Watched {
    id: libc::pid_t,
    clock: libc::clockid_t,
    used_before: Duration,
}

impl Watched {
    pub fn current() -> Self {
        let mut clock = 0;
        // SAFETY: the thread is this one, and the pointer is to a local.
        let watched = unsafe {
            libc::pthread_getcpuclockid(libc::pthread_self(), &mut clock);
            Self { id: libc::gettid(), clock, used_before: Duration::ZERO }
        };
        Self { used_before: watched.processor_time(), ..watched }
    }

    /// Since the watch began.
    pub fn processor_time(self) -> Duration {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the pointer is to a local.
        unsafe { libc::clock_gettime(self.clock, &mut time) };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32).saturating_sub(self.used_before)
    }

    /// A thread cannot be stopped, but it can be left with only the time that no other wants.
    pub fn abandon(self) {
        const LOWEST_PRIORITY: i32 = 19;
        // SAFETY: it takes no pointer.
        unsafe { libc::setpriority(libc::PRIO_PROCESS, self.id as libc::id_t, LOWEST_PRIORITY) };
    }
}
