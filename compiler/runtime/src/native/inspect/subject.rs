//! What an object is, as far as printing cares.

use alloc::format;
use alloc::string::String;

use crate::abi;
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::cell::string::{Str, StringCell, literal};
use crate::native::cell::table::Quirk;
use crate::native::cell::value::{Unboxed, Value};
use crate::native::object::key::Key;
use crate::native::object::layout::lacks;
use crate::native::object::lookup::{Lookup, look_up};
use crate::native::object::order::element_keys;
use crate::native::object::order::named_keys;
use crate::native::object::own::{self, PropertyHome};
use crate::native::object::reflect::visible_prototype;
use crate::native::object::{error_prototype, is_error};
use crate::native::primitive::brief;
use crate::native::process;
use crate::native::program::descriptor;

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
    /// Of this primitive.
    Wrapper(Value),
    Arguments,
    WeakCollection,
    /// With its time value.
    Date(f64),
    /// As a literal.
    RegExp(Str),
    Promise {
        is_rejected: bool,
        /// Nothing, while it is pending.
        result: Option<Value>,
    },
    /// An `ArrayBuffer`, with its bytes.
    Buffer(&'static ArrayCell),
    DataView,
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
        } else if core::iter::successors(Some(object), |it| it.origin()).any(|it| it.hidden(literal!("$tag")).is_some())
        {
            Self::Opaque
        } else if let Some(keys) = array(literal!("$keys")) {
            Self::Collection { keys, values: array(literal!("$values")) }
        } else if let Some(primitive) = object.hidden(literal!("$primitive")) {
            Self::Wrapper(primitive)
        } else if object.hidden(literal!("$isArguments")).is_some() {
            Self::Arguments
        } else if object.hidden(literal!("$isWeak")).is_some() {
            Self::WeakCollection
        } else if let Some(time) = object.hidden(literal!("$time")).and_then(Value::number) {
            Self::Date(time)
        } else if let Some(literal) = object.hidden(literal!("$literal")).and_then(Value::string) {
            Self::RegExp(literal)
        } else if let Some(outcome) = object.hidden(literal!("$outcome")).and_then(Value::number) {
            let result = object.hidden(literal!("$result")).filter(|_| outcome > 0.0);
            Self::Promise { is_rejected: outcome == 2.0, result }
        } else if let Some(bytes) = object.hidden(literal!("$contents")).and_then(|it| it.object()?.typed()) {
            Self::Buffer(bytes)
        } else if object.hidden(literal!("$viewed")).is_some() {
            Self::DataView
        } else if is_shown_as_error(object) {
            Self::Error
        } else {
            Self::Plain
        }
    }
}

/// Whether the program has put a symbol with this description on the object or on one of its prototypes.
fn has_hook(object: Object, description: &str) -> bool {
    let is_hook = |holder: Object, key: Key| {
        let is_original = || {
            let method = own::find(holder, key).and_then(|found| found.value(holder)?.object());
            holder.is_library() && method.is_some_and(|method| method.is_library())
        };
        matches!(key, Key::Name(name) if key.is_symbol() && name.text() == description) && !is_original()
    };
    object.chain().any(|holder| named_keys(holder).into_iter().any(|key| is_hook(holder, key)))
}

/// Refuses what Node would run the program's code for, or lay out as another kind of object.
pub fn require_ordinary(object: Object, appearance: Appearance, tag: &str) {
    if has_hook(object, "nodejs.util.inspect.custom") {
        refuse("an object that inspects itself");
    }
    // Node calls such a getter to lay out a long array.
    let is_accessor = |key| own::find(object, key).is_some_and(|found| found.is(abi::ACCESSOR));
    if object.header.has(abi::EXOTIC) && element_keys(object).any(is_accessor) {
        refuse("an array with an accessor for an element");
    }
    let has_left = |family: &str| {
        object.prototype().is_some()
            && object.origin().is_some_and(|origin| !object.inherits_from(origin))
            && !object.chain().any(|holder| is_library_prototype(holder, &[family]))
    };
    let is_unusual = match appearance {
        Appearance::Plain | Appearance::Opaque => false,
        Appearance::Function => !tag.is_empty() && (tag == "Function" || tag != function_kind(object)),
        Appearance::Error => !tag.is_empty(),
        Appearance::List(_) => has_left(if object.typed().is_some() { "TypedArray" } else { "Array" }),
        Appearance::Collection { values, .. } => {
            has_left(if values.is_some() { "Map" } else { "Set" }) || has_hook(object, "Symbol.iterator")
        }
        Appearance::Arguments => class_name(object).is_none_or(|class| class != "Object"),
        Appearance::Wrapper(_)
        | Appearance::WeakCollection
        | Appearance::Date(_)
        | Appearance::RegExp(_)
        | Appearance::Buffer(_)
        | Appearance::DataView
        | Appearance::Promise { .. } => class_name(object).is_none_or(|class| class == "Object"),
    };
    if is_unusual {
        refuse("a built-in object with another prototype, tag or iterator");
    }
}

