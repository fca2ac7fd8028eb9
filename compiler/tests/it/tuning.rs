use std::collections::BTreeSet;

use playc::internals::ir::{Constant, Op};
use playc::internals::opt::Settings;
use playc::internals::tuning::{Tuning, all_conditions, all_thresholds, deciding_conditions};

use crate::support::{Optimized, optimize, optimize_with};

fn optimize_under(tuning: Tuning, source: &str) -> Optimized {
    optimize_with(source, Settings { tuning, ..Settings::default() }, &[])
}

fn waiving(name: &str) -> Tuning {
    let mut tuning = Tuning::default();
    tuning.waived.push(all_conditions().iter().find(|each| each.name.to_string() == name).expect(name));
    tuning
}

fn deciding(source: &str) -> BTreeSet<String> {
    deciding_conditions(|| optimize(source)).1.iter().map(|each| each.name.to_string()).collect()
}

#[test]
fn names_are_distinct_and_need_no_quotes() {
    let conditions = all_conditions().iter().map(|each| each.name.to_string());
    let names: Vec<_> = conditions.chain(all_thresholds().iter().map(|each| each.name.to_string())).collect();
    let mut seen = BTreeSet::new();
    for name in &names {
        assert!(seen.insert(name), "{name} is declared twice");
        assert!(name.chars().all(|each| matches!(each, 'a'..='z' | '0'..='9' | '-' | '.' | '/')), "{name}");
    }
    assert!(all_thresholds().iter().all(|each| each.range.contains(&each.usual)));
}

#[test]
fn a_waiver_lasts_for_its_compilation_only() {
    let source = "function f(x: number) { return x - x; }";
    let waived = optimize_under(waiving("canonicalize/subtract-self.finite-x"), source);
    assert_eq!(waived.result("f"), Some(&Constant::Number(0.0)));
    assert_eq!(optimize(source).result("f"), None);
}

#[test]
fn a_condition_decides_only_where_no_other_fails() {
    let (first, second) = ("canonicalize/undo-addition.exact-a", "canonicalize/undo-addition.exact-b");
    let both_fail = "function f(a: number, b: number) { return (a + b) - b; }";
    let one_fails = "function f(a: number, n: number) { const b = n | 0; return (a + b) - b; }";
    assert!(!deciding(both_fail).iter().any(|name| name == first || name == second));
    assert!(!optimize_under(waiving(first), both_fail).fired("f", "undo-addition"));
    assert!(deciding(one_fails).contains(first) && !deciding(one_fails).contains(second));
    assert!(optimize_under(waiving(first), one_fails).fired("f", "undo-addition"));
}

#[test]
fn remarks_name_the_condition_that_stood_in_the_way() {
    let optimized = optimize(
        "const a = [1, 2, 3];
         function edge(n: number) { let s = 0; for (let i = 0; i <= a.length; i++) s += a[i]; a.push(n); return s; }
         function away(n: number) { let s = 0; for (let i = n | 0; i < 9; i--) s += i; return s; }
         function mixed(x: number | string) { return x + x; }",
    );
    for remark in [
        "bounds check stays: no test shows the index to be below the length [conditions/index-is-below-length]",
        "loop not unrolled: the counter moves away from its limit [induction/steps-towards-limit]",
        "stays generic: the operands may be strings or numbers [canonicalize/sum-has-a-string]",
    ] {
        assert!(optimized.remarked(remark), "{remark}: {:#?}", optimized.context.remarks);
    }
}

#[test]
fn a_low_threshold_sends_a_small_program_down_the_path_of_a_large_one() {
    let source = "function f(x: number) { const point = { x, y: 2 }; return point.x + point.y; }";
    let threshold = all_thresholds().iter().find(|each| each.name.to_string() == "scalar-replace/most-fields").unwrap();
    let mut tuning = Tuning::default();
    tuning.set(threshold, 1);
    let allocations = |tuning| {
        let settings = Settings { tuning, ..Settings::default() };
        optimize_with(source, settings, &["load-elim"]).count("f", |op| matches!(op, Op::New(_)))
    };
    assert_eq!((allocations(Tuning::default()), allocations(tuning)), (0, 1));
}
