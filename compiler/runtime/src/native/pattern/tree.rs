//! A parsed pattern. The flags `i`, `m` and `s` have gone into its nodes.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::set::CharacterSet;

/// As the most turns of a repetition.
pub const UNBOUNDED: u32 = u32::MAX;

pub struct Pattern {
    pub root: Node,
    /// The whole match is the first.
    pub groups: u32,
    /// A surrogate pair is one character.
    pub reads_points: bool,
    pub is_sticky: bool,
}

pub enum Node {
    Character(CharacterSet),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Group(u32, Box<Node>),
    Repeat(Repeat),
    Look {
        is_behind: bool,
        is_negative: bool,
        body: Box<Node>,
    },
    Assert(Assertion),
    /// To whichever of these groups has matched. Several have one name only in different alternatives.
    Reference {
        groups: Vec<u32>,
        ignores_case: bool,
    },
}

pub struct Repeat {
    pub body: Box<Node>,
    pub fewest: u32,
    pub most: u32,
    pub is_greedy: bool,
    /// Those in the body, which each turn clears.
    pub groups: Range<u32>,
}

#[derive(Clone, PartialEq)]
pub enum Assertion {
    Start,
    End,
    LineStart,
    LineEnd,
    Boundary { word: CharacterSet, is_negative: bool },
}

impl Node {
    pub fn may_be_empty(&self) -> bool {
        match self {
            Self::Character(_) => false,
            Self::Sequence(parts) => parts.iter().all(Self::may_be_empty),
            Self::Choice(alternatives) => alternatives.iter().any(Self::may_be_empty),
            Self::Group(_, body) => body.may_be_empty(),
            Self::Repeat(repeat) => repeat.fewest == 0 || repeat.body.may_be_empty(),
            Self::Look { .. } | Self::Assert(_) | Self::Reference { .. } => true,
        }
    }

    /// The characters that a match may begin with. `None` if it may be empty.
    pub fn first_characters(&self) -> Option<CharacterSet> {
        let mut ranges = Vec::new();
        (!self.note_first(&mut ranges)).then(|| CharacterSet::new(ranges))
    }

    /// Returns whether it may be empty.
    fn note_first(&self, ranges: &mut Vec<(u32, u32)>) -> bool {
        match self {
            Self::Character(set) => {
                ranges.extend(set.ranges());
                false
            }
            Self::Sequence(parts) => parts.iter().all(|part| part.note_first(ranges)),
            Self::Choice(alternatives) => alternatives.iter().filter(|each| each.note_first(ranges)).count() > 0,
            Self::Group(_, body) => body.note_first(ranges),
            Self::Repeat(repeat) => repeat.body.note_first(ranges) || repeat.fewest == 0,
            Self::Look { .. } | Self::Assert(_) => true,
            Self::Reference { .. } => {
                ranges.extend(CharacterSet::all().ranges());
                true
            }
        }
    }

    /// Whether it matches only at the start of the text.
    pub fn is_anchored(&self) -> bool {
        match self {
            Self::Assert(assertion) => *assertion == Assertion::Start,
            Self::Sequence(parts) => parts.first().is_some_and(Self::is_anchored),
            Self::Choice(alternatives) => alternatives.iter().all(Self::is_anchored),
            Self::Group(_, body) => body.is_anchored(),
            Self::Character(_) | Self::Repeat(_) | Self::Look { .. } | Self::Reference { .. } => false,
        }
    }
}
