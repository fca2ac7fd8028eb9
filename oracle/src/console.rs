//! Shows the interpreter's objects to `console.log`.

use playc_syntax::WellKnown;
use playc_syntax::attribute::ENUMERABLE;

use crate::Ambiguity;
use crate::host::Stream;
use crate::inspect::{self, Appearance, KeyedProperty, PrintedProperty, Printing, Unprintable, View};
use crate::machine::{Eval, Machine, unsupported};
use crate::model::{Author, Object, ObjectBody, PropertyContent, PropertyKey, Value};
use crate::primitive::Text;

impl Machine<'_> {
    pub fn print(&mut self, stream: Stream, values: &[Value]) -> Eval<()> {
        let printed = inspect::format(&MachineView(self), values).or_else(|Unprintable(what)| unsupported(what))?;
        if printed.has_error && stream == Stream::Output {
            self.flag(Ambiguity::ErrorStack);
        }
        let is_format = matches!(values, [Value::String(first), _, ..] if first.units().contains(&b'%'.into()));
        let is_inspected = |value: &Value| value.as_object().is_some() || value.is_same(&Value::Number(-0.0));
        if stream == Stream::Output && (is_format || values.iter().any(is_inspected)) {
            let start = self.streams.stdout.len();
            self.record.laid_out.push(start..start + printed.line.len());
        }
        self.output(stream, &printed.line)
    }

    /// One line or more about an exception that nothing caught.
    pub fn describe_uncaught(&self, error: &Value) -> String {
        let view = MachineView(self);
        let description = match error.as_object().filter(|it| !it.state().is_proxy).map(|object| view.kind(object)) {
            Some(Ok(Appearance::Error { name, message, .. })) => format!("{name}: {message}\n"),
            _ => inspect::format(&view, std::slice::from_ref(error)).map_or("object\n".into(), |printed| printed.line),
        };
        let place = self.thrown_at.filter(|position| position.is_known()).map(|position| {
            format!("    at {}:{}\n", self.program.sources[position.file].path.display(), position.line)
        });
        format!("Uncaught {description}{}", place.unwrap_or_default())
    }
}

struct MachineView<'m, 'a>(&'m Machine<'a>);

fn refuse<T>(what: &str) -> Printing<T> {
    Err(Unprintable(format!("printing {what}")))
}

fn chain(object: &Object) -> impl Iterator<Item = Object> + use<> {
    [object.clone()].into_iter().chain(object.ancestors())
}

/// Whether the library wrote this function.
fn is_built_in(function: &Object) -> bool {
    function.as_closure().is_some_and(|closure| closure.env.origin == Author::Library)
}

impl MachineView<'_, '_> {
    fn find(&self, object: &Object, key: PropertyKey) -> Option<PropertyContent> {
        chain(object).find_map(|holder| self.0.own_property(&holder, key)).map(|property| property.content)
    }

    fn data(&self, object: &Object, key: PropertyKey) -> Printing<Value> {
        match self.find(object, key).map(|content| content.value().cloned()) {
            Some(None) => refuse(&format!("an object whose '{}' is an accessor", self.0.names.text(key))),
            found => Ok(found.flatten().unwrap_or(Value::Undefined)),
        }
    }

    fn internal(&self, object: &Object, name: &str) -> Option<Value> {
        self.0.own_value(object, self.0.names.internal(name))
    }

    /// The elements of the array in a field of a `Map`, a `Set` or an `ArrayBuffer`.
    fn entries(&self, object: &Object, field: &str) -> Option<Vec<Option<Value>>> {
        let array = self.internal(object, field)?.as_object()?.clone();
        let length = array.as_typed().map(|typed| typed.length).or_else(|| self.0.own_length(&array))?;
        Some((0..length).map(|index| self.element(&array, index)).collect())
    }

