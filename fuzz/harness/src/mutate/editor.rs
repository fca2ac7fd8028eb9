//! The state of one round of edits, and the walk that finds a site for each.

use std::sync::Arc;

use cranelift_entity::PrimaryMap;
use fastrand::Rng;
use playc_oracle::Observations;
use playc_syntax::ast::*;
use playc_syntax::visit::{VisitMut, mutable};

use super::graft::Imports;
use super::survey::{Phrase, Sort, Survey};
use super::tree::{bindings, expr, stmt};

/// Which sites an edit takes, and what it does to one. `None` means that it found nothing to do there.
#[derive(Clone, Copy)]
pub enum Mutation {
    Expr(fn(&Mutator, &Expr) -> bool, fn(&mut Mutator, &mut Expr) -> Option<()>),
    /// It gets the list that holds the statement, and the statement's index.
    Stmt(fn(&Mutator, &Stmt) -> bool, fn(&mut Mutator, &mut Vec<Stmt>, usize) -> Option<()>),
}

pub struct Mutator<'a> {
    pub dice: &'a mut Rng,
    pub survey: Survey,
    pub vars: PrimaryMap<VarId, Var>,
    /// Where spliced statements come from.
    pub donor: &'a Program,
    pub imports: Imports,
    scope: NamesInScope,
}

/// What holds at the site that the walk has reached.
#[derive(Default)]
struct NamesInScope {
    /// In the order of their declarations.
    visible: Vec<VarId>,
    in_loop: bool,
    function: Option<FunctionKind>,
    /// The number of the last expression passed.
    here: u32,
}

impl<'a> Mutator<'a> {
    /// Gives the text of `program` after the edits.
    pub fn rewrite(
        program: &Program,
        observations: &Observations,
        donor: &'a Program,
        dice: &'a mut Rng,
        edits: &[Mutation],
    ) -> String {
        let (survey, mut body) = Survey::of(program, observations);
        let (vars, imports) = (program.vars.clone(), Imports::for_program(program));
        let mut editor = Self { dice, survey, vars, donor, imports, scope: NamesInScope::default() };
        for &edit in edits {
            let sites = editor.walk(&mut body, edit, None);
            if sites > 0 {
                let chosen = editor.dice.usize(..sites);
                editor.walk(&mut body, edit, Some(chosen));
            }
        }
        let body = Block { vars: Vec::new(), body: [editor.helpers(), body].concat() };
        playc_syntax::print(&Program { body, vars: editor.vars, sources: program.sources.clone() })
    }

    /// Counts the edit's sites, and applies it to the chosen one.
    fn walk(&mut self, body: &mut Vec<Stmt>, edit: Mutation, chosen: Option<usize>) -> usize {
        let mut walk = MutationWalk { editor: self, edit, chosen, sites: 0 };
        walk.visit_stmts(body);
        walk.sites
    }

    /// A variable in scope, more often one of the latest.
    pub fn variable(&mut self, wanted: impl Fn(Option<Sort>, &Var) -> bool) -> Option<VarId> {
        let fits = |&var: &VarId| wanted(self.survey.sort_of_variable(var), &self.vars[var]);
        let fitting: Vec<_> = self.scope.visible.iter().copied().filter(fits).collect();
        let mut draw = || self.dice.choice(0..fitting.len());
        Some(fitting[draw()?.max(draw()?)])
    }

    /// A copy of an expression that can stand here, more often one from nearby.
    pub fn phrase(&mut self, wanted: impl Fn(Option<Sort>, &Expr) -> bool) -> Option<Expr> {
        let NamesInScope { visible, function, here, .. } = &self.scope;
        let has_class = matches!(function, Some(FunctionKind::Method | FunctionKind::Constructor));
        let fits = |phrase: &&Phrase| {
            wanted(self.survey.sort_of(&phrase.expr), &phrase.expr)
                && (has_class || !phrase.needs_class)
                && phrase.variables.iter().all(|var| visible.contains(var))
        };
        let fitting: Vec<_> = self.survey.phrases.iter().filter(fits).collect();
        let drawn = (0..4).filter_map(|_| self.dice.choice(&fitting));
        drawn.min_by_key(|phrase| phrase.expr.position.line.abs_diff(*here)).map(|phrase| phrase.expr.clone())
    }

    /// A variable or a phrase of this sort; of any but a function for `None`.
    pub fn value(&mut self, sort: Option<Sort>) -> Option<Expr> {
        let fits = |found| if sort.is_some() { found == sort } else { found != Some(Sort::Function) };
        let phrase = self.phrase(|found, _| fits(found));
        let variable = self.variable(|found, _| fits(found)).map(|var| expr(ExprKind::Var(var)));
        if self.dice.u8(..3) == 0 { phrase.or(variable) } else { variable.or(phrase) }
    }

