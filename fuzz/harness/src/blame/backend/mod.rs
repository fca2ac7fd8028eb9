//! Finds the cause of a failure in the back end or the runtime, where there is no transformation to bisect.
//!
//! The program runs again with probes around each instruction, and the graph interpreter follows its trace up to the
//! first instruction that gives a wrong value, takes a wrong turn, overwrites a register or misses a barrier. That is
//! the same instruction however large the program is, so the cause is known before anything is reduced.
//!
//! A fault of the collector or of threads strikes at any instruction. Runs without either tell those apart.

mod follow;
mod forms;
mod name;

use std::fmt;
use std::io::{BufReader, Read};

use playc::internals::MemoryFile;
use playc::internals::ir::{Module, Op};
use playc::internals::tuning::Threshold;
use playc::internals::x64::{self, sizes};
use playc_runtime::abi::trace;
use playc_syntax::on_large_stack;

use self::follow::{Executed, Follower, Mistake, TraceRecord};
use super::report::{row, source_line};
use crate::failure::{Behaviour, Ending, Failure, Kind, printable};
use crate::guard::guarded;
use crate::native::Batch;
use crate::process::{Limits, Start};
use crate::runner::Runner;
use crate::subject::Subject;
use crate::variant::{Engine, Variant};
use crate::{Error, interpret, pipeline};

/// How many times longer a program may take with probes.
const SLOWDOWN: u32 = 20;

/// Values of [`x64::PREFERRED_REGISTERS`]. Where registers are short, one alone may put a value in the same again.
const OTHER_PREFERENCES: [usize; 3] = [0, 3, 6];

pub struct Diagnosis {
    /// One line that is the same for all failures with this cause.
    pub cause: String,
    /// Labelled lines about this failure.
    evidence: Vec<(&'static str, String)>,
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&row("cause", &self.cause))?;
        self.evidence.iter().try_for_each(|(label, text)| f.write_str(&row(label, text)))
    }
}

impl<T: Into<String>> From<T> for Diagnosis {
    fn from(cause: T) -> Self {
        Self { cause: cause.into(), evidence: Vec::new() }
    }
}

/// For a program whose graphs are all right. `None` if there is no more to say than how it fails. Call it on a large stack.
pub fn diagnose(runner: &Runner, subject: &Subject, failure: &Failure) -> Result<Option<Diagnosis>, Error> {
    match failure.actual.ending {
        Ending::Broken(Kind::AssemblerError | Kind::BackEndError, _) => {
            Ok(Some(name::of_refusal(&failure.actual).into()))
        }
        Ending::Broken(..) => Ok(None),
        _ => match pipeline::optimize(subject, &failure.variant) {
            Ok(optimized) => Inquiry { runner, subject, module: &optimized.module }.diagnose(failure),
            Err(_) => Ok(None),
        },
    }
}

/// Whether the trace shows no mistake, and the program ends as it should. For testing the probes themselves.
pub fn check_trace(runner: &Runner, subject: &Subject, variant: &Variant) -> Result<Result<(), String>, Error> {
    on_large_stack(|| {
        let Ok(optimized) = pipeline::optimize(subject, variant) else { return Ok(Err("it does not compile".into())) };
        let inquiry = Inquiry { runner, subject, module: &optimized.module };
        Ok(match inquiry.trace(&traceable(variant), false)? {
            Reading::Agrees(actual) => {
                actual.deviation_from(&subject.expected).map_or(Ok(()), |it| Err(it.to_string()))
            }
            Reading::Mistake { diagnosis, .. } => Err(diagnosis.to_string()),
            Reading::Short => Err("the trace is cut short".into()),
        })
    })
}

struct Inquiry<'a> {
    runner: &'a Runner,
    subject: &'a Subject,
    module: &'a Module,
}

/// What a trace shows.
enum Reading {
    /// `loss` is what it means if the collector is to blame. Without one, the instruction is wrong whatever else is.
    Mistake { diagnosis: Diagnosis, loss: Option<&'static str> },
    /// Every value is right, and the program has done this.
    Agrees(Behaviour),
    /// It ends too soon to tell.
    Short,
}

fn with(variant: &Variant, threshold: &'static Threshold, value: usize) -> Variant {
    let mut variant = variant.clone();
    variant.settings.tuning.set(threshold, value);
    variant
}

/// The graph interpreter has one thread, and takes none of the runtime's shortcuts.
fn traceable(variant: &Variant) -> Variant {
    with(&with(variant, &sizes::THREADS, 1), &x64::SHORTCUTS, 0)
}

impl Inquiry<'_> {
    fn fails(&self, variant: &Variant) -> Result<bool, Error> {
        Ok(self.runner.test_module(self.subject, variant, self.module)?.is_some())
    }

