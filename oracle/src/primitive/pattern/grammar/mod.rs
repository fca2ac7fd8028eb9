//! ECMAScript's grammar of patterns, with Annex B, a function for each production. `None` is a syntax error.

mod characters;

use super::class::{Class, Folding};
use super::tree::{Node, Pattern, Referent, Repeat};

/// As in V8, a count of turns from here on is infinite.
const MANY: u64 = i32::MAX as u64;

/// The grammar's parameters, and the flags that a group can change.
#[derive(Clone, Copy)]
struct Mode {
    folding: Folding,
    is_multiline: bool,
    dot_takes_all: bool,
    is_backward: bool,
}

struct Parser<'a> {
    /// Code points with the flag `u` or `v`, and else code units.
    rest: &'a [u32],
    mode: Mode,
    /// Of the whole pattern: how many groups capture, and whether `\k` is a reference.
    groups: usize,
    has_names: bool,
    /// Of each group so far, from the whole match on.
    names: Vec<Option<String>>,
    /// For each group so far, the `path` that leads to it.
    paths: Vec<Vec<(usize, usize)>>,
    /// The disjunctions around this place, by how much text was left at their start, each with its alternative.
    path: Vec<(usize, usize)>,
    open_groups: Vec<usize>,
    wanted_names: Vec<String>,
}

pub(super) fn parse(source: &[u16], flags: &str) -> Option<Pattern> {
    let reads_points = flags.contains(['u', 'v']);
    let folding = Folding { ignores_case: flags.contains('i'), reads_points, has_set_operations: flags.contains('v') };
    let text = super::matcher::characters(source, reads_points);
    let (groups, has_names) = survey(&text);
    let mut parser = Parser {
        rest: &text,
        mode: Mode {
            folding,
            is_multiline: flags.contains('m'),
            dot_takes_all: flags.contains('s'),
            is_backward: false,
        },
        groups,
        has_names: has_names || reads_points,
        names: vec![None],
        paths: vec![Vec::new()],
        path: Vec::new(),
        open_groups: Vec::new(),
        wanted_names: Vec::new(),
    };
    let root = Node::Group(0, parser.disjunction()?.into());
    let Parser { rest, names, wanted_names, .. } = parser;
    let is_sound = rest.is_empty() && wanted_names.into_iter().all(|name| names.contains(&Some(name)));
    is_sound.then(|| Pattern { root, names, reads_points, is_sticky: flags.contains('y') })
}

/// How many groups capture, and whether one has a name. Where classes nest, they hold no bare parenthesis.
fn survey(text: &[u32]) -> (usize, bool) {
    let bytes: Vec<u8> = text.iter().map(|&character| character.min(0x80) as u8).collect();
    let (mut rest, mut is_in_class, mut groups, mut has_names) = (&bytes[..], false, 0, false);
    while let [first, after @ ..] = rest {
        rest = after;
        match (first, after) {
            (b'\\', [_, after @ ..]) => rest = after,
            (b'[' | b']', _) => is_in_class = *first == b'[',
            _ if is_in_class => {}
            (b'(', [b'?', b'<', next, ..]) if !b"=!".contains(next) => (groups, has_names) = (groups + 1, true),
            (b'(', [b'?', ..]) => {}
            (b'(', _) => groups += 1,
            _ => {}
        }
    }
    (groups, has_names)
}

