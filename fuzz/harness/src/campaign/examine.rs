//! One generated program, from its seed to its verdict. All of this runs in a campaign's jobs.

use std::path::Path;
use std::time::Instant;

use playfuzz_generator::Generated;
use serde::{Deserialize, Serialize};

use super::evidence::{self, Evidence, Explained};
use super::tally::{Tally, once_each, rule_name};
use super::witness;
use crate::Error;
use crate::failure::{Behaviour, Ending, Failure, Kind};
use crate::matrix::Matrix;
use crate::recipe::Recipe;
use crate::runner::{Comparison, Runner};
use crate::subject::{Rejection, Subject};
use crate::triage::{self, Cause, Certainty};
use crate::variant::{Engine, Setup, Variant};
use crate::workers::Worker;

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// `position` counts the programs of this shard.
    Examine { position: u64, seed: u64 },
    /// For the finding whose first program has this index.
    Explain { program: u64, source: String, variant: String, by_witness: bool },
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Examined(Box<Examined>),
    Explained(Explained),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Examined {
    pub tally: Tally,
    pub executions: u64,
    pub failed: Option<Failed>,
}

#[derive(Serialize, Deserialize)]
pub struct Failed {
    pub evidence: Evidence,
    pub cause: Cause,
    pub certainty: Certainty,
    /// Whether the failure is one that a variant can show again, as reduction needs.
    pub is_reducible: bool,
    pub by_witness: bool,
}

pub struct Examiner {
    pub runner: Runner,
    /// Its other engine is the witness.
    pub witness: Runner,
    pub has_witness: bool,
    pub recipe: Recipe,
    /// In place of the matrix.
    pub only: Option<Variant>,
    /// For reductions.
    pub deadline: Option<Instant>,
}

impl Worker for Examiner {
    type Task = Task;
    type Answer = Answer;

    fn work(&mut self, task: Task) -> Result<Answer, Error> {
        match task {
            Task::Examine { seed, .. } => self.examine(seed).map(|examined| Answer::Examined(examined.into())),
            Task::Explain { source, variant, by_witness, .. } => {
                let runner = if by_witness { &self.witness } else { &self.runner };
                evidence::explain(runner, &source, &variant, self.deadline).map(Answer::Explained)
            }
        }
    }
}

impl Examiner {
    pub fn new(setup: &Setup, scratch: &Path, recipe: &Recipe) -> Self {
        let [runner, witness] = [setup.clone(), witness::setup()].map(|setup| Runner::new(setup).working_in(scratch));
        Self { runner, witness, has_witness: false, recipe: recipe.clone(), only: None, deadline: None }
    }

    pub fn examine(&self, seed: u64) -> Result<Examined, Error> {
        let Self { runner, recipe, .. } = self;
        let Generated { source, features } = recipe.program(seed);
        let subject = match Subject::generated(&source) {
            Ok(subject) => subject,
            Err(Rejection::Panic(actual)) => return self.broke_down(&source, actual),
            Err(Rejection::Invalid(errors)) => {
                return self.broke_down(&source, Behaviour::broken(Kind::Refused, "parse", errors));
            }
            Err(reason) => {
                let tally = Tally { discards: once_each([reason.to_string()]), ..sized(&source) };
                return Ok(Examined { tally, ..Examined::default() });
            }
        };
        let matrix = match &self.only {
            Some(only) => Matrix { variants: vec![only.clone()], extras: Vec::new() },
            None => Matrix::sampled(&runner.setup, &subject, seed),
        };
        let comparison = runner.compare(&subject, &matrix.variants)?;
        let mut tally = Tally {
            features: once_each(features.iter().map(|feature| feature.name())),
            extras: once_each(matrix.extras),
            ..tally_of(&source, &subject, &comparison)
        };
        let mut failed = comparison.failure.map(|failure| suspect(runner, &source, &subject, &failure)).transpose()?;
        if failed.is_none() && self.has_witness && recipe.is_for_witness(seed) {
            failed = self.ask_witness(&source, &subject, &mut tally)?;
        }
        Ok(Examined { tally, executions: comparison.executions, failed })
    }

    fn ask_witness(&self, source: &str, subject: &Subject, tally: &mut Tally) -> Result<Option<Failed>, Error> {
        let comparison = self.witness.compare(subject, &[self.witness.setup.unoptimized().on(Engine::External)])?;
        tally.witnessed += u64::from(comparison.skip_reason().is_none());
        let failed = comparison.failure.map(|failure| suspect(&self.witness, source, subject, &failure)).transpose()?;
        Ok(failed.map(|failed| Failed { by_witness: true, ..failed }))
    }

    /// For a program whose examination cost a job its life. Nothing is compiled here.
    pub fn died(&self, seed: u64, death: Behaviour) -> Result<Examined, Error> {
        self.broke_down(&self.recipe.program(seed).source, death)
    }

    /// A failure that left nothing to compare.
    fn broke_down(&self, source: &str, actual: Behaviour) -> Result<Examined, Error> {
        let expected = Behaviour { stdout: Vec::new(), stderr: String::new(), ending: Ending::Exit(0) };
        let (kind, cause) = (actual.deviation_from(&expected).expect("it is broken"), Cause::of_breakdown(&actual));
        let failure = Failure { kind, variant: self.runner.setup.oracle(), expected, actual };
        let evidence = Evidence::of_breakdown(&self.runner, source, &failure)?;
        let failed = Failed { evidence, cause, certainty: Certainty::Final, is_reducible: false, by_witness: false };
        Ok(Examined { tally: sized(source), executions: 0, failed: Some(failed) })
    }
}

fn suspect(runner: &Runner, source: &str, subject: &Subject, failure: &Failure) -> Result<Failed, Error> {
    let (cause, certainty) = triage::suspicion(runner, subject, failure)?;
    let evidence = Evidence::of_original(runner, source, failure)?;
    Ok(Failed { evidence, cause, certainty, is_reducible: true, by_witness: false })
}

fn sized(source: &str) -> Tally {
    Tally { sizes: [(source.lines().count() as u64, 1)].into(), ..Tally::default() }
}

fn tally_of(source: &str, subject: &Subject, comparison: &Comparison) -> Tally {
    Tally {
        statements: subject.outcome.statements as u64,
        statements_executed: subject.outcome.statements_executed as u64,
        uncaught: (subject.outcome.ending == playc_oracle::Ending::Uncaught).into(),
        skips: once_each(comparison.skip_reason()),
        passes: once_each(comparison.fired.iter().map(|&(pass, _)| pass)),
        rules: once_each(comparison.fired.iter().map(|&(pass, rule)| rule_name(pass, rule))),
        conditions: once_each(comparison.deciding.iter().map(|condition| condition.name.to_string())),
        ..sized(source)
    }
}
