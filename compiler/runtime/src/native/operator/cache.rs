//! Loads and stores by name, along the [routes](crate::native::cell::route) that earlier ones took.
//!
//! One that ends in a boxed own word also tells the [inline cache](abi::EMPTY_CACHE) of its site. That is written
//! whole, so tasks share it without a lock.

use core::cell::Cell;
use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

use super::call::call_with;
use super::define::set_length;
use super::property::{set_key, write};
use super::read::{get_key, read};
use crate::abi::{self, Representation};
use crate::native::cell::annex::Roster;
use crate::native::cell::header::CellHeader;
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::cell::route::{Access, Inherited, Own, Route, Subject};
use crate::native::cell::string::{Str, literal};
use crate::native::cell::table::Accessors;
use crate::native::cell::value::Value;
use crate::native::error::Completion;
use crate::native::heap::barrier;
use crate::native::object::key::Key;
use crate::native::object::lookup::{Lookup, look_up, start_of, string_prototype};
use crate::native::object::{encode, extra, own, set_slot, survey, table};
use crate::native::thread::Thread;

/// The address of a site's word, or zero.
#[derive(Clone, Copy)]
pub struct InlineCache(pub usize);

impl InlineCache {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    fn remember(self, holder: &CellHeader, route: &Route) {
        if self.0 != 0 && route.own_representation == Representation::Boxed {
            // SAFETY: generated code passes a word of its data.
            let word = unsafe { &*(self.0 as *const AtomicU64) };
            word.store(u64::from(holder.shape) | u64::from(route.offset) << 32, Relaxed);
        }
    }
}

/// The cell in which the route finds the own word, and that word.
#[inline(always)]
fn own_word(object: Object, route: &Route) -> Option<(&'static CellHeader, &'static Cell<u64>)> {
    let holder = if route.own == Own::Annex { object.extra.get()? } else { &object.header };
    // SAFETY: the offset was measured in a cell of the same shape or roster.
    Some((holder, unsafe { &*((holder.address() + usize::from(route.offset)) as *const _) }))
}

#[inline(always)]
fn inherited_word(route: &Route) -> Option<Value> {
    // SAFETY: the route would have ended, had the word moved.
    route.inherited_representation.decode(unsafe { *(route.place as *const u64) }).present()
}

fn accessors(pair: Value) -> &'static Accessors {
    // SAFETY: the callers have it from an entry with the attribute `ACCESSOR`.
    unsafe { &*((pair.0 & abi::POINTER_MASK) as *const _) }
}

#[inline(never)]
fn learn(thread: &Thread, object: Object, name: Str, access: Access) -> Lookup {
    let lookup = look_up(Some(object), Key::Name(name));
    survey::route(object, name, access, &lookup).into_iter().for_each(|route| thread.routes.add(route));
    lookup
}

#[inline]
pub fn get_named(thread: &Thread, target: Value, name: Str, cache: usize) -> Completion {
    load(thread, target, name, InlineCache(cache))
}

/// The name is flat.
#[inline(always)]
pub fn load(thread: &Thread, target: Value, name: Str, cache: InlineCache) -> Completion {
    load_boxed_data(thread, target, name, cache).map_or_else(|| load_anything(thread, target, name, cache), Ok)
}

/// The usual cases. They call nothing, and so need no register saved.
#[inline(always)]
fn load_boxed_data(thread: &Thread, target: Value, name: Str, cache: InlineCache) -> Option<Value> {
    let is_no_length = || name.hash.load(Relaxed) != literal!("length").hash.load(Relaxed);
    let object = target.object().or_else(|| target.string().filter(|_| is_no_length()).and(string_prototype()))?;
    let route =
        thread.routes.find(Subject::if_plain(object, name, Access::Load)?).filter(|route| route.is_boxed_data)?;
    if route.own != Own::Nowhere {
        let (holder, word) = own_word(object, route)?;
        if word.get() != abi::HOLE {
            cache.remember(holder, route);
            return Some(Value(word.get()));
        }
    }
    // SAFETY: the route would have ended, had the word moved.
    unsafe { *(route.place as *const Value) }.present()
}

#[inline(never)]
fn load_anything(thread: &Thread, target: Value, name: Str, cache: InlineCache) -> Completion {
    let key = Key::Name(name);
    let Some(object) = start_of(target).filter(|_| target.string().is_none() || !key.is_length()) else {
        return get_key(thread, target, key);
    };
    match table::find(object, key).and_then(|entry| Some((entry.value.get().present()?, entry.attributes()))) {
        Some((pair, attributes)) if attributes & abi::ACCESSOR != 0 => {
            call_getter(thread, accessors(pair).getter, target)
        }
        Some((value, _)) => Ok(value),
        None => follow_load(thread, target, object, name, cache),
    }
}

