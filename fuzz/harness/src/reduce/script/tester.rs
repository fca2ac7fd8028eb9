//! Asks the user's command about candidates, and learns how long it takes and how far it can be trusted.

use std::collections::VecDeque;
use std::io::{Read, Seek};
use std::path::Path;
use std::process::ExitStatus;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::modules::Modules;
use super::sandbox::Sandbox;
use super::{Script, Statistics, child};
use crate::Error;
use crate::failure::printable;
use crate::process::interrupt;

/// For a text that is known to pass, and for the first run.
const AMPLE_TIME: Duration = Duration::from_secs(600);
/// A candidate gets so many times what the slowest of the last passes took, and some slack.
const SLOWDOWN: u32 = 5;
const SLACK: Duration = Duration::from_millis(200);
const PASSES_TIMED: usize = 16;
/// An input that fails is tried so often, as long as that is quick, before it counts as dull.
const FIRST_ATTEMPTS: std::ops::Range<usize> = 3..20;
const FIRST_ATTEMPTS_TIME: Duration = Duration::from_secs(20);
/// Once a test is seen to be flaky, it is run so often to see how flaky.
const SAMPLES: usize = 12;
/// The accepted chance that a flaky test hides a good candidate.
const MISS: f64 = 0.05;
const MOST_ATTEMPTS: usize = 20;

pub(super) struct Tester<'a> {
    script: &'a Script,
    scratch: &'a Path,
    idle: Mutex<Vec<Sandbox>>,
    record: Mutex<TestRecord>,
}

struct TestRecord {
    statistics: Statistics,
    rejections: usize,
    last_passes: VecDeque<Duration>,
    /// The last candidate that passed.
    witness: Modules,
}

impl<'a> Tester<'a> {
    pub fn new(script: &'a Script, scratch: &'a Path, input: &Modules, jobs: usize) -> Result<Self, Error> {
        // All at once, since a file cannot be run while another job's fork holds it open for writing.
        let sandboxes: Result<_, _> = (0..jobs).map(|_| Sandbox::new(scratch, input)).collect();
        let idle = Mutex::new(sandboxes.map_err(Error::file("write to", scratch))?);
        let (statistics, rejections, last_passes) = Default::default();
        let record = Mutex::new(TestRecord { statistics, rejections, last_passes, witness: input.clone() });
        Ok(Self { script, scratch, idle, record })
    }

    pub fn statistics(&self) -> Statistics {
        Statistics { limit: self.limit(), ..self.record().statistics }
    }

    /// Why the input is of no interest, if it is not.
    pub fn objection(&self, input: &Modules) -> Result<Option<String>, Error> {
        let (started, mut failures) = (Instant::now(), 0);
        let ending = loop {
            let mut stderr = tempfile::tempfile_in(self.scratch).map_err(Error::file("write to", self.scratch))?;
            let status = self.run(Some(input), self.ample_time(), stderr.try_clone().ok())?;
            let mut said = Vec::new();
            _ = stderr.rewind().and_then(|()| stderr.take(1000).read_to_end(&mut said));
            let said: String =
                String::from_utf8_lossy(&said).lines().take(6).map(|it| format!("\n  {}", printable(it))).collect();
            failures += 1;
            let is_patient = failures < FIRST_ATTEMPTS.start
                || failures < FIRST_ATTEMPTS.end && started.elapsed() < FIRST_ATTEMPTS_TIME;
            match status {
                Some(status) if status.success() => break None,
                Some(status) if matches!(status.code(), Some(126 | 127)) => {
                    return Err(Error::Usage(format!("cannot run `{}`:{said}", self.script.command)));
                }
                Some(_) if is_patient => {}
                Some(status) => break Some(format!("It failed all of {failures} runs, the last with {status}{said}")),
                None => {
                    let limit = humantime::format_duration(self.ample_time());
                    break Some(format!("It was stopped after {limit}; --timeout sets that limit"));
                }
            }
        };
        match (&ending, failures) {
            (None, 1) => (0..2).try_for_each(|_| self.recheck())?,
            (None, _) => self.note_flaky(input, failures - 1)?,
            _ => {}
        }
        Ok(ending)
    }

