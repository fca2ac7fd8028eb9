//! From a failure to a finding: its cause, a small reproducer, and the blame.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::failure::{Ending, Failure, Kind};
use crate::runner::Runner;
use crate::subject::Subject;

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

/// A campaign asks this about every failure. The answer must depend on the program and the failure alone.
pub fn cause(_runner: &Runner, _subject: &Subject, failure: &Failure) -> Result<Cause, Error> {
    let detail = match failure.actual.ending {
        Ending::Broken(Kind::CompilerPanic, _) => failure.actual.stderr.lines().next().unwrap_or_default().into(),
        Ending::Broken(..) => failure.actual.ending.to_string(),
        _ => failure.kind.to_string(),
    };
    Ok(Cause { passes: Vec::new(), detail })
}

/// A campaign asks this about the first program with each cause.
pub fn explain(_runner: &Runner, subject: &Subject, failure: &Failure) -> Result<Explanation, Error> {
    let reduced = subject.program.sources.values().map(|source| source.text.as_str()).collect();
    Ok(Explanation { reduced, failure: failure.clone(), blame: String::new() })
}
