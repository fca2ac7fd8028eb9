//! Concatenation, in amortized constant time for each unit that a loop appends or prepends.
//!
//! A short result is copied. A string that ends where a [`TextBuffer`] is filled to grows in place, since no other
//! string sees the units past its end. Everything else becomes a rope.

use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

use super::{allocate, in_frame, lasting, require_length, view};
use crate::abi;
use crate::native::cell::header::{CellHeader, TEXT};
use crate::native::cell::string::{ROPES, Str, StringCell, copy_leaves};
use crate::native::cell::units::Units;
use crate::native::heap::{self, barrier};
use crate::native::program::sizes;
use crate::native::thread::Thread;

/// Units, with room for more.
#[repr(C)]
struct TextBuffer {
    header: CellHeader,
    /// The address after the units in use. Past `limit` once its string has moved to a larger one.
    end: AtomicUsize,
    limit: usize,
}

impl TextBuffer {
    fn new(thread: &Thread, used: usize, room: usize) -> &'static Self {
        let size = heap::rounded(size_of::<Self>() + used + room) - size_of::<Self>();
        heap::allocate_with(thread, size, |start| Self {
            header: CellHeader::new(TEXT, 0),
            end: AtomicUsize::new(start + used),
            limit: start + size,
        })
    }

    fn of(string: Str) -> Option<&'static Self> {
        let owner = string.owner();
        // SAFETY: the header says what the cell is.
        (owner.shape == TEXT).then(|| unsafe { &*(owner.address() as *const Self) })
    }

    fn start(&self) -> usize {
        self.header.address() + size_of::<Self>()
    }

    /// Takes `size` bytes at `end`, if that is still the end. They may lie past the limit.
    fn claim(&self, thread: &Thread, end: usize, size: usize) -> bool {
        if thread.in_task.get() {
            return self.end.compare_exchange(end, end + size, Relaxed, Relaxed).is_ok();
        }
        let is_end = self.end.load(Relaxed) == end;
        if is_end {
            self.end.store(end + size, Relaxed);
        }
        is_end
    }
}

/// # Safety
///
/// Both strings are flat, and the target has room for them.
#[inline]
unsafe fn copy_both(left: Str, right: Str, target: usize, wide: bool) {
    // SAFETY: the caller's promise.
    unsafe { right.flat_units().copy_to(left.flat_units().copy_to(target, wide), wide) };
}

pub fn concat(thread: &Thread, left: Str, right: Str) -> Str {
    if left.len() == 0 || right.len() == 0 {
        return lasting(thread, if left.len() == 0 { right } else { left });
    }
    let (length, wide) = (left.len() + right.len(), left.is_wide() || right.is_wide());
    if length << usize::from(wide) <= sizes().short_string {
        let string = allocate(thread, length, wide);
        // SAFETY: no rope is this short.
        unsafe { copy_both(left, right, string.tail(), wide) };
        return string;
    }
    require_length(length);
    if !left.is_rope()
        && !right.is_rope()
        && right.len() <= sizes().appended_units
        && let Some(string) = append(thread, left, right, wide)
    {
        return string;
    }
    let halves = [lasting(thread, left), lasting(thread, right)];
    let rope = heap::allocate_with(thread, size_of_val(&halves), |_| StringCell::new(length, wide, 0, 0));
    rope.link(0).set(halves[0].header.address());
    rope.link(1).set(halves[1].header.address());
    rope
}

/// Joins flat strings in a `TextBuffer`, unless that may copy a long string again and again.
fn append(thread: &Thread, left: Str, right: Str, wide: bool) -> Option<Str> {
    let (length, shift) = (left.len() + right.len(), usize::from(wide));
    let (end, size) = (left.data() + (left.len() << usize::from(left.is_wide())), right.len() << shift);
    match TextBuffer::of(left).filter(|text| text.claim(thread, end, size)) {
        Some(text) if end + size <= text.limit && wide == left.is_wide() => {
            // SAFETY: the claim gave this thread the room.
            unsafe { right.flat_units().copy_to(end, wide) };
            return Some(view(thread, &text.header, left.data(), length, wide));
        }
        None if length > sizes().appended_units || left.len() < right.len() => return None,
        _ => {}
    }
    let text = TextBuffer::new(thread, length << shift, length << shift);
    // SAFETY: it was made for them.
    unsafe { copy_both(left, right, text.start(), wide) };
    Some(view(thread, &text.header, text.start(), length, wide))
}

pub fn concat_in(thread: &Thread, buffer: usize, left: Str, right: Str) -> Str {
    const ROOM: usize = (abi::FRAME_STRING_SIZE - abi::STRING_UNITS) as usize;
    let (length, wide) = (left.len() + right.len(), left.is_wide() || right.is_wide());
    if length << usize::from(wide) > ROOM || left.is_rope() || right.is_rope() {
        return concat(thread, left, right);
    }
    let (mut bytes, mut units) = ([0; ROOM], [0; ROOM / 2]);
    let target = if wide { units.as_mut_ptr() as usize } else { bytes.as_mut_ptr() as usize };
    // SAFETY: both are flat, and fit.
    unsafe { copy_both(left, right, target, wide) };
    in_frame(buffer, if wide { Units::Wide(&units[..length]) } else { Units::Narrow(&bytes[..length]) })
}

#[inline]
pub fn flatten(thread: &Thread, string: Str) -> Str {
    if string.is_rope() {
        flatten_rope(thread, string);
    }
    string
}

#[inline(never)]
fn flatten_rope(thread: &Thread, rope: Str) {
    let size = rope.len() << usize::from(rope.is_wide());
    let text = TextBuffer::new(thread, size, 0);
    let _guard = ROPES.lock();
    if rope.is_rope() {
        // SAFETY: the lock is held, and the text was made for it.
        unsafe { copy_leaves(rope, text.start(), rope.is_wide()) };
        rope.link(0).set(text.header.address());
        barrier::written(thread, &rope.header);
        rope.set_data(text.start());
    }
}
