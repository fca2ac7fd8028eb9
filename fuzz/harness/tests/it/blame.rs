//! `playfuzz blame`.

use crate::workspace::Workspace;

#[track_caller]
fn assert_blames(source: &str, flags: &str, expected: &[&str]) {
    let workspace = Workspace::new();
    workspace.write("a.js", source);
    let report = workspace.run(&format!("playfuzz blame a.js {flags}"), 0);
    assert!(expected.iter().all(|line| report.contains(line)), "{report}");
}

#[test]
fn the_guilty_transformation_is_found_among_harmless_ones() {
    let source = "function fine(x) { return x - x; }\nfunction wrong(y) { return y - y; }\n\
                  for (const x of [1.5, NaN]) console.log(fine(x || 1), wrong(x));";
    let expected = ["blame:    x-minus-x", "function: wrong", "source:   a.js:2:", "before:", "= Sub", "after:"];
    assert_blames(source, "--inject x-minus-x --variant 'O2 without=inline'", &expected);
}

#[test]
fn passes_that_fail_only_together_are_all_named() {
    let source = "function f(o, p) { const a = o.a; p.a = 5; console.log(a, o.a); }\nconst o = { a: 1 };\nf(o, o);";
    let flags = "--inject load-over-store --variant 'O2 without=inline'";
    assert_blames(source, flags, &["needs:    infer, load-over-store\n"]);
}

#[test]
fn right_graphs_and_wrong_code_are_the_back_ends() {
    let source = "for (const x of [-8, 8]) console.log(x >> 1);";
    assert_blames(source, "--inject logical-shift", &["blame:    back end"]);
}

#[test]
fn an_output_that_the_oracle_does_not_give_is_the_front_ends_or_the_oracles() {
    let workspace = Workspace::new();
    workspace.write("a.js", "console.log(1);");
    workspace.expect("playfuzz blame a.js", 1, "does not fail");
    workspace.write("a.out", "2\n");
    workspace.expect("playfuzz blame a.js", 0, "blame:    front end or oracle");
}
