//! Makes a failing program small.
//!
//! `edits` proposes candidates, `search` orders them, and this module says which are still of interest.

mod edits;
mod search;

use std::fs;
use std::path::Path;

use playc_oracle::Fuel;
use playc_syntax::ast::Program;
use playc_syntax::{FileId, on_large_stack, print};

use self::search::{Search, Test};
use crate::blame::{self, Suspect};
use crate::failure::{Behaviour, Ending, Failure, Kind};
use crate::process::interrupt;
use crate::runner::Runner;
use crate::subject::{self, Rejection, Subject, ample_options};
use crate::variant::{Engine, Variant};
use crate::{Error, pipeline};

/// A failure that shows in each of this many runs counts as steady.
const CONFIRMATIONS: usize = 3;
/// How many runs a candidate gets to show a failure that is not.
const FLAKY_RUNS: usize = 20;

pub const FLAKY: &str = "\nThe failure is flaky: it shows in some runs only.\n";

pub struct Control<'a> {
    pub jobs: usize,
    /// The search gives up after this many.
    pub most_tests: usize,
    /// Hears of each smaller program.
    pub improved: &'a (dyn Fn(&str) -> Result<(), Error> + Sync),
}

impl Control<'_> {
    /// A campaign's: one job, which keeps its progress to itself. A corrupted heap could hold it up for many minutes.
    pub const PLAIN: Self = Self { jobs: 1, most_tests: 1500, improved: &|_| Ok(()) };
}

pub struct Reduction {
    pub text: String,
    pub tests: usize,
    /// The failure shows in some runs only.
    pub is_flaky: bool,
    /// The reduced program and how it fails, unless a command was the test or the failure would not show again.
    pub failing: Option<(Subject, Failure)>,
}

/// Keeps the kind of the failure, its variant and its cause.
pub fn keeping_failure(
    runner: &Runner,
    subject: &Subject,
    failure: &Failure,
    control: &Control,
) -> Result<Reduction, Error> {
    on_large_stack(|| {
        let suspect = blame::suspect(runner, subject, failure)?;
        let graph_shows_it = failure.variant.engine != Engine::Graph
            && suspect.transformation().is_some()
            && runner.test(subject, &failure.variant.clone().on(Engine::Graph))?.is_some();
        let mut goal =
            Goal { runner, failure, suspect: &suspect, graph_shows_it, runs: 1, must_be_blamed_alike: false };
        let is_flaky = !goal.is_steady(subject)?;
        goal.runs = if is_flaky { FLAKY_RUNS } else { 1 };
        let mut reduction = goal.pursue(subject, control)?;
        // Blaming every candidate is slow, and seldom needed.
        if let Some((reduced, failure)) = &reduction.failing
            && !interrupt::requested()
            && !goal.is_blamed_alike(reduced, failure)?
        {
            goal.must_be_blamed_alike = true;
            reduction = goal.pursue(subject, control)?;
        }
        Ok(Reduction { is_flaky, ..reduction })
    })
}

/// A reduced program, run by the oracle.
fn subject_of(text: &str) -> Result<Subject, Rejection> {
    Subject::parse(Path::new("reduced.js"), text, &ample_options())
}

/// Keeps a panic of the front end or the oracle.
pub fn keeping_panic(path: &Path, text: &str, panic: &Behaviour, control: &Control) -> Result<Reduction, Error> {
    let panics_alike = |text: &str, _: Option<&Subject>| {
        let rejection = Subject::parse(path, text, &playc_oracle::Options::metered()).err();
        Ok(matches!(rejection, Some(Rejection::Panic(it)) if blame::panic_place(&it) == blame::panic_place(panic)))
    };
    on_large_stack(|| {
        let program = subject::parse(path, text).ok();
        reduce(&Original { path, text, program: program.as_ref(), fuel: None }, &panics_alike, control)
    })
}

/// Keeps status 0 from a command, in which `{}` stands for a file named like `path`. `None` if `text` itself fails it.
pub fn keeping_test(
    runner: &Runner,
    path: &Path,
    text: &str,
    command: &str,
    control: &Control,
) -> Result<Option<Reduction>, Error> {
    let run = |text: &str| {
        let folder = tempfile::tempdir_in(&runner.scratch).map_err(Error::file("write to", &runner.scratch))?;
        let file = folder.path().join(path.file_name().unwrap_or_default());
        fs::write(&file, text).map_err(Error::file("write", &file))?;
        runner.shell(command, &file)
    };
    match run(text)? {
        Behaviour { ending: Ending::Exit(0), .. } => {}
        Behaviour { ending: Ending::Exit(126 | 127), stderr, .. } => {
            return Err(Error::Usage(format!("cannot run `{command}`: {}", stderr.trim_end())));
        }
        _ => return Ok(None),
    }
    on_large_stack(|| {
        let (program, subject) = (subject::parse(path, text).ok(), Subject::parse(path, text, &ample_options()).ok());
        let fuel = subject.map(|subject| subject.outcome.fuel_used);
        let original = Original { path, text, program: program.as_ref(), fuel };
        reduce(&original, &|text, _| Ok(run(text)?.ending == Ending::Exit(0)), control).map(Some)
    })
}

