//! A campaign's program that is a mutant: the heir of a line of descent.

use std::fs;
use std::path::PathBuf;

use playc_syntax::on_large_stack;

use super::examine::{Examined, Examiner, sized};
use super::tally::{Tally, once_each};
use crate::Error;
use crate::mutate::line::{Announce, LineOutcome, LineRecord, Lineage};
use crate::variant::Engine;

impl Examiner {
    pub fn descend(&self, seed: u64, announce: Announce) -> Result<(LineOutcome, LineRecord), Error> {
        let mut line = Lineage::new(&self.runner, &self.recipe, &self.corpus, seed, announce);
        line.only = self.only.as_ref();
        let outcome = on_large_stack(|| line.descend())?;
        Ok((outcome, line.record))
    }

    /// Where a job notes the mutant that it works on, in case it dies of it.
    pub fn latest_text_of(&self, seed: u64) -> PathBuf {
        self.runner.scratch.join(format!("mutant-{seed}.js"))
    }

    pub fn examine_mutant(&self, seed: u64) -> Result<Examined, Error> {
        let latest = self.latest_text_of(seed);
        let announce = |source: &str| fs::write(&latest, source).map_err(Error::file("write", &latest));
        let (outcome, record) = self.descend(seed, &announce)?;
        // The heir need not be the last child.
        if let LineOutcome::Heir(heir, _) = &outcome {
            announce(&heir.source)?;
        }
        let mut examined = match outcome {
            LineOutcome::Heir(heir, None) => self.compare(seed, &heir.source, &heir.subject, false)?,
            // An equivalent variant differs from its parent in the oracle.
            LineOutcome::Heir(heir, Some(failure)) if failure.variant.engine == Engine::Oracle => {
                let files = [(super::evidence::ORIGINAL.into(), heir.source.clone())];
                let failed = Some(self.recorded_failure(&files, &heir.subject, &failure)?);
                Examined { tally: sized(&heir.source), failed, ..Examined::default() }
            }
            LineOutcome::Heir(heir, Some(failure)) => {
                let failed = Some(super::examine::suspect(&self.runner, &heir.source, &heir.subject, &failure)?);
                Examined { tally: sized(&heir.source), failed, ..Examined::default() }
            }
            LineOutcome::Panicked(panic, source) => self.broke_down(&source, panic)?,
            LineOutcome::Extinct(reason, ancestor) => {
                Examined { tally: Tally { discards: once_each([reason]), ..sized(&ancestor) }, ..Examined::default() }
            }
        };
        // A line without an ancestor wrote nothing.
        _ = fs::remove_file(&latest);
        examined.tally.mutants = once_each([record.origin.name()]);
        examined.tally.screened = record.screened;
        Ok(Examined { executions: examined.executions + record.executions, kept: record.kept, ..examined })
    }
}
