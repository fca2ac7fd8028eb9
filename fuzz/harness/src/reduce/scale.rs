//! Reduces a failure that needs a large program.
//!
//! Some bugs show only past a threshold, such as the size at which a caller gets no more inlining. Nearly every edit then
//! loses the failure. With that threshold lowered, a small program takes the same path through the compiler.

use playc::internals::tuning::{Threshold, all_thresholds};

use super::{Control, Reduction, keeping_failure};
use crate::failure::Failure;
use crate::runner::Runner;
use crate::subject::Subject;
use crate::variant::Engine;
use crate::{Error, blame};

/// A program that fails for no reason of size loses a fifth of its text in far fewer tests.
const PATIENCE: usize = 50;
/// The smallest first.
const DIVISORS: [usize; 3] = [32, 8, 2];

/// Keeps the kind of the failure and its cause, and its variant but for thresholds that would keep the program large.
pub fn keeping_cause(
    runner: &Runner,
    subject: &Subject,
    failure: &Failure,
    control: &Control,
) -> Result<Reduction, Error> {
    let first = until_stalled(runner, subject, failure, control)?;
    let Some((subject, failure)) = stalled_at(&first, control) else { return Ok(first) };
    let rest = Control { most_tests: control.most_tests.saturating_sub(first.tests), ..*control };
    let second = resume_lowered(runner, subject, failure, &rest)?;
    Ok(joined(first, second))
}

/// The same, but the result fails under the very variant: thresholds are lowered only on the way there.
pub fn keeping_variant(
    runner: &Runner,
    subject: &Subject,
    failure: &Failure,
    control: &Control,
) -> Result<Reduction, Error> {
    let has_sizes = |other: &Failure| all_thresholds().iter().all(|&it| size_in(other, it) == size_in(failure, it));
    let first = until_stalled(runner, subject, failure, control)?;
    let Some((subject, failure)) = stalled_at(&first, control) else { return Ok(first) };
    let mut second = resume_lowered(runner, subject, failure, &Control { improved: &|_| Ok(()), ..*control })?;
    if !second.failing.as_ref().is_some_and(|(_, failure)| has_sizes(failure)) {
        let tests = second.tests;
        second = keeping_failure(runner, subject, failure, control)?;
        second.tests += tests;
    }
    Ok(joined(first, second))
}

fn until_stalled(runner: &Runner, subject: &Subject, failure: &Failure, control: &Control) -> Result<Reduction, Error> {
    let has_thresholds = !matches!(failure.variant.engine, Engine::External | Engine::Oracle);
    let patience = if has_thresholds { PATIENCE } else { control.patience };
    keeping_failure(runner, subject, failure, &Control { patience, ..*control })
}

fn stalled_at<'r>(reduction: &'r Reduction, control: &Control) -> Option<&'r (Subject, Failure)> {
    reduction.failing.as_ref().filter(|_| reduction.is_stalled && !control.must_stop())
}

fn joined(first: Reduction, second: Reduction) -> Reduction {
    Reduction { tests: first.tests + second.tests, ..if second.failing.is_some() { second } else { first } }
}

/// Reduces under lowered thresholds, and then puts back each that the result does not need.
fn resume_lowered(
    runner: &Runner,
    subject: &Subject,
    failure: &Failure,
    control: &Control,
) -> Result<Reduction, Error> {
    let lowered = lower(runner, subject, failure, control)?;
    let mut reduction = keeping_failure(runner, subject, lowered.as_ref().unwrap_or(failure), control)?;
    let Some((reduced, its_failure)) = &mut reduction.failing else { return Ok(reduction) };
    for &threshold in all_thresholds() {
        let size = size_in(failure, threshold);
        if size_in(its_failure, threshold) != size
            && let Some(again) = with_size(runner, reduced, its_failure, threshold, size)?
        {
            *its_failure = again;
        }
    }
    Ok(reduction)
}

/// The same failure with each threshold as low as it allows.
fn lower(runner: &Runner, subject: &Subject, failure: &Failure, control: &Control) -> Result<Option<Failure>, Error> {
    let mut lowest = failure.clone();
    for &threshold in all_thresholds().iter().take_while(|_| !control.must_stop()) {
        let size = size_in(failure, threshold);
        let mut sizes = DIVISORS.map(|divisor| (size / divisor).max(*threshold.range.start())).to_vec();
        sizes.dedup();
        let mut failures = sizes
            .into_iter()
            .filter(|&lower| lower < size)
            .map(|it| with_size(runner, subject, &lowest, threshold, it));
        lowest = failures.find_map(Result::transpose).transpose()?.unwrap_or(lowest);
    }
    let cause = |failure| blame::suspect(runner, subject, failure).map(|suspect| suspect.cause());
    Ok((cause(&lowest)? == cause(failure)?).then(|| lowest.clone()))
}

fn size_in(failure: &Failure, threshold: &Threshold) -> usize {
    failure.variant.settings.tuning.size(threshold)
}

fn with_size(
    runner: &Runner,
    subject: &Subject,
    failure: &Failure,
    threshold: &'static Threshold,
    size: usize,
) -> Result<Option<Failure>, Error> {
    let mut variant = failure.variant.clone();
    variant.settings.tuning.set(threshold, size);
    Ok(runner.test(subject, &variant)?.filter(|other| other.kind == failure.kind))
}
