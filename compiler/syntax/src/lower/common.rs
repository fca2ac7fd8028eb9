//! CommonJS and JSON modules, and `require`.
//!
//! ```js
//! const module$1 = { id, path, exports: {}, ... };
//! const record$1 = $commonModule(module$1, function () { var exports = module$1.exports; ... });
//! ```
//! `require("name")` is then `($runModule(record$1), module$1.exports)`. Each module has objects of its own, so that
//! inference keeps their exports apart.

use oxc_ast::ast::{self as js, Expression};
use oxc_span::Span;

use super::linking::START;
use super::scope::NameBinding;
use super::{Lowerer, UNDEFINED};
use crate::ast::*;
use crate::declared::{ScopeKind, declared_in};
use crate::modules::{DEFAULT, Format, RequestKind, Resolution, required};
use crate::{FileId, Provenance};

const WRAPPER: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];

/// The variables of the CommonJS module being lowered.
#[derive(Clone, Copy, Default)]
pub(super) struct Wrapper {
    pub require: Option<VarId>,
    /// `require` is used as a value.
    pub needs_require: bool,
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn common_module(&mut self, file: FileId) -> Vec<Stmt> {
        self.enter(file);
        let (path, folder) = self.real_paths();
        let (record, module) = self.linked[file].record.zip(self.linked[file].module).expect("it is CommonJS");
        let members = [
            ("id", self.text(START, if file == FileId::default() { "." } else { &path })),
            ("path", self.text(START, &folder)),
            ("exports", self.record(START, [])),
            ("filename", self.text(START, &path)),
            ("loaded", self.truth(START, false)),
            ("parent", self.at(START, ExprKind::Literal(Literal::Null))),
        ];
        let object = self.declare_constant(module, self.record(START, members));
        let body = self.generated(START, FunctionKind::Plain, |this, function| {
            function.body = match (&this.graph.modules[file].failure, this.graph.modules[file].format) {
                (Some(failure), _) => Block::returning(this.helper(START, "$failToLink", [this.text(START, failure)])),
                (None, Format::Json) => this.json_body(),
                (None, _) => this.common_body(function),
            };
        });
        let arguments = [self.read(START, module), self.at(START, ExprKind::Function(body))];
        let value = self.helper(START, "$commonModule", arguments);
        vec![object, self.declare_constant(record, value)]
    }

    fn json_body(&mut self) -> Block {
        let value = self.helper(START, "$parseModule", [self.text(START, &self.graph.sources[self.file].text)]);
        Block::returning(self.export_assignment(START, value))
    }

    pub(super) fn export_assignment(&mut self, span: Span, value: Expr) -> Expr {
        let Some(module) = self.linked[self.file].module else {
            let refusal = self.refuse(span, "`export =` beside other exports");
            return self.at(span, refusal);
        };
        let module = self.read(span, module);
        self.assign(span, Place::Member(module.into(), Key::Named("exports".into())), value)
    }

    fn common_body(&mut self, function: &mut Function) -> Block {
        let module = &self.graph.modules[self.file];
        self.is_sloppy = !module.tree.has_use_strict_directive();
        function.is_sloppy = self.is_sloppy;
        let declared = declared_in(&module.tree.body, ScopeKind::Function);
        let is_used = |name: &&str| match declared.iter().find(|it| it.name == *name) {
            Some(declared) => declared.kind == VarKind::Var,
            None => module.survey.free_names.contains(name) || *name == "require",
        };
        let names: Vec<_> = WRAPPER.into_iter().filter(is_used).collect();
        self.wrapper = Wrapper::default();
        let mut vars = Vec::new();
        let mut block = self.body_with(&module.tree.body, |this| {
            vars = names.iter().map(|&name| this.declare(name, VarKind::Var)).collect();
            this.wrapper.require = this.lookup("require").and_then(NameBinding::var);
            vars.clone()
        });
        self.wrapper.needs_require |= module.survey.members.contains("require");
        let first_value = |(name, var)| Some(StmtKind::declare(Keyword::Var, var, self.wrapper_value(name)?));
        let prologue: Vec<_> = names.into_iter().zip(vars).filter_map(first_value).collect();
        block.body.splice(0..0, prologue.into_iter().map(|kind| self.stmt_at(START, kind)));
        self.wrapper = Wrapper::default();
        block
    }

