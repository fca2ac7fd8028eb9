//! Compiles this crate a second time, as the optimized `no_std` object file that the library embeds.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-check-cfg=cfg(embedded)");
    let variable = |name| env::var_os(name).expect("cargo sets it");
    let status = Command::new(variable("RUSTC"))
        .args(["src/lib.rs", "--crate-name=runtime", "--crate-type=staticlib", "--edition=2024", "--cfg=embedded"])
        .args(["-Copt-level=2", "-Cpanic=abort", "-Clto", "-Ccodegen-units=1", "-Cforce-frame-pointers"])
        // Only with `link` does the object include what it uses of `core`.
        .args(["-Cstrip=debuginfo", "--emit=obj,link", "--out-dir"])
        .arg(variable("OUT_DIR"))
        .status()
        .expect("rustc starts");
    assert!(status.success(), "the runtime does not compile");
}
