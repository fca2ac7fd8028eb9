//! Arrays: boxed elements in a row, with holes where there are none, until the holes are too many.

use core::cell::Cell;

use super::key::Key;
use super::{allocate, extra, sparse};
use crate::abi;
use crate::native::cell::header::{CellHeader, ELEMENTS, FRAME_ELEMENTS};
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::cell::table::Quirk;
use crate::native::cell::value::Value;
use crate::native::heap::{self, barrier};
use crate::native::process;
use crate::native::program::{self, descriptor, sizes, table};
use crate::native::thread::Thread;

/// Makes room for at least that many elements, in new storage unless theirs can grow.
#[inline(never)]
fn reallocate(thread: &Thread, array: &'static ArrayCell, capacity: usize) {
    let size = heap::rounded(size_of::<CellHeader>() + capacity * size_of::<Value>()) - size_of::<CellHeader>();
    if !heap::enlarge_storage(thread, array.data.get(), size) {
        let kind = if array.object.header.has(abi::IN_FRAME) { FRAME_ELEMENTS } else { ELEMENTS };
        let data = heap::allocate_storage(thread, kind, size);
        // SAFETY: the new storage is larger.
        unsafe { array.elements().as_ptr().copy_to_nonoverlapping(data as *mut Cell<Value>, array.elements().len()) };
        array.data.set(data);
        barrier::written(thread, &array.object.header);
    }
    array.capacity.set((size / size_of::<Value>()).min(abi::MAX_DENSE_LENGTH as usize) as u32);
}

#[inline]
pub fn reserve(thread: &Thread, array: &'static ArrayCell, length: usize) {
    if length > array.capacity.get() as usize {
        require_length(length);
        let step = if array.len() < sizes().doubled_length { array.len() } else { array.len() / 2 };
        reallocate(thread, array, length.max(array.len() + step.max(sizes().growth_step)));
    }
}

/// Whether an array of this length is dense, where up to `limit` any is.
fn is_short(length: usize, limit: usize) -> bool {
    length <= if program::is_on(abi::TASKS) { abi::MAX_DENSE_LENGTH as usize } else { limit }
}

fn resize_dense(thread: &Thread, array: &'static ArrayCell, length: usize) {
    reserve(thread, array, length);
    let old = array.length.replace(length as u32) as usize;
    array.elements().iter().skip(old).for_each(|element| element.set(Value::HOLE));
}

/// Cuts it, or fills it with holes.
pub fn resize(thread: &Thread, array: &'static ArrayCell, length: usize) {
    if array.is_sparse() {
        sparse::clear(thread, array, length as u32..array.length.get());
    } else if length <= array.capacity.get() as usize || is_short(length, sizes().dense_length) {
        return resize_dense(thread, array, length);
    } else {
        sparse::scatter(thread, array);
    }
    array.length.set(length as u32);
}

/// A hole if there is none. The element is no accessor.
#[inline]
pub fn load(array: &'static ArrayCell, index: usize) -> Value {
    match array.elements().get(index) {
        Some(element) => element.get(),
        None => extra::find(&array.object, Key::Index(index as u32)).map_or(Value::HOLE, |found| found.value.get()),
    }
}

/// Makes or replaces an ordinary element, or a hole past the end.
#[inline]
pub fn store(thread: &Thread, array: &'static ArrayCell, index: usize, value: Value) {
    if index < array.elements().len() || make_room(thread, array, index) {
        array.elements()[index].set(value);
        barrier::stored(thread, &array.object.header, value);
    } else if value != Value::HOLE {
        extra::set(thread, &array.object, Key::Index(index as u32), value, abi::ORDINARY);
    }
}

/// Lengthens the array to hold the index. Returns whether it is dense.
fn make_room(thread: &Thread, array: &'static ArrayCell, index: usize) -> bool {
    let length = array.len().max(index + 1);
    let is_full_enough =
        |count: usize, holes: usize| length <= abi::MAX_DENSE_LENGTH as usize && length <= (count + 1) * holes;
    if array.is_sparse() {
        array.length.set(length as u32);
        let count = array.object.table().map_or(0, |table| table.live.get() as usize);
        let gathers = is_full_enough(count, sizes().holes_per_element / 2) && !array.object.has_quirk(Quirk::Redefined);
        return gathers.then(|| gather(thread, array)).is_some();
    }
    // Counting costs no more than the copy that it decides on.
    let present = || array.elements().iter().filter(|element| element.get() != Value::HOLE).count();
    let stays_dense = index == array.len()
        || length <= array.capacity.get() as usize
        || is_short(length, sizes().dense_indices)
        || is_full_enough(present(), sizes().holes_per_element);
    if stays_dense {
        resize_dense(thread, array, length);
    } else {
        sparse::scatter(thread, array);
        array.length.set(length as u32);
    }
    stays_dense
}

