//! Typed arrays: views of bytes that the collector keeps and never reads.

use super::allocate;
use crate::abi::Kind;
use crate::native::cell::header::BYTES;
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::primitive::to_int32;
use crate::native::thread::Thread;
use crate::native::{heap, program, sys};

fn element_size(kind: Kind) -> usize {
    match kind {
        Kind::Int16Array | Kind::Uint16Array => 2,
        Kind::Int32Array | Kind::Uint32Array | Kind::Float32Array => 4,
        Kind::Float64Array => 8,
        _ => 1,
    }
}

fn new_view(thread: &Thread, shape: u32, data: usize, length: i64) -> Object {
    let array = ArrayCell::of(allocate(thread, shape, 0));
    // An empty view may point past its bytes, and so would not keep them alive until here.
    array.data.set(if length == 0 { 0 } else { data });
    array.length.set(length as u32);
    &array.object
}

pub fn new_typed(thread: &Thread, shape: i64, length: i64) -> Object {
    let size = length as usize * element_size(program::shape(shape as u32).kind);
    let data = heap::allocate_storage(thread, BYTES, size);
    // SAFETY: the storage is new, and that large.
    unsafe { sys::zero(data, size) };
    new_view(thread, shape as u32, data, length)
}

pub fn subarray(thread: &Thread, array: Object, start: i64, end: i64) -> Object {
    new_view(thread, array.header.shape, address(ArrayCell::of(array), start as usize), end - start)
}

pub fn view(thread: &Thread, example: Object, memory: Object, byte: i64, length: i64) -> Object {
    new_view(thread, example.header.shape, ArrayCell::of(memory).data.get() + byte as usize, length)
}

pub fn move_typed(_: &Thread, target: Object, to: i64, source: Object, from: i64, count: i64) -> bool {
    let kind = target.shape().kind;
    if kind != source.shape().kind {
        return false;
    }
    let (to, from) = (address(ArrayCell::of(target), to as usize), address(ArrayCell::of(source), from as usize));
    // SAFETY: the library has checked both ranges.
    unsafe { core::ptr::copy(from as *const u8, to as *mut u8, count as usize * element_size(kind)) };
    true
}

fn address(array: &ArrayCell, index: usize) -> usize {
    array.data.get() + index * element_size(array.object.shape().kind)
}

pub fn load(array: &ArrayCell, index: usize) -> Option<f64> {
    let at = (index < array.len()).then(|| address(array, index))?;
    // SAFETY: the element is in bounds, and of this type.
    let number = unsafe {
        match array.object.shape().kind {
            Kind::Int8Array => (at as *const i8).read().into(),
            Kind::Int16Array => (at as *const i16).read().into(),
            Kind::Uint16Array => (at as *const u16).read().into(),
            Kind::Int32Array => (at as *const i32).read().into(),
            Kind::Uint32Array => (at as *const u32).read().into(),
            Kind::Float32Array => (at as *const f32).read().into(),
            // Another view may have written a NaN that would pass for a value of another kind.
            Kind::Float64Array => Some((at as *const f64).read()).filter(|it| !it.is_nan()).unwrap_or(f64::NAN),
            _ => (at as *const u8).read().into(),
        }
    };
    Some(number)
}

/// Does nothing out of bounds.
pub fn store(thread: &Thread, array: &ArrayCell, index: usize, number: f64) {
    if index >= array.len() {
        return;
    }
    let at = address(array, index);
    // SAFETY: the element is in bounds, and of this type.
    unsafe {
        match array.object.shape().kind {
            Kind::Float64Array => (at as *mut f64).write(number),
            Kind::Float32Array => (at as *mut f32).write(number as f32),
            Kind::Int32Array | Kind::Uint32Array => (at as *mut i32).write(to_int32(thread, number) as i32),
            Kind::Int16Array | Kind::Uint16Array => (at as *mut i16).write(to_int32(thread, number) as i16),
            Kind::Uint8ClampedArray => (at as *mut u8).write(sys::rint(number) as u8),
            _ => (at as *mut i8).write(to_int32(thread, number) as i8),
        }
    }
}
