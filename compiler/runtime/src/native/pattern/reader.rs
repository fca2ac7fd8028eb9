//! A place in the source of a pattern, and the flags that hold there. Throughout, `None` is a syntax error.

use super::set::CharacterSet;
use super::unicode;
use crate::native::process;

/// Of groups and of classes. The parser and the compiler recurse that deep.
const DEEPEST: usize = 1000;

#[derive(Clone, Copy)]
pub struct Modifiers {
    pub ignores_case: bool,
    pub is_multiline: bool,
    pub dot_takes_all: bool,
}

pub struct Reader<'a> {
    pub rest: &'a [u16],
    /// The flag `u` or `v`. Without it, Annex B's lenient grammar holds.
    pub reads_points: bool,
    /// The flag `v`.
    pub has_set_notation: bool,
    pub has_names: bool,
    pub modifiers: Modifiers,
    pub depth: usize,
}

pub fn paired(high: u32, low: u32) -> Option<u32> {
    ((0xD800..0xDC00).contains(&high) && (0xDC00..0xE000).contains(&low))
        .then(|| 0x10000 + ((high - 0xD800) << 10) + low - 0xDC00)
}

impl Reader<'_> {
    /// Gives 0x80 for all beyond ASCII.
    pub fn peek(&self) -> Option<u8> {
        self.rest.first().map(|&unit| unit.min(0x80) as u8)
    }

    pub fn sees(&self, text: &str) -> bool {
        self.rest.iter().copied().take(text.len()).eq(text.bytes().map(u16::from))
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_there = self.sees(text);
        self.rest = &self.rest[if is_there { text.len() } else { 0 }..];
        is_there
    }

    pub fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    pub fn character(&mut self) -> Option<u32> {
        self.next(self.reads_points)
    }

    pub fn next(&mut self, joins_pairs: bool) -> Option<u32> {
        let (pair, first) = (self.rest.get(1).filter(|_| joins_pairs), u32::from(*self.rest.first()?));
        let point = pair.and_then(|&low| paired(first, low.into()));
        self.rest = &self.rest[1 + usize::from(point.is_some())..];
        Some(point.unwrap_or(first))
    }

    /// Up to `most` digits, and how many there were. A large number saturates.
    pub fn digits(&mut self, radix: u32, most: usize) -> (u32, usize) {
        let digits = self.rest.iter().take(most).map_while(|&unit| char::from_u32(unit.into())?.to_digit(radix));
        let (value, count) = digits
            .fold((0u32, 0), |(value, count), digit| (value.saturating_mul(radix).saturating_add(digit), count + 1));
        self.rest = &self.rest[count..];
        (value, count)
    }

    /// Stays where it was if `read` finds nothing.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.rest;
        let result = read(self);
        self.rest = if result.is_some() { self.rest } else { start };
        result
    }

    pub fn descend(&mut self) {
        self.depth += 1;
        if self.depth > DEEPEST {
            process::unsupported(format_args!("a regular expression that nests more than {DEEPEST} deep"));
        }
    }

    /// All that matches a member of the set here.
    pub fn folded(&self, set: CharacterSet) -> CharacterSet {
        if self.modifiers.ignores_case { unicode::in_any_case(&set, self.reads_points) } else { set }
    }
}
