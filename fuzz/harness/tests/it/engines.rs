//! Other engines, played by shell scripts.

use crate::workspace::Workspace;

/// Knows one program, `console.log("WORD");`. Some words make it misbehave, always or once it has run another program.
const WORKER: &str = r#"
echo '{"version": "mock 1.2"}'
again=
while read -r request; do
    word=${request#*'log(\"'}; word=${word%%'\"'*}
    echo "$word$again" >> served
    case $word$again in
        leaks-again) word=leaked ;;
        dies-again) exit 3 ;;
        babbles-again) echo nonsense; continue ;;
        crashes*) echo 'out of luck' >&2; kill -s SEGV $$ ;;
        breaks*) echo '{"error": "the tool broke"}'; continue ;;
        wrong*) word=right ;;
    esac
    printf '{"status": 0, "stdout": "%s\\n"}\n' "$word"
    again=-again
done
"#;
const CHECK: &str = "playfuzz check --jobs 1 --variant against";

/// Checks a program for each word, and gives what `check` printed and which of them the workers were asked to run.
fn check_with_worker(words: &str, status: i32) -> (String, String) {
    let workspace = Workspace::new();
    workspace.write("worker.sh", WORKER);
    for (index, word) in words.split(' ').enumerate() {
        workspace.write(&format!("programs/{index}.js"), &format!("console.log(\"{word}\");"));
    }
    let report = workspace.run(&format!("{CHECK} programs --against 'worker:sh worker.sh'"), status);
    let served = workspace.read("served");
    (report, Vec::from_iter(served.lines().filter(|&word| word != "ready")).join(" "))
}

/// Reduces against an engine that is the oracle, with one `sed` script for the program and one for its output.
fn reduce(source: &str, before: &str, after: &str, flags: &str) -> String {
    let workspace = Workspace::new();
    workspace.write("before.sed", before);
    workspace.write("after.sed", after);
    workspace.write("a.js", source);
    let engine = "sed -E -f before.sed {} > edited.js; playfuzz oracle edited.js | sed -E -f after.sed";
    workspace.run(&format!("playfuzz reduce a.js -o b.js --jobs 1 --variant against --against '{engine}' {flags}"), 0);
    workspace.read("b.js")
}

#[test]
fn a_worker_serves_many_programs_and_is_not_believed_when_it_differs() {
    let (_, served) = check_with_worker("one two leaks three", 0);
    assert_eq!(served, "one two-again leaks-again leaks three-again");
}

#[test]
fn a_worker_that_dies_or_babbles_is_replaced() {
    let (_, served) = check_with_worker("one dies two babbles three", 0);
    assert_eq!(served, "one dies-again dies two babbles-again babbles three");
}

#[test]
fn what_a_fresh_worker_gets_wrong_too_is_a_failure() {
    let (report, _) = check_with_worker("crashes wrong breaks fine", 1);
    for part in ["0.js: crash", "out of luck", "1.js: wrong-output", "2.js: crash", "the tool broke", "1 agreed"] {
        assert!(report.contains(part), "{part}\n{report}");
    }
}

#[test]
fn an_engine_that_fails_a_trivial_program_is_a_wrong_call() {
    let workspace = Workspace::new();
    workspace.write("a.js", "");
    for (engine, message) in [
        ("no-such-minifier {} | cat", "no-such-minifier: not found"),
        ("false {}", "exit status 1"),
        ("cat {}", "it printed `\"use strict\""),
        ("worker:no-such-worker", "no-such-worker: not found"),
        ("worker:tersr", "The ready workers are node, terser"),
        ("worker:echo hello", "`hello` breaks the protocol"),
        ("worker:", "a tool's name"),
    ] {
        workspace.expect(&format!("{CHECK} a.js --against '{engine}'"), 2, message);
    }
    workspace.expect(&format!("{CHECK} a.js"), 2, "needs --against");
}

#[test]
fn an_engine_is_not_asked_for_colours() {
    let workspace = Workspace::new();
    workspace.write("a.js", "console.log(1);");
    let engine = r#"printf "$FORCE_COLOR"; playfuzz oracle {}"#;
    workspace.expect(&format!("FORCE_COLOR=1 {CHECK} a.js --against '{engine}'"), 0, "1 agreed");
}

