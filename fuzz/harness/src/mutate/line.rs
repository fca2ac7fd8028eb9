//! A line of descent: an ancestor, and a few generations of children.

use std::collections::BTreeSet;

use fastrand::Rng;
use playc_oracle::Fuel;
use playc_syntax::ast::Program;

use super::breed::{Individual, Relation, Unfit};
use super::corpus::{self, Corpus};
use super::kept::{Kept, Signal};
use super::screen::{self, Screening};
use crate::Error;
use crate::failure::{Behaviour, Failure};
use crate::recipe::Recipe;
use crate::runner::Runner;
use crate::subject::{self, Rejection, Subject};

const GENERATIONS: usize = 6;
/// A child is its parent after this many rounds of edits. The oracle runs after each, and a bad one is undone.
const ROUNDS: usize = 3;
const MOST_EDITS_IN_A_ROUND: usize = 6;
/// Some of the project's programs have no single answer.
const DRAWS_OF_AN_ANCESTOR: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Generated,
    BuiltIn,
    User,
    Kept,
}

impl Origin {
    pub fn name(self) -> &'static str {
        match self {
            Self::Generated => "generated",
            Self::BuiltIn => "built-in",
            Self::User => "user",
            Self::Kept => "kept",
        }
    }
}

pub enum Outcome {
    /// The last child that showed something new, or the first that failed its screen.
    Heir(Box<Individual>, Option<Box<Failure>>),
    /// The front end or the oracle panicked on this text.
    Panicked(Behaviour, String),
    /// No child was fit, for this reason the last.
    Extinct(String),
}

/// What happened on the way to an outcome.
#[derive(Default)]
pub struct Record {
    pub screened: Vec<Relation>,
    /// The reason for each round that was undone.
    pub undone: Vec<String>,
    pub kept: Kept,
}

pub struct Line<'a> {
    runner: &'a Runner,
    recipe: &'a Recipe,
    corpus: &'a Corpus,
    dice: Rng,
    seen: BTreeSet<Signal>,
    pub record: Record,
}

impl<'a> Line<'a> {
    pub fn new(runner: &'a Runner, recipe: &'a Recipe, corpus: &'a Corpus, seed: u64) -> Self {
        Self { runner, recipe, corpus, dice: Rng::with_seed(seed), seen: BTreeSet::new(), record: Record::default() }
    }

    /// Call it on a large stack.
    pub fn descend(&mut self, origin: Origin) -> Result<Outcome, Error> {
        let mut ancestors = (0..DRAWS_OF_AN_ANCESTOR).filter_map(|_| self.ancestor(origin));
        let Some(mut parent) = ancestors.find_map(|source| Individual::new(&source, Fuel::DEFAULT).ok()) else {
            return Ok(Outcome::Extinct("its ancestor has no single answer".into()));
        };
        let mut has_heir = false;
        for _ in 0..GENERATIONS {
            let relation = if self.dice.u8(..4) == 0 { Relation::Equivalent } else { Relation::Mutant };
            let mut child = match self.breed(&parent, relation) {
                Ok(Some(child)) => child,
                Ok(None) => continue,
                Err((panic, source)) => return Ok(Outcome::Panicked(panic, source)),
            };
            self.record.screened.push(relation);
            let subject = &mut child.subject;
            let screening = if relation == Relation::Equivalent && !behave_alike(subject, &parent.subject) {
                (subject.expected, subject.is_recorded) = (parent.subject.expected.clone(), true);
                let failure = self.runner.test(subject, &self.runner.setup.oracle())?;
                Screening::Failed(failure.expect("the oracle differs from what is now expected").into())
            } else {
                screen::screen(self.runner, subject, &screen::draw_variant(&self.runner.setup, &mut self.dice))?
            };
            let signals = match screening {
                Screening::Passed(signals) => signals,
                Screening::Failed(failure) => return Ok(Outcome::Heir(child.into(), Some(failure))),
            };
            if self.note(&child.source, signals) || !has_heir {
                (parent, has_heir) = (child, true);
            }
        }
        if has_heir {
            return Ok(Outcome::Heir(parent.into(), None));
        }
        Ok(Outcome::Extinct(self.record.undone.last().cloned().unwrap_or_else(|| "no edit applies to it".into())))
    }

    fn ancestor(&mut self, origin: Origin) -> Option<String> {
        match origin {
            Origin::Generated => Some(self.recipe.program(self.dice.u64(..)).source),
            Origin::BuiltIn => corpus::built_in(&mut self.dice).map(String::from),
            Origin::User => self.dice.choice(&self.corpus.programs).cloned(),
            Origin::Kept => self.dice.choice(self.corpus.kept.programs()).map(String::from),
        }
    }

    /// Half the time a program splices from itself.
    fn donor(&mut self) -> Option<Program> {
        let origin =
            self.dice.choice([Origin::Generated, Origin::BuiltIn, Origin::User]).filter(|_| self.dice.bool())?;
        subject::parse("donor.js".as_ref(), &self.ancestor(origin)?).ok()
    }

    /// `None` if every round was undone. The error is a panic, with the text that caused it.
    fn breed(&mut self, parent: &Individual, relation: Relation) -> Result<Option<Individual>, (Behaviour, String)> {
        let (donor, mut child) = (self.donor(), None);
        for _ in 0..ROUNDS {
            let latest: &Individual = child.as_ref().unwrap_or(parent);
            let edits = self.dice.usize(1..=MOST_EDITS_IN_A_ROUND);
            let source =
                latest.edited(relation, edits, donor.as_ref().unwrap_or(&parent.subject.program), &mut self.dice);
            match latest.child(&source) {
                Ok(next) => child = Some(next),
                Err(Unfit::Rejected(Rejection::Panic(panic))) => return Err((panic, source)),
                Err(unfit) => self.record.undone.push(unfit.reason()),
            }
        }
        Ok(child)
    }

    /// Says whether any signal is new both to this line and to the starting corpus.
    fn note(&mut self, source: &str, signals: BTreeSet<Signal>) -> bool {
        let known = &self.corpus.kept;
        let is_new = signals.iter().any(|signal| !self.seen.contains(signal) && !known.has(signal));
        self.record.kept.offer(source, signals.iter().filter(|signal| known.wants(signal, source)).cloned());
        self.seen.extend(signals);
        is_new
    }
}

fn behave_alike(one: &Subject, other: &Subject) -> bool {
    one.expected.deviation_from(&other.expected).is_none()
}
