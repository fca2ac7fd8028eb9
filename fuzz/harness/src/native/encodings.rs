//! What GNU `as` makes of single instructions, remembered from one program to the next.
//!
//! Once its link is taken out, almost every instruction of a program has occurred in an earlier one. So `as` still makes
//! every byte of code, but sees only a hundredth of the instructions.

use std::fmt::Write;
use std::io::Read;

use indexmap::IndexSet;
use object::{Object, ObjectSection};
use playc::internals::Tool;
use playc::internals::ir::Fingerprint;
use playc::internals::x64::{Instruction, Label, Operand};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Refusal;

/// Beyond this many instructions all are forgotten, so that a campaign's memory stays flat.
const CAPACITY: usize = 100_000;

/// Stands for a distance while an instruction is encoded. No shorter form can hold it.
const FAR: i32 = 0x5a6b_7c1d;

const LONGEST_INSTRUCTION: usize = 15;

#[derive(Clone, Copy, Default)]
pub struct Encoding {
    bytes: [u8; LONGEST_INSTRUCTION],
    length: u8,
    /// Where the four bytes of the distance to its link begin, if it has one.
    pub distance_at: u8,
}

impl Encoding {
    pub fn append_to(&self, code: &mut Vec<u8>) {
        // A copy of a fixed size needs no call.
        code.extend_from_slice(&self.bytes);
        code.truncate(code.len() - LONGEST_INSTRUCTION + usize::from(self.length));
    }

    fn new(instruction: &Instruction, bytes: &[u8]) -> Self {
        let mut encoding = Self { length: bytes.len() as u8, ..Self::default() };
        encoding.bytes[..bytes.len()].copy_from_slice(bytes);
        encoding.distance_at = match link_of(instruction) {
            Some(link) if link.is_target() => bytes.len() - 4,
            Some(_) => bytes.windows(4).position(|window| window == FAR.to_le_bytes()).expect("`as` keeps it"),
            None => 0,
        } as u8;
        encoding
    }
}

/// The operand that only linking settles.
pub fn link_of(instruction: &Instruction) -> Option<Operand> {
    instruction.operands().find(|operand| operand.is_target() || operand.is_relative())
}

#[derive(Default)]
pub struct Encodings {
    /// A fingerprint is a fifth of an instruction's size, so more of the table stays in the cache.
    known: FxHashMap<Fingerprint, Encoding>,
    /// Those that were asked for and have no bytes yet.
    wanted: IndexSet<Instruction, FxBuildHasher>,
}

impl Encodings {
    pub fn begin(&mut self) {
        self.wanted.clear();
        if self.known.len() > CAPACITY {
            self.known.clear();
        }
    }

    /// `None` until [`Encodings::learn`] has followed.
    pub fn ask_for(&mut self, mut instruction: Instruction) -> Option<Encoding> {
        for operand in instruction.operands_mut() {
            if operand.is_target() {
                *operand = Operand::Label(Label(0));
            } else if operand.is_relative() {
                *operand = Operand::Table(Label(0));
            }
        }
        let known = self.known.get(&Fingerprint::of(&instruction)).copied();
        if known.is_none() {
            self.wanted.insert(instruction);
        }
        known
    }

    /// Has `as` encode all that is new, each after its length.
    pub fn learn(&mut self) -> Result<(), Refusal> {
        if self.wanted.is_empty() {
            return Ok(());
        }
        let mut source = String::new();
        let far =
            |out: &mut String, link: Operand| _ = write!(out, "{}{FAR}", if link.is_target() { ".+" } else { "" });
        for (index, instruction) in self.wanted.iter().enumerate() {
            let _ = writeln!(source, ".byte .L{index}-.-1");
            instruction.write(&mut source, far);
            let _ = writeln!(source, "\n.L{index}:");
        }
        let code = assemble(&source)?;
        let mut rest = &code[..];
        for instruction in self.wanted.drain(..) {
            let (own, tail) = rest[1..].split_at(rest[0].into());
            self.known.insert(Fingerprint::of(&instruction), Encoding::new(&instruction, own));
            rest = tail;
        }
        Ok(())
    }
}

fn assemble(source: &str) -> Result<Vec<u8>, Refusal> {
    let mut contents = Vec::new();
    Tool::assemble(source)?.file.read_to_end(&mut contents).expect("it is in memory");
    let file = object::File::parse(&contents[..]).expect("`as` writes ELF");
    let text = file.section_by_name(".text").expect("every object has a text section");
    Ok(text.data().expect("the section is in the file").into())
}
