//! Keys, property accesses and calls.

use oxc_ast::ast::{self as js, Expression, MemberExpression};
use oxc_span::{GetSpan, Span};

use super::Lowerer;
use super::expr::number_text;
use super::expr::template_text;
use crate::ast::*;
use crate::modules::Resolution;
use crate::{FileId, Intrinsic, JsString, Provenance, WellKnown};

impl Key {
    /// The `name` of a function that is defined under this key.
    pub(super) fn function_name(&self, prefix: &str) -> JsString {
        match self {
            Self::Named(name) => prefix.encode_utf16().chain(name.iter().copied()).collect(),
            Self::Private(private) => format!("{prefix}#{}", private.name).as_str().into(),
            Self::Computed(key) => {
                key.well_known().map(|it| format!("{prefix}[Symbol.{}]", it.name())).unwrap_or_default().as_str().into()
            }
        }
    }

    pub(crate) fn constant(&self) -> Option<&JsString> {
        match self {
            Self::Named(name) => Some(name),
            Self::Computed(key) if let ExprKind::Literal(Literal::String(name)) = &key.kind => Some(name),
            Self::Computed(_) | Self::Private(_) => None,
        }
    }
}

impl<'a> Lowerer<'a, '_> {
    /// The key of a literal, a pattern or a class member. A computed key that is a constant is as good as a name.
    pub(super) fn key(&mut self, key: &'a js::PropertyKey<'a>) -> Key {
        match key {
            js::PropertyKey::StaticIdentifier(id) => self.named_key(&id.name),
            js::PropertyKey::PrivateIdentifier(id) => Key::Private(self.private(id)),
            _ => match self.expr(key.to_expression()) {
                Expr { kind: ExprKind::Literal(Literal::String(name)) | ExprKind::BigInt(name), .. } => {
                    Key::Named(name)
                }
                Expr { kind: ExprKind::Literal(Literal::Number(number)), .. } => Key::Named(number_text(number)),
                computed => Key::Computed(Box::new(computed)),
            },
        }
    }

    pub(super) fn named_key(&self, name: &str) -> Key {
        match name.strip_prefix('$') {
            Some(private) if self.library.is_none() && !private.starts_with('$') => {
                Key::Private(PrivateName { class: ClassId::LIBRARY, name: private.into() })
            }
            _ => Key::Named(name.into()),
        }
    }

    pub(super) fn private(&mut self, id: &js::PrivateIdentifier<'a>) -> PrivateName {
        let name = id.name.as_str();
        let declaring = self.classes.iter().rev().find(|(_, names)| names.contains(name)).map(|&(class, _)| class);
        if declaring.is_none() {
            self.error(id.span, format!("no enclosing class defines `#{name}`"));
        }
        PrivateName { class: declaring.unwrap_or(ClassId::LIBRARY), name: name.into() }
    }

    pub(super) fn member(&mut self, member: &'a MemberExpression<'a>) -> ExprKind {
        if let Some(known) = self.static_member(member).or_else(|| self.well_known_symbol(member)) {
            return known;
        }
        if member.object().is_super() {
            return ExprKind::SuperMember(self.member_key(member));
        }
        ExprKind::Member { object: self.owner(member), key: self.member_key(member), optional: member.optional() }
    }

    /// A member of a module's namespace, or a constant member of an `enum`, which Node also inlines.
    fn static_member(&mut self, member: &'a MemberExpression<'a>) -> Option<ExprKind> {
        let name = member.static_property_name().filter(|_| !member.optional())?;
        let is_there =
            |&file: &FileId| !self.uses_whole_namespaces() || self.graph.why_unresolved(file, name).is_none();
        if let Some(file) = self.namespace(member.object()).filter(is_there) {
            return Some(self.read_export(key_span(member), file, name));
        }
        self.inlined_member(member)
    }

    /// The library's `Symbol.iterator`. Beside the class `Symbol` it is `$symbols.iterator`, for the sake of tsc.
    fn well_known_symbol(&self, member: &MemberExpression) -> Option<ExprKind> {
        let Expression::Identifier(owner) = member.object() else { return None };
        let is_symbols = self.library.is_none() && matches!(owner.name.as_str(), "Symbol" | "$symbols");
        let symbol = WellKnown::from_name(member.static_property_name().filter(|_| is_symbols)?)?;
        Some(ExprKind::Intrinsic(Intrinsic::Symbol(symbol), Vec::new()))
    }

    /// A member that is assigned or deleted.
    pub(super) fn changed_member(&mut self, member: &'a MemberExpression<'a>) -> (Box<Expr>, Key) {
        let (object, key) = (self.owner(member), self.member_key(member));
        self.change_member(member.span(), &object, &key);
        (object, key)
    }

    pub(super) fn member_key(&mut self, member: &'a MemberExpression<'a>) -> Key {
        match member {
            MemberExpression::StaticMemberExpression(it) => self.named_key(&it.property.name),
            MemberExpression::ComputedMemberExpression(it) => Key::Computed(self.boxed_expr(&it.expression)),
            MemberExpression::PrivateFieldExpression(it) => Key::Private(self.private(&it.field)),
        }
    }

    pub(super) fn chain(&mut self, chain: &'a js::ChainExpression<'a>) -> ExprKind {
        let inner = match &chain.expression {
            js::ChainElement::CallExpression(call) => self.call(call),
            js::ChainElement::TSNonNullExpression(asserted) => self.expr(&asserted.expression).kind,
            member => self.member(member.to_member_expression()),
        };
        ExprKind::OptionalChain(Box::new(self.at(chain.span, inner)))
    }

    pub(super) fn delete(&mut self, operand: &'a Expression<'a>) -> ExprKind {
        match operand {
            Expression::ChainExpression(chain) => self.delete_optional(chain),
            // Node inlines the member here too, and so deletes nothing.
            _ if operand.as_member_expression().is_some_and(|member| self.inlined_member(member).is_some()) => {
                ExprKind::Literal(Literal::Boolean(true))
            }
            _ if let Some(member) = operand.as_member_expression() => {
                if member.object().is_super() {
                    return self.delete_super(member);
                }
                let (object, key) = self.changed_member(member);
                self.deletion(member.span(), *object, key)
            }
            Expression::Identifier(id) => self.delete_name(id),
            _ => ExprKind::Sequence(vec![
                self.expr(operand),
                self.at(operand.span(), ExprKind::Literal(Literal::Boolean(true))),
            ]),
        }
    }

    /// `delete super[key]` evaluates `this` and the key, and throws.
    fn delete_super(&mut self, member: &'a MemberExpression<'a>) -> ExprKind {
        let (span, this) = (member.span(), self.this());
        let mut steps = vec![self.at(span, this)];
        if let Key::Computed(key) = self.member_key(member) {
            steps.push(*key);
        }
        let throw = self.throw_reference_error(span, "Unsupported reference to 'super'");
        steps.push(self.at(span, throw));
        ExprKind::Sequence(steps)
    }

    pub(super) fn deletion(&mut self, span: Span, object: Expr, key: Key) -> ExprKind {
        let key = match key {
            Key::Named(name) if self.is_sloppy => self.at(span, ExprKind::Literal(Literal::String(name))),
            Key::Computed(key) if self.is_sloppy => *key,
            _ => return ExprKind::Delete(object.into(), key),
        };
        self.helper(span, "$sloppyDelete", [object, key]).kind
    }

    pub(super) fn call(&mut self, call: &'a js::CallExpression<'a>) -> ExprKind {
        if call.callee.is_super() {
            return self.super_expression(call);
        }
        if let Some(required) = self.require_call(call) {
            return required;
        }
        if let Some(intrinsic) = self.intrinsic(&call.callee) {
            let arguments = self.arguments(&call.arguments);
            if arguments.iter().any(|argument| argument.spread) {
                return self.refuse(call.span, "a spread into an intrinsic");
            }
            return ExprKind::Intrinsic(intrinsic, arguments.into_iter().map(|argument| argument.value).collect());
        }
        if let Some(read) = self.read_as_text(call) {
            return read;
        }
        let callee = self.callee(call.span, &call.callee);
        ExprKind::Call { callee, arguments: self.arguments(&call.arguments), optional: call.optional }
    }

    pub(super) fn tagged_template(&mut self, tagged: &'a js::TaggedTemplateExpression<'a>) -> ExprKind {
        let callee = self.callee(tagged.span, &tagged.tag);
        let text = |element: &js::TemplateElement| TemplateText {
            cooked: element.value.cooked.map(|_| template_text(element)),
            raw: element.value.raw.as_str().into(),
        };
        let strings =
            self.at(tagged.quasi.span, ExprKind::TemplateStrings(tagged.quasi.quasis.iter().map(text).collect()));
        let values = std::iter::once(strings).chain(tagged.quasi.expressions.iter().map(|part| self.expr(part)));
        ExprKind::Call {
            callee,
            arguments: values.map(|value| Argument { value, spread: false }).collect(),
            optional: false,
        }
    }

    fn callee(&mut self, call: Span, source: &'a Expression<'a>) -> Box<Expr> {
        let span = source.get_inner_expression().span();
        let kind = match source.get_inner_expression() {
            Expression::ChainExpression(chain) if let Some(member) = chain.expression.as_member_expression() => {
                self.bound_optional(chain, member)
            }
            Expression::Identifier(id) => self.called_name(id),
            _ => self.expr(source).kind,
        };
        let callee = Box::new(self.at(span, kind));
        match &callee.kind {
            ExprKind::Global(name) => self.refuse_use(call, name, "{}()"),
            ExprKind::Var(var) if source.get_inner_expression().is_member_expression() => {
                self.namespace_calls.push((*var, callee.position));
            }
            _ => {}
        }
        callee
    }

    /// `readFileSync(path, "utf8")` and `readFileSync(path).toString()` need no `Buffer`, which is much to compile.
    fn read_as_text(&mut self, call: &'a js::CallExpression<'a>) -> Option<ExprKind> {
        let converted = call
            .callee
            .as_member_expression()
            .filter(|it| it.static_property_name() == Some("toString") && !it.optional());
        let (read, encoding) = match (converted.map(MemberExpression::object), &call.arguments[..]) {
            (Some(Expression::CallExpression(read)), [] | [_]) if read.arguments.len() == 1 => {
                (&**read, call.arguments.first())
            }
            (_, [_, encoding]) => (call, Some(encoding)),
            _ => return None,
        };
        let Resolution::Value(file, "readFileSync") = self.imported(&read.callee)? else { return None };
        let (path, is_host) =
            (read.arguments[0].as_expression()?, self.graph.sources[file].provenance() == Provenance::Host);
        encoding.is_none_or(|it| it.as_expression().is_some_and(is_utf8)).then_some(()).filter(|()| is_host)?;
        let function = self.read_import(call.span, "readText", Resolution::Value(file, "readText"));
        let path = self.expr(path);
        Some(self.apply(self.at(call.span, function), [path]).kind)
    }

    fn intrinsic(&self, callee: &Expression<'a>) -> Option<Intrinsic> {
        let Expression::Identifier(id) = callee else { return None };
        let name = id.name.strip_prefix('$').filter(|_| self.library.is_none() && self.lookup(&id.name).is_none())?;
        Intrinsic::from_name(name)
    }

    pub(super) fn construct(&mut self, new: &'a js::NewExpression<'a>) -> ExprKind {
        let callee = self.boxed_expr(&new.callee);
        if let ExprKind::Global(name) = &callee.kind {
            self.refuse_use(new.span, name, "new {}");
        }
        ExprKind::New(callee, self.arguments(&new.arguments))
    }

    /// `Function` is there only for its members.
    pub(super) fn refuse_use(&mut self, span: Span, global: &str, form: &str) {
        if global == "Function" && self.provenance() == Provenance::Own && !self.graph.is_printed(self.file) {
            self.refuse(span, &format!("`{}`", form.replace("{}", global)));
        }
    }

    pub(super) fn arguments(&mut self, arguments: &'a [js::Argument<'a>]) -> Vec<Argument> {
        let argument = |argument: &'a js::Argument<'a>| match argument {
            js::Argument::SpreadElement(it) => Argument { value: self.expr(&it.argument), spread: true },
            _ => Argument { value: self.expr(argument.to_expression()), spread: false },
        };
        arguments.iter().map(argument).collect()
    }
}

fn key_span(member: &MemberExpression) -> Span {
    match member {
        MemberExpression::StaticMemberExpression(it) => it.property.span,
        MemberExpression::ComputedMemberExpression(it) => it.expression.span(),
        MemberExpression::PrivateFieldExpression(it) => it.field.span,
    }
}

fn is_utf8(options: &Expression) -> bool {
    match options {
        Expression::StringLiteral(name) => matches!(name.value.as_str(), "utf8" | "utf-8"),
        Expression::ObjectExpression(object) => {
            matches!(&object.properties[..], [js::ObjectPropertyKind::ObjectProperty(it)]
            if it.key.is_specific_static_name("encoding") && is_utf8(&it.value))
        }
        _ => false,
    }
}
