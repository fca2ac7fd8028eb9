//! Compiles the fork server to an object file, which the library embeds and links with the runtime when it starts.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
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
