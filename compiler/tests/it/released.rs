//! The commands, flags and public items of commit 45c17b8, which every later release must keep.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use playc::{Compilation, Error, Level, Options};

use crate::playc;

const PROGRAM: &str = "function twice(n: number) { return [n, n]; } console.log(twice(21).length * 21);";

const PASSES: &str = "infer,unbox,canonicalize,gvn,dce,inline,scalar-replace,stack-alloc,lock-elide,conditions,\
    load-elim,licm,unroll,interchange";

/// Both streams of a command that succeeds.
#[track_caller]
fn run(folder: &Path, command: &str) -> String {
    let output = playc().current_dir(folder).args(command.split(' ')).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{command}: {text}");
    text
}

#[test]
fn its_commands_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ts"), PROGRAM).unwrap();
    for (command, printed) in [
        ("run -O0 --no-check --fast-math --checked a.ts", "42\n"),
        (&format!("run -O2 --without {PASSES} --opt-limit 3 a.ts"), "42\n"),
        ("run --stats a.ts", "\"collections\""),
        ("run --time-passes a.ts", "inline"),
        ("run --remarks a.ts", "a.ts:1"),
        ("check -O0 a.ts", ""),
        ("passes", "lock-elide"),
        ("ir -O0 --function twice --format text a.ts", "twice"),
        ("ir --after infer --format dot a.ts", "digraph"),
        ("ir -O0 --format connections a.ts", "digraph"),
        ("ir --format html a.ts", "<html"),
    ] {
        assert!(run(folder.path(), command).contains(printed), "{command}");
    }
    run(folder.path(), "build --emit exe -o a a.ts");
    run(folder.path(), "build --emit asm --output a.s a.ts");
    assert!(fs::read(folder.path().join("a")).unwrap().starts_with(b"\x7fELF"));
    assert!(fs::read_to_string(folder.path().join("a.s")).unwrap().contains(".text"));
}

#[test]
fn its_library_works() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let [source, assembly, executable] = ["a.ts", "a.s", "a"].map(|name| folder.path().join(name));
    fs::write(&source, PROGRAM).unwrap();
    playc::check(&source)?;

    let mut options = Options::default();
    (options.level, options.without, options.opt_limit) = (Level::O2, vec!["gvn".to_string()], Some(1000_usize));
    [options.no_check, options.fast_math, options.remarks, options.checked, options.stats] = [true; 5];
    let compilation: Compilation = playc::compile(&source, &options)?;
    assert!(compilation.remarks().any(|remark: String| remark.contains("twice")));
    assert!(compilation.timings().any(|(stage, _): (&'static str, Duration)| stage == "inline"));
    assert!(File::metadata(&compilation.link()?).unwrap().len() > 0);
    compilation.write_assembly(&assembly)?;
    assert_eq!(fs::read_to_string(assembly).unwrap(), compilation.assembly());
    compilation.write_executable(&executable)?;
    assert!(fs::read(executable).unwrap().starts_with(b"\x7fELF"));

    assert!(matches!(compilation.write_executable(&source), Err(Error::OutputIsSource(_))));
    assert!(matches!(playc::check(&folder.path().join("none.ts")), Err(Error::File { .. })));
    (options.level, options.without) = (Level::O0, vec!["none".to_string()]);
    assert!(matches!(playc::compile(&source, &options), Err(Error::UnknownPass(name)) if name == "none"));
    Ok(())
}
