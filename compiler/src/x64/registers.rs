//! The registers, and the convention of calls between compiled functions.
//!
//! Such a call preserves only `rbp` and `r15`, so a prologue saves nothing and unwinding a frame is `leave; ret`. A
//! function that may throw returns with the zero flag set if it did, and clear if it did not.

use regalloc2::{MachineEnv, PReg, PRegSet, RegClass};

use crate::ir::{Holder, Repr};
use crate::tuning::thresholds;

thresholds! {
    "x64":
    /// How many of the registers that C may overwrite the allocator tries first. With fewer, it prefers those that C
    /// preserves, and values meet in other registers than usual.
    pub PREFERRED_REGISTERS = VOLATILE.len(), in 0..=8;
}

const fn general(number: usize) -> PReg {
    PReg::new(number, RegClass::Int)
}

pub const fn xmm(number: usize) -> PReg {
    PReg::new(number, RegClass::Float)
}

pub const RAX: PReg = general(0);
pub const RCX: PReg = general(1);
pub const RDX: PReg = general(2);
const RBX: PReg = general(3);
pub const RSI: PReg = general(6);
pub const RDI: PReg = general(7);
const R8: PReg = general(8);
const R9: PReg = general(9);
const R10: PReg = general(10);
pub const THREAD: PReg = general(15);
/// Never allocated: any template may overwrite these two.
pub const R11: PReg = general(11);
pub const XMM15: PReg = xmm(15);

/// The allocated registers that C may overwrite. Arguments go in them, in this order.
pub const VOLATILE: [PReg; 8] = [RDI, RSI, RDX, RCX, R8, R9, R10, RAX];
const SAVED_BY_C: [PReg; 4] = [RBX, general(12), general(13), general(14)];
const FLOAT_ARGUMENTS: usize = 8;

pub fn floats() -> impl Iterator<Item = PReg> {
    (0..XMM15.hw_enc()).map(xmm)
}

pub fn clobbered_by_c() -> PRegSet {
    VOLATILE.into_iter().chain(floats()).collect()
}

pub fn allocatable() -> PRegSet {
    clobbered_by_c() | SAVED_BY_C.into_iter().collect()
}

/// The registers that a bundle overwrites besides its results.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Clobbers(u32);

/// A bit for each register, with those of SSE in the upper half.
pub fn bit(register: PReg) -> u32 {
    1 << (register.hw_enc() + if register.class() == RegClass::Float { 16 } else { 0 })
}

pub fn with_bit(index: u32) -> PReg {
    if index < 16 { general(index as usize) } else { xmm(index as usize - 16) }
}

impl Clobbers {
    pub fn new(registers: PRegSet) -> Self {
        Self(registers.into_iter().map(bit).sum())
    }

    pub fn registers(self) -> PRegSet {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| with_bit(rest.trailing_zeros())).collect()
    }
}

pub fn environment() -> MachineEnv {
    let (none, (first, last)) = (PRegSet::empty(), VOLATILE.split_at(PREFERRED_REGISTERS.get()));
    let (first, last) =
        if last.is_empty() { (first.to_vec(), &SAVED_BY_C[..]) } else { ([first, &SAVED_BY_C].concat(), last) };
    MachineEnv {
        preferred_regs_by_class: [first.into_iter().collect(), floats().collect(), none],
        non_preferred_regs_by_class: [last.iter().copied().collect(), none, none],
        scratch_by_class: [Some(R11), Some(XMM15), None],
        fixed_stack_slots: Vec::new(),
    }
}

pub fn class_of(repr: Repr) -> RegClass {
    if repr == Repr::Double { RegClass::Float } else { RegClass::Int }
}

/// Where each result of a compiled function comes back, if it is used.
pub fn result_registers(results: &[Holder]) -> impl Iterator<Item = Option<PReg>> + '_ {
    let (mut generals, mut floats) = ([RAX, RDX, RCX, RSI].into_iter(), floats());
    results.iter().map(move |result| {
        let register = || if result.repr == Repr::Double { floats.next() } else { generals.next() };
        (result.repr != Repr::Unused).then(register).map(|register| register.expect("there are four results at most"))
    })
}

pub fn result_register(repr: Repr) -> PReg {
    if repr == Repr::Double { xmm(0) } else { RAX }
}

#[derive(Clone, Copy)]
pub enum Passing {
    Register(PReg),
    /// This many bytes above the caller's stack pointer.
    Stack(i32),
    Nowhere,
}

/// Where each argument goes. A call to C agrees with this as long as its arguments fit in registers.
pub fn places(parameters: impl IntoIterator<Item = Repr>) -> impl Iterator<Item = Passing> {
    let (mut generals, mut floats, mut stack) = (VOLATILE.into_iter(), floats().take(FLOAT_ARGUMENTS), -8);
    parameters.into_iter().map(move |repr| {
        let register = match repr {
            Repr::Unused => return Passing::Nowhere,
            Repr::Double => floats.next(),
            _ => generals.next(),
        };
        register.map(Passing::Register).unwrap_or_else(|| {
            stack += 8;
            Passing::Stack(stack)
        })
    })
}

macro_rules! names {
    ($($old:literal)+; $before:literal $after:literal) => {
        [$(concat!("%", $old),)+
         concat!($before, 8, $after), concat!($before, 9, $after), concat!($before, 10, $after),
         concat!($before, 11, $after), concat!($before, 12, $after), concat!($before, 13, $after),
         concat!($before, 14, $after), concat!($before, 15, $after)]
    };
}

/// The general registers by their widths, from 8 bits to 64, and then those of SSE.
static NAMES: [[&str; 16]; 5] = [
    names!("al" "cl" "dl" "bl" "spl" "bpl" "sil" "dil"; "%r" "b"),
    names!("ax" "cx" "dx" "bx" "sp" "bp" "si" "di"; "%r" "w"),
    names!("eax" "ecx" "edx" "ebx" "esp" "ebp" "esi" "edi"; "%r" "d"),
    names!("rax" "rcx" "rdx" "rbx" "rsp" "rbp" "rsi" "rdi"; "%r" ""),
    names!("xmm0" "xmm1" "xmm2" "xmm3" "xmm4" "xmm5" "xmm6" "xmm7"; "%xmm" ""),
];
const SSE_ROW: usize = 4;

/// The name of a register, or of its low 32, 16 or 8 bits.
pub fn name(register: PReg, bits: u8) -> &'static str {
    NAMES[if register.class() == RegClass::Int { bits.ilog2() as usize - 3 } else { SSE_ROW }][register.hw_enc()]
}

/// The register with this name, and how many of its bits the name stands for.
pub const fn find(name: &str) -> (PReg, u8) {
    let mut index = 0;
    while !NAMES[index / 16][index % 16].eq_ignore_ascii_case(name) {
        index += 1;
    }
    if index / 16 == SSE_ROW { (xmm(index % 16), 64) } else { (general(index % 16), 8 << (index / 16)) }
}
