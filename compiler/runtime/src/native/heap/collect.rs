//! When to collect, and the steps of a collection.

use alloc::vec::Vec;
use core::slice;

use super::mark::Marker;
use super::space::{Marks, Space};
use crate::abi;
use crate::native::cell::class::class_size;
use crate::native::cell::header::CellHeader;
use crate::native::cell::route;
use crate::native::process;
use crate::native::program::{self, descriptor, sizes, table};
use crate::native::sys::Monitor;
use crate::native::thread::{self, Allocator, Thread};

/// The nursery grows past this many times its least size only to pay for rescanning old cells.
const AMPLE_NURSERY: usize = 8;
/// Up to there, it has this many bytes for each that the last collection read.
const NURSERY_PER_SURVIVOR: usize = 16;
/// A nursery that was set smaller than usual gains this many bytes at each collection, which bounds their number.
const NURSERY_RECOVERY: usize = 256;

pub struct Heap {
    pub space: Space,
    /// How much may be allocated before the next collection.
    nursery: usize,
    least_nursery: usize,
    /// How much may be old before a collection is a major one.
    old_limit: usize,
    minors_in_a_row: usize,
    /// The static objects that have been written. No other points into the heap.
    statics: Vec<&'static CellHeader>,
    pending: Vec<usize>,
    pub stress: Stress,
}

pub static HEAP: Monitor<Heap> = Monitor::new(Heap {
    space: Space::new(),
    nursery: 0,
    least_nursery: 0,
    old_limit: 0,
    minors_in_a_row: 0,
    statics: Vec::new(),
    pending: Vec::new(),
    stress: Stress { cells: Vec::new(), old_cells: 0, skips: 0, minors_left: 0 },
});

pub fn start() {
    let mut heap = HEAP.lock();
    (heap.nursery, heap.least_nursery, heap.old_limit) = (sizes().nursery, sizes().nursery, sizes().old_space);
}

/// Takes about `size` bytes from the space, after a collection if one is due or nothing is left.
pub fn obtain(thread: &Thread, size: usize, take: impl Fn(&mut Space) -> Option<usize>) -> usize {
    thread.poll();
    let mut heap = HEAP.lock();
    if heap.space.allocated + size > heap.nursery {
        let major = heap.space.old + size > heap.old_limit;
        drop(heap);
        collect(thread, major);
        heap = HEAP.lock();
    }
    let taken = take(&mut heap.space);
    drop(heap);
    taken.unwrap_or_else(|| {
        collect(thread, true);
        let taken = take(&mut HEAP.lock().space);
        taken.unwrap_or_else(|| process::out_of_memory())
    })
}

pub fn collect(thread: &Thread, major: bool) {
    thread.stop_the_world(|| {
        thread.allocator.collections.update(|count| count + 1);
        HEAP.lock().collect(major);
    });
}

/// Gives up the runs, and tells each block how far it was filled.
fn retire(allocator: &Allocator, space: &mut Space) {
    for (class, end) in allocator.block_ends.iter().enumerate().filter(|(_, end)| end.get() != 0) {
        allocator.count(-(allocator.unused(class) as i64), class_size(class));
        space.filled_only_to(end.take(), allocator.runs[class].cursor.take());
        allocator.runs[class].limit.set(0);
    }
}

impl Heap {
    fn collect(&mut self, major: bool) {
        let is_stressed = program::is_on(abi::STRESS);
        let major =
            major || self.minors_in_a_row >= sizes().minor_collections || is_stressed && self.stress.minors_left == 0;
        self.minors_in_a_row = if major { 0 } else { self.minors_in_a_row + 1 };
        if self.least_nursery < abi::Sizes::USUAL.nursery {
            self.least_nursery += NURSERY_RECOVERY;
        }
        thread::all().for_each(|thread| retire(&thread.allocator, &mut self.space));
        route::before_collection(major);
        let existing = Marks::current();
        if major {
            Marks::swap();
        }
        let (root_words, words) = self.mark(existing, major);
        if is_stressed {
            self.stress.after_marking(major, root_words, words);
        }
        if major {
            self.space.sweep_all(existing);
            self.old_limit = sizes().old_space.max(self.space.old + self.space.old / 4 * 3);
        } else {
            self.space.sweep_young();
            // A larger nursery gives more cells the time to die, and spreads the cost of the roots more thinly.
            let ample = (AMPLE_NURSERY * self.least_nursery).max(self.space.old / 4);
            let wanted = (words * 8 * NURSERY_PER_SURVIVOR).min(ample).max(root_words * 8);
            self.nursery = wanted.max(self.nursery - self.nursery / 8);
        }
        self.nursery = self.nursery.max(self.least_nursery);
    }

    /// Returns how many words it read of the roots, the remembered cells included, and in all.
    fn mark(&mut self, existing: Marks, major: bool) -> (usize, usize) {
        let mut marker = Marker::new(&self.space, existing, core::mem::take(&mut self.pending));
        marker.scan(table(descriptor().globals, descriptor().global_count));
        for thread in thread::all() {
            let (top, registers) = thread.saved.get();
            // SAFETY: the thread is stopped, and that is the part of its stack in use.
            marker.scan(unsafe { slice::from_raw_parts(top as *const u64, (thread.stack.base() - top) / 8) });
            marker.scan(&registers.map(|register| register as u64));
            marker.scan(&[thread.exception.get().0]);
            for cell in thread.remembered.borrow_mut().drain(..) {
                if cell.has(abi::STATIC)
                    && let Err(place) = self.statics.binary_search_by_key(&cell.address(), |each| each.address())
                {
                    self.statics.insert(place, cell);
                }
                if !major {
                    marker.trace(cell);
                }
            }
        }
        if major {
            self.statics.iter().for_each(|cell| marker.trace(cell));
        }
        let root_words = marker.words;
        let storage_words = marker.finish();
        self.pending = marker.pending;
        (root_words + storage_words, marker.words)
    }
}

/// The state of a program that collects at every allocation.
///
/// The cost is bounded, so that any program can run this way: allocations are let through in proportion to roots
/// beyond [`Stress::WORDS_PER_ALLOCATION`], and major collections are spaced in proportion to the heap.
pub struct Stress {
    /// The address and size of every cell that may be alive, the old ones first.
    cells: Vec<(usize, usize)>,
    old_cells: usize,
    skips: usize,
    minors_left: usize,
}

impl Stress {
    const WORDS_PER_ALLOCATION: usize = 2048;
    /// Makes a shape, a length and a pointer that are all far out of range.
    const POISON: u8 = 0xDB;

    pub fn is_due(&mut self) -> bool {
        let is_due = self.skips == 0;
        self.skips = self.skips.saturating_sub(1);
        is_due
    }

    pub fn note(&mut self, address: usize, size: usize) {
        self.cells.push((address, size));
    }

    fn after_marking(&mut self, major: bool, root_words: usize, words: usize) {
        let marks = Marks::current();
        let first = if major { 0 } else { self.old_cells };
        for (address, size) in self.cells.extract_if(first.., |&mut (address, _)| !marks.is_set(address)) {
            // SAFETY: the cell is dead.
            unsafe { (address as *mut u8).write_bytes(Self::POISON, size) };
        }
        self.old_cells = self.cells.len();
        self.skips = root_words / Self::WORDS_PER_ALLOCATION;
        // At least one minor collection follows, for only those depend on the barrier.
        self.minors_left = if major { 1 + words / 64 } else { self.minors_left - 1 };
    }
}
