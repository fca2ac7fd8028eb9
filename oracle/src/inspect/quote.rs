//! Strings and keys as they appear inside a printed value.

use std::fmt::Write;

use super::layout::{LINE_WIDTH, new_line};
use crate::primitive::{Text, Value};

const MAX_UNITS: usize = 10_000;

/// A string, cut if it is very long, and broken after each of its lines if it does not fit on one.
pub(super) fn string(text: &Text, indentation: usize) -> String {
    let units = text.units();
    let (shown, cut) = units.split_at(units.len().min(MAX_UNITS));
    let quoted = if shown.len() > 16 && shown.len() + indentation + 4 > LINE_WIDTH {
        let lines: Vec<_> = shown.split_inclusive(|&unit| unit == 0x0a).map(quoted).collect();
        lines.join(&format!(" +{}", new_line(indentation + 2)))
    } else {
        quoted(shown)
    };
    if cut.is_empty() { quoted } else { format!("{quoted}... {}", counted(cut.len(), "more character")) }
}

pub(super) fn key<O: PartialEq>(key: &Value<O>) -> String {
    let Value::String(key) = key else {
        // With both other quotes in it, a text is escaped for single quotes, as a symbol is.
        let text = quoted(&[&[u16::from(b'"'), u16::from(b'`')][..], &key.to_text().units()].concat());
        return text[3..text.len() - 1].to_owned();
    };
    let name = key.to_string();
    let is_word = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    match name.as_str() {
        "__proto__" => "['__proto__']".to_owned(),
        _ if is_word => name,
        _ => quoted(&key.units()),
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// In the first kind of quote that the text does not contain.
fn quoted(units: &[u16]) -> String {
    let text = String::from_utf16_lossy(units);
    let fits = |quote: &char| !text.contains(*quote) && (*quote != '`' || !text.contains("${"));
    let quote = ['\'', '"', '`'].into_iter().find(fits).unwrap_or('\'');
    escape(units, quote, |control| Some(format!("\\x{:02X}", u32::from(control))))
}

/// Puts `units` between `quote`s. `escape_control` spells the control characters that have no letter.
pub(super) fn escape(units: &[u16], quote: char, escape_control: fn(char) -> Option<String>) -> String {
    let mut result = String::from(quote);
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok('\u{8}') => result.push_str("\\b"),
            Ok('\t') => result.push_str("\\t"),
            Ok('\n') => result.push_str("\\n"),
            Ok('\u{c}') => result.push_str("\\f"),
            Ok('\r') => result.push_str("\\r"),
            Ok(special) if special == quote || special == '\\' => result.extend(['\\', special]),
            Ok(control) if control.is_control() => result.push_str(&escape_control(control).unwrap_or(control.into())),
            Ok(character) => result.push(character),
            Err(lone) => write!(result, "\\u{:x}", lone.unpaired_surrogate()).expect("a string takes any text"),
        }
    }
    result.push(quote);
    result
}
