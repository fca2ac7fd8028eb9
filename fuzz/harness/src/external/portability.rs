//! What a difference rests on that is no bug: minifiers rename functions, and each host lays out objects its own way.

use std::sync::Arc;

use playc_oracle::Options;
use playc_syntax::JsString;
use playc_syntax::ast::{Class, Function};
use playc_syntax::visit::mutable::{VisitMut, walk_class, walk_function};

use crate::failure::Failure;
use crate::guard::guarded;
use crate::subject::Subject;

/// An engine that prints this as the oracle does is taken to share Node's `console.log`.
pub const LAYOUT_SAMPLE: &str = r#"
console.log([1, , "a", [-0]], { a: { b: { c: { d: null } } }, "e-f": [] }, -0, new Map([[1, new Set()]]));
console.log("%s %d", "a", 1, new Uint8Array(2), new Array(30).fill("abc"));
"#;

/// Whether the first difference lies where `console.log` shows an object or -0, or follows a format.
pub fn is_in_layout(subject: &Subject, failure: &Failure) -> bool {
    failure.differing_offset().is_some_and(|offset| subject.outcome.laid_out.iter().any(|span| span.contains(&offset)))
}

/// Whether the first line that differs would be another if the functions and classes had other names.
pub fn is_in_names(subject: &Subject, failure: &Failure) -> bool {
    let mut renamed = subject.program.clone();
    Renamer.visit_block(&mut renamed.body);
    let Ok(outcome) = guarded("oracle", || playc_oracle::run(&renamed, &Options::metered())) else { return false };
    let original = &subject.outcome;
    if outcome.ending == playc_oracle::Ending::OutOfFuel {
        return false;
    }
    let Some(number) = failure.differing_line_number() else { return outcome.ending != original.ending };
    let [before, after] =
        [original, &outcome].map(|it| it.stdout.split_inclusive(|&byte| byte == b'\n').nth(number - 1));
    before != after
}

struct Renamer;

/// A name as long as the old one leaves the line breaks of a layout where they are.
fn rename(name: &mut JsString) {
    *name = JsString::from(&*"_".repeat(name.len().max(1)));
}

impl VisitMut for Renamer {
    fn visit_function(&mut self, function: &mut Arc<Function>) {
        rename(&mut Arc::make_mut(function).name);
        walk_function(self, function);
    }

    fn visit_class(&mut self, class: &mut Arc<Class>) {
        rename(&mut Arc::make_mut(class).name);
        walk_class(self, class);
    }
}
