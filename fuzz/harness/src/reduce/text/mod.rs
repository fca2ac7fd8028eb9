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

use self::change::{TextChange, apply};
use self::outline::Outline;
use self::syntax::{Language, SyntaxForm, analyze, form};
pub(super) use self::tokens::compacted;
use super::search::{Candidate, Proposer, Search};
use crate::Error;

type TextPass = fn(&Document) -> Vec<TextChange>;

/// Into how many runs a pass's changes are first split.
const TOGETHER: usize = 1;
const HALVES: usize = 2;
const SINGLY: usize = usize::MAX;

/// A stage starts only when those before it find nothing, since its tests buy fewer bytes.
const STAGES: [&[(TextPass, usize)]; 3] = [
    &[(tokens::drop_comments, TOGETHER), (bindings::drop_unused, TOGETHER), (parts::drop_free, HALVES)],
    &[
        (parts::unwrap, SINGLY),
        (parts::hoist::<1>, SINGLY),
        (parts::stub, SINGLY),
        (bindings::inline, SINGLY),
        (bindings::inline_globals, SINGLY),
        (calls::drop_parameters, SINGLY),
        (calls::inline, SINGLY),
    ],
    &[
        (parts::drop_any, SINGLY),
        (tokens::squeeze, TOGETHER),
        (bindings::rename_symbols, TOGETHER),
        (spelling::shorten, HALVES),
        (tokens::drop_semicolons, TOGETHER),
        (parts::hoist::<2>, SINGLY),
        (tokens::drop_lines, HALVES),
        (tokens::drop_tokens::<1>, HALVES),
        (tokens::drop_brackets, SINGLY),
        (tokens::join_blocks, SINGLY),
        (tokens::drop_tokens::<2>, SINGLY),
        (tokens::drop_tokens::<3>, SINGLY),
        (bindings::rename_words, SINGLY),
        (parts::stub_otherwise, SINGLY),
        (tokens::drop_characters, SINGLY),
        (bindings::order_names, TOGETHER),
    ],
];

/// Last of all, with no parser to spare the test: its grammar may be laxer than oxc's.
const UNPARSED: &[(TextPass, usize)] = &[
    (parts::hoist::<1>, SINGLY),
    (tokens::drop_lines, SINGLY),
    (tokens::drop_brackets, SINGLY),
    (tokens::drop_tokens::<1>, SINGLY),
    (tokens::drop_characters, SINGLY),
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
    fn with<T>(language: Language, text: &str, must_parse: bool, work: impl FnOnce(&Document) -> T) -> T {
        let allocator = Allocator::default();
        let semantic = analyze(&allocator, language, text).map(|(semantic, _)| semantic);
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
    analyze(&Allocator::default(), Language::of(path, text), text).is_some()
}

/// Drops whole parts of the text, until none can go.
pub(super) fn thin(search: &mut Search) -> Result<(), Error> {
    let mut editor = TextEditor::new(search);
    while editor.run(0, search)? {}
    Ok(())
}

/// Edits the text until no pass helps.
pub(super) fn edit(search: &mut Search) -> Result<(), Error> {
    let mut editor = TextEditor::new(search);
    loop {
        let before = search.best.clone();
        let mut stage = 0;
        while stage < STAGES.len() && !search.is_over() {
            stage = if editor.run(stage, search)? { 0 } else { stage + 1 };
        }
        if search.best == before && !editor.run_passes(STAGES.len(), UNPARSED, false, search)? || search.is_over() {
            return Ok(());
        }
        // A change that was refused may have become possible through one far from it.
        editor.refused.clear();
        editor.is_first_try = false;
    }
}

struct TextEditor {
    language: Language,
    /// The fingerprints of changes that are not worth another test while there are others to try.
    refused: FxHashSet<u64>,
    /// Later, long runs seldom go at once.
    is_first_try: bool,
    /// Whether the test rejects nonsense. It is asked before the last stage.
    must_parse: Option<bool>,
}

impl TextEditor {
    fn new(search: &Search) -> Self {
        let language = Language::of(search.path, &search.best);
        Self { language, refused: FxHashSet::default(), is_first_try: true, must_parse: None }
    }

    fn run(&mut self, stage: usize, search: &mut Search) -> Result<bool, Error> {
        let is_last = stage + 1 == STAGES.len();
        if is_last && self.must_parse.is_none() {
            self.must_parse = Some(!search.probe(&(search.best.clone() + NONSENSE))?);
        }
        self.run_passes(stage, STAGES[stage], !is_last || self.must_parse == Some(true), search)
    }

    fn run_passes(
        &mut self,
        stage: usize,
        passes: &[(TextPass, usize)],
        must_parse: bool,
        search: &mut Search,
    ) -> Result<bool, Error> {
        let mut improved = false;
        for (number, &(pass, runs)) in passes.iter().enumerate() {
            let mut sweep = Sweep {
                pass,
                id: (stage, number),
                language: self.language,
                must_parse,
                known: &self.refused,
                level: 0,
                next_level: Some(0),
                text: String::new(),
                form: SyntaxForm::Any,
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
    pass: TextPass,
    id: (usize, usize),
    language: Language,
    must_parse: bool,
    known: &'a FxHashSet<u64>,
    level: usize,
    next_level: Option<usize>,
    text: String,
    /// What a candidate must keep to.
    form: SyntaxForm,
    changes: Vec<TextChange>,
    refused: Vec<u64>,
}

impl Proposer for Sweep<'_> {
    fn survey(&mut self, search: &Search) -> usize {
        self.text.clone_from(&search.best);
        self.form = if self.must_parse { form(self.language, &self.text) } else { SyntaxForm::Any };
        let text = &self.text;
        let mut changes = Document::with(self.language, text, self.must_parse, self.pass);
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
        let is_fit = is_smaller && (self.form == SyntaxForm::Any || form(self.language, &text) >= self.form);
        is_fit.then_some(Candidate { text, program: None })
    }

    fn refuse(&mut self, opportunity: usize) {
        self.refused.push(self.changes[opportunity].fingerprint(&self.text, self.id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pass_offers_its_edit() {
        let cases: &[(TextPass, &str, &str)] = &[
            (bindings::drop_unused, "let a=1,b=2;f(b)", "let b=2;f(b)"),
            (bindings::inline, "type T=1|2;let a:T", "let a:1|2"),
            (bindings::inline_globals, "n=a+1;f(n*2)", "f((a+1)*2)"),
            (bindings::rename_symbols, "length=1;x.length=length", "a=1;x.length=a"),
            (calls::drop_parameters, "function f(a,b){g(b)}f(1,2)", "function f(a){g(2)}f(1)"),
            (calls::inline, "f((()=>x)())", "f(x)"),
            (parts::unwrap, "with(a){f();g();}", "f();g();"),
            (parts::hoist::<2>, "type T=()=>U", "type T=U"),
            (tokens::join_blocks, "class A{a(){f()}b(c){g()}}", "class A{a(){f();g()}}"),
            (spelling::shorten, "<p id></p>", "<p id/>"),
            (spelling::shorten, "f(60*1000)", "f(6e4)"),
        ];
        for &(pass, before, after) in cases {
            let changes = Document::with(Language::of(Path::new("a.tsx"), before), before, true, pass);
            let offered: Vec<_> = changes.chunks(1).map(|change| apply(before, change)).collect();
            assert!(offered.iter().any(|it| it == after), "{before} gives {offered:?}");
        }
    }
}
