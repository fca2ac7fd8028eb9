//! Arrays whose elements are in their table, so that they cost what they hold.

use alloc::vec::Vec;
use core::ops::Range;

use super::key::Key;
use super::{extra, table};
use crate::abi;
use crate::native::cell::object::ArrayCell;
use crate::native::cell::value::Value;
use crate::native::heap::keep_alive;
use crate::native::thread::Thread;

/// Moves the elements of a dense array to its table.
pub fn scatter(thread: &Thread, array: &'static ArrayCell) {
    for (index, element) in (0..).zip(array.elements()).filter(|(_, element)| element.get() != Value::HOLE) {
        table::insert(thread, &array.object, Key::Index(index), element.get(), abi::ORDINARY);
    }
    array.capacity.set(0);
    array.data.set(0);
    keep_alive(&array.object.header);
}

/// Those that are present, in no order. It takes as long as the shorter of the range and the table.
pub fn indices(array: &'static ArrayCell, range: Range<u32>) -> Vec<u32> {
    let Some(table) = array.object.table() else { return Vec::new() };
    if range.len() <= table.entries().len() {
        return range.filter(|&index| table::find(&array.object, Key::Index(index)).is_some()).collect();
    }
    let all = table.entries().iter().filter_map(|entry| Key::index_of(entry.key.get()));
    all.filter(|index| range.contains(index)).collect()
}

pub fn clear(thread: &Thread, array: &'static ArrayCell, range: Range<u32>) {
    if let Some(table) = array.object.table() {
        indices(array, range).into_iter().for_each(|index| table::unlink(table, Key::Index(index)));
        table::tidy(thread, &array.object);
    }
}

pub fn move_elements(thread: &Thread, array: &'static ArrayCell, to: u32, from: u32, count: u32) {
    let object = &array.object;
    let mut sources = indices(array, from..from + count);
    // No element is overwritten before it has been read.
    sources.sort_unstable_by_key(|&index| if to < from { index } else { !index });
    let is_present = |index| table::find(object, Key::Index(index)).is_some();
    let mut emptied = indices(array, to..to + count);
    emptied.retain(|&index| !is_present(index - to + from));
    for index in sources {
        let value = extra::find(object, Key::Index(index)).expect("it is listed").value.get();
        extra::set(thread, object, Key::Index(index - from + to), value, abi::ORDINARY);
    }
    emptied.into_iter().for_each(|index| extra::remove(thread, object, Key::Index(index)));
}
