//! Strings and keys inside an object.

use alloc::format;
use alloc::string::String;
use core::fmt::Write;

use super::layout::{LINE_WIDTH, new_line, plural};
use crate::native::cell::units::Units;
use crate::native::object::key::Key;

const MAX_LENGTH: usize = 10_000;
/// A string of at most this many units is never split.
const SHORT: usize = 16;

/// The escapes that JSON shares.
pub fn short_escape(character: char) -> Option<&'static str> {
    match character {
        '\n' => Some("\\n"),
        '\t' => Some("\\t"),
        '\r' => Some("\\r"),
        '\u{8}' => Some("\\b"),
        '\u{C}' => Some("\\f"),
        '\\' => Some("\\\\"),
        _ => None,
    }
}

/// Between the first kind of quotes that needs no escape.
fn quoted(units: Units) -> String {
    let has = |character: char| units.iter().any(|unit| u32::from(unit) == u32::from(character));
    let has_substitution = || units.iter().zip(units.iter().skip(1)).any(|pair| pair == (b'$'.into(), b'{'.into()));
    let is_free = |&quote: &char| !(has(quote) || quote == '`' && has_substitution());
    let quote = ['\'', '"', '`'].into_iter().find(is_free).unwrap_or('\'');
    between(quote, units)
}

fn between(quote: char, units: Units) -> String {
    let mut text = String::from(quote);
    for character in units.characters() {
        _ = match character {
            Ok(character) if character == quote => write!(text, "\\{quote}"),
            Ok(character) if let Some(escape) = short_escape(character) => text.write_str(escape),
            Ok(character) if character.is_control() => write!(text, "\\x{:02X}", u32::from(character)),
            Ok(character) => text.write_char(character),
            Err(surrogate) => write!(text, "\\u{surrogate:x}"),
        };
    }
    text.push(quote);
    text
}

/// A string as a value: a long one is split after its line ends, and a very long one is cut.
pub fn paragraph(whole: Units, indentation: usize) -> String {
    let units = whole.slice(0..whole.len().min(MAX_LENGTH));
    let (mut text, mut start) = (String::new(), 0);
    if units.len() > SHORT && units.len() + indentation + 4 > LINE_WIDTH {
        for end in (1..units.len()).filter(|&end| units.at(end - 1) == b'\n'.into()) {
            _ = write!(text, "{} +{}", quoted(units.slice(start..end)), new_line(indentation + 2));
            start = end;
        }
    }
    text += &quoted(units.slice(start..units.len()));
    if whole.len() > MAX_LENGTH {
        _ = write!(text, "... {}", plural(whole.len() - MAX_LENGTH, "more character"));
    }
    text
}

pub fn key(key: Key) -> String {
    let Key::Name(name) = key else { return format!("'{key}'") };
    if key.is_symbol() {
        let description = between('\'', name.flat_units());
        return format!("Symbol({})", &description[1..description.len() - 1]);
    }
    let text = name.text();
    let is_word = text.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    match text.chars().next() {
        _ if text == "__proto__" => format!("['{text}']"),
        Some(first) if is_word && !first.is_ascii_digit() => text,
        _ => quoted(name.flat_units()),
    }
}
