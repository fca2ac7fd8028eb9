//! Keeps a campaign's summary, and the folder in step with it.

use std::fs;
use std::time::{Duration, Instant};

use super::evidence::{BLAME, Explained, ORIGINAL, REDUCED};
use super::examine::{Examined, Failed, Task};
use super::finding::{Finding, provisional_id};
use super::folder::Folder;
use super::known::Known;
use super::stints::Stint;
use super::summary::Summary;
use super::timeline::Point;
use crate::Error;
use crate::mutate::kept::Kept;
use crate::triage::Certainty;

const SAVE_EVERY: Duration = Duration::from_secs(1);

pub struct Ledger {
    pub folder: Folder,
    pub summary: Summary,
    known: Known,
    /// The corpus, and whether the folder lacks some of it.
    kept: Kept,
    has_kept_more: bool,
    /// What this run adds for each program, but for the program's index.
    stint: Stint,
    /// How long earlier runs took.
    earlier: Duration,
    started: Instant,
    saved: Instant,
}

impl Ledger {
    pub fn new(folder: Folder, summary: Summary, known: Known, witness: Option<String>, started: Instant) -> Self {
        let stint = Stint { build: super::build(), witness, first: 0, step: summary.shards.count.into(), count: 1 };
        let earlier = Duration::try_from_secs_f64(summary.timeline.seconds()).unwrap_or_default();
        Self {
            folder,
            summary,
            known,
            kept: Kept::default(),
            has_kept_more: false,
            stint,
            earlier,
            started,
            saved: started,
        }
    }

    pub fn keep(&mut self, more: &Kept) {
        self.has_kept_more |= self.kept.join(more);
    }

    /// When the campaign will have run for this long, earlier runs included.
    pub fn deadline(&self, time: Duration) -> Option<Instant> {
        self.started.checked_add(time.saturating_sub(self.earlier))
    }

    /// Counts a program, and gives the finding that it opens, if it does.
    pub fn enter(&mut self, program: u64, examined: Examined) -> Result<Option<&Finding>, Error> {
        self.summary.count(&examined.tally, examined.executions);
        self.keep(&examined.kept);
        self.summary.builds.add(Stint { first: program, ..self.stint.clone() });
        let is_new = examined.failed.map_or(Ok(false), |failed| self.enter_failure(program, failed))?;
        if is_new || self.saved.elapsed() >= SAVE_EVERY {
            self.save()?;
        }
        Ok(self.summary.findings.last().filter(|_| is_new))
    }

    fn enter_failure(&mut self, program: u64, failed: Failed) -> Result<bool, Error> {
        let Failed { evidence, cause, certainty, is_reducible, by_witness } = failed;
        let seed = self.summary.campaign.program_seed(program);
        let id = match (certainty, is_reducible) {
            (Certainty::Final, _) => cause.id(),
            (Certainty::Telling, _) if self.summary.finding(&cause.id()).is_some() => cause.id(),
            (_, true) => provisional_id(seed),
            // No reduction will tell these apart, and a folder for each would be a flood.
            (_, false) => provisional_id(cause.id()),
        };
        let mut finding = Finding {
            provisional: id != cause.id(),
            id,
            kind: evidence.kind,
            passes: cause.passes,
            count: 1,
            reproducer: Default::default(),
            detail: cause.detail,
            program,
            seed,
            seeds: [seed].into(),
            variant: String::new(),
            pending: is_reducible,
            by_witness,
            known: false,
        };
        if let Some(same) = self.summary.finding(&finding.id) {
            same.absorb(&finding);
            return Ok(false);
        }
        evidence.store(&self.folder, &mut finding)?;
        self.summary.findings.push(finding);
        Ok(true)
    }

    /// The task of explaining the first pending finding that is not `taken`.
    pub fn next_explanation(&self, taken: impl Fn(u64) -> bool) -> Result<Option<Task>, Error> {
        let is_due = |finding: &&Finding| finding.pending && !taken(finding.program);
        let Some(finding) = self.summary.findings.iter().find(is_due) else { return Ok(None) };
        let path = self.folder.path.join(finding.folder()).join(ORIGINAL);
        let source = fs::read_to_string(&path).map_err(Error::file("read", &path))?;
        let &Finding { program, by_witness, .. } = finding;
        Ok(Some(Task::Explain { program, source, variant: finding.variant.clone(), by_witness }))
    }

    /// Takes the outcome of [`Self::next_explanation`]. A provisional finding gets its id, or joins the one that has it.
    pub fn explain(&mut self, program: u64, explained: Explained) -> Result<(), Error> {
        let findings = &mut self.summary.findings;
        // An earlier program with the same cause may have taken its place meanwhile.
        let Some(index) = findings.iter().position(|finding| finding.program == program) else { return Ok(()) };
        let finding = &mut findings[index];
        let home = self.folder.path.join(finding.folder());
        match explained {
            Explained::CutShort(best) => self.folder.write(finding.folder().join(REDUCED), best)?,
            Explained::Irreducible(reason) => {
                self.folder.write(finding.folder().join(BLAME), reason + "\n")?;
                finding.pending = false;
            }
            Explained::Reduced(evidence, cause) => {
                finding.pending = false;
                let Some(cause) = cause.filter(|_| finding.provisional) else {
                    evidence.store(&self.folder, finding)?;
                    return self.save();
                };
                let mut finding = findings.remove(index);
                finding.settle_on(cause);
                // The first program is the evidence, whichever reduction ends first.
                if let Some(earlier) = findings.iter_mut().find(|it| it.id == finding.id && it.program < program) {
                    earlier.absorb(&finding);
                } else {
                    self.folder.copy_in(&home, &finding.folder())?;
                    evidence.store(&self.folder, &mut finding)?;
                    if let Some(later) = findings.iter().position(|it| it.id == finding.id) {
                        finding.absorb(&findings.remove(later));
                    }
                    findings.insert(index, finding);
                }
                self.save()?;
                return fs::remove_dir_all(&home).map_err(Error::file("remove", &home));
            }
        }
        self.save()
    }

    pub fn save(&mut self) -> Result<(), Error> {
        let failures = self.summary.findings.iter().map(|finding| finding.count).sum();
        let seconds = ((self.earlier + self.started.elapsed()).as_secs_f64() * 1e3).round() / 1e3;
        self.summary.timeline.record(Point { seconds, programs: self.summary.programs, failures });
        self.known.mark(&mut self.summary);
        if std::mem::take(&mut self.has_kept_more) {
            self.kept.save(&self.folder)?;
        }
        self.saved = Instant::now();
        self.folder.save(&self.summary)
    }
}
