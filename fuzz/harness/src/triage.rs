//! From a failure to a finding: its cause, a small reproducer, and the blame.

use std::time::Instant;

use playc::internals::opt::PASSES;
use serde::{Deserialize, Serialize};

use crate::failure::{Behaviour, Ending, Failure, Kind};
use crate::reduce::Control;
use crate::runner::Runner;
use crate::subject::Subject;
use crate::{Error, blame, external, reduce};

/// Failures with equal causes are one finding.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cause {
    /// Empty where no pass is to blame.
    pub passes: Vec<String>,
    /// One line that tells it from other causes in the same passes, such as a rule or the place of a panic.
    pub detail: String,
}

/// How much a cause says while the program is not reduced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Certainty {
    /// Only the way of failing, which many bugs share.
    Vague,
    /// Enough to count the failure with a finding that has the same cause, but not to name a new one.
    Telling,
    /// A pass and its rule, or the place where the compiler broke.
    Final,
}

pub struct Explanation {
    /// One JavaScript file.
    pub reduced: String,
    /// How the reduced program fails.
    pub failure: Failure,
    /// That of the reduced program. `None` if it would not fail again.
    pub cause: Option<Cause>,
    /// What `playfuzz blame` prints.
    pub blame: String,
}

impl Cause {
    /// A hash (FNV-1a), and so the same in every campaign. Users keep ids, so it must not change.
    pub fn id(&self) -> String {
        let text = format!("{} {}", self.passes.join(","), self.detail);
        let hash = text.bytes().fold(0x811c_9dc5u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        format!("{hash:08x}")
    }

    /// Of a stage that refused a program, panicked or died, and so left nothing to bisect.
    pub fn of_breakdown(Behaviour { stderr, ending, .. }: &Behaviour) -> Self {
        let first_line = stderr.lines().next().unwrap_or_default();
        match *ending {
            Ending::Broken(Kind::CompilerCrash | Kind::CompilerHang, stage) => {
                match PASSES.iter().find(|pass| pass.name == stage) {
                    Some(pass) => Self { passes: vec![pass.name.into()], detail: first_line.into() },
                    None => Self { passes: Vec::new(), detail: format!("{stage}: {first_line}") },
                }
            }
            _ => Self { passes: Vec::new(), detail: first_line.into() },
        }
    }

    pub fn title(&self, kind: Kind) -> String {
        let place = if self.passes.is_empty() { String::new() } else { format!(" in {}", self.passes.join(" with ")) };
        let kind = kind.to_string();
        match self.detail.trim_end_matches(&kind).trim_end_matches(": ") {
            "" => format!("{kind}{place}"),
            detail => format!("{kind}{place}: {detail}"),
        }
    }
}

/// A campaign asks this about every failure. The answer depends on the program and the failure alone.
///
/// It costs one more compilation and about ten runs of the graph interpreter: nothing is reduced.
pub fn suspicion(runner: &Runner, subject: &Subject, failure: &Failure) -> Result<(Cause, Certainty), Error> {
    blame::suspect(runner, subject, failure).map(|suspect| (suspect.cause(), suspect.certainty))
}

pub fn cause(runner: &Runner, subject: &Subject, failure: &Failure) -> Result<Cause, Error> {
    suspicion(runner, subject, failure).map(|(cause, _)| cause)
}

/// A campaign asks this about each failure that it cannot count with an earlier one. At the deadline it gives the best
/// so far.
pub fn explain(
    runner: &Runner,
    subject: &Subject,
    failure: &Failure,
    deadline: Option<Instant>,
) -> Result<Result<Explanation, Unfinished>, Error> {
    let control = Control { deadline, ..Control::PLAIN };
    let reduction = reduce::keeping_cause(runner, subject, failure, &control)?;
    if control.must_stop() {
        return Ok(Err(Unfinished { best: reduction.text }));
    }
    let cause = match &reduction.failing {
        Some((subject, failure)) => Some(match suspicion(runner, subject, failure)? {
            (cause, Certainty::Vague) => {
                let (part, _) = cause.detail.split_once(": ").unwrap_or_default();
                Cause { detail: format!("{part}: {}", external::cause(&reduction.text, failure)), ..cause }
            }
            (cause, Certainty::Telling | Certainty::Final) => cause,
        }),
        None => None,
    };
    let (subject, failure) =
        reduction.failing.as_ref().map_or((subject, failure), |(subject, failure)| (subject, failure));
    let blame = blame::blame(runner, subject, failure)? + if reduction.is_flaky { reduce::FLAKY } else { "" };
    Ok(Ok(Explanation { failure: failure.clone(), cause, blame, reduced: reduction.text }))
}

/// A reduction that the deadline or Ctrl-C cut short.
pub struct Unfinished {
    pub best: String,
}
