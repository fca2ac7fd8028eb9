//! From a program to a child that has one right answer.

use std::path::Path;

use fastrand::Rng;
use playc_oracle::{Fuel, Options};
use playc_syntax::Openness;
use playc_syntax::ast::Program;

use super::editor::Mutator;
use super::edits::{self, DEAD_REFLECTIONS, EQUIVALENCES, MUTATIONS, REFLECTIONS};
use crate::subject::{Rejection, Subject};

/// A program as text, and as the oracle saw it run.
pub struct Individual {
    pub source: String,
    pub subject: Subject,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Mutant,
    /// It must print and end as its parent does.
    Equivalent,
    /// A mutant that uses reflection, though its parent may not.
    Reflective,
}

/// Why a program is of no use as a test.
#[derive(Debug, thiserror::Error)]
pub enum Unfit {
    #[error(transparent)]
    Rejected(#[from] Rejection),
    #[error("it stops with {}", .0.trim_end())]
    Unsupported(String),
    #[error("much of it no longer runs")]
    Stunted,
}

impl Unfit {
    /// One of a few, to count by.
    pub fn reason(&self) -> String {
        match self {
            Self::Rejected(Rejection::Invalid(_)) => "the front end refuses it".into(),
            Self::Unsupported(_) => "it stops with `unsupported`".into(),
            other => other.to_string(),
        }
    }
}

impl Individual {
    /// Runs it in the oracle. The inner parts of the error say why it is unfit.
    pub fn new(source: &str, fuel: Fuel) -> Result<Self, Unfit> {
        let options = Options { fuel: Some(fuel), observe: true, ..Options::default() };
        let subject = Subject::parse(Path::new("program.js"), source, &options)?;
        if let Some(message) = subject.unsupported() {
            return Err(Unfit::Unsupported(message.into()));
        }
        Ok(Self { source: source.into(), subject })
    }

    /// The text after this many edits. Call it on a large stack.
    pub fn edited(&self, relation: Relation, edits: usize, donor: &Program, dice: &mut Rng) -> String {
        let table = match (relation, Openness::of(&self.subject.program).reflects) {
            (Relation::Mutant, false) => MUTATIONS.to_vec(),
            (Relation::Mutant, true) => [MUTATIONS, REFLECTIONS].concat(),
            (Relation::Equivalent, false) => EQUIVALENCES.to_vec(),
            (Relation::Equivalent, true) => [EQUIVALENCES, DEAD_REFLECTIONS].concat(),
            (Relation::Reflective, _) => [REFLECTIONS, DEAD_REFLECTIONS].concat(),
        };
        let edits: Vec<_> = (0..edits).map(|_| edits::draw(dice, &table)).collect();
        Mutator::rewrite(&self.subject.program, &self.subject.outcome.observations, donor, dice, &edits)
    }

    /// Runs a text that [`Self::edited`] gave. Many never end, so it gets little more fuel than its parent used.
    pub fn child(&self, source: &str) -> Result<Self, Unfit> {
        let (used, most) = (self.subject.outcome.fuel_used, Fuel::DEFAULT);
        let steps = most.steps.min(used.steps + used.steps / 2 + 60_000);
        let child = Self::new(source, Fuel { steps, bytes: most.bytes.min(2 * used.bytes + (2 << 20)), ..most })?;
        // An early uncaught error would waste all the edits before and after.
        let executed = |individual: &Self| individual.subject.outcome.statements_executed;
        let has_new_ending = child.subject.expected.ending != self.subject.expected.ending;
        if has_new_ending && executed(&child) < executed(self) * 9 / 10 { Err(Unfit::Stunted) } else { Ok(child) }
    }
}
