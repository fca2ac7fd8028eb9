//! What is unsupported stops the program at every level, even where nothing uses the result.

use std::fs;
use std::process::Command;

use crate::playc;

const STOPS: &[&str] = &[
    "process.stdout.write = () => true",
    "fs.readFileSync = () => ''",
    "Math.valueOf().random = () => 0",
    "Object.assign(process.stderr, { write: null })",
    "delete Math.valueOf().abs",
    "performance['timer' + 'ify'] = 1",
    "Object.hasOwn(new Error(), 'stack')",
    "'a'.fontsize",
    "new Int8Array(1)['buf' + 'fer']",
    "`${() => {}}`",
    "(function () {})['proto' + 'type']",
    "({})['__pro' + 'to__']",
    "({}).constructor['define' + 'Property']",
    "Array.of.call(class {}, 1)",
    "const it = [1].values(); it['ret' + 'urn'] = () => ({}); for (const x of it) break",
];

/// A program with one of these reflects, which would take away the guards above.
const STOPS_OF_REFLECTION: &[&str] = &[
    "Object.defineProperty(Uint8Array.prototype, 'length', { get: () => 1 })",
    "delete Object.getPrototypeOf(Uint8Array.prototype).length",
    "Object.setPrototypeOf(new Uint8Array(2), { length: 9 })",
    "Object.setPrototypeOf(new Uint8Array(2), {})",
    "Object.getOwnPropertyDescriptor(Iterator.prototype, 'constructor')",
    "Object.assign([], { length: 2 ** 32 - 1 }).push(0)",
    "console.log(Object.defineProperty([1], 0, { get: () => 2 }))",
];

#[test]
fn no_pass_drops_a_stop() {
    assert_each_stops(STOPS);
}

#[test]
fn reflection_that_compiled_code_would_pass_over_stops() {
    assert_each_stops(STOPS_OF_REFLECTION);
}

/// Apart from the others, since such an array brings a `console` that can print more.
#[test]
fn an_emulated_array_takes_no_length_of_its_own() {
    assert_each_stops(&["Object.defineProperty(new BigInt64Array(1), 'length', { value: 0 })"]);
}

fn assert_each_stops(stops: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let cases = stops.iter().enumerate().map(|(index, stop)| format!("if (chosen === '{index}') {{ {stop} }}\n"));
    let source = format!("import fs from 'node:fs';\nconst chosen = process.argv[2];\n{}", String::from_iter(cases));
    fs::write(folder.path().join("main.js"), source).unwrap();
    for level in ["-O0", "-O2"] {
        let build = playc().current_dir(&folder).args(["build", "main.js", "-o", "main", level]).output().unwrap();
        assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
        for (index, stop) in stops.iter().enumerate() {
            let run = Command::new(folder.path().join("main")).arg(index.to_string()).output().unwrap();
            assert!(
                run.status.code() == Some(70) && run.stderr.starts_with(b"unsupported: "),
                "{level} {stop}: {run:?}"
            );
        }
    }
}
