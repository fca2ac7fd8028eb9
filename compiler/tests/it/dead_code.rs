//! `dce` and `gvn`.

use playc::internals::ir::{Arithmetic, Op};
use playc::internals::opt::Settings;

use crate::support::{optimize, optimize_with};

fn is_product(op: Op) -> bool {
    op == Op::Arithmetic(Arithmetic::Mul)
}

#[test]
fn a_value_is_reused_only_where_it_has_been_computed() {
    let optimized = optimize(
        "function after(a: number, b: number) { console.log(a * b); return a > 0 ? b * a : 0; }
         function beside(a: number, b: number) { if (a > 0) console.log(a * b); return b * a; }",
    );
    assert_eq!((optimized.count("after", is_product), optimized.count("beside", is_product)), (1, 2));
}

#[test]
fn a_cycle_that_nothing_uses_is_dead() {
    let optimized = optimize("function f(n: number) { let p = 1; while (tick() < n) p *= n; return n; }");
    assert_eq!(optimized.count("f", is_product), 0);
}

#[test]
fn a_field_is_dead_unless_something_may_read_it() {
    let program = |shown: &str| {
        let source = format!(
            "const box = {{ read: 1, other: 2 }};
             function f(n) {{ box.read += n; box.other = n * n; }}
             f(tick()); console.log({shown});"
        );
        optimize_with(&source, Settings::default(), &["inline"]).count("f", is_product)
    };
    assert_eq!((program("box.read"), program("box")), (0, 1));
}
