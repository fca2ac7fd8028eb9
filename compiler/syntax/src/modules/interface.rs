//! What one module imports and exports.

use oxc_ast::ast::{
    BindingIdentifier, Declaration, ExportDefaultDeclarationKind as DefaultKind, ExportFromDeclaration,
    ImportDeclaration, ImportDeclarationSpecifier as Specifier, ModuleDeclaration, ModuleExportName, Program,
    StringLiteral,
};
use oxc_semantic::Scoping;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::FileId;
use crate::declared::{ScopeKind, declared_in};

/// The name of the default export, and of the variable that holds it when it has no other.
pub(crate) const DEFAULT: &str = "default";

#[derive(Default)]
pub(crate) struct Interface<'a> {
    pub requests: Vec<ModuleRequest<'a>>,
    /// By local name.
    pub(super) imports: FxHashMap<&'a str, ImportLink<'a>>,
    pub(super) exports: FxHashMap<&'a str, Export<'a>>,
    /// The requests of `export *`.
    pub(super) stars: Vec<usize>,
    /// The top-level names that exist at run time.
    pub(super) values: FxHashSet<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RequestKind {
    /// `import` or `export ... from`.
    Static,
    /// `import()`
    Dynamic,
    Require,
}

pub(crate) struct ModuleRequest<'a> {
    pub kind: RequestKind,
    pub specifier: &'a str,
    pub offset: u32,
    pub target: ImportedModule,
    /// The specifier is the file's very name, as Node demands.
    pub is_exact: bool,
    /// The program may expect the module to be missing.
    pub is_optional: bool,
    /// What it asks for by name without saying `type`, where, and whether it uses that as a value.
    pub names: Vec<(&'a str, u32, bool)>,
    /// It binds names, and the module uses none of them as a value.
    pub is_unused: bool,
    /// `export type *`: the file is read for its names, and does not run.
    pub is_type: bool,
}

impl<'a> ModuleRequest<'a> {
    pub(super) fn new(kind: RequestKind, specifier: &'a str, offset: u32) -> Self {
        let (target, names) = (ImportedModule::NotFound, Vec::new());
        Self {
            kind,
            specifier,
            offset,
            target,
            is_exact: true,
            is_optional: false,
            names,
            is_unused: false,
            is_type: false,
        }
    }

