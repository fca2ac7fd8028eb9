//! The `playfuzz` command.

mod arguments;
mod check;
mod explain;
mod faults;
mod reduce;
mod run;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arguments::Command;
use clap::Parser;
use playc_syntax::on_large_stack;

use crate::campaign::{merge, report};
use crate::{Error, Summary};

/// There are findings, or a program has errors.
const FOUND: u8 = 1;
/// The call is wrong, or a tool is missing.
const TROUBLE: u8 = 2;
/// As a shell reports Ctrl-C.
const INTERRUPTED: u8 = 130;

pub fn main() -> ExitCode {
    ExitCode::from(execute(Command::parse()).unwrap_or_else(|error| complain(&error)))
}

fn execute(command: Command) -> Result<u8, Error> {
    match command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Gen { seed, recipe } => print(&recipe.program(seed).source).map(|()| 0),
        Command::Oracle { file, arguments } => interpret(&file, arguments),
        Command::Reduce(arguments) => reduce::reduce(&arguments),
        Command::Blame(case) => explain::blame(&case),
        Command::Faults(arguments) => faults::faults(&arguments),
        Command::Merge { folders, out } => join(&folders, &out),
        Command::Report { folder } => print(&format!("{}\n", report::write(&folder)?.display())).map(|()| 0),
    }
}

fn interpret(file: &Path, arguments: Vec<String>) -> Result<u8, Error> {
    let options = playc_oracle::Options { arguments, host: playc_oracle::Host::Real, ..Default::default() };
    let outcome = on_large_stack(|| playc::internals::load(file).map(|program| playc_oracle::run(&program, &options)))?;
    if !outcome.stderr.is_empty() {
        tell(outcome.stderr.trim_end());
    }
    Ok(outcome.ending.status().expect("there is no limit on fuel") as u8)
}

fn join(folders: &[PathBuf], out: &Path) -> Result<u8, Error> {
    let summary = merge::merge(folders, out)?;
    let status = conclude(&summary, out)?;
    match summary.shards.missing() {
        Some(missing) => Err(Error::Usage(format!("the merge is incomplete; missing shards: {missing}"))),
        None => Ok(status),
    }
}

fn conclude(summary: &Summary, folder: &Path) -> Result<u8, Error> {
    print(&format!("{summary}\nSeed {}; the results are in {}\n", summary.campaign.seed, folder.display()))?;
    Ok(if summary.findings.is_empty() { 0 } else { FOUND })
}

/// Shows an error, and gives the exit status for it.
fn complain(error: &Error) -> u8 {
    match error {
        Error::Compiler(playc::Error::Program(diagnostics)) => {
            tell(&diagnostics.styled());
            FOUND
        }
        _ => {
            tell(&format!("error: {error}"));
            TROUBLE
        }
    }
}

/// A reader that has seen enough is no error, and does not change the exit status.
fn print(text: &str) -> Result<(), Error> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.map_err(Error::file("write to", Path::new("standard output"))),
    }
}

fn tell(message: &str) {
    // There is nowhere to report that standard error is closed.
    _ = writeln!(anstream::stderr(), "{message}");
}