    /// Refuses what Node would run the program's code for, or lay out as another kind of object.
    fn require_ordinary(&self, object: &Object) -> Printing<()> {
        let is_inspector = |key| {
            matches!(self.0.names.value(key), Value::Symbol(symbol)
            if symbol.description().is_some_and(|it| it.is("nodejs.util.inspect.custom")))
        };
        let has_inspector = |holder: &Object| {
            let state = holder.state();
            state.has_had_symbol && state.keys().into_iter().any(is_inspector)
        };
        if chain(object).any(|holder| holder.state().is_proxy || has_inspector(&holder)) {
            return refuse("an object that inherits from a proxy, or inspects itself");
        }
        let mut origins = std::iter::successors(Some(object.clone()), Object::origin);
        if object.state().is_library_prototype
            || origins.any(|it| self.0.own_property(&it, self.0.names.internal("tag")).is_some())
        {
            return refuse("an iterator or another built-in object");
        }
        let is_list = object.array_length().is_some() || object.as_typed().is_some();
        if (is_list || self.internal(object, "keys").is_some())
            && object.prototype().is_some()
            && self.find(object, PropertyKey::of(WellKnown::Iterator)).is_none()
        {
            return refuse("a collection that is not iterable");
        }
        if self.internal(object, "keys").is_some() && self.is_replaced(object, PropertyKey::of(WellKnown::Iterator)) {
            return refuse("a map or set with an iterator of its own");
        }
        let is_accessor = |key| matches!(key, PropertyKey::Index(_)) && self.0.own_value(object, key).is_none();
        if is_list && object.state().has_had_index && object.state().keys().into_iter().any(is_accessor) {
            return refuse("an array with an accessor for an element");
        }
        Ok(())
    }

    fn instance_kind(&self, object: &Object) -> Printing<Appearance<Object>> {
        let is_error = |errors: Object| object.has_brand(&errors) || object.ancestors().any(|each| each == errors);
        let built_in = Appearance::of_built_in(|name| self.internal(object, name), |name| self.entries(object, name));
        Ok(if let Some(appearance) = built_in {
            appearance
        } else if self.0.error_prototype().is_some_and(is_error) {
            let own = |name| self.0.own_value(object, self.0.names.key_of_str(name));
            Appearance::Error {
                name: self.data(object, PropertyKey::NAME)?.to_text(),
                message: self.data(object, PropertyKey::MESSAGE)?.to_text(),
                cause: own("cause"),
                errors: own("errors").filter(|it| it.as_object().and_then(Object::array_length).is_some()),
            }
        } else {
            Appearance::Plain
        })
    }

    /// The name of the `constructor` of a prototype, if the object is an instance of it.
    fn constructor_name(&self, object: &Object, holder: &Object) -> Printing<Option<Text>> {
        let constructor = self.0.own_value(holder, PropertyKey::CONSTRUCTOR);
        let Some(class) = constructor.as_ref().and_then(Value::as_object).filter(|it| it.is_callable()) else {
            return Ok(None);
        };
        if class.state().is_proxy || self.is_replaced(class, PropertyKey::of(WellKnown::HasInstance)) {
            return refuse("an object whose class tests its own instances");
        }
        let (name, prototype) =
            (self.data(class, PropertyKey::NAME)?.to_text(), self.data(class, PropertyKey::PROTOTYPE)?);
        let is_passed_over = holder.state().is_library_prototype && inspect::names_no_instance(&name.to_string());
        Ok(Some(name).filter(|name| {
            !name.is_empty() && !is_passed_over && object.ancestors().any(|it| prototype.as_object() == Some(&it))
        }))
    }

    fn is_replaced(&self, object: &Object, key: PropertyKey) -> bool {
        let holder = chain(object).find(|holder| self.0.own_property(holder, key).is_some());
        holder.is_some_and(|holder| {
            let method = self.0.own_value(&holder, key);
            !holder.state().is_library_prototype || !method.as_ref().and_then(Value::as_object).is_some_and(is_built_in)
        })
    }
}

impl View for MachineView<'_, '_> {
    type Object = Object;