    fn diagnose(&self, failure: &Failure) -> Result<Option<Diagnosis>, Error> {
        let variant = &failure.variant;
        let engine = if variant.engine == Engine::Stress { Engine::Stress } else { Engine::Native };
        let alone = traceable(&variant.clone().on(engine));
        let loss = match self.trace(&alone, failure.kind == Kind::Hang)? {
            Reading::Mistake { diagnosis, loss: None } => return Ok(Some(diagnosis)),
            _ if !self.fails(&alone)? => {
                // Only a reduced program tells which shortcut is wrong.
                let needs_shortcut = self.fails(&with(&alone, &x64::SHORTCUTS, 1))?;
                return if needs_shortcut { Ok(None) } else { self.beyond_one_thread(failure) };
            }
            Reading::Mistake { diagnosis, .. } if self.fails_without_collector(&alone)? => {
                return Ok(Some(self.in_other_registers(&alone)?.unwrap_or(diagnosis)));
            }
            Reading::Mistake { diagnosis, loss: Some(loss) } => Diagnosis { cause: loss.into(), ..diagnosis },
            _ if !self.fails_without_collector(&alone)? => "damages the heap".into(),
            Reading::Agrees(actual) => return Ok(name::of_ending(failure, &actual).map(Diagnosis::from)),
            Reading::Short => return Ok(None),
        };
        let collection = if self.fails(&with(&alone, &sizes::MINOR_COLLECTIONS, 0))? { "a" } else { "a minor" };
        Ok(Some(Diagnosis { cause: format!("{collection} collection {}", loss.cause), ..loss }))
    }

    /// An instruction that overwrites a register spoils only its own result if that happens to be in the register.
    fn in_other_registers(&self, variant: &Variant) -> Result<Option<Diagnosis>, Error> {
        for preferred in OTHER_PREFERENCES {
            let reading = self.trace(&with(variant, &x64::PREFERRED_REGISTERS, preferred), false)?;
            if let Reading::Mistake { diagnosis, loss: None } = reading {
                return Ok(Some(diagnosis));
            }
        }
        Ok(None)
    }

    fn fails_without_collector(&self, variant: &Variant) -> Result<bool, Error> {
        self.fails(&with(
            &variant.clone().on(Engine::Native),
            &sizes::NURSERY,
            self.subject.limits().memory_bytes as usize,
        ))
    }

    /// The program does not fail in the harness's own process with one thread.
    fn beyond_one_thread(&self, Failure { kind, variant, .. }: &Failure) -> Result<Option<Diagnosis>, Error> {
        let graphs = self.module.functions.values().map(|function| &function.graph);
        let has_tasks = graphs.into_iter().any(|graph| graph.all_nodes().any(|node| graph[node].op == Op::Parallel));
        Ok(match variant.engine {
            Engine::Executable if !has_tasks || self.fails(&with(variant, &sizes::THREADS, 1))? => {
                Some(format!("{kind} as an executable").into())
            }
            _ => has_tasks.then(|| format!("{kind} with several threads").into()),
        })
    }

    fn trace(&self, variant: &Variant, hangs: bool) -> Result<Reading, Error> {
        let file = MemoryFile::new(b"")?;
        file.file.set_len(trace::BYTES as u64).map_err(Error::file("write", &file.path))?;
        let mut batch = Batch::new(self.runner.setup.fault);
        let options =
            x64::Options { checked: variant.settings.checked, trace: Some(file.path.clone()), ..Default::default() };
        let Ok(symbol) = variant.settings.tuning.during(|| batch.add_with(self.module, options)) else {
            return Ok(Reading::Short);
        };
        let limits = self.subject.limits();
        let actual = self.runner.with_server(|server| match batch.load(server)? {
            Ok(programs) => {
                let start = Start::Loaded { address: programs[&symbol], stress: variant.engine == Engine::Stress };
                server.run(start, Limits { cpu: limits.cpu * SLOWDOWN, ..limits })
            }
            Err(refusal) => Ok(refusal),
        })?;
        let records = read(&file)?;
        let is_short =
            records.len() * size_of::<TraceRecord>() == trace::BYTES || actual.ending == Ending::Hang && !hangs;
        let mut follower = Follower::new(self.module, batch.probes(), &records);
        let fuel = self.subject.outcome.fuel_used;
        let Ok(followed) = guarded("interpreter", || interpret::run_observed(self.module, fuel, &mut follower)) else {
            return Ok(Reading::Short);
        };
        Ok(match follower.finish() {
            Some((Mistake::Stop, _)) if is_short => Reading::Short,
            Some((mistake, step)) => self.describe(&mistake, step),
            None if followed.deviation_from(&self.subject.expected).is_none() => Reading::Agrees(actual),
            // The interpreter took only hashes on trust.
            None => Reading::Mistake { diagnosis: "equal keys have different hashes".into(), loss: None },
        })
    }

    fn describe(&self, mistake: &Mistake, step: Executed) -> Reading {
        let function = &self.module.functions[step.function];
        let graph = &function.graph;
        let mut evidence = vec![("function", function.label.escape_debug().to_string())];
        if let Some(owner) = step.owner {
            evidence.push(("source", source_line(&self.subject.program.sources, graph[owner].position)));
            evidence.push(("node", self.module.describe_node(graph, owner)));
        }
        evidence.push(("code", step.text.into()));
        if let Mistake::Value { meaning, expected, .. } = mistake {
            evidence.push(("expected", printable(&format!("{} = {expected}", meaning.node))));
        }
        let loss = (!name::is_certain(graph, step, mistake)).then(|| name::of_loss(graph, mistake));
        Reading::Mistake { diagnosis: Diagnosis { cause: name::of_instruction(graph, step, mistake), evidence }, loss }
    }
}

/// The rest of the file is zeros.
fn read(trace: &MemoryFile) -> Result<Vec<TraceRecord>, Error> {
    let mut reader = BufReader::new(trace.open()?);
    let mut word = || {
        let mut bytes = [0; 8];
        reader.read_exact(&mut bytes).ok().map(|()| u64::from_ne_bytes(bytes))
    };
    Ok(std::iter::from_fn(|| Some([word().filter(|&number| number != 0)?, word()?])).collect())
}
