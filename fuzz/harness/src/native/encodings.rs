//! What GNU `as` makes of single statements, remembered from one program to the next.
//!
//! Once its label is taken out, almost every statement of a program has occurred in an earlier one. So `as` still makes
//! every byte of code, but sees only a hundredth of the lines.

use std::fmt::Write;
use std::io::Read;

use indexmap::IndexMap;
use object::{Object, ObjectSection};
use playc::internals::Tool;
use rustc_hash::FxBuildHasher;

use super::Refusal;

/// Beyond this many statements all are forgotten, so that a campaign's memory stays flat.
const CAPACITY: usize = 100_000;

#[derive(Clone, Copy)]
pub struct StatementId(usize);

#[derive(Default)]
pub struct Encodings {
    bytes: IndexMap<Box<str>, Box<[u8]>, FxBuildHasher>,
    /// Those from this index on have no bytes yet.
    learnt: usize,
}

impl Encodings {
    /// Voids the ids given so far.
    pub fn begin(&mut self) {
        self.learnt = if self.learnt > CAPACITY { 0 } else { self.learnt };
        self.bytes.truncate(self.learnt);
    }

    pub fn ask_for(&mut self, statement: &str) -> StatementId {
        let known = self.bytes.get_index_of(statement);
        StatementId(known.unwrap_or_else(|| self.bytes.insert_full(statement.into(), Box::default()).0))
    }

    /// Has `as` encode all that is new, each after its length.
    pub fn learn(&mut self) -> Result<(), Refusal> {
        let new = &mut self.bytes[self.learnt..];
        if new.is_empty() {
            return Ok(());
        }
        let mut source = String::new();
        for (index, statement) in new.keys().enumerate() {
            let _ = writeln!(source, ".long .L{index}-.-4\n{statement}\n.L{index}:");
        }
        let code = assemble(&source)?;
        let mut rest = &code[..];
        for bytes in new.values_mut() {
            let (length, tail) = rest.split_first_chunk().ok_or("a statement has left the text section")?;
            let (own, tail) = tail.split_at(u32::from_le_bytes(*length) as usize);
            (*bytes, rest) = (own.into(), tail);
        }
        self.learnt = self.bytes.len();
        Ok(())
    }

    pub fn of(&self, statement: StatementId) -> &[u8] {
        &self.bytes[statement.0]
    }
}

fn assemble(source: &str) -> Result<Vec<u8>, Refusal> {
    let mut contents = Vec::new();
    Tool::assemble(source)?.file.read_to_end(&mut contents).expect("it is in memory");
    let file = object::File::parse(&contents[..]).expect("`as` writes ELF");
    let text = file.section_by_name(".text").expect("every object has a text section");
    if text.relocations().next().is_some() {
        return Err("an instruction has an absolute address in it".into());
    }
    Ok(text.data().expect("the section is in the file").into())
}
