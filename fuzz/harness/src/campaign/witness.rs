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
    !source.split("(?").skip(1).any(|group| group.trim_start_matches(['m', 's', '-']).starts_with('i'))
}

/// Such as `Node v24.16.0`, if the right one is on the path.
pub fn find() -> Option<String> {
    let output = Command::new("node").arg("--version").stdin(Stdio::null()).output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    version.starts_with(VERSION).then(|| format!("Node {}", version.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_modifier_i_keeps_a_program_from_node() {
        let judges = |pattern| can_judge(&format!("console.log(/{pattern}/i.test('i'));"));
        assert_eq!(["(?i:a)", "(?-i:a)", "(?mi:a)", "(?:a)(?s-i:a)"].map(judges), [false; 4]);
        assert_eq!(["i", "(?:i)", "(?m-s:i)", "(?<i>i)", "(?=i)"].map(judges), [true; 5]);
    }
}
