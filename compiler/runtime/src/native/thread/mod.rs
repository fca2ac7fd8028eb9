//! Threads, and stopping them all for a collection.
//!
//! A thread is running or blocked. A blocked thread has saved its registers and touches no object, so the world is
//! stopped once the collector is the only thread that runs.

mod allocator;
mod stack;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::arch::asm;
use core::cell::{Cell, RefCell};
use core::mem::offset_of;
use core::ptr::null_mut;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicPtr};

pub use self::allocator::{Allocator, RunCounts};
use super::cell::header::CellHeader;
use super::cell::route::Routes;
use super::cell::value::Value;
use super::program::descriptor;
use super::sys::{self, Monitor};
use crate::abi;

/// Only its own thread touches this, and the collector while that thread is blocked.
#[repr(C)]
pub struct Thread {
    pub exception: Cell<Value>,
    poll: AtomicBool,
    pub is_tampered: AtomicBool,
    shapes: *const abi::Shape,
    pub allocator: Allocator,
    pub routes: &'static Routes,
    /// Never zero.
    pub id: u16,
    pub stack: stack::Stack,
    /// The stack pointer and the callee-saved registers, as they were when it last blocked or collected.
    pub saved: Cell<(usize, [usize; 6])>,
    /// The old and static objects that it has written since the last collection.
    pub remembered: RefCell<Vec<&'static CellHeader>>,
    pub trace: Cell<Backtrace>,
    pub in_task: Cell<bool>,
    pub random: Cell<u64>,
    /// The addresses of the arrays whose `join` is in progress.
    pub joining: RefCell<Vec<usize>>,
    pub locks: HeldLocks,
    pub matching: RefCell<MatchMemory>,
    /// The thread that was registered before it.
    older: Option<&'static Thread>,
}

const _: () = {
    assert!(offset_of!(Thread, exception) == abi::THREAD_EXCEPTION as usize);
    assert!(offset_of!(Thread, poll) == abi::THREAD_POLL as usize);
    assert!(offset_of!(Thread, is_tampered) == abi::THREAD_TAMPERED as usize);
    assert!(offset_of!(Thread, shapes) == abi::THREAD_SHAPES as usize);
    assert!(offset_of!(Thread, allocator) == abi::run_cursor(0) as usize);
};

/// The innermost return addresses at a throw; then zeros.
pub type Backtrace = [usize; 16];

#[derive(Default)]
pub struct HeldLocks {
    pub acquisitions: Cell<u64>,
    /// How many objects it holds.
    pub held: Cell<usize>,
    /// Locks nest, so the innermost re-entry is the first to end.
    pub reentered: RefCell<Vec<usize>>,
}

/// What one match of a pattern leaves to the next.
#[derive(Default)]
pub struct MatchMemory {
    /// The captures come first.
    pub registers: Vec<u32>,
    pub trail: Vec<[u32; 3]>,
}

struct World {
    running: usize,
    stopping: bool,
}

static WORLD: Monitor<World> = Monitor::new(World { running: 0, stopping: false });
/// A list that needs no lock, because a signal handler reads it.
static NEWEST: AtomicPtr<Thread> = AtomicPtr::new(null_mut());

pub fn all() -> impl Iterator<Item = &'static Thread> {
    // SAFETY: threads are never freed.
    core::iter::successors(unsafe { NEWEST.load(Acquire).as_ref() }, |thread| thread.older)
}

impl Thread {
    /// A new thread, which counts as running. Only the main thread calls this, while no task runs.
    /// Nothing, if there is no memory for its stack.
    pub fn register() -> Option<&'static Self> {
        let older = all().next();
        let thread = Box::leak(Box::new(Self {
            exception: Cell::new(Value::UNDEFINED),
            poll: AtomicBool::new(false),
            is_tampered: AtomicBool::new(older.is_some_and(|older| older.is_tampered.load(Relaxed))),
            shapes: descriptor().shapes,
            allocator: Allocator::new(),
            // SAFETY: zeros are an empty table.
            routes: unsafe { sys::calloc(1, size_of::<Routes>()).cast::<Routes>().as_ref() }?,
            id: older.map_or(1, |older| older.id + 1),
            stack: stack::Stack::new()?,
            saved: Cell::default(),
            remembered: RefCell::default(),
            trace: Cell::default(),
            in_task: Cell::new(false),
            random: Cell::new(0),
            joining: RefCell::default(),
            locks: HeldLocks::default(),
            matching: RefCell::default(),
            older,
        }));
        WORLD.lock().running += 1;
        NEWEST.store(thread, Release);
        Some(thread)
    }

    /// Makes the calling thread this one, for good.
    pub fn run(&'static self, body: extern "C" fn(&'static Self) -> !) -> ! {
        self.stack.switch(self, body)
    }

    /// Runs `action` while every pointer that the callers hold is on the stack or in `saved`.
    #[inline(never)]
    fn with_registers_saved(&self, action: &mut dyn FnMut()) {
        let mut registers = [0; 6];
        let top;
        // SAFETY: writes only the array.
        unsafe {
            asm!(
                "mov [rdi], rbx", "mov [rdi + 8], rbp", "mov [rdi + 16], r12",
                "mov [rdi + 24], r13", "mov [rdi + 32], r14", "mov [rdi + 40], r15",
                "mov rax, rsp",
                in("rdi") registers.as_mut_ptr(),
                out("rax") top,
            );
        }
        self.saved.set((top, registers));
        action();
        // A tail call would give up this frame, which holds the registers that the function itself has saved.
        core::hint::black_box(&registers);
    }

    /// Runs `wait`, which must touch no object, and lets other threads collect meanwhile.
    pub fn blocked(&self, mut wait: impl FnMut()) {
        self.with_registers_saved(&mut || {
            let mut world = WORLD.lock();
            world.running -= 1;
            world.notify();
            drop(world);
            wait();
            let mut world = WORLD.lock();
            world.wait_until(|world| !world.stopping);
            world.running += 1;
        });
    }

    pub fn poll(&self) {
        if self.poll.load(Relaxed) {
            self.blocked(|| {});
        }
    }

    /// Runs `collect` with all other threads blocked; or, if another thread was first, waits for its collection.
    pub fn stop_the_world(&self, mut collect: impl FnMut()) {
        self.with_registers_saved(&mut || {
            let mut world = WORLD.lock();
            if world.stopping {
                return;
            }
            world.stopping = true;
            all().for_each(|thread| thread.poll.store(true, Relaxed));
            world.wait_until(|world| world.running == 1);
            collect();
            all().for_each(|thread| thread.poll.store(false, Relaxed));
            world.stopping = false;
            world.notify();
        });
        self.poll();
    }
}

pub fn counts() -> RunCounts {
    let mut counts = RunCounts::default();
    for thread in all() {
        thread.allocator.add_to(&mut counts);
        counts.locks += thread.locks.acquisitions.get();
    }
    counts
}
