//! One value, as `util.inspect` shows it.

use super::layout::{self, Brackets, MAX_ITEMS};
use super::{Appearance, PrintedProperty, Printing, Unprintable, View, date, quote};
use crate::primitive::{Text, Value, number};

pub(super) struct Inspector<'v, V: View> {
    view: &'v V,
    /// Objects nested deeper than this show only their class.
    max_depth: usize,
    /// As for `%o`.
    show_hidden: bool,
    /// The objects being printed, outermost first.
    open: Vec<V::Object>,
    /// The objects that were met inside themselves, in the order of their numbers.
    circular: Vec<V::Object>,
    /// The depth of the object that was opened last.
    last_depth: usize,
    pub met_error: bool,
}

pub(super) fn show_number(number: f64) -> String {
    if number == 0.0 && number.is_sign_negative() { "-0".to_owned() } else { number::format(number) }
}

impl<'v, V: View> Inspector<'v, V> {
    pub fn new(view: &'v V, max_depth: usize, show_hidden: bool) -> Self {
        Self { view, max_depth, show_hidden, open: vec![], circular: vec![], last_depth: 0, met_error: false }
    }

    fn indentation(&self) -> usize {
        2 * self.open.len()
    }

    pub fn show(&mut self, value: &Value<V::Object>) -> Printing<String> {
        let value = match value.as_object().map(|object| self.view.behind_proxies(object)) {
            Some(Some(target)) => &Value::Object(target),
            Some(None) => return Ok("<Revoked Proxy>".to_owned()),
            None => value,
        };
        Ok(match value {
            Value::Number(number) => show_number(*number),
            Value::BigInt(big) => format!("{big}n"),
            Value::String(text) => quote::string(text, self.indentation()),
            Value::Object(object) if self.open.contains(object) => {
                if !self.circular.contains(object) {
                    self.circular.push(object.clone());
                }
                format!("[Circular *{}]", self.reference_number(object).unwrap_or_default())
            }
            Value::Object(object) => self.show_object(object)?,
            other => other.to_text().to_string(),
        })
    }

    fn reference_number(&self, object: &V::Object) -> Option<usize> {
        self.circular.iter().position(|known| known == object).map(|index| index + 1)
    }

    fn show_object(&mut self, object: &V::Object) -> Printing<String> {
        let kind = self.view.kind(object)?;
        let class = self.view.class_name(object)?.map(|name| name.to_string());
        let tag = self.view.tag(object)?.to_string();
        let mut frame = self.frame(&kind, class.as_deref(), &tag)?;
        let properties = self.properties(object, &kind, class.as_deref(), &frame.base)?;
        if properties.is_empty() && item_count(&kind) == 0 && !has_fixed_items(&kind) {
            return Ok(if frame.base.is_empty() { format!("{}{}", frame.opening, frame.closing) } else { frame.base });
        }
        let depth = self.open.len();
        if depth > self.max_depth && matches!(kind, Appearance::RegExp(_)) {
            return Ok(frame.base);
        }
        if depth > self.max_depth {
            let title = title(class.as_deref(), &tag, family(&kind), "");
            return Ok(if class.is_some() { format!("[{title}]") } else { title });
        }
        self.last_depth = depth;
        self.open.push(object.clone());
        let mut entries = self.items(object, &kind)?;
        for (key, slot) in properties {
            entries.push(format!("{key}: {}", self.show_slot(&slot)?));
        }
        self.open.pop();
        if let Some(number) = self.reference_number(object) {
            frame.base = format!("<ref *{number}> {}", frame.base).trim_end().to_owned();
        }
        Ok(self.arrange(object, &kind, &frame, &entries))
    }

    fn arrange(
        &self,
        object: &V::Object,
        kind: &Appearance<V::Object>,
        frame: &Brackets,
        entries: &[String],
    ) -> String {
        let indentation = self.indentation();
        if let Appearance::Array { length } | Appearance::Typed { length, .. } = *kind {
            let is_number = |index| {
                index < length && matches!(self.view.element(object, index), Some(Value::Number(_) | Value::BigInt(_)))
            };
            if let Some(rows) = layout::in_columns(entries, indentation, (0..entries.len() as u32).all(is_number)) {
                return frame.on_many_lines(&rows, indentation);
            }
        }
        // Only the innermost three levels may share a line, judged by the last object inside.
        let is_shallow = self.last_depth - self.open.len() < 3;
        let line = frame.on_one_line(entries, indentation).filter(|_| is_shallow);
        line.unwrap_or_else(|| frame.on_many_lines(entries, indentation))
    }

