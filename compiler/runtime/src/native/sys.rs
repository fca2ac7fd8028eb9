//! The C library of x86-64 Linux, and the few safe tools that are built straight on it.

use core::cell::{Cell, UnsafeCell};
use core::ffi::{c_char, c_int, c_void};
use core::ops::{Deref, DerefMut};

pub const EINTR: c_int = 4;
pub const EAGAIN: c_int = 11;
pub const SIGHUP: c_int = 1;
pub const SIGINT: c_int = 2;
pub const SIGSEGV: c_int = 11;
pub const SIGPIPE: c_int = 13;
pub const SIGTERM: c_int = 15;
pub const SIGURG: c_int = 23;
pub const SIGXFSZ: c_int = 25;
const SIGPROF: c_int = 27;
const SETITIMER: i64 = 38;
const ITIMER_PROF: i64 = 2;
pub const O_APPEND: c_int = 0o2000;
pub const O_CLOEXEC: c_int = 0o2000000;
pub const SIG_DFL: usize = 0;
pub const SIG_IGN: usize = 1;
pub const SA_SIGINFO: c_int = 4;
pub const SA_ONSTACK: c_int = 0x0800_0000;
const SA_RESTART: c_int = 0x1000_0000;
pub const O_RDWR: c_int = 2;
const F_GETFD: c_int = 1;
const POLLOUT: i16 = 4;
/// The C library has these only in librt before version 2.34.
const TIMER_CREATE: i64 = 222;
const TIMER_SETTIME: i64 = 223;
pub const CLOCK_REALTIME: c_int = 0;
pub const CLOCK_MONOTONIC: c_int = 1;
pub const CLOCK_PROCESS_CPUTIME_ID: c_int = 2;
pub const SC_NPROCESSORS_ONLN: c_int = 84;
pub const SC_PHYS_PAGES: c_int = 85;
pub const PAGE_SIZE: usize = 4096;
const PROT_NONE: c_int = 0;
const PROT_READ_WRITE: c_int = 3;
const MAP_SHARED: c_int = 1;
const MAP_PRIVATE_ANONYMOUS_NORESERVE: c_int = 0x4022;
const MADV_DONTNEED: c_int = 4;
const MADV_HUGEPAGE: c_int = 14;
/// From this size on, memory is worth giving back although it will fault when it is used again.
pub const WORTH_DISCARDING: usize = 16 << 20;

#[repr(C)]
pub struct SignalAction {
    pub handler: usize,
    pub mask: [u64; 16],
    pub flags: c_int,
    pub restorer: usize,
}

#[repr(C)]
pub struct SignalInfo {
    number_error_and_code: [c_int; 3],
    pub address: usize,
}

#[repr(C)]
pub struct SignalStack {
    pub start: usize,
    pub flags: c_int,
    pub size: usize,
}

#[repr(C)]
struct PollRequest {
    file: c_int,
    wanted: i16,
    found: i16,
}

/// glibc's `struct tm`.
#[repr(C)]
pub struct LocalTime {
    pub calendar: [c_int; 9],
    pub offset_seconds: i64,
    pub zone: *const c_char,
}

