//! What TypeScript becomes. The expected forms follow Node 24's `--experimental-transform-types`.

use playc_syntax::Position;

use crate::{javascript, round_trip, typescript};

#[track_caller]
fn assert_lowers(rows: &[(&str, &str)]) {
    for (source, expected) in rows {
        assert_eq!(round_trip(&typescript(source).unwrap()), *expected);
    }
}

#[test]
fn types_are_erased() {
    assert_lowers(&[
        ("type T = 1; interface I {} declare const d: T; declare class C {} declare enum E {} export {};", ""),
        ("namespace N { export type T = 1 } declare global { var g: 1 } declare module 'm' {}", ""),
        ("function f(a: 1): 1; function f<T>(this: T, a?: T) { return f<T>; }", "function f(a) { return f; }"),
        ("let a!: any; (a as any) = <any>a! satisfies 1; a!.b!++; (a.b as any)();", "let a; a = a; a.b++; a.b();"),
        ("let a: any; a?.b!.c; (a?.b)!.c; a?.b!; (a + 1 as 1) + 2;", "let a; a?.b.c; (a?.b).c; a?.b; a + 1 + 2;"),
        (
            "abstract class A { a?: 1; b!: 1; declare c: 1; abstract d: 1; abstract m(): 1; [k: string]: any; n(): 1; n() {} }",
            "class A { a; b; n() {} }",
        ),
        ("declare function println(x: 1): void; println(1);", "println(1);"),
    ]);
}

#[test]
fn parameter_properties_are_the_first_fields() {
    assert_lowers(&[
        (
            "class A { x = 1; constructor(public p: 1, q: 1, private readonly r = 2) { q; } }",
            "class A { p; r; x = 1; constructor(p, q, r = 2) { this.p = p; this.r = r; q; } }",
        ),
        (
            "class A extends Error { constructor(public p: 1) { p; if (p) super(); else println(super()); } }",
            "class A extends Error { p; constructor(p) { p; if (p) { super(); this.p = p; } \
             else { println((super(), this.p = p, this)); } } }",
        ),
        (
            "class A extends Error { constructor(public p: 1) { { let p; super(); } } }",
            "class A extends Error { p; constructor(p$1) { { let p; super(); this.p = p$1; } } }",
        ),
    ]);
}

#[test]
fn enums_of_constants_are_literals() {
    assert_lowers(&[
        (
            "E.B; enum E { A, B = -2, C, D = `d${A}`, F = 1 << 31 >>> E.A } E['D']; E[0];",
            "-2; var E = { A: 0, 0: \"A\", B: -2, \"-2\": \"B\", C: -1, \"-1\": \"C\", D: \"d0\", F: 2147483648, \
             2147483648: \"F\" }; (\"d0\"); E[0];",
        ),
        ("{ const enum E { A = 'a' } ({ [E.A]: 1 }); }", "{ let E = { A: \"a\" }; ({ a: 1 }); }"),
    ]);
}

#[test]
fn other_enums_are_filled_in() {
    assert_lowers(&[
        (
            "enum E { A = tick(), C = A, D = 's' }",
            "var E = (function (E) { E[E[\"A\"] = tick()] = \"A\"; \
             E[E[\"C\"] = E[\"A\"]] = \"C\"; E[\"D\"] = \"s\"; return E; })({});",
        ),
        (
            "enum E { A = 'a' } enum E { B = A }",
            "var E = { A: \"a\" }; (function (E) { E[\"B\"] = \"a\"; return E; })(E);",
        ),
    ]);
}

#[test]
fn small_rewrites() {
    assert_lowers(&[
        (
            "this; () => this; (function () { () => this; });",
            "undefined; () => undefined; (function () { () => this; });",
        ),
        ("let a: any; delete a?.b; delete a?.b?.c;", "let a; delete (a ?? {}).b; delete (a?.b ?? {}).c;"),
        ("function f(undefined: 1) { return undefined; }", "function f(undefined$1) { return undefined$1; }"),
        ("'use strict'; ; debugger; a: ;", "a: {}"),
    ]);
    assert_eq!(round_trip(&javascript("let f; (f) = () => {};").unwrap()), "let f; f = (undefined, () => {});");
}

#[test]
fn a_place_belongs_to_the_innermost_named_function_around_it() {
    let lines = [
        ("0;", ""),
        ("function outer() {", ""),
        ("  function first() { function deep() {} }", "outer"),
        ("  function second() {", "outer"),
        ("    [].map(() =>", "second"),
        ("      0); }", "second"),
        ("  0; }", "outer"),
        (" outer();", ""),
    ];
    let program = javascript(&lines.map(|(text, _)| format!(" {text}")).join("\n")).unwrap();
    let (file, source) = program.sources.iter().next().unwrap();
    for (line, (_, expected)) in (1..).zip(lines) {
        let found = source.function_at(Position { file, line, column: 1 });
        assert_eq!(found.map_or(String::new(), |index| source.functions[index].name.to_string()), expected, "{line}");
    }
}
