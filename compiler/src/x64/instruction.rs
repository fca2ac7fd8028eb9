//! One machine instruction, as data.

use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

use playc_runtime::abi::{self, Entry};
use playc_syntax::MathFunction;
use regalloc2::{PReg, RegClass, VReg};

use super::registers;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Instruction {
    pub mnemonic: Mnemonic,
    /// The first of three operands is always an immediate. Keeping it apart makes an instruction much smaller.
    has_leading: bool,
    leading: i32,
    operands: [Option<Operand>; 2],
}

/// A campaign hashes every instruction twice, so its many small fields go into a few words first.
impl Hash for Instruction {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { mnemonic, has_leading, leading, operands } = self;
        let [(first_kind, first), (second_kind, second)] =
            operands.map(|operand| operand.map_or((0, 0), Operand::bits));
        state.write_u64(first_kind << 16 | mnemonic.bits());
        state.write_u64(first);
        state.write_u64(second_kind);
        state.write_u64(second);
        if *has_leading {
            leading.hash(state);
        }
    }
}

impl Instruction {
    /// The operands are in AT&T order, with the destination last.
    pub fn new<const N: usize>(mnemonic: Mnemonic, operands: [Operand; N]) -> Self {
        let (leading, rest) = match operands[..] {
            [Operand::Immediate(leading), _, _] => (leading as i32, &operands[1..]),
            [_, _, _, ..] => unreachable!("no instruction has such operands"),
            _ => (0, &operands[..]),
        };
        Self { mnemonic, has_leading: N == 3, leading, operands: [rest.first().copied(), rest.get(1).copied()] }
    }

    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        let leading = self.has_leading.then_some(Operand::Immediate(self.leading.into()));
        leading.into_iter().chain(self.operands.iter().map_while(|&operand| operand))
    }

    /// All but a leading immediate.
    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        self.operands.iter_mut().map_while(Option::as_mut)
    }

    /// Each register that it mentions, and whether a spill slot may stand for it.
    #[inline]
    pub fn each_register(&self, mut visit: impl FnMut(Reg, bool)) {
        for operand in &self.operands {
            match *operand {
                Some(Operand::Register { register, may_spill, .. }) => visit(register, may_spill),
                Some(Operand::Memory { base, index, .. }) => {
                    visit(base, false);
                    index.into_iter().for_each(|index| visit(index, false));
                }
                _ => {}
            }
        }
    }

    /// What it calls, if it is a call.
    pub fn callee(&self) -> Option<Operand> {
        self.operands[0].filter(|_| self.mnemonic == Mnemonic::Call)
    }

    /// The operand that it writes, if it names one.
    pub fn destination(&self) -> Option<Operand> {
        use Mnemonic::*;
        let only_reads = matches!(
            self.mnemonic,
            Cmp | Cmpb | Cmpw | Cmpl | Cmpq | Test | Testb | Ucomisd | Push | Mul | Div | Call | Jmp | J(_) | Ret
        );
        self.operands().last().filter(|_| !only_reads)
    }
}

macro_rules! mnemonics {
    ($($variant:ident $name:literal)+) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Mnemonic {
            $($variant,)+
            J(Flag),
            Set(Flag),
            Cmov(Flag),
        }

        impl Mnemonic {
            #[inline]
            fn bits(self) -> u64 {
                enum Plain {
                    $($variant,)+
                }
                match self {
                    $(Self::$variant => Plain::$variant as u64,)+
                    Self::J(flag) => 1 << 8 | flag as u64,
                    Self::Set(flag) => 2 << 8 | flag as u64,
                    Self::Cmov(flag) => 3 << 8 | flag as u64,
                }
            }

            /// Its stem and its suffix.
            pub fn spelling(self) -> [&'static str; 2] {
                match self {
                    $(Self::$variant => [$name, ""],)+
                    Self::J(flag) => ["j", flag.suffix()],
                    Self::Set(flag) => ["set", flag.suffix()],
                    Self::Cmov(flag) => ["cmov", flag.suffix()],
                }
            }
        }
    };
}

