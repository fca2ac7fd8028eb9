//! Finds what a program reaches from its descriptor, and writes each such function and piece of data.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;

use super::allocate::Linear;
use super::code::Code;
use super::data::{self, Data};
use super::probe::{Probe, Prober};
use super::program::Program;
use super::registers::PREFERRED_REGISTERS;
use super::render::{render, write_lines};
use super::select::Selection;
use super::symbol::{Symbol, Symbols};
use super::template::{Address, Blank, SymbolId, pieces};
use super::{Error, entry, prune, select};
use crate::ir::{FunctionId, ShapeId, ShapeKind};

/// The lines at one symbol, with blanks for labels and symbols.
pub struct Item {
    pub symbol: SymbolId,
    pub text: Arc<str>,
    pub references: Vec<SymbolId>,
}

/// What outlasts one program.
#[derive(Default)]
pub struct Generator {
    pub symbols: Symbols,
    /// Selected code says all that the later steps depend on, besides the two options and the preferred registers.
    rendered: FxHashMap<(Code, bool, bool, usize), Arc<str>>,
    keys: FxHashMap<SymbolId, Arc<str>>,
    allocator: regalloc2::Ctx,
    pub probes: Vec<Probe>,
}

#[derive(Default)]
struct Frontier {
    seen: EntitySet<SymbolId>,
    symbols: Vec<SymbolId>,
    shapes: Vec<ShapeId>,
}

impl Frontier {
    fn follow(&mut self, text: &str) -> Vec<SymbolId> {
        let symbol = |(_, blank)| if let Some(Blank::Symbol(symbol)) = blank { Some(symbol) } else { None };
        let references: Vec<SymbolId> = pieces(text).filter_map(symbol).collect();
        self.symbols.extend(references.iter().filter(|&&symbol| self.seen.insert(symbol)));
        references
    }

    fn item(&mut self, symbol: SymbolId, text: Arc<str>) -> Item {
        Item { symbol, references: self.follow(&text), text }
    }
}

impl Generator {
    /// The descriptor comes last.
    pub fn items(&mut self, program: &Program) -> Result<Vec<Item>, Error> {
        let (mut frontier, mut items, mut rows) = (Frontier::default(), Vec::new(), Vec::new());
        let descriptor = self.symbols.address(Symbol::Descriptor);
        let (head, shapes) = self.data(program).descriptor(descriptor);
        frontier.seen.insert(descriptor.0);
        frontier.shapes = shapes;
        frontier.follow(&(head.clone() + &self.data(program).tables(Vec::new())));
        let mut described = EntitySet::new();
        loop {
            if let Some(symbol) = frontier.symbols.pop() {
                let text = self.text(program, Address(symbol), &mut frontier.shapes)?;
                items.push(frontier.item(symbol, text));
            } else if let Some(shape) = frontier.shapes.pop() {
                if described.insert(shape) {
                    if let ShapeKind::Function { instances: Some(site), .. } = program.module.shapes[shape].kind {
                        frontier.shapes.push(program.module.sites[site].shape);
                    }
                    let row = self.data(program).shape(shape);
                    frontier.follow(&row);
                    rows.push((shape, row));
                }
            } else {
                items.push(frontier.item(descriptor.0, (head + &self.data(program).tables(rows)).into()));
                return Ok(items);
            }
        }
    }

    fn data<'a>(&'a mut self, program: &'a Program) -> Data<'a> {
        Data { program, symbols: &mut self.symbols }
    }

    /// Adds the shapes that the symbol's objects have, or that its code makes.
    fn text(&mut self, program: &Program, own: Address, shapes: &mut Vec<ShapeId>) -> Result<Arc<str>, Error> {
        let module = program.module;
        let lines = |statements: String| {
            let mut text = String::new();
            write_lines(&mut text, &statements);
            text
        };
        Ok(Arc::from(match self.symbols.get(own.0).clone() {
            Symbol::Function(function) => return self.function(program, function, shapes),
            Symbol::Entry(function) => {
                shapes.extend(module.functions[function].rest.map(|site| module.sites[site].shape));
                lines(entry::statements(program, function, &mut self.symbols))
            }
            Symbol::Stub(stub) => lines(stub.statements(program, &mut self.symbols)),
            Symbol::Key(key) => {
                return Ok(self.keys.entry(own.0).or_insert_with(|| data::key(own, &key).into()).clone());
            }
            Symbol::Static(site) => {
                shapes.push(module.sites[site].shape);
                self.data(program).static_object(own, site)
            }
            Symbol::Cache(_, key, _) => self.data(program).cache(own, key),
            Symbol::Globals => self.data(program).globals(),
            Symbol::Slots(shape) => self.data(program).slots(shape),
            Symbol::CString(text) => data::c_string(&text),
            Symbol::Descriptor => unreachable!("the descriptor is written last"),
        }))
    }

    fn function(&mut self, program: &Program, id: FunctionId, shapes: &mut Vec<ShapeId>) -> Result<Arc<str>, Error> {
        let Selection { mut code, made, notes } = select::select(program, id, &mut self.symbols);
        shapes.extend(made);
        prune::prune(&mut code);
        let prober =
            notes.as_ref().map(|notes| Prober::new(program, id, &code, notes, &self.symbols, &mut self.probes));
        let mut write = |(code, checked, debug_info, _): &(Code, bool, bool, usize), prober| {
            let linear = Linear::new(code);
            let failure = |problem| Error { function: program.module.functions[id].label.to_string(), problem };
            let output = linear.allocate(&mut self.allocator, *checked).map_err(failure)?;
            Ok(Arc::from(render(code, &linear, &output, *debug_info, prober)))
        };
        let key = (code, program.options.checked, program.options.debug_info, PREFERRED_REGISTERS.get());
        if prober.is_some() {
            return write(&key, prober);
        }
        Ok(match self.rendered.entry(key) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(vacancy) => {
                let text = write(vacancy.key(), None)?;
                vacancy.insert(text).clone()
            }
        })
    }
}