#[test]
fn an_engine_gets_only_the_prelude_that_it_needs_and_gets_it_once() {
    let workspace = Workspace::new();
    let given = |file: &str| {
        workspace.expect(&format!("{CHECK} {file} --against 'cp {{}} given.js; playfuzz oracle {{}}'"), 0, "1 agreed");
        workspace.read("given.js")
    };
    workspace.write("a.js", "#!/bin/sh\nparallel(1, (i) => synchronized([], () => println(i, 0)));\n");
    let text = given("a.js");
    assert!(text.starts_with("\"use strict\";\nconst println") && !text.contains("tick"), "{text}");
    workspace.write("b.js", &text);
    assert_eq!(given("b.js"), text);
}

#[test]
fn a_wrong_class_of_error_does_not_become_a_function_name() {
    let source = "class Point {}\ntry { [].length = -1; } catch (e) { console.log(e.name); }\nconsole.log(Point.name);";
    let reduced = reduce(source, "s/Point/P/g", "s/RangeError/TypeError/", "");
    assert!(reduced.contains("RangeError") || reduced.contains("catch"), "{reduced}");
    assert!(!reduced.contains("class"), "{reduced}");
}

#[test]
fn a_wrong_value_does_not_become_a_name_or_a_layout() {
    let source = "class Point {}\nconsole.log([-8 >>> 1, Point.name][0]);";
    let reduced = reduce(source, "s/>>>/>>/; s/Point/P/g", r"s/\[ /[/", "");
    assert!(reduced.contains(">>>") && !reduced.contains('['), "{reduced}");
}

#[test]
fn a_wrong_value_does_not_become_a_dropped_error() {
    let source = "try { const o = {}; 0 in o; console.log((-8 >>> 1) + (-9 >>> 2)); } catch {}";
    let reduced = reduce(source, "s/>>>/>>/g; s/^ *0 in [a-z0-9]*;//", "", "");
    assert!(reduced.contains(">>>") && !reduced.contains(" in "), "{reduced}");
}

#[test]
fn the_first_of_two_bugs_is_the_one_that_is_kept() {
    let lines = ["console.log(-8 >>> 1);", "console.log(7 % 4);"];
    for (lines, operator) in [(lines, ">>>"), ([lines[1], lines[0]], "%")] {
        let reduced = reduce(&lines.join("\n"), "s/>>>/>>/; s/ % / - 1 - /", "", "");
        assert!(reduced.contains(operator) && reduced.lines().count() == 1, "{reduced}");
    }
}

#[test]
fn the_way_to_the_output_is_no_part_of_a_bug() {
    for (source, detour) in [
        ("let a; try { new Array(0.5); } catch { a -= 0; } console.log(a);", "-="),
        ("let a = 0; while (1) { if (++a > 1) break; try { new Array(0.5); } catch { console.log(); } }", "while"),
        ("console.log(JSON.stringify({ toJSON: () => -8 >>> 1 }));", "JSON"),
    ] {
        let reduced = reduce(source, "s/new Array/Number/; s/>>>/>>/", "", "");
        assert!((reduced.contains("new Array") || reduced.contains(">>>")) && !reduced.contains(detour), "{reduced}");
    }
}

#[test]
fn the_kind_of_a_lost_effect_is_no_part_of_a_bug() {
    let drops_key = r"s/(\{\}\)?\[).*\] =/\10] =/";
    let reduced = ["++a", "a -= 1"]
        .map(|effect| reduce(&format!("let a = 0;\n({{}})[{effect}] = 0;\nconsole.log(a);"), drops_key, "", ""));
    assert!(reduced[0] == reduced[1] && reduced[0].contains("[console.log()]"), "{reduced:?}");
}

#[test]
fn a_reference_stands_in_for_the_oracle() {
    let source = "const unused = 1;\nrefused;\nconsole.log(2);\nconsole.log(-8 >>> 1);\n";
    let reference = "--reference 'sed /refused/d {} > right.js; playfuzz oracle right.js'";
    let reduced = reduce(source, "/refused/d; s/>>>/>>/", "", reference);
    assert!(reduced.contains(">>>") && !reduced.contains("unused") && !reduced.contains("(2)"), "{reduced}");
}