    fn frame(&mut self, kind: &Appearance<V::Object>, class: Option<&str>, tag: &str) -> Printing<Brackets> {
        let titled = |size: &str| (String::new(), title(class, tag, family(kind), size) + " ");
        let suffix = if tag.is_empty() || Some(tag) == class { String::new() } else { format!(" [{tag}]") };
        let (base, prefix) = match (kind, class) {
            (Appearance::Plain, Some("Object")) | (Appearance::Array { .. }, Some("Array")) if tag.is_empty() => {
                Default::default()
            }
            (Appearance::Arguments, Some("Object")) => (String::new(), "[Arguments] ".to_owned()),
            (Appearance::Array { .. } | Appearance::Typed { .. } | Appearance::Map(_) | Appearance::Set(_), _) => {
                titled(&format!("({})", item_count(kind)))
            }
            (Appearance::Function { kind, name }, Some(class))
                if class == *kind && tag == class && class != "Function" =>
            {
                (function_base(kind, &name_text(name)?), String::new())
            }
            (Appearance::Function { .. } | Appearance::Class { .. } | Appearance::Error { .. }, _)
                if !tag.is_empty() =>
            {
                return Err(Unprintable("printing a function or an error that has a tag".to_owned()));
            }
            (Appearance::Function { kind: kind @ "Function", name }, Some("Function")) => {
                (function_base(kind, &name_text(name)?), String::new())
            }
            (Appearance::Class { name, parent }, Some("Function")) => {
                (class_base(&name_text(name)?, parent.as_ref()), String::new())
            }
            (Appearance::Plain, _) => titled(""),
            (_, None | Some("Object"))
            | (Appearance::Function { .. } | Appearance::Class { .. } | Appearance::Arguments, _) => {
                return Err(Unprintable("printing a built-in object that has lost its prototype".to_owned()));
            }
            (
                Appearance::WeakCollection
                | Appearance::Promise { .. }
                | Appearance::Buffer(_)
                | Appearance::DataView(_),
                Some(_),
            ) => titled(""),
            (Appearance::Date(time), Some(_)) => {
                (subclass_prefix(class, tag, "Date") + &date::show(*time), String::new())
            }
            (Appearance::RegExp(literal), Some(_)) => {
                (subclass_prefix(class, tag, "RegExp") + &literal.to_string(), String::new())
            }
            (Appearance::Wrapper(primitive), Some(class)) => {
                let kind = primitive.type_name(|_| false);
                let kind = kind[..1].to_uppercase() + &kind[1..].replace("int", "Int");
                let class = if class == kind { String::new() } else { format!(" ({class})") };
                (format!("[{kind}{class}: {}]{suffix}", self.show(primitive)?), String::new())
            }
            (Appearance::Error { name, message, .. }, Some(class)) => {
                self.met_error = true;
                let base = error_base(class, &name.to_string(), &message.to_string());
                (base.replace('\n', &layout::new_line(self.indentation())), String::new())
            }
        };
        let (opening, closing) =
            if matches!(kind, Appearance::Array { .. } | Appearance::Typed { .. }) { ('[', ']') } else { ('{', '}') };
        Ok(Brackets { base, opening: format!("{prefix}{opening}"), closing })
    }

    /// The properties to show, under their printed keys.
    fn properties(
        &self,
        object: &V::Object,
        kind: &Appearance<V::Object>,
        class: Option<&str>,
        base: &str,
    ) -> Printing<Vec<(String, PrintedProperty<V::Object>)>> {
        let own = self.view.properties(object).into_iter();
        let units = if let Appearance::Wrapper(Value::String(text)) = kind { text.len() } else { 0 };
        let mut shown: Vec<_> = own.skip(units).map(|(key, slot)| (quote::key(&key), slot)).collect();
        match (kind, class) {
            (Appearance::Array { length }, _) if self.show_hidden => {
                shown.insert(0, ("[length]".to_owned(), PrintedProperty::Value(f64::from(*length).into())));
            }
            (Appearance::Plain, None | Some("Object")) => {}
            _ if self.show_hidden => return Err(Unprintable("%o of anything but plain objects and arrays".to_owned())),
            (Appearance::Error { cause, errors, .. }, _) => {
                shown.retain(|(key, slot)| {
                    let in_base =
                        matches!(slot, PrintedProperty::Value(Value::String(text)) if base.contains(&text.to_string()));
                    !(in_base && ["name", "message"].contains(&key.as_str()))
                });
                for (name, value) in [("cause", cause), ("errors", errors)] {
                    if shown.iter().all(|(key, _)| key != name) {
                        shown.extend(value.clone().map(|value| (format!("[{name}]"), PrintedProperty::Value(value))));
                    }
                }
            }
            _ => {}
        }
        Ok(shown)
    }

    fn show_slot(&mut self, slot: &PrintedProperty<V::Object>) -> Printing<String> {
        Ok(match slot {
            PrintedProperty::Value(value) => self.show(value)?,
            PrintedProperty::Getter => "[Getter]".to_owned(),
            PrintedProperty::Setter => "[Setter]".to_owned(),
            PrintedProperty::GetterAndSetter => "[Getter/Setter]".to_owned(),
        })
    }