/// As in `Uint8Array`.
pub fn typed_kind(object: Object) -> Option<String> {
    Some(object.typed().and(object.origin())?.shape().name()?.text())
}

pub fn is_shown_as_error(object: Object) -> bool {
    is_error(object) || object.inherits_from(error_prototype())
}

/// What is shown in place of a proxy. Nothing, if that is revoked.
pub fn behind_proxies(mut object: Object) -> Option<Object> {
    while object.has_quirk(Quirk::Proxy) {
        object.hidden(literal!("$handler"))?.object()?;
        object = object.hidden(literal!("$target"))?.object()?;
    }
    Some(object)
}

/// A data property, own or inherited.
pub fn property(object: Object, name: Str) -> Option<Value> {
    let Lookup::Found(holder, found) = look_up(Some(object), Key::Name(name)) else { return None };
    found.value(holder)
}

/// Whether the property is the library's, or absent.
pub fn is_built_in(object: Object, name: Str) -> bool {
    match look_up(Some(object), Key::Name(name)) {
        Lookup::Found(holder, found) => {
            holder.is_library() && found.value(holder).and_then(Value::object).is_some_and(|it| it.is_library())
        }
        Lookup::Trapped(_) => false,
        Lookup::Absent | Lookup::Lacking => true,
    }
}

fn symbol(pointer: *const u8) -> Option<Str> {
    // SAFETY: the descriptor has null or a static symbol.
    unsafe { pointer.cast::<StringCell>().as_ref() }
}

/// Whether `%s` would run the program's code, or show something else than the object.
pub fn converts_itself(object: Object) -> bool {
    let mut methods = symbol(descriptor().to_primitive).into_iter().chain([literal!("toString")]);
    !methods.all(|name| is_built_in(object, name)) || object.hidden(literal!("$primitive")).is_some()
}

pub fn function_name(function: Object) -> String {
    let name = match look_up(Some(function), Key::Name(literal!("name"))) {
        Lookup::Found(holder, found) => found.value(holder).and_then(Value::string),
        Lookup::Absent | Lookup::Lacking => Some(literal!("")),
        Lookup::Trapped(_) => None,
    };
    name.map_or_else(|| refuse("a function whose name is not a string"), |name| name.text())
}

/// The name of the nearest constructor that has one, and that the object is an instance of. Nothing, for an object without
/// a prototype.
pub fn class_name(object: Object) -> Option<String> {
    if object.prototype().is_none() {
        let is_literal = object.origin().is_none_or(|origin| origin.is_library());
        return if is_literal { None } else { refuse("an instance that has lost its prototype") };
    }
    if object.chain().any(|each| each.has_quirk(Quirk::Proxy)) {
        refuse("an object that inherits from a proxy");
    }
    // Under Node, the `constructor` of these is no plain function.
    let is_nameless = |holder: Object| is_library_prototype(holder, &["Iterator", "Generator", "AsyncGenerator"]);
    let name = object.chain().filter(|&each| !each.shape().has(abi::HELPER) && !is_nameless(each)).find_map(|holder| {
        let Some(found) = own::find(holder, Key::Name(literal!("constructor"))) else {
            // A prototype of the library has its `constructor` only if the program asks for it.
            let is_left_out = holder.is_library()
                && lacks(holder.shape(), Key::Name(literal!("constructor")))
                && !holder.is_function();
            let name = if is_left_out { holder.shape().name() } else { None };
            return name.filter(|_| !core::ptr::eq(holder, object)).map(|name| name.text());
        };
        let class = found.value(holder)?.function()?;
        if !class.is_library() && has_hook(class, "Symbol.hasInstance") {
            refuse("an object whose class tests its own instances");
        }
        let prototype = class.instance_prototype().or_else(|| property(class, literal!("prototype"))?.object())?;
        Some(function_name(class)).filter(|name| !name.is_empty() && object.inherits_from(prototype))
    });
    name.or_else(|| refuse("an object whose prototypes have no constructor"))
}

