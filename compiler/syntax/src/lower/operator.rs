//! Operators and assignments.

use oxc_ast::ast::{self as js, BinaryOperator, Expression, LogicalOperator, UnaryOperator};
use oxc_span::GetSpan;

use super::Lowerer;
use crate::ast::*;

impl<'a> Lowerer<'a, '_> {
    pub(super) fn unary(&mut self, unary: &'a js::UnaryExpression<'a>) -> ExprKind {
        let operand = unary.argument.get_inner_expression();
        let op = match unary.operator {
            UnaryOperator::Delete => return self.delete(operand),
            UnaryOperator::Typeof if let Expression::Identifier(id) = operand => return self.typeof_name(id),
            UnaryOperator::Typeof => UnaryOp::Typeof,
            UnaryOperator::UnaryNegation => UnaryOp::Negate,
            UnaryOperator::UnaryPlus => UnaryOp::Plus,
            UnaryOperator::LogicalNot => UnaryOp::Not,
            UnaryOperator::BitwiseNot => UnaryOp::BitNot,
            UnaryOperator::Void => UnaryOp::Void,
        };
        ExprKind::Unary(op, self.boxed_expr(operand))
    }

    pub(super) fn binary(&mut self, last: &'a js::BinaryExpression<'a>) -> ExprKind {
        if let Some(name) = self.tested_hidden_name(last) {
            return ExprKind::HasPrivate(name, self.boxed_expr(&last.right));
        }
        let mut links = vec![last];
        let mut first = &last.left;
        while let Expression::BinaryExpression(link) = first.get_inner_expression()
            && self.tested_hidden_name(link).is_none()
        {
            links.push(link);
            first = &link.left;
        }
        let first = self.boxed_expr(first);
        ExprKind::Binary(
            first,
            links.iter().rev().map(|link| (binary_op(link.operator), self.expr(&link.right))).collect(),
        )
    }

    /// The name in the library's `"$name" in object`.
    fn tested_hidden_name(&self, test: &js::BinaryExpression) -> Option<PrivateName> {
        let (Expression::StringLiteral(name), BinaryOperator::In) = (&test.left, test.operator) else { return None };
        if let Key::Private(name) = self.named_key(&name.value) { Some(name) } else { None }
    }

    pub(super) fn logical(&mut self, last: &'a js::LogicalExpression<'a>) -> ExprKind {
        let mut operands = vec![&last.right];
        let mut first = &last.left;
        while let Expression::LogicalExpression(link) = first.get_inner_expression()
            && link.operator == last.operator
        {
            operands.push(&link.right);
            first = &link.left;
        }
        operands.push(first);
        ExprKind::Logical(logical_op(last.operator), operands.iter().rev().map(|operand| self.expr(operand)).collect())
    }

    pub(super) fn update(&mut self, update: &'a js::UpdateExpression<'a>) -> ExprKind {
        let op = match update.operator {
            js::UpdateOperator::Increment => UpdateOp::Increment,
            js::UpdateOperator::Decrement => UpdateOp::Decrement,
        };
        ExprKind::Update { op, prefix: update.prefix, place: self.place(&update.argument) }
    }

    pub(super) fn assignment(&mut self, assignment: &'a js::AssignmentExpression<'a>) -> ExprKind {
        let js::AssignmentExpression { operator, left, right, .. } = assignment;
        if let Some(op) = operator.to_binary_operator() {
            let place = self.place(left.to_simple_assignment_target());
            return ExprKind::CompoundAssign(binary_op(op), place, self.boxed_expr(right));
        }
        let pattern = self.assignment_pattern(left);
        // `(f) = () => {}` leaves the function without a name. Node erases such parentheses along with types.
        let is_parenthesized = assignment.span.start != left.span().start;
        let value = if is_parenthesized && self.graph.modules[self.file].tree.source_type.is_javascript() {
            self.nameless(right)
        } else {
            self.assigned_value(&pattern, right)
        };
        let value = if is_in_environment(&pattern) { as_text(value) } else { value };
        match (operator.to_logical_operator(), pattern) {
            (Some(op), Pattern::Place(place)) => ExprKind::LogicalAssign(logical_op(op), place, Box::new(value)),
            (_, pattern) => ExprKind::Assign(Box::new(pattern), Box::new(value)),
        }
    }

    /// Writes an anonymous function as `(undefined, function)`, which takes no name from its place.
    fn nameless(&mut self, expression: &'a Expression<'a>) -> Expr {
        let value = self.expr(expression);
        if !value.is_anonymous_definition() {
            return value;
        }
        self.at(expression.span(), ExprKind::Sequence(vec![self.at(expression.span(), super::UNDEFINED), value]))
    }
}

/// `process.env` is a plain object here, and under Node converts what is stored in it.
fn is_in_environment(pattern: &Pattern) -> bool {
    let Pattern::Place(Place::Member(holder, _)) = pattern else { return false };
    matches!(&holder.kind, ExprKind::Member { object, key: Key::Named(key), .. } if key.is("env")
        && matches!(&object.kind, ExprKind::Global(name) | ExprKind::GlobalLookup(name) if &**name == "process"))
}

fn as_text(value: Expr) -> Expr {
    if matches!(value.kind, ExprKind::Template(..) | ExprKind::Literal(Literal::String(_))) {
        return value;
    }
    Expr { position: value.position, kind: ExprKind::Template(vec![Default::default(); 2], vec![value]) }
}

fn logical_op(operator: LogicalOperator) -> LogicalOp {
    match operator {
        LogicalOperator::And => LogicalOp::And,
        LogicalOperator::Or => LogicalOp::Or,
        LogicalOperator::Coalesce => LogicalOp::Nullish,
    }
}

fn binary_op(operator: BinaryOperator) -> BinaryOp {
    match operator {
        BinaryOperator::Addition => BinaryOp::Add,
        BinaryOperator::Subtraction => BinaryOp::Sub,
        BinaryOperator::Multiplication => BinaryOp::Mul,
        BinaryOperator::Division => BinaryOp::Div,
        BinaryOperator::Remainder => BinaryOp::Rem,
        BinaryOperator::Exponential => BinaryOp::Pow,
        BinaryOperator::BitwiseAnd => BinaryOp::BitAnd,
        BinaryOperator::BitwiseOR => BinaryOp::BitOr,
        BinaryOperator::BitwiseXOR => BinaryOp::BitXor,
        BinaryOperator::ShiftLeft => BinaryOp::Shl,
        BinaryOperator::ShiftRight => BinaryOp::Shr,
        BinaryOperator::ShiftRightZeroFill => BinaryOp::UShr,
        BinaryOperator::LessThan => BinaryOp::Less,
        BinaryOperator::LessEqualThan => BinaryOp::LessEqual,
        BinaryOperator::GreaterThan => BinaryOp::Greater,
        BinaryOperator::GreaterEqualThan => BinaryOp::GreaterEqual,
        BinaryOperator::Equality => BinaryOp::LooseEqual,
        BinaryOperator::Inequality => BinaryOp::LooseNotEqual,
        BinaryOperator::StrictEquality => BinaryOp::StrictEqual,
        BinaryOperator::StrictInequality => BinaryOp::StrictNotEqual,
        BinaryOperator::In => BinaryOp::In,
        BinaryOperator::Instanceof => BinaryOp::InstanceOf,
    }
}
