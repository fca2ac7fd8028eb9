//! Joins the modules into one top level: Node's modules, then the definitions of the lazy ones, then what runs at the start.
//!
//! A lazy ES module is `const record = $lazyModule(() => [imports], waits, function () { statements })`. Its variables and
//! its functions stay at the top level, so an import is a variable whichever kind of module it comes from.

use std::mem;

use oxc_span::Span;

use super::scope::NameBinding;
use super::{Lowerer, UNDEFINED};
use crate::ast::*;
use crate::declared::{ScopeKind, declared_in};
use crate::modules::{Format, RequestKind, real_path, specifier};
use crate::{Coroutine, FileId, Provenance};

pub(super) const START: Span = oxc_span::SPAN;

/// The variables that linking gives a module.
#[derive(Clone, Copy, Default)]
pub(super) struct ModuleVars {
    /// What the library knows a lazy module by.
    pub record: Option<VarId>,
    /// CommonJS's `module`.
    pub module: Option<VarId>,
    pub meta: Option<VarId>,
    /// Functions that make the namespace, and the object of a module of Node, when they are first called.
    pub namespace: Option<VarId>,
    pub host_object: Option<VarId>,
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn modules(&mut self) -> Block {
        let (graph, schedule) = (self.graph, &self.graph.schedule);
        let eager = schedule.started.iter().filter(|&&file| !schedule.is_lazy(file));
        let files: Vec<FileId> = schedule.hosts.iter().chain(&schedule.lazy).chain(eager).copied().collect();
        files.iter().for_each(|&file| self.declare_module(file));
        let mut body = Vec::new();
        schedule.hosts.iter().for_each(|&file| body.extend(self.statements_of(file)));
        self.enter(FileId::default());
        body.extend(self.preparations());
        files.iter().for_each(|&file| body.extend(self.meta_object(file)));
        for &file in &schedule.lazy {
            body.extend(if graph.modules[file].format == Format::Module {
                self.lazy_module(file)
            } else {
                self.common_module(file)
            });
        }
        for &file in &schedule.started {
            body.extend(if schedule.is_lazy(file) { vec![self.start(file)] } else { self.statements_of(file) });
        }
        body.splice(0..0, self.module_objects());
        let linked = Block { vars: mem::take(&mut self.top_level_vars), body };
        self.check_namespace_calls(&linked);
        self.check_process_stores();
        linked
    }

    fn declare_module(&mut self, file: FileId) {
        let (graph, module) = (self.graph, &self.graph.modules[file]);
        self.file = file;
        let imports = module.interface.imported_names();
        self.scopes = vec![imports.map(|name| (name, NameBinding::Import(graph.import(file, name)))).collect()];
        if module.format == Format::Module {
            let vars = self.declare_all(declared_in(&module.tree.body, ScopeKind::Module));
            self.top_level_vars.extend(vars);
        }
        self.top_levels[file] = mem::take(&mut self.scopes[0]);
        let mut constant = |is_needed: bool, name| is_needed.then(|| self.invent_at_top(name, VarKind::Const));
        self.linked[file] = ModuleVars {
            record: constant(graph.schedule.is_lazy(file), "record"),
            module: constant(module.format != Format::Module, "module"),
            meta: constant(module.survey.has_meta, "meta"),
            ..ModuleVars::default()
        };
    }

    pub(super) fn invent_at_top(&mut self, name: &str, kind: VarKind) -> VarId {
        let var = self.invent(name, kind);
        self.vars[var].owner = None;
        self.top_level_vars.push(var);
        var
    }

    pub(super) fn enter(&mut self, file: FileId) {
        self.file = file;
        self.scopes = vec![self.top_levels[file].clone()];
        self.find_type_syntax();
    }

    fn statements_of(&mut self, file: FileId) -> Vec<Stmt> {
        self.enter(file);
        self.stmts(&self.graph.modules[file].tree.body)
    }

    /// Tells the library what it may be asked for.
    fn preparations(&mut self) -> Vec<Stmt> {
        let (graph, mut calls) = (self.graph, Vec::new());
        for &(supply, file) in &graph.supplies {
            let is_member = |module: &crate::modules::ParsedModule| module.survey.members.contains(supply.name);
            if supply.is_asked_for.is_some() || graph.modules.values().any(is_member) && self.names_global_object() {
                let value = self.read_export(START, file, supply.name);
                calls.push(self.helper(START, "$provide", [self.text(START, supply.name), self.at(START, value)]));
            }
        }
        if graph.sources.values().any(|source| source.provenance() == Provenance::Package) {
            calls.push(self.helper(START, "$refuseCodeFromStrings", []));
        }
        // Such a program may compare its own path with `process.argv[1]`.
        let entry = &graph.modules[FileId::default()].survey;
        if entry.members.contains("argv") && (entry.has_meta || entry.free_names.contains("__filename")) {
            calls.push(self.helper(START, "$setScript", [self.text(START, &self.real_paths().0)]));
        }
        calls.into_iter().map(Stmt::from).collect()
    }

