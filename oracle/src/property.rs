//! Reading, writing, testing and deleting properties.
//!
//! Every access to an object's own properties goes through the `own_` methods here, which report it to the race
//! detector.

use playc_syntax::ast::Function;

use crate::Ambiguity;
use crate::machine::{Eval, Machine, SLOT_BYTES, unsupported};
use crate::model::{Array, Author, Object, ObjectBody, Property, PropertyContent, PropertyKey, Typed, Value};
use crate::primitive::number;
use crate::realm::Builtin;
use crate::tasks::Accessed;

/// Arrays are dense here, so an element can be stored only below this index.
const MAX_ELEMENTS: u32 = 1 << 26;

impl Machine<'_> {
    pub fn new_array(&mut self, elements: impl IntoIterator<Item = Option<Value>>) -> Eval<Object> {
        let mut array = Array { elements: elements.into_iter().collect(), length: 0 };
        array.length = array.elements.len() as u32;
        self.spend_bytes(array.elements.len() * SLOT_BYTES)?;
        self.allocate_builtin(Builtin::Array, ObjectBody::Array(array))
    }

    /// The length of an array; `None` for any other object.
    pub fn own_length(&self, object: &Object) -> Option<u32> {
        self.tasks.read(object.id(), Accessed::Structure);
        object.array_length()
    }

    pub fn own_property(&self, object: &Object, key: PropertyKey) -> Option<Property> {
        self.tasks.read(object.id(), Accessed::Structure);
        self.tasks.read(object.id(), Accessed::Property(key));
        let state = object.state();
        let read_only = |value: Value| Some(Property::hidden(PropertyContent::ReadOnly(value)));
        match (&state.body, key, state.entry(key)) {
            (_, _, Some(property)) => Some(property.clone()),
            (ObjectBody::Array(array), PropertyKey::Index(index), _) => {
                array.elements.get(index as usize)?.clone().map(Property::visible)
            }
            (ObjectBody::Array(array), PropertyKey::LENGTH, _) => {
                Some(Property::hidden(PropertyContent::Data(f64::from(array.length).into())))
            }
            (ObjectBody::Typed(typed), PropertyKey::Index(index), _) if index < typed.length => {
                let place = typed.start + index;
                self.tasks.read(typed.memory.id, Accessed::Property(PropertyKey::Index(place)));
                Some(Property::visible(typed.memory.elements.borrow()[place as usize].into()))
            }
            (ObjectBody::Function(closure), PropertyKey::NAME, _) => {
                read_only(self.names.literal(&closure.function.name).into())
            }
            (ObjectBody::Class(constructor), PropertyKey::NAME, _) => {
                read_only(self.names.literal(&constructor.class.name).into())
            }
            (ObjectBody::Function(closure), PropertyKey::LENGTH, _) if closure.env.origin == Author::Program => {
                read_only(expected_arguments(&closure.function).into())
            }
            (ObjectBody::Class(constructor), PropertyKey::LENGTH, _) if constructor.env.origin == Author::Program => {
                read_only(constructor.class.constructor.as_deref().map_or(0.0, expected_arguments).into())
            }
            _ => None,
        }
    }

    /// An element, or an ordinary data property: what most reads find, and they need no more of a lookup.
    #[inline]
    fn own_plain_value(&self, object: &Object, key: PropertyKey) -> Option<Value> {
        self.tasks.read(object.id(), Accessed::Structure);
        self.tasks.read(object.id(), Accessed::Property(key));
        let state = object.state();
        match (&state.body, key, state.entry(key)) {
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

    /// Own enumerable keys, in JavaScript's order.
    pub fn own_keys(&mut self, object: &Object) -> Eval<Vec<PropertyKey>> {
        let length = self.own_length(object).or(object.as_typed().map(|typed| typed.length)).unwrap_or(0);
        let length = length.min(MAX_ELEMENTS);
        self.spend_steps(length as usize)?;
        let indices = (0..length).map(PropertyKey::Index).filter(|&key| self.own_property(object, key).is_some());
        Ok(indices.chain(object.state().enumerable_keys()).collect())
    }

    /// Makes or replaces a property, asking no setter and ignoring whether that is allowed.
    pub fn own_store(&mut self, object: &Object, key: PropertyKey, property: Property) -> Eval<()> {
        self.tasks.read(object.id(), Accessed::Structure);
        self.tasks.write(object.id(), Accessed::Property(key));
        let mut state = object.state_mut();
        let (reshaped, new_slots) = match (&mut state.body, key, property) {
            (
                ObjectBody::Array(array),
                PropertyKey::Index(index),
                Property { content: PropertyContent::Data(value), .. },
            ) => {
                if index >= MAX_ELEMENTS {
                    return unsupported(format!("an array element at or past index {MAX_ELEMENTS}"));
                }
                let growth = (index + 1).saturating_sub(array.length);
                self.spend_bytes(growth as usize * SLOT_BYTES)?;
                array.length += growth;
                array.elements.resize(array.elements.len().max(index as usize + 1), None);
                array.elements[index as usize] = Some(value);
                (growth > 0, 0)
            }
            (_, _, property) => {
                let added = state.insert(key, property);
                (added, usize::from(added))
            }
        };
        if reshaped {
            self.tasks.write(object.id(), Accessed::Structure);
        }
        self.spend_bytes(new_slots * SLOT_BYTES)
    }

    /// Changes the length of an array in the way that `change` does.
    pub fn own_resize<T>(&self, object: &Object, change: impl FnOnce(&mut Array) -> T) -> T {
        self.tasks.write(object.id(), Accessed::Structure);
        match &mut object.state_mut().body {
            ObjectBody::Array(array) => change(array),
            _ => unreachable!("only arrays are resized"),
        }
    }

    /// Copies elements and holes between two ranges of an array.
    pub fn move_elements(&mut self, array: &Object, to: u32, from: u32, count: u32) -> Eval<()> {
        self.spend_steps(count as usize)?;
        let moved: Vec<_> = (from..from + count).map(|at| self.own_property(array, PropertyKey::Index(at))).collect();
        for (key, element) in (to..).map(PropertyKey::Index).zip(moved) {
            match element {
                Some(element) => self.own_store(array, key, element)?,
                None if self.own_property(array, key).is_some() => self.own_remove(array, key),
                None => {}
            }
        }
        Ok(())
    }

    fn own_remove(&self, object: &Object, key: PropertyKey) {
        self.tasks.write(object.id(), Accessed::Structure);
        let mut state = object.state_mut();
        match (&mut state.body, key) {
            (ObjectBody::Array(array), PropertyKey::Index(index)) => array.elements[index as usize] = None,
            _ => state.remove(key),
        }
    }

    pub fn is_frozen(&self, object: &Object) -> bool {
        self.tasks.read(object.id(), Accessed::Structure);
        object.state().frozen
    }

    pub fn freeze(&self, object: &Object) {
        if !self.is_frozen(object) {
            self.tasks.write(object.id(), Accessed::Structure);
            object.state_mut().frozen = true;
        }
    }

    /// An own property, or `unsupported` where Node has one and the library does not.
    pub fn exact_own_property(&self, object: &Object, key: PropertyKey) -> Eval<Option<Property>> {
        let property = self.own_property(object, key);
        let members = object.state().node_members;
        if property.is_none() && !members.is_empty() && matches!(key, PropertyKey::Name(_)) {
            let name = self.names.text(key);
            if members.iter().any(|member| member.len() == name.len() && name.is(member)) {
                return unsupported(format!("the built-in property '{name}'"));
            }
        }
        Ok(property)
    }

    /// Under Node an error has its own `stack`, and most functions their own `prototype`.
    pub fn has_own(&self, object: &Object, key: PropertyKey) -> Eval<bool> {
        let (name, is_present) = (self.names.text(key), self.exact_own_property(object, key)?.is_some());
        if !is_present && (name.is("stack") && self.is_error(object) || name.is("prototype") && object.is_callable()) {
            return unsupported(format!("the built-in property '{name}'"));
        }
        Ok(is_present)
    }

    /// Finds a property on an object or its prototypes.
    pub fn lookup(&self, object: &Object, key: PropertyKey) -> Eval<Option<PropertyContent>> {
        let mut holder = object.clone();
        loop {
            if let Some(property) = self.exact_own_property(&holder, key)? {
                return Ok(Some(property.content));
            }
            let state = holder.state();
            let prototype = match (&state.body, key, &state.prototype) {
                (ObjectBody::Typed(typed), PropertyKey::LENGTH, _) => {
                    return Ok(Some(PropertyContent::ReadOnly(f64::from(typed.length).into())));
                }
                (ObjectBody::Typed(_), _, _) if self.is_numeric(key) => return Ok(None),
                (ObjectBody::Function(_) | ObjectBody::Class(_), PropertyKey::LENGTH, _) => {
                    return unsupported("the length of a built-in function");
                }
                (ObjectBody::Class(_), PropertyKey::Internal(_), _)
                | (_, PropertyKey::Private(..), _)
                | (_, _, None) => {
                    return Ok(None);
                }
                (_, _, Some(prototype)) => prototype.clone(),
            };
            drop(state);
            holder = prototype;
        }
    }

    fn is_numeric(&self, key: PropertyKey) -> bool {
        match key {
            PropertyKey::Index(_) => true,
            PropertyKey::Name(_) => number::is_numeric_name(&self.names.text(key).to_string()),
            PropertyKey::Internal(_) | PropertyKey::Private(..) => false,
        }
    }

    /// Like [`lookup`](Self::lookup), for any value.
    fn lookup_on(&mut self, base: &Value, key: PropertyKey) -> Eval<Option<PropertyContent>> {
        let class = match (base, key) {
            (Value::Object(object), _) => return self.lookup(object, key),
            (Value::Undefined | Value::Null, _) => {
                return self.type_error(format!(
                    "Cannot use property '{}' of {}",
                    self.names.text(key),
                    base.to_text()
                ));
            }
            (Value::String(text), PropertyKey::LENGTH) => {
                return Ok(Some(PropertyContent::ReadOnly((text.len() as f64).into())));
            }
            (Value::String(text), PropertyKey::Index(index)) if (index as usize) < text.len() => {
                let unit = text.units()[index as usize];
                return Ok(Some(PropertyContent::ReadOnly(self.names.literal(&[unit]).into())));
            }
            (Value::String(_), _) => Builtin::String,
            (Value::Number(_), _) => Builtin::Number,
            (Value::Boolean(_), _) => Builtin::Boolean,
        };
        let prototype = self.prototype_of(class)?;
        self.lookup(&prototype, key)
    }

    pub fn get(&mut self, base: &Value, key: PropertyKey) -> Eval {
        if let Some(value) = base.as_object().and_then(|object| self.own_plain_value(object, key)) {
            return Ok(value);
        }
        let found = self.lookup_on(base, key)?;
        self.read_content(found, key, base)
    }

    /// The value of what a lookup found, with `receiver` as the `this` of a getter.
    pub fn read_content(&mut self, found: Option<PropertyContent>, key: PropertyKey, receiver: &Value) -> Eval {
        match found {
            Some(PropertyContent::Data(value) | PropertyContent::ReadOnly(value)) => Ok(value),
            Some(PropertyContent::Wording(value)) => {
                self.flag(Ambiguity::ErrorText);
                Ok(value)
            }
            Some(PropertyContent::Accessor { getter: Some(getter), .. }) => {
                self.call(&getter.into(), receiver.clone(), vec![])
            }
            _ if matches!(key, PropertyKey::Private(..)) => self.refuse("read", key),
            Some(PropertyContent::Accessor { getter: None, .. }) | None => Ok(Value::Undefined),
        }
    }

    pub fn set(&mut self, base: &Value, key: PropertyKey, value: Value) -> Eval<()> {
        if let Some(typed) = base.as_object().and_then(Object::as_typed).filter(|_| self.is_numeric(key)) {
            return self.set_typed_element(&typed, key, &value);
        }
        let object = match (self.lookup_on(base, key)?, base) {
            (Some(PropertyContent::Accessor { setter: Some(setter), .. }), _) => {
                return self.call(&setter.into(), base.clone(), vec![value]).map(drop);
            }
            (None, _) if matches!(key, PropertyKey::Private(..)) => return self.refuse("assign to", key),
            (None | Some(PropertyContent::Data(_) | PropertyContent::Wording(_)), Value::Object(object)) => object,
            _ => return self.refuse("assign to", key),
        };
        if key == PropertyKey::LENGTH && object.array_length().is_some() && !self.is_frozen(object) {
            return self.set_length(object, &value);
        }
        let enumerable = object.state().entry(key).is_none_or(|property| property.enumerable);
        self.define(object, key, Property { content: PropertyContent::Data(value), enumerable })
    }

    /// Makes or replaces an own property, past any setter.
    pub fn define(&mut self, object: &Object, key: PropertyKey, property: Property) -> Eval<()> {
        if key.is_public() && self.is_frozen(object) {
            return self.refuse("assign to", key);
        }
        if key.is_public() && object.state().fixed {
            return unsupported(format!("changing the property '{}' of a built-in object", self.names.text(key)));
        }
        self.own_store(object, key, property)
    }

    fn set_typed_element(&mut self, typed: &Typed, key: PropertyKey, value: &Value) -> Eval<()> {
        let element = number::to_element(typed.kind, self.number_of(value)?);
        if let PropertyKey::Index(index) = key
            && index < typed.length
        {
            let place = typed.start + index;
            self.tasks.write(typed.memory.id, Accessed::Property(PropertyKey::Index(place)));
            typed.memory.elements.borrow_mut()[place as usize] = element;
        }
        Ok(())
    }

    fn set_length(&mut self, array: &Object, value: &Value) -> Eval<()> {
        // ECMAScript converts the value twice.
        let length = number::to_uint32(self.number_of(value)?);
        if f64::from(length) != self.number_of(value)? {
            return self.throw(Builtin::RangeError, "Invalid array length");
        }
        let old_length = self.own_resize(array, |array| {
            array.elements.truncate(length as usize);
            std::mem::replace(&mut array.length, length)
        });
        self.spend_bytes(length.saturating_sub(old_length) as usize * SLOT_BYTES)
    }

    pub fn delete(&mut self, base: &Value, key: PropertyKey) -> Eval<()> {
        let object = match (base, key) {
            (Value::Object(object), _) => object,
            (Value::String(_), PropertyKey::LENGTH) => return self.refuse("delete", key),
            (Value::String(text), PropertyKey::Index(index)) if (index as usize) < text.len() => {
                return self.refuse("delete", key);
            }
            _ => return Ok(()),
        };
        if object.is_callable() && ["name", "length", "prototype"].iter().any(|name| self.names.text(key).is(name)) {
            return unsupported(format!("deleting the '{}' of a function", self.names.text(key)));
        }
        let is_present = self.has_own(object, key)?;
        let Some(property) = self.own_property(object, key).filter(|_| is_present) else { return Ok(()) };
        if object.state().node_members.iter().any(|name| self.names.text(key).is(name)) && !self.is_frozen(object) {
            return unsupported(format!("deleting the built-in property '{}'", self.names.text(key)));
        }
        let permanent = matches!(
            (&object.state().body, key, &property.content),
            (ObjectBody::Array(_), PropertyKey::LENGTH, _)
                | (ObjectBody::Typed(_), PropertyKey::Index(_), _)
                | (_, _, PropertyContent::ReadOnly(_))
        );
        if permanent || self.is_frozen(object) {
            return self.refuse("delete", key);
        }
        self.own_remove(object, key);
        Ok(())
    }

    fn refuse<T>(&mut self, action: &str, key: PropertyKey) -> Eval<T> {
        self.type_error(format!("Cannot {action} property '{}'", self.names.text(key)))
    }
}

/// A function's `length`.
fn expected_arguments(function: &Function) -> f64 {
    function.parameters.iter().take_while(|parameter| parameter.default.is_none()).count() as f64
}
