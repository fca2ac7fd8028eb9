//! `%s` and its kin, in the first argument of `console.log`.

use alloc::string::String;
use alloc::vec::Vec;
use core::slice::Iter;

use super::json;
use super::subject::{Appearance, converts_itself, is_built_in, refuse};
use super::writer::{DEPTH, Inspector};
use crate::native::cell::string::{Str, literal};
use crate::native::cell::value::Value;
use crate::native::number::{self, is_space};
use crate::native::object::typed;
use crate::native::primitive::{brief, number_of};

/// Takes as many values as the template asks for. Works in code units, since the halves of a pair may meet here.
pub fn expand(template: Str, values: &mut Iter<Value>) -> String {
    const PERCENT: u16 = b'%' as u16;
    let template: Vec<u16> = template.read(|units| units.iter().collect());
    let (mut line, mut rest) = (Vec::new(), &template[..]);
    while let [unit, after @ ..] = rest {
        rest = after;
        match after.first().filter(|_| *unit == PERCENT).and_then(|&next| u8::try_from(next).ok()) {
            Some(b'%') => line.push(PERCENT),
            Some(letter)
                if b"sdifjoOc".contains(&letter)
                    && let Some(&value) = values.next() =>
            {
                match value.string().filter(|_| letter == b's') {
                    Some(string) => string.read(|units| line.extend(units.iter())),
                    None => line.extend(convert(letter, value).encode_utf16()),
                }
            }
            _ => {
                line.push(*unit);
                continue;
            }
        }
        rest = &after[1..];
    }
    String::from_utf16_lossy(&line)
}

fn convert(letter: u8, value: Value) -> String {
    let number = match (letter, value.object()) {
        (b'c', _) => return String::new(),
        (b'j', _) => return json::stringify(value),
        (b'o', _) => return Inspector::showing_hidden(4).value(value),
        (b'O', _) => return Inspector::new(DEPTH).value(value),
        (b'f', _) if let Some(digits) = super::bigint::digits(value) => leading_decimal(&digits),
        _ if let Some(digits) = super::bigint::digits(value) => return digits + "n",
        (b's', None) => return brief(value),
        _ if value.symbol().is_some() => f64::NAN,
        (_, Some(object)) if object.is_function() || converts_itself(object) => {
            refuse("an object through its own toString")
        }
        // Node does not take the `toString` of a typed array for a built-in.
        (b's', Some(object)) if let Some(array) = object.typed() => {
            let numbers = (0..array.len()).filter_map(|index| typed::load(array, index));
            return numbers.map(|number| as_text(number.into())).collect::<Vec<_>>().join(",");
        }
        (b's', Some(_)) => return Inspector::new(0).value(value),
        (_, Some(object))
            if matches!(Appearance::of(object), Appearance::List(_) | Appearance::Date(_) | Appearance::RegExp(_))
                || object.prototype().is_none()
                || !is_built_in(object, literal!("valueOf")) =>
        {
            refuse("this kind of object as a number")
        }
        (b'd', _) => number_of(value),
        (b'i', _) => leading_integer(&as_text(value)),
        _ => leading_decimal(&as_text(value)),
    };
    brief(number.into())
}

/// As `String` converts it, so that -0 has no sign.
fn as_text(value: Value) -> String {
    brief(value.number().map_or(value, |number| (number + 0.0).into()))
}

/// `parseInt`
fn leading_integer(text: &str) -> f64 {
    let text = text.trim_start_matches(is_space);
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let hexadecimal = unsigned.strip_prefix("0x").or_else(|| unsigned.strip_prefix("0X"));
    let radix = if hexadecimal.is_some() { 16 } else { 10 };
    let size = match hexadecimal.unwrap_or(unsigned).split(|each: char| !each.is_digit(radix)).next() {
        None | Some("") => f64::NAN,
        Some(digits) if radix == 16 => number::parse_bits(digits, 4),
        Some(digits) => number::parse_decimal(digits),
    };
    if text.starts_with('-') { -size } else { size }
}

/// `parseFloat`
fn leading_decimal(text: &str) -> f64 {
    let text = text.trim_start_matches(is_space);
    let longest = text.bytes().take_while(|byte| b"+-.0123456789eEInfity".contains(byte)).count();
    (1..=longest).rev().map(|end| number::parse_decimal(&text[..end])).find(|each| !each.is_nan()).unwrap_or(f64::NAN)
}
