//! `playfuzz reduce`.

use crate::workspace::Workspace;

/// Under `--inject x-minus-x` it prints 0 for NaN, by way of much that can go.
const ROUNDABOUT: &str = r#"
enum Unit { Metre = 1, Foot }
class Base { #scale = 2; get scale() { return this.#scale; } static { console.log("loaded"); } }
class Gauge extends Base {
  constructor(public level: number, public label = "gauge") { super(); }
  drift(unit: Unit, ...rest: number[]) {
    const { level, label } = this;
    let total = rest.length;
    outer: for (const turn of [1, 2]) {
      switch (unit) {
        case Unit.Metre: try { total += level - level; } finally { console.log(`${label} ${turn}`); } break outer;
        default: continue;
      }
    }
    return total * this?.scale;
  }
}
function measure(levels: number[]) { return new Gauge(levels[1]).drift(Unit.Metre, 7, 8); }
console.log("start", measure([1, Infinity]), [1, 2].join());
"#;

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("in put.ts", ROUNDABOUT);
    workspace
}

#[test]
fn a_failure_is_reduced_alike_by_any_number_of_jobs() {
    let workspace = workspace();
    let reduce =
        "playfuzz reduce 'in put.ts' --inject x-minus-x --variant 'O2 only=infer,canonicalize,gvn,x-minus-x graph'";
    workspace.expect(&format!("{reduce} -o one.js --jobs 1"), 0, "blame:    x-minus-x");
    workspace.run(&format!("{reduce} -o three.js --jobs 3"), 0);
    assert_eq!(workspace.read("one.js"), workspace.read("three.js"));
    assert!(workspace.read("one.js").lines().count() <= 3, "{}", workspace.read("one.js"));
    assert_eq!(workspace.read("in put.ts"), ROUNDABOUT);
    workspace.expect(
        "playfuzz check one.js --inject x-minus-x --variant 'O2 only=infer,canonicalize,gvn,x-minus-x'",
        1,
        "wrong-output",
    );
}

#[test]
fn reflection_that_a_failure_does_not_need_goes() {
    let workspace = workspace();
    workspace.write(
        "a.js",
        r#"
        globalThis.shared = [Infinity];
        const holder = { __proto__: { get ["level"]() { return shared[0]; } }, read() { return super.level; } };
        const copy = Object.create(null);
        Object.defineProperty(copy, "x", { value: Reflect.get(new Proxy(holder, {}), "level") });
        function drift(x) { const level = +arguments[0]; return level - level; }
        console.log(Reflect.apply(drift, null, [copy.x]), holder.read());"#,
    );
    workspace.run("playfuzz reduce a.js -o out.js --inject x-minus-x --variant 'O2 only=infer,gvn,x-minus-x graph'", 0);
    let reduced = workspace.read("out.js");
    // `Reflect.apply` stays, because the failure needs an operand that is no constant.
    let reflects =
        ["globalThis", "__proto__", "Object", "Reflect.get", "Proxy", "arguments"].map(|it| reduced.contains(it));
    assert!(!reflects.contains(&true) && reduced.lines().count() <= 3, "{reduced}");
}

#[test]
fn a_reference_judges_the_candidates_of_playcs_own_failure() {
    let workspace = workspace();
    // For this reference playc is wrong, and the oracle with it.
    let reference =
        "--reference 'sed s/Math.floor/Math.ceil/ {} > right.js; playfuzz oracle right.js' --timeout 60s --jobs 1";
    workspace.write("a.js", "const xs = [1, 2.5];\nconsole.log(xs.length);\nconsole.log(Math.floor(xs[1]));\n");
    for variant in ["", "--variant 'O0 graph'"] {
        workspace.expect(&format!("playfuzz reduce a.js -o out.js {variant} {reference}"), 0, "front end or oracle");
        let reduced = workspace.read("out.js");
        assert!(reduced.contains("Math.floor") && reduced.lines().count() == 1, "{reduced}");
    }
    // This one sides with the fault, unless the program says `finally`.
    workspace.write("right", "playfuzz oracle $1 | if grep -q finally $1; then cat; else sed s/NaN/0/; fi");
    let flags = format!(
        "--inject x-minus-x --variant 'O2 only=infer,canonicalize,gvn,x-minus-x graph' --reference 'sh {} {{}}'",
        workspace.path("right").display()
    );
    workspace
        .write("b.js", "const xs = [Infinity];\nlet x = xs[0];\ntry { console.log(x - x); } finally { xs.pop(); }\n");
    workspace.run(&format!("playfuzz reduce b.js -o out.js {flags}"), 0);
    workspace.expect(&format!("playfuzz check out.js {flags}"), 1, "wrong-output");
    assert!(!workspace.read("out.js").contains("pop"));
}

#[test]
fn it_does_not_slide_into_a_race() {
    let workspace = Workspace::new();
    workspace.write("a.js", "const o = { n: 0 };\nparallel(2, () => synchronized(o, () => o.n++));\n");
    workspace.run("playfuzz reduce a.js -o out.js --test 'grep -q \"parallel(2.*++\" {}'", 0);
    workspace.expect("playfuzz check out.js --variant O0", 0, "1 agreed");
}

#[test]
fn an_artifact_is_read_as_the_program_that_it_describes() {
    let workspace = Workspace::new();
    workspace.write("crash-0a1b", "sixteen bytes!!!");
    workspace.run("playfuzz reduce crash-0a1b -o out.js --test 'grep -q console.log {}'", 0);
    assert!(workspace.read("out.js").len() <= "console.log();\n".len());
}

#[test]
fn an_interrupted_reduction_leaves_the_best_so_far() {
    let workspace = workspace();
    // The run after the first short candidate that passes is interrupted.
    let mark = workspace.path("mark").display().to_string();
    let interrupt = format!("[ -e {mark} ] && kill -INT $(cat pid) && sleep 999");
    workspace.write(
        "test.sh",
        &format!("{interrupt}; grep -q finally \"$1\" || exit; [ $(wc -c < \"$1\") -gt 500 ] || touch {mark}"),
    );
    let reduce = "exec playfuzz reduce 'in put.ts' -o out.js --jobs 1 --test 'sh test.sh {}'";
    workspace.expect(&format!("echo $$ > pid; {reduce}"), 130, "best so far");
    let best = workspace.read("out.js");
    assert!(best.contains("finally") && best.len() <= 500 && best.lines().count() > 1, "{best}");
}

#[test]
fn wrong_calls_get_a_message() {
    let workspace = workspace();
    workspace.write("clock.js", "console.log(tick());");
    workspace.write("broken.js", "let = ;");
    for (arguments, status, message) in [
        ("'in put.ts' -o out.js --variant O0", 1, "does not fail"),
        ("'in put.ts' -o out.js --test 'false {}'", 1, "does not get status 0"),
        ("'in put.ts' -o out.js --test 'no-such-command {}'", 2, "cannot run"),
        ("'in put.ts' -o './in put.ts' --test 'true {}'", 2, "is part of the input"),
        ("'in put.ts' -o out.js --timeout 5s", 2, "--test"),
        ("'in put.ts' -o .", 2, "is a folder"),
        ("clock.js -o out.js", 1, "reads a clock"),
        ("broken.js -o out.js", 1, "syntax error"),
        ("missing.js -o out.js", 2, "cannot read"),
    ] {
        workspace.expect(&format!("playfuzz reduce {arguments}"), status, message);
    }
    assert!(!workspace.path("out.js").exists());
}
