//! What is known of a text's language.

use std::ffi::OsStr;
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
pub(super) enum Form {
    Any,
    Balanced,
    /// It parses, but breaks a rule such as that against declaring a name twice.
    Parsed,
    Valid,
}

pub(super) fn form(path: &Path, text: &str) -> Form {
    let is_json =
        || path.extension() == Some(OsStr::new("json")) && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    match analyze(&Allocator::default(), path, text) {
        Some((_, form)) => form,
        None if is_json() => Form::Valid,
        None if is_balanced(text) => Form::Balanced,
        None => Form::Any,
    }
}

/// The tree and the scopes, if the text is JavaScript or TypeScript. Call it on a large stack.
pub(super) fn analyze<'a>(allocator: &'a Allocator, path: &Path, text: &'a str) -> Option<(Semantic<'a>, Form)> {
    // A script may have no extension, and JSX may be in any JavaScript file.
    let language = path.extension().map_or(Some(SourceType::unambiguous()), |_| SourceType::from_path(path).ok())?;
    let language = language.with_jsx(language.is_javascript());
    check_nesting(text).ok()?;
    // The bug that is being reduced may be oxc's own.
    let analyzed = guarded("parse", || {
        let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
        let parsed = Parser::new(allocator, text, language).with_options(options).parse();
        if parsed.panicked {
            return None;
        }
        let builder = SemanticBuilder::new().with_build_nodes(true).with_check_syntax_error(true);
        let built = builder.build(allocator.alloc(parsed.program));
        let is_valid = parsed.diagnostics.errors().chain(built.diagnostics.errors()).next().is_none();
        Some((built.semantic, if is_valid { Form::Valid } else { Form::Parsed }))
    });
    analyzed.ok()?
}

pub(super) fn span(node: &impl GetSpan) -> Span {
    node.span().start as usize..node.span().end as usize
}
