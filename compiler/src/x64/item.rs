//! Makes what is at one symbol. An item knows nothing of the others, so any thread may make it, at any time.

use std::sync::Arc;

use super::assembly::Contents;
use super::code::Code;
use super::data::{self, Data};
use super::probe::Prober;
use super::program::ProgramFacts;
use super::regions::Regions;
use super::render::render;
use super::select::{Selection, select};
use super::symbol::{Symbol, Symbols};
use super::{Error, entry, homes};
use crate::ir::{FunctionId, ShapeId};

#[derive(Clone)]
pub struct Item {
    pub contents: Arc<Contents>,
    /// What each address in the contents stands for.
    pub references: Vec<Symbol>,
    /// The shapes that the symbol's objects have, or that its code makes.
    pub made: Vec<ShapeId>,
}

impl Item {
    pub fn new(program: &ProgramFacts, symbol: &Symbol, allocator: &mut regalloc2::Ctx) -> Result<Self, Error> {
        let (module, mut symbols, mut site) = (program.module, Symbols::default(), None);
        let mut data = Data { program, symbols: &mut symbols };
        let contents = match *symbol {
            Symbol::Function(function) => {
                let Selection { code, references, made, .. } = select(program, function);
                return Ok(Self { contents: finish(program, function, code, allocator, None)?, references, made });
            }
            Symbol::Entry(function) => {
                site = module.functions[function].rest;
                Contents::Code(entry::statements(program, function, &mut symbols).0)
            }
            Symbol::Stub(ref stub) => Contents::Code(stub.statements(program, &mut symbols).0),
            Symbol::Key(ref key) => Contents::Data(data::key(key)),
            Symbol::Static(object) => {
                site = Some(object);
                Contents::Data(data.static_object(object))
            }
            Symbol::Cache(_, key, _) => Contents::Data(data.cache(key)),
            Symbol::Globals => Contents::Data(data.globals()),
            Symbol::Slots(shape) => Contents::Data(data.slots(shape)),
            Symbol::CString(ref text) => Contents::Data(data::c_string(text)),
            Symbol::Descriptor => unreachable!("nothing refers to the descriptor"),
        };
        let made = site.into_iter().map(|site| module.sites[site].shape).collect();
        Ok(Self { contents: Arc::new(contents), references: symbols.into_list(), made })
    }
}

/// The steps after selection. Besides the code, they depend only on the thresholds and on whether it is checked.
pub fn finish(
    program: &ProgramFacts,
    function: FunctionId,
    mut code: Code,
    allocator: &mut regalloc2::Ctx,
    prober: Option<Prober>,
) -> Result<Arc<Contents>, Error> {
    let regions = Regions::new(&code);
    let homed = homes::choose(&code, &regions);
    if !homed.is_empty() {
        homes::give(&mut code, &regions, &homed);
    }
    let failure = |problem| Error { function: program.module.functions[function].label.to_string(), problem };
    let statements = render(code, &regions, allocator, program.options.checked, prober).map_err(failure)?;
    Ok(Arc::new(Contents::Code(statements)))
}
