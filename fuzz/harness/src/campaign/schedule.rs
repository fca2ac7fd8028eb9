//! Hands a campaign's work to its jobs, and their answers to the ledger.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::Event;
use super::evidence::Explained;
use super::examine::{Answer, Examined, Examiner, Task};
use super::ledger::Ledger;
use super::summary::Shard;
use crate::Error;
use crate::failure::Behaviour;
use crate::process::interrupt;
use crate::workers::{InOrder, Workers};

/// For each line of a program: the processor time after which the compiler counts as hung.
const PATIENCE: Duration = Duration::from_secs(1);
/// A reduction compiles many programs.
const REDUCTION_PATIENCE: u32 = 10;
/// How long the tasks under way may go on after the deadline or Ctrl-C.
const GRACE: Duration = Duration::from_secs(2);
/// For each job, how many results may wait for an earlier one.
const BACKLOG: usize = 256;

pub struct Schedule<'a> {
    pub ledger: &'a mut Ledger,
    pub workers: Workers<'a, Examiner>,
    /// Describes the programs that a job died of.
    pub coroner: Examiner,
    pub shard: Shard,
    pub jobs: usize,
    /// The positions in the shard of the programs that no job has been given.
    pub unstarted: Range<u64>,
    pub observe: &'a mut dyn FnMut(Event),
}

impl Schedule<'_> {
    pub fn run(mut self) -> Result<(), Error> {
        let mut examined = InOrder::from(self.unstarted.start);
        // The first programs of the findings that this run has set out to explain.
        let mut taken = BTreeSet::new();
        let mut stopped: Option<Instant> = None;
        loop {
            let is_due = self.coroner.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if stopped.is_none() && (is_due || interrupt::requested()) {
                self.workers.interrupt();
                stopped = Some(Instant::now());
            }
            if stopped.is_none() {
                self.start_tasks(&mut taken, examined.waiting())?;
            }
            if self.workers.are_idle() || stopped.is_some_and(|since| since.elapsed() > GRACE) {
                return Ok(());
            }
            let ended = match self.workers.wait() {
                // A scheduler's signal reaches every process, and what they make of it says nothing about the compiler.
                _ if interrupt::requested() && stopped.is_none() => return Ok(()),
                ended => ended?,
            };
            match ended {
                None => {}
                Some((Task::Examine { position, .. }, Ok(Answer::Examined(result)))) => {
                    examined.push(position, *result)
                }
                Some((Task::Explain { program, .. }, Ok(Answer::Explained(result)))) => {
                    self.ledger.explain(program, result)?;
                }
                Some((_, Ok(_))) => unreachable!("an answer is of its task's kind"),
                Some((Task::Examine { position, seed }, Err(death))) => {
                    examined.push(position, self.coroner.died(seed, death)?);
                }
                Some((Task::Explain { program, .. }, Err(death))) => self.ledger.explain(program, lost(&death))?,
            }
            self.enter(&mut examined)?;
        }
    }

    /// Reductions come first, so that few failures wait for their ids.
    fn start_tasks(&mut self, taken: &mut BTreeSet<u64>, waiting: usize) -> Result<(), Error> {
        let patience = PATIENCE * self.coroner.recipe.size.max(60);
        while self.workers.has_room() {
            if let Some(task @ Task::Explain { program, .. }) =
                self.ledger.next_explanation(|it| taken.contains(&it))?
            {
                taken.insert(program);
                self.workers.give(task, patience * REDUCTION_PATIENCE)?;
            } else if waiting < BACKLOG * self.jobs
                && let Some(position) = self.unstarted.next()
            {
                let seed = self.ledger.summary.campaign.program_seed(self.shard.program(position));
                self.workers.give(Task::Examine { position, seed }, patience)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    fn enter(&mut self, examined: &mut InOrder<Examined>) -> Result<(), Error> {
        while let Some((position, result)) = examined.pop() {
            if let Some(finding) = self.ledger.enter(self.shard.program(position), result)? {
                (self.observe)(Event::Found(finding));
            }
        }
        (self.observe)(Event::Counted(&self.ledger.summary));
        Ok(())
    }
}

fn lost(death: &Behaviour) -> Explained {
    Explained::Irreducible(format!("The reduction ended with {}: {}", death.ending, death.stderr.trim_end()))
}
