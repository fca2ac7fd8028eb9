//! Constants in each representation, and the statements that take a value from one representation to another.

use playc_runtime::abi;

use super::assembly::DataItem;
use super::symbol::{Symbol, Symbols, UNBOXED};
use super::template::*;
use crate::ir::{Constant, PropertyKey, Repr};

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
            (&Constant::Symbol(symbol), Repr::Boxed) => {
                return pointer(symbols.address(Symbol::Key(PropertyKey::Symbol(symbol))), SYMBOL_TAG);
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

    pub fn datum(self) -> DataItem {
        match self {
            Self::Bits(bits) => DataItem::Bits(bits),
            Self::Pointer(address) => DataItem::Address(address, UNBOXED as u64),
            Self::Boxed(address, tag) => DataItem::Address(address, tag.0 + UNBOXED as u64),
        }
    }

    /// Leaves the flags alone.
    pub fn load(self, to: Reg) -> Template {
        match self {
            Self::Bits(0) if to.class() == regalloc2::RegClass::Float => asm!("xorps {to},{to}"),
            Self::Bits(bits) if to.class() == regalloc2::RegClass::Float => asm!("movsd {},{to}", Word(bits)),
            Self::Bits(bits) if u32::try_from(bits).is_ok() => asm!("mov ${bits},{to:32}"),
            Self::Bits(bits) => asm!("mov ${bits},{to}"),
            Self::Pointer(address) => asm!("lea {address}+{UNBOXED}(%rip),{to}"),
            Self::Boxed(address, _) => asm!("mov {address}(%rip),{to}"),
        }
    }
}

/// The instruction that converts a register in place, if one does.
pub fn in_place(from: Repr, to: Repr, register: Reg) -> Option<Template> {
    Some(match (from, to) {
        (Repr::Boxed, Repr::Object | Repr::String) => asm!("and {POINTER_MASK},{register}"),
        (Repr::Boxed, Repr::Bool) => asm!("and $1,{register:32}"),
        (Repr::Object, Repr::Boxed) => asm!("or {OBJECT_TAG},{register}"),
        (Repr::String, Repr::Boxed) => asm!("or {STRING_TAG},{register}"),
        (Repr::Bool, Repr::Boxed) => asm!("or {FALSE},{register}"),
        _ => return None,
    })
}

/// May overwrite the flags and both scratch registers. Only a boxed source may be the target, or a scratch register.
pub fn conversion(from: Repr, source: Reg, to: Repr, target: Reg, may_be_undefined: bool) -> Template {
    let copy = if source == target { Template::EMPTY } else { asm!("mov {source:#},{target}") };
    if let Some(change) = in_place(from, to, target) {
        return asm!("{copy}; {change}");
    }
    let to_double = |double: Reg| asm!("xorps {double},{double}; cvtsi2sd {source},{double}");
    match (from, to) {
        (Repr::Double, Repr::Double) => asm!("movaps {source},{target}"),
        _ if from == to => copy,
        (Repr::Boxed, Repr::Double) | (Repr::Double, Repr::Boxed) => asm!("movq {source:#},{target}"),
        // `undefined` is a NaN, of which the processor makes the least integer: again `undefined`.
        (Repr::Double, Repr::Int) => asm!("cvttsd2si {source:#},{target}"),
        (Repr::Boxed, Repr::Int) => asm!("movq {source:#},%xmm15; cvttsd2si %xmm15,{target}"),
        (Repr::Int, Repr::Double) if !may_be_undefined => to_double(target),
        (Repr::Int, Repr::Boxed) => {
            let undefined =
                if may_be_undefined { asm!("cmp $1,{source}; cmovo {UNDEFINED},{target}") } else { Template::EMPTY };
            asm!("{}; movq %xmm15,{target}; {undefined}", to_double(FLOAT_SCRATCH))
        }
        (Repr::Unused, _) => Literal::Bits(abi::UNDEFINED).load(target),
        (_, Repr::Unused) => Literal::Bits(0).load(target),
        _ => {
            let boxing = conversion(from, source, Repr::Boxed, SCRATCH, may_be_undefined);
            asm!("{boxing}; {}", conversion(Repr::Boxed, SCRATCH, to, target, false))
        }
    }
}
