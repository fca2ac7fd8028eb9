//! The reference interpreter that playfuzz holds playc against.

mod options;
mod outcome;

pub use options::{Fuel, Host, Options};
pub use outcome::{Ambiguity, Ending, Observations, Observed, Outcome};

/// Runs a program, on a stack of its own.
pub fn run(_program: &playc_syntax::ast::Program, _options: &Options) -> Outcome {
    Outcome { ending: Ending::Unsupported("the interpreter is not written yet".into()), ..Outcome::default() }
}
