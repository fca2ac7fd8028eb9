//! The elements of typed arrays, as bytes with the lowest first.

use playc_syntax::TypedKind::{self, *};

use super::number::to_uint32;

pub fn size(kind: TypedKind) -> usize {
    match kind {
        Int8 | Uint8 | Uint8Clamped => 1,
        Int16 | Uint16 => 2,
        Int32 | Uint32 | Float32 => 4,
        Float64 => 8,
    }
}

/// The element at the start of `memory`.
pub fn load(kind: TypedKind, memory: &[u8]) -> f64 {
    let bits = memory[..size(kind)].iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
    match kind {
        Int8 => (bits as i8).into(),
        Int16 => (bits as i16).into(),
        Int32 => (bits as i32).into(),
        Uint8 | Uint8Clamped | Uint16 | Uint32 => bits as f64,
        Float32 => f32::from_bits(bits as u32).into(),
        Float64 => f64::from_bits(bits),
    }
}

pub fn store(kind: TypedKind, memory: &mut [u8], number: f64) {
    let bits = match kind {
        Int8 | Uint8 | Int16 | Uint16 | Int32 | Uint32 => to_uint32(number).into(),
        Uint8Clamped => (number.round_ties_even() as u8).into(),
        Float32 => (number as f32).to_bits().into(),
        Float64 => number.to_bits(),
    };
    memory[..size(kind)].copy_from_slice(&bits.to_le_bytes()[..size(kind)]);
}
