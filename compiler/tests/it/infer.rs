//! `infer` and `unbox`.

use playc::internals::ir::{Constant, Holder, Op, Presence, Repr};
use playc::internals::opt::Settings;
use playc::internals::tuning::{Tuning, all_thresholds};

use crate::support::{Optimized, optimize_with};

fn without_inlining(source: &str) -> Optimized {
    optimize_with(source, Settings::default(), &["inline"])
}

fn with_sizes(sizes: &[(&str, usize)], source: &str) -> Optimized {
    let mut tuning = Tuning::default();
    for &(name, size) in sizes {
        tuning.set(all_thresholds().iter().find(|each| each.name.to_string() == name).expect(name), size);
    }
    optimize_with(source, Settings { tuning, ..Settings::default() }, &["inline"])
}

fn signatures<'a>(optimized: &'a Optimized, label: &'a str) -> Vec<(Vec<Repr>, Repr)> {
    let copies = optimized.module.functions.values().filter(|each| each.is_live() && *each.label == *label);
    let declared = |holders: &[Holder]| holders[2..].iter().map(|holder| holder.repr).collect();
    copies.map(|function| (declared(&function.parameters), function.result.repr)).collect()
}

#[test]
fn a_call_tests_for_the_classes_that_reach_it() {
    let optimized = without_inlining(
        "class A { m() { return 1; } } class B { m() { return 2; } } class C { m() { return 3; } }
         function one(x) { return x.m() + tick(); }
         function two(x) { return x.m() + tick(); }
         console.log(one(new C()), two(new A()), two(new B()));",
    );
    let tests = |label| optimized.count(label, |op| matches!(op, Op::HasShape(_)));
    assert_eq!((tests("one"), tests("two")), (0, 1));
    assert_eq!(optimized.count("two", Op::is_generic), 0);
}

#[test]
fn a_field_is_sure_unless_it_may_be_deleted() {
    let optimized = without_inlining(
        "function kept(p) { return p.x; } function lost(p) { return p.y; }
         const point = { x: tick(), y: tick() };
         if (tick() < 5) delete point.y;
         console.log(kept(point), lost(point));",
    );
    let loads =
        |label, wanted| optimized.count(label, |op| matches!(op, Op::LoadField(_, presence) if presence == wanted));
    assert_eq!((loads("kept", Presence::Sure), loads("lost", Presence::Maybe)), (1, 1));
}

#[test]
fn signatures_follow_the_values_and_not_the_annotations() {
    let optimized = without_inlining(
        "function scale(n: number, x: number, spare: number): number { return n * x; }
         function lies(n: number): number { return n; }
         console.log(scale(tick() & 7, tick() / 3, 1), lies(tick() > 0 ? 'text' as any : 1));",
    );
    assert_eq!(signatures(&optimized, "scale"), [(vec![Repr::Int, Repr::Double, Repr::Unused], Repr::Double)]);
    assert_eq!(signatures(&optimized, "lies"), [(vec![Repr::Boxed], Repr::Boxed)]);
}

#[test]
fn one_map_does_not_blur_another() {
    let optimized = without_inlining(
        "const sizes = new Map(), names = new Map();
         sizes.set(1, tick() & 7); names.set(1, 'n' + tick());
         function size(n) { return (n ?? 0) + 1; }
         console.log(size(sizes.get(1)), names.get(1));",
    );
    assert_eq!(signatures(&optimized, "size"), [(vec![Repr::Int], Repr::Int)]);
}

#[test]
fn a_handler_goes_where_nothing_can_throw() {
    let optimized = without_inlining(
        "function quiet(n) { return n + 1; } function loud(n) { if (n < 0) throw n; return n; }
         function first(n) { try { return quiet(n); } catch { return 0; } }
         function second(n) { try { return loud(n); } catch { return 0; } }
         console.log(first(tick() | 0), second(tick() | 0));",
    );
    let handlers = |label| optimized.count(label, |op| op == Op::Attempt);
    assert_eq!((handlers("first"), handlers("second")), (0, 1));
}

#[test]
fn a_spread_of_known_keys_copies_slots() {
    let optimized = without_inlining(
        "function next(state) { return { ...state, count: state.count + 1, ...{ last: state.count } }; }
         let state = { count: 0, last: 0, name: 'n' };
         while (tick() < 5) state = next(state);
         console.log(state);",
    );
    assert_eq!(optimized.count("next", |op| op.is_generic() || matches!(op, Op::Invoke(_))), 0);
}

#[test]
fn a_property_that_is_added_later_gets_a_slot() {
    let optimized = without_inlining(
        "function visit(node) { node.visits = (node.visits ?? 0) + 1; }
         const node = { id: tick() };
         while (tick() < 5) visit(node);
         console.log(node);",
    );
    assert_eq!(optimized.count("visit", Op::is_generic), 0);
}

