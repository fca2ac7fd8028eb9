//! Numbers to and from text, and to integers.

const TWO_TO_32: f64 = 4_294_967_296.0;

pub fn to_uint32(number: f64) -> u32 {
    if number.abs() < TWO_TO_32 {
        return number as i64 as u32;
    }
    // The remainder of an infinity is NaN, which the cast makes 0.
    number.trunc().rem_euclid(TWO_TO_32) as u32
}

pub fn to_int32(number: f64) -> i32 {
    to_uint32(number).cast_signed()
}

/// The array index that a number names: an integer below 2^32 - 1.
pub fn to_index(number: f64) -> Option<u32> {
    let index = number as u32;
    (f64::from(index) == number && index != u32::MAX).then_some(index)
}

/// The array index that a property name spells, in its one canonical way.
pub fn parse_index(name: &[u16]) -> Option<u32> {
    let is_digit = |unit: &u16| (0x30..=0x39).contains(unit);
    if !(1..=10).contains(&name.len()) || !name.iter().all(is_digit) || (name[0] == 0x30 && name.len() > 1) {
        return None;
    }
    to_index(name.iter().fold(0.0, |sum, unit| sum * 10.0 + f64::from(unit - 0x30)))
}

/// Whether a typed array takes this name for an index, though perhaps not a valid one.
pub fn is_numeric_name(name: &str) -> bool {
    name == "-0" || format(parse(name)) == name
}

/// `String(number)`, in the steps of ECMAScript's `Number::toString`.
pub fn format(number: f64) -> String {
    if number.is_nan() {
        return "NaN".into();
    }
    if number < 0.0 {
        return format!("-{}", format(-number));
    }
    if number.is_infinite() {
        return "Infinity".into();
    }
    if number < TWO_TO_32 && f64::from(number as u32) == number {
        return (number as u32).to_string();
    }
    let (digits, exponent) = shortest_digits(number);
    let (count, point) = (digits.len() as i32, exponent + 1);
    match point {
        1..=21 if count <= point => digits + &"0".repeat((point - count) as usize),
        1..=21 => with_point(number, &digits, point as usize),
        -5..=0 => format!("0.{}{digits}", "0".repeat(-point as usize)),
        _ => format!("{}e{exponent:+}", with_point(number, &digits, 1)),
    }
}

/// The digits of `d.ddde5`, and its exponent.
fn split_scientific(text: &str) -> (String, i32) {
    let (mantissa, exponent) = text.split_once('e').expect("the format has an exponent");
    (mantissa.replace('.', ""), exponent.parse().expect("an exponent is an integer"))
}

/// Every digit of a number, and then zeros: no double has more significant digits than these.
fn exact_digits(number: f64) -> (String, i32) {
    split_scientific(&format!("{:.767e}", number.abs()))
}

/// The fewest digits that read back as a positive number, and the exponent of the first. Of several such it is the
/// nearest, and of two that are equally near the even one.
fn shortest_digits(number: f64) -> (String, i32) {
    let (digits, exponent) = split_scientific(&format!("{number:e}"));
    // Rust takes the greater of two that are equally near. Up to 15 digits, no two read back as one number.
    let integer: u64 = digits.parse().expect("a double needs at most 17 digits");
    if digits.len() > 15 && integer % 2 == 1 {
        let below = integer - 1;
        let reads_back = format!("{below}e{}", exponent + 1 - digits.len() as i32).parse() == Ok(number);
        if reads_back && exact_digits(number).0.trim_end_matches('0') == format!("{below}5") {
            return (below.to_string(), exponent);
        }
    }
    (digits, exponent)
}

/// `toFixed` of a finite number.
pub fn to_fixed(number: f64, fraction: usize) -> String {
    // No double has more decimals than this, so nothing is rounded yet.
    let exact = format!("{:.1074}", number.abs());
    let whole = exact.len() - 1075;
    let digits = round_half_up(&exact.replace('.', ""), whole + fraction);
    with_point(number, &digits, digits.len() - fraction)
}

