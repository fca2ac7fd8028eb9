//! One generated program, from its seed to its verdict.

use playfuzz_generator::Generated;

use super::tally::{Tally, once_each, rule_name};
use crate::Error;
use crate::failure::{Behaviour, Ending, Failure, Kind};
use crate::matrix::Matrix;
use crate::recipe::Recipe;
use crate::runner::Runner;
use crate::subject::{Rejection, Subject};
use crate::triage::{self, Cause};
use crate::variant::{Setup, Variant};

pub struct Examined {
    pub tally: Tally,
    pub executions: u64,
    pub failed: Option<Box<Failed>>,
}

pub struct Failed {
    pub source: String,
    pub failure: Failure,
    pub cause: Cause,
    /// Whether the failure is one that a variant can show again, as reduction needs.
    pub is_reducible: bool,
}

pub fn examine(runner: &Runner, recipe: Recipe, seed: u64) -> Result<Examined, Error> {
    let Generated { source, features } = recipe.program(seed);
    let mut tally = sized(&source);
    let subject = match Subject::generated(&source) {
        Ok(subject) => subject,
        Err(Rejection::Panic(actual)) => return Ok(unjudged(runner.setup.oracle(), source, actual)),
        Err(Rejection::Invalid(errors)) => {
            return Ok(unjudged(runner.setup.oracle(), source, Behaviour::broken(Kind::Refused, "parse", errors)));
        }
        Err(reason) => {
            tally.discards = once_each([reason.to_string()]);
            return Ok(Examined { tally, executions: 0, failed: None });
        }
    };
    let matrix = Matrix::sampled(&runner.setup, &subject, seed);
    let comparison = runner.compare(&subject, &matrix.variants)?;
    let tally = Tally {
        statements: subject.outcome.statements as u64,
        statements_executed: subject.outcome.statements_executed as u64,
        uncaught: (subject.outcome.ending == playc_oracle::Ending::Uncaught).into(),
        passes: once_each(comparison.fired.iter().map(|&(pass, _)| pass)),
        rules: once_each(comparison.fired.iter().map(|&(pass, rule)| rule_name(pass, rule))),
        features: once_each(features.iter().map(|feature| feature.name())),
        extras: once_each(matrix.extras),
        ..tally
    };
    let failed = comparison.failure.map(|failure| {
        let cause = triage::cause(runner, &subject, &failure)?;
        Ok::<_, Error>(Box::new(Failed { source, failure, cause, is_reducible: true }))
    });
    Ok(Examined { tally, executions: comparison.executions, failed: failed.transpose()? })
}

/// For a program whose examination never ended.
pub fn stuck(setup: &Setup, recipe: Recipe, seed: u64) -> Examined {
    let actual = Behaviour::broken(Kind::CompilerHang, "some stage", "the compiler did not finish");
    unjudged(setup.optimized(), recipe.program(seed).source, actual)
}

fn sized(source: &str) -> Tally {
    Tally { sizes: [(source.lines().count() as u64, 1)].into(), ..Tally::default() }
}

/// A failure that left nothing to compare.
fn unjudged(variant: Variant, source: String, actual: Behaviour) -> Examined {
    let expected = Behaviour { stdout: Vec::new(), stderr: String::new(), ending: Ending::Exit(0) };
    let kind = actual.deviation_from(&expected).expect("it is broken");
    let cause = Cause { passes: Vec::new(), detail: actual.stderr.lines().next().unwrap_or_default().into() };
    let failure = Failure { kind, variant, expected, actual };
    let tally = sized(&source);
    Examined { tally, executions: 0, failed: Some(Box::new(Failed { source, failure, cause, is_reducible: false })) }
}
