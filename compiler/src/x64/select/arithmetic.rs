//! Operators on numbers: in integers where stamps allow it, and otherwise in doubles.

use playc_runtime::abi::Entry;
use regalloc2::RegClass;

use super::Selector;
use super::call::Argument;
use super::value::Form;
use crate::ir::{Arithmetic, Kinds, LARGEST_INT, LARGEST_SAFE, NodeId, Op, Repr, Stamp, to_int32};
use crate::tuning::{conditions, requires};
use crate::x64::convert::Literal;
use crate::x64::registers::RCX;
use crate::x64::template::*;

conditions! {
    "x64":
    RESULT_IS_INTEGER else "the result may be -0";
    RESULT_FITS_REGISTER else "the result may not fit 64 bits";
    RESULT_NOT_ABOVE_SAFE else "the result may need rounding, above 2^53";
    RESULT_NOT_BELOW_SAFE else "the result may need rounding, below -2^53";
    WRAPPED_RESULT_IS_EXACT else "rounding may change the low bits of the result";
    WRAPPED_INPUTS_ARE_WHOLE else "an input may have a fraction, or be NaN";
    FACTOR_IS_POWER_OF_TWO else "the factor has several bits";
    NEGATION_IS_INTEGER else "the negation may be -0";
    TRUNCATION_FITS_REGISTER else "the number may not fit 64 bits";
    UPPER_HALF_IS_CLEAR else "the upper half of the register may hold anything";
    INT32_IS_NOT_NEGATIVE else "the result may be negative";
    ROTATION_HAS_ONE_VALUE else "the two shifts are of different values";
    ROTATION_KEEPS_EACH_BIT else "the two shifts lose or repeat bits";
    ZERO_IS_IDENTITY else "the operator is `&`";
}

pub const SIGN: Word = Word(1 << 63);

pub fn fits_int(stamp: &Stamp) -> bool {
    stamp.is_integer_within(-LARGEST_INT, LARGEST_INT)
}

/// Whether no number of the stamp is larger than this in size.
fn is_within(stamp: &Stamp, size: f64) -> bool {
    stamp.span().is_none_or(|(low, high)| -size <= low && high <= size)
}

