//! An object's own properties: finding, making and deleting them.

use core::cell::Cell;

use super::extra::{self, ExtraProperty};
use super::key::Key;
use super::layout::{find_slot, lacks, public_key};
use super::{is_error, pristine, set_slot, table, typed};
use crate::abi::{self, ACCESSOR, CONFIGURABLE, ENUMERABLE, Kind, ORDINARY, PRESENT, Role, WRITABLE};
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::cell::string::literal;
use crate::native::cell::table::{Accessors, IN_PLACE, Quirk};
use crate::native::cell::value::Value;
use crate::native::process;
use crate::native::thread::Thread;

#[derive(Clone, Copy)]
pub struct OwnProperty {
    pub home: PropertyHome,
    pub attributes: u32,
}

/// Where a property lives.
#[derive(Clone, Copy)]
pub enum PropertyHome {
    Slot(usize),
    Extra(&'static Cell<Value>),
    /// Of a dense array or a typed array.
    Element(u32),
    ArrayLength,
    /// Read-only, and stored nowhere: the `name` and `length` of a function, or the `length` of a typed array.
    Implied(Value),
    /// A missing half is `undefined`.
    Accessor {
        getter: Value,
        setter: Value,
    },
}

impl OwnProperty {
    /// The value of a data property. An accessor has none.
    #[inline(always)]
    pub fn value(self, object: Object) -> Option<Value> {
        match self.home {
            PropertyHome::Slot(index) => Some(object.slot(index)),
            PropertyHome::Extra(place) => Some(place.get()),
            PropertyHome::Element(index) => element(object, index),
            PropertyHome::ArrayLength => Some(ArrayCell::of(object).length.get().into()),
            PropertyHome::Implied(value) => Some(value),
            PropertyHome::Accessor { .. } => None,
        }
    }

    pub fn is(self, attribute: u32) -> bool {
        self.attributes & attribute != 0
    }

