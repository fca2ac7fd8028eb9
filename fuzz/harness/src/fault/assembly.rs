//! Mistakes of the back end and the runtime, most of them made by editing the assembly.
//!
//! The runtime itself stays as it is shipped. A fault of it is a few instructions around the call of an entry, or a
//! wrong word in what the program tells it.

use playc::internals::x64;
use playc_runtime::abi::{self, Entry};

use super::Damage::{Assembly, Waiver};
use super::Fault;

macro_rules! faults {
    ($($name:literal: $damage:expr, $summary:literal;)+) => {
        pub(super) const FAULTS: &[Fault] = &[$(Fault { name: $name, summary: $summary, damage: $damage }),+];
    };
}

faults! {
    "clobbered-register": Assembly(|it| edit_instructions(it, clobber_register)),
        "lets a shift by a variable count overwrite a register that it does not declare";
    "logical-shift": Assembly(|it| edit_instructions(it, shift_logically)), "selects shr for >>";
    "ignored-parity": Waiver(&x64::ONE_FLAG_DECIDES), "forgets that a comparison with NaN sets the parity flag";
    "missing-barrier": Waiver(&x64::NEEDS_NO_BARRIER), "does not tell the collector of a store into an old object";
    "boxed-least-integer": Assembly(|it| edit_instructions(it, box_as_number)),
        "boxes the integer that stands for undefined as a number";
    "unsigned-branch": Assembly(|it| edit_instructions(it, branch_unsigned)),
        "branches on integers as if none were negative";
    "unrestored-register": Assembly(forget_register), "lets the stubs around the runtime forget to restore a register";
    "unsigned-remainder": Assembly(drop_sign_of_remainder), "makes the runtime's % drop the sign";
    "lost-last-key": Assembly(lose_last_key), "makes the runtime list all keys of an object but the last";
    "unrooted-globals": Assembly(unroot_globals), "hides the globals from the collector";
}

/// `edit` is given each mnemonic with its operands, and may return other text for them.
fn edit_instructions(assembly: &str, edit: fn(&str, &str) -> Option<String>) -> String {
    let edited = |line: &str| {
        let (mnemonic, operands) = line.strip_prefix('\t')?.split_once(' ')?;
        edit(mnemonic, operands).map(|text| format!("\t{text}\n"))
    };
    assembly.lines().map(|line| edited(line).unwrap_or_else(|| format!("{line}\n"))).collect()
}

fn clobber_register(mnemonic: &str, operands: &str) -> Option<String> {
    operands.starts_with("%cl,").then(|| format!("{mnemonic} {operands}; mov %rcx,%rdx"))
}

fn shift_logically(mnemonic: &str, operands: &str) -> Option<String> {
    (mnemonic == "sar").then(|| format!("shr {operands}"))
}

fn box_as_number(mnemonic: &str, operands: &str) -> Option<String> {
    (mnemonic == "cmovo" && operands.contains("(%rip)")).then(|| "nop".into())
}

fn branch_unsigned(mnemonic: &str, operands: &str) -> Option<String> {
    let unsigned = [("jl", "jb"), ("jge", "jae")].into_iter().find(|&(signed, _)| signed == mnemonic)?.1;
    Some(format!("{unsigned} {operands}"))
}

fn forget_register(assembly: &str) -> String {
    let [before, forgotten] = ["\tmov -24(%rbp),%rdx\n\tmov -32(%rbp),%rcx\n", "\tmov -40(%rbp),%r8\n"];
    assembly.replace(&format!("{before}{forgotten}"), before)
}

/// Runs these statements on the result of each call of the entry.
fn after_calls(assembly: &str, entry: Entry, statements: &[&str]) -> String {
    let call = format!("\tcall *{}@GOTPCREL(%rip)\n", entry.symbol());
    assembly.replace(&call, &format!("{call}\t{}\n", statements.join("\n\t")))
}

fn drop_sign_of_remainder(assembly: &str) -> String {
    after_calls(assembly, Entry::Remainder, &["psllq $1,%xmm0", "psrlq $1,%xmm0"])
}

fn lose_last_key(assembly: &str) -> String {
    let length = format!("{}(%rax)", abi::ARRAY_LENGTH);
    after_calls(assembly, Entry::Keys, &[&format!("subl $1,{length}"), &format!("adcl $0,{length}")])
}

/// A descriptor is the one exported symbol, and its words begin on the line after its label.
fn unroot_globals(assembly: &str) -> String {
    let mut lines: Vec<String> = assembly.lines().map(str::to_owned).collect();
    for index in 2..lines.len() {
        if lines[index - 2].starts_with("\t.globl ") {
            let mut words: Vec<&str> = lines[index].split(',').collect();
            words[std::mem::offset_of!(abi::Descriptor, global_count) / 8] = "0";
            lines[index] = words.join(",");
        }
    }
    lines.join("\n") + "\n"
}
