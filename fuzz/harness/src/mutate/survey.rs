//! What is known of a program's parts: whether each ran, and what sort of value it stands for.
//!
//! Printing ignores positions, so a surveyed tree carries in each position the number of that node's [`RunFact`]. The
//! number follows the node through copies and moves. A node that an edit made has none.

use playc_oracle::{Observations, Observed};
use playc_syntax::ast::*;
use playc_syntax::visit::{self, Visit, VisitMut, mutable};
use playc_syntax::{JsString, Position};
use rustc_hash::FxHashMap;

use super::tree::Ties;

/// In expressions.
const LONGEST_PHRASE: usize = 8;

/// A guess. A wrong one costs only a mutant that throws or computes NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Number,
    Text,
    Truth,
    Object,
    Function,
}

#[derive(Clone, Copy, Default)]
pub struct RunFact {
    /// Of a statement: whether any expression in it did.
    pub ran: bool,
    /// The number that it always gave.
    pub value: Option<f64>,
    sort: Option<Sort>,
}

/// A short expression that ran, and that can stand wherever its variables are in scope.
pub struct Phrase {
    pub expr: Expr,
    pub variables: Vec<VarId>,
    pub needs_class: bool,
}

#[derive(Default)]
pub struct Survey {
    facts: Vec<RunFact>,
    sorts: FxHashMap<VarId, Sort>,
    pub phrases: Vec<Phrase>,
    /// The names of the properties that the program reads.
    pub keys: Vec<JsString>,
}

impl Survey {
    /// Gives a numbered copy of the program's statements too.
    pub fn of(program: &Program, observations: &Observations) -> (Self, Vec<Stmt>) {
        let mut reader = Reader { observations, seen: Vec::new() };
        reader.visit_block(&program.body);
        let mut surveyor = Surveyor { survey: Self::default(), seen: reader.seen.into_iter(), evaluated: 0 };
        let mut body = program.body.body.clone();
        surveyor.visit_stmts(&mut body);
        (surveyor.survey, body)
    }

    pub fn fact(&self, position: Position) -> Option<RunFact> {
        position.is_known().then(|| self.facts[position.line as usize - 1])
    }

    pub fn sort_of(&self, expr: &Expr) -> Option<Sort> {
        let of_variable = if let ExprKind::Var(var) = expr.kind { self.sort_of_variable(var) } else { None };
        self.fact(expr.position)?.sort.or(of_variable)
    }

    pub fn sort_of_variable(&self, var: VarId) -> Option<Sort> {
        self.sorts.get(&var).copied()
    }

    fn number(&mut self, fact: RunFact) -> Position {
        self.facts.push(fact);
        Position { line: self.facts.len() as u32, ..Position::default() }
    }

    /// The first guess about an expression or a variable stands.
    fn guess(&mut self, expr: &Expr, sort: Sort) {
        let sort = *self.facts[expr.position.line as usize - 1].sort.get_or_insert(sort);
        if let ExprKind::Var(var) = expr.kind {
            self.sorts.entry(var).or_insert(sort);
        }
    }

