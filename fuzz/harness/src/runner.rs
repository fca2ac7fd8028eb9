//! Runs a program under variants and compares each with what is expected.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use playc::internals::ir::Module;
use playc::internals::opt::Transformation;
use playc::internals::tuning::{Condition, deciding_conditions};
use playc_syntax::on_large_stack;
use rustc_hash::FxHashSet;

use crate::external::{self, OtherEngine};
use crate::failure::{Behaviour, Ending, Failure, Kind};
use crate::guard::guarded;
use crate::native::{self, Batch};
use crate::pipeline::{self, Optimized};
use crate::process::{Limits, Server, Servers, Start};
use crate::subject::Subject;
use crate::variant::{Engine, Setup, Variant};
use crate::{Error, interpret};

/// Nobody waits longer for a program that collects at every allocation.
const LONGEST_STRESS: Duration = Duration::from_secs(60);

/// Threads may share one. It starts no process until a variant needs one.
pub struct Runner {
    pub setup: Setup,
    /// Where the files for `--against` go.
    pub scratch: PathBuf,
    pub against: Option<OtherEngine>,
    pub reference: Option<OtherEngine>,
    /// Hears of each comparison once it is made.
    pub audit: Option<Audit>,
    servers: OnceLock<Servers>,
}

type Audit = Box<dyn Fn(&Subject, &[Variant], &Comparison) -> Result<(), Error> + Send + Sync>;

#[derive(Debug, Default)]
pub struct Comparison {
    /// That of the first variant that failed. Those after it were not run.
    pub failure: Option<Failure>,
    /// Native runs that were made and compared. Variants with the same code share one.
    pub executions: u64,
    /// Whether any variant was compared.
    pub is_made: bool,
    /// What was asked for and could not be compared.
    pub skips: Vec<Skip>,
    /// Each pass and rule that transformed a function that ran.
    pub fired: BTreeSet<(&'static str, &'static str)>,
    /// Each condition that was the only one to fail at its site, under some variant.
    pub deciding: BTreeSet<&'static Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skip {
    engine: Engine,
    reason: &'static str,
}

impl Comparison {
    /// Why the program counts as skipped: the other engine was left out, or everything was.
    pub fn skip_reason(&self) -> Option<String> {
        let skip = self.skips.iter().find(|skip| skip.engine == Engine::External || !self.is_made)?;
        Some(match skip.engine {
            Engine::External => format!("the other engine was not run: {}", skip.reason),
            _ => skip.reason.into(),
        })
    }
}

impl fmt::Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let engine = match self.engine {
            Engine::Native | Engine::Executable => "native code",
            Engine::Stress => "collector stress",
            Engine::Graph => "the graph interpreter",
            Engine::External => "the other engine",
            Engine::Oracle => "the oracle",
        };
        write!(f, "{engine}, because {}", self.reason)
    }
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
    /// Another variant stands for it.
    Shared,
    Skipped(Skip),
}

impl Runner {
    pub fn new(setup: Setup) -> Self {
        let against = setup.against.as_deref().map(OtherEngine::new);
        Self { setup, scratch: std::env::temp_dir(), against, reference: None, audit: None, servers: OnceLock::new() }
    }

    pub fn working_in(self, scratch: &Path) -> Self {
        Self { scratch: scratch.into(), ..self }
    }

    pub fn with_reference(self, words: Option<&str>) -> Self {
        Self { reference: words.map(OtherEngine::new), ..self }
    }

    /// Gives an empty program to all that will be needed, so that a wrong command or a missing tool is an error and
    /// not a finding.
    pub fn try_out(&self, only: Option<&Variant>) -> Result<(), Error> {
        self.against.iter().chain(&self.reference).try_for_each(|engine| engine.try_out(&self.scratch))?;
        if only.is_none_or(|only| matches!(only.engine, Engine::Native | Engine::Stress | Engine::Executable))
            && let Ok(empty) = Subject::generated("")
            && let Some(failure) = self.test(&empty, &self.setup.unoptimized())?
            && failure.actual.stderr.contains("out of memory")
        {
            return Err(Error::Usage("even an empty program runs out of memory: raise ulimit -v or ulimit -d".into()));
        }
        Ok(())
    }

    /// Whether the program fails under this one variant.
    pub fn test(&self, subject: &Subject, variant: &Variant) -> Result<Option<Failure>, Error> {
        Ok(self.compare(subject, std::slice::from_ref(variant))?.failure)
    }

    pub fn compare(&self, subject: &Subject, variants: &[Variant]) -> Result<Comparison, Error> {
        on_large_stack(|| {
            let mut plan = TrialPlan::new(subject, variants, Batch::new(self.setup.fault));
            let ((), deciding) = deciding_conditions(|| plan.compile());
            let mut comparison = Comparison { deciding, ..self.finish(plan)? };
            // One variant's bad assembly spoils the whole batch, so the culprit has to be looked for.
            if variants.len() > 1 && comparison.failure.as_ref().is_some_and(|it| it.kind == Kind::AssemblerError) {
                let alone = variants.iter().find_map(|variant| self.test(subject, variant).transpose());
                comparison.failure = alone.transpose()?.or(comparison.failure);
            }
            self.tell_auditor(subject, variants, &comparison)?;
            Ok(comparison)
        })
    }

    pub fn tell_auditor(&self, subject: &Subject, variants: &[Variant], comparison: &Comparison) -> Result<(), Error> {
        self.audit.iter().try_for_each(|audit| audit(subject, variants, comparison))
    }

    /// Whether `module`, made of the program, fails on the variant's engine. Call it on a large stack.
    pub fn test_module(&self, subject: &Subject, variant: &Variant, module: &Module) -> Result<Option<Failure>, Error> {
        self.test_engines(subject, std::slice::from_ref(variant), module)
    }

