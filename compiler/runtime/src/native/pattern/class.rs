//! Classes in brackets, and the operations and strings that the flag `v` allows in them.

use alloc::vec::Vec;

use super::reader::Reader;
use super::set::CharacterSet;
use super::tree::Node;
use super::unicode;

/// Under `v`, each of these is reserved when doubled, and may be escaped.
const PUNCTUATORS: &[u8] = b"&!#$%*+,.:;<=>?@^`~";

#[derive(Default)]
struct Class {
    characters: CharacterSet,
    /// None has the length 1.
    strings: Vec<Vec<u32>>,
    /// By its syntax. It then cannot be negated.
    may_have_strings: bool,
}

enum ClassAtom {
    Character(u32),
    Set(CharacterSet),
}

impl From<CharacterSet> for Class {
    fn from(characters: CharacterSet) -> Self {
        Self { characters, ..Self::default() }
    }
}

impl Reader<'_> {
    /// What follows `[`.
    pub fn class(&mut self) -> Option<Node> {
        if !self.has_set_notation {
            return self.plain_class().map(Node::Character);
        }
        let Class { characters, mut strings, .. } = self.nested_class()?;
        if strings.is_empty() {
            return Some(Node::Character(characters));
        }
        strings.sort_by_key(|string| core::cmp::Reverse(string.len()));
        let character = |&character: &u32| Node::Character(self.folded(CharacterSet::of(character)));
        let mut alternatives: Vec<Node> =
            strings.iter().map(|string| Node::Sequence(string.iter().map(character).collect())).collect();
        alternatives.insert(strings.partition_point(|string| !string.is_empty()), Node::Character(characters));
        Some(Node::Choice(alternatives))
    }

    fn plain_class(&mut self) -> Option<CharacterSet> {
        let (is_negated, mut ranges) = (self.eat("^"), Vec::new());
        while !self.eat("]") {
            let first = self.class_atom()?;
            let last = if !self.sees("-]") && self.eat("-") { Some(self.class_atom()?) } else { None };
            let atoms = match (first, last) {
                (ClassAtom::Character(first), Some(ClassAtom::Character(last))) => {
                    ranges.push((first <= last).then_some((first, last))?);
                    continue;
                }
                (_, Some(_)) if self.reads_points => return None,
                (first, last) => [Some(first), last.as_ref().map(|_| ClassAtom::Character(b'-'.into())), last],
            };
            for atom in atoms.into_iter().flatten() {
                match atom {
                    ClassAtom::Character(character) => ranges.push((character, character)),
                    ClassAtom::Set(set) => ranges.extend(set.ranges()),
                }
            }
        }
        let set = self.folded(CharacterSet::new(ranges));
        Some(if is_negated { set.complement() } else { set })
    }

    fn class_atom(&mut self) -> Option<ClassAtom> {
        match self.eat("\\") {
            true if self.sees_set_escape() => self.set_escape().map(ClassAtom::Set),
            true => self.character_escape(true).map(ClassAtom::Character),
            false => self.character().map(ClassAtom::Character),
        }
    }

    fn nested_class(&mut self) -> Option<Class> {
        self.descend();
        let is_negated = self.eat("^");
        let class = if self.sees("]") { Class::default() } else { self.operations()? };
        self.expect("]")?;
        self.depth -= 1;
        if is_negated { (!class.may_have_strings).then(|| class.characters.complement().into()) } else { Some(class) }
    }

    fn operations(&mut self) -> Option<Class> {
        let (mut class, is_range) = self.member()?;
        let Some(operator) = ["&&", "--"].into_iter().find(|operator| self.sees(operator)) else {
            while !self.sees("]") {
                let (other, _) = self.member()?;
                class.characters = class.characters.union(&other.characters);
                class.strings.extend(other.strings);
                class.may_have_strings |= other.may_have_strings;
            }
            return Some(class);
        };
        let intersects = operator == "&&";
        while self.eat(operator) {
            let is_allowed = !(is_range || intersects && self.sees("&"));
            let (other, _) = self.member().filter(|&(_, is_range)| is_allowed && !is_range)?;
            class.characters =
                class.characters.without(&if intersects { other.characters.complement() } else { other.characters });
            class.strings.retain(|string| other.strings.contains(string) == intersects);
            class.may_have_strings &= !intersects || other.may_have_strings;
        }
        Some(class)
    }

    /// Also says whether it is a range, which is no operand.
    fn member(&mut self) -> Option<(Class, bool)> {
        if self.eat("[") {
            return Some((self.nested_class()?, false));
        }
        if self.eat("\\q{") {
            return Some((self.strings()?, false));
        }
        if self.attempt(|this| (this.eat("\\") && this.sees_set_escape()).then_some(())).is_some() {
            return Some((self.set_escape()?.into(), false));
        }
        let (first, is_range) = (self.set_character()?, !self.sees("--") && self.eat("-"));
        let last = if is_range { self.set_character().filter(|&last| first <= last)? } else { first };
        Some((self.folded(CharacterSet::new([(first, last)])).into(), is_range))
    }

    fn strings(&mut self) -> Option<Class> {
        let mut class = Class::default();
        loop {
            let mut string = Vec::new();
            while !self.sees("|") && !self.sees("}") {
                let character = self.set_character()?;
                string.push(if self.modifiers.ignores_case { unicode::canonical(character, true) } else { character });
            }
            match string[..] {
                [only] => class.characters = class.characters.union(&self.folded(CharacterSet::of(only))),
                _ => class.strings.push(string),
            }
            if self.eat("}") {
                return Some(Class { may_have_strings: !class.strings.is_empty(), ..class });
            }
            self.expect("|")?;
        }
    }

    fn set_character(&mut self) -> Option<u32> {
        let (is_escaped, next) = (self.eat("\\"), self.peek()?);
        match next {
            _ if is_escaped && !PUNCTUATORS.contains(&next) => self.character_escape(true),
            _ if is_escaped => self.character(),
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'/' | b'-' | b'|' => None,
            _ if PUNCTUATORS.contains(&next) && self.rest.get(1) == self.rest.first() => None,
            _ => self.character(),
        }
    }
}
