//! The search for a smaller program that a test still accepts.
//!
//! A candidate must be strictly smaller than the best so far, so the search ends. Parallel jobs test the candidates that
//! would come next if all before them were rejected, and the first to be accepted wins, so their number does not change
//! the result.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use playc_oracle::{Fuel, Options};
use playc_syntax::ast::Program;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Control;
use super::runs::Runs;
use crate::subject::{Subject, parse};
use crate::{Error, workers};

/// Reducing a deadlock waits for dozens of them. The result is tested again with the usual patience.
const CANDIDATE_STALL: Duration = Duration::from_millis(200);

/// In lines. A shorter one is near its end, where progress is slow anyway.
const LONG_PROGRAM: usize = 60;

/// Whether a text is still of interest. It comes with the oracle's run, unless the original had no answer either.
pub type CandidateTest<'a> = &'a (dyn Fn(&str, Option<&Subject>) -> Result<bool, Error> + Sync);

/// One kind of edit, with its numbered opportunities in the best text so far.
pub(super) trait Proposer {
    /// Looks at the best text, and counts the opportunities.
    fn survey(&mut self, search: &Search) -> usize;

    /// The result of taking these, unless it is no smaller or plainly broken.
    fn propose(&self, taken: Range<usize>) -> Option<Candidate>;

    /// Hears that this one cannot be taken, even alone.
    fn refuse(&mut self, _opportunity: usize) {}
}

pub(super) struct Candidate {
    pub text: String,
    /// Its tree, if that is at hand.
    pub program: Option<Program>,
}

pub(super) struct Search<'a> {
    pub best: String,
    /// The file that candidates are parsed as.
    pub path: &'a Path,
    /// What the oracle spent on the best so far, if candidates must have an answer.
    pub fuel: Option<Fuel>,
    /// How many candidates the test has judged.
    pub tests: usize,
    test: CandidateTest<'a>,
    control: &'a Control<'a>,
    /// There is none for one job.
    pool: Option<rayon::ThreadPool>,
    /// When the text last lost a fifth of its length.
    milestone: Milestone,
    rejected: FxHashSet<u64>,
    hasher: RandomState,
}

struct Milestone {
    tests: usize,
    length: usize,
}

enum CandidateVerdict {
    /// The oracle finds no single answer, so the test was not asked.
    Unfit,
    Rejected,
    Accepted(Option<Fuel>),
}

impl<'a> Search<'a> {
    pub fn new(
        best: String,
        path: &'a Path,
        fuel: Option<Fuel>,
        test: CandidateTest<'a>,
        control: &'a Control<'a>,
    ) -> Result<Self, Error> {
        let pool = (control.jobs > 1).then(|| workers::pool_of(control.jobs)).transpose()?;
        let (rejected, hasher) = Default::default();
        let milestone = Milestone { tests: 0, length: best.len() };
        Ok(Self { best, path, fuel, tests: 0, test, control, pool, milestone, rejected, hasher })
    }

    pub fn is_over(&self) -> bool {
        self.tests >= self.control.most_tests || self.control.must_stop() || self.is_stalled()
    }

    pub fn is_stalled(&self) -> bool {
        self.tests - self.milestone.tests >= self.control.patience && self.best.lines().nth(LONG_PROGRAM).is_some()
    }

