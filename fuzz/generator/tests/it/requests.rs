//! Features that are left out, and programs for other engines.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use playc_syntax::ast::*;
use playc_syntax::visit::{self, Visit};
use playfuzz_generator::{Audience, Dialect, Feature, Generated, Request};

use crate::{config, run, seeds};

/// The features in a syntax tree, found without the generator's table of signs.
#[derive(Default)]
struct Census {
    found: BTreeSet<Feature>,
    globals: BTreeSet<String>,
}

impl Census {
    fn of(source: &str) -> Self {
        let mut census = Self::default();
        census.visit_block(&playc_syntax::parse(Path::new("generated.js"), source).unwrap().body);
        census
    }

    fn note(&mut self, feature: Feature, is_present: bool) {
        self.found.extend(is_present.then_some(feature));
    }
}

fn of_operator(op: BinaryOp) -> Feature {
    use BinaryOp::*;
    match op {
        Add | Sub | Mul | Div | Rem | Pow => Feature::Arithmetic,
        BitAnd | BitOr | BitXor | Shl | Shr | UShr => Feature::Bitwise,
        In => Feature::DynamicProperties,
        InstanceOf => Feature::TypeTests,
        _ => Feature::Comparison,
    }
}

impl Visit<'_> for Census {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        self.found.extend(match &stmt.kind {
            StmtKind::If { .. } => Some(Feature::If),
            StmtKind::Switch(_) => Some(Feature::Switch),
            StmtKind::While(..) | StmtKind::DoWhile(..) | StmtKind::For(_) => Some(Feature::Loops),
            StmtKind::ForEach(each) if each.over == Iteration::Keys => Some(Feature::ForIn),
            StmtKind::ForEach(_) => Some(Feature::ForOf),
            StmtKind::Labeled(..) => Some(Feature::Labels),
            StmtKind::Break(_) | StmtKind::Continue(_) => Some(Feature::Jumps),
            StmtKind::Try(attempt) if attempt.finally.is_some() => Some(Feature::Finally),
            StmtKind::Try(_) | StmtKind::Throw(_) => Some(Feature::TryCatch),
            StmtKind::Declare(Declaration { keyword: Keyword::Var, .. }) => Some(Feature::Hoisting),
            _ => None,
        });
        visit::walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let spreads = |arguments: &[Argument]| arguments.iter().any(|argument| argument.spread);
        match &expr.kind {
            ExprKind::Binary(_, rest) => self.found.extend(rest.iter().map(|(op, _)| of_operator(*op))),
            ExprKind::CompoundAssign(op, ..) => self.found.extend([Feature::Assignment, of_operator(*op)]),
            ExprKind::Logical(..) | ExprKind::Unary(UnaryOp::Not, _) => self.note(Feature::Logical, true),
            ExprKind::Conditional(_) => self.note(Feature::Conditional, true),
            ExprKind::Update { .. } => self.note(Feature::Increment, true),
            ExprKind::Template(..) => self.note(Feature::Templates, true),
            ExprKind::OptionalChain(_) => self.note(Feature::OptionalChains, true),
            ExprKind::Class(_) => self.note(Feature::ClassExpressions, true),
            ExprKind::NewTarget => self.note(Feature::NewTarget, true),
            ExprKind::Function(function) => self.note(Feature::Closures, function.kind != FunctionKind::Method),
            ExprKind::Call { arguments, .. } | ExprKind::New(_, arguments) | ExprKind::SuperCall(arguments) => {
                self.note(Feature::Spread, spreads(arguments));
            }
            ExprKind::Array(items) => {
                self.note(Feature::Arrays, true);
                self.note(Feature::Holes, items.contains(&None));
                self.note(Feature::Spread, items.iter().flatten().any(|item| item.spread));
            }
            ExprKind::Object(properties) => {
                self.note(Feature::Objects, true);
                self.note(Feature::Spread, properties.iter().any(|it| matches!(it, Property::Spread(_))));
                self.note(Feature::Accessors, properties.iter().any(|it| matches!(it, Property::Getter(..))));
            }
            ExprKind::Global(name) => {
                self.globals.insert(name.to_string());
                self.found.extend(match &**name {
                    "Math" => Some(Feature::Math),
                    "Map" => Some(Feature::Maps),
                    "Set" => Some(Feature::Sets),
                    "JSON" => Some(Feature::Json),
                    "synchronized" => Some(Feature::Locks),
                    _ => (name.len() > 5 && name.ends_with("Array")).then_some(Feature::TypedArrays),
                });
            }
            _ => {}
        }
        visit::walk_expr(self, expr);
    }

    fn visit_pattern(&mut self, pattern: &Pattern) {
        if let Pattern::Array { rest, .. } | Pattern::Object { rest, .. } = pattern {
            self.note(Feature::Destructuring, true);
            self.note(Feature::Rest, rest.is_some());
        }
        visit::walk_pattern(self, pattern);
    }

    fn visit_key(&mut self, key: &Key) {
        self.note(Feature::PrivateMembers, matches!(key, Key::Private(_)));
        visit::walk_key(self, key);
    }

    fn visit_function(&mut self, function: &Arc<Function>) {
        self.note(Feature::Functions, true);
        self.note(Feature::Rest, function.rest.is_some());
        self.note(Feature::DefaultParameters, function.parameters.iter().any(|it| it.default.is_some()));
        visit::walk_function(self, function);
    }

    fn visit_class(&mut self, class: &Arc<Class>) {
        self.note(Feature::Classes, true);
        self.note(Feature::Inheritance, class.parent.is_some());
        self.note(Feature::Statics, class.members.iter().any(|member| member.is_static));
        self.note(Feature::Accessors, class.members.iter().any(|it| matches!(it.kind, MemberKind::Getter(..))));
        visit::walk_class(self, class);
    }
}

