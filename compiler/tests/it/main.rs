//! Tests of the `playc` command.

mod backend;
mod canonicalize;
mod cli;
mod conditions;
mod corpus;
mod dead_code;
mod dump;
mod edges;
mod escape;
mod graph_builder;
mod help;
mod infer;
mod inline;
mod load_elim;
mod loops;
mod packages;
mod passes;
mod reflection;
mod released;
mod runtime;
mod small_scope;
mod stamps;
mod stops;
mod support;
mod system;
mod tuning;

use std::process::Command;

fn playc() -> Command {
    Command::new(env!("CARGO_BIN_EXE_playc"))
}
