//! The grammar of patterns: alternatives, groups, assertions and quantifiers.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::reader::{Modifiers, Reader};
use super::set::CharacterSet;
use super::tree::{Assertion, Node, Pattern, Repeat, UNBOUNDED};

/// As in V8.
const MOST_GROUPS: u32 = 32_767;

#[derive(Default)]
struct Groups {
    /// Without the whole match.
    count: u32,
    names: Vec<(Vec<u32>, u32)>,
}

struct Parser<'a> {
    reader: Reader<'a>,
    found: Groups,
    /// Those of the whole pattern, from a first reading. A reference may come before its group.
    all: Option<Groups>,
    /// The named groups that can match along with what comes next, by their places in `found.names`.
    rivals: Vec<usize>,
    open_groups: Vec<u32>,
    has_reference: bool,
}

pub fn parse(source: &[u16], flags: &str) -> Option<Pattern> {
    let read = |all: Option<Groups>| {
        let has = |flag| flags.contains(flag);
        let (reads_points, has_set_notation) = (has('u') || has('v'), has('v'));
        let modifiers = Modifiers { ignores_case: has('i'), is_multiline: has('m'), dot_takes_all: has('s') };
        let has_names = all.as_ref().is_some_and(|all| !all.names.is_empty());
        let reader = Reader { rest: source, reads_points, has_set_notation, has_names, modifiers, depth: 0 };
        let mut parser = Parser {
            reader,
            found: Groups::default(),
            all,
            rivals: Vec::new(),
            open_groups: Vec::new(),
            has_reference: false,
        };
        let root = parser.choice().filter(|_| parser.reader.rest.is_empty() && parser.found.count <= MOST_GROUPS)?;
        Some((Pattern { root, groups: parser.found.count + 1, reads_points, is_sticky: has('y') }, parser))
    };
    let (pattern, parser) = read(None)?;
    if parser.has_reference || !parser.found.names.is_empty() {
        Some(read(Some(parser.found))?.0)
    } else {
        Some(pattern)
    }
}

