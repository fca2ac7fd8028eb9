//! `inline`.

use playc::internals::ir::Op;

use crate::support::optimize;

fn is_call(op: Op) -> bool {
    matches!(op, Op::Invoke(_) | Op::Call)
}

#[test]
fn methods_constructors_accessors_and_closures_leave_no_call() {
    let optimized = optimize(
        "class Circle { r = 1; get area() { return 3 * this.r; } grow(by = 2) { this.r += by; } }
         class Square { s = 2; get area() { return this.s * this.s; } grow(by = 1) { this.s *= by; } }
         function f(round: boolean, n: number) {
           const shape = round ? new Circle() : new Square();
           const grow = () => shape.grow(n);
           try { grow(); } finally { shape.grow(); }
           return shape.area;
         }",
    );
    assert_eq!(optimized.count("f", is_call), 0);
}

#[test]
fn recursion_is_bounded_and_explained() {
    let optimized = optimize(
        "function even(n) { return n === 0 || odd(n - 1); } function odd(n) { return n !== 0 && even(n - 1); }
         console.log(even(tick() & 7), odd(tick() & 7));",
    );
    assert_eq!(optimized.count("even", is_call), 1);
    assert!(optimized.remarked("is not inlined: the call is recursive"));
}

#[test]
fn a_loop_favours_a_callee_that_is_otherwise_too_large() {
    let steps: String = (0..20).map(|step| format!("x = (x ^ {step}) * 3 + (x >> 2);")).collect();
    let optimized = optimize(&format!(
        "function mix(x) {{ {steps} return x; }}
         function once(x: number) {{ return mix(x); }}
         function often(x: number) {{ while (x !== 5) x = mix(x); return x; }}
         console.log(mix(tick()));"
    ));
    assert_eq!((optimized.count("once", is_call), optimized.count("often", is_call)), (1, 0));
}
