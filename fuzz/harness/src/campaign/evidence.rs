//! The files of a finding. They replay from the source, whatever becomes of the generator.

use std::fs;

use super::folder::Folder;
use super::summary::Finding;
use crate::failure::Failure;
use crate::process::interrupt;
use crate::runner::Runner;
use crate::subject::Subject;
use crate::variant::{Engine, Variant, quoted};
use crate::{Error, triage};

pub const ORIGINAL: &str = "original.js";
pub const REDUCED: &str = "reduced.js";
pub const DIFFERENCE: &str = "difference.txt";
pub const BLAME: &str = "blame.txt";
pub const REPLAY: &str = "replay.sh";
const EXPECTED: &str = "expected.out";
const ACTUAL: &str = "actual.out";
const VERSION: &str = "version.txt";
pub const FILES: [&str; 8] = [ORIGINAL, REDUCED, DIFFERENCE, BLAME, REPLAY, EXPECTED, ACTUAL, VERSION];

/// Saves a failure as it was found, before the slow work of explaining it.
pub fn save(
    folder: &Folder,
    runner: &Runner,
    finding: &mut Finding,
    source: &str,
    failure: &Failure,
) -> Result<(), Error> {
    folder.write(finding.folder().join(ORIGINAL), source)?;
    folder.write(finding.folder().join(VERSION), super::compiler_version() + "\n")?;
    describe(folder, runner, finding, ORIGINAL, failure, "")
}

/// Reduces and blames a saved failure. One that is interrupted stays pending, with the best reproducer so far.
pub fn explain(folder: &Folder, runner: &Runner, finding: &mut Finding) -> Result<(), Error> {
    let path = folder.path.join(finding.folder()).join(ORIGINAL);
    let source = fs::read_to_string(&path).map_err(Error::file("read", &path))?;
    let variant = runner.setup.variant(&finding.variant)?;
    if let Ok(subject) = Subject::generated(&source)
        && let Some(failure) = fail_again(runner, &subject, &variant)?
    {
        let explanation = triage::explain(runner, &subject, &failure)?;
        folder.write(finding.folder().join(REDUCED), &explanation.reduced)?;
        if !interrupt::requested() {
            let blame = explanation.blame + standalone_verdict(runner, &explanation.reduced, &explanation.failure)?;
            describe(folder, runner, finding, REDUCED, &explanation.failure, &blame)?;
        }
    } else {
        folder.write(finding.folder().join(BLAME), "The program did not fail again, so the failure is flaky.\n")?;
    }
    finding.pending = interrupt::requested();
    Ok(())
}

fn fail_again(runner: &Runner, subject: &Subject, variant: &Variant) -> Result<Option<Failure>, Error> {
    const ATTEMPTS: usize = 10;
    (0..ATTEMPTS).find_map(|_| runner.test(subject, variant).transpose()).transpose()
}

/// Tells a bug in the compiler from one in the way that the harness links and loads.
fn standalone_verdict(runner: &Runner, source: &str, failure: &Failure) -> Result<&'static str, Error> {
    let (Engine::Native, Ok(subject)) = (failure.variant.engine, Subject::generated(source)) else { return Ok("") };
    Ok(match runner.test(&subject, &failure.variant.clone().on(Engine::Executable))? {
        Some(_) => "\nIt also fails as a standalone executable.\n",
        None => "\nIt does not fail as a standalone executable.\n",
    })
}

fn describe(
    folder: &Folder,
    runner: &Runner,
    finding: &mut Finding,
    reproducer: &str,
    failure: &Failure,
    blame: &str,
) -> Result<(), Error> {
    finding.reproducer = finding.folder().join(reproducer);
    finding.variant = runner.setup.describe(&failure.variant);
    let flags = format!("--variant {}{}", quoted(&finding.variant), runner.setup.flags());
    let write = |name, contents: &[u8]| folder.write(finding.folder().join(name), contents);
    write(EXPECTED, &failure.expected.stdout)?;
    write(ACTUAL, &failure.actual.stdout)?;
    write(DIFFERENCE, format!("{}\n", failure.difference()).as_bytes())?;
    write(BLAME, blame.as_bytes())?;
    write(REPLAY, format!("playfuzz check \"$(dirname \"$0\")/{reproducer}\" {flags}\n").as_bytes())
}
