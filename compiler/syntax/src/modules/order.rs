//! When each module runs.
//!
//! Most are *eager*: their statements are those of the top level, each module's after its imports'. A *lazy* one is a
//! function that the library calls when a `require`, an `import()` or an importer gets to it. CommonJS modules are lazy, and
//! so is whatever a lazy ES module imports, unless that has surely run by then.

use cranelift_entity::EntitySet;

use super::interface::ModuleRequest;
use super::{Format, ModuleGraph, RequestKind, Resolution};
use crate::{FileId, Provenance};

#[derive(Default)]
pub(crate) struct Schedule {
    /// The modules of Node. They are eager, and do nothing that a program could see.
    pub hosts: Vec<FileId>,
    pub lazy: Vec<FileId>,
    /// What the top level runs in turn: the eager modules, and the lazy ones that those import.
    pub started: Vec<FileId>,
    is_lazy: EntitySet<FileId>,
}

impl Schedule {
    pub(super) fn of(graph: &ModuleGraph) -> Self {
        let entry = FileId::default();
        let is_host = |file: FileId| graph.sources[file].provenance() == Provenance::Host;
        let called = |file, kind| graph.modules[file].interface.requests.iter().filter(move |it| it.kind == kind);
        let reached = in_order([entry].into_iter().chain(graph.supplies.iter().map(|&(_, file)| file)), |file| {
            let calls = called(file, RequestKind::Require).chain(called(file, RequestKind::Dynamic));
            graph.imports(file).chain(calls.filter_map(ModuleRequest::file)).collect()
        });
        let targets = |kind| reached.iter().flat_map(move |&file| called(file, kind)).filter_map(ModuleRequest::file);

        let at_start = graph.imported_from([entry], |file| !is_host(file));
        // An eager module cannot wait while its siblings run.
        let waits = at_start.iter().any(|file| file != entry && graph.modules[file].survey.awaits_at_top);
        let common = reached.iter().copied().filter(|&file| graph.modules[file].format != Format::Module);
        let anytime = targets(RequestKind::Require).chain(common).chain(waits.then_some(entry));
        let mut is_lazy = graph.imported_from(anytime, |file| !is_host(file));
        let later =
            graph.imported_from(targets(RequestKind::Dynamic), |file| !is_host(file) && !at_start.contains(file));
        is_lazy.extend(later.iter());

        let eager_imports = |file| graph.imports(file).filter(|&it| !is_lazy.contains(file) && !is_host(it)).collect();
        Self {
            hosts: reached.iter().copied().filter(|&file| is_host(file)).collect(),
            lazy: reached.iter().copied().filter(|&file| is_lazy.contains(file)).collect(),
            started: in_order([entry], eager_imports),
            is_lazy,
        }
    }

    pub fn is_lazy(&self, file: FileId) -> bool {
        self.is_lazy.contains(file)
    }
}

/// All that `roots` lead to: each after those that it leads to, except around a cycle.
fn in_order(roots: impl IntoIterator<Item = FileId>, next: impl Fn(FileId) -> Vec<FileId>) -> Vec<FileId> {
    let (mut order, mut seen) = (Vec::new(), EntitySet::new());
    let mut path = vec![(None, Vec::from_iter(roots).into_iter())];
    while let Some((file, remaining)) = path.last_mut() {
        match remaining.next() {
            Some(target) if seen.insert(target) => path.push((Some(target), next(target).into_iter())),
            Some(_) => {}
            None => {
                order.extend(*file);
                path.pop();
            }
        }
    }
    order
}

impl<'a> ModuleGraph<'a> {
    /// The modules that must run before this one.
    pub fn imports(&self, file: FileId) -> impl Iterator<Item = FileId> {
        let requests = self.modules[file].interface.requests.iter().filter(|it| it.kind == RequestKind::Static);
        requests.filter_map(move |request| request.file().filter(|&target| !self.is_erased(file, request, target)))
    }

    /// The `roots` and all that they import, by way of the modules that are `wanted`.
    pub(super) fn imported_from(
        &self,
        roots: impl IntoIterator<Item = FileId>,
        wanted: impl Fn(FileId) -> bool,
    ) -> EntitySet<FileId> {
        let next = |file| self.imports(file).filter(|&it| wanted(it)).collect();
        let mut found = EntitySet::new();
        found.extend(in_order(roots.into_iter().filter(|&it| wanted(it)), next));
        found
    }

    /// Node runs every module that is imported without `type`. A request that Node would reject and `tsc` allows
    /// follows `tsc`, which erases it unless it supplies a value.
    fn is_erased(&self, importer: FileId, request: &ModuleRequest<'a>, target: FileId) -> bool {
        let is_type = |&(name, ..): &(&'a str, u32, bool)| match self.export(target, name) {
            Resolution::Missing => self.sources[target].provenance() != Provenance::Own,
            other => other == Resolution::Type,
        };
        let is_typescript = self.modules[importer].tree.source_type.is_typescript();
        let only_tsc_allows = || !request.is_exact || request.names.iter().any(is_type);
        request.is_type || (is_typescript && request.is_unused && only_tsc_allows())
    }
}
