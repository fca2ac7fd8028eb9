//! Numbers as text, and text as numbers. The digits come from `core`; the layout and the ties are JavaScript's.

use alloc::format;
use alloc::string::String;
use core::fmt::{self, Display, Write};

use super::cell::string::Str;
use super::cell::units::Units;
use super::thread::Thread;
use super::{string, sys};

/// The text of a number, which is never long.
#[derive(Default)]
pub struct Numeral {
    bytes: [u8; 32],
    length: usize,
}

impl Write for Numeral {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}

impl Numeral {
    /// `String(number)`
    pub fn of(number: f64) -> Self {
        let mut numeral = Self::default();
        if number < 0.0 {
            numeral.push("-");
        }
        match number.abs() {
            size if size < (1u64 << 53) as f64 && size as i64 as f64 == size => numeral.push_integer(size as u64),
            f64::INFINITY => numeral.push("Infinity"),
            size if size.is_nan() => numeral.push("NaN"),
            // Of the decimals with at most 15 digits, only one reads back as a given number.
            size if (1e-6..1e9).contains(&size) && millionths(size) as f64 / 1e6 == size => {
                numeral.push_millionths(millionths(size))
            }
            size if (1e-6..1e21).contains(&size) => numeral.push(Self::shortest(size, &size).as_str()),
            size => {
                let shortest = Self::shortest(size, &Scientific(size));
                let (digits, exponent) = split_exponent(shortest.as_str());
                _ = write!(numeral, "{digits}e{exponent:+}");
            }
        }
        numeral
    }

    /// The fewest digits that read back as the number. Of two that are equally near, it is the even one.
    fn shortest(size: f64, notation: &dyn Display) -> Self {
        let (mut shortest, mut even) = (Self::default(), Self::default());
        _ = write!(shortest, "{notation}");
        // A tie needs an exact expansion of at most 18 digits, which a finer fraction exceeds.
        let scaled = size * f64::from(1 << 26);
        let Some((_, decimals)) = split_exponent(shortest.as_str()).0.split_once('.') else { return shortest };
        if sys::floor(scaled) != scaled || shortest.length < 16 {
            return shortest;
        }
        // `core` rounds a tie up when it chooses the precision, and to even when it is given one.
        _ = write!(even, "{notation:.*}", decimals.len());
        if even.as_str().parse() == Ok(size) { even } else { shortest }
    }

    fn push(&mut self, text: &str) {
        self.bytes[self.length..][..text.len()].copy_from_slice(text.as_bytes());
        self.length += text.len();
    }

    fn push_integer(&mut self, mut integer: u64) {
        let count = integer.checked_ilog10().unwrap_or(0) as usize + 1;
        for digit in self.bytes[self.length..][..count].iter_mut().rev() {
            *digit = b'0' + (integer % 10) as u8;
            integer /= 10;
        }
        self.length += count;
    }

    /// Of a number that is no integer.
    fn push_millionths(&mut self, millionths: u64) {
        self.push_integer(millionths / 1_000_000);
        // The leading one keeps the zeros that follow the point.
        self.push_integer(1_000_000 + millionths % 1_000_000);
        self.bytes[self.length - 7] = b'.';
        self.length = self.as_str().trim_end_matches('0').len();
    }

    pub fn as_str(&self) -> &str {
        // SAFETY: only whole strings and digits are written.
        unsafe { str::from_utf8_unchecked(&self.bytes[..self.length]) }
    }

    pub fn units(&self) -> Units<'_> {
        Units::Narrow(&self.bytes[..self.length])
    }
}

fn millionths(size: f64) -> u64 {
    (size * 1e6 + 0.5) as u64
}

struct Scientific(f64);

impl Display for Scientific {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::LowerExp::fmt(&self.0, f)
    }
}

fn split_exponent(text: &str) -> (&str, i32) {
    text.rsplit_once('e').map_or((text, 0), |(digits, exponent)| (digits, exponent.parse().unwrap_or(0)))
}

