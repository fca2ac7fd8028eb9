//! Tests of what kind a value is. Kinds are ranges of boxed bits, and kinds of object are ranges of shapes.

use std::ops::Range;

use playc_runtime::abi;

use super::Selector;
use super::condition::FlagTest;
use super::value::Form;
use crate::ir::{Kinds, NodeId, Repr, ShapeId};
use crate::tuning::{conditions, requires};
use crate::x64::program::OBJECT_KINDS;
use crate::x64::template::*;

conditions! {
    "x64":
    KINDS_DO_NOT_WRAP else "the value may be a number, whose bits lie on both sides";
    NO_KIND_LIES_BELOW else "the value may be of a kind with lower bits";
    NO_KIND_LIES_ABOVE else "the value may be of a kind with higher bits";
    SHAPE_EXISTS else "the value may be a primitive";
}

/// Where each class of boxed values begins. The numbers wrap around to the first.
const CLASSES: [(Kinds, Word); 9] = [
    (Kinds::UNDEFINED, UNDEFINED),
    (Kinds::NULL, NULL),
    (Kinds::FALSE, FALSE),
    (Kinds::TRUE, TRUE),
    (Kinds::HOLE, HOLE),
    (Kinds::STRING, STRING_TAG),
    (Kinds::OBJECT, OBJECT_TAG),
    (Kinds::SYMBOL, SYMBOL_TAG),
    (Kinds::NUMBER, Word((abi::TAG_SPECIAL + abi::TAG_COUNT) << abi::TAG_SHIFT)),
];

/// The bits of the one value of these kinds.
fn only_value(kinds: Kinds) -> Option<Word> {
    CLASSES[..5].iter().find(|&&(class, _)| class == kinds).map(|&(_, bits)| bits)
}

/// The fewest runs of classes that hold what is wanted and no other possible value: their first and last indices.
fn runs(wanted: Kinds, others: Kinds) -> Vec<(usize, usize)> {
    let gap = CLASSES.iter().position(|(class, _)| class.intersects(others)).unwrap_or(0);
    let (mut runs, mut is_open) = (Vec::<(usize, usize)>::new(), false);
    for index in (gap..gap + CLASSES.len()).map(|index| index % CLASSES.len()) {
        if CLASSES[index].0.intersects(others) {
            is_open = false;
        } else if CLASSES[index].0.intersects(wanted) {
            match runs.last_mut().filter(|_| is_open) {
                Some((_, last)) => *last = index,
                None => runs.push((index, index)),
            }
            is_open = true;
        }
    }
    runs
}

fn in_run(value: Reg, (first, last): (usize, usize), possible: Kinds) -> FlagTest {
    let (start, end) = (CLASSES[first].1, CLASSES[(last + 1) % CLASSES.len()].1);
    let holds_none = |classes: &[(Kinds, Word)]| classes.iter().all(|(class, _)| !class.intersects(possible));
    if first <= last && requires!(KINDS_DO_NOT_WRAP = !possible.intersects(Kinds::NUMBER)) {
        if requires!(NO_KIND_LIES_BELOW = holds_none(&CLASSES[..first])) {
            return FlagTest::new(asm!("cmp {end},{value}"), Flag::Below);
        }
        if requires!(NO_KIND_LIES_ABOVE = holds_none(&CLASSES[last + 1..])) {
            return FlagTest::new(asm!("cmp {start},{value}"), Flag::AboveEqual);
        }
    }
    let size = SourceOperand::of_bits(end.0.wrapping_sub(start.0));
    FlagTest::new(asm!("mov {value:#},%r11; sub {start},%r11; cmp {size},%r11"), Flag::Below)
}

impl Selector<'_> {
    pub(super) fn is_of_kinds(&mut self, node: NodeId, kinds: Kinds) -> FlagTest {
        let possible = self.stamp(node).kinds();
        let (wanted, others) = (possible & kinds, possible - kinds);
        if wanted.is_empty() || others.is_empty() {
            return FlagTest::decided(others.is_empty());
        }
        for (side, condition) in [(wanted, Flag::Equal), (others, Flag::NotEqual)] {
            if side == Kinds::UNDEFINED && self.is_held_as(node, Repr::Int) {
                return FlagTest::new(asm!("cmp {INT_UNDEFINED},{}", self.get(node, Repr::Int)), condition);
            }
            if let Some(bits) = only_value(side) {
                return FlagTest::new(asm!("cmp {bits},{}", self.get(node, Repr::Boxed)), condition);
            }
        }
        let mut tests = Vec::new();
        for run in runs(wanted, others) {
            tests.push(in_run(self.get(node, Repr::Boxed), run, possible));
        }
        if others.intersects(Kinds::OBJECT) {
            for Range { start, end } in self.shape_ranges(wanted) {
                let template = asm!("lea -{start}({}),%r11; cmp ${},%r11", self.shape(node), end - start);
                tests.push(FlagTest::new(template, Flag::Below));
            }
        }
        let either = |left, right| {
            let (left, right) = (self.materialize(left), self.materialize(right));
            FlagTest::new(asm!("mov {left:32},%r11d; or {right:32},%r11d"), Flag::NotEqual)
        };
        tests.into_iter().reduce(either).expect("some kind is wanted")
    }

    fn shape_ranges(&self, kinds: Kinds) -> Vec<Range<u32>> {
        let groups = OBJECT_KINDS.split(|&kind| !kinds.contains(kind)).filter(|group| !group.is_empty());
        let numbers = |kind| self.program.numbers_of(kind);
        groups.map(|group| numbers(group[0]).start..numbers(group[group.len() - 1]).end).collect()
    }

    pub(super) fn has_shape(&mut self, node: NodeId, shape: ShapeId) -> FlagTest {
        FlagTest::new(asm!("cmp ${},{}", self.program.shape_number(shape), self.shape(node)), Flag::Equal)
    }

    fn shape(&mut self, node: NodeId) -> Reg {
        const { assert!(abi::SHAPE == 0) };
        self.derive(node, Form::Shape, |this| {
            if requires!(SHAPE_EXISTS = this.stamp(node).is(Kinds::OBJECT)) {
                let (object, out) = (this.get(node, Repr::Object), this.code.general());
                emit!(this, "mov ({object}),{out:32}");
                return out;
            }
            let boxed = this.get(node, Repr::Boxed);
            let (out, done) = (this.code.copy_of(boxed), this.code.label());
            emit!(this, "xor {OBJECT_TAG},{out}; cmp {POINTER_MASK},{out}; ja {done}; mov ({out}),{out:32}; {done}:");
            out
        })
    }
}
