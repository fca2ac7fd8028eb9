//! Properties, found by their keys as the runtime finds them.

use playc::internals::ir::{KeyId, Memory, Prototype, Role, ShapeKind};
use playc_oracle::primitive::{Text, number};

use super::claims::{reads, writes};
use super::heap::{Datum, DictionaryEntry, Key, Object, Value};
use super::pure::character;
use super::{Machine, Run, Stop, require};

const LENGTH: Key = Key::Name(KeyId::LENGTH);
const NAME: Key = Key::Name(KeyId::NAME);

/// Where an object keeps an own property.
pub(super) enum PropertyPlace {
    Slot(usize),
    Accessors {
        getter: Option<usize>,
        setter: Option<usize>,
    },
    Dictionary(Key),
    Element(usize),
    ArrayLength,
    /// Nowhere: it follows from the object's kind, and cannot be written.
    Implied(Value),
}

impl Machine<'_> {
    fn slots_for(&self, object: Object, key: Key) -> impl Iterator<Item = (usize, Role)> {
        let slots = self.shape(object).slots.iter().enumerate();
        let has_key = move |id: KeyId| if let Key::Name(name) = key { name == id } else { self.keys.of_id(id) == key };
        slots.filter(move |(_, slot)| has_key(self.module.fields[slot.field].key)).map(|(at, slot)| (at, slot.role))
    }

    pub(super) fn own(&self, object: Object, key: Key) -> Option<PropertyPlace> {
        let record = &self.heap[object];
        let (mut getter, mut setter) = (None, None);
        for (slot, role) in self.slots_for(object, key).filter(|(slot, _)| !record.slots[*slot].datum.is_hole()) {
            match role {
                Role::Data | Role::ReadOnly => return Some(PropertyPlace::Slot(slot)),
                Role::Getter => getter = Some(slot),
                Role::Setter => setter = Some(slot),
            }
        }
        match (self.shape(object).kind, key) {
            _ if getter.or(setter).is_some() => Some(PropertyPlace::Accessors { getter, setter }),
            _ if record.dictionary.contains_key(&key) => Some(PropertyPlace::Dictionary(key)),
            (ShapeKind::Array, LENGTH) => Some(PropertyPlace::ArrayLength),
            (ShapeKind::Array, Key::Index(index)) => record
                .elements
                .get(index as usize)
                .filter(|it| !it.is_hole())
                .map(|_| PropertyPlace::Element(index as usize)),
            (ShapeKind::Typed(_), Key::Index(index)) => {
                let window = record.window.filter(|window| (index as usize) < window.length)?;
                Some(PropertyPlace::Element(window.start + index as usize))
            }
            (ShapeKind::Function { code, .. }, NAME) => {
                Some(PropertyPlace::Implied(Text::from(&*self.module.functions[code].name).into()))
            }
            (ShapeKind::Function { code, .. }, LENGTH) if self.module.functions[code].nature.has_length() => {
                Some(PropertyPlace::Implied(f64::from(self.module.functions[code].length).into()))
            }
            _ => None,
        }
    }

    /// An own property, or `unsupported` where Node has one and the library does not.
    pub(super) fn exact_own(&self, object: Object, key: Key) -> Run<Option<PropertyPlace>> {
        let place = self.own(object, key);
        if place.is_none() && self.is_node_member(object, key) {
            return Err(Stop::Unsupported(format!("the built-in property `{}`", self.keys.text(key))));
        }
        Ok(place)
    }

    /// The same where prototypes play no part. Under Node an error has its own `stack`, and a function its `prototype`.
    pub(super) fn strictly_own(&self, object: Object, key: Key) -> Run<Option<PropertyPlace>> {
        let (place, name) = (self.exact_own(object, key)?, self.keys.text(key));
        let errors = self.heap.static_object(self.module.builtins().error_prototype);
        let only_node_has = name.is("stack") && self.inherits(object, errors)?
            || name.is("prototype") && self.is_function(&object.into());
        if place.is_none() && only_node_has {
            return Err(Stop::Unsupported(format!("the built-in property `{name}`")));
        }
        Ok(place)
    }

    fn is_node_member(&self, object: Object, key: Key) -> bool {
        let has = |owner| playc_syntax::library().node_members(owner).contains(&&*self.keys.text(key).to_string());
        self.shape(object).builtin.as_deref().is_some_and(has)
    }

    /// Own enumerable keys in JavaScript's order, less the elements.
    pub(super) fn listed_keys(&self, object: Object) -> Vec<Key> {
        let record = &self.heap[object];
        let slot_keys = self.shape(object).slots.iter().map(|slot| self.keys.of_id(self.module.fields[slot.field].key));
        let all = slot_keys.zip(&record.slots).chain(record.dictionary.iter().map(|(key, entry)| (*key, entry)));
        let mut listed: Vec<_> = all
            .filter(|(key, entry)| entry.enumerable && !entry.datum.is_hole() && self.keys.is_public(*key))
            .collect();
        listed.sort_by_key(|(key, entry)| if let Key::Index(index) = key { (0, *index) } else { (1, entry.rank) });
        listed.dedup_by_key(|(key, _)| *key);
        listed.into_iter().map(|(key, _)| key).collect()
    }

    pub(super) fn prototype(&self, object: Object) -> Run<Option<Object>> {
        Ok(match self.shape(object).prototype {
            Prototype::None => None,
            Prototype::Static(site) => Some(self.heap.static_object(site)),
            Prototype::InSlot => Some(self.read(object, &PropertyPlace::Slot(0))?.object()?),
        })
    }

    /// Finds a property on an object or its prototypes.
    pub(super) fn lookup(&self, object: Object, key: Key) -> Run<Option<(Object, PropertyPlace)>> {
        if let Some(place) = self.exact_own(object, key)? {
            return Ok(Some((object, place)));
        }
        match (self.shape(object).kind, self.heap[object].window) {
            (_, Some(window)) if key == LENGTH => {
                Ok(Some((object, PropertyPlace::Implied((window.length as f64).into()))))
            }
            (ShapeKind::Typed(_), _) if self.is_numeric(key) => Ok(None),
            (ShapeKind::Function { .. }, _) if self.keys.is_private(key) => Ok(None),
            _ => self.prototype(object)?.map_or(Ok(None), |prototype| self.lookup(prototype, key)),
        }
    }

    fn is_numeric(&self, key: Key) -> bool {
        matches!(key, Key::Index(_)) || number::is_numeric_name(&self.keys.text(key).to_string())
    }

    /// Like [`lookup`](Self::lookup), for any value.
    fn lookup_on(&mut self, base: &Datum, key: Key) -> Run<Option<(Object, PropertyPlace)>> {
        let (builtins, base) = (self.module.builtins(), base.value()?);
        let prototype = self.heap.static_object(match base {
            Value::Object(object) => return self.lookup(object, key),
            Value::Undefined | Value::Null => return self.type_error(),
            Value::String(_) => builtins.string_prototype,
            Value::Number(_) => builtins.number_prototype,
            Value::Boolean(_) => builtins.boolean_prototype,
        });
        match string_property(&base, key) {
            Some(value) => Ok(Some((prototype, PropertyPlace::Implied(value)))),
            None => self.lookup(prototype, key),
        }
    }

    fn memory_of(&self, object: Object, place: &PropertyPlace) -> Memory {
        match place {
            PropertyPlace::Slot(slot) => Memory::field(self.shape(object).slots[*slot].field),
            PropertyPlace::Dictionary(_) | PropertyPlace::Accessors { .. } => Memory::PROPERTIES,
            PropertyPlace::Element(_) if self.heap[object].window.is_some() => Memory::TYPED_ELEMENTS,
            PropertyPlace::Element(_) => Memory::ELEMENTS,
            PropertyPlace::ArrayLength => Memory::LENGTHS,
            PropertyPlace::Implied(_) => Memory::NONE,
        }
    }

    /// What a place holds; for accessors, the getter or `undefined`.
    pub(super) fn read(&self, object: Object, place: &PropertyPlace) -> Run {
        self.check_effects(Some(self.owner_of(object)), reads(self.memory_of(object, place)))?;
        let record = &self.heap[object];
        Ok(match place {
            PropertyPlace::Slot(slot) | PropertyPlace::Accessors { getter: Some(slot), .. } => {
                let field = &self.module.fields[self.shape(object).slots[*slot].field];
                let (name, datum) = (|| self.module.key_name(field.key), &record.slots[*slot].datum);
                require!(field.reflected, "`{}` is read generically, though it is not reflected", name());
                require!(!matches!(datum, Datum::Unset), "`{}` is read before its first store", name());
                datum.clone()
            }
            PropertyPlace::Accessors { getter: None, .. } => Datum::UNDEFINED,
            PropertyPlace::Dictionary(key) => record.dictionary[key].datum.clone(),
            PropertyPlace::Element(index) => self.heap[self.owner_of(object)].elements[*index].clone(),
            PropertyPlace::ArrayLength => (record.elements.len() as f64).into(),
            PropertyPlace::Implied(value) => value.clone().into(),
        })
    }

    pub(super) fn get(&mut self, base: &Datum, key: Key, receiver: &Datum) -> Run {
        match self.lookup_on(base, key)? {
            Some((holder, place @ PropertyPlace::Accessors { getter: Some(_), .. })) => {
                self.call(&self.read(holder, &place)?, receiver, &[])
            }
            None | Some((_, PropertyPlace::Accessors { .. })) if self.keys.is_private(key) => self.type_error(),
            Some((holder, place)) => self.read(holder, &place),
            None => Ok(Datum::UNDEFINED),
        }
    }

    pub(super) fn set(&mut self, base: &Datum, key: Key, datum: &Datum) -> Run<()> {
        if let Some(array) = base.as_object()
            && let ShapeKind::Typed(kind) = self.shape(array).kind
            && self.is_numeric(key)
        {
            let (element, owner) = (number::to_element(kind, self.number_of(datum)?), self.owner_of(array));
            if let Some(PropertyPlace::Element(index)) = self.own(array, key) {
                self.check_effects(Some(owner), writes(Memory::TYPED_ELEMENTS))?;
                self.heap[owner].elements[index] = element.into();
            }
            return Ok(());
        }
        match (self.lookup_on(base, key)?, base.as_object()) {
            (Some((holder, PropertyPlace::Accessors { setter: Some(slot), .. })), _) => {
                self.call(&self.read(holder, &PropertyPlace::Slot(slot))?, base, std::slice::from_ref(datum)).map(drop)
            }
            (Some((array, PropertyPlace::ArrayLength)), _) if !self.heap[array].frozen => self.set_length(array, datum),
            (Some((holder, place)), _) if !self.is_writable(holder, &place) => self.type_error(),
            (None, _) if self.keys.is_private(key) => self.type_error(),
            (_, Some(object)) => {
                let enumerable = self.own(object, key).and_then(|place| self.entry(object, &place));
                self.define(object, key, datum, enumerable.is_none_or(|entry| entry.enumerable))
            }
            (_, None) => self.type_error(),
        }
    }

    fn entry(&self, object: Object, place: &PropertyPlace) -> Option<&DictionaryEntry> {
        match place {
            PropertyPlace::Slot(slot) => self.heap[object].slots.get(*slot),
            PropertyPlace::Dictionary(key) => self.heap[object].dictionary.get(key),
            PropertyPlace::Accessors { .. }
            | PropertyPlace::Element(_)
            | PropertyPlace::ArrayLength
            | PropertyPlace::Implied(_) => None,
        }
    }

    fn is_writable(&self, object: Object, place: &PropertyPlace) -> bool {
        match place {
            PropertyPlace::Slot(slot) => self.shape(object).slots[*slot].role == Role::Data,
            // What `bind` or a computed key gave to a function.
            PropertyPlace::Dictionary(key @ (NAME | LENGTH)) if self.is_function(&object.into()) => {
                self.heap[object].dictionary[key].enumerable
            }
            PropertyPlace::Dictionary(_) | PropertyPlace::Element(_) => true,
            PropertyPlace::Accessors { .. } | PropertyPlace::ArrayLength | PropertyPlace::Implied(_) => false,
        }
    }

    fn set_length(&mut self, array: Object, datum: &Datum) -> Run<()> {
        let length = number::to_uint32(self.number_of(datum)?);
        if f64::from(length) != self.number_of(datum)? {
            return self.throw(self.module.builtins().range_error);
        }
        let shortening = if length < self.length_of(array) { Memory::SHORTENING } else { Memory::NONE };
        self.check_effects(Some(array), writes(Memory::LENGTHS | shortening))?;
        self.resize(array, length as usize)
    }

    /// Throws if the object is frozen. Compiled code takes the members of a fixed built-in for constants.
    fn require_changeable(&mut self, object: Object, key: Key) -> Run<()> {
        match &self.shape(object).builtin {
            _ if !self.keys.is_public(key) => Ok(()),
            _ if self.heap[object].frozen => self.type_error(),
            Some(owner) if self.shape(object).is_fixed => Err(Stop::Unsupported(format!("changing {owner}"))),
            _ => Ok(()),
        }
    }

    /// Makes or replaces an own data property.
    pub(super) fn define(&mut self, object: Object, key: Key, datum: &Datum, enumerable: bool) -> Run<()> {
        self.require_changeable(object, key)?;
        if let Some(PropertyPlace::Accessors { .. }) = self.own(object, key) {
            self.remove(object, key);
        }
        let slot = self.slots_for(object, key).find(|(_, role)| matches!(role, Role::Data | Role::ReadOnly));
        let place = match (slot, self.shape(object).kind, key) {
            (Some((slot, _)), ..) => PropertyPlace::Slot(slot),
            (None, ShapeKind::Array, Key::Index(index)) => PropertyPlace::Element(index as usize),
            (None, ..) => PropertyPlace::Dictionary(key),
        };
        self.check_effects(Some(object), writes(self.memory_of(object, &place)))?;
        match place {
            PropertyPlace::Slot(slot) => {
                self.heap[object].slots[slot].enumerable = enumerable;
                self.write_slot(object, slot, datum.clone())
            }
            PropertyPlace::Element(index) => self.write_element(object, index, datum),
            _ => self.write_dictionary(object, key, datum, enumerable),
        }
    }

    pub(super) fn write_dictionary(&mut self, object: Object, key: Key, datum: &Datum, enumerable: bool) -> Run<()> {
        // The table is on the heap, wherever its object is.
        self.check_outlives(datum, None)?;
        let record = &mut self.heap[object];
        let rank = record.dictionary.get(&key).map_or(record.next_rank, |entry| entry.rank);
        record.next_rank += 1;
        record.dictionary.insert(key, DictionaryEntry { datum: datum.clone(), rank, enumerable });
        Ok(())
    }

    pub(super) fn delete(&mut self, base: &Value, key: Key) -> Run<()> {
        let &Value::Object(object) = base else {
            return if string_property(base, key).is_some() { self.type_error() } else { Ok(()) };
        };
        let Some(place) = self.strictly_own(object, key)? else { return Ok(()) };
        let is_of_function = self.is_function(&object.into()) && (key == NAME || key == LENGTH);
        if (is_of_function || self.is_node_member(object, key)) && !self.heap[object].frozen {
            return Err(Stop::Unsupported(format!("deleting the built-in property `{}`", self.keys.text(key))));
        }
        let is_permanent = match place {
            PropertyPlace::Accessors { .. } => false,
            PropertyPlace::Element(_) => self.heap[object].window.is_some(),
            _ => !self.is_writable(object, &place),
        };
        if is_permanent {
            return self.type_error();
        }
        self.require_changeable(object, key)?;
        self.check_effects(Some(object), writes(self.memory_of(object, &place)))?;
        match place {
            PropertyPlace::Element(index) => self.heap[object].elements[index] = Datum::Hole,
            _ => self.remove(object, key),
        }
        Ok(())
    }

    fn remove(&mut self, object: Object, key: Key) {
        for (slot, _) in self.slots_for(object, key).collect::<Vec<_>>() {
            self.heap[object].slots[slot].datum = Datum::Hole;
        }
        self.heap[object].dictionary.remove(&key);
    }
}

/// The length of a string, or one of its characters.
fn string_property(base: &Value, key: Key) -> Option<Value> {
    match (base, key) {
        (Value::String(text), LENGTH) => Some((text.len() as f64).into()),
        (Value::String(text), Key::Index(index)) => text.units().get(index as usize).copied().map(character),
        _ => None,
    }
}