    /// A variable, field or element that seems to hold a number.
    pub fn place(&mut self) -> Option<Expr> {
        let may_be_number = |sort| matches!(sort, None | Some(Sort::Number));
        let member = self.phrase(|sort, expr| may_be_number(sort) && matches!(expr.kind, ExprKind::Member { .. }));
        let variable = self.variable(|sort, var| sort == Some(Sort::Number) && var.kind != VarKind::Const);
        let variable = variable.map(|var| expr(ExprKind::Var(var)));
        if self.dice.bool() { member.or(variable) } else { variable.or(member) }
    }

    pub fn is_in_loop_or_function(&self) -> bool {
        self.scope.in_loop || self.scope.function.is_some()
    }

    pub fn jump(&mut self) -> Option<Stmt> {
        let mut jumps = Vec::new();
        if self.scope.in_loop {
            jumps.extend([StmtKind::Break(None), StmtKind::Continue(None)]);
        }
        if self.scope.function.is_some() {
            jumps.push(StmtKind::Return(self.value(None)));
        }
        self.dice.choice(jumps).map(stmt)
    }
}

/// It does not enter what an edit has made: the survey knows nothing of that, and its lists of `vars` are stale.
struct MutationWalk<'a, 'b> {
    editor: &'a mut Mutator<'b>,
    edit: Mutation,
    chosen: Option<usize>,
    sites: usize,
}

impl MutationWalk<'_, '_> {
    fn is_chosen(&mut self) -> bool {
        self.sites += 1;
        self.chosen == Some(self.sites - 1)
    }

    fn scoped(&mut self, vars: &[VarId], walk: impl FnOnce(&mut Self)) {
        let NamesInScope { ref visible, in_loop, function, .. } = self.editor.scope;
        let outer = visible.len();
        self.editor.scope.visible.extend(vars);
        walk(self);
        let scope = &mut self.editor.scope;
        scope.visible.truncate(outer);
        (scope.in_loop, scope.function) = (in_loop, function);
    }

    fn visit_parts(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::OptionalChain(_) => {}
            ExprKind::Call { callee, arguments, .. } | ExprKind::New(callee, arguments) => {
                if callee.position.is_known() {
                    self.visit_parts(callee);
                }
                arguments.iter_mut().for_each(|argument| self.visit_expr(&mut argument.value));
            }
            _ => mutable::walk_expr(self, expr),
        }
    }
}

impl VisitMut for MutationWalk<'_, '_> {
    fn visit_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        self.scoped(&[], |this| {
            for index in 0..stmts.len() {
                if !stmts[index].position.is_known() {
                    continue;
                }
                if let Mutation::Stmt(takes, apply) = this.edit
                    && takes(this.editor, &stmts[index])
                    && this.is_chosen()
                {
                    apply(this.editor, stmts, index);
                    return;
                }
                this.visit_stmt(&mut stmts[index]);
                this.editor.scope.visible.extend(bindings(&stmts[index]));
            }
        });
    }

    fn visit_stmt(&mut self, stmt: &mut Stmt) {
        let (vars, is_loop) = match &stmt.kind {
            StmtKind::For(each) => (each.init.as_ref().map(bindings).unwrap_or_default(), true),
            StmtKind::ForEach(each) => (each.vars.clone(), true),
            StmtKind::While(..) | StmtKind::DoWhile(..) => (Vec::new(), true),
            _ => (Vec::new(), false),
        };
        self.scoped(&vars, |this| {
            this.editor.scope.in_loop |= is_loop;
            mutable::walk_stmt(this, stmt);
        });
    }

    fn visit_function(&mut self, function: &mut Arc<Function>) {
        self.scoped(&function.vars.clone(), |this| {
            (this.editor.scope.in_loop, this.editor.scope.function) = (false, Some(function.kind));
            mutable::walk_function(this, function);
        });
    }

    /// Only an expression that stands for a value and no more is a site. A callee also gives `this`, a link of a chain
    /// may skip the rest, and a definition takes its name from its place.
    fn visit_expr(&mut self, expr: &mut Expr) {
        if !expr.position.is_known() {
            return;
        }
        self.editor.scope.here = expr.position.line;
        if let Mutation::Expr(takes, apply) = self.edit
            && !matches!(expr.kind, ExprKind::Function(_) | ExprKind::Class(_))
            && !matches!(expr.kind, ExprKind::Global(_) | ExprKind::GlobalLookup(_))
            && takes(self.editor, expr)
            && self.is_chosen()
        {
            apply(self.editor, expr);
            return;
        }
        self.visit_parts(expr);
    }
}
