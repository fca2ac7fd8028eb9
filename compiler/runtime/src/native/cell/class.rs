//! The sizes that cells come in.

use crate::abi::MAX_INLINE_SIZE;

const INLINE_CLASSES: usize = MAX_INLINE_SIZE as usize / 8 + 1;
const MEDIUM_SIZES: [u16; 20] = [
    320, 384, 448, 544, 680, 816, 1056, 1304, 1560, 1816, 2184, 2728, 3272, 4096, 4680, 5456, 6552, 8192, 10920, 16384,
];
pub const CLASS_COUNT: usize = INLINE_CLASSES + MEDIUM_SIZES.len();

/// Nothing, for a size that takes whole blocks.
pub fn class_of(size: usize) -> Option<usize> {
    if size <= MAX_INLINE_SIZE as usize {
        return Some(size.div_ceil(8));
    }
    MEDIUM_SIZES.iter().position(|&medium| size <= medium.into()).map(|index| INLINE_CLASSES + index)
}

pub fn class_size(class: usize) -> usize {
    class.checked_sub(INLINE_CLASSES).map_or(class * 8, |index| MEDIUM_SIZES[index].into())
}
