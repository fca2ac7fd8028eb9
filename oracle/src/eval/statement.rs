//! Statements.

use std::ops::ControlFlow;

use playc_syntax::ast::{
    Block, Declaration, Expr, ExprKind, For, ForEach, Iteration, Keyword, Name, Stmt, StmtKind, Switch, Try,
};

use super::iteration::IterationState;
use super::pattern::Write;
use crate::machine::{Abrupt, Eval, Machine};
use crate::model::{Author, Env, PropertyKey, Scope, ScopeRole, Value};
use crate::property::Lookup;

/// How a statement ended, unless it threw.
pub(super) enum Completion<'t> {
    Normal,
    Break(Option<&'t Name>),
    Continue(Option<&'t Name>),
    Return(Value),
}

/// The labels that stand directly before a statement.
type Labels<'l> = &'l [&'l Name];

impl Machine<'_> {
    pub(super) fn block<'t>(&mut self, block: &'t Block, outer: &Env) -> Eval<Completion<'t>> {
        let env = self.block_scope(&block.vars, outer);
        self.hoist_functions(&block.body, &env)?;
        self.statements(&block.body, &env)
    }

    fn hoist_functions(&mut self, statements: &[Stmt], env: &Env) -> Eval<()> {
        for statement in statements {
            if let StmtKind::Function(var, function) = &statement.kind {
                let closure = self.closure(function, env, None)?;
                self.initialize(*var, closure.into(), env);
            }
        }
        Ok(())
    }

    fn statements<'t>(&mut self, statements: &'t [Stmt], env: &Env) -> Eval<Completion<'t>> {
        for statement in statements {
            match self.statement(statement, &[], env)? {
                Completion::Normal => {}
                abrupt => return Ok(abrupt),
            }
        }
        Ok(Completion::Normal)
    }

    fn statement<'t>(&mut self, statement: &'t Stmt, labels: Labels, env: &Env) -> Eval<Completion<'t>> {
        self.spend_steps(1)?;
        self.heap.collect_if_due();
        if env.origin == Author::Program {
            self.record.statements.insert(std::ptr::from_ref(statement).addr());
        }
        match self.execute(statement, labels, env) {
            Err(Abrupt::Return(value)) => Ok(Completion::Return(*value)),
            thrown @ Err(Abrupt::Throw(_)) if env.origin == Author::Program => {
                self.thrown_at.get_or_insert(statement.position);
                thrown
            }
            completion => completion,
        }
    }

    fn execute<'t>(&mut self, statement: &'t Stmt, labels: Labels, env: &Env) -> Eval<Completion<'t>> {
        match &statement.kind {
            StmtKind::Expr(expr) => self.with_value(expr, env, |_, _| Ok(Completion::Normal)),
            StmtKind::Declare(declaration) => self.declare(declaration, env).map(|()| Completion::Normal),
            StmtKind::Function(..) => Ok(Completion::Normal),
            StmtKind::Class(var, class) => {
                let class = self.class(class, None, env)?;
                self.initialize(*var, class.into(), env);
                Ok(Completion::Normal)
            }
            StmtKind::Block(block) => self.block(block, env),
            StmtKind::If { arms, otherwise } => {
                for (test, body) in arms {
                    if self.holds(test, env)? {
                        return self.block(body, env);
                    }
                }
                otherwise.as_ref().map_or(Ok(Completion::Normal), |body| self.block(body, env))
            }
            StmtKind::While(test, body) => self.while_loop(test, body, labels, env),
            StmtKind::DoWhile(body, test) => match self.turn(body, labels, env)? {
                ControlFlow::Break(completion) => Ok(completion),
                ControlFlow::Continue(()) => self.while_loop(test, body, labels, env),
            },
            StmtKind::For(each) => self.for_loop(each, labels, env),
            StmtKind::ForEach(each) => self.for_each(each, labels, env),
            StmtKind::Switch(switch) => self.switch(switch, env),
            StmtKind::Labeled(label, body) => match self.statement(body, &[labels, &[label]].concat(), env)? {
                Completion::Break(Some(target)) if target == label => Ok(Completion::Normal),
                other => Ok(other),
            },
            StmtKind::Break(label) => Ok(Completion::Break(label.as_ref())),
            StmtKind::Continue(label) => Ok(Completion::Continue(label.as_ref())),
            StmtKind::Return(None) => Ok(Completion::Return(Value::Undefined)),
            StmtKind::Return(Some(value)) => self.eval(value, env).map(Completion::Return),
            StmtKind::Throw(value) => {
                let error = self.eval(value, env)?;
                // The library words its errors in its own way, as the operators do.
                if env.origin == Author::Library
                    && matches!(value.kind, ExprKind::New(..))
                    && let Some(error) = error.as_object()
                    && let Some(message) = self.own_value(error, PropertyKey::MESSAGE)
                {
                    self.word_error(error, message);
                }
                Err(Abrupt::Throw(Box::new(error)))
            }
            StmtKind::Try(attempt) => self.attempt(attempt, env),
        }
    }

    pub(super) fn holds(&mut self, test: &Expr, env: &Env) -> Eval<bool> {
        self.with_value(test, env, |_, value| Ok(value.is_truthy()))
    }

    fn declare(&mut self, declaration: &Declaration, env: &Env) -> Eval<()> {
        for (pattern, value) in &declaration.bindings {
            let value = match value {
                Some(value) => self.eval(value, env)?,
                None if declaration.keyword == Keyword::Var => continue,
                None => Value::Undefined,
            };
            self.bind(pattern, value, Write::Initialize, env)?;
        }
        Ok(())
    }

    /// Runs the body of a loop once, and says whether the loop goes on.
    fn turn<'t>(&mut self, body: &'t Block, labels: Labels, env: &Env) -> Eval<ControlFlow<Completion<'t>>> {
        self.spend_steps(1)?;
        Ok(match self.block(body, env)? {
            Completion::Normal | Completion::Continue(None) => ControlFlow::Continue(()),
            Completion::Continue(Some(label)) if labels.contains(&label) => ControlFlow::Continue(()),
            Completion::Break(None) => ControlFlow::Break(Completion::Normal),
            other => ControlFlow::Break(other),
        })
    }

    fn while_loop<'t>(&mut self, test: &Expr, body: &'t Block, labels: Labels, env: &Env) -> Eval<Completion<'t>> {
        while self.holds(test, env)? {
            if let ControlFlow::Break(completion) = self.turn(body, labels, env)? {
                return Ok(completion);
            }
        }
        Ok(Completion::Normal)
    }

    fn for_loop<'t>(&mut self, each: &'t For, labels: Labels, outer: &Env) -> Eval<Completion<'t>> {
        let mut env = self.block_scope(&each.vars, outer);
        if let Some(init) = &each.init {
            self.statement(init, &[], &env)?;
        }
        let mut update = None;
        loop {
            // Only a closure could tell the copy from the original.
            if !each.vars.is_empty() && env.header.is_tracked() {
                let variables = env.variables.borrow().clone();
                env = Scope::child(&mut self.heap, outer, ScopeRole::Block, variables);
            }
            if let Some(update) = update {
                self.eval(update, &env)?;
            }
            if !each.test.as_ref().map_or(Ok(true), |test| self.holds(test, &env))? {
                return Ok(Completion::Normal);
            }
            if let ControlFlow::Break(completion) = self.turn(&each.body, labels, &env)? {
                return Ok(completion);
            }
            update = each.update.as_ref();
        }
    }

    fn for_each<'t>(&mut self, each: &'t ForEach, labels: Labels, outer: &Env) -> Eval<Completion<'t>> {
        let uninitialized = self.block_scope(&each.vars, outer);
        let subject = self.eval(&each.subject, &uninitialized)?;
        let turns = |this: &mut Self, cursor: &mut _| this.turns(each, &subject, cursor, labels, outer);
        match each.over {
            Iteration::Values => return self.iterate(&subject, turns),
            Iteration::AwaitedValues => return self.iterate_awaiting(&subject, turns),
            Iteration::Keys => {}
        }
        let keys = self.call_helper("$keysIn", vec![subject.clone()])?;
        let mut cursor = IterationState::Array(keys.as_object().expect("the keys are in an array").clone(), 0);
        self.turns(each, &subject, &mut cursor, labels, outer)
    }

    fn turns<'t>(
        &mut self,
        each: &'t ForEach,
        subject: &Value,
        cursor: &mut IterationState,
        labels: Labels,
        outer: &Env,
    ) -> Eval<Completion<'t>> {
        let write = if each.keyword.is_some() { Write::Initialize } else { Write::Assign };
        while let Some(item) = self.advance(cursor)? {
            if let (Iteration::Keys, Value::Object(object)) = (each.over, subject) {
                let key = self.key_of(&item)?;
                let is_visited = match self.lookup(object, key)? {
                    Lookup::Found(_) => true,
                    Lookup::Trapped(_) => {
                        self.call_helper("$isStillIn", vec![subject.clone(), item.clone()])?.is_truthy()
                    }
                    Lookup::Absent => false,
                };
                if !is_visited {
                    continue;
                }
            }
            let env = self.block_scope(&each.vars, outer);
            self.bind(&each.target, item, write, &env)?;
            if let ControlFlow::Break(completion) = self.turn(&each.body, labels, &env)? {
                return Ok(completion);
            }
        }
        Ok(Completion::Normal)
    }

    fn switch<'t>(&mut self, switch: &'t Switch, outer: &Env) -> Eval<Completion<'t>> {
        let subject = self.eval(&switch.subject, outer)?;
        let env = self.block_scope(&switch.vars, outer);
        switch.cases.iter().try_for_each(|case| self.hoist_functions(&case.body, &env))?;
        let mut first = switch.cases.iter().position(|case| case.test.is_none());
        for (index, case) in switch.cases.iter().enumerate() {
            if let Some(test) = &case.test
                && self.eval(test, &env)?.strictly_equals(&subject)
            {
                first = Some(index);
                break;
            }
        }
        for case in &switch.cases[first.unwrap_or(switch.cases.len())..] {
            match self.statements(&case.body, &env)? {
                Completion::Normal => {}
                Completion::Break(None) => break,
                other => return Ok(other),
            }
        }
        Ok(Completion::Normal)
    }

    fn attempt<'t>(&mut self, attempt: &'t Try, outer: &Env) -> Eval<Completion<'t>> {
        let pending = match (self.block(&attempt.body, outer), &attempt.catch) {
            (Err(Abrupt::Throw(error)), Some(catch)) => {
                self.thrown_at = None;
                let env = self.block_scope(&catch.vars, outer);
                let bound =
                    catch.parameter.as_ref().map_or(Ok(()), |it| self.bind(it, *error, Write::Initialize, &env));
                bound.and_then(|()| self.block(&catch.body, &env))
            }
            (other, _) => other,
        };
        let (Some(finally), Ok(_) | Err(Abrupt::Throw(_) | Abrupt::Return(_))) = (&attempt.finally, &pending) else {
            return pending;
        };
        let thrown_at = self.thrown_at.take();
        match self.block(finally, outer)? {
            Completion::Normal => {
                self.thrown_at = thrown_at;
                pending
            }
            overriding => Ok(overriding),
        }
    }
}
