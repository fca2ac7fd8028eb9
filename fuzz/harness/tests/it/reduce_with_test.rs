//! `playfuzz reduce --test`.

use std::fs;

use crate::workspace::Workspace;

/// Gives the report and the result.
fn reduce(name: &str, contents: impl AsRef<[u8]>, test: &str) -> (String, Vec<u8>) {
    let workspace = Workspace::new();
    fs::write(workspace.path(name), &contents).unwrap();
    workspace.write("test.sh", test);
    let report =
        workspace.run(&format!("playfuzz reduce '{name}' -o out --jobs 1 --timeout 60s --test 'sh test.sh {{}}'"), 0);
    assert_eq!(fs::read(workspace.path(name)).unwrap(), contents.as_ref());
    (report, fs::read(workspace.path("out")).unwrap())
}

#[track_caller]
fn expect(name: &str, contents: &str, test: &str, way: &str, result: &str) {
    let (report, reduced) = reduce(name, contents, test);
    assert_eq!(String::from_utf8_lossy(&reduced), result);
    assert!(report.contains(way), "{report}");
}

/// Like a real tool, this test wants its brackets closed.
fn balanced_with(pattern: &str) -> String {
    let rest = r"tr -cd '(){}[]' < $1 | sed -E ':a; s/\(\)|\{\}|\[\]//; ta'";
    format!("grep -qE '{pattern}' $1 && [ -z \"$({rest})\" ]")
}

#[test]
fn a_test_that_needs_no_syntax_gets_none() {
    expect("a.ts", "try { console.log(1); } finally { console.log(2); }", "grep -q finally $1", "playc's", "finally");
}

#[test]
fn a_sloppy_script_on_one_line_is_edited_as_a_tree() {
    let script = "!function(w){var n=/x/g,long=010;with(w)for(var k in w)if(k){delete w[k];debugger}return n}(this);";
    expect("a.js", script, &balanced_with(r"with\(.*debugger"), "syntax tree", "with()debugger");
}

#[test]
fn types_comments_and_jsx_stay_if_they_are_needed() {
    let source = "// other\nconst n: number = 1;\n/* keep */ function App(p: { id: keyof Row }) { return <ul><li a='b'/>{n}</ul>; }";
    expect("a.tsx", source, &balanced_with(r"/\* keep \*/.*keyof.*<li"), "syntax tree", "/* keep */keyof<li");
}

#[test]
fn a_script_is_known_by_what_it_holds() {
    let test = balanced_with("=>.*debugger");
    expect("a.js.bak", "var f = function () { return () => { /x/; debugger; }; };", &test, "syntax tree", "=>debugger");
    expect("typed.js", "const f = (n: number): void => { <b>{n}</b>; debugger; };", &test, "syntax tree", "=>debugger");
}

#[test]
fn no_single_byte_of_the_result_can_go() {
    let test = format!("! grep -q '^)' $1 && {}", balanced_with(r"class.*\{.*#"));
    let (_, reduced) = reduce("a.js", "class Counter { #count = /x/; }", &test);
    assert_eq!(reduced, b"class{#}");
}

