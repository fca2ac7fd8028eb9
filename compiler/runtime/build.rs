//! Compiles this crate a second time, as the optimized `no_std` object file that the library embeds.

use std::env;
use std::path::PathBuf;
use std::process::Command;

fn run(command: &mut Command) {
    let tool = command.get_program().display().to_string();
    let status = command.status().unwrap_or_else(|error| panic!("cannot run {tool}: {error}"));
    assert!(status.success(), "{tool} failed on the runtime");
}

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-check-cfg=cfg(embedded)");
    let variable = |name| env::var_os(name).expect("cargo sets it");
    let folder = PathBuf::from(variable("OUT_DIR"));
    run(Command::new(variable("RUSTC"))
        .args(["src/lib.rs", "--crate-name=runtime", "--crate-type=staticlib", "--edition=2024", "--cfg=embedded"])
        .args(["-Copt-level=2", "-Cpanic=abort", "-Clto", "-Ccodegen-units=1", "-Cforce-frame-pointers"])
        // Only with `link` does the object include what it uses of `core`.
        .args(["--emit=obj,link", "--out-dir"])
        .arg(&folder));
    // `core` brings debugging information as large as all the code, which every link would copy.
    run(Command::new("strip").arg("--strip-debug").arg(folder.join("runtime.o")));
}
