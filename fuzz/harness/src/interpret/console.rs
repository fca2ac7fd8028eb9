//! Shows the interpreter's objects to the oracle's `console.log`.

use std::cell::Cell;

use num_bigint::{BigInt, Sign};
use playc::internals::ir::{KeyId, PropertyKey, Role, ShapeKind};
use playc_oracle::inspect::{self, Appearance, KeyedProperty, PrintedProperty, Printing, Unprintable, View};
use playc_oracle::primitive::Text;
use playc_syntax::WellKnown;
use playc_syntax::attribute::{ACCESSOR, ENUMERABLE};

use super::heap::{Datum, DictionaryEntry, Object, Value};
use super::key::{Key, NAME};
use super::own::OwnProperty;
use super::property::Lookup;
use super::{Machine, Run, Stop};

impl Machine<'_> {
    /// The line that `console.log` prints.
    pub(super) fn format(&self, values: &[Datum]) -> Run<String> {
        let view = Objects { machine: self, breach: Cell::new(None) };
        let values = values.iter().map(|datum| Ok(view.as_primitive(datum.value()?))).collect::<Run<Vec<_>>>()?;
        let printed = inspect::format(&view, &values);
        match (view.breach.take(), printed) {
            (Some(breach), _) => Err(breach),
            (None, Ok(printed)) => Ok(printed.line),
            (None, Err(Unprintable(what))) => Err(Stop::Unsupported(what)),
        }
    }
}

struct Objects<'a, 'm> {
    machine: &'a Machine<'m>,
    /// A view cannot fail, so a false claim waits here until the printing is over.
    breach: Cell<Option<Stop>>,
}

fn refuse<T>(what: &str) -> Printing<T> {
    Err(Unprintable(format!("printing {what}")))
}

impl Objects<'_, '_> {
    fn checked<T>(&self, result: Run<T>) -> Option<T> {
        result.map_err(|breach| self.breach.set(Some(breach))).ok()
    }

    fn shown(&self, datum: Run) -> Option<Value> {
        let datum = self.checked(datum)?;
        self.checked(self.machine.check_alive(&datum).and(datum.value())).map(|value| self.as_primitive(value))
    }

    /// The big integer that an object of the library stands for, or else the value itself.
    fn as_primitive(&self, value: Value) -> Value {
        let Some(&object) = value.as_object() else { return value };
        let Some(Value::Number(small)) = self.internal(object, "small") else { return value };
        let Some(limbs) = self.entries(object, "limbs") else { return BigInt::from(small as i64).into() };
        let bytes = limbs.iter().flatten().flat_map(|limb| (limb.to_number() as u32).to_le_bytes().into_iter().take(3));
        BigInt::from_bytes_le(if small < 0.0 { Sign::Minus } else { Sign::Plus }, &Vec::from_iter(bytes)).into()
    }

    /// The object, then its prototypes.
    fn chain(&self, object: Object) -> impl Iterator<Item = Object> {
        std::iter::successors(Some(object), |&object| self.checked(self.machine.prototype(object))?)
    }

    fn find(&self, object: Object, key: &PropertyKey) -> Option<(Object, OwnProperty)> {
        let key = self.machine.keys.find(key)?;
        self.chain(object).find_map(|holder| Some((holder, self.machine.own(holder, key)?)))
    }

    fn own_value(&self, object: Object, key: Key) -> Option<Value> {
        let found = self.machine.own(object, key).filter(|found| !found.is(ACCESSOR))?;
        self.shown(self.machine.read(object, &found.place))
    }

    fn own_named(&self, object: Object, name: &str) -> Option<Value> {
        self.own_value(object, self.machine.keys.find(&PropertyKey::Public(name.into()))?)
    }

    fn internal(&self, object: Object, name: &str) -> Option<Value> {
        self.shown(self.machine.internal(object, name).transpose()?)
    }

    fn data(&self, object: Object, key: KeyId) -> Printing<Value> {
        match self.find(object, self.machine.module.key(key)) {
            Some((_, found)) if found.is(ACCESSOR) => refuse("through an accessor"),
            found => {
                Ok(found.and_then(|(holder, _)| self.own_value(holder, Key::Name(key))).unwrap_or(Value::Undefined))
            }
        }
    }

