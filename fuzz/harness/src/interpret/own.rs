//! An object's own properties: finding, making and removing them.

use playc::internals::ir::{Memory, Role, ShapeKind};
use playc_oracle::primitive::Text;
use playc_syntax::attribute::{ACCESSOR, CONFIGURABLE, ENUMERABLE, PRESENT, WRITABLE};

use super::claims::{reads, writes};
use super::heap::{Datum, DictionaryEntry, Integrity, ORDINARY, Object, Value};
use super::key::{Key, LENGTH, NAME};
use super::{Machine, Run, Stop, require};

/// Where an object keeps an own property.
pub(super) enum PropertyPlace {
    Slot(usize),
    AccessorSlots([Option<usize>; 2]),
    Dictionary(Key),
    Element(usize),
    ArrayLength,
    /// Nowhere: it follows from the object's kind, and cannot be written.
    Implied(Value),
}

pub(super) struct OwnProperty {
    pub place: PropertyPlace,
    pub attributes: u32,
}

impl OwnProperty {
    pub fn is(&self, attribute: u32) -> bool {
        self.attributes & attribute != 0
    }
}

/// The keys that a function is made with, in their order.
const OF_FUNCTIONS: [Key; 2] = [LENGTH, NAME];

impl Machine<'_> {
    fn slots_for(&self, object: Object, key: Key) -> impl Iterator<Item = (usize, Role)> {
        let slots = self.shape(object).slots.iter().enumerate();
        let has_key = move |id| if let Key::Name(name) = key { name == id } else { self.keys.of_id(id) == key };
        slots.filter(move |(_, slot)| has_key(self.module.fields[slot.field].key)).map(|(at, slot)| (at, slot.role))
    }

    pub(super) fn own(&self, object: Object, key: Key) -> Option<OwnProperty> {
        let (place, attributes) = self.own_as_made(object, key)?;
        let is_typed_element = self.heap[object].window.is_some() && matches!(place, PropertyPlace::Element(_));
        let lost = match self.heap[object].quirks.integrity {
            _ if is_typed_element || !self.keys.is_public(key) => 0,
            Integrity::Extensible | Integrity::Closed => 0,
            Integrity::Sealed => CONFIGURABLE,
            Integrity::Frozen => CONFIGURABLE | WRITABLE,
        };
        Some(OwnProperty { place, attributes: attributes & !lost })
    }

    fn own_as_made(&self, object: Object, key: Key) -> Option<(PropertyPlace, u32)> {
        let record = &self.heap[object];
        let mut halves = [None; 2];
        for (slot, role) in self.slots_for(object, key).filter(|(slot, _)| !record.slots[*slot].datum.is_hole()) {
            match role {
                Role::Data | Role::ReadOnly => return Some((PropertyPlace::Slot(slot), record.slots[slot].attributes)),
                Role::Getter | Role::Setter => halves[usize::from(role == Role::Setter)] = Some(slot),
            }
        }
        if let Some(slot) = halves[0].or(halves[1]) {
            return Some((PropertyPlace::AccessorSlots(halves), record.slots[slot].attributes));
        }
        if let Some(entry) = record.dictionary.get(&key) {
            return Some((PropertyPlace::Dictionary(key), entry.attributes));
        }
        match (self.shape(object).kind, key) {
            (ShapeKind::Array, LENGTH) => Some((
                PropertyPlace::ArrayLength,
                if record.quirks.has_fixed_length { PRESENT } else { PRESENT | WRITABLE },
            )),
            (ShapeKind::Array, Key::Index(index)) => {
                record.elements.get(index as usize).filter(|element| !element.is_hole())?;
                Some((PropertyPlace::Element(index as usize), ORDINARY))
            }
            (ShapeKind::Typed(_), Key::Index(index)) => {
                record.window.filter(|window| (index as usize) < window.length)?;
                Some((PropertyPlace::Element(index as usize), ORDINARY))
            }
            (ShapeKind::Function { code, .. }, NAME | LENGTH) if self.is_born_with(object, key) => {
                let function = &self.module.functions[code];
                let value =
                    if key == NAME { Text::from(&*function.name).into() } else { f64::from(function.length).into() };
                Some((PropertyPlace::Implied(value), PRESENT | CONFIGURABLE))
            }
            _ => None,
        }
    }

    /// Whether it is a function that has had this key all along.
    fn is_born_with(&self, object: Object, key: Key) -> bool {
        let index = OF_FUNCTIONS.iter().position(|&each| each == key).filter(|_| self.is_function(&object.into()));
        index.is_some_and(|index| !self.heap[object].quirks.has_lost[index])
    }

    /// Whether Node has such a property here, and the library does not.
    pub(super) fn lacks(&self, object: Object, key: Key) -> bool {
        self.module.lacking(self.shape(object)).is_some_and(|names| self.keys.is_among(key, names))
    }

    pub(super) fn missing_member<T>(&self, key: Key) -> Run<T> {
        Err(Stop::Unsupported(format!("the built-in property `{}`", self.keys.value(key).to_text())))
    }

    /// An own property, or `unsupported` where only Node has one. Its errors have their own `stack`.
    pub(super) fn exact_own(&self, object: Object, key: Key) -> Run<Option<OwnProperty>> {
        let found = self.own(object, key);
        if found.is_none() && (self.lacks(object, key) || self.keys.is_named(key, "stack") && self.is_error(object)?) {
            return self.missing_member(key);
        }
        Ok(found)
    }

    /// In JavaScript's order, less the elements of an array of either kind.
    pub(super) fn named_keys(&self, object: Object) -> Vec<Key> {
        let (record, shape) = (&self.heap[object], self.shape(object));
        let slot_keys = shape.slots.iter().map(|slot| self.keys.of_id(self.module.fields[slot.field].key));
        let stored = slot_keys.zip(&record.slots).chain(record.dictionary.iter().map(|(key, entry)| (*key, entry)));
        let is_element = |key| matches!(key, Key::Index(_)) && shape.kind == ShapeKind::Array;
        let is_first = |key| self.is_born_with(object, key) || key == LENGTH && shape.kind == ShapeKind::Array;
        let mut keys: Vec<(Key, Option<u32>)> =
            OF_FUNCTIONS.into_iter().filter(|&key| is_first(key)).map(|key| (key, None)).collect();
        let stored = stored.filter(|&(key, entry)| {
            !entry.datum.is_hole() && self.keys.is_public(key) && !is_first(key) && !is_element(key)
        });
        keys.extend(stored.map(|(key, entry)| (key, Some(entry.rank))));
        keys.sort_by_key(|&(key, rank)| match key {
            Key::Index(index) => (0, Some(index)),
            Key::Name(_) | Key::Fresh(_) => (1 + u8::from(self.keys.is_symbol(key)), rank),
        });
        keys.dedup_by_key(|(key, _)| *key);
        keys.into_iter().map(|(key, _)| key).collect()
    }

    pub(super) fn is_enumerable(&self, object: Object, key: Key) -> bool {
        self.own(object, key).is_some_and(|found| found.is(ENUMERABLE))
    }

    fn memory_of(&self, object: Object, place: &PropertyPlace) -> Memory {
        match place {
            PropertyPlace::Slot(slot) => Memory::field(self.shape(object).slots[*slot].field),
            PropertyPlace::Dictionary(_) | PropertyPlace::AccessorSlots(_) => Memory::PROPERTIES,
            PropertyPlace::Element(_) if self.heap[object].window.is_some() => Memory::TYPED_ELEMENTS,
            PropertyPlace::Element(_) => Memory::ELEMENTS,
            PropertyPlace::ArrayLength => Memory::LENGTHS,
            PropertyPlace::Implied(_) => Memory::NONE,
        }
    }

    /// What a place holds.
    pub(super) fn read(&self, object: Object, place: &PropertyPlace) -> Run {
        self.check_effects(Some(self.owner_of(object)), reads(self.memory_of(object, place)))?;
        let record = &self.heap[object];
        Ok(match place {
            PropertyPlace::Slot(slot) => {
                let field = &self.module.fields[self.shape(object).slots[*slot].field];
                let (name, datum) = (|| self.module.key_name(field.key), &record.slots[*slot].datum);
                require!(field.reflected, "`{}` is read generically, though it is not reflected", name());
                require!(!matches!(datum, Datum::Unset), "`{}` is read before its first store", name());
                datum.clone()
            }
            PropertyPlace::AccessorSlots(_) => unreachable!("accessors have no value"),
            PropertyPlace::Dictionary(key) => record.dictionary[key].datum.clone(),
            PropertyPlace::Element(index) if let Some(window) = record.window => window.load(&self.heap, *index),
            PropertyPlace::Element(index) => record.elements[*index].clone(),
            PropertyPlace::ArrayLength => f64::from(self.length_of(object)).into(),
            PropertyPlace::Implied(value) => value.clone().into(),
        })
    }

    /// The getter or the setter of an accessor, if it has that half.
    pub(super) fn half(&self, object: Object, found: &OwnProperty, role: Role) -> Run<Option<Datum>> {
        let index = usize::from(role == Role::Setter);
        match found.place {
            _ if !found.is(ACCESSOR) => Ok(None),
            PropertyPlace::AccessorSlots(halves) => {
                halves[index].map(|slot| self.read(object, &PropertyPlace::Slot(slot))).transpose()
            }
            _ => match self.read(object, &found.place)? {
                Datum::Tuple(halves) => Ok(Some(halves[index].clone()).filter(|half| half.as_object().is_some())),
                _ => unreachable!("accessors are a pair"),
            },
        }
    }

    /// Compiled code takes the members of a fixed object for constants.
    pub(super) fn require_changeable(&self, object: Object, key: Key) -> Run<()> {
        if self.shape(object).is_fixed && self.keys.is_public(key) {
            return Err(Stop::Unsupported(format!("changing {}", self.module.sites[self.heap[object].site].name)));
        }
        Ok(())
    }

    /// Gives a data property that is there another value.
    pub(super) fn overwrite(&mut self, object: Object, found: &OwnProperty, datum: &Datum) -> Run<()> {
        self.check_effects(Some(object), writes(self.memory_of(object, &found.place)))?;
        match found.place {
            PropertyPlace::Slot(slot) => self.write_slot(object, slot, datum.clone()),
            PropertyPlace::Element(index) => self.write_element(object, index, datum),
            PropertyPlace::Dictionary(key) => {
                self.write_dictionary(object, key, datum, self.heap[object].dictionary[&key].attributes)
            }
            PropertyPlace::ArrayLength | PropertyPlace::AccessorSlots(_) | PropertyPlace::Implied(_) => {
                unreachable!("it is not stored as a value")
            }
        }
    }

    /// Makes or replaces a data property. It goes to its slot, unless that has other attributes than enumerability.
    pub(super) fn put(&mut self, object: Object, key: Key, datum: &Datum, attributes: u32) -> Run<()> {
        if let (ShapeKind::Array, Key::Index(index)) = (self.shape(object).kind, key) {
            self.check_effects(Some(object), writes(Memory::ELEMENTS))?;
            self.heap[object].dictionary.remove(&key);
            return self.write_element(object, index as usize, datum);
        }
        let record = &self.heap[object];
        let fits = |&slot: &usize| {
            !self.keys.is_public(key) || (record.slots[slot].attributes ^ attributes) & !ENUMERABLE == 0
        };
        let slot = self.slots_for(object, key).next().map(|(slot, _)| slot).filter(fits);
        let Some(slot) = slot.filter(|_| !record.dictionary.contains_key(&key)) else {
            return self.displace(object, key, datum, attributes);
        };
        self.check_effects(Some(object), writes(self.memory_of(object, &PropertyPlace::Slot(slot))))?;
        if self.keys.is_public(key) {
            self.heap[object].slots[slot].attributes = attributes;
        }
        self.write_slot(object, slot, datum.clone())
    }

    /// Makes or replaces a property in the dictionary. One that leaves a slot keeps its place among the keys.
    pub(super) fn displace(&mut self, object: Object, key: Key, datum: &Datum, attributes: u32) -> Run<()> {
        self.check_effects(Some(object), writes(Memory::PROPERTIES))?;
        let rank = self.empty_slots(object, key);
        self.write_dictionary(object, key, datum, attributes)?;
        let entry = self.heap[object].dictionary.get_mut(&key).expect("it was just written");
        entry.rank = rank.unwrap_or(entry.rank);
        Ok(())
    }

    pub(super) fn write_dictionary(&mut self, object: Object, key: Key, datum: &Datum, attributes: u32) -> Run<()> {
        // The table is on the heap, wherever its object is.
        let parts = if let Datum::Tuple(halves) = datum { halves } else { std::slice::from_ref(datum) };
        parts.iter().try_for_each(|part| self.check_outlives(part, None))?;
        let record = &mut self.heap[object];
        let rank = record.dictionary.get(&key).map_or(record.next_rank, |entry| entry.rank);
        record.next_rank += 1;
        record.dictionary.insert(key, DictionaryEntry { datum: datum.clone(), rank, attributes });
        Ok(())
    }

    /// Gives the rank that the property had there, if it had one.
    fn empty_slots(&mut self, object: Object, key: Key) -> Option<u32> {
        let mut rank = None;
        for (slot, _) in self.slots_for(object, key).collect::<Vec<_>>() {
            let entry = &mut self.heap[object].slots[slot];
            let was_present = !std::mem::replace(&mut entry.datum, Datum::Hole).is_hole();
            rank = rank.or(was_present.then_some(entry.rank));
        }
        rank
    }

    /// Whether the property is gone.
    pub(super) fn remove(&mut self, object: Object, key: Key) -> Run<bool> {
        let Some(found) = self.exact_own(object, key)? else { return Ok(true) };
        let is_element = matches!(found.place, PropertyPlace::Element(_));
        if !found.is(CONFIGURABLE) || is_element && self.heap[object].window.is_some() {
            return Ok(false);
        }
        self.require_changeable(object, key)?;
        self.check_effects(Some(object), writes(self.memory_of(object, &found.place)))?;
        self.empty_slots(object, key);
        let record = &mut self.heap[object];
        record.dictionary.remove(&key);
        OF_FUNCTIONS.iter().zip(&mut record.quirks.has_lost).for_each(|(&each, lost)| *lost |= each == key);
        if let PropertyPlace::Element(index) = found.place {
            record.elements[index] = Datum::Hole;
        }
        Ok(true)
    }
}
