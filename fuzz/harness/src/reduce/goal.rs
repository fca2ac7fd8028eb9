//! What a candidate must show to count as the same failure.

use std::path::Path;

use playc_syntax::{FileId, on_large_stack};

use super::reference::Reference;
use super::{Control, Original, Reduction, keeping_difference, reduce, subject_of};
use crate::blame::{self, Suspect};
use crate::failure::{Ending, Failure, Kind};
use crate::runner::Runner;
use crate::subject::{self, Subject};
use crate::variant::{Engine, Variant};
use crate::{Error, pipeline};

/// A failure that shows in each of this many runs counts as steady.
const CONFIRMATIONS: usize = 3;
/// How many runs a candidate gets to show a failure that is not.
const FLAKY_RUNS: usize = 20;

/// Keeps the kind of the failure, its variant and its cause.
pub fn keeping_failure(
    runner: &Runner,
    subject: &Subject,
    failure: &Failure,
    control: &Control,
) -> Result<Reduction, Error> {
    if failure.variant.engine == Engine::External {
        let entry = &subject.program.sources[FileId::default()];
        return keeping_difference(runner, &entry.path, &entry.text, failure, control);
    }
    on_large_stack(|| {
        let suspect = blame::suspect(runner, subject, failure)?;
        let graph_shows_it = failure.variant.engine != Engine::Graph
            && suspect.transformation().is_some()
            && runner.test(subject, &failure.variant.clone().on(Engine::Graph))?.is_some();
        let reference = Reference::of(runner, subject, failure, control)?;
        let mut goal = Goal {
            runner,
            reference,
            failure,
            suspect: &suspect,
            graph_shows_it,
            runs: 1,
            must_be_blamed_alike: false,
        };
        let is_flaky = !goal.is_steady(subject)?;
        goal.runs = if is_flaky { FLAKY_RUNS } else { 1 };
        let mut reduction = goal.pursue(subject, control)?;
        // Blaming every candidate is slow, and seldom needed.
        if let Some((reduced, failure)) = &reduction.failing
            && !control.must_stop()
            && !goal.is_blamed_alike(reduced, failure)?
        {
            goal.must_be_blamed_alike = true;
            reduction = goal.pursue(subject, control)?;
        }
        Ok(Reduction { is_flaky, ..reduction })
    })
}

/// The failure that a candidate must show.
struct Goal<'a> {
    runner: &'a Runner,
    reference: Option<Reference<'a>>,
    failure: &'a Failure,
    suspect: &'a Suspect,
    /// The graph interpreter fails on the original too, and is not itself the failing engine.
    graph_shows_it: bool,
    runs: usize,
    must_be_blamed_alike: bool,
}

impl Goal<'_> {
    fn is_steady(&self, subject: &Subject) -> Result<bool, Error> {
        let may_vary = !matches!(self.failure.actual.ending, Ending::Broken(..));
        let results: Result<Vec<_>, _> = (0..if may_vary { CONFIRMATIONS } else { 0 })
            .map(|_| Ok(self.runner.test(subject, &self.failure.variant)?.is_some_and(|it| self.is_alike(&it))))
            .collect();
        results.map(|results| !results.contains(&false))
    }

    fn pursue(&self, subject: &Subject, control: &Control) -> Result<Reduction, Error> {
        let original = Original::of(subject);
        let shown_by = |candidate: Option<&Subject>| candidate.map_or(Ok(None), |it| self.failure_of(it));
        let Some(reference) = &self.reference else {
            let reduction = reduce(&original, &|_, candidate| Ok(shown_by(candidate)?.is_some()), control)?;
            let reduced = subject_of(&reduction.text).ok();
            let failure = shown_by(reduced.as_ref())?;
            return Ok(Reduction { failing: reduced.zip(failure), ..reduction });
        };
        let failing = |text: &str| {
            let program = [Path::new("reduced.js"), original.path].iter().find_map(|it| subject::parse(it, text).ok());
            let answered = program.map(|program| reference.answered(program)).transpose()?.flatten();
            let failure = shown_by(answered.as_ref())?;
            Ok::<_, Error>(
                answered
                    .zip(failure)
                    .filter(|(answered, failure)| reference.oracle_agrees || !reference.has_slipped(answered, failure)),
            )
        };
        let test = |text: &str, candidate: Option<&Subject>| {
            Ok::<_, Error>((!reference.oracle_agrees || shown_by(candidate)?.is_some()) && failing(text)?.is_some())
        };
        let reduction = reduce(&original, &test, control)?;
        Ok(Reduction { failing: failing(&reduction.text)?, ..reduction })
    }

    fn failure_of(&self, candidate: &Subject) -> Result<Option<Failure>, Error> {
        let Failure { variant, expected, actual, .. } = self.failure;
        // Most edits that make a program throw have lost the failure, and the rest obscure it.
        let ends_otherwise = ![expected.ending, Ending::Exit(0)].contains(&candidate.expected.ending);
        let needs_a_run = !matches!(actual.ending, Ending::Broken(kind, _) if kind != Kind::CheckFailed);
        if ends_otherwise && needs_a_run {
            return Ok(None);
        }
        let is_compiled = !matches!(variant.engine, Engine::External | Engine::Oracle);
        let optimized = is_compiled.then(|| pipeline::optimize(candidate, variant).ok()).flatten();
        let run = |variant: &Variant| match &optimized {
            Some(optimized) => self.runner.test_module(candidate, variant, &optimized.module),
            None => self.runner.test(candidate, variant),
        };
        // Two tests that cost far less than native code: the guilty rule still applies, and the graph is still wrong.
        if let (Some(optimized), Some(guilty)) = (&optimized, self.suspect.transformation()) {
            let is_applied =
                optimized.transformations().iter().any(|it| (it.pass, it.rule) == (guilty.pass, guilty.rule));
            if !is_applied || self.graph_shows_it && run(&variant.clone().on(Engine::Graph))?.is_none() {
                return Ok(None);
            }
        }
        for _ in 0..self.runs {
            if let Some(failure) = run(variant)?.filter(|failure| self.is_alike(failure)) {
                let is_kept = !self.must_be_blamed_alike || self.is_blamed_alike(candidate, &failure)?;
                return Ok(is_kept.then_some(failure));
            }
        }
        Ok(None)
    }

    fn is_blamed_alike(&self, candidate: &Subject, failure: &Failure) -> Result<bool, Error> {
        Ok(blame::suspect(self.runner, candidate, failure)?.cause() == self.suspect.cause())
    }

    fn is_alike(&self, other: &Failure) -> bool {
        let Failure { kind, actual, .. } = self.failure;
        let ends_alike = match actual.ending {
            Ending::Broken(Kind::CompilerPanic, _) => blame::panic_place(&other.actual) == blame::panic_place(actual),
            Ending::Broken(..) => other.actual.ending == actual.ending,
            _ => true,
        };
        other.kind == *kind && ends_alike
    }
}
