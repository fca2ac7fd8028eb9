//! The runs of free cells that a thread allocates from. The heap opens them.

use core::cell::Cell;

use crate::native::cell::class::{CLASS_COUNT, class_size};

#[repr(C)]
pub struct FreeRun {
    pub cursor: Cell<usize>,
    pub limit: Cell<usize>,
}

/// A thread's share of the heap.
#[repr(C)]
pub struct Allocator {
    pub runs: [FreeRun; CLASS_COUNT],
    /// The end of the block that each run is in, or zero.
    pub block_ends: [Cell<usize>; CLASS_COUNT],
    /// These count whole runs as they are opened.
    objects: Cell<u64>,
    pub bytes: Cell<u64>,
    pub collections: Cell<u64>,
}

impl Allocator {
    pub fn new() -> Self {
        Self {
            runs: [const { FreeRun { cursor: Cell::new(0), limit: Cell::new(0) } }; CLASS_COUNT],
            block_ends: [const { Cell::new(0) }; CLASS_COUNT],
            objects: Cell::new(0),
            bytes: Cell::new(0),
            collections: Cell::new(0),
        }
    }

    pub fn count(&self, objects: i64, size: usize) {
        self.objects.update(|total| total.wrapping_add_signed(objects));
        self.bytes.update(|total| total.wrapping_add_signed(objects * size as i64));
    }

    /// How many cells a run has left.
    pub fn unused(&self, class: usize) -> usize {
        let run = &self.runs[class];
        (run.limit.get() - run.cursor.get()).checked_div(class_size(class)).unwrap_or(0)
    }

    pub fn add_to(&self, counts: &mut RunCounts) {
        let unused = || (0..CLASS_COUNT).map(|class| (self.unused(class) as u64, class_size(class) as u64));
        counts.objects += self.objects.get() - unused().map(|(cells, _)| cells).sum::<u64>();
        counts.bytes += self.bytes.get() - unused().map(|(cells, size)| cells * size).sum::<u64>();
        counts.collections += self.collections.get();
    }
}

#[derive(Default)]
pub struct RunCounts {
    pub objects: u64,
    pub bytes: u64,
    pub locks: u64,
    pub collections: u64,
}
