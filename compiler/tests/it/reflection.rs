//! Reflection costs only the objects that it can reach.

use playc::internals::ir::Op;
use playc::internals::opt::Settings;

use crate::support::{Optimized, optimize_with};

fn without_inlining(source: &str) -> Optimized {
    optimize_with(source, Settings::default(), &["inline"])
}

fn generic_operations<const N: usize>(optimized: &Optimized, labels: [&str; N]) -> [usize; N] {
    labels.map(|label| optimized.count(label, Op::is_generic))
}

#[test]
fn a_redefinition_spares_other_keys_and_other_objects() {
    let optimized = without_inlining(
        "function changed(p) { return p.x; } function otherKey(p) { return p.y; } function otherObject(p) { return p.x; }
         const point = { x: tick(), y: tick() }, twin = { x: tick(), y: tick() };
         if (tick() > 5) Object.defineProperty(point, 'x', { get() { return 1; } });
         console.log(changed(point), otherKey(point), otherObject(twin));",
    );
    assert_eq!(generic_operations(&optimized, ["changed", "otherKey", "otherObject"]), [1, 0, 0]);
    assert!(optimized.remarked("accesses to `x` of this object stay generic: test.ts:3 may redefine it"));
}

#[test]
fn a_proxy_spares_its_target() {
    let optimized = without_inlining(
        "function through(p) { return p.x; } function direct(p) { return p.x; }
         const target = { x: tick() };
         console.log(through(new Proxy(target, {})), direct(target));",
    );
    assert_eq!(generic_operations(&optimized, ["through", "direct"]), [1, 0]);
    assert!(optimized.remarked("the proxy that test.ts:3 makes"));
}

#[test]
fn a_new_prototype_spares_own_fields() {
    let optimized = without_inlining(
        "function own(p) { return p.x; } function inherited(p) { return p.m; }
         class A { x = tick(); m() {} }
         const a = new A();
         if (tick() > 5) Object.setPrototypeOf(a, { m: 1 });
         console.log(own(a), typeof inherited(a));",
    );
    assert_eq!(generic_operations(&optimized, ["own", "inherited"]), [0, 1]);
    assert!(optimized.remarked("test.ts:4 may change its prototype"));
}

#[test]
fn an_array_is_iterated_by_index_unless_its_own_iterator_is_replaced() {
    let optimized = without_inlining(
        "function plain(xs) { let sum = 0; for (const x of xs) sum += x; return sum; }
         function patched(xs) { let sum = 0; for (const x of xs) sum += x; return sum; }
         const odd = [tick()];
         odd[Symbol.iterator] = () => [1].values();
         console.log(plain([tick()]), patched(odd), Reflect.has(odd, 0));",
    );
    let loads = |label| optimized.count(label, |op| matches!(op, Op::LoadElement(_)));
    assert_eq!((loads("plain") > 0, loads("patched") > 0), (true, false));
    assert_eq!(optimized.count("plain", Op::is_generic), 0);
}

#[test]
fn a_constructor_function_gives_its_instances_slots() {
    let optimized = without_inlining(
        "function Point(x) { this.x = x; }
         function read(p) { return p.x; }
         console.log(read(new Point(tick())));",
    );
    assert_eq!(generic_operations(&optimized, ["Point", "read"]), [0, 0]);
}

#[test]
fn a_program_that_does_not_reflect_has_no_proof_to_find() {
    let program =
        playc_syntax::parse("test.js".as_ref(), "for (const x of [tick()].slice()) console.log(x instanceof Map);");
    let module = playc::internals::build(&program.unwrap());
    let mut operations = module.functions.values().flat_map(|it| it.graph.all_nodes().map(|node| it.graph[node].op));
    assert!(!operations.any(|op| matches!(op, Op::Proved(..) | Op::IsProxy | Op::HasTrait(_))));
}
