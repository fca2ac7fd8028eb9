//! Reading, writing, defining and deleting properties, along the prototypes and through proxies.

use playc::internals::ir::{Memory, Prototype, Role, ShapeKind};
use playc_runtime::abi::Trap;
use playc_syntax::attribute::{ACCESSOR, CONFIGURABLE, PRESENT, WRITABLE};

use super::claims::writes;
use super::heap::{Datum, Integrity, ORDINARY, Object, Value};
use super::key::{Key, LENGTH, NAME};
use super::own::{OwnProperty, PropertyPlace};
use super::pure::character;
use super::{Machine, Run, Stop};

pub(super) enum Lookup {
    Found(Object, OwnProperty),
    Absent,
    /// It ends at this proxy.
    Trapped(Object),
    /// Node has it, and the library does not.
    Lacking,
}

/// The members of Node's to which an assignment would do more than hide them.
const SPECIAL: &str = "__proto__ prototype stack caller arguments buffer byteLength byteOffset BYTES_PER_ELEMENT";

impl Machine<'_> {
    fn first_prototype(&self, object: Object) -> Run<Option<Object>> {
        Ok(match self.shape(object).prototype {
            Prototype::None => None,
            Prototype::Static(site) => Some(self.heap.static_object(site)),
            Prototype::InSlot | Prototype::Chosen => self.read(object, &PropertyPlace::Slot(0))?.as_object(),
        })
    }

    pub(super) fn prototype(&self, object: Object) -> Run<Option<Object>> {
        self.heap[object].quirks.later_prototype.map_or_else(|| self.first_prototype(object), Ok)
    }

    /// Where it inherits hidden and private keys from.
    pub(super) fn origin(&self, object: Object) -> Run<Option<Object>> {
        if self.shape(object).prototype == Prototype::Chosen { Ok(None) } else { self.first_prototype(object) }
    }

    /// Whether `new` made it of the class with this prototype, or of a subclass.
    pub(super) fn is_instance(&self, object: Object, prototype: Object) -> Run<bool> {
        let mut next = if self.shape(object).is_prototype { None } else { self.origin(object)? };
        while let Some(origin) = next.filter(|&origin| origin != prototype) {
            next = self.origin(origin)?;
        }
        Ok(next.is_some())
    }

    pub(super) fn is_error(&self, object: Object) -> Run<bool> {
        self.is_instance(object, self.heap.static_object(self.module.builtins().error_prototype))
    }

    pub(super) fn lookup(&self, start: Option<Object>, key: Key) -> Run<Lookup> {
        let (mut next, is_public) = (start, self.keys.is_public(key));
        while let Some(object) = next {
            if is_public && self.heap[object].quirks.is_proxy {
                return Ok(Lookup::Trapped(object));
            }
            if let Some(found) = self.own(object, key) {
                return Ok(Lookup::Found(object, found));
            }
            next = match (self.shape(object).kind, self.heap[object].window) {
                (_, Some(window)) if key == LENGTH && next == start => {
                    return Ok(implied(object, (window.length as f64).into()));
                }
                _ if self.lacks(object, key) => return Ok(Lookup::Lacking),
                (ShapeKind::Typed(_), _) if self.keys.is_numeric(key) => None,
                (ShapeKind::Function { .. }, _) if self.keys.is_private(key) => None,
                _ if is_public => self.prototype(object)?,
                _ => self.origin(object)?,
            };
        }
        Ok(Lookup::Absent)
    }

    /// Like [`lookup`](Self::lookup), for any value.
    fn lookup_on(&mut self, base: &Datum, key: Key) -> Run<Lookup> {
        let (value, kind) = (base.value()?, self.kind_of(base));
        if let Value::Object(object) = value {
            return self.lookup(Some(object), key);
        }
        let prototypes = self.module.builtins().primitive_prototypes();
        let Some(&(_, site)) = prototypes.iter().find(|(kinds, _)| kinds.contains(kind)) else {
            return self.type_error();
        };
        let prototype = self.heap.static_object(site);
        string_property(&value, key)
            .map_or_else(|| self.lookup(Some(prototype), key), |value| Ok(implied(prototype, value)))
    }

    fn spring(&mut self, trap: Trap, proxy: Object, key: Key, more: &[Datum]) -> Run {
        let traps = self.module.builtins().traps.ok_or_else(|| Stop::Breach("the program has no traps".into()))?;
        let arguments = [&[proxy.into(), self.keys.value(key).into()], more].concat();
        self.call(&self.heap.static_object(traps[trap as usize]).into(), &Datum::UNDEFINED, &arguments)
    }

    pub(super) fn get(&mut self, base: &Datum, key: Key, receiver: &Datum) -> Run {
        match self.lookup_on(base, key)? {
            Lookup::Found(holder, found) if !found.is(ACCESSOR) => self.read(holder, &found.place),
            Lookup::Found(holder, found) if let Some(getter) = self.half(holder, &found, Role::Getter)? => {
                self.call(&getter, receiver, &[])
            }
            Lookup::Trapped(proxy) => self.spring(Trap::Get, proxy, key, std::slice::from_ref(receiver)),
            Lookup::Lacking => self.missing_member(key),
            Lookup::Found(..) | Lookup::Absent if self.keys.is_private(key) => self.type_error(),
            Lookup::Found(..) | Lookup::Absent => Ok(Datum::UNDEFINED),
        }
    }

    /// A hidden key counts only if it is the object's own.
    pub(super) fn has(&mut self, object: Object, key: Key) -> Run {
        match self.lookup(Some(object), key)? {
            Lookup::Found(holder, _) => {
                Ok((holder == object || self.keys.is_public(key) || self.keys.is_private(key)).into())
            }
            Lookup::Absent => Ok(false.into()),
            Lookup::Trapped(proxy) => self.spring(Trap::Has, proxy, key, &[]),
            Lookup::Lacking => self.missing_member(key),
        }
    }

    pub(super) fn set(&mut self, base: &Datum, key: Key, datum: &Datum) -> Run<()> {
        let target = base.as_object();
        if let Some(array) = target.filter(|&array| self.heap[array].window.is_some() && self.keys.is_numeric(key)) {
            return self.set_typed(array, key, datum);
        }
        let is_builtin = target.is_some_and(|object| self.shape(object).builtin.is_some());
        match self.lookup_on(base, key)? {
            Lookup::Found(holder, found) if let Some(setter) = self.half(holder, &found, Role::Setter)? => {
                self.call(&setter, base, std::slice::from_ref(datum)).map(drop)
            }
            Lookup::Found(_, found) if !found.is(WRITABLE) => self.type_error(),
            Lookup::Found(holder, found) if target == Some(holder) => {
                self.require_changeable(holder, key)?;
                if key == LENGTH && self.shape(holder).is_array_prototype() && datum.number().is_ok() {
                    self.length_from(datum)?;
                }
                match found.place {
                    PropertyPlace::ArrayLength => self.set_length(holder, datum)?,
                    _ => self.overwrite(holder, &found, datum)?,
                }
                self.follow_array_prototype(holder, key)
            }
            Lookup::Trapped(proxy) => self.spring(Trap::Set, proxy, key, &[datum.clone(), base.clone()]).map(drop),
            Lookup::Lacking if is_builtin || self.keys.is_symbol(key) || self.keys.is_among(key, SPECIAL) => {
                self.missing_member(key)
            }
            // A typed array among the prototypes swallows a store to an element that it lacks. V8 still converts the value.
            Lookup::Absent if self.keys.is_numeric(key) && self.inherits_typed(target)? => {
                self.number_of(datum).map(drop)
            }
            Lookup::Found(..) | Lookup::Absent | Lookup::Lacking => match target.filter(|_| !self.keys.is_private(key))
            {
                Some(object) => self.create(object, key, datum, ORDINARY),
                None => self.type_error(),
            },
        }
    }

    fn inherits_typed(&self, mut next: Option<Object>) -> Run<bool> {
        while let Some(object) = next.filter(|&object| self.heap[object].window.is_none()) {
            next = self.prototype(object)?;
        }
        Ok(next.is_some())
    }

    fn set_typed(&mut self, array: Object, key: Key, datum: &Datum) -> Run<()> {
        let (number, window) = (self.number_of(datum)?, self.window(&array.into(), None)?);
        if let Some(OwnProperty { place: PropertyPlace::Element(index), .. }) = self.own(array, key) {
            self.check_effects(Some(window.owner), writes(Memory::TYPED_ELEMENTS))?;
            window.store(&mut self.heap, index, number);
        }
        Ok(())
    }

    /// Makes an own data property that is absent, or that may be replaced.
    fn create(&mut self, object: Object, key: Key, datum: &Datum, attributes: u32) -> Run<()> {
        self.require_changeable(object, key)?;
        let quirks = self.heap[object].quirks;
        let lengthens = matches!(key, Key::Index(index) if index >= self.length_of(object));
        let is_closed = quirks.integrity > Integrity::Extensible || quirks.has_fixed_length && lengthens;
        if is_closed && self.keys.is_public(key) && self.own(object, key).is_none() {
            return self.type_error();
        }
        self.put(object, key, datum, attributes)?;
        self.follow_array_prototype(object, key)
    }

    /// Makes or replaces an own data property, past any setter.
    pub(super) fn define(&mut self, object: Object, key: Key, datum: &Datum, attributes: u32) -> Run<()> {
        let old = self.own(object, key);
        match self.heap[object].window {
            _ if !self.keys.is_public(key) => self.put(object, key, datum, attributes),
            _ if self.heap[object].quirks.is_proxy => {
                self.spring(Trap::Define, object, key, std::slice::from_ref(datum)).map(drop)
            }
            Some(_) if self.keys.is_numeric(key) && old.is_some() => self.set_typed(object, key, datum),
            Some(_) if self.keys.is_numeric(key) => self.type_error(),
            _ if old.is_some_and(|old| !old.is(CONFIGURABLE)) => self.type_error(),
            _ if attributes != ORDINARY && matches!(key, NAME | LENGTH) && self.is_function(&object.into()) => {
                self.create(object, key, datum, attributes & !WRITABLE)
            }
            _ => self.create(object, key, datum, attributes),
        }
    }

    pub(super) fn delete(&mut self, base: &Value, key: Key) -> Run<()> {
        let is_gone = match *base {
            Value::Object(proxy) if self.heap[proxy].quirks.is_proxy => {
                self.spring(Trap::Delete, proxy, key, &[]).map(|_| true)?
            }
            Value::Object(object) => self.remove(object, key)?,
            _ => string_property(base, key).is_none(),
        };
        if is_gone { Ok(()) } else { self.type_error() }
    }
}

fn implied(holder: Object, value: Value) -> Lookup {
    Lookup::Found(holder, OwnProperty { place: PropertyPlace::Implied(value), attributes: PRESENT })
}

/// The length of a string, or one of its characters.
fn string_property(base: &Value, key: Key) -> Option<Value> {
    match (base, key) {
        (Value::String(text), LENGTH) => Some((text.len() as f64).into()),
        (Value::String(text), Key::Index(index)) => text.units().get(index as usize).copied().map(character),
        _ => None,
    }
}
