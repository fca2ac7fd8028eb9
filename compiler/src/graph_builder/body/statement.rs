//! Statements, apart from loops and `try`.

use playc_syntax::ast::*;

use super::BodyBuilder;
use super::exits::{JumpTarget, WayOut};
use super::flow::JoinLabel;
use super::pattern::Mode;
use crate::graph_builder::analysis::{RoutineId, Storage};

impl<'a> BodyBuilder<'_, 'a> {
    pub fn block(&mut self, block: &'a Block) {
        if self.block.is_some() {
            self.enter_scope(&block.vars);
            self.hoist(&block.body);
            self.statements(&block.body);
        }
    }

    fn hoist(&mut self, stmts: &'a [Stmt]) {
        for stmt in stmts {
            if let StmtKind::Function(var, function) = &stmt.kind {
                self.at(stmt.position, |body| body.declare_function(*var, function));
            }
        }
    }

    /// A static function gets an object only if something needs one.
    fn declare_function(&mut self, var: VarId, function: &'a Function) {
        let code = RoutineId::Function(self.side, function.id);
        if self.variable(var).storage == Storage::Constant {
            self.builder.function(code);
        } else {
            let closure = self.closure(code);
            self.initialize(var, closure);
        }
    }

    fn statements(&mut self, stmts: &'a [Stmt]) {
        stmts.iter().for_each(|stmt| self.statement(stmt, Vec::new()));
    }

    /// `names` are the labels that stand directly before it.
    pub fn statement(&mut self, stmt: &'a Stmt, names: Vec<&'a Name>) {
        if self.block.is_some() {
            self.at(stmt.position, |body| body.reached_statement(stmt, names));
        }
    }

    fn reached_statement(&mut self, stmt: &'a Stmt, mut names: Vec<&'a Name>) {
        match &stmt.kind {
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::Declare(declaration) => self.declaration(declaration),
            StmtKind::Function(..) => {}
            StmtKind::Class(var, class) => {
                let class = self.class(class);
                self.initialize(*var, class);
            }
            StmtKind::Block(block) => self.block(block),
            StmtKind::If { arms, otherwise } => self.if_chain(arms, otherwise.as_ref()),
            StmtKind::While(test, body) => self.while_loop(stmt, names, Some(test), body, None),
            StmtKind::DoWhile(body, test) => self.do_while(stmt, names, body, test),
            StmtKind::For(each) => {
                self.enter_scope(&each.vars);
                each.init.iter().for_each(|init| self.statement(init, Vec::new()));
                self.renew_cells(&each.vars);
                self.while_loop(stmt, names, each.test.as_ref(), &each.body, Some(each));
            }
            StmtKind::ForEach(each) => self.for_each(stmt, names, each),
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Labeled(name, inner) => {
                let end = self.label();
                names.push(name);
                self.within(JumpTarget::Labeled { name, end }, |body| body.statement(inner, names));
                self.bind(end);
            }
            StmtKind::Break(name) => self.break_to(name.as_ref()),
            StmtKind::Continue(name) => self.continue_to(name.as_ref()),
            StmtKind::Return(value) => {
                let value = self.expr_or_undefined(value.as_ref());
                self.exit(WayOut::Return, Some(value));
            }
            StmtKind::Throw(value) => self.throw(value),
            StmtKind::Try(attempt) => self.attempt(attempt),
        }
    }

    fn declaration(&mut self, declaration: &'a Declaration) {
        for binding in &declaration.bindings {
            match binding {
                (_, None) if declaration.keyword == Keyword::Var => {}
                (Pattern::Place(Place::Var(var)), Some(Expr { kind: ExprKind::Function(function), .. })) => {
                    self.declare_function(*var, function);
                }
                (pattern, Some(value)) => _ = self.assign_from(pattern, value, Mode::Initialize, false),
                (pattern, None) => {
                    let nothing = self.undefined();
                    self.destructure(pattern, nothing, Mode::Initialize);
                }
            }
        }
    }

    fn if_chain(&mut self, arms: &'a [(Expr, Block)], otherwise: Option<&'a Block>) {
        let end = self.label();
        for (test, block) in arms {
            let next = self.label();
            self.test(test, false, next);
            self.block(block);
            self.jump(end);
            self.bind(next);
        }
        otherwise.into_iter().for_each(|block| self.block(block));
        self.bind(end);
    }

    fn switch(&mut self, switch: &'a Switch) {
        let subject = self.expr(&switch.subject);
        self.enter_scope(&switch.vars);
        switch.cases.iter().for_each(|case| self.hoist(&case.body));
        let end = self.label();
        let starts: Vec<JoinLabel> = switch.cases.iter().map(|_| self.label()).collect();
        let mut default = end;
        for (case, &start) in switch.cases.iter().zip(&starts) {
            let Some(test) = &case.test else {
                default = start;
                continue;
            };
            let candidate = self.expr(test);
            let matches = self.at(test.position, |body| body.strict_equal(subject, candidate));
            self.jump_if(matches, true, start);
        }
        self.jump(default);
        self.within(JumpTarget::Switch { end }, |body| {
            for (case, start) in switch.cases.iter().zip(starts) {
                body.bind(start);
                body.statements(&case.body);
            }
        });
        self.bind(end);
    }
}
