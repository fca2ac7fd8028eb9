//! Edits of variables: dropping, inlining and renaming them.

use std::mem::take;

use playc_syntax::ast::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{expr, is_constant, literal, variable};
use super::{EditChoice, TreeNode, TreeWalk};

/// How often each variable is mentioned. A pattern that declares it counts; a function or class declaration does not.
pub(super) fn mentions(program: &mut Program) -> impl Fn(VarId) -> usize + use<> {
    let mut counts = FxHashMap::default();
    program.each_var(|var| *counts.entry(*var).or_default() += 1);
    move |var| counts.get(&var).copied().unwrap_or(0)
}

pub(super) fn drop_unused(program: &mut Program, choice: &mut EditChoice) {
    let mentions = mentions(program);
    program.each_list(|stmts| {
        stmts.retain_mut(|stmt| match &mut stmt.kind {
            StmtKind::Function(var, _) | StmtKind::Class(var, _) => mentions(*var) > 0 || !choice.takes(),
            StmtKind::Declare(Declaration { bindings, .. }) => {
                bindings
                    .retain(|(pattern, _)| variable(pattern).is_none_or(|var| mentions(var) > 1) || !choice.takes());
                true
            }
            _ => true,
        });
    });
}

/// Moves a variable's value to its one use, or a constant or another variable to all its uses.
pub(super) fn inline(program: &mut Program, choice: &mut EditChoice) {
    let mentions = mentions(program);
    let vars = program.vars.clone();
    let mut values: Vec<(VarId, Expr)> = Vec::new();
    program.each_list(|stmts| {
        for stmt in stmts {
            let StmtKind::Declare(declaration) = &mut stmt.kind else { continue };
            declaration.bindings.retain(|(pattern, value)| {
                let (Some(var), Some(value)) = (variable(pattern), value) else { return true };
                let is_small = is_constant(value) || matches!(value.kind, ExprKind::Var(_));
                let is_fixed = !vars[var].reassigned || vars[var].kind == VarKind::Var;
                let taken = is_fixed && (is_small || mentions(var) == 2) && choice.takes();
                values.extend(taken.then(|| (var, value.clone())));
                !taken
            });
        }
    });
    // A value may mention variables that were declared before it.
    for (var, value) in values.iter().rev() {
        program.substitute(|expr| (expr.kind == ExprKind::Var(*var)).then(|| value.clone()));
    }
}

/// `x = y; f(x);` becomes `f(y);`.
pub(super) fn forward_assignments(program: &mut Program, choice: &mut EditChoice) {
    program.each_list(|stmts| {
        for index in (0..stmts.len()).rev() {
            if let StmtKind::Expr(Expr { kind: ExprKind::Assign(target, value), .. }) = &stmts[index].kind
                && let Some(var) = variable(target)
                && choice.takes()
            {
                let (value, mut rest) = ((**value).clone(), stmts.split_off(index + 1));
                rest.substitute(|each| (each.kind == ExprKind::Var(var)).then(|| value.clone()));
                stmts.splice(index.., rest);
            }
        }
    });
}

/// `let x = a; x += b;` becomes `let x = a + b;`.
pub(super) fn merge_assignments(program: &mut Program, choice: &mut EditChoice) {
    program.each_list(|stmts| {
        for stmt in take(stmts) {
            if let Some(StmtKind::Declare(declaration)) = stmts.last_mut().map(|last| &mut last.kind)
                && let Some((pattern, value)) = declaration.bindings.last_mut()
                && let Some(merged) = value_after(&stmt, pattern, value.as_ref())
                && choice.takes()
            {
                *value = Some(merged);
            } else {
                stmts.push(stmt);
            }
        }
    });
}

fn value_after(stmt: &Stmt, pattern: &Pattern, before: Option<&Expr>) -> Option<Expr> {
    let (var, StmtKind::Expr(assignment)) = (variable(pattern)?, &stmt.kind) else { return None };
    let mut after = match &assignment.kind {
        ExprKind::Assign(target, value) if **target == *pattern => (**value).clone(),
        ExprKind::CompoundAssign(op, place, value) if *place == Place::Var(var) => {
            expr(ExprKind::Binary(Box::new(expr(ExprKind::Var(var))), vec![(*op, (**value).clone())]))
        }
        _ => return None,
    };
    let before = before.cloned().unwrap_or_else(|| literal(Literal::Undefined));
    after.substitute(|each| (each.kind == ExprKind::Var(var)).then(|| before.clone()));
    Some(after)
}

/// Gives classes capitals, functions the letters from `f`, and other variables those from `a`.
pub(super) fn rename(program: &mut Program, choice: &mut EditChoice) {
    let mut letters = FxHashMap::default();
    program.walk(|node| match node {
        TreeNode::Stmt(Stmt { kind: StmtKind::Function(var, _), .. }) => letters.extend([(*var, 'f')]),
        TreeNode::Stmt(Stmt { kind: StmtKind::Declare(declaration), .. }) => {
            let is_function = |value: &Option<Expr>| matches!(value, Some(Expr { kind: ExprKind::Function(_), .. }));
            let functions = declaration.bindings.iter().filter(|(_, value)| is_function(value));
            letters.extend(functions.filter_map(|(pattern, _)| Some((variable(pattern)?, 'f'))));
        }
        TreeNode::Class(class) => letters.extend(class.own_name.map(|var| (var, 'A'))),
        _ => {}
    });
    // Variables that share a name, such as a class outside and inside itself, go on sharing one.
    let mut names: Vec<(Name, char)> = Vec::new();
    for (var, Var { name, .. }) in &program.vars {
        let letter = letters.get(&var).copied();
        match names.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known = letter.unwrap_or(*known),
            None => names.push((name.clone(), letter.unwrap_or('a'))),
        }
    }
    let (renamed, kept): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|(name, _)| &**name != "arguments" && choice.takes());
    let mut taken: FxHashSet<Name> = kept.into_iter().map(|(name, _)| name).collect();
    let mut new_names = FxHashMap::default();
    for (old, first) in renamed {
        let letters = (first..=if first.is_uppercase() { 'Z' } else { 'z' }).map(String::from);
        let mut all = letters.chain((1..).map(|number| format!("{first}{number}"))).map(Name::from);
        new_names.extend(all.find(|name| taken.insert(name.clone())).map(|new| (old, new)));
    }
    for var in program.vars.values_mut() {
        var.name = new_names.get(&var.name).unwrap_or(&var.name).clone();
    }
}
