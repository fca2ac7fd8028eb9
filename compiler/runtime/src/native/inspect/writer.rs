//! One value as text: what is shown of each kind of object, and how deep.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::layout::{self, Bracketed, MAX_ITEMS, plural};
use super::subject::{self, Appearance, class_name, refuse, title};
use super::{date, quote};
use crate::abi;
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::cell::string::literal;
use crate::native::cell::value::{Unboxed, Value};
use crate::native::object::key::Key;
use crate::native::object::order::{element_keys, is_enumerable, listed_keys};
use crate::native::object::own::{self, PropertyHome};
use crate::native::object::{array, typed};
use crate::native::primitive::brief;

/// How many levels of objects `console.log` opens below the first.
pub const DEPTH: usize = 2;

#[derive(Default)]
pub struct Inspector {
    max_depth: usize,
    /// For `%o`.
    shows_hidden: bool,
    /// It may leave out what it cannot print exactly.
    is_lenient: bool,
    /// The objects that enclose the current value.
    open: Vec<Value>,
    /// Those that were met inside themselves. Their labels count from 1.
    circular: Vec<Value>,
    /// The depth of the object that was opened last.
    latest_depth: usize,
}

impl Inspector {
    pub fn new(max_depth: usize) -> Self {
        Self { max_depth, ..Self::default() }
    }

    pub fn showing_hidden(max_depth: usize) -> Self {
        Self { shows_hidden: true, ..Self::new(max_depth) }
    }

    pub fn lenient(max_depth: usize) -> Self {
        Self { is_lenient: true, ..Self::new(max_depth) }
    }

    fn indentation(&self) -> usize {
        self.open.len() * 2
    }

    pub fn value(&mut self, value: Value) -> String {
        let Some(value) = value.object().map_or(Some(value), |it| subject::behind_proxies(it).map(Value::from)) else {
            return "<Revoked Proxy>".into();
        };
        match value.unbox() {
            Unboxed::String(string) => string.read(|units| quote::paragraph(units, self.indentation())),
            Unboxed::Object(_) if self.open.contains(&value) => {
                if !self.circular.contains(&value) {
                    self.circular.push(value);
                }
                format!("[Circular *{}]", self.label(value).unwrap_or(0))
            }
            Unboxed::Object(object) => super::bigint::digits(value).map_or_else(|| self.object(object), |it| it + "n"),
            _ => brief(value),
        }
    }

    fn label(&self, value: Value) -> Option<usize> {
        self.circular.iter().position(|&each| each == value).map(|index| index + 1)
    }

