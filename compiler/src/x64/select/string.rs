//! Strings.

use playc_runtime::abi::{self, Entry, FLAGS, STRING_DATA, STRING_HASH, STRING_LENGTH, WIDE};

use super::Selector;
use super::call::Argument;
use super::condition::FlagTest;
use crate::ir::{Comparison, Constant, Kinds, NodeId, Repr};
use crate::tuning::{conditions, requires};
use crate::x64::template::*;

conditions! {
    "x64":
    IS_STRING_ALREADY else "the value may be no string";
    SPELLS_A_NUMBER else "the value may be no number";
    SIDE_IS_STRING else "a side may be no string";
}

impl Selector<'_> {
    pub(super) fn make_string(&mut self, input: NodeId) {
        match self.stamp(input) {
            stamp if stamp.may_be(Kinds::STRING) && requires!(IS_STRING_ALREADY = stamp.is(Kinds::STRING)) => {
                self.alias(input)
            }
            stamp if !requires!(SPELLS_A_NUMBER = stamp.is(Kinds::NUMBER)) => {
                self.call_with_inputs(Entry::PrimitiveToString)
            }
            _ if self.graph[self.node].in_frame => {
                let buffer = Argument::Buffer(self.code.buffer(abi::FRAME_STRING_SIZE));
                self.call(Entry::NumberToStringIn, &[buffer, input.into()]);
            }
            _ => self.call_with_inputs(Entry::NumberToString),
        }
    }

    pub(super) fn concat(&mut self, left: NodeId, right: NodeId) {
        if !self.graph[self.node].in_frame {
            return self.call_with_inputs(Entry::Concat);
        }
        let buffer = Argument::Buffer(self.code.buffer(abi::FRAME_STRING_SIZE));
        self.call(Entry::ConcatIn, &[buffer, left.into(), right.into()]);
    }

    pub(super) fn compare_strings(&mut self, comparison: Comparison, left: NodeId, right: NodeId) -> FlagTest {
        let condition = match comparison {
            Comparison::Less => Flag::Less,
            Comparison::LessEqual => Flag::LessEqual,
            Comparison::Equal if self.is_compact => return self.ask(Entry::StringEqual, &[left, right]),
            Comparison::Equal => return self.strings_equal(left, right),
        };
        let slow = self.code.label();
        let order = self.order_by_unit(left, right, slow);
        let call = asm!("{}; test %r11,%r11", self.stub_call(Entry::StringCompare, &[left.into(), right.into()]));
        FlagTest::new(order.map_or_else(|| call.clone(), |order| self.paths(order, slow, call.clone())), condition)
    }

    /// If one side is a constant of one unit: statements that compare the two as signed and as unsigned numbers, or
    /// jump to `slow` unless the other is a flat string of one unit too.
    pub(super) fn order_by_unit(&mut self, left: NodeId, right: NodeId, slow: Label) -> Option<Template> {
        let (other, constant) = self.commute(left, right);
        let Some(Constant::String(text)) = self.constant(constant) else { return None };
        let &[unit] = &text[..] else { return None };
        if self.is_compact || !self.stamp(other).may_be(Kinds::STRING) {
            return None;
        }
        let (string, narrow, loaded) = (self.code.general(), self.code.label(), self.code.label());
        let start = match requires!(SIDE_IS_STRING = self.stamp(other).is(Kinds::STRING)) {
            true => asm!("mov {:#},{string}", self.get(other, Repr::String)),
            false => {
                let boxed = self.get(other, Repr::Boxed);
                asm!("mov {boxed:#},{string}; xor {STRING_TAG},{string}; cmp {POINTER_MASK},{string}; ja {slow}")
            }
        };
        let compare = if other == left {
            asm!("cmp ${unit},%r11d")
        } else {
            asm!("mov ${unit},{string:32}; cmp %r11d,{string:32}")
        };
        Some(asm!(
            "{start}; cmpl $1,{STRING_LENGTH}({string}); jne {slow}; mov {STRING_DATA}({string}),%r11; \
             testb ${WIDE},{FLAGS}({string}); jz {narrow}; movzwl (%r11),%r11d; jmp {loaded}; {narrow}:; movzbl (%r11),%r11d; \
             {loaded}:; {compare}"
        ))
    }

    /// `===` of values that are not both numbers. Only two strings can be equal without having the same bits.
    pub(super) fn equal_if_strings(&mut self, left: NodeId, right: NodeId) -> FlagTest {
        let (done, mut template) = (self.code.label(), Template::EMPTY);
        let is_doubtful = |&side: &NodeId| !requires!(SIDE_IS_STRING = self.stamp(side).is(Kinds::STRING));
        let doubtful: Vec<_> = [left, right].into_iter().filter(is_doubtful).collect();
        let boxed: Vec<_> = doubtful.into_iter().map(|side| self.get(side, Repr::Boxed)).collect();
        if let [first, second] = boxed[..] {
            template += asm!("cmp {first},{second}; je {done}");
        }
        for value in boxed {
            template += asm!("mov {value},%r11; xor {STRING_TAG},%r11; shr ${},%r11; jnz {done}", abi::TAG_SHIFT);
        }
        FlagTest::new(asm!("{template}; {}; {done}:", self.strings_equal(left, right).template), Flag::Equal)
    }

    /// Equal addresses, unequal lengths or unequal hashes settle it without a call. A hash is 0 until it is needed.
    fn strings_equal(&mut self, left: NodeId, right: NodeId) -> FlagTest {
        let (left, right) = self.commute(left, right);
        let (first, done) = (self.get(left, Repr::String), self.code.label());
        let template = match self.constant(right) {
            Some(Constant::String(text)) if text.is_empty() => asm!("cmpl $0,{STRING_LENGTH}({first})"),
            Some(Constant::String(text)) if text.len() == 1 => {
                let unit = self.unit_at(first, SourceOperand::Immediate(0), SCRATCH);
                asm!("cmpl $1,{STRING_LENGTH}({first}); jne {done}; {unit}; cmp ${},%r11d; {done}:", text[0])
            }
            _ => {
                let (second, ask) = (self.get(right, Repr::String), self.code.label());
                let call = self.stub_call(Entry::StringEqual, &[first, second].map(Argument::Register));
                asm!(
                    "cmp {first},{second}; je {done}; mov {STRING_LENGTH}({first}),%r11d; \
                     cmp {STRING_LENGTH}({second}),%r11d; jne {done}; \
                     mov {STRING_HASH}({first}),%r11d; test %r11d,%r11d; jz {ask}; cmpl $0,{STRING_HASH}({second}); \
                     je {ask}; cmp {STRING_HASH}({second}),%r11d; jne {done}; {ask}:; {call}; cmp $1,%r11d; {done}:"
                )
            }
        };
        FlagTest::new(template, Flag::Equal)
    }

    /// Statements that load the code unit at an index within the string.
    pub(super) fn unit_at(&mut self, string: Reg, index: SourceOperand, out: Reg) -> Template {
        let [rope, wide, done] = [(); 3].map(|()| self.code.label());
        let argument = match index {
            SourceOperand::Register(index) => Argument::Register(index),
            SourceOperand::Immediate(index) => Argument::Bits(index as u64),
            SourceOperand::Word(_) | SourceOperand::At(_) => unreachable!("an index is never in memory"),
        };
        let call = self.stub_call(Entry::CharCodeAt, &[Argument::Register(string), argument]);
        let (byte, word) = (index.scaled(SCRATCH, 1), index.scaled(SCRATCH, 2));
        let others = asm!("{wide}:; movzwl {word},{out:32}; jmp {done}; {rope}:; {call}; mov %r11,{out}; jmp {done}")
            .out_of_line();
        asm!(
            "mov {STRING_DATA}({string}),%r11; test %r11,%r11; jz {rope}; testb ${WIDE},{FLAGS}({string}); jnz {wide}; \
             movzbl {byte},{out:32}; {others}; {done}:"
        )
    }

    pub(super) fn char_code_at(&mut self, string: NodeId, index: NodeId) {
        if self.is_compact {
            return self.call_with_inputs(Entry::CharCodeAt);
        }
        let (string, index, out) = (self.get(string, Repr::String), self.index(index, true), self.code.general());
        emit!(self, "{}", self.unit_at(string, index, out));
        self.define(Repr::Int, out);
    }

    /// Statements that make the string of one code unit.
    fn character(&mut self, unit: Reg, out: Reg) -> Template {
        let (slow, size, table) = (self.code.label(), abi::CHARACTER_SIZE, Import::Characters);
        let fast = asm!("cmp $255,{unit}; ja {slow}; imul ${size},{unit},{out}; add {table},{out}");
        let call = self.stub_call(Entry::FromCharCode, &[Argument::Register(unit)]);
        self.paths(fast, slow, asm!("{call}; mov %r11,{out}"))
    }

    pub(super) fn character_from_code(&mut self, unit: NodeId) {
        let (unit, out) = (self.get(unit, Repr::Int), self.code.general());
        emit!(self, "{}", self.character(unit, out));
        self.define(Repr::String, out);
    }

    pub(super) fn char_at(&mut self, string: NodeId, key: NodeId) {
        if self.is_compact {
            return self.call_with_inputs(Entry::Get);
        }
        let (string, index) = (self.get(string, Repr::String), self.index(key, false));
        let (unit, out, outside) = (self.code.general(), self.code.general(), self.code.label());
        let bounds = self.bounds_test(string, STRING_LENGTH, key, index, outside);
        let (load, character) = (self.unit_at(string, index, unit), self.character(unit, out));
        let fast = asm!("{bounds}; {load}; {character}; or {STRING_TAG},{out}");
        self.push_paths(fast, outside, asm!("mov {UNDEFINED},{out}"));
        self.define(Repr::Boxed, out);
    }
}
