//! The causes of failures of the back end and the runtime.

use std::collections::BTreeSet;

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
fn the_trace_of_right_code_shows_no_mistake() {
    let (runner, setup) = (Runner::new(Setup::default()), Setup::default());
    let generated = (0..3).map(|seed| from_seed(seed, &Config { lines: 30, dialect: Dialect::Core }).source);
    let awkward = "const seen = new Map([[{}, 1], ['a', 2]]), tiny = [5e-324, { valueOf: () => seen.get('a') }];
        function deep(n) { if (n === 0) throw tiny; return deep(n - 1); }
        try { deep(3); } catch (all) { for (const x of all) console.log(+x); }
        parallel(2, (i) => { tiny[i] = `${i}`; });";
    for source in generated.chain([awkward.into()]) {
        let subject = Subject::generated(&source).unwrap();
        for variant in [setup.unoptimized(), setup.optimized().on(Engine::Stress)] {
            assert_eq!(check_trace(&runner, &subject, &variant).unwrap(), Ok(()), "{source}");
        }
    }
}