    /// The elements of the array in a field of a `Map` or `Set`.
    fn entries(&self, object: Object, field: &str) -> Option<Vec<Option<Value>>> {
        let array = *self.internal(object, field)?.as_object()?;
        Some((0..self.machine.length_of(array)).map(|index| self.element(&array, index)).collect())
    }

    fn instance_kind(&self, object: Object) -> Printing<Appearance<Object>> {
        let errors = self.machine.heap.static_object(self.machine.module.builtins().error_prototype);
        let built_in = Appearance::of_built_in(|name| self.internal(object, name), |name| self.entries(object, name));
        Ok(if let Some(appearance) = built_in {
            appearance
        } else if self.checked(self.machine.is_error(object)) == Some(true)
            || self.chain(object).skip(1).any(|it| it == errors)
        {
            Appearance::Error {
                name: self.data(object, KeyId::NAME)?.to_text(),
                message: self.data(object, KeyId::MESSAGE)?.to_text(),
                cause: self.own_named(object, "cause"),
                errors: self
                    .own_named(object, "errors")
                    .filter(|list| self.machine.array(&list.clone().into()).is_ok()),
            }
        } else {
            Appearance::Plain
        })
    }

    /// The class of the library whose prototype this is.
    fn built_in_class(&self, prototype: Object) -> Option<&str> {
        self.machine.shape(prototype).builtin.as_ref()?.strip_suffix(".prototype")
    }

    /// The name of a holder's `constructor`, if the object is an instance of that.
    fn constructor_name(&self, object: Object, holder: Object) -> Option<Text> {
        let (shape, reflects) = (self.machine.shape(holder), self.machine.module.builtins().reflects);
        if self.built_in_class(holder).is_some_and(inspect::names_no_instance) {
            return None;
        }
        let Some(class) = self.own_named(holder, "constructor") else {
            // A built-in prototype has its `constructor` only if the program asks for one.
            let is_left_out = holder != object && shape.lacking.as_ref()?.split(' ').any(|name| name == "constructor");
            return self.built_in_class(holder).filter(|_| is_left_out).map(Text::from);
        };
        let class = *class.as_object().filter(|&&class| self.machine.is_function(&class.into()))?;
        let prototype = match self.machine.shape(class).kind {
            ShapeKind::Function { instances: Some(_), .. } => {
                self.own_value(class, Key::Name(KeyId::INSTANCE_PROTOTYPE))
            }
            _ => self.own_value(class, Key::Name(KeyId::SHOWN_PROTOTYPE)).filter(|_| reflects),
        };
        self.chain(object).skip(1).find(|each| prototype.as_ref().and_then(Value::as_object) == Some(each))?;
        Some(self.data(class, KeyId::NAME).ok()?.to_text()).filter(|name| !name.is_empty())
    }
}

/// It refuses less than the oracle does, which has accepted whatever is printed here.
impl View for Objects<'_, '_> {
    type Object = Object;

