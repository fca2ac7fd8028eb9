//! Expressions, with only the parentheses that they need.

use super::Printer;
use super::operator::Precedence;
use super::text::is_identifier;
use crate::Intrinsic;
use crate::ast::*;

impl Printer<'_> {
    pub(super) fn full_expr(&mut self, expr: &Expr) {
        self.expr(expr, Precedence::Sequence);
    }

    pub(super) fn expr(&mut self, expr: &Expr, least: Precedence) {
        let needs_parentheses = Precedence::of(expr) < least || (self.in_for_head && has_in(expr));
        self.parenthesized_if(needs_parentheses, |this| this.bare_expr(expr));
    }

    fn bare_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Literal(literal) => self.literal(literal),
            ExprKind::Template(texts, parts) => self.template(texts, parts),
            // An edit has moved it out of its call.
            ExprKind::TemplateStrings(texts) => {
                self.between("((strings) => strings)", "", |this| this.tagged(texts, &[]))
            }
            ExprKind::BigInt(digits) => self.push(&format!("{digits}n")),
            ExprKind::RegExp { source, flags } => self.push(&format!("/{source}/{flags}")),
            ExprKind::Var(var) => self.push(self.name(*var)),
            ExprKind::Global(name) => {
                if name.starts_with('$') {
                    self.helpers.get_or_insert_default().insert(name.clone());
                }
                self.push(name);
            }
            ExprKind::GlobalLookup(name) => self.push(name),
            ExprKind::TypeofUndeclared(name) => self.between("typeof ", "", |this| this.push(name)),
            ExprKind::This => self.push("this"),
            ExprKind::NewTarget => self.push("new.target"),
            ExprKind::Array(elements) => self.between("[", "]", |this| this.with_holes(elements, Self::argument)),
            ExprKind::Object(properties) => self.object(properties),
            ExprKind::Function(function) => self.function_expression(function),
            ExprKind::Class(class) => self.class(class),
            ExprKind::Unary(op, operand) => self.unary(*op, operand),
            ExprKind::Binary(first, rest) => self.binary(first, rest),
            ExprKind::Logical(op, operands) => self.logical(*op, operands),
            ExprKind::Conditional(parts) => {
                self.expr(&parts[0], Precedence::Nullish);
                self.between(" ? ", " : ", |this| this.expr(&parts[1], Precedence::Assignment));
                self.expr(&parts[2], Precedence::Assignment);
            }
            ExprKind::Sequence(parts) => self.list(parts),
            ExprKind::Assign(pattern, value) => self.initialized(pattern, Some(value)),
            ExprKind::CompoundAssign(op, place, value) => self.compound_assignment(*op, place, value),
            ExprKind::LogicalAssign(op, place, value) => self.logical_assignment(*op, place, value),
            ExprKind::Update { op, prefix, place } => self.update(*op, *prefix, place),
            ExprKind::Delete(object, key) => self.between("delete ", "", |this| this.member(object, key, false)),
            ExprKind::HasPrivate(private, object) => {
                self.private(private);
                self.between(" in ", "", |this| this.expr(object, Precedence::Shift));
            }
            ExprKind::Member { object, key, optional } => self.member(object, key, *optional),
            ExprKind::SuperMember(key) => self.between("super", "", |this| this.access(key, false)),
            ExprKind::Call { callee, arguments, optional } => {
                self.expr(callee, Precedence::Call);
                match &arguments[..] {
                    [Argument { value: Expr { kind: ExprKind::TemplateStrings(texts), .. }, .. }, parts @ ..] => {
                        self.tagged(texts, parts)
                    }
                    _ => self.arguments(if *optional { "?.(" } else { "(" }, arguments),
                }
            }
            ExprKind::OptionalChain(chain) => self.expr(chain, Precedence::Operand),
            ExprKind::New(callee, arguments) => {
                self.push("new ");
                self.parenthesized_if(starts_with_call(callee), |this| this.expr(callee, Precedence::Call));
                self.arguments("(", arguments);
            }
            ExprKind::SuperCall(arguments) => self.arguments("super(", arguments),
            ExprKind::Suspend(suspension, operand) => self.suspend(*suspension, operand),
            ExprKind::Intrinsic(intrinsic, arguments) => self.intrinsic(*intrinsic, arguments),
        }
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Expr]) {
        let (prefix, name) = match intrinsic {
            Intrinsic::Big(big) => ("", big.name()),
            Intrinsic::Symbol(symbol) => return self.between("Symbol.", "", |this| this.push(symbol.name())),
            Intrinsic::Math(function) => ("$", function.name()),
            Intrinsic::NewTyped(kind) => ("$new", kind.name()),
            Intrinsic::Inline(inline) => ("$", inline.name()),
            Intrinsic::Service(service) => ("$", service.name()),
        };
        self.between(&format!("{prefix}{name}("), ")", |this| this.list(arguments));
    }

    fn list(&mut self, exprs: &[Expr]) {
        self.separated(exprs, ", ", |this, expr| this.expr(expr, Precedence::Assignment));
    }

    fn arguments(&mut self, open: &str, arguments: &[Argument]) {
        self.between(open, ")", |this| this.separated(arguments, ", ", Self::argument));
    }

    fn argument(&mut self, argument: &Argument) {
        self.push(if argument.spread { "..." } else { "" });
        self.expr(&argument.value, Precedence::Assignment);
    }

    pub(super) fn with_holes<T>(&mut self, items: &[Option<T>], mut print: impl FnMut(&mut Self, &T)) {
        self.separated(items, ", ", |this, item| item.iter().for_each(|item| print(this, item)));
        self.push(if matches!(items.last(), Some(None)) { "," } else { "" });
    }

    pub(super) fn member(&mut self, object: &Expr, key: &Key, optional: bool) {
        self.expr(object, Precedence::Call);
        self.access(key, optional);
    }

    pub(super) fn access(&mut self, key: &Key, optional: bool) {
        let (dot, bracket) = if optional { ("?.", "?.[") } else { (".", "[") };
        match key {
            Key::Named(name) if !is_identifier(name) => self.between(bracket, "]", |this| this.string(name)),
            Key::Computed(key) => self.between(bracket, "]", |this| this.full_expr(key)),
            Key::Named(_) | Key::Private(_) => self.between(dot, "", |this| this.key(key)),
        }
    }

    pub(super) fn key(&mut self, key: &Key) {
        match key {
            Key::Named(name) => self.property_name(name),
            Key::Computed(key) => self.between("[", "]", |this| this.expr(key, Precedence::Assignment)),
            Key::Private(private) => self.private(private),
        }
    }

    fn private(&mut self, private: &PrivateName) {
        self.push(if private.class == ClassId::LIBRARY { "$" } else { "#" });
        self.push(&private.name);
    }

    /// On one line, unless it has methods.
    fn object(&mut self, properties: &[Property]) {
        if properties.is_empty() || properties.iter().any(|property| method_of(property).is_some()) {
            self.braced(|this| {
                for property in properties {
                    this.new_line();
                    this.between("", ",", |this| this.property(property));
                }
            });
        } else {
            self.between("{ ", " }", |this| this.separated(properties, ", ", Self::property));
        }
    }

    fn property(&mut self, property: &Property) {
        match property {
            Property::Value(key, _) if let Some(method) = method_of(property) => self.method("", key, method),
            Property::Value(key, Expr { kind: ExprKind::Var(var), .. }) if self.is_shorthand(key, *var) => {
                self.key(key)
            }
            // Without the brackets, this would choose the prototype.
            Property::Value(Key::Named(name), value) if name.is("__proto__") => {
                self.between("[\"__proto__\"]: ", "", |this| this.expr(value, Precedence::Assignment));
            }
            Property::Prototype(value) => {
                self.between("__proto__: ", "", |this| this.expr(value, Precedence::Assignment))
            }
            Property::Value(key, value) => {
                self.key(key);
                self.between(": ", "", |this| this.expr(value, Precedence::Assignment));
            }
            Property::Getter(key, function) => self.method("get ", key, function),
            Property::Setter(key, function) => self.method("set ", key, function),
            Property::Spread(value) => self.between("...", "", |this| this.expr(value, Precedence::Assignment)),
        }
    }

    pub(super) fn is_shorthand(&self, key: &Key, var: VarId) -> bool {
        matches!(key, Key::Named(name) if name.is(self.name(var)))
    }
}

fn method_of(property: &Property) -> Option<&Function> {
    match property {
        Property::Value(_, Expr { kind: ExprKind::Function(function), .. })
            if function.kind == FunctionKind::Method =>
        {
            Some(function)
        }
        Property::Getter(_, function) | Property::Setter(_, function) => Some(function),
        Property::Value(..) | Property::Spread(_) | Property::Prototype(_) => None,
    }
}

fn has_in(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Binary(_, rest) => rest.iter().any(|(op, _)| *op == BinaryOp::In),
        other => matches!(other, ExprKind::HasPrivate(..)),
    }
}

/// After `new`, the arguments of such a call would be taken for the constructor's.
fn starts_with_call(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Member { object, .. } => starts_with_call(object),
        other => matches!(other, ExprKind::Call { .. } | ExprKind::SuperCall(_) | ExprKind::Intrinsic(..)),
    }
}
