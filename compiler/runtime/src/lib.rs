//! The runtime that playc links into every executable.

pub mod abi;
