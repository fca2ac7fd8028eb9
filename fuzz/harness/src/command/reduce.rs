//! `playfuzz reduce`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{ArgGroup, Args};
use indicatif::ProgressBar;

use super::arguments::{CaseArguments, VARIANT_WORDS, command_with_file};
use super::destination::Destination;
use super::exhibits::is_program_name;
use super::explain::{ARTIFACT_PREFIXES, ExplainedSource, Explanation, account, diagnose, nothing_to};
use super::{FOUND, INTERRUPTED, tell};
use crate::process::interrupt;
use crate::reduce::script::{self, Modules, Script, ScriptOutcome, Statistics};
use crate::reduce::{self, Control, Reduction};
use crate::{Error, subject};

const EXAMPLES: &str = "\
Examples:
  playfuzz reduce big.ts -o small.js                      keep what playc does wrong, and blame it
  playfuzz reduce big.js -o small.js --against 'bun {}'   keep what another engine does wrong
  playfuzz reduce app.tsx -o small.tsx --test './crashes.sh {}'
  playfuzz reduce bundle.min.js -o small.js --test 'node {} 2>&1 | grep -q RangeError' --timeout 5s

Exit status: 0 for a result, 1 if there is nothing to reduce, 2 for a wrong call, 130 after Ctrl-C.";

#[derive(Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{VARIANT_WORDS}"))]
#[command(mut_arg("file", |file| file.help("A program or an artifact of cargo-fuzz; with --test, any file. It is never changed")))]
#[command(mut_arg("jobs", |jobs| jobs.help("How many candidates to test at once [default: one for each processor]")))]
#[command(group(ArgGroup::new("command").args(["test", "against", "reference"]).multiple(true)))]
pub struct Reduce {
    #[command(flatten)]
    pub case: CaseArguments,
    /// Where the result goes; it always holds the best so far. Imports that are still needed go to OUT.imports
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Keep status 0 from this shell command, with a candidate in place of {}, instead of a failure
    #[arg(long, value_name = "'CMD {}'", value_parser = command_with_file)]
    #[arg(conflicts_with_all = ["variant", "inject", "fast_math", "against", "reference"])]
    pub test: Option<String>,
    /// Stop a command after this long on one candidate, such as 500ms or 5s [default: a few times its usual time]
    #[arg(long, value_name = "TIME", requires = "command", value_parser = time_limit)]
    pub timeout: Option<Duration>,
}

fn time_limit(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(text) {
        Ok(Duration::ZERO) => Err("no test is that quick".into()),
        parsed => parsed.map_err(|error| error.to_string()),
    }
}

pub fn reduce(arguments: &Reduce) -> Result<u8, Error> {
    let Reduce { case, output, test, timeout } = arguments;
    match test {
        Some(command) => keep_test(case, output, &Script { command: command.clone(), timeout: *timeout }),
        None => keep_failure(case, output, *timeout),
    }
}

fn keep_failure(case: &CaseArguments, output: &Path, timeout: Option<Duration>) -> Result<u8, Error> {
    let started = Instant::now();
    let (runner, source) = (case.runner(), read(&case.file, false)?);
    let ExplainedSource { path, text } = &source;
    let modules = subject::parse(path, text).map(|program| program.sources).unwrap_or_default();
    let inputs: Vec<_> = modules.values().skip(1).map(|module| &*module.path).chain([&*case.file]).collect();
    let destination = Destination::new(output, &inputs)?;
    let bar = ProgressBar::new_spinner();
    let improved = |text: &str| {
        bar.set_message(format!("{} lines", text.lines().count()));
        destination.update(text)
    };
    let control = Control {
        jobs: case.common.jobs().get(),
        most_tests: usize::MAX,
        timeout,
        improved: &improved,
        ..Control::PLAIN
    };
    interrupt::catch();
    let diagnosis = diagnose(&runner, case, &source, None)?;
    let is_to_be_blamed = matches!(diagnosis, Explanation::Fails(_));
    let reduction = match diagnosis {
        Explanation::Fails(it) if case.variant.is_some() => reduce::keeping_variant(&runner, &it.0, &it.1, &control)?,
        Explanation::Fails(it) => reduce::keeping_cause(&runner, &it.0, &it.1, &control)?,
        Explanation::Differs(failure) => reduce::keeping_difference(&runner, path, text, &failure, &control)?,
        Explanation::Panics(panic) => reduce::keeping_panic(path, text, &panic, &control)?,
        Explanation::Sound(reason) => return nothing_to("reduce", &case.file, &reason),
    };
    bar.finish_and_clear();
    let Reduction { text: reduced, tests, way, is_flaky, failing, .. } = reduction;
    destination.finish(&reduced)?;
    let (before, after, seconds) = (text.lines().count(), reduced.lines().count(), started.elapsed().as_secs_f64());
    let name = output.display();
    destination.report(&format!(
        "{name}: {after} of {before} lines, after {tests} tests in {seconds:.1} s\nEdited {way}.\n"
    ))?;
    if interrupt::requested() {
        return Ok(interrupted());
    }
    if is_to_be_blamed && failing.is_none() {
        tell(
            "warning: the result did not fail when it was run again. If a command writes to a fixed file, try --jobs 1.",
        );
    }
    let account = failing.map(|(subject, failure)| account(&runner, &subject, &failure)).transpose()?;
    destination.report(&(account.unwrap_or_default() + if is_flaky { reduce::FLAKY } else { "" })).map(|()| 0)
}