#[inline(never)]
fn call_getter(thread: &Thread, getter: Value, target: Value) -> Completion {
    if getter == Value::UNDEFINED { Ok(getter) } else { call_with(thread, getter, target, &[]) }
}

#[inline(always)]
fn follow_load(thread: &Thread, target: Value, object: Object, name: Str, cache: InlineCache) -> Completion {
    let Some(route) = thread.routes.find(Subject::new(object, name, Access::Load)) else {
        return load_slowly(thread, target, object, name);
    };
    if route.own == Own::Length {
        return Ok(ArrayCell::of(object).length.get().into());
    }
    if route.own != Own::Nowhere
        && let Some((holder, word)) = own_word(object, route)
        && let Some(value) = route.own_representation.decode(word.get()).present()
    {
        if route.own == Own::Accessor {
            return call_getter(thread, value, target);
        }
        cache.remember(holder, route);
        return Ok(value);
    }
    match route.inherited {
        Inherited::Data if let Some(value) = inherited_word(route) => Ok(value),
        Inherited::Nothing => Ok(Value::UNDEFINED),
        Inherited::Accessor if let Some(getter) = inherited_word(route) => call_getter(thread, getter, target),
        Inherited::Accessors if let Some(pair) = inherited_word(route) => {
            call_getter(thread, accessors(pair).getter, target)
        }
        _ => load_slowly(thread, target, object, name),
    }
}

#[cold]
#[inline(never)]
fn load_slowly(thread: &Thread, target: Value, object: Object, name: Str) -> Completion {
    match Key::name(name) {
        key @ Key::Name(_) => read(thread, learn(thread, object, name, Access::Load), key, target),
        index => get_key(thread, target, index),
    }
}

/// Whether the object has the key itself and whether it inherits it, as far as a route tells.
#[inline(always)]
pub fn presence(thread: &Thread, object: Object, name: Str) -> Presence {
    if object.table().is_some() && table::find(object, Key::Name(name)).is_some() {
        return Presence::Own;
    }
    let Some(route) = thread.routes.find(Subject::new(object, name, Access::Load)) else {
        learn(thread, object, name, Access::Load);
        return Presence::Unknown;
    };
    match (route.own, route.inherited) {
        (Own::Length, _) => Presence::Unknown,
        (own, _) if own != Own::Nowhere && own_word(object, route).is_some_and(|it| it.1.get() != abi::HOLE) => {
            Presence::Own
        }
        (_, Inherited::Nothing) => Presence::Missing,
        (_, Inherited::Unknown) if !Key::Name(name).is_public() => Presence::NotOwn,
        (_, Inherited::Unknown) => {
            learn(thread, object, name, Access::Load);
            Presence::Unknown
        }
        _ if inherited_word(route).is_some() => Presence::Inherited,
        _ => Presence::NotOwn,
    }
}

/// The usual cases of `in`, which call nothing.
#[inline(always)]
pub fn has_boxed_data(thread: &Thread, object: Object, name: Str) -> Option<bool> {
    let route =
        thread.routes.find(Subject::if_plain(object, name, Access::Load)?).filter(|route| route.is_boxed_data)?;
    if route.own != Own::Nowhere && own_word(object, route)?.1.get() != abi::HOLE {
        return Some(true);
    }
    (route.inherited == Inherited::Nothing || name.header.has(abi::HIDDEN)).then_some(false)
}

pub enum Presence {
    Unknown,
    Own,
    NotOwn,
    Inherited,
    Missing,
}

#[inline]
pub fn set_named(thread: &Thread, target: Value, name: Str, value: Value, cache: usize) -> Completion<()> {
    store(thread, target, name, value, InlineCache(cache))
}

/// Whether a store to the object is no more than that.
#[inline(always)]
fn is_ordinary(object: Object) -> bool {
    object.is_extensible() && !object.shape().has(abi::LIBRARY | abi::FIXED)
}

/// The name is flat.
#[inline(always)]
pub fn store(thread: &Thread, target: Value, name: Str, value: Value, cache: InlineCache) -> Completion<()> {
    let Some(object) = target.object().filter(|&object| is_ordinary(object)) else {
        return set_key(thread, target, Key::name(name), value);
    };
    match follow_store(thread, object, name, value, Access::Store, cache) {
        Some(Stored::Done) => Ok(()),
        Some(Stored::By(setter)) if setter != Value::UNDEFINED => call_setter(thread, setter, target, value),
        _ => store_slowly(thread, object, name, value),
    }
}

