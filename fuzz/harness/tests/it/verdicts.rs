//! Nothing counts as agreeing that was not compared, and nothing as known that was not told apart.

use serde_json::{Value, json};

use crate::campaign::{RUN, WRONG_ENGINE, results};
use crate::workspace::Workspace;

const RIGHT_ENGINE: &str = "'playfuzz oracle {}'";

fn json_of(workspace: &Workspace, script: &str, status: i32) -> Value {
    serde_json::from_str(&workspace.run(&format!("{script} --json 2>/dev/null"), status)).unwrap()
}

#[test]
fn a_program_that_the_other_engine_did_not_get_is_skipped() {
    let workspace = Workspace::new();
    workspace.write("a.js", "console.log(Math.log2([3][0]));");
    let check = format!("playfuzz check a.js {WRONG_ENGINE}");
    workspace.expect(&check, 0, "0 agreed in 0 native executions, 1 skipped");
    let verdict = json_of(&workspace, &check, 0)["results"][0].take();
    assert_eq!(verdict["verdict"], "skipped");
    assert!(verdict["reason"].as_str().unwrap().contains("approximate"));
    workspace.expect(&format!("playfuzz blame a.js {WRONG_ENGINE}"), 1, "was not compared");
}

#[test]
fn the_graph_interpreter_is_not_held_to_an_output_that_needs_the_real_host() {
    let workspace = Workspace::new();
    workspace.write("a.out", "true\n");
    for program in ["console.log(Date.now() > 1e12);", "console.log(Math.random() !== Math.random());"] {
        workspace.write("a.js", program);
        let verdict = json_of(&workspace, "playfuzz check a.js", 0)["results"][0].take();
        assert_eq!(verdict["verdict"], "agreed");
        assert!(verdict["not_compared"].to_string().contains("the graph interpreter has no"), "{verdict}");
    }
}

#[test]
fn a_campaign_counts_what_it_skipped_and_by_default_skips_nothing() {
    let workspace = Workspace::new();
    let run = format!("playfuzz run --seed 1 --size 200 --dialect full --variant against --against {RIGHT_ENGINE}");
    let portable = json_of(&workspace, &format!("{run} --programs 3 --out a"), 0);
    assert_eq!(
        (&portable["programs"], &portable["skipped"], &portable["executions"]),
        (&json!(3), &json!(0), &json!(0))
    );

    let skips_by = |programs| json_of(&workspace, &format!("{run} --target playc --programs {programs} --out b"), 0);
    let summary = (1..40).map(|step| skips_by(4 * step)).find(|summary| summary["skipped"] != 0).unwrap();
    let (reason, _) = summary["tally"]["skips"].as_object().unwrap().iter().next().unwrap();
    workspace.expect(&format!("{run} --programs 0 --out b"), 0, reason);
}

#[test]
fn a_mistyped_command_is_a_wrong_call_and_leaves_no_campaign() {
    let workspace = Workspace::new();
    workspace.expect(&format!("{RUN} --against 'tersr {{}} | cat' --out a"), 2, "tersr: ");
    assert!(!workspace.path("a").exists());
}

#[test]
fn known_findings_do_not_fail_a_run_and_recheck_replays_them() {
    let workspace = Workspace::new();
    let run = format!("{RUN} {WRONG_ENGINE} --variant against --programs 1 --out a");
    let id = json_of(&workspace, &run, 1)["findings"][0]["id"].as_str().unwrap().to_owned();
    workspace.write("other.txt", "00000000\n");
    workspace.run(&format!("{run} --known other.txt"), 1);
    workspace.write("known.txt", &format!("\u{feff}{id}: reported\r\n\r\n# more to come\r\n"));
    workspace.expect(&format!("{run} --known known.txt"), 0, "(known)");
    workspace.write("prose.txt", "00000000\nnothing else\n");
    workspace.expect(&format!("{run} --known prose.txt"), 2, "prose.txt:2");

    for command in ["recheck a", "check a", "check .", &format!("recheck a/findings/{id}")] {
        workspace.expect(&format!("playfuzz {command}"), 1, "0 skipped, 1 failed");
    }
    assert_eq!(json_of(&workspace, "playfuzz recheck a", 1)["results"][0]["id"], id);
    workspace.expect(&format!("playfuzz recheck a --against {RIGHT_ENGINE}"), 0, "no longer fails");
    workspace.expect("playfuzz recheck .", 2, "holds no campaign");
}

