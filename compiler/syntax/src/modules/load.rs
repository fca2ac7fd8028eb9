//! Reads every file that the entry leads to.

use std::path::{Path, PathBuf};

use cranelift_entity::PrimaryMap;
use oxc_allocator::Allocator;
use rustc_hash::FxHashMap;

use super::interface::ModuleRequest;
use super::locate::Locator;
use super::{Files, INTERNALS, ImportedModule, ModuleGraph, ParsedModule, RequestKind, Schedule, host, parse};
use crate::{Diagnostic, FileId, Position, Provenance, SourceFile, Sources, input};

/// Also gives what is wrong, each with the module that therefore cannot run.
pub(super) fn all<'a>(
    allocator: &'a Allocator,
    entry: SourceFile,
    files: Files,
) -> (ModuleGraph<'a>, Vec<(FileId, Diagnostic)>) {
    let mut loader = Loader {
        files,
        sources: Sources::new(),
        known: FxHashMap::default(),
        locator: Locator::default(),
        problems: Vec::new(),
    };
    loader.sources.push(entry);
    let mut modules = PrimaryMap::new();
    loader.parse_pending(allocator, &mut modules);
    let written = modules
        .iter()
        .filter(|&(file, module)| loader.sources[file].provenance() != Provenance::Host && !module.is_printed());
    let wanted = host::supplies_for(&Vec::from_iter(written.map(|(_, module)| &module.survey)));
    let start = Position { line: 1, column: 1, ..Position::default() };
    let supplies = wanted.into_iter().filter_map(|it| Some((it, loader.host_file(it.module, start)?))).collect();
    loader.parse_pending(allocator, &mut modules);
    let Loader { sources, problems, .. } = loader;
    (ModuleGraph { modules, sources, schedule: Schedule::default(), supplies, errors: Vec::new() }, problems)
}

struct Loader {
    files: Files,
    sources: Sources,
    /// By canonical path, so that a file is one module however it is reached.
    known: FxHashMap<PathBuf, FileId>,
    locator: Locator,
    problems: Vec<(FileId, Diagnostic)>,
}

impl Loader {
    fn parse_pending<'a>(&mut self, allocator: &'a Allocator, modules: &mut PrimaryMap<FileId, ParsedModule<'a>>) {
        while self.sources.is_valid(modules.next_key()) {
            modules.push(self.module(allocator, modules.next_key()));
        }
    }

    fn module<'a>(&mut self, allocator: &'a Allocator, file: FileId) -> ParsedModule<'a> {
        let source = &self.sources[file];
        let is_library = matches!(self.files, Files::Embedded(_));
        let declared = (source.provenance() == Provenance::Package).then(|| self.locator.format_of(&source.path));
        let (mut module, problems) = parse::module(allocator, file, source, declared.flatten(), is_library);
        self.problems.extend(problems.into_iter().map(|problem| (file, problem)));
        let (is_typescript, is_own) = (module.tree.source_type.is_typescript(), source.provenance() == Provenance::Own);
        for request in &mut module.interface.requests {
            let position = module.lines.position(request.offset);
            match self.target(position, request) {
                Ok(target) => request.target = target,
                // A package may consist of types.
                Err(_)
                    if is_typescript
                        && (request.is_unused || request.is_type)
                        && !input::is_relative(request.specifier) => {}
                Err(_) if request.kind != RequestKind::Static && (request.is_optional || !is_own) => {}
                Err(message) => self.problems.push((file, Diagnostic { position, message })),
            }
        }
        module
    }

    fn target(&mut self, at: Position, request: &mut ModuleRequest) -> Result<ImportedModule, String> {
        let (specifier, importer) = (request.specifier, &self.sources[at.file]);
        if specifier == INTERNALS {
            return Ok(ImportedModule::Internals);
        }
        let is_embedded = importer.provenance() == Provenance::Host && input::is_relative(specifier);
        let file = match self.files {
            Files::Embedded(files) => {
                let name = specifier.trim_start_matches("./");
                let text = files.iter().find(|(each, _)| *each == name).map(|(_, text)| (*text).to_owned());
                self.intern(name.into(), at, Path::to_owned, |_| text.ok_or_else(|| format!("there is no {name}")))?
            }
            Files::Disk if is_embedded || host::is_module(specifier) => {
                self.host_file(specifier, at).ok_or_else(|| format!("Node has no module `{specifier}`"))?
            }
            Files::Disk => {
                let path = self.locator.find(importer, specifier, request.kind)?;
                request.is_exact =
                    path == input::written_path(&importer.path, specifier) || !input::is_relative(specifier);
                let canonical = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
                // A native add-on is no text, and is refused by its extension.
                let read = |path: &Path| match input::extension(path) {
                    "node" => Ok(String::new()),
                    _ => input::read(path).map_err(|error| error.message),
                };
                self.intern(path, at, canonical, read)?
            }
        };
        Ok(ImportedModule::File(file))
    }

    fn host_file(&mut self, specifier: &str, at: Position) -> Option<FileId> {
        let (path, text) = host::file(specifier)?;
        self.intern(path.into(), at, Path::to_owned, |_| Ok(text.to_owned())).ok()
    }

    fn intern(
        &mut self,
        path: PathBuf,
        at: Position,
        identity: impl Fn(&Path) -> PathBuf,
        read: impl FnOnce(&Path) -> Result<String, String>,
    ) -> Result<FileId, String> {
        // Only now, so that a program without imports touches no file.
        if self.known.is_empty() {
            let entry = &self.sources[FileId::default()].path;
            let is_on_disk = matches!(self.files, Files::Disk);
            let real = is_on_disk.then(|| entry.canonicalize().ok()).flatten();
            self.known.insert(real.unwrap_or_else(|| entry.clone()), FileId::default());
        }
        let key = identity(&path);
        if let Some(&file) = self.known.get(&key) {
            return Ok(file);
        }
        let text = read(&path)?;
        let file = self.sources.push(SourceFile { imported_at: Some(at), ..SourceFile::new(path, text) });
        self.known.insert(key, file);
        Ok(file)
    }
}
