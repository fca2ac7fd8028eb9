//! `playfuzz check` and `playfuzz recheck`: a verdict on each of many programs.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::Serialize;

use super::arguments::{Check, Recheck};
use super::exhibits::{self, Exhibit};
use super::verdict::ExitVerdict;
use super::{FOUND, print, print_json};
use crate::Error;
use crate::runner::Runner;
use crate::variant::Setup;
use crate::workers::{InOrder, Worker, Workers};

/// The processor time after which the compiler counts as hung.
const PATIENCE: Duration = Duration::from_secs(600);

pub fn check(Check { paths, variant, reference, json, common }: &Check) -> Result<u8, Error> {
    let exhibits = exhibits::programs(paths, &common.setup(), variant.as_deref())?;
    judge(&exhibits, reference.words.as_deref(), common.jobs(), *json)
}

pub fn recheck(Recheck { folders, against, reference, json, jobs }: &Recheck) -> Result<u8, Error> {
    let mut exhibits = exhibits::findings(folders)?;
    for setup in exhibits.iter_mut().map(|exhibit| &mut exhibit.setup).filter(|setup| setup.against.is_some()) {
        setup.against = against.clone().or(setup.against.take());
    }
    judge(&exhibits, reference.words.as_deref(), jobs.count(), *json)
}

/// What `--json` prints.
#[derive(Default, Serialize)]
struct FileOutcome<'a> {
    agreed: u64,
    skipped: u64,
    failed: u64,
    executions: u64,
    results: Vec<FileRow<'a>>,
}

#[derive(Serialize)]
struct FileRow<'a> {
    file: String,
    /// Of the finding that was replayed.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(flatten)]
    verdict: ExitVerdict,
}

fn judge(exhibits: &[Exhibit], reference: Option<&str>, jobs: NonZeroUsize, json: bool) -> Result<u8, Error> {
    let hire = || Judge { exhibits, reference, runners: Vec::new() };
    hire().try_out()?;
    let (mut workers, mut verdicts) = (Workers::new(jobs, &hire), InOrder::from(0));
    let (mut unstarted, mut outcome) = (0..exhibits.len(), FileOutcome::default());
    while outcome.results.len() < exhibits.len() {
        while workers.has_room()
            && let Some(index) = unstarted.next()
        {
            workers.give(index, PATIENCE)?;
        }
        if let Some((index, fate)) = workers.wait()? {
            verdicts.push(index as u64, fate.unwrap_or_else(|death| (0, ExitVerdict::of_breakdown(death))));
        }
        while let Some((index, (file, verdict))) = verdicts.pop() {
            let Exhibit { files, id, .. } = &exhibits[index as usize];
            let row = FileRow { file: files[file].display().to_string(), id: id.as_deref(), verdict };
            let passes = id.as_ref().map(|_| "no longer fails".into());
            if !json && let Some(remark) = row.verdict.remark().or(passes) {
                print(&format!("{}: {remark}\n", row.file))?;
            }
            outcome.add(row);
        }
    }
    let FileOutcome { agreed, skipped, failed, executions, .. } = outcome;
    if json {
        print_json(&outcome)?;
    } else {
        print(&format!("{agreed} agreed in {executions} native executions, {skipped} skipped, {failed} failed\n"))?;
    }
    Ok(if failed == 0 { 0 } else { FOUND })
}

impl<'a> FileOutcome<'a> {
    fn add(&mut self, row: FileRow<'a>) {
        match row.verdict {
            ExitVerdict::Agreed { executions, .. } => {
                self.agreed += 1;
                self.executions += executions;
            }
            ExitVerdict::Skipped { .. } => self.skipped += 1,
            ExitVerdict::Failed { .. } => self.failed += 1,
        }
        self.results.push(row);
    }
}

struct Judge<'a> {
    exhibits: &'a [Exhibit],
    reference: Option<&'a str>,
    /// One for each setup.
    runners: Vec<Runner>,
}

impl Judge<'_> {
    fn runner(&mut self, setup: &Setup) -> &Runner {
        let known = self.runners.iter().position(|runner| runner.setup.flags() == setup.flags());
        let index = known.unwrap_or_else(|| {
            self.runners.push(Runner::new(setup.clone()).with_reference(self.reference));
            self.runners.len() - 1
        });
        &self.runners[index]
    }

    /// A wrong call ends the command before any verdict.
    fn try_out(mut self) -> Result<(), Error> {
        for Exhibit { setup, variant, .. } in self.exhibits {
            let only = variant.as_deref().map(|words| setup.variant(words)).transpose()?;
            if self.runners.iter().all(|runner| runner.setup.flags() != setup.flags()) {
                self.runner(setup).try_out(only.as_ref())?;
            }
        }
        Ok(())
    }
}

impl Worker for Judge<'_> {
    /// The index of an exhibit.
    type Task = usize;
    /// With the index of the file that it is about.
    type Answer = (usize, ExitVerdict);

    fn work(&mut self, index: usize) -> Result<Self::Answer, Error> {
        let Exhibit { files, setup, variant, attempts, .. } = &self.exhibits[index];
        let only = variant.as_deref().map(|words| setup.variant(words)).transpose()?;
        let mut first = None;
        for (index, file) in files.iter().enumerate().cycle().take(attempts * files.len()) {
            match ExitVerdict::reach(self.runner(setup), file, only.as_ref())? {
                failed @ ExitVerdict::Failed { .. } => return Ok((index, failed)),
                verdict => _ = first.get_or_insert((index, verdict)),
            }
        }
        Ok(first.expect("an exhibit has a file"))
    }
}
