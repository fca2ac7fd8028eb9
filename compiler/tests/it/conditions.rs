use playc::internals::ir::Op;

use crate::support::{assert_firings, assert_firings_without, optimize};

#[test]
fn bounds_checks_go_only_where_the_index_is_proved_within_the_length() {
    let cases = [
        (true, "for (let i = 0; i < a.length; i++) s += a[i];"),
        (true, "for (let i = 0, end = a.length; i < end; i++) { s += a[i]; b.push(s); }"),
        (true, "for (let i = 1; i < a.length; i++) s += a[i - 1];"),
        (true, "for (let i = 0; i < a.length - 1; i++) s += a[i + 1];"),
        (true, "for (let i = a.length - 1; i >= 0; i--) s += a[i];"),
        (true, "for (let i = 0; i < t.length; i++) t[i] = i;"),
        (true, "const i = n | 0; if (i >= 0 && i < a.length) s = a[i];"),
        (true, "if (a.length > 0) s = a[(n >>> 0) % a.length];"),
        (true, "if (a.length > 2) s = a[2];"),
        (false, "for (let i = 0; i <= a.length; i++) s += a[i];"),
        (false, "for (let i = 0; i < a.length; i++) s += a[i + 1];"),
        (false, "for (let i = 0; i < a.length; i++) s += a[i - 1];"),
        (false, "for (let i = 0; i < a.length; i++) s += b[i];"),
        (false, "for (let i = a.length; i > 0; i--) s += a[i];"),
        (false, "for (let i = 0, end = a.length; i < end; i++) { s += a[i]; a.pop(); }"),
        (false, "if (a.length > 2) { a.length = n; s = a[2]; }"),
        (false, "if (n >= 0 && n < a.length) s = a[n];"),
    ];
    let bodies = cases.map(|(_, code)| format!("let s = 0; {code} return s;"));
    let cases: Vec<_> =
        cases.iter().zip(&bodies).map(|((fires, _), body)| ("in-bounds", *fires, body.as_str())).collect();
    // An unrolled loop has turns that are in bounds although its last is not.
    assert_firings_without(&["unroll"], "", "a: number[], b: number[], t: Int32Array, n: number", &cases);
}

#[test]
fn an_earlier_test_settles_a_later_one() {
    let optimized = optimize(
        "function implied(x: number, y: number) { if (x < y) { if (y <= x) console.log(1); } }
         function chained(a: number, b: number, c: number) {
           const x = a | 0, y = b | 0, z = c | 0;
           if (x < y) { if (y <= z) { if (x >= z) console.log(2); } }
         }
         function unordered(x: number, y: number) { if (!(x < y)) { if (!(y <= x)) console.log(3); } }",
    );
    let branches = |label| optimized.count(label, |op| op == Op::Branch);
    assert_eq!(["implied", "chained", "unordered"].map(branches), [0, 0, 2]);
}

#[test]
fn a_value_is_checked_once() {
    let optimized = optimize("function f(p: { x: number; y: number } | null) { return p!.x + p!.y; }");
    assert_eq!(optimized.count("f", |op| matches!(op, Op::Check(_))), 1);
}

#[test]
fn rules_apply_under_a_test_and_jumps_are_threaded() {
    let cases = [
        ("simplify-under-test", true, "const i = n | 0; return i > 1 && i < 9 ? i * 2 : i;"),
        ("simplify-under-test", false, "const i = n | 0; return i > 1 ? i * 2 : i;"),
        ("thread-jump", true, "const found = n > 0 ? [n] : null; if (found) console.log(found);"),
        ("thread-jump", false, "const size = n > 0 ? n * m : m; if (size) console.log(size);"),
    ];
    assert_firings("", "n: number, m: number", &cases);
}
