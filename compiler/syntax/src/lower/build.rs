//! Pieces of tree that the source does not spell.

use std::sync::Arc;

use oxc_span::Span;

use super::Lowerer;
use crate::JsString;
use crate::ast::*;

impl Lowerer<'_, '_> {
    /// A variable that no name in the source finds.
    pub(super) fn invent(&mut self, name: &str, kind: VarKind) -> VarId {
        let (name, owner) = (name.into(), self.context.function);
        let var = self.vars.push(Var { name, kind, owner, captured: false, reassigned: kind != VarKind::Const });
        self.shadowed.insert(var);
        var
    }

    pub(super) fn read(&mut self, span: Span, var: VarId) -> Expr {
        let var = self.mention_indirectly(var);
        self.at(span, ExprKind::Var(var))
    }

    pub(super) fn text(&self, span: Span, text: &str) -> Expr {
        self.at(span, ExprKind::Literal(Literal::String(text.into())))
    }

    pub(super) fn truth(&self, span: Span, value: bool) -> Expr {
        self.at(span, ExprKind::Literal(Literal::Boolean(value)))
    }

    pub(super) fn list(&self, span: Span, items: impl IntoIterator<Item = Expr>) -> Expr {
        self.at(span, ExprKind::Array(items.into_iter().map(|value| Some(Argument { value, spread: false })).collect()))
    }

    pub(super) fn record<'k>(&self, span: Span, members: impl IntoIterator<Item = (&'k str, Expr)>) -> Expr {
        let property = |(key, value): (&str, Expr)| Property::Value(Key::Named(key.into()), value);
        self.at(span, ExprKind::Object(members.into_iter().map(property).collect()))
    }

    pub(super) fn get(&self, object: Expr, name: &str) -> Expr {
        let position = object.position;
        Expr {
            kind: ExprKind::Member { object: object.into(), key: Key::Named(name.into()), optional: false },
            position,
        }
    }

    pub(super) fn assign(&self, span: Span, place: Place, value: Expr) -> Expr {
        self.at(span, ExprKind::Assign(Pattern::Place(place).into(), value.into()))
    }

    pub(super) fn apply(&self, callee: Expr, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        let (position, arguments) =
            (callee.position, arguments.into_iter().map(|value| Argument { value, spread: false }));
        Expr {
            kind: ExprKind::Call { callee: callee.into(), arguments: arguments.collect(), optional: false },
            position,
        }
    }

    /// A call of one of the library's helpers.
    pub(super) fn helper(&mut self, span: Span, name: &'static str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        let callee = self.imported_global(name);
        self.apply(self.at(span, callee), arguments)
    }

    pub(super) fn generated(
        &mut self,
        span: Span,
        kind: FunctionKind,
        fill: impl FnOnce(&mut Self, &mut Function),
    ) -> Arc<Function> {
        self.function(span, kind, JsString::default(), |this, function| {
            function.text = None;
            fill(this, function);
        })
    }

    /// `() => value`
    pub(super) fn thunk(&mut self, span: Span, value: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let arrow = self.generated(span, FunctionKind::Arrow, |this, it| it.body = Block::returning(value(this)));
        self.at(span, ExprKind::Function(arrow))
    }

    /// `(parameter) => value`
    pub(super) fn unary_function(
        &mut self,
        span: Span,
        kind: FunctionKind,
        value: impl FnOnce(&mut Self, VarId) -> Expr,
    ) -> Arc<Function> {
        self.generated(span, kind, |this, function| {
            let parameter = this.invent("value", VarKind::Parameter);
            function.vars.push(parameter);
            function.parameters.push(Element { pattern: Pattern::Place(Place::Var(parameter)), default: None });
            function.body = Block::returning(value(this, parameter));
        })
    }
}
