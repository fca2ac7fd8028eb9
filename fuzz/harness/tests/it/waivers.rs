//! Waived conditions and lowered thresholds, from the command line.

use playc::internals::tuning::{all_conditions, all_thresholds};
use playfuzz::internals::{FAULTS, Setup};

use crate::workspace::Workspace;

const ADDS_ZERO: &str = "function f(x) { return x + 0; }\nfor (const x of [1, -0]) console.log(f(x));\n";

#[test]
fn a_waiver_is_found_and_blamed_on_the_rule_that_it_frees() {
    let workspace = Workspace::new();
    workspace.write("sum.js", ADDS_ZERO);
    workspace.run("playfuzz check sum.js --variant O2", 0);
    let waiver = "--inject waive:canonicalize/add-zero.not-minus-zero-x";
    workspace.run(&format!("playfuzz check sum.js --variant O0 {waiver}"), 0);
    workspace.run(&format!("playfuzz check sum.js --variant O2 {waiver}"), 1);
    workspace.expect(&format!("playfuzz blame sum.js --variant O2 {waiver}"), 0, "add-zero");
}

#[test]
fn a_fault_made_of_waivers_is_still_a_pass_of_its_own() {
    let workspace = Workspace::new();
    workspace.write("sum.js", ADDS_ZERO);
    workspace.run("playfuzz check sum.js --inject lost-minus-zero --variant O2", 1);
    workspace.run("playfuzz check sum.js --inject lost-minus-zero --variant 'O2 without=lost-minus-zero'", 0);
}

#[test]
fn no_fault_names_a_condition_that_is_gone() {
    let workspace = Workspace::new();
    workspace.write("one.js", "console.log(1);\n");
    let passes = FAULTS.iter().filter(|fault| matches!(fault.damage, playfuzz::internals::Damage::Pass { .. }));
    for name in passes.map(|fault| fault.name) {
        workspace.run(&format!("playfuzz check one.js --inject {name} --variant 'only={name} graph'"), 0);
    }
}

#[test]
fn each_condition_and_threshold_is_listed() {
    let workspace = Workspace::new();
    let (faults, thresholds) = (workspace.run("playfuzz faults", 0), workspace.run("playfuzz faults --thresholds", 0));
    assert!(all_conditions().iter().all(|each| faults.contains(&format!("\nwaive:{} ", each.name))));
    assert!(all_thresholds().iter().all(|each| thresholds.contains(&format!("{} ", each.name))));
}

#[test]
fn the_words_of_a_variant_give_back_its_thresholds() {
    let setup = Setup::default();
    let mut variant = setup.optimized();
    all_thresholds().iter().for_each(|each| variant.settings.tuning.set(each, *each.range.start()));
    assert_eq!(setup.variant(&setup.describe(&variant)).unwrap().settings, variant.settings);
    for words in ["load-elim/most-known=0", "load-elim/most-known=49", "load-elim/most-known", "load-elim/nothing=1"] {
        assert!(setup.variant(words).is_err(), "{words}");
    }
}

#[test]
fn the_survey_tells_a_catch_from_a_miss() {
    let workspace = Workspace::new();
    let caught = workspace.run("playfuzz faults --waivers 1h --only gvn/earlier-dominates,gvn/is-pure", 0);
    assert!(caught.contains("2 of 2 caught"), "{caught}");
    let missed = workspace.run("playfuzz faults --waivers 0s --only gvn/is-pure", 0);
    assert!(missed.contains("never the only one to fail") && missed.contains("0 of 1 caught"), "{missed}");
    workspace.expect("playfuzz faults --waivers 1s --only nothing", 2, "no waiver starts with `nothing`");
}