/// Its `Symbol.toStringTag`, unless that is shown as a property.
pub fn string_tag(object: Object) -> String {
    // The getter that typed arrays inherit is built only if the program asks for it.
    let inherent = || object.prototype().and_then(|_| typed_kind(object)).unwrap_or_default();
    let Some(key) = symbol(descriptor().to_string_tag).map(Key::Name) else { return inherent() };
    let tag = match look_up(Some(object), key) {
        Lookup::Found(holder, found) if core::ptr::eq(holder, object) && found.is(abi::ENUMERABLE) => None,
        Lookup::Found(holder, found) if holder.is_library() && found.value(holder).is_none() => return inherent(),
        Lookup::Found(_, found) if matches!(found.home, PropertyHome::Accessor { .. }) => {
            refuse("an object whose tag is an accessor")
        }
        Lookup::Found(holder, found) => found.value(holder).and_then(Value::string),
        Lookup::Absent | Lookup::Lacking | Lookup::Trapped(_) => return inherent(),
    };
    tag.map_or_else(String::new, |tag| tag.text())
}

/// As in `Stack(2) [Set]`. `kind` stands for the class of an object without a prototype.
pub fn title(object: Object, kind: &str, size: &str, tag: &str) -> String {
    let Some(class) = class_name(object) else {
        let tag = if tag.is_empty() || tag == kind { String::new() } else { format!(" [{tag}]") };
        return format!("[{kind}{size}: null prototype]{tag}");
    };
    let ends_word = |(_, after): (&str, &str)| after.chars().next().is_none_or(char::is_uppercase);
    if tag.is_empty() || class.split_once(tag).is_some_and(ends_word) {
        format!("{class}{size}")
    } else {
        format!("{class}{size} [{tag}]")
    }
}

fn is_library_prototype(object: Object, classes: &[&str]) -> bool {
    let is_prototype = object.is_library() && object.shape().has(abi::PROTOTYPE);
    is_prototype && object.shape().name().is_some_and(|name| classes.contains(&name.text().as_str()))
}

/// As in `AsyncFunction`.
pub fn function_kind(function: Object) -> &'static str {
    let is_it = |kind: &&str| function.first_prototype().is_some_and(|it| is_library_prototype(it, &[kind]));
    ["GeneratorFunction", "AsyncFunction", "AsyncGeneratorFunction"].into_iter().find(is_it).unwrap_or("Function")
}

/// What stands before a date or a pattern of another class than `kind`.
pub fn subclass_prefix(object: Object, kind: &str, tag: &str) -> String {
    Some(title(object, kind, "", tag)).filter(|title| title != kind).map_or_else(String::new, |title| title + " ")
}

pub fn function_label(function: Object) -> String {
    let name = function_name(function);
    let has_usual_class = function.chain().skip(1).any(|each| each.shape().has(abi::PROTOTYPE) && each.is_library());
    let is_reparented =
        function.prototype().map(core::ptr::from_ref) != function.first_prototype().map(core::ptr::from_ref);
    let names_class = |it: Object| !it.is_library() && own::find(it, Key::Name(literal!("constructor"))).is_some();
    let has_object_for_parent = is_reparented && visible_prototype(function).is_some_and(|it| !it.is_function());
    if !has_usual_class || has_object_for_parent && function.chain().any(names_class) {
        refuse("a function with another prototype");
    }
    if !function.shape().has(abi::CLASS) || function.is_library() {
        if function.is_library() && name == "Error" {
            refuse("the class Error");
        }
        let kind = function_kind(function);
        return if name.is_empty() { format!("[{kind} (anonymous)]") } else { format!("[{kind}: {name}]") };
    }
    let is_own = own::find(function, Key::Name(literal!("name"))).is_some();
    let name = if name.is_empty() || !is_own { "(anonymous)" } else { &name };
    match function.prototype().filter(|parent| has_object_for_parent || parent.is_function()).map(function_name) {
        Some(parent) if !parent.is_empty() => format!("[class {name} extends {parent}]"),
        _ => format!("[class {name}]"),
    }
}

/// As in `[Number (Meters): 3]`, with the primitive as `shown`.
pub fn wrapper_label(wrapper: Object, primitive: Value, shown: &str, tag: &str) -> String {
    let kind = match primitive.unbox() {
        Unboxed::Number(_) => "Number",
        Unboxed::String(_) => "String",
        Unboxed::Symbol(_) => "Symbol",
        Unboxed::Object(_) => "BigInt",
        _ => "Boolean",
    };
    let class = class_name(wrapper).unwrap_or_else(|| "null prototype".into());
    let tag = if tag.is_empty() || tag == class { String::new() } else { format!(" [{tag}]") };
    if class == kind { format!("[{kind}: {shown}]{tag}") } else { format!("[{kind} ({class}): {shown}]{tag}") }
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