struct Original<'a> {
    path: &'a Path,
    text: &'a str,
    program: Option<&'a Program>,
    /// What the oracle spent, if it found an answer.
    fuel: Option<Fuel>,
}

impl<'a> Original<'a> {
    fn of(Subject { program, outcome, .. }: &'a Subject) -> Self {
        let entry = &program.sources[FileId::default()];
        Self { path: &entry.path, text: &entry.text, program: Some(program), fuel: Some(outcome.fuel_used) }
    }
}

/// Works on the tree if its printed form, one file of plain JavaScript, passes the test. Otherwise drops lines.
fn reduce(original: &Original, test: Test, control: &Control) -> Result<Reduction, Error> {
    let &Original { path, text, program, fuel } = original;
    let mut search = Search::new(text.into(), path, fuel, test, control);
    match program.map(print) {
        Some(printed) if test(&printed, fuel.and_then(|_| subject_of(&printed).ok()).as_ref())? => {
            (control.improved)(&printed)?;
            search = Search::new(printed, Path::new("reduced.js"), fuel, test, control);
            search.edit_tree()?;
        }
        _ => {
            (control.improved)(text)?;
            search.edit_lines()?;
        }
    }
    Ok(Reduction { text: search.best, tests: search.tests, is_flaky: false, failing: None })
}

/// The failure that a candidate must show.
struct Goal<'a> {
    runner: &'a Runner,
    failure: &'a Failure,
    suspect: &'a Suspect,
    /// The graph interpreter fails on the original too, and is not itself the failing engine.
    graph_shows_it: bool,
    runs: usize,
    must_be_blamed_alike: bool,
}

impl Goal<'_> {
    fn is_steady(&self, subject: &Subject) -> Result<bool, Error> {
        let may_vary = !matches!(self.failure.actual.ending, Ending::Broken(..));
        let results: Result<Vec<_>, _> = (0..if may_vary { CONFIRMATIONS } else { 0 })
            .map(|_| Ok(self.runner.test(subject, &self.failure.variant)?.is_some_and(|it| self.is_alike(&it))))
            .collect();
        results.map(|results| !results.contains(&false))
    }

    fn pursue(&self, subject: &Subject, control: &Control) -> Result<Reduction, Error> {
        let shown_by = |candidate: Option<&Subject>| candidate.map_or(Ok(None), |it| self.failure_of(it));
        let reduction = reduce(&Original::of(subject), &|_, candidate| Ok(shown_by(candidate)?.is_some()), control)?;
        let reduced = subject_of(&reduction.text).ok();
        let failure = shown_by(reduced.as_ref())?;
        Ok(Reduction { failing: reduced.zip(failure), ..reduction })
    }

    fn failure_of(&self, candidate: &Subject) -> Result<Option<Failure>, Error> {
        let Failure { variant, expected, actual, .. } = self.failure;
        // Most edits that make a program throw have lost the failure, and the rest obscure it.
        let ends_otherwise = ![expected.ending, Ending::Exit(0)].contains(&candidate.expected.ending);
        let needs_a_run = !matches!(actual.ending, Ending::Broken(kind, _) if kind != Kind::CheckFailed);
        if ends_otherwise && needs_a_run {
            return Ok(None);
        }
        let is_compiled = !matches!(variant.engine, Engine::External | Engine::Oracle);
        let optimized = is_compiled.then(|| pipeline::optimize(candidate.module().ok()?, variant).ok()).flatten();
        let run = |variant: &Variant| match &optimized {
            Some(optimized) => self.runner.test_module(candidate, variant, &optimized.module),
            None => self.runner.test(candidate, variant),
        };
        // Two tests that cost far less than native code: the guilty rule still applies, and the graph is still wrong.
        if let (Some(optimized), Some(guilty)) = (&optimized, self.suspect.transformation()) {
            let is_applied =
                optimized.transformations().iter().any(|it| (it.pass, it.rule) == (guilty.pass, guilty.rule));
            if !is_applied || self.graph_shows_it && run(&variant.clone().on(Engine::Graph))?.is_none() {
                return Ok(None);
            }
        }
        for _ in 0..self.runs {
            if let Some(failure) = run(variant)?.filter(|failure| self.is_alike(failure)) {
                let is_kept = !self.must_be_blamed_alike || self.is_blamed_alike(candidate, &failure)?;
                return Ok(is_kept.then_some(failure));
            }
        }
        Ok(None)
    }

    fn is_blamed_alike(&self, candidate: &Subject, failure: &Failure) -> Result<bool, Error> {
        Ok(blame::suspect(self.runner, candidate, failure)?.cause() == self.suspect.cause())
    }

    fn is_alike(&self, other: &Failure) -> bool {
        let Failure { kind, actual, .. } = self.failure;
        let ends_alike = match actual.ending {
            Ending::Broken(Kind::CompilerPanic, _) => blame::panic_place(&other.actual) == blame::panic_place(actual),
            Ending::Broken(..) => other.actual.ending == actual.ending,
            _ => true,
        };
        other.kind == *kind && ends_alike
    }
}
