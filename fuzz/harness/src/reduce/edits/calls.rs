//! Edits of functions together with their calls.

use std::mem::take;
use std::sync::Arc;

use playc_syntax::JsString;
use playc_syntax::ast::*;
use playc_syntax::visit::{VisitMut, mutable};
use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{declare, expr, literal, returned_value, variable};
use super::variables::mentions;
use super::{EditChoice, TreeNode, TreeWalk};

/// A guess at what each callee is: a method is known by its name alone.
#[derive(Default)]
struct FunctionDefinitions {
    variables: FxHashMap<VarId, Arc<Function>>,
    methods: FxHashMap<JsString, Arc<Function>>,
}

impl FunctionDefinitions {
    fn of(program: &mut Program) -> Self {
        let mut found = Self::default();
        program.walk(|node| match node {
            TreeNode::Stmt(stmt) => found.add_variables(&stmt.kind),
            TreeNode::Class(class) => {
                found.methods.extend(class.members.iter().filter_map(|member| match &member.kind {
                    MemberKind::Method(Key::Named(name), function) => Some((name.clone(), function.clone())),
                    _ => None,
                }));
            }
            TreeNode::Expr(Expr { kind: ExprKind::Object(properties), .. }) => {
                found.methods.extend(properties.iter().filter_map(|property| match property {
                    Property::Value(Key::Named(name), value) => Some((name.clone(), as_function(value)?.clone())),
                    _ => None,
                }));
            }
            _ => {}
        });
        found
    }

    fn add_variables(&mut self, stmt: &StmtKind) {
        match stmt {
            StmtKind::Function(var, function) => self.variables.extend([(*var, function.clone())]),
            StmtKind::Class(var, class) => self.variables.extend(class.constructor.clone().map(|it| (*var, it))),
            StmtKind::Declare(declaration) => {
                self.variables.extend(
                    declaration.bindings.iter().filter_map(|(pattern, value)| {
                        Some((variable(pattern)?, as_function(value.as_ref()?)?.clone()))
                    }),
                );
            }
            _ => {}
        }
    }

    fn find<'a>(&'a self, callee: &'a Expr) -> Option<&'a Arc<Function>> {
        match &callee.kind {
            ExprKind::Var(var) => self.variables.get(var),
            ExprKind::Member { key: Key::Named(name), .. } => self.methods.get(name),
            _ => as_function(callee),
        }
    }
}

fn as_function(expr: &Expr) -> Option<&Arc<Function>> {
    if let ExprKind::Function(function) = &expr.kind { Some(function) } else { None }
}

fn retain_by_index<T>(items: &mut Vec<T>, mut keep: impl FnMut(usize) -> bool) {
    let mut indices = 0..;
    items.retain(|_| indices.next().is_some_and(&mut keep));
}

pub(super) fn drop_parameters(program: &mut Program, choice: &mut EditChoice) {
    let definitions = FunctionDefinitions::of(program);
    let mut dropped = FxHashSet::default();
    program.walk(|node| {
        if let TreeNode::Function(Function { id, parameters, .. }) = node {
            retain_by_index(parameters, |index| !(choice.takes() && dropped.insert((*id, index))));
        }
    });
    program.each_expr(|expr| {
        if let ExprKind::Call { callee, arguments, .. } | ExprKind::New(callee, arguments) = &mut expr.kind
            && let Some(function) = definitions.find(callee)
        {
            retain_by_index(arguments, |index| !dropped.contains(&(function.id, index)));
        }
    });
}

/// Puts a function's body in the place of a call, and drops the function if that was its only use.
pub(super) fn inline(program: &mut Program, choice: &mut EditChoice) {
    let definitions = FunctionDefinitions::of(program);
    let mut inliner =
        CallExpander { definitions: &definitions, choice, before: Vec::new(), inlined: FxHashSet::default() };
    program.accept(&mut inliner);
    let mentions = mentions(program);
    let is_inlined = |function: &Arc<Function>| inliner.inlined.contains(&function.id);
    let holds_inlined = |value: &Expr| as_function(value).is_some_and(is_inlined);
    program.walk(|node| match node {
        TreeNode::Stmts(stmts) => stmts.retain(|stmt| match &stmt.kind {
            StmtKind::Function(var, function) => !is_inlined(function) || mentions(*var) > 0,
            StmtKind::Declare(Declaration { bindings, .. }) if let [(pattern, Some(value))] = &bindings[..] => {
                !holds_inlined(value) || variable(pattern).is_none_or(|var| mentions(var) > 1)
            }
            _ => true,
        }),
        TreeNode::Class(class) => {
            class.members.retain(|member| !matches!(&member.kind, MemberKind::Method(_, it) if is_inlined(it)));
        }
        TreeNode::Expr(Expr { kind: ExprKind::Object(properties), .. }) => {
            properties.retain(|property| !matches!(property, Property::Value(_, value) if holds_inlined(value)));
        }
        _ => {}
    });
}

