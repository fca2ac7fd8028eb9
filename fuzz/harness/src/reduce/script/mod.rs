//! Reduces any file, with what it imports, as far as a command of the user's allows.

mod child;
mod modules;
mod sandbox;
mod tester;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use playc_oracle::{Fuel, Options};
use playc_syntax::ast::Program;
use playc_syntax::{on_large_stack, print};

use self::modules::InputFile;
pub use self::modules::{Modules, read};
use self::tester::Tester;
use super::search::Search;
use super::{Control, Way, text, tree};
use crate::Error;
use crate::process::interrupt;
use crate::subject::Subject;

/// A shell command that ends with status 0 if the file in place of `{}` is of interest.
pub struct Script {
    pub command: String,
    /// For each run. Without one, the limit follows from how long the test takes.
    pub timeout: Option<Duration>,
}

#[derive(Clone, Copy, Default)]
pub struct Statistics {
    pub runs: usize,
    pub timeouts: usize,
    /// The last limit on a run.
    pub limit: Duration,
    /// How many runs a candidate gets, if the test is flaky.
    pub attempts: Option<usize>,
    /// If it is, how often the result passed, and in how many runs.
    pub odds: Option<(usize, usize)>,
}

pub enum ScriptOutcome {
    /// The input does not pass, with what is known of why.
    Dull(String),
    Reduced {
        modules: Modules,
        ways: BTreeSet<Way>,
        statistics: Statistics,
    },
}

/// `improved` hears of the input, and then of each smaller program.
pub fn keeping_test(
    script: &Script,
    input: &Modules,
    scratch: &Path,
    jobs: usize,
    improved: &(dyn Fn(&Modules) -> Result<(), Error> + Sync),
) -> Result<ScriptOutcome, Error> {
    let tester = Tester::new(script, scratch, input, jobs)?;
    if let Some(objection) = tester.objection(input)? {
        return Ok(ScriptOutcome::Dull(objection));
    }
    let empty = input.with_text(&input.entry().path, "");
    let (modules, ways) = if tester.accepts(Some(&empty))? {
        if tester.accepts(None)? {
            let command = &script.command;
            return Err(Error::Usage(format!(
                "the test ignores its file: `{command}` gets status 0 even if there is none"
            )));
        }
        (empty, BTreeSet::new())
    } else {
        improved(input)?;
        let reducer = Reducer { tester: &tester, scratch, jobs, best: Mutex::new(input.clone()), improved };
        let ways = on_large_stack(|| reducer.settle())?;
        tester.weigh(&reducer.best())?;
        (reducer.best(), ways)
    };
    Ok(ScriptOutcome::Reduced { modules, ways, statistics: tester.statistics() })
}

struct Reducer<'a> {
    tester: &'a Tester<'a>,
    scratch: &'a Path,
    jobs: usize,
    best: Mutex<Modules>,
    improved: &'a (dyn Fn(&Modules) -> Result<(), Error> + Sync),
}

#[derive(Clone, Copy, PartialEq)]
enum ScriptStep {
    /// As a program of playc's.
    Tree,
    /// Only the edits of the text that drop the most for a test.
    Coarse,
    Text,
}