    fn object(&mut self, object: Object) -> String {
        let subject = Appearance::of(object);
        let is_ordinary = || object.array().is_some() || class_name(object).is_none_or(|class| class == "Object");
        if self.shows_hidden && (!is_ordinary() || object.header.has(abi::EXOTIC)) {
            refuse("this kind of object with %o");
        }
        let mut tag = subject::string_tag(object);
        // The tag of `Math` and its like is all that they show.
        let is_namespace = !tag.is_empty() && !object.shape().has(abi::PROTOTYPE);
        match subject {
            Appearance::Opaque if self.is_lenient => return brief(object.into()),
            Appearance::Opaque => refuse("a built-in object"),
            _ if object.is_library() && !object.is_function() && !is_namespace => refuse("a built-in object"),
            _ if self.is_lenient => {}
            _ => subject::require_ordinary(object, subject, &tag),
        }
        let mut keys = listed_keys(object);
        let typed_kind = subject::typed_kind(object);
        let (mut base, mut kind) = (String::new(), "Object");
        let (mut size, mut unlisted) = (None, Vec::new());
        match subject {
            Appearance::Plain | Appearance::Opaque | Appearance::WeakCollection | Appearance::Promise { .. } => {}
            Appearance::Date(time) => base = subject::subclass_prefix(object, "Date", &tag) + &date::show(time),
            Appearance::RegExp(literal) => base = subject::subclass_prefix(object, "RegExp", &tag) + &literal.text(),
            Appearance::Function => (base, kind) = (subject::function_label(object), subject::function_kind(object)),
            Appearance::Wrapper(primitive) => {
                base = subject::wrapper_label(object, primitive, &self.value(primitive), &tag);
                let length = primitive.string().map_or(0, |string| string.len());
                keys.retain(|&key| !matches!(key, Key::Index(index) if (index as usize) < length));
            }
            Appearance::Error => {
                base = format!("[{}]", subject::headline(object)).replace('\n', &layout::new_line(self.indentation()));
                keys.retain(|key| !key.is(literal!("name")) && !key.is(literal!("message")));
                let errors = subject::property(object, literal!("errors")).and_then(|it| it.object()?.array());
                unlisted.extend([literal!("cause")].into_iter().chain(errors.map(|_| literal!("errors"))));
                unlisted.retain(|&name| !keys.iter().any(|key| key.is(name)));
            }
            Appearance::Arguments | Appearance::Buffer(_) | Appearance::DataView => {}
            Appearance::List(list) => {
                (size, kind) = (Some(list.len()), typed_kind.as_deref().unwrap_or("Array"));
                unlisted.extend(self.shows_hidden.then_some(literal!("length")));
            }
            Appearance::Collection { keys, values } => {
                size = Some(array::indices(keys, 0).count());
                kind = if values.is_some() { "Map" } else { "Set" };
                if tag.is_empty() && object.prototype().is_some() {
                    tag = kind.into();
                }
            }
        }
        let unlisted: Vec<_> =
            unlisted.into_iter().map(Key::Name).filter(|&key| own::find(object, key).is_some()).collect();
        let size_text = size.map(|size| format!("({size})")).unwrap_or_default();
        let prefix = match subject {
            _ if !base.is_empty() => String::new(),
            Appearance::Arguments => "[Arguments] ".into(),
            _ => match title(object, kind, &size_text, &tag) {
                usual if usual == "Object" || object.array().is_some() && usual == format!("Array{size_text}") => {
                    String::new()
                }
                title => title + " ",
            },
        };
        let (opening, closing) = if matches!(subject, Appearance::List(_)) { ('[', ']') } else { ('{', '}') };
        let has_contents = size.unwrap_or(0) > 0
            || matches!(
                subject,
                Appearance::WeakCollection | Appearance::Promise { .. } | Appearance::Buffer(_) | Appearance::DataView
            );
        if keys.is_empty() && unlisted.is_empty() && !has_contents {
            return if base.is_empty() { format!("{prefix}{opening}{closing}") } else { base };
        }
        let depth = self.open.len();
        if depth > self.max_depth && matches!(subject, Appearance::RegExp(_)) {
            return base;
        }
        if depth > self.max_depth {
            let title = if object.is_function() { kind.into() } else { title(object, kind, "", &tag) };
            return if object.prototype().is_some() { format!("[{title}]") } else { title };
        }

        self.latest_depth = depth;
        self.open.push(object.into());
        let mut items = match subject {
            Appearance::List(list) => self.elements(list),
            Appearance::Collection { keys, values } => self.entries(keys, values, size.unwrap_or(0)),
            Appearance::WeakCollection => ["<items unknown>".into()].into(),
            Appearance::Promise { is_rejected, result } => {
                let result = result.map_or_else(|| "<pending>".into(), |result| self.value(result));
                [if is_rejected { format!("<rejected> {result}") } else { result }].into()
            }
            Appearance::Buffer(bytes) => contents(bytes),
            Appearance::DataView => {
                let fields = [
                    ("byteLength", literal!("$count")),
                    ("byteOffset", literal!("$offset")),
                    ("buffer", literal!("$viewed")),
                ];
                fields
                    .iter()
                    .filter_map(|(name, field)| Some(format!("[{name}]: {}", self.value(object.hidden(field)?))))
                    .collect()
            }
            _ => Vec::new(),
        };
        let mut named: Vec<_> = keys.into_iter().map(|key| (quote::key(key), key)).collect();
        let place = if self.shows_hidden { 0 } else { named.len() };
        named.splice(place..place, unlisted.into_iter().map(|key| (format!("[{key}]"), key)));
        items.extend(named.into_iter().map(|(name, key)| format!("{name}: {}", self.property(object, key))));
        self.open.pop();

        if let Some(label) = self.label(object.into()) {
            base = if base.is_empty() { format!("<ref *{label}>") } else { format!("<ref *{label}> {base}") };
        }
        let is_number = |index| {
            own::find(object, Key::Index(index as u32))
                .and_then(|it| it.value(object))
                .is_some_and(super::bigint::is_numeric)
        };
        Bracketed {
            base,
            opening: format!("{prefix}{opening}"),
            closing,
            numeric_list: object.indexed().map(|_| (0..items.len()).all(is_number)),
            items,
            indentation: self.indentation(),
            height: self.latest_depth - depth,
        }
        .lay_out()
    }

