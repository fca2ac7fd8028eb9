//! What a program's text may do to the built-ins.
//!
//! The members of a built-in are constants unless the text stores into it or lets it out of sight: `Math.floor(x)`
//! leaves `Math` as it is, while `Math.random = f` and `patch(Math)` may change it. A program that finds another way
//! to change it, such as `Math.valueOf().random = f`, stops there as unsupported.

use std::sync::Arc;

use playc_syntax::ast::*;
use playc_syntax::visit::{self, Visit};
use playc_syntax::{Coroutine, Openness, WellKnown};

use super::{ClassRef, Definition, ScopeAnalysis, Side};
use crate::graph_builder::keys::member_key;
use crate::tuning::{conditions, requires};

conditions! {
    "build":
    BUILTIN_IS_UNCHANGED else "the program may store into the built-in";
    ITERATORS_HAVE_NO_RETURN else "an iterator may have a `return` to call";
    NO_BUILTIN_NEEDS_CLOSING else "a loop may leave a generator or an iterator helper";
}

pub const GLOBAL_OBJECT: &str = "globalThis";

/// The methods that give an iterator, and those of an iterator that give another.
const ITERATOR_SOURCES: [&str; 4] = ["keys", "values", "entries", "matchAll"];
const LAZY_HELPERS: [&str; 5] = ["map", "filter", "take", "drop", "flatMap"];

#[derive(Default)]
pub struct Tampering {
    /// The globals that are stored into, or used as values.
    loose_globals: Vec<Definition>,
    /// The same for some `x.constructor`, which may be any class.
    has_loose_constructor: bool,
    /// It hands `globalThis` around, or computes a key for it.
    has_loose_names: bool,
    /// Whether the text may define a property called `return`.
    defines_return: bool,
    has_generator: bool,
    /// It does more with a built-in iterator than run through it.
    has_loose_iterator: bool,
    names_lazy_helper: bool,
}

impl Tampering {
    pub fn of(program: &Program, library: &ScopeAnalysis, openness: &Openness) -> Self {
        let found = Self { has_loose_constructor: openness.reaches_prototypes, ..Self::default() };
        let mut search = TamperingSearch { library, has_symbols: openness.has_symbols, found };
        search.visit_block(&program.body);
        search.found
    }

    pub fn may_change(&self, builtin: &Definition) -> bool {
        let is_class = matches!(builtin, Definition::Class(ClassRef(Side::Library, _)));
        let is_loose =
            self.loose_globals.contains(builtin) || self.has_loose_constructor && is_class || self.has_loose_names;
        !requires!(BUILTIN_IS_UNCHANGED = !is_loose)
    }

    pub fn defines_return(&self) -> bool {
        !requires!(ITERATORS_HAVE_NO_RETURN = !self.defines_return)
    }

    pub fn closes_iterators(&self) -> bool {
        let has_closable = self.has_generator || self.has_loose_iterator && self.names_lazy_helper;
        self.defines_return() || !requires!(NO_BUILTIN_NEEDS_CLOSING = !has_closable)
    }
}

struct TamperingSearch<'l> {
    library: &'l ScopeAnalysis<'l>,
    /// Only then can it make an iterator of its own.
    has_symbols: bool,
    found: Tampering,
}

