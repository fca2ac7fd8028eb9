//! The only test that `scripts/mutants` gives a mutant.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

#[test]
#[ignore = "takes minutes; scripts/mutants runs it"]
fn finds_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let programs = std::env::var("PROGRAMS").unwrap_or("200".into());
    let mut command = Command::new(env!("CARGO_BIN_EXE_playfuzz"));
    command.args(["run", "--seed", "1", "--programs", &programs, "--out"]).arg(folder.path());
    let mut campaign = command.stderr(Stdio::piped()).spawn().unwrap();
    // A finding is announced before it is reduced, and there is no need to wait for that.
    let complaint = BufReader::new(campaign.stderr.take().unwrap()).lines().next();
    if complaint.is_some() {
        campaign.kill().unwrap();
    }
    assert!(campaign.wait().unwrap().success(), "{complaint:?}");
}