    fn property(&mut self, object: Object, key: Key) -> String {
        let found = own::find(object, key);
        match found.map(|found| found.home) {
            Some(PropertyHome::Accessor { getter: Value::UNDEFINED, setter: Value::UNDEFINED }) => "undefined".into(),
            Some(PropertyHome::Accessor { setter: Value::UNDEFINED, .. }) => "[Getter]".into(),
            Some(PropertyHome::Accessor { getter: Value::UNDEFINED, .. }) => "[Setter]".into(),
            Some(PropertyHome::Accessor { .. }) => "[Getter/Setter]".into(),
            _ => self.value(found.and_then(|found| found.value(object)).unwrap_or(Value::UNDEFINED)),
        }
    }

    fn elements(&mut self, list: &'static ArrayCell) -> Vec<String> {
        let indices =
            || element_keys(&list.object).filter_map(|key| if let Key::Index(it) = key { Some(it) } else { None });
        // From the first hole on, Node goes by the enumerable keys, less as many as it has shown.
        let leading = (0..MAX_ITEMS as u32).zip(indices()).take_while(|(count, index)| count == index).count();
        let rest = indices().filter(|&index| is_enumerable(&list.object, Key::Index(index))).skip(leading);
        let shown = (0..leading).chain(rest.map(|index| index as usize));
        let (mut items, mut index, mut present) = (Vec::new(), 0, shown.peekable());
        while index < list.len() && items.len() < MAX_ITEMS {
            let holes = present.peek().unwrap_or(&list.len()) - index;
            items.push(match present.next_if_eq(&index) {
                Some(_) => self.property(&list.object, Key::Index(index as u32)),
                None => format!("<{}>", plural(holes, "empty item")),
            });
            index += holes.max(1);
        }
        items.extend(remainder(list.len() - index));
        items
    }

    fn entries(&mut self, keys: &'static ArrayCell, values: Option<&'static ArrayCell>, size: usize) -> Vec<String> {
        let mut items = Vec::new();
        for entry in array::indices(keys, 0).take(MAX_ITEMS).map(|entry| entry as usize) {
            let key = self.value(array::load(keys, entry));
            items.push(match values {
                Some(values) => format!("{key} => {}", self.value(array::load(values, entry))),
                None => key,
            });
        }
        items.extend(remainder(size - items.len()));
        items
    }
}

fn contents(bytes: &ArrayCell) -> Vec<String> {
    let mut shown: Vec<_> =
        (0..MAX_ITEMS).map_while(|index| typed::load(bytes, index)).map(|byte| format!("{:02x}", byte as u8)).collect();
    if bytes.len() > MAX_ITEMS {
        shown.push(format!("... {}", plural(bytes.len() - MAX_ITEMS, "more byte")));
    }
    [format!("[Uint8Contents]: <{}>", shown.join(" ")), format!("[byteLength]: {}", bytes.len())].into()
}

fn remainder(count: usize) -> Option<String> {
    (count > 0).then(|| format!("... {}", plural(count, "more item")))
}
