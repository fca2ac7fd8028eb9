//! Remembers the code of functions from one program of a batch to the next.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Error;
use super::assembly::Contents;
use super::code::Code;
use super::item::{Item, finish};
use super::probe::{Probe, Prober};
use super::program::Program;
use super::registers::PREFERRED_REGISTERS;
use super::select::{Selection, select};
use super::symbol::Symbol;
use crate::ir::FunctionId;

#[derive(Default)]
pub struct Memo {
    /// By the selected code, whether it is checked, and the preferred registers.
    finished: FxHashMap<(Code, bool, usize), Arc<Contents>>,
    allocator: regalloc2::Ctx,
}

impl Memo {
    pub(super) fn item(&mut self, program: &Program, symbol: &Symbol, probes: &mut Vec<Probe>) -> Result<Item, Error> {
        match *symbol {
            Symbol::Function(function) => self.function(program, function, probes),
            _ => Item::new(program, symbol, &mut self.allocator),
        }
    }

    fn function(&mut self, program: &Program, id: FunctionId, probes: &mut Vec<Probe>) -> Result<Item, Error> {
        let Selection { code, references, made, notes } = select(program, id);
        let contents = match notes {
            Some(notes) => {
                let prober = Prober::new(program, id, &code, &notes, &references, probes);
                finish(program, id, &code, &mut self.allocator, Some(prober))?
            }
            None => match self.finished.entry((code, program.options.checked, PREFERRED_REGISTERS.get())) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(vacancy) => {
                    let contents = finish(program, id, &vacancy.key().0, &mut self.allocator, None)?;
                    vacancy.insert(contents).clone()
                }
            },
        };
        Ok(Item { contents, references, made })
    }
}
