//! Copying, searching and sorting many elements at once.

use alloc::vec;
use alloc::vec::Vec;
use core::cell::Cell;

use super::order::{sort_keys, try_each_entry};
use super::{array, extra, typed};
use crate::abi;
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::cell::value::Value;
use crate::native::heap::{barrier, keep_alive};
use crate::native::program;
use crate::native::string::methods::string_equal;
use crate::native::thread::Thread;

pub fn copy_elements(thread: &Thread, target: Object, to: i64, source: Object, from: i64, count: i64) -> bool {
    let (array, to, count) = (ArrayCell::of(target), to as usize, count as usize);
    let values = ArrayCell::of(source).elements().get(from as usize..from as usize + count);
    // With no early exit, this becomes vector code.
    let has_hole = |values: &[Cell<Value>]| values.iter().fold(false, |any, each| any | is_hole(each.get()));
    let Some(values) = values.filter(|values| !has_hole(values)) else { return false };
    if array.is_sparse() || to > array.len() || to + count > abi::MAX_DENSE_LENGTH as usize {
        return false;
    }
    if program::is_on(abi::CHECKED) {
        values.iter().for_each(|value| barrier::stored(thread, &target.header, value.get()));
    }
    array::reserve(thread, array, to + count);
    array.length.update(|length| length.max((to + count) as u32));
    // SAFETY: both ranges lie within the elements, and cells may be written through a shared reference.
    unsafe { values.as_ptr().copy_to(array.elements()[to..].as_ptr().cast_mut(), count) };
    barrier::written(thread, &target.header);
    keep_alive(&source.header);
    true
}

/// In halves, since SSE2 compares no 64-bit words.
#[inline(always)]
fn is_hole(value: Value) -> bool {
    (value.0 as u32 ^ abi::HOLE as u32) | ((value.0 ^ abi::HOLE) >> 32) as u32 == 0
}

pub fn push_values(thread: &Thread, target: Object, source: Value) -> bool {
    let is_plain = |it: &Object| {
        it.shape().kind == abi::Kind::Plain && !it.shape().has(abi::LIBRARY) && !it.header.has(abi::EXOTIC)
    };
    let Some(source) = source.object().filter(is_plain) else { return false };
    let push = |value| array::push(thread, target, value);
    let is_done = match source.table().filter(|_| source.shape().slot_count == 0) {
        Some(_) => push_by_sorting(source, push),
        None => try_each_entry(source, &mut |name, value| {
            if !name.header.has(abi::SYMBOL) {
                push(value);
            }
            Some(())
        }),
    };
    keep_alive(&source.header);
    if is_done.is_none() {
        array::resize(thread, ArrayCell::of(target), 0);
    }
    is_done.is_some()
}

/// For a dictionary, whose indices come first.
fn push_by_sorting(source: Object, push: impl Fn(Value)) -> Option<()> {
    let mut keys = Vec::new();
    for (key, found) in extra::all(source) {
        key.is_public().then_some(())?;
        keys.extend((key.is_string() && found.attributes & abi::ENUMERABLE != 0).then_some(key));
    }
    sort_keys(&mut keys);
    keys.into_iter().try_for_each(|key| extra::find(source, key).map(|found| push(found.value.get())))
}

pub fn skip_unequal(thread: &Thread, array: Object, value: Value, from: i64) -> i64 {
    let rest = ArrayCell::of(array).elements().get(from as usize..).unwrap_or_default();
    let skipped = match (value.string(), value.number()) {
        (Some(wanted), _) => {
            let is_wanted = |each: Value| each.string().is_some_and(|each| string_equal(thread, each, wanted));
            rest.iter().take_while(|each| each.get() != Value::HOLE && !is_wanted(each.get())).count()
        }
        (_, Some(number)) if number.is_nan() => 0,
        (_, number) => {
            skip_other_bits(rest, value, number.filter(|&it| it == 0.0).map_or(Value::HOLE, |it| (-it).into()))
        }
    };
    keep_alive(&array.header);
    from + skipped as i64
}

/// May stop a few elements early.
fn skip_other_bits(elements: &[Cell<Value>], wanted: Value, alike: Value) -> usize {
    // SSE2 compares no 64-bit words, so each stands for the sum of its halves. With no early exit, this becomes vector
    // code.
    let digest = |value: Value| (value.0 as u32).wrapping_add((value.0 >> 32) as u32);
    let [wanted, alike, hole] = [wanted, alike, Value::HOLE].map(digest);
    let may_stop = |each: u32| (each == wanted) | (each == alike) | (each == hole);
    let chunks = elements.as_chunks::<16>().0.iter();
    16 * chunks.take_while(|chunk| !chunk.iter().fold(false, |any, each| any | may_stop(digest(each.get())))).count()
}

/// A radix sort of the numbers' bits, turned so that they rise as the numbers do. -0 comes before 0, and NaN last.
pub fn sort_typed(thread: &Thread, array: Object) -> bool {
    const SIGN: u64 = 1 << 63;
    let array = ArrayCell::of(array);
    let turned = |number: f64| match number.to_bits() {
        _ if number.is_nan() => f64::NAN.to_bits() | SIGN,
        bits if bits & SIGN == 0 => bits | SIGN,
        bits => !bits,
    };
    let mut keys: Vec<u64> = (0..array.len()).filter_map(|index| typed::load(array, index)).map(turned).collect();
    let varying = keys.iter().fold(0, |varying, &key| varying | key ^ keys[0]);
    let (mut spare, mut starts) = (vec![0; keys.len()], vec![0; 1 << DIGIT_BITS]);
    for shift in (0..64).step_by(DIGIT_BITS).filter(|&shift| digit(varying, shift) != 0) {
        starts.fill(0);
        keys.iter().for_each(|&key| starts[digit(key, shift)] += 1);
        starts.iter_mut().fold(0u32, |start, count| start + core::mem::replace(count, start));
        for &key in &keys {
            spare[starts[digit(key, shift)] as usize] = key;
            starts[digit(key, shift)] += 1;
        }
        core::mem::swap(&mut keys, &mut spare);
    }
    for (index, key) in keys.into_iter().enumerate() {
        typed::store(thread, array, index, f64::from_bits(if key & SIGN == 0 { !key } else { key ^ SIGN }));
    }
    true
}

const DIGIT_BITS: usize = 11;

fn digit(key: u64, shift: usize) -> usize {
    (key >> shift) as usize & ((1 << DIGIT_BITS) - 1)
}
