//! From oxc's trees to ours: erases types, binds names, links modules and refuses what the language leaves out.
//!
//! Ids are handed out in an order that depends only on the resulting tree, so that printing it and parsing the text
//! gives the same ids again. After an error a placeholder stands in and the walk goes on, to find the other errors.

mod build;
mod chain;
mod class;
mod common;
mod enumeration;
mod expr;
mod function;
mod globals;
mod jump;
mod linking;
mod member;
mod module_objects;
mod names;
mod namespace;
mod operator;
mod pattern;
mod rename;
mod scope;
mod sloppy;
mod stmt;
mod text;
mod unused;
mod with;

use std::sync::Arc;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use oxc_span::Span;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use rename::is_renamed;
pub(crate) use sloppy::SLOPPY_DIRECTIVE;
pub(crate) use stmt::is_erased;

use crate::ast::*;
use crate::modules::{ModuleGraph, Resolution};
use crate::{Diagnostic, Diagnostics, FileId, JsString, Library, Position, Provenance};

/// The variables that a module exports, by name.
pub(crate) type Exports = FxHashMap<Name, VarId>;

pub(crate) fn lower_program(mut graph: ModuleGraph, library: &Library) -> Result<Program, Diagnostics> {
    let mut lowerer = Lowerer::new(&graph, Some(library));
    let mut body = lowerer.modules();
    // What a free name means depends on all of the text, so the few programs that change it are lowered twice.
    if let Some(globals) = lowerer.globals.revised() {
        lowerer = Lowerer { globals, ..Lowerer::new(&graph, Some(library)) };
        body = lowerer.modules();
    }
    lowerer.refuse_lacking_members(&body);
    unused::drop_unused(&mut body, &graph.sources);
    lowerer.rename_clashes(&body.vars);
    let Lowerer { vars, errors, stops, mut named_functions, .. } = lowerer;
    named_functions.sort_by_key(|&(start, ..)| start);
    for (start, last, name) in named_functions {
        graph.sources[start.file].add_function(name, start..=last);
    }
    stops.into_iter().for_each(|stop| graph.sources[stop.position.file].stops.push(stop));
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
    top_level_vars: Vec<VarId>,
    linked: SecondaryMap<FileId, linking::ModuleVars>,
    promised_objects: Vec<(VarId, module_objects::ModuleObject)>,
    wrapper: common::Wrapper,
    context: function::FunctionContext,
    is_sloppy: bool,
    has_with: bool,
    /// Those of function expressions, which sloppy code may assign to no effect.
    own_names: FxHashSet<VarId>,
    /// The `var` that each function in a sloppy block is too, by the place of its name.
    block_functions: FxHashMap<(FileId, u32), VarId>,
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
    /// What packages have that is not supported.
    stops: Vec<Diagnostic>,
    /// Each with its start and its last line.
    named_functions: Vec<(Position, Position, JsString)>,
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
            top_level_vars: Vec::new(),
            linked: SecondaryMap::new(),
            promised_objects: Vec::new(),
            wrapper: common::Wrapper::default(),
            context: function::FunctionContext::default(),
            is_sloppy: false,
            has_with: false,
            own_names: FxHashSet::default(),
            block_functions: FxHashMap::default(),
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
            stops: Vec::new(),
            named_functions: Vec::new(),
        }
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

    fn provenance(&self) -> Provenance {
        self.graph.sources[self.file].provenance()
    }

    /// Reports an error, and returns a placeholder. In a package that stops the program, and is no error before.
    fn error(&mut self, span: Span, message: String) -> ExprKind {
        let error = Diagnostic { position: self.place_of(span), message };
        if self.provenance() != Provenance::Package || error.message.starts_with("syntax error") {
            self.errors.push(error);
            return UNDEFINED;
        }
        let place = format!("{}:{}", self.graph.sources[self.file].path.display(), error.position.line);
        let what = self.text(span, &format!("{}, at {place}", error.message.trim_end_matches(" is not supported")));
        self.stops.push(error);
        self.helper(span, "$stop", [what]).kind
    }

    fn refuse(&mut self, span: Span, feature: &str) -> ExprKind {
        self.error(span, format!("{feature} is not supported"))
    }
}

const UNDEFINED: ExprKind = ExprKind::Literal(Literal::Undefined);
