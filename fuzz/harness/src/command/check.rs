//! `playfuzz check`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use super::arguments::Check;
use super::{FOUND, complain, print};
use crate::campaign::summary::title;
use crate::failure::{Behaviour, Ending};
use crate::guard::guarded;
use crate::matrix::Matrix;
use crate::runner::Runner;
use crate::subject::{Rejection, Subject, ample_options};
use crate::variant::Variant;
use crate::workers::{Stuck, Workers};
use crate::{Error, triage};

/// The processor time after which the compiler counts as hung.
const PATIENCE: Duration = Duration::from_secs(600);

enum Verdict {
    Agreed { executions: u64 },
    Skipped(String),
    Failed(String),
}

pub fn check(arguments: &Check) -> Result<u8, Error> {
    let runner = Runner::new(arguments.common.setup());
    let variant = arguments.variant.as_deref().map(|words| runner.setup.variant(words)).transpose()?;
    let files: Arc<[PathBuf]> = programs_in(&arguments.paths)?.into();
    let shared = Arc::clone(&files);
    let work = move |number: u64| check_file(&runner, &shared[number as usize], variant.as_ref());
    let (mut agreed, mut skipped, mut failed, mut executions) = (0, 0, 0, 0);
    for (number, result) in Workers::new(arguments.common.jobs(), PATIENCE, 0..files.len() as u64, work)? {
        let file = files[number as usize].display();
        match result.unwrap_or_else(|Stuck| Ok(Verdict::Failed("compiler-hang".into()))) {
            Ok(Verdict::Agreed { executions: count }) => (agreed, executions) = (agreed + 1, executions + count),
            Ok(Verdict::Skipped(reason)) => {
                skipped += 1;
                print(&format!("{file}: skipped, because {reason}\n"))?;
            }
            Ok(Verdict::Failed(description)) => {
                failed += 1;
                print(&format!("{file}: {}\n", description.replace('\n', "\n  ")))?;
            }
            Err(error @ Error::Compiler(playc::Error::Program(_))) => {
                failed += 1;
                complain(&error);
            }
            Err(error) => return Err(error),
        }
    }
    print(&format!("{agreed} agreed in {executions} native executions, {skipped} skipped, {failed} failed\n"))?;
    Ok(if failed == 0 { 0 } else { FOUND })
}

fn check_file(runner: &Runner, file: &Path, only: Option<&Variant>) -> Result<Verdict, Error> {
    let subject = match guarded("parse", || playc::internals::load(file)) {
        Ok(program) => Subject::new(program?, &ample_options(), recorded_behaviour(file)?),
        Err(panic) => Err(Rejection::Panic(panic)),
    };
    let subject = match subject {
        Ok(subject) => subject,
        Err(panic @ Rejection::Panic(_)) => return Ok(Verdict::Failed(panic.to_string())),
        Err(reason) => return Ok(Verdict::Skipped(reason.to_string())),
    };
    if subject.expected.is_unsupported() && only.is_none() {
        return Ok(Verdict::Skipped(format!("it stops with {}", subject.expected.stderr.trim_end())));
    }
    let variants = only.map_or_else(|| Matrix::complete(&runner.setup, &subject).variants, |only| vec![only.clone()]);
    let comparison = runner.compare(&subject, &variants)?;
    let Some(failure) = comparison.failure else { return Ok(Verdict::Agreed { executions: comparison.executions }) };
    let title = title(failure.kind, &triage::cause(runner, &subject, &failure)?);
    Ok(Verdict::Failed(format!(
        "{title}\nvariant: {}\n{}",
        runner.setup.describe(&failure.variant),
        failure.difference()
    )))
}

/// `NAME.out`, with `NAME.status` if the status is not 0.
pub fn recorded_behaviour(file: &Path) -> Result<Option<Behaviour>, Error> {
    let read = |path: &Path| match fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(Error::file("read", path)),
    };
    let Some(stdout) = read(&file.with_extension("out"))? else { return Ok(None) };
    let path = file.with_extension("status");
    let status = read(&path)?.map_or(Ok(0), |text| String::from_utf8_lossy(&text).trim().parse());
    let status = status.map_err(|_| Error::Usage(format!("{} does not hold an exit status", path.display())))?;
    Ok(Some(Behaviour { stdout, stderr: String::new(), ending: Ending::Exit(status) }))
}

pub fn is_program_name(name: &str) -> bool {
    [".js", ".mjs", ".ts", ".mts"].iter().any(|extension| name.ends_with(extension))
}

fn programs_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut programs = Vec::new();
    for path in paths {
        let is_folder = path.metadata().map_err(Error::file("read", path))?.is_dir();
        let found =
            if is_folder { programs_under(path).map_err(Error::file("read", path))? } else { vec![path.clone()] };
        if found.is_empty() {
            return Err(Error::Usage(format!("{} holds no program", path.display())));
        }
        programs.extend(found);
    }
    Ok(programs)
}

/// Links to folders, hidden entries and packages are passed over.
fn programs_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut folders, mut programs) = (vec![folder.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') || name == "node_modules" || name.ends_with(".d.ts") {
                continue;
            } else if entry.file_type()?.is_dir() {
                folders.push(entry.path());
            } else if is_program_name(&name) {
                programs.push(entry.path());
            }
        }
    }
    programs.sort();
    Ok(programs)
}
