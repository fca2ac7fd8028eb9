//! The corpus, interpreted against the output that Node gave.

use std::fs;
use std::path::Path;

use playc_oracle::{Ending, Fuel, Host, Options};

/// Most programs end within this. Those that stress the collector or the threads are held to what they print so far.
const QUICK: Fuel = Fuel { steps: 500_000, depth: 5_000, ..Fuel::DEFAULT };

/// What is wrong with the run of a program, if anything.
fn check(path: &Path, expected: &str, fuel: Option<Fuel>) -> Option<String> {
    let program = playc_syntax::load(path).unwrap_or_else(|errors| panic!("{errors}"));
    let outcome = playc_oracle::run(&program, &Options { fuel, host: Host::Captured, ..Options::default() });
    let status = fs::read_to_string(path.with_extension("status")).map_or(0, |text| text.trim().parse().unwrap());
    let actual = String::from_utf8_lossy(&outcome.stdout);
    let agrees = match outcome.ending {
        Ending::OutOfFuel => expected.starts_with(&*actual),
        _ => actual == expected && outcome.ending.status() == Some(status),
    };
    let difference = actual.lines().zip(expected.lines()).find(|(actual, expected)| actual != expected);
    (!agrees).then(|| format!("{}: {:?} {}{difference:#?}", path.display(), outcome.ending, outcome.stderr))
}

fn assert_passes(folders: &[&str], fuel: Option<Fuel>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus");
    let mut pending: Vec<_> = folders.iter().map(|folder| corpus.join(folder)).collect();
    let mut verdicts = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|end| end == "ts" || end == "js")
            && let Ok(expected) = fs::read_to_string(path.with_extension("out"))
        {
            verdicts.push(check(&path, &expected, fuel));
        }
    }
    assert!(!verdicts.is_empty(), "{folders:?} hold no program");
    let failures: Vec<String> = verdicts.into_iter().flatten().collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn library() {
    assert_passes(&["library", "runtime"], None);
}

#[test]
fn programs_as_far_as_a_little_fuel_goes() {
    assert_passes(&["core", "full", "escape"], Some(QUICK));
}

#[test]
#[ignore = "takes minutes unless optimized"]
fn programs_to_their_end() {
    assert_passes(&["core", "full", "escape"], None);
}
