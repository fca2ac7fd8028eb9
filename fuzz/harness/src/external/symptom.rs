//! How another engine went wrong, in terms that outlast a reduction.

use std::path::Path;

use super::normal_form::normal_form;
use super::script::words;
use crate::failure::{Behaviour, Ending, Failure, Kind};
use crate::subject;

const ERROR_CLASSES: [&str; 5] = ["TypeError", "RangeError", "ReferenceError", "SyntaxError", "URIError"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symptom {
    kind: Kind,
    /// The ending, if it is wrong, with the gist of what the engine said.
    complaint: Option<String>,
    /// The class of error that the first differing line should name, and the one that it does.
    classes: [Option<&'static str>; 2],
}

impl Symptom {
    pub fn of(failure: &Failure) -> Self {
        let [expected, actual] =
            [&failure.expected, &failure.actual].map(|it| it.stdout.iter().filter(|&&byte| byte == b'\n').count());
        let [lost, gained] = failure.differing_lines().map(error_class);
        // Where lines are missing or added, the line opposite is only the next one.
        let classes = [lost.filter(|_| expected >= actual), gained.filter(|_| actual >= expected)];
        let complaint = complaint(failure);
        let is_telling = lost != gained && complaint.is_none();
        Self { kind: failure.kind, complaint, classes: if is_telling { classes } else { [None; 2] } }
    }

    pub fn shows_in(&self, failure: &Failure) -> bool {
        let classes = failure.differing_lines().map(error_class);
        let has_classes = self.classes.iter().zip(classes).all(|(&wanted, class)| wanted.is_none() || wanted == class);
        // An engine that ends wrongly also loses the rest of the output, if there is any.
        let has_kind = failure.kind == self.kind || self.complaint.is_some();
        has_kind && has_classes && complaint(failure) == self.complaint
    }
}

/// The cause of a failure that needs no reduction to tell: the tool crashed, and named the place in its own source.
pub fn evident_cause(failure: &Failure) -> Option<String> {
    let Behaviour { ending: Ending::Broken(..) | Ending::Signal(_), stderr, .. } = &failure.actual else { return None };
    crash_place(stderr).and(complaint(failure))
}

/// One line that is the same for most reduced programs that show one bug, and differs between bugs.
pub fn cause(reduced: &str, failure: &Failure) -> String {
    evident_cause(failure).unwrap_or_else(|| {
        let form = match subject::parse(Path::new("reduced.js"), reduced) {
            Ok(program) => Vec::from_iter(normal_form(&program)).join(" "),
            Err(_) => Vec::from_iter(reduced.split_whitespace()).join(" "),
        };
        let symptom = complaint(failure).unwrap_or_else(|| failure.kind.to_string());
        format!("{symptom}, with {}", if form.is_empty() { "plain statements" } else { &form })
    })
}

fn error_class(line: &[u8]) -> Option<&'static str> {
    words(&String::from_utf8_lossy(line)).find_map(|word| ERROR_CLASSES.into_iter().find(|&class| class == word))
}

fn complaint(Failure { expected, actual, .. }: &Failure) -> Option<String> {
    let Behaviour { ending, stderr, .. } = actual;
    if *ending == expected.ending {
        return None;
    }
    // What the program itself writes there explains nothing.
    let said = stderr.lines().map(str::trim).filter(|line| !line.is_empty() && !expected.stderr.contains(line));
    let message = match ending {
        Ending::Exit(0) | Ending::Hang | Ending::Flood => None,
        _ => message(&said.collect::<Vec<_>>()).map(gist),
    };
    let place = crash_place(stderr).filter(|_| !matches!(ending, Ending::Exit(_))).map(String::from);
    let parts = [Some(ending.to_string()), message, place];
    Some(parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": "))
}

/// Engines quote the program before they say what is wrong with it.
fn message<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let is_error = |line: &&&str| {
        let head = line.split([':', '[']).next().unwrap_or_default().trim_start_matches("Uncaught ").trim_end();
        head.chars().all(char::is_alphabetic) && head.to_lowercase().ends_with("error")
    };
    let after_panic = lines.iter().skip_while(|line| !line.contains("panicked at")).nth(1);
    let quotes_program = lines.iter().any(|line| line.starts_with('^'));
    after_panic.or(lines.iter().find(is_error)).or(lines.first().filter(|_| !quotes_program)).copied()
}

/// A message without what comes from one program: quotations, numbers, paths, and names that are short or not words.
pub fn gist(message: &str) -> String {
    let is_word = |word: &&str| {
        word.chars().all(|c| c.is_ascii_alphabetic()) && (word.len() > 2 || ["in", "of", "to", "is"].contains(word))
    };
    let unquoted = message.split(['\'', '"', '`']).step_by(2).flat_map(str::split_whitespace);
    unquoted.map(|word| word.trim_end_matches([':', ',', '.'])).filter(is_word).collect::<Vec<_>>().join(" ")
}

/// The file and line of a Rust panic, of a failed C assertion, or of the first frame in a JavaScript tool that broke.
fn crash_place(stderr: &str) -> Option<&str> {
    let mut lines = stderr.lines();
    let place = if let Some((_, rest)) = stderr.split_once("panicked at ") {
        rest.split_whitespace().next()
    } else if let Some(line) = stderr.lines().find(|line| line.contains("Assertion")) {
        line.split(": ").find(|part| part.contains(':'))
    } else {
        // Other errors are how a tool refuses a program, which it does in one place for many reasons.
        lines.next().filter(|line| line.starts_with("TypeError") || line.starts_with("ReferenceError"))?;
        lines.find(|line| line.trim_start().starts_with("at "))?.split_whitespace().last()
    };
    place?.trim_matches(['(', ')', ':']).rsplit('/').next()
}
