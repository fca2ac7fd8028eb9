//! Imports and exports. The first file of each program is its entry.

use playc_syntax::{load, print};

use crate::{folder, javascript, one_line};

#[track_caller]
fn linked(files: &[(&str, &str)]) -> String {
    let text = print(&load(&folder(files).path().join(files[0].0)).unwrap());
    assert_eq!(print(&javascript(&text).unwrap()), text);
    one_line(&text)
}

/// Each error as `FILE:LINE:COLUMN message`.
#[track_caller]
fn failures(files: &[(&str, &str)]) -> Vec<String> {
    let folder = folder(files);
    let shown = load(&folder.path().join(files[0].0)).unwrap_err().to_string();
    let shown = shown.replace(&format!("{}/", folder.path().display()), "");
    let messages = shown.lines().filter_map(|line| line.strip_prefix("error: "));
    let places = shown.lines().filter_map(|line| line.strip_prefix(" --> "));
    places.zip(messages).map(|(place, message)| format!("{place} {message}")).collect()
}

#[test]
fn modules_run_once_after_their_imports() {
    let files = [
        ("main.ts", "import './a'; import './b.js'; import './dir'; 0;"),
        ("a.ts", "import './dir/../b.ts'; 1;"),
        ("b.ts", "import './a.ts'; import './main'; 2;"),
        ("dir/index.ts", "import '../c.mjs'; import '.'; 3;"),
        ("c.mts", "4;"),
    ];
    assert_eq!(linked(&files), "2; 1; 4; 3; 0;");
}

#[test]
fn every_form_reaches_the_variable() {
    let files = [
        (
            "main.ts",
            "import d, { x as y, z, 'a b' as w, inner } from './a'; import * as ns from './a';
            d; y; z; w; inner.x; ns['z']; ns.inner.default; const { x: p, z: q } = ns;",
        ),
        (
            "a.ts",
            "export * from './b'; export * as inner from './b'; export { default, x as 'a b' } from './b';
            import { x } from './b'; export { x as z };",
        ),
        ("b.ts", "export let [x] = [1]; export default x + 1;"),
    ];
    assert_eq!(
        linked(&files),
        "let [x] = [1]; const default$1 = x + 1; default$1; x; x; x; x; x; default$1; const p = x, q = x;"
    );
}

#[test]
fn imported_types_need_no_marker() {
    let files = [
        (
            "main.ts",
            "import { T } from './a.ts'; import type { U } from 'package'; import { C } from './b';
            import { type V } from './c.ts'; import D from './d'; export type * from './a.ts'; let c: C;",
        ),
        ("a.ts", "export interface T {} 1;"),
        ("b.ts", "export class C {}"),
        ("c.ts", "export type V = 1; 3;"),
        ("d.d.ts", "interface D {} export default D;"),
    ];
    assert_eq!(linked(&files), "3; let c;");
}

#[test]
fn clashing_variables_are_renamed_and_definitions_keep_their_names() {
    let files = [
        ("main.js", "import { g as h } from './a.js'; f(); function f(g) { h(); } class A {} const k = () => Map;"),
        ("a.js", "let f, A, k, Map; export let g; export default class {}"),
    ];
    assert_eq!(
        linked(&files),
        "let f$1 = { f: function (g) { g$1(); } }.f; let f, A, k, Map$1; let g$1; \
         let default$1 = { default: class {} }.default; f$1(); let A$1 = class A {}; const k$1 = { k: () => Map }.k;"
    );
}

#[test]
fn only_what_is_used_of_a_module_of_node_is_linked() {
    let text = linked(&[("a.ts", "import { sep } from 'node:path'; import * as all from 'path'; sep; all.sep;")]);
    assert_eq!(text, "const sep = \"/\"; sep; sep;");
}

#[test]
fn bad_imports_are_explained() {
    for (text, expected) in [
        ("import './none';", "main.ts:1:8 cannot find the module `./none`: there is no none"),
        (
            "import { a } from 'pad'; a;",
            "main.ts:1:19 cannot find the package `pad`: no node_modules folder above this file has it",
        ),
        ("import 'node:none';", "main.ts:1:8 Node has no module `node:none`"),
        ("import { watch } from 'fs'; watch;", "main.ts:1:29 `watch` of `node:fs` is not supported"),
        ("import { none } from './a';", "main.ts:1:10 a.ts has no export named `none`"),
        ("import none from './a';", "main.ts:1:8 a.ts has no default export"),
        ("import { x } from './both';", "main.ts:1:10 both.ts gets different exports named `x` from two `export *`"),
        ("export { loop } from './main';", "main.ts:1:10 main.ts has no export named `loop`"),
        ("import { T } from './a'; T;", "main.ts:1:26 `T` is a type, not a value"),
        ("import { x } from './a'; x++;", "main.ts:1:26 cannot assign to `x`: it is an import"),
        ("import * as a from './a'; a.y;", "main.ts:1:29 a.ts has no export named `y`"),
        (
            "import * as a from './a'; a.f();",
            "main.ts:1:27 a module namespace as the `this` of a call is not supported",
        ),
        ("import './refused';", "refused.ts:2:1 `Atomics` is not supported"),
        ("import { x } from './data.json';", "main.ts:1:10 data.json has no export named `x`"),
    ] {
        let files = [
            ("main.ts", text),
            ("a.ts", "export let x; export type T = 1; export function f() { () => this; }"),
            ("b.ts", "export let x;"),
            ("both.ts", "export * from './a'; export * from './b';"),
            ("refused.ts", "\nAtomics;"),
            ("data.json", "1"),
        ];
        assert_eq!(failures(&files), [expected], "{text}");
    }
}
