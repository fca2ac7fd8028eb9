//! Other engines and tool chains, for `--against` and `--reference`.
//!
//! `script` makes the text that one is given, and `shell` or `worker` runs it. `symptom` says how a run went wrong, and
//! `normal_form` what a reduced program is made of; together they tell one bug of an engine from another.

mod normal_form;
pub mod portability;
mod protocol;
mod script;
mod shell;
mod symptom;
mod worker;

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use self::protocol::Reply;
pub use self::script::{self_contained, self_contained_text};
use self::shell::Shell;
pub use self::symptom::{Symptom, cause, evident_cause, gist};
use self::worker::{Attempt, EngineWorkers, READY};
use crate::Error;
use crate::failure::{Behaviour, Ending, printable};
use crate::process::Limits;
use crate::subject::Subject;

const WORKER_PREFIX: &str = "worker:";

/// Threads may share one. It starts no process until it is given a program.
pub struct OtherEngine {
    /// As the user wrote it.
    words: String,
    /// `None` where the words are a command that takes a file.
    workers: Option<EngineWorkers>,
    shell: Shell,
    version: OnceLock<Option<String>>,
}

/// For the command line: accepts the words that can name an engine.
pub fn engine_words(words: &str) -> Result<String, &'static str> {
    match words.strip_prefix(WORKER_PREFIX) {
        Some(worker) if worker.trim().is_empty() => Err("put a tool's name or a command after worker:"),
        None if !words.contains("{}") => {
            Err("put {} where the file's name belongs, or name a worker, as in worker:node")
        }
        _ => Ok(words.into()),
    }
}

/// Why no other engine can be judged by what the oracle did with this program.
pub fn unfit(subject: &Subject) -> Option<&'static str> {
    if subject.expected.is_unsupported() {
        Some("it stops as unsupported")
    } else if script::needs_playc(&subject.program) {
        Some("as one file it needs helpers that only playc has")
    } else {
        subject.outcome.approximated.then_some("it uses a result that an engine may approximate")
    }
}

impl OtherEngine {
    pub fn new(words: &str) -> Self {
        let workers = words.strip_prefix(WORKER_PREFIX).map(EngineWorkers::new);
        Self { words: words.into(), workers, shell: Shell::default(), version: OnceLock::new() }
    }

    /// An engine that gets a trivial program wrong was named wrongly, and every program would be a false finding.
    pub fn try_out(&self, scratch: &Path) -> Result<(), Error> {
        const SOURCE: &str = "console.log(\"ready\");";
        let Behaviour { stdout, stderr, ending } =
            self.run_fresh(&self_contained_text(SOURCE), Limits::COMMAND.cpu, scratch)?;
        let problem = match (ending, &*String::from_utf8_lossy(&stdout)) {
            (Ending::Exit(0), "ready\n") => return Ok(()),
            (Ending::Exit(0), "") => "it printed nothing".into(),
            (Ending::Exit(0), output) => format!("it printed `{}`", printable(output)),
            (ending, _) => format!("it ended with {ending}"),
        };
        let mut explanation: String = stderr.lines().take(20).map(|line| format!("\n  {}", printable(line))).collect();
        if self.workers.is_some() && !READY.iter().any(|name| self.words.contains(name)) {
            explanation += &format!("\nThe ready workers are {}.", READY.join(", "));
        }
        Err(Error::Usage(format!("cannot run `{}`: given {SOURCE} {problem}{explanation}", self.words)))
    }

    /// What a worker calls itself, or what the first program of a command says to `--version`.
    pub fn version(&self, scratch: &Path) -> Result<Option<String>, Error> {
        if let Some(known) = self.version.get() {
            return Ok(known.clone());
        }
        let version = match &self.workers {
            Some(workers) => workers.version(&self.shell, scratch)?,
            None => self.version_of_command(scratch)?,
        };
        Ok(self.version.get_or_init(|| version).clone())
    }

