//! Random choices.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

#[derive(Clone)]
pub(crate) struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn word(&mut self) -> u64 {
        self.0.u64(..)
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        self.0.usize(low..=high)
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.0.u32(..100) < chance
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.0.usize(..options.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
    }

    /// `None` if every weight is zero.
    pub fn weighted<T: Copy>(&mut self, options: &[(T, u32)]) -> Option<T> {
        let total: u32 = options.iter().map(|(_, weight)| weight).sum();
        let mut ticket = self.0.u32(..total.max(1));
        options.iter().find_map(|&(option, weight)| {
            let won = ticket < weight;
            ticket = ticket.wrapping_sub(weight);
            won.then_some(option)
        })
    }
}

/// A random number that depends on `salt` and `text` alone.
pub(crate) fn score(salt: u64, text: &str) -> u64 {
    Dice::new(salt ^ FxBuildHasher.hash_one(text)).word()
}
