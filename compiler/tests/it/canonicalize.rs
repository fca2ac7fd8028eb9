use std::collections::BTreeMap;

use playc::internals::ir::{Constant, Op};
use playc::internals::opt::Settings;
use playc::internals::opt::rules::{RULES, Term};

use crate::stamps::{any_number, pick};
use crate::support::{assert_firings, optimize, optimize_with};

fn identities() -> impl Iterator<Item = Vec<&'static str>> {
    include_str!("identities.txt").lines().filter(|line| !line.starts_with('#')).map(|line| line.split(" ; ").collect())
}

#[test]
fn each_rule_fires_where_it_is_exact_and_nowhere_else() {
    let body = |expression| format!("const i = a | 0, j = b | 0, s = c & 255; return {expression};");
    let cases: Vec<(&str, bool, String)> = identities()
        .flat_map(|row| {
            row[1..].iter().zip([true, false]).map(|(each, fires)| (row[0], fires, body(*each))).collect::<Vec<_>>()
        })
        .collect();
    let cases: Vec<_> = cases.iter().map(|(rule, fires, body)| (*rule, *fires, body.as_str())).collect();
    assert_firings("", "a: number, b: number, c: number, n: number, m: number, p: boolean, q: boolean", &cases);
}

#[test]
fn each_rule_has_its_cases() {
    for rule in RULES.iter() {
        let columns = if rule.conditions.is_empty() { 2 } else { 3 };
        assert!(identities().any(|row| row[0] == rule.name && row.len() >= columns), "{}", rule.name);
    }
}

#[test]
fn each_rule_keeps_the_value_on_numbers_that_meet_its_conditions() {
    let mut random = fastrand::Rng::with_seed(1);
    for rule in RULES.iter() {
        let mut applied = 0;
        for _ in 0..1500 {
            let mut value = |name| match name {
                Term::EXPONENT => Constant::Number(random.u32(1..=Term::LARGEST_EXPONENT).into()),
                _ if Term::is_boolean_variable(name) => Constant::Boolean(random.bool()),
                _ if random.bool() => Constant::Number(pick(&mut random, &[0.0, 1.0, 3.0, 7.0, 16.0, 31.0])),
                _ => Constant::Number(any_number(&mut random)),
            };
            let values: BTreeMap<_, _> = rule.pattern.variables().into_iter().map(|name| (name, value(name))).collect();
            if rule.conditions.iter().all(|condition| condition.holds_of(&values)) {
                let before = rule.pattern.evaluate(&values).unwrap();
                assert_eq!(Some(before), rule.result.evaluate(&values), "{} on {values:?}", rule.name);
                applied += 1;
            }
        }
        assert!(applied > 20, "{} applied {applied} times", rule.name);
    }
}

#[test]
fn constants_fold_through_calls() {
    let optimized = optimize(
        "function add(a: number, b: number) { return a + b; }
         function five() { return add(2, 3); }
         function zero(n: number) { const x = n & 255; return add(x, -x); }
         function text() { return `${2 ** 10}` + -0 + null + Math.round(-2.5) + typeof null; }
         function number() { return +' 0x1F ' + '3' * '4' + (-7 >>> 28) + -7 % 4 + 'abc'.length; }",
    );
    assert_eq!(optimized.result("five"), Some(&Constant::Number(5.0)));
    assert_eq!(optimized.result("zero"), Some(&Constant::Number(0.0)));
    assert_eq!(optimized.result("text"), Some(&Constant::String("10240null-2object".into())));
    assert_eq!(optimized.result("number"), Some(&Constant::Number(58.0)));
}

#[test]
fn a_short_circuit_keeps_its_effect() {
    let optimized = optimize("function f(p: boolean) { return p || console.log('no') === undefined; }");
    assert_eq!(optimized.count("f", |op| op == Op::Branch), 1);
}

#[test]
fn generic_operators_become_typed_only_for_primitives() {
    let optimized = optimize(
        "function typed(n: number, s: string, b: boolean) { return [n + b, s + n, s < s + 1, n >= s, n == b, -s]; }
         function generic(o: object, e: number | string) { return [o + 1, e + e, e < e + 1]; }",
    );
    assert_eq!(optimized.count("typed", Op::is_generic), 0);
    assert_eq!(optimized.count("generic", |op| op == Op::GenericAdd), 3);
}

#[test]
fn a_remark_says_why_a_rule_did_not_fire() {
    let optimized = optimize("function f(x: number) { return x - x; }");
    assert!(optimized.remarked("`x - x => 0` (subtract-self) not applied: `x` may be NaN or infinite"));
}

#[test]
fn fast_math_waives_rounding_but_not_kinds_or_int32() {
    let source = "function same(x: number) { return x - x; }
                  function sum(x: number) { return (x + 0.1) + 0.2; }
                  function twice(x: number) { return x * 2; }
                  function text(x: number | string) { return x + 0; }";
    let optimized = optimize_with(source, Settings { fast_math: true, ..Settings::default() }, &[]);
    assert_eq!(optimized.result("same"), Some(&Constant::Number(0.0)));
    assert!(optimized.fired("sum", "add-constants"));
    assert!(!optimized.fired("twice", "multiply-by-power"));
    assert!(!optimized.fired("text", "add-zero"));
}

#[test]
fn fast_math_may_lose_the_sign_of_a_zero_but_not_the_zero() {
    let source = "function f(n: number) { return (0 - (n & 1)) * 5 + 1; }";
    let optimized = optimize_with(source, Settings { fast_math: true, ..Settings::default() }, &[]);
    assert_eq!(optimized.result("f"), None);
}
