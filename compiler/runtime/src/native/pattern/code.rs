//! A compiled pattern: a header, instructions and sets, in words of 32 bits.
//!
//! An instruction is a word and its operands. A *set* is the place of a bitmap of the first 256 characters, which a count
//! and the ranges of the others follow. A *register* holds a capture, or what a loop or a lookaround has to remember.

/// In a register, and in place of a set.
pub const NOWHERE: u32 = u32::MAX;

/// The places in the header. A word that is no Latin-1 comes first, so that the string of the code is wide.
pub mod header {
    pub const READS_POINTS: usize = 1;
    /// It is tried at one place only.
    pub const STAYS: usize = 2;
    pub const REGISTERS: usize = 3;
    /// The set that every match begins with, if there is one.
    pub const FIRST: usize = 4;
    pub const LENGTH: usize = 5;
}

/// The instructions, with their operands.
pub mod op {
    /// `character`
    pub const CHARACTER: u32 = 0;
    /// `set`
    pub const SET: u32 = 1;
    /// `set`: the same for the character before.
    pub const SET_BEHIND: u32 = 2;
    /// `set, fewest, most, set that must follow`: takes as many as it can, and gives them back one by one.
    pub const RUN: u32 = 3;
    /// `set, fewest, most`: the same, where giving one back could not help.
    pub const WHOLE_RUN: u32 = 4;
    /// `alternative, set`: goes on, and to the alternative if that fails or cannot begin with what comes next.
    pub const FORK: u32 = 5;
    /// `target`
    pub const JUMP: u32 = 6;
    /// `register`: notes the position.
    pub const SAVE: u32 = 7;
    /// `first register, end, value`
    pub const FILL: u32 = 8;
    /// `counter, bound, target`
    pub const IF_BELOW: u32 = 9;
    pub const IF_REACHED: u32 = 10;
    /// `counter, fewest`: counts a turn. One beyond the fewest fails if it is where the next register says it began.
    pub const COUNT: u32 = 11;
    /// `register, target`: begins a lookaround, which goes to the target if it fails.
    pub const LOOK: u32 = 12;
    /// `register`: forgets the lookaround's alternatives, and goes back to where it began.
    pub const ACCEPT: u32 = 13;
    pub const FAIL: u32 = 14;
    pub const START: u32 = 15;
    pub const END: u32 = 16;
    pub const LINE_START: u32 = 17;
    pub const LINE_END: u32 = 18;
    /// `set, whether it is negative`
    pub const BOUNDARY: u32 = 19;
    /// `register, whether it ignores case, whether it goes backward`
    pub const REFERENCE: u32 = 20;
    pub const MATCH: u32 = 21;
}

#[derive(Clone, Copy)]
pub struct Code<'a>(&'a [[u16; 2]]);

impl<'a> Code<'a> {
    pub fn new(units: &'a [u16]) -> Self {
        Self(units.as_chunks().0)
    }

    #[inline(always)]
    pub fn word(self, place: usize) -> u32 {
        let [low, high] = self.0[place];
        u32::from(low) | u32::from(high) << 16
    }

    #[inline(always)]
    pub fn operands<const N: usize>(self, instruction: usize) -> [u32; N] {
        let words: &[[u16; 2]; N] = self.0[instruction + 1..].first_chunk().expect("it has its operands");
        words.map(|[low, high]| u32::from(low) | u32::from(high) << 16)
    }

    #[inline(always)]
    pub fn contains(self, set: u32, character: u32) -> bool {
        if character < 256 {
            return self.word((set + character / 32) as usize) >> (character % 32) & 1 != 0;
        }
        self.ranges_contain(set as usize + 8, character)
    }

    fn ranges_contain(self, place: usize, character: u32) -> bool {
        let (mut low, mut high) = (0, self.word(place) as usize);
        while low < high {
            let middle = (low + high) / 2;
            match self.operands(place + 2 * middle) {
                [first, _] if character < first => high = middle,
                [_, last] if character > last => low = middle + 1,
                _ => return true,
            }
        }
        false
    }
}
