//! What the graph builder leaves out. The corpus checks what it builds.

use std::path::Path;

use playc::internals::build;
use playc::internals::ir::{Module, Objection, Op, ShapeKind, verify};

fn built(source: &str) -> Module {
    let program = playc_syntax::parse(Path::new("test.ts"), source).unwrap_or_else(|errors| panic!("{errors}"));
    let module = build(&program);
    verify(&module).unwrap_or_else(|error| panic!("{error}"));
    module
}

fn count(module: &Module, wanted: impl Fn(Op) -> bool) -> usize {
    let graphs = module.functions.values().filter(|function| !function.is_library()).map(|function| &function.graph);
    graphs.flat_map(|graph| graph.all_nodes().map(|node| graph[node].op)).filter(|&op| wanted(op)).count()
}

#[test]
fn only_a_variable_that_changes_after_its_capture_has_a_cell() {
    let cells = |body: &str| {
        let module = built(&format!("function f(n) {{ {body} }}"));
        count(&module, |op| matches!(op, Op::New(site) if module.shape_of(site).kind == ShapeKind::Cell))
    };
    assert_eq!(cells("const a = [n]; return g; function g() { return a; }"), 0);
    assert_eq!(cells("if (n) n = 1; return () => n;"), 0);
    assert_eq!(cells("for (let i = 0; i < n; i++) n(() => i);"), 0);
    assert_eq!(cells("const g = () => n; n = 1; return g;"), 1);
    assert_eq!(cells("return () => n++;"), 1);
}

#[test]
fn only_a_use_that_may_come_early_is_checked() {
    let checks = |source| count(&built(source), |op| op == Op::Check(Objection::Uninitialized));
    assert_eq!(checks("class A { m() { return b; } } const b = []; new A().m();"), 0);
    assert_eq!(checks("class A { m() { return b; } } new A().m(); const b = [];"), 1);
}

#[test]
fn a_field_gets_no_undefined_that_nothing_sees() {
    let defines = |body: &str| {
        let module = built(&format!("class A {{ x; y; constructor(n) {{ {body} }} }}"));
        count(&module, |op| matches!(op, Op::DefineNamed { .. }))
    };
    assert_eq!(defines("this.x = n; if (n) this.y = this.x; else this.y = 0;"), 0);
    assert_eq!(defines("this.x = n; n(this); this.y = n;"), 1);
    assert_eq!(defines("this.x = this.y; this.y = n;"), 2);
}

#[test]
fn a_swap_makes_no_array() {
    let module = built("function swap(a, i, j) { [a[i], a[j]] = [a[j], a[i]]; }");
    assert_eq!(count(&module, |op| op.site().is_some()), 0);
}

#[test]
fn only_the_library_code_that_is_reached_is_built() {
    let module = built("console.log(1);");
    let labels: Vec<&str> = module.functions.values().map(|function| &*function.label).collect();
    assert_eq!(labels, ["<top level>", "log$1"]);
}

#[test]
fn nested_finally_blocks_are_not_copied() {
    let size = |depth: usize| {
        let body = "try { if (f()) return; } finally { ".repeat(depth) + &"}".repeat(depth);
        count(&built(&format!("function g(f) {{ {body} }}")), |_| true)
    };
    assert!(size(40) < 3 * size(20));
}

#[test]
fn long_chains_are_built() {
    let sum = built(&format!("function f(x) {{ return x{}; }}", " + x".repeat(10_000)));
    assert_eq!(count(&sum, |op| op == Op::GenericAdd), 10_000);
    let arms: String = (0..2000).map(|index| format!("if (x === {index}) y = {index}; else ")).collect();
    let chain = built(&format!("function f(x) {{ let y; {arms} y = x; return y; }}"));
    assert_eq!(count(&chain, |op| op == Op::Phi), 1);
}

fn nodes(source: &str) -> usize {
    count(&built(source), |_| true)
}

#[test]
fn a_table_of_constants_is_data() {
    let rows = |count: usize, row: fn(usize) -> String| (0..count).map(row).collect::<Vec<_>>().join(",");
    let record = |index| format!("{{ id: {index}, name: 'n{index}', tags: [{}] }}", "1,".repeat(index % 2 * 20));
    let array = |count| nodes(&format!("console.log([{}]);", rows(count, record)));
    let dictionary =
        |count| nodes(&format!("console.log({{ {} }});", rows(count, |at| format!("k{at}: [{at}, null]"))));
    assert_eq!((array(1000), dictionary(1000)), (array(4000), dictionary(4000)));
}

#[test]
fn many_variables_in_one_try_need_few_phi_inputs() {
    let inputs = |count: usize| {
        let each = |line: fn(usize) -> String| (0..count).map(line).collect::<String>();
        let (declared, assigned) = (each(|at| format!("let v{at} = 0;")), each(|at| format!("v{at} = g();")));
        let sum = each(|at| format!("+ v{at}"));
        let module = built(&format!("function f(g) {{ {declared} try {{ {assigned} }} catch {{}} return {sum}; }}"));
        let graphs = module.functions.values().map(|function| &function.graph);
        graphs.flat_map(|graph| graph.all_nodes().map(|node| graph.inputs(node).len())).sum::<usize>()
    };
    assert!(inputs(800) < 6 * inputs(200));
}

#[test]
fn only_a_computed_name_brings_in_every_method() {
    let has = |method: &str, source: &str| built(source).functions.values().any(|function| *function.label == *method);
    let call = "function call(object, key) { return object[key](); }";
    let (by_name, by_index) =
        (format!("{call} call([1], ['r', 'e'].join(''));"), format!("{call} call([() => 1], 0);"));
    assert!(has("Array.reverse", &by_name) && !has("String.padEnd", &by_name));
    assert!(!has("Array.reverse", &by_index));
}