struct CallExpander<'a, 'b> {
    definitions: &'a FunctionDefinitions,
    choice: &'a mut EditChoice<'b>,
    /// What goes before the present statement.
    before: Vec<Stmt>,
    inlined: FxHashSet<FunctionId>,
}

impl VisitMut for CallExpander<'_, '_> {
    fn visit_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        let outer = take(&mut self.before);
        for mut stmt in take(stmts) {
            self.visit_stmt(&mut stmt);
            stmts.append(&mut self.before);
            stmts.push(stmt);
        }
        self.before = outer;
    }

    fn visit_expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Call { callee, arguments, .. } = &expr.kind
            && let Some((function, arguments)) = self.target(callee, arguments)
            && self.choice.takes()
        {
            self.inlined.insert(function.id);
            let this = if let ExprKind::Member { object, .. } = &callee.kind { Some(&**object) } else { None };
            *expr = self.expand(&function, this, arguments);
        } else {
            mutable::walk_expr(self, expr);
        }
    }
}

impl CallExpander<'_, '_> {
    /// The function that a call runs, with its arguments. A built-in such as `synchronized` runs its callback.
    fn target<'e>(&self, callee: &Expr, arguments: &'e [Argument]) -> Option<(Arc<Function>, &'e [Argument])> {
        match callee.kind {
            ExprKind::Global(_) | ExprKind::GlobalLookup(_) => {
                Some((as_function(&arguments.last()?.value)?.clone(), &[]))
            }
            _ => Some((self.definitions.find(callee)?.clone(), arguments)),
        }
    }

    fn expand(&mut self, function: &Function, this: Option<&Expr>, arguments: &[Argument]) -> Expr {
        let mut body = function.body.body.clone();
        body.substitute(|expr| this.filter(|_| expr.kind == ExprKind::This).cloned());
        if returned_value(function).is_some() {
            body.substitute(|expr| argument_for(expr, function, arguments));
        } else {
            self.before.extend(function.parameters.iter().enumerate().map(|(index, parameter)| {
                declare(Keyword::Let, parameter.pattern.clone(), argument(function, arguments, index))
            }));
        }
        let last = body.pop_if(|last| matches!(last.kind, StmtKind::Return(_)));
        self.before.append(&mut body);
        match last.map(|last| last.kind) {
            Some(StmtKind::Return(Some(value))) => value,
            _ => literal(Literal::Undefined),
        }
    }
}

fn argument(function: &Function, arguments: &[Argument], index: usize) -> Expr {
    let given = arguments.get(index).map(|argument| &argument.value);
    given.or(function.parameters[index].default.as_ref()).cloned().unwrap_or_else(|| literal(Literal::Undefined))
}

/// What a call passes, if `read` is one of the function's parameters.
pub(super) fn argument_for(read: &Expr, function: &Function, arguments: &[Argument]) -> Option<Expr> {
    let ExprKind::Var(var) = read.kind else { return None };
    let index = function.parameters.iter().position(|parameter| variable(&parameter.pattern) == Some(var))?;
    Some(argument(function, arguments, index))
}

/// A function that only returns a value takes one line as an arrow.
pub(super) fn use_arrows(program: &mut Program, choice: &mut EditChoice) {
    let mut arrow = |function: &Function| {
        let could_be_arrow = function.is_constructor() && function.arguments.is_none();
        let wanted = could_be_arrow && returned_value(function).is_some() && choice.takes();
        wanted.then(|| expr(ExprKind::Function(Arc::new(Function { kind: FunctionKind::Arrow, ..function.clone() }))))
    };
    program.walk(|node| match node {
        TreeNode::Stmt(stmt) => {
            if let StmtKind::Function(var, function) = &stmt.kind
                && let Some(arrow) = arrow(function)
            {
                *stmt = declare(Keyword::Const, Pattern::Place(Place::Var(*var)), arrow);
            }
        }
        TreeNode::Expr(expr) => {
            if let Some(arrow) = as_function(expr).and_then(|function| arrow(function)) {
                *expr = arrow;
            }
        }
        _ => {}
    });
}
