//! The operations that may throw, or run code of the program.

pub mod binary;
pub mod cache;
pub mod call;
pub mod convert;
pub mod copy;
pub mod define;
pub mod keyed;
mod property;
mod read;
mod trap;
