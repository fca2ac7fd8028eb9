//! One program, from its seed to its verdict. All of this runs in a campaign's jobs.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use playfuzz_generator::{Feature, Generated};
use serde::{Deserialize, Serialize};

use super::evidence::{self, Evidence, Explained, ORIGINAL};
use super::tally::{Tally, once_each, rule_name};
use super::witness;
use crate::Error;
use crate::failure::{Behaviour, Ending, Failure, Kind};
use crate::matrix::Matrix;
use crate::mutate::corpus::Corpus;
use crate::mutate::is_mutant_seed;
use crate::mutate::kept::Kept;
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
    pub kept: Kept,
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
    pub corpus: Arc<Corpus>,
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
        let (recipe, corpus) = (recipe.clone(), Arc::default());
        Self { runner, witness, has_witness: false, recipe, corpus, only: None, deadline: None }
    }

    pub fn examine(&self, seed: u64) -> Result<Examined, Error> {
        if is_mutant_seed(seed) {
            return self.examine_mutant(seed);
        }
        let (Generated { source, features }, files) = self.recipe.request(seed).forms(seed);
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
        let mut examined = self.compare(seed, &source, &subject, features.contains(&Feature::UnsupportedOperations))?;
        examined.tally.features = once_each(features.iter().map(|feature| feature.name()));
        if examined.failed.is_none()
            && self.only.is_none()
            && let Some(files) = files
        {
            self.examine_twin(&files, &subject.expected, &mut examined)?;
        }
        Ok(examined)
    }

    /// If the program `may_stop` with `unsupported`, that is no finding, but every variant must then do the same.
    pub fn compare(&self, seed: u64, source: &str, subject: &Subject, may_stop: bool) -> Result<Examined, Error> {
        let Self { runner, recipe, .. } = self;
        let mut matrix = match &self.only {
            Some(only) => Matrix { variants: vec![only.clone()], extras: Vec::new() },
            None => Matrix::sampled(&runner.setup, subject, seed),
        };
        matrix.variants.retain(|variant| !may_stop || variant.engine != Engine::Oracle);
        let comparison = runner.compare(subject, &matrix.variants)?;
        let mut tally = Tally { extras: once_each(matrix.extras), ..tally_of(source, subject, &comparison) };
        let mut failed = comparison.failure.map(|failure| suspect(runner, source, subject, &failure)).transpose()?;
        if failed.is_none() && self.has_witness && recipe.is_for_witness(seed) && witness::can_judge(source) {
            failed = self.ask_witness(source, subject, &mut tally)?;
        }
        Ok(Examined { tally, executions: comparison.executions, failed, kept: Kept::default() })
    }

    fn ask_witness(&self, source: &str, subject: &Subject, tally: &mut Tally) -> Result<Option<Failed>, Error> {
        let comparison = self.witness.compare(subject, &[self.witness.setup.unoptimized().on(Engine::External)])?;
        tally.witnessed += u64::from(comparison.skip_reason().is_none());
        let failed = comparison.failure.map(|failure| suspect(&self.witness, source, subject, &failure)).transpose()?;
        Ok(failed.map(|failed| Failed { by_witness: true, ..failed }))
    }

    /// For a program whose examination cost a job its life. Nothing is compiled here.
    pub fn died(&self, seed: u64, death: Behaviour) -> Result<Examined, Error> {
        if !is_mutant_seed(seed) {
            return self.broke_down(&self.recipe.program(seed).source, death);
        }
        let latest = self.latest_text_of(seed);
        self.broke_down(&fs::read_to_string(&latest).map_err(Error::file("read", &latest))?, death)
    }

    pub fn broke_down(&self, source: &str, actual: Behaviour) -> Result<Examined, Error> {
        let failed = Some(self.breakdown(&[(ORIGINAL.into(), source.into())], actual)?);
        Ok(Examined { tally: sized(source), failed, ..Examined::default() })
    }

    /// A failure that left nothing to compare.
    pub fn breakdown(&self, files: &[(String, String)], actual: Behaviour) -> Result<Failed, Error> {
        let expected = Behaviour { stdout: Vec::new(), stderr: String::new(), ending: Ending::Exit(0) };
        let (kind, cause) = (actual.deviation_from(&expected).expect("it is broken"), Cause::of_breakdown(&actual));
        let failure = Failure { kind, variant: self.runner.setup.oracle(), expected, actual };
        let evidence = Evidence::of_breakdown(&self.runner, files, &failure)?;
        Ok(Failed { evidence, cause, certainty: Certainty::Final, is_reducible: false, by_witness: false })
    }

    /// The failure of a program that must behave as another did. Any edit would lose that answer, so none is made.
    pub fn recorded_failure(
        &self,
        files: &[(String, String)],
        subject: &Subject,
        failure: &Failure,
    ) -> Result<Failed, Error> {
        let (cause, certainty) = triage::suspicion(&self.runner, subject, failure)?;
        let evidence = Evidence::of_recorded(&self.runner, files, failure)?;
        Ok(Failed { evidence, cause, certainty, is_reducible: false, by_witness: false })
    }
}

pub fn suspect(runner: &Runner, source: &str, subject: &Subject, failure: &Failure) -> Result<Failed, Error> {
    let (cause, certainty) = triage::suspicion(runner, subject, failure)?;
    let evidence = Evidence::of_original(runner, source, failure)?;
    Ok(Failed { evidence, cause, certainty, is_reducible: true, by_witness: false })
}

pub fn sized(source: &str) -> Tally {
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
