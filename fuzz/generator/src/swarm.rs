//! Swarm testing: each program draws its own features, weights and operators.
//!
//! Programs that use everything all look alike. One that has only shifts and loops, or no printing between its
//! stores, reaches states that the average program never does.

use crate::dice::{Dice, score};
use crate::{Dialect, Feature, Request};

/// Idioms that a campaign needs in a known share of its programs, in percent.
const QUOTAS: [(Feature, u32); 8] = [
    (Feature::FrameObjects, 55),
    (Feature::ShortLivedObjects, 50),
    (Feature::EdgeRanges, 40),
    (Feature::IrregularLoops, 30),
    (Feature::HostileCalls, 50),
    (Feature::LocalLocks, 25),
    (Feature::Parallel, 10),
    (Feature::AllocationChurn, 4),
];

/// These give a program a second form to check, and modules keep statements from sharing variables.
const OTHER_FORMS: [Feature; 4] = [Feature::TypeSyntax, Feature::Enums, Feature::ParameterProperties, Feature::Modules];

/// Of the programs about the object model, the percentage that may reflect. The others test what playc settles for a
/// whole program that does not.
const REFLECTING_PERCENT: u32 = 67;

/// The weight of what belongs to no feature.
const NEUTRAL_WEIGHT: u32 = 3;

#[derive(Clone)]
pub(crate) struct Swarm {
    pub dialect: Dialect,
    /// The features that must not appear.
    pub banned: Vec<Feature>,
    /// How deep operators nest in a statement.
    pub expression_depth: usize,
    /// The features whose quota this program helps to fill.
    pub agenda: Vec<Feature>,
    /// It has one statement that is far larger than the rest.
    pub is_large: bool,
    pub ends_in_error: bool,
    /// It ends by replacing a built-in, or with what is unsupported.
    pub has_closing: bool,
    weights: Vec<u32>,
    salt: u64,
    /// How many in four of the rules and operators this program favours.
    favoured_quarters: u64,
}

impl Swarm {
    pub fn draw(dice: &mut Dice, request: &Request) -> Self {
        let share = *dice.pick(&[50, 65, 80, 100]);
        let mut weight = |feature: &Feature| {
            let weight = *dice.pick(&[1, 2, 2, 3, 3, 4, 4, 10]);
            let is_rare = OTHER_FORMS.contains(feature) && dice.percent(60);
            if dice.percent(share) && !is_rare && request.allows(*feature) { weight } else { 0 }
        };
        let weights = Feature::ALL.iter().filter(|feature| !feature.is_of_object_model()).map(&mut weight).collect();
        let mut agenda: Vec<_> = QUOTAS.iter().filter(|quota| dice.percent(quota.1)).map(|quota| quota.0).collect();
        agenda.retain(|&feature| request.allows(feature));
        dice.shuffle(&mut agenda);
        let is_banned = |feature: &Feature| request.bans(*feature) && !feature.is_of_object_model();
        let mut swarm = Self {
            dialect: request.config.dialect,
            banned: Feature::ALL.iter().copied().filter(is_banned).collect(),
            expression_depth: *dice.pick(&[1, 2, 2, 2, 3]),
            agenda,
            is_large: dice.percent(12),
            ends_in_error: dice.percent(3) && request.allows(Feature::UncaughtError),
            has_closing: dice.percent(7),
            weights,
            salt: dice.word(),
            favoured_quarters: *dice.pick(&[1, 2, 4, 4]),
        };
        swarm.weights.resize(Feature::ALL.len(), 0);
        if swarm.dialect == Dialect::Objects {
            swarm.draw_object_model(dice, request);
        }
        swarm
    }

    /// Few features at a time, since each that a program mentions takes some of the compiler's proofs from all of it.
    fn draw_object_model(&mut self, dice: &mut Dice, request: &Request) {
        let (may_reflect, share) = (dice.percent(REFLECTING_PERCENT), *dice.pick(&[25, 50, 100]));
        for &feature in Feature::ALL.iter().filter(|feature| feature.is_of_object_model()) {
            if request.bans(feature) || feature.reflects() && !may_reflect {
                self.banned.push(feature);
            } else if dice.percent(share) {
                self.weights[feature as usize] = if feature.reflects() { 4 } else { 2 };
            }
        }
        // Any array may then get an accessor for an element, which playc does not print.
        if self.weight(Some(Feature::Descriptors)) > 0 {
            self.weights[Feature::ObjectPrinting as usize] = 0;
        }
    }

    pub fn weight(&self, feature: Option<Feature>) -> u32 {
        feature.map_or(NEUTRAL_WEIGHT, |feature| self.weights[feature as usize])
    }

    /// Gives these features the weight of what belongs to none.
    pub fn level(&mut self, features: &[Feature]) {
        features.iter().for_each(|&feature| self.weights[feature as usize] = NEUTRAL_WEIGHT);
    }

    /// Whether the dialect has a feature, whatever its weight in this program.
    pub fn has(&self, feature: Option<Feature>) -> bool {
        feature.is_none_or(|feature| feature.is_in(self.dialect))
    }

    /// Dice for something that is the same wherever the program first needs it.
    pub fn dice_for(&self, name: &str) -> Dice {
        Dice::new(score(self.salt, name))
    }

    /// One of `options`, most often one that this program favours.
    pub fn pick<'a, T>(&self, dice: &mut Dice, options: &'a [T], text: impl Fn(&T) -> &str) -> &'a T {
        let tries: [&T; 4] = std::array::from_fn(|_| dice.pick(options));
        let is_favoured = |option: &&T| score(self.salt, text(option)) % 4 < self.favoured_quarters;
        tries.into_iter().find(is_favoured).unwrap_or(tries[0])
    }
}
