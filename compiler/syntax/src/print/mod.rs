//! Prints a tree as JavaScript.
//!
//! Only the shape of the tree and the names of its variables matter. The `vars` of scopes, the flags and the ids
//! of functions and classes may be stale, as they are after a reducer has changed the tree.

mod definition;
mod expr;
mod lazy;
mod operator;
mod pattern;
mod stmt;
mod text;

use std::collections::BTreeSet;

use cranelift_entity::PrimaryMap;

use crate::ast::{Name, Program, Var, VarId};
use crate::modules::INTERNALS;

/// One JavaScript module that behaves as the program does.
///
/// Parsed as JavaScript, it gives an equal tree, unless linking had to rename a variable that names a function or
/// class. Such a definition is printed in a longer form that keeps its `name`.
pub fn print(program: &Program) -> String {
    crate::on_large_stack(|| {
        let mut printer =
            Printer { vars: &program.vars, out: String::new(), depth: 0, in_for_head: false, helpers: None };
        printer.stmts(&program.body.body);
        let names = printer.helpers.map(|names| Vec::from_iter(names).join(", "));
        let import = names.map(|names| format!("import {{ {names} }} from \"{INTERNALS}\";\n")).unwrap_or_default();
        let newline = if printer.out.is_empty() { "" } else { "\n" };
        format!("{import}{}{newline}", printer.out.trim_start_matches('\n'))
    })
}

struct Printer<'a> {
    vars: &'a PrimaryMap<VarId, Var>,
    out: String,
    depth: usize,
    /// Before the first `;` of a `for`, where a bare `in` would be misread.
    in_for_head: bool,
    /// Those of the library that it has named. With any, or with sloppy code, only playc can run the text.
    helpers: Option<BTreeSet<Name>>,
}

impl<'a> Printer<'a> {
    fn push(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn name(&self, var: VarId) -> &'a str {
        &self.vars[var].name
    }

    fn new_line(&mut self) {
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n("  ", self.depth));
    }

    fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.depth += 1;
        print(self);
        self.depth -= 1;
    }

    /// Braces around lines, each of which `print` starts with `new_line`.
    fn braced(&mut self, print: impl FnOnce(&mut Self)) {
        self.push("{");
        let start = self.out.len();
        self.indented(print);
        if self.out.len() > start {
            self.new_line();
        }
        self.push("}");
    }

    fn between(&mut self, open: &str, close: &str, print: impl FnOnce(&mut Self)) {
        self.push(open);
        print(self);
        self.push(close);
    }

    fn parenthesized_if(&mut self, condition: bool, print: impl FnOnce(&mut Self)) {
        if condition { self.between("(", ")", print) } else { print(self) }
    }

    /// Adds parentheses afterwards, if the text starts in a way that would be misread here.
    fn avoiding(&mut self, starts: &[&str], print: impl FnOnce(&mut Self)) {
        let start = self.out.len();
        print(self);
        if starts.iter().any(|each| self.out[start..].starts_with(each)) {
            self.out.insert(start, '(');
            self.push(")");
        }
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.push(separator);
            }
            print(self, item);
        }
    }
}
