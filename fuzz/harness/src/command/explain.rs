//! `playfuzz reduce` and `playfuzz blame`.

use std::fs;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::ProgressBar;
use playc_syntax::input::MAX_FILE_BYTES;

use super::arguments::{Case, Reduce};
use super::check::{is_program_name, recorded_behaviour};
use super::{FOUND, INTERRUPTED, print, tell};
use crate::campaign::folder::replace;
use crate::failure::{Behaviour, Failure};
use crate::matrix::Matrix;
use crate::process::interrupt;
use crate::recipe::Recipe;
use crate::reduce::{self, Control, Reduction};
use crate::runner::Runner;
use crate::subject::{self, Rejection, Subject};
use crate::{Error, blame};

/// How libFuzzer names the inputs that it saves.
const ARTIFACT_PREFIXES: [&str; 6] = ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];
/// How often a program may pass before it counts as right, if threads or another engine could make it flaky.
const ATTEMPTS: usize = 5;

/// The text of a program, and the file that it is parsed as.
struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    /// An input of the `frontend` target is text. Those of the other targets are bytes for the generator.
    /// cargo-fuzz names the folder after the target.
    fn read(file: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let read = fs::File::open(file).and_then(|it| it.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(Error::file("read", file))?;
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_binary = str::from_utf8(&bytes).is_err() || bytes.contains(&0);
        let is_artifact = ARTIFACT_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) || is_binary;
        let is_from = |target| std::path::absolute(file).is_ok_and(|it| it.with_file_name("").ends_with(target));
        if is_artifact && !is_program_name(&name) && !is_from("frontend") {
            let recipe = if is_from("passes") { Recipe::SNIPPET } else { Recipe::default() };
            return Ok(Self { path: file.with_extension("js"), text: recipe.program_of_bytes(&bytes).source });
        }
        let text = String::from_utf8(bytes).or_else(|_| playc_syntax::input::read(file));
        Ok(Self { path: file.into(), text: text.map_err(|error| playc::Error::Program(error.into()))? })
    }
}

enum Diagnosis {
    Fails(Box<(Subject, Failure)>),
    /// The front end or the oracle panics.
    Panics(Behaviour),
    /// Why there is nothing to explain.
    Sound(String),
}

fn diagnose(runner: &Runner, case: &Case, source: &Source, recorded: Option<Behaviour>) -> Result<Diagnosis, Error> {
    let only = case.variant.as_deref().map(|words| runner.setup.variant(words)).transpose()?;
    let program = subject::parse(&source.path, &source.text);
    let subject = match program.and_then(|program| Subject::new(program, &subject::ample_options(), recorded)) {
        Ok(subject) => subject,
        Err(Rejection::Invalid(errors)) => return Err(playc::Error::Program(errors).into()),
        Err(Rejection::Panic(panic)) => return Ok(Diagnosis::Panics(panic)),
        Err(reason) => return Ok(Diagnosis::Sound(format!("has no right answer to compare with, because {reason}"))),
    };
    let variants = only.map_or_else(|| Matrix::complete(&runner.setup, &subject).variants, |only| vec![only]);
    let attempts = if source.text.contains("parallel") || runner.setup.against.is_some() { ATTEMPTS } else { 1 };
    for _ in 0..attempts {
        if let Some(failure) = runner.compare(&subject, &variants)?.failure {
            return Ok(Diagnosis::Fails(Box::new((subject, failure))));
        }
    }
    Ok(Diagnosis::Sound("does not fail".into()))
}

fn nothing_to(action: &str, file: &Path, reason: &str) -> Result<u8, Error> {
    tell(&format!("{} {reason}, so there is nothing to {action}", file.display()));
    Ok(FOUND)
}

fn account(runner: &Runner, subject: &Subject, failure: &Failure) -> Result<String, Error> {
    let variant = runner.setup.describe(&failure.variant);
    Ok(format!(
        "{} under {variant}\n{}\n\n{}",
        failure.kind,
        failure.difference(),
        blame::blame(runner, subject, failure)?
    ))
}

