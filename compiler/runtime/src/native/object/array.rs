//! Arrays: boxed elements in a row, with holes where there are none.

use core::cell::Cell;

use super::allocate;
use crate::abi;
use crate::native::cell::header::{CellHeader, ELEMENTS, FRAME_ELEMENTS};
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::cell::value::Value;
use crate::native::heap::{self, barrier};
use crate::native::process;
use crate::native::program::{descriptor, sizes, table};
use crate::native::thread::Thread;

/// Makes room for at least that many elements, in new storage unless theirs can grow.
#[inline(never)]
fn reallocate(thread: &Thread, array: &'static ArrayCell, capacity: usize) {
    let size = heap::rounded(size_of::<CellHeader>() + capacity * size_of::<Value>()) - size_of::<CellHeader>();
    if !heap::enlarge_storage(thread, array.data.get(), size) {
        let kind = if array.object.header.has(abi::IN_FRAME) { FRAME_ELEMENTS } else { ELEMENTS };
        let data = heap::allocate_storage(thread, kind, size);
        // SAFETY: the new storage is larger.
        unsafe { array.elements().as_ptr().copy_to_nonoverlapping(data as *mut Cell<Value>, array.len()) };
        array.data.set(data);
        barrier::written(thread, &array.object.header);
    }
    array.capacity.set((size / size_of::<Value>()).min(abi::MAX_ARRAY_LENGTH as usize) as u32);
}

#[inline]
fn reserve(thread: &Thread, array: &'static ArrayCell, length: usize) {
    if length > array.capacity.get() as usize {
        require_length(length);
        let step = if array.len() < sizes().doubled_length { array.len() } else { array.len() / 2 };
        reallocate(thread, array, length.max(array.len() + step.max(sizes().growth_step)));
    }
}

/// Cuts it, or fills it with holes.
pub fn resize(thread: &Thread, array: &'static ArrayCell, length: usize) {
    reserve(thread, array, length);
    let old = array.length.replace(length as u32) as usize;
    array.elements().iter().skip(old).for_each(|element| element.set(Value::HOLE));
}

#[inline]
pub fn store(thread: &Thread, array: &'static ArrayCell, index: usize, value: Value) {
    if index >= array.len() {
        resize(thread, array, index + 1);
    }
    array.elements()[index].set(value);
    barrier::stored(thread, &array.object.header, value);
}

fn require_length(length: usize) {
    if length > abi::MAX_ARRAY_LENGTH as usize {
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

pub fn grow(thread: &Thread, array: Object) {
    let array = ArrayCell::of(array);
    reserve(thread, array, array.len() + 1);
}

pub fn push(thread: &Thread, array: Object, value: Value) {
    let array = ArrayCell::of(array);
    store(thread, array, array.len(), value);
}

pub fn pop(_: &Thread, array: Object) -> Value {
    let array = ArrayCell::of(array);
    let Some(last) = array.elements().last() else { return Value::UNDEFINED };
    array.length.update(|length| length - 1);
    last.get().or_undefined()
}

/// Moves the start of the elements, not the elements. The next growth leaves the gap behind.
pub fn shift(_: &Thread, array: Object) -> Value {
    let array = ArrayCell::of(array);
    let Some(first) = array.elements().first() else { return Value::UNDEFINED };
    array.length.update(|length| length - 1);
    array.capacity.update(|capacity| capacity - 1);
    array.data.update(|data| data + size_of::<Value>());
    first.get().or_undefined()
}

/// The array refers to nothing new afterwards, so the collector need not hear of it.
pub fn move_elements(_: &Thread, array: Object, to: i64, from: i64, count: i64) {
    let elements = ArrayCell::of(array).elements();
    let range = |start: i64| &elements[start as usize..][..count as usize];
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
