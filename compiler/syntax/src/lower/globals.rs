//! Names that the program does not declare.
//!
//! A built-in's name is a constant, unless the program may replace a built-in on `globalThis`. An unknown name is an
//! error, unless the program may define it there or expects the `ReferenceError`.

use oxc_ast::ast::{self as js, Expression, MemberExpression};
use oxc_span::Span;
use rustc_hash::FxHashSet;

use super::Lowerer;
use super::names::named_literal;
use crate::ast::*;
use crate::visit::{self, Visit};
use crate::{Diagnostic, JsString, Position, Provenance};

const GLOBAL_THIS: &str = "globalThis";

#[derive(Clone, Copy, Default)]
struct Liberties {
    replaces_builtins: bool,
    has_unknown_names: bool,
}

#[derive(Default)]
pub(super) struct GlobalUse<'a> {
    assumed: Liberties,
    found: Liberties,
    refused_unknown_name: bool,
    /// A `with` may supply any name.
    pub has_unknown_names: bool,
    /// The owner and name of each member that Node has and the library lacks, where the program names it.
    lacking: Vec<(Name, &'a str, Position)>,
}

impl GlobalUse<'_> {
    /// What to assume in lowering the program again, if the first assumptions turned out wrong.
    pub fn revised(&self) -> Option<Self> {
        let was_wrong = self.found.replaces_builtins || self.found.has_unknown_names && self.refused_unknown_name;
        was_wrong.then(|| Self { assumed: self.found, ..Self::default() })
    }
}