    /// The same for variants that differ only in their engines. Gives the first failure.
    pub fn test_engines(&self, subject: &Subject, all: &[Variant], module: &Module) -> Result<Option<Failure>, Error> {
        let (mut plan, mut symbol) = (TrialPlan::new(subject, all, Batch::new(self.setup.fault)), None);
        for (index, variant) in all.iter().enumerate() {
            plan.trials[index] = plan.trial(variant, module, &mut symbol).unwrap_or_else(Trial::Known);
        }
        Ok(self.finish(plan)?.failure)
    }

    fn finish(&self, plan: TrialPlan) -> Result<Comparison, Error> {
        if !plan.trials.iter().any(|trial| matches!(trial, Trial::Native { .. } | Trial::Standalone(_))) {
            return self.carry_out(plan, None);
        }
        self.with_server(|server| self.carry_out(plan, Some(server)))
    }

    pub fn with_server<T>(&self, work: impl FnOnce(&mut Server) -> Result<T, Error>) -> Result<T, Error> {
        let servers = match self.servers.get() {
            Some(servers) => servers,
            None => Servers::new().map(|servers| self.servers.get_or_init(|| servers))?,
        };
        servers.with(work)
    }

    fn carry_out(&self, plan: TrialPlan, mut server: Option<&mut Server>) -> Result<Comparison, Error> {
        let TrialPlan { subject, variants, trials, batch, fired, .. } = plan;
        let loaded = match server.as_deref_mut() {
            Some(server) if trials.iter().any(|trial| matches!(trial, Trial::Native { .. })) => batch.load(server)?,
            _ => Ok(Default::default()),
        };
        let (limits, mut comparison) = (subject.limits(), Comparison { fired, ..Comparison::default() });
        for (index, (variant, trial)) in variants.iter().zip(&trials).enumerate() {
            if trials[..index].contains(trial) {
                continue;
            }
            let actual = match (trial, server.as_deref_mut(), &self.against) {
                (Trial::Known(behaviour), ..) => behaviour.clone(),
                (&Trial::Native { ref symbol, stress }, Some(server), _) => {
                    let cpu = if stress { subject.time_under_stress().min(LONGEST_STRESS) } else { limits.cpu };
                    match &loaded {
                        Ok(programs) => {
                            server.run(Start::Loaded { address: programs[symbol], stress }, Limits { cpu, ..limits })?
                        }
                        Err(refusal) => refusal.clone(),
                    }
                }
                (Trial::Standalone(assembly), Some(server), _) => native::run_standalone(server, assembly, limits)?,
                (Trial::External, _, Some(engine)) => engine.check(subject, &self.scratch)?,
                (&Trial::Skipped(skip), ..) => {
                    comparison.skips.push(skip);
                    continue;
                }
                _ => continue,
            };
            let may_be_slow = variant.engine == Engine::Stress && subject.time_under_stress() > LONGEST_STRESS;
            if may_be_slow && actual.ending == Ending::Hang {
                let reason = "it allocates too much to tell a slow run from a hang";
                comparison.skips.push(Skip { engine: Engine::Stress, reason });
                continue;
            }
            let is_native = matches!(trial, Trial::Native { .. } | Trial::Standalone(_));
            comparison.executions += u64::from(is_native && !matches!(actual.ending, Ending::Broken(..)));
            comparison.is_made = true;
            if let Some(kind) = verdict(subject, variant, &actual) {
                let expected = subject.expected.clone();
                comparison.failure = Some(Failure { kind, variant: variant.clone(), expected, actual });
                break;
            }
        }
        Ok(comparison)
    }
}

fn verdict(subject: &Subject, variant: &Variant, actual: &Behaviour) -> Option<Kind> {
    match variant.engine {
        // `unsupported` on both sides is no agreement.
        Engine::Oracle if !subject.is_recorded && actual.is_unsupported() => Some(Kind::Unsupported),
        _ => actual.deviation_from(&subject.expected),
    }
}

/// A trial for each variant.
struct TrialPlan<'a> {
    subject: &'a Subject,
    variants: &'a [Variant],
    trials: Vec<Trial>,
    batch: Batch,
    fired: BTreeSet<(&'static str, &'static str)>,
    /// Where the names in `fired` lie, which is quicker to compare than their text.
    fired_addresses: FxHashSet<[(usize, usize); 2]>,
}

impl<'a> TrialPlan<'a> {
    fn new(subject: &'a Subject, variants: &'a [Variant], batch: Batch) -> Self {
        let uncompiled = |&Variant { engine, .. }: &Variant| {
            let skipped = |reason| Trial::Skipped(Skip { engine, reason });
            match engine {
                Engine::Oracle => {
                    subject.oracle_behaviour().map_or(skipped("the oracle finds no answer"), Trial::Known)
                }
                Engine::External => external::unfit(subject).map_or(Trial::External, skipped),
                _ => Trial::Shared,
            }
        };
        Self {
            subject,
            variants,
            trials: variants.iter().map(uncompiled).collect(),
            batch,
            fired: BTreeSet::new(),
            fired_addresses: FxHashSet::default(),
        }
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
            Engine::Graph if self.subject.needs_real_host() => Trial::Skipped(Skip {
                engine: Engine::Graph,
                reason: "the graph interpreter has no files, clock or chance",
            }),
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
        let has_run = |made: &&Transformation| {
            made.function == Module::MAIN || functions_run.binary_search(&made.function_position).is_ok()
        };
        for &Transformation { pass, rule, .. } in optimized.transformations().iter().filter(has_run) {
            if self.fired_addresses.insert([pass, rule].map(|name| (name.as_ptr().addr(), name.len()))) {
                self.fired.insert((pass, rule));
            }
        }
    }
}
