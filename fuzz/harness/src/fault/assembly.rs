//! Mistakes of the back end and the runtime, most of them made by editing the assembly.
//!
//! The runtime itself stays as it is shipped. A fault of it is a few instructions around the call of an entry, or a
//! wrong word in what the program tells it.

use playc::internals::x64::{
    self, Contents, DataItem, Flag, Instruction, Mnemonic, Operand, Reg, Statement, Stub, Symbol,
};
use playc_runtime::abi::{self, Entry};

use super::Damage::{Assembly, Text, Waiver};
use super::Fault;

macro_rules! faults {
    ($($name:literal: $damage:expr, $summary:literal;)+) => {
        pub(super) const FAULTS: &[Fault] = &[$(Fault { name: $name, summary: $summary, damage: $damage }),+];
    };
}

faults! {
    "clobbered-register": Assembly(|_, it| edit_instructions(it, clobber_register)),
        "lets a shift by a variable count overwrite a register that it does not declare";
    "logical-shift": Assembly(|_, it| edit_instructions(it, shift_logically)), "selects shr for >>";
    "ignored-parity": Waiver(&x64::ONE_FLAG_DECIDES), "forgets that a comparison with NaN sets the parity flag";
    "missing-barrier": Waiver(&x64::NEEDS_NO_BARRIER), "does not tell the collector of a store into an old object";
    "boxed-least-integer": Assembly(|_, it| edit_instructions(it, box_as_number)),
        "boxes the integer that stands for undefined as a number";
    "unsigned-branch": Assembly(|_, it| edit_instructions(it, branch_unsigned)),
        "branches on integers as if none were negative";
    "unrestored-register": Assembly(forget_register), "lets the stubs around the runtime forget to restore a register";
    "unsigned-remainder": Assembly(drop_sign_of_remainder), "makes the runtime's % drop the sign";
    "lost-last-key": Assembly(lose_last_key), "makes the runtime list all keys of an object but the last";
    "unrooted-globals": Assembly(unroot_globals), "hides the globals from the collector";
    "read-only-data": Text(|text| text.replace("\t.data\n", "\t.section .data.rel.ro\n")),
        "puts a program's variables where the linker protects them from stores";
}

/// `edit` may give other instructions in place of one.
fn edit_instructions(contents: &mut Contents, edit: impl Fn(Instruction) -> Option<Vec<Instruction>>) {
    let Contents::Code(statements) = contents else { return };
    for statement in std::mem::take(statements) {
        match if let Statement::Instruction(instruction) = statement { edit(instruction) } else { None } {
            Some(others) => statements.extend(others.into_iter().map(Statement::Instruction)),
            None => statements.push(statement),
        }
    }
}

fn renamed(mut instruction: Instruction, from: Mnemonic, to: Mnemonic) -> Option<Vec<Instruction>> {
    (std::mem::replace(&mut instruction.mnemonic, to) == from).then(|| vec![instruction])
}

fn clobber_register(instruction: Instruction) -> Option<Vec<Instruction>> {
    let is_shift = matches!(instruction.mnemonic, Mnemonic::Shl | Mnemonic::Shr | Mnemonic::Sar);
    (is_shift && instruction.operands().next()?.as_register().is_some())
        .then(|| vec![instruction, Instruction::new(Mnemonic::Mov, ["%rcx", "%rdx"].map(Operand::named))])
}

fn shift_logically(instruction: Instruction) -> Option<Vec<Instruction>> {
    renamed(instruction, Mnemonic::Sar, Mnemonic::Shr)
}

fn box_as_number(instruction: Instruction) -> Option<Vec<Instruction>> {
    let loads_undefined = instruction.mnemonic == Mnemonic::Cmov(Flag::Overflow);
    (loads_undefined && instruction.operands().any(Operand::is_relative)).then(Vec::new)
}

fn branch_unsigned(instruction: Instruction) -> Option<Vec<Instruction>> {
    let pairs = [(Flag::Less, Flag::Below), (Flag::GreaterEqual, Flag::AboveEqual)];
    pairs.into_iter().find_map(|(signed, unsigned)| renamed(instruction, Mnemonic::J(signed), Mnemonic::J(unsigned)))
}

fn forget_register(symbol: &Symbol, contents: &mut Contents) {
    if *symbol == Symbol::Stub(Stub::Restore) {
        edit_instructions(contents, |load| (load.destination()? == Operand::named("%r8")).then(Vec::new));
    }
}

/// Runs two instructions on the result of each call of the entry.
fn after_calls(contents: &mut Contents, entry: Entry, [first, second]: [Instruction; 2]) {
    edit_instructions(contents, |call| (call.callee()? == entry.into()).then(|| vec![call, first, second]));
}

fn drop_sign_of_remainder(_: &Symbol, contents: &mut Contents) {
    let shift = |mnemonic| Instruction::new(mnemonic, [Operand::Immediate(1), Operand::named("%xmm0")]);
    after_calls(contents, Entry::Remainder, [Mnemonic::Psllq, Mnemonic::Psrlq].map(shift));
}

fn lose_last_key(_: &Symbol, contents: &mut Contents) {
    let length = Operand::memory(abi::ARRAY_LENGTH, Reg::named("%rax"));
    let change = |(mnemonic, by)| Instruction::new(mnemonic, [Operand::Immediate(by), length]);
    after_calls(contents, Entry::Keys, [(Mnemonic::Subl, 1), (Mnemonic::Adcl, 0)].map(change));
}

fn unroot_globals(symbol: &Symbol, contents: &mut Contents) {
    if let (Symbol::Descriptor, Contents::Data(words)) = (symbol, contents) {
        words[std::mem::offset_of!(abi::Descriptor, global_count) / 8] = DataItem::Bits(0);
    }
}
