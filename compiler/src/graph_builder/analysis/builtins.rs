//! What a program's text may do to the built-ins.
//!
//! The members of a built-in are constants unless the text stores into it or lets it out of sight: `Math.floor(x)`
//! leaves `Math` as it is, while `Math.random = f` and `patch(Math)` may change it. A program that finds another way
//! to change it, such as `Math.valueOf().random = f`, stops there as unsupported.

use playc_syntax::ast::*;
use playc_syntax::visit::{self, Visit};

use super::{ClassRef, Definition, ScopeAnalysis, Side};
use crate::tuning::{conditions, requires};

conditions! {
    "build":
    BUILTIN_IS_UNCHANGED else "the program may store into the built-in";
    ITERATORS_HAVE_NO_RETURN else "an iterator may have a `return` to call";
}

#[derive(Default)]
pub struct Tampering {
    /// The globals that are stored into, or used as values.
    loose_globals: Vec<Definition>,
    /// The same for some `x.constructor`, which may be any class.
    has_loose_constructor: bool,
    /// Whether the text defines a property called `return`, without which no iterator needs closing.
    defines_return: bool,
}

impl Tampering {
    pub fn of(program: &Program, library: &ScopeAnalysis) -> Self {
        let mut search = TamperingSearch { library, found: Self::default() };
        search.visit_block(&program.body);
        search.found
    }

    pub fn may_change(&self, builtin: &Definition) -> bool {
        let is_class = matches!(builtin, Definition::Class(ClassRef(Side::Library, _)));
        let is_loose = self.loose_globals.contains(builtin) || self.has_loose_constructor && is_class;
        !requires!(BUILTIN_IS_UNCHANGED = !is_loose)
    }

    pub fn closes_iterators(&self) -> bool {
        !requires!(ITERATORS_HAVE_NO_RETURN = !self.defines_return)
    }
}

struct TamperingSearch<'l> {
    library: &'l ScopeAnalysis<'l>,
    found: Tampering,
}

impl TamperingSearch<'_> {
    /// Visits an expression whose value is read from, called or compared, and goes nowhere else.
    fn visit_operand(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Global(_) => {}
            ExprKind::Member { object, key, .. } => {
                self.visit_operand(object);
                self.visit_key(key);
            }
            ExprKind::Call { callee, arguments, .. } | ExprKind::New(callee, arguments) => {
                self.visit_operand(callee);
                arguments.iter().for_each(|argument| self.visit_expr(&argument.value));
            }
            ExprKind::Unary(_, operand) => self.visit_operand(operand),
            ExprKind::Binary(first, rest) => {
                self.visit_operand(first);
                rest.iter().for_each(|(_, operand)| self.visit_operand(operand));
            }
            ExprKind::Object(properties) => {
                let is_return = |property: &Property| match property {
                    Property::Value(key, _) => is_named(key, "return"),
                    Property::Getter(..) | Property::Setter(..) | Property::Spread(_) => false,
                };
                self.found.defines_return |= properties.iter().any(is_return);
                visit::walk_expr(self, expr);
            }
            _ => visit::walk_expr(self, expr),
        }
    }
}

impl Visit<'_> for TamperingSearch<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Global(name) if playc_syntax::library().is_changeable(name) => {
                let global = self.library.export(name);
                if !self.found.loose_globals.contains(global) {
                    self.found.loose_globals.push(global.clone());
                }
            }
            ExprKind::Member { key, .. } => self.found.has_loose_constructor |= is_named(key, "constructor"),
            _ => {}
        }
        self.visit_operand(expr);
    }

    fn visit_place(&mut self, place: &Place) {
        self.found.defines_return |= matches!(place, Place::Member(_, key) if is_named(key, "return"));
        visit::walk_place(self, place);
    }
}

fn is_named(key: &Key, wanted: &str) -> bool {
    match key {
        Key::Named(name) => name.is(wanted),
        Key::Computed(key) => matches!(&key.kind, ExprKind::Literal(Literal::String(name)) if name.is(wanted)),
        Key::Private(_) => false,
    }
}