mnemonics! {
    Mov "mov" Movq "movq" Movsbq "movsbq" Movswq "movswq" Movslq "movslq" Movzbl "movzbl" Movzwl "movzwl" Lea "lea"
    Push "push" Pop "pop" Call "call" Jmp "jmp" Leave "leave" Ret "ret" Nop "nop" Ud2 "ud2"
    Add "add" Adcl "adcl" Sub "sub" Subl "subl" Inc "inc" Incl "incl" Dec "dec" Neg "neg" Imul "imul" Mul "mul" Div "div"
    And "and" Or "or" Xor "xor" Shl "shl" Shr "shr" Sar "sar" Rol "rol" Bsr "bsr"
    Cmp "cmp" Cmpb "cmpb" Cmpw "cmpw" Cmpl "cmpl" Cmpq "cmpq" Test "test" Testb "testb"
    Movaps "movaps" Movsd "movsd" Movss "movss" Ucomisd "ucomisd" Cmpltsd "cmpltsd"
    Addsd "addsd" Subsd "subsd" Mulsd "mulsd" Divsd "divsd" Sqrtsd "sqrtsd" Minsd "minsd" Maxsd "maxsd" Roundsd "roundsd"
    Andpd "andpd" Orpd "orpd" Xorpd "xorpd" Xorps "xorps" Psllq "psllq" Psrlq "psrlq"
    Cvtsi2sd "cvtsi2sd" Cvtsd2si "cvtsd2si" Cvttsd2si "cvttsd2si" Cvtsd2ss "cvtsd2ss" Cvtss2sd "cvtss2sd"
}

