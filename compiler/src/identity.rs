//! Tells one build from another.

use std::fs;
use std::hash::Hasher;
use std::sync::LazyLock;

use rustc_hash::FxHasher;

/// Such as `0.2.0 (build 3f09a1c2d4e5)`.
///
/// The build is a hash of the running executable, so it changes with the code of any crate, with a dependency and
/// with the flags of `rustc`, committed or not.
pub fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let build = fs::read("/proc/self/exe").map_or("unknown".into(), |executable| {
            let mut hasher = FxHasher::default();
            hasher.write(&executable);
            format!("{:012x}", hasher.finish() >> 16)
        });
        format!("{} (build {build})", env!("CARGO_PKG_VERSION"))
    });
    &VERSION
}
