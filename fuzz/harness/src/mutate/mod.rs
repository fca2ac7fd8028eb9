//! Mutants and equivalent variants of programs. `docs/mutation.md` describes them.
//!
//! [`breed`] edits a program and lets the oracle discard what has no answer. [`line`] does so for a few generations,
//! and follows the children that take the compiler somewhere new. A line starts from the [`corpus`], and the campaign
//! [keeps](kept) the smallest program for each novelty. All of it depends on a seed and the starting corpus alone.

pub mod alike;
pub mod breed;
mod constants;
pub mod corpus;
mod editor;
mod edits;
mod graft;
pub mod kept;
pub mod line;
pub mod screen;
mod survey;
mod tame;
mod tree;

/// Of five programs of a campaign, how many are mutants.
pub const USUAL_SHARE: u64 = 1;
pub const SHARE_WITH_CORPUS: u64 = 3;

/// Of five programs, which one descends from the best of many drills.
const PLACE_OF_DRILLS: u64 = 4;

/// A seed names a mutant by this bit, the highest that a JSON reader takes without rounding.
const MUTANT_BIT: u64 = 52;

/// Makes `share` of any five consecutive seeds those of mutants, and one more if the campaign `has_drills`.
pub fn mark_share(seed: u64, share: u64, has_drills: bool) -> u64 {
    seed | u64::from(seed % 5 < share || has_drills && is_drill_seed(seed)) << MUTANT_BIT
}

/// Of the seed of a mutant.
fn is_drill_seed(seed: u64) -> bool {
    seed % (1 << MUTANT_BIT) % 5 == PLACE_OF_DRILLS
}

pub fn is_mutant_seed(seed: u64) -> bool {
    seed >> MUTANT_BIT == 1
}

/// FNV-1a. It names files, so it must be the same in every build.
pub fn digest(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
