//! Mistakes of instruction selection and register allocation, made by editing the assembly.

use super::{Damage, Fault};

macro_rules! wrong_instructions {
    ($($name:literal: $edit:ident, $summary:literal;)+) => {
        pub(super) const FAULTS: &[Fault] = &[$(Fault {
            name: $name,
            summary: $summary,
            damage: Damage::Assembly(|assembly| edit_instructions(assembly, $edit)),
        }),+];
    };
}

wrong_instructions! {
    "clobbered-register": clobber_register, "lets a shift by a variable count overwrite a register that it does not declare";
    "logical-shift": shift_logically, "selects shr for >>";
    "ignored-parity": ignore_parity, "forgets that a comparison with NaN sets the parity flag";
    "missing-barrier": skip_barrier, "does not tell the collector of a store into an old object";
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

fn ignore_parity(mnemonic: &str, operands: &str) -> Option<String> {
    match mnemonic {
        "setnp" => Some(format!("mov $1,{operands}")),
        "setp" => Some(format!("mov $0,{operands}")),
        _ => None,
    }
}

fn skip_barrier(mnemonic: &str, operands: &str) -> Option<String> {
    (mnemonic == "call" && operands.contains(playc_runtime::abi::REMEMBER_STUB)).then(|| "nop".into())
}
