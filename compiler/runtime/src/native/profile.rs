//! The sampling of a program that is [profiled](abi::PROFILE).

use core::ffi::c_int;
use core::sync::atomic::AtomicI32;
use core::sync::atomic::Ordering::Relaxed;

use super::program::{descriptor, table};
use super::{sys, thread};
use crate::abi;

/// The kernel rounds it up to its tick.
const INTERVAL_MICROSECONDS: i64 = 1000;
const DEEPEST: usize = 32;

static FILE: AtomicI32 = AtomicI32::new(0);

pub fn start() {
    // SAFETY: the path is a C string.
    FILE.store(unsafe { sys::open(descriptor().trace.cast(), sys::O_RDWR | sys::O_APPEND | sys::O_CLOEXEC) }, Relaxed);
    sys::sample(on_tick, INTERVAL_MICROSECONDS);
}

/// The last site at or before the address, unless that ends a function. Such a program lists them in order.
fn site_at(address: usize) -> Option<&'static abi::Site> {
    let sites = table(descriptor().sites, descriptor().site_count);
    sites[..sites.partition_point(|site| site.address() <= address)].last().filter(|site| site.line != 0)
}

extern "C" fn on_tick(_: c_int, _: usize, context: &sys::Interrupted) {
    let word = |address: usize| {
        let is_on_stack = address.is_multiple_of(8) && thread::all().any(|thread| thread.stack.holds(address));
        // SAFETY: all of a stack is mapped.
        is_on_stack.then(|| unsafe { *(address as *const usize) })
    };
    let frames = core::iter::successors(Some(context.rbp), |&frame| word(frame)).take(DEEPEST);
    // Code without a frame has its return address on top. A call belongs to the line of its last byte.
    let mut returns = word(context.rsp).into_iter().chain(frames.filter_map(|frame| word(frame.wrapping_add(8))));
    let own = site_at(context.rip);
    let site = own.or_else(|| returns.find_map(|address| site_at(address.wrapping_sub(1))));
    let sample = [site.map_or(0, |site| site.file), site.map_or(0, |site| site.line), own.is_none().into()];
    sys::keeping_errno(|| _ = sys::write_all(FILE.load(Relaxed), sample.map(u32::to_le_bytes).as_flattened()));
}
