//! Campaigns: many generated programs, and a folder that holds what they showed.
//!
//! Results are counted in the order of the programs, so a summary always describes an unbroken run of first programs.
//! Its count of programs is therefore the place to resume from, and no number of jobs can change it.

mod descent;
pub mod evidence;
pub mod examine;
pub mod finding;
pub mod folder;
pub mod known;
mod ledger;
pub mod merge;
mod migrate;
pub mod report;
mod schedule;
mod stints;
pub mod summary;
mod tally;
mod timeline;
mod twin;
pub mod witness;

#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use examine::Examiner;
use finding::Finding;
use folder::{Folder, refusal};
use known::Known;
use ledger::Ledger;
use schedule::Schedule;
use summary::{Identity, Shard, Summary};

use crate::Error;
use crate::mutate::corpus::Corpus;
use crate::mutate::kept::Kept;
use crate::recipe::Recipe;
use crate::runner::Runner;
use crate::variant::Setup;
use crate::workers::{self, Workers};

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
    pub(crate) corpus: Arc<Corpus>,
    pub(crate) setup: Setup,
    /// The words of the only variant to try.
    pub(crate) variant: Option<String>,
    pub(crate) known: Known,
    /// Whether Node, if it is there, gets a share of the programs.
    pub(crate) wants_witness: bool,
}

pub(crate) enum Event<'a> {
    Counted(&'a Summary),
    Found(&'a Finding),
}

/// The compiler's version, and which build of it this is.
pub fn build() -> String {
    format!("playc {}", playc::internals::version())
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
            corpus: Arc::default(),
            setup: Setup::default(),
            variant: None,
            known: Known::default(),
            wants_witness: true,
        }
    }

    /// Needs `as`, `ld` and `cc` on `PATH`. Findings are no error: they are in the summary.
    ///
    /// Each job is a fork of the calling process, so that a crash of the compiler is a finding like any other.
    pub fn run(&self) -> Result<Summary, Error> {
        self.run_observed(&mut |_| {})
    }

    pub(crate) fn run_observed(&self, observe: &mut dyn FnMut(Event)) -> Result<Summary, Error> {
        let started = Instant::now();
        let Self { shard, ref recipe, ref setup, jobs, .. } = *self;
        let only = self.variant.as_deref().map(|words| setup.variant(words)).transpose()?;
        // A mistyped command must not become part of the folder's identity.
        Runner::new(setup.clone()).try_out(only.as_ref())?;
        let witness = (self.wants_witness && only.is_none() && setup.against.is_none()).then(witness::find).flatten();
        let has_witness = witness.is_some();

        let (folder, summary) = self.open(only.as_ref().map(|only| setup.describe(only)))?;
        let scratch = std::path::absolute(folder.scratch()).map_err(Error::file("find", &self.folder))?;
        let mut ledger = Ledger::new(folder, summary, self.known.clone(), witness, started);
        ledger.keep(&self.corpus.kept);
        ledger.keep(&Kept::of_campaign(&self.folder)?);
        ledger.save()?;
        observe(Event::Counted(&ledger.summary));

        let deadline = self.time.and_then(|time| ledger.deadline(time));
        let hire = || Examiner {
            has_witness,
            corpus: Arc::clone(&self.corpus),
            only: only.clone(),
            deadline,
            ..Examiner::new(setup, &scratch, recipe)
        };
        let unstarted = ledger.summary.programs..self.programs.map_or(u64::MAX, |programs| shard.share_of(programs));
        let (workers, coroner) = (Workers::new(jobs, &hire), hire());
        Schedule { ledger: &mut ledger, workers, coroner, shard, jobs: jobs.get(), unstarted, observe }.run()?;
        ledger.summary.cut_short = crate::process::interrupt::requested();
        ledger.save()?;
        Ok(ledger.summary)
    }

    fn open(&self, variant: Option<String>) -> Result<(Folder, Summary), Error> {
        let (folder, earlier) = Folder::claim(&self.folder)?;
        let identity = Identity {
            seed: self.seed.or(earlier.as_ref().map(|summary| summary.campaign.seed)).unwrap_or_else(random_seed),
            recipe: self.recipe.clone(),
            inject: self.setup.fault.map(|fault| fault.name.into()),
            fast_math: self.setup.fast_math,
            against: self.setup.against.clone(),
            variant,
            corpus: self.corpus.digest(),
            compiler: build(),
        };
        let shards = self.shard.into();
        let mut summary = earlier.unwrap_or_else(|| Summary::new(identity.clone(), Clone::clone(&shards)));
        let other_shards = || (summary.shards != shards).then(|| format!("it holds {}, not {shards}", summary.shards));
        if let Some(difference) = summary.campaign.difference_from(&identity).or_else(other_shards) {
            return Err(refusal(&self.folder, &format!("belongs to another campaign: {difference}")));
        }
        summary.list_what_this_build_has();
        summary.cut_short = true;
        Ok((folder, summary))
    }
}

pub fn random_seed() -> u64 {
    fastrand::u32(..).into()
}
