//! Tests of the front end through its public interface.

mod input;
mod lowering;
mod modules;
mod printer;
mod refusals;
mod scopes;

use std::fs;
use std::path::Path;

use playc_syntax::ast::Program;
use playc_syntax::{Diagnostics, parse, print};
use tempfile::TempDir;

fn typescript(text: &str) -> Result<Program, Diagnostics> {
    parse(Path::new("test.ts"), text)
}

fn javascript(text: &str) -> Result<Program, Diagnostics> {
    parse(Path::new("test.js"), text)
}

/// The printed program on one line, once it is known to parse back to the same tree.
#[track_caller]
fn round_trip(program: &Program) -> String {
    let text = print(program);
    assert!(javascript(&text).unwrap() == *program, "parses back to another tree:\n{text}");
    one_line(&text)
}

fn one_line(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// Each error as `LINE:COLUMN message`.
#[track_caller]
fn errors(result: Result<Program, Diagnostics>) -> Vec<String> {
    let Err(diagnostics) = result else { panic!("it was accepted") };
    diagnostics
        .errors()
        .iter()
        .map(|it| format!("{}:{} {}", it.position.line, it.position.column, it.message))
        .collect()
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}
