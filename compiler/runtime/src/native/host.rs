//! What a program can ask of the system.

use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::{CStr, c_char, c_int};

use super::cell::object::{ArrayCell, Object};
use super::cell::string::Str;
use super::cell::value::{Unboxed, Value};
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
    process::output::write(stream as c_int, string.text().as_bytes());
}

pub fn flush(_: &Thread) -> i64 {
    process::flush_output();
    process::output::take_error().into()
}

/// The bytes of a `Uint8Array`.
fn bytes_of(array: Object) -> &'static mut [u8] {
    let array = ArrayCell::of(array);
    if array.len() == 0 {
        &mut []
    } else {
        // SAFETY: it has that many, and nothing else looks at them during a service.
        unsafe { core::slice::from_raw_parts_mut(array.data.get() as *mut u8, array.len()) }
    }
}

pub fn decode_utf8(thread: &Thread, bytes: Object, start: i64, end: i64) -> Str {
    string::from_utf8(thread, &String::from_utf8_lossy(&bytes_of(bytes)[start as usize..end as usize]))
}

pub fn encode_utf8(_: &Thread, text: Str, bytes: Object) -> i64 {
    let text = text.text();
    bytes_of(bytes).get_mut(..text.len()).into_iter().for_each(|room| room.copy_from_slice(text.as_bytes()));
    text.len() as i64
}

pub fn environment(thread: &Thread) -> Str {
    // SAFETY: the C library keeps a list of C strings, which ends in null.
    let entries =
        (0..).map_while(|index| unsafe { sys::environ.add(index).read().as_ref().map(|it| CStr::from_ptr(it)) });
    let bytes: Vec<u8> = entries.flat_map(CStr::to_bytes_with_nul).copied().collect();
    string::from_utf8(thread, &String::from_utf8_lossy(&bytes))
}

pub fn system_call(thread: &Thread, number: i64, a: Value, b: Value, c: Value, d: Value) -> i64 {
    // A prompt must be seen before the program waits for the answer, and a path may name standard output.
    process::flush_output();
    let (mut texts, mut lists) = (Vec::new(), Vec::<Vec<usize>>::new());
    let mut text = |text: Str| texts.push_mut(text.text() + "\0").as_ptr().addr();
    let [a, b, c, d] = [a, b, c, d].map(|value| match value.unbox() {
        Unboxed::Number(number) => number as i64 as usize,
        Unboxed::String(string) => text(string),
        Unboxed::Object(object) if let Some(bytes) = object.typed() => bytes.data.get(),
        Unboxed::Object(object) if let Some(list) = object.array() => {
            let strings = (0..list.len()).filter_map(|index| array::load(list, index).string());
            lists.push_mut(strings.map(&mut text).chain([0]).collect()).as_ptr().addr()
        }
        _ => 0,
    });
    let mut result = 0;
    thread.blocked(|| {
        // SAFETY: Node's modules pass what the call takes.
        result = unsafe { sys::syscall(number, a, b, c, d, 0usize) };
        if result < 0 {
            result = -i64::from(sys::errno());
        }
    });
    result
}
