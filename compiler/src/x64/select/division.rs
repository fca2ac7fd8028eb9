//! Division and remainder. Whole numbers are divided as integers, and by a constant through its reciprocal.

use playc_runtime::abi::Entry;

use super::Selector;
use super::arithmetic::SIGN;
use super::call::Argument;
use super::value::Form;
use crate::ir::{Kinds, LARGEST_INT, LARGEST_SAFE, NodeId, Repr};
use crate::tuning::{conditions, requires};
use crate::x64::registers::{RAX, RDX};
use crate::x64::template::*;

conditions! {
    "x64":
    DIVISOR_IS_POSITIVE else "the constant divisor is zero or negative";
    RECIPROCAL_IS_EXACT else "the divisor is no power of two";
    QUOTIENT_IS_NOT_NEGATIVE else "the dividend may be negative";
    QUOTIENT_IS_NOT_CARRIED else "rounding may carry the quotient to the next integer";
    REMAINDER_IS_NOT_NEGATIVE else "the dividend may be negative";
    MODULUS_IS_POSITIVE else "the divisor may be zero or negative";
    DIVIDEND_FITS_32_BITS else "the dividend may not fit 32 bits";
    DIVISOR_FITS_32_BITS else "the divisor may not fit 32 bits";
    DIVIDEND_IS_NOT_MINUS_ZERO else "the dividend may be -0";
    DIVIDEND_HAS_NO_SIGN else "the dividend may be negative";
    OPERAND_IS_ITS_SIZE else "an operand may be negative";
}

/// For any `n` below 2^63, `n / divisor` is the upper half of `n * multiplier`, shifted right.
fn reciprocal(divisor: u64) -> (u64, u32) {
    let shift = divisor.ilog2();
    (((1u128 << (64 + shift)) / u128::from(divisor) + 1) as u64, shift)
}

/// Statements, and the register in which they leave their result.
struct Computed(Template, Reg);

