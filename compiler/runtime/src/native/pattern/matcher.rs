//! Runs [code](super::code) by backtracking. What it may have to undo or try again lies on a *trail*, not on the stack.

use super::code::{Code, NOWHERE, header, op};
use super::reader::paired;
use super::unicode::canonical;
use crate::native::thread::MatchMemory;

// An entry of the trail is one of these, or else `[instruction, position, earliest position]`: a way to go on. The
// two positions differ for a run, which has characters left to give back.

/// `[UNDO, register, value]`
const UNDO: u32 = u32::MAX;

/// What is read between the halves of a pair, where V8 tries to match too. It is in no set.
const HALF: u32 = 0x11_0000;

struct Matcher<'a, Unit> {
    code: Code<'a>,
    text: &'a [Unit],
    reads_points: bool,
    memory: &'a mut MatchMemory,
}

/// Leaves the captures in the registers.
pub fn search<Unit: Copy + Into<u32>>(code: Code, text: &[Unit], from: usize, memory: &mut MatchMemory) -> bool {
    memory.registers.clear();
    memory.registers.resize(code.word(header::REGISTERS) as usize, NOWHERE);
    memory.trail.clear();
    let reads_points = size_of::<Unit>() > 1 && code.word(header::READS_POINTS) != 0;
    let (first, stays) = (code.word(header::FIRST), code.word(header::STAYS) != 0);
    let mut matcher = Matcher { code, text, reads_points, memory };
    let mut start = from - usize::from(matcher.splits_pair(from));
    loop {
        let next = matcher.after(start);
        if (first == NOWHERE || next.is_some_and(|(character, _)| code.contains(first, character)))
            && let Some(end) = matcher.run(start)
        {
            matcher.memory.registers[..2].copy_from_slice(&[start as u32, end as u32]);
            return true;
        }
        if stays && start == from || next.is_none() {
            return false;
        }
        start += 1;
    }
}

fn ends_line(neighbour: Option<(u32, usize)>) -> bool {
    neighbour.is_none_or(|(character, _)| matches!(character, 0xA | 0xD | 0x2028 | 0x2029))
}