    fn version_of_command(&self, scratch: &Path) -> Result<Option<String>, Error> {
        let is_name = |word: &&str| word.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c));
        let Some(program) = self.words.split_whitespace().next().filter(is_name) else { return Ok(None) };
        let run = self.shell.with_input(&format!("{program} --version"), "", Limits::COMMAND.cpu, scratch)?;
        let text = String::from_utf8_lossy(&run.stdout);
        let line = text.lines().next().filter(|line| line.contains(|c: char| c.is_ascii_digit()));
        // An engine that does not know the flag may answer with its usage, which can start with its version.
        let line = line.filter(|line| run.ending == Ending::Exit(0) || line.contains(" version "));
        Ok(line.map(|line| format!("{program}: {}", printable(line))))
    }

    /// Runs the program. A behaviour other than the expected one comes from a fresh process.
    pub fn check(&self, subject: &Subject, scratch: &Path) -> Result<Behaviour, Error> {
        let cpu = Limits::COMMAND.cpu + subject.limits().cpu;
        self.check_within(&self_contained(&subject.program), &subject.expected, cpu, scratch)
    }

    /// The same for a self-contained text.
    pub fn check_text(&self, text: &str, expected: &Behaviour, scratch: &Path) -> Result<Behaviour, Error> {
        self.check_within(text, expected, Limits::COMMAND.cpu, scratch)
    }

    fn check_within(
        &self,
        text: &str,
        expected: &Behaviour,
        cpu: Duration,
        scratch: &Path,
    ) -> Result<Behaviour, Error> {
        if let Some(workers) = &self.workers
            && let Attempt::Replied(reply) = workers.attempt(text, cpu)?
            && let actual = Behaviour::from(reply)
            && actual.deviation_from(expected).is_none()
        {
            return Ok(actual);
        }
        let mut actual = self.run_fresh(text, cpu, scratch)?;
        match (actual.ending, expected.ending) {
            // A program may itself end with a status that a shell uses for something else.
            (ending, Ending::Exit(status)) if ending == shell::ending(status) => actual.ending = expected.ending,
            // The command has been removed or replaced since its trial, unless it still passes that.
            (Ending::Exit(126 | 127), _) => self.try_out(scratch)?,
            _ => {}
        }
        Ok(actual)
    }

    /// As a reference: the right behaviour of a self-contained text, or why this engine does not know it.
    pub fn answer(&self, text: &str, scratch: &Path) -> Result<Result<Behaviour, String>, Error> {
        Ok(as_answer(self.run_fresh(text, Limits::COMMAND.cpu, scratch)?))
    }

    /// For the reducer: a quick run that nothing confirms. One that outlasts `patience` counts as a hang.
    pub fn glance(&self, text: &str, patience: Duration, scratch: &Path) -> Result<Behaviour, Error> {
        match self.workers.as_ref().map(|workers| workers.attempt(text, patience)).transpose()? {
            Some(Attempt::Replied(reply)) => Ok(reply.into()),
            Some(Attempt::Silent) => Ok(Behaviour { stdout: Vec::new(), stderr: String::new(), ending: Ending::Hang }),
            Some(Attempt::Lost) | None => self.run_fresh(text, patience, scratch),
        }
    }

    /// What a worker's tool makes of a self-contained text, if it tells.
    pub fn transformed(&self, text: &str) -> Result<Option<String>, Error> {
        Ok(match self.workers.as_ref().map(|workers| workers.attempt(text, Limits::COMMAND.cpu)).transpose()? {
            Some(Attempt::Replied(Reply::Ran { code, .. })) => code,
            _ => None,
        })
    }

    fn run_fresh(&self, text: &str, cpu: Duration, scratch: &Path) -> Result<Behaviour, Error> {
        match &self.workers {
            Some(workers) => workers.run_fresh(&self.shell, text, cpu, scratch),
            None => self.shell.with_file(&self.words, text, cpu, scratch),
        }
    }
}

/// Two engines that both fail to load a program have not agreed on it.
pub fn as_answer(behaviour: Behaviour) -> Result<Behaviour, String> {
    let is_load_error = |line: &&str| line.starts_with("SyntaxError") || line.contains("ERR_MODULE_NOT_FOUND");
    match (behaviour.ending, behaviour.stderr.lines().find(is_load_error)) {
        (Ending::Exit(1..), Some(error)) if behaviour.stdout.is_empty() => {
            Err(format!("the reference cannot load it: {}", printable(error)))
        }
        (Ending::Exit(_), _) => Ok(behaviour),
        (ending, _) => Err(format!("the reference has no answer: {ending}")),
    }
}
