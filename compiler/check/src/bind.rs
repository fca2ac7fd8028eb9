//! Parses the files, and finds what each name is declared as, across imports.

use std::path::{Path, PathBuf};

use cranelift_entity::PrimaryMap;
use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{Scoping, SemanticBuilder, SymbolFlags, SymbolId};
use oxc_span::GetSpan;
use playc_syntax::{Diagnostic, FileId, LineIndex, Position, Provenance, Sources, input};
use rustc_hash::{FxHashMap, FxHashSet};

const LIBRARY: &str = include_str!("../library/library.d.ts");
/// Every global that tsc knows, one on each line. Those that `LIBRARY` lacks are `any`.
const GLOBAL_NAMES: &str = include_str!("../library/global-names.txt");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SymbolRef {
    pub file: FileId,
    id: SymbolId,
}

#[derive(Clone, Copy)]
pub enum SymbolDeclaration<'a> {
    Variable(&'a VariableDeclarator<'a>),
    Function(&'a Function<'a>),
    Class(&'a Class<'a>),
    Enum(&'a TSEnumDeclaration<'a>),
    Interface(&'a TSInterfaceDeclaration<'a>),
    Alias(&'a TSTypeAliasDeclaration<'a>),
    TypeParameter(&'a TSTypeParameter<'a>),
    Unmodelled,
}

#[derive(Clone, Copy)]
enum BoundExport<'a> {
    Local(SymbolId),
    /// A module's specifier, and a name that it exports.
    From(&'a str, &'a str),
    Unmodelled,
}

/// A declaration with type parameters.
struct GenericScope {
    span: Span,
    parameters: Vec<SymbolId>,
    outer: Option<usize>,
}

struct BoundModule<'a> {
    path: &'a Path,
    program: &'a Program<'a>,
    lines: LineIndex,
    scoping: Scoping,
    declarations: FxHashMap<SymbolId, Vec<SymbolDeclaration<'a>>>,
    imports: FxHashMap<SymbolId, (&'a str, &'a str)>,
    exports: FxHashMap<&'a str, BoundExport<'a>>,
    stars: Vec<&'a str>,
    last_writes: FxHashMap<SymbolId, u32>,
    generic_scopes: Vec<GenericScope>,
    /// Names without a declaration, and whether each is used as a `type` or as a plain `name`.
    unresolved: Vec<(&'a IdentifierReference<'a>, &'static str)>,
    /// It may add members to global types, or declare more of them.
    augments_globals: bool,
    /// The spans of the nodes around the one being visited.
    ancestors: Vec<Span>,
    /// Where the latest enum ends.
    enum_end: u32,
}

pub struct BoundModules<'a> {
    /// `None` for JavaScript, and for what does not parse. The last is the library.
    modules: PrimaryMap<FileId, Option<BoundModule<'a>>>,
    /// The file behind each specifier of each file.
    targets: FxHashMap<(FileId, &'a str), FileId>,
    globals: FxHashMap<String, SymbolId>,
    pub library: FileId,
    pub globals_are_augmented: bool,
}

impl<'a> BoundModules<'a> {
    pub fn bind(allocator: &'a Allocator, sources: &'a Sources) -> Self {
        let mut modules: PrimaryMap<_, _> = sources
            .iter()
            .map(|(file, source)| {
                (source.provenance() == Provenance::Own)
                    .then(|| BoundModule::parse(allocator, file, &source.path, &source.text))?
            })
            .collect();
        let globals_are_augmented = modules.values().flatten().any(|module| module.augments_globals);
        let library = BoundModule::parse(allocator, modules.next_key(), Path::new("library.d.ts"), LIBRARY);
        let scoping = &library.as_ref().expect("the library parses").scoping;
        let globals = scoping.get_bindings(scoping.root_scope_id()).iter();
        let globals = globals.map(|(name, &id)| (name.to_string(), id)).collect();
        let targets = link(sources, &modules);
        Self { library: modules.push(library), modules, targets, globals, globals_are_augmented }
    }

