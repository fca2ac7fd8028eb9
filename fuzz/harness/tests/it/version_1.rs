//! What version 1 stored. `tests/version-1` holds two shards that commit 45c17b8 wrote, the second stopped by Ctrl-C.

use serde_json::{Value, json};

use crate::campaign::results;
use crate::workspace::Workspace;

const RUN: &str = "playfuzz run --seed 1 --dialect core --size 60 --fast-math --inject logical-shift --no-witness";

fn stored() -> Workspace {
    let workspace = Workspace::new();
    workspace.run(&format!("cp -r '{}'/tests/version-1/* .", env!("CARGO_MANIFEST_DIR")), 0);
    workspace
}

fn each(summary: &Value, list: &str, field: &str) -> Value {
    summary[list].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn it_reports_and_replays_without_being_changed() {
    let workspace = stored();
    let before = workspace.read("part1/summary.json");
    workspace.run("playfuzz report part1", 0);
    assert!(workspace.read("part1/report.html").contains("undo-subtraction"));
    workspace.expect("sh part1/findings/edb53c7e/replay.sh", 1, "undo-subtraction");
    workspace.expect("playfuzz recheck part0 part1", 1, "0 skipped, 2 failed");
    assert_eq!(workspace.read("part1/summary.json"), before);
}

#[test]
fn it_merges_whole() {
    let workspace = stored();
    workspace.run("playfuzz merge part0 part1 --out all", 1);
    let all = results(&workspace, "all");
    assert_eq!((&all["programs"], each(&all, "findings", "id")), (&json!(12), json!(["edb53c7e", "03828cfa"])));
    workspace.run("diff -r part1/findings all/findings", 0);
}

#[test]
fn it_resumes_under_this_build_and_keeps_its_ids() {
    let workspace = stored();
    workspace.run(&format!("{RUN} --shard 1/2 --programs 10 --out part1"), 1);
    let reduced = results(&workspace, "part1");
    assert_eq!(each(&reduced, "findings", "id"), json!(["edb53c7e", "03828cfa"]));
    assert_eq!(reduced["findings"][1]["reproducer"], "findings/03828cfa/reduced.js");

    let output = workspace.shell(&format!("{RUN} --shard 0/2 --programs 16 --out part0")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("Not all programs were checked by the same build"));
    let resumed = results(&workspace, "part0");
    assert_eq!((each(&resumed, "builds", "first"), each(&resumed, "builds", "count")), (json!([0, 14]), json!([7, 1])));
    let this_build = workspace.run("playfuzz --version", 0).trim().replace("playfuzz", "playc");
    assert_eq!(each(&resumed, "builds", "build"), json!(["playc 0.1.0", this_build]));
}

#[test]
fn a_failure_that_is_blamed_on_a_pass_gets_the_id_that_it_had() {
    let output = stored().run("playfuzz check part1/findings/edb53c7e/reduced.js --fast-math --json", 1);
    assert_eq!(serde_json::from_str::<Value>(&output).unwrap()["results"][0]["cause_id"], "edb53c7e");
}
