//! The allocator of `playfuzz`: mimalloc, behind stacks of the blocks that were freed last.
//!
//! mimalloc hands out all the free blocks of a page before it comes back to one that was just freed, so nearly every
//! allocation misses the cache. Passes make and drop small tables all the time, and the latest block is still warm.

#![expect(unsafe_code, reason = "an allocator deals in raw memory")]

use std::alloc::{GlobalAlloc, Layout};
use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
use std::cell::Cell;
use std::ptr;

use mimalloc::MiMalloc;

const ALIGNMENT: usize = 16;
const LARGEST_BLOCK: usize = 256 << 10;
const KEPT_BYTES_OF_A_CLASS: usize = 1 << 20;

/// Requests of about the same size. Their blocks all have the largest, so any of them can serve the next.
#[derive(Clone, Copy, PartialEq)]
struct SizeClass {
    index: usize,
    bytes: usize,
}

impl SizeClass {
    const COUNT: usize = Self::holding(LARGEST_BLOCK).index + 1;

    /// Steps of 16 bytes, and from 128 on four to each doubling.
    #[inline]
    const fn holding(bytes: usize) -> Self {
        let last = bytes.saturating_sub(1);
        let step = (last | 64).ilog2() as usize - 2;
        Self { index: 4 * (step - 4) + (last >> step), bytes: ((last >> step) + 1) << step }
    }

    #[inline]
    fn of(bytes: usize, alignment: usize) -> Option<Self> {
        (bytes <= LARGEST_BLOCK && alignment <= ALIGNMENT).then(|| Self::holding(bytes))
    }

    #[inline]
    fn layout(self) -> Layout {
        Layout::from_size_align(self.bytes, ALIGNMENT).expect("a small size")
    }
}

/// Free blocks of one class. A list that ran through the blocks would have to wait for each cold one.
struct FreeBlocks {
    slots: Cell<&'static [Cell<*mut u8>]>,
    count: Cell<usize>,
}

impl FreeBlocks {
    #[inline]
    fn push(&self, block: *mut u8) -> Option<()> {
        self.slots.get().get(self.count.get())?.set(block);
        self.count.update(|count| count + 1);
        Some(())
    }

    #[inline]
    fn pop(&self) -> Option<*mut u8> {
        self.count.set(self.count.get().checked_sub(1)?);
        let (block, below) = self.slots.get()[..=self.count.get()].split_last()?;
        if let Some(next) = below.last() {
            // SAFETY: every x86-64 has the instruction, and it is only a hint.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(next.get().cast()) }
        }
        Some(block.get())
    }
}

thread_local! {
    static FREE: [FreeBlocks; SizeClass::COUNT] =
        const { [const { FreeBlocks { slots: Cell::new(&[]), count: Cell::new(0) } }; SizeClass::COUNT] };
}

/// Other threads keep no blocks. Nothing gives back those of this one, so it should last as long as its process.
/// Call it once.
pub fn recycle_on_this_thread() {
    for class in std::iter::successors(SizeClass::of(1, 1), |class| SizeClass::of(class.bytes + 1, 1)) {
        let slots = vec![Cell::new(ptr::null_mut()); KEPT_BYTES_OF_A_CLASS / class.bytes].leak();
        FREE.with(|all| all[class.index].slots.set(slots));
    }
}

pub struct Recycler;

// SAFETY: a block is mimalloc's, and has the layout of its class if it has one. On a stack it belongs to that thread alone.
unsafe impl GlobalAlloc for Recycler {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let class = SizeClass::of(layout.size(), layout.align());
        let kept = class.and_then(|class| FREE.with(|all| all[class.index].pop()));
        // SAFETY: neither the caller's layout nor that of a class is empty.
        kept.unwrap_or_else(|| unsafe { MiMalloc.alloc(class.map_or(layout, SizeClass::layout)) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let class = SizeClass::of(layout.size(), layout.align());
        if class.and_then(|class| FREE.with(|all| all[class.index].push(block))).is_none() {
            // SAFETY: `alloc` asked for that layout.
            unsafe { MiMalloc.dealloc(block, class.map_or(layout, SizeClass::layout)) }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        match (SizeClass::of(layout.size(), layout.align()), SizeClass::of(bytes, layout.align())) {
            // SAFETY: the caller's promise.
            (None, None) => unsafe { MiMalloc.realloc(block, layout, bytes) },
            (old, new) if old == new => block,
            // SAFETY: the caller promises that the new layout is valid. Both blocks hold what is copied.
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(bytes, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, layout.size().min(bytes));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_size_has_the_smallest_class_that_holds_it() {
        let mut class = SizeClass { index: 0, bytes: ALIGNMENT };
        for bytes in 1..=LARGEST_BLOCK {
            let next = SizeClass::holding(bytes);
            assert!(if bytes <= class.bytes { next == class } else { next.index == class.index + 1 }, "{bytes}");
            assert!(bytes <= next.bytes && next.bytes.is_multiple_of(ALIGNMENT), "{bytes}");
            class = next;
        }
    }

    #[test]
    fn a_block_keeps_its_contents_as_it_grows_and_is_the_next_to_be_used() {
        recycle_on_this_thread();
        let layout = |bytes| Layout::from_size_align(bytes, 8).unwrap();
        // SAFETY: each block is used within its size, and freed with it.
        unsafe {
            let first = Recycler.alloc(layout(8));
            first.cast::<u64>().write(7);
            let (mut block, mut size) = (first, 8);
            for bytes in [16, 100, LARGEST_BLOCK, LARGEST_BLOCK + 1, 4 * LARGEST_BLOCK, 24] {
                (block, size) = (Recycler.realloc(block, layout(size), bytes), bytes);
                assert_eq!(block.cast::<u64>().read(), 7);
            }
            Recycler.dealloc(block, layout(size));
            assert_eq!([Recycler.alloc(layout(32)), Recycler.alloc(layout(1))], [block, first]);
        }
    }
}
