//! The deliberate bugs, and what a campaign makes of one.

use std::collections::BTreeSet;

use playc::internals::opt::PASSES;
use playfuzz::internals::{Damage, FAULTS};

use crate::workspace::Workspace;

#[test]
fn every_pass_has_a_fault_and_every_fault_a_pass() {
    let followed = FAULTS.iter().filter_map(|fault| match fault.damage {
        Damage::Pass { after, .. } => Some(after),
        Damage::Assembly(_) | Damage::Text(_) | Damage::Waiver(_) => None,
    });
    assert_eq!(followed.collect::<BTreeSet<_>>(), PASSES.iter().map(|pass| pass.name).collect());
}

#[test]
fn each_is_listed_under_a_name_of_its_own() {
    let listing = Workspace::new().run("playfuzz faults", 0);
    let names: BTreeSet<_> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(names.len() == FAULTS.len() && names.len() >= 30, "{listing}");
    assert!(PASSES.iter().all(|pass| !names.contains(pass.name)));
}

#[test]
fn many_failures_of_one_fault_are_one_finding_that_replays() {
    let workspace = Workspace::new();
    workspace.run("playfuzz run --inject swapped-phi-inputs --seed 1 --programs 8 --size 40 --out out", 1);
    let summary: serde_json::Value = serde_json::from_str(&workspace.read("out/summary.json")).unwrap();
    let [finding] = &summary["findings"].as_array().unwrap()[..] else { panic!("{summary}") };
    assert_eq!(finding["passes"], serde_json::json!(["swapped-phi-inputs"]));
    assert!(finding["count"].as_u64() > Some(1), "{finding}");
    let reduced = workspace.read(&format!("out/{}", finding["reproducer"].as_str().unwrap()));
    assert!(reduced.lines().count() <= 12, "{reduced}");
    workspace.expect("sh out/findings/*/replay.sh", 1, "swapped-phi-inputs");
}
