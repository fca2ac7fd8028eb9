//! Statements. The body of every arm and loop gets braces.

use super::Printer;
use super::operator::Precedence;
use crate::ast::*;
use crate::lower::is_renamed;

impl Printer<'_> {
    pub(super) fn block(&mut self, block: &Block) {
        self.braced(|this| this.stmts(&block.body));
    }

    pub(super) fn stmts(&mut self, stmts: &[Stmt]) {
        // A function that linking renamed is printed as a `let`, and so is hoisted here.
        let (hoisted, others): (Vec<_>, Vec<_>) = stmts.iter().partition(
            |stmt| matches!(&stmt.kind, StmtKind::Function(var, function) if is_renamed(self.name(*var), &function.name)),
        );
        for stmt in hoisted.into_iter().chain(others) {
            self.new_line();
            match super::lazy::with_variables_outside(stmt) {
                Some((vars, stmt)) => {
                    vars.into_iter().for_each(|var| self.push(&format!("var {}; ", self.name(var))));
                    self.stmt(&stmt);
                }
                None => self.stmt(stmt),
            }
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Expr(expr) => {
                // A string by itself would be a directive.
                let starts: &[_] = match expr.kind {
                    ExprKind::Literal(Literal::String(_)) => &["\""],
                    _ => &["{", "function ", "class "],
                };
                self.avoiding(starts, |this| this.full_expr(expr));
                self.push(";");
            }
            StmtKind::Declare(declaration) => self.between("", ";", |this| this.declaration(declaration)),
            StmtKind::Function(var, function) => self.function_declaration(*var, function),
            StmtKind::Class(var, class) => self.class_declaration(*var, class),
            StmtKind::Block(block) => self.block(block),
            StmtKind::If { arms, otherwise } => self.arms(arms, otherwise.as_ref()),
            StmtKind::While(test, body) => self.headed("while (", test, body),
            StmtKind::DoWhile(body, test) => {
                self.between("do ", " ", |this| this.block(body));
                self.between("while (", ");", |this| this.full_expr(test));
            }
            StmtKind::For(each) => self.for_loop(each),
            StmtKind::ForEach(each) => self.for_each(each),
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Labeled(label, body) => {
                self.push(label);
                self.between(": ", "", |this| this.stmt(body));
            }
            StmtKind::Break(label) => self.jump("break", label.as_deref()),
            StmtKind::Continue(label) => self.jump("continue", label.as_deref()),
            StmtKind::Return(None) => self.push("return;"),
            StmtKind::Return(Some(value)) => self.between("return ", ";", |this| this.full_expr(value)),
            StmtKind::Throw(value) => self.between("throw ", ";", |this| this.full_expr(value)),
            StmtKind::Try(attempt) => self.attempt(attempt),
        }
    }

    fn declaration(&mut self, declaration: &Declaration) {
        self.push(keyword(declaration.keyword));
        self.separated(&declaration.bindings, ", ", |this, (pattern, value)| this.initialized(pattern, value.as_ref()));
    }

    fn headed(&mut self, open: &str, test: &Expr, body: &Block) {
        self.between(open, ") ", |this| this.full_expr(test));
        self.block(body);
    }

    fn arms(&mut self, arms: &[(Expr, Block)], otherwise: Option<&Block>) {
        self.separated(arms, " else ", |this, (test, body)| this.headed("if (", test, body));
        if let Some(block) = otherwise {
            self.push(if arms.is_empty() { "" } else { " else " });
            self.block(block);
        }
    }

    fn for_loop(&mut self, each: &For) {
        self.push("for (");
        let outer = std::mem::replace(&mut self.in_for_head, true);
        match &each.init {
            Some(init) => self.stmt(init),
            None => self.push(";"),
        }
        self.in_for_head = outer;
        for (part, end) in [(&each.test, ";"), (&each.update, ") ")] {
            if let Some(part) = part {
                self.between(" ", "", |this| this.full_expr(part));
            }
            self.push(end);
        }
        self.block(&each.body);
    }

    fn for_each(&mut self, each: &ForEach) {
        self.push(if each.over == Iteration::AwaitedValues { "for await (" } else { "for (" });
        self.push(each.keyword.map_or("", keyword));
        self.pattern(&each.target);
        self.push(if each.over == Iteration::Keys { " in " } else { " of " });
        self.expr(&each.subject, Precedence::Assignment);
        self.push(") ");
        self.block(&each.body);
    }

    fn switch(&mut self, switch: &Switch) {
        self.between("switch (", ") ", |this| this.full_expr(&switch.subject));
        self.braced(|this| {
            for case in &switch.cases {
                this.new_line();
                match &case.test {
                    Some(test) => this.between("case ", ":", |this| this.full_expr(test)),
                    None => this.push("default:"),
                }
                this.indented(|this| this.stmts(&case.body));
            }
        });
    }

    fn jump(&mut self, keyword: &str, label: Option<&str>) {
        self.between("", ";", |this| this.separated([keyword].into_iter().chain(label), " ", Self::push));
    }

    fn attempt(&mut self, attempt: &Try) {
        self.push("try ");
        self.block(&attempt.body);
        if let Some(catch) = &attempt.catch {
            self.push(" catch ");
            if let Some(parameter) = &catch.parameter {
                self.between("(", ") ", |this| this.pattern(parameter));
            }
            self.block(&catch.body);
        }
        if let Some(block) = &attempt.finally {
            self.push(" finally ");
            self.block(block);
        }
    }
}

fn keyword(keyword: Keyword) -> &'static str {
    match keyword {
        Keyword::Var => "var ",
        Keyword::Let => "let ",
        Keyword::Const => "const ",
    }
}