impl Parser<'_> {
    fn choice(&mut self) -> Option<Node> {
        let (outer, mut own, mut alternatives) = (self.rivals.len(), Vec::new(), Vec::new());
        loop {
            let mut terms = Vec::new();
            while self.reader.peek().is_some_and(|next| next != b'|' && next != b')') {
                terms.push(self.term()?);
            }
            alternatives.push(if terms.len() == 1 { terms.remove(0) } else { Node::Sequence(terms) });
            own.extend(self.rivals.drain(outer..));
            if !self.reader.eat("|") {
                self.rivals.extend(own);
                return Some(if alternatives.len() == 1 { alternatives.remove(0) } else { Node::Choice(alternatives) });
            }
        }
    }

    fn term(&mut self) -> Option<Node> {
        if let Some(assertion) = self.assertion() {
            return Some(Node::Assert(assertion));
        }
        let (first_group, reader) = (self.found.count + 1, &self.reader);
        let looks_ahead = reader.sees("(?=") || reader.sees("(?!");
        let may_repeat = !(reader.sees("(?<=") || reader.sees("(?<!") || looks_ahead && reader.reads_points);
        let atom = self.atom()?;
        let Some((fewest, most)) = self.reader.attempt(quantifier) else { return Some(atom) };
        let (is_greedy, groups) = (!self.reader.eat("?"), first_group..self.found.count + 1);
        (may_repeat && fewest <= most)
            .then(|| Node::Repeat(Repeat { body: Box::new(atom), fewest, most, is_greedy, groups }))
    }

    fn assertion(&mut self) -> Option<Assertion> {
        let reader = &mut self.reader;
        let is_multiline = reader.modifiers.is_multiline;
        Some(match ["^", "$", "\\b", "\\B"].into_iter().find(|text| reader.eat(text))? {
            "^" if is_multiline => Assertion::LineStart,
            "$" if is_multiline => Assertion::LineEnd,
            "^" => Assertion::Start,
            "$" => Assertion::End,
            text => Assertion::Boundary { word: reader.folded(CharacterSet::word()), is_negative: text == "\\B" },
        })
    }

    fn atom(&mut self) -> Option<Node> {
        if self.reader.attempt(quantifier).is_some() {
            return None;
        }
        let reader = &mut self.reader;
        let set = match reader.peek()? {
            b'{' | b'}' | b']' if reader.reads_points => return None,
            _ if reader.eat("(") => return self.group(),
            _ if reader.eat("[") => return reader.class(),
            _ if reader.eat("\\") => return self.escape(),
            _ if reader.eat(".") => {
                if reader.modifiers.dot_takes_all {
                    CharacterSet::all()
                } else {
                    CharacterSet::line_ends().complement()
                }
            }
            _ => reader.character().map(|character| reader.folded(CharacterSet::of(character)))?,
        };
        Some(Node::Character(set))
    }

    fn escape(&mut self) -> Option<Node> {
        let (reader, all) = (&mut self.reader, self.all.as_ref());
        let is_group = |&(number, _): &(u32, usize)| all.is_none_or(|all| number <= all.count);
        let groups: Vec<u32> = match reader.peek()? {
            b'1'..=b'9'
                if let Some((number, _)) = reader.attempt(|it| Some(it.digits(10, usize::MAX)).filter(is_group)) =>
            {
                [number].into()
            }
            b'k' if reader.reads_points || reader.has_names => {
                let name = reader.character().and_then(|_| reader.group_name())?;
                let named = all.iter().flat_map(|all| &all.names).filter(|(each, _)| *each == name);
                Some(named.map(|&(_, number)| number).collect::<Vec<_>>())
                    .filter(|groups| all.is_none() || !groups.is_empty())?
            }
            _ => {
                let set = if reader.sees_set_escape() {
                    reader.set_escape()?
                } else {
                    CharacterSet::of(reader.character_escape(false)?)
                };
                return Some(Node::Character(reader.folded(set)));
            }
        };
        self.has_reference = true;
        // It can only be empty there. V8 drops it, so it matches between the halves of a pair too.
        if groups.iter().any(|group| self.open_groups.contains(group)) {
            return Some(Node::Sequence(Vec::new()));
        }
        Some(Node::Reference { groups, ignores_case: reader.modifiers.ignores_case })
    }

    fn group(&mut self) -> Option<Node> {
        let reader = &mut self.reader;
        if let Some(text) = ["?=", "?!", "?<=", "?<!"].into_iter().find(|text| reader.eat(text)) {
            let body = Box::new(self.enclosed()?);
            return Some(Node::Look { is_behind: text.contains('<'), is_negative: text.contains('!'), body });
        }
        if reader.eat("?") {
            if !reader.sees("<") {
                return self.modified();
            }
            let name = reader
                .group_name()
                .filter(|name| self.rivals.iter().all(|&rival| self.found.names[rival].0 != *name))?;
            self.rivals.push(self.found.names.len());
            self.found.names.push((name, self.found.count + 1));
        }
        self.found.count += 1;
        self.open_groups.push(self.found.count);
        let body = Box::new(self.enclosed()?);
        Some(Node::Group(self.open_groups.pop()?, body))
    }

    /// `(?:...)`, or with flags as in `(?i-s:...)`.
    fn modified(&mut self) -> Option<Node> {
        let (outer, mut seen) = (self.reader.modifiers, Vec::new());
        while !self.reader.eat(":") {
            let letter = self.reader.character().and_then(char::from_u32).filter(|letter| !seen.contains(letter))?;
            let is_on = !seen.contains(&'-');
            match letter {
                'i' => self.reader.modifiers.ignores_case = is_on,
                'm' => self.reader.modifiers.is_multiline = is_on,
                's' => self.reader.modifiers.dot_takes_all = is_on,
                '-' => {}
                _ => return None,
            }
            seen.push(letter);
        }
        let body = self.enclosed().filter(|_| seen != ['-']);
        self.reader.modifiers = outer;
        body
    }

    fn enclosed(&mut self) -> Option<Node> {
        self.reader.descend();
        let body = self.choice()?;
        self.reader.depth -= 1;
        self.reader.expect(")").map(|()| body)
    }
}

fn quantifier(reader: &mut Reader) -> Option<(u32, u32)> {
    let number = |reader: &mut Reader| {
        let (value, count) = reader.digits(10, usize::MAX);
        // V8 counts no further.
        (count > 0).then_some(if value < i32::MAX as u32 { value } else { UNBOUNDED })
    };
    match u8::try_from(reader.character()?).ok()? {
        b'*' => Some((0, UNBOUNDED)),
        b'+' => Some((1, UNBOUNDED)),
        b'?' => Some((0, 1)),
        b'{' => {
            let fewest = number(reader)?;
            let most = if reader.eat(",") { number(reader).unwrap_or(UNBOUNDED) } else { fewest };
            reader.expect("}").map(|()| (fewest, most))
        }
        _ => None,
    }
}
