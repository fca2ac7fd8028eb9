use playc::internals::ir::{Constant, Op};

use crate::support::optimize;

#[test]
fn a_load_goes_unless_something_may_have_written_there() {
    let optimized = optimize(
        "type Point = { x: number; y: number };
         function repeated(p: Point) { const x = p.x; p.y = 1; console.log(x); return p.x; }
         function stored(p: Point, n: number) { p.x = n; return p.x; }
         function merged(p: Point, n: number) { if (n > 0) p.x = n; else p.x = -n; return p.x; }
         function aliased(p: Point, q: Point) { const x = p.x; q.x = 1; return x + p.x; }
         function keyed(p: Point, key: string) { const x = p.x; p[key] = 1; return x + p.x; }
         function looped(p: Point, q: Point) { p.x = 0; while (p.x < 9) q.x = Math.random(); }
         function locked(p: Point) { const x = p.x; parallel(2, () => synchronized(p, () => (p.x = 2))); return x + p.x; }",
    );
    let loads = |label| optimized.count(label, |op| matches!(op, Op::LoadField(..)));
    assert_eq!(["repeated", "stored", "merged"].map(loads), [1, 0, 0]);
    assert_eq!(["aliased", "keyed", "looped"].map(loads), [2, 2, 1]);
    assert!(loads("locked") >= 2);
}

#[test]
fn elements_are_told_apart_by_site_and_index() {
    let optimized = optimize(
        "function sites(a: number[], b: number[], n: number) { a[0] = 1; b[n] = 2; return a[0]; }
         function indices(a: number[], n: number) { a[0] = 1; a[1 + (n & 3)] = 2; return a[0]; }
         function same(a: number[], n: number) { a[0] = 1; a[n] = 2; return a[0]; }
         function grown(a: number[]) { const before = a.length; a[9] = 2; return a.length - before; }
         function wrapped(t: Uint8Array) { if (t.length > 0) { t[0] = 256; return t[0] + 1; } return 257; }
         function shared(t: Int32Array) { const v = t.subarray(1), old = t[1]; v[0] = 5; return t[1] - old; }",
    );
    let one = Some(&Constant::Number(1.0));
    assert_eq!(["sites", "indices", "same", "grown"].map(|label| optimized.result(label)), [one, one, None, None]);
    assert_eq!(["wrapped", "shared"].map(|label| optimized.count(label, |op| matches!(op, Op::LoadTyped(..)))), [1, 2]);
}
