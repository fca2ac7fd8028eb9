//! What follows a backslash, inside a class or outside.

use alloc::string::String;
use alloc::vec::Vec;

use super::reader::{Reader, paired};
use super::set::{CharacterSet, LAST};
use super::unicode;
use crate::native::process;

const SYNTAX: &[u8] = b"^$\\.*+?()[]{}|/";

const PROPERTIES_OF_STRINGS: [&str; 7] = [
    "Basic_Emoji",
    "Emoji_Keycap_Sequence",
    "RGI_Emoji",
    "RGI_Emoji_Flag_Sequence",
    "RGI_Emoji_Modifier_Sequence",
    "RGI_Emoji_Tag_Sequence",
    "RGI_Emoji_ZWJ_Sequence",
];

impl Reader<'_> {
    pub fn sees_set_escape(&self) -> bool {
        self.peek().is_some_and(|letter| b"dDsSwW".contains(&letter) || self.reads_points && b"pP".contains(&letter))
    }

    /// Not yet [folded](Self::folded).
    pub fn set_escape(&mut self) -> Option<CharacterSet> {
        let letter = self.character()? as u8;
        let set = match letter.to_ascii_lowercase() {
            b'd' => CharacterSet::digits(),
            b's' => CharacterSet::spaces(),
            b'w' => self.folded(CharacterSet::word()),
            _ if self.has_set_notation => self.property().map(|set| self.folded(set))?,
            _ => self.property()?,
        };
        Some(if letter.is_ascii_uppercase() { set.complement() } else { set })
    }

    fn property(&mut self) -> Option<CharacterSet> {
        self.expect("{")?;
        let (name, rest) = self.rest.split_at(self.rest.iter().position(|&unit| unit == b'}'.into())?);
        self.rest = &rest[1..];
        let name = String::from_utf16_lossy(name);
        if self.has_set_notation && PROPERTIES_OF_STRINGS.contains(&&*name) {
            process::unsupported(format_args!("the property of strings \\p{{{name}}}"));
        }
        unicode::property(&name)
    }

    pub fn character_escape(&mut self, is_in_class: bool) -> Option<u32> {
        let (letter, is_lenient) = (self.peek()?, !self.reads_points);
        if let Some(character) = self.attempt(|this| this.coded_character(is_in_class)) {
            return Some(character);
        }
        match letter {
            // The backslash stands for itself.
            b'c' if is_lenient => Some(b'\\'.into()),
            b'k' if self.has_names => None,
            _ if is_lenient || SYNTAX.contains(&letter) || is_in_class && letter == b'-' => self.character(),
            _ => None,
        }
    }

    fn coded_character(&mut self, is_in_class: bool) -> Option<u32> {
        let is_lenient = !self.reads_points;
        if is_lenient && matches!(self.peek()?, b'0'..=b'7') {
            return Some(self.digits(8, if self.peek()? < b'4' { 3 } else { 2 }).0);
        }
        match u8::try_from(self.character()?).ok()? {
            b'b' if is_in_class => Some(8),
            b't' => Some(9),
            b'n' => Some(10),
            b'v' => Some(11),
            b'f' => Some(12),
            b'r' => Some(13),
            b'0' => self.peek().is_none_or(|next| !next.is_ascii_digit()).then_some(0),
            b'c' => {
                let is_control = |next: &u8| {
                    next.is_ascii_alphabetic() || is_lenient && is_in_class && (next.is_ascii_digit() || *next == b'_')
                };
                self.peek().filter(is_control).and_then(|_| self.character()).map(|letter| letter % 32)
            }
            b'x' => self.hexadecimal(2),
            b'u' => self.unicode_escape(self.reads_points),
            _ => None,
        }
    }

    fn hexadecimal(&mut self, length: usize) -> Option<u32> {
        Some(self.digits(16, length)).filter(|&(_, count)| count == length).map(|(value, _)| value)
    }

    fn unicode_escape(&mut self, reads_points: bool) -> Option<u32> {
        if reads_points && self.eat("{") {
            let (value, count) = self.digits(16, usize::MAX);
            return (count > 0 && value <= LAST && self.eat("}")).then_some(value);
        }
        let unit = self.hexadecimal(4)?;
        let pair = |this: &mut Self| {
            this.expect("\\u").filter(|_| reads_points).and_then(|()| paired(unit, this.hexadecimal(4)?))
        };
        Some(self.attempt(pair).unwrap_or(unit))
    }

    /// `<name>`
    pub fn group_name(&mut self) -> Option<Vec<u32>> {
        self.expect("<")?;
        let mut name = Vec::new();
        while !self.eat(">") {
            let character = if self.eat("\\u") { self.unicode_escape(true)? } else { self.next(true)? };
            let is_allowed = match char::from_u32(character)? {
                '$' | '_' | 'a'..='z' | 'A'..='Z' => true,
                '0'..='9' | '\u{200C}' | '\u{200D}' => !name.is_empty(),
                _ => unicode::property(if name.is_empty() { "ID_Start" } else { "ID_Continue" })?.contains(character),
            };
            name.push(is_allowed.then_some(character)?);
        }
        (!name.is_empty()).then_some(name)
    }
}