    fn wrapper_value(&mut self, name: &str) -> Option<Expr> {
        Some(match name {
            "exports" => self.common_exports(START, self.file),
            "module" => self.read(START, self.linked[self.file].module?),
            "require" if self.wrapper.needs_require => self.require_function(START),
            "require" => return None,
            "__filename" => self.text(START, &self.real_paths().0),
            _ => self.text(START, &self.real_paths().1),
        })
    }

    pub(super) fn common_exports(&mut self, span: Span, file: FileId) -> Expr {
        let module = self.read(span, self.linked[file].module.expect("it is CommonJS"));
        self.get(module, "exports")
    }

    /// `$requireFunction(module, main, specifiers, loaders)`, which knows the literals of the present file.
    fn require_function(&mut self, span: Span) -> Expr {
        let requests = &self.graph.modules[self.file].interface.requests;
        let mut specifiers: Vec<_> =
            requests.iter().filter(|it| it.kind == RequestKind::Require).map(|it| it.specifier).collect();
        specifiers.sort_unstable();
        specifiers.dedup();
        let loaders: Vec<_> = specifiers.iter().map(|it| self.thunk(span, |this| this.require(span, it))).collect();
        let [module, main] = [self.file, FileId::default()].map(|file| match self.linked[file].module {
            Some(var) => self.read(span, var),
            None => self.at(span, UNDEFINED),
        });
        let specifiers = self.list(span, specifiers.iter().map(|it| self.text(span, it)));
        self.helper(span, "$requireFunction", [module, main, specifiers, self.list(span, loaders)])
    }

    pub(super) fn require(&mut self, span: Span, specifier: &str) -> Expr {
        let Some(file) = self.graph.requested(self.file, RequestKind::Require, specifier) else {
            return self.helper(span, "$requireMissing", [self.text(span, specifier)]);
        };
        let Some(record) = self.linked[file].record else {
            let object = self.read_export(span, file, DEFAULT);
            return self.at(span, object);
        };
        let record = self.read(span, record);
        let run = self.helper(span, "$runModule", [record]);
        let value = match self.graph.export(file, "module.exports") {
            _ if self.graph.modules[file].format != Format::Module => self.common_exports(span, file),
            chosen @ Resolution::Value(..) => Expr { kind: self.read_import(span, specifier, chosen), ..run.clone() },
            _ => {
                let namespace = self.namespace_object(span, file);
                self.helper(span, "$requiredNamespace", [namespace])
            }
        };
        self.at(span, ExprKind::Sequence(vec![run, value]))
    }

    /// `require("name")`, and the `createRequire(...)` of `node:module`.
    pub(super) fn require_call(&mut self, call: &'a js::CallExpression<'a>) -> Option<ExprKind> {
        let callee = call.callee.get_inner_expression();
        if let Some(Resolution::Value(file, "createRequire")) = self.imported(callee)
            && self.graph.sources[file].provenance() == Provenance::Host
        {
            return Some(self.require_function(call.span).kind);
        }
        let Expression::Identifier(id) = callee else { return None };
        self.lookup(&id.name)?.var().filter(|&var| Some(var) == self.wrapper.require)?;
        Some(self.require(call.span, required(call)?).kind)
    }

    /// `import x = require("name")`, or `import x = a.b`.
    pub(super) fn import_equals(&mut self, import: &'a js::TSImportEqualsDeclaration<'a>) -> StmtKind {
        let value = match &import.module_reference {
            js::TSModuleReference::ExternalModuleReference(it) => self.require(it.span, &it.expression.value),
            js::TSModuleReference::IdentifierReference(id) => {
                Expr { kind: self.read_name(id), position: self.position(id.span) }
            }
            js::TSModuleReference::QualifiedName(name) => self.qualified(name),
        };
        StmtKind::declare(Keyword::Const, self.declared(&import.id.name), value)
    }

    fn qualified(&mut self, name: &'a js::TSQualifiedName<'a>) -> Expr {
        let object = match &name.left {
            js::TSTypeName::QualifiedName(left) => self.qualified(left),
            js::TSTypeName::IdentifierReference(id) => {
                Expr { kind: self.read_name(id), position: self.position(id.span) }
            }
            js::TSTypeName::ThisExpression(it) => self.at(it.span, UNDEFINED),
        };
        self.get(object, &name.right.name)
    }
}