unsafe extern "C" {
    pub safe fn localtime_r(seconds: &i64, time: &mut LocalTime) -> usize;
    pub safe fn _exit(status: c_int) -> !;
    pub safe fn abort() -> !;
    pub safe fn isatty(file: c_int) -> c_int;
    pub safe fn sysconf(name: c_int) -> i64;
    pub safe fn sched_yield() -> c_int;
    pub safe fn usleep(microseconds: u32) -> c_int;
    pub safe fn pthread_self() -> usize;
    pub safe fn raise(signal: c_int) -> c_int;
    safe fn poll(file: &mut PollRequest, count: usize, milliseconds: c_int) -> c_int;
    pub safe fn clock_gettime(clock: c_int, time: &mut [i64; 2]) -> c_int;
    pub safe fn fmod(x: f64, y: f64) -> f64;
    pub safe fn pow(x: f64, y: f64) -> f64;
    pub safe fn floor(x: f64) -> f64;
    pub safe fn sqrt(x: f64) -> f64;
    pub safe fn rint(x: f64) -> f64;
    safe fn __errno_location() -> &'static Cell<c_int>;
    pub static environ: *const *const c_char;
    pub fn syscall(number: i64, ...) -> i64;
    fn fcntl(file: c_int, command: c_int, ...) -> c_int;
    fn munmap(address: usize, size: usize) -> c_int;
    pub fn open(path: *const c_char, flags: c_int, ...) -> c_int;
    fn write(file: c_int, buffer: *const u8, size: usize) -> isize;
    pub fn getenv(name: *const c_char) -> *const c_char;
    pub fn calloc(count: usize, size: usize) -> *mut u8;
    pub fn memmem(text: *const u8, text_size: usize, needle: *const u8, needle_size: usize) -> *const u8;
    pub fn sigaction(signal: c_int, action: &SignalAction, old: *mut SignalAction) -> c_int;
    pub fn sigaltstack(stack: &SignalStack, old: *mut SignalStack) -> c_int;
    pub fn pthread_create(
        id: &mut usize,
        attributes: *const c_void,
        start: extern "C" fn(usize) -> !,
        argument: usize,
    ) -> c_int;
    fn pthread_mutex_lock(mutex: *mut [u64; 5]) -> c_int;
    fn pthread_mutex_unlock(mutex: *mut [u64; 5]) -> c_int;
    fn pthread_cond_wait(condition: *mut [u64; 6], mutex: *mut [u64; 5]) -> c_int;
    fn pthread_cond_broadcast(condition: *mut [u64; 6]) -> c_int;
    fn mmap(address: usize, size: usize, protection: c_int, flags: c_int, file: c_int, offset: i64) -> usize;
    fn mprotect(address: usize, size: usize, protection: c_int) -> c_int;
    fn madvise(address: usize, size: usize, advice: c_int) -> c_int;
    pub fn realloc(old: *mut u8, size: usize) -> *mut u8;
    pub fn free(memory: *mut u8);
}

pub fn errno() -> c_int {
    __errno_location().get()
}

/// For the handler of a signal.
pub fn keeping_errno(work: impl FnOnce()) {
    let before = errno();
    work();
    __errno_location().set(before);
}

/// Gives the handler that the signal had.
pub fn set_handler(signal: c_int, handler: usize) -> usize {
    let action = || SignalAction { handler, mask: [0; 16], flags: SA_RESTART | SA_ONSTACK, restorer: 0 };
    let mut old = action();
    // SAFETY: the runtime's handlers take the number of the signal.
    unsafe { sigaction(signal, &action(), &mut old) };
    old.handler
}

pub fn new_timer(signal: c_int) -> c_int {
    let (mut event, mut timer) = ([0; 16], 0);
    event[2] = signal;
    // SAFETY: that is a `struct sigevent` which asks for the signal.
    unsafe { syscall(TIMER_CREATE, CLOCK_MONOTONIC, &event, &mut timer) };
    timer
}

pub fn set_timer(timer: c_int, nanoseconds: i64) {
    // SAFETY: that is a `struct itimerspec` without an interval.
    unsafe { syscall(TIMER_SETTIME, timer, 0, &[0, 0, 0, nanoseconds], 0usize) };
}

/// The start of a `ucontext_t`.
#[repr(C)]
pub struct Interrupted {
    _before: [usize; 15],
    pub rbp: usize,
    _between: [usize; 4],
    pub rsp: usize,
    pub rip: usize,
}

/// Calls the handler each time that the process has used so much CPU time.
pub fn sample(handler: extern "C" fn(c_int, usize, &Interrupted), microseconds: i64) {
    let (handler, flags) = (handler as usize, SA_SIGINFO | SA_RESTART | SA_ONSTACK);
    // SAFETY: the handler takes what those flags give it, and that is a `struct itimerval`.
    unsafe {
        sigaction(SIGPROF, &SignalAction { handler, mask: [0; 16], flags, restorer: 0 }, core::ptr::null_mut());
        syscall(SETITIMER, ITIMER_PROF, &[0, microseconds, 0, microseconds], 0usize);
    }
}

pub fn is_open(file: c_int) -> bool {
    // SAFETY: the command takes no argument.
    unsafe { fcntl(file, F_GETFD) >= 0 }
}

/// Whether a write can start within a second.
pub fn can_write(file: c_int) -> bool {
    poll(&mut PollRequest { file, wanted: POLLOUT, found: 0 }, 1, 1000) > 0
}

/// Maps the start of a file, so that stores reach it.
///
/// # Safety
///
/// The path is a C string.
pub unsafe fn map_file(path: *const c_char, size: usize) -> Option<usize> {
    // SAFETY: the caller's promise. A new mapping replaces nothing.
    Some(unsafe { mmap(0, size, PROT_READ_WRITE, MAP_SHARED, open(path, O_RDWR), 0) }).filter(|&at| at != usize::MAX)
}

