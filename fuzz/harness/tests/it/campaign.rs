//! Campaigns and their folders.

use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::workspace::Workspace;

pub const RUN: &str = "playfuzz run --seed 3 --size 10 --dialect core --no-witness";
/// An engine that passes its trial, and disagrees about every other program.
pub const WRONG_ENGINE: &str = r#"--against 'grep -q \"ready {} && echo ready || { echo "<script>"; echo why >&2; }'"#;

/// The summary, less what may differ between two runs of one campaign.
pub fn results(workspace: &Workspace, folder: &str) -> Value {
    let mut summary: Value = serde_json::from_str(&workspace.read(&format!("{folder}/summary.json"))).unwrap();
    summary["timeline"].take();
    summary["shards"].take();
    summary
}

fn start_endless_campaign(workspace: &Workspace) -> Child {
    let child = workspace.shell(&format!("exec {RUN} --time 1h --out a")).stdout(Stdio::null()).spawn().unwrap();
    while !workspace.path("a/summary.json").exists() || results(workspace, "a")["programs"] == 0 {
        std::thread::sleep(Duration::from_millis(20));
    }
    child
}

#[test]
fn results_do_not_depend_on_jobs_or_shards() {
    let workspace = Workspace::new();
    workspace.expect(&format!("{RUN} --programs 5 --jobs 1 --out one"), 0, "median lines");
    let whole = results(&workspace, "one");
    assert_eq!((&whole["version"], &whole["programs"], &whole["findings"]), (&json!(2), &json!(5), &json!([])));
    assert!(whole["executions"].as_u64().unwrap() >= 10);

    for shard in 0..2 {
        workspace.run(&format!("{RUN} --programs 5 --jobs 3 --shard {shard}/2 --out part{shard}"), 0);
    }
    workspace.expect("playfuzz merge part1 --out all", 2, "missing shards: 0/2");
    workspace.expect("playfuzz merge part1 part1 --out all", 2, "given before");
    workspace.expect("playfuzz merge part1 one --out all", 2, "another campaign");
    workspace.expect("playfuzz merge part0 part1 --out part0", 2, "new folder");
    workspace.run("playfuzz merge part1 part0 --out all", 0);
    assert_eq!(results(&workspace, "all"), whole);
}

#[test]
fn a_killed_campaign_resumes_with_nothing_counted_twice() {
    let workspace = Workspace::new();
    let mut child = start_endless_campaign(&workspace);
    let second = workspace.shell(&format!("{RUN} --programs 1 --out a")).output().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("in use"));

    let programs = results(&workspace, "a")["programs"].as_u64().unwrap() + 2;
    workspace.write("a/scratch/half-written", "");
    workspace.run(&format!("{RUN} --programs {programs} --out a"), 0);
    workspace.run(&format!("{RUN} --programs {programs} --out b"), 0);
    assert_eq!(results(&workspace, "a"), results(&workspace, "b"));
    assert_eq!(workspace.run("ls -A a", 0), "lock\nsummary.json\n");
}

#[test]
fn an_interrupted_campaign_ends_in_order() {
    let workspace = Workspace::new();
    let mut child = start_endless_campaign(&workspace);
    workspace.run(&format!("kill -INT {}", child.id()), 0);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(results(&workspace, "a")["findings"], json!([]));
    assert!(!workspace.path("a/scratch").exists());
}

#[test]
fn a_folder_of_something_else_is_refused_and_left_alone() {
    let workspace = Workspace::new();
    workspace.run(&format!("{RUN} --programs 0 --out a"), 0);
    workspace.expect("playfuzz run --seed 4 --size 10 --dialect core --out a", 2, "its seed is 3, not 4");
    workspace.expect(&format!("{RUN} --fast-math --out a"), 2, "fast_math");
    workspace.expect(&format!("{RUN} --shard 1/2 --out a"), 2, "shard 0/1, not shard 1/2");
    for (file, contents, reason) in [
        ("scratch/notes", "mine", "not a campaign's"),
        ("summary.json", "{\"version\": 3}", "format version 3"),
        ("summary.json", "{\"version\": 1", "not a campaign's summary"),
    ] {
        workspace.write(&format!("b/{file}"), contents);
        workspace.expect(&format!("{RUN} --out b"), 2, reason);
        assert_eq!(workspace.read(&format!("b/{file}")), contents);
        fs::remove_dir_all(workspace.path("b")).unwrap();
    }
}

#[test]
fn a_finding_is_saved_replayed_merged_and_reported() {
    let workspace = Workspace::new();
    for shard in 0..2 {
        workspace.run(
            &format!("{RUN} {WRONG_ENGINE} --variant against --programs 3 --shard {shard}/2 --out part{shard}"),
            1,
        );
    }
    workspace.run("playfuzz merge part0 part1 --out a", 1);
    let findings = results(&workspace, "a")["findings"].take();
    let [finding] = &findings.as_array().unwrap()[..] else { panic!("{findings}") };
    assert_eq!(finding["seeds"].as_array().unwrap().len(), 3);
    assert_eq!(
        workspace.run("ls a/findings; cat a/findings/*/actual.err", 0),
        format!("{}\nwhy\n", finding["id"].as_str().unwrap())
    );
    assert_eq!((&finding["kind"], &finding["passes"]), (&json!("wrong-output"), &json!([])));
    assert!(workspace.read(&format!("a/{}", finding["reproducer"].as_str().unwrap())).lines().count() <= 2);
    workspace.expect("sh a/findings/*/replay.sh", 1, "actual:   <script>");

    workspace.run("playfuzz report a", 0);
    let page = workspace.read("a/report.html");
    assert!(page.contains("actual:   &lt;script&gt;") && !page.contains("<script"));
}
