//! Edits that a run cannot notice, though an analysis of the whole program does.
//!
//! A program has no input, so what did not run in the oracle never runs. A variant that prints something else is a
//! finding, so each condition here errs on the side of leaving the code alone.

use playc_syntax::ast::*;

use super::{expr_ran, stmt_ran};
use crate::mutate::constants;
use crate::mutate::editor::Mutator;
use crate::mutate::graft::GraftInputs;
use crate::mutate::tree::{Ties, block, is_declaration};

/// Keeps the value, and takes from the compiler some of what it knew of it.
pub fn hide(editor: &mut Mutator, expr: &mut Expr) -> Option<()> {
    *expr = editor.expression("identity", GraftInputs { value: Some(expr.clone()), ..GraftInputs::default() })?;
    Some(())
}

pub fn is_dead_expr(editor: &Mutator, expr: &Expr) -> bool {
    !expr_ran(editor, expr)
}

pub fn replace_dead_expr(editor: &mut Mutator, expr: &mut Expr) -> Option<()> {
    *expr = if editor.dice.bool() { editor.value(None)? } else { constants::primitive(editor.dice) };
    Some(())
}

/// The oracle watches expressions, so only a statement that must start with one is known not to have started.
pub fn is_dead_stmt(editor: &Mutator, stmt: &Stmt) -> bool {
    use StmtKind::*;
    let starts_with_expr = match &stmt.kind {
        Expr(_) | Throw(_) | Return(Some(_)) | If { .. } | While(..) | ForEach(_) | Switch(_) => true,
        For(each) => each.test.is_some(),
        _ => false,
    };
    starts_with_expr && !stmt_ran(editor, stmt) && !Ties::of(std::slice::from_ref(stmt)).hoists
}

#[expect(clippy::ptr_arg, reason = "all edits of statements have one type")]
pub fn replace_dead_stmt(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    stmts[index] = block(anything(editor));
    Some(())
}

/// A field's initializer is a `return` in the tree, and must stay alone to name the function that it gives.
pub fn admits_dead_code(editor: &Mutator, stmt: &Stmt) -> bool {
    let may_name = matches!(&stmt.kind, StmtKind::Return(Some(value)) if value.is_anonymous_definition());
    !may_name && stmt_ran(editor, stmt)
}

pub fn add_dead_code(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    let body = anything(editor);
    let guarded = editor.template("never", GraftInputs { body, ..GraftInputs::default() })?;
    stmts.insert(index, guarded);
    Some(())
}

pub fn is_enclosable(editor: &Mutator, stmt: &Stmt) -> bool {
    let is_untied = |ties: Ties| !ties.jumps && !ties.hoists;
    !is_declaration(stmt) && stmt_ran(editor, stmt) && is_untied(Ties::of(std::slice::from_ref(stmt)))
}

/// Puts it in something that runs it exactly once.
#[expect(clippy::ptr_arg, reason = "all edits of statements have one type")]
pub fn enclose(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    stmts[index] =
        editor.template("once", GraftInputs { body: vec![stmts[index].clone()], ..GraftInputs::default() })?;
    Some(())
}

/// Up to three statements, for a place that is never reached.
fn anything(editor: &mut Mutator) -> Vec<Stmt> {
    let count = editor.dice.u8(..=3);
    let mut draw = || match editor.dice.u8(..8) {
        0 => editor.splice(),
        1..4 => editor.template("havoc", GraftInputs::default()),
        _ => editor.template("statement", GraftInputs::default()),
    };
    (0..count).filter_map(|_| draw()).collect()
}
