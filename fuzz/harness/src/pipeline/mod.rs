//! Runs the schedules of many variants, doing once what they have in common.
//!
//! Variants travel together for as long as they have the same module. When some of them take a pass that changes it,
//! they leave with a copy, so `-O2` without a pass that had nothing to do costs nothing. Those that have left still
//! share each function that is as the main party had it, and take what a function pass made of it from a [`Memo`].
//!
//! All parties take one step before any takes the next. The memo then need last only that long, and the processor has
//! the pass in its caches.

#[cfg(test)]
mod tests;

use playc::internals::ir::{Module, verify};
use playc::internals::opt::{Context, Memo, Pass, Settings, Transformation};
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

/// Variants that have the same module so far.
struct Party<'a> {
    state: Result<Optimized, Behaviour>,
    travellers: Vec<Traveller<'a>>,
}

/// Calls `arrive` once for each distinct result, with the indices of the variants that share it.
pub fn optimize_all<'a>(
    subject: &Subject,
    variants: impl Iterator<Item = (usize, &'a Variant)>,
    mut arrive: impl FnMut(Vec<usize>, Result<&Optimized, Behaviour>),
) {
    let mut groups: Vec<(&Settings, Vec<Traveller>)> = Vec::new();
    for (index, Variant { passes, settings, .. }) in variants {
        match groups.iter_mut().find(|(theirs, _)| *theirs == settings) {
            Some((_, group)) => group.push((index, passes)),
            None => groups.push((settings, vec![(index, passes)])),
        }
    }
    for (settings, travellers) in groups {
        let mut state = Optimized::start(subject, settings);
        state.iter_mut().for_each(|state| state.context.may_renumber = true);
        let mut parties = vec![Party { state, travellers }];
        // The longest schedule leads, because the others are mostly that one with something left out.
        while let Some([pass, ..]) = parties.iter().flat_map(Party::schedules).max_by_key(|passes| passes.len()) {
            let followers = parties.iter().filter(|party| party.is_due(pass)).count() - 1;
            let mut memo = (followers > 0).then(Memo::learning);
            parties = parties.into_iter().flat_map(|party| party.advance(pass, &mut memo)).flatten().collect();
        }
        for Party { state, travellers } in parties {
            arrive(travellers.into_iter().map(|(index, _)| index).collect(), state.as_ref().map_err(Clone::clone));
        }
    }
}

fn begins_with(passes: &[Pass], pass: &Pass) -> bool {
    passes.first().is_some_and(|next| next.name == pass.name)
}

impl<'a> Party<'a> {
    /// What is left for each to do.
    fn schedules(&self) -> impl Iterator<Item = &'a [Pass]> {
        self.travellers.iter().map(|&(_, passes)| passes).filter(|_| self.state.is_ok())
    }

    fn is_due(&self, pass: &Pass) -> bool {
        self.schedules().any(|passes| begins_with(passes, pass))
    }

    /// Takes those through `pass` whose next step it is. They are the first party given, so `-O2` stays in front.
    fn advance(self, pass: &Pass, memo: &mut Option<Memo>) -> [Option<Self>; 2] {
        let is_due = self.is_due(pass);
        let (mut state, travellers) = match self {
            Self { state: Ok(state), travellers } if is_due => (state, travellers),
            waiting => return [Some(waiting), None],
        };
        let (mut takers, others): (Vec<_>, Vec<_>) =
            travellers.into_iter().partition(|(_, passes)| begins_with(passes, pass));
        takers.iter_mut().for_each(|(_, passes)| *passes = &passes[1..]);
        let before = (!others.is_empty()).then(|| {
            state.module.seal();
            state.clone()
        });
        state.context.memo = memo.take();
        let result = state.apply(pass);
        *memo = state.context.memo.take().map(Memo::complete);
        let party = |state, travellers| Some(Self { state, travellers });
        match (result, before) {
            (Ok(false), Some(before)) if before.module.fingerprint() == state.module.fingerprint() => {
                [party(Ok(before), [takers, others].concat()), None]
            }
            (result, before) => {
                [party(result.map(|_| state), takers), before.and_then(|before| party(Ok(before), others))]
            }
        }
    }
}