    #[inline(always)]
    fn outside_slots(ExtraProperty { value, attributes }: ExtraProperty) -> Self {
        let home = match value.get().pointer().filter(|_| attributes & ACCESSOR != 0) {
            Some(pair) => {
                // SAFETY: the attribute says what the entry holds.
                let &Accessors { getter, setter, .. } = unsafe { &*(pair as *const Accessors) };
                PropertyHome::Accessor { getter, setter }
            }
            None => PropertyHome::Extra(value),
        };
        Self { home, attributes: attributes & !IN_PLACE }
    }
}

/// Of a dense array or a typed array.
#[inline]
pub fn element(object: Object, index: u32) -> Option<Value> {
    match object.array() {
        Some(array) => array.elements().get(index as usize)?.get().present(),
        None => typed::load(object.typed()?, index as usize).map(Value::from),
    }
}

#[inline]
pub fn find(object: Object, key: Key) -> Option<OwnProperty> {
    let mut found = find_as_made(object, key)?;
    if object.header.has(abi::SEALED) && key.is_public() && !(object.typed().is_some() && key.is_numeric()) {
        found.attributes &= !(CONFIGURABLE | if object.header.has(abi::FROZEN) { WRITABLE } else { 0 });
    }
    Some(found)
}

/// The same, with the attributes that it had before the object was sealed.
#[inline(always)]
fn find_as_made(object: Object, key: Key) -> Option<OwnProperty> {
    let shape = object.shape();
    match key {
        _ if !shape.kind.is_indexed() => {}
        Key::Index(index) if element(object, index).is_some() => {
            return Some(OwnProperty { home: PropertyHome::Element(index), attributes: ORDINARY });
        }
        Key::Name(_) if shape.kind == Kind::Array && key.is_length() => {
            let attributes = if object.has_quirk(Quirk::FixedLength) { PRESENT } else { PRESENT | WRITABLE };
            return Some(OwnProperty { home: PropertyHome::ArrayLength, attributes });
        }
        _ => {}
    }
    let outside = extra::find(object, key);
    match find_slot(shape, key).and_then(|index| in_slot(object, index)) {
        Some(found) => Some(OwnProperty { attributes: outside.map_or(found.attributes, note_says), ..found }),
        None => outside.map(OwnProperty::outside_slots).or_else(|| implied(object, key)),
    }
}

fn note_says(note: ExtraProperty) -> u32 {
    note.attributes & !IN_PLACE
}

/// A plain object's own data property, with the attributes that it has while the object is extensible. Most computed
/// keys find one, and need no more of a lookup.
#[inline(always)]
pub fn find_data(object: Object, key: Key) -> Option<OwnProperty> {
    let shape = object.shape();
    match find_slot(shape, key) {
        _ if shape.kind != Kind::Plain => None,
        Some(index) => (!shape.slots()[index].is_accessor() && object.has_slot(index))
            .then(|| OwnProperty { home: PropertyHome::Slot(index), attributes: shape.slots()[index].attributes }),
        None => extra::find(object, key)
            .filter(|found| found.attributes & ACCESSOR == 0)
            .map(|found| OwnProperty { home: PropertyHome::Extra(found.value), attributes: found.attributes }),
    }
}

/// The property whose first slot this is, if it is present.
pub(super) fn in_slot(object: Object, index: usize) -> Option<OwnProperty> {
    let slots = object.shape().slots();
    let half = |role| {
        let mut pair = (index..slots.len()).take(2);
        pair.find(|&at| slots[at].role == role && slots[at].key == slots[index].key)
            .map_or(Value::UNDEFINED, |at| object.slot(at))
    };
    let home = match slots[index].is_accessor() {
        _ if !object.has_slot(index) => return None,
        true => PropertyHome::Accessor { getter: half(Role::Getter), setter: half(Role::Setter) },
        false => PropertyHome::Slot(index),
    };
    Some(OwnProperty { home, attributes: slots[index].attributes })
}

/// The quirk of a function that no longer has this key from its shape.
pub(super) fn loss_of(object: Object, key: Key) -> Option<Quirk> {
    match key {
        _ if !object.is_function() => None,
        _ if key.is_length() => Some(Quirk::LostLength),
        _ => key.is(literal!("name")).then_some(Quirk::LostName),
    }
}

fn implied(object: Object, key: Key) -> Option<OwnProperty> {
    let shape = object.shape();
    let (value, attributes) = match loss_of(object, key) {
        Some(loss) if object.has_quirk(loss) => return None,
        Some(Quirk::LostLength) => (shape.length.into(), PRESENT | CONFIGURABLE),
        Some(_) => (shape.name().unwrap_or(literal!("")).into(), PRESENT | CONFIGURABLE),
        // A typed array inherits its `length`, so that is not present.
        None => (object.typed().filter(|_| key.is_length())?.length.get().into(), 0),
    };
    Some(OwnProperty { home: PropertyHome::Implied(value), attributes })
}

#[cold]
pub fn missing_member(key: Key) -> ! {
    process::unsupported(format_args!("the built-in property `{key}`"))
}

/// The same as `find`, but it stops if Node has an own property here that this object lacks.
pub fn find_exactly(object: Object, key: Key) -> Option<OwnProperty> {
    let found = find(object, key).filter(|found| found.is(PRESENT));
    if found.is_none() && (lacks(object.shape(), key) || key.is(literal!("stack")) && is_error(object)) {
        missing_member(key);
    }
    found
}

/// Comes before each change to a property of an object that may be fixed or built in.
pub fn prepare_change(object: Object, key: Key) {
    if object.is_fixed() && key.is_public() {
        process::unsupported(format_args!("changing the property `{key}` of a built-in object or a prototype"));
    }
    if object.shape().has(abi::LIBRARY) && key.is_public() && (object.shape().has(abi::PROTOTYPE) || key.is_symbol()) {
        pristine::note_tampering();
    }
}

/// Stops at a change of `length` above a typed array, which compiled code would pass over.
#[inline]
pub fn require_no_typed_length(object: Object, key: Key) {
    if object.shape().has(abi::PROTOTYPE)
        && key.is_length()
        && object.chain().any(|it| it.shape().has(abi::TYPED_PROTOTYPE))
    {
        process::unsupported(format_args!("changing the `length` that typed arrays inherit"));
    }
}

/// Whether filling an absent slot now puts its key last, as the order of the slots says.
pub fn comes_last(object: Object, index: usize) -> bool {
    let mut later = object.words()[index + 1..].iter().zip(&object.shape().slots()[index + 1..]);
    object.extra.get().is_none() && later.all(|(word, slot)| word.get() == abi::HOLE || public_key(slot).is_none())
}

/// Makes or replaces a data property that is neither an element nor the length of an array. It goes to its slot if that
/// differs from it in no more than being enumerable.
pub fn put(thread: &Thread, object: Object, key: Key, value: Value, attributes: u32) {
    let Some(index) = find_slot(object.shape(), key) else { return extra::set(thread, object, key, value, attributes) };
    let (slot, outside) = (&object.shape().slots()[index], extra::find(object, key));
    let fits = !key.is_public() || (slot.attributes ^ attributes) & !ENUMERABLE == 0;
    if !fits || outside.is_some_and(|found| !found.is_note()) {
        return displace(thread, object, key, value, attributes);
    }
    if outside.is_some() || key.is_public() && !object.has_slot(index) && !comes_last(object, index) {
        extra::set(thread, object, key, Value::HOLE, attributes);
    } else if key.is_public() && attributes != slot.attributes {
        extra::insert(thread, object, key, Value::HOLE, attributes | IN_PLACE);
    }
    set_slot(thread, object, index, value);
}

/// Makes or replaces a property outside the slots.
pub fn displace(thread: &Thread, object: Object, key: Key, value: Value, attributes: u32) {
    let keeps_place = empty_slots(object, key) && extra::find(object, key).is_none();
    extra::note_change(object, key);
    extra::set(thread, object, key, value, if keeps_place { attributes | IN_PLACE } else { attributes });
}

/// Returns whether the key was in one.
fn empty_slots(object: Object, key: Key) -> bool {
    let Some(first) = find_slot(object.shape(), key).filter(|&index| object.has_slot(index)) else { return false };
    let slots = object.shape().slots();
    let pair = (first..slots.len()).take(2).filter(|&index| slots[index].key == slots[first].key);
    pair.for_each(|index| object.words()[index].set(abi::HOLE));
    true
}

/// Whether the property is gone.
pub fn remove(thread: &Thread, object: Object, key: Key) -> bool {
    let Some(found) = find_exactly(object, key) else { return true };
    match (found.home, object.array()) {
        _ if !found.is(CONFIGURABLE) => return false,
        (PropertyHome::Element(index), Some(array)) => array.elements()[index as usize].set(Value::HOLE),
        (PropertyHome::Element(_), None) => return false,
        _ => {
            prepare_change(object, key);
            require_no_typed_length(object, key);
            empty_slots(object, key);
            extra::remove(thread, object, key);
            loss_of(object, key).into_iter().for_each(|loss| table::add_quirk(thread, object, loss));
        }
    }
    true
}
