//! Expressions: the dispatch, and literals.

use oxc_ast::ast::{self as js, Expression};
use oxc_span::GetSpan;

use super::Lowerer;
use crate::JsString;
use crate::ast::*;

impl<'a> Lowerer<'a, '_> {
    pub(super) fn expr(&mut self, expression: &'a Expression<'a>) -> Expr {
        self.named_expr(expression, JsString::default)
    }

    pub(super) fn boxed_expr(&mut self, expression: &'a Expression<'a>) -> Box<Expr> {
        Box::new(self.expr(expression))
    }

    pub(super) fn optional_expr(&mut self, expression: &'a Option<Expression<'a>>) -> Option<Expr> {
        expression.as_ref().map(|expression| self.expr(expression))
    }

    /// An expression in a place that gives its name to an anonymous function or class.
    pub(super) fn named_expr(&mut self, expression: &'a Expression<'a>, name: impl FnOnce() -> JsString) -> Expr {
        let expression = expression.get_inner_expression();
        let kind = match expression {
            Expression::FunctionExpression(it) => ExprKind::Function(self.function_expression(it, name())),
            Expression::ArrowFunctionExpression(it) => ExprKind::Function(self.arrow(it, name())),
            Expression::ClassExpression(it) => ExprKind::Class(self.class(it, name())),
            _ => self.expr_kind(expression),
        };
        self.at(expression.span(), kind)
    }

    fn expr_kind(&mut self, expression: &'a Expression<'a>) -> ExprKind {
        match expression {
            Expression::NullLiteral(_) => ExprKind::Literal(Literal::Null),
            Expression::BooleanLiteral(it) => ExprKind::Literal(Literal::Boolean(it.value)),
            Expression::NumericLiteral(it) => ExprKind::Literal(Literal::Number(it.value)),
            Expression::BigIntLiteral(it) => ExprKind::BigInt(it.value.as_str().into()),
            Expression::StringLiteral(it) => ExprKind::Literal(Literal::String(string(it))),
            Expression::TemplateLiteral(it) => {
                ExprKind::Template(it.quasis.iter().map(template_text).collect(), self.exprs(&it.expressions))
            }
            Expression::TaggedTemplateExpression(it) => self.tagged_template(it),
            Expression::RegExpLiteral(it) => ExprKind::RegExp {
                source: it.regex.pattern.text.as_str().into(),
                flags: it.regex.flags.to_inline_string().as_str().into(),
            },
            Expression::AwaitExpression(it) => self.suspend(it.span, Suspension::Await, Some(&it.argument)),
            Expression::YieldExpression(it) => {
                let suspension = if it.delegate { Suspension::Delegate } else { Suspension::Yield };
                self.suspend(it.span, suspension, it.argument.as_ref())
            }
            Expression::Identifier(it) => self.read_name(it),
            Expression::ThisExpression(_) => self.this(),
            Expression::NewTarget(_) => ExprKind::NewTarget,
            Expression::ArrayExpression(it) => ExprKind::Array(it.elements.iter().map(|it| self.element(it)).collect()),
            Expression::ObjectExpression(it) => self.object(it),
            Expression::UnaryExpression(it) => self.unary(it),
            Expression::BinaryExpression(it) => self.binary(it),
            Expression::LogicalExpression(it) => self.logical(it),
            Expression::ConditionalExpression(it) => {
                ExprKind::Conditional(Box::new([&it.test, &it.consequent, &it.alternate].map(|part| self.expr(part))))
            }
            Expression::SequenceExpression(it) => ExprKind::Sequence(self.exprs(&it.expressions)),
            Expression::AssignmentExpression(it) => self.assignment(it),
            Expression::UpdateExpression(it) => self.update(it),
            Expression::PrivateInExpression(it) => {
                ExprKind::HasPrivate(self.private(&it.left), self.boxed_expr(&it.right))
            }
            js::match_member_expression!(Expression) => self.member(expression.to_member_expression()),
            Expression::CallExpression(it) => self.call(it),
            Expression::ChainExpression(it) => self.chain(it),
            Expression::NewExpression(it) => self.construct(it),
            Expression::ImportExpression(it) => self.dynamic_import(it),
            Expression::ImportMeta(it) => self.import_meta(it.span),
            _ => self.refuse(expression.span(), "this expression"),
        }
    }

    fn exprs(&mut self, expressions: &'a [Expression<'a>]) -> Vec<Expr> {
        expressions.iter().map(|expression| self.expr(expression)).collect()
    }

    fn element(&mut self, element: &'a js::ArrayExpressionElement<'a>) -> Option<Argument> {
        match element {
            js::ArrayExpressionElement::SpreadElement(it) => {
                Some(Argument { value: self.expr(&it.argument), spread: true })
            }
            _ => Some(Argument { value: self.expr(element.as_expression()?), spread: false }),
        }
    }

    fn object(&mut self, object: &'a js::ObjectExpression<'a>) -> ExprKind {
        let property = |property: &'a js::ObjectPropertyKind<'a>| match property {
            js::ObjectPropertyKind::ObjectProperty(it) => self.property(it),
            js::ObjectPropertyKind::SpreadProperty(it) => Property::Spread(self.expr(&it.argument)),
        };
        ExprKind::Object(object.properties.iter().map(property).collect())
    }

    fn property(&mut self, property: &'a js::ObjectProperty<'a>) -> Property {
        let key = self.key(&property.key);
        let function = match &property.value {
            Expression::FunctionExpression(function) if property.method || property.kind != js::PropertyKind::Init => {
                function
            }
            value
                if !property.computed && !property.shorthand && key.constant().is_some_and(|it| it.is("__proto__")) =>
            {
                return Property::Prototype(self.expr(value));
            }
            value => {
                let value = self.named_expr(value, || key.function_name(""));
                return Property::Value(key, value);
            }
        };
        let mut method = |prefix| self.method(function, key.function_name(prefix), property.span);
        match property.kind {
            js::PropertyKind::Get => Property::Getter(key.clone(), method("get ")),
            js::PropertyKind::Set => Property::Setter(key.clone(), method("set ")),
            js::PropertyKind::Init => {
                let method = ExprKind::Function(method(""));
                Property::Value(key, self.at(property.span, method))
            }
        }
    }
}

pub(super) fn string(literal: &js::StringLiteral) -> JsString {
    decode(&literal.value, literal.lone_surrogates)
}

pub(super) fn template_text(element: &js::TemplateElement) -> JsString {
    decode(element.value.cooked.as_ref().map_or("", |cooked| cooked.as_str()), element.lone_surrogates)
}

/// In a string with lone surrogates, oxc writes each of them, and U+FFFD itself, as U+FFFD and four hex digits.
fn decode(text: &str, has_lone_surrogates: bool) -> JsString {
    if !has_lone_surrogates {
        return text.into();
    }
    let mut parts = text.split('\u{fffd}');
    let mut units: Vec<u16> = parts.next().unwrap_or_default().encode_utf16().collect();
    for part in parts {
        let escape = part.split_at_checked(4).and_then(|(hex, rest)| Some((u16::from_str_radix(hex, 16).ok()?, rest)));
        let (unit, rest) = escape.unwrap_or((0xfffd, part));
        units.push(unit);
        units.extend(rest.encode_utf16());
    }
    units.into_iter().collect()
}

pub(super) fn number_text(number: f64) -> JsString {
    ryu_js::Buffer::new().format(number).into()
}
