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
    // Shorter names can also move the line breaks of a layout, and so change a line that shows no name.
    [Renamer::SameLength, Renamer::OneLetter].into_iter().any(|renamer| changes_with(renamer, subject, failure))
}

fn changes_with(mut renamer: Renamer, subject: &Subject, failure: &Failure) -> bool {
    let mut renamed = subject.program.clone();
    renamer.visit_block(&mut renamed.body);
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

enum Renamer {
    SameLength,
    OneLetter,
}

impl Renamer {
    fn rename(&self, name: &mut JsString) {
        let length = match self {
            Self::SameLength => name.len().max(1),
            Self::OneLetter => 1,
        };
        *name = JsString::from(&*"_".repeat(length));
    }
}

impl VisitMut for Renamer {
    fn visit_function(&mut self, function: &mut Arc<Function>) {
        self.rename(&mut Arc::make_mut(function).name);
        walk_function(self, function);
    }

    fn visit_class(&mut self, class: &mut Arc<Class>) {
        self.rename(&mut Arc::make_mut(class).name);
        walk_class(self, class);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::failure::Kind;
    use crate::variant::Setup;

    fn rests_on_names(source: &str, printed: &str) -> bool {
        let subject = Subject::generated(source).unwrap();
        let (expected, mut actual) = (subject.expected.clone(), subject.expected.clone());
        actual.stdout = printed.into();
        let variant = Setup::default().unoptimized();
        is_in_names(&subject, &Failure { kind: Kind::WrongOutput, variant, expected, actual })
    }

    #[test]
    fn a_line_break_that_long_names_cause_rests_on_them() {
        let source = "function aLongEnoughName() {} console.log(1); console.log(Array(3).fill(aLongEnoughName));";
        assert!(rests_on_names(source, "1\n[ [Function: a], [Function: a], [Function: a] ]\n"));
        assert!(!rests_on_names(source, "2\n"));
    }
}
