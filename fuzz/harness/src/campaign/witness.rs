//! Node as a witness. The oracle and the compiler share the front end and the library, so neither sees a bug there.

use std::process::{Command, Stdio};

use crate::variant::Setup;

/// The version whose output playc follows.
const VERSION: &str = "v24.";

/// That of a comparison with the witness.
pub fn setup() -> Setup {
    Setup { against: Some("worker:node".into()), ..Setup::default() }
}

/// Node 24 lets a group's modifier `i` reach beyond the group, so it cannot judge a program that has one.
pub fn can_judge(source: &str) -> bool {
    !["(?i:", "(?-i:"].iter().any(|group| source.contains(group))
}

/// Such as `Node v24.16.0`, if the right one is on the path.
pub fn find() -> Option<String> {
    let output = Command::new("node").arg("--version").stdin(Stdio::null()).output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    version.starts_with(VERSION).then(|| format!("Node {}", version.trim()))
}
