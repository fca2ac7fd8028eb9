//! Reading, writing, testing and deleting properties, along the chain of prototypes. A proxy is the library's to handle.

use playc_syntax::TypedKind;
use playc_syntax::attribute::{CONFIGURABLE, WRITABLE};

use crate::Ambiguity;
use crate::machine::{Eval, Machine};
use crate::model::{OPEN, Object, ObjectBody, Property, PropertyContent, PropertyKey, Typed, TypedMemory, Value};
use crate::primitive::element;
use crate::primitive::number;
use crate::realm::Builtin;
use crate::tasks::Accessed;

/// Compiled code allocates the holes of a `length` up to this.
const LONGEST_DENSE: u32 = 1 << 25;

pub(crate) enum Lookup {
    Found(Property),
    /// It came to this proxy first.
    Trapped(Object),
    Absent,
}

impl Machine<'_> {
    /// Finds a property on an object or its prototypes.
    pub fn lookup(&mut self, object: &Object, key: PropertyKey) -> Eval<Lookup> {
        let mut holder = object.clone();
        loop {
            if key.is_public() && holder.state().is_proxy {
                return Ok(Lookup::Trapped(holder));
            }
            if let Some(property) = self.usable_own_property(&holder, key)? {
                return Ok(Lookup::Found(property));
            }
            let state = holder.state();
            let next = match (&state.body, key) {
                (ObjectBody::Typed(typed), PropertyKey::LENGTH) if holder == *object => {
                    return Ok(Lookup::Found(Property::data(f64::from(typed.length), 0)));
                }
                (ObjectBody::Typed(_), _) if self.is_numeric(key) => None,
                (ObjectBody::Class(_), PropertyKey::Internal(_)) | (_, PropertyKey::Private(..)) => None,
                (_, PropertyKey::Internal(_)) => state.origin.clone(),
                _ => state.prototype.clone(),
            };
            drop(state);
            let Some(next) = next else { return Ok(Lookup::Absent) };
            holder = next;
        }
    }

    fn is_numeric(&self, key: PropertyKey) -> bool {
        match key {
            PropertyKey::Index(_) => true,
            PropertyKey::Name(_) => number::is_numeric_name(&self.names.text(key).to_string()),
            PropertyKey::Symbol(_) | PropertyKey::Internal(_) | PropertyKey::Private(..) => false,
        }
    }

    /// Like [`lookup`](Self::lookup), for any value.
    fn lookup_on(&mut self, base: &Value, key: PropertyKey) -> Eval<Lookup> {
        let class = match (base, key) {
            (Value::Object(object), _) => return self.lookup(object, key),
            (Value::Undefined | Value::Null, _) => {
                let (name, base) = (self.names.text(key), base.to_text());
                return self.type_error(format!("Cannot use property '{name}' of {base}"));
            }
            (Value::String(text), PropertyKey::LENGTH) => {
                return Ok(Lookup::Found(Property::data(text.len() as f64, 0)));
            }
            (Value::String(text), PropertyKey::Index(index)) if (index as usize) < text.len() => {
                let unit = text.units()[index as usize];
                return Ok(Lookup::Found(Property::data(self.names.literal(&[unit]), 0)));
            }
            (Value::String(_), _) => Builtin::String,
            (Value::Number(_), _) => Builtin::Number,
            (Value::Boolean(_), _) => Builtin::Boolean,
            (Value::Symbol(_), _) => Builtin::Symbol,
            (Value::BigInt(_), _) => Builtin::BigInt,
        };
        let prototype = self.prototype_of(class)?;
        self.lookup(&prototype, key)
    }

    fn trap(&mut self, helper: &str, proxy: Object, key: PropertyKey, more: &[Value]) -> Eval {
        self.call_helper(helper, [&[proxy.into(), self.names.value(key)], more].concat())
    }

    pub fn has(&mut self, object: &Object, key: PropertyKey) -> Eval<bool> {
        Ok(match self.lookup(object, key)? {
            Lookup::Found(_) => true,
            Lookup::Trapped(proxy) => self.trap("$proxyHas", proxy, key, &[])?.is_truthy(),
            Lookup::Absent => false,
        })
    }

    pub fn get(&mut self, base: &Value, key: PropertyKey) -> Eval {
        if let Some(value) = base.as_object().and_then(|object| self.own_plain_value(object, key)) {
            return Ok(value);
        }
        self.get_with(base, key, base)
    }

    /// Reads a property, with `receiver` as the `this` of a getter.
    pub fn get_with(&mut self, base: &Value, key: PropertyKey, receiver: &Value) -> Eval {
        let content = match self.lookup_on(base, key)? {
            Lookup::Found(property) => Some(property.content),
            Lookup::Trapped(proxy) => return self.trap("$proxyGet", proxy, key, std::slice::from_ref(receiver)),
            Lookup::Absent => None,
        };
        match content {
            Some(PropertyContent::Data(value)) => Ok(value),
            Some(PropertyContent::Wording(value)) => {
                self.flag(Ambiguity::ErrorText);
                Ok(value)
            }
            Some(PropertyContent::Accessor { getter: Some(getter), .. }) => {
                self.call(&getter.into(), receiver.clone(), vec![])
            }
            _ if matches!(key, PropertyKey::Private(..)) => self.refuse("read", key),
            _ => Ok(Value::Undefined),
        }
    }

    pub fn set(&mut self, base: &Value, key: PropertyKey, value: Value) -> Eval<()> {
        if let Some(typed) = base.as_object().and_then(Object::as_typed).filter(|_| self.is_numeric(key)) {
            return self.set_typed_element(&typed, key, &value);
        }
        let object = match (self.lookup_on(base, key)?, base) {
            (Lookup::Trapped(proxy), _) => return self.trap("$proxySet", proxy, key, &[value, base.clone()]).map(drop),
            (Lookup::Found(Property { content: PropertyContent::Accessor { setter: Some(setter), .. }, .. }), _) => {
                return self.call(&setter.into(), base.clone(), vec![value]).map(drop);
            }
            (Lookup::Found(property), Value::Object(object)) if property.is(WRITABLE) => object,
            // A typed array among the prototypes swallows a store to an element that it lacks. V8 still converts the value.
            (Lookup::Absent, Value::Object(object)) if self.is_numeric(key) && inherits_typed(object) => {
                return self.number_of(&value).map(drop);
            }
            (Lookup::Absent, Value::Object(object)) if !matches!(key, PropertyKey::Private(..)) => object,
            _ => return self.refuse("assign to", key),
        };
        if key == PropertyKey::LENGTH && object.array_length().is_some() {
            return self.set_length(object, &value);
        }
        match self.own_property(object, key) {
            Some(old) => self.own_store(object, key, Property::data(value, old.attributes)),
            None => self.add_property(object, key, Property::data(value, OPEN)),
        }
    }

    /// Makes or replaces an own property, past any setter.
    pub fn define(&mut self, object: &Object, key: PropertyKey, property: Property) -> Eval<()> {
        let value = || property.content.value().cloned().unwrap_or(Value::Undefined);
        if key.is_public() && object.state().is_proxy {
            return self.trap("$proxyDefine", object.clone(), key, &[value()]).map(drop);
        }
        let typed = object.as_typed().filter(|_| self.is_numeric(key));
        match (self.usable_own_property(object, key)?, typed) {
            (Some(_), Some(typed)) => self.set_typed_element(&typed, key, &value()),
            (Some(old), None) if old.is(CONFIGURABLE) || !key.is_public() => self.own_store(object, key, property),
            (None, None) => self.add_property(object, key, property),
            _ => self.refuse("define", key),
        }
    }

    /// Defines a method, or one half of an accessor.
    pub fn define_member(&mut self, home: &Object, key: PropertyKey, member: Property) -> Eval<()> {
        let old = self.own_property(home, key).map(|old| old.content);
        self.define(home, key, Property { content: member.content.over(old), ..member })
    }

    fn add_property(&mut self, object: &Object, key: PropertyKey, property: Property) -> Eval<()> {
        let is_past_the_end = matches!((&object.state().body, key),
            (ObjectBody::Array(array), PropertyKey::Index(index)) if array.has_fixed_length && index >= array.length);
        if is_past_the_end || key.is_public() && !self.is_extensible(object) {
            return self.refuse("add", key);
        }
        self.own_store(object, key, property)
    }

    fn set_typed_element(&mut self, typed: &Typed, key: PropertyKey, value: &Value) -> Eval<()> {
        let number = self.number_of(value)?;
        if let PropertyKey::Index(index) = key
            && index < typed.length
        {
            let memory = &typed.memory;
            for byte in typed.bytes_of(index) {
                self.tasks.write(memory.id, Accessed::Property(PropertyKey::Index(byte as u32)));
            }
            element::store(typed.kind, &mut memory.bytes.borrow_mut()[typed.bytes_of(index)], number);
            if number.is_nan() && matches!(typed.kind, TypedKind::Float32 | TypedKind::Float64) {
                memory.has_had_nan.set(true);
                self.note_nan_bits(memory);
            }
        }
        Ok(())
    }

    pub fn note_nan_bits(&mut self, memory: &TypedMemory) {
        if memory.has_had_nan.get() && memory.is_viewed.get() {
            self.flag(Ambiguity::NanBits);
        }
    }

    fn set_length(&mut self, array: &Object, value: &Value) -> Eval<()> {
        // ECMAScript converts the value twice, and either conversion may freeze the array.
        let length = number::to_uint32(self.number_of(value)?);
        if f64::from(length) != self.number_of(value)? {
            return self.throw(Builtin::RangeError, "Invalid array length");
        }
        let is_writable = self.own_property(array, PropertyKey::LENGTH).is_some_and(|property| property.is(WRITABLE));
        self.spend_on_holes(array, length, LONGEST_DENSE)?;
        let is_set =
            if is_writable { self.own_set_length(array, length) } else { array.array_length() == Some(length) };
        if is_set { Ok(()) } else { self.refuse("assign to", PropertyKey::LENGTH) }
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
        if object.state().is_proxy {
            return self.trap("$proxyDelete", object.clone(), key, &[]).map(drop);
        }
        let Some(property) = self.exact_own_property(object, key)? else { return Ok(()) };
        if !property.is(CONFIGURABLE) || object.as_typed().is_some() && self.is_numeric(key) {
            return self.refuse("delete", key);
        }
        self.own_remove(object, key)
    }

    fn refuse<T>(&mut self, action: &str, key: PropertyKey) -> Eval<T> {
        self.type_error(format!("Cannot {action} property '{}'", self.names.text(key)))
    }
}

fn inherits_typed(object: &Object) -> bool {
    std::iter::successors(object.prototype(), Object::prototype).any(|each| each.as_typed().is_some())
}