fn keep_test(case: &CaseArguments, output: &Path, script: &Script) -> Result<u8, Error> {
    let (started, source) = (Instant::now(), read(&case.file, true)?);
    let input = Modules::load(&source.path, &source.text)?;
    let inputs: Vec<_> = input.all().map(|module| &*module.path).chain([&*case.file]).collect();
    let destination = Destination::new(output, &inputs)?;
    let bar = ProgressBar::new_spinner();
    let improved = |modules: &Modules| {
        bar.set_message(format!("{} bytes", modules.bytes()));
        destination.update_modules(modules)
    };
    interrupt::catch();
    let outcome = script::keeping_test(script, &input, &std::env::temp_dir(), case.common.jobs().get(), &improved)?;
    bar.finish_and_clear();
    let (modules, ways, Statistics { runs, timeouts, limit, attempts, odds }) = match outcome {
        ScriptOutcome::Reduced { modules, ways, statistics } => (modules, ways, statistics),
        ScriptOutcome::Dull(_) if interrupt::requested() => {
            tell("Interrupted before the test had passed once.");
            return Ok(INTERRUPTED);
        }
        ScriptOutcome::Dull(objection) => {
            nothing_to("reduce", &case.file, "does not get status 0 from the test")?;
            tell(&objection);
            return Ok(FOUND);
        }
    };
    let imports = destination.finish_modules(&modules)?;
    let (name, seconds) = (output.display(), started.elapsed().as_secs_f64());
    let size =
        format!("{} of {} lines, {} of {} bytes", modules.lines(), input.lines(), modules.bytes(), input.bytes());
    let mut report = vec![format!("{name}: {size}, after {runs} tests in {seconds:.1} s")];
    report.extend(ways.iter().map(|way| format!("Edited {way}.")));
    report.extend(imports.map(|folder| format!("What it imports is in {}.", folder.display())));
    if timeouts > 0 {
        let limit = limit.as_secs_f64();
        report.push(format!("{timeouts} tests ran out of time, last limited to {limit:.1} s; --timeout sets that."));
    }
    report.extend(
        attempts.map(|it| format!("The test is flaky: it passes in some runs only, so a candidate got up to {it}.")),
    );
    report.extend(odds.map(|(passes, runs)| format!("The result passed {passes} of {runs} more runs.")));
    destination.report(&(report.join("\n") + "\n"))?;
    if odds.is_some_and(|(passes, _)| passes == 0) {
        tell("warning: the result may have passed by chance. Check it, and make the test stricter.");
    }
    if modules.bytes() == 0 {
        tell("warning: the test accepts an empty file, so it may ignore what is in it. Make it look for the symptom.");
    }
    Ok(if interrupt::requested() { interrupted() } else { 0 })
}

/// A command takes any bytes, so for one only its name or its folder can make a file an artifact of cargo-fuzz.
fn read(file: &Path, is_for_command: bool) -> Result<ExplainedSource, Error> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let folder = std::path::absolute(file).unwrap_or_default().with_file_name("");
    let is_from_fuzzer = ARTIFACT_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || ["differential", "passes"].iter().any(|target| folder.ends_with(target));
    if is_program_name(&name) || is_for_command && !(is_from_fuzzer && file.extension().is_none()) {
        return Ok(ExplainedSource { path: file.into(), text: script::read(file)? });
    }
    ExplainedSource::read(file)
}

fn interrupted() -> u8 {
    tell("Interrupted. That is the best so far.");
    INTERRUPTED
}
