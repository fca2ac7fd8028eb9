//! `%j`: `JSON.stringify`, for values that call no code.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use super::quote;
use super::subject::{Appearance, is_built_in, refuse};
use crate::abi;
use crate::native::cell::object::Object;
use crate::native::cell::string::{Str, literal};
use crate::native::cell::value::{Unboxed, Value};
use crate::native::object::key::Key;
use crate::native::object::order::{element_keys, listed_keys};
use crate::native::object::{array, own};
use crate::native::primitive::brief;

struct Circular;

pub fn stringify(value: Value) -> String {
    json(value, &mut Vec::new()).map_or("[Circular]".into(), |text| text.unwrap_or_else(|| "undefined".into()))
}

/// Nothing, for what JSON leaves out.
fn json(value: Value, open: &mut Vec<Value>) -> Result<Option<String>, Circular> {
    Ok(Some(match value.unbox() {
        Unboxed::Undefined | Unboxed::Symbol(_) => return Ok(None),
        Unboxed::Number(number) if !number.is_finite() => "null".into(),
        Unboxed::Number(number) => brief((number + 0.0).into()),
        Unboxed::String(string) => quoted(string),
        Unboxed::Null | Unboxed::Boolean(_) => brief(value),
        Unboxed::Object(_) if super::bigint::is_numeric(value) => refuse("a big integer with %j"),
        Unboxed::Object(object) if !is_built_in(object, literal!("toJSON")) => refuse("an object through its toJSON"),
        Unboxed::Object(object) if object.is_function() => return Ok(None),
        Unboxed::Object(_) if open.contains(&value) => return Err(Circular),
        Unboxed::Object(object) => {
            open.push(value);
            let text = members(object, open)?;
            open.pop();
            text
        }
    }))
}

fn members(object: Object, open: &mut Vec<Value>) -> Result<String, Circular> {
    let mut items = Vec::new();
    if let Some(array) = object.array() {
        if array.is_sparse() && object.header.has(abi::EXOTIC) {
            refuse("an array with redefined elements with %j");
        }
        for index in 0..array.len() {
            items.push(json(array::load(array, index), open)?.unwrap_or_else(|| "null".into()));
        }
        return Ok(format!("[{}]", items.join(",")));
    }
    if matches!(Appearance::of(object), Appearance::Opaque | Appearance::Wrapper(_) | Appearance::Date(_)) {
        refuse("a built-in object");
    }
    for key in element_keys(object).chain(listed_keys(object)).filter(|key| key.is_string()) {
        let value = own::find(object, key).and_then(|place| place.value(object));
        if let Some(text) = json(value.unwrap_or_else(|| refuse("an accessor with %j")), open)? {
            items.push(match key {
                Key::Index(index) => format!("\"{index}\":{text}"),
                Key::Name(name) => format!("{}:{text}", quoted(name)),
            });
        }
    }
    Ok(format!("{{{}}}", items.join(",")))
}

fn quoted(string: Str) -> String {
    let mut text = String::from('"');
    string.read(|units| {
        for character in units.characters() {
            _ = match character {
                Ok('"') => text.write_str("\\\""),
                Ok(character) if let Some(escape) = quote::short_escape(character) => text.write_str(escape),
                Ok(character) if character >= ' ' => text.write_char(character),
                other => write!(text, "\\u{:04x}", other.map_or_else(u32::from, u32::from)),
            };
        }
    });
    text + "\""
}