pub fn blame(case: &Case) -> Result<u8, Error> {
    let (runner, source) = (Runner::new(case.common.setup()), Source::read(&case.file)?);
    match diagnose(&runner, case, &source, recorded_behaviour(&case.file)?)? {
        Diagnosis::Fails(failing) => print(&account(&runner, &failing.0, &failing.1)?).map(|()| 0),
        Diagnosis::Panics(panic) => {
            print(&format!("{}\n\n{}", Rejection::Panic(panic), blame::of_front_end())).map(|()| 0)
        }
        Diagnosis::Sound(reason) => nothing_to("blame", &case.file, &reason),
    }
}

pub fn reduce(Reduce { case, output, test }: &Reduce) -> Result<u8, Error> {
    let started = Instant::now();
    let (runner, source) = (Runner::new(case.common.setup()), Source::read(&case.file)?);
    let destination = Destination::new(output, &case.file, &source)?;
    let bar = ProgressBar::new_spinner();
    let improved = |text: &str| {
        bar.set_message(format!("{} lines", text.lines().count()));
        destination.update(text)
    };
    let control = Control { jobs: case.common.jobs().get(), most_tests: usize::MAX, improved: &improved };
    interrupt::catch();
    let Source { path, text } = &source;
    let reduction = match test {
        Some(command) => match reduce::keeping_test(&runner, path, text, command, &control)? {
            Some(reduction) => reduction,
            None => return nothing_to("reduce", &case.file, "does not get status 0 from the test"),
        },
        None => match diagnose(&runner, case, &source, None)? {
            Diagnosis::Fails(failing) => reduce::keeping_failure(&runner, &failing.0, &failing.1, &control)?,
            Diagnosis::Panics(panic) => reduce::keeping_panic(path, text, &panic, &control)?,
            Diagnosis::Sound(reason) => return nothing_to("reduce", &case.file, &reason),
        },
    };
    bar.finish_and_clear();
    let Reduction { text: reduced, tests, is_flaky, failing } = reduction;
    destination.finish(&reduced)?;
    let (before, after, seconds) = (text.lines().count(), reduced.lines().count(), started.elapsed().as_secs_f64());
    print(&format!("{}: {after} of {before} lines, after {tests} tests in {seconds:.1} s\n", output.display()))?;
    if interrupt::requested() {
        tell("Interrupted. That is the best so far.");
        return Ok(INTERRUPTED);
    }
    if let Some((subject, failure)) = failing {
        print(&(account(&runner, &subject, &failure)? + if is_flaky { reduce::FLAKY } else { "" }))?;
    }
    Ok(0)
}

/// A file holds the best so far at every moment. A device or a pipe gets only the result.
enum Destination {
    File(PathBuf),
    Stream(PathBuf),
}

impl Destination {
    fn new(output: &Path, input: &Path, source: &Source) -> Result<Self, Error> {
        let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
        let modules = subject::parse(&source.path, &source.text).map(|program| program.sources).unwrap_or_default();
        let mut inputs = modules.values().skip(1).map(|module| module.path.as_path()).chain([input]);
        if identity(output).is_some_and(|output| inputs.any(|input| identity(input) == Some(output))) {
            return Err(Error::Usage(format!("{} is part of the input; give -o another file", output.display())));
        } else if output.is_dir() {
            return Err(Error::Usage(format!("{} is a folder; give -o a file", output.display())));
        } else if output.exists() && !output.is_file() {
            return Ok(Self::Stream(output.into()));
        }
        let path = output.canonicalize().or_else(|_| std::path::absolute(output));
        let path = path.map_err(Error::file("write", output))?;
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(Error::file("write", output))?;
        Ok(Self::File(path))
    }

    fn update(&self, text: &str) -> Result<(), Error> {
        match self {
            Self::File(path) => replace(path, text.as_bytes(), path.parent().unwrap_or(path)),
            Self::Stream(_) => Ok(()),
        }
    }

    fn finish(&self, text: &str) -> Result<(), Error> {
        match self {
            Self::File(_) => self.update(text),
            Self::Stream(path) => fs::write(path, text).map_err(Error::file("write", path)),
        }
    }
}
