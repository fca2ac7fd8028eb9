use std::cell::RefCell;

use playc::internals::ir::{FunctionId, Graph, Shared};
use playc::internals::opt::{Phase, RunsOn};
use playc::internals::x64;
use playc_syntax::on_large_stack;

use super::*;
use crate::recipe::Recipe;
use crate::variant::Setup;

fn schedule(passes: &[(&'static str, RunsOn)]) -> Variant {
    let pass = |&(name, run)| Pass { name, phase: Phase::Semantic, summary: "", rules: Vec::new, run };
    Variant { passes: passes.iter().map(pass).collect(), ..Setup::default().unoptimized() }
}

fn parties(source: &str, variants: &[Variant]) -> Vec<Vec<usize>> {
    let mut parties = Vec::new();
    optimize_all(&Subject::generated(source).unwrap(), variants.iter().enumerate(), |party, _| parties.push(party));
    parties.iter_mut().for_each(|party| party.sort());
    parties.sort();
    parties
}

/// It does not ask `allow`.
const SILENT_EDIT: (&str, RunsOn) =
    ("edit", RunsOn::Module(|module, _| _ = module.functions[Module::MAIN].graph.number(0.25)));

#[test]
fn variants_part_where_a_pass_edits_and_nowhere_else() {
    let undone = RunsOn::Function(|_, _, graph, _| {
        let node = graph.number(0.25);
        graph.remove(node);
    });
    let variants = [schedule(&[]), schedule(&[SILENT_EDIT]), schedule(&[("undone", undone)])];
    assert_eq!(parties("console.log(1);", &variants), [vec![0, 2], vec![1]]);
}

#[test]
fn a_changed_function_does_not_make_a_variant_optimize_the_others_again() {
    thread_local!(static VISITS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });
    fn visit(module: &Module, function: FunctionId, _: &mut Shared<Graph>, _: &mut Context) {
        let label = if function == Module::MAIN { "top" } else { &module.functions[function].label };
        VISITS.with_borrow_mut(|visits| visits.push(label.into()));
    }
    let (visit, last) = (("visit", RunsOn::Function(visit)), ("last", RunsOn::Module(|_, _| {})));
    let variants = [schedule(&[SILENT_EDIT, visit, last]), schedule(&[SILENT_EDIT, visit]), schedule(&[visit, last])];
    parties("function bystander() { return 1; } console.log(bystander());", &variants);
    let count = |label| VISITS.with_borrow(|visits| visits.iter().filter(|each| *each == label).count());
    assert_eq!((count("top"), count("bystander")), (2, 1));
}

#[test]
fn a_variant_compiles_to_the_same_code_alone_and_among_others() {
    let whole = Setup::default().optimized();
    let mut variants = vec![whole.clone()];
    variants.extend(whole.pass_names().into_iter().map(|left_out| whole.clone().keeping(|name| name != left_out)));
    let code = |optimized: &Optimized| x64::emit(&optimized.module, &x64::Options::default()).unwrap();
    on_large_stack(|| {
        for seed in 0..3 {
            let subject = Subject::generated(&Recipe { size: 40, ..Recipe::SNIPPET }.program(seed).source).unwrap();
            optimize_all(&subject, variants.iter().enumerate(), |party, shared| {
                let shared = code(shared.unwrap());
                for index in party {
                    assert!(
                        code(&optimize(&subject, &variants[index]).unwrap()) == shared,
                        "seed {seed}, variant {index}"
                    );
                }
            });
        }
    });
}

#[test]
fn what_the_passes_skip_would_have_changed_nothing() {
    let whole = Setup::default().optimized();
    on_large_stack(|| {
        for seed in 0..20 {
            let subject = Subject::generated(&Recipe { size: 80, ..Recipe::SNIPPET }.program(seed).source).unwrap();
            let mut skipping = Optimized::start(&subject, &whole.settings).unwrap();
            for (step, pass) in whole.passes.iter().enumerate() {
                let mut thorough = skipping.clone();
                thorough.context.start_afresh(&mut thorough.module);
                for each in [&mut skipping, &mut thorough] {
                    each.apply(pass).unwrap();
                    each.module.seal();
                }
                assert_eq!(skipping.transformations(), thorough.transformations(), "seed {seed}, step {step}");
                assert_eq!(skipping.module.fingerprint(), thorough.module.fingerprint(), "seed {seed}, step {step}");
            }
        }
    });
}
