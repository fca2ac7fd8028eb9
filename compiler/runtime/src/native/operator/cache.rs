//! Inline caches: each access by name remembers, in one word, where it last found its property.
//!
//! A word is written whole, so tasks share caches without a lock. What it says of static prototypes holds for one
//! [epoch](extra::EPOCH). All else is tested again at each use: the shape or the roster, and that the slot is present.

use core::cell::Cell;
use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

use super::call::call_with;
use super::property::set_key;
use super::read::{get_key, read};
use crate::abi::{self, Representation};
use crate::native::cell::annex::Annex;
use crate::native::cell::header::FIRST_ROSTER;
use crate::native::cell::object::Object;
use crate::native::cell::string::Str;
use crate::native::cell::value::Value;
use crate::native::error::Completion;
use crate::native::heap::barrier;
use crate::native::object::key::Key;
use crate::native::object::layout::find_slot;
use crate::native::object::lookup::{Lookup, look_up, start_of};
use crate::native::object::own::{self, OwnProperty, PropertyHome};
use crate::native::object::{encode, extra};
use crate::native::thread::Thread;

/// What a word says that is not of the [simple form](abi::EMPTY_CACHE). It is for receivers of one shape.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// The operand is the number of a slot.
    Own = 1,
    /// For a store: the same, and nothing that is inherited forbids filling the slot.
    Fillable,
    /// For a store: the key has no slot, and nothing that is inherited forbids adding it.
    Addable,
    /// For a load: the operand leads from the cache to a slot of a static prototype, in words.
    Inherited,
    /// For a load: the operand is a roster and an index, for the annex of the prototype in the receiver's slot.
    InParent,
    /// For a load: like `Inherited`, and the slot holds a getter.
    Getter,
    /// For a load: the key has no slot, and is not inherited.
    Missing,
}

/// From the lowest bit up: the shape (20 bits), the epoch's low part (6), a representation (2), the mode (3), a one, the
/// operand (24, signed) and the epoch's high part (8).
#[derive(Clone, Copy)]
struct CacheWord(u64);

impl CacheWord {
    const SHAPE: u64 = (1 << 20) - 1;
    const EPOCH: u64 = Self::spread((1 << 14) - 1);

    const fn spread(epoch: u32) -> u64 {
        (epoch as u64 & 63) << 20 | (epoch as u64 >> 6) << 56
    }

    fn at(cache: usize) -> &'static AtomicU64 {
        // SAFETY: generated code passes a word of its data.
        unsafe { &*(cache as *const AtomicU64) }
    }

    /// The word that a cache of the simple form leads to.
    #[inline]
    fn simple(self, object: Object) -> Option<&'static Cell<Value>> {
        let holder = Some(&object.header).into_iter().chain(object.extra.get()).find(|it| it.shape == self.0 as u32)?;
        // SAFETY: the offset was measured in a cell of the same shape or roster.
        Some(unsafe { &*((holder.address() + (self.0 >> 32) as usize) as *const _) })
    }

    #[inline]
    fn is(self, mode: Mode, object: Object) -> bool {
        self.0 & (15 << 28 | Self::SHAPE) == abi::EMPTY_CACHE | (mode as u64) << 28 | u64::from(object.header.shape)
    }

    /// The same, for a mode that rests on the static prototypes.
    #[inline]
    fn still_is(self, mode: Mode, object: Object) -> bool {
        let epoch = extra::EPOCH.load(Relaxed);
        self.is(mode, object)
            && epoch < 1 << 14
            && self.0 & Self::EPOCH == Self::spread(epoch)
            && !object.header.has(abi::EXOTIC)
    }

    fn operand(self) -> isize {
        (self.0 as isize) << 8 >> 40
    }

    fn representation(self) -> Representation {
        use Representation::*;
        [Boxed, Int, Object, String][(self.0 >> 26 & 3) as usize]
    }

    fn store(cache: usize, mode: Mode, receiver: Object, representation: Representation, operand: isize) {
        let shape = u64::from(receiver.header.shape);
        if shape <= Self::SHAPE && operand << 40 >> 40 == operand {
            let epoch = Self::spread(extra::EPOCH.load(Relaxed)) & Self::EPOCH;
            let form = abi::EMPTY_CACHE | (mode as u64) << 28 | (representation as u64) << 26;
            Self::at(cache).store(form | shape | epoch | (operand as u64 & 0xFF_FFFF) << 32, Relaxed);
        }
    }

    /// Remembers an own data property.
    fn store_own(cache: usize, object: Object, home: PropertyHome) {
        let (holder, word) = match home {
            PropertyHome::Slot(index) => match object.shape().slots()[index].representation {
                Representation::Boxed => (&object.header, object.words()[index].as_ptr().addr()),
                unboxed => return Self::store(cache, Mode::Own, object, unboxed, index as isize),
            },
            PropertyHome::Extra(place) if let Some(annex) = object.annex() => (&annex.header, place.as_ptr().addr()),
            _ => return,
        };
        Self::at(cache).store(u64::from(holder.shape) | ((word - holder.address()) as u64) << 32, Relaxed);
    }
}