impl Selector<'_> {
    fn constant_divisor(&self, node: NodeId) -> Option<u64> {
        self.constant_int(node)
            .filter(|&divisor| requires!(DIVISOR_IS_POSITIVE = divisor > 0))
            .map(|divisor| divisor as u64)
    }

    /// These two are about the numbers that a node may be, which is held as an integer.
    fn is_at_least(&self, node: NodeId, low: f64) -> bool {
        self.stamp(node).only(Kinds::NUMBER).is_integer_within(low, LARGEST_INT)
    }

    fn is_at_most(&self, node: NodeId, high: f64) -> bool {
        self.stamp(node).only(Kinds::NUMBER).is_integer_within(-LARGEST_INT, high)
    }

    pub(super) fn divide(&mut self, left: NodeId, right: NodeId) {
        match self.constant_divisor(right) {
            Some(divisor) if requires!(RECIPROCAL_IS_EXACT = divisor.is_power_of_two()) => {
                self.change_double(left, |out| asm!("mulsd {},{out}", Word::double(1.0 / divisor as f64)));
            }
            _ => self.double_operation(Mnemonic::Divsd, left, right),
        }
        // Below 2^53, rounding never carries a quotient to the next integer.
        if let Some(divisor) = self.constant_divisor(right)
            && self.is_int(left)
            && requires!(
                QUOTIENT_IS_NOT_NEGATIVE = self.is_at_least(left, 0.0),
                QUOTIENT_IS_NOT_CARRIED = self.is_at_most(left, LARGEST_SAFE - 1.0),
            )
        {
            let dividend = self.get(left, Repr::Int);
            let Computed(template, out) = self.quotient(dividend, divisor);
            self.code.push(template);
            self.offer(Form::Floor, out);
        }
    }

    fn quotient(&mut self, dividend: Reg, divisor: u64) -> Computed {
        if divisor.is_power_of_two() {
            let out = self.code.general();
            return Computed(asm!("mov {dividend},{out}; shr ${},{out}", divisor.ilog2()), out);
        }
        let (multiplier, shift) = reciprocal(divisor);
        let (low, high) = (self.code.fixed(RAX), self.code.fixed(RDX));
        Computed(asm!("mov ${multiplier},{low}; mul {dividend}; shr ${shift},{high}"), high)
    }

    fn modulo_constant(&mut self, dividend: Reg, divisor: u64) -> Computed {
        if divisor.is_power_of_two() {
            let out = self.code.general();
            return Computed(asm!("mov {dividend},{out}; and {},{out}", SourceOperand::of_bits(divisor - 1)), out);
        }
        let Computed(quotient, out) = self.quotient(dividend, divisor);
        Computed(
            asm!("{quotient}; imul {},{out}; add {dividend},{out}", SourceOperand::of_bits(divisor.wrapping_neg())),
            out,
        )
    }

    /// A 32-bit division takes a third of the time.
    fn modulo(&mut self, dividend: Reg, divisor: Reg, are_narrow: bool) -> Computed {
        let (low, high) = (self.code.fixed(RAX), self.code.fixed(RDX));
        let start = asm!("mov {dividend},{low}; xor {high:32},{high:32}");
        if are_narrow {
            return Computed(asm!("{start}; div {divisor:32}"), high);
        }
        let wide = self.code.label();
        let fast = asm!("{start}; mov {low},%r11; or {divisor},%r11; shr $32,%r11; jnz {wide}; div {divisor:32}");
        Computed(self.paths(fast, wide, asm!("div {divisor}")), high)
    }

    pub(super) fn remainder(&mut self, left: NodeId, right: NodeId) {
        if self.is_int(left)
            && self.is_int(right)
            && requires!(
                REMAINDER_IS_NOT_NEGATIVE = self.is_at_least(left, 0.0),
                MODULUS_IS_POSITIVE = self.is_at_least(right, 1.0)
            )
        {
            let dividend = self.get(left, Repr::Int);
            let Computed(template, out) = match self.constant_divisor(right) {
                Some(divisor) => self.modulo_constant(dividend, divisor),
                None => {
                    let are_narrow = requires!(
                        DIVIDEND_FITS_32_BITS = self.is_at_most(left, u32::MAX.into()),
                        DIVISOR_FITS_32_BITS = self.is_at_most(right, u32::MAX.into()),
                    );
                    let divisor = self.get(right, Repr::Int);
                    self.modulo(dividend, divisor, are_narrow)
                }
            };
            self.code.push(template);
            self.define(Repr::Int, out);
        } else if self.is_compact {
            self.call_with_inputs(Entry::Remainder);
        } else {
            self.tested_remainder(left, right);
        }
    }

    /// Tests for whole numbers, divides their sizes, and gives the result the sign of the dividend.
    fn tested_remainder(&mut self, left: NodeId, right: NodeId) {
        let (out, slow) = (self.code.float(), self.code.label());
        let Computed(first, dividend) = self.whole_size(left, slow);
        let (second, Computed(modulo, rest)) = match self.constant_divisor(right) {
            Some(divisor) => (Template::EMPTY, self.modulo_constant(dividend, divisor)),
            None => {
                let Computed(second, divisor) = self.whole_size(right, slow);
                (asm!("{second}; test {divisor},{divisor}; jz {slow}"), self.modulo(dividend, divisor, false))
            }
        };
        let stamp = self.stamp(left);
        let is_unsigned = requires!(
            DIVIDEND_IS_NOT_MINUS_ZERO = !stamp.may_be(Kinds::MINUS_ZERO),
            DIVIDEND_HAS_NO_SIGN = stamp.range().is_none_or(|(low, _)| low >= 0.0),
        );
        let signed = if is_unsigned {
            Template::EMPTY
        } else if self.is_int(left) {
            asm!("mov {SIGN},%r11; and {},%r11; movq %r11,%xmm15; orpd %xmm15,{out}", self.get(left, Repr::Int))
        } else {
            asm!("movsd {SIGN},%xmm15; andpd {},%xmm15; orpd %xmm15,{out}", self.operand(left))
        };
        let fast = asm!("{first}; {second}; {modulo}; xorps {out},{out}; cvtsi2sd {rest},{out}; {signed}");
        let arguments =
            [left, right].map(|input| self.form(input, Form::Operand).map_or(input.into(), Argument::Register));
        let call = self.stub_call(Entry::Remainder, &arguments);
        // Adding -0 only makes a NaN quiet.
        self.push_paths(fast, slow, asm!("{call}; movq %r11,{out}; addsd {SIGN},{out}"));
        self.define(Repr::Double, out);
    }

    /// The size of a number as an integer; or a jump, if it is no integer.
    fn whole_size(&mut self, node: NodeId, otherwise: Label) -> Computed {
        if self.is_int(node) && requires!(OPERAND_IS_ITS_SIZE = self.is_at_least(node, 0.0)) {
            return Computed(Template::EMPTY, self.get(node, Repr::Int));
        }
        let out = self.code.general();
        let whole = if self.is_int(node) {
            asm!("mov {},%r11", self.get(node, Repr::Int))
        } else {
            let double = self.operand(node);
            asm!(
                "cvttsd2si {double},%r11; xorps %xmm15,%xmm15; cvtsi2sd %r11,%xmm15; \
                 ucomisd {double},%xmm15; jne {otherwise}"
            )
        };
        // NaN passes that test, but as the least integer, whose negation overflows.
        Computed(asm!("{whole}; mov %r11,{out}; neg {out}; jo {otherwise}; cmovs %r11,{out}"), out)
    }
}

#[cfg(test)]
mod tests {
    use super::reciprocal;

    #[test]
    fn reciprocals_divide_exactly() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let divisor = (random.u64(..1 << 62) >> random.u32(..62)).max(3);
            let (multiplier, shift) = if divisor.is_power_of_two() { continue } else { reciprocal(divisor) };
            let last_multiple = i64::MAX as u64 / divisor * divisor;
            for dividend in [0, divisor - 1, divisor, last_multiple - 1, last_multiple, random.u64(..1 << 63)] {
                let product = u128::from(dividend) * u128::from(multiplier);
                assert_eq!((product >> (64 + shift)) as u64, dividend / divisor, "{dividend} / {divisor}");
            }
        }
    }
}
