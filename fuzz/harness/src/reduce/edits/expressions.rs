//! Edits that put a simpler expression in the place of another.

use playc_syntax::ast::*;
use playc_syntax::visit::{VisitMut, mutable};

use super::tree::{expr, is_builtin, is_constant, is_print, literal, number, operands, returned_value};
use super::{EditChoice, TreeWalk};

pub(super) fn use_observed_values(program: &mut Program, choice: &mut EditChoice) {
    each_value(program, |value| {
        let observed = choice.value_of(value).filter(|_| !is_constant(value));
        choice.replace(value, observed);
    });
}

pub(super) fn use_trivial_values(program: &mut Program, choice: &mut EditChoice) {
    each_value(program, |value| {
        if !is_constant(value) {
            choice.replace(value, [number(0.0), number(1.0)]);
        }
    });
}

pub(super) fn simplify_constants(program: &mut Program, choice: &mut EditChoice) {
    each_value(program, |value| {
        let mut simpler = match &value.kind {
            ExprKind::Literal(Literal::Number(old)) => {
                let numbers = [0.0, 1.0, 2.0, 0.5, old.log2().floor().exp2(), old.trunc()];
                numbers.into_iter().take_while(|new| new != old).map(number).collect()
            }
            ExprKind::Literal(Literal::String(old)) if !old.is_empty() => {
                let (start, end) = old.split_at(old.len() / 2);
                [&[], &[u16::from(b'a')][..], start, end]
                    .map(|units| literal(Literal::String(units.iter().copied().collect())))
                    .into()
            }
            ExprKind::Literal(Literal::String(_)) => Vec::new(),
            _ if is_constant(value) => vec![number(0.0), number(1.0)],
            _ => Vec::new(),
        };
        simpler.retain(|new| new != value);
        choice.replace(value, simpler);
    });
}

/// Shows each expression but those that no constant could stand for: callees, built-ins and whole statements.
fn each_value(program: &mut Program, visit: impl FnMut(&mut Expr)) {
    struct Values<F>(F);
    impl<F: FnMut(&mut Expr)> VisitMut for Values<F> {
        fn visit_stmt(&mut self, stmt: &mut Stmt) {
            match &mut stmt.kind {
                StmtKind::Expr(expr) => self.visit_inside(expr),
                _ => mutable::walk_stmt(self, stmt),
            }
        }

        fn visit_expr(&mut self, expr: &mut Expr) {
            if !matches!(expr.kind, ExprKind::Global(_)) {
                self.0(expr);
            }
            self.visit_inside(expr);
        }
    }
    impl<F: FnMut(&mut Expr)> Values<F> {
        fn visit_inside(&mut self, expr: &mut Expr) {
            match &mut expr.kind {
                ExprKind::Call { callee, arguments, .. } | ExprKind::New(callee, arguments) => {
                    self.visit_inside(callee);
                    arguments.iter_mut().for_each(|argument| self.visit_expr(&mut argument.value));
                }
                ExprKind::Unary(UnaryOp::Negate, operand) if is_constant(operand) => {}
                _ => mutable::walk_expr(self, expr),
            }
        }
    }
    program.accept(&mut Values(visit));
}

pub(super) fn hoist_operands(program: &mut Program, choice: &mut EditChoice) {
    program.each_expr(|outer| {
        let smaller = smaller_forms(outer);
        choice.replace(outer, smaller);
    });
}

fn smaller_forms(outer: &mut Expr) -> Vec<Expr> {
    if is_constant(outer) {
        return Vec::new();
    }
    let mut forms = operands(outer);
    let assign = |place: &Place, value: &Expr| {
        expr(ExprKind::Assign(Box::new(Pattern::Place(place.clone())), Box::new(value.clone())))
    };
    match &mut outer.kind {
        // `[a, b][0]` and `{ a: b }.a`
        ExprKind::Member { object, .. } if matches!(object.kind, ExprKind::Array(_) | ExprKind::Object(_)) => {
            forms = operands(object);
        }
        // The receiver of a method, and what a callback returns.
        ExprKind::Call { callee, arguments, .. } => {
            forms.remove(0);
            forms.extend(operands(callee));
            forms.extend(arguments.iter().filter_map(|argument| match &argument.value.kind {
                ExprKind::Function(function) => returned_value(function).cloned(),
                _ => None,
            }));
        }
        ExprKind::New(..) => drop(forms.remove(0)),
        ExprKind::CompoundAssign(_, place, value) | ExprKind::LogicalAssign(_, place, value) => {
            forms.push(assign(place, value));
        }
        ExprKind::Update { place: Place::Var(var), .. } => forms.push(expr(ExprKind::Var(*var))),
        _ => {}
    }
    // Other edits try constants. A print without its call matters only if what it printed does something.
    let is_print = is_print(outer);
    forms.retain(|form| !(is_constant(form) || is_builtin(form) || is_print && matches!(form.kind, ExprKind::Var(_))));
    forms
}
