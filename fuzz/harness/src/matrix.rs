//! The variants that a program is run under.

use fastrand::Rng;
use playc::internals::tuning::all_thresholds;
use playc_oracle::Fuel;

use crate::subject::Subject;
use crate::variant::{BUDGETS, Engine, Setup, Variant};

/// A dearer test that only some programs of a campaign get.
pub struct Extra {
    pub name: &'static str,
    one_in: u32,
    /// Whether it is affordable for a program that cost the oracle this much.
    affords: fn(Fuel) -> bool,
    variants: fn(&Setup, &mut Rng) -> Vec<Variant>,
}

pub const EXTRAS: &[Extra] = &[
    Extra { name: "checked", one_in: 8, affords: |_| true, variants: |setup, _| vec![checked(setup.optimized())] },
    Extra {
        name: "collector stress",
        one_in: 1,
        affords: |used| used.bytes < 1 << 20,
        variants: |setup, _| [setup.unoptimized(), setup.optimized()].map(|each| each.on(Engine::Stress)).into(),
    },
    Extra {
        name: "graph interpreter",
        one_in: 16,
        affords: |used| used.steps < Fuel::DEFAULT.steps,
        variants: |setup, _| after_each_pass(setup),
    },
    Extra { name: "stamps", one_in: 1, affords: |used| used.steps < Fuel::DEFAULT.steps, variants: after_some_passes },
    Extra { name: "random schedule", one_in: 4, affords: |_| true, variants: |setup, dice| vec![random(setup, dice)] },
    Extra {
        name: "executable",
        one_in: 64,
        affords: |_| true,
        variants: |setup, _| vec![setup.optimized().on(Engine::Executable)],
    },
    Extra { name: "small thresholds", one_in: 2, affords: |_| true, variants: with_small_thresholds },
];

pub struct Matrix {
    /// The simplest come first, so that the first to fail says the most.
    pub variants: Vec<Variant>,
    pub extras: Vec<&'static str>,
}

impl Matrix {
    /// The seed chooses the extras.
    pub fn sampled(setup: &Setup, subject: &Subject, seed: u64) -> Self {
        Self::new(setup, subject, Rng::with_seed(!seed), |extra, dice| dice.u32(..extra.one_in) == 0)
    }

    /// With every extra.
    pub fn complete(setup: &Setup, subject: &Subject) -> Self {
        Self::new(setup, subject, Rng::with_seed(0), |_, _| true)
    }

    fn new(setup: &Setup, subject: &Subject, mut dice: Rng, wants: fn(&Extra, &mut Rng) -> bool) -> Self {
        let optimized = setup.optimized();
        let mut variants = vec![setup.oracle(), setup.unoptimized(), optimized.clone()];
        let without = |left_out: &str| optimized.clone().keeping(|name| name != left_out);
        variants.extend(optimized.pass_names().into_iter().map(without));
        let mut extras = Vec::new();
        for extra in EXTRAS {
            if wants(extra, &mut dice) && (extra.affords)(subject.outcome.fuel_used) {
                variants.extend((extra.variants)(setup, &mut dice));
                extras.push(extra.name);
            }
        }
        variants.extend(setup.against.as_ref().map(|_| setup.unoptimized().on(Engine::External)));
        Self { variants, extras }
    }
}

pub fn checked(mut variant: Variant) -> Variant {
    variant.settings.checked = true;
    variant
}

/// The graph interpreter on the graph as built, and after each step of `-O2`.
fn after_each_pass(setup: &Setup) -> Vec<Variant> {
    let whole = checked(setup.optimized()).on(Engine::Graph);
    (0..=whole.passes.len()).map(|count| Variant { passes: whole.passes[..count].into(), ..whole.clone() }).collect()
}

/// The graph interpreter after every eighth step. These variants travel with `-O2`, so they cost no passes.
fn after_some_passes(setup: &Setup, dice: &mut Rng) -> Vec<Variant> {
    const STRIDE: usize = 8;
    let whole = setup.optimized().on(Engine::Graph);
    let counts = (dice.usize(1..=STRIDE)..=whole.passes.len()).step_by(STRIDE);
    counts.map(|count| Variant { passes: whole.passes[..count].into(), ..whole.clone() }).collect()
}

/// Some of the steps of `-O2`, perhaps shuffled within their phases, with thresholds from zero to eight times the usual.
pub fn random(setup: &Setup, dice: &mut Rng) -> Variant {
    let mut variant = setup.optimized();
    let share = dice.u8(1..=4);
    variant.passes.retain(|_| dice.u8(..4) < share);
    if dice.bool() {
        dice.shuffle(&mut variant.passes);
    }
    variant.passes.sort_by_key(|pass| pass.phase);
    for threshold in *BUDGETS {
        variant.settings.tuning.set(threshold, threshold.usual * [0, 1, 2, 4, 4, 8, 16, 32][dice.usize(..8)] / 4);
    }
    variant.settings.checked = dice.u8(..4) == 0;
    variant
}

/// `-O0` and `-O2` with some thresholds so low that a small program takes the paths of a large one. With all of them
/// low, little would be optimized, so each draw lowers a share.
pub fn with_small_thresholds(setup: &Setup, dice: &mut Rng) -> Vec<Variant> {
    let mut tuning = setup.optimized().settings.tuning;
    let one_in = [2, 4, 8][dice.usize(..3)];
    for &threshold in all_thresholds() {
        if dice.u8(..one_in) == 0 {
            let size = [0, 0, 1, 2, 2, 3, 4, threshold.usual / 4][dice.usize(..8)];
            tuning.set(threshold, size.clamp(*threshold.range.start(), threshold.usual));
        }
    }
    let mut variants = vec![setup.optimized()];
    if dice.u8(..4) == 0 {
        variants.insert(0, setup.unoptimized());
    }
    variants.iter_mut().for_each(|variant| variant.settings.tuning = tuning.clone());
    variants
}
