//! What the runtime promises beyond a program's output: bounds on memory and time, threads, and how a program ends.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::playc;

/// Lets a program ask for its peak resident memory.
const PEAK: &str = r#"
    import { readFileSync } from "node:fs";
    const peakMegabytes = () => parseInt(readFileSync("/proc/self/status", "utf8").split("VmHWM:")[1]) / 1024;
"#;

pub struct Executable(pub TempDir);

impl Executable {
    pub fn build(source: &str, flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("main.js"), source).unwrap();
        let output =
            playc().current_dir(&folder).args(["build", "main.js", "-o", "main"]).args(flags).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Self(folder)
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("main")
    }

    pub fn command(&self) -> Command {
        Command::new(self.path())
    }
}

/// At `-O0` every allocation and every operation reaches the runtime.
pub fn unoptimized(source: &str) -> Executable {
    Executable::build(source, &["-O0"])
}

#[track_caller]
pub fn assert_ends(command: &mut Command, status: i32, stdout: &str, stderr: &str) {
    let Output { status: actual, stdout: printed, stderr: reported } = command.output().unwrap();
    let reported = String::from_utf8_lossy(&reported);
    assert_eq!((actual.code(), &*String::from_utf8_lossy(&printed)), (Some(status), stdout), "{reported}");
    assert!(reported.contains(stderr), "{reported}");
}

#[track_caller]
fn assert_prints(source: &str, stdout: &str) {
    assert_ends(&mut unoptimized(source).command(), 0, stdout, "");
}

#[test]
fn an_empty_executable_is_small() {
    assert!(fs::metadata(Executable::build("", &[]).path()).unwrap().len() < 300_000);
}

#[test]
fn garbage_takes_bounded_memory() {
    let source = "
        const recent = new Array(1000);
        for (let i = 0; i < 2000000; i++) {
            recent[i % 1000] = { list: new Array(i % 120), text: 'item ' + i, bytes: i % 500 ? null : new Uint8Array(1e5) };
        }
        console.log(recent[999].text, peakMegabytes() < 64);";
    assert_prints(&format!("{PEAK}{source}"), "item 1999999 true\n");
}

#[test]
fn long_chains_survive_collections() {
    let source = "
        let list = null, front = '', back = '', sum = 0;
        for (let i = 0; i < 1000000; i++) {
            list = { i, next: list };
            front = i % 10 + front;
            back += i % 10;
            sum += back.charCodeAt(i);
        }
        for (; list; list = list.next) sum += list.i;
        console.log(sum, front.slice(0, 3), front.length);";
    assert_prints(source, "500052000000 987 1000000\n");
}

/// Each loop would take hours if one step cost time in proportion to the size.
#[test]
fn queues_and_dictionaries_scale() {
    let source = "
        const queue = [], table = {};
        for (let i = 0; i < 500000; i++) queue.push(i), table['k' + i] = i;
        let sum = 0;
        for (let i = 0; i < 500000; i++) queue.push(queue.shift()), table.again = i, delete table.again;
        while (queue.length > 1) sum += table['k' + queue[0]], delete table['k' + queue.shift()];
        console.log(sum, table);";
    assert_prints(source, "124999250001 { k499999: 499999 }\n");
}

#[test]
fn recursion_goes_deep_and_then_ends_with_a_message() {
    let source = "
        const depth = (n) => n === 0 ? 0 : 1 + depth(n - 1);
        console.log(depth(50000));
        try { depth(-1); } catch { console.log('caught'); }";
    assert_ends(&mut unoptimized(source).command(), 1, "50000\n", "stack overflow");
    let in_task = "const down = () => 1 + down(); parallel(2, (i) => i && down());";
    assert_ends(&mut unoptimized(in_task).command(), 1, "", "stack overflow");
}

#[test]
fn running_out_of_memory_ends_with_a_message() {
    let executable = unoptimized("console.log('start'); for (const all = [];;) all.push(new Array(1000));");
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"ulimit -v 400000 && exec "$0""#]).arg(executable.path());
    assert_ends(&mut limited, 1, "start\n", "out of memory");
}

#[test]
fn an_uncaught_error_names_its_line() {
    let executable = unoptimized("console.log(1);\nthrow new RangeError('far');");
    assert_ends(&mut executable.command(), 1, "1\n", "RangeError: far\n    at main.js:2");
}

#[test]
fn an_uncaught_error_keeps_its_line_through_finally() {
    for statement in ["throw new Error('near');", "null.field;", "fail();"] {
        let source =
            format!("try {{\n{statement} function fail() {{ [].length = -1; }}\n}} finally {{ console.log(1); }}");
        assert_ends(&mut unoptimized(&source).command(), 1, "1\n", "main.js:2");
    }
}

#[test]
fn a_member_that_only_node_has_is_unsupported() {
    let executable = unoptimized("console.log({}['no' + 'such']); 'a'['font' + 'size'];");
    assert_ends(&mut executable.command(), 70, "undefined\n", "unsupported: the built-in property `fontsize`");
}

#[test]
fn tasks_share_strings_and_locks_while_they_collect() {
    let source = "
        const rounds = Number(process.argv[2]), shared = { count: 0, list: null }, ropes = [];
        for (let i = 0; i < rounds; i++) ropes.push('<' + 'x'.repeat(60) + i);
        let stem = 's'.repeat(50);
        stem += 't';
        parallel(8, (task) => {
            for (let i = 0; i < rounds; i++) {
                const isRight = ropes[i].endsWith('x' + i) && (stem + task).endsWith('t' + task);
                synchronized(shared, () => synchronized(shared, () => {
                    shared.list = { isRight, next: shared.list };
                }));
            }
        });
        for (let cell = shared.list; cell; cell = cell.next) shared.count += cell.isRight;
        console.log(shared.count / rounds);";
    let executable = unoptimized(source);
    assert_ends(executable.command().arg("20000"), 0, "8\n", "");
    assert_ends(executable.command().arg("100").env("PLAYC_GC_STRESS", "1"), 0, "8\n", "");
}

#[test]
fn a_sparse_array_costs_what_it_holds() {
    let source = "const byId = [];
        for (let i = 0; i < 1000; i++) byId[i * 4000037] = i;
        console.log(byId.length, byId[4000037], Object.keys(byId).length, peakMegabytes() < 20);";
    for level in ["-O0", "-O2"] {
        let executable = Executable::build(&format!("{PEAK}{source}"), &[level]);
        assert_ends(&mut executable.command(), 0, "3996036964 1 1000 true\n", "");
    }
}
