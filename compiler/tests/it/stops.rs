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
    "Date['U' + 'TC'] = 1",
    "class Traced extends Error { trace() { this.stack = '' } } new Traced().trace()",
    "Object.hasOwn(new Error(), 'stack')",
    "'a'.normalize",
    "'union' in new Set()",
    "`${() => {}}`",
    "(function () {})['proto' + 'type']",
    "({})['__pro' + 'to__']",
    "({}).constructor['define' + 'Property']",
    "new ([function () {}][0])()",
    "Array.of.call(class {}, 1)",
    "const it = [1].values(); it['ret' + 'urn'] = () => ({}); for (const x of it) break",
];

#[test]
fn no_pass_drops_a_stop() {
    let folder = tempfile::tempdir().unwrap();
    let cases = STOPS.iter().enumerate().map(|(index, stop)| format!("if (chosen === '{index}') {{ {stop} }}\n"));
    let source = format!("import fs from 'node:fs';\nconst chosen = process.argv[2];\n{}", String::from_iter(cases));
    fs::write(folder.path().join("main.js"), source).unwrap();
    for level in ["-O0", "-O2"] {
        let build = playc().current_dir(&folder).args(["build", "main.js", "-o", "main", level]).output().unwrap();
        assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
        for (index, stop) in STOPS.iter().enumerate() {
            let run = Command::new(folder.path().join("main")).arg(index.to_string()).output().unwrap();
            assert!(
                run.status.code() == Some(70) && run.stderr.starts_with(b"unsupported: "),
                "{level} {stop}: {run:?}"
            );
        }
    }
}
