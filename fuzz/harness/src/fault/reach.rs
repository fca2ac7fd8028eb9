//! How many generated programs each fault affects, and into how many causes its failures fall.
//!
//! A campaign for each fault would compile every program dozens of times. Here all faults share one run of `-O2`, and
//! the graph interpreter judges the graph just after each run of the wrong pass. It also sees false claims that
//! do no harm, but not what shows only under another variant.

use std::collections::BTreeSet;

use playc_syntax::on_large_stack;

use super::{Damage, MODELLED};
use crate::Error;
use crate::failure::Failure;
use crate::matrix::checked;
use crate::pipeline::Optimized;
use crate::recipe::Recipe;
use crate::runner::Runner;
use crate::subject::Subject;
use crate::triage::{self, Cause};
use crate::variant::{Engine, Setup, Variant};

/// Of how many failures of one fault the cause is sought.
const CAUSES_SAMPLED: u64 = 5;

#[derive(Default)]
pub struct Reach {
    pub programs: u64,
    pub causes: BTreeSet<Cause>,
}

/// A row for each of [`MODELLED`], over the programs of the seeds below `programs`.
pub fn measure(programs: u64) -> Result<Vec<Reach>, Error> {
    let start = |&fault| (Runner::new(Setup { fault: Some(fault), ..Setup::default() }), Reach::default());
    let mut rows: Vec<_> = MODELLED.iter().map(start).collect();
    let plain = Runner::new(Setup::default());
    for subject in (0..programs).filter_map(|seed| Subject::generated(&Recipe::default().program(seed).source).ok()) {
        on_large_stack(|| {
            let Some(states) = sound_states(&plain, &subject)? else { return Ok(()) };
            for (runner, reach) in &mut rows {
                if let Some(failure) = failure(runner, &subject, &states)? {
                    reach.programs += 1;
                    if reach.programs <= CAUSES_SAMPLED {
                        reach.causes.insert(triage::cause(runner, &subject, &failure)?);
                    }
                }
            }
            Ok::<_, Error>(())
        })?;
    }
    Ok(rows.into_iter().map(|(_, reach)| reach).collect())
}

/// The state before each step of `-O2`, and the last. `None` if the program fails without any fault.
fn sound_states(runner: &Runner, subject: &Subject) -> Result<Option<Vec<Optimized>>, Error> {
    let variant = runner.setup.optimized().on(Engine::Graph);
    let Ok(mut state) = Optimized::start(subject, &variant.settings) else { return Ok(None) };
    let mut states = vec![state.clone()];
    for pass in &variant.passes {
        let Ok(_) = state.apply(pass) else { return Ok(None) };
        states.push(state.clone());
    }
    Ok(runner.test_module(subject, &variant, &state.module)?.is_none().then_some(states))
}

fn failure(runner: &Runner, subject: &Subject, states: &[Optimized]) -> Result<Option<Failure>, Error> {
    let variant = runner.setup.optimized();
    let Some(Damage::Pass { pass, .. }) = runner.setup.fault.map(|fault| &fault.damage) else {
        return runner.test_module(subject, &variant, &states[states.len() - 1].module);
    };
    let steps = variant.passes.iter().enumerate().filter(|(_, each)| each.name == pass.name);
    for (earlier_runs, (step, _)) in steps.enumerate() {
        let mut state = states[step - earlier_runs].clone();
        // Later passes may erase a false claim, so the cause is sought among the steps up to here.
        let so_far = Variant { passes: variant.passes[..=step].into(), ..variant.clone() };
        let failure = match state.apply(pass) {
            Ok(false) => None,
            Ok(true) => runner.test_module(subject, &so_far.on(Engine::Graph), &state.module)?,
            Err(_) => runner.test(subject, &checked(so_far))?,
        };
        if failure.is_some() {
            return Ok(failure);
        }
    }
    Ok(None)
}
