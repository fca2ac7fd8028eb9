//! Room for the recursion that deeply nested source needs.

use std::cell::Cell;
use std::{panic, thread};

/// Address space only: a page costs memory once it is touched.
const LARGE_STACK_BYTES: usize = 1 << 30;

thread_local! {
    static IS_LARGE: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` on a stack that holds any program within the limits on nesting. Nested calls cost nothing, so a
/// caller that parses many programs wraps its whole loop.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if IS_LARGE.get() {
        return work();
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(LARGE_STACK_BYTES).spawn_scoped(scope, || {
            IS_LARGE.set(true);
            work()
        });
        worker.expect("the system starts a thread").join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
