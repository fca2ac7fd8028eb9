use playc::internals::ir::Constant;

use crate::support::{assert_firings, optimize};

#[test]
fn invariants_leave_the_loop_where_that_is_harmless() {
    let cases = [
        ("hoist-value", true, "for (let i = 0; i < n; i++) console.log(m * m + i);"),
        ("hoist-load", true, "for (let i = 0; i < n; i++) { p.y = i; console.log(p.x); }"),
        ("hoist-load", false, "for (let i = 0; i < n; i++) { q.x = i; console.log(p.x); }"),
        ("hoist-load", false, "for (let i = 0; i < n; i++) if (maybe) console.log(maybe.x);"),
        ("hoist-check", true, "for (let i = 0; i < maybe!.x; i++) console.log(i);"),
        ("hoist-check", false, "for (let i = 0; i < n; i++) console.log(maybe!.x);"),
    ];
    let prelude = "type Point = { x: number; y: number };";
    assert_firings(prelude, "p: Point, q: Point, maybe: Point | null, n: number, m: number", &cases);
}

#[test]
fn small_loops_unroll_whole_and_hot_ones_by_a_factor() {
    let cases = [
        ("whole", true, "for (let i = 0; i < 3; i++) console.log(i);"),
        ("whole", true, "let i = 4; for (; i > 0; i--) if (a[i] > n) break; return i;"),
        ("whole", false, "for (let i = 0; i < 1000; i++) console.log(i);"),
        ("by-factor", true, "let s = 0; for (let i = 0; i < a.length; i++) s += a[i]; return s;"),
        ("by-factor", false, "for (let i = 0; i < n; i++) console.log(i);"),
    ];
    assert_firings("", "a: number[], n: number", &cases);
    let optimized = optimize(
        "function f() { let s = 0; for (let i = 0; i < 2; i++) for (let j = 1; j <= 3; j++) s += i + j; return s; }",
    );
    assert_eq!(optimized.result("f"), Some(&Constant::Number(15.0)));
}

#[test]
fn nests_are_interchanged_only_where_order_cannot_matter() {
    let cases = [
        ("swap", true, "s += ints[y * 1024 + x];"),
        ("swap", true, "s ^= reals[y * 1024 + x];"),
        ("swap", true, "ints[y * 1024 + x] = ints[y * 1024 + x] * 2 + x;"),
        ("swap-with-fallback", true, "s = (s + ints[y * 1024 + x]) | 0;"),
        ("swap-with-fallback", true, "total += ints[y * 1024 + x];"),
        ("swap", false, "s += ints[x * 1024 + y];"),
        ("swap", false, "s += reals[y * 1024 + x];"),
        ("swap", false, "s = (s * 3) ^ ints[y * 1024 + x];"),
        ("swap", false, "s += ints[y * 1024 + x] & s;"),
        ("swap", false, "console.log(ints[y * 1024 + x]);"),
        ("swap", false, "ints[y * 1024 + x] = ints[y * 1024 + x - 1023];"),
        ("swap", false, "ints[y * 1000 + x] = x;"),
    ];
    let nest = |body| {
        format!(
            "let s = 0, total = Math.floor(n); for (let x = 0; x < 1024; x++) for (let y = 0; y < 1024; y++) {body} return s + total;"
        )
    };
    let bodies = cases.map(|(.., body)| nest(body));
    let cases: Vec<_> =
        cases.iter().zip(&bodies).map(|((rule, fires, _), body)| (*rule, *fires, body.as_str())).collect();
    assert_firings("", "ints: Int32Array, reals: number[], n: number", &cases);
}