#[test]
fn an_empty_literal_gets_slots_unless_it_is_a_dictionary() {
    let optimized = without_inlining(
        "function fill(o) { o.x = tick(); o.y = 2; return o.x + o.y; }
         function count(words) { words.total = 0; words['w' + tick()] = 1; return words.total; }
         const point = {}, words = {};
         console.log(fill(point), count(words), point, words);",
    );
    assert_eq!(optimized.count("fill", Op::is_generic), 0);
    assert_eq!(optimized.count("count", |op| matches!(op, Op::StoreField(..))), 0);
}

#[test]
fn empty_literals_get_no_slots_that_would_cost_more_than_they_save() {
    let stores: String = (0..30).map(|key| format!("o.k{key} = 1;")).collect();
    let optimized =
        without_inlining(&format!("function fill(o) {{ {stores} }} const o = {{}}; fill(o); console.log(o);"));
    assert_eq!(optimized.count("fill", |op| matches!(op, Op::StoreField(..))), 0);

    let many: String = (0..40).map(|key| format!("{{ const o = {{}}; o.k{key} = 1; all.push(o); }}")).collect();
    let optimized = without_inlining(&format!(
        "function kind(o) {{ return o.kind; }}
         const all = [{{ kind: 1 }}, {{ a: 0, kind: 2 }}]; {many} all.push({{ b: 0, c: 0, kind: 3 }});
         for (const o of all) console.log(kind(o));"
    ));
    assert!(optimized.count("kind", |op| matches!(op, Op::HasShape(_))) <= 12);
}

#[test]
fn a_key_of_a_few_strings_reaches_only_their_slots() {
    let optimized = without_inlining(
        "function bump(o, k) { o[k] = (o[k] + 1) | 0; }
         function name(text) { return text + tick(); }
         const score = { hits: 0, misses: 0, name: 'n' + tick() };
         while (tick() < 5) bump(score, tick() < 2 ? 'hits' : 'misses');
         console.log(name(score.name), score);",
    );
    assert_eq!(optimized.count("bump", Op::is_generic), 0);
    assert_eq!(signatures(&optimized, "name"), [(vec![Repr::String], Repr::String)]);
}

#[test]
fn a_tag_that_never_occurs_is_never_equal() {
    let optimized = without_inlining(
        "function isRound(shape) { tick(); return shape.kind === 'circle'; }
         console.log(isRound({ kind: 'square' }), isRound({ kind: 'line' }));",
    );
    assert_eq!(optimized.result("isRound"), Some(&Constant::Boolean(false)));
}

/// `read` and `write` get objects from `count` sites. `own` gets one of those, and `apart` another object.
fn meeting(count: usize) -> String {
    let literals: String = (0..count).map(|index| format!("{{ x: 1, y: 2, k{index}: 0 }},")).collect();
    format!(
        "function read(o) {{ return o.x; }}
         function write(o) {{ o.y = 'text' + tick(); }}
         function own(x, y) {{ console.log(x + 1, y); }}
         function apart(o) {{ return o.y + 1; }}
         const one = {{ x: tick() & 7, y: 2 }}, all = [one, {literals}];
         for (const each of all) {{ console.log(read(each)); write(each); }}
         own(one.x, one.y);
         console.log(apart({{ x: 1, y: tick() & 7 }}));"
    )
}

fn assert_only_the_meeting_is_generic(optimized: &Optimized) {
    assert_eq!((optimized.count("read", Op::is_generic), optimized.count("apart", Op::is_generic)), (1, 0));
    assert_eq!(signatures(optimized, "apart")[0].1, Repr::Int);
    assert_eq!(signatures(optimized, "own")[0].0, [Repr::Int, Repr::Boxed]);
}

#[test]
fn a_large_set_of_sites_widens_and_the_rest_stays_proved() {
    let (exact, widened) = (without_inlining(&meeting(20)), without_inlining(&meeting(300)));
    assert_eq!(exact.count("read", Op::is_generic), 0);
    assert!(!exact.remarked("no longer told apart") && widened.remarked("no longer told apart"));
    assert_only_the_meeting_is_generic(&widened);
}

#[test]
fn a_costly_function_stays_generic_and_the_rest_stays_proved() {
    let sizes = [("infer/fuel-per-node", 1), ("infer/spare-nodes", 1), ("infer/fewest-fuelled-nodes", 1)];
    let optimized = with_sizes(&sizes, &meeting(20));
    assert!(optimized.remarked("`<top level>` costs too much"));
    assert_only_the_meeting_is_generic(&optimized);
}
