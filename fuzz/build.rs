//! Links the targets that take whole programs without libFuzzer's hooks on comparisons.
//!
//! Those take most of a run's time, and the constants that they find mean nothing to a generator.

const HOOKS: [&str; 9] =
    ["cmp1", "cmp2", "cmp4", "cmp8", "const_cmp1", "const_cmp2", "const_cmp4", "const_cmp8", "switch"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    for target in ["differential", "passes"] {
        for hook in HOOKS.map(|name| format!("__sanitizer_cov_trace_{name}")) {
            println!("cargo::rustc-link-arg-bin={target}=-Wl,--wrap={hook},--defsym=__wrap_{hook}=ignore_comparison");
        }
    }
}
