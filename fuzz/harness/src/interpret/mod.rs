//! The graph interpreter: runs a verified module as it stands after any pass, and holds it to all that it claims.
//!
//! A wrong analysis seldom changes the output at once. Here it fails at the first value that contradicts it. The
//! claims are listed in `docs/oracle.md`, and checked in [`claims`]. Nothing is shared with the passes or the runtime.

mod array;
mod array_prototype;
mod call;
mod claims;
mod console;
mod generic;
mod heap;
mod key;
mod memory;
mod observe;
mod own;
mod property;
mod pure;
mod races;
mod reflection;
mod service;
mod walk;

use cranelift_entity::SecondaryMap;
use playc::internals::ir::{GlobalId, Module};
use playc_oracle::Fuel;

use crate::failure::{Behaviour, Ending, Kind};
use claims::{Claim, Leases};
use heap::{Datum, Heap, Object};
use key::Keys;
pub use observe::{Moment, Observer, Scene};
use races::Writers;

/// Why a node gave no value.
enum Stop {
    Throw(Datum),
    Exit(i32),
    Unsupported(String),
    OutOfFuel,
    /// A claim is false. The node that finds it out turns this into a `Report`.
    Breach(String),
    Report(String),
}

type Run<T = Datum> = Result<T, Stop>;

/// Stops with a breach unless the condition holds.
macro_rules! require {
    ($condition:expr, $($problem:tt)+) => {
        if !$condition {
            return Err($crate::interpret::Stop::Breach(format!($($problem)+)));
        }
    };
}
use require;

struct Machine<'m> {
    module: &'m Module,
    heap: Heap,
    keys: Keys,
    globals: SecondaryMap<GlobalId, Datum>,
    leases: Leases,
    /// What the calls in progress have promised of their effects, the innermost last.
    claims: Vec<Claim>,
    /// In the order taken, with re-entries.
    locks: Vec<Object>,
    /// The arrays whose `join` is in progress.
    joining: Vec<Object>,
    services: playc_oracle::primitive::service::Services,
    /// Tasks run one after another, each under a number of its own. The main thread is 0.
    thread: u32,
    threads_started: u32,
    writers: Option<Writers>,
    calls_made: u64,
    symbols_made: u64,
    depth: u32,
    depth_limit: u32,
    steps_left: u64,
    stdout: Vec<u8>,
    observer: Option<&'m mut dyn Observer>,
}

/// Runs a program that cost the oracle `used`. A false claim ends it with [`Kind::CheckFailed`], and spending far more
/// than the oracle did with [`Ending::Hang`].
pub fn run(module: &Module, used: Fuel) -> Behaviour {
    playc_syntax::on_large_stack(|| Machine::new(module, used).run())
}

/// Call it on a large stack.
pub fn run_observed(module: &Module, used: Fuel, observer: &mut impl Observer) -> Behaviour {
    Machine { observer: Some(observer), ..Machine::new(module, used) }.run()
}

impl<'m> Machine<'m> {
    fn run(mut self) -> Behaviour {
        let (ending, stderr) = match self.enter(Module::MAIN, vec![Datum::Unset; 2]) {
            Ok(_) => (Ending::Exit(0), String::new()),
            Err(Stop::Throw(error)) => (Ending::Exit(1), format!("Uncaught {}", self.describe(&error))),
            Err(Stop::Exit(status)) => (Ending::Exit(status), String::new()),
            Err(Stop::Unsupported(what)) => (Ending::Exit(70), format!("unsupported: {what}")),
            Err(Stop::OutOfFuel) => (Ending::Hang, String::new()),
            Err(Stop::Breach(problem) | Stop::Report(problem)) => {
                (Ending::Broken(Kind::CheckFailed, "interpreter"), problem)
            }
        };
        Behaviour { stdout: self.stdout, stderr, ending }
    }

    fn new(module: &'m Module, used: Fuel) -> Self {
        let mut heap = Heap::new(module);
        let mut globals = SecondaryMap::new();
        for (id, global) in module.globals.iter() {
            globals[id] = heap.constant(&global.initial);
        }
        Self {
            module,
            heap,
            keys: Keys::new(module),
            globals,
            leases: Leases::default(),
            claims: Vec::new(),
            locks: Vec::new(),
            joining: Vec::new(),
            services: Default::default(),
            thread: 0,
            threads_started: 0,
            writers: None,
            calls_made: 0,
            symbols_made: 0,
            depth: 0,
            // One step of the oracle is a few nodes, and one of its calls a few functions.
            depth_limit: used.depth.saturating_mul(4).saturating_add(100),
            steps_left: used.steps.saturating_mul(20).saturating_add(used.bytes).saturating_add(100_000),
            stdout: Vec::new(),
            observer: None,
        }
    }

    fn spend(&mut self, steps: usize) -> Run<()> {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(Stop::OutOfFuel)?;
        Ok(())
    }
}
