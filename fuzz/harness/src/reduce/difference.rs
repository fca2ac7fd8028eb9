//! What a candidate must show to count as the same bug of another engine.
//!
//! No pass can be blamed there, and a smaller program that differs for some other reason is never far away. So the first
//! and coarsest edits must keep the very line that differs, which parts the bug from any other in the same program.
//! All edits must keep the symptom, and may bring in nothing that engines are known to differ in.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, Instant};

use playc_syntax::on_large_stack;

use super::search::Search;
use super::{Control, Original, Reduction, reduce, subject_of, tree};
use crate::Error;
use crate::external::{self, OtherEngine, Symptom, portability};
use crate::failure::{Behaviour, Ending, Failure};
use crate::process::Limits;
use crate::runner::Runner;
use crate::subject::{self, Subject, ample_options};

/// So many tests must keep the differing line.
const COARSE_TESTS: usize = 40;

/// Keeps a difference between the engine of `--against` and the reference, or else the oracle.
pub fn keeping_difference(
    runner: &Runner,
    path: &Path,
    source: &str,
    failure: &Failure,
    control: &Control,
) -> Result<Reduction, Error> {
    on_large_stack(|| {
        let mut goal = DifferenceGoal::new(runner, path, source, failure, control)?;
        let mut reduction = goal.pursue(path, source, control)?;
        // A worker's state or the machine's load has misled the search, or the failure is flaky.
        if reduction.is_flaky && !control.must_stop() {
            goal.care = Care::Confirmed;
            reduction = goal.pursue(path, source, control)?;
        }
        Ok(reduction)
    })
}

struct DifferenceGoal<'a> {
    runner: &'a Runner,
    engine: &'a OtherEngine,
    failure: &'a Failure,
    symptom: Symptom,
    /// Unknown if the oracle cannot run the original.
    allowed: Option<Allowed>,
    care: Care,
}

#[derive(Clone, Copy)]
enum Care {
    Glance { patience: Duration },
    Confirmed,
}

/// What the original's difference may rest on, and so a candidate's.
struct Allowed {
    layout: bool,
    names: bool,
    /// Minifiers drop many operations that do nothing but throw, and most edits to an operand can make one.
    errors: BTreeSet<String>,
}

impl<'a> DifferenceGoal<'a> {
    fn new(
        runner: &'a Runner,
        path: &Path,
        source: &str,
        failure: &'a Failure,
        control: &Control,
    ) -> Result<Self, Error> {
        let engine = runner.against.as_ref().ok_or_else(|| Error::Usage("this needs --against".into()))?;
        let mut goal =
            Self { runner, engine, failure, symptom: Symptom::of(failure), allowed: None, care: Care::Confirmed };
        let subject = Subject::parse(path, source, &ample_options()).ok();
        let text = subject
            .as_ref()
            .map_or_else(|| external::self_contained_text(source), |it| external::self_contained(&it.program));
        let started = Instant::now();
        if failure.actual.ending != Ending::Hang {
            for engine in runner.reference.iter().chain([engine]) {
                engine.glance(&text, Limits::COMMAND.cpu, &runner.scratch)?;
            }
        }
        goal.care = Care::Glance { patience: control.time_limit(started.elapsed()) };
        if let Some(subject) = subject.filter(|subject| subject.expected.stdout == failure.expected.stdout) {
            goal.allowed = Some(Allowed {
                layout: portability::is_in_layout(&subject, failure) || goal.has_nodes_layout()?,
                names: portability::is_in_names(&subject, failure),
                errors: errors_raised(&subject),
            });
        }
        Ok(goal)
    }

    fn has_nodes_layout(&self) -> Result<bool, Error> {
        let sample = Subject::generated(portability::LAYOUT_SAMPLE).expect("the sample has an answer");
        let text = external::self_contained(&sample.program);
        let actual = self.engine.glance(&text, Limits::COMMAND.cpu, &self.runner.scratch)?;
        Ok(actual.deviation_from(&sample.expected).is_none())
    }

