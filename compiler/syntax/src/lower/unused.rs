//! Drops the declarations that nothing uses, in packages and in Node's modules. What they spell would otherwise count
//! against the whole program's [openness](crate::Openness).

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::ast::*;
use crate::visit::Visit;
use crate::{Provenance, Sources};

pub(super) fn drop_unused(top_level: &mut Block, sources: &Sources) {
    if sources.values().all(|source| source.provenance() == Provenance::Own) {
        return;
    }
    let mut declarations = SecondaryMap::<VarId, Vec<&Stmt>>::new();
    let mut search = Mentions::default();
    for stmt in &top_level.body {
        match droppable(stmt, sources) {
            Some(var) => declarations[var].push(stmt),
            None => search.visit_stmt(stmt),
        }
    }
    while let Some(var) = search.pending.pop() {
        declarations[var].iter().for_each(|stmt| search.visit_stmt(stmt));
    }
    top_level.vars.retain(|&var| declarations[var].is_empty() || search.used.contains(var));
    top_level.body.retain(|stmt| droppable(stmt, sources).is_none_or(|var| search.used.contains(var)));
}

/// The variable of a declaration that does nothing else. Node's modules are written so that all of theirs are such.
fn droppable(stmt: &Stmt, sources: &Sources) -> Option<VarId> {
    match (&stmt.kind, sources[stmt.position.file].provenance()) {
        (_, Provenance::Own) => None,
        (StmtKind::Function(var, _), _) | (StmtKind::Class(var, _), Provenance::Host) => Some(*var),
        (StmtKind::Declare(declaration), provenance) => match &declaration.bindings[..] {
            [(Pattern::Place(Place::Var(var)), value)] => {
                let is_function = value.as_ref().is_some_and(|it| matches!(it.kind, ExprKind::Function(_)));
                (is_function || provenance == Provenance::Host).then_some(*var)
            }
            _ => None,
        },
        _ => None,
    }
}

#[derive(Default)]
struct Mentions {
    used: EntitySet<VarId>,
    pending: Vec<VarId>,
}

impl Visit<'_> for Mentions {
    fn visit_var(&mut self, var: &VarId) {
        if self.used.insert(*var) {
            self.pending.push(*var);
        }
    }
}
