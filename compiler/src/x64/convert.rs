//! Constants in each representation, and the statements that take a value from one representation to another.

use playc_runtime::abi;

use super::symbol::{Symbol, Symbols, UNBOXED};
use super::template::*;
use crate::ir::{Constant, Repr};

#[derive(Clone, Copy)]
pub enum Literal {
    Bits(u64),
    Pointer(Address),
    Boxed(Address, Word),
}

impl Literal {
    /// A constant that the representation cannot hold is in code that never runs, and any bits will do.
    pub fn new(constant: &Constant, repr: Repr, symbols: &mut Symbols) -> Self {
        let pointer =
            |address, tag| if repr == Repr::Boxed { Self::Boxed(address, tag) } else { Self::Pointer(address) };
        Self::Bits(match (constant, repr) {
            (Constant::Hole, _) => abi::HOLE,
            (Constant::String(text), Repr::Boxed | Repr::String) => {
                return pointer(symbols.string(text.clone()), STRING_TAG);
            }
            (Constant::Object(site), Repr::Boxed | Repr::Object) => {
                return pointer(symbols.address(Symbol::Static(*site)), OBJECT_TAG);
            }
            (Constant::Number(number), Repr::Boxed | Repr::Double) if number.is_nan() => f64::NAN.to_bits(),
            (Constant::Number(number), Repr::Boxed | Repr::Double) => number.to_bits(),
            (Constant::Number(number), Repr::Int) => *number as i64 as u64,
            (Constant::Undefined, Repr::Boxed | Repr::Double) => abi::UNDEFINED,
            (Constant::Undefined, Repr::Int) => abi::INT_UNDEFINED as u64,
            (Constant::Null, Repr::Boxed) => abi::NULL,
            (Constant::Boolean(value), Repr::Boxed) => abi::FALSE + u64::from(*value),
            (Constant::Boolean(value), Repr::Bool) => u64::from(*value),
            _ => 0,
        })
    }

    /// As an operand of `.quad`.
    pub fn expression(self) -> String {
        match self {
            Self::Bits(bits @ ..1024) => bits.to_string(),
            Self::Bits(bits) => format!("{bits:#x}"),
            Self::Pointer(address) => format!("{address}+{UNBOXED}"),
            Self::Boxed(address, tag) => format!("{address}+{:#x}", tag.0 + UNBOXED as u64),
        }
    }

    /// Leaves the flags alone.
    pub fn load(self, to: Reg) -> String {
        match self {
            Self::Bits(0) if to.class() == regalloc2::RegClass::Float => format!("xorps {to},{to}"),
            Self::Bits(bits) if to.class() == regalloc2::RegClass::Float => format!("movsd {},{to}", Word(bits)),
            Self::Bits(bits) if u32::try_from(bits).is_ok() => format!("mov ${bits},{to:32}"),
            Self::Bits(bits) if i32::try_from(bits as i64).is_ok() => format!("mov ${},{to}", bits as i64),
            Self::Bits(bits) => format!("mov ${bits:#x},{to}"),
            Self::Pointer(address) => format!("lea {address}+{UNBOXED}(%rip),{to}"),
            Self::Boxed(address, _) => format!("mov {address}(%rip),{to}"),
        }
    }
}

/// The instruction that converts a register in place, if one does.
pub fn in_place(from: Repr, to: Repr, register: Reg) -> Option<String> {
    Some(match (from, to) {
        (Repr::Boxed, Repr::Object | Repr::String) => format!("and {POINTER_MASK},{register}"),
        (Repr::Boxed, Repr::Bool) => format!("and $1,{register:32}"),
        (Repr::Object, Repr::Boxed) => format!("or {OBJECT_TAG},{register}"),
        (Repr::String, Repr::Boxed) => format!("or {STRING_TAG},{register}"),
        (Repr::Bool, Repr::Boxed) => format!("or {FALSE},{register}"),
        _ => return None,
    })
}

/// May overwrite the flags and both scratch registers. Only a boxed source may be the target, or a scratch register.
pub fn conversion(from: Repr, source: Reg, to: Repr, target: Reg, may_be_undefined: bool) -> String {
    let copy = if source == target { String::new() } else { format!("mov {source:#},{target}") };
    if let Some(change) = in_place(from, to, target) {
        return format!("{copy}; {change}");
    }
    let to_double = |double: Reg| format!("xorps {double},{double}; cvtsi2sd {source},{double}");
    match (from, to) {
        (Repr::Double, Repr::Double) => format!("movaps {source},{target}"),
        _ if from == to => copy,
        (Repr::Boxed, Repr::Double) | (Repr::Double, Repr::Boxed) => format!("movq {source:#},{target}"),
        // `undefined` is a NaN, of which the processor makes the least integer: again `undefined`.
        (Repr::Double, Repr::Int) => format!("cvttsd2si {source:#},{target}"),
        (Repr::Boxed, Repr::Int) => format!("movq {source:#},%xmm15; cvttsd2si %xmm15,{target}"),
        (Repr::Int, Repr::Double) if !may_be_undefined => to_double(target),
        (Repr::Int, Repr::Boxed) => {
            let undefined =
                if may_be_undefined { format!("cmp $1,{source}; cmovo {UNDEFINED},{target}") } else { String::new() };
            format!("{}; movq %xmm15,{target}; {undefined}", to_double(FLOAT_SCRATCH))
        }
        (Repr::Unused, _) => Literal::Bits(abi::UNDEFINED).load(target),
        (_, Repr::Unused) => Literal::Bits(0).load(target),
        _ => {
            let boxing = conversion(from, source, Repr::Boxed, SCRATCH, may_be_undefined);
            format!("{boxing}; {}", conversion(Repr::Boxed, SCRATCH, to, target, false))
        }
    }
}
