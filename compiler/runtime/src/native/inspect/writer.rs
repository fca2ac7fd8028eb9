//! One value as text: what is shown of each kind of object, and how deep.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::layout::{self, Bracketed, MAX_ITEMS, plural};
use super::quote;
use super::subject::{self, Appearance, class_name, refuse, title};
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::cell::string::literal;
use crate::native::cell::value::{Unboxed, Value};
use crate::native::object::key::Key;
use crate::native::object::order::listed_keys;
use crate::native::object::own::{self, OwnProperty};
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
        match value.unbox() {
            Unboxed::String(string) => string.read(|units| quote::paragraph(units, self.indentation())),
            Unboxed::Object(_) if self.open.contains(&value) => {
                if !self.circular.contains(&value) {
                    self.circular.push(value);
                }
                format!("[Circular *{}]", self.label(value).unwrap_or(0))
            }
            Unboxed::Object(object) => self.object(object),
            _ => brief(value),
        }
    }

    fn label(&self, value: Value) -> Option<usize> {
        self.circular.iter().position(|&each| each == value).map(|index| index + 1)
    }

    fn object(&mut self, object: Object) -> String {
        let subject = Appearance::of(object);
        let is_ordinary = || object.array().is_some() || class_name(object).is_none_or(|class| class == "Object");
        if self.shows_hidden && !is_ordinary() {
            refuse("this kind of object with %o");
        }
        let mut keys = listed_keys(object);
        let (mut base, mut tag, mut size) = (String::new(), "", None);
        let mut unlisted = None;
        match subject {
            Appearance::Opaque if self.is_lenient => return brief(object.into()),
            Appearance::Opaque => refuse("a built-in object"),
            Appearance::Plain => {}
            Appearance::Function => base = subject::function_label(object),
            Appearance::Error => {
                base = format!("[{}]", subject::headline(object)).replace('\n', &layout::new_line(self.indentation()));
                keys.retain(|key| !key.is(literal!("name")) && !key.is(literal!("message")));
                unlisted = Some(literal!("cause")).filter(|&cause| !keys.iter().any(|key| key.is(cause)));
            }
            Appearance::List(list) => {
                size = Some(list.len());
                unlisted = self.shows_hidden.then_some(literal!("length"));
            }
            Appearance::Collection { keys, values } => {
                size = Some(keys.elements().iter().filter(|key| key.get() != Value::HOLE).count());
                tag = if values.is_some() { "Map" } else { "Set" };
            }
        }
        let unlisted = unlisted.map(Key::Name).filter(|&key| own::find(object, key).is_some());
        let mut prefix = title(object, &size.map(|size| format!("({size})")).unwrap_or_default(), tag) + " ";
        if prefix == "Object " || object.array().is_some() || !base.is_empty() {
            prefix.clear();
        }
        let (opening, closing) = if matches!(subject, Appearance::List(_)) { ('[', ']') } else { ('{', '}') };
        if keys.is_empty() && unlisted.is_none() && size.unwrap_or(0) == 0 {
            return if base.is_empty() { format!("{prefix}{opening}{closing}") } else { base };
        }
        let depth = self.open.len();
        if depth > self.max_depth {
            let title = title(object, "", tag);
            return if object.prototype().is_some() { format!("[{title}]") } else { title };
        }

        self.latest_depth = depth;
        self.open.push(object.into());
        let mut items = match subject {
            Appearance::List(list) => self.elements(list),
            Appearance::Collection { keys, values } => self.entries(keys, values, size.unwrap_or(0)),
            _ => Vec::new(),
        };
        let mut named: Vec<_> = keys.into_iter().map(|key| (quote::key(key), key)).collect();
        let place = if self.shows_hidden { 0 } else { named.len() };
        named.splice(place..place, unlisted.map(|key| (format!("[{key}]"), key)));
        items.extend(named.into_iter().map(|(name, key)| format!("{name}: {}", self.property(object, key))));
        self.open.pop();

        if let Some(label) = self.label(object.into()) {
            base = if base.is_empty() { format!("<ref *{label}>") } else { format!("<ref *{label}> {base}") };
        }
        let is_number = |index| own::element(object, index as u32).is_some_and(|value| value.number().is_some());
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
        match own::find(object, key) {
            Some(OwnProperty::Accessor { setter: Value::HOLE, .. }) => "[Getter]".into(),
            Some(OwnProperty::Accessor { getter: Value::HOLE, .. }) => "[Setter]".into(),
            Some(OwnProperty::Accessor { .. }) => "[Getter/Setter]".into(),
            place => self.value(place.and_then(|place| place.value(object)).unwrap_or(Value::UNDEFINED)),
        }
    }

    fn elements(&mut self, list: &'static ArrayCell) -> Vec<String> {
        let element = |index: usize| own::element(&list.object, index as u32);
        let (mut items, mut index) = (Vec::new(), 0);
        while index < list.len() && items.len() < MAX_ITEMS {
            let holes = (index..list.len()).take_while(|&index| element(index).is_none()).count();
            items.push(match element(index) {
                Some(value) => self.value(value),
                None => format!("<{}>", plural(holes, "empty item")),
            });
            index += holes.max(1);
        }
        items.extend(remainder(list.len() - index));
        items
    }

    fn entries(&mut self, keys: &ArrayCell, values: Option<&ArrayCell>, size: usize) -> Vec<String> {
        let present = keys.elements().iter().enumerate().filter_map(|(entry, key)| Some((entry, key.get().present()?)));
        let mut items = Vec::new();
        for (entry, key) in present.take(MAX_ITEMS) {
            let key = self.value(key);
            items.push(match values {
                Some(values) => format!("{key} => {}", self.value(values.elements()[entry].get())),
                None => key,
            });
        }
        items.extend(remainder(size - items.len()));
        items
    }
}

fn remainder(count: usize) -> Option<String> {
    (count > 0).then(|| format!("... {}", plural(count, "more item")))
}
