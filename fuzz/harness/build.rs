//! Prepares what the library embeds: the fork server, and the programs that campaigns mutate.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    compile_server();
    list_corpus()
}

/// To an object file, which the library links with the runtime when it starts.
fn compile_server() {
    println!("cargo::rerun-if-changed=server");
    let variable = |name| env::var_os(name).expect("cargo sets it");
    let status = Command::new(variable("RUSTC"))
        .args(["server/main.rs", "--crate-name=server", "--crate-type=staticlib", "--edition=2024"])
        .args(["-Copt-level=s", "-Cpanic=abort", "-Clto", "-Ccodegen-units=1", "-Cstrip=debuginfo", "--emit=obj", "-o"])
        .arg(Path::new(&variable("OUT_DIR")).join("server.o"))
        .status()
        .expect("rustc starts");
    assert!(status.success(), "the fork server does not compile");
}

/// `corpus` is a link to the project's, which `cargo package` turns into a copy.
fn list_corpus() -> io::Result<()> {
    let mut rows = Vec::new();
    for folder in ["core", "escape", "full", "language", "library", "objects", "regressions", "runtime"] {
        println!("cargo::rerun-if-changed=corpus/{folder}");
        for entry in fs::read_dir(Path::new("corpus").join(folder))? {
            let path = entry?.path();
            let is_program = path.extension().is_some_and(|extension| extension == "js" || extension == "ts");
            // What a program imports is not there once playfuzz is installed.
            if is_program && !fs::read_to_string(&path)?.contains("\"./") {
                rows.push(format!("({path:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), '/', {path:?}))),\n"));
            }
        }
    }
    rows.sort();
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&out).join("corpus.rs"), format!("&[\n{}]", rows.concat()))
}
