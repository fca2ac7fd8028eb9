//! From oxc's trees to ours: erases types, binds names, links modules and refuses what the language leaves out.
//!
//! Ids are handed out in an order that depends only on the resulting tree, so that printing it and parsing the text
//! gives the same ids again. After an error a placeholder stands in and the walk goes on, to find the other errors.

mod class;
mod enumeration;
mod expr;
mod function;
mod globals;
mod jump;
mod member;
mod names;
mod namespace;
mod operator;
mod pattern;
mod rename;
mod scope;
mod stmt;
mod text;

use std::mem;
use std::sync::Arc;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use oxc_span::Span;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use names::FS;
pub(crate) use rename::is_renamed;
pub(crate) use stmt::is_erased;

use crate::ast::*;
use crate::declared::{ScopeKind, declared_in};
use crate::modules::{ModuleGraph, Resolution};
use crate::{Diagnostic, Diagnostics, FileId, Library, Position};

/// The variables that a module exports, by name.
pub(crate) type Exports = FxHashMap<Name, VarId>;

pub(crate) fn lower_program(graph: ModuleGraph, library: &Library) -> Result<Program, Diagnostics> {
    let mut lowerer = Lowerer::new(&graph, Some(library));
    let mut body = lowerer.modules();
    // What a free name means depends on all of the text, so the few programs that change it are lowered twice.
    if let Some(globals) = lowerer.globals.revised() {
        lowerer = Lowerer { globals, ..Lowerer::new(&graph, Some(library)) };
        body = lowerer.modules();
    }
    lowerer.refuse_lacking_members(&body);
    lowerer.rename_clashes(&body.vars);
    let Lowerer { vars, errors, .. } = lowerer;
    finish(graph, body, vars, errors)
}

pub(crate) fn lower_library(graph: ModuleGraph) -> Result<(Program, Exports), Diagnostics> {
    let mut lowerer = Lowerer::new(&graph, None);
    let body = lowerer.modules();
    let exports = graph.exported_names().filter_map(|name| Some((name.into(), lowerer.entry_export(name)?))).collect();
    let Lowerer { vars, errors, .. } = lowerer;
    Ok((finish(graph, body, vars, errors)?, exports))
}

fn finish(
    graph: ModuleGraph,
    body: Block,
    vars: PrimaryMap<VarId, Var>,
    mut errors: Vec<Diagnostic>,
) -> Result<Program, Diagnostics> {
    errors.extend(graph.errors);
    let sources = Arc::new(graph.sources);
    if errors.is_empty() { Ok(Program { body, vars, sources }) } else { Err(Diagnostics::new(sources, errors)) }
}

struct Lowerer<'a, 'g> {
    graph: &'g ModuleGraph<'a>,
    /// `None` while lowering the library itself.
    library: Option<&'g Library>,
    file: FileId,
    vars: PrimaryMap<VarId, Var>,
    /// Innermost last.
    scopes: Vec<scope::NameScope<'a>>,
    top_levels: SecondaryMap<FileId, scope::NameScope<'a>>,
    context: function::FunctionContext,
    /// The enclosing classes with the private names that each declares, innermost last.
    classes: Vec<(ClassId, FxHashSet<&'a str>)>,
    enums: Vec<enumeration::EnumMembers<'a>>,
    namespaces: FxHashMap<VarId, namespace::MergedNamespace<'a>>,
    /// The `var`s of the body being entered that begin as a copy of a parameter, each with that.
    copied_parameters: Vec<(VarId, VarId)>,
    functions: PrimaryMap<FunctionId, function::CallUse>,
    class_ids: PrimaryMap<ClassId, ()>,
    /// Variables that are mentioned where their own name means something else.
    shadowed: FxHashSet<VarId>,
    /// Names that are mentioned and that the program does not declare.
    free_names: FxHashSet<&'a str>,
    /// Those of them that `typeof` has asked about, which the program may then mention for another host.
    tested_names: FxHashSet<&'a str>,
    globals: globals::GlobalUse<'a>,
    /// Where the present file has TypeScript's own syntax, in order.
    type_offsets: Vec<u32>,
    /// Calls such as `namespace.f()`, which lose their `this`.
    namespace_calls: Vec<(VarId, Position)>,
    /// The members of `process` that are read through an import of their name, and those that are assigned.
    process_imports: FxHashSet<String>,
    process_stores: Vec<(&'a str, Position)>,
    errors: Vec<Diagnostic>,
}

impl<'a, 'g> Lowerer<'a, 'g> {
    fn new(graph: &'g ModuleGraph<'a>, library: Option<&'g Library>) -> Self {
        Self {
            graph,
            library,
            file: FileId::default(),
            vars: PrimaryMap::new(),
            scopes: Vec::new(),
            top_levels: SecondaryMap::new(),
            context: function::FunctionContext::default(),
            classes: Vec::new(),
            enums: Vec::new(),
            namespaces: FxHashMap::default(),
            copied_parameters: Vec::new(),
            functions: PrimaryMap::new(),
            class_ids: PrimaryMap::new(),
            shadowed: FxHashSet::default(),
            free_names: FxHashSet::default(),
            tested_names: FxHashSet::default(),
            globals: globals::GlobalUse::default(),
            type_offsets: Vec::new(),
            namespace_calls: Vec::new(),
            process_imports: FxHashSet::default(),
            process_stores: Vec::new(),
            errors: Vec::new(),
        }
    }

    fn modules(&mut self) -> Block {
        let graph = self.graph;
        let order = graph.evaluation_order();
        let mut linked = Block::default();
        for &file in &order {
            self.file = file;
            let module = &graph.modules[file];
            let imports = module.interface.imported_names();
            self.scopes =
                vec![imports.map(|name| (name, scope::NameBinding::Import(graph.import(file, name)))).collect()];
            linked.vars.extend(self.declare_all(declared_in(&module.tree.body, ScopeKind::Module)));
            self.top_levels[file] = mem::take(&mut self.scopes[0]);
        }
        for &file in &order {
            self.file = file;
            self.scopes = vec![self.top_levels[file].clone()];
            self.find_type_syntax();
            linked.body.extend(self.stmts(&graph.modules[file].tree.body));
        }
        self.check_namespace_calls(&linked);
        self.check_process_stores();
        linked
    }

    fn entry_export(&self, name: &'a str) -> Option<VarId> {
        let Resolution::Value(file, local) = self.graph.export(FileId::default(), name) else { return None };
        self.top_levels[file].get(local)?.var()
    }

    fn position(&self, span: Span) -> Position {
        if self.library.is_none() { Position::default() } else { self.place_of(span) }
    }

    fn place_of(&self, span: Span) -> Position {
        self.graph.modules[self.file].lines.position(span.start)
    }

    fn at(&self, span: Span, kind: ExprKind) -> Expr {
        Expr { kind, position: self.position(span) }
    }

    fn stmt_at(&self, span: Span, kind: StmtKind) -> Stmt {
        Stmt { kind, position: self.position(span) }
    }

    /// Reports an error, and returns a placeholder.
    fn error(&mut self, span: Span, message: String) -> ExprKind {
        self.errors.push(Diagnostic { position: self.place_of(span), message });
        UNDEFINED
    }

    fn refuse(&mut self, span: Span, feature: &str) -> ExprKind {
        self.error(span, format!("{feature} is not supported"))
    }
}

const UNDEFINED: ExprKind = ExprKind::Literal(Literal::Undefined);
