//! The x86-64 back end: a module in, position-independent GNU assembly out.
//!
//! `reach` starts from the program's descriptor and writes what it leads to. A function goes through `layout`,
//! `select`, `prune`, `allocate` and `render`. `batch` then gives everything its label.

mod allocate;
mod batch;
mod code;
mod convert;
mod data;
mod entry;
mod layout;
mod probe;
mod program;
mod prune;
mod reach;
mod registers;
mod render;
mod select;
pub mod sizes;
mod stubs;
mod symbol;
mod template;

use std::path::PathBuf;

pub use batch::Batch;
pub use probe::{Meaning, Probe, Question, register_name, subject_of};
pub use registers::PREFERRED_REGISTERS;
pub use select::{Form, NEEDS_NO_BARRIER, ONE_FLAG_DECIDES};

use crate::ir::Module;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The one symbol that the program exports, which names its descriptor. Without debug information, every
    /// other label has it too.
    pub prefix: String,
    /// Check the register allocation, and make the program assert its stamps and escape verdicts.
    pub checked: bool,
    pub stats: bool,
    pub stress: bool,
    /// Function symbols, line tables and unwind information. Only one such program fits in a file.
    pub debug_info: bool,
    /// Add probes, which write to this file.
    pub trace: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot generate code for `{function}`: {problem}")]
pub struct Error {
    pub function: String,
    pub problem: String,
}

pub fn emit(module: &Module, options: &Options) -> Result<String, Error> {
    let mut batch = Batch::default();
    batch.add(module, options)?;
    Ok(batch.into_assembly())
}

/// A C `main` that runs the program with this prefix.
pub fn main_stub(prefix: &str) -> String {
    let main = playc_runtime::abi::MAIN;
    format!(
        "\t.text\n\t.globl main\n\t.type main,@function\nmain:\n\tmov %rsi,%rdx\n\tmov %edi,%esi\n\
         \tlea {prefix}(%rip),%rdi\n\tjmp *{main}@GOTPCREL(%rip)\n\t.size main,.-main\n"
    )
}
