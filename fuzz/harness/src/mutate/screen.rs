//! The cheap test of a mutant: one compilation, which also shows what the mutant made the compiler do.
//! `docs/mutation.md` lists those signals.

use std::collections::BTreeSet;

use fastrand::Rng;
use playc::internals::ir::Module;
use playc::internals::opt::Transformation;
use playc::internals::tuning;
use rustc_hash::{FxHashMap, FxHashSet};

use super::kept::Signal;
use crate::failure::Failure;
use crate::runner::{Comparison, Runner};
use crate::subject::Subject;
use crate::variant::{Engine, Setup, Variant};
use crate::{Error, matrix, pipeline};

/// Collecting at every allocation is affordable for a program that allocates less.
const MOST_STRESSED_BYTES: u64 = 1 << 18;

/// The passes that leave the others least to do. Without `infer` a program is dear to compile, so it is drawn less.
const MOST_HIDING: [&str; 5] = ["canonicalize", "canonicalize", "inline", "inline", "infer"];

pub enum Screening {
    Passed(BTreeSet<Signal>),
    Failed(Box<Failure>),
}

/// Mostly `-O2` or close to it, since that is what users run and where most can go wrong.
pub fn draw_variant(setup: &Setup, dice: &mut Rng) -> Variant {
    match dice.u8(..14) {
        0 => matrix::random(setup, dice),
        1 => matrix::checked(setup.optimized()),
        2..5 => matrix::with_small_thresholds(setup, dice).swap_remove(0),
        // A pass often hides the mistakes of a later one, by leaving it nothing to do.
        5..9 => {
            let left_out: Vec<_> = setup.optimized().pass_names().into_iter().filter(|_| dice.u8(..5) == 0).collect();
            setup.optimized().keeping(|name| !left_out.contains(&name))
        }
        9..12 => {
            let left_out = MOST_HIDING[dice.usize(..MOST_HIDING.len())];
            setup.optimized().keeping(|name| name != left_out)
        }
        _ => setup.optimized(),
    }
}

/// Runs the variant's graph in the graph interpreter and as machine code. Call it on a large stack.
pub fn screen(runner: &Runner, subject: &Subject, variant: &Variant) -> Result<Screening, Error> {
    let is_stressed = subject.outcome.fuel_used.bytes < MOST_STRESSED_BYTES;
    // Stress comes last, because it takes minutes to tell an endless loop from a slow one.
    let engines = [Engine::Native, Engine::Graph].into_iter().chain(is_stressed.then_some(Engine::Stress));
    let variants: Vec<_> = engines.map(|engine| variant.clone().on(engine)).collect();
    let (result, deciding) = tuning::deciding_conditions(|| {
        let Ok(optimized) = pipeline::optimize(subject, variant) else {
            return Ok(Err(runner.test(subject, variant)?));
        };
        let failure = runner.test_engines(subject, &variants, &optimized.module)?;
        Ok::<_, Error>(if failure.is_some() { Err(failure) } else { Ok(optimized) })
    });
    Ok(match result? {
        Ok(optimized) => {
            let comparison = Comparison { deciding: deciding.clone(), ..Comparison::default() };
            runner.tell_auditor(subject, &variants, &comparison)?;
            let conditions = deciding.iter().map(|condition| format!("condition {}", condition.name));
            Screening::Passed(
                conditions.chain(rule_pairs(optimized.transformations())).chain(code(&optimized.module)).collect(),
            )
        }
        Err(Some(failure)) => Screening::Failed(failure.into()),
        Err(None) => Screening::Passed(BTreeSet::new()),
    })
}

/// Two rules make a pair when they follow each other at one place in the source.
fn rule_pairs(transformations: &[Transformation]) -> impl Iterator<Item = Signal> {
    let (mut latest, mut pairs) = (FxHashMap::default(), FxHashSet::default());
    for made in transformations.iter().filter(|made| made.position.is_known()) {
        let rule = (made.pass, made.rule);
        pairs.extend(latest.insert(made.position, rule).filter(|&before| before != rule).map(|before| (before, rule)));
    }
    pairs
        .into_iter()
        .map(|((pass, rule), (next_pass, next_rule))| format!("rules {pass}/{rule} > {next_pass}/{next_rule}"))
}

fn code(module: &Module) -> impl Iterator<Item = Signal> {
    let (mut selected, mut library) = (FxHashSet::default(), Vec::new());
    for function in module.functions.values().filter(|function| !function.graph.is_empty()) {
        let graph = &function.graph;
        if !function.position.is_known() {
            library.push(format!("code library {}", function.label));
        }
        for node in graph.all_nodes() {
            let operands = [0, 1].map(|index| graph.inputs(node).get(index).map(|&input| graph[input].repr));
            selected.insert((graph[node].op, operands, graph[node].repr));
        }
    }
    let selections = selected.into_iter().map(|(op, operands, result)| {
        // The numbers of fields, shapes and the like differ from program to program.
        let op = format!("{op:?}").replace(char::is_numeric, "");
        let operands: Vec<_> = operands.iter().flatten().map(|repr| format!("{repr:?}")).collect();
        format!("code {op} {} > {result:?}", operands.join(", "))
    });
    selections.chain(library)
}