impl Parser<'_> {
    fn is_strict(&self) -> bool {
        self.mode.folding.reads_points
    }

    fn sees(&self, text: &str) -> bool {
        self.rest.iter().copied().take(text.len()).eq(text.bytes().map(u32::from))
    }

    fn skip(&mut self, text: &str) -> bool {
        self.sees(text) && self.rest.split_off(..text.len()).is_some()
    }

    fn any(&mut self) -> Option<u32> {
        self.rest.split_off_first().copied()
    }

    fn next_if(&mut self, fits: impl FnOnce(char) -> bool) -> Option<char> {
        let next = char::from_u32(*self.rest.first()?).filter(|&next| fits(next))?;
        self.any().map(|_| next)
    }

    /// Reads nothing unless the production fits.
    fn optional<T>(&mut self, production: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.rest;
        production(self).or_else(|| {
            self.rest = before;
            None
        })
    }

    /// A number of at least one digit, and no greater than [`MANY`].
    fn number(&mut self, radix: u32) -> Option<u64> {
        let digits = std::iter::from_fn(|| self.next_if(|next| next.is_digit(radix))?.to_digit(radix));
        digits.map(u64::from).reduce(|number, digit| (number * u64::from(radix) + digit).min(MANY))
    }

    fn disjunction(&mut self) -> Option<Node> {
        let (start, mut alternatives) = (self.rest.len(), Vec::new());
        while alternatives.is_empty() || self.skip("|") {
            self.path.push((start, alternatives.len()));
            let mut terms = Vec::new();
            while !(self.rest.is_empty() || self.sees("|") || self.sees(")")) {
                terms.push(self.term()?);
            }
            if self.mode.is_backward {
                terms.reverse();
            }
            self.path.pop();
            alternatives.push(Node::Sequence(terms));
        }
        Some(Node::Choice(alternatives))
    }

    /// A quantifier after what takes none is left to fail as the next atom.
    fn term(&mut self) -> Option<Node> {
        let (Mode { folding, is_multiline, .. }, first_group) = (self.mode, self.names.len());
        if let Some(edge) = self.next_if(|next| "^$".contains(next)) {
            return Some(Node::Edge { is_start: edge == '^', is_multiline });
        }
        if let Some(escape) = ["\\b", "\\B"].into_iter().find(|escape| self.skip(escape)) {
            return Some(Node::Boundary { wanted: escape == "\\b", word: Class::word(), folding });
        }
        let body = match ["(?=", "(?!", "(?<=", "(?<!"].into_iter().find(|opening| self.skip(opening)) {
            Some(opening) => {
                let is_behind = opening.contains('<');
                let body = self.inside(Mode { is_backward: is_behind, ..self.mode })?.into();
                let look = Node::Look { is_behind, wanted: opening.ends_with('='), body };
                if is_behind || self.is_strict() {
                    return Some(look);
                }
                look
            }
            None => self.atom()?,
        };
        let Some((fewest, most)) = self.optional(Self::quantifier) else { return Some(body) };
        let (is_greedy, groups) = (!self.skip("?"), first_group..self.names.len());
        (fewest <= most).then(|| Node::Repeat(Repeat { fewest, most, is_greedy, groups, body }.into()))
    }

    fn quantifier(&mut self) -> Option<(u64, u64)> {
        match self.next_if(|next| "*+?{".contains(next))? {
            '*' => Some((0, MANY)),
            '+' => Some((1, MANY)),
            '?' => Some((0, 1)),
            _ => {
                let fewest = self.number(10)?;
                let most = if self.skip(",") { self.number(10).unwrap_or(MANY) } else { fewest };
                self.skip("}").then_some((fewest, most))
            }
        }
    }

    fn atom(&mut self) -> Option<Node> {
        let is_bracket = self.is_strict() && ["{", "}", "]"].iter().any(|bracket| self.sees(bracket));
        if is_bracket || self.optional(Self::quantifier).is_some() {
            return None;
        }
        if self.skip("(") {
            return if self.sees("?") && !self.sees("?<") { self.modified_group() } else { self.capturing_group() };
        }
        if let Some(referent) = self.optional(Self::referent) {
            // V8 drops a reference to a group that is still open. Unlike any other, it matches inside a pair.
            let is_open = self.open_groups.iter().any(|&group| referent.means(group, &self.names));
            return Some(if is_open {
                Node::Sequence(Vec::new())
            } else {
                Node::Reference(referent, self.mode.folding)
            });
        }
        let before = self.rest.len();
        let class = match () {
            () if self.skip(".") => Class::dot(self.mode.dot_takes_all),
            () if self.skip("[") => self.character_class()?,
            () => self.class_atom(false)?,
        };
        Some(Node::of_class(class, self.mode.folding, before - self.rest.len()))
    }

    fn referent(&mut self) -> Option<Referent> {
        if self.has_names && self.skip("\\k") {
            let name = self.group_name()?;
            self.wanted_names.push(name.clone());
            return Some(Referent::Name(name));
        }
        let number = (self.skip("\\") && !self.sees("0")).then(|| self.number(10))?? as usize;
        (number <= self.groups).then_some(Referent::Number(number))
    }

    /// The rest of a group.
    fn inside(&mut self, mode: Mode) -> Option<Node> {
        let outer = std::mem::replace(&mut self.mode, mode);
        let body = self.disjunction()?;
        self.mode = outer;
        self.skip(")").then_some(body)
    }

    fn modified_group(&mut self) -> Option<Node> {
        self.skip("?");
        let written: String = std::iter::from_fn(|| self.next_if(|next| "ims-".contains(next))).collect();
        let (added, removed) = written.split_once('-').unwrap_or((&written, ""));
        let mut mode = self.mode;
        let flags = [&mut mode.folding.ignores_case, &mut mode.is_multiline, &mut mode.dot_takes_all];
        for (flag, letter) in flags.into_iter().zip("ims".chars()) {
            *flag = added.contains(letter) || *flag && !removed.contains(letter);
        }
        let has_repeat = written.chars().any(|letter| written.matches(letter).count() > 1);
        (written != "-" && !has_repeat && self.skip(":")).then(|| self.inside(mode))?
    }

    fn capturing_group(&mut self) -> Option<Node> {
        let name = if self.skip("?") { Some(self.group_name()?) } else { None };
        // MightBothParticipate: no disjunction has them in different alternatives.
        let is_rival = |path: &[(usize, usize)]| path.iter().zip(&self.path).all(|(a, b)| a.0 != b.0 || a.1 == b.1);
        if name.is_some() && self.names.iter().zip(&self.paths).any(|(other, path)| *other == name && is_rival(path)) {
            return None;
        }
        let group = self.names.len();
        self.names.push(name);
        self.paths.push(self.path.clone());
        self.open_groups.push(group);
        let body = self.inside(self.mode)?;
        self.open_groups.pop();
        Some(Node::Group(group, body.into()))
    }
}
