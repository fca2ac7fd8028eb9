//! `playfuzz reduce`.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use indicatif::ProgressBar;

use super::arguments::{Case, VARIANT_WORDS, command_with_file};
use super::explain::{Diagnosis, Source, account, diagnose, nothing_to};
use super::{INTERRUPTED, print, tell};
use crate::campaign::folder::replace;
use crate::process::interrupt;
use crate::reduce::{self, Control, Reduction};
use crate::{Error, subject};

#[derive(Args)]
#[command(after_help = VARIANT_WORDS)]
pub struct Reduce {
    #[command(flatten)]
    pub case: Case,
    /// Where the result goes; it always holds the best so far
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Keep status 0 from this shell command, with a candidate in place of {}, instead of a failure
    #[arg(long, value_name = "'CMD {}'", value_parser = command_with_file)]
    #[arg(conflicts_with_all = ["variant", "inject", "fast_math", "against", "reference"])]
    pub test: Option<String>,
}

pub fn reduce(Reduce { case, output, test }: &Reduce) -> Result<u8, Error> {
    let started = Instant::now();
    let (runner, source) = (case.runner(), Source::read(&case.file)?);
    let destination = Destination::new(output, &case.file, &source)?;
    let bar = ProgressBar::new_spinner();
    let improved = |text: &str| {
        bar.set_message(format!("{} lines", text.lines().count()));
        destination.update(text)
    };
    let control =
        Control { jobs: case.common.jobs().get(), most_tests: usize::MAX, deadline: None, improved: &improved };
    interrupt::catch();
    let Source { path, text } = &source;
    let reduction = match test {
        Some(command) => match reduce::keeping_test(&runner, path, text, command, &control)? {
            Some(reduction) => reduction,
            None => return nothing_to("reduce", &case.file, "does not get status 0 from the test"),
        },
        None => match diagnose(&runner, case, &source, None)? {
            Diagnosis::Fails(failing) => reduce::keeping_failure(&runner, &failing.0, &failing.1, &control)?,
            Diagnosis::Differs(failure) => reduce::keeping_difference(&runner, path, text, &failure, &control)?,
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
