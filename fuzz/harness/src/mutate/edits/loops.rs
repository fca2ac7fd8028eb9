//! Edits of a loop's header. They make the loops that lie a step away from those that a pass expects.

use playc_syntax::ast::*;

use super::values::{ORDERS, other};
use super::{equivalent, stmt_ran};
use crate::mutate::constants::{self, pick};
use crate::mutate::editor::Mutator;
use crate::mutate::graft::GraftInputs;
use crate::mutate::tree::{binary, bodies, expr, number};

pub fn is_loop(editor: &Mutator, stmt: &Stmt) -> bool {
    matches!(stmt.kind, StmtKind::For(_) | StmtKind::While(..) | StmtKind::DoWhile(..)) && stmt_ran(editor, stmt)
}

#[expect(clippy::ptr_arg, reason = "all edits of statements have one type")]
pub fn change_header(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    for _ in 0..editor.dice.u8(1..=2) {
        match &mut stmts[index].kind {
            StmtKind::For(each) if editor.dice.u8(..3) > 0 => change_counting(editor, each),
            StmtKind::For(each) => change_test(editor, each.test.as_mut()?),
            StmtKind::While(test, _) | StmtKind::DoWhile(_, test) => change_test(editor, test),
            _ => None,
        };
    }
    // A second exit keeps some passes away, so half the loops must end without it or be discarded.
    if editor.dice.bool() {
        let brake = editor.template("brake", GraftInputs::default())?;
        bodies(&mut stmts[index]).pop()?.insert(0, brake);
    }
    Some(())
}

fn comparison(test: &mut Expr) -> Option<(&mut Expr, &mut BinaryOp, &mut Expr)> {
    let ExprKind::Binary(first, rest) = &mut test.kind else { return None };
    let (op, limit) = rest.last_mut()?;
    Some((first, op, limit))
}

fn mirrored(op: BinaryOp) -> BinaryOp {
    match op {
        BinaryOp::Less => BinaryOp::Greater,
        BinaryOp::LessEqual => BinaryOp::GreaterEqual,
        BinaryOp::Greater => BinaryOp::Less,
        BinaryOp::GreaterEqual => BinaryOp::LessEqual,
        symmetric => symmetric,
    }
}

fn change_test(editor: &mut Mutator, test: &mut Expr) -> Option<()> {
    let (counter, op, limit) = comparison(test)?;
    match editor.dice.u8(..8) {
        0..3 => *op = other(editor.dice, ORDERS, op),
        3 => {
            std::mem::swap(counter, limit);
            *op = mirrored(*op);
        }
        // It differs only where an operand is NaN.
        4 => {
            *op = if *op == BinaryOp::Less { BinaryOp::GreaterEqual } else { mirrored(*op) };
            *test = expr(ExprKind::Unary(UnaryOp::Not, test.clone().into()));
        }
        _ => change_bound(editor, limit)?,
    }
    Some(())
}

fn change_bound(editor: &mut Mutator, bound: &mut Expr) -> Option<()> {
    let value = editor.survey.fact(bound.position).and_then(|fact| fact.value);
    *bound = match (editor.dice.u8(..8), value) {
        (0..3, Some(value)) => number(constants::neighbour(editor.dice, value)),
        (0..3, None) => binary(bound.clone(), BinaryOp::Add, number(pick(editor.dice, &[1.0, -1.0, 0.5]))),
        (3, _) => number(constants::size(editor.dice)),
        (4, _) => number(pick(editor.dice, &[f64::NAN, -0.0, -1.0, 0.0, f64::INFINITY, f64::NEG_INFINITY])),
        (5, _) => return equivalent::hide(editor, bound),
        _ => editor.expression("number", GraftInputs { value: Some(bound.clone()), ..GraftInputs::default() })?,
    };
    Some(())
}

/// For `for (let counter = start; counter < limit; ...)` and the like.
fn change_counting(editor: &mut Mutator, each: &mut For) -> Option<()> {
    let StmtKind::Declare(declaration) = &mut each.init.as_mut()?.kind else { return None };
    let (Pattern::Place(Place::Var(counter)), Some(start)) = declaration.bindings.first_mut()? else { return None };
    let (_, op, limit) = comparison(each.test.as_mut()?)?;
    match editor.dice.u8(..8) {
        0..2 => change_bound(editor, start)?,
        2..5 => {
            let place = Some(expr(ExprKind::Var(*counter)));
            each.update = Some(editor.expression("step", GraftInputs { place, ..GraftInputs::default() })?);
        }
        // The same turns, across an edge.
        5..7 => {
            let offset = constants::edge(editor.dice) - f64::from(editor.dice.u8(..6));
            for bound in [start, limit] {
                *bound = binary(bound.clone(), BinaryOp::Add, number(offset));
            }
        }
        // Backwards.
        _ => {
            std::mem::swap(start, limit);
            *op = mirrored(*op);
            let op = if matches!(op, BinaryOp::Less | BinaryOp::LessEqual) {
                UpdateOp::Increment
            } else {
                UpdateOp::Decrement
            };
            each.update = Some(expr(ExprKind::Update { op, prefix: false, place: Place::Var(*counter) }));
        }
    }
    Some(())
}
