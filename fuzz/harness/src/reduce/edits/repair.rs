//! Mends a tree in which an edit has left uses of variables that are gone.
//!
//! The nearest expression around such a use that always had one value becomes that value. If there is none, the
//! statement goes too. So almost any statement can be dropped, whatever depends on it.

use std::mem::take;

use playc_syntax::ast::*;
use playc_syntax::visit::{VisitMut, mutable};
use rustc_hash::FxHashSet;

use super::tree::is_constant;
use super::{EditChoice, TreeNode, TreeWalk};

pub(super) fn repair(program: &mut Program, choice: &EditChoice) {
    loop {
        let mut repair = Repair { declared: declared(program), choice, broken: false, dropped: false };
        program.accept(&mut repair);
        if !repair.dropped {
            return;
        }
    }
}

struct Repair<'a> {
    declared: FxHashSet<VarId>,
    choice: &'a EditChoice<'a>,
    /// What has been visited of the present node uses a variable that is gone.
    broken: bool,
    dropped: bool,
}

impl VisitMut for Repair<'_> {
    fn visit_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        let outer = take(&mut self.broken);
        stmts.retain_mut(|stmt| {
            self.visit_stmt(stmt);
            self.dropped |= self.broken;
            !take(&mut self.broken) && !is_hollow(stmt)
        });
        self.broken = outer;
    }

    fn visit_expr(&mut self, expr: &mut Expr) {
        let outer = take(&mut self.broken);
        mutable::walk_expr(self, expr);
        if self.broken
            && let Some(value) = self.choice.value_of(expr)
        {
            (*expr, self.broken) = (value, false);
        }
        self.broken |= outer;
    }

    fn visit_var(&mut self, var: &mut VarId) {
        self.broken |= !self.declared.contains(var);
    }
}

fn is_hollow(stmt: &Stmt) -> bool {
    match &stmt.kind {
        StmtKind::Expr(expr) => is_constant(expr),
        StmtKind::Declare(declaration) => declaration.bindings.is_empty(),
        _ => false,
    }
}

pub(super) fn declared(program: &mut Program) -> FxHashSet<VarId> {
    let mut vars = FxHashSet::default();
    program.walk(|node| match node {
        TreeNode::Stmt(stmt) => match &stmt.kind {
            StmtKind::Declare(declaration) => declaration.bindings.iter().for_each(|each| bind(&each.0, &mut vars)),
            StmtKind::Function(var, _) | StmtKind::Class(var, _) => vars.extend([*var]),
            StmtKind::ForEach(each) if each.keyword.is_some() => bind(&each.target, &mut vars),
            StmtKind::Try(attempt) => {
                attempt.catch.iter().flat_map(|catch| &catch.parameter).for_each(|each| bind(each, &mut vars));
            }
            _ => {}
        },
        TreeNode::Function(function) => {
            vars.extend(function.own_name.into_iter().chain(function.arguments));
            let parameters = function.parameters.iter().map(|parameter| &parameter.pattern);
            parameters.chain(&function.rest).for_each(|each| bind(each, &mut vars));
        }
        TreeNode::Class(class) => vars.extend(class.own_name),
        _ => {}
    });
    vars
}

fn bind(pattern: &Pattern, vars: &mut FxHashSet<VarId>) {
    let (elements, rest): (Vec<&Element>, _) = match pattern {
        Pattern::Place(_) => return vars.extend(super::tree::variable(pattern)),
        Pattern::Array { elements, rest } => (elements.iter().flatten().collect(), rest),
        Pattern::Object { properties, rest } => (properties.iter().map(|(_, element)| element).collect(), rest),
    };
    elements.iter().map(|element| &element.pattern).chain(rest.as_deref()).for_each(|inner| bind(inner, vars));
}
