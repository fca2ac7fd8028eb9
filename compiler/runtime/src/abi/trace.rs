//! The trace that a program with probes leaves, from which the harness tells where its machine code goes wrong.
//!
//! ```text
//! push operand; push $(number * 16 + Ask); call PROBE_STUB; lea 16(%rsp),%rsp
//! ```
//!
//! The stub preserves every register and the flags. It adds two words to the file that [`Descriptor::trace`] names:
//! the probe's number, which is never zero, and the answer.
//!
//! [`Descriptor::trace`]: super::Descriptor::trace

use super::{TAG_COUNT, TAG_OBJECT, TAG_SHIFT, TAG_SPECIAL, TAG_STRING, finish_hash};

pub const PROBE_STUB: &str = "play_probe_stub";

/// The size of the file. A program that fills it exits.
pub const BYTES: usize = 64 << 20;

#[repr(u8)]
#[derive(Clone, Copy)]
pub enum Ask {
    /// The operand itself.
    Word,
    /// Nothing. It notes what the registers hold.
    Registers,
    /// The registers that have changed since: bit `n` for general register `n`, and bit `16 + n` for `xmm n`.
    Changes,
    /// The operand is boxed. A string gives its [`string_word`], a freed object no answer, and the rest themselves.
    Boxed,
    /// The same for a raw pointer.
    String,
    Object,
    /// Nothing. The operand becomes the subject of the questions below, until the last of them.
    BoxedSubject,
    Subject,
    /// The [`digest`] of its slots.
    Slots,
    /// The [`digest`] of its elements, if it has at most [`MOST_ELEMENTS`]; otherwise their number.
    Elements,
    /// 1 if it is old and points to a young cell, and the collector has not heard of that.
    Barrier,
}

/// The answer about a subject that is no object, and that of a probe which crashed.
pub const NO_ANSWER: u64 = u64::MAX;
pub const MOST_ELEMENTS: usize = 256;
const MOST_UNITS: usize = 4096;

/// The low bits of the length and, unless it is long, the hash in the low half.
pub fn string_word(length: usize, hash: impl FnOnce() -> u32) -> u64 {
    TAG_STRING << TAG_SHIFT | u64::from(length as u16) << 32 | u64::from(if length <= MOST_UNITS { hash() } else { 0 })
}

/// Takes boxed values, with a [`string_word`] for each string. All objects count as alike, and so do all NaNs.
pub fn digest(values: impl IntoIterator<Item = u64>) -> u64 {
    let plain = |value: u64| match value >> TAG_SHIFT {
        TAG_OBJECT => TAG_OBJECT,
        tag if tag.wrapping_sub(TAG_SPECIAL) >= TAG_COUNT && f64::from_bits(value).is_nan() => f64::NAN.to_bits(),
        _ => value,
    };
    values.into_iter().fold(0, |state, value| (state << 32 | u64::from(finish_hash(state ^ plain(value)))) >> 1)
}
