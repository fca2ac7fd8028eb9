//! A lazy ES module declares variables of the top level inside its function, which no text can say. They are printed
//! as `var`s that the function assigns, and so have no dead zone.

use std::mem;
use std::sync::Arc;

use crate::ast::*;
use crate::visit::{VisitMut, mutable};

/// Those variables, and the statement that defines the module without declaring them.
pub(super) fn with_variables_outside(stmt: &Stmt) -> Option<(Vec<VarId>, Stmt)> {
    let StmtKind::Declare(Declaration { bindings, .. }) = &stmt.kind else { return None };
    bindings
        .first()?
        .1
        .as_ref()?
        .module_body()
        .filter(|body| body.kind == FunctionKind::Arrow && body.body.vars.is_empty())?;
    let (mut stmt, mut mover) = (stmt.clone(), DeclarationMover::default());
    mutable::walk_stmt(&mut mover, &mut stmt);
    mover.vars.sort_unstable();
    mover.vars.dedup();
    Some((mover.vars, stmt))
}

#[derive(Default)]
struct DeclarationMover {
    vars: Vec<VarId>,
    /// How many statements of the module enclose this place.
    depth: u32,
}

impl DeclarationMover {
    fn note(&mut self, pattern: &Pattern) {
        let (elements, rest): (Vec<_>, _) = match pattern {
            Pattern::Place(Place::Var(var)) => return self.vars.push(*var),
            Pattern::Place(_) => return,
            Pattern::Array { elements, rest } => (elements.iter().flatten().collect(), rest),
            Pattern::Object { properties, rest } => (properties.iter().map(|(_, element)| element).collect(), rest),
        };
        elements.into_iter().map(|it| &it.pattern).chain(rest.as_deref()).for_each(|it| self.note(it));
    }

    fn assignments(&mut self, bindings: Vec<(Pattern, Option<Expr>)>, position: crate::Position) -> StmtKind {
        bindings.iter().for_each(|(pattern, _)| self.note(pattern));
        let assign = |(pattern, value): (Pattern, Option<Expr>)| Some(ExprKind::Assign(pattern.into(), value?.into()));
        let steps = [ExprKind::Literal(Literal::Undefined)].into_iter().chain(bindings.into_iter().filter_map(assign));
        let mut steps: Vec<_> = steps.map(|kind| Expr { kind, position }).collect();
        StmtKind::Expr(if steps.len() > 2 {
            Expr { kind: ExprKind::Sequence(steps), position }
        } else {
            steps.remove(steps.len() - 1)
        })
    }
}

impl VisitMut for DeclarationMover {
    fn visit_function(&mut self, function: &mut Arc<Function>) {
        if self.depth == 0 {
            mutable::walk_function(self, function);
        }
    }

    fn visit_stmt(&mut self, stmt: &mut Stmt) {
        let position = stmt.position;
        match &mut stmt.kind {
            StmtKind::Declare(it) if self.depth == 0 || it.keyword == Keyword::Var => {
                stmt.kind = self.assignments(mem::take(&mut it.bindings), position);
            }
            StmtKind::Class(var, class) if self.depth == 0 => {
                let value = Expr { kind: ExprKind::Class(class.clone()), position };
                stmt.kind = self.assignments(vec![(Pattern::Place(Place::Var(*var)), Some(value))], position);
            }
            StmtKind::ForEach(each) if each.keyword == Some(Keyword::Var) => {
                each.keyword = None;
                self.note(&each.target);
            }
            _ => {}
        }
        self.depth += 1;
        mutable::walk_stmt(self, stmt);
        self.depth -= 1;
    }
}
