//! Small trees, and questions about them.

use std::sync::Arc;

use playc_syntax::Position;
use playc_syntax::ast::*;
use playc_syntax::visit::{self, Visit};

pub fn expr(kind: ExprKind) -> Expr {
    Expr { kind, position: Position::default() }
}

pub fn stmt(kind: StmtKind) -> Stmt {
    Stmt { kind, position: Position::default() }
}

pub fn block(body: Vec<Stmt>) -> Stmt {
    stmt(StmtKind::Block(Block { vars: Vec::new(), body }))
}

pub fn literal(value: Literal) -> Expr {
    expr(ExprKind::Literal(value))
}

pub fn number(value: f64) -> Expr {
    let magnitude = literal(Literal::Number(value.abs()));
    let is_negative = value.is_sign_negative() && !value.is_nan();
    if is_negative { expr(ExprKind::Unary(UnaryOp::Negate, magnitude.into())) } else { magnitude }
}

pub fn binary(left: Expr, op: BinaryOp, right: Expr) -> Expr {
    expr(ExprKind::Binary(left.into(), vec![(op, right)]))
}

/// What an assignment to the expression would write.
pub fn place(target: Expr) -> Option<Place> {
    match target.kind {
        ExprKind::Var(var) => Some(Place::Var(var)),
        ExprKind::Member { object, key, optional: false } => Some(Place::Member(object, key)),
        _ => None,
    }
}

/// The variables that a statement adds to the scope in which it stands.
pub fn bindings(stmt: &Stmt) -> Vec<VarId> {
    fn bind(pattern: &Pattern) -> Vec<VarId> {
        let (elements, rest): (Vec<&Element>, _) = match pattern {
            Pattern::Place(Place::Var(var)) => return vec![*var],
            Pattern::Place(Place::Member(..) | Place::Super(_) | Place::GlobalLookup(_)) => return Vec::new(),
            Pattern::Array { elements, rest } => (elements.iter().flatten().collect(), rest),
            Pattern::Object { properties, rest } => (properties.iter().map(|(_, element)| element).collect(), rest),
        };
        elements.iter().map(|element| &element.pattern).chain(rest.as_deref()).flat_map(bind).collect()
    }
    match &stmt.kind {
        StmtKind::Declare(declaration) => declaration.bindings.iter().flat_map(|(pattern, _)| bind(pattern)).collect(),
        StmtKind::Function(var, _) | StmtKind::Class(var, _) => vec![*var],
        _ => Vec::new(),
    }
}

pub fn is_declaration(stmt: &Stmt) -> bool {
    matches!(stmt.kind, StmtKind::Declare(_) | StmtKind::Function(..) | StmtKind::Class(..))
}

/// The lists of statements that stand directly inside a statement.
pub fn bodies(stmt: &mut Stmt) -> Vec<&mut Vec<Stmt>> {
    let blocks = match &mut stmt.kind {
        StmtKind::Block(body) | StmtKind::While(_, body) | StmtKind::DoWhile(body, _) => vec![body],
        StmtKind::For(each) => vec![&mut each.body],
        StmtKind::ForEach(each) => vec![&mut each.body],
        StmtKind::If { arms, otherwise } => arms.iter_mut().map(|(_, body)| body).chain(otherwise).collect(),
        StmtKind::Try(attempt) => {
            let Try { body, catch, finally } = &mut **attempt;
            [Some(body), catch.as_mut().map(|catch| &mut catch.body), finally.as_mut()].into_iter().flatten().collect()
        }
        StmtKind::Switch(switch) => return switch.cases.iter_mut().map(|case| &mut case.body).collect(),
        StmtKind::Labeled(_, inner) => return bodies(inner),
        _ => Vec::new(),
    };
    blocks.into_iter().map(|block| &mut block.body).collect()
}

/// What ties a piece of a program to its surroundings.
#[derive(Default)]
pub struct Ties {
    used: Vec<VarId>,
    bound: Vec<VarId>,
    /// It may leave by `break`, `continue` or `return`.
    pub jumps: bool,
    /// It declares a `var` for the function around it.
    pub hoists: bool,
    /// It uses `this`, `super`, `new.target` or a private name.
    pub needs_class: bool,
    pub expressions: usize,
    functions: usize,
    loops: usize,
}

impl Ties {
    pub fn of(stmts: &[Stmt]) -> Self {
        let mut ties = Self::default();
        visit::walk_stmts(&mut ties, stmts);
        ties
    }

    pub fn of_expr(expr: &Expr) -> Self {
        let mut ties = Self::default();
        ties.visit_expr(expr);
        ties
    }

    pub fn free_variables(&self) -> Vec<VarId> {
        let mut free: Vec<_> = self.used.iter().copied().filter(|var| !self.bound.contains(var)).collect();
        free.sort_unstable();
        free.dedup();
        free
    }
}

impl<'a> Visit<'a> for Ties {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        let (is_outermost, loops) = (self.functions == 0, self.loops);
        self.bound.extend(bindings(stmt));
        match &stmt.kind {
            StmtKind::Return(_) | StmtKind::Break(Some(_)) | StmtKind::Continue(Some(_)) => self.jumps |= is_outermost,
            StmtKind::Break(None) | StmtKind::Continue(None) => self.jumps |= is_outermost && loops == 0,
            StmtKind::Declare(declaration) => self.hoists |= is_outermost && declaration.keyword == Keyword::Var,
            StmtKind::While(..) | StmtKind::DoWhile(..) | StmtKind::For(_) => self.loops += 1,
            StmtKind::ForEach(each) => {
                self.hoists |= is_outermost && each.keyword == Some(Keyword::Var);
                self.bound.extend(&each.vars);
                self.loops += 1;
            }
            StmtKind::Try(attempt) => self.bound.extend(attempt.catch.iter().flat_map(|catch| &catch.vars)),
            _ => {}
        }
        visit::walk_stmt(self, stmt);
        self.loops = loops;
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        use ExprKind::{HasPrivate, NewTarget, SuperCall, SuperMember, This};
        self.expressions += 1;
        self.needs_class |= matches!(expr.kind, This | NewTarget | SuperMember(_) | SuperCall(_) | HasPrivate(..));
        visit::walk_expr(self, expr);
    }

    fn visit_place(&mut self, place: &'a Place) {
        self.needs_class |= matches!(place, Place::Super(_));
        visit::walk_place(self, place);
    }

    fn visit_key(&mut self, key: &'a Key) {
        self.needs_class |= matches!(key, Key::Private(_));
        visit::walk_key(self, key);
    }

    fn visit_function(&mut self, function: &'a Arc<Function>) {
        let needed_class = self.needs_class;
        self.bound.extend(function.vars.iter().chain(&function.own_name));
        self.functions += 1;
        visit::walk_function(self, function);
        self.functions -= 1;
        if function.kind != FunctionKind::Arrow {
            self.needs_class = needed_class;
        }
    }

    fn visit_class(&mut self, class: &'a Arc<Class>) {
        let needed_class = self.needs_class;
        self.bound.extend(class.own_name);
        visit::walk_class(self, class);
        self.needs_class = needed_class;
    }

    fn visit_var(&mut self, var: &'a VarId) {
        self.used.push(*var);
    }
}
