//! The `playfuzz` command.

mod arguments;
mod check;
mod destination;
mod exhibits;
mod explain;
mod faults;
mod reduce;
mod run;
mod verdict;

pub use exhibits::programs_under;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arguments::{Command, Conclusion, Gen};
use clap::Parser;
use clap::error::ErrorKind;
use playc_syntax::on_large_stack;
use playfuzz_generator::Feature;

use crate::campaign::examine::Examiner;
use crate::campaign::{merge, report};
use crate::mutate::alike::equivalent_of;
use crate::mutate::is_mutant_seed;
use crate::mutate::line::LineOutcome;
use crate::{Error, Summary};

/// There are findings, or a program has errors.
const FOUND: u8 = 1;
/// The call is wrong, or a tool is missing.
const TROUBLE: u8 = 2;
/// As a shell reports Ctrl-C.
const INTERRUPTED: u8 = 130;

pub fn main() -> ExitCode {
    let status = match Command::try_parse() {
        Err(request) if request.kind() == ErrorKind::DisplayVersion => {
            print(&format!("playfuzz {}\n", playc::internals::version())).map(|()| 0)
        }
        parsed => execute(parsed.unwrap_or_else(|error| error.exit())),
    };
    ExitCode::from(status.unwrap_or_else(|error| complain(&error)))
}

fn execute(command: Command) -> Result<u8, Error> {
    playc_syntax::check_address_space().map_err(Error::Usage)?;
    match command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Recheck(arguments) => check::recheck(&arguments),
        Command::Gen(arguments) => print(&generate(&arguments)?).map(|()| 0),
        Command::Features => {
            let row = |feature: &Feature| format!("{:<28} {}\n", feature.name(), feature.description());
            print(&Feature::ALL.iter().map(row).collect::<String>()).map(|()| 0)
        }
        Command::Oracle { file, arguments } => interpret(&file, arguments),
        Command::Reduce(arguments) => reduce::reduce(&arguments),
        Command::Blame(case) => explain::blame(&case),
        Command::Faults(arguments) => faults::faults(&arguments),
        Command::Merge { folders, out, conclusion } => join(&folders, &out, &conclusion),
        Command::Report { folder } => print(&format!("{}\n", report::write(&folder)?.display())).map(|()| 0),
    }
}

fn generate(Gen { seed, like, variant, kind, common }: &Gen) -> Result<String, Error> {
    if let Some(file) = like {
        return on_large_stack(|| equivalent_of(file, *seed));
    }
    let (setup, recipe) = (common.setup(), kind.recipe(common.usual_target()));
    if !is_mutant_seed(*seed) {
        return Ok(recipe.program(*seed).source);
    }
    let only = variant.as_deref().map(|words| setup.variant(words)).transpose()?;
    let scratch = tempfile::tempdir().map_err(Error::file("write to", &std::env::temp_dir()))?;
    let examiner = Examiner { corpus: kind.corpus(None)?, only, ..Examiner::new(&setup, scratch.path(), &recipe) };
    Ok(match examiner.descend(*seed, &|_| Ok(()))?.0 {
        LineOutcome::Heir(heir, _) => heir.source,
        LineOutcome::Panicked(_, source) | LineOutcome::Extinct(_, source) => source,
    })
}

fn interpret(file: &Path, arguments: Vec<String>) -> Result<u8, Error> {
    let options = playc_oracle::Options { arguments, host: playc_oracle::Host::Real, ..Default::default() };
    let outcome = on_large_stack(|| playc::internals::load(file).map(|program| playc_oracle::run(&program, &options)))?;
    if !outcome.stderr.is_empty() {
        tell(outcome.stderr.trim_end());
    }
    Ok(outcome.ending.status().expect("there is no limit on fuel") as u8)
}

fn join(folders: &[PathBuf], out: &Path, conclusion: &Conclusion) -> Result<u8, Error> {
    let summary = merge::merge(folders, out, &conclusion.known()?)?;
    let status = conclude(&summary, out, conclusion.json)?;
    match summary.shards.missing() {
        Some(missing) => Err(Error::Usage(format!("the merge is incomplete; missing shards: {missing}"))),
        None => Ok(status),
    }
}

fn conclude(summary: &Summary, folder: &Path, json: bool) -> Result<u8, Error> {
    if json {
        print_json(summary)?;
    } else {
        print(&format!("{summary}\nSeed {}; the results are in {}\n", summary.campaign.seed, folder.display()))?;
    }
    Ok(if summary.findings.iter().all(|finding| finding.known) { 0 } else { FOUND })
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

fn print_json(value: &impl serde::Serialize) -> Result<(), Error> {
    print(&(serde_json::to_string_pretty(value).expect("it is plain data") + "\n"))
}

fn tell(message: &str) {
    // There is nowhere to report that standard error is closed.
    _ = writeln!(anstream::stderr(), "{message}");
}