impl Selector<'_> {
    pub(super) fn arithmetic(&mut self, op: Arithmetic, left: NodeId, right: NodeId) {
        let (left, right) = if Op::Arithmetic(op).is_commutative() { self.commute(left, right) } else { (left, right) };
        match op {
            Arithmetic::Add => self.ring(op, Mnemonic::Addsd, left, right),
            Arithmetic::Sub => self.ring(op, Mnemonic::Subsd, left, right),
            Arithmetic::Mul => self.ring(op, Mnemonic::Mulsd, left, right),
            Arithmetic::Div => self.divide(left, right),
            Arithmetic::Rem => self.remainder(left, right),
            Arithmetic::Pow => self.call_with_inputs(Entry::Power),
            Arithmetic::And => self.bitwise(Mnemonic::And, left, right),
            Arithmetic::Or => self.bitwise(Mnemonic::Or, left, right),
            Arithmetic::Xor => self.bitwise(Mnemonic::Xor, left, right),
            Arithmetic::Shl => self.shift(Mnemonic::Shl, left, right),
            Arithmetic::Shr => self.shift(Mnemonic::Sar, left, right),
            Arithmetic::UShr => self.shift(Mnemonic::Shr, left, right),
        }
    }

    /// Adds, subtracts or multiplies.
    fn ring(&mut self, op: Arithmetic, name: Mnemonic, left: NodeId, right: NodeId) {
        let stamp = self.stamp(self.node);
        let is_int = self.is_int(left)
            && self.is_int(right)
            && requires!(
                RESULT_IS_INTEGER = stamp.is(Kinds::INTEGER),
                RESULT_FITS_REGISTER = is_within(stamp, LARGEST_INT)
            );
        if is_int {
            let (first, second) = (self.get(left, Repr::Int), self.source(right, Repr::Int));
            let exact = self.integer_operation(op, first, second);
            let out = self.round_to_double(exact);
            self.define(Repr::Int, out);
        } else {
            self.double_operation(name, left, right);
        }
        // Strictly below the limit: a result at the limit may have been rounded to it.
        if self.is_compact || !requires!(WRAPPED_RESULT_IS_EXACT = is_within(stamp, LARGEST_SAFE - 1.0)) {
            return;
        }
        let is_whole = |stamp: &Stamp| stamp.is(Kinds::INTEGER | Kinds::MINUS_ZERO) && !stamp.may_be_infinite();
        let is_bitwise = |&user: &NodeId| matches!(self.graph[user].op, Op::Arithmetic(op) if op.is_bitwise());
        if self.wraps_freely(left)
            && self.wraps_freely(right)
            && requires!(WRAPPED_INPUTS_ARE_WHOLE = is_whole(self.stamp(left)) && is_whole(self.stamp(right)))
        {
            if !is_int || self.graph.users(self.node).iter().all(is_bitwise) {
                let (first, second) = (self.wrapped(left), self.wrapped_source(right));
                let out = self.integer_operation(op, first, second);
                self.offer(Form::Wrapped, out);
            }
        } else if !is_int && op != Arithmetic::Mul {
            self.sum_or_nan(op, left, right);
        }
    }

    pub(super) fn double_operation(&mut self, name: Mnemonic, left: NodeId, right: NodeId) {
        let (first, second) = (self.operand(left), self.operand_source(right));
        let out = self.code.copy_of(first);
        emit!(self, "{name} {second:#},{out}");
        self.define(Repr::Double, out);
    }

    pub(super) fn integer_operation(&mut self, op: Arithmetic, first: Reg, second: SourceOperand) -> Reg {
        let (out, changed) = (self.code.general(), self.code.copy_of(first));
        let (template, out) = match (op, second) {
            (Arithmetic::Add, SourceOperand::Immediate(step)) => (asm!("lea {step}({first}),{out}"), out),
            (Arithmetic::Add, SourceOperand::Register(second)) => (asm!("lea ({first},{second}),{out}"), out),
            (Arithmetic::Add, _) => (asm!("add {second},{changed}"), changed),
            (Arithmetic::Sub, SourceOperand::Immediate(step @ 0..)) => (asm!("lea -{step}({first}),{out}"), out),
            (Arithmetic::Sub, _) => (asm!("sub {second:#},{changed}"), changed),
            (_, SourceOperand::Immediate(by @ (2 | 3 | 5 | 9))) => {
                (asm!("lea ({first},{first},{}),{out}", by - 1), out)
            }
            (_, SourceOperand::Immediate(by @ 1..)) if requires!(FACTOR_IS_POWER_OF_TWO = by.count_ones() == 1) => {
                (asm!("shl ${},{changed}", by.ilog2()), changed)
            }
            (_, SourceOperand::Immediate(_)) => (asm!("imul {second},{first:#},{out}"), out),
            _ => (asm!("imul {second:#},{changed}"), changed),
        };
        self.code.push(template);
        out
    }

    /// Beyond 2^53 a double holds only some integers, and the sum or product must be one of those.
    fn round_to_double(&mut self, exact: Reg) -> Reg {
        let (low, high) = self.stamp(self.node).range().unwrap_or_default();
        let sides = [
            (!requires!(RESULT_NOT_ABOVE_SAFE = high < LARGEST_SAFE), LARGEST_SAFE, Flag::Greater),
            (!requires!(RESULT_NOT_BELOW_SAFE = low > -LARGEST_SAFE), -LARGEST_SAFE, Flag::Less),
        ];
        if sides.iter().all(|side| !side.0) {
            return exact;
        }
        let (out, slow) = (self.code.copy_of(exact), self.code.label());
        let test =
            |(_, limit, beyond): (bool, f64, Flag)| asm!("cmp {},{out}; j{beyond} {slow}", Word(limit as i64 as u64));
        let fast = sides.into_iter().filter(|side| side.0).map(test).collect();
        self.push_paths(fast, slow, asm!("cvtsi2sd {out},%xmm15; cvttsd2si %xmm15,{out}"));
        out
    }

    /// Keeps a sum of elements that may be missing in integers, for a user that indexes with it or wraps it.
    fn sum_or_nan(&mut self, op: Arithmetic, left: NodeId, right: NodeId) {
        let marked = [left, right].map(|input| self.form(input, Form::IntOrNan).filter(|_| !self.is_int(input)));
        if (marked[0].is_none() && !self.is_int(left)) || (marked[1].is_none() && !self.is_int(right)) {
            return;
        }
        let first = marked[0].unwrap_or_else(|| self.get(left, Repr::Int));
        let second = marked[1].map_or_else(|| self.source(right, Repr::Int), SourceOperand::Register);
        let mut sum = self.integer_operation(op, first, second);
        for input in marked.into_iter().flatten() {
            sum = self.code.copy_of(sum);
            emit!(self, "cmp $1,{input}; cmovo {input},{sum}");
        }
        self.offer(Form::IntOrNan, sum);
    }

    pub(super) fn negate(&mut self, input: NodeId) {
        if self.is_int(input) && requires!(NEGATION_IS_INTEGER = fits_int(self.stamp(self.node))) {
            let value = self.get(input, Repr::Int);
            let out = self.code.copy_of(value);
            emit!(self, "neg {out}");
            return self.define(Repr::Int, out);
        }
        self.change_sign(Mnemonic::Xorpd, SIGN, input);
    }

    pub(super) fn change_sign(&mut self, name: Mnemonic, mask: Word, input: NodeId) {
        let value = self.number(input);
        let out = self.code.copy_of(value);
        emit!(self, "movsd {mask},%xmm15; {name} %xmm15,{out}");
        self.define(Repr::Double, out);
    }

    fn offered_wrapped(&self, node: NodeId) -> Option<Reg> {
        [Form::Wrapped, Form::Held(Repr::Int), Form::IntOrNan, Form::Floor]
            .into_iter()
            .find_map(|form| self.form(node, form))
    }

    fn wraps_freely(&self, node: NodeId) -> bool {
        self.constant(node).is_some() || self.offered_wrapped(node).is_some()
    }

    /// A register whose low half is ToInt32 of a number.
    pub(super) fn wrapped(&mut self, node: NodeId) -> Reg {
        if let Some(number) = self.constant_number(node) {
            return self.load(Literal::Bits(u64::from(to_int32(number) as u32)), RegClass::Int);
        }
        self.offered_wrapped(node).unwrap_or_else(|| self.derive(node, Form::Wrapped, |this| this.truncate(node)))
    }

    /// The processor makes the least integer of NaN, whose low half is the 0 that is wanted.
    fn truncate(&mut self, node: NodeId) -> Reg {
        let (out, slow) = (self.code.general(), self.code.label());
        if requires!(TRUNCATION_FITS_REGISTER = is_within(self.stamp(node), LARGEST_INT)) {
            emit!(self, "cvttsd2si {:#},{out}", self.operand(node));
        } else if self.is_compact {
            emit!(self, "{}; mov %r11,{out:#}", self.stub_call(Entry::ToInt32, &[node.into()]));
        } else {
            let double = self.operand(node);
            let call = self.stub_call(Entry::ToInt32, &[Argument::Register(double)]);
            self.push_paths(
                asm!("cvttsd2si {double},{out}; cmp $1,{out}; jo {slow}"),
                slow,
                asm!("{call}; mov %r11,{out}"),
            );
        }
        out
    }

    pub(super) fn wrapped_source(&mut self, node: NodeId) -> SourceOperand {
        match self.constant_number(node) {
            Some(number) => SourceOperand::Immediate(to_int32(number)),
            None => SourceOperand::Register(self.wrapped(node)),
        }
    }

    /// The current node's value is the low half of a register, with its sign.
    pub(super) fn define_int32(&mut self, low_half: Reg, is_zero_extended: bool) {
        let is_natural = self.stamp(self.node).is_integer_within(0.0, f64::INFINITY);
        if requires!(UPPER_HALF_IS_CLEAR = is_zero_extended, INT32_IS_NOT_NEGATIVE = is_natural) {
            return self.define(Repr::Int, low_half);
        }
        let out = self.code.general();
        emit!(self, "movslq {low_half:32},{out}");
        self.define(Repr::Int, out);
        self.offer(Form::Wrapped, low_half);
    }

    /// The value and the count of `value << count | value >>> 32 - count`.
    fn as_rotation(&self, left: NodeId, right: NodeId) -> Option<(NodeId, i64)> {
        let shifted = |node: NodeId, op| {
            (self.graph[node].op == Op::Arithmetic(op)).then_some(())?;
            Some((self.graph.input(node, 0), self.constant_int(self.graph.input(node, 1))?))
        };
        let ((value, up), (same, down)) = (shifted(left, Arithmetic::Shl)?, shifted(right, Arithmetic::UShr)?);
        let is_partition = (1..32).contains(&up) && up + down == 32;
        requires!(ROTATION_HAS_ONE_VALUE = value == same, ROTATION_KEEPS_EACH_BIT = is_partition)
            .then_some((value, up & 31))
    }

    fn bitwise(&mut self, name: Mnemonic, left: NodeId, right: NodeId) {
        if name != Mnemonic::And
            && let Some((value, count)) = self.as_rotation(left, right).or(self.as_rotation(right, left))
        {
            let value = self.wrapped(value);
            let out = self.code.copy_of(value);
            emit!(self, "rol ${count},{out:32}");
            return self.define_int32(out, true);
        }
        let (first, second) = (self.wrapped(left), self.wrapped_source(right));
        if matches!(second, SourceOperand::Immediate(0)) && requires!(ZERO_IS_IDENTITY = name != Mnemonic::And) {
            return self.define_int32(first, false);
        }
        let out = self.code.copy_of(first);
        emit!(self, "{name} {second:#32},{out:32}");
        self.define_int32(out, true);
    }

    fn shift(&mut self, name: Mnemonic, left: NodeId, right: NodeId) {
        let (value, count) = (self.wrapped(left), self.wrapped_source(right));
        let mut out = self.code.general();
        match count {
            SourceOperand::Immediate(count) if count & 31 == 0 => emit!(self, "mov {value:#32},{out:32}"),
            SourceOperand::Immediate(count) => {
                out = self.code.copy_of(value);
                emit!(self, "{name} ${},{out:32}", count & 31);
            }
            _ => {
                let counter = self.code.fixed(RCX);
                emit!(self, "mov {count:#32},{counter:32}; mov {value:#32},{out:32}; {name} %cl,{out:32}");
            }
        }
        if name == Mnemonic::Shr { self.define(Repr::Int, out) } else { self.define_int32(out, true) }
    }
}
