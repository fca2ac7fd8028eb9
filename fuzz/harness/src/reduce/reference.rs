//! The right answer for a candidate, where `--reference` gives it and playc is what fails.

use std::path::Path;
use std::time::{Duration, Instant};

use playc_syntax::ast::Program;

use super::Control;
use crate::Error;
use crate::external::{self, OtherEngine, portability};
use crate::failure::Failure;
use crate::process::Limits;
use crate::runner::Runner;
use crate::subject::{Subject, ample_options};

pub(super) struct Reference<'a> {
    engine: &'a OtherEngine,
    scratch: &'a Path,
    time_limit: Duration,
    /// The oracle agrees with it on the original, and so can spare it the candidates that do not fail.
    pub oracle_agrees: bool,
    is_about_layout: bool,
}

impl<'a> Reference<'a> {
    pub fn of(
        runner: &'a Runner,
        subject: &Subject,
        failure: &Failure,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let Some(engine) = &runner.reference else { return Ok(None) };
        let started = Instant::now();
        engine.glance(&external::self_contained(&subject.program), Limits::COMMAND.cpu, &runner.scratch)?;
        Ok(Some(Self {
            engine,
            scratch: &runner.scratch,
            time_limit: control.time_limit(started.elapsed()),
            oracle_agrees: subject.oracle_behaviour().is_some_and(|it| it.deviation_from(&subject.expected).is_none()),
            is_about_layout: portability::is_in_layout(subject, failure),
        }))
    }

    /// The program with what the reference does with it, if that is an answer.
    pub fn answered(&self, program: Program) -> Result<Option<Subject>, Error> {
        let behaviour = self.engine.glance(&external::self_contained(&program), self.time_limit, self.scratch)?;
        let answer = external::as_answer(behaviour).ok();
        Ok(answer.and_then(|answer| Subject::new(program, &ample_options(), Some(answer)).ok()))
    }

    /// Engines show objects each in its own way, which is a difference that most programs are one edit away from.
    pub fn has_slipped(&self, candidate: &Subject, failure: &Failure) -> bool {
        !self.is_about_layout && portability::is_in_layout(candidate, failure)
    }
}
