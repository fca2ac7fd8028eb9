//! The verdicts of escape analysis. `corpus/escape` checks what they save at run time.

use playc::internals::ir::{Module, Op};
use playc::internals::opt::{Context, Settings, draw_connections, find_pass};

use crate::support::{optimize, optimize_with};

#[test]
fn a_remark_gives_the_chain_to_the_global() {
    let source = "let last: object | undefined;
        function keep(parcel: object) { last = parcel; }
        function pack(weight: number) {
            const content = [weight];
            keep({ content });
        }
        function peek() { console.log(last); }";
    let optimized = optimize_with(source, Settings::default(), &["inline"]);
    let chain = "`array` is on the heap: stored in `object` (line 5), passed to `keep` (line 5), stored in the global `last` (line 2)";
    assert!(optimized.remarked(chain), "{:#?}", optimized.context.remarks);

    let drawing = draw_connections(&optimized.module, &optimized.module.live_functions(), &Settings::default());
    assert!(
        drawing.contains("`array` (line 4): global escape") && drawing.contains("[label=\"content\"]"),
        "{drawing}"
    );
}

#[test]
fn an_object_of_the_last_turn_stays_out_of_the_frame() {
    let source = "function f(n: number) {
            let previous = { n: 0 };
            for (let i = 0; i < n; i++) {
                const current = { n: i };
                console.log(previous, current);
                previous = current;
            }
        }";
    let optimized = optimize_with(source, Settings::default(), &["scalar-replace", "unroll"]);
    assert!(optimized.remarked("still in use in the next turn of its loop"), "{:#?}", optimized.context.remarks);
}

#[test]
fn objects_that_merge_come_apart_unless_one_is_written_through_the_merge() {
    let optimized = optimize(
        "function read(c: boolean, n: number) {
            const a = { n }, b = { n: n + 1 };
            return (c ? a : b).n + a.n + b.n;
        }
        function written(c: boolean, n: number) {
            const a = { n }, b = { n: n + 1 };
            (c ? a : b).n = 0;
            return a.n + b.n;
        }",
    );
    assert_eq!(optimized.count("read", |op| matches!(op, Op::New(_))), 0);
    assert!(optimized.count("written", |op| matches!(op, Op::New(_))) > 0);
}

#[test]
fn a_checked_build_asserts_that_a_removed_lock_was_not_shared() {
    let source = "function f(lock: { n: number }) { return synchronized(lock, () => lock.n++); }
        const lock = { n: 0 };
        console.log(f(lock), lock);";
    let optimized = optimize(source);
    let graphs = optimized.module.functions.values().map(|function| &function.graph);
    let ops: Vec<Op> = graphs.flat_map(|graph| graph.all_nodes().map(|node| graph[node].op)).collect();
    assert!(ops.contains(&Op::AssertUnshared) && !ops.contains(&Op::Lock) && !ops.contains(&Op::Unlock));
}

#[test]
fn a_site_that_stands_in_for_another_holds_its_elements() {
    let source = "function pick(which: boolean, depth: number): number[] {
            return depth > 0 ? pick(which, depth - 1) : which ? [0] : [1];
        }
        for (let i = 0; i < 9; i++) console.log(pick(i < 3, 2)[i]);";
    let mut module = playc::internals::build(&playc_syntax::parse("test.ts".as_ref(), source).unwrap());
    let mut context = Context::new(Settings::default());
    for pass in ["infer", "canonicalize", "scalar-replace"] {
        find_pass(pass).unwrap().apply(&mut module, &mut context).unwrap();
    }
    let graph = &module.functions[Module::MAIN].graph;
    let array = graph.all_nodes().find(|&node| matches!(graph[node].op, Op::NewArray(_))).expect("the caller makes it");
    assert_eq!(module.any_element(&graph[array].stamp).range(), Some((0.0, 1.0)));
}
