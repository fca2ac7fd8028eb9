//! Errors in a program, and how they are shown.

use std::sync::Arc;
use std::{error, fmt};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::source::{Position, Sources};

/// Past this many, errors are counted and not shown.
const MAX_SHOWN: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Unknown where the whole file is at fault. The message then names the file.
    pub position: Position,
    pub message: String,
}

/// The errors of one run. They display as plain text, each with `FILE:LINE:COLUMN` and the line.
#[derive(Clone)]
pub struct Diagnostics {
    sources: Arc<Sources>,
    errors: Vec<Diagnostic>,
}

impl Diagnostics {
    pub fn new(sources: impl Into<Arc<Sources>>, mut errors: Vec<Diagnostic>) -> Self {
        errors.sort_by_key(|error| error.position);
        errors.dedup();
        Self { sources: sources.into(), errors }
    }

    pub fn sources(&self) -> &Arc<Sources> {
        &self.sources
    }

    /// In the order of their positions.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    /// The text with terminal colours, for a stream such as `anstream::stderr` that drops them where they are unwanted.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let shown = self.errors.iter().take(MAX_SHOWN);
        let mut parts: Vec<String> = shown.map(|error| renderer.render(&[self.report(error)])).collect();
        if self.errors.len() > MAX_SHOWN {
            parts.push(format!("and {} more errors", self.errors.len() - MAX_SHOWN));
        }
        parts.join("\n\n")
    }

    fn report<'a>(&'a self, error: &'a Diagnostic) -> Group<'a> {
        let title = Level::ERROR.primary_title(&error.message);
        let Position { file, line, column } = error.position;
        let Some(source) = self.sources.get(file).filter(|_| error.position.is_known()) else {
            return Group::with_title(title);
        };
        let text = source.text.split('\n').nth(line as usize - 1).unwrap_or_default().trim_end_matches('\r');
        let snippet = Snippet::source(text).line_start(line as usize).path(source.path.to_string_lossy());
        let report = title.element(snippet.annotation(AnnotationKind::Primary.span(word_at(text, column))));
        let importers = std::iter::successors(source.imported_at, |at| self.sources[at.file].imported_at);
        let note = |at: Position| format!("imported by {}:{}", self.sources[at.file].path.display(), at.line);
        report.elements(importers.map(|at| Level::NOTE.message(note(at))))
    }
}

/// The bytes to underline: the word that starts at `column`, or else one character.
fn word_at(line: &str, column: u32) -> std::ops::Range<usize> {
    let start = line.char_indices().nth(column.saturating_sub(1) as usize).map_or(line.len(), |(offset, _)| offset);
    let rest = &line[start..];
    let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').unwrap_or(rest.len());
    start..start + word.max(rest.chars().next().map_or(0, char::len_utf8))
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl error::Error for Diagnostics {}

/// For an error about a whole file, which shows no line.
impl From<Diagnostic> for Diagnostics {
    fn from(error: Diagnostic) -> Self {
        Self::new(Sources::new(), vec![error])
    }
}