    fn module(&self, file: FileId) -> &BoundModule<'a> {
        self.modules[file].as_ref().expect("symbols come from files that parsed")
    }

    pub fn programs(&self) -> impl DoubleEndedIterator<Item = (FileId, &'a Program<'a>)> {
        let own = self.modules.iter().filter(|&(file, _)| file != self.library);
        own.filter_map(|(file, module)| Some((file, module.as_ref()?.program)))
    }

    pub fn position(&self, file: FileId, span: Span) -> Position {
        self.module(file).lines.position(span.start)
    }

    pub fn text(&self, file: FileId, span: Span) -> &'a str {
        span.source_text(self.module(file).program.source_text)
    }

    pub fn global(&self, name: &str) -> Option<SymbolRef> {
        self.globals.get(name).map(|&id| SymbolRef { file: self.library, id })
    }

    pub fn binding(&self, file: FileId, name: &BindingIdentifier) -> SymbolRef {
        SymbolRef { file, id: name.symbol_id() }
    }

    /// The symbol that a name means in its own file, which may be an import.
    pub fn lookup(&self, file: FileId, name: &IdentifierReference) -> Option<SymbolRef> {
        let local = self.module(file).referent(name);
        local.map(|id| SymbolRef { file, id }).or_else(|| self.global(&name.name))
    }

    /// Follows imports and re-exports to the declaration.
    pub fn origin(&self, symbol: SymbolRef) -> Option<SymbolRef> {
        let mut pending = vec![(symbol.file, BoundExport::Local(symbol.id))];
        let mut seen = FxHashSet::default();
        while let Some((file, export)) = pending.pop() {
            match export {
                BoundExport::Local(id) => match self.module(file).imports.get(&id) {
                    Some(&(specifier, name)) => pending.push((file, BoundExport::From(specifier, name))),
                    None => return Some(SymbolRef { file, id }),
                },
                BoundExport::From(specifier, name) => {
                    let target = *self.targets.get(&(file, specifier))?;
                    let module = self.modules[target].as_ref()?;
                    match module.exports.get(name) {
                        _ if !seen.insert((target, name)) => {}
                        Some(&export) => pending.push((target, export)),
                        None => pending.extend(module.stars.iter().map(|star| (target, BoundExport::From(star, name)))),
                    }
                }
                BoundExport::Unmodelled => return None,
            }
        }
        None
    }

    pub fn declarations(&self, symbol: SymbolRef) -> &[SymbolDeclaration<'a>] {
        self.module(symbol.file).declarations.get(&symbol.id).map_or(&[], Vec::as_slice)
    }

    pub fn name(&self, symbol: SymbolRef) -> &str {
        self.module(symbol.file).scoping.symbol_name(symbol.id)
    }

    pub fn flags(&self, symbol: SymbolRef) -> SymbolFlags {
        self.module(symbol.file).scoping.symbol_flags(symbol.id)
    }

    /// The offset of the last assignment to a variable, its declaration aside.
    pub fn last_write(&self, symbol: SymbolRef) -> Option<u32> {
        self.module(symbol.file).last_writes.get(&symbol.id).copied()
    }

    /// The type parameters of the declarations around `span`.
    pub fn generics_around(&self, file: FileId, span: Span) -> Vec<SymbolRef> {
        let scopes = &self.module(file).generic_scopes;
        let nearest = scopes.partition_point(|scope| scope.span.start <= span.start).checked_sub(1);
        let outward = std::iter::successors(nearest, |&index| scopes[index].outer).map(|index| &scopes[index]);
        let around = outward.filter(|scope| scope.span != span && scope.span.contains_inclusive(span));
        around.flat_map(|scope| &scope.parameters).map(|&id| SymbolRef { file, id }).collect()
    }

    pub fn unknown_names(&self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for module in self.modules.values().flatten().filter(|_| !self.globals_are_augmented) {
            for &(name, what) in &module.unresolved {
                if !self.globals.contains_key(&*name.name) && !is_global(&name.name) {
                    let position = module.lines.position(name.span.start);
                    errors.push(Diagnostic { position, message: format!("cannot find the {what} `{}`", name.name) });
                }
            }
        }
        errors
    }
}

fn is_global(name: &str) -> bool {
    static NAMES: std::sync::LazyLock<FxHashSet<&str>> = std::sync::LazyLock::new(|| GLOBAL_NAMES.lines().collect());
    NAMES.contains(name)
}