    fn kind(&self, object: &Object) -> Printing<Appearance<Object>> {
        self.require_ordinary(object)?;
        let name = || self.data(object, PropertyKey::NAME);
        Ok(match &object.state().body {
            ObjectBody::Plain => self.instance_kind(object)?,
            ObjectBody::Array(_) => Appearance::Array { length: self.0.own_length(object).unwrap_or_default() },
            ObjectBody::Typed(typed) => Appearance::Typed { kind: typed.kind, length: typed.length },
            ObjectBody::Class(constructor) if constructor.env.origin == Author::Program => {
                let parent = object.prototype().filter(|parent| {
                    std::iter::successors(Some(parent.clone()), Object::prototype).any(|it| it.is_callable())
                });
                let parent = parent.map(|parent| self.data(&parent, PropertyKey::NAME)).transpose()?;
                let has_name = self.0.own_property(object, PropertyKey::NAME).is_some();
                let name = if has_name { name()? } else { Text::default().into() };
                Appearance::Class { name, parent: parent.as_ref().map(Value::to_text) }
            }
            ObjectBody::Class(constructor) if constructor.class.name.is("Error") => return refuse("the class Error"),
            ObjectBody::Function(closure) if let Some(coroutine) = closure.function.coroutine => {
                Appearance::Function { kind: inspect::function_kind(&coroutine.function_class()[1..]), name: name()? }
            }
            ObjectBody::Inert | ObjectBody::Function(_) | ObjectBody::Resumable(_) | ObjectBody::Class(_) => {
                Appearance::Function { kind: "Function", name: name()? }
            }
        })
    }

    fn behind_proxies(&self, object: &Object) -> Option<Object> {
        let mut object = object.clone();
        while object.state().is_proxy {
            object = self.internal(&object, "target")?.as_object()?.clone();
        }
        Some(object)
    }

    fn class_name(&self, object: &Object) -> Printing<Option<Text>> {
        if object.prototype().is_none() {
            return if object.state().is_instance {
                refuse("an instance that has lost its prototype")
            } else {
                Ok(None)
            };
        }
        let name = chain(object).find_map(|holder| self.constructor_name(object, &holder).transpose());
        name.map_or_else(|| refuse("an object whose prototypes have no constructor"), |name| name.map(Some))
    }

    fn tag(&self, object: &Object) -> Printing<Text> {
        let key = PropertyKey::of(WellKnown::ToStringTag);
        if self
            .0
            .own_property(object, key)
            .is_some_and(|property| property.is(ENUMERABLE) && property.content.value().is_some())
        {
            return Ok(Text::default());
        }
        Ok(match self.find(object, key) {
            Some(PropertyContent::Data(Value::String(tag))) => tag,
            Some(PropertyContent::Accessor { getter: Some(getter), .. }) => match object.as_typed() {
                Some(typed) if is_built_in(&getter) => typed.kind.name().into(),
                _ => return refuse("an object whose tag is an accessor"),
            },
            _ => Text::default(),
        })
    }

    fn properties(&self, object: &Object) -> Vec<KeyedProperty<Object>> {
        let property = |key| {
            let is_element = matches!(key, PropertyKey::Index(_)) && object.array_length().is_some();
            let slot = match self.0.own_property(object, key).filter(|it| it.is(ENUMERABLE) && !is_element)?.content {
                PropertyContent::Data(value) | PropertyContent::Wording(value) => PrintedProperty::Value(value),
                PropertyContent::Accessor { getter: None, setter: None } => PrintedProperty::Value(Value::Undefined),
                PropertyContent::Accessor { getter: None, .. } => PrintedProperty::Setter,
                PropertyContent::Accessor { setter: None, .. } => PrintedProperty::Getter,
                PropertyContent::Accessor { .. } => PrintedProperty::GetterAndSetter,
                PropertyContent::Lacking => unreachable!("a built-in that lacks an enumerable member is not printed"),
            };
            Some((self.0.names.value(key), slot))
        };
        object.state().keys().into_iter().filter_map(property).collect()
    }

    fn element(&self, array: &Object, index: u32) -> Option<Value> {
        self.0.own_value(array, PropertyKey::Index(index))
    }

    fn is_listed(&self, array: &Object, index: u32) -> bool {
        self.0.own_property(array, PropertyKey::Index(index)).is_some_and(|element| element.is(ENUMERABLE))
    }

    fn next_element(&self, array: &Object, from: u32, length: u32) -> u32 {
        let state = array.state();
        let dense = if let ObjectBody::Array(array) = &state.body { array.elements.len() as u32 } else { length };
        let scattered = state.keys().into_iter().find_map(|key| match key {
            PropertyKey::Index(index) if index >= from => Some(index),
            _ => None,
        });
        (from..dense).find(|&index| self.element(array, index).is_some()).or(scattered).unwrap_or(length)
    }

    fn is_customized(&self, object: &Object, method: &str) -> bool {
        let symbol = method.strip_prefix("@@").and_then(WellKnown::from_name);
        self.is_replaced(object, symbol.map_or_else(|| self.0.names.key_of_str(method), PropertyKey::of))
    }
}
