//! The names that a debugger or a profiler shows for code.

use cranelift_entity::EntityRef;
use playc_runtime::abi::{self, Entry};
use rustc_hash::FxHashSet;

use super::assembly::UnitId;
use super::program::ProgramFacts;
use super::symbol::Symbol;
use super::template::Import;
use crate::ir::{FunctionId, Op};

pub struct Namer<'a> {
    program: &'a ProgramFacts<'a>,
    taken: FxHashSet<String>,
}

impl<'a> Namer<'a> {
    pub fn new(program: &'a ProgramFacts) -> Self {
        Self { program, taken: if program.options.debug_info { names_of_c(program) } else { FxHashSet::default() } }
    }

    /// A function whose name is taken gets a number too.
    pub fn name(&mut self, symbol: &Symbol, unit: UnitId) -> Option<String> {
        match symbol {
            Symbol::Descriptor => Some(self.program.options.prefix.clone()),
            _ if !self.program.options.debug_info => None,
            Symbol::Function(id) => {
                let name = self.plain_name(*id);
                let looks_numbered = name.split('.').any(|part| part.starts_with(|first: char| first.is_ascii_digit()));
                let is_free = !looks_numbered && self.taken.insert(name.clone());
                Some(if is_free { name } else { format!("{name}.{}", id.index()) })
            }
            Symbol::Entry(id) => Some(format!("{}.{}.entry", self.plain_name(*id), id.index())),
            Symbol::Stub(stub) => Some(format!("{}.{}.stub", stub.name(), unit.index())),
            Symbol::Static(_)
            | Symbol::Cache(..)
            | Symbol::Key(_)
            | Symbol::CString(_)
            | Symbol::Slots(_)
            | Symbol::Globals => None,
        }
    }

    fn plain_name(&self, function: FunctionId) -> String {
        let label = self.program.module.functions[function].label.chars().take(80);
        let name: String =
            label.map(|each| if each.is_ascii_alphanumeric() || each == '.' { each } else { '_' }).collect();
        let begins_well = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        if begins_well { name } else { format!("_{name}") }
    }
}

/// The symbols that a program exports or may import.
fn names_of_c(program: &ProgramFacts) -> FxHashSet<String> {
    let graphs = program.module.functions.values().map(|function| &function.graph);
    let ops = graphs.flat_map(|graph| graph.all_nodes().map(|node| graph[node].op));
    let math = ops.filter_map(|op| if let Op::Math(function) = op { Some(Import::Math(function)) } else { None });
    let stubs = [Import::Allocate, Import::Remember, Import::Poll, Import::Probe, Import::Characters];
    let imports = Entry::ALL.iter().copied().map(Import::Entry).chain(stubs).chain(math).map(Import::name);
    imports.map(str::to_owned).chain(["main", abi::MAIN, &program.options.prefix].map(str::to_owned)).collect()
}
