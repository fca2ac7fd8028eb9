//! Follows imports to what they name, as ECMAScript does.

use rustc_hash::FxHashSet;

use super::interface::{DEFAULT, Export, ImportLink, ImportedModule};
use super::{Format, ModuleGraph, host};
use crate::{Diagnostic, FileId, Provenance};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Resolution<'a> {
    /// A top-level variable of that module.
    Value(FileId, &'a str),
    Namespace(FileId),
    /// The `module.exports` of a CommonJS or JSON module, or a member of it.
    Common(FileId, Option<&'a str>),
    /// The object that holds all exports of a module of Node.
    HostObject(FileId),
    /// A member of the default export of a module of Node.
    HostMember(FileId, &'a str),
    /// An export that the module has under Node and not here.
    Lacking(FileId, &'a str),
    /// A helper of the library.
    Internal(&'a str),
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

    /// The keys of an ES module's namespace with what each is, in ECMAScript's order.
    pub fn namespace_members(&self, file: FileId) -> Vec<(&'a str, Resolution<'a>)> {
        let (mut names, mut seen, mut pending) = (vec![DEFAULT], FxHashSet::default(), vec![file]);
        while let Some(file) = pending.pop() {
            let interface = &self.modules[file].interface;
            names.extend(interface.exports.keys().copied());
            names.extend(self.node_exports(file).iter().map(|member| member.name));
            let stars = interface.stars.iter().filter_map(|&request| interface.requests[request].file());
            pending.extend(stars.filter(|&file| seen.insert(file)));
        }
        names.sort_by(|a, b| a.encode_utf16().cmp(b.encode_utf16()));
        names.dedup();
        let is_value = |it: &Resolution| !matches!(it, Resolution::Type | Resolution::Missing | Resolution::Ambiguous);
        names.into_iter().map(|name| (name, self.export(file, name))).filter(|(_, it)| is_value(it)).collect()
    }

    /// What a module of Node exports under Node. Any other module has no such list.
    pub fn node_exports(&self, file: FileId) -> &'static [crate::NodeMember] {
        let source = &self.sources[file];
        if source.provenance() == Provenance::Host { host::exports(&source.path.to_string_lossy()) } else { &[] }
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
                // Only a run can tell what a CommonJS module exports, so any other source of the name goes first.
                ExportHop::Done(next) if matches!(found, Resolution::Missing | Resolution::Type) => found = next,
                ExportHop::Done(Resolution::Type | Resolution::Common(_, Some(_))) => {}
                ExportHop::Done(next) if next == found || matches!(found, Resolution::Common(_, Some(_))) => {
                    found = next
                }
                ExportHop::Done(_) => return Resolution::Ambiguous,
            }
        }
        found
    }

    fn step(&self, file: FileId, name: &'a str, pending: &mut Vec<ExportHop<'a>>) {
        let interface = &self.modules[file].interface;
        let is_in_node = || self.node_exports(file).iter().any(|member| member.name == name);
        match interface.exports.get(name) {
            _ if self.modules[file].failure.is_some() => pending.push(ExportHop::Done(Resolution::Broken)),
            _ if self.modules[file].format == Format::Json && name != DEFAULT => {}
            _ if self.modules[file].format != Format::Module => {
                pending.push(ExportHop::Done(Resolution::Common(file, Some(name).filter(|&name| name != DEFAULT))));
            }
            None if name == DEFAULT && self.sources[file].provenance() == Provenance::Host => {
                pending.push(ExportHop::Done(Resolution::HostObject(file)));
            }
            None if is_in_node() && interface.exports.contains_key(DEFAULT) => {
                pending.push(ExportHop::Done(Resolution::HostMember(file, name)));
            }
            None if is_in_node() => pending.push(ExportHop::Done(Resolution::Lacking(file, name))),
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
            // As `fs.promises` is.
            (ImportedModule::File(target), None) if self.sources[file].provenance() == Provenance::Host => {
                ExportHop::Export(target, DEFAULT)
            }
            (ImportedModule::File(target), None) => ExportHop::Done(Resolution::Namespace(target)),
            (ImportedModule::Internals, name) => {
                ExportHop::Done(name.map_or(Resolution::Missing, Resolution::Internal))
            }
            (ImportedModule::NotFound, _) => ExportHop::Done(Resolution::Broken),
        }
    }

    pub(super) fn unresolved_imports(&self, file: FileId) -> Vec<Diagnostic> {
        let (module, mut errors) = (&self.modules[file], Vec::new());
        for (request, target) in module.interface.requests.iter().filter_map(|it| Some((it, it.file()?))) {
            // The types of a package are in files that are not read.
            let has_types =
                module.tree.source_type.is_typescript() && self.sources[target].provenance() != Provenance::Own;
            for &(name, offset, _) in request.names.iter().filter(|&&(_, _, is_value)| is_value || !has_types) {
                if let Some(message) = self.why_unresolved(target, name) {
                    errors.push(Diagnostic { position: module.lines.position(offset), message });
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
}