#[inline(never)]
fn call_setter(thread: &Thread, setter: Value, target: Value, value: Value) -> Completion<()> {
    call_with(thread, setter, target, &[value]).map(drop)
}

#[cold]
#[inline(never)]
fn store_slowly(thread: &Thread, object: Object, name: Str, value: Value) -> Completion<()> {
    if Key::Name(name).is_numeric() {
        return set_key(thread, object.into(), Key::name(name), value);
    }
    if let Some(array) = object.array().filter(|_| Key::Name(name).is_length() && object.table().is_none()) {
        return set_length(thread, array, value);
    }
    write(thread, learn(thread, object, name, Access::Store), Key::Name(name), value, object.into())
}

/// Whether the own property is now defined. If not, it may be the next time.
#[inline(always)]
pub fn try_define(thread: &Thread, object: Object, name: Str, value: Value, cache: InlineCache) -> bool {
    is_ordinary(object)
        && (follow_store(thread, object, name, value, Access::Define, cache).is_some() || {
            learn(thread, object, name, Access::Define);
            false
        })
}

/// The same for either access, with a second try once the route is known. It calls no setter.
#[inline(always)]
pub fn try_store(thread: &Thread, object: Object, name: Str, value: Value, access: Access) -> bool {
    is_ordinary(object)
        && (0..2).any(|attempt| {
            if attempt > 0 {
                learn(thread, object, name, access);
            }
            matches!(follow_store(thread, object, name, value, access, InlineCache::NONE), Some(Stored::Done))
        })
}

enum Stored {
    Done,
    /// Left to this setter.
    By(Value),
}

#[inline(always)]
fn follow_store(
    thread: &Thread,
    object: Object,
    name: Str,
    value: Value,
    access: Access,
    cache: InlineCache,
) -> Option<Stored> {
    if object.table().is_some()
        && let Some(stored) = store_in_table(thread, object, name, value, access)
    {
        return stored;
    }
    let route = thread.routes.find(Subject::new(object, name, access))?;
    if route.own != Own::Nowhere {
        let (holder, word) = own_word(object, route)?;
        if word.get() != abi::HOLE {
            if route.own == Own::Accessor {
                return Some(Stored::By(route.own_representation.decode(word.get())));
            }
            cache.remember(holder, route);
            word.set(encode(route.own_representation, value));
            barrier::stored_in(thread, &object.header, holder, value);
            return Some(Stored::Done);
        }
    }
    match (route.inherited, route.own) {
        (Inherited::Nothing, Own::Nowhere) => {
            // SAFETY: it is null or a roster.
            match unsafe { (route.place as *const Roster).as_ref() } {
                Some(roster) => extra::append(thread, object, roster, value),
                None => add_unusually(thread, object, name, value),
            }
        }
        (Inherited::Nothing, Own::OpenSlot) => fill(thread, object, name, value, route),
        (Inherited::Accessor, _) => return inherited_word(route).map(Stored::By),
        (Inherited::Accessors, _) => return inherited_word(route).map(|pair| Stored::By(accessors(pair).setter)),
        _ => return None,
    }
    Some(Stored::Done)
}

/// Nothing, if the table has no such property.
#[inline(never)]
fn store_in_table(thread: &Thread, object: Object, name: Str, value: Value, access: Access) -> Option<Option<Stored>> {
    let entry = table::find(object, Key::Name(name))?;
    let (old, attributes) = (entry.value.get(), entry.attributes());
    Some(match access {
        // A definition may change the attributes, even those in a note.
        Access::Load | Access::Define => None,
        Access::Store if old == Value::HOLE => return None,
        Access::Store if attributes & abi::ACCESSOR != 0 => Some(Stored::By(accessors(old).setter)),
        Access::Store => (attributes & abi::WRITABLE != 0).then(|| {
            extra::overwrite(thread, object, &entry.value, value);
            Stored::Done
        }),
    })
}

#[inline(never)]
fn fill(thread: &Thread, object: Object, name: Str, value: Value, route: &Route) {
    let index = (usize::from(route.offset) - object.shape().kind.slots_offset() as usize) / size_of::<Value>();
    if !Key::Name(name).is_public() || own::comes_last(object, index) {
        set_slot(thread, object, index, value);
    } else {
        add_unusually(thread, object, name, value);
    }
}

#[inline(never)]
fn add_unusually(thread: &Thread, object: Object, name: Str, value: Value) {
    let key = Key::Name(name);
    own::put(thread, object, key, value, key.usual_attributes());
}
