//! Runs the schedules of many variants, doing once what they have in common.
//!
//! Variants travel together for as long as they have the same module. When some of them take a pass that changes it,
//! they leave with a copy, so `-O2` without a pass that had nothing to do costs nothing. Those that have left still
//! share each function that is as the main party had it, and take what a function pass made of it from a [`Memo`].

#[cfg(test)]
mod tests;

use playc::internals::ir::{Module, verify};
use playc::internals::opt::{Context, Memo, Pass, RunsOn, Settings, Transformation};
use playc::internals::tuning::Tuning;

use crate::failure::{Behaviour, Kind};
use crate::guard::guarded;
use crate::subject::Subject;
use crate::variant::Variant;

/// For each node of the program. A pass that needs more is going round in circles.
const MOST_TRANSFORMATIONS: usize = 1000;

#[derive(Clone)]
pub struct Optimized {
    pub module: Module,
    context: Context,
}

impl Optimized {
    pub fn transformations(&self) -> &[Transformation] {
        &self.context.transformations
    }

    pub fn start(subject: &Subject, settings: &Settings) -> Result<Self, Behaviour> {
        let module = match &settings.tuning {
            usual if *usual == Tuning::default() => subject.module()?.clone(),
            // The builder asks conditions and thresholds too.
            tuning => guarded("build", || tuning.during(|| playc::internals::build(&subject.program)))?,
        };
        if settings.checked {
            guarded("build", || verify(&module))?
                .map_err(|error| Behaviour::broken(Kind::VerifierError, "build", error))?;
        }
        Ok(Self { module, context: Context::new(settings.clone()) })
    }

    /// Allows this many transformations in all, those made so far included.
    pub fn limit_to(&mut self, count: usize) {
        self.context.settings.limit = Some(count);
    }

    /// Says whether the pass transformed anything.
    pub fn apply(&mut self, pass: &Pass) -> Result<bool, Behaviour> {
        let Self { module, context } = self;
        let (before, limit) = (context.transformations.len(), context.settings.limit);
        let runaway = before + MOST_TRANSFORMATIONS * module.size();
        context.settings.limit = Some(limit.map_or(runaway, |limit| limit.min(runaway)));
        let verdict = guarded(pass.name, || pass.apply(module, context))?;
        context.settings.limit = limit;
        verdict.map_err(|error| Behaviour::broken(Kind::VerifierError, pass.name, error))?;
        match &context.transformations[before..] {
            [.., last] if context.transformations.len() == runaway => {
                Err(Behaviour::broken(Kind::CompilerHang, pass.name, format!("`{}` applies without end", last.rule)))
            }
            made => Ok(!made.is_empty()),
        }
    }
}

/// Runs one schedule. Call it on a large stack.
pub fn optimize(subject: &Subject, variant: &Variant) -> Result<Optimized, Behaviour> {
    let mut state = Optimized::start(subject, &variant.settings)?;
    variant.passes.iter().try_for_each(|pass| state.apply(pass).map(drop))?;
    Ok(state)
}

/// A variant's index, and the passes that it has yet to take.
type Traveller<'a> = (usize, &'a [Pass]);

/// Calls `arrive` once for each distinct result, with the indices of the variants that share it.
pub fn optimize_all<'a>(
    subject: &Subject,
    variants: impl Iterator<Item = (usize, &'a Variant)>,
    mut arrive: impl FnMut(Vec<usize>, Result<&Optimized, Behaviour>),
) {
    let mut parties: Vec<(&Settings, Vec<Traveller>)> = Vec::new();
    for (index, Variant { passes, settings, .. }) in variants {
        match parties.iter_mut().find(|(theirs, _)| *theirs == settings) {
            Some((_, party)) => party.push((index, passes)),
            None => parties.push((settings, vec![(index, passes)])),
        }
    }
    for (settings, party) in parties {
        let mut memo = Memo::default();
        let mut start = Optimized::start(subject, settings);
        start.iter_mut().for_each(|state| state.context.may_renumber = true);
        let mut pending = vec![(start, party)];
        while let Some((state, party)) = pending.pop() {
            let indices = party.iter().map(|&(index, _)| index).collect();
            // The longest schedule leads, because the others are mostly that one with something left out.
            let next = party.iter().map(|&(_, passes)| passes).max_by_key(|passes| passes.len()).and_then(<[_]>::first);
            match (state, next) {
                (Err(broken), _) => arrive(indices, Err(broken)),
                (Ok(state), None) => arrive(indices, Ok(&state)),
                (Ok(state), Some(pass)) => pending.extend(advance(state, party, pass, &mut memo).into_iter().flatten()),
            }
        }
    }
}

type Party<'a> = (Result<Optimized, Behaviour>, Vec<Traveller<'a>>);

/// Takes those through `pass` whose next step it is. They are the last party given, so they go on first.
fn advance<'a>(
    mut state: Optimized,
    party: Vec<Traveller<'a>>,
    pass: &Pass,
    memo: &mut Memo,
) -> [Option<Party<'a>>; 2] {
    let is_due = |(_, passes): &Traveller| passes.first().is_some_and(|next| next.name == pass.name);
    let will_part = party.iter().any(|(_, passes)| passes.len() != party[0].1.len());
    let (mut takers, others): (Vec<_>, Vec<_>) = party.into_iter().partition(is_due);
    takers.iter_mut().for_each(|(_, passes)| *passes = &passes[1..]);
    let before = (!others.is_empty()).then(|| {
        state.module.seal();
        state.clone()
    });
    memo.is_learning = will_part;
    state.context.memo = Some(std::mem::take(memo));
    let result = state.apply(pass);
    *memo = state.context.memo.take().expect("passes leave it there");
    if memo.is_learning {
        state.module.seal();
    } else if let RunsOn::Module(_) = pass.run {
        // It may have made of a function what it made for the main party.
        memo.seal_familiar(&mut state.module);
    }
    match (result, before) {
        (Ok(false), Some(before)) if before.module.fingerprint() == state.module.fingerprint() => {
            [None, Some((Ok(before), [takers, others].concat()))]
        }
        (result, before) => [before.map(|before| (Ok(before), others)), Some((result.map(|_| state), takers))],
    }
}