impl<'a> Lowerer<'a, '_> {
    /// `None` if Node would not find the name either, unless the program defines it.
    pub(super) fn read_free_name(&mut self, span: Span, name: &'a str) -> Option<ExprKind> {
        if let Some(literal) = named_literal(name) {
            return Some(ExprKind::Literal(literal));
        }
        let Some(library) = self.library else {
            return self.entry_export(name).map(|var| ExprKind::Var(self.mention(var)));
        };
        let name = if name == "global" { GLOBAL_THIS } else { name };
        if self.provenance() == Provenance::Host && library.export(name).is_some() {
            return Some(self.imported_global(name));
        }
        if let Some(&(_, file)) =
            self.graph.supplies.iter().find(|(it, _)| it.is_asked_for.is_none() && it.name == name)
        {
            return Some(self.read_export(span, file, name));
        }
        self.free_names.insert(name);
        if library.is_global(name) {
            let is_javascript = self.graph.modules[self.file].tree.source_type.is_javascript();
            self.globals.found.replaces_builtins |= name == GLOBAL_THIS;
            self.globals.found.has_unknown_names |= name == GLOBAL_THIS || name == "ReferenceError" && is_javascript;
            return Some(self.builtin(name));
        }
        match name {
            "eval" if self.provenance() == Provenance::Package => Some(self.imported_global("$eval")),
            "arguments" => Some(self.refuse(span, "`arguments` outside a function")),
            // `globalThis` inherits it.
            _ if self.provenance() == Provenance::Package
                && library.node_member("Object.prototype", &name.into()).is_some() =>
            {
                None
            }
            _ if library.node_has_global(name) => {
                let refusal = self.refuse(span, &format!("`{name}`"));
                let is_function = self.type_under_node(name) == Some("function");
                let stand_in = if is_function { "$standIn" } else { "$standInObject" };
                let is_package = self.provenance() == Provenance::Package;
                Some(if is_package {
                    self.helper(span, stand_in, [self.text(span, &format!("`{name}`"))]).kind
                } else {
                    refusal
                })
            }
            _ => None,
        }
    }

    /// The type of a global that Node has and the library lacks. Asking for it does not bring in the module that has it.
    pub(super) fn type_under_node(&self, name: &str) -> Option<&'static str> {
        let library = self.library.filter(|library| !library.is_global(name) && named_literal(name).is_none())?;
        let is_supplied = self.graph.supplies.iter().any(|(supply, _)| supply.name == name);
        let member = library.node_member(GLOBAL_THIS, &name.into())?;
        let is_function = member.length.is_some();
        (is_supplied || self.provenance() == Provenance::Package || name == "global").then_some(if is_function {
            "function"
        } else {
            "object"
        })
    }

    pub(super) fn builtin(&self, name: &str) -> ExprKind {
        let may_be_replaced = self.globals.assumed.replaces_builtins && name != GLOBAL_THIS;
        if may_be_replaced { ExprKind::GlobalLookup(name.into()) } else { ExprKind::Global(name.into()) }
    }

    pub(super) fn unknown_name(&mut self, id: &js::IdentifierReference) -> Name {
        let is_lenient = self.globals.has_unknown_names
            || self.provenance() == Provenance::Package
            || self.graph.is_printed(self.file);
        if !is_lenient && !self.globals.assumed.has_unknown_names && !self.tested_names.contains(id.name.as_str()) {
            self.globals.refused_unknown_name = true;
            self.error(id.span, format!("cannot find the name `{}`", id.name));
        }
        id.name.as_str().into()
    }

    pub(super) fn write_free_name(&mut self, id: &js::IdentifierReference<'a>) -> Place {
        self.globals.found.has_unknown_names |= self.is_sloppy;
        if self.graph.supplies.iter().any(|(supply, _)| supply.is_asked_for.is_none() && id.name == supply.name) {
            let refusal = self.refuse(id.span, &format!("a change to the name `{}`", id.name));
            return self.placeholder_place(id.span, refusal);
        }
        if self.read_free_name(id.span, id.name.as_str()).is_none() {
            return Place::GlobalLookup(self.unknown_name(id));
        }
        self.change_global(id.span, &id.name);
        Place::GlobalLookup(id.name.as_str().into())
    }

    pub(super) fn changed_global_object(&mut self, span: Span, name: &str) -> Expr {
        self.change_global(span, name);
        self.globals.found.has_unknown_names = true;
        let global_object = self.imported_global(GLOBAL_THIS);
        self.at(span, global_object)
    }

    fn change_global(&mut self, span: Span, name: &str) {
        if name == GLOBAL_THIS {
            self.refuse(span, "a change to the name `globalThis`");
        }
        self.globals.found.replaces_builtins |= self.library.is_some_and(|library| library.is_global(name));
    }

    /// Notes that a member is assigned or deleted.
    pub(super) fn change_member(&mut self, span: Span, object: &Expr, key: &Key) {
        if let (ExprKind::Global(owner), Key::Named(name)) = (&object.kind, key)
            && &**owner == GLOBAL_THIS
        {
            self.change_global(span, &name.to_string());
        }
    }

    /// Lowers something that looks at `globalThis`, if `operand` is that, without letting it go anywhere.
    pub(super) fn peeking<T>(&mut self, operand: &str, lower: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.globals.found.replaces_builtins;
        let lowered = lower(self);
        if operand == GLOBAL_THIS || operand == "global" {
            self.globals.found.replaces_builtins = before;
        }
        lowered
    }

    /// The object of an access.
    pub(super) fn owner(&mut self, member: &'a MemberExpression<'a>) -> Box<Expr> {
        let object = match (member, member.object().get_inner_expression()) {
            (MemberExpression::StaticMemberExpression(it), Expression::Identifier(id))
                if it.property.name != GLOBAL_THIS =>
            {
                self.peeking(&id.name, |this| this.boxed_expr(member.object()))
            }
            _ => self.boxed_expr(member.object()),
        };
        if let (ExprKind::Global(owner), Some((span, name))) = (&object.kind, member.static_property_info()) {
            self.note_lacking(owner, name, span);
        }
        object
    }

    pub(super) fn note_lacking(&mut self, owner: &Name, name: &'a str, span: Span) {
        if self.library.is_some_and(|library| library.lacks(owner, name)) && !self.graph.is_printed(self.file) {
            self.globals.lacking.push((owner.clone(), name, self.place_of(span)));
        }
    }

    /// A member that the program tests for, or may define, is left to the run.
    pub(super) fn refuse_lacking_members(&mut self, body: &Block) {
        if self.globals.lacking.is_empty() {
            return;
        }
        let mut excused = ExcuseSearch::default();
        excused.visit_block(body);
        for (owner, name, position) in &self.globals.lacking {
            if !excused.0.contains(&JsString::from(*name)) {
                let is_package = self.graph.sources[position.file].provenance() == Provenance::Package;
                let problems = if is_package { &mut self.stops } else { &mut self.errors };
                problems
                    .push(Diagnostic { position: *position, message: format!("`{owner}.{name}` is not supported") });
            }
        }
    }
}

/// The names that stand behind `typeof`, are assigned, are keys of a literal, or are passed as strings.
#[derive(Default)]
struct ExcuseSearch(FxHashSet<JsString>);

impl ExcuseSearch {
    fn excuse(&mut self, key: &Key) {
        self.0.extend(key.constant().cloned());
    }
}

impl Visit<'_> for ExcuseSearch {
    fn visit_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Unary(UnaryOp::Typeof, operand) if let ExprKind::Member { key, .. } = &operand.kind => {
                self.excuse(key);
            }
            ExprKind::Object(properties) => properties.iter().for_each(|property| match property {
                Property::Value(key, _) | Property::Getter(key, _) => self.excuse(key),
                Property::Setter(..) | Property::Spread(_) | Property::Prototype(_) => {}
            }),
            ExprKind::Call { arguments, .. } => {
                if let Some(ExprKind::Literal(Literal::String(name))) = arguments.get(1).map(|it| &it.value.kind) {
                    self.0.insert(name.clone());
                }
            }
            _ => {}
        }
        visit::walk_expr(self, expr);
    }

    fn visit_place(&mut self, place: &Place) {
        if let Place::Member(_, key) = place {
            self.excuse(key);
        }
        visit::walk_place(self, place);
    }
}
