//! The memory of the runtime's own vectors and strings, which the collector does not see.

use core::alloc::{GlobalAlloc, Layout};
use core::ptr::null_mut;

use super::out_of_memory;
use crate::native::sys::{free, realloc};

struct Malloc;

#[cfg_attr(embedded, global_allocator)]
#[cfg_attr(not(embedded), expect(dead_code, reason = "clippy reads this as part of playc, which has its own"))]
static MALLOC: Malloc = Malloc;

// SAFETY: the C allocator aligns to 16, which no type here exceeds.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: `realloc` takes null.
        unsafe { self.realloc(null_mut(), layout, layout.size()) }
    }

    unsafe fn realloc(&self, old: *mut u8, _: Layout, size: usize) -> *mut u8 {
        // SAFETY: the pointer came from here.
        let new = unsafe { realloc(old, size) };
        if new.is_null() { out_of_memory() } else { new }
    }

    unsafe fn dealloc(&self, memory: *mut u8, _: Layout) {
        // SAFETY: the pointer came from here.
        unsafe { free(memory) }
    }
}
