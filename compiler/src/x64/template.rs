//! Templates: assembly text with blanks for what is not known yet.
//!
//! The types here print as blanks, so `format!` builds a template. `{a}` is a register, `{a:32}` its low half, and
//! `{a:#}` a register or a stack slot. Statements are separated by `; `. A blank is a backquote, a number and a letter.

use std::fmt::{self, Display, Formatter, Write};

use playc_runtime::abi;
use regalloc2::{PReg, RegClass, VReg};

use super::registers;

#[derive(Clone, Copy, PartialEq)]
pub enum Reg {
    Virtual(VReg),
    Physical(PReg),
}

pub const SCRATCH: Reg = Reg::Physical(registers::R11);
pub const FLOAT_SCRATCH: Reg = Reg::Physical(registers::XMM15);

impl Reg {
    pub fn class(self) -> RegClass {
        match self {
            Reg::Virtual(register) => register.class(),
            Reg::Physical(register) => register.class(),
        }
    }
}

pub fn write_blank(out: &mut impl Write, number: u64, letter: char) -> fmt::Result {
    out.write_char('`')?;
    out.write_str(itoa::Buffer::new().format(number))?;
    out.write_char(letter)
}

impl Display for Reg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bits = f.width().unwrap_or(64);
        match *self {
            Reg::Physical(register) => f.write_str(registers::name(register, bits)),
            Reg::Virtual(register) => {
                let letters = if f.alternate() { ['B', 'W', 'D', 'Q'] } else { ['b', 'w', 'd', 'q'] };
                write_blank(f, register.vreg() as u64, letters[bits.ilog2() as usize - 3])
            }
        }
    }
}

/// A label within one function.
#[derive(Clone, Copy)]
pub struct Label(pub u32);

impl Display for Label {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_blank(f, self.0.into(), 'l')
    }
}

/// The address of a [`super::symbol::Symbol`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SymbolId(u32);
cranelift_entity::entity_impl!(SymbolId);

#[derive(Clone, Copy)]
pub struct Address(pub SymbolId);

impl Display for Address {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_blank(f, self.0.0.into(), 's')
    }
}

/// A memory operand that holds these bits.
#[derive(Clone, Copy)]
pub struct Word(pub u64);

impl Word {
    pub const fn double(number: f64) -> Self {
        Self(number.to_bits())
    }
}

impl Display for Word {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_blank(f, self.0, 'k')?;
        f.write_str("(%rip)")
    }
}

pub const UNDEFINED: Word = Word(abi::UNDEFINED);
pub const NULL: Word = Word(abi::NULL);
pub const FALSE: Word = Word(abi::FALSE);
pub const TRUE: Word = Word(abi::TRUE);
pub const HOLE: Word = Word(abi::HOLE);
pub const EXCEPTION: Word = Word(abi::EXCEPTION);
pub const INT_UNDEFINED: Word = Word(abi::INT_UNDEFINED as u64);
pub const STRING_TAG: Word = Word(abi::TAG_STRING << abi::TAG_SHIFT);
pub const OBJECT_TAG: Word = Word(abi::TAG_OBJECT << abi::TAG_SHIFT);
pub const POINTER_MASK: Word = Word(abi::POINTER_MASK);

/// What an instruction can read.
#[derive(Clone, Copy)]
pub enum Source {
    Register(Reg),
    Immediate(i32),
    Word(Word),
    /// The word at this address.
    At(Address),
}

impl Source {
    pub fn of_bits(bits: u64) -> Self {
        i32::try_from(bits as i64).map_or(Self::Word(Word(bits)), Self::Immediate)
    }

    /// The element with this index of the array at `base`.
    pub fn scaled(self, base: Reg, size: i32) -> String {
        match self {
            Source::Immediate(index) => format!("{}({base})", index * size),
            _ => format!("({base},{self},{size})"),
        }
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Source::Register(register) => register.fmt(f),
            Source::Immediate(value) => write!(f, "${value}"),
            Source::Word(word) => word.fmt(f),
            Source::At(address) => write!(f, "{address}(%rip)"),
        }
    }
}

/// Statements that are moved to the end of the function.
pub struct OutOfLine<T>(pub T);

impl<T: Display> Display for OutOfLine<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "`0<{}`0>", self.0)
    }
}

pub enum Blank {
    Register { number: usize, bits: usize, may_spill: bool },
    Label(u32),
    Symbol(SymbolId),
    Word(u64),
    OutOfLine(bool),
}

/// Each stretch of plain text, with the blank after it.
pub fn pieces(template: &str) -> impl Iterator<Item = (&str, Option<Blank>)> {
    let mut rest = Some(template);
    std::iter::from_fn(move || {
        let whole = rest.take()?;
        // The stretches are too short for the library's searchers to pay.
        let Some(start) = whole.bytes().position(|byte| byte == b'`') else { return Some((whole, None)) };
        let (text, tail) = (&whole[..start], &whole[start + 1..]);
        let digits = tail.bytes().take_while(u8::is_ascii_digit).count();
        let number = tail.bytes().take(digits).fold(0, |number, digit| number * 10 + u64::from(digit - b'0'));
        rest = Some(&tail[digits + 1..]);
        let letter = tail.as_bytes()[digits];
        let register = |bits| Blank::Register { number: number as usize, bits, may_spill: letter.is_ascii_uppercase() };
        let blank = match letter.to_ascii_lowercase() {
            b'b' => register(8),
            b'w' => register(16),
            b'd' => register(32),
            b'q' => register(64),
            b'l' => Blank::Label(number as u32),
            b's' => Blank::Symbol(SymbolId(number as u32)),
            b'k' => Blank::Word(number),
            _ => Blank::OutOfLine(letter == b'<'),
        };
        Some((text, Some(blank)))
    })
}

/// Any bytes as a string of the assembler. Nothing in it can pass for a blank.
pub fn quoted(bytes: impl IntoIterator<Item = u8>) -> String {
    let mut text = String::from('"');
    for byte in bytes {
        match byte {
            b' '..=b'~' if !b"\"\\`".contains(&byte) => text.push(byte.into()),
            _ => text += &format!("\\{byte:03o}"),
        }
    }
    text + "\""
}

/// What the flags say after a test.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Condition {
    Equal,
    NotEqual,
    Less,
    GreaterEqual,
    LessEqual,
    Greater,
    Below,
    AboveEqual,
    BelowEqual,
    Above,
    /// Equal and ordered, which takes two flags.
    FloatEqual,
    FloatNotEqual,
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterEqual,
            Self::GreaterEqual => Self::Less,
            Self::LessEqual => Self::Greater,
            Self::Greater => Self::LessEqual,
            Self::Below => Self::AboveEqual,
            Self::AboveEqual => Self::Below,
            Self::BelowEqual => Self::Above,
            Self::Above => Self::BelowEqual,
            Self::FloatEqual => Self::FloatNotEqual,
            Self::FloatNotEqual => Self::FloatEqual,
        }
    }
}

/// The suffix of `j`, `set` and `cmov`. That of a float equality leaves the parity flag to the user.
impl Display for Condition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Equal | Self::FloatEqual => "e",
            Self::NotEqual | Self::FloatNotEqual => "ne",
            Self::Less => "l",
            Self::GreaterEqual => "ge",
            Self::LessEqual => "le",
            Self::Greater => "g",
            Self::Below => "b",
            Self::AboveEqual => "ae",
            Self::BelowEqual => "be",
            Self::Above => "a",
        })
    }
}
