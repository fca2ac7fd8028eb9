//! Brings code from another tree into the program: a template of `templates.js`, or statements of a donor.
//!
//! Each name that comes in gets a suffix which no name of the program has, so that neither can capture the other's.

use std::sync::{Arc, LazyLock};

use playc_oracle::Observations;
use playc_syntax::Position;
use playc_syntax::ast::*;
use playc_syntax::visit::{self, Visit, VisitMut, mutable};
use rustc_hash::FxHashMap;

use super::constants;
use super::editor::Mutator;
use super::survey::{Sort, Survey};
use super::tree::{self, Ties, bindings, block, number, stmt};

const SUFFIX: &str = "_m";
/// In expressions, with the declarations that it brings along.
const LARGEST_SPLICE: usize = 300;

static TEMPLATES: LazyLock<Program> = LazyLock::new(|| {
    playc_syntax::parse("templates.js".as_ref(), include_str!("templates.js")).expect("the templates are valid")
});

/// What the templates have brought into a program in this round.
pub struct Imports {
    templates: Renaming,
    last_suffix: u64,
}

impl Imports {
    pub fn for_program(program: &Program) -> Self {
        let suffixes = program.vars.values().filter_map(|var| var.name.rsplit_once(SUFFIX)?.1.parse::<u32>().ok());
        let suffix = suffixes.max().map_or(1, |highest| u64::from(highest) + 1);
        Self { templates: Renaming { suffix, vars: FxHashMap::default() }, last_suffix: suffix }
    }
}

#[derive(Default)]
struct Renaming {
    suffix: u64,
    vars: FxHashMap<VarId, VarId>,
}

/// The holes of a template that its user fills.
#[derive(Default)]
pub struct GraftInputs {
    pub value: Option<Expr>,
    pub key: Option<Expr>,
    pub place: Option<Expr>,
    pub body: Vec<Stmt>,
}

impl Mutator<'_> {
    /// A random template of the family. `None` if nothing here can fill one of its holes.
    pub fn template(&mut self, family: &str, given: GraftInputs) -> Option<Stmt> {
        let templates = TEMPLATES.body.body.iter().find_map(|stmt| match &stmt.kind {
            StmtKind::Function(_, function) if function.name.is(family) => Some(&function.body.body),
            _ => None,
        });
        let mut template = self.dice.choice(templates.expect("the family exists"))?.clone();
        let mut holes = FxHashMap::default();
        for var in Ties::of(std::slice::from_ref(&template)).free_variables() {
            let name = &TEMPLATES.vars[var].name;
            if name.starts_with(char::is_uppercase) {
                holes.insert(var, self.fill(name.trim_end_matches(char::is_numeric), &given)?);
            }
        }
        let Self { vars, imports, .. } = self;
        Graft { from: &TEMPLATES, into: vars, renaming: &mut imports.templates, holes }.visit_stmt(&mut template);
        Some(template)
    }

    /// A random template of a family of expressions.
    pub fn expression(&mut self, family: &str, given: GraftInputs) -> Option<Expr> {
        if let StmtKind::Expr(expr) = self.template(family, given)?.kind { Some(expr) } else { None }
    }

    fn fill(&mut self, hole: &str, given: &GraftInputs) -> Option<StmtKind> {
        Some(StmtKind::Expr(match hole {
            "BODY" => return Some(block(given.body.clone()).kind),
            "BREAK" => return Some(StmtKind::Break(None)),
            "JUMP" => return Some(self.jump()?.kind),
            "VALUE" => given.value.clone()?,
            "KEY" => given.key.clone()?,
            "PLACE" => given.place.clone().or_else(|| self.place())?,
            "NUMBER" => self.value_or_constant(Some(Sort::Number)),
            "TEXT" => self.value_or_constant(Some(Sort::Text)),
            "ANY" => self.value_or_constant(None),
            "OBJECT" => self.value(Some(Sort::Object))?,
            "CALL" => self.phrase(|_, expr| matches!(expr.kind, ExprKind::Call { .. }))?,
            "EDGE" => number(constants::edge(self.dice)),
            "SMALL" => number(constants::small(self.dice)),
            "SIZE" => number(constants::size(self.dice)),
            "PRIMITIVE" => constants::primitive(self.dice),
            "NEAR" => {
                let value = self.survey.fact(given.value.as_ref()?.position).and_then(|fact| fact.value);
                number(constants::neighbour(self.dice, value.unwrap_or_default()))
            }
            _ => unreachable!("`{hole}` is no kind of hole"),
        }))
    }

    pub fn value_or_constant(&mut self, sort: Option<Sort>) -> Expr {
        self.value(sort).unwrap_or_else(|| match sort {
            Some(Sort::Text) => constants::text(self.dice),
            _ => number(constants::small(self.dice)),
        })
    }

    /// The declarations of the helpers that the templates so far have used.
    pub fn helpers(&mut self) -> Vec<Stmt> {
        let renaming = &mut self.imports.templates;
        let is_used = |stmt: &&Stmt| bindings(stmt).iter().any(|var| renaming.vars.contains_key(var));
        let mut helpers = TEMPLATES.body.body.iter().filter(is_used).cloned().collect();
        Graft { from: &TEMPLATES, into: &mut self.vars, renaming, holes: FxHashMap::default() }
            .visit_stmts(&mut helpers);
        helpers
    }

    /// A block with a few of the donor's statements. Numbers that they do not declare come from the program. So do
    /// other values, unless the donor's top level has a declaration to bring along.
    pub fn splice(&mut self) -> Option<Stmt> {
        let (survey, top_level) = Survey::of(self.donor, &Observations::default());
        let mut runs = GraftRuns(Vec::new());
        runs.visit_stmts(&top_level);
        let run = self.dice.choice(runs.0)?;
        let start = self.dice.usize(..run.len());
        let run = &run[start..run.len().min(start + self.dice.usize(1..=4))];

        let (mut brought, mut bridged) = (Vec::<usize>::new(), Vec::new());
        let mut body = loop {
            let body: Vec<_> = brought.iter().map(|&index| &top_level[index]).chain(run).cloned().collect();
            let ties = Ties::of(&body);
            if ties.jumps || ties.needs_class || ties.expressions > LARGEST_SPLICE {
                return None;
            }
            let Some(var) = ties.free_variables().into_iter().find(|var| !bridged.contains(var)) else { break body };
            match top_level.iter().position(|stmt| bindings(stmt).contains(&var)) {
                Some(index) if survey.sort_of_variable(var) != Some(Sort::Number) => brought.push(index),
                _ => bridged.push(var),
            }
            brought.sort_unstable();
        };

        self.imports.last_suffix += 1;
        let mut renaming = Renaming { suffix: self.imports.last_suffix, ..Renaming::default() };
        let bridged: Vec<_> = Ties::of(&body).free_variables();
        Graft { from: self.donor, into: &mut self.vars, renaming: &mut renaming, holes: FxHashMap::default() }
            .visit_stmts(&mut body);
        let bridges = bridged.into_iter().map(|var| {
            let value = self.value_or_constant(survey.sort_of_variable(var).or(Some(Sort::Number)));
            let bindings = vec![(Pattern::Place(Place::Var(renaming.vars[&var])), Some(value))];
            stmt(StmtKind::Declare(Declaration { keyword: Keyword::Let, bindings }))
        });
        Some(block(bridges.chain(body).collect()))
    }
}