pub fn write_all(file: c_int, mut bytes: &[u8]) -> Result<(), c_int> {
    while !bytes.is_empty() {
        // SAFETY: the slice is readable.
        match usize::try_from(unsafe { write(file, bytes.as_ptr(), bytes.len()) }) {
            Ok(written) => bytes = &bytes[written..],
            Err(_) => wait_to_retry()?,
        }
    }
    Ok(())
}

/// After a failed write: the error, unless it will pass.
fn wait_to_retry() -> Result<(), c_int> {
    match errno() {
        EINTR => {}
        EAGAIN => _ = usleep(200),
        error => return Err(error),
    }
    Ok(())
}

/// Address space that costs nothing until it is committed.
pub fn reserve(size: usize) -> Option<usize> {
    // SAFETY: a fresh anonymous mapping overlaps nothing.
    let address = unsafe { mmap(0, size, PROT_NONE, MAP_PRIVATE_ANONYMOUS_NORESERVE, -1, 0) };
    (address != usize::MAX).then_some(address)
}

/// Whether that much more address space is to be had.
pub fn can_reserve(size: usize) -> bool {
    // SAFETY: nothing has seen the mapping.
    reserve(size).is_some_and(|address| unsafe { munmap(address, size) } == 0)
}

/// Makes the pages that hold these reserved bytes usable. New ones are zero.
#[must_use]
pub fn commit(address: usize, size: usize) -> bool {
    let start = address & !(PAGE_SIZE - 1);
    // SAFETY: granting access invalidates nothing.
    unsafe { mprotect(start, address + size - start, PROT_READ_WRITE) == 0 }
}

/// Asks for fewer and larger page faults, where the system allows it.
pub fn prefer_huge_pages(address: usize, size: usize) {
    // SAFETY: the advice changes no contents.
    unsafe { madvise(address, size, MADV_HUGEPAGE) };
}

/// Gives whole pages back to the system. They read as zero afterwards.
///
/// # Safety
///
/// Nothing may need their contents.
pub unsafe fn discard(address: usize, size: usize) {
    // SAFETY: the caller's promise.
    unsafe { madvise(address, size, MADV_DONTNEED) };
}

/// Clears bytes. Many whole pages are discarded, so that they take no memory until they are written.
///
/// # Safety
///
/// The bytes are the caller's to write.
pub unsafe fn zero(address: usize, size: usize) {
    let (first, last) = (address.next_multiple_of(PAGE_SIZE), (address + size) & !(PAGE_SIZE - 1));
    // SAFETY: the caller's promise.
    unsafe {
        if size < WORTH_DISCARDING {
            return (address as *mut u8).write_bytes(0, size);
        }
        (address as *mut u8).write_bytes(0, first - address);
        discard(first, last - first);
        (last as *mut u8).write_bytes(0, address + size - last);
    }
}

/// A mutex with one condition variable.
pub struct Monitor<T> {
    mutex: UnsafeCell<[u64; 5]>,
    condition: UnsafeCell<[u64; 6]>,
    data: UnsafeCell<T>,
}

// SAFETY: the data is reached only under the mutex, and none of it is tied to a thread.
unsafe impl<T> Sync for Monitor<T> {}

pub struct MonitorGuard<T: 'static>(&'static Monitor<T>);

impl<T> Monitor<T> {
    pub const fn new(data: T) -> Self {
        Self { mutex: UnsafeCell::new([0; 5]), condition: UnsafeCell::new([0; 6]), data: UnsafeCell::new(data) }
    }

    pub fn lock(&'static self) -> MonitorGuard<T> {
        // SAFETY: zeros are an initialized mutex, and a static never moves.
        unsafe { pthread_mutex_lock(self.mutex.get()) };
        MonitorGuard(self)
    }
}

impl<T> MonitorGuard<T> {
    pub fn wait_until(&mut self, ready: impl Fn(&T) -> bool) {
        while !ready(self) {
            // SAFETY: zeros are an initialized condition, and the mutex is held.
            unsafe { pthread_cond_wait(self.0.condition.get(), self.0.mutex.get()) };
        }
    }

    pub fn notify(&self) {
        // SAFETY: zeros are an initialized condition.
        unsafe { pthread_cond_broadcast(self.0.condition.get()) };
    }
}

impl<T> Deref for MonitorGuard<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the mutex is held.
        unsafe { &*self.0.data.get() }
    }
}

impl<T> DerefMut for MonitorGuard<T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the mutex is held.
        unsafe { &mut *self.0.data.get() }
    }
}

impl<T> Drop for MonitorGuard<T> {
    fn drop(&mut self) {
        // SAFETY: the mutex is held.
        unsafe { pthread_mutex_unlock(self.0.mutex.get()) };
    }
}
