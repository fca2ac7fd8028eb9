//! Each way in which a variant can go wrong is reported as what it is.

use std::time::Duration;

use playc::internals::ir::Module;
use playc::internals::opt::{Context, Pass, Phase};
use playc::internals::x64::{Contents, Instruction, Mnemonic, Statement};
use playfuzz::Kind;
use playfuzz::internals::{Damage, Engine, Failure, Fault, Rejection, Runner, Setup, Subject, Variant};

fn pass(name: &'static str, run: fn(&mut Module, &mut Context)) -> Pass {
    Pass { name, phase: Phase::Semantic, summary: "", rules: Vec::new, run: playc::internals::opt::RunsOn::Module(run) }
}

fn with_passes(passes: &[Pass]) -> Variant {
    Variant { passes: passes.into(), ..Setup::default().unoptimized() }
}

/// The top level's uses of 41 get 42.
fn off_by_one(module: &mut Module, context: &mut Context) {
    if context.allow(module, Module::MAIN, "off-by-one", Default::default()) {
        let graph = &mut module.functions[Module::MAIN].graph;
        let (right, wrong) = (graph.number(41.0), graph.number(42.0));
        graph.replace_uses(right, wrong);
    }
}

fn failure(source: &str, variant: &Variant) -> Failure {
    Runner::new(Setup::default()).test(&Subject::generated(source).unwrap(), variant).unwrap().expect("it fails")
}

fn kind_when_off_by_one(source: &str) -> Kind {
    failure(source, &with_passes(&[pass("wrong", off_by_one)])).kind
}

#[test]
fn a_deliberately_wrong_result_is_reported_by_every_engine() {
    for engine in [Engine::Native, Engine::Stress, Engine::Executable, Engine::Graph] {
        let failure =
            failure("console.log('x'); console.log(41);", &with_passes(&[pass("wrong", off_by_one)]).on(engine));
        assert_eq!(failure.kind, Kind::WrongOutput);
        assert_eq!(failure.difference(), "output line 2\n  expected: 41\n  actual:   42");
    }
}

#[test]
fn a_wrong_status_a_hang_and_endless_output_are_reported() {
    assert_eq!(kind_when_off_by_one("if (41 % 2 === 0) throw new Error();"), Kind::WrongStatus);
    assert_eq!(kind_when_off_by_one("while (41 % 2 === 0);"), Kind::Hang);
    assert_eq!(
        kind_when_off_by_one(&format!("while (41 % 2 === 0) console.log('{}');", "y".repeat(999))),
        Kind::WrongOutput
    );
}

#[test]
fn a_pass_that_panics_or_never_settles_is_reported() {
    let panicked = failure("", &with_passes(&[pass("broken", |_, _| panic!("on purpose"))]));
    assert_eq!(panicked.kind, Kind::CompilerPanic);
    assert!(panicked.actual.stderr.contains("compare.rs") && panicked.actual.stderr.contains("on purpose"));
    let restless =
        pass("restless", |module, context| while context.allow(module, Module::MAIN, "flip", Default::default()) {});
    assert_eq!(failure("", &with_passes(&[restless])).kind, Kind::CompilerHang);
}

#[test]
fn bad_assembly_and_a_signal_are_reported() {
    let kind_after = |edit| {
        let fault = Box::leak(Box::new(Fault { name: "edit", summary: "", damage: Damage::Assembly(edit) }));
        let runner = Runner::new(Setup { fault: Some(fault), ..Setup::default() });
        let variants = [runner.setup.unoptimized(), runner.setup.optimized()];
        runner.compare(&Subject::generated("console.log(1);").unwrap(), &variants).unwrap().failure.unwrap().kind
    };
    fn begin_with(contents: &mut Contents, mnemonic: Mnemonic) {
        if let Contents::Code(statements) = contents {
            statements.insert(0, Statement::Instruction(Instruction::new(mnemonic, [])));
        }
    }
    assert_eq!(kind_after(|_, contents| begin_with(contents, Mnemonic::Mov)), Kind::AssemblerError);
    assert_eq!(kind_after(|_, contents| begin_with(contents, Mnemonic::Ud2)), Kind::Crash);
}

#[test]
fn a_hang_under_collector_stress_is_reported() {
    let variant = with_passes(&[pass("wrong", off_by_one)]).on(Engine::Stress);
    assert_eq!(failure("while (41 % 2 === 0) [{}].pop();", &variant).kind, Kind::Hang);
}

#[test]
fn a_deadlock_is_a_stall_and_does_not_wait_for_the_limit_on_processor_time() {
    // The long loop makes that limit one that a thread which polls would take hours to reach.
    let source = "
        const locks = [{}, {}], arrived = [0, 0], board = {};
        for (let i = 0; i < 1000; i++) [{}].pop();
        if (41 % 2 === 0) parallel(2, (task) => synchronized(locks[task], () => {
            synchronized(board, () => arrived[task] = 1);
            while (!synchronized(board, () => arrived[1 - task]));
            synchronized(locks[1 - task], () => {});
        }));";
    let mut subject = Subject::generated(source).unwrap();
    subject.stall = Duration::from_millis(200);
    let variant = with_passes(&[pass("wrong", off_by_one)]).on(Engine::Stress);
    assert_eq!(Runner::new(Setup::default()).test(&subject, &variant).unwrap().unwrap().kind, Kind::Hang);
}

#[test]
fn variants_with_the_same_code_run_once() {
    let (idle, wrong) = (pass("idle", |_, _| {}), pass("wrong", off_by_one));
    let variants = [&[][..], &[idle], &[idle, wrong], &[wrong], &[wrong, wrong]].map(with_passes);
    let subject = Subject::generated("console.log(41 > 1);").unwrap();
    let comparison = Runner::new(Setup::default()).compare(&subject, &variants).unwrap();
    assert!(comparison.failure.is_none());
    assert_eq!(comparison.executions, 2);
    assert_eq!(Vec::from_iter(comparison.fired), [("wrong", "off-by-one")]);
}

#[test]
fn a_failed_check_in_an_empty_frame_unwinds() {
    let subject = Subject::generated("try { (class {})(); } catch { console.log('caught'); }").unwrap();
    assert!(Runner::new(Setup::default()).test(&subject, &with_passes(&[])).unwrap().is_none());
}

#[test]
fn a_program_without_one_answer_is_rejected() {
    assert!(matches!(Subject::generated("for (;;);"), Err(Rejection::OutOfFuel)));
    assert!(matches!(Subject::generated("console.log(Math.random());"), Err(Rejection::Ambiguous(_))));
    assert!(matches!(Subject::generated("let n = 0; parallel(2, () => { n++; });"), Err(Rejection::Ambiguous(_))));
}

#[test]
fn the_words_of_a_variant_read_back() {
    let setup = Setup::default();
    for words in ["O0", "O2 checked graph", "passes=dce,canonicalize thresholds=1,2,3,4 limit=7 stress", "oracle"] {
        assert_eq!(setup.describe(&setup.variant(words).unwrap()), words);
    }
    for words in ["O3", "without=nothing", "thresholds=1", "limit=x", "against"] {
        assert!(setup.variant(words).is_err(), "{words}");
    }
}

#[test]
fn fast_math_keeps_the_library_exact_and_numbers_numbers() {
    let setup = Setup { fast_math: true, ..Setup::default() };
    let source = "console.log(new Uint8Array(2).slice().length, [1, NaN].includes(NaN));
                  console.log(([1][0] + 0.1 + -1).toFixed(3));";
    let variant = setup.optimized();
    assert!(Runner::new(setup).test(&Subject::generated(source).unwrap(), &variant).unwrap().is_none());
}
