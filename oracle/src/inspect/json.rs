//! `%j`: `JSON.stringify`, for values where it would run none of the program's code.

use super::{Appearance, PrintedProperty, Printing, Unprintable, View, quote};
use crate::primitive::{Text, Value};

const MAX_DEPTH: usize = 1000;
const MAX_LENGTH: usize = 1 << 24;

enum JsonFailure {
    Circular,
    Unprintable(Unprintable),
}

pub(super) fn stringify<V: View>(view: &V, value: &Value<V::Object>) -> Printing<String> {
    match (JsonWriter { view, open: Vec::new() }).value(value) {
        Ok(text) => Ok(text.unwrap_or_else(|| "undefined".to_owned())),
        Err(JsonFailure::Circular) => Ok("[Circular]".to_owned()),
        Err(JsonFailure::Unprintable(reason)) => Err(reason),
    }
}

fn refuse<T>(what: &str) -> Result<T, JsonFailure> {
    Err(JsonFailure::Unprintable(Unprintable(format!("%j of {what}"))))
}

struct JsonWriter<'v, V: View> {
    view: &'v V,
    open: Vec<V::Object>,
}

impl<V: View> JsonWriter<'_, V> {
    /// `None` for what JSON leaves out.
    fn value(&mut self, value: &Value<V::Object>) -> Result<Option<String>, JsonFailure> {
        Ok(Some(match value {
            Value::Undefined | Value::Symbol(_) => return Ok(None),
            Value::Object(object) if self.view.behind_proxies(object).as_ref() != Some(object) => {
                return refuse("a proxy");
            }
            Value::BigInt(_) => return refuse("a big integer"),
            Value::Number(number) if !number.is_finite() => "null".to_owned(),
            Value::String(text) => string(text),
            Value::Object(object) if self.view.is_customized(object, "toJSON") => {
                return refuse("an object with toJSON");
            }
            Value::Object(object) if self.open.contains(object) => return Err(JsonFailure::Circular),
            Value::Object(_) if self.open.len() == MAX_DEPTH => return refuse("a value nested so deep"),
            Value::Object(object) => {
                self.open.push(object.clone());
                let text = self.object(object)?;
                self.open.pop();
                return if text.as_ref().is_some_and(|text| text.len() > MAX_LENGTH) {
                    refuse("so large a value")
                } else {
                    Ok(text)
                };
            }
            other => other.to_text().to_string(),
        }))
    }

    fn object(&mut self, object: &V::Object) -> Result<Option<String>, JsonFailure> {
        let view = self.view;
        let element = |index| view.element(object, index).unwrap_or(Value::Undefined);
        let indexed = match view.kind(object).map_err(JsonFailure::Unprintable)? {
            Appearance::Function { .. } | Appearance::Class { .. } => return Ok(None),
            Appearance::Array { length } => {
                let items = (0..length).map(|index| Ok(self.value(&element(index))?.unwrap_or("null".to_owned())));
                return Ok(Some(format!("[{}]", items.collect::<Result<Vec<_>, _>>()?.join(","))));
            }
            Appearance::Typed { length, .. } => length,
            Appearance::Wrapper(_) => return refuse("a wrapped primitive"),
            Appearance::Date(_) => return refuse("a date"),
            Appearance::Plain
            | Appearance::RegExp(_)
            | Appearance::Promise { .. }
            | Appearance::Buffer(_)
            | Appearance::DataView(_)
            | Appearance::Arguments
            | Appearance::WeakCollection
            | Appearance::Map(_)
            | Appearance::Set(_)
            | Appearance::Error { .. } => 0,
        };
        let elements =
            (0..indexed).map(|index| (Value::String(index.to_string().into()), PrintedProperty::Value(element(index))));
        let mut members = Vec::new();
        for (key, slot) in elements.chain(view.properties(object)) {
            let Value::String(key) = key else { continue };
            match slot {
                PrintedProperty::Value(value) => {
                    members.extend(self.value(&value)?.map(|text| format!("{}:{text}", string(&key))))
                }
                PrintedProperty::Setter => {}
                PrintedProperty::Getter | PrintedProperty::GetterAndSetter => return refuse("an object with a getter"),
            }
        }
        Ok(Some(format!("{{{}}}", members.join(","))))
    }
}

fn string(text: &Text) -> String {
    quote::escape(&text.units(), '"', |control| (control < ' ').then(|| format!("\\u{:04x}", u32::from(control))))
}
