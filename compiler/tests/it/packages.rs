//! Programs with a `node_modules`.

use std::fs;
use std::os::unix::fs::symlink;

use tempfile::TempDir;

use crate::playc;
use crate::runtime::assert_ends;

fn project(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[track_caller]
fn assert_runs(project: &TempDir, status: i32, stdout: &str, stderr: &str) {
    assert_ends(playc().current_dir(project).args(["run", "-O0", "main.ts"]), status, stdout, stderr);
}

#[test]
fn packages_resolve_as_under_node() {
    let project = project(&[
        ("package.json", r##"{ "type": "module", "imports": { "#own": "./src/own.js" } }"##),
        ("tsconfig.json", r#"{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }"#),
        (
            "main.ts",
            "import dual from 'dual'; import part from 'dual/parts/a'; import old from 'old'; import linked from 'linked';
            import own from '#own'; import { aliased } from '@/aliased';
            console.log(dual, part, old, linked, own, aliased);",
        ),
        ("src/own.js", "export default 'own';"),
        ("src/aliased.ts", "export const aliased: string = 'aliased';"),
        (
            "node_modules/dual/package.json",
            r#"{ "exports": { ".": { "browser": "./no.js", "import": "./a.mjs", "require": "./b.js" }, "./parts/*": "./lib/*.js" } }"#,
        ),
        ("node_modules/dual/a.mjs", "export default 'imported';"),
        ("node_modules/dual/b.js", "module.exports = 'required';"),
        ("node_modules/dual/lib/a.js", "module.exports = 'part';"),
        ("node_modules/old/package.json", r#"{ "main": "lib" }"#),
        ("node_modules/old/lib/index.js", "module.exports = require('dual') + require('./data') + require('inner');"),
        ("node_modules/old/lib/data.json", "1"),
        ("node_modules/old/node_modules/inner/index.js", "module.exports = 'nested';"),
        ("node_modules/.store/node_modules/linked/index.js", "module.exports = require('beside');"),
        ("node_modules/.store/node_modules/linked/package.json", "{}"),
        ("node_modules/.store/node_modules/beside/package.json", "{}"),
        ("node_modules/.store/node_modules/beside/index.js", "module.exports = 'beside';"),
    ]);
    symlink(".store/node_modules/linked", project.path().join("node_modules/linked")).unwrap();
    assert_runs(&project, 0, "imported part required1nested beside own aliased\n", "");
}

#[test]
fn the_environment_adds_no_packages() {
    let project = project(&[("main.ts", "import far from 'far'; far;"), ("elsewhere/far.js", "")]);
    let mut command = playc();
    command.current_dir(&project).env("NODE_PATH", project.path().join("elsewhere")).args(["check", "main.ts"]);
    assert_ends(&mut command, 1, "", "cannot find the package `far`");
}

#[test]
fn a_package_stops_only_where_it_gets_to_what_is_unsupported() {
    let project = project(&[
        ("main.ts", "import tool from 'tool'; console.log(tool.compiles(), typeof tool.shared); tool.serve();"),
        (
            "node_modules/tool/index.js",
            "const http = require('http');
exports.compiles = () => { try { return Function('return 1')(); } catch (error) { return error.name; } };
exports.shared = Atomics;
exports.serve = () => http.createServer();",
        ),
    ]);
    assert_runs(&project, 70, "EvalError object\n", "unsupported: `createServer` of `node:http`");
    let listed = "node_modules/tool/index.js:3:18: stops the program if it is reached: `Atomics` is not supported\n";
    assert_ends(playc().current_dir(&project).args(["check", "main.ts"]), 0, listed, "");
}

#[test]
fn a_package_may_compute_the_name_of_a_built_in_method() {
    let project = project(&[
        ("main.ts", "import unit from 'unit'; console.log(unit(new Date(0), 'Year'));"),
        ("node_modules/unit.js", "module.exports = (date, name) => date['getUTCFull' + name]();"),
    ]);
    assert_runs(&project, 0, "1970\n", "");
}

#[test]
fn an_error_names_the_imports_that_led_to_it() {
    let project =
        project(&[("main.ts", "import './a.ts';"), ("a.ts", "\nimport './b.ts';"), ("b.ts", "import 'gone';")]);
    let output = playc().current_dir(&project).args(["check", "main.ts"]).output().unwrap();
    let report = String::from_utf8_lossy(&output.stderr);
    let places = ["b.ts:1", "a.ts:2", "main.ts:1"].map(|place| report.find(place));
    assert!(places[0].is_some() && places.is_sorted(), "{report}");
}

#[test]
fn a_broken_tsconfig_is_named_where_it_may_be_the_cause() {
    let project = project(&[("main.ts", "import '@/a';"), ("tsconfig.json", "{ \"compilerOptions\": {")]);
    assert_runs(&project, 1, "", "tsconfig.json");
}
