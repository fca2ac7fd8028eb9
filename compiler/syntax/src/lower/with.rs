//! `with (o) body` is `{ const object = $withObject(o); body }`, where a name `x` means `$withHas(object, "x") ? object.x : x`.

use oxc_ast::ast as js;
use oxc_span::Span;

use super::Lowerer;
use super::scope::NameBinding;
use crate::ast::*;

/// What the object is bound to in its scope. No variable has this name.
const OBJECT: &str = "with";

impl<'a> Lowerer<'a, '_> {
    pub(super) fn with_statement(&mut self, with: &'a js::WithStatement<'a>) -> StmtKind {
        let value = self.expr(&with.object);
        let value = self.helper(with.span, "$withObject", [value]);
        self.has_with = true;
        self.scoped(|this| {
            let object = this.invent("object", VarKind::Const);
            this.bind(OBJECT, NameBinding::Var(object));
            let steps = [StmtKind::declare(Keyword::Const, object, value), StmtKind::Block(this.body(&with.body))];
            StmtKind::Block(Block { vars: vec![object], body: steps.map(|it| this.stmt_at(with.span, it)).into() })
        })
    }

    /// Those that are asked for the name before its declaration is, innermost first.
    pub(super) fn with_objects(&self, name: &str) -> Vec<VarId> {
        let scopes = self.scopes.iter().rev().take_while(|scope| self.has_with && !scope.contains_key(name));
        scopes.filter_map(|scope| scope.get(OBJECT)?.var()).collect()
    }

    /// `found` builds what happens with the object that has the name.
    pub(super) fn through_with(
        &mut self,
        span: Span,
        name: &str,
        found: impl Fn(&mut Self, Expr) -> Expr,
        otherwise: impl FnOnce(&mut Self) -> ExprKind,
    ) -> ExprKind {
        let objects = self.with_objects(name);
        self.globals.has_unknown_names |= !objects.is_empty();
        objects.into_iter().rfold(otherwise(self), |otherwise, object| {
            let object = self.read(span, object);
            let test = self.helper(span, "$withHas", [object.clone(), self.text(span, name)]);
            ExprKind::Conditional(Box::new([test, found(self, object), self.at(span, otherwise)]))
        })
    }

    /// The variable itself is behind `{ get x() { return x; }, set x(value) { x = value; } }`.
    pub(super) fn place_through_with(&mut self, id: &js::IdentifierReference<'a>) -> Place {
        let (span, key) = (id.span, Key::Named(id.name.as_str().into()));
        let accessors = |this: &mut Self| {
            let getter = this.generated(span, FunctionKind::Method, |this, function| {
                function.body = Block::returning(Expr { kind: this.read_binding(id), position: this.position(span) });
            });
            let setter = this.unary_function(span, FunctionKind::Method, |this, value| {
                let (place, value) = (this.write_binding(id), this.read(span, value));
                this.assign(span, place, value)
            });
            ExprKind::Object(vec![Property::Getter(key.clone(), getter), Property::Setter(key.clone(), setter)])
        };
        let found = |this: &mut Self, object| match this.is_sloppy {
            true => object,
            false => this.helper(span, "$strictWith", [object, this.text(span, &id.name)]),
        };
        let holder = self.through_with(span, &id.name, found, accessors);
        Place::Member(self.at(span, holder).into(), key)
    }

    /// `var x = (place = value, x)`, which unlike `var place = value` can be printed.
    pub(super) fn declaration_through_with(
        &mut self,
        id: &js::BindingIdentifier<'a>,
        place: Place,
        value: Expr,
    ) -> (Pattern, Option<Expr>) {
        let var = self.declared(&id.name);
        let steps = vec![self.assign(id.span, place, value), self.read(id.span, var)];
        (Pattern::Place(Place::Var(var)), Some(self.at(id.span, ExprKind::Sequence(steps))))
    }

    /// The initializer of a `var` is an assignment to whatever the name means where it stands.
    pub(super) fn variable_through_with(&mut self, id: &js::BindingIdentifier<'a>) -> Option<Place> {
        let (span, var) = (id.span, self.declared(&id.name));
        self.with_objects(&id.name).first()?;
        let key = Key::Named(id.name.as_str().into());
        let setter = |this: &mut Self| {
            let setter = this.unary_function(span, FunctionKind::Method, |this, value| {
                let (place, value) = (Place::Var(this.mention(var)), this.read(span, value));
                this.assign(span, place, value)
            });
            ExprKind::Object(vec![Property::Setter(key.clone(), setter)])
        };
        let holder = self.through_with(span, &id.name, |_, object| object, setter);
        Some(Place::Member(self.at(span, holder).into(), key))
    }
}
