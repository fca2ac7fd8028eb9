//! Campaigns: many generated programs, and a folder that holds what they showed.
//!
//! Results are counted in the order of the programs, so a summary always describes an unbroken run of first programs.
//! Its count of programs is therefore the place to resume from, and no number of jobs can change it.

mod evidence;
mod examine;
pub mod folder;
pub mod merge;
pub mod report;
pub mod summary;
mod tally;
mod timeline;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use examine::{Examined, Failed};
use folder::{Folder, refusal};
use summary::{Finding, Identity, Shard, Summary};
use timeline::Point;

use crate::Error;
use crate::process::interrupt;
use crate::recipe::{Recipe, program_seed};
use crate::runner::Runner;
use crate::variant::Setup;
use crate::workers::{self, Stuck, Workers};

const SAVE_EVERY: Duration = Duration::from_secs(1);
/// For each line of a program: the processor time after which the compiler counts as hung.
const PATIENCE: Duration = Duration::from_secs(1);

/// What `playfuzz run` does. Running it again on the same folder resumes it.
#[derive(Clone, Debug)]
pub struct Campaign {
    /// By default that of the campaign in the folder, or else a random one.
    pub seed: Option<u64>,
    /// It ends when it has checked this many programs, earlier runs included.
    pub programs: Option<u64>,
    /// It ends when it has run for this long, earlier runs included.
    pub time: Option<Duration>,
    /// By default one for each processor.
    pub jobs: NonZeroUsize,
    pub(crate) folder: PathBuf,
    pub(crate) shard: Shard,
    pub(crate) recipe: Recipe,
    pub(crate) setup: Setup,
}

pub(crate) enum Event<'a> {
    Counted(&'a Summary),
    Found(&'a Finding),
}

pub fn compiler_version() -> String {
    format!("playc {}", env!("CARGO_PKG_VERSION"))
}

impl Campaign {
    /// A campaign of 1,000 programs that keeps its results in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            seed: None,
            programs: Some(1000),
            time: None,
            jobs: workers::processors(),
            folder: folder.into(),
            shard: Shard::WHOLE,
            recipe: Recipe::default(),
            setup: Setup::default(),
        }
    }

    /// Needs `as`, `ld` and `cc` on `PATH`. Findings are no error: they are in the summary.
    pub fn run(&self) -> Result<Summary, Error> {
        self.run_observed(&mut |_| {})
    }

    pub(crate) fn run_observed(&self, observe: &mut dyn FnMut(Event)) -> Result<Summary, Error> {
        let mut ledger = self.open()?;
        ledger.settle()?;
        observe(Event::Counted(&ledger.summary));
        let Self { shard, recipe, .. } = *self;
        let (seed, runner) = (ledger.summary.campaign.seed, Arc::clone(&ledger.runner));
        let seed_at = move |position| program_seed(seed, shard.program(position));
        let positions = ledger.summary.programs..self.programs.map_or(u64::MAX, |programs| shard.share_of(programs));
        let work = move |position| examine::examine(&runner, recipe, seed_at(position));
        let mut workers = Workers::new(self.jobs, PATIENCE * recipe.size.max(60), positions, work)?;
        loop {
            if interrupt::requested() || self.time.is_some_and(|time| ledger.seconds() >= time.as_secs_f64()) {
                workers.wind_down();
            }
            let Some((position, result)) = workers.next() else { break };
            let examined = result.unwrap_or_else(|Stuck| Ok(examine::stuck(&self.setup, recipe, seed_at(position))))?;
            ledger.enter(shard.program(position), examined, observe)?;
        }
        ledger.save()?;
        Ok(ledger.summary)
    }

    fn open(&self) -> Result<Ledger, Error> {
        let (folder, earlier) = Folder::claim(&self.folder)?;
        let identity = Identity {
            seed: self.seed.or(earlier.as_ref().map(|summary| summary.campaign.seed)).unwrap_or_else(random_seed),
            recipe: self.recipe,
            inject: self.setup.fault.map(|fault| fault.name.into()),
            fast_math: self.setup.fast_math,
            against: self.setup.against.clone(),
            compiler: compiler_version(),
        };
        let shards = self.shard.into();
        let summary = earlier.unwrap_or_else(|| Summary::new(identity.clone(), Clone::clone(&shards)));
        let other_shards = || (summary.shards != shards).then(|| format!("it holds {}, not {shards}", summary.shards));
        if let Some(difference) = summary.campaign.difference_from(&identity).or_else(other_shards) {
            return Err(refusal(&self.folder, &format!("belongs to another campaign: {difference}")));
        }
        let mut runner = Runner::new(self.setup.clone());
        runner.scratch = std::path::absolute(folder.scratch()).map_err(Error::file("find", &self.folder))?;
        let (earlier_seconds, now) = (summary.timeline.seconds(), Instant::now());
        Ok(Ledger { folder, runner: Arc::new(runner), summary, earlier_seconds, started: now, saved: now })
    }
}

pub fn random_seed() -> u64 {
    fastrand::u32(..).into()
}

/// Keeps the summary, and the folder in step with it.
struct Ledger {
    folder: Folder,
    runner: Arc<Runner>,
    summary: Summary,
    earlier_seconds: f64,
    started: Instant,
    saved: Instant,
}

impl Ledger {
    fn seconds(&self) -> f64 {
        self.earlier_seconds + self.started.elapsed().as_secs_f64()
    }

    fn enter(&mut self, program: u64, examined: Examined, observe: &mut dyn FnMut(Event)) -> Result<(), Error> {
        self.summary.count(&examined.tally, examined.executions);
        if let Some(failed) = examined.failed {
            match self.summary.finding_with(&failed.cause) {
                Some(known) => known.count += 1,
                None => self.open_finding(program, *failed, observe)?,
            }
        }
        observe(Event::Counted(&self.summary));
        if self.saved.elapsed() < SAVE_EVERY { Ok(()) } else { self.save() }
    }

    fn open_finding(&mut self, program: u64, failed: Failed, observe: &mut dyn FnMut(Event)) -> Result<(), Error> {
        let Failed { source, failure, cause, is_reducible } = failed;
        let mut finding = Finding {
            kind: failure.kind,
            passes: cause.passes,
            count: 1,
            reproducer: PathBuf::new(),
            detail: cause.detail,
            program,
            seed: program_seed(self.summary.campaign.seed, program),
            variant: String::new(),
            pending: is_reducible,
        };
        observe(Event::Found(&finding));
        evidence::save(&self.folder, &self.runner, &mut finding, &source, &failure)?;
        self.summary.findings.push(finding);
        self.settle()
    }

    /// Saves, and then explains the findings that are pending.
    fn settle(&mut self) -> Result<(), Error> {
        self.save()?;
        while let Some(finding) = self.summary.findings.iter_mut().find(|finding| finding.pending)
            && !interrupt::requested()
        {
            evidence::explain(&self.folder, &self.runner, finding)?;
            self.save()?;
        }
        Ok(())
    }

    fn save(&mut self) -> Result<(), Error> {
        let failures = self.summary.findings.iter().map(|finding| finding.count).sum();
        let seconds = (self.seconds() * 1e3).round() / 1e3;
        self.summary.timeline.record(Point { seconds, programs: self.summary.programs, failures });
        self.saved = Instant::now();
        self.folder.save(&self.summary)
    }
}
