//! What an object is, as far as printing cares.

use alloc::format;
use alloc::string::String;

use crate::abi;
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::cell::string::{Str, literal};
use crate::native::cell::value::Value;
use crate::native::object::is_error;
use crate::native::object::key::Key;
use crate::native::object::lookup::{Lookup, look_up};
use crate::native::primitive::brief;
use crate::native::process;

pub fn refuse(what: &str) -> ! {
    process::unsupported(format_args!("printing {what}"))
}

#[derive(Clone, Copy)]
pub enum Appearance {
    Plain,
    Function,
    Error,
    /// An array or a typed array.
    List(&'static ArrayCell),
    /// A `Map`, or a `Set` if it has no values.
    Collection {
        keys: &'static ArrayCell,
        values: Option<&'static ArrayCell>,
    },
    /// A namespace or an iterator of the library.
    Opaque,
}

impl Appearance {
    pub fn of(object: Object) -> Self {
        let array = |name| object.hidden(name)?.object()?.array();
        if let Some(list) = object.indexed() {
            Self::List(list)
        } else if object.is_function() {
            Self::Function
        } else if object.chain().any(|each| each.hidden(literal!("$tag")).is_some()) {
            Self::Opaque
        } else if let Some(keys) = array(literal!("$keys")) {
            Self::Collection { keys, values: array(literal!("$values")) }
        } else if is_error(object) {
            Self::Error
        } else {
            Self::Plain
        }
    }
}

/// A data property, own or inherited.
pub fn property(object: Object, name: Str) -> Option<Value> {
    let Lookup::Found(holder, place) = look_up(Some(object), Key::Name(name)) else { return None };
    place.value(holder)
}

/// Whether the property is the library's, or absent.
pub fn is_built_in(object: Object, name: Str) -> bool {
    !matches!(look_up(Some(object), Key::Name(name)), Lookup::Found(holder, _) if !holder.is_library())
}

pub fn function_name(function: Object) -> String {
    let name = property(function, literal!("name")).and_then(Value::string);
    name.map_or_else(|| refuse("a function whose name is not a string"), |name| name.text())
}

/// The name of the nearest class that has one. Nothing, for an object without a prototype.
pub fn class_name(object: Object) -> Option<String> {
    object.chain().skip(1).find_map(|prototype| {
        if prototype.is_library() {
            return Some(built_in_name(object, prototype));
        }
        let class = property(prototype, literal!("constructor")).and_then(Value::function);
        class.map(function_name).filter(|name| !name.is_empty())
    })
}

/// A prototype of the library has its `constructor` only if the program asks for it.
fn built_in_name(object: Object, prototype: Object) -> String {
    match Appearance::of(object) {
        Appearance::List(_) | Appearance::Function => format!("{:?}", object.shape().kind),
        Appearance::Collection { values, .. } => if values.is_some() { "Map" } else { "Set" }.into(),
        Appearance::Error => property(prototype, literal!("name")).map_or_else(String::new, brief),
        Appearance::Plain | Appearance::Opaque => "Object".into(),
    }
}

/// As in `Stack(2) [Set]`.
pub fn title(object: Object, size: &str, tag: &str) -> String {
    let Some(class) = class_name(object) else { return "[Object: null prototype]".into() };
    let ends_word = |(_, after): (&str, &str)| after.chars().next().is_none_or(char::is_uppercase);
    if tag.is_empty() || class.split_once(tag).is_some_and(ends_word) {
        format!("{class}{size}")
    } else {
        format!("{class}{size} [{tag}]")
    }
}

pub fn function_label(function: Object) -> String {
    let name = function_name(function);
    if function.shape().flags & abi::CLASS == 0 || function.is_library() {
        if function.is_library() && name == "Error" {
            refuse("the class Error");
        }
        return if name.is_empty() { "[Function (anonymous)]".into() } else { format!("[Function: {name}]") };
    }
    let name = if name.is_empty() { "(anonymous)" } else { &name };
    match function.prototype().filter(|parent| parent.is_function()).map(function_name) {
        Some(parent) if !parent.is_empty() => format!("[class {name} extends {parent}]"),
        _ => format!("[class {name}]"),
    }
}

/// The first line of an error's stack.
pub fn headline(error: Object) -> String {
    let text = |name, default: &str| {
        property(error, name).filter(|&value| value != Value::UNDEFINED).map_or_else(|| default.into(), brief)
    };
    let (mut name, message) = (text(literal!("name"), "Error"), text(literal!("message"), ""));
    if let Some(class) = class_name(error).filter(|_| name.ends_with("Error")) {
        name = if class.contains(&name) { class } else { format!("{class} [{name}]") };
    }
    if name.is_empty() || message.is_empty() { name + &message } else { format!("{name}: {message}") }
}
