//! Shows the interpreter's objects to the oracle's `console.log`.

use std::cell::Cell;

use playc::internals::ir::{KeyId, PropertyKey, ShapeKind};
use playc_oracle::inspect::{self, Appearance, PrintedProperty, Printing, Unprintable, View};
use playc_oracle::primitive::Text;

use super::heap::{Datum, Key, Object, Value};
use super::property::PropertyPlace;
use super::{Machine, Run, Stop};

impl Machine<'_> {
    /// The line that `console.log` prints.
    pub(super) fn format(&self, values: &[Datum]) -> Run<String> {
        let view = Objects { machine: self, breach: Cell::new(None) };
        let printed = inspect::format(&view, &values.iter().map(Datum::value).collect::<Run<Vec<_>>>()?);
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

impl Objects<'_, '_> {
    fn checked<T>(&self, result: Run<T>) -> Option<T> {
        result.map_err(|breach| self.breach.set(Some(breach))).ok()
    }

    fn read(&self, object: Object, place: &PropertyPlace) -> Option<Value> {
        let datum = self.checked(self.machine.read(object, place))?;
        self.checked(self.machine.check_alive(&datum).and(datum.value()))
    }

    /// The object, then its prototypes.
    fn chain(&self, object: Object) -> impl Iterator<Item = Object> {
        std::iter::successors(Some(object), |&object| self.checked(self.machine.prototype(object))?)
    }

    fn find(&self, object: Object, key: &PropertyKey) -> Option<(Object, PropertyPlace)> {
        let key = self.machine.keys.find(key)?;
        self.chain(object).find_map(|holder| Some((holder, self.machine.own(holder, key)?)))
    }

    fn own_value(&self, object: Object, key: Key) -> Option<Value> {
        let place = self.machine.own(object, key).filter(|place| !matches!(place, PropertyPlace::Accessors { .. }))?;
        self.read(object, &place)
    }

    fn own_named(&self, object: Object, name: &str) -> Option<Value> {
        self.own_value(object, self.machine.keys.find(&PropertyKey::Public(name.into()))?)
    }

    fn data(&self, object: Object, key: KeyId) -> Printing<Value> {
        match self.find(object, self.machine.module.key(key)) {
            Some((_, PropertyPlace::Accessors { .. })) => Err(Unprintable("printing through an accessor".into())),
            found => Ok(found.and_then(|(holder, place)| self.read(holder, &place)).unwrap_or(Value::Undefined)),
        }
    }

    /// The elements of the array in a field of a `Map` or `Set`.
    fn entries(&self, object: Object, field: &str) -> Option<Vec<Option<Value>>> {
        let (holder, place) = self.find(object, &PropertyKey::Hidden(field.into()))?;
        let array = *self.read(holder, &place)?.as_object()?;
        Some((0..self.machine.length_of(array)).map(|index| self.element(&array, index)).collect())
    }

    fn instance_kind(&self, object: Object) -> Printing<Appearance<Object>> {
        if let Some(keys) = self.entries(object, "keys") {
            return Ok(Appearance::collection(keys, self.entries(object, "values")));
        }
        if self.find(object, &PropertyKey::Hidden("tag".into())).is_some() {
            return Err(Unprintable("printing an iterator or another built-in object".into()));
        }
        let errors = self.machine.heap.static_object(self.machine.module.builtins().error_prototype);
        if self.checked(self.machine.inherits(object, errors)) != Some(true) {
            return Ok(Appearance::Plain);
        }
        let (name, message) = (self.data(object, KeyId::NAME)?.to_text(), self.data(object, KeyId::MESSAGE)?.to_text());
        Ok(Appearance::Error { name, message, cause: self.own_named(object, "cause") })
    }
}

impl View for Objects<'_, '_> {
    type Object = Object;

    fn kind(&self, &object: &Object) -> Printing<Appearance<Object>> {
        let (shape, length) = (self.machine.shape(object), self.machine.length_of(object));
        Ok(match shape.kind {
            ShapeKind::Plain | ShapeKind::Cell => self.instance_kind(object)?,
            ShapeKind::Array => Appearance::Array { length },
            ShapeKind::Typed(kind) => Appearance::Typed { kind, length },
            ShapeKind::Function { instances: Some(_), .. } if shape.builtin.is_none() => {
                let parent = self.chain(object).nth(1).filter(|&parent| self.machine.is_function(&parent.into()));
                let parent = parent.map(|parent| self.data(parent, KeyId::NAME)).transpose()?;
                Appearance::Class { name: self.data(object, KeyId::NAME)?, parent: parent.as_ref().map(Value::to_text) }
            }
            ShapeKind::Function { .. } => Appearance::Function { name: self.data(object, KeyId::NAME)? },
        })
    }

    fn class_name(&self, &object: &Object) -> Option<Text> {
        self.chain(object).skip(1).find_map(|prototype| {
            // A built-in prototype has its `constructor` only if the program asks for one.
            if let Some(name) =
                self.machine.shape(prototype).builtin.as_ref().and_then(|it| it.strip_suffix(".prototype"))
            {
                return Some(name.into());
            }
            let class = *self.own_named(prototype, "constructor")?.as_object()?;
            Some(self.own_named(class, "name")?.to_text()).filter(|name| !name.is_empty())
        })
    }

    fn properties(&self, &object: &Object) -> Vec<(Text, PrintedProperty<Object>)> {
        let property = |key| {
            let slot = match self.machine.own(object, key)? {
                PropertyPlace::Accessors { getter: None, .. } => PrintedProperty::Setter,
                PropertyPlace::Accessors { setter: None, .. } => PrintedProperty::Getter,
                PropertyPlace::Accessors { .. } => PrintedProperty::GetterAndSetter,
                place => PrintedProperty::Value(self.read(object, &place)?),
            };
            Some((self.machine.keys.text(key), slot))
        };
        self.machine.listed_keys(object).into_iter().filter_map(property).collect()
    }

    fn element(&self, &array: &Object, index: u32) -> Option<Value> {
        self.own_value(array, Key::Index(index))
    }

    fn is_customized(&self, &object: &Object, method: &str) -> bool {
        let found = self.find(object, &PropertyKey::Public(method.into()));
        found.is_some_and(|(holder, _)| self.machine.shape(holder).builtin.is_none())
    }
}
