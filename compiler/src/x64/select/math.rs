//! The functions of `Math`.

use playc_syntax::MathFunction::{self, *};

use super::Selector;
use super::arithmetic::{SIGN, fits_int};
use super::value::Form;
use crate::ir::{Arithmetic, Kinds, NodeId, Repr};
use crate::tuning::{conditions, requires};
use crate::x64::template::*;

conditions! {
    "x64":
    FLOOR_TRUNCATES else "the number may be negative";
    ROUNDED_IS_INTEGER else "the result may be -0, NaN or too large";
    EXTREME_HAS_NO_NAN else "an input may be NaN";
    EXTREME_HAS_NO_MINUS_ZERO else "an input may be -0";
}

// The modes of `roundsd`.
const DOWN: u8 = 9;
const UP: u8 = 10;
const TOWARD_ZERO: u8 = 11;

impl Selector<'_> {
    pub(super) fn math(&mut self, function: MathFunction, inputs: &[NodeId]) {
        let input = inputs[0];
        match function {
            Floor | Ceil | Trunc | Round if self.is_int(input) => self.alias(input),
            Floor => self.round_down(DOWN, input),
            Trunc => self.round_down(TOWARD_ZERO, input),
            Ceil => self.change_double(input, |out| asm!("roundsd ${UP},{out},{out}")),
            Round => self.round(input),
            Sqrt => self.change_double(input, |out| asm!("sqrtsd {out},{out}")),
            Fround => self.change_double(input, |out| asm!("cvtsd2ss {out},{out}; cvtss2sd {out},{out}")),
            Abs if self.is_int(input) => {
                let (value, out) = (self.get(input, Repr::Int), self.code.general());
                emit!(self, "mov {value},{out}; neg {out}; cmovs {value},{out}");
                self.define(Repr::Int, out);
            }
            Abs => self.change_sign(Mnemonic::Andpd, Word(!SIGN.0), input),
            Min | Max => self.extreme(function == Min, input, inputs[1]),
            Clz32 => {
                let (value, out) = (self.wrapped(input), self.code.general());
                emit!(self, "mov $63,%r11d; bsr {value:32},{out:32}; cmovz %r11d,{out:32}; xor $31,{out:32}");
                self.define(Repr::Int, out);
            }
            Imul => {
                let (left, right) = self.commute(input, inputs[1]);
                let (first, second) = (self.wrapped(left), self.wrapped_source(right));
                let out = self.integer_operation(Arithmetic::Mul, first, second);
                self.define_int32(out, false);
            }
            Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Tanh | Asinh | Acosh | Atanh | Exp | Expm1 | Log
            | Log1p | Log2 | Log10 | Cbrt | Atan2 => self.call_c(function, inputs),
        }
    }

    pub(super) fn change_double(&mut self, input: NodeId, change: impl FnOnce(Reg) -> Template) {
        let value = self.operand(input);
        let out = self.code.copy_of(value);
        self.code.push(change(out));
        self.define(Repr::Double, out);
    }

    fn round_down(&mut self, mode: u8, input: NodeId) {
        if let Some(quotient) = self.form(input, Form::Floor) {
            return self.define(Repr::Int, quotient);
        }
        let truncates = mode == TOWARD_ZERO || self.stamp(input).span().is_some_and(|(low, _)| low >= 0.0);
        if requires!(FLOOR_TRUNCATES = truncates, ROUNDED_IS_INTEGER = fits_int(self.stamp(self.node))) {
            let (value, out) = (self.operand(input), self.code.general());
            emit!(self, "cvttsd2si {value:#},{out}");
            self.define(Repr::Int, out);
        }
        self.change_double(input, |out| asm!("roundsd ${mode},{out},{out}"));
    }

    /// The ceiling, less one if that is more than a half too much. This keeps the sign of a zero.
    fn round(&mut self, input: NodeId) {
        let (value, out, excess) = (self.operand(input), self.code.float(), self.code.float());
        let (half, one) = (Word::double(0.5), Word::double(1.0));
        emit!(
            self,
            "movaps {value},{excess}; movaps {value},{out}; roundsd ${UP},{out},{out}; movaps {out},%xmm15; \
             subsd {half},%xmm15; cmpltsd %xmm15,{excess}; movsd {one},%xmm15; andpd %xmm15,{excess}; \
             subsd {excess},{out}"
        );
        self.define(Repr::Double, out);
    }

    fn extreme(&mut self, is_least: bool, left: NodeId, right: NodeId) {
        if self.is_int(left) && self.is_int(right) {
            let (first, second) = (self.get(left, Repr::Int), self.get(right, Repr::Int));
            let out = self.code.copy_of(first);
            emit!(self, "cmp {second},{out}; cmov{} {second},{out}", if is_least { Flag::Greater } else { Flag::Less });
            return self.define(Repr::Int, out);
        }
        let (name, merge) =
            if is_least { (Mnemonic::Minsd, Mnemonic::Orpd) } else { (Mnemonic::Maxsd, Mnemonic::Andpd) };
        let neither_is = |kinds| !self.stamp(left).may_be(kinds) && !self.stamp(right).may_be(kinds);
        if requires!(
            EXTREME_HAS_NO_NAN = neither_is(Kinds::NAN),
            EXTREME_HAS_NO_MINUS_ZERO = neither_is(Kinds::MINUS_ZERO)
        ) {
            return self.double_operation(name, left, right);
        }
        // The instruction is wrong for NaN and for zeros of both signs, which all compare as equal.
        let (first, second) = (self.operand(left), self.operand(right));
        let (out, [slow, unordered, done]) = (self.code.copy_of(first), [(); 3].map(|()| self.code.label()));
        self.push_paths(
            asm!("ucomisd {second},{out}; je {slow}; {name} {second},{out}"),
            slow,
            asm!("jp {unordered}; {merge} {second},{out}; jmp {done}; {unordered}:; addsd {second},{out}; {done}:"),
        );
        self.define(Repr::Double, out);
    }
}
