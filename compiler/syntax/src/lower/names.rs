//! Reads and writes of names: variables, imports and the library's globals.

use oxc_ast::ast as js;
use oxc_span::Span;
use rustc_hash::FxHashMap;

use super::scope::NameBinding;
use super::{Lowerer, UNDEFINED};
use crate::ast::*;
use crate::modules::{DEFAULT, Resolution};
use crate::{Diagnostic, FileId, Provenance};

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
        self.through_with(id.span, &id.name, |this, object| this.get(object, &id.name), |this| this.read_binding(id))
    }

    /// An import is called without a `this`, though it may be a member here.
    pub(super) fn called_name(&mut self, id: &js::IdentifierReference<'a>) -> ExprKind {
        let span = id.span;
        let method = |this: &mut Self, object| {
            let read = this.unary_function(span, FunctionKind::Arrow, |this, object| {
                let object = this.read(span, object);
                this.get(object, &id.name)
            });
            this.helper(span, "$methodOf", [object, this.at(span, ExprKind::Function(read))])
        };
        match self.through_with(span, &id.name, method, |this| this.read_binding(id)) {
            member @ ExprKind::Member { .. }
                if matches!(self.lookup(&id.name), Some(NameBinding::Import(Resolution::Common(..)))) =>
            {
                ExprKind::Sequence(vec![self.at(span, UNDEFINED), self.at(span, member)])
            }
            other => other,
        }
    }

    /// Only sloppy code can say it.
    pub(super) fn delete_name(&mut self, id: &js::IdentifierReference<'a>) -> ExprKind {
        let (span, name) = (id.span, id.name.as_str());
        let from = |this: &mut Self, object| Expr {
            kind: this.deletion(span, object, Key::Named(name.into())),
            position: this.position(span),
        };
        self.through_with(span, name, from, |this| {
            if this.lookup(name).is_some() || name == "arguments" {
                return this.truth(span, false).kind;
            }
            let global_object = this.changed_global_object(span, name);
            from(this, global_object).kind
        })
    }

    pub(super) fn read_binding(&mut self, id: &js::IdentifierReference<'a>) -> ExprKind {
        let name = id.name.as_str();
        match self.lookup(name) {
            Some(NameBinding::Var(var) | NameBinding::Enum(var, _)) => {
                self.wrapper.needs_require |= self.wrapper.require == Some(var);
                ExprKind::Var(self.mention(var))
            }
            Some(NameBinding::EnumMember(var, members)) => self.read_enum_member(id.span, var, members, name),
            Some(NameBinding::NamespaceMember(object)) => self.read_namespace_member(id.span, object, name),
            Some(NameBinding::Import(resolution)) => self.read_import(id.span, name, resolution),
            None => (self.arguments_variable(name).map(ExprKind::Var))
                .or_else(|| self.read_free_name(id.span, name))
                .unwrap_or_else(|| ExprKind::GlobalLookup(self.unknown_name(id))),
        }
    }

    pub(super) fn typeof_name(&mut self, id: &js::IdentifierReference<'a>) -> ExprKind {
        let of_member = |this: &mut Self, object| {
            this.at(id.span, ExprKind::Unary(UnaryOp::Typeof, this.get(object, &id.name).into()))
        };
        self.through_with(id.span, &id.name, of_member, |this| this.typeof_binding(id))
    }

    fn typeof_binding(&mut self, id: &js::IdentifierReference<'a>) -> ExprKind {
        let name = id.name.as_str();
        let value = match self.lookup(name) {
            None if let Some(known) = self.type_under_node(name) => return self.text(id.span, known).kind,
            None if name != "arguments" => self.peeking(name, |this| this.read_free_name(id.span, name)),
            _ => Some(self.read_binding(id)),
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
        if self.with_objects(&id.name).is_empty() { self.write_binding(id) } else { self.place_through_with(id) }
    }

    pub(super) fn write_binding(&mut self, id: &js::IdentifierReference<'a>) -> Place {
        let name = id.name.as_str();
        let placeholder = match self.lookup(name) {
            Some(NameBinding::Var(var)) if self.is_sloppy && self.own_names.contains(&var) => {
                let copy = self.read(id.span, var);
                return Place::Member(self.record(id.span, [("value", copy)]).into(), Key::Named("value".into()));
            }
            Some(NameBinding::Var(var) | NameBinding::Enum(var, _)) => {
                self.vars[var].reassigned |= self.vars[var].kind != VarKind::Const;
                return Place::Var(self.mention(var));
            }
            // tsc refuses it. In JavaScript it throws, as a store into a frozen object does.
            Some(NameBinding::Import(resolution)) if self.uses_whole_namespaces() => {
                let value = self.read_import(id.span, name, resolution);
                let holder = self.helper(id.span, "$readOnly", [self.at(id.span, value)]);
                return Place::Member(holder.into(), Key::Named("value".into()));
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

    pub(super) fn read_import(&mut self, span: Span, name: &str, resolution: Resolution<'a>) -> ExprKind {
        match resolution {
            Resolution::Value(file, _) if let Some(global) = self.global_behind(file, resolution) => {
                self.imported_global(global)
            }
            Resolution::Value(file, local)
                if let Some(var) = self.top_levels[file].get(local).and_then(|it| it.var()) =>
            {
                ExprKind::Var(self.mention_indirectly(var))
            }
            Resolution::Value(..) | Resolution::Type => self.error(span, format!("`{name}` is a type, not a value")),
            Resolution::Namespace(file) => self.namespace_object(span, file).kind,
            Resolution::Common(file, None) => self.common_exports(span, file).kind,
            Resolution::Common(file, Some(member)) => {
                let exports = self.common_exports(span, file);
                self.get(exports, member).kind
            }
            Resolution::HostObject(file) => self.host_object(span, file).kind,
            Resolution::HostMember(file, member) => self.read_host_member(span, file, member),
            Resolution::Lacking(file, member) => {
                let refusal =
                    self.refuse(span, &format!("`{member}` of `{}`", self.graph.sources[file].path.display()));
                if self.provenance() == Provenance::Own { refusal } else { self.stand_in(span, file, member).kind }
            }
            Resolution::Internal(name) if self.library.is_some_and(|it| it.export(name).is_some()) => {
                self.imported_global(name)
            }
            Resolution::Internal(_) => self.error(span, format!("cannot find the name `{name}`")),
            Resolution::Missing | Resolution::Ambiguous | Resolution::Broken => UNDEFINED,
        }
    }

    /// `node:process` and `node:console` export a global, which stays a constant if it is read as one.
    fn global_behind(&self, file: FileId, resolution: Resolution) -> Option<&'static str> {
        let path = &self.graph.sources[file].path;
        let is_default =
            resolution == Resolution::Value(file, DEFAULT) && self.graph.sources[file].provenance() == Provenance::Host;
        let is_it = |name: &&str| is_default && path.to_str().and_then(|it| it.strip_prefix("node:")) == Some(name);
        let is_clock = matches!(resolution, Resolution::Value(_, "clock")) && path.as_os_str() == "node:perf_hooks";
        ["process", "console"].into_iter().find(is_it).or(is_clock.then_some("performance"))
    }

    fn read_host_member(&mut self, span: Span, file: FileId, member: &'a str) -> ExprKind {
        let object = self.read_export(span, file, DEFAULT);
        if let ExprKind::Global(owner) = &object {
            // The export is a copy, made before the program starts.
            if member == "exitCode" {
                return UNDEFINED;
            }
            self.process_imports.insert(member.to_owned());
            self.note_lacking(owner, member, span);
        }
        self.get(self.at(span, object), member).kind
    }

    /// An import from `node:process` reads the member each time, where Node's keeps the first value.
    pub(super) fn check_process_stores(&mut self) {
        for &(name, position) in self.process_stores.iter().filter(|(name, _)| self.process_imports.contains(*name)) {
            let message = format!("assignment to `process.{name}` is not supported where `{name}` is also imported");
            self.errors.push(Diagnostic { position, message });
        }
    }

    /// A variable of the global's name gives way, so that the printed program means the same.
    pub(super) fn imported_global(&mut self, name: &'a str) -> ExprKind {
        self.free_names.insert(name);
        self.shadowed.extend(self.lookup(name).and_then(NameBinding::var));
        ExprKind::Global(name.into())
    }

    /// The import that an expression names: `a`, or `a.b` if `a` is a namespace.
    pub(super) fn imported(&self, expression: &js::Expression<'a>) -> Option<Resolution<'a>> {
        match expression.get_inner_expression() {
            js::Expression::Identifier(id) => match self.lookup(&id.name)? {
                NameBinding::Import(resolution) => Some(resolution),
                _ => None,
            },
            js::Expression::StaticMemberExpression(member) if !member.optional => {
                Some(self.graph.export(self.namespace(&member.object)?, member.property.name.as_str()))
            }
            _ => None,
        }
    }

    /// The module whose exports are the members of an expression.
    pub(super) fn namespace(&self, expression: &js::Expression<'a>) -> Option<FileId> {
        let (Resolution::Namespace(file) | Resolution::HostObject(file)) = self.imported(expression)? else {
            return None;
        };
        Some(file)
    }

    pub(super) fn is_host_object(&self, expression: &js::Expression<'a>) -> bool {
        matches!(self.imported(expression), Some(Resolution::HostObject(_)))
    }

    /// In JavaScript it is no error to read a member that a namespace lacks, or to assign to one.
    pub(super) fn uses_whole_namespaces(&self) -> bool {
        self.graph.modules[self.file].tree.source_type.is_javascript()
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
            let is_own = self.graph.sources[position.file].provenance() == Provenance::Own;
            if is_own && functions.get(&var).is_some_and(|&function| self.functions[function].uses_this) {
                let message = "a module namespace as the `this` of a call is not supported".into();
                self.errors.push(Diagnostic { position, message });
            }
        }
    }
}
