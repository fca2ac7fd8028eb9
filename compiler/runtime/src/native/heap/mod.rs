//! The heap: non-moving, and generational by sticky marks.
//!
//! It is made of blocks, each of cells of one size. A thread bumps a cursor through a run of free cells of each size.
//! A cell's mark stays set after a collection, so marked means old: a minor collection traces only from the roots and
//! from the old cells that the barrier saw written, and a major one starts with no marks.

mod collect;
mod mark;
mod space;
mod stubs;

use core::cell::Cell;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU8, AtomicU16};

use self::collect::HEAP;
use self::space::{CLASS_COUNT, class_of, class_size};
use super::thread::{Counts, Thread};
use super::value::Value;
use super::{check, program};
use crate::abi;

// What stands in place of a shape in the cells that are neither objects nor strings.

/// A table of properties.
pub const TABLE: u32 = abi::STRING_SHAPE - 1;
/// The elements of an array, which traces those that are in use.
pub const ELEMENTS: u32 = abi::STRING_SHAPE - 2;
/// The elements of an array in a frame, which has no barrier and is never traced.
pub const FRAME_ELEMENTS: u32 = abi::STRING_SHAPE - 3;
/// The elements of typed arrays.
pub const BYTES: u32 = abi::STRING_SHAPE - 4;
/// The units of strings, with room to append.
pub const TEXT: u32 = abi::STRING_SHAPE - 5;

/// The first word of every cell.
#[repr(C, align(8))]
pub struct Header {
    pub shape: u32,
    watched: AtomicU8,
    pub flags: AtomicU8,
    pub lock: AtomicU16,
}

impl Header {
    pub const fn new(shape: u32, flags: u8) -> Self {
        Self { shape, watched: AtomicU8::new(0), flags: AtomicU8::new(flags), lock: AtomicU16::new(0) }
    }

    pub fn address(&self) -> usize {
        core::ptr::from_ref(self) as usize
    }

    pub fn has(&self, flag: u8) -> bool {
        self.flags.load(Relaxed) & flag != 0
    }

    /// Whether the collector must hear of the next store.
    pub fn is_watched(&self) -> bool {
        self.watched.load(Relaxed) != 0
    }

    /// The barrier, for a store of a pointer into this cell or its elements.
    pub fn written(&'static self, thread: &Thread) {
        if self.is_watched() {
            remember(thread, self);
        }
    }

    /// The barrier, for a store of any value into this object or its elements.
    pub fn stored(&'static self, thread: &Thread, value: Value) {
        if value.pointer().is_some() {
            check::check_own_store(thread, self, value);
            self.written(thread);
        }
    }
}

#[inline(never)]
extern "C" fn remember(thread: &Thread, cell: &'static Header) {
    cell.watched.store(0, Relaxed);
    thread.remembered.borrow_mut().push(cell);
}

#[repr(C)]
struct Run {
    cursor: Cell<usize>,
    limit: Cell<usize>,
}

/// A thread's share of the heap.
#[repr(C)]
pub struct Allocator {
    runs: [Run; CLASS_COUNT],
    /// The end of the block that each run is in, or zero.
    block_ends: [Cell<usize>; CLASS_COUNT],
    /// These count whole runs as they are opened.
    objects: Cell<u64>,
    bytes: Cell<u64>,
    collections: Cell<u64>,
}

impl Allocator {
    pub fn new() -> Self {
        Self {
            runs: [const { Run { cursor: Cell::new(0), limit: Cell::new(0) } }; CLASS_COUNT],
            block_ends: [const { Cell::new(0) }; CLASS_COUNT],
            objects: Cell::new(0),
            bytes: Cell::new(0),
            collections: Cell::new(0),
        }
    }

    fn count(&self, objects: i64, size: usize) {
        self.objects.update(|total| total.wrapping_add_signed(objects));
        self.bytes.update(|total| total.wrapping_add_signed(objects * size as i64));
    }

    /// How many cells a run has left.
    fn unused(&self, class: usize) -> usize {
        let run = &self.runs[class];
        (run.limit.get() - run.cursor.get()).checked_div(class_size(class)).unwrap_or(0)
    }

    pub fn add_to(&self, counts: &mut Counts) {
        let unused = || (0..CLASS_COUNT).map(|class| (self.unused(class) as u64, class_size(class) as u64));
        counts.objects += self.objects.get() - unused().map(|(cells, _)| cells).sum::<u64>();
        counts.bytes += self.bytes.get() - unused().map(|(cells, size)| cells * size).sum::<u64>();
        counts.collections += self.collections.get();
    }

