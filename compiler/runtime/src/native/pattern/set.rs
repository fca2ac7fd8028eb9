//! Sets of characters.

use alloc::vec::Vec;

pub const LAST: u32 = 0x10FFFF;

/// Inclusive ranges, in order, of which no two touch.
#[derive(Clone, Default, PartialEq)]
pub struct CharacterSet(Vec<(u32, u32)>);

impl CharacterSet {
    pub fn new(ranges: impl IntoIterator<Item = (u32, u32)>) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().collect();
        ranges.sort_unstable();
        ranges.dedup_by(|later, earlier| {
            let touches = later.0 <= earlier.1 + 1;
            earlier.1 = if touches { earlier.1.max(later.1) } else { earlier.1 };
            touches
        });
        Self(ranges)
    }

    pub fn of(character: u32) -> Self {
        Self([(character, character)].into())
    }

    pub fn all() -> Self {
        Self::default().complement()
    }

    pub fn digits() -> Self {
        Self::new([(0x30, 0x39)])
    }

    pub fn word() -> Self {
        Self::new([(0x30, 0x39), (0x41, 0x5A), (0x5F, 0x5F), (0x61, 0x7A)])
    }

    pub fn line_ends() -> Self {
        Self::new([(0xA, 0xA), (0xD, 0xD), (0x2028, 0x2029)])
    }

    pub fn spaces() -> Self {
        let single = [0x20, 0xA0, 0x1680, 0x202F, 0x205F, 0x3000, 0xFEFF].map(|space| (space, space));
        Self::new([(0x9, 0xD), (0x2000, 0x200A), (0x2028, 0x2029)].into_iter().chain(single))
    }

    pub fn ranges(&self) -> &[(u32, u32)] {
        &self.0
    }

    pub fn only(&self) -> Option<u32> {
        if let [(first, last)] = self.0[..] { (first == last).then_some(first) } else { None }
    }

    pub fn contains(&self, character: u32) -> bool {
        self.0.get(self.0.partition_point(|&(_, last)| last < character)).is_some_and(|&(first, _)| first <= character)
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::new(self.0.iter().chain(&other.0).copied())
    }

    pub fn complement(&self) -> Self {
        let starts = [0].into_iter().chain(self.0.iter().map(|&(_, last)| last + 1));
        let ends = self.0.iter().map(|&(first, _)| first).chain([LAST + 1]);
        Self(starts.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| (start, end - 1)).collect())
    }

    pub fn without(&self, other: &Self) -> Self {
        self.complement().union(other).complement()
    }
}
