//! What is known of a text's language.

use std::path::Path;

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{Semantic, SemanticBuilder};
use oxc_span::{GetSpan, SourceType};
use playc_syntax::input::check_nesting;

use super::change::Span;
use super::outline::is_balanced;
use crate::guard::guarded;

/// How much of a grammar a text keeps to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SyntaxForm {
    Any,
    Balanced,
    /// It parses, but breaks a rule such as that against declaring a name twice.
    Parsed,
    Valid,
}

#[derive(Clone, Copy)]
pub(super) enum Language {
    Script(SourceType),
    Json,
    Other,
}

impl Language {
    /// What the file's name says, unless only another dialect fits: a script may have any name, and types in a `.js` file.
    /// Call it on a large stack.
    pub fn of(path: &Path, text: &str) -> Self {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            return Self::Json;
        }
        let named = path.extension().map_or(Some(SourceType::unambiguous()), |_| SourceType::from_path(path).ok());
        let named = named.map(|it| if it.is_javascript() { it.with_jsx(true) } else { it });
        let others = [SourceType::unambiguous().with_jsx(true), SourceType::ts(), SourceType::tsx()];
        let is_valid = |&dialect: &SourceType| form(Self::Script(dialect), text) == SyntaxForm::Valid;
        named.into_iter().chain(others).find(is_valid).or(named).map_or(Self::Other, Self::Script)
    }
}

pub(super) fn form(language: Language, text: &str) -> SyntaxForm {
    let is_json = || matches!(language, Language::Json) && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    match analyze(&Allocator::default(), language, text) {
        Some((_, form)) => form,
        None if is_json() => SyntaxForm::Valid,
        None if is_balanced(text) => SyntaxForm::Balanced,
        None => SyntaxForm::Any,
    }
}

/// The tree and the scopes, if the text is JavaScript or TypeScript. Call it on a large stack.
pub(super) fn analyze<'a>(
    allocator: &'a Allocator,
    language: Language,
    text: &'a str,
) -> Option<(Semantic<'a>, SyntaxForm)> {
    let Language::Script(dialect) = language else { return None };
    check_nesting(text).ok()?;
    // The bug that is being reduced may be oxc's own.
    let analyzed = guarded("parse", || {
        let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
        let parsed = Parser::new(allocator, text, dialect).with_options(options).parse();
        if parsed.panicked {
            return None;
        }
        let builder = SemanticBuilder::new().with_build_nodes(true).with_check_syntax_error(true);
        let built = builder.build(allocator.alloc(parsed.program));
        let is_valid = parsed.diagnostics.errors().chain(built.diagnostics.errors()).next().is_none();
        Some((built.semantic, if is_valid { SyntaxForm::Valid } else { SyntaxForm::Parsed }))
    });
    analyzed.ok()?
}

pub(super) fn span(node: &impl GetSpan) -> Span {
    node.span().start as usize..node.span().end as usize
}
