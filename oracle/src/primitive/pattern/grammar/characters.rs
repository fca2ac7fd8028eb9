//! The productions for characters, classes and names.

use std::sync::LazyLock;

use regress::Regex;

use super::{Class, Parser};

const SYNTAX_CHARACTERS: &str = "^$\\.*+?()[]{}|/";
const RESERVED_PUNCTUATORS: &str = "&-!#%,:;<=>@`~";
const RESERVED_IF_DOUBLED: &str = "&!#$%*+,.:;<=>?@^`~";

static IDENTIFIER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::with_flags(r"^[$_\p{ID_Start}][$\u200c\u200d\p{ID_Continue}]*$", "u").expect("it is a pattern")
});

impl Parser<'_> {
    pub fn group_name(&mut self) -> Option<String> {
        let mut units = Vec::new();
        self.skip("<").then_some(())?;
        while !self.skip(">") {
            let is_escaped = self.skip("\\u");
            let code = if is_escaped { self.unicode_escape(true)? } else { self.any()? };
            match char::from_u32(code) {
                Some(letter) => units.extend_from_slice(letter.encode_utf16(&mut [0; 2])),
                // Only the two halves of a pair that is written as it is may come one by one.
                None if !is_escaped => units.push(code as u16),
                None => return None,
            }
        }
        String::from_utf16(&units).ok().filter(|name| IDENTIFIER.find(name).is_some())
    }

    /// What follows `[`.
    pub fn character_class(&mut self) -> Option<Class> {
        let is_negated = self.skip("^");
        let class = if self.mode.folding.has_set_operations { self.set_expression()? } else { self.class_ranges()? };
        (self.skip("]") && !(is_negated && class.may_hold_strings())).then(|| class.negated_if(is_negated))
    }

    fn class_ranges(&mut self) -> Option<Class> {
        let mut members = Vec::new();
        while !self.sees("]") {
            let first = self.class_atom(true)?;
            if self.sees("-]") || !self.skip("-") {
                members.push(first);
                continue;
            }
            let last = self.class_atom(true)?;
            match (&first, &last) {
                (Class::Range(first), Class::Range(last)) => members.push(range(*first.start(), *last.start())?),
                _ if self.is_strict() => return None,
                _ => members.extend([first, Class::character('-'.into()), last]),
            }
        }
        Some(Class::Union(members))
    }

    /// It is a `Range` only if it is one character.
    pub fn class_atom(&mut self, is_in_class: bool) -> Option<Class> {
        if let Some(class) = self.optional(Self::class_escape) {
            return Some(class);
        }
        if self.skip("\\") { self.character_escape(is_in_class) } else { self.any() }.map(Class::character)
    }

    fn class_escape(&mut self) -> Option<Class> {
        let letters = if self.is_strict() { "dDsSwWpP" } else { "dDsSwW" };
        let letter = self.skip("\\").then(|| self.next_if(|next| letters.contains(next)))??;
        if !"pP".contains(letter) {
            return Some(Class::escape(letter));
        }
        self.skip("{").then_some(())?;
        let fits = |next: char| next.is_ascii_alphanumeric() || "_=".contains(next);
        let name: String = std::iter::from_fn(|| self.next_if(fits)).collect();
        self.skip("}").then(|| Class::property(&name, letter == 'P', self.mode.folding))?
    }

    fn set_expression(&mut self) -> Option<Class> {
        let mut members = Vec::new();
        while !self.sees("]") {
            if let Some(range) = self.optional(Self::set_range) {
                members.push(range);
                continue;
            }
            members.push(self.set_operand()?);
            let operator = ["&&", "--"].into_iter().find(|operator| members.len() == 1 && self.sees(operator));
            let Some(operator) = operator else { continue };
            while !self.sees("&&&") && self.skip(operator) {
                members.push(self.set_operand()?);
            }
            return Some(if operator == "&&" { Class::Intersection(members) } else { Class::Difference(members) });
        }
        Some(Class::Union(members))
    }

    fn set_range(&mut self) -> Option<Class> {
        let first = self.set_character()?;
        range(first, self.skip("-").then(|| self.set_character())??)
    }

    fn set_operand(&mut self) -> Option<Class> {
        if self.skip("[") {
            return self.character_class();
        }
        if !self.skip("\\q{") {
            return self.optional(Self::class_escape).or_else(|| self.set_character().map(Class::character));
        }
        let mut strings = Vec::new();
        while strings.is_empty() || self.skip("|") {
            strings.push(Class::String(std::iter::from_fn(|| self.optional(Self::set_character)).collect()));
        }
        self.skip("}").then_some(Class::Union(strings))
    }

    fn set_character(&mut self) -> Option<u32> {
        if self.skip("\\") {
            let punctuator = self.next_if(|next| RESERVED_PUNCTUATORS.contains(next));
            return punctuator.map(u32::from).or_else(|| self.character_escape(true));
        }
        let character = self.any()?;
        let is_among = |letters: &str| letters.chars().any(|letter| u32::from(letter) == character);
        let is_doubled = self.rest.first() == Some(&character);
        (!(is_among("()[]{}/-|") || is_doubled && is_among(RESERVED_IF_DOUBLED))).then_some(character)
    }

    /// What follows a backslash.
    fn character_escape(&mut self, is_in_class: bool) -> Option<u32> {
        let is_strict = self.is_strict();
        if let Some(code) = self.optional(|this| this.coded_escape(is_in_class)) {
            Some(code)
        } else if is_strict {
            self.next_if(|next| SYNTAX_CHARACTERS.contains(next) || is_in_class && next == '-').map(u32::from)
        } else if self.sees("c") {
            Some('\\'.into())
        } else {
            self.any().filter(|&character| !(self.has_names && character == u32::from('k')))
        }
    }

    fn coded_escape(&mut self, is_in_class: bool) -> Option<u32> {
        let is_strict = self.is_strict();
        match self.next_if(|_| true)? {
            'b' if is_in_class => Some(8),
            letter @ ('t' | 'n' | 'v' | 'f' | 'r') => Some(9 + "tnvfr".find(letter)? as u32),
            'c' => {
                let is_lenient = is_in_class && !is_strict;
                let fits = |next: char| next.is_ascii_alphabetic() || is_lenient && matches!(next, '0'..='9' | '_');
                Some(u32::from(self.next_if(fits)?) % 32)
            }
            'x' => self.hex_digits(2),
            'u' => self.unicode_escape(is_strict),
            '0' if is_strict => self.number(10).is_none().then_some(0),
            first @ '0'..='7' if !is_strict => {
                let more = std::iter::from_fn(|| self.next_if(|next| next.is_digit(8)));
                let digits: String = [first].into_iter().chain(more.take(if first < '4' { 2 } else { 1 })).collect();
                u32::from_str_radix(&digits, 8).ok()
            }
            _ => None,
        }
    }

    fn hex_digits(&mut self, count: usize) -> Option<u32> {
        (0..count).try_fold(0, |number, _| Some(16 * number + self.next_if(|_| true)?.to_digit(16)?))
    }

    fn unicode_escape(&mut self, is_strict: bool) -> Option<u32> {
        if is_strict && self.skip("{") {
            return self.number(16).filter(|&code| code <= 0x10_ffff && self.skip("}")).map(|code| code as u32);
        }
        let first = self.hex_digits(4)?;
        let pair = self.optional(|this| {
            let second = (is_strict && this.skip("\\u")).then(|| this.hex_digits(4))??;
            let point = char::decode_utf16([first as u16, second as u16]).next()?.ok()?;
            (point.len_utf16() == 2).then_some(point.into())
        });
        Some(pair.unwrap_or(first))
    }
}

fn range(first: u32, last: u32) -> Option<Class> {
    (first <= last).then_some(Class::Range(first..=last))
}