    /// Tries all of an edit's opportunities, first split into so many runs. Says whether it found anything smaller.
    pub fn sweep(&mut self, first_runs: usize, proposer: &mut impl Proposer) -> Result<bool, Error> {
        if self.is_over() {
            return Ok(false);
        }
        let mut count = proposer.survey(self);
        let (mut runs, mut improved) = (Runs::new(count.div_ceil(first_runs)), false);
        while runs.next(count).is_some() && !self.is_over() {
            let (mut tried, mut batch) = (Vec::new(), Vec::new());
            while let Some(run) = runs.next(count).filter(|_| batch.len() < self.control.jobs && !self.is_over()) {
                let candidate = proposer.propose(run.clone()).filter(|it| !self.was_rejected(&it.text));
                batch.extend(candidate.map(|candidate| (tried.len(), candidate)));
                tried.push((runs, run.clone()));
                runs = runs.rejected(&run);
            }
            let accepted = self.accept_first(batch)?;
            let refused = tried[..accepted.unwrap_or(tried.len())].iter().filter(|(_, run)| run.len() == 1);
            refused.for_each(|(_, run)| proposer.refuse(run.start));
            if let Some((before, run)) = accepted.map(|index| &tried[index]) {
                (runs, count, improved) = (before.accepted(run), proposer.survey(self), true);
            }
        }
        Ok(improved)
    }

    /// Makes this the best so far if the test accepts it, whatever its size.
    pub fn adopt(&mut self, text: String) -> Result<bool, Error> {
        Ok(!self.was_rejected(&text) && self.accept_first(vec![(0, Candidate { text, program: None })])?.is_some())
    }

    /// Asks the test about a text, and leaves the best as it is.
    pub fn probe(&mut self, text: &str) -> Result<bool, Error> {
        self.tests += 1;
        Ok(matches!(self.judge(text, None)?, CandidateVerdict::Accepted(_)))
    }

    fn was_rejected(&self, text: &str) -> bool {
        self.rejected.contains(&self.hasher.hash_one(text))
    }

    /// Gives the number that came with the accepted candidate.
    fn accept_first(&mut self, batch: Vec<(usize, Candidate)>) -> Result<Option<usize>, Error> {
        let judge = |(number, Candidate { text, program })| (number, self.judge(&text, program), text);
        let verdicts: Vec<_> = match &self.pool {
            Some(pool) => pool.install(|| batch.into_par_iter().map(judge).collect()),
            None => batch.into_iter().map(judge).collect(),
        };
        for (number, verdict, text) in verdicts {
            // One job would not have come this far.
            if self.tests >= self.control.most_tests || self.is_stalled() {
                break;
            }
            match verdict? {
                CandidateVerdict::Accepted(fuel) => {
                    (self.best, self.fuel, self.tests) = (text, fuel, self.tests + 1);
                    if 5 * self.best.len() <= 4 * self.milestone.length {
                        self.milestone = Milestone { tests: self.tests, length: self.best.len() };
                    }
                    (self.control.improved)(&self.best)?;
                    return Ok(Some(number));
                }
                CandidateVerdict::Rejected => {
                    self.tests += usize::from(self.rejected.insert(self.hasher.hash_one(&*text)))
                }
                CandidateVerdict::Unfit => {}
            }
        }
        Ok(None)
    }

    fn judge(&self, text: &str, program: Option<Program>) -> Result<CandidateVerdict, Error> {
        let mut subject = None;
        // A program with one answer must keep one: it may not start to race, or to loop without end.
        if self.fuel.is_some() {
            let program = program.map_or_else(|| parse(self.path, text), Ok);
            let Ok(mut ran) = program.and_then(|it| Subject::new(it, &self.options(), None)) else {
                return Ok(CandidateVerdict::Unfit);
            };
            ran.stall = CANDIDATE_STALL;
            subject = Some(ran);
        }
        let is_accepted = (self.test)(text, subject.as_ref())?;
        Ok(if is_accepted {
            CandidateVerdict::Accepted(subject.map(|it| it.outcome.fuel_used))
        } else {
            CandidateVerdict::Rejected
        })
    }

    /// Little more fuel than the best so far needs, since many edits make a loop endless.
    pub fn options(&self) -> Options {
        let ample = |used: Fuel| Fuel {
            steps: 2 * used.steps + 20_000,
            bytes: 2 * used.bytes + (1 << 20),
            depth: used.depth + 50,
        };
        Options { fuel: Some(self.fuel.map_or(Fuel::DEFAULT, ample)), ..Options::default() }
    }
}
