//! Re-entrant thin locks. The header names the owner, and the owner keeps its re-entries.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::Thread;
use crate::native::object::Object;
use crate::native::{check, sys};

#[derive(Default)]
pub struct Locks {
    pub acquisitions: Cell<u64>,
    /// How many objects it holds.
    pub held: Cell<usize>,
    /// Locks nest, so the innermost re-entry is the first to end.
    reentered: RefCell<Vec<usize>>,
}

pub fn lock(thread: &Thread, object: Object) {
    check::check_lock(thread, object);
    thread.locks.acquisitions.update(|count| count + 1);
    let owner = &object.header.lock;
    if owner.load(Relaxed) == thread.id {
        return thread.locks.reentered.borrow_mut().push(object.header.address());
    }
    thread.locks.held.update(|count| count + 1);
    if !thread.in_task.get() {
        // No other thread runs.
        return owner.store(thread.id, Relaxed);
    }
    let mut attempts = 0;
    while owner.load(Relaxed) != 0 || owner.compare_exchange(0, thread.id, Acquire, Relaxed).is_err() {
        attempts += 1;
        match attempts {
            0..16 => core::hint::spin_loop(),
            16..24 => thread.blocked(|| _ = sys::sched_yield()),
            _ => thread.blocked(|| _ = sys::usleep(attempts.min(1000))),
        }
    }
}

pub fn unlock(thread: &Thread, object: Object) {
    if thread.locks.reentered.borrow_mut().pop_if(|last| *last == object.header.address()).is_none() {
        thread.locks.held.update(|count| count - 1);
        object.header.lock.store(0, Release);
    }
}