fn full() -> Request {
    Request::new(config(Dialect::Full))
}

#[test]
fn a_feature_that_is_left_out_is_not_in_the_syntax_tree() {
    let usual: BTreeSet<_> = (0..100).flat_map(|seed| Census::of(&full().program(seed).source).found).collect();
    assert!(usual.len() >= 38, "the census sees only {usual:?}");
    for (feature, first) in usual.into_iter().zip((0..).step_by(1000)) {
        for seed in first..first + seeds(4) {
            let Generated { source, features } = full().without([feature]).program(seed);
            assert!(!features.contains(&feature));
            assert!(!Census::of(&source).found.contains(&feature), "{} is in\n{source}", feature.name());
            assert!(source.lines().count() > 80, "little is left without {}:\n{source}", feature.name());
        }
    }
}

#[test]
fn programs_run_whatever_is_left_out() {
    run(&full().without(Feature::ALL.iter().copied()).program(0));
    for seed in 0..seeds(20) {
        let mut random = fastrand::Rng::with_seed(seed);
        run(&full().without(Feature::ALL.iter().copied().filter(|_| random.u8(..10) == 0)).program(seed));
    }
}

#[test]
fn features_have_names_and_descriptions_of_their_own() {
    assert!(Feature::ALL.iter().all(|&feature| Feature::named(feature.name()) == Some(feature)));
    let descriptions: BTreeSet<_> = Feature::ALL.iter().map(|feature| feature.description()).collect();
    assert_eq!(descriptions.len(), Feature::ALL.len());
}

#[test]
fn other_engines_are_given_nothing_approximate() {
    for seed in 0..seeds(40) {
        let program = full().audience(Audience::Node).program(seed);
        assert!(!run(&program).approximated, "{}", program.source);
    }
}

#[test]
fn portable_programs_leave_nothing_to_the_host() {
    for seed in 0..seeds(30) {
        let program = full().audience(Audience::Portable).program(seed);
        let (outcome, source) = (run(&program), &program.source);
        assert!(!outcome.approximated && outcome.stdout.is_ascii(), "{source}");
        assert_eq!(source.matches("console.").count(), source.matches("console.log(show([").count(), "{source}");
        assert!(["println", "synchronized", "parallel"].iter().all(|&name| !Census::of(source).globals.contains(name)));
    }
}

#[test]
fn the_portable_printer_tells_values_apart() {
    let mut program = full().audience(Audience::Portable).without(Feature::ALL.iter().copied()).program(0);
    program.source += r#"console.log(show(
        [0, -0, "0", "\ud83d<", [, undefined], { a: { b: null } }, new Map([[1, 2]]), new RangeError("x"), class A {}], 0));"#;
    let expected = r#"[0, -0, "0", "<55357><60>", [hole, undefined], { "a": { "b": null } }, { 1: 2 }, error RangeError, callable]"#;
    assert_eq!(String::from_utf8(run(&program).stdout).unwrap().lines().last(), Some(expected));
}
