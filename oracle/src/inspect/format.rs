//! The arguments of one `console.log`, with `%s` and its kin in the first.

use super::value::{Inspector, show_number};
use super::{Appearance, Printing, Unprintable, View, json};
use crate::primitive::{Value, number};

pub struct Printed {
    /// With its final line break.
    pub line: String,
    /// Node would have printed a stack trace too.
    pub has_error: bool,
}

pub fn format<V: View>(view: &V, values: &[Value<V::Object>]) -> Printing<Printed> {
    let mut printer = LineFormatter { view, has_error: false };
    let mut values = values.iter();
    let mut words = Vec::new();
    if let [Value::String(template), _, ..] = values.as_slice() {
        values.next();
        words.push(printer.substitute(&template.units(), &mut values)?);
    }
    for value in values {
        words.push(match value {
            Value::String(text) => text.to_string(),
            _ => printer.inspect(value, 2, false)?,
        });
    }
    Ok(Printed { line: words.join(" ") + "\n", has_error: printer.has_error })
}

struct LineFormatter<'v, V> {
    view: &'v V,
    has_error: bool,
}

impl<V: View> LineFormatter<'_, V> {
    fn inspect(&mut self, value: &Value<V::Object>, max_depth: usize, show_hidden: bool) -> Printing<String> {
        let mut inspector = Inspector::new(self.view, max_depth, show_hidden);
        let text = inspector.show(value)?;
        self.has_error |= inspector.met_error;
        Ok(text)
    }

    /// Works in code units: halves of a surrogate pair may meet only here.
    fn substitute(&mut self, template: &[u16], values: &mut std::slice::Iter<Value<V::Object>>) -> Printing<String> {
        const PERCENT: u16 = b'%' as u16;
        let (mut result, mut units) = (Vec::new(), template.iter().copied());
        while let Some(unit) = units.next() {
            let Some(next) = (if unit == PERCENT { units.next() } else { None }) else {
                result.push(unit);
                continue;
            };
            let letter = u8::try_from(next).ok().filter(|letter| b"sdifjoOc".contains(letter));
            match letter.and_then(|letter| Some((letter, values.next()?))) {
                Some((b's', Value::String(text))) => result.extend_from_slice(&text.units()),
                Some((letter, value)) => result.extend(self.convert(letter, value)?.encode_utf16()),
                None if next == PERCENT => result.push(PERCENT),
                None => result.extend([PERCENT, next]),
            }
        }
        Ok(String::from_utf16_lossy(&result))
    }

    fn convert(&mut self, letter: u8, value: &Value<V::Object>) -> Printing<String> {
        if letter != b'O' && value.as_object().is_some_and(|it| self.view.behind_proxies(it).as_ref() != Some(it)) {
            return Err(Unprintable(format!("%{} of a proxy", char::from(letter))));
        }
        if let (b's' | b'd' | b'i' | b'f', Value::Object(object)) = (letter, value) {
            self.check_convertible(letter, object)?;
            // Node does not count the `toString` of typed arrays as a built-in one, and so calls it.
            if let Appearance::Typed { length, .. } = self.view.kind(object)? {
                let elements = (0..length).filter_map(|index| self.view.element(object, index));
                return Ok(elements.map(|element| element.to_text().to_string()).collect::<Vec<_>>().join(","));
            }
        }
        Ok(match letter {
            b's' => self.inspect(value, 0, false)?,
            b'd' | b'i' if let Value::BigInt(big) = value => format!("{big}n"),
            b'd' => show_number(value.to_number()),
            b'i' => show_number(number::parse_int(&value.to_text().to_string())),
            b'f' => show_number(number::parse_float(&value.to_text().to_string())),
            b'j' => json::stringify(self.view, value)?,
            b'o' => self.inspect(value, 4, true)?,
            b'O' => self.inspect(value, 2, false)?,
            _ => String::new(),
        })
    }

    /// Refuses an object whose conversion would run code, or give anything but what a plain object's gives.
    fn check_convertible(&self, letter: u8, object: &V::Object) -> Printing<()> {
        let is_simple = match self.view.kind(object)? {
            Appearance::Function { .. } | Appearance::Class { .. } | Appearance::Wrapper(_) => false,
            _ if letter == b's' => true,
            Appearance::Plain
            | Appearance::Map(_)
            | Appearance::Set(_)
            | Appearance::Arguments
            | Appearance::Promise { .. }
            | Appearance::Buffer(_)
            | Appearance::DataView(_)
            | Appearance::WeakCollection => self.view.class_name(object)?.is_some(),
            Appearance::Array { .. }
            | Appearance::Typed { .. }
            | Appearance::Error { .. }
            | Appearance::Date(_)
            | Appearance::RegExp(_) => false,
        };
        let is_customized = |method| self.view.is_customized(object, method);
        let converts_itself =
            is_customized("toString") || is_customized("@@toPrimitive") || letter == b'd' && is_customized("valueOf");
        if is_simple && !converts_itself {
            return Ok(());
        }
        Err(Unprintable(format!("%{} of an object that converts itself", char::from(letter))))
    }
}
