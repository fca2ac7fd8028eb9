//! The reference interpreter that playfuzz holds playc against.
//!
//! It walks the syntax tree in the steps of the specification, and shares with the compiler only the front end and the
//! library's TypeScript. Besides the answer, it reports whether the program has just that one: see `docs/oracle.md`.

mod console;
mod eval;
mod host;
mod intrinsic;
mod machine;
mod model;
mod options;
mod outcome;
mod own;
mod property;
mod realm;
mod stacks;
mod system;
mod tasks;

/// For playfuzz's graph interpreter; no promise is made about it.
#[doc(hidden)]
pub mod inspect;
/// For playfuzz's graph interpreter; no promise is made about it.
#[doc(hidden)]
pub mod primitive;

use machine::{Abrupt, Machine};
pub use options::{Fuel, Host, Options};
pub use outcome::{Ambiguity, Ending, Observations, Observed, Outcome};
use playc_syntax::ast::{Program, Stmt};
use playc_syntax::visit::{Visit, walk_stmt};
use tasks::TaskSchedule;

/// Runs a program, on a large stack.
pub fn run(program: &Program, options: &Options) -> Outcome {
    playc_syntax::on_large_stack(|| {
        let (mut outcome, alternatives) = run_once(program, options, TaskSchedule::InOrder);
        if outcome.ambiguity.is_none() && outcome.ending != Ending::OutOfFuel && options.host == Host::Isolated {
            let options = Options { observe: false, ..options.clone() };
            outcome.ambiguity = alternatives.into_iter().find_map(|schedule| {
                let (other, _) = run_once(program, &options, schedule);
                let differs = other.stdout != outcome.stdout || other.ending != outcome.ending;
                other.ambiguity.or(differs.then_some(Ambiguity::TaskOrder))
            });
        }
        outcome
    })
}

/// The outcome under one schedule of tasks, and the other schedules that might change it.
fn run_once(program: &Program, options: &Options, schedule: TaskSchedule) -> (Outcome, Vec<TaskSchedule>) {
    let mut machine = Machine::new(program, options, schedule);
    let (ending, message) = match machine.run_program() {
        Ok(()) => (Ending::Exit(0), String::new()),
        Err(Abrupt::Throw(error)) => (Ending::Uncaught, machine.describe_uncaught(&error)),
        Err(Abrupt::Return(_)) => unreachable!("only a generator returns so"),
        Err(Abrupt::End(ending)) => {
            let message = match &*ending {
                Ending::Unsupported(what) => format!("unsupported: {what}\n"),
                Ending::StackOverflow => "stack overflow\n".to_owned(),
                Ending::Exit(_) | Ending::Uncaught | Ending::OutOfFuel => String::new(),
            };
            (*ending, message)
        }
    };
    machine.end_coroutines();
    machine.streams.report(&message);
    let Machine { record, streams, tasks, .. } = machine;
    let mut functions_run: Vec<_> = record.functions.into_iter().collect();
    functions_run.sort_unstable();
    let outcome = Outcome {
        stdout: streams.stdout,
        stderr: streams.stderr,
        ending,
        fuel_used: record.fuel,
        statements: count_statements(program),
        statements_executed: record.statements.len(),
        functions_run,
        ambiguity: tasks.raced().then_some(Ambiguity::DataRace).or(record.ambiguity),
        approximated: record.approximated,
        raised: record.raised,
        laid_out: record.laid_out,
        observations: record.observations,
    };
    (outcome, tasks.alternatives())
}

fn count_statements(program: &Program) -> usize {
    struct StatementCounter(usize);
    impl<'a> Visit<'a> for StatementCounter {
        fn visit_stmt(&mut self, statement: &'a Stmt) {
            self.0 += 1;
            walk_stmt(self, statement);
        }
    }
    let mut counter = StatementCounter(0);
    counter.visit_block(&program.body);
    counter.0
}
