//! `break`, `continue`, `return` and `throw`, and the `catch` and `finally` that they meet on their way.
//!
//! A short `finally` is copied for each way out, which keeps a lock's release next to its use. A long one, or one that
//! holds another, is built once and ends in a choice of where to go on.

use std::sync::Arc;

use playc_syntax::Position;
use playc_syntax::ast::*;
use playc_syntax::visit::{self, Visit};

use super::BodyBuilder;
use super::flow::JoinLabel;
use super::pattern::Mode;
use super::values::RegisterValues;
use crate::graph_builder::keys::hidden;
use crate::ir::{Comparison, Constant, NodeId, Op};
use crate::tuning::thresholds;

thresholds! {
    "build":
    /// In statements and expressions.
    LONGEST_COPIED_FINALLY = 24;
}

pub enum JumpTarget<'a> {
    Labeled { name: &'a Name, end: JoinLabel },
    Switch { end: JoinLabel },
    Loop { names: Vec<&'a Name>, end: JoinLabel, next: JoinLabel },
}

pub enum Enclosing<'a> {
    Target(JumpTarget<'a>),
    /// The exits that wait for a `finally`, and the values from before its `try`.
    Finally(Vec<(WayOut, JoinLabel)>, RegisterValues),
}

#[derive(Clone, Copy, PartialEq)]
pub enum WayOut {
    /// To a label that this many statements enclose.
    Jump(JoinLabel, usize),
    Return,
    Throw,
}

impl<'a> BodyBuilder<'_, 'a> {
    pub fn within(&mut self, target: JumpTarget<'a>, inside: impl FnOnce(&mut Self)) {
        self.enclosing.push(Enclosing::Target(target));
        inside(self);
        self.enclosing.pop();
    }

    pub fn break_to(&mut self, wanted: Option<&Name>) {
        self.jump_to_target(|target| match *target {
            JumpTarget::Labeled { name, end } => (wanted == Some(name)).then_some(end),
            JumpTarget::Switch { end } | JumpTarget::Loop { end, .. } => wanted.is_none().then_some(end),
        });
    }

    pub fn continue_to(&mut self, wanted: Option<&Name>) {
        self.jump_to_target(|target| match target {
            JumpTarget::Loop { names, next, .. } => wanted.is_none_or(|name| names.contains(&name)).then_some(*next),
            JumpTarget::Labeled { .. } | JumpTarget::Switch { .. } => None,
        });
    }

    fn jump_to_target(&mut self, label_of: impl Fn(&JumpTarget) -> Option<JoinLabel>) {
        let exit = self.enclosing.iter().enumerate().rev().find_map(|(depth, enclosing)| match enclosing {
            Enclosing::Target(target) => Some(WayOut::Jump(label_of(target)?, depth)),
            Enclosing::Finally(..) => None,
        });
        self.exit(exit.expect("the front end has found the target"), None);
    }

    pub fn exit(&mut self, exit: WayOut, value: Option<NodeId>) {
        if self.block.is_none() {
            return;
        }
        match (self.detour(exit), exit, value) {
            (Some(label), ..) | (None, WayOut::Jump(label, _), _) => self.jump_carrying(label, value),
            (None, WayOut::Return, Some(value)) => self.leave_function(value),
            (None, WayOut::Throw, Some(value)) => self.terminate(Op::Throw, &[value]),
            (None, WayOut::Return | WayOut::Throw, None) => unreachable!("these exits have a value"),
        }
    }

    /// A throw that a `finally` of the same function meets, perhaps after inlining, is a jump and leaves no trace. So
    /// in a program with `finally`, a new error carries its line itself.
    pub fn throw(&mut self, thrown: &'a Expr) {
        let (value, Position { file, line, .. }) = (self.expr(thrown), self.position);
        if self.facts.of(self.side).has_finally && self.position.is_known() && matches!(thrown.kind, ExprKind::New(..))
        {
            let place = format!("{}:{line}", self.builder.module.sources[file].path.display());
            let place = self.constant(Constant::String(place.as_str().into()));
            self.define(value, hidden("thrownAt"), place);
        }
        self.exit(WayOut::Throw, Some(value));
    }

    /// The `catch` or `finally` that comes first.
    fn detour(&mut self, exit: WayOut) -> Option<JoinLabel> {
        let outside = match exit {
            WayOut::Throw => return self.handler,
            WayOut::Jump(_, depth) => depth,
            WayOut::Return => 0,
        };
        let index =
            outside + self.enclosing[outside..].iter().rposition(|each| matches!(each, Enclosing::Finally(..)))?;
        let Enclosing::Finally(exits, before) = &self.enclosing[index] else { return None };
        if let Some(&(_, label)) = exits.iter().find(|(known, _)| *known == exit) {
            return Some(label);
        }
        let label = self.label_from(before.clone());
        if let Enclosing::Finally(exits, _) = &mut self.enclosing[index] {
            exits.push((exit, label));
        }
        Some(label)
    }

    pub fn leave_function(&mut self, value: NodeId) {
        // What a constructor throws on its way out is past its own handlers.
        let result =
            self.with_handler(None, |body| body.constructs.map_or(value, |class| body.constructed(class, value)));
        self.terminate(Op::Return, &[result]);
    }

    pub fn with_handler<T>(&mut self, handler: Option<JoinLabel>, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.handler, handler);
        let result = inside(self);
        self.handler = outer;
        result
    }

    /// Builds code that ends in a jump to `completed`. Returns its other ways out, each waiting at a label.
    pub fn intercept_exits(
        &mut self,
        completed: JoinLabel,
        inside: impl FnOnce(&mut Self),
    ) -> Vec<(WayOut, JoinLabel)> {
        let thrown = self.label();
        self.enclosing.push(Enclosing::Finally(vec![(WayOut::Throw, thrown)], self.values.clone()));
        self.with_handler(Some(thrown), inside);
        self.jump(completed);
        let Some(Enclosing::Finally(exits, _)) = self.enclosing.pop() else { unreachable!("pushed above") };
        exits
    }

    pub fn attempt(&mut self, attempt: &'a Try) {
        let Some(finally) = &attempt.finally else { return self.try_catch(attempt) };
        let (end, completed, before) = (self.label(), self.label(), self.values.clone());
        let mut exits = self.intercept_exits(completed, |body| body.try_catch(attempt));
        exits.push((WayOut::Jump(end, self.enclosing.len()), completed));

        let mut size = Size(0);
        size.visit_block(finally);
        if size.0 <= LONGEST_COPIED_FINALLY.get() {
            for (exit, label) in exits {
                let value = self.arrive(label);
                self.block(finally);
                self.exit(exit, value);
            }
        } else {
            self.shared_finally(finally, exits, before);
        }
        self.bind(end);
    }

    fn shared_finally(&mut self, finally: &'a Block, exits: Vec<(WayOut, JoinLabel)>, before: RegisterValues) {
        self.values = before;
        let nothing = self.undefined();
        let (choice, start) = (self.register(nothing), self.label());
        let mut taken = Vec::new();
        for (exit, label) in exits {
            let value = self.arrive(label).unwrap_or(nothing);
            if self.block.is_some() {
                let number = self.graph.number(taken.len() as f64);
                self.values.set(choice, number);
                self.jump_with(start, value);
                taken.push((number, exit));
            }
        }
        let (Some(value), Some((_, last))) = (self.arrive(start), taken.pop()) else { return };
        let chosen = self.value_of(choice);
        self.block(finally);
        let go_on = |body: &mut Self, exit| body.exit(exit, (!matches!(exit, WayOut::Jump(..))).then_some(value));
        for (number, exit) in taken {
            let is_chosen = self.emit(Op::Compare(Comparison::Equal), &[chosen, number]);
            self.leave_if(is_chosen, true, |body| go_on(body, exit));
        }
        go_on(self, last);
    }

    fn try_catch(&mut self, attempt: &'a Try) {
        let Some(catch) = &attempt.catch else { return self.block(&attempt.body) };
        let (end, thrown) = (self.label(), self.label());
        self.with_handler(Some(thrown), |body| body.block(&attempt.body));
        self.jump(end);
        if let Some(exception) = self.arrive(thrown) {
            self.enter_scope(&catch.vars);
            catch.parameter.iter().for_each(|parameter| self.destructure(parameter, exception, Mode::Initialize));
            self.block(&catch.body);
        }
        self.bind(end);
    }
}

struct Size(usize);

impl<'a> Visit<'a> for Size {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        self.0 += if matches!(stmt.kind, StmtKind::Try(_)) { LONGEST_COPIED_FINALLY.get() + 1 } else { 1 };
        if self.0 <= LONGEST_COPIED_FINALLY.get() {
            visit::walk_stmt(self, stmt);
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        self.0 += 1;
        visit::walk_expr(self, expr);
    }

    fn visit_class(&mut self, _: &'a Arc<Class>) {
        self.0 += LONGEST_COPIED_FINALLY.get() + 1;
    }
}