fn link<'a>(
    sources: &Sources,
    modules: &PrimaryMap<FileId, Option<BoundModule<'a>>>,
) -> FxHashMap<(FileId, &'a str), FileId> {
    let mut targets = FxHashMap::default();
    if sources.len() == 1 {
        return targets;
    }
    let files: FxHashMap<PathBuf, FileId> =
        sources.iter().filter_map(|(file, source)| Some((source.path.canonicalize().ok()?, file))).collect();
    for (file, module) in modules.iter().filter_map(|(file, module)| Some((file, module.as_ref()?))) {
        for statement in &module.program.body {
            let specifier = match statement {
                Statement::ImportDeclaration(it) => it.source.value.as_str(),
                Statement::ExportFromDeclaration(it) => it.source.value.as_str(),
                Statement::ExportAllDeclaration(it) => it.source.value.as_str(),
                _ => continue,
            };
            let path = input::resolve_module(module.path, specifier).and_then(|path| path.canonicalize().ok());
            targets.extend(path.and_then(|path| files.get(&path)).map(|&target| ((file, specifier), target)));
        }
    }
    targets
}

impl<'a> BoundModule<'a> {
    fn parse(allocator: &'a Allocator, file: FileId, path: &'a Path, text: &'a str) -> Option<Self> {
        let source_type = input::source_type(path);
        if !source_type.is_typescript() || input::check_nesting(text).is_err() {
            return None;
        }
        let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
        let parsed = Parser::new(allocator, text, source_type).with_options(options).parse();
        let program = &*allocator.alloc(parsed.program);
        if parsed.diagnostics.errors().next().is_some() || input::check_tree(program).is_err() {
            return None;
        }
        let mut module = Self {
            path,
            program,
            lines: LineIndex::new(file, text),
            scoping: SemanticBuilder::new().build(program).semantic.into_scoping(),
            declarations: FxHashMap::default(),
            imports: FxHashMap::default(),
            exports: FxHashMap::default(),
            stars: Vec::new(),
            last_writes: FxHashMap::default(),
            generic_scopes: Vec::new(),
            unresolved: Vec::new(),
            augments_globals: false,
            ancestors: Vec::new(),
            enum_end: 0,
        };
        module.visit_program(program);
        if text != LIBRARY && !program.body.iter().any(Statement::is_module_declaration) {
            module.merge_with_globals();
        }
        Some(module)
    }

    /// tsc takes a file without imports or exports as a script, whose interfaces merge with the global ones.
    fn merge_with_globals(&mut self) {
        for statement in &self.program.body {
            if let Statement::TSInterfaceDeclaration(it) = statement
                && is_global(&it.id.name)
            {
                self.augments_globals = true;
                self.declare(Some(&it.id), SymbolDeclaration::Unmodelled);
            }
        }
    }

    fn referent(&self, name: &IdentifierReference) -> Option<SymbolId> {
        self.scoping.get_reference(name.reference_id.get()?).symbol_id()
    }

    fn declare(&mut self, name: Option<&BindingIdentifier>, declared: SymbolDeclaration<'a>) {
        if let Some(id) = name.and_then(|name| name.symbol_id.get()) {
            self.declarations.entry(id).or_default().push(declared);
        }
    }

