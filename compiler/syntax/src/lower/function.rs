//! Functions of every kind.

use std::mem;
use std::sync::Arc;

use oxc_ast::ast as js;
use oxc_span::{GetSpan, Span};

use super::jump::JumpTarget;
use super::{Lowerer, UNDEFINED};
use crate::ast::*;
use crate::modules::DEFAULT;
use crate::{Coroutine, JsString};

/// The function being lowered.
#[derive(Clone, Default)]
pub(super) struct FunctionContext {
    pub function: Option<FunctionId>,
    pub coroutine: Option<Coroutine>,
    /// The nearest function that is not an arrow.
    this_owner: Option<FunctionId>,
    /// How many scopes lie around that function.
    pub first_own_scope: usize,
    /// The parameter properties of the constructor, which each `super(...)` stores.
    pub properties: Vec<VarId>,
    /// The statements around this place that a jump may go to.
    pub targets: Vec<JumpTarget>,
}

/// What a function, or an arrow in it, uses of its call.
#[derive(Default)]
pub(super) struct CallUse {
    pub uses_this: bool,
    pub arguments: Option<VarId>,
}

impl<'a> Lowerer<'a, '_> {
    /// Makes a function without parameters or body, and has `fill` complete it from the inside.
    pub(super) fn function(
        &mut self,
        span: Span,
        kind: FunctionKind,
        name: JsString,
        fill: impl FnOnce(&mut Self, &mut Function),
    ) -> Arc<Function> {
        let id = self.functions.push(CallUse::default());
        let inner = match kind {
            FunctionKind::Arrow => {
                FunctionContext { function: Some(id), coroutine: None, targets: Vec::new(), ..self.context.clone() }
            }
            _ => FunctionContext {
                function: Some(id),
                this_owner: Some(id),
                first_own_scope: self.scopes.len(),
                ..FunctionContext::default()
            },
        };
        let outer = mem::replace(&mut self.context, inner);
        let (vars, parameters, body, position) = (Vec::new(), Vec::new(), Block::default(), self.position(span));
        let is_sloppy = self.is_sloppy;
        let (own_name, rest, arguments, text) = (None, None, None, self.source_text(span));
        let mut function = Function {
            id,
            kind,
            coroutine: None,
            is_sloppy,
            name,
            own_name,
            vars,
            parameters,
            rest,
            arguments,
            body,
            position,
            text,
        };
        self.scoped(|this| fill(this, &mut function));
        if position.is_known() && !function.name.is_empty() && !span.is_empty() {
            let last = self.place_of(Span::empty(span.end - 1));
            self.named_functions.push((position, last, function.name.clone()));
        }
        function.coroutine = self.context.coroutine;
        function.arguments = self.functions[id].arguments;
        function.vars.splice(0..0, function.arguments);
        (self.context, self.is_sloppy) = (outer, is_sloppy);
        Arc::new(function)
    }

    pub(super) fn function_declaration(&mut self, source: &'a js::Function<'a>) -> Option<StmtKind> {
        source.body.as_ref()?;
        let name = source.id.as_ref().map_or(DEFAULT, |id| id.name.as_str());
        let function = self.function(source.span, FunctionKind::Plain, name.into(), |this, function| {
            this.parameters(&source.params, function);
            this.function_body(source, function);
        });
        Some(StmtKind::Function(self.declared(name), function))
    }

    pub(super) fn function_expression(&mut self, source: &'a js::Function<'a>, inferred: JsString) -> Arc<Function> {
        let own_name = source.id.as_ref().map(|id| id.name.as_str());
        let name = own_name.map_or(inferred, JsString::from);
        self.function(source.span, FunctionKind::Plain, name, |this, function| {
            function.own_name = own_name.map(|name| this.declare(name, VarKind::Const));
            this.own_names.extend(function.own_name);
            this.parameters(&source.params, function);
            this.function_body(source, function);
        })
    }

    /// The `definition` includes the key.
    pub(super) fn method(&mut self, source: &'a js::Function<'a>, name: JsString, definition: Span) -> Arc<Function> {
        self.function(source.span, FunctionKind::Method, name, |this, function| {
            function.text = this.source_text(definition);
            this.parameters(&source.params, function);
            this.function_body(source, function);
        })
    }

    pub(super) fn arrow(&mut self, source: &'a js::ArrowFunctionExpression<'a>, name: JsString) -> Arc<Function> {
        self.function(source.span, FunctionKind::Arrow, name, |this, function| {
            this.context.coroutine = Coroutine::of(source.r#async, false);
            let body = if let js::ArrowFunctionBody::FunctionBody(body) = &source.body { Some(&**body) } else { None };
            this.choose_mode(body, function);
            this.parameters(&source.params, function);
            function.body = match &source.body {
                js::ArrowFunctionBody::FunctionBody(body) => this.body_with(&body.statements, |_| Vec::new()),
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
        if self.is_sloppy {
            self.separate_repeated_parameters(function);
        }
    }

    pub(super) fn function_body(&mut self, source: &'a js::Function<'a>, function: &mut Function) {
        self.context.coroutine = Coroutine::of(source.r#async, source.generator);
        self.choose_mode(source.body.as_deref(), function);
        let statements = source.body.as_ref().map_or(&[][..], |body| &body.statements);
        function.body =
            self.sloppy_body(source, function).unwrap_or_else(|| self.body_with(statements, |_| Vec::new()));
    }

    pub(super) fn suspend(
        &mut self,
        span: Span,
        suspension: Suspension,
        operand: Option<&'a js::Expression<'a>>,
    ) -> ExprKind {
        let operand = operand.map(|operand| self.expr(operand)).unwrap_or_else(|| self.at(span, UNDEFINED));
        ExprKind::Suspend(suspension, Box::new(operand))
    }

    pub(super) fn returned(&mut self, value: &'a js::Expression<'a>) -> Expr {
        if self.context.coroutine != Some(Coroutine::AsyncGenerator) {
            return self.expr(value);
        }
        let awaited = self.suspend(value.span(), Suspension::AwaitResult, Some(value));
        self.at(value.span(), awaited)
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

    /// The variable that an undeclared `name` means if it is `arguments`. The first mention makes it.
    pub(super) fn arguments_variable(&mut self, name: &str) -> Option<VarId> {
        let owner = self.context.this_owner.filter(|_| name == "arguments")?;
        let (name, kind) = (name.into(), VarKind::Parameter);
        let fresh = Var { name, kind, owner: Some(owner), captured: false, reassigned: false };
        let var = *self.functions[owner].arguments.get_or_insert_with(|| self.vars.push(fresh));
        Some(self.mention(var))
    }
}

impl Block {
    pub(super) fn returning(value: Expr) -> Self {
        Self { vars: Vec::new(), body: vec![Stmt { position: value.position, kind: StmtKind::Return(Some(value)) }] }
    }
}