    /// Guesses what the operands are from their use, and gives a guess for the whole.
    fn infer(&mut self, expr: &Expr) -> Option<Sort> {
        use BinaryOp::*;
        match &expr.kind {
            ExprKind::Binary(first, rest) => {
                let operands = || std::iter::once(&**first).chain(rest.iter().map(|(_, operand)| operand));
                let has = |sort| operands().any(|operand| self.sort_of(operand) == Some(sort));
                let (operand, result) = match rest.last()?.0 {
                    Add if has(Sort::Text) => return Some(Sort::Text),
                    In | InstanceOf => return Some(Sort::Truth),
                    LooseEqual | LooseNotEqual | StrictEqual | StrictNotEqual if !has(Sort::Number) => {
                        return Some(Sort::Truth);
                    }
                    LooseEqual | LooseNotEqual | StrictEqual | StrictNotEqual => (Sort::Number, Sort::Truth),
                    Less | LessEqual | Greater | GreaterEqual => (Sort::Number, Sort::Truth),
                    _ => (Sort::Number, Sort::Number),
                };
                operands().for_each(|each| self.guess(each, operand));
                Some(result)
            }
            ExprKind::Member { object, key, .. } => {
                self.guess(object, Sort::Object);
                match key {
                    Key::Computed(index) => self.guess(index, Sort::Number),
                    Key::Named(name) if !matches!(object.kind, ExprKind::Global(_)) => self.keys.push(name.clone()),
                    _ => {}
                }
                None
            }
            ExprKind::Call { callee, .. } => {
                self.guess(callee, Sort::Function);
                None
            }
            ExprKind::Unary(UnaryOp::Negate | UnaryOp::BitNot, operand) => {
                self.guess(operand, Sort::Number);
                Some(Sort::Number)
            }
            ExprKind::Assign(_, value) | ExprKind::CompoundAssign(_, _, value) => self.sort_of(value),
            ExprKind::Conditional(parts) => self.sort_of(&parts[1]).or(self.sort_of(&parts[2])),
            ExprKind::Update { .. } | ExprKind::Literal(Literal::Number(_)) => Some(Sort::Number),
            ExprKind::Template(..) | ExprKind::Literal(Literal::String(_)) => Some(Sort::Text),
            ExprKind::Unary(UnaryOp::Not, _) | ExprKind::Literal(Literal::Boolean(_)) => Some(Sort::Truth),
            ExprKind::Array(_) | ExprKind::Object(_) | ExprKind::New(..) => Some(Sort::Object),
            ExprKind::Function(_) | ExprKind::Class(_) => Some(Sort::Function),
            _ => None,
        }
    }

    fn note_phrase(&mut self, expr: &Expr) {
        let is_plain = matches!(expr.kind, ExprKind::Member { .. } | ExprKind::Call { .. } | ExprKind::Binary(..))
            && !is_optional_link(expr);
        let Some(ties) = is_plain.then(|| Ties::of_expr(expr)) else { return };
        let (variables, needs_class) = (ties.free_variables(), ties.needs_class);
        if ties.expressions <= LONGEST_PHRASE && (needs_class || !variables.is_empty()) {
            self.phrases.push(Phrase { expr: expr.clone(), variables, needs_class });
        }
    }
}

/// Whether it has a meaning only inside its optional chain.
fn is_optional_link(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Member { object: inner, optional, .. } | ExprKind::Call { callee: inner, optional, .. } => {
            *optional || is_optional_link(inner)
        }
        _ => false,
    }
}

/// The oracle knows expressions by their addresses, which a copy does not share. It shares their order.
struct Reader<'a> {
    observations: &'a Observations,
    seen: Vec<RunFact>,
}

impl Visit<'_> for Reader<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let observed = self.observations.of(expr);
        let (sort, value) = match observed {
            Some(Observed::Constant(Literal::Number(value))) => (Some(Sort::Number), Some(*value)),
            Some(Observed::Constant(Literal::String(_))) => (Some(Sort::Text), None),
            Some(Observed::Constant(Literal::Boolean(_))) => (Some(Sort::Truth), None),
            _ => (None, None),
        };
        self.seen.push(RunFact { ran: observed.is_some(), value, sort });
        visit::walk_expr(self, expr);
    }
}

struct Surveyor {
    survey: Survey,
    seen: std::vec::IntoIter<RunFact>,
    /// How many of the expressions so far ran.
    evaluated: usize,
}

impl VisitMut for Surveyor {
    fn visit_stmt(&mut self, stmt: &mut Stmt) {
        let before = self.evaluated;
        mutable::walk_stmt(self, stmt);
        stmt.position = self.survey.number(RunFact { ran: self.evaluated > before, ..RunFact::default() });
        let StmtKind::Declare(declaration) = &stmt.kind else { return };
        for (pattern, value) in &declaration.bindings {
            if let (Pattern::Place(Place::Var(var)), Some(value)) = (pattern, value) {
                let sort = self.survey.sort_of(value);
                self.survey.sorts.extend(sort.map(|sort| (*var, sort)));
            }
        }
    }

    fn visit_expr(&mut self, expr: &mut Expr) {
        let fact = self.seen.next().expect("the copy has as many expressions");
        self.evaluated += usize::from(fact.ran);
        expr.position = self.survey.number(fact);
        mutable::walk_expr(self, expr);
        if let Some(sort) = self.survey.infer(expr).or(fact.sort) {
            self.survey.guess(expr, sort);
        }
        if fact.ran {
            self.survey.note_phrase(expr);
        }
    }
}
