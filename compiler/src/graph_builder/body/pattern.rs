//! Assignment and destructuring.

use playc_syntax::ast::*;

use super::BodyBuilder;
use super::iteration::IterationSource;
use super::member::EvaluatedKey;
use crate::graph_builder::analysis::literal;
use crate::ir::{Constant, Kinds, NodeId, Objection};
use crate::tuning::{conditions, requires};

conditions! {
    "build":
    PATTERN_CANNOT_GROW_ARRAY else "code in the pattern may lengthen an array that has run out";
    ARRAY_ITERATOR_IS_ORIGINAL else "the program may have changed how arrays are iterated";
    FIRST_READ_CHECKS_SOURCE else "the pattern may read nothing before it must throw on `null`";
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Initialize,
    Assign,
}

/// A place whose object and key have been evaluated.
#[derive(Clone, Copy)]
pub enum AssignedPlace<'a> {
    Var(VarId),
    Member(NodeId, EvaluatedKey<'a>),
    /// With `this`.
    Super(NodeId, EvaluatedKey<'a>),
    Global(&'a Name),
}

impl<'a> BodyBuilder<'_, 'a> {
    pub fn reference(&mut self, place: &'a Place) -> AssignedPlace<'a> {
        match place {
            Place::Var(var) => AssignedPlace::Var(*var),
            Place::Member(object, key) => AssignedPlace::Member(self.expr(object), self.selector(key)),
            Place::Super(key) => AssignedPlace::Super(self.read(self.this_variable()), self.selector(key)),
            Place::GlobalLookup(name) => AssignedPlace::Global(name),
        }
    }

    pub fn fetch(&mut self, reference: AssignedPlace<'a>) -> NodeId {
        match reference {
            AssignedPlace::Var(var) => self.read(var),
            AssignedPlace::Member(object, selector) => self.get(object, selector),
            AssignedPlace::Super(this, selector) => self.get_inherited(this, selector),
            AssignedPlace::Global(name) => self.read_global(name, false),
        }
    }

    pub fn put(&mut self, reference: AssignedPlace<'a>, value: NodeId, mode: Mode) {
        match (reference, mode) {
            (AssignedPlace::Var(var), Mode::Initialize) => self.initialize(var, value),
            (AssignedPlace::Var(var), Mode::Assign) => self.assign(var, value),
            (AssignedPlace::Member(object, selector), _) if self.is_sloppy => self.sloppy_set(object, selector, value),
            (AssignedPlace::Member(object, selector), _) => self.set(object, selector, value),
            (AssignedPlace::Super(this, selector), _) => self.set_inherited(this, selector, value),
            (AssignedPlace::Global(name), _) => self.write_global(name, value),
        }
    }

    /// `pattern = source`. Unless its value `is_needed`, `[a, b] = [b, a]` makes no array.
    pub fn assign_from(&mut self, pattern: &'a Pattern, source: &'a Expr, mode: Mode, is_needed: bool) -> NodeId {
        if let (Pattern::Array { elements, rest: None }, ExprKind::Array(items), false) =
            (pattern, &source.kind, is_needed)
            && items.iter().flatten().all(|item| !item.spread)
            && requires!(ARRAY_ITERATOR_IS_ORIGINAL = !self.facts.of(self.side).openness.reaches_prototypes)
        {
            let values: Vec<NodeId> =
                items.iter().map(|item| self.expr_or_undefined(item.as_ref().map(|it| &it.value))).collect();
            let nothing = self.undefined();
            for (index, element) in elements.iter().enumerate() {
                let value = values.get(index).copied().unwrap_or(nothing);
                element.iter().for_each(|element| self.destructure_element(element, mode, |_| value));
            }
            return nothing;
        }
        self.destructure_with(pattern, mode, |body| body.expr(source))
    }

    pub fn destructure(&mut self, pattern: &'a Pattern, value: NodeId, mode: Mode) {
        self.destructure_with(pattern, mode, |_| value);
    }

    pub fn destructure_element(&mut self, element: &'a Element, mode: Mode, obtain: impl FnOnce(&mut Self) -> NodeId) {
        self.destructure_with(&element.pattern, mode, |body| {
            let value = obtain(body);
            let Some(default) = &element.default else { return value };
            let is_missing = body.has_kind(value, Kinds::UNDEFINED);
            body.choose(is_missing, |body| body.expr(default), |_| value)
        });
    }

    /// A place is evaluated before the value that it gets.
    fn destructure_with(
        &mut self,
        pattern: &'a Pattern,
        mode: Mode,
        obtain: impl FnOnce(&mut Self) -> NodeId,
    ) -> NodeId {
        let reference = if let Pattern::Place(place) = pattern { Some(self.reference(place)) } else { None };
        let value = obtain(self);
        match pattern {
            Pattern::Place(_) => reference.into_iter().for_each(|reference| self.put(reference, value, mode)),
            Pattern::Array { elements, rest } => {
                let source = self.open_source(value);
                self.closing(source, |body| body.destructure_array(elements, rest.as_deref(), source, mode));
            }
            Pattern::Object { properties, rest } => self.destructure_object(properties, rest.as_deref(), value, mode),
        }
        value
    }

    fn destructure_array(
        &mut self,
        elements: &'a [Option<Element>],
        rest: Option<&'a Pattern>,
        source: IterationSource,
        mode: Mode,
    ) {
        // Code that runs after the array has run out may make it longer.
        let is_inert = |element: &Element| match (&element.pattern, &element.default) {
            (Pattern::Place(Place::Var(_)), default) => default.as_ref().is_none_or(|value| literal(value).is_some()),
            (Pattern::Place(_), _) => false,
            (_, default) => default.is_none(),
        };
        let runs_code = !elements.iter().flatten().all(is_inert)
            || matches!(rest, Some(Pattern::Place(place)) if !matches!(place, Place::Var(_)));
        let may_grow = !requires!(PATTERN_CANNOT_GROW_ARRAY = !runs_code);
        let mut index = self.graph.number(0.0);
        for (taken, element) in (1..).zip(elements) {
            let mut take = |body: &mut Self| {
                let value = if element.is_some() { body.take(source, index) } else { body.skip(source) };
                index = if may_grow { body.advance(source, index) } else { body.graph.number(f64::from(taken)) };
                value
            };
            match element {
                Some(element) => self.destructure_element(element, mode, take),
                None => _ = take(self),
            }
        }
        if let Some(rest) = rest {
            self.destructure_with(rest, mode, |body| {
                let array = body.new_array(&[]);
                body.append_all(array, source, index);
                array
            });
        }
    }

    fn destructure_object(
        &mut self,
        properties: &'a [(Key, Element)],
        rest: Option<&'a Pattern>,
        object: NodeId,
        mode: Mode,
    ) {
        if !requires!(FIRST_READ_CHECKS_SOURCE = !matches!(properties.first(), None | Some((Key::Computed(_), _)))) {
            self.check(Objection::Nullish, object);
        }
        let mut excluded = Vec::new();
        for (key, element) in properties {
            let selector = match self.selector(key) {
                EvaluatedKey::Computed(key) => EvaluatedKey::Computed(self.primitive_key(key)),
                named => named,
            };
            match selector {
                EvaluatedKey::Computed(key) => excluded.push(key),
                EvaluatedKey::Named(name) => excluded.push(self.constant(Constant::String(name.clone()))),
                EvaluatedKey::Private(_) => {}
            }
            self.destructure_element(element, mode, |body| body.get(object, selector));
        }
        if let Some(rest) = rest {
            self.destructure_with(rest, mode, |body| {
                let arguments = [body.undefined(), object, body.new_array(&excluded)];
                body.call_copier("$restProperties", |builtins| &mut builtins.rest_properties, &arguments)
            });
        }
    }
}
