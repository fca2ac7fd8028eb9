//! The corpus, interpreted against the output that Node gave.

use std::fs;
use std::path::Path;

use playc_oracle::{Ending, Fuel, Host, Options};

const QUICK: Fuel = Fuel { steps: 1_000_000, depth: 5_000, ..Fuel::DEFAULT };

/// The only programs that [`QUICK`] cuts short, each with the number of lines that it has printed by then.
const CUT_SHORT: &[(&str, usize)] = &[
    ("core/gc-live-only-in-frames.ts", 0),
    ("core/gc-pending-operands.ts", 0),
    ("core/int32-overflow-in-ranges.ts", 60),
    ("core/lock-nested-and-adjacent.ts", 2),
    ("core/number-to-string.ts", 46),
    ("core/parallel-shared-counter.ts", 0),
    ("escape/across-calls.ts", 0),
    ("escape/held-by-a-local.ts", 0),
    ("escape/held-by-an-escapee.ts", 0),
    ("escape/local-object.ts", 0),
    ("escape/pipeline-temporaries.ts", 0),
    ("escape/private-and-shared-locks.ts", 0),
    ("escape/rare-escape-keeps-identity.ts", 0),
    ("escape/rare-escape.ts", 0),
    ("escape/returned-as-fields.ts", 0),
    ("escape/spread-and-rest.ts", 0),
    ("escape/syntax-temporaries.ts", 0),
    ("escape/through-phis.ts", 1),
    ("full/deep-json.ts", 0),
    ("full/parallel-bank.ts", 0),
    ("full/sorting-algorithms.ts", 3),
    ("full/stack-vm/main.ts", 0),
];

/// They fork or change the working folder, which only `playfuzz oracle` allows.
const NEED_A_PROCESS: [&str; 2] = ["node/events.js", "node/files.js"];

/// What is wrong with the run of a program, if anything.
fn check(path: &Path, expected: &str, fuel: Option<Fuel>) -> Option<String> {
    let program = playc_syntax::load(path).unwrap_or_else(|errors| panic!("{errors}"));
    let outcome = playc_oracle::run(&program, &Options { fuel, host: Host::Captured, ..Options::default() });
    let status = fs::read_to_string(path.with_extension("status")).map_or(0, |text| text.trim().parse().unwrap());
    let actual = String::from_utf8_lossy(&outcome.stdout);
    let cut = CUT_SHORT.iter().find(|(name, _)| fuel.is_some() && path.ends_with(name));
    let agrees = match cut {
        Some(&(_, lines)) => {
            let start: String = expected.split_inclusive('\n').take(lines).collect();
            outcome.stdout == start.as_bytes() && outcome.ending == Ending::OutOfFuel
        }
        None => outcome.stdout == expected.as_bytes() && outcome.ending.status() == Some(status),
    };
    let difference = actual.lines().zip(expected.lines()).find(|(actual, expected)| actual != expected);
    let (path, ending, lines) = (path.display(), &outcome.ending, actual.lines().count());
    (!agrees).then(|| format!("{path}: {ending:?} after {lines} lines {}{difference:#?}", outcome.stderr))
}

fn assert_passes(folders: &[&str], fuel: Option<Fuel>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus");
    let mut pending: Vec<_> = folders.iter().map(|folder| corpus.join(folder)).collect();
    let mut verdicts = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|end| end == "ts" || end == "js")
            && !NEED_A_PROCESS.iter().any(|name| path.ends_with(name))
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
    assert_passes(&["language", "library", "modules", "node", "objects", "runtime"], None);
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