/// Whether all objects of this shape that are not exotic inherit the same under this key, until the epoch ends. `holder` is
/// where it is found. A slot before that could be filled without a word.
fn trust_chain(object: Object, key: Key, holder: Option<Object>) -> bool {
    let mut passed = object.chain().take_while(|&each| holder.is_none_or(|holder| !core::ptr::eq(each, holder)));
    let is_steady = |each: Object| {
        !each.shape().has_prototype_slot()
            && !each.header.has(abi::EXOTIC)
            && (core::ptr::eq(each, object) || find_slot(each.shape(), key).is_none())
    };
    let is_trusted = !object.is_function() && passed.all(is_steady);
    if is_trusted && !extra::IS_EPOCH_TRUSTED.load(Relaxed) {
        extra::IS_EPOCH_TRUSTED.store(true, Relaxed);
    }
    is_trusted
}

#[inline]
pub fn get_named(thread: &Thread, target: Value, name: Str, cache: usize) -> Completion {
    let memo = CacheWord(CacheWord::at(cache).load(Relaxed));
    match start_of(target).and_then(|object| Some((object, recall(memo, object, name, cache)?.present()?))) {
        Some((object, getter)) if memo.is(Mode::Getter, object) => call_with(thread, getter, target, &[]),
        Some((_, value)) => Ok(value),
        None => get_slowly(thread, target, Key::name(name), cache),
    }
}

#[inline(always)]
fn recall(memo: CacheWord, object: Object, name: Str, cache: usize) -> Option<Value> {
    let has_no_own = || object.extra.get().is_none() || extra::find(object, Key::Name(name)).is_none();
    if memo.0 & abi::EMPTY_CACHE == 0 {
        memo.simple(object).map(Cell::get)
    } else if memo.is(Mode::Own, object) {
        Some(object.slot(memo.operand() as usize))
    } else if memo.still_is(Mode::Missing, object) && has_no_own() {
        Some(Value::UNDEFINED)
    } else if (memo.still_is(Mode::Inherited, object) || memo.still_is(Mode::Getter, object)) && has_no_own() {
        // SAFETY: it was measured from this cache to a slot of a static object.
        Some(memo.representation().decode(unsafe { *(cache as *const u64).wrapping_offset(memo.operand()) }))
    } else if memo.is(Mode::InParent, object) && has_no_own() && !object.header.has(abi::EXOTIC) {
        let annex = object.slot(0).object()?.annex()?;
        let (roster, index) = (memo.operand() as u32 >> 8 & 0xFFFF, memo.operand() as usize & 255);
        (annex.header.shape == FIRST_ROSTER + roster).then(|| annex.values()[index].get())
    } else {
        None
    }
}

#[inline(never)]
fn get_slowly(thread: &Thread, target: Value, key: Key, cache: usize) -> Completion {
    let may_be_of_string = || target.string().is_some() && (key.is_length() || matches!(key, Key::Index(_)));
    let Some(object) = start_of(target).filter(|_| !may_be_of_string()) else {
        return get_key(thread, target, key);
    };
    let lookup = look_up(Some(object), key);
    // A string starts at its prototype, but has a `length` of its own.
    match lookup {
        Lookup::Found(holder, _) if key.is_length() && holder.is_library() => {}
        Lookup::Found(holder, found) => remember_load(cache, object, key, holder, found),
        Lookup::Absent
            if !key.is_private()
                && !key.is_length()
                && find_slot(object.shape(), key).is_none()
                && trust_chain(object, key, None) =>
        {
            CacheWord::store(cache, Mode::Missing, object, Representation::Boxed, 0);
        }
        Lookup::Absent | Lookup::Trapped(_) | Lookup::Lacking => {}
    }
    read(thread, lookup, key, target)
}

