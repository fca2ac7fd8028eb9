//! The parts of libc that the server uses, for x86-64 Linux.

use core::ffi::{c_char, c_int, c_void};

pub const SIGKILL: c_int = 9;
pub const SIGCHLD: c_int = 17;
pub const SIG_BLOCK: c_int = 0;
pub const SIG_UNBLOCK: c_int = 1;
pub const WNOHANG: c_int = 1;
pub const SEEK_END: c_int = 2;
pub const PROT_READ: c_int = 1;
pub const PROT_WRITE: c_int = 2;
pub const PROT_EXEC: c_int = 4;
pub const MAP_PRIVATE: c_int = 2;
pub const MAP_FIXED_NOREPLACE: c_int = 0x10_0000;
pub const ITIMER_PROF: c_int = 2;
pub const PR_SET_PDEATHSIG: c_int = 1;
pub const RLIMIT_CPU: c_int = 0;
pub const RLIMIT_FSIZE: c_int = 1;
pub const RLIMIT_DATA: c_int = 2;
pub const RLIMIT_CORE: c_int = 4;

pub type SignalSet = [u64; 16];
/// Seconds, then nanoseconds in a `timespec` or microseconds in a `timeval`.
pub type Time = [u64; 2];

#[repr(C)]
pub struct Poll {
    pub descriptor: c_int,
    pub wanted: i16,
    pub happened: i16,
}

// SAFETY: these are libc's and the runtime's signatures. Those marked safe take no raw pointer.
unsafe extern "C" {
    pub safe fn _exit(status: c_int) -> !;
    pub safe fn clock_getcpuclockid(process: c_int, clock: &mut c_int) -> c_int;
    pub safe fn clock_gettime(clock: c_int, time: &mut Time) -> c_int;
    pub safe fn close(descriptor: c_int) -> c_int;
    pub safe fn dup2(from: c_int, to: c_int) -> c_int;
    pub safe fn fork() -> c_int;
    pub safe fn kill(process: c_int, signal: c_int) -> c_int;
    pub safe fn lseek(descriptor: c_int, offset: i64, from: c_int) -> i64;
    pub safe fn setitimer(which: c_int, interval_and_value: &[Time; 2], old: Option<&mut [Time; 2]>) -> c_int;
    pub safe fn setpgid(process: c_int, group: c_int) -> c_int;
    pub safe fn setrlimit(resource: c_int, soft_and_hard: &[u64; 2]) -> c_int;
    pub safe fn sigprocmask(how: c_int, set: &SignalSet, old: Option<&mut SignalSet>) -> c_int;
    pub safe fn sigtimedwait(set: &SignalSet, info: Option<&mut [u64; 16]>, timeout: &Time) -> c_int;
    pub safe fn waitpid(process: c_int, status: &mut c_int, options: c_int) -> c_int;

    pub fn dlsym(library: *mut c_void, symbol: *const c_char) -> *const c_void;
    pub fn execv(path: *const c_char, arguments: *const *const c_char) -> c_int;
    pub fn mmap(at: *mut c_void, size: usize, access: c_int, flags: c_int, file: c_int, offset: i64) -> *mut c_void;
    pub fn mprotect(at: *mut c_void, size: usize, access: c_int) -> c_int;
    pub fn munmap(at: *mut c_void, size: usize) -> c_int;
    pub fn open(path: *const c_char, flags: c_int, ...) -> c_int;
    pub fn poll(descriptors: *mut Poll, count: u64, timeout_ms: c_int) -> c_int;
    pub fn prctl(option: c_int, ...) -> c_int;
    pub fn putenv(setting: *const c_char) -> c_int;
    pub fn read(descriptor: c_int, buffer: *mut c_void, size: usize) -> isize;
    pub fn write(descriptor: c_int, buffer: *const c_void, size: usize) -> isize;

    pub fn play_main(descriptor: *const c_void, count: c_int, arguments: *const *const c_char) -> !;
}
