//! Edits of the text as it is written, for any file.
//!
//! A pass lists changes to stretches of the text, so all that it does not touch stays, types and comments included. The
//! passes know least of all whether a change leaves the text well formed: a parser says so, which costs no test.

mod bindings;
mod calls;
mod change;
mod outline;
mod parts;
mod spelling;
mod syntax;
mod tokens;

use std::ops::Range;
use std::path::Path;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_semantic::{NodeId, Semantic};
use rustc_hash::FxHashSet;

use self::change::{Change, apply};
use self::outline::Outline;
use self::syntax::{Form, analyze, form};
pub(super) use self::tokens::compacted;
use super::search::{Candidate, Proposer, Search};
use crate::Error;

type Pass = fn(&Document) -> Vec<Change>;

/// Into how many runs a pass's changes are first split.
const TOGETHER: usize = 1;
const HALVES: usize = 2;
const SINGLY: usize = usize::MAX;

/// A stage starts only when those before it find nothing, since its tests buy fewer bytes.
const STAGES: [&[(Pass, usize)]; 3] = [
    &[(tokens::drop_comments, TOGETHER), (bindings::drop_unused, TOGETHER), (parts::drop_free, HALVES)],
    &[
        (parts::unwrap, SINGLY),
        (parts::hoist, SINGLY),
        (parts::stub, SINGLY),
        (bindings::inline, SINGLY),
        (calls::drop_parameters, SINGLY),
        (calls::inline, SINGLY),
    ],
    &[
        (parts::drop_any, SINGLY),
        (tokens::squeeze, TOGETHER),
        (bindings::rename_symbols, TOGETHER),
        (spelling::shorten, HALVES),
        (tokens::drop_semicolons, TOGETHER),
        (tokens::drop_lines, HALVES),
        (tokens::drop_tokens::<1>, HALVES),
        (tokens::drop_brackets, SINGLY),
        (tokens::drop_tokens::<2>, SINGLY),
        (tokens::drop_tokens::<3>, SINGLY),
        (bindings::rename_words, SINGLY),
        (parts::stub_otherwise, SINGLY),
        (tokens::drop_characters, SINGLY),
        (bindings::order_names, TOGETHER),
    ],
];

/// No grammar lets a text end like this.
const NONSENSE: &str = "\n)";

struct Document<'a> {
    text: &'a str,
    /// If it is JavaScript or TypeScript.
    semantic: Option<Semantic<'a>>,
    outline: Outline,
    /// Whether the test cares about that.
    must_parse: bool,
}

impl Document<'_> {
    fn with<T>(path: &Path, text: &str, must_parse: bool, work: impl FnOnce(&Document) -> T) -> T {
        let allocator = Allocator::default();
        let semantic = analyze(&allocator, path, text).map(|(semantic, _)| semantic);
        let outline = semantic.as_ref().map_or_else(|| Outline::of_brackets(text), Outline::of_tree);
        work(&Document { text, semantic, outline, must_parse })
    }

    /// Whether a part may be an expression or a type.
    fn is_value(&self, part: usize) -> bool {
        use AstKind::*;
        self.semantic.as_ref().is_none_or(|semantic| {
            let kind = semantic.nodes().kind(NodeId::from_usize(part));
            !matches!(
                kind,
                IdentifierName(_) | BindingIdentifier(_) | JSXIdentifier(_) | TemplateElement(_) | JSXText(_)
            )
        })
    }
}

/// Whether the passes would see a syntax tree. Call it on a large stack.
pub(super) fn has_tree(path: &Path, text: &str) -> bool {
    analyze(&Allocator::default(), path, text).is_some()
}

/// Edits the text until no pass helps.
pub(super) fn edit(search: &mut Search) -> Result<(), Error> {
    let mut editor = Editor { refused: FxHashSet::default(), is_first_try: true, must_parse: None };
    loop {
        let before = search.best.clone();
        let mut stage = 0;
        while stage < STAGES.len() && !search.is_over() {
            stage = if editor.run(stage, search)? { 0 } else { stage + 1 };
        }
        if search.best == before || search.is_over() {
            return Ok(());
        }
        // A change that was refused may have become possible through one far from it.
        editor.refused.clear();
        editor.is_first_try = false;
    }
}

struct Editor {
    /// The fingerprints of changes that are not worth another test while there are others to try.
    refused: FxHashSet<u64>,
    /// Later, long runs seldom go at once.
    is_first_try: bool,
    /// Whether the test rejects nonsense. It is asked before the last stage.
    must_parse: Option<bool>,
}

impl Editor {
    fn run(&mut self, stage: usize, search: &mut Search) -> Result<bool, Error> {
        let is_last = stage + 1 == STAGES.len();
        if is_last && self.must_parse.is_none() {
            self.must_parse = Some(!search.probe(&(search.best.clone() + NONSENSE))?);
        }
        let mut improved = false;
        for (number, &(pass, runs)) in STAGES[stage].iter().enumerate() {
            let mut sweep = Sweep {
                pass,
                id: (stage, number),
                path: search.path,
                must_parse: !is_last || self.must_parse == Some(true),
                known: &self.refused,
                level: 0,
                next_level: Some(0),
                text: String::new(),
                form: Form::Any,
                changes: Vec::new(),
                refused: Vec::new(),
            };
            while let Some(level) = sweep.next_level.take() {
                sweep.level = level;
                improved |= search.sweep(if self.is_first_try { runs } else { SINGLY }, &mut sweep)?;
            }
            let refused = sweep.refused;
            self.refused.extend(refused);
        }
        Ok(improved)
    }
}

/// One pass on its way down the levels.
struct Sweep<'a> {
    pass: Pass,
    id: (usize, usize),
    path: &'a Path,
    must_parse: bool,
    known: &'a FxHashSet<u64>,
    level: usize,
    next_level: Option<usize>,
    text: String,
    /// What a candidate must keep to.
    form: Form,
    changes: Vec<Change>,
    refused: Vec<u64>,
}

impl Proposer for Sweep<'_> {
    fn survey(&mut self, search: &Search) -> usize {
        self.text.clone_from(&search.best);
        self.form = if self.must_parse { form(self.path, &self.text) } else { Form::Any };
        let text = &self.text;
        let mut changes = Document::with(self.path, text, self.must_parse, self.pass);
        changes.retain(|it| it.level >= self.level && it.simplifies(text));
        changes.retain(|it| !self.known.contains(&it.fingerprint(text, self.id)));
        self.next_level = changes.iter().map(|it| it.level).filter(|&level| level > self.level).min();
        changes.retain(|it| it.level == self.level);
        self.changes = changes;
        self.changes.len()
    }

    fn propose(&self, taken: Range<usize>) -> Option<Candidate> {
        let text = apply(&self.text, &self.changes[taken]);
        let is_smaller = (text.len(), &text) < (self.text.len(), &self.text);
        let is_fit = is_smaller && (self.form == Form::Any || form(self.path, &text) >= self.form);
        is_fit.then_some(Candidate { text, program: None })
    }

    fn refuse(&mut self, opportunity: usize) {
        self.refused.push(self.changes[opportunity].fingerprint(&self.text, self.id));
    }
}