impl TamperingSearch<'_> {
    fn loosen(&mut self, name: &str) {
        if playc_syntax::library().is_changeable(name) {
            let global = self.library.export(name);
            if !self.found.loose_globals.contains(global) {
                self.found.loose_globals.push(global.clone());
            }
        }
        // A trap may answer to any key.
        self.found.defines_return |= name == "Proxy";
        self.found.has_loose_iterator |= name == "Iterator";
    }

    fn visit_item(&mut self, expr: &Expr, is_iterated: bool) {
        match &expr.kind {
            ExprKind::Call { callee, arguments, .. }
                if is_iterated
                    && let ExprKind::Member { object, key, .. } = &callee.kind
                    && gives_iterator(object, key) =>
            {
                self.visit_operand(object);
                arguments.iter().for_each(|argument| self.visit_expr(&argument.value));
            }
            _ => self.visit_expr(expr),
        }
    }

    /// Visits an expression whose value is read from, called or compared, and goes nowhere else.
    fn visit_operand(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Global(name) => {
                self.found.defines_return |= &**name == "Proxy";
                self.found.has_loose_iterator |= &**name == "Iterator";
            }
            ExprKind::GlobalLookup(name) => self.loosen(name),
            ExprKind::Literal(Literal::String(word)) => {
                self.found.defines_return |= self.has_symbols && word.is("return")
            }
            ExprKind::Member { object, key, .. } => {
                match key {
                    _ if !is_global_object(object) => {}
                    Key::Named(name) => self.loosen(&name.to_string()),
                    Key::Computed(_) | Key::Private(_) => self.found.has_loose_names = true,
                }
                self.found.has_loose_iterator |= gives_iterator(object, key);
                self.found.names_lazy_helper |= LAZY_HELPERS.iter().any(|name| is_named(key, name));
                self.visit_operand(object);
                self.visit_key(key);
            }
            ExprKind::Call { callee, arguments, .. } | ExprKind::New(callee, arguments) => {
                self.visit_operand(callee);
                let iterates = matches!(&callee.kind, ExprKind::Global(name) if matches!(&**name, "Map" | "Set"))
                    || matches!(&callee.kind, ExprKind::Member { key, .. } if is_named(key, "from"));
                arguments.iter().for_each(|argument| self.visit_item(&argument.value, iterates || argument.spread));
            }
            ExprKind::Array(items) => items.iter().flatten().for_each(|item| self.visit_item(&item.value, item.spread)),
            ExprKind::Unary(_, operand) => self.visit_operand(operand),
            ExprKind::Binary(first, rest) => {
                self.visit_operand(first);
                rest.iter().for_each(|(_, operand)| self.visit_operand(operand));
            }
            ExprKind::Object(properties) => {
                let is_return = |property: &Property| match property {
                    Property::Value(key, _) | Property::Getter(key, _) => is_named(key, "return"),
                    Property::Setter(..) | Property::Spread(_) | Property::Prototype(_) => false,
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
            ExprKind::Global(name) => {
                self.found.has_loose_names |= is_global_object(expr);
                self.loosen(name);
            }
            ExprKind::Member { key, .. } => self.found.has_loose_constructor |= is_named(key, "constructor"),
            _ => {}
        }
        self.visit_operand(expr);
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        let StmtKind::ForEach(each) = &stmt.kind else { return visit::walk_stmt(self, stmt) };
        self.visit_pattern(&each.target);
        self.visit_item(&each.subject, true);
        self.visit_block(&each.body);
    }

    fn visit_function(&mut self, function: &Arc<Function>) {
        self.found.has_generator |= function.coroutine == Some(Coroutine::Generator);
        visit::walk_function(self, function);
    }

    fn visit_place(&mut self, place: &Place) {
        self.found.defines_return |= matches!(place, Place::Member(_, key) if is_named(key, "return"));
        match place {
            Place::GlobalLookup(_) => self.loosen(GLOBAL_OBJECT),
            Place::Member(object, Key::Named(_)) if is_global_object(object) => self.loosen(GLOBAL_OBJECT),
            Place::Var(_) | Place::Member(..) | Place::Super(_) => visit::walk_place(self, place),
        }
    }

    fn visit_class(&mut self, class: &Arc<Class>) {
        self.found.defines_return |= class.members.iter().filter_map(member_key).any(|key| is_named(key, "return"));
        visit::walk_class(self, class);
    }
}

fn gives_iterator(object: &Expr, key: &Key) -> bool {
    let is_method =
        ITERATOR_SOURCES.iter().any(|name| is_named(key, name)) || key.well_known() == Some(WellKnown::Iterator);
    is_method && !matches!(object.kind, ExprKind::Global(_))
}

fn is_global_object(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Global(name) if &**name == GLOBAL_OBJECT)
}

fn is_named(key: &Key, wanted: &str) -> bool {
    match key {
        Key::Named(name) => name.is(wanted),
        Key::Computed(key) => matches!(&key.kind, ExprKind::Literal(Literal::String(name)) if name.is(wanted)),
        Key::Private(_) => false,
    }
}