#[test]
fn other_files_are_edited_by_their_brackets() {
    let json = r#"{"name": "x", "list": [1, {"deep": [true, null], "more": "a, []"}, 3], "last": {}}"#;
    expect("a.json", json, &balanced_with(r#""deep":.*null"#), "as bytes", r#""deep":null"#);
}

#[test]
fn the_way_a_file_was_saved_does_not_matter() {
    let saved: [&[u8]; 3] = [
        b"// caf\xe9\nlet a = 1;\nlet b = a ** 2;\n",
        b"\xef\xbb\xbflet a = 1;\nlet b = a ** 2;\n",
        b"let a = 1;\r\nlet b = a ** 2;\r\n",
    ];
    for bytes in saved {
        let (report, reduced) = reduce("it $is (odd).js", bytes, r#"grep -q '\*\*' "$1" && ! grep -q ')' "$1""#);
        assert!(report.contains("syntax tree"), "{report}");
        assert_eq!(reduced, b"**");
    }
}

#[test]
fn bytes_that_are_not_text_are_kept_as_they_are() {
    let (_, reduced) = reduce("a.bin", b"\0\xff(\xfe\xe9\n\x80 end", r#"LC_ALL=C grep -q "$(printf '\376\351')" $1"#);
    assert_eq!(reduced, b"\xfe\xe9");
}

#[test]
fn imports_go_with_the_program_and_are_reduced() {
    let workspace = Workspace::new();
    workspace.write("src/main.cjs", "const lib = require('../lib/a.cjs');\nrequire('./idle.cjs');\nlib.go(1, 2);\n");
    workspace.write("src/idle.cjs", "exports.idle = 1;\n");
    workspace.write("lib/a.cjs", "exports.go = function (a, b) { debugger; return a + b; };\n");
    workspace.write("t.sh", r#"cd "$(dirname $1)" && grep -q debugger "$(grep -o "[.][a-z./]*a[.]cjs" $1)""#);
    workspace.expect("playfuzz reduce src/main.cjs -o out.cjs --test 'sh t.sh {}'", 0, "out.cjs.imports");
    assert_eq!(workspace.read("out.cjs.imports/lib/a.cjs"), "debugger");
    assert!(!workspace.path("out.cjs.imports/src/idle.cjs").exists());
    workspace.run("sh t.sh out.cjs", 0);
    assert!(workspace.read("lib/a.cjs").contains("a + b"));
}

/// Like some engines, this test looks for a module beside its importer, and then in the current folder.
#[test]
fn an_import_is_not_bent_towards_the_original() {
    let workspace = Workspace::new();
    workspace.write("my app/src/main.js", "import '../lib/a.js';\n");
    workspace.write("my app/lib/a.js", "with (a) debugger;\n");
    let beside = r#"$(realpath -sm "$(dirname "$1")/$name")"#;
    let name = r#"name=$(sed -n "s/.*import *'\(.*\)'.*/\1/p" "$1")"#;
    workspace.write("my app/t.sh", &format!(r#"{name}; grep -qs debugger "{beside}" || grep -qs debugger "./$name""#));
    workspace.run("cd 'my app'; playfuzz reduce src/main.js -o out.js --test 'sh t.sh {}'", 0);
    assert_eq!(workspace.read("my app/out.js.imports/lib/a.js"), "debugger");
}

#[test]
fn idle_modules_go_before_the_entry_is_polished() {
    let workspace = Workspace::new();
    workspace.write("main.js", "import { wanted } from './all.js';\nwith (this) wanted(1, 2);\n");
    workspace.write("all.js", "export * from './idle.js';\nexport const wanted = 1;\n");
    workspace.write("idle.js", "export const idle = 1;\n");
    let log = workspace.path("log").display().to_string();
    let note = format!("[ ! -e idle.js ] || echo >> {log}");
    let test = r"grep -q 'import.*wanted.*from' $1 && grep -q 'wanted(' $1 && grep -qs wanted all.js";
    workspace.write("t.sh", &format!("cd $(dirname $1); {note}; {test}"));
    workspace.run("playfuzz reduce main.js -o out.js --jobs 1 --test 'sh t.sh {}'", 0);
    assert!(workspace.read("log").len() < 20, "{} runs", workspace.read("log").len());
}

#[test]
fn modules_become_one_once_playc_accepts_them() {
    let workspace = Workspace::new();
    workspace.write("main.js", "import { twice } from './a.js';\nconsole.log(twice(21));\n");
    workspace.write("a.js", "export function twice(n) { return n * 2; }\nfunction idle() { import('unknown'); }\n");
    let test = r#"sed -i /^function.idle/d "$(dirname $1)/a.js"; [ "$(playfuzz oracle $1)" = 42 ]"#;
    workspace.write("t.sh", &format!("grep -q 'console.log(.*)' $1 || exit; {test}"));
    workspace.run("playfuzz reduce main.js -o out.js --jobs 1 --timeout 60s --test 'sh t.sh {}'", 0);
    assert_eq!(workspace.read("out.js"), "console.log(42)");
    assert!(!workspace.path("out.js.imports").exists());
}

fn lines() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("a.txt", "one\ntwo\nX\nfour\n");
    workspace
}

#[test]
fn a_test_may_hang_on_dull_candidates() {
    for (flags, limit) in [("", "ran out of time"), ("--timeout 700ms", "limited to 0.7 s")] {
        let workspace = lines();
        workspace.expect(
            &format!("playfuzz reduce a.txt -o out {flags} --test 'grep -q X {{}} || sleep 999'"),
            0,
            limit,
        );
        assert!(workspace.read("out").contains('X') && workspace.read("out").len() < 8);
    }
}

#[test]
fn a_flaky_test_is_retried_and_labelled() {
    for phase in [0, 1] {
        let workspace = lines();
        let count = workspace.path("count").display().to_string();
        workspace.write("t.sh", &format!("echo >> {count}; [ $(($(wc -l < {count}) % 2)) = {phase} ] && grep -q X $1"));
        workspace.expect("playfuzz reduce a.txt -o out --jobs 1 --test 'sh t.sh {}'", 0, "flaky");
        assert_eq!(workspace.read("out"), "X");
    }
}

#[test]
fn a_result_that_passed_by_chance_is_doubted() {
    let workspace = Workspace::new();
    workspace.write("a.txt", "1\nX");
    let once = workspace.path("once").display().to_string();
    workspace.write("t.sh", &format!("grep -q X $1 || {{ [ -s $1 ] && mkdir {once}; }}"));
    workspace.expect("playfuzz reduce a.txt -o out --jobs 1 --test 'sh t.sh {}'", 0, "passed by chance");
}

#[test]
fn standard_output_gets_the_result_alone() {
    let workspace = lines();
    workspace.write("log", "before ");
    workspace.expect("playfuzz reduce a.txt -o /dev/stdout --test 'grep -q X {}' >> log", 0, "1 of 4 lines");
    assert_eq!(workspace.read("log"), "before X");
}

#[test]
fn a_test_that_ignores_its_file_is_told_so() {
    let workspace = lines();
    workspace.expect("playfuzz reduce a.txt -o out --test 'grep -q X a.txt # {}'", 2, "ignores its file");
    assert!(!workspace.path("out").exists());
    workspace.expect("playfuzz reduce a.txt -o out --test 'cat {}'", 0, "accepts an empty file");
}

#[test]
fn by_products_vanish_and_relative_paths_work() {
    let workspace = lines();
    workspace.write("pattern", "X");
    workspace.write("here/log", "mine");
    workspace.write("here/build/old", "");
    let is_fresh = "[ ! -e new ] && [ ! -e build/new ] && grep -q mine log && rm build/old";
    let by_products = format!("{is_fresh} && touch new build/new $1.out && mktemp && echo lost > log");
    workspace.write("here/t.sh", &format!("#!/bin/sh\n{by_products} && grep -qf ../pattern $1"));
    workspace.run(
        "mkdir tmp; cd here; chmod +x t.sh; TMPDIR=../tmp playfuzz reduce ../a.txt -o ../out --test './t.sh {}'",
        0,
    );
    assert_eq!(workspace.read("out"), "X");
    assert_eq!(workspace.read("here/log"), "mine");
    assert_eq!(workspace.run("echo * tmp/*", 0), "a.txt here out pattern tmp tmp/*\n");
    assert_eq!(workspace.run("cd here; echo * build/*", 0), "build log t.sh build/old\n");
}

#[test]
fn the_first_interrupt_stops_the_running_test() {
    let workspace = lines();
    let pid = workspace.path("sleeper").display().to_string();
    workspace.write("t.sh", &format!("grep -q X $1 && exit; echo $$ > {pid}; kill -INT $(cat pid); exec sleep 999"));
    let reduce = "exec playfuzz reduce a.txt -o out --jobs 1 --timeout 999s --test 'timeout 999 sh t.sh {}'";
    workspace.expect(&format!("echo $$ > pid; {reduce}"), 130, "best so far");
    assert!(workspace.read("out").contains('X'));
    workspace.run("while grep -qs '(sleep) [RS]' /proc/$(cat sleeper)/stat; do sleep 0.1; done", 0);
}

#[test]
fn the_result_is_a_fixed_point_whatever_the_number_of_jobs() {
    let workspace = Workspace::new();
    workspace
        .write("a.js", "async function* f(xs, n = 2) { for await (const x of xs) { if (x > n) yield* g(x, /y/); } }");
    workspace.write("t.sh", &balanced_with(r"for await.*yield\*"));
    for (input, output, jobs) in [("a", "one", 1), ("a", "three", 3), ("one", "again", 1)] {
        workspace.run(
            &format!("playfuzz reduce {input}.js -o {output}.js --jobs {jobs} --timeout 60s --test 'sh t.sh {{}}'"),
            0,
        );
        assert_eq!(workspace.read(&format!("{output}.js")), workspace.read("one.js"));
    }
    assert!(workspace.read("one.js").len() < 50, "{}", workspace.read("one.js"));
}