    fn export_reference(&self, name: &IdentifierReference) -> BoundExport<'a> {
        self.referent(name).map_or(BoundExport::Unmodelled, BoundExport::Local)
    }

    fn import(&mut self, import: &ImportDeclaration<'a>) {
        for specifier in import.specifiers.iter().flatten() {
            let name = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => it.imported.name().as_str(),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => "default",
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => continue,
            };
            self.imports.insert(specifier.local().symbol_id(), (import.source.value.as_str(), name));
        }
    }

    fn export(&mut self, node: AstKind<'a>) {
        let own = |name: &BindingIdentifier| name.symbol_id.get().map_or(BoundExport::Unmodelled, BoundExport::Local);
        match node {
            AstKind::ExportDeclaration(it) => {
                let names = match &it.declaration {
                    Declaration::VariableDeclaration(all) => {
                        all.declarations.iter().flat_map(|each| each.id.get_binding_identifiers()).collect()
                    }
                    other => Vec::from_iter(other.id()),
                };
                self.exports.extend(names.into_iter().map(|name| (name.name.as_str(), own(name))));
            }
            AstKind::ExportNamedDeclaration(it) => {
                for specifier in &it.specifiers {
                    if let ModuleExportName::IdentifierReference(local) = &specifier.local {
                        self.exports.insert(specifier.exported.name().as_str(), self.export_reference(local));
                    }
                }
            }
            AstKind::ExportFromDeclaration(it) => self.exports.extend(it.specifiers.iter().map(|each| {
                (each.exported.name().as_str(), BoundExport::From(it.source.value.as_str(), each.local.name().as_str()))
            })),
            AstKind::ExportAllDeclaration(it) => match &it.exported {
                Some(name) => _ = self.exports.insert(name.name().as_str(), BoundExport::Unmodelled),
                None => self.stars.push(it.source.value.as_str()),
            },
            AstKind::ExportDefaultDeclaration(it) => {
                let export = match &it.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(it) => it.id.as_ref().map(own),
                    ExportDefaultDeclarationKind::ClassDeclaration(it) => it.id.as_ref().map(own),
                    ExportDefaultDeclarationKind::Identifier(name) => Some(self.export_reference(name)),
                    _ => None,
                };
                self.exports.insert("default", export.unwrap_or(BoundExport::Unmodelled));
            }
            _ => {}
        }
    }

    fn open_generic_scope(&mut self, declaration: &TSTypeParameterDeclaration) {
        let (span, scopes) = (self.ancestors[self.ancestors.len() - 1], &mut self.generic_scopes);
        let mut earlier = std::iter::successors(scopes.len().checked_sub(1), |&index| scopes[index].outer);
        let outer = earlier.find(|&index| scopes[index].span.contains_inclusive(span));
        let parameters = declaration.params.iter().map(|each| each.name.symbol_id()).collect();
        scopes.push(GenericScope { span, parameters, outer });
    }

    fn note_use(&mut self, name: &'a IdentifierReference<'a>) {
        let Some(reference) = name.reference_id.get().map(|id| self.scoping.get_reference(id)) else { return };
        match reference.symbol_id() {
            Some(id) if reference.is_write() => _ = self.last_writes.insert(id, name.span.start),
            // The parts of a merged enum see each other's members, which the resolver does not know.
            None if reference.is_value() && name.span.start >= self.enum_end => self.unresolved.push((name, "name")),
            _ => {}
        }
    }

    fn note_type_name(&mut self, name: &'a TSTypeName<'a>) {
        if let TSTypeName::IdentifierReference(name) = name
            && name.name != "const"
            && self.referent(name).is_none()
            && self.scoping.get_root_binding(name.name).is_none()
        {
            self.unresolved.push((name, "type"));
        }
    }
}

impl<'a> Visit<'a> for BoundModule<'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::VariableDeclarator(it) => {
                self.declare(it.id.get_binding_identifier(), SymbolDeclaration::Variable(it))
            }
            AstKind::Function(it) if it.is_declaration() => {
                self.declare(it.id.as_ref(), SymbolDeclaration::Function(it))
            }
            AstKind::Class(it) if it.is_declaration() => self.declare(it.id.as_ref(), SymbolDeclaration::Class(it)),
            AstKind::TSEnumDeclaration(it) => {
                self.declare(Some(&it.id), SymbolDeclaration::Enum(it));
                self.enum_end = it.span.end;
            }
            AstKind::TSInterfaceDeclaration(it) => self.declare(Some(&it.id), SymbolDeclaration::Interface(it)),
            AstKind::TSTypeAliasDeclaration(it) => self.declare(Some(&it.id), SymbolDeclaration::Alias(it)),
            AstKind::TSTypeParameter(it) => self.declare(Some(&it.name), SymbolDeclaration::TypeParameter(it)),
            AstKind::TSNamespaceDeclaration(it) => self.declare(Some(&it.id), SymbolDeclaration::Unmodelled),
            AstKind::TSGlobalDeclaration(_) | AstKind::TSExternalModuleDeclaration(_) => self.augments_globals = true,
            AstKind::TSTypeParameterDeclaration(it) => self.open_generic_scope(it),
            AstKind::TSTypeReference(it) => self.note_type_name(&it.type_name),
            AstKind::TSInterfaceHeritage(it) => self.note_type_name(&it.type_name),
            AstKind::TSClassImplements(it) => self.note_type_name(&it.expression),
            AstKind::IdentifierReference(it) => self.note_use(it),
            AstKind::ImportDeclaration(it) => self.import(it),
            _ if self.ancestors.len() == 1 => self.export(node),
            _ => {}
        }
        self.ancestors.push(node.span());
    }

    fn leave_node(&mut self, _: AstKind<'a>) {
        self.ancestors.pop();
    }
}
