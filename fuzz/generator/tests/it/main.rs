//! The generator's promises, checked on fixed seeds against the front end and the oracle.

mod files;
mod objects;
mod requests;

use std::collections::BTreeSet;
use std::path::Path;

use arbitrary::Unstructured;
use playc_oracle::{Ending, Fuel, Options, Outcome};
use playfuzz_generator::{Config, Dialect, Feature, Generated, drills, from_seed, generate};

const DIALECTS: [Dialect; 3] = [Dialect::Core, Dialect::Full, Dialect::Objects];

fn config(dialect: Dialect) -> Config {
    Config { dialect, ..Config::default() }
}

/// A longer search sets `GENERATOR_SEEDS`.
fn seeds(usual: u64) -> u64 {
    std::env::var("GENERATOR_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

fn random_bytes(seed: u64, length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..length).map(|_| random.u8(..)).collect()
}

fn from_bytes(bytes: &[u8], config: &Config) -> Generated {
    generate(&mut Unstructured::new(bytes), config)
}

/// Runs a program, which must parse, end, have one answer, and throw only if it says so.
fn run(Generated { source, features }: &Generated) -> Outcome {
    let program = playc_syntax::parse(Path::new("generated.js"), source).unwrap_or_else(|errors| panic!("{errors}"));
    let outcome = playc_oracle::run(&program, &Options::metered());
    let may_stop = features.contains(&Feature::UnsupportedOperations);
    let expected = if may_stop && matches!(outcome.ending, Ending::Unsupported(_)) {
        outcome.ending.clone()
    } else if features.contains(&Feature::UncaughtError) {
        Ending::Uncaught
    } else {
        Ending::Exit(0)
    };
    assert_eq!((&outcome.ending, outcome.ambiguity), (&expected, None), "{}\n{source}", outcome.stderr);
    outcome
}

fn median(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values[values.len() / 2]
}

#[test]
fn a_seed_gives_one_program_and_another_seed_another() {
    let programs = || (0..30).map(|seed| from_seed(seed, &config(Dialect::Full)).source);
    assert!(programs().eq(programs()));
    assert_eq!(programs().collect::<BTreeSet<_>>().len(), 30);
}

#[test]
fn any_bytes_give_a_program_that_ends() {
    let plain = [vec![], vec![7], vec![0; 400], vec![255; 400]];
    let random = (0..20).map(|seed| random_bytes(seed, 13 * seed as usize));
    for bytes in plain.into_iter().chain(random) {
        for dialect in DIALECTS {
            assert!(!run(&from_bytes(&bytes, &config(dialect))).stdout.is_empty());
        }
    }
}

#[test]
fn changing_a_byte_leaves_most_lines_alone() {
    let config = Config { lines: 10_000, ..Config::default() };
    let kept_percent = (0..40).map(|seed| {
        let mut bytes = random_bytes(seed, 168);
        let before = from_bytes(&bytes, &config).source;
        bytes[8 + 4 * seed as usize] ^= 1;
        let after = from_bytes(&bytes, &config).source;
        let lines: BTreeSet<_> = after.lines().collect();
        100 * before.lines().filter(|line| lines.contains(line)).count() / before.lines().count()
    });
    assert!(median(kept_percent) >= 75);
}

#[test]
fn programs_have_about_the_lines_asked_for() {
    for (lines, seeds) in [(20, 30), (120, 30), (1000, 3), (10_000, 1)] {
        let config = Config { lines, dialect: Dialect::Full };
        let found = median((0..seeds).map(|seed| from_seed(seed, &config).source.lines().count()));
        assert!(found.abs_diff(lines) <= 4 + lines / 20, "{found} lines for {lines}");
    }
}

#[test]
fn long_and_short_programs_run() {
    run(&from_seed(1, &Config { lines: 3000, dialect: Dialect::Full }));
    for seed in 0..20 {
        run(&from_seed(seed, &Config { lines: 20, dialect: Dialect::Core }));
    }
}

#[test]
fn campaigns_are_clean() {
    for dialect in DIALECTS {
        let outcomes: Vec<_> = (0..150).map(|seed| run(&from_seed(seed, &config(dialect)))).collect();
        let total = |measure: fn(&Outcome) -> usize| outcomes.iter().map(measure).sum::<usize>();
        let percent = |holds: fn(&&Outcome) -> bool| 100 * outcomes.iter().filter(holds).count() / outcomes.len();
        assert!(100 * total(|outcome| outcome.statements_executed) >= 75 * total(|outcome| outcome.statements));
        assert!(percent(|outcome| outcome.ending == Ending::Uncaught) < 6);
        // Reflection is library code, whose steps count too.
        let most_slow = if dialect == Dialect::Objects { 8 } else { 2 };
        let slow = percent(|outcome| outcome.fuel_used.steps > 50_000);
        assert!(slow <= most_slow, "{slow}% of {dialect:?}");
    }
}

#[test]
fn each_dialect_uses_all_its_features_and_no_others() {
    for dialect in DIALECTS {
        let used: BTreeSet<_> = (0..700).flat_map(|seed| from_seed(seed, &config(dialect)).features).collect();
        let expected: BTreeSet<_> = Feature::ALL.iter().copied().filter(|feature| feature.is_in(dialect)).collect();
        assert_eq!(Vec::from_iter(used.symmetric_difference(&expected)), Vec::<&Feature>::new());
    }
}

/// A campaign skips a drill that it cannot use, so only this shows a broken rule.
#[test]
fn drills_parse_and_most_have_one_answer() {
    let fuel = Some(Fuel { steps: 300_000, ..Fuel::DEFAULT });
    let parse = |source: String| {
        playc_syntax::parse(Path::new("drills.js"), &source).unwrap_or_else(|errors| panic!("{errors}\n{source}"))
    };
    let programs: Vec<_> = (0..seeds(400)).map(drills).map(parse).collect();
    let outcomes =
        programs.iter().take(30).map(|program| playc_oracle::run(program, &Options { fuel, ..Options::default() }));
    let usable = outcomes.filter(|outcome| outcome.ending.status().is_some() && outcome.ambiguity.is_none());
    assert!(usable.count() >= 24);
}

#[test]
fn escape_analysis_and_threads_get_their_share() {
    let programs: Vec<_> = (0..300).map(|seed| from_seed(seed, &Config::default())).collect();
    for (feature, percents) in [
        (Feature::FrameObjects, 45..75),
        (Feature::ShortLivedObjects, 45..75),
        (Feature::LocalLocks, 20..45),
        (Feature::Parallel, 6..14),
    ] {
        let percent = programs.iter().filter(|program| program.features.contains(&feature)).count() / 3;
        assert!(percents.contains(&percent), "{} in {percent}%", feature.name());
    }
}

#[test]
fn programs_are_printed_and_parsed_back_to_the_same_tree() {
    let parse = |text: &str| playc_syntax::parse(Path::new("generated.js"), text).unwrap();
    for seed in 0..100 {
        let program = parse(&from_seed(seed, &config(Dialect::Full)).source);
        assert!(parse(&playc_syntax::print(&program)) == program, "seed {seed}");
    }
}
