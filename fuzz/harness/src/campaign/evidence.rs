//! The files of a finding. They replay from the source, whatever becomes of the generator.

use std::path::Path;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::finding::Finding;
use super::folder::Folder;
use crate::failure::{Ending, Failure, Kind};
use crate::runner::Runner;
use crate::subject::Subject;
use crate::triage::{Cause, Explanation, Unfinished};
use crate::variant::{Engine, Variant, quoted};
use crate::{Error, external, triage};

pub const ORIGINAL: &str = "original.js";
pub const REDUCED: &str = "reduced.js";
pub const DIFFERENCE: &str = "difference.txt";
pub const BLAME: &str = "blame.txt";
pub const REPLAY: &str = "replay.sh";
pub const STDERR: &str = "actual.err";
pub const VERSION: &str = "version.txt";
const EXPECTED: &str = "expected.out";
const ACTUAL: &str = "actual.out";
const TRANSFORMED: &str = "transformed.js";

/// What a job hands to the campaign, which alone writes to the folder.
#[derive(Serialize, Deserialize)]
pub struct Evidence {
    pub kind: Kind,
    /// The words of the variant that fails.
    pub variant: String,
    /// The name of the file that shows it.
    reproducer: String,
    files: Vec<(String, Vec<u8>)>,
}

/// How the attempt to reduce and blame a failure ended.
#[derive(Serialize, Deserialize)]
pub enum Explained {
    /// The cause is missing if the reduced program would not fail again.
    Reduced(Evidence, Option<Cause>),
    /// It holds the best so far.
    CutShort(String),
    /// It says why the original is all that there is.
    Irreducible(String),
}

impl Evidence {
    /// Of a failure as it was found, before the slow work of explaining it.
    pub fn of_original(runner: &Runner, source: &str, failure: &Failure) -> Result<Self, Error> {
        let variant = runner.setup.describe(&failure.variant);
        Self::new(runner, ORIGINAL, &as_run(source, &failure.variant), failure, variant, "")
    }

    /// Of a failure that no variant is known for. Its replay tries them all.
    pub fn of_breakdown(runner: &Runner, files: &[(String, String)], failure: &Failure) -> Result<Self, Error> {
        Self::of_files(runner, files, failure, String::new())
    }

    /// Of a program whose right answer did not come from the oracle, and so is stored beside it.
    pub fn of_recorded(runner: &Runner, files: &[(String, String)], failure: &Failure) -> Result<Self, Error> {
        let mut evidence = Self::of_files(runner, files, failure, runner.setup.describe(&failure.variant))?;
        let beside = |extension| Path::new(&files[0].0).with_extension(extension).display().to_string();
        evidence.files.push((beside("out"), failure.expected.stdout.clone()));
        if let Ending::Exit(status @ 1..) = failure.expected.ending {
            evidence.files.push((beside("status"), format!("{status}\n").into()));
        }
        Ok(evidence)
    }

    /// Each file is a name and a text. The entry comes first.
    fn of_files(
        runner: &Runner,
        files: &[(String, String)],
        failure: &Failure,
        variant: String,
    ) -> Result<Self, Error> {
        let mut evidence = Self::new(runner, &files[0].0, &files[0].1, failure, variant, "")?;
        evidence.files.extend(files[1..].iter().map(|(name, text)| (name.clone(), text.clone().into())));
        Ok(evidence)
    }

    fn new(
        runner: &Runner,
        reproducer: &str,
        text: &str,
        failure: &Failure,
        variant: String,
        blame: &str,
    ) -> Result<Self, Error> {
        let engine = runner.against.as_ref().filter(|_| failure.variant.engine == Engine::External);
        let engine_version = engine.map(|engine| engine.version(&runner.scratch)).transpose()?.flatten();
        let versions: String =
            [Some(super::build()), engine_version].into_iter().flatten().map(|it| it + "\n").collect();
        let only = if variant.is_empty() { String::new() } else { format!(" --variant {}", quoted(&variant)) };
        let replay = format!(
            "\"${{PLAYFUZZ:-playfuzz}}\" check \"$(dirname \"$0\")/{reproducer}\"{only}{}\n",
            runner.setup.flags()
        );
        let files = [
            (reproducer, text.as_bytes()),
            (EXPECTED, &failure.expected.stdout),
            (ACTUAL, &failure.actual.stdout),
            (STDERR, failure.actual.stderr.as_bytes()),
            (DIFFERENCE, (failure.difference() + "\n").as_bytes()),
            (BLAME, blame.as_bytes()),
            (VERSION, versions.as_bytes()),
            (REPLAY, replay.as_bytes()),
        ]
        .map(|(name, contents)| (name.into(), contents.into()));
        Ok(Self { kind: failure.kind, variant, reproducer: reproducer.into(), files: files.into() })
    }

    pub fn store(&self, folder: &Folder, finding: &mut Finding) -> Result<(), Error> {
        finding.reproducer = finding.folder().join(&self.reproducer);
        (finding.kind, finding.variant) = (self.kind, self.variant.clone());
        self.files.iter().try_for_each(|(name, contents)| folder.write(finding.folder().join(name), contents))
    }
}

/// Another engine's finding holds the very text that the engine was given.
fn as_run(source: &str, variant: &Variant) -> String {
    if variant.engine == Engine::External { external::self_contained_text(source) } else { source.into() }
}

/// Reduces and blames a stored failure.
pub fn explain(runner: &Runner, source: &str, words: &str, deadline: Option<Instant>) -> Result<Explained, Error> {
    const ATTEMPTS: usize = 10;
    let variant = runner.setup.variant(words)?;
    let subject = match Subject::generated(source) {
        Ok(subject) => subject,
        Err(reason) => return Ok(Explained::Irreducible(format!("The oracle no longer runs the program: {reason}"))),
    };
    let Some(failure) = (0..ATTEMPTS).find_map(|_| runner.test(&subject, &variant).transpose()).transpose()? else {
        return Ok(Explained::Irreducible("The program did not fail again: the failure is flaky, or mended.".into()));
    };
    Ok(match triage::explain(runner, &subject, &failure, deadline)? {
        Err(Unfinished { best }) => Explained::CutShort(as_run(&best, &variant)),
        Ok(Explanation { reduced, failure, cause, blame }) => {
            let blame = blame + standalone_verdict(runner, &reduced, &failure)?;
            let words = runner.setup.describe(&failure.variant);
            let text = as_run(&reduced, &variant);
            let mut evidence = Evidence::new(runner, REDUCED, &text, &failure, words, &blame)?;
            if let (Engine::External, Some(engine)) = (variant.engine, &runner.against) {
                evidence.files.extend(engine.transformed(&text)?.map(|code| (TRANSFORMED.into(), code.into())));
            }
            Explained::Reduced(evidence, cause)
        }
    })
}

/// Tells a bug in the compiler from one in the way that the harness links and loads.
fn standalone_verdict(runner: &Runner, source: &str, failure: &Failure) -> Result<&'static str, Error> {
    let (Engine::Native, Ok(subject)) = (failure.variant.engine, Subject::generated(source)) else { return Ok("") };
    Ok(match runner.test(&subject, &failure.variant.clone().on(Engine::Executable))? {
        Some(_) => "\nIt also fails as a standalone executable.\n",
        None => "\nIt does not fail as a standalone executable.\n",
    })
}
