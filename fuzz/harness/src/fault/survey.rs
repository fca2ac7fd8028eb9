//! How much processor time a default campaign takes to catch each waiver.
//!
//! A campaign for each would take hours. Here one campaign runs without any, and its clock stops after each comparison
//! while the same program and variants are tried with waivers. Two things keep that short:
//!
//! - A waiver is tried only where its condition decided a site. Elsewhere it changes nothing.
//! - Those that are still uncaught are waived together, and the group is halved only if it fails.
//!
//! A catch counts only for a waiver alone, in a comparison that agrees without it. One waiver may hide another in a
//! group, which can only make a time too long.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use playc::internals::tuning::Condition;
use playc_syntax::on_large_stack;

use crate::campaign::examine::Examiner;
use crate::campaign::witness;
use crate::failure::Kind;
use crate::process::usage::processor_time;
use crate::recipe::{Recipe, program_seed};
use crate::runner::{Comparison, Runner};
use crate::subject::Subject;
use crate::variant::{Setup, Variant};
use crate::{Error, mutate};

type Waiver = &'static Condition;

#[derive(Clone, Copy, Default)]
pub struct WaiverFate {
    /// The comparisons in which it decided a site, up to its catch.
    pub chances: u64,
    pub catch: Option<WaiverCatch>,
}

#[derive(Clone, Copy)]
pub struct WaiverCatch {
    /// The campaign's time so far, and that of the run that failed: a hang has to be waited for.
    pub after: Duration,
    /// Its number in the campaign.
    pub program: u64,
    pub kind: Kind,
}

impl WaiverCatch {
    /// Whether the compiler stopped at its own mistake, so that no run was needed to see it.
    pub fn is_by_compiler(self) -> bool {
        use Kind::*;
        matches!(self.kind, CompilerPanic | CompilerHang | VerifierError | BackEndError | AssemblerError)
    }
}

#[derive(Clone, Default)]
pub struct WaiverSurvey {
    pub fates: BTreeMap<Waiver, WaiverFate>,
    pub programs: u64,
    /// The seeds of the programs that fail without any waiver.
    pub failing: Vec<u64>,
    /// The processor time that was not the campaign's.
    paused: Duration,
}

impl WaiverSurvey {
    /// Ends once the campaign has used `limit`, or all are caught. `announce` hears of each catch as it is made.
    pub fn run(
        waivers: &[Waiver],
        seed: u64,
        limit: Duration,
        announce: fn(Waiver, WaiverCatch),
    ) -> Result<Self, Error> {
        let fates = waivers.iter().map(|&waiver| (waiver, WaiverFate::default())).collect();
        let shared = Arc::new(Mutex::new(Self { fates, paused: processor_time()?, ..Self::default() }));
        let (audited, judge) = (Arc::clone(&shared), Runner::new(Setup::default()));
        let mut examiner = Examiner::new(&Setup::default(), &std::env::temp_dir(), &Recipe::default());
        examiner.has_witness = witness::find().is_some();
        examiner.runner.audit = Some(Box::new(move |subject, variants, comparison| {
            let trial = WaiverTrial { runner: &judge, subject, variants };
            audited.lock().expect("no audit has panicked").audit(trial, comparison, limit, announce)
        }));
        let survey = || shared.lock().expect("no audit has panicked");
        // A campaign's job also stays on one stack.
        on_large_stack(|| {
            while survey().is_open(limit)? {
                let seed = mutate::mark_share(program_seed(seed, survey().programs), mutate::USUAL_SHARE, true);
                let failed = examiner.examine(seed)?.failed;
                survey().failing.extend(failed.map(|_| seed));
                survey().programs += 1;
            }
            Ok(survey().clone())
        })
    }

    fn campaign_time(&self) -> Result<Duration, Error> {
        Ok(processor_time()?.saturating_sub(self.paused))
    }

    fn is_open(&self, limit: Duration) -> Result<bool, Error> {
        Ok(self.campaign_time()? < limit && self.fates.values().any(|fate| fate.catch.is_none()))
    }

    fn audit(
        &mut self,
        trial: WaiverTrial,
        clean: &Comparison,
        limit: Duration,
        announce: fn(Waiver, WaiverCatch),
    ) -> Result<(), Error> {
        let so_far = self.campaign_time()?;
        if clean.failure.is_some() || so_far > limit {
            return Ok(());
        }
        let mut group = Vec::new();
        for (&waiver, fate) in &mut self.fates {
            if fate.catch.is_none() && clean.deciding.contains(waiver) {
                fate.chances += 1;
                group.push(waiver);
            }
        }
        trial.sift(&group, &mut |waiver, kind, cost| {
            let catch = WaiverCatch { after: so_far + cost, program: self.programs, kind };
            self.fates.entry(waiver).or_default().catch = Some(catch);
            announce(waiver, catch);
        })?;
        self.paused = processor_time()?.saturating_sub(so_far);
        Ok(())
    }
}

/// A comparison that agreed without waivers.
#[derive(Clone, Copy)]
struct WaiverTrial<'a> {
    runner: &'a Runner,
    subject: &'a Subject,
    variants: &'a [Variant],
}

impl WaiverTrial<'_> {
    fn compare_with(self, group: &[Waiver]) -> Result<Comparison, Error> {
        let mut variants = self.variants.to_vec();
        variants.iter_mut().for_each(|variant| variant.settings.tuning.waived = group.into());
        self.runner.compare(self.subject, &variants)
    }

    /// Reports each waiver of the group that fails alone, and how long that took.
    fn sift(self, group: &[Waiver], caught: &mut dyn FnMut(Waiver, Kind, Duration)) -> Result<(), Error> {
        match *group {
            [] => Ok(()),
            [waiver] => {
                let before = processor_time()?;
                if let Some(failure) = self.compare_with(group)?.failure {
                    caught(waiver, failure.kind, processor_time()?.saturating_sub(before));
                }
                Ok(())
            }
            _ => {
                let Some(failure) = self.compare_with(group)?.failure else { return Ok(()) };
                // The variant that failed is far cheaper than all of them, and mostly names the culprits by itself.
                let mut rest = group.to_vec();
                if self.variants.len() > 1 {
                    WaiverTrial { variants: &[failure.variant], ..self }.halve(group, &mut |waiver, kind, cost| {
                        rest.retain(|&other| other != waiver);
                        caught(waiver, kind, cost);
                    })?;
                }
                if rest.len() < group.len() { self.sift(&rest, caught) } else { self.halve(group, caught) }
            }
        }
    }

    /// Neighbours by name often share a site, where they would do together what neither does alone. So they part first.
    fn halve(self, group: &[Waiver], caught: &mut dyn FnMut(Waiver, Kind, Duration)) -> Result<(), Error> {
        (0..2).try_for_each(|first| self.sift(&Vec::from_iter(group.iter().copied().skip(first).step_by(2)), caught))
    }
}