#[test]
fn at_the_deadline_a_finding_stays_pending_under_an_id_that_is_never_known() {
    let workspace = Workspace::new();
    // While the file `slow` is there, the engine stalls from its third wrong answer on.
    workspace.write("slow", "");
    workspace.write(
        "engine",
        "grep -q '\"ready' \"$1\" && exec echo ready
         echo >>runs; [ -e slow ] && [ \"$(wc -l <runs)\" -gt 2 ] && sleep 600; echo wrong",
    );
    let run = format!("{RUN} --against 'sh engine {{}}' --variant against --programs 1 --out a");
    workspace.expect(&format!("{run} --time 3s"), 1, "(not yet reduced)");
    let pending = results(&workspace, "a")["findings"][0].take();
    assert_eq!((&pending["pending"], &pending["provisional"]), (&json!(true), &json!(true)));
    workspace.write("known.txt", pending["id"].as_str().unwrap());
    workspace.run(&format!("{run} --time 3s --known known.txt"), 1);

    workspace.run(&format!("rm slow; {run}"), 1);
    let reduced = results(&workspace, "a")["findings"][0].take();
    assert_eq!((&reduced["pending"], &reduced["seeds"]), (&json!(false), &pending["seeds"]));
    assert_eq!(workspace.run("ls a/findings", 0).trim(), reduced["id"]);
    assert_ne!(reduced["id"], pending["id"]);
}

#[test]
fn a_reference_answers_for_a_program_that_playc_refuses() {
    let workspace = Workspace::new();
    workspace.write("a.js", "console.log(1);\nconsole.log(eval(/bad/.source));\nconsole.log(2);\n");
    workspace.write("right", "grep -q '\"ready' \"$1\" && exec echo ready; echo good");
    workspace.write("wrong", "grep -q /bad/ \"$1\" && exec echo bad; sh right \"$1\"");
    let flags = |engine| format!("a.js --reference 'sh right {{}}' --against 'sh {engine} {{}}'");
    workspace.expect("playfuzz check a.js --reference 'sh right {}'", 0, "skipped, because it is outside playc's");
    workspace.expect(&format!("playfuzz check {}", flags("right")), 0, "1 agreed");
    workspace.expect(&format!("playfuzz check {}", flags("wrong")), 1, "actual:   bad");
    workspace.run(&format!("playfuzz reduce {} -o small.js", flags("wrong")), 0);
    let small = workspace.read("small.js");
    assert!(small.contains("/bad/") && !small.contains("log(2)"), "{small}");

    workspace.write("b.js", "console.log('fine');");
    workspace.expect("playfuzz check b.js --variant O0 --reference 'sh right {}'", 1, "expected: good");
}

#[test]
fn features_are_listed_and_can_be_left_out() {
    let workspace = Workspace::new();
    assert!(workspace.run("playfuzz features", 0).lines().any(|line| line.starts_with("switch ")));
    let switches =
        |flags| format!("for seed in $(seq 20); do playfuzz gen --seed $seed {flags}; done | grep -q 'switch ('");
    workspace.run(&switches(""), 0);
    workspace.run(&switches("--without-feature switch"), 1);
    workspace.expect("playfuzz run --without-feature swich", 2, "playfuzz features");
}

#[test]
fn a_limit_on_address_space_is_kept_to_or_named() {
    let workspace = Workspace::new();
    workspace.run(&format!("ulimit -v 2000000; {RUN} --programs 4 --jobs 4 --out a"), 0);
    workspace.expect(&format!("ulimit -v 120000; {RUN} --programs 4 --out b"), 2, "ulimit -v");
}

#[test]
fn every_subcommand_has_an_example_and_describes_its_arguments() {
    let workspace = Workspace::new();
    let help = workspace.run("playfuzz --help", 0);
    let names =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|&name| name != "help").collect();
    assert!(names.contains(&"recheck"));
    for name in names {
        let help = workspace.run(&format!("playfuzz {name} -h"), 0);
        assert!(help.contains(&format!("\n  playfuzz {name}")), "{help}");
        let is_argument = |line: &&str| line.starts_with("  ") && line.trim_start().starts_with(['-', '<', '[']);
        let lines: Vec<_> = help.lines().collect();
        for pair in lines.windows(2).filter(|pair| is_argument(&pair[0])) {
            assert!(pair[0].trim().contains("  ") || pair[1].starts_with(&" ".repeat(10)), "{name}: {}", pair[0]);
        }
    }
}
