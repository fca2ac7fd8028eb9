//! Replays the findings that have been fixed.

use std::fs;
use std::path::Path;

use crate::workspace::Workspace;

/// A file that starts with `// variant: WORDS` is also run under that variant, which `check` may not try by itself.
#[test]
fn fixed_findings_stay_fixed() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus/regressions");
    let workspace = Workspace::new();
    std::os::unix::fs::symlink(&folder, workspace.path("regressions")).unwrap();
    workspace.expect("playfuzz check regressions/", 0, " 0 skipped, 0 failed");
    for entry in fs::read_dir(folder).unwrap() {
        let file = format!("regressions/{}", entry.unwrap().file_name().display());
        if let Some(words) = workspace.read(&file).lines().next().and_then(|line| line.strip_prefix("// variant: ")) {
            workspace.expect(&format!("playfuzz check '{file}' --variant '{words}'"), 0, "1 agreed");
        }
    }
}

#[test]
fn the_oracle_command_may_fork_and_change_its_folder() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus/node");
    for name in ["events", "files"] {
        let expected = fs::read_to_string(folder.join(name).with_extension("out")).unwrap();
        Workspace::new().expect(&format!("playfuzz oracle '{}/{name}.js'", folder.display()), 0, &expected);
    }
}