    fn pursue(&self, path: &Path, source: &str, control: &Control) -> Result<Reduction, Error> {
        let is_same_line = |other: &Failure| {
            let (lines, others) = (self.failure.differing_lines(), other.differing_lines());
            lines == others || lines.iter().zip(others).any(|(&line, other)| !line.is_empty() && line == other)
        };
        let coarse = Control { most_tests: COARSE_TESTS.min(control.most_tests), ..*control };
        let first = self.search(path, source, &is_same_line, &coarse)?;
        let printed = Path::new("reduced.js");
        let path = if subject::parse(printed, &first.text).is_ok() { printed } else { path };
        let mut second = self.search(path, &first.text, &|_| true, control)?;
        if path == printed {
            self.polish(&mut second, control)?;
        }
        let subject = Subject::parse(path, &second.text, &ample_options()).ok();
        let failure = self.failure_of(&second.text, subject.as_ref(), Care::Confirmed)?;
        let is_flaky = failure.is_none();
        let failing = failure.and_then(|failure| {
            let recorded = self.runner.reference.as_ref().map(|_| failure.expected.clone());
            let program = subject::parse(path, &second.text).ok()?;
            Some((Subject::new(program, &ample_options(), recorded).ok()?, failure))
        });
        Ok(Reduction { tests: first.tests + second.tests, is_flaky, failing, ..second })
    }

    /// The id comes from the result, so this goes on until nothing at all changes.
    fn polish(&self, reduction: &mut Reduction, control: &Control) -> Result<(), Error> {
        let path = Path::new("reduced.js");
        let test = |text: &str, subject: Option<&Subject>| Ok(self.failure_of(text, subject, self.care)?.is_some());
        while let Ok(subject) = subject_of(&reduction.text)
            && !subject.expected.is_unsupported()
        {
            let rest = Control { most_tests: control.most_tests.saturating_sub(reduction.tests), ..*control };
            let mut search = Search::new(reduction.text.clone(), path, Some(subject.outcome.fuel_used), &test, &rest)?;
            tree::remove_detours(&mut search)?;
            tree::edit(&mut search)?;
            reduction.tests += search.tests;
            if std::mem::replace(&mut reduction.text, search.best) == reduction.text {
                break;
            }
        }
        Ok(())
    }

    fn search(
        &self,
        path: &Path,
        text: &str,
        is_kept: &(dyn Fn(&Failure) -> bool + Sync),
        control: &Control,
    ) -> Result<Reduction, Error> {
        let program = subject::parse(path, text).ok();
        let subject = program.clone().and_then(|program| Subject::new(program, &ample_options(), None).ok());
        let fuel = subject.filter(|it| !it.expected.is_unsupported()).map(|it| it.outcome.fuel_used);
        let test = |text: &str, subject: Option<&Subject>| {
            Ok(self.failure_of(text, subject, self.care)?.is_some_and(|failure| is_kept(&failure)))
        };
        reduce(&Original { path, text, program: program.as_ref(), fuel }, &test, control)
    }

    fn failure_of(&self, source: &str, subject: Option<&Subject>, care: Care) -> Result<Option<Failure>, Error> {
        let allowed = self.allowed.as_ref().zip(subject);
        if allowed.is_some_and(|(allowed, subject)| !errors_raised(subject).is_subset(&allowed.errors)) {
            return Ok(None);
        }
        let text =
            subject.map_or_else(|| external::self_contained_text(source), |it| external::self_contained(&it.program));
        let Some(expected) = self.expected(&text, subject, care)? else { return Ok(None) };
        // Most edits that make a program throw have lost the failure, and the rest obscure it.
        let is_run = !matches!(self.failure.actual.ending, Ending::Broken(..));
        if is_run && ![self.failure.expected.ending, Ending::Exit(0)].contains(&expected.ending) {
            return Ok(None);
        }
        let actual = match care {
            Care::Glance { patience } => self.engine.glance(&text, patience, &self.runner.scratch)?,
            Care::Confirmed => self.engine.check_text(&text, &expected, &self.runner.scratch)?,
        };
        let Some(kind) = actual.deviation_from(&expected) else { return Ok(None) };
        let failure = Failure { kind, variant: self.failure.variant.clone(), expected, actual };
        let is_alike = self.symptom.shows_in(&failure)
            && allowed.is_none_or(|(allowed, subject)| {
                (allowed.layout || !portability::is_in_layout(subject, &failure))
                    && (allowed.names || !portability::is_in_names(subject, &failure))
            });
        Ok(is_alike.then_some(failure))
    }

    fn expected(&self, text: &str, subject: Option<&Subject>, care: Care) -> Result<Option<Behaviour>, Error> {
        let scratch = &self.runner.scratch;
        Ok(match (&self.runner.reference, care) {
            (None, _) => subject.filter(|it| external::unfit(it).is_none()).map(|it| it.expected.clone()),
            (Some(reference), Care::Confirmed) => reference.answer(text, scratch)?.ok(),
            (Some(reference), Care::Glance { patience }) => {
                external::as_answer(reference.glance(text, patience, scratch)?).ok()
            }
        })
    }
}

fn errors_raised(subject: &Subject) -> BTreeSet<String> {
    subject.outcome.raised.iter().map(|message| external::gist(message)).collect()
}
