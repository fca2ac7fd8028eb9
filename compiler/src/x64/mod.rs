//! The x86-64 back end: a module in, position-independent GNU assembly out.

use crate::ir::Module;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The one symbol that the program exports, which names its descriptor. Every other label starts with it.
    pub prefix: String,
    /// Check the register allocation, and make the program assert its stamps and escape verdicts.
    pub checked: bool,
    pub stats: bool,
    pub stress: bool,
    /// Function symbols, line tables and unwind information. Only one such program fits in a file.
    pub debug_info: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot generate code for `{function}`: {problem}")]
pub struct Error {
    pub function: String,
    pub problem: String,
}

#[derive(Default)]
pub struct Batch {
    assembly: String,
}

impl Batch {
    pub fn add(&mut self, module: &Module, options: &Options) -> Result<String, Error> {
        self.assembly += &emit(module, options)?;
        Ok(options.prefix.clone())
    }

    pub fn assembly(&self) -> &str {
        &self.assembly
    }
}

pub fn emit(_module: &Module, _options: &Options) -> Result<String, Error> {
    todo!()
}

/// A C `main` that runs the program with this prefix.
pub fn main_stub(prefix: &str) -> String {
    let main = playc_runtime::abi::MAIN;
    format!(
        "\t.text\n\t.globl main\n\t.type main,@function\nmain:\n\tmov %rsi,%rdx\n\tmov %edi,%esi\n\
         \tlea {prefix}(%rip),%rdi\n\tjmp *{main}@GOTPCREL(%rip)\n\t.size main,.-main\n"
    )
}
