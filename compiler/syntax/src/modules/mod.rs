//! The graph of a program's modules: which files it has, what each import means, and the order of evaluation.

mod interface;
mod resolve;

use std::path::{Path, PathBuf};

use cranelift_entity::PrimaryMap;
use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_diagnostics::OxcDiagnostic;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::SemanticBuilder;
use rustc_hash::FxHashMap;

pub(crate) use interface::{DEFAULT, HostModule};
use interface::{ImportedModule, Interface, ModuleRequest};
pub(crate) use resolve::Resolution;

use crate::nesting::{TooDeep, check_nesting, check_tree};
use crate::{Diagnostic, Diagnostics, FileId, LineIndex, Position, SourceFile, Sources, input};

/// Where imported files come from.
#[derive(Clone, Copy)]
pub(crate) enum Files {
    Disk,
    /// Names with their text, all in one folder.
    Embedded(&'static [(&'static str, &'static str)]),
}

pub(crate) struct ParsedModule<'a> {
    pub tree: &'a Program<'a>,
    pub lines: LineIndex,
    pub interface: Interface<'a>,
}

pub(crate) struct ModuleGraph<'a> {
    pub modules: PrimaryMap<FileId, ParsedModule<'a>>,
    pub sources: Sources,
    /// What is wrong with the imports. The rest of each module can still be looked at.
    pub errors: Vec<Diagnostic>,
}

impl<'a> ModuleGraph<'a> {
    /// Parses `entry`, which gets the default `FileId`, and all that it imports.
    pub fn load(allocator: &'a Allocator, entry: SourceFile, files: Files) -> Result<Self, Diagnostics> {
        let mut loader = Loader { files, sources: Sources::new(), known: FxHashMap::default(), errors: Vec::new() };
        loader.sources.push(entry);
        let mut modules = Vec::new();
        while let Some(file) = loader.sources.keys().nth(modules.len()) {
            modules.push(loader.module(allocator, file));
        }
        let Loader { sources, errors, .. } = loader;
        let Some(modules) = modules.into_iter().collect() else { return Err(Diagnostics::new(sources, errors)) };
        let mut graph = Self { modules, sources, errors };
        graph.errors.extend(graph.unresolved_imports());
        Ok(graph)
    }
}

struct Loader {
    files: Files,
    sources: Sources,
    /// By canonical path, so that a file is one module however it is reached.
    known: FxHashMap<PathBuf, FileId>,
    errors: Vec<Diagnostic>,
}

/// A message, and the offset that it is about.
type Problem = (u32, String);

impl Loader {
    fn module<'a>(&mut self, allocator: &'a Allocator, file: FileId) -> Option<ParsedModule<'a>> {
        let SourceFile { path, text } = &self.sources[file];
        let lines = LineIndex::new(file, text);
        let (tree, mut interface) = match parse_file(allocator, path, allocator.alloc_str(text)) {
            Ok(parsed) => parsed,
            Err(_) if text.contains('\0') => {
                self.errors.push(input::file_error(path, input::BINARY));
                return None;
            }
            Err(problems) => {
                let located = |(offset, message)| Diagnostic { position: lines.position(offset), message };
                self.errors.extend(problems.into_iter().map(located));
                return None;
            }
        };
        for request in &mut interface.requests {
            match self.target(file, request) {
                Ok(target) => request.target = target,
                Err(message) => self.error(lines.position(request.offset), message),
            }
        }
        Some(ParsedModule { tree, lines, interface })
    }

    fn target(&mut self, importer: FileId, request: &mut ModuleRequest) -> Result<ImportedModule, String> {
        let specifier = request.specifier;
        let bare = specifier.strip_prefix("node:").unwrap_or(specifier);
        if let Some(module) = HostModule::ALL.into_iter().find(|module| module.name() == bare) {
            return Ok(ImportedModule::Host(module));
        }
        if specifier.starts_with("node:") {
            return Err(format!(
                "the module `{specifier}` is not supported: there are only `fs`, `process` and `perf_hooks`"
            ));
        }
        if !input::is_relative(specifier) {
            return Err(format!("cannot import `{specifier}`: packages are not supported, only relative paths"));
        }
        let missing = |place: &Path| format!("cannot find the module `{specifier}`: there is no {}", place.display());
        let file = match self.files {
            Files::Embedded(files) => {
                let name = specifier.trim_start_matches("./");
                let (_, text) = files.iter().find(|(each, _)| *each == name).ok_or_else(|| missing(name.as_ref()))?;
                self.intern(name.into(), Path::to_owned, |_| Ok((*text).to_owned()))?
            }
            Files::Disk => {
                let importer = &self.sources[importer].path;
                let written = input::written_path(importer, specifier);
                let path = input::resolve_module(importer, specifier).ok_or_else(|| missing(&written))?;
                request.is_exact = path == written;
                let canonical = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
                self.intern(path, canonical, |path| input::read(path).map_err(|error| error.message))?
            }
        };
        Ok(ImportedModule::File(file))
    }

    fn intern(
        &mut self,
        path: PathBuf,
        identity: impl Fn(&Path) -> PathBuf,
        read: impl FnOnce(&Path) -> Result<String, String>,
    ) -> Result<FileId, String> {
        // Only now, so that a program without imports touches no file.
        if self.known.is_empty() {
            self.known.insert(identity(&self.sources[FileId::default()].path), FileId::default());
        }
        let key = identity(&path);
        if let Some(&file) = self.known.get(&key) {
            return Ok(file);
        }
        let text = read(&path)?;
        let file = self.sources.push(SourceFile { path, text });
        self.known.insert(key, file);
        Ok(file)
    }

    fn error(&mut self, position: Position, message: String) {
        self.errors.push(Diagnostic { position, message });
    }
}

fn parse_file<'a>(
    allocator: &'a Allocator,
    path: &Path,
    text: &'a str,
) -> Result<(&'a Program<'a>, Interface<'a>), Vec<Problem>> {
    if let Some(format) = input::foreign_format(path) {
        return Err(vec![(0, format!("a {format} file is not supported"))]);
    }
    let too_deep = |TooDeep { offset, message }| vec![(offset, message)];
    check_nesting(text).map_err(too_deep)?;
    let options = ParseOptions { preserve_parens: false, parse_regular_expression: true, ..ParseOptions::default() };
    let parsed = Parser::new(allocator, text, input::source_type(path)).with_options(options).parse();
    syntax_errors(parsed.diagnostics.errors())?;
    let tree = &*allocator.alloc(parsed.program);
    check_tree(tree).map_err(too_deep)?;
    let analyzed = SemanticBuilder::new().with_check_syntax_error(true).build(tree);
    // An overload without an implementation is erased like any other, and a comment may have silenced tsc about it.
    syntax_errors(analyzed.diagnostics.errors().filter(|error| error.code.number.as_deref() != Some("2391")))?;
    Ok((tree, Interface::of(tree, analyzed.semantic.scoping())))
}

fn syntax_errors<'e>(errors: impl Iterator<Item = &'e OxcDiagnostic>) -> Result<(), Vec<Problem>> {
    let problem = |error: &OxcDiagnostic| {
        // Of two places, such as a declaration and its repetition, the later is at fault.
        let offset = error.labels.iter().map(|label| label.offset()).max().unwrap_or(0);
        (offset, format!("syntax error: {}", error.message))
    };
    let problems: Vec<_> = errors.map(problem).collect();
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}
