//! Finds the first step of a schedule, and the first transformation of that step, after which a program fails.

use playc::internals::ir::Module;
use playc::internals::opt::{Pass, Transformation};

use crate::Error;
use crate::failure::{Behaviour, Ending, Kind};
use crate::pipeline::Optimized;
use crate::runner::Runner;
use crate::subject::Subject;
use crate::variant::Variant;

pub struct Bisection<'a> {
    pub runner: &'a Runner,
    pub subject: &'a Subject,
    pub variant: Variant,
}

pub enum Onset {
    /// The program does not fail under this variant.
    Never,
    BeforeAnyPass,
    In(Box<GuiltyStep>),
}

/// One run of a pass that takes a program from right to wrong.
pub struct GuiltyStep {
    pub pass: Pass,
    before: Optimized,
    pub made: Vec<Transformation>,
    /// Why the pass, or the verifier after it, could not go on.
    pub broken: Option<Behaviour>,
}

struct PassResult {
    optimized: Optimized,
    broken: Option<Behaviour>,
}

impl PassResult {
    fn after(before: &Optimized, pass: &Pass, limit: Option<usize>) -> Self {
        let mut optimized = before.clone();
        if let Some(limit) = limit {
            optimized.limit_to(before.transformations().len() + limit);
        }
        let broken = optimized.apply(pass).err();
        Self { optimized, broken }
    }
}

impl GuiltyStep {
    /// How many transformations came before this step.
    pub fn earlier(&self) -> usize {
        self.before.transformations().len()
    }

    /// The module after the step's first `count` transformations, unless the pass panics on the way.
    pub fn module_after(&self, count: usize) -> Option<Module> {
        let PassResult { optimized, broken } = PassResult::after(&self.before, &self.pass, Some(count));
        broken
            .is_none_or(|broken| matches!(broken.ending, Ending::Broken(Kind::VerifierError, _)))
            .then_some(optimized.module)
    }
}

impl Bisection<'_> {
    pub fn onset(&self) -> Result<Onset, Error> {
        let start = Optimized::start(self.subject, &self.variant.settings);
        let Ok(start) = start else { return Ok(Onset::BeforeAnyPass) };
        let mut states = vec![PassResult { optimized: start, broken: None }];
        for pass in &self.variant.passes {
            if let Some(PassResult { optimized, broken: None }) = states.last() {
                states.push(PassResult::after(optimized, pass, None));
            }
        }
        if !self.fails(&states[states.len() - 1])? {
            return Ok(Onset::Never);
        }
        let first = first_failing(states.len() - 1, |index| self.fails(&states[index]), |_, _| false)?;
        states.truncate(first + 1);
        let (Some(after), Some(PassResult { optimized: before, .. })) = (states.pop(), states.pop()) else {
            return Ok(Onset::BeforeAnyPass);
        };
        let made = after.optimized.transformations()[before.transformations().len()..].to_vec();
        Ok(Onset::In(Box::new(GuiltyStep { pass: self.variant.passes[first - 1], before, made, broken: after.broken })))
    }

    /// The index in `step.made` of the guilty transformation or, with `rule_is_enough`, of one by the same rule.
    /// `None` if the pass fails without any.
    pub fn transformation(&self, step: &GuiltyStep, rule_is_enough: bool) -> Result<Option<usize>, Error> {
        let GuiltyStep { pass, before, made, broken } = step;
        let fails_with = |count| self.fails(&PassResult::after(before, pass, Some(count)));
        let Some(last) = made.len().checked_sub(1) else { return Ok(None) };
        if matches!(broken, Some(Behaviour { ending: Ending::Broken(Kind::CompilerHang, _), .. })) {
            return Ok(Some(last));
        }
        let is_settled =
            |low: usize, high| rule_is_enough && made[low..=high].iter().all(|it| it.rule == made[low].rule);
        let index = first_failing(last, |index| fails_with(index + 1), is_settled)?;
        Ok((rule_is_enough || index > 0 || !fails_with(0)?).then_some(index))
    }

    fn fails(&self, state: &PassResult) -> Result<bool, Error> {
        Ok(state.broken.is_some()
            || self.runner.test_module(self.subject, &self.variant, &state.optimized.module)?.is_some())
    }
}

/// A binary search of `0..=last`, where `last` is known to fail. It stops early once the range left `is_settled`.
fn first_failing(
    last: usize,
    fails: impl Fn(usize) -> Result<bool, Error>,
    is_settled: impl Fn(usize, usize) -> bool,
) -> Result<usize, Error> {
    let (mut low, mut high) = (0, last);
    while low < high && !is_settled(low, high) {
        let middle = low.midpoint(high);
        if fails(middle)? { high = middle } else { low = middle + 1 }
    }
    Ok(high)
}