pub fn number_to_string(thread: &Thread, number: f64) -> Str {
    string::from_units(thread, Numeral::of(number).units())
}

pub fn number_to_string_in(_: &Thread, buffer: usize, number: f64) -> Str {
    string::in_frame(buffer, Numeral::of(number).units())
}

/// Cuts an exact decimal to that many digits after its point. A tie goes up, where `core` would go to even.
fn round_half_up(exact: &str, digits: usize) -> String {
    let end = exact.find('.').unwrap_or(0) + 1 + digits;
    let mut carry = exact.as_bytes()[end] >= b'5';
    let mut reversed = String::new();
    for byte in exact[..end].trim_end_matches('.').bytes().rev() {
        reversed.push(char::from(match byte {
            b'9' if carry => b'0',
            b'0'..=b'8' => byte + u8::from(core::mem::take(&mut carry)),
            _ => byte,
        }));
    }
    carry.then_some('1').into_iter().chain(reversed.chars().rev()).collect()
}

fn sign(number: f64) -> &'static str {
    if number < 0.0 { "-" } else { "" }
}

pub fn to_fixed(thread: &Thread, number: f64, digits: i64) -> Str {
    let (size, digits) = (number.abs(), digits as usize);
    // Only a multiple of 2^-(digits + 1) can be a tie, and one more digit writes it exactly.
    let scaled = size * sys::pow(2.0, (digits + 1) as f64);
    let text = if sys::floor(scaled) == scaled {
        round_half_up(&format!("{size:.*}", digits + 1), digits)
    } else {
        format!("{size:.digits$}")
    };
    string::from_utf8(thread, &format!("{}{text}", sign(number)))
}

pub fn to_exponential(thread: &Thread, number: f64, digits: i64) -> Str {
    // No double has more significant digits than this.
    let exact = format!("{:.767e}", number.abs());
    let (mantissa, mut exponent) = split_exponent(&exact);
    let mut rounded = round_half_up(mantissa, digits as usize);
    if rounded.starts_with("10") {
        rounded.remove(1);
        exponent += 1;
    }
    string::from_utf8(thread, &format!("{}{rounded}e{exponent:+}", sign(number)))
}

pub fn is_space(character: char) -> bool {
    character == '\u{FEFF}' || character != '\u{85}' && character.is_whitespace()
}

/// `Number(string)`
pub fn parse(string: Str) -> f64 {
    string.read(|units| units.ascii().map(parse_text)).unwrap_or_else(|| parse_text(&string.text()))
}

fn parse_text(text: &str) -> f64 {
    let text = text.trim_matches(is_space);
    match text.as_bytes() {
        [] => 0.0,
        [b'0', b'x' | b'X', _, ..] => parse_bits(&text[2..], 4),
        [b'0', b'o' | b'O', _, ..] => parse_bits(&text[2..], 3),
        [b'0', b'b' | b'B', _, ..] => parse_bits(&text[2..], 1),
        _ => parse_decimal(text),
    }
}

pub fn parse_decimal(text: &str) -> f64 {
    // `core` also takes "inf" and "nan", in any case.
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_numeral = unsigned == "Infinity" || unsigned.starts_with(|first| matches!(first, '0'..='9' | '.'));
    text.parse().ok().filter(|_| is_numeral).unwrap_or(f64::NAN)
}

/// Digits of `width` bits each.
pub fn parse_bits(digits: &str, width: u32) -> f64 {
    let (mut leading, mut scale) = (0u64, 1.0);
    for digit in digits.chars() {
        let Some(digit) = digit.to_digit(1 << width) else { return f64::NAN };
        if leading.leading_zeros() >= width {
            leading = leading << width | u64::from(digit);
        } else {
            // The lowest bit stands for all that follow, which is enough to round correctly.
            leading |= u64::from(digit != 0);
            scale *= f64::from(1 << width);
        }
    }
    leading as f64 * scale
}