impl<Unit: Copy + Into<u32>> Matcher<'_, Unit> {
    /// The character after a position, and the position after that.
    #[inline(always)]
    fn after(&self, position: usize) -> Option<(u32, usize)> {
        let unit = if self.splits_pair(position) { HALF } else { (*self.text.get(position)?).into() };
        let pair = self.reads_pairs().then(|| paired(unit, (*self.text.get(position + 1)?).into())).flatten();
        Some(pair.map_or((unit, position + 1), |point| (point, position + 2)))
    }

    #[inline(always)]
    fn before(&self, position: usize) -> Option<(u32, usize)> {
        let unit = if self.splits_pair(position) { HALF } else { (*self.text.get(position.checked_sub(1)?)?).into() };
        let pair = self.reads_pairs().then(|| paired(self.text[position.checked_sub(2)?].into(), unit)).flatten();
        Some(pair.map_or((unit, position - 1), |point| (point, position - 2)))
    }

    #[inline(always)]
    fn splits_pair(&self, position: usize) -> bool {
        let around = self.text.get(position.wrapping_sub(1)..position + 1).filter(|_| self.reads_pairs());
        around.is_some_and(|units| paired(units[0].into(), units[1].into()).is_some())
    }

    #[inline(always)]
    fn reads_pairs(&self) -> bool {
        size_of::<Unit>() > 1 && self.reads_points
    }

    /// The position beyond a neighbour that is in the set.
    #[inline(always)]
    fn past(&self, neighbour: Option<(u32, usize)>, set: u32) -> Option<usize> {
        neighbour.filter(|&(character, _)| self.code.contains(set, character)).map(|(_, beyond)| beyond)
    }

    #[inline(always)]
    fn may_begin(&self, position: usize, set: u32) -> bool {
        set == NOWHERE || self.past(self.after(position), set).is_some()
    }

    #[inline(always)]
    fn set_register(&mut self, register: u32, value: u32) {
        let old = core::mem::replace(&mut self.memory.registers[register as usize], value);
        if old != value {
            self.memory.trail.push([UNDO, register, old]);
        }
    }

    fn register(&self, register: u32) -> u32 {
        self.memory.registers[register as usize]
    }

    /// Where a match from here ends. Without one, the registers are as they were.
    #[inline(never)]
    fn run(&mut self, start: usize) -> Option<usize> {
        let (mut place, mut position) = (header::LENGTH, start);
        loop {
            let instruction = self.code.word(place);
            if instruction == op::MATCH {
                return Some(position);
            }
            (place, position) = match self.step(instruction, place, position) {
                Some(next) => next,
                None => self.backtrack()?,
            };
        }
    }

    #[inline(always)]
    fn step(&mut self, instruction: u32, place: usize, position: usize) -> Option<(usize, usize)> {
        let code = self.code;
        let stay_if = |holds: bool, length: usize| holds.then_some((place + length, position));
        let jump_if = |holds: bool, target: u32| Some((if holds { target as usize } else { place + 4 }, position));
        match instruction {
            op::CHARACTER => self
                .after(position)
                .filter(|&(character, _)| character == code.word(place + 1))
                .map(|(_, end)| (place + 2, end)),
            op::SET => Some((place + 2, self.past(self.after(position), code.word(place + 1))?)),
            op::SET_BEHIND => Some((place + 2, self.past(self.before(position), code.word(place + 1))?)),
            op::WHOLE_RUN => Some((place + 4, self.longest_run(code.operands(place), position)?.1)),
            op::RUN => {
                let (earliest, end) = self.longest_run(code.operands(place), position)?;
                self.give_back(place + 5, end, earliest)
            }
            op::FORK => {
                let [alternative, set] = code.operands(place);
                if !self.may_begin(position, set) {
                    return Some((alternative as usize, position));
                }
                self.memory.trail.push([alternative, position as u32, position as u32]);
                stay_if(true, 3)
            }
            op::JUMP => Some((code.word(place + 1) as usize, position)),
            op::SAVE => {
                self.set_register(code.word(place + 1), position as u32);
                stay_if(true, 2)
            }
            op::FILL => {
                let [first, end, value] = code.operands(place);
                (first..end).for_each(|register| self.set_register(register, value));
                stay_if(true, 4)
            }
            op::IF_BELOW | op::IF_REACHED => {
                let [counter, bound, target] = code.operands(place);
                jump_if((self.register(counter) < bound) == (instruction == op::IF_BELOW), target)
            }
            op::COUNT => {
                let [counter, fewest] = code.operands(place);
                let turns = self.register(counter);
                self.set_register(counter, turns + 1);
                stay_if(turns < fewest || self.register(counter + 1) != position as u32, 3)
            }
            op::LOOK => {
                let [register, failure] = code.operands(place);
                self.set_register(register + 1, position as u32);
                // An entry that this adds lies above the height, and is kept.
                self.set_register(register, self.memory.trail.len() as u32);
                self.memory.trail.push([failure, position as u32, position as u32]);
                stay_if(true, 3)
            }
            op::ACCEPT => Some((place + 2, self.accept(code.word(place + 1)))),
            op::START => stay_if(position == 0, 1),
            op::END => stay_if(position == self.text.len(), 1),
            op::LINE_START => stay_if(ends_line(self.before(position)), 1),
            op::LINE_END => stay_if(ends_line(self.after(position)), 1),
            op::BOUNDARY => {
                let [word, is_negative] = code.operands(place);
                let [before, after] =
                    [self.before(position), self.after(position)].map(|it| self.past(it, word).is_some());
                stay_if((before != after) != (is_negative != 0), 3)
            }
            op::REFERENCE => Some((place + 4, self.reference(code.operands(place), position)?)),
            _ => None,
        }
    }

    /// The ends of the shortest and of the longest run.
    #[inline(always)]
    fn longest_run(&self, [set, fewest, most]: [u32; 3], start: usize) -> Option<(usize, usize)> {
        if !self.reads_pairs() {
            let units = self.text[start..].iter().take(most as usize);
            let length = units.take_while(|&&unit| self.code.contains(set, unit.into())).count();
            return (length >= fewest as usize).then_some((start + fewest as usize, start + length));
        }
        let mut ends =
            core::iter::successors(Some(start), |&end| self.past(self.after(end), set)).take(most as usize + 1);
        let shortest = ends.nth(fewest as usize)?;
        Some((shortest, ends.last().unwrap_or(shortest)))
    }

    /// Goes on behind a run, at the latest position that its follower may begin at.
    #[inline(always)]
    fn give_back(&mut self, behind: usize, mut position: usize, earliest: usize) -> Option<(usize, usize)> {
        while !self.may_begin(position, self.code.word(behind - 1)) {
            position = self.before(position).filter(|_| position > earliest)?.1;
        }
        if position > earliest {
            self.memory.trail.push([behind as u32, position as u32, earliest as u32]);
        }
        Some((behind, position))
    }

    fn backtrack(&mut self) -> Option<(usize, usize)> {
        loop {
            match self.memory.trail.pop()? {
                [UNDO, register, value] => self.memory.registers[register as usize] = value,
                [place, position, earliest] if position == earliest => {
                    return Some((place as usize, position as usize));
                }
                [place, position, earliest] => {
                    let (_, shorter) = self.before(position as usize)?;
                    if let Some(next) = self.give_back(place as usize, shorter, earliest as usize) {
                        return Some(next);
                    }
                }
            }
        }
    }

    /// Gives the position where the lookaround began. What it has captured can still be undone.
    fn accept(&mut self, register: u32) -> usize {
        let height = self.register(register) as usize;
        self.memory.trail.extract_if(height.., |entry| entry[0] != UNDO).for_each(drop);
        self.register(register + 1) as usize
    }

    fn reference(&self, [register, ignores_case, is_backward]: [u32; 3], mut position: usize) -> Option<usize> {
        let bounds = [self.register(register), self.register(register + 1)];
        // As in V8, not even an empty one matches between the halves of a pair.
        if self.splits_pair(position) {
            return None;
        }
        if bounds.contains(&NOWHERE) {
            return Some(position);
        }
        let (mut at, end) = if is_backward != 0 { (bounds[1], bounds[0]) } else { (bounds[0], bounds[1]) };
        let neighbour = |position| if is_backward != 0 { self.before(position) } else { self.after(position) };
        let folds_points = self.code.word(header::READS_POINTS) != 0;
        let key = |character| if ignores_case != 0 { canonical(character, folds_points) } else { character };
        while at != end {
            let ((wanted, next), (found, beyond)) = (neighbour(at as usize)?, neighbour(position)?);
            (at, position) = (key(wanted) == key(found)).then_some((next as u32, beyond))?;
        }
        Some(position)
    }
}
