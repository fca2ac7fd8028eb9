//! Remembers items from one program of a batch to the next.
//!
//! A function is not selected again if its graph and its [`Surroundings`] are as before. If they differ but give the same
//! code, its registers are not allocated again.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Error;
use super::assembly::Contents;
use super::code::Code;
use super::homes::MOST_ALIVE;
use super::item::{Item, finish};
use super::probe::{Probe, Prober};
use super::program::ProgramFacts;
use super::regions::REGION_BUNDLES;
use super::registers::PREFERRED_REGISTERS;
use super::select::{Selection, select};
use super::symbol::Symbol;
use crate::ir::{Fingerprint, FunctionId, Kinds, Op, Repr};
use crate::tuning::Tuning;

#[derive(Default)]
pub struct ItemMemo {
    tunings: Vec<Tuning>,
    /// All that selection reads of the current program as a whole.
    setting: Option<Fingerprint>,
    selected: FxHashMap<Fingerprint, Item>,
    pub finished: FinishedCode,
    /// Strings and stubs, by their symbols and the little else that they depend on.
    fixtures: FxHashMap<Fingerprint, Item>,
}

/// What became of selected code. It holds for any program, so it may pass from batch to batch: most of the library
/// comes out the same each time.
#[derive(Default)]
pub struct FinishedCode {
    recent: FxHashMap<Fingerprint, Arc<Contents>>,
    /// Those that were recent before. They are dropped next, unless they are used again.
    older: FxHashMap<Fingerprint, Arc<Contents>>,
    recent_statements: usize,
    allocator: regalloc2::Ctx,
}

impl FinishedCode {
    const MOST_RECENT_STATEMENTS: usize = 200_000;

    fn finish(&mut self, program: &ProgramFacts, id: FunctionId, code: Code) -> Result<Arc<Contents>, Error> {
        let thresholds = [&PREFERRED_REGISTERS, &MOST_ALIVE, &REGION_BUNDLES].map(|threshold| threshold.get());
        let key = Fingerprint::of(&(&code, program.options.checked, thresholds));
        if let Some(known) = self.recent.get(&key) {
            return Ok(known.clone());
        }
        let contents =
            self.older.remove(&key).map_or_else(|| finish(program, id, code, &mut self.allocator, None), Ok)?;
        if self.recent_statements > Self::MOST_RECENT_STATEMENTS {
            (self.older, self.recent_statements) = (std::mem::take(&mut self.recent), 0);
        }
        if let Contents::Code(statements) = &*contents {
            self.recent_statements += statements.len();
        }
        Ok(self.recent.entry(key).or_insert(contents).clone())
    }
}

/// What selection reads of the other functions, the fields and the globals, for one function.
struct Surroundings<'a>(&'a ProgramFacts<'a>, FunctionId);

impl Hash for Surroundings<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self(program, id) = *self;
        let (module, own) = (program.module, &program.module.functions[id]);
        let signature = |id| {
            let function = &module.functions[id];
            let results: SmallVec<[Repr; 4]> = function.results().iter().map(|result| result.repr).collect();
            (&program.parameters[id], results, function.parts.len(), function.effects, function.pinned)
        };
        let layout = |field| &module.fields[field];
        let layout = |field| (layout(field).key, layout(field).slot, layout(field).holder.repr);
        (id, signature(id), &own.label, own.position, program.run_once.contains(id)).hash(state);
        for node in own.graph.all_nodes() {
            match own.graph[node].op {
                Op::Invoke(callee) => signature(callee).hash(state),
                Op::LoadGlobal(global) | Op::StoreGlobal(global) => module.globals[global].holder.repr.hash(state),
                Op::LoadField(field, _) | Op::StoreField(field, _) => layout(field).hash(state),
                Op::New(site) => module.shape_of(site).slots.iter().for_each(|slot| layout(slot.field).hash(state)),
                _ => {}
            }
        }
    }
}

impl ItemMemo {
    /// The items that follow are of this program.
    pub fn begin(&mut self, program: &ProgramFacts) {
        let (ProgramFacts { module, options, has_tasks, has_frame_objects, .. }, tuning) = (program, Tuning::current());
        if !self.tunings.contains(&tuning) {
            self.tunings.push(tuning.clone());
        }
        let tuning = self.tunings.iter().position(|each| *each == tuning);
        let tables = (&module.shapes, &module.sites, module.keys().collect::<Vec<_>>());
        let switches =
            (module.specialized, module.has_views, has_tasks, has_frame_objects, options.checked, options.debug_info);
        self.setting = Some(Fingerprint::of(&(tuning, tables, switches)));
    }

    pub fn item(&mut self, program: &ProgramFacts, symbol: &Symbol, probes: &mut Vec<Probe>) -> Result<Item, Error> {
        let key = match *symbol {
            Symbol::Function(id) if program.options.trace.is_some() => return self.traced(program, id, probes),
            Symbol::Function(id) => return self.function(program, id),
            Symbol::Key(_) | Symbol::CString(_) => Fingerprint::of(symbol),
            Symbol::Stub(_) => Fingerprint::of(&(
                symbol,
                program.options.checked,
                program.module.builtins().reflects,
                program.numbers_of(Kinds::ARRAY),
            )),
            _ => return Item::new(program, symbol, &mut self.finished.allocator),
        };
        if !self.fixtures.contains_key(&key) {
            self.fixtures.insert(key, Item::new(program, symbol, &mut self.finished.allocator)?);
        }
        Ok(self.fixtures[&key].clone())
    }

    fn function(&mut self, program: &ProgramFacts, id: FunctionId) -> Result<Item, Error> {
        let key = Fingerprint::of(&(self.setting, &program.module.functions[id].graph, Surroundings(program, id)));
        if let Some(known) = self.selected.get(&key) {
            return Ok(known.clone());
        }
        let Selection { code, references, made, .. } = select(program, id);
        let item = Item { contents: self.finished.finish(program, id, code)?, references, made };
        Ok(self.selected.entry(key).or_insert(item).clone())
    }

    fn traced(&mut self, program: &ProgramFacts, id: FunctionId, probes: &mut Vec<Probe>) -> Result<Item, Error> {
        let Selection { code, references, made, notes } = select(program, id);
        let prober = notes.as_ref().map(|notes| Prober::new(program, id, &code, notes, &references, probes));
        Ok(Item { contents: finish(program, id, code, &mut self.finished.allocator, prober)?, references, made })
    }
}