macro_rules! flags {
    ($($(#[$doc:meta])* $flag:ident $suffix:literal, $opposite:ident $opposite_suffix:literal;)+) => {
        /// What the flags say after a test.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Flag {
            $($(#[$doc])* $flag, $opposite,)+
        }

        impl Flag {
            fn suffix(self) -> &'static str {
                match self {
                    $(Self::$flag => $suffix, Self::$opposite => $opposite_suffix,)+
                }
            }
        }

        impl std::ops::Not for Flag {
            type Output = Self;

            fn not(self) -> Self {
                match self {
                    $(Self::$flag => Self::$opposite, Self::$opposite => Self::$flag,)+
                }
            }
        }
    };
}

flags! {
    Equal "e", NotEqual "ne";
    Less "l", GreaterEqual "ge";
    LessEqual "le", Greater "g";
    Below "b", AboveEqual "ae";
    BelowEqual "be", Above "a";
    Overflow "o", NoOverflow "no";
    Sign "s", NoSign "ns";
    Parity "p", NoParity "np";
    /// Equal and ordered, which takes two flags. An instruction tests only one, and leaves parity to its neighbour.
    FloatEqual "e", FloatNotEqual "ne";
}

/// A virtual or a physical register, in one word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reg(NonZeroU32);

impl Reg {
    const VIRTUAL: u32 = 1 << 31;
    const PHYSICAL: u32 = 1 << 30;

    pub const fn physical(register: PReg) -> Self {
        Self(NonZeroU32::new(Self::PHYSICAL | register.index() as u32).unwrap())
    }

    pub const fn named(name: &str) -> Self {
        Self::physical(registers::find(name).0)
    }

    pub fn as_virtual(self) -> Option<VReg> {
        (self.0.get() & Self::VIRTUAL != 0).then(|| VReg::from(self.0.get() ^ Self::VIRTUAL))
    }

    pub fn as_physical(self) -> Option<PReg> {
        (self.0.get() & Self::VIRTUAL == 0).then(|| PReg::from_index((self.0.get() ^ Self::PHYSICAL) as usize))
    }

    pub fn class(self) -> RegClass {
        self.as_physical().map_or_else(|| VReg::from(self.0.get() ^ Self::VIRTUAL).class(), PReg::class)
    }
}

impl From<VReg> for Reg {
    fn from(register: VReg) -> Self {
        Self(NonZeroU32::new(Self::VIRTUAL | register.bits() as u32).unwrap())
    }
}

/// A place within one function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

/// The address of a symbol: its index among those that the function or datum at hand refers to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address(u32);
cranelift_entity::entity_impl!(Address);

/// A memory operand that holds these bits.
#[derive(Clone, Copy)]
pub struct Word(pub u64);

impl Word {
    pub const fn double(number: f64) -> Self {
        Self(number.to_bits())
    }
}

/// A symbol of the runtime or the C library.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Import {
    Entry(Entry),
    Math(MathFunction),
    Allocate,
    Remember,
    Poll,
    Probe,
    Characters,
}

impl Import {
    fn bits(self) -> u64 {
        match self {
            Self::Entry(entry) => 1 << 16 | entry as u64,
            Self::Math(function) => 2 << 16 | function as u64,
            Self::Allocate => 0,
            Self::Remember => 1,
            Self::Poll => 2,
            Self::Probe => 3,
            Self::Characters => 4,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Entry(entry) => entry.symbol(),
            Self::Math(function) => function.name(),
            Self::Allocate => abi::ALLOCATE_STUB,
            Self::Remember => abi::REMEMBER_STUB,
            Self::Poll => abi::POLL_STUB,
            Self::Probe => abi::trace::PROBE_STUB,
            Self::Characters => abi::CHARACTERS,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operand {
    /// With `may_spill`, the register's spill slot will do as well.
    Register {
        register: Reg,
        bits: u8,
        may_spill: bool,
    },
    Immediate(i64),
    Memory {
        displacement: i32,
        base: Reg,
        index: Option<Reg>,
        scale: u8,
    },

    // The target of a jump or a call.
    Label(Label),
    Symbol(Address),

    // Memory that is found relative to `rip`.
    /// This many bytes into a symbol.
    At(Address, i32),
    /// A table within the function.
    Table(Label),
    /// A constant that holds these bits.
    Word(u64),
    /// The word that holds the import's address.
    Import(Import),
}

impl Operand {
    /// A physical register, such as `%r11d`.
    pub const fn named(name: &str) -> Self {
        let (register, bits) = registers::find(name);
        Self::Register { register: Reg::physical(register), bits, may_spill: false }
    }

    pub const fn memory(displacement: i32, base: Reg) -> Self {
        Self::Memory { displacement, base, index: None, scale: 1 }
    }

    pub fn indexed(displacement: i32, base: Reg, index: Reg, scale: u8) -> Self {
        Self::Memory { displacement, base, index: Some(index), scale }
    }

    /// The low part of a register, and any other operand as it is.
    #[must_use]
    pub fn low(mut self, width: u8) -> Self {
        if let Self::Register { bits, .. } = &mut self {
            *bits = width;
        }
        self
    }

    #[must_use]
    pub fn or_spilled(mut self) -> Self {
        if let Self::Register { may_spill, .. } = &mut self {
            *may_spill = true;
        }
        self
    }

    /// Two words that tell it from any other operand. The first is not 0, and has 48 bits.
    #[inline]
    fn bits(self) -> (u64, u64) {
        let number = |register: Reg| u64::from(register.0.get());
        match self {
            Self::Register { register, bits, may_spill } => {
                (1 | u64::from(bits) << 8 | u64::from(may_spill) << 16, number(register))
            }
            Self::Immediate(value) => (2, value as u64),
            Self::Memory { displacement, base, index, scale } => (
                3 | u64::from(scale) << 8 | index.map_or(0, number) << 16,
                number(base) << 32 | u64::from(displacement as u32),
            ),
            Self::Label(label) => (4, label.0.into()),
            Self::Symbol(address) => (5, address.0.into()),
            Self::At(address, offset) => (6 | u64::from(address.0) << 8, offset as u64),
            Self::Table(label) => (7, label.0.into()),
            Self::Word(bits) => (8, bits),
            Self::Import(import) => (9, import.bits()),
        }
    }

    pub fn as_register(self) -> Option<Reg> {
        if let Self::Register { register, .. } = self { Some(register) } else { None }
    }

    /// Each register that it mentions, and whether a spill slot may stand for it.
    pub fn registers(self) -> impl Iterator<Item = (Reg, bool)> {
        let (first, second) = match self {
            Self::Register { register, may_spill, .. } => (Some((register, may_spill)), None),
            Self::Memory { base, index, .. } => (Some((base, false)), index.map(|index| (index, false))),
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }

    pub fn rename(&mut self, old: Reg, new: Reg) {
        let (first, second) = match self {
            Self::Register { register, .. } => (register, None),
            Self::Memory { base, index, .. } => (base, index.as_mut()),
            _ => return,
        };
        std::iter::once(first).chain(second).filter(|each| **each == old).for_each(|each| *each = new);
    }

    pub fn is_target(self) -> bool {
        matches!(self, Self::Label(_) | Self::Symbol(_))
    }

    pub fn is_relative(self) -> bool {
        matches!(self, Self::At(..) | Self::Table(_) | Self::Word(_) | Self::Import(_))
    }
}

macro_rules! operands_from {
    ($($name:ident: $type:ty => $operand:expr;)+) => {
        $(impl From<$type> for Operand {
            fn from($name: $type) -> Self {
                $operand
            }
        })+
    };
}

operands_from! {
    register: Reg => Self::Register { register, bits: 64, may_spill: false };
    register: PReg => Reg::physical(register).into();
    label: Label => Self::Label(label);
    address: Address => Self::Symbol(address);
    word: Word => Self::Word(word.0);
    import: Import => Self::Import(import);
    entry: Entry => Self::Import(Import::Entry(entry));
}
