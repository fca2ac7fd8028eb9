//! A pattern as a tree, with its flags applied.

use std::ops::Range;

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

impl Node {
    /// For a class that is written in so many characters.
    pub fn of_class(class: Class, folding: Folding, written: usize) -> Self {
        match class.may_hold_strings() {
            true => Self::Strings(class, folding, 2 * written + LONGEST_EMOJI),
            false => Self::Class(class, folding),
        }
    }
}

impl Referent {
    pub fn means(&self, group: usize, names: &[Option<String>]) -> bool {
        match self {
            Self::Number(number) => group == *number,
            Self::Name(name) => names[group].as_ref() == Some(name),
        }
    }
}
