//! Patterns, and the values that they are given.

use super::Printer;
use super::operator::Precedence;
use crate::ast::*;
use crate::lower::is_renamed;

impl Printer<'_> {
    pub(super) fn place(&mut self, place: &Place) {
        match place {
            Place::Var(var) => self.push(self.name(*var)),
            Place::Member(object, key) => self.member(object, key, false),
            Place::Super(key) => self.between("super", "", |this| this.access(key, false)),
            Place::GlobalLookup(name) => self.push(name),
        }
    }

    pub(super) fn pattern(&mut self, pattern: &Pattern) {
        match pattern {
            Pattern::Place(place) => self.place(place),
            Pattern::Array { elements, rest } => self.between("[", "]", |this| {
                this.with_holes(elements, Self::element);
                let ends_in_hole = matches!(elements.last(), Some(None));
                this.push(if ends_in_hole && rest.is_some() { " " } else { "" });
                this.rest(!elements.is_empty() && !ends_in_hole, rest.as_deref());
            }),
            Pattern::Object { properties, rest: None } if properties.is_empty() => self.push("{}"),
            Pattern::Object { properties, rest } => self.between("{ ", " }", |this| {
                this.separated(properties, ", ", |this, (key, element)| this.keyed_element(key, element));
                this.rest(!properties.is_empty(), rest.as_deref());
            }),
        }
    }

    pub(super) fn rest(&mut self, needs_comma: bool, rest: Option<&Pattern>) {
        if let Some(rest) = rest {
            self.push(if needs_comma { ", ..." } else { "..." });
            self.pattern(rest);
        }
    }

    fn keyed_element(&mut self, key: &Key, element: &Element) {
        if !matches!(element.pattern, Pattern::Place(Place::Var(var)) if self.is_shorthand(key, var)) {
            self.between("", ": ", |this| this.key(key));
        }
        self.element(element);
    }

    pub(super) fn element(&mut self, element: &Element) {
        self.initialized(&element.pattern, element.default.as_ref());
    }

    pub(super) fn initialized(&mut self, pattern: &Pattern, value: Option<&Expr>) {
        self.pattern(pattern);
        if let Some(value) = value {
            self.push(" = ");
            self.value_of(if let Pattern::Place(place) = pattern { Some(place) } else { None }, value);
        }
    }

    /// An anonymous function or class must not take its `name` from a variable that linking renamed.
    pub(super) fn value_of(&mut self, place: Option<&Place>, value: &Expr) {
        let print = |this: &mut Self| this.expr(value, Precedence::Assignment);
        let name = match &value.kind {
            ExprKind::Function(function) => &function.name,
            ExprKind::Class(class) => &class.name,
            _ => return print(self),
        };
        match place {
            Some(Place::Var(var)) if value.is_anonymous_definition() && is_renamed(self.name(*var), name) => {
                self.named(name, print);
            }
            _ => print(self),
        }
    }
}
