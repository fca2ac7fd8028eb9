//! From a failure to a finding: its cause, a small reproducer, and the blame.

use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::reduce::Control;
use crate::runner::Runner;
use crate::subject::Subject;
use crate::{Error, blame, reduce};

/// Failures with equal causes are one finding.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cause {
    /// Empty where no pass is to blame.
    pub passes: Vec<String>,
    /// One line that tells it from other causes in the same passes, such as a rule or the place of a panic.
    pub detail: String,
}

pub struct Explanation {
    /// One JavaScript file.
    pub reduced: String,
    /// How the reduced program fails.
    pub failure: Failure,
    /// What `playfuzz blame` prints.
    pub blame: String,
}

/// A campaign asks this about every failure. The answer depends on the program and the failure alone.
///
/// It costs one more compilation and about ten runs of the graph interpreter: nothing is reduced.
pub fn cause(runner: &Runner, subject: &Subject, failure: &Failure) -> Result<Cause, Error> {
    Ok(blame::suspect(runner, subject, failure)?.cause())
}

/// A campaign asks this about the first program with each cause.
pub fn explain(runner: &Runner, subject: &Subject, failure: &Failure) -> Result<Explanation, Error> {
    let reduction = reduce::keeping_failure(runner, subject, failure, &Control::PLAIN)?;
    let (subject, failure) = match &reduction.failing {
        Some((subject, failure)) => (subject, failure),
        None => (subject, failure),
    };
    let blame = blame::blame(runner, subject, failure)? + if reduction.is_flaky { reduce::FLAKY } else { "" };
    Ok(Explanation { failure: failure.clone(), blame, reduced: reduction.text })
}
