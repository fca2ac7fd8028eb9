//! Operators: their spelling, how tightly they bind, and chains of them.

use super::Printer;
use crate::ast::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Sequence,
    Assignment,
    Nullish,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relation,
    Shift,
    Sum,
    Product,
    Power,
    Unary,
    Update,
    /// An optional chain, or a function or number that stands before a `.` or `(`.
    Operand,
    Call,
}

impl Precedence {
    pub fn of(expr: &Expr) -> Self {
        match &expr.kind {
            ExprKind::Sequence(_) => Self::Sequence,
            ExprKind::Assign(..) | ExprKind::CompoundAssign(..) | ExprKind::LogicalAssign(..) => Self::Assignment,
            ExprKind::Conditional(_) | ExprKind::Suspend(Suspension::Yield | Suspension::Delegate, _) => {
                Self::Assignment
            }
            ExprKind::Suspend(Suspension::Await, _) => Self::Unary,
            ExprKind::Suspend(Suspension::AwaitResult, operand) => Self::of(operand),
            ExprKind::Function(function) if function.kind == FunctionKind::Arrow => Self::Assignment,
            ExprKind::Logical(op, _) => logical(*op).1,
            ExprKind::Binary(first, rest) => rest.last().map_or_else(|| Self::of(first), |(op, _)| binary(*op).1),
            ExprKind::HasPrivate(..) => Self::Relation,
            ExprKind::Unary(..) | ExprKind::Delete(..) | ExprKind::TypeofUndeclared(_) => Self::Unary,
            ExprKind::Literal(Literal::Number(number)) if number.is_sign_negative() => Self::Unary,
            ExprKind::Update { .. } => Self::Update,
            ExprKind::OptionalChain(_) | ExprKind::Function(_) | ExprKind::Class(_) => Self::Operand,
            ExprKind::Literal(Literal::Number(number)) if number.is_finite() => Self::Operand,
            _ => Self::Call,
        }
    }

    /// What the left operand of an operator of this precedence needs.
    fn left(self) -> Self {
        if self == Self::Power { Self::Update } else { self }
    }

    fn right(self) -> Self {
        match self {
            Self::Or => Self::And,
            // `??` does not mix with `&&` and `||`.
            Self::Nullish | Self::And => Self::BitOr,
            Self::BitOr => Self::BitXor,
            Self::BitXor => Self::BitAnd,
            Self::BitAnd => Self::Equality,
            Self::Equality => Self::Relation,
            Self::Relation => Self::Shift,
            Self::Shift => Self::Sum,
            Self::Sum => Self::Product,
            _ => Self::Power,
        }
    }
}

impl Printer<'_> {
    pub(super) fn binary(&mut self, first: &Expr, rest: &[(BinaryOp, Expr)]) {
        let precedence = |index: usize| binary(rest[index].0).1;
        let closes_after = |index: usize| index + 1 < rest.len() && precedence(index) < precedence(index + 1).left();
        self.push(&"(".repeat((0..rest.len()).filter(|&index| closes_after(index)).count()));
        self.expr(first, if rest.is_empty() { Precedence::Sequence } else { precedence(0).left() });
        for (index, (op, operand)) in rest.iter().enumerate() {
            self.between(" ", " ", |this| this.push(binary(*op).0));
            self.expr(operand, precedence(index).right());
            self.push(if closes_after(index) { ")" } else { "" });
        }
    }

    pub(super) fn logical(&mut self, op: LogicalOp, operands: &[Expr]) {
        let (text, precedence) = logical(op);
        self.separated(operands, &format!(" {text} "), |this, operand| this.expr(operand, precedence.right()));
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: &Expr) {
        let (text, fuses_with): (_, &[_]) = match op {
            UnaryOp::Negate => ("-", &["-"]),
            UnaryOp::Plus => ("+", &["+"]),
            UnaryOp::Not => ("!", &[]),
            UnaryOp::BitNot => ("~", &[]),
            UnaryOp::Typeof => ("typeof ", &[]),
            UnaryOp::Void => ("void ", &[]),
        };
        self.push(text);
        self.avoiding(fuses_with, |this| this.expr(operand, Precedence::Unary));
    }

    pub(super) fn suspend(&mut self, suspension: Suspension, operand: &Expr) {
        let (text, least) = match suspension {
            Suspension::Yield if operand.kind == ExprKind::Literal(Literal::Undefined) => return self.push("yield"),
            Suspension::Yield => ("yield ", Precedence::Assignment),
            Suspension::Delegate => ("yield* ", Precedence::Assignment),
            Suspension::Await => ("await ", Precedence::Unary),
            Suspension::AwaitResult => ("", Precedence::Sequence),
        };
        self.between(text, "", |this| this.expr(operand, least));
    }

    pub(super) fn update(&mut self, op: UpdateOp, prefix: bool, place: &Place) {
        let text = if op == UpdateOp::Increment { "++" } else { "--" };
        let (before, after) = if prefix { (text, "") } else { ("", text) };
        self.between(before, after, |this| this.place(place));
    }

    pub(super) fn compound_assignment(&mut self, op: BinaryOp, place: &Place, value: &Expr) {
        self.place(place);
        self.between(" ", "= ", |this| this.push(binary(op).0));
        self.expr(value, Precedence::Assignment);
    }

    pub(super) fn logical_assignment(&mut self, op: LogicalOp, place: &Place, value: &Expr) {
        self.place(place);
        self.between(" ", "= ", |this| this.push(logical(op).0));
        self.value_of(Some(place), value);
    }
}

fn logical(op: LogicalOp) -> (&'static str, Precedence) {
    match op {
        LogicalOp::And => ("&&", Precedence::And),
        LogicalOp::Or => ("||", Precedence::Or),
        LogicalOp::Nullish => ("??", Precedence::Nullish),
    }
}

fn binary(op: BinaryOp) -> (&'static str, Precedence) {
    match op {
        BinaryOp::Add => ("+", Precedence::Sum),
        BinaryOp::Sub => ("-", Precedence::Sum),
        BinaryOp::Mul => ("*", Precedence::Product),
        BinaryOp::Div => ("/", Precedence::Product),
        BinaryOp::Rem => ("%", Precedence::Product),
        BinaryOp::Pow => ("**", Precedence::Power),
        BinaryOp::BitAnd => ("&", Precedence::BitAnd),
        BinaryOp::BitOr => ("|", Precedence::BitOr),
        BinaryOp::BitXor => ("^", Precedence::BitXor),
        BinaryOp::Shl => ("<<", Precedence::Shift),
        BinaryOp::Shr => (">>", Precedence::Shift),
        BinaryOp::UShr => (">>>", Precedence::Shift),
        BinaryOp::Less => ("<", Precedence::Relation),
        BinaryOp::LessEqual => ("<=", Precedence::Relation),
        BinaryOp::Greater => (">", Precedence::Relation),
        BinaryOp::GreaterEqual => (">=", Precedence::Relation),
        BinaryOp::In => ("in", Precedence::Relation),
        BinaryOp::InstanceOf => ("instanceof", Precedence::Relation),
        BinaryOp::LooseEqual => ("==", Precedence::Equality),
        BinaryOp::LooseNotEqual => ("!=", Precedence::Equality),
        BinaryOp::StrictEqual => ("===", Precedence::Equality),
        BinaryOp::StrictNotEqual => ("!==", Precedence::Equality),
    }
}
