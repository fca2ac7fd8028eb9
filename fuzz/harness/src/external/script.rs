//! The text that another engine is given: one file that needs nothing else, and is strict even when read as a script.

use std::collections::BTreeSet;
use std::path::Path;

use playc_syntax::Provenance;
use playc_syntax::ast::{Expr, ExprKind, Name, Program};
use playc_syntax::visit::{Visit, walk_expr};

const STRICT: &str = "\"use strict\";\n";
/// playc's own globals in plain JavaScript, a paragraph for each.
const PRELUDE: &str = include_str!("prelude.mjs");

/// A program that is self-contained already stays as it is, so a finding's file replays unchanged.
pub fn self_contained(program: &Program) -> String {
    let is_javascript = |path: &Path| path.extension().is_some_and(|end| end == "js" || end == "mjs");
    let mut globals = Globals::default();
    globals.visit_block(&program.body);
    let is_needed = |name: &str| globals.0.contains(name);
    let written: Vec<_> = program.sources.values().filter(|source| source.provenance() != Provenance::Host).collect();
    match written[..] {
        // The text as written lets the other engine check playc's front end too.
        [only] if is_javascript(&only.path) && !is_needed("$commonModule") => assemble(&only.text, is_needed),
        _ => assemble(&playc_syntax::print(program), is_needed),
    }
}

/// Whether that text imports helpers of the library, as those of CommonJS and of Node's modules do.
pub fn needs_playc(program: &Program) -> bool {
    self_contained(program).contains(&format!(" from \"{}\";", playc_syntax::INTERNALS))
}

/// For a source that may have no tree. Its words then tell which of playc's globals it uses and does not declare.
pub fn self_contained_text(source: &str) -> String {
    const DECLARING: [&str; 5] = ["function", "class", "const", "let", "var"];
    if let Ok(program) = crate::subject::parse(Path::new("program.js"), source) {
        return self_contained(&program);
    }
    let source = source.trim_start_matches('\u{feff}');
    let words: Vec<_> = words(source).collect();
    assemble(source, |name| {
        let is_declared = words.windows(2).any(|pair| DECLARING.contains(&pair[0]) && pair[1] == name);
        words.contains(&name) && source.contains(&format!("{name}(")) && !is_declared
    })
}

/// What could be names, keywords and numbers.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').filter(|word| !word.is_empty())
}

fn assemble(source: &str, is_needed: impl Fn(&str) -> bool) -> String {
    // Only a file's first line may be a hashbang.
    let body = if source.starts_with("#!") { source.split_once('\n').map_or("", |(_, rest)| rest) } else { source };
    let needed = PRELUDE.split("\n\n").filter(|definition| words(definition).nth(1).is_some_and(&is_needed));
    let prelude: String = needed.flat_map(|definition| [definition.trim_end(), "\n"]).collect();
    [STRICT, &prelude, body.strip_prefix(STRICT).unwrap_or(body)].concat()
}

#[derive(Default)]
struct Globals(BTreeSet<Name>);

impl Visit<'_> for Globals {
    fn visit_expr(&mut self, expr: &Expr) {
        if let ExprKind::Global(name) | ExprKind::GlobalLookup(name) = &expr.kind {
            self.0.insert(name.clone());
        }
        walk_expr(self, expr);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_must_be_printed_with_helpers_needs_playc() {
        let needs = |source| needs_playc(&crate::subject::parse(Path::new("program.js"), source).unwrap());
        assert!(needs("module.exports = 1;"));
        assert!(!needs("import { sep } from 'node:path'; console.log(Buffer.from(sep));"));
    }

    #[test]
    fn a_global_that_may_be_replaced_gets_its_definition() {
        assert!(self_contained_text("globalThis.parseFloat = 0; println();").contains("const println"));
    }
}
