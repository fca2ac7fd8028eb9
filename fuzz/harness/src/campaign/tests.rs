//! Compilers that no `--inject` gives, because they would end any process that they ran in.

use std::hint::black_box;

use playc::internals::ir::Module;
use playc::internals::opt::{Context, Pass, Phase};

use super::Campaign;
use crate::Kind;
use crate::fault::{Damage, Fault};
use crate::recipe::Recipe;

fn findings_with(run: fn(&mut Module, &mut Context)) -> Vec<(Kind, String, u64)> {
    let pass = Pass {
        name: "fatal",
        phase: Phase::Semantic,
        summary: "",
        rules: Vec::new,
        run: playc::internals::opt::RunsOn::Module(run),
    };
    let fault = Fault { name: "fatal", summary: "", damage: Damage::Pass { pass, after: "dce" } };
    let folder = tempfile::tempdir().unwrap();
    let mut campaign = Campaign::new(folder.path());
    (campaign.seed, campaign.programs, campaign.recipe) = (Some(1), Some(2), Recipe::SNIPPET);
    campaign.setup.fault = Some(Box::leak(fault.into()));
    let summary = campaign.run().unwrap();
    assert_eq!(summary.programs, 2);
    summary.findings.into_iter().map(|finding| (finding.kind, finding.detail, finding.count)).collect()
}

#[test]
fn a_campaign_outlives_a_compiler_that_overflows_its_stack() {
    fn descend(depth: u64) -> u8 {
        let frame = black_box([0; 1 << 20]);
        if black_box(depth) == u64::MAX { 0 } else { descend(depth + 1) ^ frame[0] }
    }
    assert_eq!(findings_with(|_, _| _ = descend(0)), [(Kind::CompilerCrash, "fatal: stack overflow".into(), 2)]);
}

#[test]
fn a_campaign_outlives_a_compiler_that_runs_out_of_memory() {
    let findings = findings_with(|_, _| _ = black_box(Vec::<u8>::with_capacity(black_box(1 << 60))));
    assert_eq!(findings, [(Kind::CompilerCrash, "fatal: out of memory".into(), 2)]);
}
