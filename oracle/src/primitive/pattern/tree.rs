//! A pattern as a tree, with its flags applied.

use std::ops::Range;

use oxc_allocator::Allocator;
use oxc_regular_expression::ast::{self, BoundaryAssertionKind, LookAroundAssertionKind, Modifier, Term};
use oxc_regular_expression::{LiteralParser, Options};

use super::class::{Class, Folding};

/// No property of strings has a member with more code units.
const LONGEST_EMOJI: usize = 32;

pub(super) struct Pattern {
    pub root: Node,
    /// Of each group, from the whole match on.
    pub names: Vec<Option<String>>,
    pub reads_points: bool,
    pub is_sticky: bool,
}

pub(super) enum Node {
    Class(Class, Folding),
    /// A class whose members may have any number of code units up to this.
    Strings(Class, Folding, usize),
    /// In the order of matching, which is from the right in a lookbehind.
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Group(usize, Box<Node>),
    Repeat(Box<Repeat>),
    Look {
        is_behind: bool,
        wanted: bool,
        body: Box<Node>,
    },
    Edge {
        is_start: bool,
        is_multiline: bool,
    },
    Boundary {
        wanted: bool,
        word: Class,
        folding: Folding,
    },
    Reference(Referent, Folding),
}

pub(super) enum Referent {
    Number(usize),
    Name(String),
}

pub(super) struct Repeat {
    pub fewest: u64,
    pub most: u64,
    pub is_greedy: bool,
    pub groups: Range<usize>,
    pub body: Node,
}

impl Pattern {
    pub fn parse(source: &[u16], flags: &str) -> Option<Self> {
        let (allocator, source) = (Allocator::default(), with_surrogates_escaped(source));
        let parsed = LiteralParser::new(&allocator, &source, Some(flags), Options::default()).parse().ok()?;
        let reads_points = flags.contains(['u', 'v']);
        let folding =
            Folding { ignores_case: flags.contains('i'), reads_points, has_set_operations: flags.contains('v') };
        let mode =
            Mode { folding, is_multiline: flags.contains('m'), dot_takes_all: flags.contains('s'), is_backward: false };
        let mut counter = Builder { names: vec![None], groups: usize::MAX };
        counter.choice(&parsed.body, mode)?;
        let mut builder = Builder { names: vec![None], groups: counter.names.len() };
        let root = Node::Group(0, builder.choice(&parsed.body, mode)?.into());
        Some(Self { root, names: builder.names, reads_points, is_sticky: flags.contains('y') })
    }
}

/// A `str` cannot hold a lone one.
fn with_surrogates_escaped(source: &[u16]) -> String {
    let (mut text, mut is_escaped) = (String::new(), false);
    for decoded in char::decode_utf16(source.iter().copied()) {
        match &decoded {
            Ok(letter) => text.push(*letter),
            Err(lone) => text += &format!("{}u{:04x}", if is_escaped { "" } else { "\\" }, lone.unpaired_surrogate()),
        }
        is_escaped = !is_escaped && decoded == Ok('\\');
    }
    text
}

#[derive(Clone, Copy)]
struct Mode {
    folding: Folding,
    is_multiline: bool,
    dot_takes_all: bool,
    is_backward: bool,
}

impl Mode {
    fn modified(mut self, modifiers: Option<&ast::Modifiers>) -> Self {
        let flags = [&mut self.folding.ignores_case, &mut self.is_multiline, &mut self.dot_takes_all];
        for (flag, letter) in flags.into_iter().zip([Modifier::I, Modifier::M, Modifier::S]) {
            *flag |= modifiers.is_some_and(|modifiers| modifiers.enabling.contains(letter));
            *flag &= modifiers.is_none_or(|modifiers| !modifiers.disabling.contains(letter));
        }
        self
    }
}

struct Builder {
    names: Vec<Option<String>>,
    /// How many the whole pattern has.
    groups: usize,
}

impl Builder {
    fn choice(&mut self, disjunction: &ast::Disjunction, mode: Mode) -> Option<Node> {
        let sequence = |alternative: &ast::Alternative| {
            let mut nodes = alternative.body.iter().map(|term| self.node(term, mode)).collect::<Option<Vec<_>>>()?;
            if mode.is_backward {
                nodes.reverse();
            }
            Some(Node::Sequence(nodes))
        };
        disjunction.body.iter().map(sequence).collect::<Option<_>>().map(Node::Choice)
    }

    fn node(&mut self, term: &Term, mode: Mode) -> Option<Node> {
        use {BoundaryAssertionKind::*, LookAroundAssertionKind::*};
        let folding = mode.folding;
        let class = |class, has_strings, span: usize| match has_strings {
            true => Node::Strings(class, folding, span + LONGEST_EMOJI),
            false => Node::Class(class, folding),
        };
        Some(match term {
            Term::Character(character) => Node::Class(Class::character(character.value), folding),
            Term::Dot(_) => Node::Class(Class::dot(mode.dot_takes_all), folding),
            Term::CharacterClassEscape(escape) => Node::Class(Class::escape(escape), folding),
            Term::UnicodePropertyEscape(escape) => class(Class::property(escape, folding)?, escape.strings, 0),
            Term::CharacterClass(it) => class(Class::bracketed(it, folding)?, it.strings, it.span.size() as usize),
            Term::BoundaryAssertion(assertion) => match assertion.kind {
                Start | End => Node::Edge { is_start: assertion.kind == Start, is_multiline: mode.is_multiline },
                kind => Node::Boundary { wanted: kind == Boundary, word: Class::word(), folding },
            },
            Term::LookAroundAssertion(look) => {
                let is_behind = matches!(look.kind, Lookbehind | NegativeLookbehind);
                let body = self.choice(&look.body, Mode { is_backward: is_behind, ..mode })?.into();
                Node::Look { is_behind, wanted: matches!(look.kind, Lookahead | Lookbehind), body }
            }
            Term::Quantifier(quantifier) => {
                let (first_group, body) = (self.names.len(), self.node(&quantifier.body, mode)?);
                let (fewest, most, is_greedy) = (quantifier.min, quantifier.max.unwrap_or(u64::MAX), quantifier.greedy);
                Node::Repeat(Repeat { fewest, most, is_greedy, groups: first_group..self.names.len(), body }.into())
            }
            Term::CapturingGroup(group) => {
                self.names.push(group.name.map(|name| name.to_string()));
                Node::Group(self.names.len() - 1, self.choice(&group.body, mode)?.into())
            }
            Term::IgnoreGroup(group) => self.choice(&group.body, mode.modified(group.modifiers.as_ref()))?,
            // oxc counts a group with modifiers as one that captures.
            Term::IndexedReference(reference) if reference.index as usize >= self.groups => {
                let (allocator, escape) = (Allocator::default(), format!("\\{}", reference.index));
                let flags = folding.reads_points.then_some("u");
                self.choice(
                    &LiteralParser::new(&allocator, &escape, flags, Options::default()).parse().ok()?.body,
                    mode,
                )?
            }
            Term::IndexedReference(reference) => Node::Reference(Referent::Number(reference.index as usize), folding),
            Term::NamedReference(reference) => Node::Reference(Referent::Name(reference.name.to_string()), folding),
        })
    }
}