/// Every list of statements that is not empty, once for each statement in it.
struct GraftRuns<'a>(Vec<&'a [Stmt]>);

impl<'a> Visit<'a> for GraftRuns<'a> {
    fn visit_stmts(&mut self, stmts: &'a Vec<Stmt>) {
        self.0.extend(std::iter::repeat_n(&stmts[..], stmts.len()));
        visit::walk_stmts(self, stmts);
    }
}

struct Graft<'a> {
    from: &'a Program,
    into: &'a mut cranelift_entity::PrimaryMap<VarId, Var>,
    renaming: &'a mut Renaming,
    /// A hole for an expression holds that expression as a statement.
    holes: FxHashMap<VarId, StmtKind>,
}

impl Graft<'_> {
    fn filling(&self, expr: &Expr) -> Option<StmtKind> {
        if let ExprKind::Var(var) = expr.kind { self.holes.get(&var).cloned() } else { None }
    }
}

impl VisitMut for Graft<'_> {
    fn visit_stmt(&mut self, stmt: &mut Stmt) {
        stmt.position = Position::default();
        match &mut stmt.kind {
            StmtKind::Expr(expr) if let Some(filling) = self.filling(expr) => return stmt.kind = filling,
            StmtKind::Function(var, _) | StmtKind::Class(var, _) => self.visit_var(var),
            _ => {}
        }
        mutable::walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &mut Expr) {
        expr.position = Position::default();
        match self.filling(expr) {
            Some(StmtKind::Expr(filling)) => *expr = filling,
            _ => mutable::walk_expr(self, expr),
        }
    }

    fn visit_place(&mut self, place: &mut Place) {
        if let Place::Var(var) = place
            && let Some(StmtKind::Expr(filling)) = self.holes.get(var)
        {
            *place = tree::place(filling.clone()).expect("only a PLACE is assigned to");
        } else {
            mutable::walk_place(self, place);
        }
    }

    fn visit_function(&mut self, function: &mut Arc<Function>) {
        Arc::make_mut(function).own_name.iter_mut().for_each(|var| self.visit_var(var));
        // This one name must stay, since it is what declares the variable.
        if let Some(var) = function.arguments {
            self.renaming.vars.insert(var, self.into.push(self.from.vars[var].clone()));
        }
        mutable::walk_function(self, function);
    }

    fn visit_class(&mut self, class: &mut Arc<Class>) {
        Arc::make_mut(class).own_name.iter_mut().for_each(|var| self.visit_var(var));
        mutable::walk_class(self, class);
    }

    fn visit_var(&mut self, var: &mut VarId) {
        let (Renaming { suffix, vars }, foreign) = (&mut *self.renaming, &self.from.vars[*var]);
        let name = || format!("{}{SUFFIX}{suffix}", foreign.name).into();
        *var = *vars.entry(*var).or_insert_with(|| self.into.push(Var { name: name(), ..foreign.clone() }));
    }
}
