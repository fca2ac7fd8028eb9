//! `playfuzz blame`, and the diagnosis of one program that `playfuzz reduce` starts from too.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use playc_syntax::input::MAX_FILE_BYTES;

use super::arguments::CaseArguments;
use super::exhibits::is_program_name;
use super::{FOUND, print, tell};
use crate::failure::{Behaviour, Failure};
use crate::given::{Foreign, Given, recorded_behaviour};
use crate::matrix::Matrix;
use crate::runner::Runner;
use crate::subject::{Rejection, Subject};
use crate::targets::{FuzzInput, Snippet};
use crate::{Error, blame};

/// How libFuzzer names the inputs that it saves.
pub const ARTIFACT_PREFIXES: [&str; 6] = ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];
/// How often a program may pass before it counts as right, if threads or another engine could make it flaky.
const ATTEMPTS: usize = 5;

/// The text of a program, and the file that it is parsed as.
pub struct ExplainedSource {
    pub path: PathBuf,
    pub text: String,
}

impl ExplainedSource {
    /// An input of the `frontend` target is text. Those of the other targets describe a program.
    /// cargo-fuzz names the folder after the target.
    pub fn read(file: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let read = fs::File::open(file).and_then(|it| it.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(Error::file("read", file))?;
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_binary = str::from_utf8(&bytes).is_err() || bytes.contains(&0);
        let is_artifact = ARTIFACT_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) || is_binary;
        let is_from = |target| std::path::absolute(file).is_ok_and(|it| it.with_file_name("").ends_with(target));
        if is_artifact && !is_program_name(&name) && !is_from("frontend") {
            let text = if is_from("passes") {
                Snippet::from_bytes(&bytes).source
            } else {
                <FuzzInput>::from_bytes(&bytes).source
            };
            return Ok(Self { path: file.with_extension("js"), text });
        }
        let text = String::from_utf8(bytes).or_else(|_| playc_syntax::input::read(file));
        Ok(Self { path: file.into(), text: text.map_err(|error| playc::Error::Program(error.into()))? })
    }
}

pub enum Explanation {
    Fails(Box<(Subject, Failure)>),
    /// The other engine and the reference differ on a program outside playc's language.
    Differs(Box<Failure>),
    /// The front end or the oracle panics.
    Panics(Behaviour),
    /// Why there is nothing to explain.
    Sound(String),
}

pub fn diagnose(
    runner: &Runner,
    case: &CaseArguments,
    source: &ExplainedSource,
    recorded: Option<Behaviour>,
) -> Result<Explanation, Error> {
    let only = case.variant.as_deref().map(|words| runner.setup.variant(words)).transpose()?;
    runner.try_out(only.as_ref())?;
    let attempts = if source.text.contains("parallel") || runner.against.is_some() { ATTEMPTS } else { 1 };
    let subject = match Given::new(runner, &source.path, &source.text, recorded)? {
        Given::Subject(subject) => *subject,
        Given::Foreign(foreign) => {
            let Some(engine) = Foreign::engine(runner, only.as_ref()) else { return Ok(uncompared(Foreign::REASON)) };
            let failure = (0..attempts).find_map(|_| foreign.test(runner, engine).transpose()).transpose()?;
            return Ok(failure
                .map_or_else(|| Explanation::Sound("does not fail".into()), |it| Explanation::Differs(it.into())));
        }
        Given::Panics(panic) => return Ok(Explanation::Panics(panic)),
        Given::Unanswered(reason) => {
            return Ok(Explanation::Sound(format!("has no right answer to compare with, because {reason}")));
        }
    };
    let variants = only.map_or_else(|| Matrix::complete(&runner.setup, &subject).variants, |only| vec![only]);
    for _ in 0..attempts {
        let comparison = runner.compare(&subject, &variants)?;
        match (comparison.skip_reason(), comparison.failure) {
            (_, Some(failure)) => return Ok(Explanation::Fails(Box::new((subject, failure)))),
            (Some(reason), None) => return Ok(uncompared(&reason)),
            (None, None) => {}
        }
    }
    Ok(Explanation::Sound("does not fail".into()))
}

fn uncompared(reason: &str) -> Explanation {
    Explanation::Sound(format!("was not compared, because {reason}"))
}

pub fn nothing_to(action: &str, file: &Path, reason: &str) -> Result<u8, Error> {
    tell(&format!("{} {reason}, so there is nothing to {action}", file.display()));
    Ok(FOUND)
}

pub fn account(runner: &Runner, subject: &Subject, failure: &Failure) -> Result<String, Error> {
    let variant = runner.setup.describe(&failure.variant);
    Ok(format!(
        "{} under {variant}\n{}\n\n{}",
        failure.kind,
        failure.difference(),
        blame::blame(runner, subject, failure)?
    ))
}

pub fn blame(case: &CaseArguments) -> Result<u8, Error> {
    let (runner, source) = (case.runner(), ExplainedSource::read(&case.file)?);
    match diagnose(&runner, case, &source, recorded_behaviour(&case.file)?)? {
        Explanation::Fails(failing) => print(&account(&runner, &failing.0, &failing.1)?).map(|()| 0),
        Explanation::Differs(failure) => {
            print(&format!("{}\n\n{}", failure.difference(), blame::of_other_engine())).map(|()| 0)
        }
        Explanation::Panics(panic) => {
            print(&format!("{}\n\n{}", Rejection::Panic(panic), blame::of_front_end())).map(|()| 0)
        }
        Explanation::Sound(reason) => nothing_to("blame", &case.file, &reason),
    }
}
