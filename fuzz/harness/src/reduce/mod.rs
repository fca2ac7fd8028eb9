//! Makes a failing program small.
//!
//! `tree` and `text` propose candidates, and `search` orders them. `goal`, `difference` and `script` say which are still
//! of interest: for a bug of playc, for one of another engine, and for a command of the user's.

mod difference;
mod edits;
pub mod encoding;
mod goal;
mod reference;
mod runs;
mod scale;
pub mod script;
mod search;
mod text;
mod tree;

use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

use playc_oracle::Fuel;
use playc_syntax::ast::Program;
use playc_syntax::{FileId, on_large_stack, print};

pub use self::difference::keeping_difference;
use self::goal::keeping_failure;
pub use self::scale::{keeping_cause, keeping_variant};
use self::search::{CandidateTest, Search};
use crate::failure::{Behaviour, Failure};
use crate::process::interrupt;
use crate::subject::{self, Rejection, Subject, ample_options};
use crate::{Error, blame};

pub const FLAKY: &str = "\nThe failure is flaky: it shows in some runs only.\n";

pub struct Control<'a> {
    pub jobs: usize,
    /// The search gives up after this many.
    pub most_tests: usize,
    /// It also gives up on a long program that so many tests have hardly shrunk.
    pub patience: usize,
    /// No test starts after this.
    pub deadline: Option<Instant>,
    /// For a run of another engine or of the reference. Without one, the limit follows from the original's time.
    pub timeout: Option<Duration>,
    /// Hears of each smaller program.
    pub improved: &'a (dyn Fn(&str) -> Result<(), Error> + Sync),
}

impl Control<'_> {
    /// A campaign's: one job, which keeps its progress to itself. A corrupted heap could hold it up for many minutes.
    pub const PLAIN: Self =
        Self { jobs: 1, most_tests: 1500, patience: usize::MAX, deadline: None, timeout: None, improved: &|_| Ok(()) };

    /// Whether Ctrl-C or the deadline has come.
    pub fn must_stop(&self) -> bool {
        interrupt::requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// When a candidate counts as hung in another engine, which took so long on the original.
    fn time_limit(&self, original: Duration) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(1) + 3 * original)
    }
}

pub struct Reduction {
    pub text: String,
    pub tests: usize,
    pub way: Way,
    /// The search ran out of patience.
    pub is_stalled: bool,
    /// The failure shows in some runs only.
    pub is_flaky: bool,
    /// The reduced program and how it fails, unless a command was the test or the failure would not show again.
    pub failing: Option<(Subject, Failure)>,
}

/// What a file was edited as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    /// A program that playc accepts, printed as one file of plain JavaScript.
    Program,
    Syntax,
    Bytes,
}

impl Way {
    fn of_text(path: &Path, source: &str) -> Self {
        if text::has_tree(path, source) { Self::Syntax } else { Self::Bytes }
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Program => "as a program of playc's, without its types and comments",
            Self::Syntax => "by its syntax tree and its tokens",
            Self::Bytes => {
                "as bytes, by brackets, lines and tokens, since it does not parse as JavaScript or TypeScript"
            }
        })
    }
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

struct Original<'a> {
    path: &'a Path,
    text: &'a str,
    program: Option<&'a Program>,
    /// What the oracle spent, if it found an answer.
    fuel: Option<Fuel>,
}

impl<'a> Original<'a> {
    fn of(subject @ Subject { program, outcome, .. }: &'a Subject) -> Self {
        let fuel = subject.oracle_behaviour().map(|_| outcome.fuel_used);
        let entry = &program.sources[FileId::default()];
        Self { path: &entry.path, text: &entry.text, program: Some(program), fuel }
    }
}

/// Works on the tree if its printed form, one file of plain JavaScript, passes the test. Otherwise edits the text as it
/// is written, until that has removed what stood in the way.
fn reduce(original: &Original, test: CandidateTest, control: &Control) -> Result<Reduction, Error> {
    let &Original { path, text, program, fuel } = original;
    let mut search = Search::new(text.into(), path, fuel, test, control)?;
    let mut way = Way::Program;
    if !edit_printed(&mut search, program)? {
        (control.improved)(text)?;
        way = Way::of_text(path, text);
        text::edit(&mut search)?;
        if !search.is_over() {
            let program = subject::parse(path, &search.best).ok();
            edit_printed(&mut search, program.as_ref())?;
        }
    }
    let is_stalled = search.is_stalled();
    Ok(Reduction { text: search.best, tests: search.tests, way, is_stalled, is_flaky: false, failing: None })
}

/// Says whether there was a printed form that passes the test.
fn edit_printed(search: &mut Search, program: Option<&Program>) -> Result<bool, Error> {
    let Some(program) = program else { return Ok(false) };
    let written = std::mem::replace(&mut search.path, Path::new("reduced.js"));
    let passes = search.adopt(print(program))?;
    if passes {
        tree::edit(search)?;
    }
    search.path = written;
    Ok(passes)
}
