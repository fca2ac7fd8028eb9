//! Drills: programs that are quick to compile, and dense in chances for a compiler to go wrong.

use crate::dice::Dice;
use crate::generator::Generator;
use crate::scope::BindingKind;
use crate::types::Type;
use crate::{Config, Dialect, Feature, Request, twin};

/// They share the fixed cost of a compilation and a run.
const FRAMES_IN_A_PROGRAM: usize = 3;
const EPISODES_IN_A_PROGRAM: usize = 2;

/// A program of a few drills, for playc alone. Unlike the others, it may stop as unsupported, race or never end.
pub fn drills(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let mut generator = Generator::new(dice.word(), &Request::new(Config::default()));
    generator.swarm.level(&[
        Feature::ArithmeticIdentities,
        Feature::BitwiseIdentities,
        Feature::BooleanIdentities,
        Feature::ConstantDivision,
        Feature::EdgeValues,
    ]);
    let mut write = |symbol: &str, parameters: &[&str]| {
        generator.begin_item(dice.word(), u32::MAX);
        generator.room = usize::MAX;
        generator.nested(|this| {
            parameters.iter().for_each(|name| this.declare(name, Type::Num, BindingKind::Constant));
            this.symbol(symbol, 0)
        })
    };
    let mut parts: Vec<_> = (0..FRAMES_IN_A_PROGRAM).map(|_| write("drill", &["y", "x"])).collect();
    parts.extend(seed.is_multiple_of(2).then(|| write("closing", &[])));
    twin::javascript(&Vec::from_iter(generator.helpers.into_values().chain(parts)).join("\n"))
}

/// A program of a few episodes about the object model, and nothing else.
pub fn object_drills(seed: u64) -> String {
    about_objects(seed, EPISODES_IN_A_PROGRAM, Generator::episode)
}

/// A program that puts patterns, coroutines, properties or arrays through many cases.
pub fn workout(seed: u64) -> String {
    about_objects(seed, 1, |generator| {
        generator.room = usize::MAX;
        let allowed = |feature: &Feature| feature.is_of_object_model() && !generator.swarm.banned.contains(feature);
        generator.swarm.level(&Vec::from_iter(Feature::ALL.iter().copied().filter(allowed)));
        generator.choose_by("workout", |_, section| section.weight).map(|choice| generator.apply(choice, 1))
    })
}

fn about_objects(seed: u64, count: usize, part: fn(&mut Generator) -> Option<String>) -> String {
    let mut dice = Dice::new(seed);
    let request = Request::new(Config { dialect: Dialect::Objects, ..Config::default() });
    let mut generator = Generator::new(dice.word(), &request);
    let write = |_| {
        generator.begin_item(dice.word(), u32::MAX);
        generator.without_banned(|this| part(this).unwrap_or_default())
    };
    let parts: Vec<_> = (0..count).filter_map(write).collect();
    twin::javascript(&Vec::from_iter(generator.helpers.into_values().chain(parts)).join("\n"))
}
