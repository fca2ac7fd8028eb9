//! The x86-64 back end: a module in, position-independent GNU assembly out.
//!
//! `reach` starts from the program's descriptor, and has an `item` made of each symbol that it leads to. A function goes
//! through `layout`, `select`, `prune`, `regions`, `homes`, `allocate` and `render`. `batch` joins the items into an [`Assembly`], which is
//! still data. Only `text` spells it, for the system's assembler.

mod allocate;
mod assembly;
mod batch;
mod code;
mod convert;
mod data;
mod entry;
mod homes;
mod instruction;
mod item;
mod layout;
mod memo;
mod names;
mod probe;
mod program;
mod prune;
mod reach;
mod regions;
mod registers;
mod render;
mod select;
pub mod sizes;
mod stubs;
mod symbol;
mod template;
mod text;

use std::path::PathBuf;

pub use assembly::{Assembly, Contents, DataItem, Unit, UnitId};
pub use batch::{Batch, emit};
pub use instruction::{Address, Flag, Import, Instruction, Label, Mnemonic, Operand, Reg};
pub use memo::FinishedCode;
pub use probe::{Meaning, Probe, Question, register_name, subject_of};
pub use registers::PREFERRED_REGISTERS;
pub use select::{Form, NEEDS_NO_BARRIER, ONE_FLAG_DECIDES, SHORTCUTS};
pub use stubs::Stub;
pub use symbol::Symbol;
pub use template::{Statement, Template};
pub use text::main_stub;

use crate::cores::Cores;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The one symbol that the program exports, which names its descriptor.
    pub prefix: String,
    /// Check the register allocation, and make the program assert its stamps and escape verdicts.
    pub checked: bool,
    pub stats: bool,
    pub stress: bool,
    /// Function symbols, line tables and unwind information. Only one such program fits in a file.
    pub debug_info: bool,
    /// Add probes, which write to this file.
    pub trace: Option<PathBuf>,
    /// Have the program sample itself, into this file. It needs `debug_info`.
    pub profile: Option<PathBuf>,
    /// For [`emit`].
    pub cores: Cores,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot generate code for `{function}`: {problem}")]
pub struct Error {
    pub function: String,
    pub problem: String,
}
