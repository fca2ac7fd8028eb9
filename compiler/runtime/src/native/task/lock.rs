//! Re-entrant thin locks. The header names the owner, and the owner keeps its re-entries.

use core::sync::atomic::AtomicU16;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::native::cell::object::Object;
use crate::native::sys::Monitor;
use crate::native::thread::Thread;
use crate::native::{check, sys};

/// Set beside the owner's number while a thread is parked until the lock is free.
const AWAITED: u16 = 1 << 15;

static PARKING: Monitor<()> = Monitor::new(());

pub fn lock(thread: &Thread, object: Object) {
    check::check_lock(thread, object);
    thread.locks.acquisitions.update(|count| count + 1);
    let owner = &object.header.lock;
    if owner.load(Relaxed) & !AWAITED == thread.id {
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
            24..100 => thread.blocked(|| _ = sys::usleep(attempts)),
            _ => thread.blocked(|| park(owner)),
        }
    }
}

/// Takes no processor time, which is also how a harness tells a deadlock from a slow run.
fn park(owner: &AtomicU16) {
    let mark = |held| (held != 0).then_some(held | AWAITED);
    PARKING.lock().wait_until(|()| owner.fetch_update(Relaxed, Relaxed, mark).is_err());
}

pub fn unlock(thread: &Thread, object: Object) {
    if thread.locks.reentered.borrow_mut().pop_if(|last| *last == object.header.address()).is_none() {
        thread.locks.held.update(|count| count - 1);
        if !thread.in_task.get() {
            object.header.lock.store(0, Relaxed);
        } else if object.header.lock.swap(0, Release) & AWAITED != 0 {
            PARKING.lock().notify();
        }
    }
}
