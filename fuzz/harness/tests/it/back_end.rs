//! The causes of failures of the back end and the runtime.

use std::collections::BTreeSet;

use playc::internals::tuning::all_thresholds;
use playfuzz::internals::{Engine, Runner, Setup, Subject, check_trace};
use playfuzz_generator::{Config, Dialect, from_seed};

use crate::workspace::Workspace;

/// A fault, a variant, its cause, and programs that have little else in common.
const CASES: [(&str, &str, &str, [&str; 2]); 10] = [
    (
        "clobbered-register",
        "O0",
        "%rdx is overwritten",
        [
            "function f(a, b, c, d) { return [a, c, a << b, d]; } console.log(f(1, 2, 3, 4));",
            "const a = (0)[0]; console.log(0, 0 << 0 + 0, a);",
        ],
    ),
    (
        "logical-shift",
        "O0",
        "Shr gives a wrong Wrapped",
        ["console.log(-8 >> 1);", "const o = { x: -1 }; if (o.x >> o.x < 0) console.log('negative');"],
    ),
    (
        "ignored-parity",
        "O2",
        "Compare gives a wrong Bool",
        [
            "const all = [NaN, 1.5]; for (let i = 0; i < 99; i++) console.log(all[i & 1] * 2 === 3);",
            "const all = []; for (let i = 0; i < 99; i++) all.push(i / i === 1); console.log(all[0]);",
        ],
    ),
    (
        "missing-barrier",
        "O2 stress",
        "a store of a field misses the barrier",
        [
            "const f = (b) => b === 0 ? 0 : { left: f(b - 1), right: 0, name: 'a' + b }; const a = f(3); for (let c = 0; c < 4; c++) { a.left.left = f(c); } console.log(0 + a, a);",
            "const all = []; for (let i = 0; i < 9; i++) all.push({ p: null }); function fill(o, i) { o.p = { i }; } all.forEach(fill); console.log(all.map((o) => `${o.p.i}`).join());",
        ],
    ),
    (
        "boxed-least-integer",
        "O2",
        "a conversion gives a wrong Boxed",
        [
            "const bytes = new Uint8Array(2); for (let i = 0; i < 99; i++) console.log(bytes[i]);",
            "const bytes = new Int32Array(2), all = ['a']; for (let i = 0; i < 99; i++) all.push(bytes[i]); console.log(all[5]);",
        ],
    ),
    (
        "unsigned-branch",
        "O2",
        "Compare goes the wrong way",
        [
            "for (let i = -90; i < 90; i++) console.log(i);",
            "const all = [-1, 7]; for (let i = 0; i < 99; i++) if ((all[i & 1] | 0) < 3) console.log(i);",
        ],
    ),
    (
        "unrestored-register",
        "O0",
        "%r8 is overwritten",
        [
            "function f(a, b, c, d, e, g) { return a % b + c % d + e % g + a + b + c + d + e + g; } console.log(f(1.5, '2', 3, '4', 5, '6'));",
            "function f(a, b, c, d, e) { return [a.length, b.x, c, d, e]; } console.log(f('a', 'b', 3, 4, 5));",
        ],
    ),
    (
        "unsigned-remainder",
        "O0",
        "the call of play_remainder goes wrong",
        ["console.log(-7 % 2);", "let x = -0.5; x %= 3; console.log([x].join());"],
    ),
    (
        "lost-last-key",
        "O0",
        "the call of play_keys goes wrong",
        ["console.log(Object.keys({ a: 1, b: 2 }));", "for (const key in [1, 2]) console.log(key);"],
    ),
    (
        "unrooted-globals",
        "O0 stress",
        "a collection frees what a global holds",
        [
            "const kept = { x: 1 }; function get() { return kept.x; } function churn() { return [{}, {}, {}]; } churn(); churn(); console.log(get());",
            "[1]; const a = [1, 1]; const f = (b = [], c = a[0]) => {}; console.log(f(), f());",
        ],
    ),
];

