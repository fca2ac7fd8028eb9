//! `--help`, for whatever subcommands there are.

use crate::workspace::Workspace;

/// The lines below each heading that starts so.
fn section<'a>(help: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    let below = help.lines().skip_while(move |line| !line.starts_with(heading)).skip(1);
    below.take_while(|line| !line.is_empty()).map(str::trim)
}

fn help_of_each_subcommand(workspace: &Workspace) -> Vec<(String, String)> {
    let help = workspace.run("playfuzz -h", 0);
    let names = section(&help, "Commands:").filter_map(|line| line.split(' ').next()).filter(|name| *name != "help");
    let all: Vec<_> = names.map(|name| (name.into(), workspace.run(&format!("playfuzz {name} -h"), 0))).collect();
    assert!(all.iter().any(|(name, _)| name == "run"), "{help}");
    all
}

#[test]
fn every_argument_is_described() {
    for (name, help) in help_of_each_subcommand(&Workspace::new()) {
        for entry in section(&help, "Arguments:").chain(section(&help, "Options:")) {
            let description = entry.split_once("  ").map_or("", |(_, rest)| rest.trim());
            assert!(!description.is_empty() && !description.starts_with('['), "playfuzz {name}: {entry}");
        }
    }
}

#[test]
fn every_subcommand_has_examples_with_flags_that_it_takes() {
    // An unknown flag is refused before `--help` is reached, and nothing runs.
    const DRY_RUN: &str = r#"playfuzz() { command playfuzz "$@" --help >/dev/null || touch refused; }"#;
    let workspace = Workspace::new();
    workspace.write("count.ts", "");
    for (name, help) in help_of_each_subcommand(&workspace) {
        let examples: Vec<_> = section(&help, "Example").filter_map(|line| line.split("  ").next()).collect();
        assert!(examples.iter().any(|example| example.starts_with(&format!("playfuzz {name}"))), "{help}");
        for example in examples {
            workspace.run(&format!("{DRY_RUN}\n{example}\n! [ -e refused ]"), 0);
        }
    }
}
