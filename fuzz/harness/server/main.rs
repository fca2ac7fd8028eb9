//! The fork server: a small process, linked with playc's runtime, that starts and limits every child of the harness.
//!
//! Forking it costs a fraction of what starting an executable does. Its standard input is a socket to the harness, and
//! its other two streams are the files that children write to. When the socket closes, for whatever reason, it kills
//! its child's process group and ends.

#![no_std]

mod protocol;
mod sys;

use core::ffi::{c_char, c_int, c_void};
use core::ptr::{null, null_mut};

use protocol::*;

const SOCKET: c_int = 0;
const TICK_MS: u64 = 100;
const MAX_ARGUMENTS: usize = 8;
const CHILD_ENDED: sys::SignalSet = {
    let mut set = [0; 16];
    set[0] = 1 << (sys::SIGCHLD - 1);
    set
};

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    sys::sigprocmask(sys::SIG_BLOCK, &CHILD_ENDED, None);
    sys::setrlimit(sys::RLIMIT_CORE, &[0, 0]);
    // SAFETY: the path is a C string.
    let no_input = unsafe { sys::open(c"/dev/null".as_ptr(), 0) };
    let mut image_bytes = 0;
    let mut text = core::mem::MaybeUninit::<[u8; MAX_TEXT_BYTES]>::uninit();
    loop {
        let mut request = [0u64; REQUEST_WORDS];
        // SAFETY: the harness sends no more text than fits, and only what was received is looked at.
        let strings = unsafe {
            receive(request.as_mut_ptr().cast(), size_of_val(&request));
            receive(text.as_mut_ptr().cast(), request[6] as usize);
            split(core::slice::from_raw_parts(text.as_ptr().cast(), request[6] as usize))
        };
        let [action, operand, cpu_ms, stall_ms, memory_bytes, output_bytes, _] = request;
        let reply = match action {
            LOAD => load(&mut image_bytes, strings[0], operand as usize),
            // SAFETY: the name is a C string.
            FIND => unsafe { sys::dlsym(null_mut(), strings[0]) as i64 },
            _ => match sys::fork() {
                ..0 => FAILED,
                0 => {
                    sys::dup2(no_input, SOCKET);
                    confine(cpu_ms, memory_bytes, output_bytes);
                    start(action, operand, &strings)
                }
                child => supervise(child, stall_ms),
            },
        };
        // SAFETY: the size is that of the reply.
        unsafe { sys::write(SOCKET, (&raw const reply).cast(), size_of_val(&reply)) };
    }
}

/// Fills the buffer, which must have that size, or ends the server if the harness is gone.
unsafe fn receive(buffer: *mut u8, size: usize) {
    let mut filled = 0;
    while filled < size {
        // SAFETY: the rest of the buffer.
        match unsafe { sys::read(SOCKET, buffer.add(filled).cast(), size - filled) } {
            ..=0 => sys::_exit(0),
            count => filled += count as usize,
        }
    }
}

/// The C strings in a text, followed by nulls.
fn split(text: &[u8]) -> [*const c_char; MAX_ARGUMENTS + 1] {
    let mut strings = [null(); MAX_ARGUMENTS + 1];
    for (slot, string) in strings[..MAX_ARGUMENTS].iter_mut().zip(text.split_inclusive(|&byte| byte == 0)) {
        *slot = string.as_ptr().cast();
    }
    strings
}

fn load(image_bytes: &mut usize, path: *const c_char, code_bytes: usize) -> i64 {
    let address = IMAGE_ADDRESS as *mut c_void;
    // SAFETY: only children use the image, nothing else is unmapped or replaced, and the path is a C string.
    unsafe {
        sys::munmap(address, core::mem::take(image_bytes));
        let file = sys::open(path, 0);
        let (size, flags) = (sys::lseek(file, 0, sys::SEEK_END) as usize, sys::MAP_PRIVATE | sys::MAP_FIXED_NOREPLACE);
        let mapped = sys::mmap(address, size, sys::PROT_READ | sys::PROT_WRITE, flags, file, 0);
        sys::close(file);
        if mapped != address {
            return FAILED;
        }
        *image_bytes = size;
        if sys::mprotect(address, code_bytes, sys::PROT_READ | sys::PROT_EXEC) == 0 { LOADED } else { FAILED }
    }
}

fn confine(cpu_ms: u64, memory_bytes: u64, output_bytes: u64) {
    sys::setpgid(0, 0);
    sys::sigprocmask(sys::SIG_UNBLOCK, &CHILD_ENDED, None);
    // SAFETY: this option takes a signal.
    unsafe { sys::prctl(sys::PR_SET_PDEATHSIG, sys::SIGKILL) };
    // The timer is the finer limit, but only the resource limit reaches the children of a shell.
    sys::setitimer(sys::ITIMER_PROF, &[[0, 0], [cpu_ms / 1000, cpu_ms % 1000 * 1000]], None);
    sys::setrlimit(sys::RLIMIT_CPU, &[cpu_ms / 1000 + 1, cpu_ms / 1000 + 2]);
    sys::setrlimit(sys::RLIMIT_DATA, &[memory_bytes; 2]);
    sys::setrlimit(sys::RLIMIT_FSIZE, &[output_bytes; 2]);
}

fn start(action: u64, descriptor: u64, strings: &[*const c_char]) -> ! {
    // SAFETY: `strings` holds C strings and then a null, and the harness gives only descriptors of its image.
    unsafe {
        if action == EXECUTE {
            sys::execv(strings[0], strings.as_ptr());
            sys::_exit(127);
        }
        if action == RUN_STRESSED {
            sys::putenv(c"PLAYC_GC_STRESS=1".as_ptr());
        }
        sys::play_main(descriptor as *const c_void, 1, [c"program".as_ptr(), null()].as_ptr())
    }
}

/// Waits for a child. However slowly a loaded machine lets it go on, it is stalled only if it does not go on at all.
fn supervise(child: c_int, stall_ms: u64) -> i64 {
    sys::setpgid(child, child);
    let (mut status, mut used, mut idle_ms) = (0, [0, 0], 0);
    let reply = loop {
        let is_signalled = sys::sigtimedwait(&CHILD_ENDED, None, &[0, TICK_MS * 1_000_000]) > 0;
        if sys::waitpid(child, &mut status, sys::WNOHANG) == child {
            break i64::from(status);
        }
        let before = core::mem::replace(&mut used, processor_time(child));
        idle_ms = if is_signalled || used != before { 0 } else { idle_ms + TICK_MS };
        if idle_ms >= stall_ms || is_harness_gone() {
            sys::kill(-child, sys::SIGKILL);
            sys::waitpid(child, &mut status, 0);
            break STALLED;
        }
    };
    sys::kill(-child, sys::SIGKILL);
    reply
}

fn processor_time(process: c_int) -> sys::Time {
    let (mut clock, mut time) = (0, [0, 0]);
    sys::clock_getcpuclockid(process, &mut clock);
    sys::clock_gettime(clock, &mut time);
    time
}

fn is_harness_gone() -> bool {
    // SAFETY: one descriptor. A hang-up is reported unasked.
    unsafe { sys::poll(&mut sys::Poll { descriptor: SOCKET, wanted: 0, happened: 0 }, 1, 0) > 0 }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    sys::_exit(101)
}
