//! `JSON.stringify` of plain data. Anything that could run the program's code is left to the library.

use alloc::vec::Vec;

use super::cell::object::Object;
use super::cell::string::{Str, literal};
use super::cell::units::Units;
use super::cell::value::{Unboxed, Value};
use super::number::Numeral;
use super::object::order::try_each_entry;
use super::operator::cache::{Presence, presence};
use super::string::from_units;
use super::thread::Thread;
use crate::abi;

/// A circle ends here too.
const DEEPEST: usize = 128;

pub fn plain_json(thread: &Thread, value: Value, gap: Str) -> Value {
    let gap = gap.read(|units| units.iter().collect());
    let mut writer = Writer { thread, gap, depth: 0, earlier: Vec::new(), recent: Vec::new() };
    if writer.is_left_out(value) != Some(false) || writer.value(value).is_none() {
        return Value::UNDEFINED;
    }
    if writer.earlier.is_empty() {
        return from_units(thread, Units::Narrow(&writer.recent)).into();
    }
    writer.widen();
    from_units(thread, Units::Wide(&writer.earlier)).into()
}

struct Writer<'a> {
    thread: &'a Thread,
    gap: Vec<u16>,
    depth: usize,
    /// The text up to the last unit that is not Latin-1, and the text after that.
    earlier: Vec<u16>,
    recent: Vec<u8>,
}

impl Writer<'_> {
    fn widen(&mut self) {
        self.earlier.extend(self.recent.drain(..).map(u16::from));
    }

    fn unit(&mut self, unit: u16) {
        match u8::try_from(unit) {
            Ok(byte) => self.recent.push(byte),
            Err(_) => {
                self.widen();
                self.earlier.push(unit);
            }
        }
    }

    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.recent.extend_from_slice(text.as_bytes());
    }

    /// Nothing, if it may have a `toJSON`.
    fn is_left_out(&self, value: Value) -> Option<bool> {
        let Some(object) = value.object() else { return Some(value == Value::UNDEFINED || value.symbol().is_some()) };
        // The first time may only learn the route.
        let is_missing = || matches!(presence(self.thread, object, literal!("toJSON")), Presence::Missing);
        (is_missing() || is_missing()).then(|| object.is_function())
    }

    fn value(&mut self, value: Value) -> Option<()> {
        match value.unbox() {
            Unboxed::Number(number) if number.is_finite() => self.text(Numeral::of(number).as_str()),
            Unboxed::Boolean(truth) => self.text(if truth { "true" } else { "false" }),
            Unboxed::String(string) => self.quoted(string),
            Unboxed::Object(object) => return self.members(object),
            _ => self.text("null"),
        }
        Some(())
    }

    fn members(&mut self, object: Object) -> Option<()> {
        (self.depth < DEEPEST).then(|| self.depth += 1)?;
        let mut is_empty = true;
        let mut begin = |writer: &mut Self| {
            if !core::mem::take(&mut is_empty) {
                writer.recent.push(b',');
            }
            writer.newline();
        };
        if let Some(array) = object.array() {
            (!array.is_sparse()).then(|| self.recent.push(b'['))?;
            for element in array.elements() {
                let element = element.get().present()?;
                begin(self);
                self.value(if self.is_left_out(element)? { Value::NULL } else { element })?;
            }
        } else {
            self.recent.push(b'{');
            try_each_entry(object, &mut |name, value| {
                if name.header.has(abi::SYMBOL) || self.is_left_out(value)? {
                    return Some(());
                }
                begin(self);
                self.quoted(name);
                self.recent.push(b':');
                self.recent.extend((!self.gap.is_empty()).then_some(b' '));
                self.value(value)
            })?;
        }
        self.depth -= 1;
        if !is_empty {
            self.newline();
        }
        self.recent.push(if object.array().is_some() { b']' } else { b'}' });
        Some(())
    }

    #[inline(always)]
    fn newline(&mut self) {
        if !self.gap.is_empty() {
            self.recent.push(b'\n');
            self.indent();
        }
    }

    fn indent(&mut self) {
        if self.gap.iter().all(|&unit| unit == 0x20) {
            return self.recent.resize(self.recent.len() + self.depth * self.gap.len(), b' ');
        }
        (0..self.depth * self.gap.len()).for_each(|index| self.unit(self.gap[index % self.gap.len()]));
    }

    fn quoted(&mut self, string: Str) {
        self.recent.push(b'"');
        string.read(|units| match units {
            // With no early exit, this becomes vector code.
            Units::Narrow(bytes) if !bytes.iter().fold(false, |any, &byte| any | needs_escape(byte.into())) => {
                self.recent.extend_from_slice(bytes);
            }
            _ => self.escaped(units),
        });
        self.recent.push(b'"');
    }

    #[inline(never)]
    fn escaped(&mut self, units: Units) {
        for character in units.characters() {
            match character.map(|it| (it, u32::from(it))) {
                Ok((character, point)) if !needs_escape(point) => {
                    character.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| self.unit(unit));
                }
                Ok((character, _)) if let Some(place) = "\"\\\u{8}\u{c}\n\r\t".find(character) => {
                    self.recent.extend([b'\\', b"\"\\bfnrt"[place]]);
                }
                Ok((_, point)) => self.by_number(point),
                Err(surrogate) => self.by_number(surrogate.into()),
            }
        }
    }

    fn by_number(&mut self, unit: u32) {
        self.text("\\u");
        self.recent.extend([12, 8, 4, 0].map(|shift| b"0123456789abcdef"[(unit >> shift) as usize & 15]));
    }
}

#[inline(always)]
fn needs_escape(point: u32) -> bool {
    (point < 0x20) | (point == 0x22) | (point == 0x5C)
}
