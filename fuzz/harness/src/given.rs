//! A program that the user gave, and where its right answer comes from: a reference, a recording or the oracle.

use std::path::Path;
use std::{fs, io};

use crate::Error;
use crate::external::{self, OtherEngine};
use crate::failure::{Behaviour, Ending, Failure};
use crate::runner::Runner;
use crate::subject::{self, Rejection, Subject, ample_options};
use crate::variant::{Engine, Variant};

pub enum Given {
    Subject(Box<Subject>),
    Foreign(Foreign),
    /// The front end or the oracle panics.
    Panics(Behaviour),
    /// Why there is nothing to compare with.
    Unanswered(String),
}

/// A program outside playc's language. Only another engine can be compared with the reference on it.
pub struct Foreign {
    text: String,
    expected: Behaviour,
}

impl Given {
    /// Without a reference, a program that the front end refuses is an error.
    pub fn new(runner: &Runner, path: &Path, source: &str, recorded: Option<Behaviour>) -> Result<Self, Error> {
        let (program, text) = match subject::parse(path, source) {
            Ok(program) if runner.reference.is_none() => {
                return Ok(Subject::new(program, &ample_options(), recorded).into());
            }
            Ok(program) => {
                let text = external::self_contained(&program);
                (Some(program), text)
            }
            Err(Rejection::Invalid(_)) if runner.reference.is_some() => (None, external::self_contained_text(source)),
            Err(Rejection::Invalid(errors)) => return Err(playc::Error::Program(errors).into()),
            Err(rejection) => return Ok(Err(rejection).into()),
        };
        let reference = runner.reference.as_ref().expect("the other cases have returned");
        let expected = match steady_answer(reference, &text, &runner.scratch)? {
            Ok(expected) => expected,
            Err(reason) => return Ok(Self::Unanswered(reason)),
        };
        Ok(match program.map(|program| Subject::new(program, &ample_options(), Some(expected.clone()))) {
            Some(Ok(subject)) if !matches!(subject.outcome.ending, playc_oracle::Ending::Unsupported(_)) => {
                Self::Subject(subject.into())
            }
            _ => Self::Foreign(Foreign { text, expected }),
        })
    }
}

impl From<Result<Subject, Rejection>> for Given {
    fn from(subject: Result<Subject, Rejection>) -> Self {
        match subject {
            Ok(subject) => Self::Subject(subject.into()),
            Err(Rejection::Panic(panic)) => Self::Panics(panic),
            Err(reason) => Self::Unanswered(reason.to_string()),
        }
    }
}

impl Foreign {
    pub const REASON: &str = "it is outside playc's language";

    /// The engine to compare, unless the user asked for playc's variants alone.
    pub fn engine<'a>(runner: &'a Runner, only: Option<&Variant>) -> Option<&'a OtherEngine> {
        runner.against.as_ref().filter(|_| only.is_none_or(|only| only.engine == Engine::External))
    }

    pub fn test(&self, runner: &Runner, engine: &OtherEngine) -> Result<Option<Failure>, Error> {
        let actual = engine.check_text(&self.text, &self.expected, &runner.scratch)?;
        let variant = runner.setup.unoptimized().on(Engine::External);
        let kind = actual.deviation_from(&self.expected);
        Ok(kind.map(|kind| Failure { kind, variant, expected: self.expected.clone(), actual }))
    }
}

/// A reference cannot tell that a program reads a clock or draws a random number, but a second run mostly can.
fn steady_answer(reference: &OtherEngine, text: &str, scratch: &Path) -> Result<Result<Behaviour, String>, Error> {
    Ok(match (reference.answer(text, scratch)?, reference.answer(text, scratch)?) {
        (Ok(first), Ok(second)) if second.deviation_from(&first).is_none() => Ok(first),
        (Ok(_), Ok(_)) => Err("two runs of the reference differ".into()),
        (Err(reason), _) | (_, Err(reason)) => Err(reason),
    })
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
