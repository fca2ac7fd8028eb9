//! What the harness and the fork server say to each other: arrays of native 64-bit words.
//!
//! A request is `[ACTION, operand, cpu_ms, stall_ms, memory_bytes, output_bytes, text_bytes]` and then that much text,
//! which is a list of C strings. The reply is one word: a wait status, an address, or one of the values below.

pub const REQUEST_WORDS: usize = 7;
pub const MAX_TEXT_BYTES: usize = 1 << 18;

/// Far from where Linux puts an executable, its heap and its mappings.
pub const IMAGE_ADDRESS: u64 = 0x2000_0000_0000;

/// Replace the loaded image by the one at this path. The operand says how many of its bytes are code.
pub const LOAD: u64 = 0;
/// Run the program of the loaded image whose descriptor is at the operand.
pub const RUN: u64 = 1;
/// The same, collecting at every allocation.
pub const RUN_STRESSED: u64 = 2;
/// Execute this path with these arguments.
pub const EXECUTE: u64 = 3;
/// Give the address of this symbol, or 0.
pub const FIND: u64 = 4;

pub const LOADED: i64 = 0;
pub const FAILED: i64 = -1;
/// The child used no processor time for `stall_ms`, and was killed.
pub const STALLED: i64 = -2;
