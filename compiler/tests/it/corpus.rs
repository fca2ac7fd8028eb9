//! The corpus, compiled and run against the output that Node gave.

use std::fs;
use std::path::{Path, PathBuf};

use crate::playc;

/// The programs under a folder of the corpus that have an expected output.
fn programs(folder: &str) -> Vec<PathBuf> {
    let mut pending = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus").join(folder)];
    let mut programs = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|end| end == "ts" || end == "js") && path.with_extension("out").exists()
        {
            programs.push(path);
        }
    }
    assert!(!programs.is_empty(), "corpus/{folder} holds no program");
    programs.sort();
    programs
}

/// Runs a program, and gives its standard error if it behaves as expected.
fn run(program: &Path, flags: &str) -> Result<String, String> {
    let output = playc().arg("run").arg(program).args(flags.split(' ')).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    let status = fs::read_to_string(program.with_extension("status")).map_or(0, |text| text.trim().parse().unwrap());
    let place = format!("{} {flags}", program.display());
    if output.status.code() != Some(status) {
        Err(format!("{place}: {}, not {status}\n{stderr}", output.status))
    } else if output.stdout != fs::read(program.with_extension("out")).unwrap() {
        Err(format!("{place}: wrong output"))
    } else {
        Ok(stderr)
    }
}

fn assert_none(failures: impl Iterator<Item = String>) {
    let failures: Vec<String> = failures.collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn assert_corpus_passes(flags: &str) {
    let all = ["core", "full", "escape", "everyday", "language", "library", "modules", "node", "objects", "runtime"]
        .into_iter()
        .flat_map(programs);
    assert_none(all.filter_map(|program| run(&program, flags).err()));
}

#[test]
fn unoptimized() {
    assert_corpus_passes("-O0");
}

#[test]
fn optimized() {
    assert_corpus_passes("-O2");
}

/// Checks a promise such as `--without inline: heap_objects <= 200`.
fn keeps_promise(program: &Path, promise: &str) -> Result<(), String> {
    let (flags, condition) = promise.split_once(": ").unwrap();
    let [counter, relation, bound] = condition.split(' ').collect::<Vec<_>>()[..] else { panic!("bad: {promise}") };
    let stderr = run(program, &format!("{flags} --stats"))?;
    let stats: serde_json::Value = serde_json::from_str(stderr.lines().last().unwrap()).unwrap();
    let (count, bound) = (stats[counter].as_u64().unwrap(), bound.parse().unwrap());
    match relation {
        "<=" if count <= bound => Ok(()),
        ">=" if count >= bound => Ok(()),
        _ => Err(format!("{} with {promise}: counted {count}", program.display())),
    }
}

#[test]
fn escape_analysis_saves_what_the_programs_promise() {
    assert_none(programs("escape").into_iter().flat_map(|program| {
        let source = fs::read_to_string(&program).unwrap();
        let promises = source.lines().filter_map(|line| line.strip_prefix("// with "));
        promises.filter_map(|promise| keeps_promise(&program, promise).err()).collect::<Vec<_>>()
    }));
}