/// `toExponential` of a finite number.
pub fn to_exponential(number: f64, fraction: usize) -> String {
    let (exact, exponent) = exact_digits(number);
    let digits = round_half_up(&exact, fraction + 1);
    let exponent = exponent + i32::from(digits.len() > fraction + 1);
    format!("{}e{exponent:+}", with_point(number, &digits[..=fraction], 1))
}

/// The first `count` digits, rounded; one more if they carry.
fn round_half_up(digits: &str, count: usize) -> String {
    let kept = &digits[..count];
    if digits.as_bytes()[count] < b'5' {
        return kept.to_owned();
    }
    let head = kept.trim_end_matches('9');
    let zeros = "0".repeat(count - head.len());
    match head.bytes().last() {
        Some(last) => format!("{}{}{zeros}", &head[..head.len() - 1], char::from(last + 1)),
        None => format!("1{zeros}"),
    }
}

fn with_point(signed: f64, digits: &str, point: usize) -> String {
    let (whole, fraction) = digits.split_at(point);
    let sign = if signed < 0.0 { "-" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{sign}{whole}{point}{fraction}")
}

pub(super) fn is_space(character: char) -> bool {
    character == '\u{feff}' || (character.is_whitespace() && character != '\u{85}')
}

/// `Number(text)`.
pub fn parse(text: &str) -> f64 {
    let text = text.trim_matches(is_space);
    match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => parse_bits(digits, 4),
        Some(("0o" | "0O", digits)) => parse_bits(digits, 3),
        Some(("0b" | "0B", digits)) => parse_bits(digits, 1),
        _ if text.is_empty() => 0.0,
        _ if decimal_prefix(text) == text => text.parse().unwrap_or(f64::NAN),
        _ => f64::NAN,
    }
}

/// `parseFloat(text)`.
pub fn parse_float(text: &str) -> f64 {
    decimal_prefix(text.trim_start_matches(is_space)).parse().unwrap_or(f64::NAN)
}

/// `parseInt(text)`.
pub fn parse_int(text: &str) -> f64 {
    let text = text.trim_start_matches(is_space);
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let text = without_sign(text);
    sign * match text.split_at_checked(2) {
        Some(("0x" | "0X", rest)) => parse_bits(leading_digits(rest, 16), 4),
        _ => leading_digits(text, 10).parse().unwrap_or(f64::NAN),
    }
}

fn without_sign(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

fn leading_digits(text: &str, radix: u32) -> &str {
    &text[..text.find(|character: char| !character.is_digit(radix)).unwrap_or(text.len())]
}

/// The longest prefix in the form of a decimal literal. It may lack digits, and then does not parse.
fn decimal_prefix(text: &str) -> &str {
    fn after_digits(text: &str) -> &str {
        &text[leading_digits(text, 10).len()..]
    }
    let unsigned = without_sign(text);
    let rest = unsigned.strip_prefix("Infinity").unwrap_or_else(|| {
        let rest = after_digits(unsigned);
        let rest = rest.strip_prefix('.').map_or(rest, after_digits);
        let exponent = rest.strip_prefix(['e', 'E']).map(without_sign);
        exponent.filter(|digits| !leading_digits(digits, 10).is_empty()).map_or(rest, after_digits)
    });
    &text[..text.len() - rest.len()]
}

/// Digits of `bits` bits each, correctly rounded.
fn parse_bits(digits: &str, bits: u32) -> f64 {
    let radix = 1 << bits;
    let (mut leading, mut scale) = (0_u128, 1.0);
    for character in digits.chars() {
        let Some(digit) = character.to_digit(radix) else { return f64::NAN };
        if leading >> 100 == 0 {
            leading = leading << bits | u128::from(digit);
        } else {
            // Digits this far down only break a tie.
            leading |= u128::from(digit != 0);
            scale *= f64::from(radix);
        }
    }
    if digits.is_empty() { f64::NAN } else { leading as f64 * scale }
}