    fn names_global_object(&self) -> bool {
        self.graph
            .modules
            .values()
            .any(|it| ["globalThis", "global"].iter().any(|name| it.survey.free_names.contains(name)))
    }

    /// Of the present file, and of its folder.
    pub(super) fn real_paths(&self) -> (String, String) {
        let path = real_path(&self.graph.sources[self.file].path);
        (path.to_string_lossy().into(), path.parent().unwrap_or(&path).to_string_lossy().into())
    }

    fn meta_object(&mut self, file: FileId) -> Option<Stmt> {
        let var = self.linked[file].meta?;
        self.enter(file);
        let (path, folder) = self.real_paths();
        let arguments =
            [self.text(START, &folder), self.text(START, &path), self.truth(START, file == FileId::default())];
        let value = self.helper(START, "$importMeta", arguments);
        Some(self.declare_constant(var, value))
    }

    pub(super) fn declare_constant(&self, var: VarId, value: Expr) -> Stmt {
        self.stmt_at(START, StmtKind::declare(Keyword::Const, var, value))
    }

    fn lazy_module(&mut self, file: FileId) -> Vec<Stmt> {
        let (graph, module) = (self.graph, &self.graph.modules[file]);
        self.enter(file);
        let imports = self.thunk(START, |this| {
            let records: Vec<_> =
                graph.imports(file).filter_map(|it| Some(this.read(START, this.linked[it].record?))).collect();
            this.list(START, records)
        });
        let (functions, others): (Vec<_>, Vec<_>) = module.tree.body.iter().partition(|it| is_function(it));
        let mut stmts: Vec<_> = functions.into_iter().flat_map(|it| self.stmts(std::slice::from_ref(it))).collect();
        let body = self.generated(START, FunctionKind::Arrow, |this, function| {
            this.context.coroutine = Coroutine::of(module.survey.awaits_at_top, false);
            function.body.body = match &module.failure {
                Some(failure) => vec![this.helper(START, "$failToLink", [this.text(START, failure)]).into()],
                None => others.into_iter().flat_map(|it| this.stmts(std::slice::from_ref(it))).collect(),
            };
        });
        for var in self.top_levels[file].values().filter_map(|binding| binding.var()) {
            self.vars[var].captured = true;
        }
        let arguments =
            [imports, self.truth(START, module.survey.awaits_at_top), self.at(START, ExprKind::Function(body))];
        let record = self.helper(START, "$lazyModule", arguments);
        stmts.push(self.declare_constant(self.linked[file].record.expect("it is lazy"), record));
        stmts
    }

    /// Runs a lazy module from the top level.
    fn start(&mut self, file: FileId) -> Stmt {
        self.enter(file);
        let record = self.read(START, self.linked[file].record.expect("it is lazy"));
        let is_entry = file == FileId::default();
        if is_entry && self.graph.modules[file].format != Format::Module {
            return self.helper(START, "$runMain", [record]).into();
        }
        if !is_entry || !self.graph.modules.values().any(|it| it.survey.awaits_at_top) {
            return self.helper(START, "$runModule", [record]).into();
        }
        let evaluation = self.helper(START, "$evaluateModule", [record]);
        self.at(START, ExprKind::Suspend(Suspension::Await, evaluation.into())).into()
    }

    pub(super) fn import_meta(&mut self, span: Span) -> ExprKind {
        let var = self.linked[self.file].meta.expect("the survey has seen it");
        self.read(span, var).kind
    }

    /// `$importModule(record, () => namespace, options)`
    pub(super) fn dynamic_import(&mut self, import: &'a oxc_ast::ast::ImportExpression<'a>) -> ExprKind {
        let span = import.span;
        let Some(specifier) = specifier(&import.source).filter(|_| import.phase.is_none()) else {
            return self.refuse(span, "`import()` of anything but a literal");
        };
        let options = self.optional_expr(&import.options);
        let Some(file) = self.graph.requested(self.file, RequestKind::Dynamic, specifier) else {
            return self.helper(span, "$importMissing", [self.text(span, specifier)].into_iter().chain(options)).kind;
        };
        let record =
            self.linked[file].record.map(|var| self.read(span, var)).unwrap_or_else(|| self.at(span, UNDEFINED));
        let namespace = self.thunk(span, |this| this.namespace_object(span, file));
        self.helper(span, "$importModule", [record, namespace].into_iter().chain(options)).kind
    }
}

fn is_function(statement: &oxc_ast::ast::Statement) -> bool {
    use oxc_ast::ast::{Declaration, ExportDefaultDeclarationKind, Statement};
    match statement {
        Statement::ExportDeclaration(it) => matches!(it.declaration, Declaration::FunctionDeclaration(_)),
        Statement::ExportDefaultDeclaration(it) => {
            matches!(it.declaration, ExportDefaultDeclarationKind::FunctionDeclaration(_))
        }
        _ => matches!(statement, Statement::FunctionDeclaration(_)),
    }
}
