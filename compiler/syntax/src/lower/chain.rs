//! Optional chains that stand where a reference is needed: after `delete`, and called in parentheses.

use std::mem;

use oxc_ast::ast as js;

use super::{Lowerer, UNDEFINED};
use crate::ast::*;
use crate::visit::{self, Visit};

impl<'a> Lowerer<'a, '_> {
    /// `delete a?.b` is `delete (a ?? {}).b`.
    pub(super) fn delete_optional(&mut self, chain: &'a js::ChainExpression<'a>) -> ExprKind {
        let span = chain.span;
        let Some(member) = chain.expression.as_member_expression() else {
            return ExprKind::Sequence(vec![
                Expr { kind: self.chain(chain), position: self.position(span) },
                self.truth(span, true),
            ]);
        };
        if !member.optional() || member.static_property_name().is_none() {
            return self.on_reference(chain, member, self.truth(span, true), |this, object, key| {
                this.deletion(span, object, key)
            });
        }
        let (object, key) = self.changed_member(member);
        let object = closed(*object);
        let mut operands = match object.kind {
            ExprKind::Logical(LogicalOp::Nullish, operands) => operands,
            _ => vec![object],
        };
        operands.push(self.record(span, []));
        self.deletion(span, self.at(span, ExprKind::Logical(LogicalOp::Nullish, operands)), key)
    }

    /// The callee in `(a?.b)()`, which keeps its `this`.
    pub(super) fn bound_optional(
        &mut self,
        chain: &'a js::ChainExpression<'a>,
        member: &'a js::MemberExpression<'a>,
    ) -> ExprKind {
        let span = chain.span;
        self.on_reference(chain, member, self.at(span, UNDEFINED), |this, object, key| {
            let read = this.unary_function(span, FunctionKind::Arrow, |this, object| {
                let object = this.read(span, object).into();
                this.at(span, ExprKind::Member { object, key, optional: false })
            });
            this.helper(span, "$methodOf", [object, this.at(span, ExprKind::Function(read))]).kind
        })
    }

    /// `((base) => (base = a) === undefined || base === null ? skipped : finish(base.b, key))()`, for `a?.b[key]`.
    fn on_reference(
        &mut self,
        chain: &'a js::ChainExpression<'a>,
        member: &'a js::MemberExpression<'a>,
        skipped: Expr,
        finish: impl FnOnce(&mut Self, Expr, Key) -> ExprKind,
    ) -> ExprKind {
        let span = chain.span;
        let arrow = self.unary_function(span, FunctionKind::Arrow, |this, base| {
            let (object, key) = (this.owner(member), this.member_key(member));
            let mut whole = this.at(span, ExprKind::Member { object, key, optional: member.optional() });
            let mut search = SuspensionSearch(false);
            search.visit_expr(&whole);
            let start = cut_at_last_link(&mut whole, this.read(span, base)).filter(|_| !search.0);
            let (Some(start), ExprKind::Member { object, key, .. }) = (start, whole.kind) else {
                let refusal =
                    this.refuse(span, "`yield`, `await` or an optional call of a method in this optional chain");
                return this.at(span, refusal);
            };
            let (stored, base) = (this.assign(span, Place::Var(base), closed(start)), this.read(span, base));
            let tests = [(stored, Literal::Undefined), (base, Literal::Null)].map(|(value, nothing)| {
                let nothing = this.at(span, ExprKind::Literal(nothing));
                this.at(span, ExprKind::Binary(value.into(), vec![(BinaryOp::StrictEqual, nothing)]))
            });
            let (test, result) = (ExprKind::Logical(LogicalOp::Or, tests.into()), finish(this, *object, key));
            this.at(span, ExprKind::Conditional(Box::new([this.at(span, test), skipped, this.at(span, result)])))
        });
        self.apply(self.at(span, ExprKind::Function(arrow)), []).kind
    }
}

/// Puts `base` in place of what stands before the last `?.`, and gives that.
fn cut_at_last_link(expr: &mut Expr, base: Expr) -> Option<Expr> {
    match &mut expr.kind {
        ExprKind::Call { callee, optional: true, .. }
            if matches!(callee.kind, ExprKind::Member { .. } | ExprKind::SuperMember(_)) =>
        {
            None
        }
        ExprKind::Member { object: inner, optional, .. } | ExprKind::Call { callee: inner, optional, .. } => {
            if mem::take(optional) {
                Some(mem::replace(inner, base))
            } else {
                cut_at_last_link(inner, base)
            }
        }
        _ => None,
    }
}

/// The start of a chain, as a chain of its own.
fn closed(expr: Expr) -> Expr {
    if has_optional_link(&expr) {
        Expr { position: expr.position, kind: ExprKind::OptionalChain(expr.into()) }
    } else {
        expr
    }
}

fn has_optional_link(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Member { object: inner, optional, .. } | ExprKind::Call { callee: inner, optional, .. } => {
            *optional || has_optional_link(inner)
        }
        _ => false,
    }
}

struct SuspensionSearch(bool);

impl Visit<'_> for SuspensionSearch {
    fn visit_expr(&mut self, expr: &Expr) {
        self.0 |= matches!(expr.kind, ExprKind::Suspend(..));
        visit::walk_expr(self, expr);
    }

    fn visit_function(&mut self, _: &std::sync::Arc<Function>) {}
}
