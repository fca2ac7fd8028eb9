//! The verdict on one given program, as `playfuzz check` and `playfuzz recheck` reach it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::failure::{Behaviour, Ending, Failure, Kind};
use crate::given::{Foreign, Given, recorded_behaviour};
use crate::matrix::Matrix;
use crate::runner::Runner;
use crate::subject::Subject;
use crate::triage::{self, Cause, Certainty};
use crate::variant::{Engine, Variant};

/// Its fields are those of `--json`.
#[derive(Serialize, Deserialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum ExitVerdict {
    Agreed {
        executions: u64,
        /// The parts of the matrix that were left out, each with its reason.
        not_compared: Vec<String>,
    },
    Skipped {
        reason: String,
    },
    Failed {
        kind: Kind,
        /// That of the finding, where it is known without a reduction.
        cause_id: Option<String>,
        #[serde(flatten)]
        cause: Cause,
        variant: Option<String>,
        difference: String,
        stderr: String,
    },
}

impl ExitVerdict {
    pub fn reach(runner: &Runner, file: &Path, only: Option<&Variant>) -> Result<Self, Error> {
        let given = playc_syntax::input::read(file)
            .map_err(|error| playc::Error::Program(error.into()).into())
            .and_then(|source| Given::new(runner, file, &source, recorded_behaviour(file)?));
        match given {
            Ok(Given::Subject(subject)) => Self::on_subject(runner, &subject, only),
            Ok(Given::Foreign(foreign)) => Self::on_foreign(runner, &foreign, only),
            Ok(Given::Panics(panic)) => Ok(Self::of_breakdown(panic)),
            Ok(Given::Unanswered(reason)) => Ok(Self::Skipped { reason }),
            Err(Error::Compiler(playc::Error::Program(errors))) => {
                Ok(Self::of_breakdown(Behaviour::broken(Kind::Refused, "parse", errors)))
            }
            Err(error) => Err(error),
        }
    }

    fn on_subject(runner: &Runner, subject: &Subject, only: Option<&Variant>) -> Result<Self, Error> {
        let mut variants =
            only.map_or_else(|| Matrix::complete(&runner.setup, subject).variants, |it| vec![it.clone()]);
        // Such a program has no answer yet, but every variant must stop where the oracle does.
        let stops = subject.expected.is_unsupported() && only.is_none();
        variants.retain(|variant| !stops || variant.engine != Engine::Oracle);
        let comparison = runner.compare(subject, &variants)?;
        Ok(match (&comparison.failure, comparison.skip_reason()) {
            (Some(failure), _) => Self::of_failure(runner, failure, triage::suspicion(runner, subject, failure)?),
            _ if stops => Self::Skipped { reason: format!("it stops with {}", subject.expected.stderr.trim_end()) },
            (None, Some(reason)) => Self::Skipped { reason },
            (None, None) => Self::Agreed {
                executions: comparison.executions,
                not_compared: comparison.skips.iter().map(ToString::to_string).collect(),
            },
        })
    }

    fn on_foreign(runner: &Runner, foreign: &Foreign, only: Option<&Variant>) -> Result<Self, Error> {
        let Some(engine) = Foreign::engine(runner, only) else {
            return Ok(Self::Skipped { reason: Foreign::REASON.into() });
        };
        Ok(match foreign.test(runner, engine)? {
            Some(failure) => {
                let cause = Cause { passes: Vec::new(), detail: "other engine or reference".into() };
                Self::of_failure(runner, &failure, (cause, Certainty::Vague))
            }
            None => {
                let playc = only.is_none().then(|| format!("playc, because {}", Foreign::REASON));
                Self::Agreed { executions: 0, not_compared: playc.into_iter().collect() }
            }
        })
    }

    fn of_failure(runner: &Runner, failure: &Failure, (cause, certainty): (Cause, Certainty)) -> Self {
        Self::Failed {
            kind: failure.kind,
            cause_id: (certainty == Certainty::Final).then(|| cause.id()),
            cause,
            variant: Some(runner.setup.describe(&failure.variant)),
            difference: failure.difference(),
            stderr: failure.actual.stderr.clone(),
        }
    }

    pub fn of_breakdown(broken: Behaviour) -> Self {
        let Ending::Broken(kind, _) = broken.ending else { unreachable!("{broken:?} is no breakdown") };
        let cause = Cause::of_breakdown(&broken);
        let difference = broken.stderr.lines().skip(1).collect::<Vec<_>>().join("\n").trim_matches('\n').into();
        Self::Failed { kind, cause_id: Some(cause.id()), cause, variant: None, difference, stderr: broken.stderr }
    }

    /// For the terminal. There is nothing to say of a program that agreed under all that was asked.
    pub fn remark(&self) -> Option<String> {
        match self {
            Self::Agreed { not_compared, .. } if not_compared.is_empty() => None,
            Self::Agreed { not_compared, .. } => Some(format!("agreed, but without {}", not_compared.join("; "))),
            Self::Skipped { reason } => Some(format!("skipped, because {reason}")),
            Self::Failed { kind, cause, variant, difference, .. } => {
                let variant = variant.as_ref().map(|words| format!("\nvariant: {words}")).unwrap_or_default();
                Some(format!("{}{variant}\n{difference}", cause.title(*kind)).trim_end().replace('\n', "\n  "))
            }
        }
    }
}
