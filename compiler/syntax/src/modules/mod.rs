//! The graph of a program's modules: which files it has, what each import means, and when each module runs.

pub(crate) mod host;
mod interface;
mod load;
mod locate;
mod order;
mod parse;
mod resolve;
mod survey;

use cranelift_entity::PrimaryMap;
use oxc_allocator::Allocator;
use oxc_ast::ast::Program;

use interface::Interface;
pub(crate) use interface::{DEFAULT, ImportedModule, RequestKind};
pub(crate) use locate::real_path;
pub(crate) use order::Schedule;
pub(crate) use resolve::Resolution;
pub(crate) use survey::{required, specifier};

use crate::{Diagnostic, Diagnostics, FileId, LineIndex, SourceFile, Sources};

/// What a printed program imports the library's helpers from. It is no part of the language.
pub const INTERNALS: &str = "playc:internals";

/// Where imported files come from.
#[derive(Clone, Copy)]
pub(crate) enum Files {
    Disk,
    /// Names with their text, all in one folder.
    Embedded(&'static [(&'static str, &'static str)]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Module,
    Common,
    /// Its tree is empty.
    Json,
}

pub(crate) struct ParsedModule<'a> {
    pub tree: &'a Program<'a>,
    pub format: Format,
    pub lines: LineIndex,
    pub interface: Interface<'a>,
    pub survey: survey::Survey<'a>,
    /// Why it cannot be parsed or linked. Such a module throws in place of running.
    pub failure: Option<String>,
}

pub(crate) struct ModuleGraph<'a> {
    pub modules: PrimaryMap<FileId, ParsedModule<'a>>,
    pub sources: Sources,
    pub schedule: Schedule,
    /// The modules of Node that supply something which the program names.
    pub supplies: Vec<(&'static host::Supply, FileId)>,
    /// What is wrong with the imports. The rest of each module can still be looked at.
    pub errors: Vec<Diagnostic>,
}

impl<'a> ModuleGraph<'a> {
    /// Parses `entry`, which gets the default `FileId`, and all that it imports.
    pub fn load(allocator: &'a Allocator, entry: SourceFile, files: Files) -> Result<Self, Diagnostics> {
        let (mut graph, mut problems) = load::all(allocator, entry, files);
        let unlinked: Vec<_> = graph.modules.keys().flat_map(|file| graph.unresolved_imports(file)).collect();
        let is_unparsed = |file| graph.modules[file].failure.is_some();
        let needed = graph.imported_from([FileId::default()], |_| true);
        let cannot_go_on = needed.iter().any(is_unparsed);
        problems.extend(unlinked.into_iter().map(|error| (error.position.file, error)));
        for (file, problem) in problems {
            if needed.contains(file) {
                graph.errors.push(problem);
            } else {
                graph.modules[file].failure.get_or_insert_with(|| problem.message.clone());
                graph.sources[file].stops.push(problem);
            }
        }
        if cannot_go_on {
            return Err(Diagnostics::new(graph.sources, graph.errors));
        }
        graph.schedule = Schedule::of(&graph);
        Ok(graph)
    }

    /// Where a `require` or an `import()` in that file leads.
    pub fn requested(&self, file: FileId, kind: RequestKind, specifier: &str) -> Option<FileId> {
        let requests = &self.modules[file].interface.requests;
        requests.iter().find(|it| it.kind == kind && it.specifier == specifier)?.file()
    }

    pub fn is_printed(&self, file: FileId) -> bool {
        self.modules[file].is_printed()
    }
}

impl ParsedModule<'_> {
    /// It imports [`INTERNALS`], and so holds whatever it needs of Node's modules.
    fn is_printed(&self) -> bool {
        self.interface.requests.iter().any(|it| it.target == ImportedModule::Internals)
    }
}
