//! The corpus, interpreted against the output that Node gave.

use std::fs;
use std::path::Path;

use playc_oracle::Options;

/// What is wrong with the run of a program, if anything.
fn check(path: &Path, expected: &str) -> Option<String> {
    let program = playc_syntax::load(path).unwrap_or_else(|errors| panic!("{errors}"));
    let outcome = playc_oracle::run(&program, &Options::default());
    let status = fs::read_to_string(path.with_extension("status")).map_or(0, |text| text.trim().parse().unwrap());
    let actual = String::from_utf8_lossy(&outcome.stdout);
    let difference = actual.lines().zip(expected.lines()).find(|(actual, expected)| actual != expected);
    (actual != expected || outcome.ending.status() != Some(status))
        .then(|| format!("{}: {:?} {}{difference:#?}", path.display(), outcome.ending, outcome.stderr))
}

fn assert_passes(folder: &str) {
    let mut pending = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus").join(folder)];
    let mut verdicts = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|end| end == "ts" || end == "js")
            && let Ok(expected) = fs::read_to_string(path.with_extension("out"))
        {
            verdicts.push(check(&path, &expected));
        }
    }
    assert!(!verdicts.is_empty(), "corpus/{folder} holds no program");
    let failures: Vec<String> = verdicts.into_iter().flatten().collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn core() {
    assert_passes("core");
}

#[test]
fn full() {
    assert_passes("full");
}

#[test]
fn escape() {
    assert_passes("escape");
}

#[test]
fn library() {
    assert_passes("library");
}