    /// The elements of an array, or the entries of a collection.
    fn items(&mut self, object: &V::Object, kind: &Appearance<V::Object>) -> Printing<Vec<String>> {
        let (count, mut next, mut items) = (item_count(kind), 0, Vec::new());
        if let Appearance::WeakCollection = kind {
            items.push("<items unknown>".to_owned());
        }
        if let Appearance::Promise { is_rejected, result } = kind {
            let result = result.as_ref().map_or(Ok("<pending>".to_owned()), |result| self.show(result))?;
            items.push(if *is_rejected { format!("<rejected> {result}") } else { result });
        }
        if let Appearance::Buffer(bytes) = kind {
            let hex = bytes.iter().flatten().take(MAX_ITEMS).map(|byte| format!("{:02x}", byte.to_number() as u8));
            let more = (bytes.len() > MAX_ITEMS).then(|| bytes.len() - MAX_ITEMS);
            let shown: Vec<_> = hex.chain(more.map(|it| format!("... {}", quote::counted(it, "more byte")))).collect();
            items.extend([format!("[Uint8Contents]: <{}>", shown.join(" ")), format!("[byteLength]: {}", bytes.len())]);
        }
        if let Appearance::DataView(values) = kind {
            for (name, value) in ["byteLength", "byteOffset", "buffer"].iter().zip(values) {
                items.push(format!("[{name}]: {}", self.show(value)?));
            }
        }
        let mut had_hole = false;
        while next < count && items.len() < MAX_ITEMS {
            let (item, covered) = match kind {
                Appearance::Map(entries) => {
                    (format!("{} => {}", self.show(&entries[next].0)?, self.show(&entries[next].1)?), 1)
                }
                Appearance::Set(members) => (self.show(&members[next])?, 1),
                // From the first hole on, Node goes by the enumerable keys, less as many as it has shown.
                _ => match self
                    .view
                    .element(object, next as u32)
                    .filter(|_| !had_hole || self.view.is_listed(object, next as u32))
                {
                    Some(element) => (self.show(&element)?, 1),
                    None => {
                        let is_listed = |index| self.view.is_listed(object, index);
                        let leading = if std::mem::replace(&mut had_hole, true) { 0 } else { next as u32 };
                        let mut unlisted = (0..leading).filter(|&index| !is_listed(index));
                        let mut end = self.view.next_element(object, next as u32, count as u32);
                        while (end as usize) < count && (!is_listed(end) || unlisted.next().is_some()) {
                            end = self.view.next_element(object, end + 1, count as u32);
                        }
                        let holes = end as usize - next;
                        (format!("<{}>", quote::counted(holes, "empty item")), holes)
                    }
                },
            };
            items.push(item);
            next += covered;
        }
        if next < count {
            items.push(format!("... {}", quote::counted(count - next, "more item")));
        }
        Ok(items)
    }
}

fn has_fixed_items<O>(kind: &Appearance<O>) -> bool {
    matches!(
        kind,
        Appearance::WeakCollection | Appearance::Promise { .. } | Appearance::Buffer(_) | Appearance::DataView(_)
    )
}

fn item_count<O>(kind: &Appearance<O>) -> usize {
    match kind {
        Appearance::Array { length } | Appearance::Typed { length, .. } => *length as usize,
        Appearance::Map(entries) => entries.len(),
        Appearance::Set(members) => members.len(),
        _ => 0,
    }
}

/// What stands for the class of an object without a prototype.
fn family<O>(kind: &Appearance<O>) -> &'static str {
    match kind {
        Appearance::Array { .. } => "Array",
        Appearance::Typed { kind, .. } => kind.name(),
        Appearance::Map(_) => "Map",
        Appearance::Set(_) => "Set",
        _ => "Object",
    }
}

/// As in `Stack(2) [Set]`. The tag is left out if the name of the class has it as one of its words.
fn title(class: Option<&str>, tag: &str, family: &str, size: &str) -> String {
    let ends_word = |(_, after): (&str, &str)| after.chars().next().is_none_or(char::is_uppercase);
    let (name, has_tag) = match class {
        Some(class) => (format!("{class}{size}"), class.split_once(tag).is_some_and(ends_word)),
        None => (format!("[{family}{size}: null prototype]"), tag == family),
    };
    if tag.is_empty() || has_tag { name } else { format!("{name} [{tag}]") }
}

fn name_text<O>(name: &Value<O>) -> Printing<String> {
    match name {
        Value::String(name) => Ok(name.to_string()),
        _ => Err(Unprintable("printing a function whose name is not a string".to_owned())),
    }
}

fn subclass_prefix(class: Option<&str>, tag: &str, family: &str) -> String {
    Some(title(class, tag, family, "")).filter(|title| title != family).map_or_else(String::new, |title| title + " ")
}

fn function_base(kind: &str, name: &str) -> String {
    if name.is_empty() { format!("[{kind} (anonymous)]") } else { format!("[{kind}: {name}]") }
}

fn class_base(name: &str, parent: Option<&Text>) -> String {
    let name = if name.is_empty() { "(anonymous)" } else { name };
    match parent {
        Some(parent) if !parent.is_empty() => format!("[class {name} extends {parent}]"),
        _ => format!("[class {name}]"),
    }
}

/// An error whose stack has no frames.
fn error_base(class: &str, name: &str, message: &str) -> String {
    let title = if !name.ends_with("Error") {
        name.to_owned()
    } else if class.contains(name) {
        class.to_owned()
    } else {
        format!("{class} [{name}]")
    };
    let separator = if title.is_empty() || message.is_empty() { "" } else { ": " };
    format!("[{title}{separator}{message}]")
}
