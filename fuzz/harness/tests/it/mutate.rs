//! Mutants, equivalent variants, and the corpus that campaigns keep.

use std::collections::BTreeMap;

use fastrand::Rng;
use playc_oracle::Fuel;
use playc_syntax::{Openness, on_large_stack};
use playfuzz::internals::mutate::{Individual, Kept, Relation};

/// Each line depends on something that a careless identity or a careless idea of dead code would break.
const DELICATE: &str = r#"
const unnamed = () => {}, holder = { value: 1, get() { return this.value; }, missing: null };
class Field { arrow = () => {}; static self = this.name; #secret = 2; secret() { return this.#secret; } }
console.log(unnamed.name, new Field().arrow.name, Field.self, new Field().secret(), holder.get());
console.log(holder.missing?.deep.deeper, holder.absent?.(), holder?.get(), delete holder.missing?.deep);
const curried = { value: 3, get() { return () => () => this.value; } };
console.log(curried.get()()(), (curried.get()())(), curried.get``()());
let shadowed = "outer";
function hoisting(never) {
  if (never) { if (never) { var shadowed = 1; } }
  for (var index = 0; index < 2; index++) { try { break; } finally { console.log(index); } }
  for (;;) { { break; console.log("unreachable"); } }
  switch (index) { case 0: if (!never) break; default: console.log("skipped"); }
  return [shadowed, index, never && never.field, -0];
}
console.log(hoisting(false));
"#;

fn individual(source: &str) -> Individual {
    Individual::new(source, Fuel::DEFAULT).unwrap()
}

fn generated(seed: u64) -> Option<Individual> {
    use playfuzz_generator::Dialect::{Core, Full, Objects};
    let dialect = [Core, Full, Objects][seed as usize % 3];
    let config = playfuzz_generator::Config { lines: 30, dialect };
    Individual::new(&playfuzz_generator::from_seed(seed, &config).source, Fuel::DEFAULT).ok()
}

#[test]
fn equivalent_variants_behave_as_their_parents() {
    on_large_stack(|| {
        let (donor, mut dice) = (individual(DELICATE).subject.program, Rng::with_seed(1));
        let parents = (0..12).filter_map(generated).map(|parent| (parent, 2)).chain([(individual(DELICATE), 100)]);
        let (mut unfit, mut compared) = (Vec::new(), 0);
        for (parent, children) in parents {
            for _ in 0..children {
                let source = parent.edited(Relation::Equivalent, 6, &donor, &mut dice);
                let Ok(child) = Individual::new(&source, Fuel::DEFAULT).map_err(|why| unfit.push(why)) else {
                    continue;
                };
                assert_eq!(child.subject.expected.deviation_from(&parent.subject.expected), None, "{source}");
                compared += 1;
            }
        }
        assert!(unfit.len() * 20 < compared, "{unfit:?}");
    });
}

#[test]
fn a_program_that_stops_as_unsupported_is_unfit() {
    let is_fit = |source: &str| on_large_stack(|| Individual::new(source, Fuel::DEFAULT).is_ok());
    assert!(!is_fit("'a'[['font', 'size'].join('')];"));
    assert!(is_fit("function f() {} class A extends f {} new f();"));
    assert!(is_fit("function f() {} class A extends Error {} class B extends A {} new B() instanceof f;"));
}

#[test]
fn most_mutants_are_fit_and_many_behave_differently() {
    on_large_stack(|| {
        let (mut dice, mut verdicts) = (Rng::with_seed(1), BTreeMap::<String, u32>::new());
        for parent in (0..25).filter_map(generated) {
            for _ in 0..4 {
                let source = parent.edited(Relation::Mutant, 3, &parent.subject.program, &mut dice);
                let verdict = match parent.child(&source) {
                    Ok(child) if child.subject.expected.stdout == parent.subject.expected.stdout => "same".into(),
                    Ok(_) => "different".into(),
                    Err(unfit) => unfit.reason(),
                };
                *verdicts.entry(verdict).or_default() += 1;
            }
        }
        assert!(verdicts["different"] >= 40 && verdicts["different"] + verdicts["same"] >= 70, "{verdicts:?}");
    });
}

#[test]
fn reflection_breaks_what_a_loop_relies_on_and_comes_only_when_asked_for() {
    const SUM: &str = "const point = { x: 1, twice() { return 2; } }, list = [1, 2]; let sum = 0;
        for (let i = 0; i < 4; i++) { sum += point.x + point.twice(); for (const item of list) sum = 2 * sum + item; }
        console.log(sum);";
    on_large_stack(|| {
        let (parent, mut dice) = (individual(SUM), Rng::with_seed(1));
        let mut children = |relation| -> Vec<_> {
            let sources = (0..600).map(|_| parent.edited(relation, 1, &parent.subject.program, &mut dice));
            sources.filter_map(|source| parent.child(&source).ok()).collect()
        };
        assert!(children(Relation::Mutant).iter().all(|child| !Openness::of(&child.subject.program).has_symbols));

        let fit = children(Relation::Reflective);
        assert!(fit.len() >= 480, "{}", fit.len());
        let differs = |child: &&Individual| child.subject.expected.stdout != parent.subject.expected.stdout;
        for edit in
            ["defineProperty(point, \"x\"", "setPrototypeOf", "Array.prototype[Symbol.iterator] =", "new Proxy("]
        {
            assert!(fit.iter().filter(differs).any(|child| child.source.contains(edit)), "{edit}");
        }
    });
}

#[test]
fn a_loop_gets_the_headers_that_lie_beside_it() {
    on_large_stack(|| {
        let (parent, mut dice) = (individual("for (let i = 0; i < 4; i++) console.log(i);"), Rng::with_seed(1));
        let mutants = (0..6000).map(|_| parent.edited(Relation::Mutant, 1, &parent.subject.program, &mut dice));
        let mutants: String = mutants.collect();
        for header in ["i <= 4; i++", "i < 5; i++", "i < 4; i--", "4 > i", "i = 4; i > 0; i--", "i < 4 + 42949672"] {
            assert!(mutants.contains(header), "{header}");
        }
    });
}

#[test]
fn the_kept_corpus_is_the_same_in_any_order() {
    let offers = [("long();", "a b c"), ("b();", "b"), ("a();", "a b"), ("longest();", "c"), ("b();", "d")];
    let keep = |offers: &[(&str, &str)]| {
        let mut kept = Kept::default();
        offers.iter().for_each(|(source, signals)| kept.offer(source, signals.split(' ').map(String::from)));
        kept
    };
    let whole = keep(&offers);
    assert_eq!(whole.programs(), ["a();", "b();", "long();"]);
    for cut in 0..offers.len() {
        let mut joined = keep(&offers[cut..]);
        joined.join(&keep(&offers[..=cut]));
        assert_eq!(joined, whole);
    }
}

#[test]
fn an_equivalent_variant_of_a_program_holds_its_package() {
    let workspace = crate::workspace::Workspace::new();
    std::fs::create_dir(workspace.path("node_modules")).unwrap();
    let package = "exports.sum = function () {
        var total = 0;
        for (var i = 0; i < arguments.length; i++) total += arguments[i];
        if (total < 0) throw new RangeError('never');
        return total;
    };";
    std::fs::write(workspace.path("node_modules/sum.js"), package).unwrap();
    std::fs::write(workspace.path("main.ts"), "import { sum } from 'sum'; console.log(sum(1, 2, 3));").unwrap();
    workspace.expect(
        "playfuzz gen --seed 1 --like main.ts > a.js && playfuzz gen --seed 2 --like main.ts > b.js",
        0,
        "",
    );
    assert_ne!(workspace.read("a.js"), workspace.read("b.js"));
    std::fs::remove_file(workspace.path("node_modules/sum.js")).unwrap();
    workspace.expect("echo 6 > a.out && echo 6 > b.out && playfuzz check a.js b.js --variant O2", 0, "2 agreed");
}
