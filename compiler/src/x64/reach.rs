//! Finds what a program reaches from its descriptor.

use std::sync::Arc;

use cranelift_entity::{EntityRef, EntitySet, entity_impl};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Error;
use super::assembly::Contents;
use super::data::Data;
use super::item::Item;
use super::program::ProgramFacts;
use super::symbol::{Symbol, Symbols};
use crate::ir::ShapeKind;

/// The same in all the programs of a batch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SymbolId(u32);
entity_impl!(SymbolId);

pub type SymbolTable = IndexSet<Symbol, FxBuildHasher>;

pub struct Reached {
    pub symbol: SymbolId,
    pub contents: Arc<Contents>,
    pub references: Vec<SymbolId>,
}

struct Frontier<'a> {
    table: &'a mut SymbolTable,
    seen: EntitySet<SymbolId>,
    pending: Vec<SymbolId>,
}

impl Frontier<'_> {
    fn follow(&mut self, symbol: &Symbol) -> SymbolId {
        let id = self.table.get_index_of(symbol).unwrap_or_else(|| self.table.insert_full(symbol.clone()).0);
        let id = SymbolId::new(id);
        if self.seen.insert(id) {
            self.pending.push(id);
        }
        id
    }
}

/// Has `write` make the symbols, in waves: each is all that the one before refers to. The descriptor comes last.
pub fn reach(
    program: &ProgramFacts,
    table: &mut SymbolTable,
    mut write: impl FnMut(&[&Symbol]) -> Result<Vec<Item>, Error>,
) -> Result<Vec<Reached>, Error> {
    let mut frontier = Frontier { table, seen: EntitySet::new(), pending: Vec::new() };
    let mut descriptor = Data { program, symbols: &mut Symbols::default() };
    let ((mut data, mut shapes), files) = (descriptor.descriptor(), descriptor.files());
    let (mut reached, mut references) = (Vec::new(), Vec::new());
    let (mut described, mut rows) = (EntitySet::new(), Vec::new());
    loop {
        while let Some(shape) = shapes.pop() {
            if described.insert(shape) {
                if let ShapeKind::Function { instances: Some(site), .. } = program.module.shapes[shape].kind {
                    shapes.push(program.module.sites[site].shape);
                }
                rows.push((shape, descriptor.shape(shape)));
            }
        }
        references.extend(descriptor.symbols.after(references.len()).map(|symbol| frontier.follow(symbol)));
        let wave = std::mem::take(&mut frontier.pending);
        if wave.is_empty() {
            break;
        }
        let items = write(&wave.iter().map(|id| &frontier.table[id.index()]).collect::<Vec<_>>())?;
        for (symbol, Item { contents, references, made }) in wave.into_iter().zip(items) {
            let references = references.iter().map(|symbol| frontier.follow(symbol)).collect();
            reached.push(Reached { symbol, contents, references });
            shapes.extend(made);
        }
    }
    data.extend(descriptor.shapes(rows).into_iter().chain(files));
    let symbol = frontier.follow(&Symbol::Descriptor);
    reached.push(Reached { symbol, contents: Arc::new(Contents::Data(data)), references });
    Ok(reached)
}
