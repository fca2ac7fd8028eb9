//! What a program can ask of the system.

use alloc::ffi::CString;
use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::{CStr, c_char, c_int};

use super::cell::object::Object;
use super::cell::string::Str;
use super::cell::value::Value;
use super::object::array;
use super::sys::{self, Monitor};
use super::thread::Thread;
use super::{process, string};

#[derive(Clone, Copy)]
struct Launch {
    arguments: &'static [*const c_char],
    /// On the monotonic clock.
    microseconds: f64,
}

static LAUNCH: Monitor<Launch> = Monitor::new(Launch { arguments: &[], microseconds: 0.0 });

pub fn start(arguments: &'static [*const c_char]) {
    *LAUNCH.lock() = Launch { arguments, microseconds: microseconds(sys::CLOCK_MONOTONIC) };
}

pub fn arguments(thread: &Thread) -> Object {
    let arguments = LAUNCH.lock().arguments;
    let array = array::with_length(thread, arguments.len());
    for (index, &argument) in arguments.iter().enumerate() {
        // SAFETY: `main` is given C strings.
        let text = unsafe { CStr::from_ptr(argument) }.to_string_lossy();
        array::store(thread, array, index, string::from_utf8(thread, &text).into());
    }
    &array.object
}

fn microseconds(clock: c_int) -> f64 {
    let mut time = [0; 2];
    sys::clock_gettime(clock, &mut time);
    time[0] as f64 * 1e6 + time[1] as f64 / 1e3
}

pub fn clock(_: &Thread, clock: i64) -> f64 {
    match clock {
        0 => microseconds(sys::CLOCK_REALTIME) / 1e3,
        1 => (microseconds(sys::CLOCK_MONOTONIC) - LAUNCH.lock().microseconds) / 1e3,
        _ => sys::floor(microseconds(sys::CLOCK_PROCESS_CPUTIME_ID)),
    }
}

pub fn wait_until(thread: &Thread, milliseconds: f64) -> f64 {
    loop {
        let now = clock(thread, 1);
        if now >= milliseconds {
            return now;
        }
        process::flush_output();
        thread.blocked(|| _ = sys::usleep(((milliseconds - now) * 1e3).min(1e6) as u32 + 1));
    }
}

fn local_time(milliseconds: f64) -> sys::LocalTime {
    let mut time = sys::LocalTime { calendar: [0; 9], offset_seconds: 0, zone: c"UTC".as_ptr() };
    sys::localtime_r(&(sys::floor(milliseconds / 1e3) as i64), &mut time);
    time
}

pub fn zone_offset(_: &Thread, time: f64) -> i64 {
    local_time(time).offset_seconds * 1000
}

pub fn zone_name(thread: &Thread, time: f64) -> Str {
    // SAFETY: the C library keeps the name.
    string::from_utf8(thread, &unsafe { CStr::from_ptr(local_time(time).zone) }.to_string_lossy())
}

/// SplitMix64, seeded by the time and the thread's address.
pub fn random(thread: &Thread) -> f64 {
    if thread.random.get() == 0 {
        thread.random.set(microseconds(sys::CLOCK_MONOTONIC).to_bits() ^ core::ptr::from_ref(thread) as u64);
    }
    thread.random.update(|state| state.wrapping_add(0x9E37_79B9_7F4A_7C15));
    let mix = |bits: u64, shift: u32| bits ^ bits >> shift;
    let bits = mix(thread.random.get(), 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = mix(bits, 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    (mix(bits, 31) >> 11) as f64 / (1u64 << 53) as f64
}

pub fn exit(_: &Thread, status: i64) {
    process::exit(status as c_int)
}

pub fn unsupported(_: &Thread, what: Str) {
    process::unsupported(format_args!("{what}"))
}

pub fn write(_: &Thread, stream: i64, string: Str) {
    process::write_output(stream as c_int, string.text().as_bytes());
}

/// Opens a file, uses it and closes it. An error is an `errno`.
fn with_file(path: &str, flags: c_int, work: &mut dyn FnMut(c_int) -> Result<(), c_int>) -> Result<(), c_int> {
    let path = CString::new(path).map_err(|_| sys::EINVAL)?;
    // SAFETY: the path is a C string.
    let file = unsafe { sys::open(path.as_ptr(), flags, 0o666) };
    if file < 0 {
        return Err(sys::errno());
    }
    let result = work(file);
    sys::close(file);
    result
}

fn read_to_end(file: c_int, bytes: &mut Vec<u8>) -> Result<(), c_int> {
    loop {
        bytes.reserve(1 << 16);
        let spare = bytes.spare_capacity_mut();
        // SAFETY: the spare capacity is writable.
        match usize::try_from(unsafe { sys::read(file, spare.as_mut_ptr().cast(), spare.len()) }) {
            Ok(0) => return Ok(()),
            // SAFETY: `read` filled that many.
            Ok(count) => unsafe { bytes.set_len(bytes.len() + count) },
            Err(_) => sys::wait_to_retry()?,
        }
    }
}

pub fn read_file(thread: &Thread, path: Value) -> Value {
    // A prompt must be seen before the program waits for the answer.
    process::flush_output();
    let path = path.string().map(|path| path.text());
    let (mut bytes, mut result) = (Vec::new(), Ok(()));
    let mut read = |file| read_to_end(file, &mut bytes);
    thread.blocked(|| {
        result = match &path {
            Some(path) => with_file(path, sys::O_RDONLY, &mut read),
            None => read(0),
        }
    });
    match result {
        Ok(()) => string::from_utf8(thread, &String::from_utf8_lossy(&bytes)).into(),
        Err(error) => f64::from(error).into(),
    }
}

pub fn write_file(_: &Thread, path: Str, text: Str) -> i64 {
    // The path may name standard output.
    process::flush_output();
    let flags = sys::O_WRONLY | sys::O_CREAT | sys::O_TRUNC;
    with_file(&path.text(), flags, &mut |file| sys::write_all(file, text.text().as_bytes())).err().unwrap_or(0).into()
}
