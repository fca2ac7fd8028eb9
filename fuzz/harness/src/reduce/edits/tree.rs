//! Walking the tree with a closure, and making and recognizing small trees.

use std::sync::Arc;

use playc_syntax::Position;
use playc_syntax::ast::*;
use playc_syntax::visit::{VisitMut, mutable};

pub(super) enum TreeNode<'a> {
    Stmts(&'a mut Vec<Stmt>),
    Stmt(&'a mut Stmt),
    Expr(&'a mut Expr),
    Pattern(&'a mut Pattern),
    Function(&'a mut Function),
    Class(&'a mut Class),
    /// A variable that is read, written, or bound by a pattern.
    Var(&'a mut VarId),
}

pub(super) trait TreeWalk {
    fn accept(&mut self, visitor: &mut impl VisitMut);

    /// Shows each node before those inside it.
    fn walk(&mut self, visit: impl FnMut(TreeNode)) {
        self.accept(&mut Walker(visit));
    }

    fn each_list(&mut self, mut visit: impl FnMut(&mut Vec<Stmt>)) {
        self.walk(|node| {
            if let TreeNode::Stmts(stmts) = node {
                visit(stmts);
            }
        });
    }

    fn each_expr(&mut self, mut visit: impl FnMut(&mut Expr)) {
        self.walk(|node| {
            if let TreeNode::Expr(expr) = node {
                visit(expr);
            }
        });
    }

    fn each_class(&mut self, mut visit: impl FnMut(&mut Class)) {
        self.walk(|node| {
            if let TreeNode::Class(class) = node {
                visit(class);
            }
        });
    }

    fn each_var(&mut self, mut visit: impl FnMut(&mut VarId)) {
        self.walk(|node| {
            if let TreeNode::Var(var) = node {
                visit(var);
            }
        });
    }

    /// Replaces expressions, and does not look into what replaces them.
    fn substitute(&mut self, replacement: impl FnMut(&Expr) -> Option<Expr>) {
        struct Substitute<F>(F);
        impl<F: FnMut(&Expr) -> Option<Expr>> VisitMut for Substitute<F> {
            fn visit_expr(&mut self, expr: &mut Expr) {
                match self.0(expr) {
                    Some(new) => *expr = new,
                    None => mutable::walk_expr(self, expr),
                }
            }
        }
        self.accept(&mut Substitute(replacement));
    }

    /// Its outermost expressions, apart from those in inner statements and functions.
    fn outer_exprs(&mut self) -> Vec<Expr> {
        let mut outer = Outer(Vec::new());
        self.accept(&mut outer);
        outer.0
    }
}

impl TreeWalk for Program {
    fn accept(&mut self, visitor: &mut impl VisitMut) {
        visitor.visit_block(&mut self.body);
    }
}

impl TreeWalk for Vec<Stmt> {
    fn accept(&mut self, visitor: &mut impl VisitMut) {
        visitor.visit_stmts(self);
    }
}

impl TreeWalk for Stmt {
    fn accept(&mut self, visitor: &mut impl VisitMut) {
        visitor.visit_stmt(self);
    }
}

impl TreeWalk for Expr {
    fn accept(&mut self, visitor: &mut impl VisitMut) {
        visitor.visit_expr(self);
    }
}

impl TreeWalk for Pattern {
    fn accept(&mut self, visitor: &mut impl VisitMut) {
        visitor.visit_pattern(self);
    }
}

struct Walker<F>(F);

impl<F: FnMut(TreeNode)> VisitMut for Walker<F> {
    fn visit_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        self.0(TreeNode::Stmts(stmts));
        mutable::walk_stmts(self, stmts);
    }

    fn visit_stmt(&mut self, stmt: &mut Stmt) {
        self.0(TreeNode::Stmt(stmt));
        mutable::walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &mut Expr) {
        self.0(TreeNode::Expr(expr));
        mutable::walk_expr(self, expr);
    }

    fn visit_pattern(&mut self, pattern: &mut Pattern) {
        self.0(TreeNode::Pattern(pattern));
        mutable::walk_pattern(self, pattern);
    }

    fn visit_function(&mut self, function: &mut Arc<Function>) {
        self.0(TreeNode::Function(Arc::make_mut(function)));
        mutable::walk_function(self, function);
    }

    fn visit_class(&mut self, class: &mut Arc<Class>) {
        self.0(TreeNode::Class(Arc::make_mut(class)));
        mutable::walk_class(self, class);
    }

    fn visit_var(&mut self, var: &mut VarId) {
        self.0(TreeNode::Var(var));
    }
}

struct Outer(Vec<Expr>);

impl VisitMut for Outer {
    fn visit_stmts(&mut self, _: &mut Vec<Stmt>) {}

    fn visit_function(&mut self, _: &mut Arc<Function>) {}

    fn visit_expr(&mut self, expr: &mut Expr) {
        self.0.push(expr.clone());
    }
}

pub(super) fn operands(expr: &mut Expr) -> Vec<Expr> {
    let mut outer = Outer(Vec::new());
    mutable::walk_expr(&mut outer, expr);
    outer.0
}

/// How much there is to read. A short constant weighs less than any other expression.
pub(in crate::reduce) fn weight(program: &Program) -> usize {
    let mut weight = 0isize;
    program.clone().walk(|node| {
        weight += match node {
            TreeNode::Expr(Expr { kind: ExprKind::Literal(Literal::String(text)), .. }) => 1 + text.len() as isize / 8,
            TreeNode::Expr(expr @ Expr { kind: ExprKind::Unary(..), .. }) if is_constant(expr) => 0,
            TreeNode::Expr(expr) if is_constant(expr) => 1,
            TreeNode::Expr(Expr { kind: ExprKind::Binary(_, rest), .. }) => 2 * rest.len() as isize,
            TreeNode::Expr(_)
            | TreeNode::Pattern(_)
            | TreeNode::Function(_)
            | TreeNode::Class(_)
            | TreeNode::Stmt(_) => 2,
            TreeNode::Stmts(_) | TreeNode::Var(_) => 0,
        }
    });
    weight as usize
}

pub(super) fn expr(kind: ExprKind) -> Expr {
    Expr { kind, position: Position::default() }
}

pub(super) fn stmt(kind: StmtKind) -> Stmt {
    Stmt { kind, position: Position::default() }
}

pub(super) fn literal(value: Literal) -> Expr {
    expr(ExprKind::Literal(value))
}

pub(super) fn number(value: f64) -> Expr {
    literal(Literal::Number(value))
}

pub(super) fn declare(keyword: Keyword, pattern: Pattern, value: Expr) -> Stmt {
    stmt(StmtKind::Declare(Declaration { keyword, bindings: vec![(pattern, Some(value))] }))
}

pub(super) fn member(object: Expr, key: Key) -> Expr {
    expr(ExprKind::Member { object: Box::new(object), key, optional: false })
}

pub(super) fn is_constant(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Unary(UnaryOp::Negate, operand) => matches!(operand.kind, ExprKind::Literal(Literal::Number(_))),
        other => matches!(other, ExprKind::Literal(_)),
    }
}

/// Whether it names something of the library, such as `Math.abs`.
pub(super) fn is_builtin(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Member { object, key: Key::Named(_), .. } => is_builtin(object),
        _ => global_name(expr).is_some(),
    }
}

pub(super) fn global_name(expr: &Expr) -> Option<&str> {
    if let ExprKind::Global(name) | ExprKind::GlobalLookup(name) = &expr.kind { Some(name) } else { None }
}

pub(super) fn is_print(expr: &Expr) -> bool {
    let ExprKind::Call { callee, .. } = &expr.kind else { return false };
    let root = if let ExprKind::Member { object, .. } = &callee.kind { object } else { callee };
    matches!(global_name(root), Some("console" | "println"))
}

pub(super) fn variable(pattern: &Pattern) -> Option<VarId> {
    if let Pattern::Place(Place::Var(var)) = pattern { Some(*var) } else { None }
}

/// The value of a function whose body is one `return`.
pub(super) fn returned_value(function: &Function) -> Option<&Expr> {
    if let [Stmt { kind: StmtKind::Return(value), .. }] = &function.body.body[..] { value.as_ref() } else { None }
}
