//! Big integers, by `num-bigint`.

use num_bigint::{BigInt, Sign};
use num_traits::{FromPrimitive, One, Signed, ToPrimitive, Zero};
use playc_syntax::BigIntrinsic;
use playc_syntax::ast::BinaryOp;

use super::convert::PreferredType;
use crate::machine::{Eval, Machine};
use crate::model::Value;
use crate::realm::Builtin;

/// As in Node.
const MOST_BITS: f64 = (1 << 30) as f64;
/// The fuel that a program uses decides how long its compiled code gets, which computes limb by limb.
const STEPS_OF_CALL: f64 = 40.0;
const STEPS_OF_TURN: f64 = 8.0;

impl Machine<'_> {
    /// ECMAScript's ToNumeric.
    pub(super) fn numeric_of(&mut self, value: &Value) -> Eval {
        match self.primitive_of(value, PreferredType::Number)? {
            big @ Value::BigInt(_) => Ok(big),
            other => self.number_of(&other).map(Value::Number),
        }
    }

    /// Pays for a result of about so many bits before it is made. Compiled code takes `turns` for each 32 of them.
    fn reserve(&mut self, bits: f64, turns: f64) -> Eval<()> {
        if bits > MOST_BITS {
            return self.throw(Builtin::RangeError, "Maximum BigInt size exceeded");
        }
        self.spend_bytes(bits as usize / 3)?;
        self.spend_steps((STEPS_OF_CALL + STEPS_OF_TURN * bits / 32.0 * turns.max(1.0)) as usize)
    }

    pub(super) fn big_arithmetic(&mut self, op: BinaryOp, a: &BigInt, b: &BigInt) -> Eval {
        use BinaryOp::*;
        let (a_bits, b_bits) = (a.bits() as f64, b.bits() as f64);
        let count = b.to_f64().expect("the greatest are infinite");
        match op {
            UShr => return self.type_error("BigInts have no unsigned right shift"),
            Div | Rem if b.is_zero() => return self.throw(Builtin::RangeError, "Division by zero"),
            Pow if b.is_negative() => return self.throw(Builtin::RangeError, "Exponent must be non-negative"),
            Pow if a_bits > 1.0 => self.reserve((a_bits - 1.0) * count + 1.0, a_bits * count / 32.0)?,
            Mul => self.reserve(a_bits + b_bits - 1.0, a_bits.min(b_bits) / 32.0)?,
            Div | Rem => self.reserve(a_bits, b_bits / 32.0)?,
            Shl | Shr if !a.is_zero() => self.reserve(a_bits + if op == Shl { count } else { -count }.max(0.0), 1.0)?,
            _ => self.reserve(a_bits.max(b_bits), 1.0)?,
        }
        Ok(Value::from(match op {
            Add => a + b,
            Sub => a - b,
            Mul => a * b,
            Div => a / b,
            Rem => a % b,
            Pow if a_bits > 1.0 || b.is_zero() => a.pow(count as u32),
            Pow => a.pow(if b.bit(0) { 1 } else { 2 }),
            BitAnd => a & b,
            BitOr => a | b,
            BitXor => a ^ b,
            Shl | Shr if (op == Shl) == (count > 0.0) => a << count.abs() as usize,
            _ => a >> count.abs().min(a_bits) as usize,
        }))
    }

    pub fn big_intrinsic(&mut self, intrinsic: BigIntrinsic, operands: &[Value]) -> Eval<Option<Value>> {
        use crate::primitive::Value::{BigInt as Big, Boolean, Number, String};
        Ok(match (intrinsic, operands) {
            (BigIntrinsic::Of, [Number(whole)]) => BigInt::from_f64(*whole).map(Value::from),
            (BigIntrinsic::ToNumber, [Big(big)]) => big.to_f64().map(Number),
            (BigIntrinsic::Parse, [String(digits), Number(radix), Boolean(is_negative)]) => {
                self.reserve(digits.len() as f64 * radix.log2(), digits.len() as f64 / 8.0)?;
                let size = BigInt::parse_bytes(digits.to_string().as_bytes(), *radix as u32);
                size.map(|size| if *is_negative { -size } else { size }.into())
            }
            (BigIntrinsic::Text, [Big(big), Number(radix)]) => {
                self.reserve(big.bits() as f64, big.bits() as f64 / 32.0)?;
                Some(String(big.to_str_radix(*radix as u32).into()))
            }
            (BigIntrinsic::Wrap, [Big(big), Number(bits), Boolean(is_signed)]) => {
                if (big.bits() as f64) < *bits && (*is_signed || big.sign() != Sign::Minus) {
                    return Ok(Some(operands[0].clone()));
                }
                self.reserve(*bits, 1.0)?;
                let modulus = BigInt::one() << *bits as usize;
                let low = &**big & (&modulus - 1u32);
                Some(if *is_signed && *bits > 0.0 && low.bit(*bits as u64 - 1) { low - modulus } else { low }.into())
            }
            _ => None,
        })
    }
}
