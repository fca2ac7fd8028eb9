//! What a run did, and how that can be wrong.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::variant::Variant;

/// What a program did under one variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Behaviour {
    pub stdout: Vec<u8>,
    /// Explains the ending. It is never compared.
    pub stderr: String,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
    Hang,
    /// It printed far more than it should.
    Flood,
    /// A stage (a pass, `build`, `x64`, `link`, `interpreter` or `oracle`) could not go on.
    Broken(Kind, &'static str),
}

/// The way in which a program failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    WrongOutput,
    /// The output is right, and the exit status is not.
    WrongStatus,
    /// A signal ended the program.
    Crash,
    Hang,
    /// A value broke a claim of the optimizer, in a checked program or in the graph interpreter.
    CheckFailed,
    /// The program stopped with `unsupported`.
    Unsupported,
    /// The front end refused a generated program.
    Refused,
    CompilerPanic,
    CompilerHang,
    VerifierError,
    BackEndError,
    AssemblerError,
    /// The compiler overflowed its stack, ran out of memory, or was ended by a signal.
    CompilerCrash,
}

/// A variant did not do what the oracle did.
#[derive(Clone, Debug)]
pub struct Failure {
    pub kind: Kind,
    pub variant: Variant,
    pub expected: Behaviour,
    pub actual: Behaviour,
}

impl Behaviour {
    pub fn broken(kind: Kind, stage: &'static str, message: impl ToString) -> Self {
        Self { stdout: Vec::new(), stderr: message.to_string(), ending: Ending::Broken(kind, stage) }
    }

    pub fn is_unsupported(&self) -> bool {
        self.ending == Ending::Exit(70) && self.stderr.contains("unsupported")
    }

    /// How it differs from `expected`, if it does.
    pub fn deviation_from(&self, expected: &Self) -> Option<Kind> {
        match self.ending {
            Ending::Broken(kind, _) => Some(kind),
            Ending::Signal(libc::SIGABRT) if self.stderr.contains("check failed") => Some(Kind::CheckFailed),
            Ending::Signal(_) => Some(Kind::Crash),
            Ending::Hang => Some(Kind::Hang),
            Ending::Flood => Some(Kind::WrongOutput),
            Ending::Exit(_) if self.is_unsupported() && self.ending != expected.ending => Some(Kind::Unsupported),
            Ending::Exit(_) if self.stdout != expected.stdout => Some(Kind::WrongOutput),
            Ending::Exit(_) => (self.ending != expected.ending).then_some(Kind::WrongStatus),
        }
    }
}

impl Failure {
    /// Where the outputs part, if they do.
    pub fn differing_offset(&self) -> Option<usize> {
        let Self { expected, actual, .. } = self;
        let differs = !matches!(actual.ending, Ending::Broken(..)) && expected.stdout != actual.stdout;
        differs.then(|| expected.stdout.iter().zip(&actual.stdout).take_while(|(a, b)| a == b).count())
    }

    /// Counted from 1.
    pub fn differing_line_number(&self) -> Option<usize> {
        Some(1 + self.expected.stdout[..self.differing_offset()?].iter().filter(|&&byte| byte == b'\n').count())
    }

    /// That line as expected, and as it is. Where there is none, it is empty.
    pub fn differing_lines(&self) -> [&[u8]; 2] {
        let number = self.differing_line_number();
        [&self.expected, &self.actual].map(|behaviour| {
            let mut lines = behaviour.stdout.split_inclusive(|&byte| byte == b'\n');
            number.and_then(|number| lines.nth(number - 1)).unwrap_or_default()
        })
    }

    /// The first line of output that differs, the endings if they differ, and the start of standard error.
    pub fn difference(&self) -> String {
        const STDERR_LINES: usize = 6;
        let Self { expected, actual, .. } = self;
        let mut lines = Vec::new();
        if let Some((same, number)) = self.differing_offset().zip(self.differing_line_number()) {
            lines.push(format!("output line {number}"));
            lines.push(format!("  expected: {}", line_around(&expected.stdout, same)));
            lines.push(format!("  actual:   {}", line_around(&actual.stdout, same)));
        }
        if expected.ending != actual.ending {
            lines.push(format!("ending: {}, not {}", actual.ending, expected.ending));
        }
        if actual.ending != Ending::Exit(0) {
            let explanation = actual.stderr.lines().filter(|line| !line.trim().is_empty());
            lines.extend(explanation.take(STDERR_LINES).map(|line| format!("  {}", printable(line))));
        }
        lines.join("\n")
    }
}

/// The line that holds the byte at `offset`, or the part of a long one that does.
fn line_around(output: &[u8], offset: usize) -> String {
    const BEFORE: usize = 80;
    let line_start = output[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
    let start = line_start.max(offset.saturating_sub(BEFORE));
    let mut pieces = output[start..].split(|&byte| byte == b'\n');
    let line = printable(&String::from_utf8_lossy(pieces.next().unwrap_or_default()));
    let (cut, end) = (if start > line_start { "..." } else { "" }, pieces.next().map_or("(end of output)", |_| ""));
    format!("{cut}{line}{end}")
}

/// Short, and without control characters that a terminal would obey.
pub fn printable(line: &str) -> String {
    const WIDTH: usize = 200;
    let show = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    line.chars().take(WIDTH).map(show).chain(line.chars().nth(WIDTH).map(|_| "...".into())).collect()
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exit(status) => write!(f, "exit status {status}"),
            Self::Signal(signal) => write!(f, "signal {signal}"),
            Self::Hang => write!(f, "out of time"),
            Self::Flood => write!(f, "too much output"),
            Self::Broken(kind, stage) => write!(f, "{kind} in {stage}"),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
