//! Arrays: boxed elements in a row, with holes where there are none.

use core::cell::Cell;
use core::mem::offset_of;

use super::heap::{self, Header};
use super::object::{self, Object, ObjectCell};
use super::program::{self, descriptor, sizes, table};
use super::thread::Thread;
use super::value::Value;
use crate::abi;

/// The head of an array or a typed array.
#[repr(C)]
pub struct ArrayCell {
    pub object: ObjectCell,
    pub length: Cell<u32>,
    capacity: Cell<u32>,
    pub data: Cell<usize>,
}

const _: () = {
    assert!(offset_of!(ArrayCell, length) == abi::ARRAY_LENGTH as usize);
    assert!(offset_of!(ArrayCell, capacity) == abi::ARRAY_CAPACITY as usize);
    assert!(offset_of!(ArrayCell, data) == abi::ARRAY_DATA as usize);
    assert!(size_of::<ArrayCell>() == abi::ARRAY_SLOTS as usize);
};

impl ArrayCell {
    /// For an object that is known to have elements.
    pub fn of(object: Object) -> &'static Self {
        // SAFETY: such an object starts with this head.
        unsafe { &*(object.header.address() as *const Self) }
    }

    /// An empty one, with `inline` bytes after its slots.
    pub fn new(thread: &Thread, shape: u32, inline: usize) -> &'static Self {
        Self::of(object::allocate(thread, shape, inline))
    }

    pub fn clear_head(&self) {
        self.length.set(0);
        self.capacity.set(0);
        self.data.set(0);
    }

    pub fn len(&self) -> usize {
        self.length.get() as usize
    }

    pub fn elements(&self) -> &'static [Cell<Value>] {
        table(self.data.get() as *const _, self.length.get().into())
    }

    /// Makes room for at least that many elements, in new storage unless theirs can grow.
    #[inline(never)]
    fn reallocate(&'static self, thread: &Thread, capacity: usize) {
        let size = heap::rounded(size_of::<Header>() + capacity * size_of::<Value>()) - size_of::<Header>();
        if !heap::enlarge_storage(thread, self.data.get(), size) {
            let kind = if self.object.header.has(abi::IN_FRAME) { heap::FRAME_ELEMENTS } else { heap::ELEMENTS };
            let data = heap::allocate_storage(thread, kind, size);
            // SAFETY: the new storage is larger.
            unsafe { self.elements().as_ptr().copy_to_nonoverlapping(data as *mut Cell<Value>, self.len()) };
            self.data.set(data);
            self.object.header.written(thread);
        }
        self.capacity.set((size / size_of::<Value>()).min(abi::MAX_ARRAY_LENGTH as usize) as u32);
    }

    #[inline]
    fn reserve(&'static self, thread: &Thread, length: usize) {
        if length > self.capacity.get() as usize {
            require_length(length);
            let step = if self.len() < sizes().doubled_length { self.len() } else { self.len() / 2 };
            self.reallocate(thread, length.max(self.len() + step.max(sizes().growth_step)));
        }
    }

    /// Cuts it, or fills it with holes.
    pub fn resize(&'static self, thread: &Thread, length: usize) {
        self.reserve(thread, length);
        let old = self.length.replace(length as u32) as usize;
        self.elements().iter().skip(old).for_each(|element| element.set(Value::HOLE));
    }

    #[inline]
    pub fn store(&'static self, thread: &Thread, index: usize, value: Value) {
        if index >= self.len() {
            self.resize(thread, index + 1);
        }
        self.elements()[index].set(value);
        self.object.header.stored(thread, value);
    }
}

fn require_length(length: usize) {
    if length > abi::MAX_ARRAY_LENGTH as usize {
        program::unsupported(format_args!("an array of {length} elements"));
    }
}

/// An array whose elements the caller writes before it allocates again.
fn uninitialized(thread: &Thread, shape: i64, length: usize) -> &'static ArrayCell {
    require_length(length);
    let inline = if length <= sizes().inline_elements { length } else { 0 };
    let array = ArrayCell::new(thread, shape as u32, inline * size_of::<Value>());
    if inline == length {
        array.data.set(array.object.words().as_ptr_range().end as usize);
        array.capacity.set(length as u32);
    } else {
        array.reallocate(thread, length);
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
    array.reserve(thread, array.len() + 1);
}

pub fn push(thread: &Thread, array: Object, value: Value) {
    let array = ArrayCell::of(array);
    array.store(thread, array.len(), value);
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
