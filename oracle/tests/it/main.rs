//! Tests of the reference interpreter.

mod corpus;
mod numbers;
mod report;

use std::path::Path;

use playc_oracle::{Options, Outcome};
use playc_syntax::ast::Program;

fn parse(source: &str) -> Program {
    playc_syntax::parse(Path::new("test.js"), source).unwrap_or_else(|errors| panic!("{errors}"))
}

fn run(source: &str) -> Outcome {
    playc_oracle::run(&parse(source), &Options::metered())
}
