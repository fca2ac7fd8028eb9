//! Tests of the `playc` command.

mod cli;
mod corpus;
mod runtime;

use std::process::Command;

fn playc() -> Command {
    Command::new(env!("CARGO_BIN_EXE_playc"))
}
