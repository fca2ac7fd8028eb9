//! Random conditions: equivalent ones narrow alike, and a narrowed type holds every value that gets there.

use std::collections::BTreeSet;
use std::path::Path;

use fastrand::Rng;

const VALUES: [&str; 7] = ["\"\"", "\"s\"", "0", "1", "true", "null", "undefined"];
const FACTS: [&str; 8] = [
    "#",
    "# === null",
    "# == null",
    "# !== undefined",
    "typeof # === \"string\"",
    "typeof # !== \"number\"",
    "# === 1",
    "isText(#)",
];

#[derive(Clone)]
enum Condition {
    Atom(String),
    Not(Box<Condition>),
    /// `&&` if true, `||` if false.
    Both(bool, Box<Condition>, Box<Condition>),
}
use Condition::{Atom, Both, Not};

fn random(rng: &mut Rng, depth: u32) -> Condition {
    match rng.u32(..5) {
        0 if depth > 0 => Not(random(rng, depth - 1).into()),
        1..4 if depth > 0 => Both(rng.bool(), random(rng, depth - 1).into(), random(rng, depth - 1).into()),
        _ => Atom(rng.choice(FACTS).unwrap().replace('#', if rng.u32(..3) == 0 { "b" } else { "a" })),
    }
}

/// Applies laws of logic at random.
fn respell(rng: &mut Rng, condition: &Condition) -> Condition {
    let not = |inner: Condition| Not(inner.into());
    let both = |and, left: Condition, right: Condition| Both(and, left.into(), right.into());
    let same = match condition {
        Atom(_) => condition.clone(),
        Not(inner) => not(respell(rng, inner)),
        Both(and, left, right) => match (respell(rng, left), respell(rng, right)) {
            (left, right) if rng.bool() => not(both(!and, not(left), not(right))),
            (left, right) => both(*and, right, left),
        },
    };
    let (and, other) = (rng.bool(), random(rng, 0));
    match rng.u32(..8) {
        0 => not(not(same)),
        1 => both(and, same, Atom(and.to_string())),
        2 => both(and, same.clone(), both(!and, other, same)),
        3 => both(and, both(!and, other.clone(), not(other)), same),
        _ => same,
    }
}

fn spell(condition: &Condition) -> String {
    match condition {
        Atom(text) => format!("({text})"),
        Not(inner) => format!("!{}", spell(inner)),
        Both(and, left, right) => format!("({} {} {})", spell(left), if *and { "&&" } else { "||" }, spell(right)),
    }
}

/// Lines 4 and 5 show the type of `a` on each branch in an error, and print its value when they run.
fn program(condition: &Condition, aliased: bool) -> String {
    let (all, text) = (VALUES.join(" | ") + " | false", spell(condition));
    let (setup, test) = if aliased { (format!("const held = {text};"), "held") } else { (String::new(), &*text) };
    format!(
        "function isText(x: unknown): x is string {{ return typeof x === \"string\"; }}
        function f(a: {all}, b: {all}) {{ {setup}
          if ({test})
            {{ const shown: never = a; println(\"4 \" + JSON.stringify(a)); }} else
            {{ const shown: never = a; println(\"5 \" + JSON.stringify(a)); }}
        }}
        const values: any[] = [{}, false];
        for (const a of values) for (const b of values) f(a, b);",
        VALUES.join(", ")
    )
}

/// Each member of each branch's type, after the number of the branch's line.
fn narrowed(program: &str) -> BTreeSet<String> {
    let errors = crate::check(program).into_iter().filter(|error| matches!(error.position.line, 4 | 5));
    let members = errors.flat_map(|error| {
        let ty = error.message.split('`').nth(1).unwrap().replace("boolean", "true | false");
        ty.split(" | ").map(|member| format!("{} {member}", error.position.line)).collect::<Vec<_>>()
    });
    members.collect()
}

#[test]
fn equivalent_conditions_narrow_alike() {
    let mut rng = Rng::with_seed(1);
    playc_syntax::on_large_stack(|| {
        for _ in 0..150 {
            let condition = random(&mut rng, 3);
            let (plain, respelt) = (program(&condition, false), program(&respell(&mut rng, &condition), rng.bool()));
            assert_eq!(narrowed(&plain), narrowed(&respelt), "\n{plain}\n{respelt}");
        }
    });
}

#[test]
fn a_narrowed_type_holds_the_values_that_the_oracle_computes() {
    let mut rng = Rng::with_seed(2);
    let mut excluded = 0;
    playc_syntax::on_large_stack(|| {
        for _ in 0..60 {
            let text = program(&random(&mut rng, 3), rng.bool());
            let parsed = playc_syntax::parse(Path::new("test.ts"), &text).unwrap();
            let output =
                String::from_utf8(playc_oracle::run(&parsed, &playc_oracle::Options::metered()).stdout).unwrap();
            let types = narrowed(&text);
            assert_eq!(output.lines().count(), 64);
            assert!(output.lines().all(|value| types.contains(value)), "{text}\n{types:?}\n{output}");
            excluded += 16 - types.len();
        }
    });
    assert!(excluded > 200, "conditions hardly narrow: {excluded}");
}
