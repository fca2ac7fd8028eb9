//! Functions of every kind.

use std::mem;
use std::sync::Arc;

use oxc_ast::ast as js;
use oxc_span::{GetSpan, Span};

use super::jump::JumpTarget;
use super::{Lowerer, UNDEFINED};
use crate::JsString;
use crate::ast::*;
use crate::declared::ScopeKind;
use crate::modules::DEFAULT;

/// What `this` and `super` belong to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum ThisOwner {
    #[default]
    Module,
    Object,
    Class,
}

/// The function being lowered.
#[derive(Clone, Default)]
pub(super) struct FunctionContext {
    pub function: Option<FunctionId>,
    pub receiver: ThisOwner,
    /// The nearest function that is not an arrow.
    this_owner: Option<FunctionId>,
    /// The parameter properties of the constructor, which each `super(...)` stores.
    pub properties: Vec<VarId>,
    /// The statements around this place that a jump may go to.
    pub targets: Vec<JumpTarget>,
}

#[derive(Default)]
pub(super) struct ThisUse {
    pub uses_this: bool,
}

impl<'a> Lowerer<'a, '_> {
    /// Makes a function without parameters or body, and has `fill` complete it from the inside.
    pub(super) fn function(
        &mut self,
        span: Span,
        kind: FunctionKind,
        name: JsString,
        receiver: ThisOwner,
        fill: impl FnOnce(&mut Self, &mut Function),
    ) -> Arc<Function> {
        let id = self.functions.push(ThisUse::default());
        let inner = match kind {
            FunctionKind::Arrow => FunctionContext { function: Some(id), targets: Vec::new(), ..self.context.clone() },
            _ => FunctionContext { function: Some(id), receiver, this_owner: Some(id), ..FunctionContext::default() },
        };
        let outer = mem::replace(&mut self.context, inner);
        let (vars, parameters, body, position) = (Vec::new(), Vec::new(), Block::default(), self.position(span));
        let mut function = Function { id, kind, name, own_name: None, vars, parameters, rest: None, body, position };
        self.scoped(|this| fill(this, &mut function));
        self.context = outer;
        Arc::new(function)
    }

    pub(super) fn function_declaration(&mut self, source: &'a js::Function<'a>) -> Option<StmtKind> {
        source.body.as_ref()?;
        let name = source.id.as_ref().map_or(DEFAULT, |id| id.name.as_str());
        let function =
            self.function(source.span, FunctionKind::Plain, name.into(), ThisOwner::Object, |this, function| {
                this.parameters(&source.params, function);
                function.body = this.function_body(source);
            });
        Some(StmtKind::Function(self.declared(name), function))
    }

    pub(super) fn function_expression(&mut self, source: &'a js::Function<'a>, inferred: JsString) -> Arc<Function> {
        let own_name = source.id.as_ref().map(|id| id.name.as_str());
        let name = own_name.map_or(inferred, JsString::from);
        self.function(source.span, FunctionKind::Plain, name, ThisOwner::Object, |this, function| {
            function.own_name = own_name.map(|name| this.declare(name, VarKind::Const));
            this.parameters(&source.params, function);
            function.body = this.function_body(source);
        })
    }

    pub(super) fn method(
        &mut self,
        source: &'a js::Function<'a>,
        name: JsString,
        receiver: ThisOwner,
    ) -> Arc<Function> {
        self.function(source.span, FunctionKind::Method, name, receiver, |this, function| {
            this.parameters(&source.params, function);
            function.body = this.function_body(source);
        })
    }

    pub(super) fn arrow(&mut self, source: &'a js::ArrowFunctionExpression<'a>, name: JsString) -> Arc<Function> {
        if source.r#async {
            self.refuse(source.span, "`async`");
        }
        self.function(source.span, FunctionKind::Arrow, name, self.context.receiver, |this, function| {
            this.parameters(&source.params, function);
            function.body = match &source.body {
                js::ArrowFunctionBody::FunctionBody(body) => this.block(&body.statements, ScopeKind::Function),
                value => Block::returning(this.expr(value.to_expression())),
            };
        })
    }

    pub(super) fn parameters(&mut self, source: &'a js::FormalParameters<'a>, function: &mut Function) {
        let rest = source.rest.as_ref().map(|rest| &rest.rest.argument);
        for pattern in source.items.iter().map(|parameter| &parameter.pattern).chain(rest) {
            function.vars.extend(self.declare_pattern(pattern, VarKind::Parameter));
        }
        for parameter in &source.items {
            self.refuse_decorators(&parameter.decorators);
            let pattern = self.binding_pattern(&parameter.pattern);
            function.parameters.push(self.with_default(pattern, parameter.initializer.as_deref()));
        }
        function.rest = rest.map(|rest| self.binding_pattern(rest));
    }

    pub(super) fn function_body(&mut self, source: &'a js::Function<'a>) -> Block {
        if source.r#async || source.generator {
            self.refuse(source.span, if source.r#async { "`async`" } else { "a generator" });
        }
        source.body.as_ref().map(|body| self.block(&body.statements, ScopeKind::Function)).unwrap_or_default()
    }

    pub(super) fn refuse_decorators(&mut self, decorators: &[js::Decorator]) {
        for decorator in decorators {
            self.refuse(decorator.span(), "a decorator");
        }
    }

    pub(super) fn this(&mut self) -> ExprKind {
        let Some(owner) = self.context.this_owner else { return UNDEFINED };
        self.functions[owner].uses_this = true;
        ExprKind::This
    }
}

impl Block {
    pub(super) fn returning(value: Expr) -> Self {
        Self { vars: Vec::new(), body: vec![Stmt { position: value.position, kind: StmtKind::Return(Some(value)) }] }
    }
}
