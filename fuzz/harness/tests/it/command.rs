//! `check`, `gen` and `oracle`, and wrong calls.

use crate::workspace::Workspace;

#[test]
fn check_compares_with_the_recorded_output_and_status() {
    let workspace = Workspace::new();
    workspace.write("programs/a.ts", "console.log(6 * 7 as number); throw 1;");
    workspace.expect("playfuzz check programs", 0, "1 agreed");
    workspace.write("programs/a.out", "42\n");
    workspace.expect("playfuzz check programs", 1, "wrong-status");
    workspace.write("programs/a.status", "1\n");
    workspace.expect("playfuzz check programs", 0, "1 agreed");
    workspace.write("programs/a.out", "43\n");
    workspace.expect("playfuzz check programs", 1, "expected: 43");
}

#[test]
fn check_skips_what_has_no_single_answer_and_goes_on_after_an_error() {
    let workspace = Workspace::new();
    workspace.write("a.js", "let = ;");
    workspace.write("b.js", "console.log(Math.random());");
    workspace.expect("playfuzz check b.js", 0, "skipped, because it calls Math.random");
    workspace.expect("playfuzz check a.js b.js", 1, "1 skipped, 1 failed");
}

#[test]
fn another_engine_gets_a_whole_program_whose_name_stays_data() {
    let workspace = Workspace::new();
    workspace.write("a.ts", "import { n } from './b'; console.log(n);");
    workspace.write("b.ts", "export const n: number = 1;");
    workspace.write("$(touch bad) ';/keep", "");
    for file in ["{}", "'{}'", "\"{}\""] {
        let mut command = workspace.shell("playfuzz check a.ts --variant against --against \"$COMMAND\"");
        command.env("COMMAND", format!("playfuzz oracle {file}")).env("TMPDIR", workspace.path("$(touch bad) ';"));
        assert!(command.output().unwrap().status.success(), "{file}");
    }
    assert_eq!(workspace.run("ls -A . */", 0), "$(touch bad) ';/:\nkeep\n\n.:\n$(touch bad) ';\na.ts\nb.ts\n");
}

#[test]
fn gen_repeats_itself_and_the_oracle_passes_on_the_status() {
    let workspace = Workspace::new();
    let program = workspace.run("playfuzz gen --seed 5 --size 300", 0);
    assert!((250..400).contains(&program.lines().count()));
    assert_eq!(workspace.run("playfuzz gen --seed 5 --size 300", 0), program);
    assert_eq!(workspace.run("playfuzz gen --seed 5 --size 5000 | true", 0), "");
    workspace.write("a.js", "console.log(process.argv[2]); process.exit(9);");
    assert_eq!(workspace.run("playfuzz oracle a.js -- word", 9), "word\n");
}

#[test]
fn a_wrong_call_has_status_2() {
    let workspace = Workspace::new();
    workspace.write("a.js", "");
    workspace.write("empty/notes.txt", "");
    for (arguments, message) in [
        ("check missing.js", "missing.js"),
        ("check empty", "holds no program"),
        ("check a.js --variant fast", "`fast`"),
        ("check a.js --inject nothing", "playfuzz faults"),
        ("check a.js --against node", "{}"),
        ("check a.js --against 'no-such-engine {}'", "cannot run `no-such-engine {}`"),
        ("oracle empty", "directory"),
        ("run --shard 2/2", "K from 0"),
        ("run --shard 0/2", "needs --seed"),
        ("run --jobs 0", "--jobs"),
        ("run --time soon", "--time"),
        ("run --out a.js", "a.js"),
        ("report empty", "holds no campaign"),
    ] {
        workspace.expect(&format!("playfuzz {arguments}"), 2, message);
    }
    workspace.expect("binary=$(command -v playfuzz); PATH=empty; \"$binary\" check a.js", 2, "binutils");
}
