//! Programs about the object model, and that the others keep clear of it.

use std::path::Path;

use playc_syntax::Openness;
use playfuzz_generator::{
    Audience, Config, Dialect, Feature, Generated, Request, drills, from_seed, object_drills, workout,
};

use crate::{run, seeds};

const SHORT: Config = Config { lines: 30, dialect: Dialect::Objects };

fn openness(source: &str) -> Openness {
    Openness::of(&playc_syntax::parse(Path::new("generated.js"), source).unwrap_or_else(|errors| panic!("{errors}")))
}

fn share(count: u64, holds: impl Fn(u64) -> bool) -> u64 {
    100 * (0..count).filter(|&seed| holds(seed)).count() as u64 / count
}

#[test]
fn other_programs_stay_cheap_to_compile() {
    // A few have both a `new` of an unknown class and a function that might be taken for one.
    assert_eq!(share(500, |seed| openness(&from_seed(seed, &Config::default()).source).has_symbols), 0);
    assert!(share(300, |seed| openness(&drills(seed)).has_symbols) <= 1);
}

#[test]
fn most_programs_reflect_and_others_only_have_symbols() {
    let of_seed = |seed| openness(&from_seed(seed, &SHORT).source);
    let reflecting = share(300, |seed| of_seed(seed).reflects);
    assert!((50..75).contains(&reflecting), "{reflecting}");
    assert!(share(300, |seed| of_seed(seed).has_symbols && !of_seed(seed).reflects) >= 20);
}

#[test]
fn no_program_reflects_without_the_features_that_do() {
    let request = Request::new(SHORT).without(Feature::ALL.iter().copied().filter(|feature| feature.reflects()));
    for seed in 0..seeds(200) {
        let source = request.program(seed).source;
        assert!(!openness(&source).reflects, "{source}");
    }
}

#[test]
fn drills_about_objects_all_have_one_answer() {
    for seed in 0..seeds(200) {
        run(&Generated { source: object_drills(seed), features: Vec::new() });
    }
}

#[test]
fn workouts_all_have_one_answer() {
    for seed in 0..seeds(40) {
        assert!(!run(&Generated { source: workout(seed), features: Vec::new() }).stdout.is_empty());
    }
}

#[test]
fn other_engines_get_them_too() {
    for seed in 0..seeds(40) {
        assert!(run(&Request::new(SHORT).audience(Audience::Engine).program(seed)).stdout.is_ascii());
    }
}
