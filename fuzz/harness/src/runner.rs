//! Runs a program under variants and compares each with what is expected.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use playc::internals::ir::Module;
use playc::internals::tuning::{Condition, deciding_conditions};
use playc_oracle::Ambiguity;
use playc_syntax::on_large_stack;

use crate::external::OtherEngine;
use crate::failure::{Behaviour, Ending, Failure, Kind};
use crate::guard::guarded;
use crate::native::{self, Batch};
use crate::pipeline::{self, Optimized};
use crate::process::{Limits, Server, Servers, Start};
use crate::subject::Subject;
use crate::variant::{Engine, Setup, Variant};
use crate::{Error, interpret};

/// How many times longer a program may take when it collects at every allocation.
const STRESS_SLOWDOWN: u32 = 20;

/// Threads may share one. It starts no process until a variant needs one.
pub struct Runner {
    pub setup: Setup,
    /// Where the files for `--against` go.
    pub scratch: PathBuf,
    pub against: Option<OtherEngine>,
    pub reference: Option<OtherEngine>,
    servers: OnceLock<Servers>,
}

#[derive(Debug, Default)]
pub struct Comparison {
    /// That of the first variant that failed. Those after it were not run.
    pub failure: Option<Failure>,
    /// Native runs that were made and compared. Variants with the same code share one.
    pub executions: u64,
    /// Each pass and rule that transformed a function that ran.
    pub fired: BTreeSet<(&'static str, &'static str)>,
    /// Each condition that was the only one to fail at its site, under some variant.
    pub deciding: BTreeSet<&'static Condition>,
}

/// What is left to do for a variant once everything is compiled.
#[derive(Clone, PartialEq)]
enum Trial {
    Known(Behaviour),
    Native {
        symbol: String,
        stress: bool,
    },
    Standalone(String),
    External,
    /// Another variant stands for it, or there is nothing to compare.
    Skip,
}

impl Runner {
    pub fn new(setup: Setup) -> Self {
        let against = setup.against.as_deref().map(OtherEngine::new);
        Self { setup, scratch: std::env::temp_dir(), against, reference: None, servers: OnceLock::new() }
    }

    /// Whether the program fails under this one variant.
    pub fn test(&self, subject: &Subject, variant: &Variant) -> Result<Option<Failure>, Error> {
        Ok(self.compare(subject, std::slice::from_ref(variant))?.failure)
    }

    pub fn compare(&self, subject: &Subject, variants: &[Variant]) -> Result<Comparison, Error> {
        on_large_stack(|| {
            let mut plan = Plan::new(subject, variants, Batch::new(self.setup.fault));
            let ((), deciding) = deciding_conditions(|| plan.compile());
            let mut comparison = Comparison { deciding, ..self.finish(plan)? };
            // One variant's bad assembly spoils the whole batch, so the culprit has to be looked for.
            if variants.len() > 1 && comparison.failure.as_ref().is_some_and(|it| it.kind == Kind::AssemblerError) {
                let alone = variants.iter().find_map(|variant| self.test(subject, variant).transpose());
                comparison.failure = alone.transpose()?.or(comparison.failure);
            }
            Ok(comparison)
        })
    }

    /// Whether `module`, made of the program, fails on the variant's engine. Call it on a large stack.
    pub fn test_module(&self, subject: &Subject, variant: &Variant, module: &Module) -> Result<Option<Failure>, Error> {
        let mut plan = Plan::new(subject, std::slice::from_ref(variant), Batch::new(self.setup.fault));
        plan.trials[0] = plan.trial(variant, module, &mut None).unwrap_or_else(Trial::Known);
        Ok(self.finish(plan)?.failure)
    }

    fn finish(&self, plan: Plan) -> Result<Comparison, Error> {
        if plan.trials.iter().all(|trial| matches!(trial, Trial::Known(_) | Trial::External | Trial::Skip)) {
            return self.carry_out(plan, None);
        }
        self.with_server(|server| self.carry_out(plan, Some(server)))
    }

    /// Runs a command of the user's, in which `{}` stands for `file`.
    pub fn shell(&self, command: &str, file: &Path) -> Result<Behaviour, Error> {
        self.with_server(|server| server.shell(command, file, Limits::COMMAND))
    }

    fn with_server<T>(&self, work: impl FnOnce(&mut Server) -> Result<T, Error>) -> Result<T, Error> {
        let servers = match self.servers.get() {
            Some(servers) => servers,
            None => Servers::new().map(|servers| self.servers.get_or_init(|| servers))?,
        };
        servers.with(work)
    }

