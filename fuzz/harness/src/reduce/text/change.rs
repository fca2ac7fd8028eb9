//! Changes to a text, and how several are made at once.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::tokens::is_word;

pub(super) type Span = Range<usize>;

/// One opportunity: replacements that only make sense together.
#[derive(Default)]
pub(super) struct TextChange {
    splices: Vec<Splice>,
    /// How deep in the outline it is. A pass does one level at a time.
    pub level: usize,
}

struct Splice {
    span: Span,
    text: String,
    seam: Seam,
}

#[derive(Clone, Copy, PartialEq)]
enum Seam {
    /// A space keeps two words from becoming one.
    Spaced,
    /// The end of a list is gone, so the comma before it goes too.
    WithoutComma,
    Exact,
}

impl TextChange {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn at_level(self, level: usize) -> Self {
        Self { level, ..self }
    }

    pub fn replace(self, span: Span, text: impl Into<String>) -> Self {
        self.splice(span, text.into(), Seam::Spaced)
    }

    pub fn cut(self, span: Span) -> Self {
        self.replace(span, "")
    }

    /// Cuts, even if that joins two words.
    pub fn cut_exactly(self, span: Span) -> Self {
        self.splice(span, String::new(), Seam::Exact)
    }

    /// Cuts a member of a list, with its comma and the space after it.
    pub fn cut_item(self, text: &str, item: Span) -> Self {
        let start_of = |rest: &str| text.len() - rest.trim_start().len();
        match text[item.end..].trim_start().strip_prefix(',') {
            Some(rest) => self.cut(item.start..start_of(rest)),
            None if text[..item.start].trim_end().ends_with(',') => {
                self.splice(item, String::new(), Seam::WithoutComma)
            }
            None => self.cut(item.start..start_of(&text[item.end..])),
        }
    }

    /// Leaves only `inner` of `outer`. What is inside can still be changed in the same run.
    pub fn hoist(self, outer: &Span, inner: &Span, end: &str) -> Self {
        self.cut(outer.start..inner.start).replace(inner.end..outer.end, end)
    }

    fn splice(mut self, span: Span, text: String, seam: Seam) -> Self {
        if !span.is_empty() || !text.is_empty() {
            self.splices.push(Splice { span, text, seam });
        }
        self
    }

    /// Whether it alone could make `text` shorter, or earlier in the alphabet.
    pub fn simplifies(&self, text: &str) -> bool {
        let removed: usize = self.splices.iter().map(|splice| splice.span.len()).sum();
        let added: usize = self.splices.iter().map(|splice| splice.text.len()).sum();
        added < removed || added == removed && self.splices.iter().any(|it| *it.text < text[it.span.clone()])
    }

    /// Stays the same while other parts of the text change.
    pub fn fingerprint(&self, text: &str, pass: impl Hash) -> u64 {
        const SAMPLE: usize = 24;
        const CONTEXT: usize = 3;
        let sample = |span: &Span| {
            let bytes = text.as_bytes();
            let start = &bytes[span.start.saturating_sub(CONTEXT)..span.end.min(span.start + SAMPLE)];
            let end = &bytes[span.end.saturating_sub(SAMPLE).max(span.start)..bytes.len().min(span.end + CONTEXT)];
            (start, end, span.len().max(1).ilog2())
        };
        let samples: Vec<_> = self.splices.iter().map(|splice| (sample(&splice.span), splice.text.len())).collect();
        FxBuildHasher.hash_one((pass, samples))
    }
}

/// Of two changes that overlap, only the first is made.
pub(super) fn apply(text: &str, changes: &[TextChange]) -> String {
    let mut chosen: BTreeMap<(usize, usize), &Splice> = BTreeMap::new();
    for TextChange { splices, .. } in changes {
        let overlaps = |chosen: &BTreeMap<(usize, usize), _>, Splice { span, .. }: &Splice| {
            chosen.range(..(span.end, span.end)).next_back().is_some_and(|(&(_, end), _)| end > span.start)
        };
        if !splices.iter().any(|splice| overlaps(&chosen, splice)) {
            for splice in splices {
                if !overlaps(&chosen, splice) {
                    chosen.insert((splice.span.start, splice.span.end), splice);
                }
            }
        }
    }
    let (mut result, mut done, mut seam) = (String::with_capacity(text.len()), 0, Seam::Exact);
    for splice in chosen.values() {
        join(&mut result, &text[done..splice.span.start], seam);
        (done, seam) = (splice.span.end, splice.seam);
        if let Some(before) = result.trim_end().strip_suffix(',').filter(|_| seam == Seam::WithoutComma) {
            result.truncate(before.len());
        }
        join(&mut result, &splice.text, seam);
    }
    join(&mut result, &text[done..], seam);
    result
}

fn join(result: &mut String, next: &str, seam: Seam) {
    if seam != Seam::Exact && result.ends_with(is_word) && next.starts_with(is_word) {
        result.push(' ');
    }
    result.push_str(next);
}
