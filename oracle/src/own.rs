//! The own properties of an object, wherever it keeps them. Each access is reported to the race detector.

use playc_syntax::attribute::{CONFIGURABLE, ENUMERABLE, WRITABLE};

use crate::machine::{Eval, Machine, SLOT_BYTES, unsupported};
use crate::model::{Array, OPEN, Object, ObjectBody, Property, PropertyContent, PropertyKey, Value};
use crate::primitive::element;
use crate::realm::Builtin;
use crate::tasks::Accessed;

/// An element further than this past the dense ones goes into the table of properties.
const MAX_GAP: usize = 1 << 10;

/// Shorter arrays are left to the specification's steps, which so check the library's shortcuts. On longer ones those
/// steps would make a queue quadratic.
const LONG_ARRAY: u32 = 64;

impl Machine<'_> {
    pub fn new_array(&mut self, elements: impl IntoIterator<Item = Option<Value>>) -> Eval<Object> {
        let mut array = Array { elements: elements.into_iter().collect(), ..Array::default() };
        array.length = array.elements.len() as u32;
        self.spend_bytes(array.elements.len() * SLOT_BYTES)?;
        self.allocate_builtin(Builtin::Array, ObjectBody::Array(array))
    }

    /// The length of an array; `None` for any other object.
    pub fn own_length(&self, object: &Object) -> Option<u32> {
        self.tasks.read(object.id(), Accessed::Structure);
        object.array_length()
    }

    /// It does not find a function's `prototype` before that is made.
    pub fn own_property(&self, object: &Object, key: PropertyKey) -> Option<Property> {
        self.tasks.read(object.id(), Accessed::Structure);
        self.tasks.read(object.id(), Accessed::Property(key));
        let state = object.state();
        match (&state.body, key, state.entry(key)) {
            (_, _, Some(property)) => Some(property.clone()),
            (ObjectBody::Array(array), PropertyKey::Index(index), _) => {
                Some(Property::data(array.elements.get(index as usize)?.clone()?, OPEN & !array.withheld))
            }
            (ObjectBody::Array(array), PropertyKey::LENGTH, _) => {
                Some(Property::data(f64::from(array.length), if array.has_fixed_length { 0 } else { WRITABLE }))
            }
            (ObjectBody::Typed(typed), PropertyKey::Index(index), _) if index < typed.length => {
                for byte in typed.bytes_of(index) {
                    self.tasks.read(typed.memory.id, Accessed::Property(PropertyKey::Index(byte as u32)));
                }
                let number = element::load(typed.kind, &typed.memory.bytes.borrow()[typed.bytes_of(index)]);
                Some(Property::data(number, OPEN))
            }
            (ObjectBody::Function(closure), PropertyKey::NAME, _) if state.unmade_length.is_some() => {
                Some(Property::data(self.names.literal(&closure.function.name), CONFIGURABLE))
            }
            (ObjectBody::Function(_), PropertyKey::LENGTH, _) => {
                Some(Property::data(f64::from(state.unmade_length?), CONFIGURABLE))
            }
            _ => None,
        }
    }

    /// For an access, which `Error.prototype` serves in place of an error's own `stack`.
    pub fn usable_own_property(&mut self, object: &Object, key: PropertyKey) -> Eval<Option<Property>> {
        if key == PropertyKey::STACK {
            Ok(self.own_property(object, key))
        } else {
            self.exact_own_property(object, key)
        }
    }

    /// An own property, or `unsupported` where Node has one and the library does not.
    pub fn exact_own_property(&mut self, object: &Object, key: PropertyKey) -> Eval<Option<Property>> {
        if key == PropertyKey::PROTOTYPE {
            self.make_function_properties(object)?;
        }
        match self.own_property(object, key) {
            Some(Property { content: PropertyContent::Lacking, .. }) => self.lacking(key),
            None if key == PropertyKey::STACK && self.is_error(object) => self.lacking(key),
            property => Ok(property),
        }
    }

    fn lacking<T>(&self, key: PropertyKey) -> Eval<T> {
        unsupported(format!("the built-in property '{}'", self.names.text(key)))
    }

    /// An element, or an ordinary data property: what most reads find, and they need no more of a lookup.
    #[inline]
    pub fn own_plain_value(&self, object: &Object, key: PropertyKey) -> Option<Value> {
        self.tasks.read(object.id(), Accessed::Structure);
        self.tasks.read(object.id(), Accessed::Property(key));
        let state = object.state();
        match (&state.body, key, state.entry(key)) {
            _ if state.is_proxy => None,
            (_, _, Some(Property { content: PropertyContent::Data(value), .. })) => Some(value.clone()),
            (ObjectBody::Array(array), PropertyKey::Index(index), None) => array.elements.get(index as usize)?.clone(),
            (ObjectBody::Array(array), PropertyKey::LENGTH, None) => Some(f64::from(array.length).into()),
            _ => None,
        }
    }

    /// The value of an own data property.
    pub fn own_value(&self, object: &Object, key: PropertyKey) -> Option<Value> {
        self.own_property(object, key)?.content.value().cloned()
    }

    /// The elements of one of the library's arrays.
    pub fn own_elements(&mut self, array: &Object) -> Eval<Vec<Value>> {
        let length = self.own_length(array).unwrap_or_default();
        self.spend_steps(length as usize)?;
        Ok((0..length).map(|at| self.own_value(array, PropertyKey::Index(at)).unwrap_or(Value::Undefined)).collect())
    }

    /// All own keys that a program can see, in JavaScript's order.
    pub fn own_keys(&mut self, object: &Object) -> Eval<Vec<PropertyKey>> {
        self.tasks.read(object.id(), Accessed::Structure);
        self.make_function_properties(object)?;
        let state = object.state();
        let (dense, first_name) = match &state.body {
            ObjectBody::Array(array) => (array.elements.len() as u32, Some(PropertyKey::LENGTH)),
            ObjectBody::Typed(typed) => (typed.length, None),
            _ => (0, self.is_error(object).then_some(PropertyKey::STACK)),
        };
        let mut keys: Vec<_> = (0..dense).map(PropertyKey::Index).chain(first_name).chain(state.keys()).collect();
        self.spend_steps(keys.len())?;
        keys.sort_by_key(|key| key.rank());
        keys.dedup();
        // `Error.prototype` has a `stack` only on behalf of its errors.
        keys.retain(|&key| match self.own_property(object, key) {
            Some(Property { content: PropertyContent::Lacking, .. }) => key != PropertyKey::STACK,
            found => found.is_some() || Some(key) == first_name,
        });
        Ok(keys)
    }

    pub fn own_known_keys(&mut self, object: &Object) -> Eval<Vec<PropertyKey>> {
        let mut keys = self.own_keys(object)?;
        let is_known = |it: Property| it.is(ENUMERABLE) || !matches!(it.content, PropertyContent::Lacking);
        keys.retain(|&key| self.own_property(object, key).is_some_and(is_known));
        Ok(keys)
    }

    pub fn own_enumerable_names(&mut self, object: &Object) -> Eval<Vec<PropertyKey>> {
        let mut keys = self.own_keys(object)?;
        let is_enumerable = |key| self.own_property(object, key).is_some_and(|property| property.is(ENUMERABLE));
        keys.retain(|&key| !matches!(key, PropertyKey::Symbol(_)) && is_enumerable(key));
        Ok(keys)
    }

    /// Makes or replaces a property, asking no setter and ignoring whether that is allowed.
    pub fn own_store(&mut self, object: &Object, key: PropertyKey, property: Property) -> Eval<()> {
        self.tasks.read(object.id(), Accessed::Structure);
        self.tasks.write(object.id(), Accessed::Property(key));
        if key.is_public() {
            self.require_changeable(object)?;
        }
        if let PropertyKey::Index(index) = key {
            self.spend_on_holes(object, index, 0)?;
        }
        let state = &mut *object.state_mut();
        let (reshaped, new_slots) = match (&mut state.body, key) {
            (ObjectBody::Array(array), PropertyKey::Index(index)) => {
                let (place, stored, grows) = (index as usize, array.elements.len(), index >= array.length);
                array.length = array.length.max(index + 1);
                match property.content {
                    PropertyContent::Data(value)
                        if property.attributes == OPEN & !array.withheld && place <= stored + MAX_GAP =>
                    {
                        array.elements.resize(stored.max(place + 1), None);
                        array.elements[place] = Some(value);
                        state.remove(key);
                        (grows, (place + 1).saturating_sub(stored))
                    }
                    _ => {
                        array.elements.get_mut(place).map(Option::take);
                        (grows, usize::from(state.insert(key, property)))
                    }
                }
            }
            _ => {
                let added = state.insert(key, property);
                (added, usize::from(added))
            }
        };
        if reshaped {
            self.tasks.write(object.id(), Accessed::Structure);
        }
        self.spend_bytes(new_slots * SLOT_BYTES)
    }

    /// `$redefine`.
    pub fn own_redefine(&mut self, object: &Object, key: PropertyKey, property: Property) -> Eval<()> {
        self.tasks.write(object.id(), Accessed::Structure);
        if key == PropertyKey::LENGTH && object.array_length().is_some() {
            self.own_resize(object, |array| array.has_fixed_length = !property.is(WRITABLE));
            return Ok(());
        }
        self.own_store(object, key, property)
    }

    pub fn own_remove(&mut self, object: &Object, key: PropertyKey) -> Eval<()> {
        self.tasks.write(object.id(), Accessed::Structure);
        self.require_changeable(object)?;
        let mut state = object.state_mut();
        if let (ObjectBody::Array(array), PropertyKey::Index(index)) = (&mut state.body, key) {
            array.elements.get_mut(index as usize).map(Option::take);
        }
        state.remove(key);
        Ok(())
    }

    fn require_changeable(&mut self, object: &Object) -> Eval<()> {
        if object.state().is_fixed {
            return unsupported("changing a property of a built-in object");
        }
        self.make_function_properties(object)
    }

    fn own_resize<T>(&self, object: &Object, change: impl FnOnce(&mut Array) -> T) -> T {
        self.tasks.write(object.id(), Accessed::Structure);
        match &mut object.state_mut().body {
            ObjectBody::Array(array) => change(array),
            _ => unreachable!("only arrays are resized"),
        }
    }

    /// Sets the length of an array, or comes as close as its permanent elements allow. Returns whether it got there.
    pub fn own_set_length(&mut self, array: &Object, wanted: u32) -> bool {
        let is_doomed = |key: &PropertyKey| matches!(*key, PropertyKey::Index(index) if index >= wanted);
        let scattered: Vec<_> = array.state().keys().into_iter().filter(is_doomed).collect();
        let dense = wanted..self.own_resize(array, |array| array.elements.len() as u32);
        let permanent = |key| match (key, self.own_property(array, key)) {
            (PropertyKey::Index(index), Some(property)) if !property.is(CONFIGURABLE) => Some(index + 1),
            _ => None,
        };
        let doomed = dense.map(PropertyKey::Index).chain(scattered.iter().copied());
        let length = doomed.filter_map(permanent).max().unwrap_or(wanted);
        for &key in scattered.iter().filter(|key| key.rank() >= PropertyKey::Index(length).rank()) {
            array.state_mut().remove(key);
        }
        self.own_resize(array, |array| {
            array.elements.truncate(length as usize);
            array.length = length;
        });
        length == wanted
    }

    pub fn own_pop(&mut self, array: &Object) -> Value {
        let last = array.array_length().unwrap_or_default().saturating_sub(1);
        let value = self.own_value(array, PropertyKey::Index(last));
        self.own_set_length(array, last);
        value.unwrap_or(Value::Undefined)
    }

    /// For an array that has only dense elements.
    pub fn own_shift(&self, array: &Object) -> Value {
        self.own_resize(array, |array| {
            array.length = array.length.saturating_sub(1);
            array.elements.pop_front().flatten().unwrap_or(Value::Undefined)
        })
    }

    /// Copies elements and holes between two ranges of an array.
    pub fn move_elements(&mut self, array: &Object, to: u32, from: u32, count: u32) -> Eval<()> {
        self.spend_steps(count as usize)?;
        let moved: Vec<_> = (from..from + count).map(|at| self.own_property(array, PropertyKey::Index(at))).collect();
        for (key, element) in (to..).map(PropertyKey::Index).zip(moved) {
            match element {
                Some(element) => self.own_store(array, key, element)?,
                None if self.own_property(array, key).is_some() => self.own_remove(array, key)?,
                None => {}
            }
        }
        Ok(())
    }

    /// `$hasPlainElements`, for this moment.
    pub fn is_long_and_plain(&self, object: &Object) -> bool {
        let is_empty = |each: Object| {
            let state = each.state();
            !state.is_proxy
                && !state.has_had_index
                && each.array_length().unwrap_or(0) == 0
                && each.as_typed().is_none()
        };
        let state = object.state();
        matches!(&state.body, ObjectBody::Array(array) if array.length > LONG_ARRAY && !array.has_fixed_length)
            && !state.has_had_index
            && object.ancestors().all(is_empty)
    }

    pub fn own_prototype(&self, object: &Object) -> Option<Object> {
        self.tasks.read(object.id(), Accessed::Structure);
        object.prototype()
    }

    pub fn own_set_prototype(&mut self, object: &Object, prototype: Option<Object>) -> Eval<()> {
        self.tasks.write(object.id(), Accessed::Structure);
        self.require_changeable(object)?;
        object.state_mut().prototype = prototype;
        Ok(())
    }

    pub fn is_extensible(&self, object: &Object) -> bool {
        self.tasks.read(object.id(), Accessed::Structure);
        object.state().restriction == 0
    }

    /// `$restrict`.
    pub fn restrict(&mut self, object: &Object, level: u8) -> Eval<()> {
        self.tasks.read(object.id(), Accessed::Structure);
        if object.state().restriction >= level {
            return Ok(());
        }
        self.tasks.write(object.id(), Accessed::Structure);
        self.make_function_properties(object)?;
        let withheld = [0, CONFIGURABLE, CONFIGURABLE | WRITABLE][usize::from(level) - 1];
        let mut state = object.state_mut();
        state.restriction = level;
        state.withhold(withheld);
        if let ObjectBody::Array(array) = &mut state.body {
            array.withheld |= withheld;
            array.has_fixed_length |= withheld & WRITABLE != 0;
        }
        Ok(())
    }
}
