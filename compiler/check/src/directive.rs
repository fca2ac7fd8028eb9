//! The comments that silence tsc: `@ts-ignore` and `@ts-expect-error` for a line, and `@ts-nocheck` for a file.

use oxc_ast::ast::{Comment, Program};
use oxc_span::{GetSpan, Span};
use playc_syntax::{Diagnostic, FileId};
use rustc_hash::FxHashSet;

use crate::bind::BoundModules;

pub fn remove_silenced(modules: &BoundModules, errors: &mut Vec<Diagnostic>) {
    let mut files = FxHashSet::<FileId>::default();
    let mut lines = FxHashSet::default();
    for (file, program) in modules.programs() {
        for comment in &program.comments {
            let is_leading = program.body.first().is_none_or(|first| comment.span.end <= first.span().start);
            let says = |name| directive(program, comment).is_some_and(|text| text.starts_with(name));
            if says("nocheck") && is_leading {
                files.insert(file);
            } else if says("ignore") || says("expect-error") {
                let code = next_code(program.source_text, comment.span.end as usize);
                lines.extend(code.map(|start| (file, modules.position(file, Span::empty(start as u32)).line)));
            }
        }
    }
    errors.retain(|Diagnostic { position, .. }| {
        !files.contains(&position.file) && !lines.contains(&(position.file, position.line))
    });
}

/// What follows `@ts-` at the start of the comment's last line.
fn directive<'a>(program: &Program<'a>, comment: &Comment) -> Option<&'a str> {
    let line = comment.span.source_text(program.source_text).lines().next_back()?;
    line.trim_start_matches(|c: char| c == '/' || c == '*' || c.is_whitespace()).strip_prefix("@ts-")
}

/// The start of the first later line that has code, or another directive, which then takes over.
fn next_code(text: &str, mut offset: usize) -> Option<usize> {
    loop {
        offset += text[offset..].find('\n')? + 1;
        let line = text[offset..].lines().next()?.trim_start();
        if !line.is_empty() && !line.starts_with("//") || line.contains("@ts-") {
            return Some(offset);
        }
    }
}
