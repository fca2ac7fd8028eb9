//! Mutants and equivalent variants of programs. `docs/mutation.md` describes them.
//!
//! [`breed`] edits a program and lets the oracle discard what has no answer. [`line`] does so for a few generations,
//! and follows the children that take the compiler somewhere new. A line starts from the [`corpus`], and the campaign
//! [keeps](kept) the smallest program for each novelty. All of it depends on a seed and the starting corpus alone.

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

/// FNV-1a. It names files, so it must be the same in every build.
pub fn digest(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