    fn carry_out(&self, plan: Plan, mut server: Option<&mut Server>) -> Result<Comparison, Error> {
        let Plan { subject, variants, trials, batch, fired } = plan;
        let loaded = match server.as_deref_mut() {
            Some(server) if trials.iter().any(|trial| matches!(trial, Trial::Native { .. })) => batch.load(server)?,
            _ => Ok(Default::default()),
        };
        let (limits, mut executions) = (subject.limits(), 0);
        for (index, (variant, trial)) in variants.iter().zip(&trials).enumerate() {
            if trials[..index].contains(trial) {
                continue;
            }
            let actual = match (trial, server.as_deref_mut(), &self.against) {
                (Trial::Known(behaviour), ..) => behaviour.clone(),
                (&Trial::Native { ref symbol, stress }, Some(server), _) => {
                    let cpu = limits.cpu * if stress { STRESS_SLOWDOWN } else { 1 };
                    match &loaded {
                        Ok(programs) => {
                            server.run(Start::Loaded { address: programs[symbol], stress }, Limits { cpu, ..limits })?
                        }
                        Err(refusal) => refusal.clone(),
                    }
                }
                (Trial::Standalone(assembly), Some(server), _) => native::run_standalone(server, assembly, limits)?,
                (Trial::External, _, Some(engine)) => engine.check(subject, &self.scratch)?,
                _ => continue,
            };
            let is_native = matches!(trial, Trial::Native { .. } | Trial::Standalone(_));
            executions += u64::from(is_native && !matches!(actual.ending, Ending::Broken(..)));
            if let Some(kind) = verdict(subject, variant, &actual) {
                let failure = Failure { kind, variant: variant.clone(), expected: subject.expected.clone(), actual };
                return Ok(Comparison { failure: Some(failure), executions, fired, ..Default::default() });
            }
        }
        Ok(Comparison { failure: None, executions, fired, ..Default::default() })
    }
}

fn verdict(subject: &Subject, variant: &Variant, actual: &Behaviour) -> Option<Kind> {
    match variant.engine {
        // `unsupported` on both sides is no agreement.
        Engine::Oracle if !subject.is_recorded && actual.is_unsupported() => Some(Kind::Unsupported),
        // Each collection costs as much as is alive, so no limit tells a slow run from a hang.
        Engine::Stress if actual.ending == Ending::Hang => None,
        _ => actual.deviation_from(&subject.expected),
    }
}

/// A trial for each variant.
struct Plan<'a> {
    subject: &'a Subject,
    variants: &'a [Variant],
    trials: Vec<Trial>,
    batch: Batch,
    fired: BTreeSet<(&'static str, &'static str)>,
}

impl<'a> Plan<'a> {
    fn new(subject: &'a Subject, variants: &'a [Variant], batch: Batch) -> Self {
        let uncompiled = |variant: &Variant| match variant.engine {
            Engine::Oracle => subject.oracle_behaviour().map_or(Trial::Skip, Trial::Known),
            Engine::External if !subject.outcome.approximated && !subject.expected.is_unsupported() => Trial::External,
            _ => Trial::Skip,
        };
        Self { subject, variants, trials: variants.iter().map(uncompiled).collect(), batch, fired: BTreeSet::new() }
    }

    fn compile(&mut self) {
        let is_compiled =
            |(_, variant): &(usize, &Variant)| !matches!(variant.engine, Engine::Oracle | Engine::External);
        let compiled = self.variants.iter().enumerate().filter(is_compiled);
        pipeline::optimize_all(self.subject, compiled, |indices, result| self.arrive(indices, result));
    }

    /// Of the variants that share a module and an engine, the first stands for the rest.
    fn arrive(&mut self, mut indices: Vec<usize>, result: Result<&Optimized, Behaviour>) {
        indices.sort_unstable();
        let optimized = match result {
            Ok(optimized) => optimized,
            Err(broken) => return self.trials[indices[0]] = Trial::Known(broken),
        };
        self.note_fired(optimized);
        let (mut engines, mut symbol) = (Vec::new(), None);
        for index in indices {
            let variant = &self.variants[index];
            if !engines.contains(&variant.engine) {
                engines.push(variant.engine);
                self.trials[index] = self.trial(variant, &optimized.module, &mut symbol).unwrap_or_else(Trial::Known);
            }
        }
    }

    fn trial(&mut self, variant: &Variant, module: &Module, symbol: &mut Option<String>) -> Result<Trial, Behaviour> {
        variant.settings.tuning.during(|| self.prepare(variant, module, symbol))
    }

    fn prepare(&mut self, variant: &Variant, module: &Module, symbol: &mut Option<String>) -> Result<Trial, Behaviour> {
        let checked = variant.settings.checked;
        Ok(match variant.engine {
            // The graph interpreter has no files.
            Engine::Graph if self.subject.outcome.ambiguity == Some(Ambiguity::HostInput) => Trial::Skip,
            Engine::Graph => {
                Trial::Known(guarded("interpreter", || interpret::run(module, self.subject.outcome.fuel_used))?)
            }
            Engine::Executable => Trial::Standalone(self.batch.standalone(module, checked)?),
            engine => {
                let known = symbol.take().map_or_else(|| self.batch.add(module, checked), Ok)?;
                Trial::Native { symbol: symbol.insert(known).clone(), stress: engine == Engine::Stress }
            }
        })
    }

    fn note_fired(&mut self, optimized: &Optimized) {
        let functions_run = &self.subject.outcome.functions_run;
        for made in optimized.transformations() {
            if made.function == Module::MAIN || functions_run.binary_search(&made.function_position).is_ok() {
                self.fired.insert((made.pass, made.rule));
            }
        }
    }
}
