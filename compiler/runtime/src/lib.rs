//! The runtime that playc links into every executable.
//!
//! The build script compiles this crate with `cfg(embedded)`, which makes it the runtime itself. As a library it holds
//! the result, and the [`abi`] that generated code must follow.

#![cfg_attr(embedded, no_std)]

#[macro_use]
pub mod abi;

#[cfg(any(embedded, clippy))]
extern crate alloc;
#[cfg(any(embedded, clippy))]
#[expect(unsafe_code, reason = "the runtime manages memory, threads and the process")]
mod native;

/// An x86-64 ELF object file, position independent, that needs libc and libm. Each function has its own section, so
/// `--gc-sections` drops those that a program does not reach.
#[cfg(not(embedded))]
pub const OBJECT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runtime.o"));
