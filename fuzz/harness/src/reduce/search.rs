//! The search for a smaller program that a test still accepts.
//!
//! Each edit's opportunities are tried in runs, which halve until they are single. A candidate must be strictly smaller
//! than the best so far, so the search ends. Parallel jobs test the candidates that would come next if all before them
//! were rejected, and the first to be accepted wins, so their number does not change the result.

use std::hash::{BuildHasher, RandomState};
use std::iter::successors;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use playc_oracle::{Fuel, Options};
use playc_syntax::ast::Program;
use playc_syntax::on_large_stack;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Control;
use super::edits::{Draft, EDITS, Edit, FINISHING_EDITS, weight};
use crate::Error;
use crate::guard::guarded;
use crate::subject::{Subject, parse};

/// A line weighs as much as two operators.
const LINE_WEIGHT: usize = 4;
/// After the first round, long runs seldom go at once.
const LATER_RUNS: usize = 16;
/// Reducing a deadlock waits for dozens of them. The result is tested again with the usual patience.
const CANDIDATE_STALL: Duration = Duration::from_millis(200);

/// Whether a text is still of interest. It comes with the oracle's run, unless the original had no answer either.
pub type Test<'a> = &'a (dyn Fn(&str, Option<&Subject>) -> Result<bool, Error> + Sync);

/// Takes some opportunities, and gives the text and how many there were.
type Proposer<'a> = Box<dyn Fn(Range<usize>) -> (String, usize) + Sync + 'a>;

pub struct Search<'a> {
    pub best: String,
    /// How many candidates the test has judged.
    pub tests: usize,
    test: Test<'a>,
    control: &'a Control<'a>,
    /// The file that candidates are parsed as.
    path: &'a Path,
    size: usize,
    /// What the oracle spent on the best so far, if it found an answer.
    fuel: Option<Fuel>,
    rejected: FxHashSet<u64>,
    hasher: RandomState,
}

enum Verdict {
    /// Not smaller, not valid, or known already.
    Skipped,
    Rejected,
    Accepted {
        size: usize,
        fuel: Option<Fuel>,
    },
}

impl<'a> Search<'a> {
    pub fn new(text: String, path: &'a Path, fuel: Option<Fuel>, test: Test<'a>, control: &'a Control<'a>) -> Self {
        let (size, _) = measure(path, &text);
        let (rejected, hasher) = Default::default();
        Self { best: text, tests: 0, test, control, path, size, fuel, rejected, hasher }
    }

    /// Edits the syntax tree until no edit helps.
    pub fn edit_tree(&mut self) -> Result<(), Error> {
        let mut fruitless = 0;
        for (turn, &edit) in EDITS.iter().cycle().enumerate() {
            let runs = if turn < EDITS.len() { edit.runs } else { edit.runs.max(LATER_RUNS) };
            fruitless = if self.sweep(runs, |this| this.tree_proposer(edit))? { 0 } else { fruitless + 1 };
            if fruitless == EDITS.len() {
                break;
            }
        }
        FINISHING_EDITS.iter().try_for_each(|&edit| self.sweep(edit.runs, |this| this.tree_proposer(edit)).map(drop))
    }

    /// Drops lines until none can go: all that is possible where the text has no tree, or matters as it is written.
    pub fn edit_lines(&mut self) -> Result<(), Error> {
        while self.sweep(2, Self::line_proposer)? {}
        Ok(())
    }

