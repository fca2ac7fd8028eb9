//! What `playfuzz report` says of each state of a campaign. `tests/pages` looks at the page in browsers.

use serde_json::{Value, json};

use crate::campaign::{RUN, WRONG_ENGINE};
use crate::workspace::Workspace;

fn report(workspace: &Workspace, folder: &str) -> String {
    workspace.run(&format!("playfuzz report {folder}"), 0);
    workspace.read(&format!("{folder}/report.html"))
}

/// For the states that take a signal, a second build or a slow reduction to reach.
fn report_after(workspace: &Workspace, edit: impl Fn(&mut Value)) -> String {
    workspace.run("rm -rf edited; cp -r a edited", 0);
    let mut summary = serde_json::from_str(&workspace.read("a/summary.json")).unwrap();
    edit(&mut summary);
    workspace.write("edited/summary.json", &summary.to_string());
    report(workspace, "edited")
}

#[track_caller]
fn assert_says(page: &str, tone: &str, phrases: &[&str]) {
    let (_, body) = page.split_once("</style>").unwrap();
    assert!(body.contains(&format!("id=\"verdict\" class=\"{tone}\"")), "not {tone}: {body}");
    phrases.iter().for_each(|phrase| assert!(body.contains(phrase), "no {phrase}: {body}"));
}

#[test]
fn only_a_whole_campaign_that_compared_something_looks_clean() {
    let workspace = Workspace::new();
    workspace.run(&format!("{RUN} --programs 0 --out a"), 0);
    assert_says(&report(&workspace, "a"), "unsure", &["Empty campaign"]);

    workspace.run(&format!("{RUN} --programs 2 --out a"), 0);
    let clean = report(&workspace, "a");
    assert_says(&clean, "clean", &["No findings", "2 of 2 programs agreed", "no witness", "the only one to fail"]);
    assert!(clean.contains("<ul id=\"cautions\"></ul>"));

    let stopped = report_after(&workspace, |summary| summary["cut_short"] = json!(true));
    assert_says(&stopped, "unsure", &["No findings so far", "Cut short"]);
    let partial = report_after(&workspace, |it| it["shards"] = json!({ "count": 2, "held": [0], "merged": true }));
    assert_says(&partial, "unsure", &["Missing shards:</b> 1/2"]);
    let skipped = report_after(&workspace, |summary| {
        (summary["skipped"], summary["tally"]["skips"]) = (json!(2), json!({ "it reads <stdin>": 2 }));
    });
    assert_says(&skipped, "unsure", &["No program was compared", "2 programs skipped", "× it reads &lt;stdin&gt;"]);
    let mutated = report_after(&workspace, |summary| summary["tally"]["mutants"] = json!({ "corpus": 1 }));
    assert_says(&mutated, "clean", &["mutants<dd>1 (50.0%)", "<span>corpus</span><b>1</b>"]);
    let uneven = report_after(&workspace, |summary| {
        summary["builds"] = json!([
            { "build": "old", "witness": null, "first": 0, "step": 1, "count": 1 },
            { "build": "new", "witness": "Node v24.1.0", "first": 1, "step": 1, "count": 1 },
        ]);
    });
    assert_says(&uneven, "clean", &["the same build, or had the same witness", "new, witness Node v24.1.0"]);
}

#[test]
fn a_finding_shows_its_state_and_its_evidence() {
    let workspace = Workspace::new();
    workspace.run(&format!("{RUN} {WRONG_ENGINE} --variant against --programs 3 --out a"), 1);
    let page = report(&workspace, "a");
    assert_says(&page, "failed", &["<h1>1 finding</h1>", "3 of 3 programs failed", "Reduced program", "\nwhy\n"]);
    let summary: Value = serde_json::from_str(&workspace.read("a/summary.json")).unwrap();
    for seed in summary["findings"][0]["seeds"].as_array().unwrap() {
        assert!(page.contains(&format!("<code>{seed}</code>")));
    }

    let known = report_after(&workspace, |summary| summary["findings"][0]["known"] = json!(true));
    assert_says(&known, "unsure", &["No new findings, 1 known", "<mark>known"]);
    let pending = report_after(&workspace, |summary| {
        let finding = &mut summary["findings"][0];
        finding["reproducer"] = finding["reproducer"].as_str().unwrap().replace("reduced", "original").into();
        (finding["pending"], finding["provisional"]) = (json!(true), json!(true));
    });
    assert_says(
        &pending,
        "failed",
        &["Not yet reduced:</b> 1 finding", "<mark>provisional", "Smallest program so far"],
    );
    let witnessed = report_after(&workspace, |summary| summary["findings"][0]["by_witness"] = json!(true));
    assert_says(&witnessed, "failed", &["<mark>by the witness"]);

    let home = format!("findings/{}", summary["findings"][0]["id"].as_str().unwrap());
    workspace.write(&format!("a/{home}/main.mts"), "import { one } from './first.mts';");
    workspace.write(&format!("a/{home}/first.mts"), "export const one = <number>1;");
    let modules = report_after(&workspace, |it| it["findings"][0]["reproducer"] = json!(format!("{home}/main.mts")));
    assert_says(&modules, "failed", &["<mark>not reduced", "import { one }", "one = &lt;number&gt;1"]);
    assert!(modules.find("import { one }") < modules.find("export const one"));
}

#[test]
fn the_replay_command_survives_any_folder_name() {
    let workspace = Workspace::new();
    let stored = format!("{}/tests/version-1/part1", env!("CARGO_MANIFEST_DIR"));
    let script = r#"odd=$(printf 'it\047s $HOME \351'); cp -r "$STORED" "$odd"; cd "$odd"; playfuzz report .; cp report.html .."#;
    assert!(workspace.shell(script).env("STORED", stored).output().unwrap().status.success());
    let page = workspace.read("report.html");
    let replay = page.lines().find(|line| line.contains(" recheck ")).unwrap();
    let command = replay.split_once("<code>").unwrap().1.trim_end_matches("</code></p>").replace("&quot;", "\"");
    workspace.expect(&format!("PATH=/usr/bin:/bin; {command}"), 1, "undo-subtraction");
}
