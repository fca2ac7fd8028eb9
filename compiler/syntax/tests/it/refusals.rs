//! What is outside the language is refused by name, at its place.

use crate::{errors, javascript, typescript};

#[test]
fn features_are_refused_by_name() {
    for (text, column, feature) in [
        ("RegExp.$1", 8, "`RegExp.$1`"),
        ("Atomics", 1, "`Atomics`"),
        ("Function('')", 1, "`Function()`"),
        ("eval('')", 1, "`eval`"),
        ("globalThis = 1", 1, "a change to the name `globalThis`"),
        ("arguments", 1, "`arguments` outside a function"),
        ("namespace N { export const a = 1 } enum N {}", 41, "a declaration after a `namespace` of its name"),
        ("@tick class A {}", 1, "a decorator"),
        ("class A { accessor a }", 11, "an `accessor` field"),
        ("import('./a' + 1)", 1, "`import()` of anything but a literal"),
        ("using a = null", 1, "`using`"),
    ] {
        assert_eq!(errors(typescript(text)), [format!("1:{column} {feature} is not supported")], "{text}");
    }
}

#[test]
fn look_alikes_are_accepted() {
    for text in [
        "const Symbol = 1, Date = Array; new Date(Symbol);",
        "const a = 1; a = 2;",
        "typeof window; Math.nothing; Array.name; Uint8Array.from; Date.now();",
        "class A extends Map { $x = 1; ['a']() {} }",
        "typeof RegExp.$1; RegExp.$2 = 0;",
        "globalThis.answer = 1; answer; Math = 1;",
    ] {
        typescript(text).unwrap();
    }
}

#[test]
fn unknown_names_are_errors() {
    assert_eq!(
        errors(typescript("declare const a: 1;\na; b = 1;\n'é'; $cursorOf; $floor(1)")),
        [
            "2:1 cannot find the name `a`",
            "2:4 cannot find the name `b`",
            "3:6 cannot find the name `$cursorOf`",
            "3:17 cannot find the name `$floor`"
        ]
    );
}

#[test]
fn early_errors_are_syntax_errors() {
    for text in [
        "let a; let a;",
        "break;",
        "for (;;) () => { break; };",
        "for (;;) () => { switch (0) { default: continue; } };",
        "a: for (;;) () => { for (;;) continue a; };",
        "a: { () => { break a; }; }",
        "return;",
        "with ({}) {}",
        "010",
        "const a;",
        "class A { m() { this.#a } }",
        "function f(a, a) {}",
        "if (1) function f() {}",
        "for (let of []);",
        "new.target",
        "'a",
    ] {
        for errors in [errors(javascript(text)), errors(typescript(text))] {
            assert!(errors[0].contains("syntax error"), "{text}: {errors:?}");
        }
    }
}

#[test]
fn errors_show_their_line() {
    let shown = typescript("let a;\r\nlet é = nothing;\r\n").unwrap_err().to_string();
    assert_eq!(
        shown,
        "error: cannot find the name `nothing`\n --> test.ts:2:9\n  |\n2 | let é = nothing;\n  |         ^^^^^^^"
    );
    let long = typescript(&format!("{0}nothing;{0}", "1;".repeat(5000))).unwrap_err().to_string();
    assert!(long.contains("test.ts:1:10001") && long.len() < 500, "{long}");
    assert!(typescript(&"x;\n".repeat(60)).unwrap_err().to_string().ends_with("and 10 more errors"));
    assert!(typescript("{\n").unwrap_err().to_string().contains("test.ts:2:1"));
}
