//! Reads and writes of names: variables, imports and the library's globals.

use oxc_ast::ast as js;
use oxc_span::Span;
use rustc_hash::FxHashMap;

use super::scope::NameBinding;
use super::{Lowerer, UNDEFINED};
use crate::ast::*;
use crate::modules::{HostModule, Resolution};
use crate::{Diagnostic, FileId};

/// The global that stands for `node:fs`.
pub(crate) const FS: &str = "$fs";

pub(super) fn named_literal(name: &str) -> Option<Literal> {
    match name {
        "undefined" => Some(Literal::Undefined),
        "NaN" => Some(Literal::Number(f64::NAN)),
        "Infinity" => Some(Literal::Number(f64::INFINITY)),
        _ => None,
    }
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn read_name(&mut self, id: &js::IdentifierReference<'a>) -> ExprKind {
        let name = id.name.as_str();
        match self.lookup(name) {
            Some(NameBinding::Var(var) | NameBinding::Enum(var, _)) => ExprKind::Var(self.mention(var)),
            Some(NameBinding::EnumMember(var, members)) => self.read_enum_member(id.span, var, members, name),
            Some(NameBinding::NamespaceMember(object)) => self.read_namespace_member(id.span, object, name),
            Some(NameBinding::Import(resolution)) => self.read_import(id.span, name, resolution),
            None => (self.arguments_variable(name).map(ExprKind::Var))
                .or_else(|| self.read_free_name(id.span, name))
                .unwrap_or_else(|| ExprKind::GlobalLookup(self.unknown_name(id))),
        }
    }

    pub(super) fn typeof_name(&mut self, id: &js::IdentifierReference<'a>) -> ExprKind {
        let name = id.name.as_str();
        let value = match self.lookup(name) {
            None if name != "arguments" => self.peeking(name, |this| this.read_free_name(id.span, name)),
            _ => Some(self.read_name(id)),
        };
        match value {
            Some(ExprKind::GlobalLookup(_)) | None => {
                self.tested_names.insert(name);
                ExprKind::TypeofUndeclared(name.into())
            }
            Some(value) => ExprKind::Unary(UnaryOp::Typeof, Box::new(self.at(id.span, value))),
        }
    }

    /// `(() => { throw new ReferenceError(message) })()`
    pub(super) fn throw_reference_error(&mut self, span: Span, message: &str) -> ExprKind {
        let message = Literal::String(message.into());
        let thrower = self.function(span, FunctionKind::Arrow, "".into(), |this, function| {
            this.imported_global("ReferenceError");
            let class = this.builtin("ReferenceError");
            let arguments = vec![Argument { value: this.at(span, ExprKind::Literal(message)), spread: false }];
            let error = this.at(span, ExprKind::New(Box::new(this.at(span, class)), arguments));
            function.body.body.push(this.stmt_at(span, StmtKind::Throw(error)));
        });
        let callee = Box::new(self.at(span, ExprKind::Function(thrower)));
        ExprKind::Call { callee, arguments: Vec::new(), optional: false }
    }

    pub(super) fn write_name(&mut self, id: &js::IdentifierReference<'a>) -> Place {
        let name = id.name.as_str();
        let placeholder = match self.lookup(name) {
            Some(NameBinding::Var(var) | NameBinding::Enum(var, _)) => {
                self.vars[var].reassigned |= self.vars[var].kind != VarKind::Const;
                return Place::Var(self.mention(var));
            }
            Some(NameBinding::Import(_)) => self.error(id.span, format!("cannot assign to `{name}`: it is an import")),
            Some(NameBinding::EnumMember(..)) => self.refuse(id.span, "assignment to a member inside its `enum`"),
            Some(NameBinding::NamespaceMember(object)) => return self.member_place(id.span, object, name),
            None => return self.write_free_name(id),
        };
        self.placeholder_place(id.span, placeholder)
    }

    pub(super) fn placeholder_place(&self, span: Span, placeholder: ExprKind) -> Place {
        Place::Member(Box::new(self.at(span, placeholder)), Key::Named("".into()))
    }

    fn read_import(&mut self, span: Span, name: &str, resolution: Resolution<'a>) -> ExprKind {
        match resolution {
            Resolution::Value(file, local)
                if let Some(var) = self.top_levels[file].get(local).and_then(|it| it.var()) =>
            {
                ExprKind::Var(self.mention_indirectly(var))
            }
            Resolution::Value(..) | Resolution::Type => self.error(span, format!("`{name}` is a type, not a value")),
            Resolution::Namespace(_) => self.error(
                span,
                format!("the module namespace `{name}` is not supported as a value: name a member, as in `{name}.x`"),
            ),
            Resolution::Host(module, member) => self.read_host(span, module, member),
            Resolution::Missing | Resolution::Ambiguous | Resolution::Broken => UNDEFINED,
        }
    }

    fn read_host(&mut self, span: Span, module: HostModule, member: Option<&str>) -> ExprKind {
        let path = module.name();
        let owner = match (module, member) {
            (HostModule::Fs, _) => FS,
            (HostModule::Process, _) => "process",
            (HostModule::PerfHooks, Some("performance")) => return self.imported_global("performance"),
            (HostModule::PerfHooks, _) => {
                return self.refuse(span, &format!("anything but `performance` of `node:{path}`"));
            }
        };
        let global = self.imported_global(owner);
        match member {
            None => global,
            // The export is a copy, made before the program starts.
            Some("exitCode") if owner == "process" => UNDEFINED,
            Some(member) if self.library.is_some_and(|library| library.defines(owner, member)) => {
                self.process_imports.extend((owner == "process").then(|| member.to_owned()));
                ExprKind::Member {
                    object: Box::new(self.at(span, global)),
                    key: Key::Named(member.into()),
                    optional: false,
                }
            }
            Some(member) => self.refuse(span, &format!("`{member}` of `node:{path}`")),
        }
    }

    /// An import from `node:process` reads the member each time, where Node's keeps the first value.
    pub(super) fn check_process_stores(&mut self) {
        for &(name, position) in self.process_stores.iter().filter(|(name, _)| self.process_imports.contains(*name)) {
            let message = format!("assignment to `process.{name}` is not supported where `{name}` is also imported");
            self.errors.push(Diagnostic { position, message });
        }
    }

    /// A variable of the global's name gives way, so that the printed program means the same.
    fn imported_global(&mut self, name: &'static str) -> ExprKind {
        self.free_names.insert(name);
        self.shadowed.extend(self.lookup(name).and_then(NameBinding::var));
        ExprKind::Global(name.into())
    }

    /// The module whose namespace an expression names: `a` after `import * as a`, and `a.b` after `export * as b`.
    pub(super) fn namespace(&self, expression: &js::Expression<'a>) -> Option<FileId> {
        let resolution = match expression.get_inner_expression() {
            js::Expression::Identifier(id) => match self.lookup(&id.name)? {
                NameBinding::Import(resolution) => resolution,
                _ => return None,
            },
            js::Expression::StaticMemberExpression(member) if !member.optional => {
                self.graph.export(self.namespace(&member.object)?, member.property.name.as_str())
            }
            _ => return None,
        };
        if let Resolution::Namespace(file) = resolution { Some(file) } else { None }
    }

    pub(super) fn read_export(&mut self, span: Span, file: FileId, name: &'a str) -> ExprKind {
        match self.graph.why_unresolved(file, name) {
            Some(message) => self.error(span, message),
            None => self.read_import(span, name, self.graph.export(file, name)),
        }
    }

    /// A function that is called as a member of a namespace would get the namespace as its `this`.
    pub(super) fn check_namespace_calls(&mut self, linked: &Block) {
        if self.namespace_calls.is_empty() {
            return;
        }
        let mut functions = FxHashMap::default();
        for stmt in &linked.body {
            match &stmt.kind {
                StmtKind::Function(var, function) => _ = functions.insert(*var, function.id),
                StmtKind::Declare(declaration) => {
                    functions.extend(declaration.bindings.iter().filter_map(|(pattern, value)| {
                        match (pattern, &value.as_ref()?.kind) {
                            (Pattern::Place(Place::Var(var)), ExprKind::Function(function)) => {
                                Some((*var, function.id))
                            }
                            _ => None,
                        }
                    }));
                }
                _ => {}
            }
        }
        for &(var, position) in &self.namespace_calls {
            if functions.get(&var).is_some_and(|&function| self.functions[function].uses_this) {
                let message = "a module namespace as the `this` of a call is not supported".into();
                self.errors.push(Diagnostic { position, message });
            }
        }
    }
}