    pub fn file(&self) -> Option<FileId> {
        if let ImportedModule::File(file) = self.target { Some(file) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ImportedModule {
    File(FileId),
    /// The helpers of the library, as a printed program imports them.
    Internals,
    NotFound,
}

#[derive(Clone, Copy)]
pub(super) struct ImportLink<'a> {
    pub request: usize,
    /// `None` for the whole namespace.
    pub name: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub(super) enum Export<'a> {
    Local(&'a str),
    Link(ImportLink<'a>),
    Type,
}

impl<'a> Interface<'a> {
    pub(super) fn of(program: &'a Program<'a>, scoping: &Scoping) -> Self {
        let mut interface = Self::default();
        let mut declarations = program.body.iter().filter_map(|statement| statement.as_module_declaration()).peekable();
        if declarations.peek().is_some() {
            interface.values = declared_in(&program.body, ScopeKind::Module).iter().map(|each| each.name).collect();
        }
        declarations.for_each(|declaration| interface.add(declaration, scoping));
        interface
    }

    pub fn imported_names(&self) -> impl Iterator<Item = &'a str> {
        self.imports.keys().copied()
    }

    /// `export default T`, where `T` is only a type.
    pub fn default_is_type(&self) -> bool {
        matches!(self.exports.get(DEFAULT), Some(Export::Type))
    }

    fn add(&mut self, declaration: &'a ModuleDeclaration<'a>, scoping: &Scoping) {
        match declaration {
            ModuleDeclaration::ImportDeclaration(import) if import.import_kind.is_value() => {
                self.import(import, scoping)
            }
            ModuleDeclaration::ExportAllDeclaration(export) => {
                let request = self.request(&export.source);
                self.requests[request].is_type = export.export_kind.is_type();
                match &export.exported {
                    Some(name) => self.export(name, Export::Link(ImportLink { request, name: None })),
                    None => self.stars.push(request),
                }
            }
            ModuleDeclaration::ExportFromDeclaration(export) => self.export_from(export),
            ModuleDeclaration::ExportNamedDeclaration(export) => {
                for specifier in &export.specifiers {
                    let is_type = export.export_kind.is_type() || specifier.export_kind.is_type();
                    let local = Export::Local(specifier.local.name().as_str());
                    self.export(&specifier.exported, if is_type { Export::Type } else { local });
                }
            }
            ModuleDeclaration::ExportDeclaration(export) => {
                let ids = match &export.declaration {
                    Declaration::VariableDeclaration(variables) => {
                        variables.declarations.iter().flat_map(|each| each.id.get_binding_identifiers()).collect()
                    }
                    other => Vec::from_iter(other.id()),
                };
                self.exports.extend(ids.iter().map(|id| (id.name.as_str(), Export::Local(id.name.as_str()))));
            }
            ModuleDeclaration::ExportDefaultDeclaration(export) => self.export_default(&export.declaration, scoping),
            _ => {}
        }
    }

    fn import(&mut self, import: &'a ImportDeclaration<'a>, scoping: &Scoping) {
        let request = self.request(&import.source);
        let mut locals: Vec<&BindingIdentifier> = Vec::new();
        let is_used = |id: &&BindingIdentifier| scoping.get_resolved_references(id.symbol_id()).any(|it| it.is_value());
        for specifier in import.specifiers.iter().flatten() {
            let name = match specifier {
                Specifier::ImportSpecifier(named) if named.import_kind.is_type() => continue,
                Specifier::ImportSpecifier(named) => Some(named.imported.name().as_str()),
                Specifier::ImportDefaultSpecifier(_) => Some(DEFAULT),
                Specifier::ImportNamespaceSpecifier(_) => None,
            };
            let local = specifier.local();
            self.requests[request].names.extend(name.map(|name| (name, local.span.start, is_used(&local))));
            self.imports.insert(local.name.as_str(), ImportLink { request, name });
            locals.push(local);
        }
        let binds = import.specifiers.as_ref().is_some_and(|specifiers| !specifiers.is_empty());
        self.requests[request].is_unused = binds && !locals.iter().any(is_used);
    }

    fn export_from(&mut self, export: &'a ExportFromDeclaration<'a>) {
        let request = export.export_kind.is_value().then(|| self.request(&export.source));
        for specifier in &export.specifiers {
            let Some(request) = request.filter(|_| specifier.export_kind.is_value()) else {
                self.export(&specifier.exported, Export::Type);
                continue;
            };
            let name = specifier.local.name().as_str();
            self.requests[request].names.push((name, specifier.span.start, false));
            self.export(&specifier.exported, Export::Link(ImportLink { request, name: Some(name) }));
        }
    }

    fn export_default(&mut self, declaration: &'a DefaultKind<'a>, scoping: &Scoping) {
        let local =
            |id: &Option<BindingIdentifier<'a>>| Export::Local(id.as_ref().map_or(DEFAULT, |id| id.name.as_str()));
        let export = match declaration {
            DefaultKind::FunctionDeclaration(function) => local(&function.id),
            DefaultKind::ClassDeclaration(class) => local(&class.id),
            DefaultKind::TSInterfaceDeclaration(_) => *self.exports.get(DEFAULT).unwrap_or(&Export::Type),
            DefaultKind::Identifier(id) => {
                let symbol = scoping.get_reference(id.reference_id()).symbol_id();
                let is_type = symbol.is_some_and(|symbol| !scoping.symbol_flags(symbol).is_import())
                    && !self.values.contains(id.name.as_str());
                if is_type { Export::Type } else { Export::Local(DEFAULT) }
            }
            _ => Export::Local(DEFAULT),
        };
        self.exports.insert(DEFAULT, export);
    }

    /// A name may be exported both as a type and as a value. The value counts.
    fn export(&mut self, name: &ModuleExportName<'a>, export: Export<'a>) {
        let entry = self.exports.entry(name.name().as_str()).or_insert(export);
        if matches!(entry, Export::Type) {
            *entry = export;
        }
    }

    fn request(&mut self, source: &StringLiteral<'a>) -> usize {
        self.requests.push(ModuleRequest::new(RequestKind::Static, source.value.as_str(), source.span.start));
        self.requests.len() - 1
    }
}
