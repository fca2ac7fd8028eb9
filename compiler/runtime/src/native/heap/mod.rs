//! The heap: non-moving, and generational by sticky marks.
//!
//! It is made of blocks, each of cells of one size. A thread bumps a cursor through a run of free cells of each size.
//! A cell's mark stays set after a collection, so marked means old: a minor collection traces only from the roots and
//! from the old cells that the barrier saw written, and a major one starts with no marks.

pub mod barrier;
mod collect;
pub mod frames;
mod mark;
mod space;
mod stubs;

use self::collect::HEAP;
use super::cell::class::{class_of, class_size};
use super::cell::header::CellHeader;
use super::program;
use super::thread::{Allocator, Thread};
use crate::abi;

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
pub fn keep_alive(cell: &CellHeader) {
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
    allocate_with(thread, size.max(8), |_| CellHeader::new(kind, 0)).address() + size_of::<CellHeader>()
}

/// Tries to give what `allocate_storage` returned `size` bytes where it is. Any other address fails.
pub fn enlarge_storage(thread: &Thread, storage: usize, size: usize) -> bool {
    let cell = storage.wrapping_sub(size_of::<CellHeader>());
    let gained = (size > space::BLOCK_SIZE).then(|| HEAP.lock().space.enlarge(cell, size_of::<CellHeader>() + size));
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
    while run.cursor.get() + class_size(class) > run.limit.get() && !advance(allocator, class) {
        let block = collect::obtain(thread, space::BLOCK_SIZE, |space| space.take_block(class));
        run.cursor.set(block);
        run.limit.set(block);
        allocator.block_ends[class].set(block + space::BLOCK_SIZE);
    }
    run.cursor.replace(run.cursor.get() + class_size(class))
}

/// Opens the next run in the block that the class is working through.
fn advance(allocator: &Allocator, class: usize) -> bool {
    let (run, size) = (&allocator.runs[class], class_size(class));
    let Some(free) = space::next_run(run.cursor.get()..allocator.block_ends[class].get(), size) else { return false };
    // One cell at a time sends every allocation down the slow path.
    let limit = if program::is_on(abi::STRESS) { free.start + size } else { free.end };
    run.cursor.set(free.start);
    run.limit.set(limit);
    allocator.count(allocator.unused(class) as i64, size);
    true
}
