//! A program under test, with what it must do.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use playc::internals::ir::Module;
use playc_oracle::{Ambiguity, Fuel, Outcome};
use playc_syntax::ast::Program;
use playc_syntax::{Diagnostics, on_large_stack};

use crate::failure::{Behaviour, Ending};
use crate::guard::guarded;
use crate::process::Limits;

/// For a program that a person wrote: some seconds of the oracle's time.
pub fn ample_options() -> playc_oracle::Options {
    let fuel = Fuel { steps: 200_000_000, bytes: 2 << 30, depth: 10_000 };
    playc_oracle::Options { fuel: Some(fuel), ..Default::default() }
}

pub struct Subject {
    pub program: Program,
    /// The oracle's run.
    pub outcome: Outcome,
    pub expected: Behaviour,
    /// Whether `expected` is a recorded output, and not the oracle's.
    pub is_recorded: bool,
    /// How long a run may use no processor time before it counts as deadlocked.
    pub stall: Duration,
    module: OnceLock<Result<Module, Behaviour>>,
}

/// Why a program has no behaviour to compare with.
#[derive(Debug, thiserror::Error)]
pub enum Rejection {
    #[error(transparent)]
    Invalid(#[from] Diagnostics),
    #[error("it needs more fuel than the oracle has")]
    OutOfFuel,
    #[error("{0}")]
    Ambiguous(Ambiguity),
    #[error("{}: {}", .0.ending, .0.stderr)]
    Panic(Behaviour),
}

impl Subject {
    /// A generated program, or one reduced from it.
    pub fn generated(source: &str) -> Result<Self, Rejection> {
        Self::parse(Path::new("program.js"), source, &playc_oracle::Options::metered())
    }

    pub fn parse(path: &Path, source: &str, options: &playc_oracle::Options) -> Result<Self, Rejection> {
        Self::new(parse(path, source)?, options, None)
    }

    /// Runs the oracle. With a `recorded` behaviour, it does not matter whether the oracle finds an answer.
    pub fn new(
        program: Program,
        options: &playc_oracle::Options,
        recorded: Option<Behaviour>,
    ) -> Result<Self, Rejection> {
        let outcome = on_large_stack(|| guarded("oracle", || playc_oracle::run(&program, options)));
        let outcome = outcome.map_err(Rejection::Panic)?;
        let is_recorded = recorded.is_some();
        let expected = recorded.map_or_else(|| answer(&outcome), Ok)?;
        Ok(Self { program, outcome, expected, is_recorded, stall: Duration::from_secs(3), module: OnceLock::new() })
    }

    /// What the oracle did, if that is the only right thing to do.
    pub fn oracle_behaviour(&self) -> Option<Behaviour> {
        answer(&self.outcome).ok()
    }

    /// What it asks for that playc does not support, if anything.
    pub fn unsupported(&self) -> Option<&str> {
        self.expected.is_unsupported().then_some(&self.expected.stderr)
    }

    /// Whether what is recorded may depend on something that the interpreters only imitate, such as the date.
    pub fn needs_real_host(&self) -> bool {
        let Outcome { ambiguity, stdout, ending, .. } = &self.outcome;
        let is_as_recorded =
            *stdout == self.expected.stdout && ending.status().map(Ending::Exit) == Some(self.expected.ending);
        ambiguity.is_some_and(|reason| matches!(reason, Ambiguity::HostInput | Ambiguity::Random) || !is_as_recorded)
    }

    /// The graph before any pass. Call it on a large stack.
    pub fn module(&self) -> Result<&Module, Behaviour> {
        let built = self.module.get_or_init(|| guarded("build", || playc::internals::build(&self.program)));
        built.as_ref().map_err(Clone::clone)
    }

    /// Many times what the slowest correct code needs for the work that the oracle did.
    pub fn limits(&self) -> Limits {
        let Fuel { steps, bytes, .. } = self.outcome.fuel_used;
        let cpu = match self.outcome.ending {
            playc_oracle::Ending::OutOfFuel => Duration::from_secs(120),
            _ => Duration::from_millis(150) + Duration::from_nanos(500 * steps + 20 * bytes),
        };
        let printed = self.expected.stdout.len() + self.outcome.stderr.len();
        // Each thread's stack counts as memory, touched or not.
        Limits { cpu, stall: self.stall, memory_bytes: 8 << 30, output_bytes: (1 << 20) + 2 * printed as u64 }
    }

    /// The limit when every allocation collects. At worst each step allocates, and all that was allocated stays alive.
    pub fn time_under_stress(&self) -> Duration {
        const SMALLEST_OBJECT_BYTES: u64 = 16;
        let Fuel { steps, bytes, depth } = self.outcome.fuel_used;
        let nanoseconds_each = 10_000 + 10 * (bytes / SMALLEST_OBJECT_BYTES) + 100 * u64::from(depth);
        self.limits().cpu + Duration::from_nanos(steps.saturating_mul(nanoseconds_each))
    }
}

pub fn parse(path: &Path, source: &str) -> Result<Program, Rejection> {
    Ok(on_large_stack(|| guarded("parse", || playc_syntax::parse(path, source))).map_err(Rejection::Panic)??)
}

fn answer(outcome: &Outcome) -> Result<Behaviour, Rejection> {
    let status = outcome.ending.status().ok_or(Rejection::OutOfFuel)?;
    match outcome.ambiguity {
        Some(ambiguity) => Err(Rejection::Ambiguous(ambiguity)),
        None => Ok(Behaviour {
            stdout: outcome.stdout.clone(),
            stderr: outcome.stderr.clone(),
            ending: Ending::Exit(status),
        }),
    }
}
