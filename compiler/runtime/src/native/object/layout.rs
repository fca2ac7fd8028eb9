//! Finding a key in a shape. A small shape is scanned; a large one gets a hash index when it is first asked.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ffi::CStr;
use core::ptr::null_mut;
use core::sync::atomic::AtomicPtr;
use core::sync::atomic::Ordering::{Acquire, Release};

use super::key::Key;
use crate::abi::{Shape, Slot};
use crate::native::cell::units::Units;
use crate::native::program::{descriptor, sizes};
use crate::native::{process, sys};

pub fn public_key(slot: &Slot) -> Option<Key> {
    slot.name().map(Key::name).filter(|key| key.is_public())
}

/// The first slot with the key.
#[inline(always)]
pub fn find_slot(shape: &Shape, key: Key) -> Option<usize> {
    if shape.slot_count == 0 { None } else { search(shape, key) }
}

fn search(shape: &Shape, key: Key) -> Option<usize> {
    // A key that a literal or `Object.keys` gave is the slot's own string.
    if let (Key::Name(name), true) = (key, shape.slots().len() <= 2 * sizes().scanned_slots)
        && let Some(index) = shape.slots().iter().position(|slot| core::ptr::eq(slot.key.cast(), name))
    {
        return Some(index);
    }
    let has_key = |slot: &Slot| slot.name().is_some_and(|name| key.is(name));
    if shape.slots().len() <= sizes().scanned_slots {
        return shape.slots().iter().position(has_key);
    }
    index_of(shape).slots.find(key.hash(), |slot| has_key(&shape.slots()[slot]))
}

/// Whether an object of this shape has the key under Node, and not here.
#[inline]
pub fn lacks(shape: &Shape, key: Key) -> bool {
    let Key::Name(name) = key else { return false };
    !shape.lacking.is_null() && key.is_public() && {
        let Index { members, names, .. } = index_of(shape);
        members.find(key.hash(), |member| name.flat_units().equals(Units::Narrow(names[member]))).is_some()
    }
}

fn index_of(shape: &Shape) -> &'static Index {
    static ALL: AtomicPtr<AtomicPtr<Index>> = AtomicPtr::new(null_mut());
    // SAFETY: zeros are null pointers.
    let all = once(&ALL, || unsafe { sys::calloc(descriptor().shape_count as usize, size_of::<usize>()) }.cast());
    // SAFETY: the shape is one of the descriptor's, and no index is ever freed.
    unsafe {
        let place = &*all.offset(core::ptr::from_ref(shape).offset_from(descriptor().shapes));
        &*once(place, || Box::into_raw(Box::new(Index::of(shape))))
    }
}

/// Threads that race each make their own, and all are right.
#[inline]
fn once<T>(place: &AtomicPtr<T>, make: impl FnOnce() -> *mut T) -> *mut T {
    let mut pointer = place.load(Acquire);
    if pointer.is_null() {
        pointer = make();
        if pointer.is_null() {
            process::out_of_memory();
        }
        place.store(pointer, Release);
    }
    pointer
}

struct Index {
    slots: Positions,
    members: Positions,
    names: Vec<&'static [u8]>,
}

impl Index {
    #[cold]
    fn of(shape: &Shape) -> Self {
        let mut names = Vec::new();
        if !shape.lacking.is_null() {
            // SAFETY: it is a static C string.
            names.extend(unsafe { CStr::from_ptr(shape.lacking.cast()) }.to_bytes().split(|&byte| byte == b' '));
        }
        let slot_hash = |slot: usize| shape.slots()[slot].name().map_or(0, |name| Key::name(name).hash());
        let slots = Positions::new(shape.slots().len(), &slot_hash);
        Self { slots, members: Positions::new(names.len(), &|member| Units::Narrow(names[member]).hash()), names }
    }
}

/// An open hash table of hashes and positions in a list. Of equal keys, a search meets the earliest first.
struct Positions(Vec<(u32, u32)>);

impl Positions {
    const VACANT: u32 = u32::MAX;

    fn new(count: usize, hash_at: &dyn Fn(usize) -> u32) -> Self {
        let mut buckets = vec![(Self::VACANT, 0); (count * 4).next_power_of_two()];
        let mask = buckets.len() - 1;
        for position in 0..count {
            let hash = hash_at(position);
            let mut bucket = hash as usize & mask;
            while buckets[bucket].0 != Self::VACANT {
                bucket = (bucket + 1) & mask;
            }
            buckets[bucket] = (hash, position as u32);
        }
        Self(buckets)
    }

    fn find(&self, hash: u32, matches: impl Fn(usize) -> bool) -> Option<usize> {
        let probes = (hash as usize..).map(|bucket| self.0[bucket & (self.0.len() - 1)]);
        let mut candidates = probes.take_while(|&(each, _)| each != Self::VACANT);
        candidates.find_map(|(each, position)| Some(position as usize).filter(|&at| each == hash && matches(at)))
    }
}
