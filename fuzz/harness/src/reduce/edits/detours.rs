//! Edits that remove the way by which a wrong result reached the output.
//!
//! They save a line or two at the cost of many tests. That pays where the reduced program is all that tells one bug from
//! another, since each detour that stays makes a duplicate.

use playc_syntax::ast::*;

use super::tree::{expr, is_builtin, is_constant, is_print, member, stmt};
use super::{EditChoice, TreeNode, TreeWalk};

/// Makes a statement the program's only print: of any value in it, or of nothing, which shows that it ran.
pub(super) fn print_instead(program: &mut Program, choice: &mut EditChoice) {
    let mut printed = false;
    program.each_list(|stmts| {
        for each in stmts.iter_mut().filter(|each| each.position.is_known()) {
            let mut values = vec![None];
            each.walk(|node| match node {
                TreeNode::Var(var) => values.push(Some(expr(ExprKind::Var(*var)))),
                TreeNode::Expr(it) if !(is_constant(it) || is_builtin(it) || is_print(it)) => {
                    values.push(Some(it.clone()))
                }
                _ => {}
            });
            if let Some(value) = choice.pick(values) {
                (*each, printed) = (stmt(StmtKind::Expr(print(value))), true);
            }
        }
    });
    if printed {
        drop_old_prints(program);
    }
}

/// Makes an expression with an effect the program's only print, for a bug that loses or repeats any effect there.
pub(super) fn print_as_effect(program: &mut Program, choice: &mut EditChoice) {
    use ExprKind::*;
    let mut printed = false;
    program.each_expr(|each| {
        let acts =
            matches!(each.kind, Assign(..) | CompoundAssign(..) | LogicalAssign(..) | Update { .. } | Call { .. });
        if acts && !is_print(each) && choice.takes() {
            (*each, printed) = (print(None), true);
        }
    });
    if printed {
        drop_old_prints(program);
    }
}

fn drop_old_prints(program: &mut Program) {
    let is_old_print = |it: &Expr| it.position.is_known() && is_print(it);
    program.each_list(|stmts| stmts.retain(|each| !matches!(&each.kind, StmtKind::Expr(it) if is_old_print(it))));
}

fn print(value: Option<Expr>) -> Expr {
    let callee = Box::new(member(expr(ExprKind::Global("console".into())), Key::Named("log".into())));
    let arguments = Vec::from_iter(value.map(|value| Argument { value, spread: false }));
    expr(ExprKind::Call { callee, arguments, optional: false })
}

/// Replaces a statement by any one statement inside it, however deep.
pub(super) fn lift(program: &mut Program, choice: &mut EditChoice) {
    program.each_list(|stmts| {
        for each in stmts {
            let mut inner = Vec::new();
            each.walk(|node| {
                if let TreeNode::Stmts(stmts) = node {
                    inner.extend_from_slice(stmts);
                }
            });
            choice.replace(each, inner);
        }
    });
}
