//! What a reduced program is made of, less what any program needs to show a value.
//!
//! Two reductions of one bug seldom give the same text, but they need the same constructs: a reduced program has none
//! that it could do without. Names, values, order and repetition are left out.

use std::collections::BTreeSet;
use std::sync::Arc;

use playc_syntax::ast::*;
use playc_syntax::visit::*;

/// Properties that the language itself reads or writes, whoever defines them.
const SPECIAL_KEYS: [&str; 6] = ["length", "valueOf", "toString", "toJSON", "constructor", "__proto__"];

pub fn normal_form(program: &Program) -> BTreeSet<String> {
    let mut census = Census::default();
    census.visit_block(&program.body);
    let Census { mut constructs, used_keys, defined_keys } = census;
    constructs.extend(used_keys.difference(&defined_keys).map(|key| format!(".{key}")));
    constructs
}

#[derive(Default)]
struct Census {
    constructs: BTreeSet<String>,
    /// Methods that are called, and members of globals. Those that the program does not define are built in.
    used_keys: BTreeSet<String>,
    defined_keys: BTreeSet<String>,
}

impl Census {
    fn note(&mut self, construct: impl Into<String>) {
        self.constructs.insert(construct.into());
    }

    fn note_if(&mut self, is_present: bool, construct: &str) {
        if is_present {
            self.note(construct);
        }
    }

    fn note_operator(&mut self, operator: impl std::fmt::Debug) {
        self.note(format!("{operator:?}").to_lowercase());
    }

    fn note_spread<'a>(&mut self, arguments: impl IntoIterator<Item = &'a Argument>) {
        self.note_if(arguments.into_iter().any(|argument| argument.spread), "spread");
    }

    fn note_defaults<'a>(&mut self, elements: impl IntoIterator<Item = &'a Element>) {
        self.note_if(elements.into_iter().any(|element| element.default.is_some()), "default");
    }

    fn define(&mut self, key: &Key) {
        self.defined_keys.extend(name_of(key));
    }
}

fn name_of(key: &Key) -> Option<String> {
    if let Key::Named(name) = key { Some(name.to_string()) } else { None }
}

/// The four comparisons of order are one algorithm in ECMAScript, and mostly one piece of code in an engine.
fn kin(operator: BinaryOp) -> BinaryOp {
    use BinaryOp::*;
    if matches!(operator, LessEqual | Greater | GreaterEqual) { Less } else { operator }
}

fn is_console(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Global(name) if ["console", "println"].contains(&&**name))
}

