//! Room for the recursion that deeply nested source needs.

use std::cell::Cell;
use std::{fs, panic, thread};

/// Address space only: a page costs memory once it is touched.
const LARGE_STACK_BYTES: usize = 1 << 30;
/// Under a limit on address space, a stack takes one part in this many of what is left.
const SHARES: usize = 4;
/// Ordinary programs need far less, but with less the heap is short too.
const LEAST_STACK_BYTES: usize = 32 << 20;

thread_local! {
    /// Zero on a thread that was not started here.
    static STACK_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// Runs `work` on a stack that holds any program within the limits on nesting. Nested calls cost nothing, so a
/// caller that parses many programs wraps its whole loop.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if STACK_BYTES.get() > 0 {
        return work();
    }
    let bytes = AddressSpace::limited().map_or(LARGE_STACK_BYTES, |space| LARGE_STACK_BYTES.min(space.free / SHARES));
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, || {
            STACK_BYTES.set(bytes);
            work()
        });
        let worker = worker.unwrap_or_else(|cause| panic!("no thread with a stack of {} MiB: {cause}", bytes >> 20));
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

/// The size of the stack that [`on_large_stack`] gave this thread.
#[doc(hidden)]
pub fn large_stack_bytes() -> usize {
    STACK_BYTES.get()
}

/// Says why the limit on address space leaves too little room to work in, if it does.
#[doc(hidden)]
pub fn check_address_space() -> Result<(), String> {
    match AddressSpace::limited() {
        Some(AddressSpace { limit, free }) if free < SHARES * LEAST_STACK_BYTES => Err(format!(
            "the limit on address space (ulimit -v) of {} KiB is too low: it leaves {} MiB, and {} MiB are needed",
            limit >> 10,
            free >> 20,
            (SHARES * LEAST_STACK_BYTES) >> 20
        )),
        _ => Ok(()),
    }
}

/// In bytes.
struct AddressSpace {
    limit: usize,
    free: usize,
}

impl AddressSpace {
    /// `None` without a limit.
    fn limited() -> Option<Self> {
        let number_after = |file: &str, label: &str| -> Option<usize> {
            fs::read_to_string(file).ok()?.split_once(label)?.1.split_whitespace().next()?.parse().ok()
        };
        let limit = number_after("/proc/self/limits", "Max address space")?;
        let used = number_after("/proc/self/status", "VmSize:")? << 10;
        Some(Self { limit, free: limit.saturating_sub(used) })
    }
}