fn remember_load(cache: usize, object: Object, key: Key, holder: Object, found: OwnProperty) {
    let has_no_slot = || find_slot(object.shape(), key).is_none();
    let is_parent = || object.shape().has_prototype_slot() && object.slot(0) == holder.into();
    let remember_slot = |mode, index: usize| {
        if has_no_slot() && trust_chain(object, key, Some(holder)) {
            let distance = holder.words()[index].as_ptr().addr().wrapping_sub(cache) as isize / 8;
            CacheWord::store(cache, mode, object, holder.shape().slots()[index].representation, distance);
        }
    };
    let is_getter = |&index: &usize| holder.shape().slots()[index].role == abi::Role::Getter;
    match found.home {
        home if core::ptr::eq(holder, object) => CacheWord::store_own(cache, object, home),
        PropertyHome::Slot(index) => remember_slot(Mode::Inherited, index),
        PropertyHome::Accessor { .. } if let Some(index) = find_slot(holder.shape(), key).filter(is_getter) => {
            remember_slot(Mode::Getter, index);
        }
        PropertyHome::Extra(place)
            if let Some(annex) = holder.annex().filter(|_| is_parent() && has_no_slot() && !object.is_function()) =>
        {
            let index = (place.as_ptr().addr() - annex.header.address() - Annex::offset_of(0)) / size_of::<Value>();
            let operand = ((annex.header.shape - FIRST_ROSTER) as isize) << 8 | index as isize;
            CacheWord::store(cache, Mode::InParent, object, Representation::Boxed, operand << 40 >> 40);
        }
        _ => {}
    }
}

#[inline]
pub fn set_named(thread: &Thread, target: Value, name: Str, value: Value, cache: usize) -> Completion<()> {
    let memo = CacheWord(CacheWord::at(cache).load(Relaxed));
    match target.object().filter(|object| object.is_extensible()) {
        Some(object) if store_by(thread, memo, object, name, value).is_some() => Ok(()),
        _ => set_slowly(thread, target, Key::name(name), value, cache),
    }
}

#[inline(always)]
fn store_by(thread: &Thread, memo: CacheWord, object: Object, name: Str, value: Value) -> Option<()> {
    if memo.0 & abi::EMPTY_CACHE == 0 {
        // A roster does not tell whose annex it is.
        let place = memo.simple(object).filter(|place| place.get() != Value::HOLE)?;
        if memo.0 as u32 >= FIRST_ROSTER {
            return (!object.is_fixed()).then(|| extra::overwrite(thread, object, place, value));
        }
        place.set(value);
    } else if memo.is(Mode::Own, object) || memo.is(Mode::Fillable, object) {
        let index = memo.operand() as usize;
        let may_fill = || memo.still_is(Mode::Fillable, object) && own::comes_last(object, index);
        (object.has_slot(index) || may_fill()).then_some(())?;
        object.words()[index].set(encode(memo.representation(), value));
    } else {
        let key = Key::Name(name);
        let is_new = memo.still_is(Mode::Addable, object) && extra::find(object, key).is_none();
        return is_new.then(|| extra::insert(thread, object, key, value, abi::ORDINARY));
    }
    barrier::stored(thread, &object.header, value);
    Some(())
}

#[inline(never)]
fn set_slowly(thread: &Thread, target: Value, key: Key, value: Value, cache: usize) -> Completion<()> {
    if let Some(object) = target.object().filter(|object| !object.shape().has(abi::LIBRARY | abi::FIXED)) {
        remember_store(cache, object, key);
    }
    set_key(thread, target, key, value)
}

fn remember_store(cache: usize, object: Object, key: Key) {
    let slot = find_slot(object.shape(), key);
    match look_up(Some(object), key) {
        Lookup::Found(holder, found) if core::ptr::eq(holder, object) && found.is(abi::WRITABLE) => {
            CacheWord::store_own(cache, object, found.home);
        }
        Lookup::Absent if !key.is_private() && trust_chain(object, key, None) => {
            match slot.map(|index| (index, &object.shape().slots()[index])) {
                Some((index, slot)) if slot.attributes == abi::ORDINARY || !key.is_public() && !slot.is_accessor() => {
                    CacheWord::store(cache, Mode::Fillable, object, slot.representation, index as isize);
                }
                None if key.is_public() && object.shape().kind == abi::Kind::Plain => {
                    CacheWord::store(cache, Mode::Addable, object, Representation::Boxed, 0);
                }
                _ => {}
            }
        }
        _ => {}
    }
}