    fn kind(&self, &object: &Object) -> Printing<Appearance<Object>> {
        let (shape, length) = (self.machine.shape(object), self.machine.length_of(object));
        let tag = self.machine.keys.find(&PropertyKey::Hidden("tag".into()));
        if tag.is_some_and(|tag| matches!(self.machine.lookup(Some(object), tag), Ok(Lookup::Found(..)))) {
            return refuse("an iterator or another built-in object");
        }
        let is_accessor =
            |(key, entry): (&Key, &DictionaryEntry)| matches!(key, Key::Index(_)) && entry.attributes & ACCESSOR != 0;
        if shape.kind == ShapeKind::Array && self.machine.heap[object].dictionary.iter().any(is_accessor) {
            return refuse("an array with an accessor for an element");
        }
        Ok(match shape.kind {
            ShapeKind::Plain | ShapeKind::Cell => self.instance_kind(object)?,
            ShapeKind::Array => Appearance::Array { length },
            ShapeKind::Typed(kind) => Appearance::Typed { kind, length },
            ShapeKind::Function { instances: Some(_), .. } if shape.builtin.is_none() => {
                let parent = self
                    .chain(object)
                    .nth(1)
                    .filter(|&parent| self.chain(parent).any(|it| self.machine.is_function(&it.into())));
                let parent = parent.map(|parent| self.data(parent, KeyId::NAME)).transpose()?;
                let has_name = self.machine.own(object, NAME).is_some();
                let name = if has_name { self.data(object, KeyId::NAME)? } else { Text::default().into() };
                Appearance::Class { name, parent: parent.as_ref().map(Value::to_text) }
            }
            ShapeKind::Function { .. } => {
                let class = self.chain(object).nth(1).and_then(|prototype| self.built_in_class(prototype));
                Appearance::Function {
                    kind: inspect::function_kind(class.unwrap_or_default()),
                    name: self.data(object, KeyId::NAME)?,
                }
            }
        })
    }

    fn behind_proxies(&self, &object: &Object) -> Option<Object> {
        let mut object = object;
        while self.machine.heap[object].quirks.is_proxy {
            object = *self.internal(object, "target")?.as_object()?;
        }
        Some(object)
    }

    fn class_name(&self, &object: &Object) -> Printing<Option<Text>> {
        match self.chain(object).find_map(|holder| self.constructor_name(object, holder)) {
            None if self.chain(object).nth(1).is_some() => refuse("an object whose prototypes have no constructor"),
            name => Ok(name),
        }
    }

    fn tag(&self, &object: &Object) -> Printing<Text> {
        let Some((holder, found)) = self.find(object, &PropertyKey::Symbol(WellKnown::ToStringTag)) else {
            return Ok(Text::default());
        };
        match self.machine.shape(object).kind {
            ShapeKind::Typed(kind) if found.is(ACCESSOR) => Ok(kind.name().into()),
            _ if found.is(ACCESSOR) => refuse("an object whose tag is an accessor"),
            _ if holder == object && found.is(ENUMERABLE) => Ok(Text::default()),
            _ => Ok(self
                .shown(self.machine.read(holder, &found.place))
                .and_then(|tag| Datum::from(tag).text().ok())
                .unwrap_or_default()),
        }
    }

    fn properties(&self, &object: &Object) -> Vec<KeyedProperty<Object>> {
        let property = |key| {
            let found = self.machine.own(object, key).filter(|found| found.is(ENUMERABLE))?;
            let has = |role| self.checked(self.machine.half(object, &found, role)).flatten().is_some();
            let printed = match (has(Role::Getter), has(Role::Setter)) {
                (true, true) => PrintedProperty::GetterAndSetter,
                (true, false) => PrintedProperty::Getter,
                (false, true) => PrintedProperty::Setter,
                (false, false) => PrintedProperty::Value(self.own_value(object, key).unwrap_or(Value::Undefined)),
            };
            Some((self.machine.keys.value(key), printed))
        };
        self.machine.named_keys(object).into_iter().filter_map(property).collect()
    }

    fn is_listed(&self, &array: &Object, index: u32) -> bool {
        self.machine.is_enumerable(array, Key::Index(index))
    }

    fn next_element(&self, &array: &Object, from: u32, length: u32) -> u32 {
        match self.machine.own(array, Key::Index(from)) {
            Some(_) => from,
            None => self.machine.indices(array).into_iter().find(|&index| index >= from).unwrap_or(length),
        }
    }

    fn element(&self, &array: &Object, index: u32) -> Option<Value> {
        self.own_value(array, Key::Index(index))
    }

    fn is_customized(&self, &object: &Object, method: &str) -> bool {
        let symbol = method.strip_prefix("@@").and_then(WellKnown::from_name);
        let found = self.find(object, &symbol.map_or_else(|| PropertyKey::Public(method.into()), PropertyKey::Symbol));
        found.is_some_and(|(holder, _)| self.machine.shape(holder).builtin.is_none())
    }
}