#[test]
fn each_fault_has_one_cause_of_its_own() {
    let workspace = Workspace::new();
    let mut wrong = Vec::new();
    for (fault, variant, cause, programs) in CASES {
        for program in programs {
            workspace.write("a.js", program);
            let command = format!("playfuzz blame a.js --inject {fault} --variant '{variant}' 2>&1");
            let report = String::from_utf8(workspace.shell(&command).output().unwrap().stdout).unwrap();
            if !report.contains(&format!("cause:    {cause}\n")) {
                wrong.push(format!("{fault}: {program}\n{report}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(CASES.iter().map(|case| case.2).collect::<BTreeSet<_>>().len(), CASES.len());
}

#[test]
fn an_overwritten_register_is_told_from_a_wrong_result_where_registers_are_short() {
    let workspace = Workspace::new();
    workspace.write(
        "a.js",
        "function f(a, b) { console.log(a - 1, a >> b); }
        function g(a, c) { if (c) g(); Math.imul(a); }
        for (let d = 0; d < 16; d++) { const a = d ? 2147483648 : 0; f(a, d); g(a, d); }
        (1 ? Math : 0).imul = 0;",
    );
    workspace.expect(
        "playfuzz blame a.js --inject clobbered-register --variant 'O2 checked'",
        0,
        "%rdx is overwritten",
    );
}

#[test]
fn the_trace_of_right_code_shows_no_mistake() {
    let (runner, setup) = (Runner::new(Setup::default()), Setup::default());
    let generated = (0..3).map(|seed| from_seed(seed, &Config { lines: 30, dialect: Dialect::Core }).source);
    let awkward = "const seen = new Map([[{}, 1], ['a', 2]]), tiny = [5e-324, { valueOf: () => seen.get('a') }];
        function deep(n) { if (n === 0) throw tiny; return deep(n - 1); }
        try { deep(3); } catch (all) { for (const x of all) console.log(+x); }
        parallel(2, (i) => { tiny[i] = `${i}`; });";
    let shortcuts = "const long = Array.from({ length: 40 }, (_, i) => i % 7), copy = { ...{ a: 1, [Symbol()]: 2 } };
        console.log(long.slice(3).indexOf(6), Int32Array.from(long).sort()[20], JSON.stringify(Object.values(copy)));";
    for source in generated.chain([awkward.into(), shortcuts.into()]) {
        let subject = Subject::generated(&source).unwrap();
        for variant in [setup.unoptimized(), setup.optimized().on(Engine::Stress)] {
            assert_eq!(check_trace(&runner, &subject, &variant).unwrap(), Ok(()), "{source}");
        }
    }
}

const SWITCHES: &str = r#"
    const values = [0, -0, 1, 2, 2.5, 3, 6, -1, 1000, 2 ** 32 + 1, 2 ** 62, -(2 ** 63), 1e300, NaN, undefined, null, true,
        {}, "", "a", "b", "ab", "\u0100", "3", "a" + "bc".slice(1), "long enough to be a rope, " + "x".repeat(40)];
    function whole(x) { switch (x) { case 0: return 1; case 1: case 2: return 2; case 3: return 3; case 1: return 4;
        case -1: return 5; case 5: return 6; case 1000: return 7; case 2 ** 62: return 8; } return 0; }
    function bits(x) { switch (x) { case -0: return 1; case 2.5: return 2; case NaN: return 3; case 1e300: return 4;
        case -1: return 5; case -(2 ** 63): return 6; case 3: return 7; } return 0; }
    function characters(x) { switch (x) { case "a": return 1; case "b": return 2; case "c": return 3; case "d": return 4;
        case "e": return 5; case "\u0100": return 6; } return 0; }
    function mixed(x) { switch (x) { case "": return 1; case 3: return 2; case "3": return 3; case "ac": return 4;
        case "ab": return 5; case 0: return 6; case "a": return x.length + 6; } return 0; }
    for (const x of values) console.log(whole(x), bits(x), characters(x), characters(`${x}`), mixed(x));
    for (let i = -3; i < 99; i++) console.log(whole(i), bits(i), mixed(i));"#;

const ROTATION: &str = "
    function turn(a, b, c, n) {
        const before = [a];
        for (let i = 0; i < n; i++) { [a, b, c] = [b, c + 0.5, a]; try { if (i & 1) throw b; } catch (e) { c += e; } }
        if (n > 40) return turn(c, a, b, n - 40);
        return [a, b, c, before];
    }
    for (let n = 0; n < 60; n += 7) console.log(turn(1, 2, 3, n));";

#[test]
fn searches_homes_and_regions_are_exact_at_any_size() {
    let runner = Runner::new(Setup::default());
    let mut variants = vec![runner.setup.optimized(), runner.setup.optimized().on(Engine::Executable)];
    for lowered in [
        &["fewest-cases", "fewest-in-table"][..],
        &["most-tried-in-turn", "most-entries-per-key"],
        &["most-alive"],
        &["region-bundles"],
        &["large-program"],
    ] {
        for mut variant in [runner.setup.unoptimized(), runner.setup.optimized()] {
            for name in lowered {
                let threshold =
                    all_thresholds().iter().find(|each| each.name.to_string().ends_with(&format!("/{name}")));
                variant.settings.tuning.set(threshold.unwrap(), 1);
            }
            variant.settings.checked = true;
            variants.push(variant);
        }
    }
    for source in [SWITCHES, ROTATION] {
        let subject = Subject::generated(source).unwrap();
        if let Some(failure) = runner.compare(&subject, &variants).unwrap().failure {
            panic!("{}: {}", runner.setup.describe(&failure.variant), failure.difference());
        }
        for variant in variants.iter().filter(|variant| variant.engine == Engine::Native) {
            let verdict = check_trace(&runner, &subject, variant).unwrap();
            assert_eq!(verdict, Ok(()), "{}", runner.setup.describe(variant));
        }
    }
}

#[test]
fn a_fault_in_the_text_shows_only_through_the_real_tools() {
    let workspace = Workspace::new();
    workspace.write(
        "a.js",
        "let n = 0; function count(d) { n++; if (d > 0) count(d - 1), count(d - 2); } count(9); console.log(n);",
    );
    workspace.run("playfuzz check a.js --inject read-only-data --variant O2", 0);
    workspace.expect("playfuzz blame a.js --inject read-only-data --variant 'O2 executable'", 0, "as an executable");
}
