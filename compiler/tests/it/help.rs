//! `--help`, for whatever subcommands there are.

use crate::playc;

fn help(arguments: &[&str]) -> String {
    let output = playc().args(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The lines below a heading.
fn section<'a>(help: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    help.lines().skip_while(move |line| *line != heading).skip(1).take_while(|line| !line.is_empty()).map(str::trim)
}

fn subcommands() -> Vec<String> {
    let help = help(&["-h"]);
    let names = section(&help, "Commands:").filter_map(|line| line.split(' ').next()).filter(|name| *name != "help");
    let names: Vec<String> = names.map(String::from).collect();
    assert!(names.iter().any(|name| name == "run"), "{help}");
    names
}

#[test]
fn every_argument_is_described() {
    for name in subcommands() {
        let help = help(&[&name, "-h"]);
        let entries = ["Arguments:", "Options:", "Compiler options:"].map(|heading| section(&help, heading));
        for entry in entries.into_iter().flatten() {
            let description = entry.split_once("  ").map_or("", |(_, rest)| rest.trim());
            assert!(!description.is_empty() && !description.starts_with('['), "playc {name}: {entry}");
        }
    }
}

#[test]
fn every_subcommand_has_examples_that_work() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("primes.ts"), "function sieve(n: number) { return n + 1; }").unwrap();
    for name in subcommands() {
        let help = help(&[&name, "--help"]);
        let examples: Vec<&str> = section(&help, "Examples:").collect();
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            let command = example.split("  ").next().unwrap();
            let words: Vec<&str> = command.split(' ').take_while(|word| *word != ">").collect();
            assert_eq!(words[..2], ["playc", &name]);
            let output = playc().current_dir(&folder).args(&words[1..]).output().unwrap();
            assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        }
    }
}
