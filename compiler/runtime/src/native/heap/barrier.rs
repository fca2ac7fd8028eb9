//! The write barrier, which tells the collector of the old cells that may point to young ones.

use super::frames::check_own_store;
use crate::native::cell::header::CellHeader;
use crate::native::cell::value::Value;
use crate::native::thread::Thread;

/// For a store of a pointer into the cell or its elements.
pub fn written(thread: &Thread, cell: &'static CellHeader) {
    if cell.is_watched() {
        remember(thread, cell);
    }
}

/// For a store of any value into an object or its elements.
#[inline(always)]
pub fn stored(thread: &Thread, cell: &'static CellHeader, value: Value) {
    stored_in(thread, cell, cell, value);
}

/// The same, for a cell that belongs to `owner`.
#[inline(always)]
pub fn stored_in(thread: &Thread, owner: &'static CellHeader, cell: &'static CellHeader, value: Value) {
    if value.pointer().is_some() {
        check_own_store(thread, owner, value);
        written(thread, cell);
    }
}

#[inline(never)]
pub(super) extern "C" fn remember(thread: &Thread, cell: &'static CellHeader) {
    cell.set_watched(false);
    thread.remembered.borrow_mut().push(cell);
}
