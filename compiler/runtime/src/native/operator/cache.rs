//! Inline caches: each access by name remembers, in one word, where it last found its property.
//!
//! A program cannot name the prototype of anything but a class, so what other objects inherit never changes. Only the
//! receiver's shape, its table and the slot itself need a second look.

use core::cell::Cell;
use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

use super::property::set_key;
use super::read::{get_key, read};
use crate::abi::{self, Representation};
use crate::native::cell::object::Object;
use crate::native::cell::string::Str;
use crate::native::cell::value::Value;
use crate::native::error::Completion;
use crate::native::heap::barrier;
use crate::native::object::encode;
use crate::native::object::key::Key;
use crate::native::object::layout::find_slot;
use crate::native::object::lookup::{Lookup, look_up, start_of};
use crate::native::object::own::{self, OwnProperty};
use crate::native::thread::Thread;

/// From the lowest bit up: a mode, a representation, the shape plus one, and an offset.
#[derive(Clone, Copy)]
struct CacheWord(u64);

impl CacheWord {
    /// The offset is that of a slot in the receiver.
    const OWN: u64 = 0;
    /// For a store: the same, and nothing that is inherited forbids filling the slot.
    const FILLABLE: u64 = 1;
    /// For a load: the offset leads from the cache to a slot of a static prototype.
    const INHERITED: u64 = 2;

    fn at(cache: usize) -> &'static AtomicU64 {
        // SAFETY: generated code passes a word of its data.
        unsafe { &*(cache as *const AtomicU64) }
    }

    /// Nothing, unless it is for the object's shape.
    #[inline]
    fn load(cache: usize, object: Object) -> Option<Self> {
        Some(Self(Self::at(cache).load(Relaxed))).filter(|memo| memo.0 as u32 >> 4 == object.header.shape + 1)
    }

    fn store(cache: usize, receiver: Object, mode: u64, holder: Object, slot: usize) {
        let origin = if mode == Self::INHERITED { cache } else { receiver.header.address() };
        if let Ok(offset) = i32::try_from(holder.words()[slot].as_ptr().addr().wrapping_sub(origin) as isize) {
            let representation = holder.shape().slots()[slot].representation as u64;
            let shape = u64::from(receiver.header.shape + 1);
            Self::at(cache).store(mode | representation << 2 | shape << 4 | (offset as u64) << 32, Relaxed);
        }
    }

    fn mode(self) -> u64 {
        self.0 & 3
    }

    fn representation(self) -> Representation {
        use Representation::*;
        [Boxed, Int, Object, String][(self.0 >> 2 & 3) as usize]
    }

    fn word(self, origin: usize) -> &'static Cell<u64> {
        // SAFETY: `store` measured it from the same origin, or from an object of the same shape.
        unsafe { &*(origin.wrapping_add_signed(self.0 as isize >> 32) as *const _) }
    }
}

/// Whether every object of this shape inherits the same, for good.
fn has_fixed_chain(object: Object) -> bool {
    !object.is_function() && object.chain().all(|each| !each.shape().has_prototype_slot())
}

#[inline]
pub fn get_named(thread: &Thread, target: Value, name: Str, cache: usize) -> Completion {
    if let Some(object) = start_of(target)
        && let Some(memo) = CacheWord::load(cache, object)
        && (memo.mode() == CacheWord::OWN || object.extra.get().is_none())
    {
        let origin = if memo.mode() == CacheWord::OWN { object.header.address() } else { cache };
        if let Some(value) = memo.representation().decode(memo.word(origin).get()).present() {
            return Ok(value);
        }
    }
    get_slowly(thread, target, Key::name(name), cache)
}

#[inline(never)]
fn get_slowly(thread: &Thread, target: Value, key: Key, cache: usize) -> Completion {
    let may_be_of_string = || target.string().is_some() && (key.is_length() || matches!(key, Key::Index(_)));
    let Some(object) = start_of(target).filter(|_| !may_be_of_string()) else {
        return get_key(thread, target, key);
    };
    let lookup = look_up(Some(object), key);
    if let Lookup::Found(holder, OwnProperty::Slot(slot)) = lookup {
        if core::ptr::eq(holder, object) {
            CacheWord::store(cache, object, CacheWord::OWN, holder, slot);
        } else if has_fixed_chain(object) && find_slot(object.shape(), key).is_none() {
            CacheWord::store(cache, object, CacheWord::INHERITED, holder, slot);
        }
    }
    read(thread, lookup, key, target)
}

#[inline]
pub fn set_named(thread: &Thread, target: Value, name: Str, value: Value, cache: usize) -> Completion<()> {
    if let Some(object) = target.object().filter(|object| !object.is_frozen())
        && let Some(memo) = CacheWord::load(cache, object)
    {
        let word = memo.word(object.header.address());
        let slot = || (word.as_ptr().addr() - object.words().as_ptr().addr()) / size_of::<u64>();
        if word.get() != abi::HOLE || memo.mode() == CacheWord::FILLABLE && own::comes_last(object, slot()) {
            word.set(encode(memo.representation(), value));
            barrier::stored(thread, &object.header, value);
            return Ok(());
        }
    }
    set_slowly(thread, target, Key::name(name), value, cache)
}

#[inline(never)]
fn set_slowly(thread: &Thread, target: Value, key: Key, value: Value, cache: usize) -> Completion<()> {
    if let Some(object) = target.object().filter(|object| object.shape().flags & abi::LIBRARY == 0)
        && let Some(index) = find_slot(object.shape(), key)
        && let slot = &object.shape().slots()[index]
        && !slot.is_accessor()
        && slot.flags & abi::READ_ONLY == 0
    {
        let is_fillable = !object.has_slot(index)
            && !key.is_private()
            && (slot.flags & abi::ENUMERABLE != 0 || !key.is_public())
            && has_fixed_chain(object)
            && matches!(look_up(object.prototype(), key), Lookup::Absent);
        CacheWord::store(cache, object, if is_fillable { CacheWord::FILLABLE } else { CacheWord::OWN }, object, index);
    }
    set_key(thread, target, key, value)
}
