//! Edits of lists of statements.

use playc_syntax::ast::*;

use super::stmt_ran;
use crate::mutate::editor::Mutator;
use crate::mutate::graft::GraftInputs;
use crate::mutate::tree::{Ties, bindings, bodies, is_declaration};

/// Others depend on a declaration, so it stays where it is.
pub fn is_movable(editor: &Mutator, stmt: &Stmt) -> bool {
    !is_declaration(stmt) && stmt_ran(editor, stmt)
}

pub fn delete(_: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    stmts.remove(index);
    Some(())
}

pub fn repeat(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    stmts.insert(editor.dice.usize(index..=stmts.len()), stmts[index].clone());
    Some(())
}

/// Moves it along its list, or into a statement of that list. It stays behind the declarations that it needs.
pub fn relocate(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    let moved = stmts.remove(index);
    let needed = Ties::of(std::slice::from_ref(&moved)).free_variables();
    let is_needed = |stmt: &Stmt| bindings(stmt).iter().any(|var| needed.contains(var));
    let earliest = stmts[..index].iter().rposition(is_needed).map_or(0, |last| last + 1);
    let to = editor.dice.usize(earliest.max(index.saturating_sub(3))..=stmts.len().min(index + 3));
    match stmts.get_mut(to).and_then(|host| editor.dice.choice(bodies(host))) {
        Some(body) if editor.dice.u8(..3) > 0 => body.insert(editor.dice.usize(..=body.len()), moved),
        _ => stmts.insert(to, moved),
    }
    Some(())
}

/// Moves one of its inner statements to just before or after it.
pub fn take_out(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    let outer = Ties::of(&stmts[index..=index]).free_variables();
    let is_independent = |stmt: &Stmt| {
        let ties = Ties::of(std::slice::from_ref(stmt));
        !is_declaration(stmt) && !ties.jumps && ties.free_variables().iter().all(|var| outer.contains(var))
    };
    let body = editor.dice.choice(bodies(&mut stmts[index]))?;
    let independent: Vec<_> = (0..body.len()).filter(|&inner| is_independent(&body[inner])).collect();
    let taken = body.remove(editor.dice.choice(independent)?);
    stmts.insert(index + editor.dice.usize(..2), taken);
    Some(())
}

/// Puts it, and perhaps those that follow, in a loop, a test, a `try`, a lock or a closure.
pub fn wrap(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    let can_follow = |stmt: &&Stmt| !is_declaration(stmt) && !Ties::of(std::slice::from_ref(stmt)).jumps;
    let end = index + stmts[index..].iter().take(editor.dice.usize(1..=3)).take_while(can_follow).count();
    let body = (end > index).then(|| stmts[index..end].to_vec())?;
    let family = if editor.dice.u8(..4) == 0 { "once" } else { "wrapper" };
    let wrapped = editor.template(family, GraftInputs { body, ..GraftInputs::default() })?;
    stmts.splice(index..end, [wrapped]);
    Some(())
}

pub fn insert(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    let new = editor.template("statement", GraftInputs::default())?;
    stmts.insert(index + editor.dice.usize(..2), new);
    Some(())
}

pub fn splice(editor: &mut Mutator, stmts: &mut Vec<Stmt>, index: usize) -> Option<()> {
    stmts.insert(index, editor.splice()?);
    Some(())
}
