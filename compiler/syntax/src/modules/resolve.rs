//! Follows imports to what they name, and orders the modules, as ECMAScript does.

use cranelift_entity::EntitySet;
use rustc_hash::FxHashSet;

use super::ModuleGraph;
use super::interface::{DEFAULT, Export, HostModule, ImportLink, ImportedModule, ModuleRequest};
use crate::{Diagnostic, FileId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Resolution<'a> {
    /// A top-level variable of that module.
    Value(FileId, &'a str),
    Namespace(FileId),
    /// A module of Node, or one of its exports.
    Host(HostModule, Option<&'a str>),
    Type,
    Missing,
    /// Two `export *` supply different things.
    Ambiguous,
    /// It leads to a module that was not found, which has been reported.
    Broken,
}

/// One step along a chain of re-exports.
enum ExportHop<'a> {
    Done(Resolution<'a>),
    Export(FileId, &'a str),
}

impl<'a> ModuleGraph<'a> {
    /// What a name that `file` imports stands for.
    pub fn import(&self, file: FileId, local: &str) -> Resolution<'a> {
        self.follow(self.link(file, self.modules[file].interface.imports[local]))
    }

    pub fn export(&self, file: FileId, name: &'a str) -> Resolution<'a> {
        self.follow(ExportHop::Export(file, name))
    }

    /// All names that any module exports, in no order.
    pub fn exported_names(&self) -> impl Iterator<Item = &'a str> {
        self.modules.values().flat_map(|module| module.interface.exports.keys().copied())
    }

    fn follow(&self, first: ExportHop<'a>) -> Resolution<'a> {
        let mut found = Resolution::Missing;
        let mut seen = FxHashSet::default();
        let mut pending = vec![first];
        while let Some(step) = pending.pop() {
            match step {
                ExportHop::Export(file, name) if seen.insert((file, name)) => self.step(file, name, &mut pending),
                ExportHop::Export(..) => {}
                ExportHop::Done(next) if matches!(found, Resolution::Missing | Resolution::Type) => found = next,
                ExportHop::Done(next) if next == found || next == Resolution::Type => {}
                ExportHop::Done(_) => return Resolution::Ambiguous,
            }
        }
        found
    }

    fn step(&self, file: FileId, name: &'a str, pending: &mut Vec<ExportHop<'a>>) {
        let interface = &self.modules[file].interface;
        match interface.exports.get(name) {
            Some(&Export::Local(local)) if interface.values.contains(local) => {
                pending.push(ExportHop::Done(Resolution::Value(file, local)));
            }
            Some(Export::Local(local)) if let Some(&link) = interface.imports.get(local) => {
                pending.push(self.link(file, link));
            }
            Some(Export::Local(_) | Export::Type) => pending.push(ExportHop::Done(Resolution::Type)),
            Some(&Export::Link(link)) => pending.push(self.link(file, link)),
            None if name == DEFAULT => {}
            None => {
                pending.extend(
                    interface.stars.iter().map(|&request| self.link(file, ImportLink { request, name: Some(name) })),
                );
            }
        }
    }

    fn link(&self, file: FileId, link: ImportLink<'a>) -> ExportHop<'a> {
        let request = &self.modules[file].interface.requests[link.request];
        match (request.target, link.name) {
            _ if request.is_type => ExportHop::Done(Resolution::Type),
            (ImportedModule::File(target), Some(name)) => ExportHop::Export(target, name),
            (ImportedModule::File(target), None) => ExportHop::Done(Resolution::Namespace(target)),
            (ImportedModule::Host(module), name) => {
                ExportHop::Done(Resolution::Host(module, name.filter(|&name| name != DEFAULT)))
            }
            (ImportedModule::NotFound, _) => ExportHop::Done(Resolution::Broken),
        }
    }

    pub(super) fn unresolved_imports(&self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for module in self.modules.values() {
            for request in &module.interface.requests {
                let ImportedModule::File(target) = request.target else { continue };
                for &(name, offset) in &request.names {
                    if let Some(message) = self.why_unresolved(target, name) {
                        errors.push(Diagnostic { position: module.lines.position(offset), message });
                    }
                }
            }
        }
        errors
    }

    pub fn why_unresolved(&self, file: FileId, name: &'a str) -> Option<String> {
        let path = self.sources[file].path.display();
        match self.export(file, name) {
            Resolution::Missing if name == DEFAULT => Some(format!("{path} has no default export")),
            Resolution::Missing => Some(format!("{path} has no export named `{name}`")),
            Resolution::Ambiguous => Some(format!("{path} gets different exports named `{name}` from two `export *`")),
            _ => None,
        }
    }

    /// The modules that run: each after those that it imports, except around a cycle.
    pub fn evaluation_order(&self) -> Vec<FileId> {
        let requests = |file| (file, self.modules[file].interface.requests.iter());
        let mut order = Vec::new();
        let mut seen = EntitySet::new();
        let mut path = vec![requests(FileId::default())];
        seen.insert(FileId::default());
        while let Some((file, remaining)) = path.last_mut() {
            let Some(request) = remaining.next() else {
                order.push(*file);
                path.pop();
                continue;
            };
            if let ImportedModule::File(target) = request.target
                && !self.is_erased(*file, request, target)
                && seen.insert(target)
            {
                path.push(requests(target));
            }
        }
        order
    }

    /// Node runs every module that is imported without `type`. A request that Node would reject and `tsc` allows
    /// follows `tsc`, which erases it unless it supplies a value.
    fn is_erased(&self, importer: FileId, request: &ModuleRequest<'a>, target: FileId) -> bool {
        let types = request.names.iter().filter(|(name, _)| self.export(target, name) == Resolution::Type).count();
        let is_typescript = self.modules[importer].tree.source_type.is_typescript();
        let only_tsc_allows = types > 0 || !request.is_exact;
        request.is_type || (is_typescript && only_tsc_allows && request.is_unused)
    }
}
