//! Makes a failing program small.
//!
//! `edits` proposes candidates, `search` orders them, and this module says which are still of interest.

mod difference;
mod edits;
mod goal;
mod search;

use std::fs;
use std::path::Path;
use std::time::Instant;

use playc_oracle::Fuel;
use playc_syntax::ast::Program;
use playc_syntax::{FileId, on_large_stack, print};

pub use self::difference::keeping_difference;
pub use self::goal::keeping_failure;
use self::search::{Search, Test};
use crate::failure::{Behaviour, Ending, Failure};
use crate::process::interrupt;
use crate::runner::Runner;
use crate::subject::{self, Rejection, Subject, ample_options};
use crate::{Error, blame};

pub const FLAKY: &str = "\nThe failure is flaky: it shows in some runs only.\n";

pub struct Control<'a> {
    pub jobs: usize,
    /// The search gives up after this many.
    pub most_tests: usize,
    /// No test starts after this.
    pub deadline: Option<Instant>,
    /// Hears of each smaller program.
    pub improved: &'a (dyn Fn(&str) -> Result<(), Error> + Sync),
}

impl Control<'_> {
    /// A campaign's: one job, which keeps its progress to itself. A corrupted heap could hold it up for many minutes.
    pub const PLAIN: Self = Self { jobs: 1, most_tests: 1500, deadline: None, improved: &|_| Ok(()) };

    /// Whether Ctrl-C or the deadline has come.
    pub fn must_stop(&self) -> bool {
        interrupt::requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

pub struct Reduction {
    pub text: String,
    pub tests: usize,
    /// The failure shows in some runs only.
    pub is_flaky: bool,
    /// The reduced program and how it fails, unless a command was the test or the failure would not show again.
    pub failing: Option<(Subject, Failure)>,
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
