//! The ways to make a program smaller.
//!
//! An edit walks the tree and asks its [`EditChoice`] at each opportunity whether to take it. It need not keep the
//! program's meaning, or even its validity: [`repair`] mends what it can, and the test decides the rest.

mod calls;
mod classes;
mod detours;
mod expressions;
mod parts;
mod reflection;
mod repair;
mod statements;
mod tree;
mod variables;

use std::ops::Range;

use playc_oracle::{Observations, Observed};
use playc_syntax::ast::{Expr, Literal, Program};
use playc_syntax::visit::{Visit, walk_expr};
use playc_syntax::{Position, print};

pub(super) use tree::weight;
use tree::{TreeNode, TreeWalk};

#[derive(Clone, Copy)]
pub(super) struct TreeEdit {
    make: fn(&mut Program, &mut EditChoice),
    /// Into how many runs the opportunities are first split. Few for an edit that seldom loses the failure.
    pub runs: usize,
}

const fn edit(make: fn(&mut Program, &mut EditChoice), runs: usize) -> TreeEdit {
    TreeEdit { make, runs }
}

const UNUSED: TreeEdit = edit(variables::drop_unused, 1);

/// The coarse ones first: a test costs less as the program shrinks.
pub(super) const EDITS: &[TreeEdit] = &[
    edit(statements::drop_outermost, 2),
    edit(statements::drop_unexecuted, 1),
    edit(statements::drop_inner, 4),
    UNUSED,
    edit(statements::print_sooner, 64),
    UNUSED,
    edit(statements::unwrap, 32),
    edit(classes::drop_members, 2),
    edit(expressions::use_observed_values, 4),
    UNUSED,
    edit(expressions::hoist_operands, 64),
    edit(parts::drop_optional_parts, 16),
    UNUSED,
    edit(variables::inline, 8),
    edit(reflection::use_parameters, 16),
    edit(calls::drop_parameters, 8),
    edit(calls::inline, 16),
    edit(reflection::use_operators, 16),
    edit(reflection::use_plain_members, 16),
    edit(reflection::declare_globals, 16),
    edit(classes::merge_into_parents, 16),
    edit(classes::use_literals, 16),
    edit(variables::merge_assignments, 16),
    edit(variables::forward_assignments, 16),
    edit(expressions::use_trivial_values, 64),
];

/// These open no chances for the others, so they run once, at the end.
pub(super) const FINISHING_EDITS: &[TreeEdit] =
    &[edit(calls::use_arrows, 1), edit(expressions::simplify_constants, 64), edit(variables::rename, 1)];

/// For a program that the others can do no more with.
pub(super) const DETOUR_EDITS: &[TreeEdit] =
    &[edit(detours::lift, 64), edit(detours::print_instead, 64), edit(detours::print_as_effect, 64)];

/// A program to be edited, with what the oracle saw of it.
pub(super) struct EditDraft {
    /// The line of each expression is replaced by its place in `seen`, from 1, which so survives copying and moving.
    program: Program,
    seen: Vec<Option<Observed>>,
}

impl EditDraft {
    pub fn new(program: &Program, observations: &Observations) -> Self {
        struct Collect<'a>(&'a Observations, Vec<Option<Observed>>);
        impl<'a> Visit<'a> for Collect<'a> {
            fn visit_expr(&mut self, expr: &'a Expr) {
                self.1.push(self.0.of(expr).cloned());
                walk_expr(self, expr);
            }
        }
        let mut collect = Collect(observations, vec![Some(Observed::Other)]);
        collect.visit_block(&program.body);
        let (mut program, mut line) = (program.clone(), 0);
        program.each_expr(|expr| {
            line += 1;
            expr.position = Position { line, ..Position::default() };
        });
        Self { program, seen: collect.1 }
    }

    /// The text after taking some opportunities, and how many opportunities were met.
    pub fn edited(&self, edit: TreeEdit, taken: Range<usize>) -> (String, usize) {
        let mut program = self.program.clone();
        let mut choice = EditChoice { seen: &self.seen, taken, met: 0 };
        (edit.make)(&mut program, &mut choice);
        repair::repair(&mut program, &choice);
        (print(&program), choice.met)
    }
}

/// Numbers the opportunities of an edit, and says which to take.
struct EditChoice<'a> {
    seen: &'a [Option<Observed>],
    taken: Range<usize>,
    met: usize,
}

impl EditChoice<'_> {
    fn takes(&mut self) -> bool {
        self.met += 1;
        self.taken.contains(&(self.met - 1))
    }

    /// Each alternative is an opportunity, up to the first that is taken.
    fn pick<T>(&mut self, alternatives: impl IntoIterator<Item = T>) -> Option<T> {
        alternatives.into_iter().find(|_| self.takes())
    }

    fn replace<T>(&mut self, place: &mut T, alternatives: impl IntoIterator<Item = T>) {
        if let Some(chosen) = self.pick(alternatives) {
            *place = chosen;
        }
    }

    fn clear<T>(&mut self, part: &mut Option<T>) {
        part.take_if(|_| self.takes());
    }

    /// Drops items, as long as `least` remain.
    fn thin<T>(&mut self, items: &mut Vec<T>, least: usize) {
        let mut left = items.len();
        items.retain(|_| {
            let dropped = left > least && self.takes();
            left -= usize::from(dropped);
            !dropped
        });
    }

    fn ran(&self, expr: &Expr) -> bool {
        self.seen[expr.position.line as usize].is_some()
    }

    /// The one value that an expression had, or zero if it never ran.
    fn value_of(&self, expr: &Expr) -> Option<Expr> {
        match &self.seen[expr.position.line as usize] {
            Some(Observed::Constant(value)) => Some(tree::literal(value.clone())),
            Some(Observed::Threw | Observed::Other) => None,
            None => Some(tree::literal(Literal::Number(0.0))),
        }
    }
}
