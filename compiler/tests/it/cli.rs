//! The command line, and above all what it does with bad input.

use std::fs;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

use crate::playc;

/// A folder to run playc in.
struct Workspace(TempDir);

impl Workspace {
    fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let workspace = Self(tempfile::tempdir().unwrap());
        workspace.write(name, contents);
        workspace
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = playc();
        command.current_dir(&self.0).args(arguments);
        command
    }

    fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }
}

#[track_caller]
fn assert_fails(output: Output, status: i32, message: &str) {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{stderr}");
    assert!(stderr.contains(message) && !stderr.contains("panicked"), "{stderr}");
}

#[track_caller]
fn succeeds(output: Output) -> String {
    assert!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn run_source(source: impl AsRef<[u8]>) -> Output {
    Workspace::with("a.js", source).run(&["run", "a.js"])
}

#[test]
fn a_wrong_call_has_status_2() {
    let workspace = Workspace::with("a.js", "");
    assert_fails(workspace.run(&["run", "missing.ts"]), 2, "missing.ts");
    assert_fails(workspace.run(&["check", "."]), 2, "directory");
    assert_fails(workspace.run(&["run", "a.js", "--without", "nonsense"]), 2, "nonsense");
    assert_fails(workspace.run(&["run", "a.js", "-O3"]), 2, "possible values");
    assert_fails(workspace.run(&["ir", "a.js", "--function", "absent"]), 2, "absent");
    assert_fails(workspace.run(&["build", "a.js", "-o", "no/such/folder"]), 2, "no/such/folder");
}

#[test]
fn a_bad_program_has_status_1() {
    assert_fails(run_source("let a = 1;\nlet b = ;\n"), 1, "a.js:2:9");
    assert_fails(run_source("eval('1')"), 1, "eval");
    assert_fails(run_source(b"let caf\xe9;"), 1, "UTF-8");
    assert_fails(run_source(b"\x7fELF\0\0\x01"), 1, "a.js");
    assert_fails(run_source(" ".repeat((16 << 20) + 1)), 1, "16 MiB");
    assert_fails(run_source(format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000))), 1, "512");
    assert_fails(run_source(format!("{}1", "!".repeat(100_000))), 1, "512");
}

#[test]
fn a_missing_assembler_is_named_with_its_package() {
    let workspace = Workspace::with("a.js", "");
    assert_fails(workspace.command(&["run", "a.js"]).env("PATH", workspace.0.path()).output().unwrap(), 2, "binutils");
}

#[test]
fn long_chains_compile() {
    let sum = format!("let a = 1;\nconsole.log(a{});", " + a".repeat(9_999));
    assert_eq!(succeeds(run_source(sum)), "10000\n");
    let arms: String = (0..2_000).map(|n| format!("if (a === {n}) console.log({n}); else ")).collect();
    assert_eq!(succeeds(run_source(format!("let a = 1999;\n{arms};"))), "1999\n");
}

#[test]
fn unusual_files_are_ordinary() {
    assert_eq!(succeeds(run_source("")), "");
    let name = "größe \"1\" \\ #\n.ts";
    let source = "\u{feff}#!/usr/bin/env playc\r\nfunction 名前() {\r\n  return '\"\\n.byte 0 # \\\\';\r\n}\r\nconsole.log(名前());";
    assert_eq!(succeeds(Workspace::with(name, source).run(&["run", name])), "\"\n.byte 0 # \\\n");
}

#[test]
fn run_passes_on_arguments_and_status() {
    let workspace = Workspace::with("a.js", "console.log(process.argv.slice(2).join('|'));\nprocess.exit(7);");
    let output = workspace.run(&["run", "a.js", "--", "-O0", "two words"]);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(7), &b"-O0|two words\n"[..]));
}

#[test]
fn build_makes_an_executable_and_the_same_assembly_each_time() {
    let workspace = Workspace::with("a.js", "console.log([1, 2].map((x) => x * 21).pop());");
    succeeds(workspace.run(&["build", "a.js", "-o", "a"]));
    assert_eq!(succeeds(Command::new(workspace.0.path().join("a")).output().unwrap()), "42\n");
    succeeds(workspace.run(&["build", "a.js", "-o", "a.s", "--emit", "asm"]));
    assert_eq!(
        succeeds(workspace.run(&["build", "a.js", "-o", "/dev/stdout", "--emit", "asm"])),
        workspace.read("a.s")
    );
}

#[test]
fn a_failed_build_keeps_the_old_output() {
    let workspace = Workspace::with("a.js", "let = ;");
    workspace.write("out", "old");
    assert_fails(workspace.run(&["build", "a.js", "-o", "out"]), 1, "a.js:1");
    assert_eq!(workspace.read("out"), "old");
}

#[test]
fn no_source_is_overwritten() {
    let workspace = Workspace::with("a.js", "import './b.js';");
    workspace.write("b.js", "let b;");
    std::os::unix::fs::symlink("a.js", workspace.0.path().join("link")).unwrap();
    for output in ["./a.js", "b.js", "link"] {
        assert_fails(workspace.run(&["build", "a.js", "-o", output]), 2, "source file");
    }
    assert_eq!([workspace.read("a.js"), workspace.read("b.js")], ["import './b.js';", "let b;"]);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let workspace = Workspace::with("a.js", "for (let i = 0; i < 1e5; i++) console.log('y');");
    for arguments in [&["ir", "a.js"][..], &["run", "a.js"]] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = workspace.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    }
}

#[test]
fn colour_follows_the_environment() {
    let workspace = Workspace::with("a.js", "let = ;");
    let mut command = workspace.command(&["check", "a.js"]);
    assert!(command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap().stderr.contains(&0x1b));
    assert!(!command.env("NO_COLOR", "1").output().unwrap().stderr.contains(&0x1b));
}

#[test]
fn a_large_program_compiles_alike_on_any_number_of_cores() {
    let part =
        |n| format!("export function f{n}(a) {{ {} return a; }} log(f{n});\n", "a = a * 3 + a.x - 1;".repeat(40));
    let workspace =
        Workspace::with("a.js", format!("const log = (f) => console.log(f);{}", (0..90).map(part).collect::<String>()));
    let on = |cores| {
        let mut command = workspace.command(&[
            "build",
            "a.js",
            "-o",
            "/dev/stdout",
            "--emit",
            "asm",
            "--without",
            "infer",
            "--remarks",
        ]);
        let output = command.env("RAYON_NUM_THREADS", cores).output().unwrap();
        assert!(output.status.success());
        (output.stdout, output.stderr)
    };
    assert!(on("1") == on("3"));
}

#[test]
fn a_profile_names_the_hot_line_and_what_stayed_generic_there() {
    let source = "
        const rows = JSON.parse('[{\"size\":1},{\"other\":0,\"size\":2}]');
        let kept = [], total = 0;
        for (let turn = 0; turn < 1e7; turn++) total += (kept[turn & 1] = [rows[turn & 1].size])[0];
        console.log(total, kept[1], process.argv[2]);
        process.exit(3);";
    let output = Workspace::with("main.js", source).run(&["run", "main.js", "--profile", "--", "given"]);
    let report = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(3), &b"15000000 [ 2 ] given\n"[..]), "{report}");
    let hottest = report.split("\n\n").nth(1).unwrap();
    for part in ["main.js:4 ", "| for (let turn", "`size` is found through a cache", "`array` is on the heap"] {
        assert!(hottest.contains(part), "{report}");
    }
    assert!(report.contains(" accesses: ") && report.ends_with("removed or in a frame\n"), "{report}");
}
