//! Lays a batch's assembly out at the address where the server maps it. This does the work of `ld` and `dlopen`.

use std::sync::Arc;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use indexmap::IndexMap;
use playc::internals::x64::{Address, Assembly, Contents, Operand, Unit, UnitId};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Refusal;
use super::encodings::Encodings;
use super::section::{self, CODE_ALIGNMENT, Encoded, Hole, NOP};
use crate::process::{IMAGE_ADDRESS, Image, Server};

const PAGE: usize = 4096;

/// Gives the address of each unit that has a name, too.
pub fn link(assembly: &Assembly, server: &mut Server) -> Result<(Image, FxHashMap<String, u64>), Refusal> {
    let (sections, indices) = encode(assembly, &mut server.encodings)?;
    let section_of = |unit: UnitId| &sections[indices[unit]];
    let mut linker = ImageWriter::default();
    let (code, data): (Vec<UnitId>, Vec<UnitId>) =
        assembly.units.keys().partition(|&unit| matches!(*assembly.units[unit].contents, Contents::Code(_)));
    for unit in code {
        linker.place(unit, section_of(unit));
        linker.align(CODE_ALIGNMENT);
    }
    for &hole in sections.iter().flat_map(|section| &section.holes) {
        linker.place_constant(hole, server)?;
    }
    linker.align(PAGE);
    let code_bytes = linker.bytes.len();
    data.into_iter().for_each(|unit| linker.place(unit, section_of(unit)));
    for (id, unit) in &assembly.units {
        section_of(id).holes.iter().for_each(|&hole| linker.fill(id, unit, hole));
    }
    let export = |(id, unit): (UnitId, &Unit)| Some((unit.name.clone()?, IMAGE_ADDRESS + linker.offsets[id] as u64));
    let exports = assembly.units.iter().filter_map(export).collect();
    Ok((Image { bytes: linker.bytes, code_bytes }, exports))
}

/// A section for each distinct contents, and which of them each unit has.
fn encode(
    assembly: &Assembly,
    encodings: &mut Encodings,
) -> Result<(Vec<Encoded>, PrimaryMap<UnitId, usize>), Refusal> {
    let mut distinct = IndexMap::<_, &Contents, FxBuildHasher>::default();
    let index = |unit| distinct.insert_full(Arc::as_ptr(unit), &**unit).0;
    let indices = assembly.units.values().map(|unit| &unit.contents).map(index).collect();
    encodings.begin();
    let asked: Vec<_> = distinct.values().map(|contents| section::ask_for(contents, encodings)).collect();
    encodings.learn()?;
    let sections = distinct.values().zip(asked).map(|(contents, asked)| Encoded::new(contents, &asked, encodings));
    Ok((sections.collect::<Result<_, _>>()?, indices))
}

#[derive(Default)]
struct ImageWriter {
    bytes: Vec<u8>,
    offsets: SecondaryMap<UnitId, usize>,
    /// The offset of the word that each constant or import stands for.
    constants: FxHashMap<Operand, usize>,
}

impl ImageWriter {
    fn align(&mut self, bytes: usize) {
        self.bytes.resize(self.bytes.len().next_multiple_of(bytes), NOP);
    }

    fn place(&mut self, unit: UnitId, section: &Encoded) {
        self.offsets[unit] = self.bytes.len();
        self.bytes.extend_from_slice(&section.bytes);
    }

    fn place_constant(&mut self, hole: Hole, server: &mut Server) -> Result<(), Refusal> {
        let Hole::Distance { link, .. } = hole else { return Ok(()) };
        let bits = match link {
            _ if self.constants.contains_key(&link) => return Ok(()),
            Operand::Word(bits) => bits,
            Operand::Import(import) => server
                .find(import.name())?
                .ok_or_else(|| Refusal::Assembly(format!("`{}` is undefined", import.name())))?,
            _ => return Ok(()),
        };
        self.constants.insert(link, self.bytes.len());
        self.bytes.extend(bits.to_le_bytes());
        Ok(())
    }

    fn fill(&mut self, id: UnitId, unit: &Unit, hole: Hole) {
        let start = self.offsets[id];
        let offset_of = |address: Address| self.offsets[unit.references[address.index()]];
        match hole {
            Hole::Distance { at, end, link } => {
                let target = match link {
                    Operand::Symbol(address) => offset_of(address),
                    Operand::At(address, bytes) => offset_of(address) + bytes as usize,
                    _ => self.constants[&link],
                };
                let distance = target.wrapping_sub(start + end) as u32;
                self.bytes[start + at..][..4].copy_from_slice(&distance.to_le_bytes());
            }
            Hole::Address { at, of } => {
                let address = IMAGE_ADDRESS + of.map_or(start, offset_of) as u64;
                let word = self.bytes[start + at..].first_chunk_mut().expect("the hole is a word");
                *word = u64::from_le_bytes(*word).wrapping_add(address).to_le_bytes();
            }
        }
    }
}
