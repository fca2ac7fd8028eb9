//! Loops. A header gets a phi for each variable that the loop's text assigns.

use std::sync::Arc;

use indexmap::IndexMap;
use playc_syntax::ast::*;
use playc_syntax::visit::{self, Visit};
use rustc_hash::FxBuildHasher;

use super::BodyBuilder;
use super::exits::JumpTarget;
use super::flow::JoinLabel;
use super::pattern::Mode;
use super::values::Register;
use crate::graph_builder::analysis::Storage;
use crate::ir::{Kinds, NodeId, Op, Stamp};

impl<'a> BodyBuilder<'_, 'a> {
    fn changes_in(&self, stmt: &'a Stmt) -> Vec<(Register, Stamp)> {
        let mut writes = LoopWrites { this: self.receiver.this, kinds: IndexMap::default() };
        let renewed = match &stmt.kind {
            StmtKind::For(each) => {
                each.test.iter().chain(&each.update).for_each(|part| writes.visit_expr(part));
                writes.visit_block(&each.body);
                &each.vars[..]
            }
            _ => {
                writes.visit_stmt(stmt);
                &[]
            }
        };
        let cells = renewed.iter().map(|&var| (self.register_of(var, Storage::Cell), Kinds::PLAIN));
        let locals = writes.kinds.into_iter().map(|(var, kinds)| (self.register_of(var, Storage::Local), kinds));
        cells.chain(locals).filter_map(|(register, kinds)| Some((register?, Stamp::of(kinds)))).collect()
    }

    /// Builds the body, and goes on where `continue` does.
    fn turn(&mut self, names: Vec<&'a Name>, end: JoinLabel, block: &'a Block) {
        let next = self.label();
        self.within(JumpTarget::Loop { names, end, next }, |body| body.block(block));
        self.bind(next);
    }

    /// Also the `for` that `each` gives.
    pub fn while_loop(
        &mut self,
        stmt: &'a Stmt,
        names: Vec<&'a Name>,
        test: Option<&'a Expr>,
        block: &'a Block,
        each: Option<&'a For>,
    ) {
        let end = self.label();
        let open = self.open_loop(self.changes_in(stmt));
        test.into_iter().for_each(|test| self.test(test, false, end));
        self.turn(names, end, block);
        if let Some(each) = each {
            self.renew_cells(&each.vars);
            each.update.iter().for_each(|update| self.effect(update));
        }
        self.close_loop(open);
        self.bind(end);
    }

    pub fn do_while(&mut self, stmt: &'a Stmt, names: Vec<&'a Name>, block: &'a Block, test: &'a Expr) {
        let end = self.label();
        let open = self.open_loop(self.changes_in(stmt));
        self.turn(names, end, block);
        self.test(test, false, end);
        self.close_loop(open);
        self.bind(end);
    }

    pub fn for_each(&mut self, stmt: &'a Stmt, names: Vec<&'a Name>, each: &'a ForEach) {
        self.enter_scope(&each.vars);
        let subject = self.expr(&each.subject);
        let source = match each.over {
            Iteration::Values => self.open_source(subject),
            Iteration::AwaitedValues => self.open_async_source(subject),
            Iteration::Keys => {
                let keys = self.call_helper("$keysIn", &[subject]);
                self.array_source(keys)
            }
        };
        self.enter_scope(&each.vars);
        let (first, changes) = (self.graph.number(0.0), self.changes_in(stmt));
        let turn = |body: &mut Self, value, end| {
            let skip = body.label();
            if each.over == Iteration::Keys {
                body.skip_deleted(subject, value, skip);
            }
            body.enter_scope(&each.vars);
            body.destructure(&each.target, value, if each.keyword.is_some() { Mode::Initialize } else { Mode::Assign });
            body.turn(names, end, &each.body);
            body.bind(skip);
        };
        self.closing(source, |body| body.iterate(source, first, changes, turn));
    }

    fn skip_deleted(&mut self, subject: NodeId, key: NodeId, skip: JoinLabel) {
        let (present, is_object) = (self.label(), self.has_kind(subject, Kinds::OBJECT));
        self.jump_if(is_object, false, present);
        let has = match self.facts.openness().reflects {
            true => self.call_helper("$isStillIn", &[subject, key]),
            false => self.emit(Op::HasKeyed, &[subject, key]),
        };
        let has = self.truthy(has);
        self.jump_if(has, false, skip);
        self.bind(present);
    }
}

/// The kinds of value that some code may give to variables of its own function.
struct LoopWrites {
    this: Option<VarId>,
    kinds: IndexMap<VarId, Kinds, FxBuildHasher>,
}

impl LoopWrites {
    fn note(&mut self, var: VarId, kinds: Kinds) {
        *self.kinds.entry(var).or_default() |= kinds;
    }
}

impl<'a> Visit<'a> for LoopWrites {
    fn visit_expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Update { place: Place::Var(var), .. } => return self.note(*var, Kinds::NUMBER),
            ExprKind::CompoundAssign(op, Place::Var(var), value) if *op != BinaryOp::Add => {
                self.note(*var, Kinds::NUMBER);
                return self.visit_expr(value);
            }
            ExprKind::SuperCall(_) => self.this.into_iter().for_each(|this| self.note(this, Kinds::VALUE)),
            _ => {}
        }
        visit::walk_expr(self, expr);
    }

    fn visit_place(&mut self, place: &'a Place) {
        match place {
            Place::Var(var) => self.note(*var, Kinds::VALUE),
            Place::Member(..) | Place::Super(_) | Place::GlobalLookup(_) => visit::walk_place(self, place),
        }
    }

    fn visit_function(&mut self, _: &'a Arc<Function>) {}
}
