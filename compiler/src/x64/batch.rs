//! Puts programs together in one assembly, in which they share what they have in common.
//!
//! A program takes a unit over from an earlier one if its contents are the same there, and so are those of all that it
//! leads to. That includes writable data, so each program must run in a process of its own.

use std::sync::Arc;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};
use rayon::prelude::*;

use super::assembly::{Assembly, Contents, Unit, UnitId};
use super::item::Item;
use super::memo::{FinishedCode, ItemMemo};
use super::names::Namer;
use super::probe::Probe;
use super::program::ProgramFacts;
use super::reach::{Reached, SymbolId, SymbolTable, reach};
use super::symbol::Symbol;
use super::{Error, Options};
use crate::ir::Module;
use crate::tuning::Tuning;

/// One bit for each of the earlier programs.
type ProgramSet = u64;

/// What some programs have at a symbol.
#[derive(Clone)]
struct Edition {
    contents: Arc<Contents>,
    references: Vec<SymbolId>,
    holders: ProgramSet,
}

#[derive(Default)]
pub struct Batch {
    memo: ItemMemo,
    symbols: SymbolTable,
    editions: SecondaryMap<SymbolId, Vec<Edition>>,
    earlier: Vec<SecondaryMap<SymbolId, PackedOption<UnitId>>>,
    assembly: Assembly,
    probes: Vec<Probe>,
}

/// One program as text, made on every core.
pub fn emit(module: &Module, options: &Options) -> Result<String, Error> {
    let (program, mut batch) = (ProgramFacts::new(module, options), Batch::default());
    let Some(threads) = options.cores.pool() else {
        return batch.add(module, options).map(|_| batch.assembly.text());
    };
    let tuning = Tuning::current();
    threads.install(|| {
        let in_parallel = |wave: &[&Symbol]| {
            let write = |allocator: &mut _, symbol: &&_| tuning.during(|| Item::new(&program, symbol, allocator));
            // Collecting into a `Result` at once would give whichever error came first in time.
            wave.par_iter().map_init(regalloc2::Ctx::default, write).collect::<Vec<_>>().into_iter().collect()
        };
        let reached = tuning.during(|| reach(&program, &mut batch.symbols, in_parallel))?;
        let holders = vec![0; reached.len()];
        batch.place(&program, reached, &holders);
        Ok(batch.assembly.text_in_parallel())
    })
}

impl Batch {
    /// Gives the name of the program's descriptor: the prefix, or that of an identical program added earlier.
    pub fn add(&mut self, module: &Module, options: &Options) -> Result<String, Error> {
        let program = ProgramFacts::new(module, options);
        self.memo.begin(&program);
        let mut reached = reach(&program, &mut self.symbols, |wave| {
            wave.iter().map(|symbol| self.memo.item(&program, symbol, &mut self.probes)).collect()
        })?;
        if self.earlier.len() == ProgramSet::BITS as usize {
            self.earlier.clear();
            self.editions.clear();
        }
        let holders = self.holders(&mut reached);
        let descriptor = self.place(&program, reached, &holders);
        Ok(self.assembly.units[descriptor].name.clone().expect("a descriptor has a name"))
    }

    /// For a harness to carry over from the batch before.
    pub fn finished_code(&mut self) -> &mut FinishedCode {
        &mut self.memo.finished
    }

    pub fn assembly(&self) -> &Assembly {
        &self.assembly
    }

    /// Those of the traced programs. The first has the number 1.
    pub fn probes(&self) -> &[Probe] {
        &self.probes
    }

    /// Notes that the new program has this item, and gives the earlier ones that have it too.
    fn register(&mut self, item: &mut Reached) -> ProgramSet {
        let (editions, newest) = (&mut self.editions[item.symbol], 1 << self.earlier.len());
        match editions.iter_mut().rfind(|each| each.references == item.references && each.contents == item.contents) {
            Some(edition) => {
                item.contents = edition.contents.clone();
                edition.holders |= newest;
                edition.holders & !newest
            }
            None => {
                let (contents, references) = (item.contents.clone(), item.references.clone());
                editions.push(Edition { contents, references, holders: newest });
                0
            }
        }
    }

    /// For each item, the earlier programs that have it and all that it leads to.
    fn holders(&mut self, items: &mut [Reached]) -> Vec<ProgramSet> {
        let mut holders: Vec<ProgramSet> = items.iter_mut().map(|item| self.register(item)).collect();
        let mut users = SecondaryMap::<SymbolId, Vec<usize>>::new();
        for (index, item) in items.iter().enumerate().filter(|&(index, _)| holders[index] != 0) {
            item.references.iter().for_each(|&reference| users[reference].push(index));
        }
        let mut pending: Vec<usize> = (0..items.len()).collect();
        while let Some(index) = pending.pop() {
            for &user in &users[items[index].symbol] {
                if holders[user] & !holders[index] != 0 {
                    holders[user] &= holders[index];
                    pending.push(user);
                }
            }
        }
        holders
    }

    /// Makes a unit of each item that has no holder, and gives that of the descriptor.
    fn place(&mut self, program: &ProgramFacts, items: Vec<Reached>, holders: &[ProgramSet]) -> UnitId {
        let mut units = SecondaryMap::<SymbolId, PackedOption<UnitId>>::with_capacity(self.symbols.len());
        let mut fresh = (self.assembly.units.len()..).map(UnitId::new);
        for (item, holders) in items.iter().zip(holders) {
            let earlier = self.earlier.get(holders.trailing_zeros() as usize);
            units[item.symbol] = earlier.map_or_else(|| fresh.next().into(), |earlier| earlier[item.symbol]);
        }
        let unit_of = |symbol: SymbolId| units[symbol].expect("each reference is an item");
        let (descriptor, mut namer) = (unit_of(items[items.len() - 1].symbol), Namer::new(program));
        for (item, _) in items.into_iter().zip(holders).filter(|(_, holders)| **holders == 0) {
            let symbol = self.symbols[item.symbol.index()].clone();
            let name = namer.name(&symbol, unit_of(item.symbol));
            let references = item.references.into_iter().map(unit_of).collect();
            self.assembly.units.push(Unit { symbol, name, contents: item.contents, references });
        }
        if program.options.debug_info {
            self.assembly.files = Some(program.module.sources.clone());
            self.assembly.marks_lines = program.options.profile.is_some();
        }
        self.earlier.push(units);
        descriptor
    }
}