    /// Opens the next run in the block that the class is working through.
    fn advance(&self, class: usize) -> bool {
        let (run, size) = (&self.runs[class], class_size(class));
        let Some(free) = space::next_run(run.cursor.get()..self.block_ends[class].get(), size) else { return false };
        // One cell at a time sends every allocation down the slow path.
        let limit = if program::is_on(abi::STRESS) { free.start + size } else { free.end };
        run.cursor.set(free.start);
        run.limit.set(limit);
        self.count(self.unused(class) as i64, size);
        true
    }

    /// Gives up the runs, and tells each block how far it was filled.
    fn retire(&self, space: &mut space::Space) {
        for (class, end) in self.block_ends.iter().enumerate().filter(|(_, end)| end.get() != 0) {
            self.count(-(self.unused(class) as i64), class_size(class));
            space.filled_only_to(end.take(), self.runs[class].cursor.take());
            self.runs[class].limit.set(0);
        }
    }
}

pub fn start() {
    space::start();
    collect::start();
}

/// Whether a cell, which may lie outside the heap, was allocated since the last collection.
pub fn is_young(cell: usize) -> bool {
    let marks = space::Marks::current();
    marks.covers(cell) && !marks.is_set(cell)
}

/// The size of the cell that a request gets.
pub fn rounded(size: usize) -> usize {
    class_of(size).map_or(size.next_multiple_of(space::BLOCK_SIZE), class_size)
}

/// Keeps a cell alive up to here, for code that holds its parts where the collector does not look.
pub fn keep_alive(cell: &Header) {
    core::hint::black_box(cell);
}

/// Uninitialized memory, at least 16 bytes. The caller makes it a valid cell before it allocates again.
#[inline]
pub fn allocate(thread: &Thread, size: usize) -> usize {
    if size <= abi::MAX_INLINE_SIZE as usize {
        let run = &thread.allocator.runs[size.div_ceil(8)];
        let next = run.cursor.get() + size.next_multiple_of(8);
        if next <= run.limit.get() {
            return run.cursor.replace(next);
        }
    }
    allocate_slowly(thread, size)
}

/// A cell that starts with `head`, and has `tail` more bytes for the caller to initialize.
#[inline]
pub fn allocate_with<T>(thread: &Thread, tail: usize, head: impl FnOnce(usize) -> T) -> &'static T {
    let address = allocate(thread, size_of::<T>() + tail);
    // SAFETY: the cell is large enough, aligned, and nobody else's.
    unsafe {
        (address as *mut T).write(head(address + size_of::<T>()));
        &*(address as *const T)
    }
}

/// A cell of a header and `size` uninitialized bytes. Returns the address of those.
pub fn allocate_storage(thread: &Thread, kind: u32, size: usize) -> usize {
    allocate_with(thread, size.max(8), |_| Header::new(kind, 0)).address() + size_of::<Header>()
}

/// Tries to give what `allocate_storage` returned `size` bytes where it is. Any other address fails.
pub fn enlarge_storage(thread: &Thread, storage: usize, size: usize) -> bool {
    let cell = storage.wrapping_sub(size_of::<Header>());
    let gained = (size > space::BLOCK_SIZE).then(|| HEAP.lock().space.enlarge(cell, size_of::<Header>() + size));
    gained.flatten().inspect(|&bytes| thread.allocator.bytes.update(|total| total + bytes as u64)).is_some()
}

#[inline(never)]
extern "C" fn allocate_slowly(thread: &Thread, size: usize) -> usize {
    if !program::is_on(abi::STRESS) {
        return allocate_any(thread, size);
    }
    if HEAP.lock().stress.is_due() {
        collect::collect(thread, false);
    }
    let address = allocate_any(thread, size);
    HEAP.lock().stress.note(address, size);
    address
}

fn allocate_any(thread: &Thread, size: usize) -> usize {
    let allocator = &thread.allocator;
    let Some(class) = class_of(size) else {
        let address = collect::obtain(thread, size, |space| space.take_large(size));
        allocator.count(1, rounded(size));
        return address;
    };
    let run = &allocator.runs[class];
    while run.cursor.get() + class_size(class) > run.limit.get() && !allocator.advance(class) {
        let block = collect::obtain(thread, space::BLOCK_SIZE, |space| space.take_block(class));
        run.cursor.set(block);
        run.limit.set(block);
        allocator.block_ends[class].set(block + space::BLOCK_SIZE);
    }
    run.cursor.replace(run.cursor.get() + class_size(class))
}