/// Makes a sparse array dense.
#[cold]
fn gather(thread: &Thread, array: &'static ArrayCell) {
    let length = array.length.replace(0);
    resize_dense(thread, array, length as usize);
    for (key, found) in extra::all(&array.object) {
        if let Key::Index(index) = key {
            array.elements()[index as usize].set(found.value.get());
        }
    }
    sparse::clear(thread, array, 0..length);
}

/// For an array whose elements or length are about to get other attributes than the usual ones.
pub fn keep_sparse(thread: &Thread, array: &'static ArrayCell) {
    if !array.is_sparse() {
        sparse::scatter(thread, array);
    }
    super::table::add_quirk(thread, &array.object, Quirk::Redefined);
}

/// The indices of its elements from `first` on, rising.
pub fn indices(array: &'static ArrayCell, first: u32) -> impl DoubleEndedIterator<Item = u32> {
    let mut scattered = if array.is_sparse() { sparse::indices(array, first..array.length.get()) } else { [].into() };
    scattered.sort_unstable();
    let elements = array.elements();
    (first..elements.len() as u32).filter(move |&index| elements[index as usize].get() != Value::HOLE).chain(scattered)
}

fn require_length(length: usize) {
    if length > abi::MAX_DENSE_LENGTH as usize {
        process::unsupported(format_args!("an array of {length} elements"));
    }
}

/// An array whose elements the caller writes before it allocates again.
fn uninitialized(thread: &Thread, shape: i64, length: usize) -> &'static ArrayCell {
    require_length(length);
    let inline = if length <= sizes().inline_elements { length } else { 0 };
    let array = ArrayCell::of(allocate(thread, shape as u32, inline * size_of::<Value>()));
    if inline == length {
        array.data.set(array.object.words().as_ptr_range().end as usize);
        array.capacity.set(length as u32);
    } else {
        reallocate(thread, array, length);
    }
    array.length.set(length as u32);
    array
}

pub fn new_array(thread: &Thread, shape: i64, length: i64) -> Object {
    let array = uninitialized(thread, shape, length as usize);
    array.elements().iter().for_each(|element| element.set(Value::HOLE));
    &array.object
}

pub fn new_sized(thread: &Thread, shape: i64, length: i64) -> Object {
    if is_short(length as usize, sizes().dense_length) {
        return new_array(thread, shape, length);
    }
    let array = ArrayCell::of(allocate(thread, shape as u32, 0));
    array.length.set(length as u32);
    &array.object
}

/// An array of holes, for the runtime's own results.
pub fn with_length(thread: &Thread, length: usize) -> &'static ArrayCell {
    ArrayCell::of(new_array(thread, descriptor().array_shape.into(), length as i64))
}

pub fn array_from(thread: &Thread, shape: i64, count: i64, values: usize) -> Object {
    let values = table(values as *const Value, count.max(0) as u64);
    let array = uninitialized(thread, shape, values.len());
    array.elements().iter().zip(values).for_each(|(element, &value)| element.set(value));
    &array.object
}

pub fn push(thread: &Thread, array: Object, value: Value) {
    let array = ArrayCell::of(array);
    if array.length.get() == u32::MAX {
        require_length(array.len() + 1);
    }
    store(thread, array, array.len(), value);
}

pub fn pop(thread: &Thread, array: Object) -> Value {
    let array = ArrayCell::of(array);
    let Some(last) = array.len().checked_sub(1) else { return Value::UNDEFINED };
    let value = load(array, last);
    resize(thread, array, last);
    value.or_undefined()
}

/// Moves the start of the elements, not the elements. The next growth leaves the gap behind.
pub fn shift(thread: &Thread, array: Object) -> Value {
    let array = ArrayCell::of(array);
    let Some(rest) = array.length.get().checked_sub(1) else { return Value::UNDEFINED };
    let first = load(array, 0);
    if array.is_sparse() {
        sparse::move_elements(thread, array, 0, 1, rest);
        resize(thread, array, rest as usize);
    } else {
        array.length.set(rest);
        array.capacity.update(|capacity| capacity - 1);
        array.data.update(|data| data + size_of::<Value>());
    }
    first.or_undefined()
}

/// The array refers to nothing new afterwards, so the collector need not hear of it.
pub fn move_elements(thread: &Thread, array: Object, to: i64, from: i64, count: i64) {
    let array = ArrayCell::of(array);
    if array.is_sparse() {
        return sparse::move_elements(thread, array, to as u32, from as u32, count as u32);
    }
    let range = |start: i64| &array.elements()[start as usize..][..count as usize];
    // SAFETY: both ranges lie within the elements, and cells may be written through a shared reference.
    unsafe { range(from).as_ptr().copy_to(range(to).as_ptr().cast_mut(), count as usize) };
}

pub fn begin_join(thread: &Thread, array: Object) -> bool {
    let mut joining = thread.joining.borrow_mut();
    let is_new = !joining.contains(&array.header.address());
    joining.extend(is_new.then(|| array.header.address()));
    is_new
}

/// The operand has kept the array alive, and so its address taken.
pub fn end_join(thread: &Thread, _: Object) {
    thread.joining.borrow_mut().pop();
}
