//! The tables of edits, each row with its weight.

mod equivalent;
mod loops;
mod reflection;
mod statements;
mod values;

use fastrand::Rng;
use playc_syntax::ast::{Expr, Stmt};

use super::editor::{Mutation, Mutator};

/// These change what a program does, so they go where it runs.
pub const MUTATIONS: &[(u32, Mutation)] = &[
    (10, Mutation::Expr(values::has_operator, values::change_operator)),
    (3, Mutation::Expr(values::has_parts, values::change_parts)),
    (12, Mutation::Expr(values::is_constant, values::change_constant)),
    (8, Mutation::Expr(values::is_variable, values::change_variable)),
    (2, Mutation::Expr(values::has_name, values::change_name)),
    (10, Mutation::Expr(values::has_sort, values::wrap)),
    (4, Mutation::Expr(values::has_sort, values::replace)),
    (4, Mutation::Expr(expr_ran, equivalent::hide)),
    (10, Mutation::Stmt(loops::is_loop, loops::change_header)),
    (3, Mutation::Stmt(statements::is_movable, statements::delete)),
    (2, Mutation::Stmt(statements::is_movable, statements::repeat)),
    (5, Mutation::Stmt(statements::is_movable, statements::relocate)),
    (2, Mutation::Stmt(statements::is_movable, statements::take_out)),
    (6, Mutation::Stmt(statements::is_movable, statements::wrap)),
    (12, Mutation::Stmt(stmt_ran, statements::insert)),
    (3, Mutation::Stmt(stmt_ran, statements::splice)),
];

/// These leave the output and the ending as they were.
pub const EQUIVALENCES: &[(u32, Mutation)] = &[
    (8, Mutation::Expr(expr_ran, equivalent::hide)),
    (2, Mutation::Expr(equivalent::is_dead_expr, equivalent::replace_dead_expr)),
    (3, Mutation::Stmt(equivalent::is_dead_stmt, equivalent::replace_dead_stmt)),
    (6, Mutation::Stmt(equivalent::admits_dead_code, equivalent::add_dead_code)),
    (3, Mutation::Stmt(equivalent::is_enclosable, equivalent::enclose)),
];

/// Those of them that do not need to know what never runs.
pub const LIVE_EQUIVALENCES: &[(u32, Mutation)] = &[EQUIVALENCES[0], EQUIVALENCES[3], EQUIVALENCES[4]];

/// These break what the compiler assumes of objects. They are for programs that may reflect.
pub const REFLECTIONS: &[(u32, Mutation)] = &[
    (12, Mutation::Stmt(reflection::may_repeat, reflection::upset_late)),
    (4, Mutation::Stmt(stmt_ran, reflection::upset)),
    (4, Mutation::Stmt(statements::is_movable, reflection::patch_around)),
    (5, Mutation::Expr(reflection::is_object, reflection::disguise)),
];

/// The same in code that never runs, which takes away proofs and nothing else.
pub const DEAD_REFLECTIONS: &[(u32, Mutation)] =
    &[(5, Mutation::Stmt(equivalent::admits_dead_code, reflection::add_dead_upset))];

pub fn draw(dice: &mut Rng, table: &[(u32, Mutation)]) -> Mutation {
    let mut left = dice.u32(..table.iter().map(|(weight, _)| weight).sum::<u32>());
    let row = table.iter().find(|(weight, _)| left.checked_sub(*weight).map(|rest| left = rest).is_none());
    row.expect("the draw is below the sum").1
}

fn expr_ran(editor: &Mutator, expr: &Expr) -> bool {
    editor.survey.fact(expr.position).is_some_and(|fact| fact.ran)
}

fn stmt_ran(editor: &Mutator, stmt: &Stmt) -> bool {
    editor.survey.fact(stmt.position).is_some_and(|fact| fact.ran)
}
