//! Campaigns that mutate, and the corpus that they keep.

use serde_json::Value;

use crate::campaign::results;
use crate::workspace::Workspace;

/// In this dialect, every ancestor is the user's.
const RUN: &str = "playfuzz run --seed 3 --size 5 --dialect core --no-witness";

fn with_corpus() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("mine/sum.ts", "let sum: number = 0;\nfor (let i = 0; i < 4; i++) sum += i >> 1;\nconsole.log(sum);");
    workspace.write("mine/refused.js", "with (Math) {}");
    workspace
}

#[test]
fn shards_and_resumed_runs_keep_the_corpus_of_the_whole_campaign() {
    let workspace = with_corpus();
    let run = format!("{RUN} --corpus mine");
    workspace.expect(&format!("{run} --programs 2 --out whole"), 0, "refused.js: not mutated, because");
    workspace.run(&format!("{run} --programs 5 --out whole"), 0);
    let whole = results(&workspace, "whole");
    assert_eq!((&whole["programs"], &whole["tally"]["mutants"]["user"]), (&5.into(), &3.into()));

    workspace.run(&format!("for k in 0 1; do {run} --programs 5 --shard $k/2 --out part$k; done"), 0);
    workspace.run("playfuzz merge part0 part1 --out all && diff -r all/corpus whole/corpus && ls all/corpus/*.js", 0);
    assert_eq!(results(&workspace, "all"), whole);
    assert_eq!(workspace.run("ls mine", 0), "refused.js\nsum.ts\n");

    workspace.run(&format!("{RUN} --corpus all/corpus --programs 0 --out next && diff -r all/corpus next/corpus"), 0);
    workspace.expect(&format!("{RUN} --programs 6 --out whole"), 2, "its corpus is");
    workspace.expect(&format!("{RUN} --corpus whole/corpus --out whole"), 2, "the campaign's own folder");
}

#[test]
fn the_seed_of_a_failing_mutant_gives_its_text_again() {
    let workspace = with_corpus();
    let engine = r#"--variant against --against 'grep -q sum {} || playfuzz oracle {}'"#;
    workspace.run(&format!("{RUN} --corpus mine {engine} --programs 3 --out a"), 1);
    let finding: Value = results(&workspace, "a")["findings"][0].take();
    let again = format!("playfuzz gen --size 5 --dialect core --corpus mine {engine} --seed {}", finding["seed"]);
    let mutant = workspace.run(&format!("{again} 2>/dev/null"), 0);
    let original = workspace.read(&format!("a/findings/{}/original.js", finding["id"].as_str().unwrap()));
    assert!(mutant.contains("sum") && original.ends_with(&mutant), "{mutant}\n{original}");
}

#[test]
fn a_default_campaign_mutates_and_a_restricted_one_does_not() {
    let workspace = Workspace::new();
    let mutants = |flags: &str, out: &str| {
        workspace.run(&format!("playfuzz run --seed 4 --size 5 --programs 5 --no-witness {flags} --out {out}"), 0);
        results(&workspace, out)["tally"]["mutants"].take()
    };
    let (usual, restricted) = (mutants("", "a"), mutants("--without-feature switch", "b"));
    assert_eq!((usual.as_object().unwrap().len(), &usual["drill"]), (2, &1.into()));
    assert_eq!(restricted, serde_json::json!({}));
    assert_eq!(mutants("--no-mutants", "c"), restricted);
}
