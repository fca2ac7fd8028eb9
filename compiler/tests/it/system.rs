//! How a compiled program behaves under pipes, signals, limits and other linkers. The statuses are Node's.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::runtime::{Executable, assert_ends, unoptimized};

/// Runs a line of shell, in which `$0` is the program.
fn in_shell(executable: &Executable, line: &str) -> Command {
    let mut command = Command::new("sh");
    command.current_dir(&executable.0).args(["-c", line]).arg(executable.path());
    command
}

#[test]
fn a_program_outlives_its_standard_output() {
    let executable = unoptimized(
        "import { writeFileSync } from 'node:fs';
        for (let i = 0; i < 20000; i++) console.log('line', i);
        writeFileSync('done', '');
        if (process.argv[2] === 'exit') process.exit(3);
        if (process.argv[2] === 'throw') throw new Error();",
    );
    let done = executable.0.path().join("done");
    for (ending, status) in [("return", 0), ("exit", 3), ("throw", 1)] {
        for redirection in ["> /dev/full", ">&-", "> large"] {
            let line = format!(r#"ulimit -f 8 && exec "$0" {ending} {redirection}"#);
            assert_ends(&mut in_shell(&executable, &line), status, "", "");
            fs::remove_file(&done).expect(&line);
        }
        let (_, unread) = std::io::pipe().unwrap();
        assert_ends(executable.command().current_dir(&executable.0).arg(ending).stdout(unread), status, "", "");
        fs::remove_file(&done).expect(ending);
    }
}

#[test]
fn a_write_that_fails_is_an_error_of_the_stream() {
    let source = "if (process.argv[2]) process.stdout.on('error', (error) => console.error('heard', error.code));
        process.stdout.write('text');";
    let (executable, full) = (unoptimized(source), || File::create("/dev/full").unwrap());
    assert_ends(executable.command().stdout(full()), 1, "", "ENOSPC");
    assert_ends(executable.command().arg("listen").stdout(full()), 0, "", "heard ENOSPC");
}

#[test]
fn a_busy_program_shows_its_lines_and_dies_of_the_signal() {
    let executable = unoptimized("console.log('first'); for (;;);");
    for (name, number) in [("-INT", 2), ("-TERM", 15)] {
        // A shell that runs the tests in the background may have told them to ignore SIGINT.
        let mut command = Command::new("env");
        let mut child = command.arg("--default-signal").arg(executable.path()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut text).unwrap();
        assert!(Command::new("sh").args(["-c", &format!("kill {name} {}", child.id())]).status().unwrap().success());
        output.read_to_string(&mut text).unwrap();
        assert_eq!((child.wait().unwrap().signal(), &*text), (Some(number), "first\n"));
    }
}

#[test]
fn what_is_held_back_survives_a_signal() {
    let executable = unoptimized("console.log('last words'); process.kill(process.pid, 'SIGTERM'); for (;;);");
    let output = executable.command().output().unwrap();
    assert_eq!((output.status.signal(), &*output.stdout), (Some(15), &b"last words\n"[..]));
}

#[test]
fn most_of_a_limit_on_memory_is_usable() {
    let source = "const all = [];
        while (all.length < process.argv[2]) all.push(new Uint8Array(1 << 20));
        console.log(all.length);";
    let executable = unoptimized(source);
    for (limit, wanted) in [(280, 160), (300, 180), (1000, 750)] {
        let line = format!(r#"ulimit -v {} && exec "$0" {wanted}"#, limit << 10);
        assert_ends(&mut in_shell(&executable, &line), 0, &format!("{wanted}\n"), "");
    }
}

#[test]
fn a_static_executable_needs_no_loader() {
    let executable =
        Executable::build("parallel(2, () => {}); console.log(Math.sin(process.argv.length) > 0);", &["--static"]);
    assert_ends(&mut executable.command(), 0, "true\n", "");
    let headers = Command::new("readelf").arg("-l").arg(executable.path()).output().unwrap();
    assert!(headers.status.success() && !String::from_utf8_lossy(&headers.stdout).contains("INTERP"));
}

#[test]
fn a_stack_names_functions_files_and_lines() {
    let source = "function inner() { throw new Error('deep'); } function outer() { inner(); }
        try { outer(); } catch (error) { console.log(error.stack); }
        outer();";
    let calls = "Error: deep\n    at inner (main.js:1)\n    at outer (main.js:1)\n    at main.js:";
    assert_ends(&mut unoptimized(source).command(), 1, &format!("{calls}2\n"), &format!("{calls}3"));
}