impl Reducer<'_> {
    fn best(&self) -> Modules {
        self.best.lock().expect("no holder panics").clone()
    }

    /// Edits each file in each way, until none of that helps.
    fn settle(&self) -> Result<BTreeSet<Way>, Error> {
        let (input, mut ways) = (self.best(), BTreeSet::new());
        // Most of a large program goes with a few imports, and until then every test is slow.
        if input.all().len() > 1 {
            self.take_step(&input.entry().path, ScriptStep::Tree, &mut ways)?;
            for module in input.all().take_while(|_| !interrupt::requested()) {
                self.take_step(&module.path, ScriptStep::Coarse, &mut ways)?;
            }
        }
        let steps: Vec<_> = input
            .all()
            .flat_map(|module| [(&module.path, ScriptStep::Tree), (&module.path, ScriptStep::Text)])
            .collect();
        let mut fruitless = 0;
        for &(path, step) in steps.iter().cycle() {
            let trust = self.tester.statistics().attempts;
            let has_helped = self.take_step(path, step, &mut ways)?;
            fruitless = if has_helped { usize::from(step == ScriptStep::Text) } else { fruitless + 1 };
            if fruitless == steps.len() {
                self.tester.recheck()?;
            }
            // What a test rejected before it was seen to be flaky gets another chance.
            if self.tester.statistics().attempts != trust {
                fruitless = 0;
            }
            if fruitless == steps.len() || interrupt::requested() {
                break;
            }
        }
        Ok(ways)
    }

    /// Says whether it helped. A way is worth telling if it did, or if there is no other to tell.
    fn take_step(&self, path: &Path, step: ScriptStep, ways: &mut BTreeSet<Way>) -> Result<bool, Error> {
        let before = self.best();
        let Some(module) = before.reached().into_iter().find(|module| module.path == path) else { return Ok(false) };
        self.step(&before, module, step)?;
        let has_helped = self.best() != before;
        if has_helped || step == ScriptStep::Text && ways.is_empty() {
            ways.insert(if step == ScriptStep::Tree { Way::Program } else { Way::of_text(path, &module.text) });
        }
        Ok(has_helped)
    }

    fn step(&self, base: &Modules, module: &InputFile, step: ScriptStep) -> Result<(), Error> {
        let (path, source) = (&*module.path, &*module.text);
        let keeps_specifiers = step != ScriptStep::Tree && !module.imports.is_empty();
        let test = |text: &str, _: Option<&Subject>| {
            let is_redirected = keeps_specifiers && module.is_redirected_in(text);
            Ok(!is_redirected && self.tester.accepts(Some(&base.with_text(path, text)))?)
        };
        let improved = |text: &str| self.offer(base.with_text(path, text), path);
        let control = Control { jobs: self.jobs, most_tests: usize::MAX, improved: &improved, ..Control::PLAIN };
        if step != ScriptStep::Tree {
            // A race would make any test flaky. Otherwise the test alone says what is valid.
            let may_race = module.imports.is_empty() && source.contains("parallel(");
            let fuel = if may_race { base.program(module, self.scratch)?.and_then(fuel_of) } else { None };
            let edit = if step == ScriptStep::Coarse { text::thin } else { text::edit };
            return edit(&mut Search::new(source.into(), path, fuel, &test, &control)?);
        }
        let Some(program) = base.program(module, self.scratch)? else { return Ok(()) };
        let printed = print(&program);
        let mut search = Search::new(source.into(), path, fuel_of(program), &test, &control)?;
        if !search.adopt(printed)? {
            return Ok(());
        }
        tree::edit(&mut search)?;
        // The printed form is roomy, so a gain may only show without its layout.
        let (compact, replaced) =
            (text::compacted(path, &search.best), base.bytes() - base.with_text(path, "").bytes());
        if search.best.len() >= replaced && compact.len() < replaced {
            search.adopt(compact)?;
        }
        Ok(())
    }

    /// Keeps a program that has passed the test, if it is the smallest yet.
    fn offer(&self, candidate: Modules, edited: &Path) -> Result<(), Error> {
        let rank = |modules: &Modules| {
            let size: usize = modules.reached().iter().map(|module| module.text.len()).sum();
            (size, modules.all().find(|module| module.path == edited).map(|module| module.text.clone()))
        };
        if rank(&candidate) < rank(&self.best()) {
            (self.improved)(&candidate)?;
            *self.best.lock().expect("no holder panics") = candidate;
        }
        Ok(())
    }
}

/// What the oracle spends on a program, if it finds the answer soon.
fn fuel_of(program: Program) -> Option<Fuel> {
    Subject::new(program, &Options::metered(), None).ok().map(|subject| subject.outcome.fuel_used)
}
