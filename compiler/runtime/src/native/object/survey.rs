//! Works out the [route](crate::native::cell::route) that a lookup has just taken.

use core::sync::atomic::Ordering::Relaxed;

use super::key::Key;
use super::layout::find_slot;
use super::lookup::Lookup;
use super::own::{OwnProperty, PropertyHome, loss_of};
use super::{roster, table};
use crate::abi::{self, Representation, Role};
use crate::native::cell::annex::Annex;
use crate::native::cell::header::CellHeader;
use crate::native::cell::object::Object;
use crate::native::cell::route::{Access, HOLD_YOUNG_CELLS, Inherited, Own, Route, Subject};
use crate::native::cell::string::Str;
use crate::native::cell::table::Quirk;
use crate::native::cell::value::Value;
use crate::native::heap;

/// Nothing, if other objects with the same subject may take another.
pub fn route(object: Object, name: Str, access: Access, lookup: &Lookup) -> Option<Route> {
    let (key, shape) = (Key::Name(name), object.shape());
    let is_special = name.header.has(abi::IN_FRAME)
        || key.is_public() && object.has_quirk(Quirk::Proxy)
        || loss_of(object, key).is_some()
        || key.is_numeric();
    if is_special {
        return None;
    }
    let mut route = Route::new(Subject::new(object, name, access), name);
    hold(&name.header);
    if shape.kind.is_indexed() && key.is_length() {
        let is_load = matches!(access, Access::Load) && (object.array().is_some() || object.extra.get().is_none());
        route.own = Own::Length;
        return is_load.then_some(route);
    }
    find_own(&mut route, object, name, access)?;
    match (lookup, access) {
        (Lookup::Found(holder, _), _) if core::ptr::eq(*holder, object) => {}
        (_, Access::Define) => allow_adding(&mut route, object, name),
        (Lookup::Absent, _) if key.is_private() || trust(object, key, None).is_none() => {}
        (Lookup::Absent, Access::Load) => route.inherited = Inherited::Nothing,
        (Lookup::Absent, Access::Store) => allow_adding(&mut route, object, name),
        (&Lookup::Found(holder, found), _) if trust(object, key, Some(holder)).is_some() => {
            find_inherited(&mut route, object, name, access, holder, found);
        }
        _ => {}
    }
    if matches!(access, Access::Load) {
        simplify_load(&mut route);
    }
    Some(route)
}

fn simplify_load(route: &mut Route) {
    let is_boxed = [route.own_representation, route.inherited_representation] == [Representation::Boxed; 2];
    let place = match route.inherited {
        Inherited::Unknown => core::ptr::from_ref(&Value::HOLE).addr(),
        Inherited::Nothing => core::ptr::from_ref(&Value::UNDEFINED).addr(),
        Inherited::Data => route.place,
        Inherited::Accessor | Inherited::Accessors => return,
    };
    (route.place, route.is_boxed_data) = (place, is_boxed && route.own != Own::Accessor);
}

fn accessor_slot(object: Object, key: Key, access: Access) -> Option<usize> {
    let (slots, first) = (object.shape().slots(), find_slot(object.shape(), key)?);
    let role = if matches!(access, Access::Load) { Role::Getter } else { Role::Setter };
    (first..slots.len()).take(2).find(|&at| slots[at].role == role && slots[at].key == slots[first].key)
}

fn find_own(route: &mut Route, object: Object, name: Str, access: Access) -> Option<()> {
    let key = Key::Name(name);
    let allows = |attributes: u32| match access {
        Access::Load => true,
        Access::Store => attributes & abi::WRITABLE != 0,
        Access::Define => attributes == abi::ORDINARY || !key.is_public() && attributes & abi::ACCESSOR == 0,
    };
    if let Some(roster) = object.annex().map(|annex| annex.roster.get())
        && let Some(index) = roster::position(roster, name)
    {
        (route.own, route.offset) = (Own::Annex, Annex::offset_of(index).try_into().ok()?);
        return allows(roster.keys[index].attributes).then_some(());
    }
    let Some(first) = find_slot(object.shape(), key) else { return Some(()) };
    let slots = object.shape().slots();
    let (own, index) = match slots[first].attributes {
        _ if slots[first].is_accessor() && !matches!(access, Access::Define) => {
            (Own::Accessor, accessor_slot(object, key, access)?)
        }
        attributes if !allows(attributes) => return None,
        attributes if attributes == abi::ORDINARY || !key.is_public() => (Own::OpenSlot, first),
        _ => (Own::Slot, first),
    };
    route.offset = (object.words()[index].as_ptr().addr() - object.header.address()).try_into().ok()?;
    (route.own, route.own_representation) = (own, slots[index].representation);
    Some(())
}

fn allow_adding(route: &mut Route, object: Object, name: Str) {
    let key = Key::Name(name);
    // The `length` of a prototype may hide that of typed arrays.
    if key.is_length() && object.shape().has(abi::PROTOTYPE) {
        return;
    }
    route.inherited = Inherited::Nothing;
    if route.own == Own::Nowhere && object.table().is_none() {
        let next = roster::extend(object.annex().map(|annex| annex.roster.get()), name, key.usual_attributes());
        route.place = next.map_or(0, |roster| core::ptr::from_ref(roster).addr());
    }
}

fn find_inherited(route: &mut Route, object: Object, name: Str, access: Access, holder: Object, found: OwnProperty) {
    let key = Key::Name(name);
    let mut lead_to_slot = |inherited, index: usize| {
        (route.inherited, route.place) = (inherited, holder.words()[index].as_ptr().addr());
        route.inherited_representation = holder.shape().slots()[index].representation;
    };
    match (found.home, access) {
        (PropertyHome::Slot(index), Access::Load) => lead_to_slot(Inherited::Data, index),
        (PropertyHome::Extra(place), Access::Load) => {
            (route.inherited, route.place) = (Inherited::Data, place.as_ptr().addr());
        }
        (PropertyHome::Slot(_) | PropertyHome::Extra(_), _) if found.is(abi::WRITABLE) && !key.is_private() => {
            allow_adding(route, object, name);
        }
        (PropertyHome::Accessor { .. }, _) => match table::find(holder, key) {
            Some(entry) if entry.attributes() & abi::ACCESSOR != 0 => {
                (route.inherited, route.place) = (Inherited::Accessors, entry.value.as_ptr().addr());
            }
            _ => accessor_slot(holder, key, access).into_iter().for_each(|at| lead_to_slot(Inherited::Accessor, at)),
        },
        _ => {}
    }
}

/// Flags the prototypes up to the holder, so that a change to them is heard of. Generated code fills a slot without a
/// word, so none before the holder may have one for the key.
fn trust(object: Object, key: Key, holder: Option<Object>) -> Option<()> {
    // The subject of an exotic object may tell its later prototype, which passes on no hidden key.
    if !key.is_public() && object.header.has(abi::EXOTIC) {
        return None;
    }
    let above = |each: &Object| if key.is_public() { each.prototype() } else { each.origin() };
    for each in core::iter::successors(above(&object), above) {
        let is_holder = holder.is_some_and(|holder| core::ptr::eq(each, holder));
        if each.header.has(abi::IN_FRAME) || !is_holder && find_slot(each.shape(), key).is_some() {
            return None;
        }
        if !each.header.has(abi::TRUSTED) {
            each.header.flags.fetch_or(abi::TRUSTED, Relaxed);
        }
        hold(&each.header);
        if is_holder {
            break;
        }
    }
    Some(())
}

fn hold(cell: &CellHeader) {
    if heap::is_young(cell.address()) {
        HOLD_YOUNG_CELLS.store(true, Relaxed);
    }
}
