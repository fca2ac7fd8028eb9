//! Shows the interpreter's objects to `console.log`.

use crate::Ambiguity;
use crate::host::Stream;
use crate::inspect::{self, Appearance, PrintedProperty, Printing, Unprintable, View};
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
        let description = match error.as_object().map(|object| view.kind(object)) {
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

impl MachineView<'_, '_> {
    fn find(&self, object: &Object, key: PropertyKey) -> Option<PropertyContent> {
        let mut chain = [object.clone()].into_iter().chain(object.ancestors());
        chain.find_map(|holder| self.0.own_property(&holder, key)).map(|property| property.content)
    }

    fn data(&self, object: &Object, key: PropertyKey) -> Printing<Value> {
        let Some(content) = self.find(object, key) else { return Ok(Value::Undefined) };
        let refusal = || Unprintable(format!("printing an object whose '{}' is an accessor", self.0.names.text(key)));
        content.value().cloned().ok_or_else(refusal)
    }

    fn internal(&self, object: &Object, name: &str) -> Option<PropertyContent> {
        self.find(object, self.0.names.internal(name))
    }

    /// The elements of the array in a field of a `Map` or `Set`.
    fn entries(&self, object: &Object, field: &str) -> Option<Vec<Option<Value>>> {
        let array = self.internal(object, field)?.value()?.as_object()?.clone();
        Some((0..self.0.own_length(&array)?).map(|index| self.element(&array, index)).collect())
    }

    fn instance_kind(&self, object: &Object) -> Printing<Appearance<Object>> {
        if let Some(keys) = self.entries(object, "keys") {
            return Ok(Appearance::collection(keys, self.entries(object, "values")));
        }
        if self.internal(object, "tag").is_some() {
            return Err(Unprintable("printing an iterator or another built-in object".to_owned()));
        }
        if !self.0.is_error(object) {
            return Ok(Appearance::Plain);
        }
        Ok(Appearance::Error {
            name: self.data(object, PropertyKey::NAME)?.to_text(),
            message: self.data(object, PropertyKey::MESSAGE)?.to_text(),
            cause: self.0.own_value(object, self.0.names.key_of_str("cause")),
        })
    }
}

impl View for MachineView<'_, '_> {
    type Object = Object;

    fn kind(&self, object: &Object) -> Printing<Appearance<Object>> {
        let name = || self.data(object, PropertyKey::NAME);
        Ok(match &object.state().body {
            ObjectBody::Namespace => return Err(Unprintable("printing a built-in namespace".to_owned())),
            ObjectBody::Plain => self.instance_kind(object)?,
            ObjectBody::Array(_) => Appearance::Array { length: self.0.own_length(object).unwrap_or_default() },
            ObjectBody::Typed(typed) => Appearance::Typed { kind: typed.kind, length: typed.length },
            ObjectBody::Class(constructor) if constructor.env.origin == Author::Program => {
                let parent = object.prototype().filter(Object::is_callable);
                let parent = parent.map(|parent| self.data(&parent, PropertyKey::NAME)).transpose()?;
                Appearance::Class { name: name()?, parent: parent.as_ref().map(Value::to_text) }
            }
            ObjectBody::Class(constructor) if constructor.class.name.is("Error") => {
                return Err(Unprintable("printing the class Error".to_owned()));
            }
            ObjectBody::Function(_) | ObjectBody::Class(_) => Appearance::Function { name: name()? },
        })
    }

    fn class_name(&self, object: &Object) -> Option<Text> {
        object.ancestors().find_map(|prototype| {
            let class = self.0.own_value(&prototype, PropertyKey::CONSTRUCTOR)?;
            Some(self.0.own_value(class.as_object()?, PropertyKey::NAME)?.to_text()).filter(|name| !name.is_empty())
        })
    }

    fn properties(&self, object: &Object) -> Vec<(Text, PrintedProperty<Object>)> {
        let property = |key| {
            let slot = match self.0.own_property(object, key)?.content {
                PropertyContent::Data(value) | PropertyContent::ReadOnly(value) | PropertyContent::Wording(value) => {
                    PrintedProperty::Value(value)
                }
                PropertyContent::Accessor { getter: None, .. } => PrintedProperty::Setter,
                PropertyContent::Accessor { setter: None, .. } => PrintedProperty::Getter,
                PropertyContent::Accessor { .. } => PrintedProperty::GetterAndSetter,
            };
            Some((self.0.names.text(key), slot))
        };
        object.state().enumerable_keys().into_iter().filter_map(property).collect()
    }

    fn element(&self, array: &Object, index: u32) -> Option<Value> {
        self.0.own_value(array, PropertyKey::Index(index))
    }

    fn is_customized(&self, object: &Object, method: &str) -> bool {
        let key = self.0.names.key_of_str(method);
        let mut chain = [object.clone()].into_iter().chain(object.ancestors());
        let holder = chain.find(|holder| self.0.own_property(holder, key).is_some());
        holder.is_some_and(|holder| holder.state().node_members.is_empty())
    }
}
