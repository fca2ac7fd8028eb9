mod corpus;
mod limits;
mod narrowing;

use playc_syntax::{Diagnostic, SourceFile, Sources};

fn check(text: &str) -> Vec<Diagnostic> {
    playc_check::check(&Sources::from_iter([SourceFile::new("test.ts", text)]))
}
