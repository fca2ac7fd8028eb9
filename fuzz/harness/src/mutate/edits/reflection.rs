//! Edits that break what holds of most objects, preferably after code has come to rely on it.

use playc_syntax::ast::*;

use super::{expr_ran, stmt_ran};
use crate::mutate::editor::Mutator;
use crate::mutate::graft::GraftInputs;
use crate::mutate::survey::Sort;
use crate::mutate::tree::literal;

/// A statement that does something to a property which the program uses nearby, or to its object.
fn upheaval(editor: &mut Mutator) -> Option<Stmt> {
    let is_access = |expr: &Expr| match &expr.kind {
        ExprKind::Member { object, key, .. } => {
            !matches!(key, Key::Private(_)) && !matches!(object.kind, ExprKind::Global(_) | ExprKind::GlobalLookup(_))
        }
        _ => false,
    };
    let access = editor.phrase(|_, expr| is_access(expr))?;
    let family = if editor.survey.sort_of(&access) == Some(Sort::Function) { "replacement" } else { "upheaval" };
    let ExprKind::Member { object, key, .. } = access.kind else { return None };
    let key = match key {
        Key::Named(name) => literal(Literal::String(name)),
        Key::Computed(key) => *key,
        Key::Private(_) => return None,
    };
    editor.template(family, GraftInputs { value: Some(*object), key: Some(key), ..GraftInputs::default() })
}

fn guarded_upheaval(editor: &mut Mutator, guard: &str) -> Option<Stmt> {
    let body = vec![upheaval(editor)?];
    editor.template(guard, GraftInputs { body, ..GraftInputs::default() })
}

pub fn may_repeat(editor: &Mutator, stmt: &Stmt) -> bool {
    editor.is_in_loop_or_function() && stmt_ran(editor, stmt)
}

/// Only after the place has been passed once or twice.
pub fn upset_late(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    stmts.insert(index, guarded_upheaval(editor, "late")?);
    Some(())
}

pub fn upset(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    stmts.insert(index, upheaval(editor)?);
    Some(())
}

pub fn add_dead_upset(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    stmts.insert(index, guarded_upheaval(editor, "never")?);
    Some(())
}

/// Changes a built-in for as long as the statement runs.
#[expect(clippy::ptr_arg, reason = "all edits of statements have one type")]
pub fn patch_around(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    let body = vec![stmts[index].clone()];
    stmts[index] = editor.template("patch", GraftInputs { body, ..GraftInputs::default() })?;
    Some(())
}

pub fn is_object(editor: &Mutator, expr: &Expr) -> bool {
    editor.survey.sort_of(expr) == Some(Sort::Object) && expr_ran(editor, expr)
}

/// Puts a proxy, an heir or a copy in an object's place.
pub fn disguise(editor: &mut Mutator, expr: &mut Expr) -> Option<()> {
    *expr = editor.expression("disguise", GraftInputs { value: Some(expr.clone()), ..GraftInputs::default() })?;
    Some(())
}