    /// `None` stands for no file at all.
    pub fn accepts(&self, candidate: Option<&Modules>) -> Result<bool, Error> {
        let mut attempts = 0;
        while attempts < self.record().statistics.attempts.unwrap_or(1) && !interrupt::requested() {
            let limit = self.limit();
            match self.run(candidate, limit, None)? {
                Some(status) if status.success() => return Ok(true),
                Some(_) => {}
                None => {
                    // The machine may have become busy, which a text that is known to pass would show.
                    if self.script.timeout.is_none() && self.record().statistics.timeouts.is_power_of_two() {
                        self.recheck()?;
                    }
                    if self.limit() <= limit + limit / 2 {
                        return Ok(false);
                    }
                    continue;
                }
            }
            attempts += 1;
        }
        let rejections = {
            let mut record = self.record();
            record.rejections += 1;
            record.rejections
        };
        // Ever more seldom: a test that fails one run in ten gets through the first checks.
        if rejections >= 8 && rejections.is_power_of_two() {
            self.recheck()?;
        }
        Ok(false)
    }

    /// Runs the test on a text that has passed it.
    pub fn recheck(&self) -> Result<(), Error> {
        let witness = self.record().witness.clone();
        let status = self.run(Some(&witness), self.ample_time(), None)?;
        let has_failed = status.is_none_or(|status| !status.success()) && !interrupt::requested();
        if has_failed && self.record().statistics.attempts.is_none() { self.note_flaky(&witness, 1) } else { Ok(()) }
    }

    /// Sees how often the result passes a flaky test: it may have done so by mere chance.
    pub fn weigh(&self, result: &Modules) -> Result<(), Error> {
        if self.statistics().attempts.is_some() {
            let passes = self.sample(result)?;
            self.record().statistics.odds = (!interrupt::requested()).then_some((passes, SAMPLES));
        }
        Ok(())
    }

    fn sample(&self, modules: &Modules) -> Result<usize, Error> {
        let passes = |_| Ok(usize::from(self.run(Some(modules), self.limit(), None)?.is_some_and(|it| it.success())));
        (0..SAMPLES).map(passes).sum()
    }

    /// The text has passed once, and failed so often.
    fn note_flaky(&self, witness: &Modules, failures: usize) -> Result<(), Error> {
        let (runs, failures) = (1 + failures + SAMPLES, failures + SAMPLES - self.sample(witness)?);
        let attempts = (MISS.ln() / (failures as f64 / runs as f64).ln()).ceil() as usize;
        self.record().statistics.attempts = Some(attempts.clamp(3, MOST_ATTEMPTS));
        Ok(())
    }

    fn ample_time(&self) -> Duration {
        self.script.timeout.unwrap_or(AMPLE_TIME)
    }

    fn limit(&self) -> Duration {
        let scaled = || self.record().last_passes.iter().max().map(|&slowest| SLOWDOWN * slowest + SLACK);
        self.script.timeout.or_else(scaled).unwrap_or(AMPLE_TIME)
    }

    /// `None` if the test was stopped.
    fn run(
        &self,
        candidate: Option<&Modules>,
        limit: Duration,
        stderr: Option<std::fs::File>,
    ) -> Result<Option<ExitStatus>, Error> {
        if interrupt::requested() {
            return Ok(None);
        }
        let sandbox = self.idle.lock().expect("no holder panics").pop().expect("there is one for each job");
        let outcome = sandbox.prepare(candidate).map_err(Error::file("write to", self.scratch)).and_then(|()| {
            let (mut shell, started) = (sandbox.shell(&self.script.command), Instant::now());
            if let Some(file) = stderr {
                shell.stderr(file);
            }
            Ok((child::run(&mut shell, limit).map_err(Error::Server)?, started.elapsed()))
        });
        self.idle.lock().expect("no holder panics").push(sandbox);
        let ((status, time), mut record) = (outcome?, self.record());
        record.statistics.runs += 1;
        record.statistics.timeouts += usize::from(status.is_none() && !interrupt::requested());
        if let Some(candidate) = candidate.filter(|_| status.is_some_and(|status| status.success())) {
            record.witness = candidate.clone();
            record.last_passes.truncate(PASSES_TIMED - 1);
            record.last_passes.push_front(time);
        }
        Ok(status)
    }

    fn record(&self) -> MutexGuard<'_, TestRecord> {
        self.record.lock().expect("no holder panics")
    }
}