    fn tree_proposer(&self, edit: Edit) -> Proposer<'static> {
        let Ok(program) = parse(self.path, &self.best) else { return Box::new(|_| (String::new(), 0)) };
        let outcome = guarded("oracle", || playc_oracle::run(&program, &Options { observe: true, ..self.options() }));
        let draft = Draft::new(&program, &outcome.unwrap_or_default().observations);
        Box::new(move |taken| draft.edited(edit, taken))
    }

    fn line_proposer(&self) -> Proposer<'static> {
        let text = self.best.clone();
        Box::new(move |dropped| {
            let kept = text.split_inclusive('\n').enumerate().filter(|(index, _)| !dropped.contains(index));
            (kept.map(|(_, line)| line).collect(), text.lines().count())
        })
    }

    /// Says whether it found anything smaller.
    fn sweep(&mut self, runs: usize, proposer: impl Fn(&Self) -> Proposer<'static>) -> Result<bool, Error> {
        let mut propose = proposer(self);
        let mut count = propose(0..0).1;
        let (mut next, mut improved) = (run_at(0, count.div_ceil(runs), count), false);
        while next.is_some() && self.tests < self.control.most_tests && !self.control.must_stop() {
            let after = |run: &Range<usize>| run_at(run.end, run.len(), count);
            let batch: Vec<_> = successors(next, after).take(self.control.jobs).collect();
            next = batch.last().and_then(after);
            if let Some(run) = self.accept_first(&batch, &propose)? {
                propose = proposer(self);
                count = propose(0..0).1;
                (next, improved) = (run_at(run.start, run.len(), count), true);
            }
        }
        Ok(improved)
    }

    fn accept_first(&mut self, batch: &[Range<usize>], propose: &Proposer) -> Result<Option<Range<usize>>, Error> {
        let judge = |run: &Range<usize>| {
            on_large_stack(|| {
                let (text, _) = propose(run.clone());
                self.judge(&text).map(|verdict| (text, verdict))
            })
        };
        let verdicts: Vec<_> =
            if let [only] = batch { vec![judge(only)] } else { batch.par_iter().map(judge).collect() };
        for (run, verdict) in batch.iter().zip(verdicts) {
            match verdict? {
                (text, Verdict::Accepted { size, fuel }) => {
                    (self.best, self.size, self.fuel, self.tests) = (text, size, fuel, self.tests + 1);
                    (self.control.improved)(&self.best)?;
                    return Ok(Some(run.clone()));
                }
                (text, Verdict::Rejected) => {
                    self.tests += usize::from(self.rejected.insert(self.hasher.hash_one(text)))
                }
                (_, Verdict::Skipped) => {}
            }
        }
        Ok(None)
    }

    fn judge(&self, text: &str) -> Result<Verdict, Error> {
        if self.rejected.contains(&self.hasher.hash_one(text)) {
            return Ok(Verdict::Skipped);
        }
        let (size, program) = measure(self.path, text);
        if (size, text.len(), text) >= (self.size, self.best.len(), &self.best) {
            return Ok(Verdict::Skipped);
        }
        // A program with one answer must keep one: it may not start to race, or to loop without end.
        let subject = match (self.fuel, program) {
            (None, _) => None,
            (Some(_), None) => return Ok(Verdict::Skipped),
            (Some(_), Some(program)) => match Subject::new(program, &self.options(), None) {
                Ok(mut subject) => {
                    subject.stall = CANDIDATE_STALL;
                    Some(subject)
                }
                Err(_) => return Ok(Verdict::Skipped),
            },
        };
        let is_accepted = (self.test)(text, subject.as_ref())?;
        let fuel = subject.map(|subject| subject.outcome.fuel_used);
        Ok(if is_accepted { Verdict::Accepted { size, fuel } } else { Verdict::Rejected })
    }

    /// Little more fuel than the best so far needs, since many edits make a loop endless.
    fn options(&self) -> Options {
        let ample = |used: Fuel| Fuel {
            steps: 2 * used.steps + 20_000,
            bytes: 2 * used.bytes + (1 << 20),
            depth: used.depth + 50,
        };
        Options { fuel: Some(self.fuel.map_or(Fuel::DEFAULT, ample)), ..Options::default() }
    }
}

/// The run that starts here, or else the first of the next shorter length.
fn run_at(start: usize, length: usize, count: usize) -> Option<Range<usize>> {
    match length.min(count) {
        _ if start < count => Some(start..start + length),
        0 | 1 => None,
        2 | 3 => Some(0..1),
        length => Some(0..length.div_ceil(2)),
    }
}

fn measure(path: &Path, text: &str) -> (usize, Option<Program>) {
    let program = parse(path, text).ok();
    (LINE_WEIGHT * text.lines().count() + program.as_ref().map_or(text.len(), weight), program)
}