impl Visit<'_> for Census {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::While(..) | StmtKind::DoWhile(..) | StmtKind::For(_) => self.note("loop"),
            StmtKind::ForEach(each) => self.note(if each.over == Iteration::Keys { "for-in" } else { "for-of" }),
            StmtKind::Switch(_) => self.note("switch"),
            StmtKind::Break(_) | StmtKind::Continue(_) => self.note("jump"),
            StmtKind::Throw(_) => self.note("throw"),
            StmtKind::Try(attempt) => self.note_if(attempt.finally.is_some(), "finally"),
            StmtKind::If { .. } => self.note("branch"),
            StmtKind::Expr(_)
            | StmtKind::Declare(_)
            | StmtKind::Function(..)
            | StmtKind::Class(..)
            | StmtKind::Block(_)
            | StmtKind::Labeled(..)
            | StmtKind::Return(_) => {}
        }
        walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Global(name) => self.note_if(!is_console(expr), name),
            ExprKind::Template(..) => self.note("template"),
            ExprKind::This => self.note("this"),
            ExprKind::NewTarget => self.note("new.target"),
            ExprKind::Array(elements) => {
                self.note_if(elements.contains(&None), "hole");
                self.note_spread(elements.iter().flatten());
            }
            ExprKind::Object(properties) => {
                for property in properties {
                    match property {
                        Property::Value(key, _) => self.define(key),
                        Property::Getter(..) | Property::Setter(..) => self.note("accessor"),
                        Property::Spread(_) => self.note("object-spread"),
                        Property::Prototype(_) => self.note("prototype"),
                    }
                }
            }
            // A negative number is a value like any other.
            ExprKind::Unary(UnaryOp::Negate, operand)
                if matches!(operand.kind, ExprKind::Literal(Literal::Number(_))) => {}
            ExprKind::Unary(operator, _) => self.note_operator(operator),
            ExprKind::TypeofUndeclared(_) => self.note_operator(UnaryOp::Typeof),
            ExprKind::Binary(_, rest) => rest.iter().for_each(|(operator, _)| self.note_operator(kin(*operator))),
            ExprKind::CompoundAssign(operator, ..) => self.note_operator(operator),
            ExprKind::Logical(operator, _) => self.note_operator(operator),
            ExprKind::LogicalAssign(..) => self.note("logical-assignment"),
            ExprKind::Conditional(_) => self.note("branch"),
            ExprKind::Update { .. } => self.note("update"),
            ExprKind::Delete(..) => self.note("delete"),
            ExprKind::OptionalChain(_) => self.note("optional-chain"),
            ExprKind::SuperMember(_) => self.note("super"),
            ExprKind::Member { object, key, .. }
                if matches!(object.kind, ExprKind::Global(_)) && !is_console(object) =>
            {
                self.used_keys.extend(name_of(key));
            }
            ExprKind::Call { callee, arguments, .. } | ExprKind::New(callee, arguments) => {
                if let ExprKind::Member { object, key, .. } = &callee.kind
                    && !is_console(object)
                {
                    self.used_keys.extend(name_of(key));
                }
                self.note_spread(arguments);
            }
            _ => {}
        }
        walk_expr(self, expr);
    }

    fn visit_pattern(&mut self, pattern: &Pattern) {
        match pattern {
            Pattern::Place(Place::Member(_, key)) => self.define(key),
            Pattern::Place(Place::Super(_)) => self.note("super"),
            Pattern::Place(Place::Var(_) | Place::GlobalLookup(_)) => {}
            Pattern::Array { elements, rest } => {
                self.note("array-pattern");
                self.note_if(rest.is_some(), "rest");
                self.note_defaults(elements.iter().flatten());
            }
            Pattern::Object { properties, rest } => {
                self.note("object-pattern");
                self.note_if(rest.is_some(), "rest");
                self.note_defaults(properties.iter().map(|(_, element)| element));
            }
        }
        walk_pattern(self, pattern);
    }

    fn visit_key(&mut self, key: &Key) {
        self.note_if(matches!(key, Key::Private(_)), "private");
        if let Some(name) = name_of(key).filter(|name| SPECIAL_KEYS.contains(&&**name)) {
            self.note(format!(".{name}"));
        }
        walk_key(self, key);
    }

    fn visit_function(&mut self, function: &Arc<Function>) {
        self.note_if(function.rest.is_some(), "rest");
        self.note_defaults(&function.parameters);
        walk_function(self, function);
    }

    fn visit_class(&mut self, class: &Arc<Class>) {
        self.note("class");
        self.note_if(class.parent.is_some(), "extends");
        for member in &class.members {
            match &member.kind {
                MemberKind::Field(key, _) => {
                    self.define(key);
                    self.note(if member.is_static { "static-field" } else { "field" });
                }
                MemberKind::Method(key, _) => self.define(key),
                MemberKind::Getter(..) | MemberKind::Setter(..) => self.note("accessor"),
                MemberKind::StaticBlock(_) => self.note("static-block"),
            }
        }
        walk_class(self, class);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form(source: &str) -> BTreeSet<String> {
        normal_form(&crate::subject::parse(std::path::Path::new("a.js"), source).unwrap())
    }

    #[test]
    fn names_values_and_the_direction_of_a_comparison_are_left_out() {
        let first = form("console.log('a' > []);");
        assert_eq!(first, form("const b = 'z' <= []; console.log(b);"));
        assert_ne!(first, form("console.log('a' == []);"));
    }
}
