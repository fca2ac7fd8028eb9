//! `enum`, as Node compiles it.
//!
//! One whose members are all constants becomes a literal, `var E = { A: 0, 0: "A" }`. Any other is filled in by a
//! function: `var E = function (E) { E[E["A"] = f()] = "A"; return E; }({})`. `const enum` is no different.

use oxc_ast::ast::{self as js, BinaryOperator, Expression, UnaryOperator};
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use super::expr::{number_text, string, template_text};
use super::names::named_literal;
use super::scope::NameBinding;
use super::{Lowerer, UNDEFINED};
use crate::JsString;
use crate::ast::*;

/// The members of all declarations of one `enum`.
pub(super) struct EnumMembers<'a> {
    /// The declaration that makes the object. Later ones add to it.
    first: Span,
    /// `None` where the value is not a constant.
    values: FxHashMap<&'a str, Option<EnumValue>>,
}

#[derive(Clone)]
enum EnumValue {
    Number(f64),
    String(JsString),
}

impl EnumValue {
    fn text(&self) -> JsString {
        match self {
            Self::Number(number) => number_text(*number),
            Self::String(text) => text.clone(),
        }
    }

    fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

impl<'a> Lowerer<'a, '_> {
    /// Works out the constants on entry to the scope, since Node inlines them even ahead of the declaration.
    pub(super) fn declare_members(&mut self, source: &'a js::TSEnumDeclaration<'a>) {
        let name = source.id.name.as_str();
        let members = match self.lookup(name) {
            Some(NameBinding::Enum(_, members)) => members,
            _ => {
                self.bind(name, NameBinding::Enum(self.declared(name), self.enums.len()));
                self.enums.push(EnumMembers { first: source.span, values: FxHashMap::default() });
                self.enums.len() - 1
            }
        };
        let mut next = Some(0.0);
        for member in &source.body.members {
            let value = match &member.initializer {
                Some(initializer) => self.evaluate(initializer, members),
                None => next.map(EnumValue::Number),
            };
            next = value.as_ref().and_then(EnumValue::number).map(|number| number + 1.0);
            self.enums[members].values.insert(member.id.static_name().as_str(), value);
        }
    }

    fn evaluate(&self, expression: &Expression<'a>, members: usize) -> Option<EnumValue> {
        match expression.get_inner_expression() {
            Expression::NumericLiteral(literal) => Some(EnumValue::Number(literal.value)),
            Expression::StringLiteral(literal) => Some(EnumValue::String(string(literal))),
            Expression::TemplateLiteral(template) => {
                let mut units = template_text(&template.quasis[0]).to_vec();
                for (part, text) in template.expressions.iter().zip(&template.quasis[1..]) {
                    units.extend(self.evaluate(part, members)?.text().iter().chain(template_text(text).iter()));
                }
                Some(EnumValue::String(units.into_iter().collect()))
            }
            Expression::Identifier(id) => {
                match (self.enums[members].values.get(id.name.as_str()), named_literal(&id.name)) {
                    (Some(value), _) => value.clone(),
                    (None, Some(Literal::Number(number))) if self.lookup(&id.name).is_none() => {
                        Some(EnumValue::Number(number))
                    }
                    _ => None,
                }
            }
            Expression::UnaryExpression(it) => fold_unary(it.operator, self.evaluate(&it.argument, members)?.number()?),
            Expression::BinaryExpression(it) => {
                fold_binary(it.operator, &self.evaluate(&it.left, members)?, &self.evaluate(&it.right, members)?)
            }
            other => {
                let member = other.as_member_expression()?;
                self.member_value(member, member.object().get_identifier_reference()?).cloned()
            }
        }
    }

    /// The value of `E.a` or `E["a"]`, which Node inlines. It reads `(E as any).a` and `(E).a` from the object.
    pub(super) fn inlined_member(&self, member: &js::MemberExpression<'a>) -> Option<ExprKind> {
        let Expression::Identifier(id) = member.object() else { return None };
        Some(self.constant(member.span(), self.member_value(member, id)?))
    }

    fn member_value(&self, member: &js::MemberExpression<'a>, object: &js::IdentifierReference) -> Option<&EnumValue> {
        let NameBinding::Enum(_, owner) = self.lookup(&object.name)? else { return None };
        let (key, name) = member.static_property_info().filter(|_| !member.optional())?;
        // The tree keeps no parentheses.
        let before_key = Span::new(member.span().start, key.start).source_text(&self.graph.sources[self.file].text);
        self.enums[owner].values.get(name).filter(|_| !before_key.contains('('))?.as_ref()
    }

    fn enum_constant(&self, span: Span, members: usize, name: &str) -> Option<ExprKind> {
        Some(self.constant(span, self.enums[members].values.get(name)?.as_ref()?))
    }

    fn constant(&self, span: Span, constant: &EnumValue) -> ExprKind {
        let literal = |number| ExprKind::Literal(Literal::Number(number));
        match *constant {
            EnumValue::String(ref text) => ExprKind::Literal(Literal::String(text.clone())),
            EnumValue::Number(number) if number.is_nan() => literal(f64::NAN),
            EnumValue::Number(number) if number.is_sign_positive() => literal(number),
            EnumValue::Number(number) => ExprKind::Unary(UnaryOp::Negate, Box::new(self.at(span, literal(-number)))),
        }
    }

    pub(super) fn read_enum_member(&mut self, span: Span, var: VarId, members: usize, name: &str) -> ExprKind {
        self.enum_constant(span, members, name).unwrap_or_else(|| {
            let var = self.mention_indirectly(var);
            let key = Key::Computed(Box::new(self.text(span, name)));
            ExprKind::Member { object: Box::new(self.at(span, ExprKind::Var(var))), key, optional: false }
        })
    }

    pub(super) fn enumeration(&mut self, source: &'a js::TSEnumDeclaration<'a>) -> StmtKind {
        let Some(NameBinding::Enum(var, members)) = self.lookup(&source.id.name) else {
            unreachable!("a scope declares its enums on entry");
        };
        if self.enums[members].first != source.span {
            return StmtKind::Expr(self.fill_in(source, members, ExprKind::Var(var)));
        }
        let literal = self.enum_literal(source, members);
        let value = literal.unwrap_or_else(|| self.fill_in(source, members, ExprKind::Object(Vec::new())));
        StmtKind::declare(if self.vars[var].kind == VarKind::Var { Keyword::Var } else { Keyword::Let }, var, value)
    }

    fn enum_literal(&mut self, source: &js::TSEnumDeclaration<'a>, members: usize) -> Option<Expr> {
        let mut properties = Vec::new();
        for member in &source.body.members {
            let name = member.id.static_name().as_str();
            let value = self.enums[members].values[name].clone()?;
            let key = Key::Named(name.into());
            if key.constant().is_some_and(|name| name.is("__proto__")) {
                self.refuse(member.span, "`__proto__` as a member of an `enum`");
            }
            properties.push(Property::Value(key, self.at(member.span, self.constant(member.span, &value))));
            if let EnumValue::Number(_) = value {
                properties.push(Property::Value(Key::Named(value.text()), self.text(member.span, name)));
            }
        }
        Some(self.at(source.span, ExprKind::Object(properties)))
    }

    /// Calls a function that adds the members to `object` and returns it.
    fn fill_in(&mut self, source: &'a js::TSEnumDeclaration<'a>, members: usize, object: ExprKind) -> Expr {
        let (span, name) = (source.span, source.id.name.as_str());
        let function = self.function(span, FunctionKind::Plain, JsString::default(), |this, function| {
            let var = this.declare(name, VarKind::Parameter);
            this.bind(name, NameBinding::Enum(var, members));
            let siblings = this.enums[members].values.keys().map(|&name| (name, NameBinding::EnumMember(var, members)));
            this.scopes.last_mut().expect("a function has a scope").extend(siblings);
            function.vars.push(var);
            function.parameters.push(Element { pattern: Pattern::Place(Place::Var(var)), default: None });
            let stores: Vec<_> =
                source.body.members.iter().map(|it| this.store_member(var, members, it).into()).collect();
            function.body = Block::returning(this.at(span, ExprKind::Var(var)));
            function.body.body.splice(0..0, stores);
        });
        let callee = Box::new(self.at(span, ExprKind::Function(function)));
        let arguments = vec![Argument { value: self.at(span, object), spread: false }];
        self.at(span, ExprKind::Call { callee, arguments, optional: false })
    }

    fn store_member(&mut self, var: VarId, members: usize, member: &'a js::TSEnumMember<'a>) -> Expr {
        let (span, name) = (member.span, member.id.static_name().as_str());
        let value = match (self.enum_constant(span, members, name), &member.initializer) {
            (None, Some(initializer)) => self.expr(initializer),
            (constant, _) => self.at(span, constant.unwrap_or(UNDEFINED)),
        };
        let store = |key, value| {
            let place = Place::Member(Box::new(self.at(span, ExprKind::Var(var))), Key::Computed(Box::new(key)));
            self.at(span, ExprKind::Assign(Box::new(Pattern::Place(place)), Box::new(value)))
        };
        let forward = store(self.text(span, name), value);
        let is_string = matches!(self.enums[members].values[name], Some(EnumValue::String(_)));
        if is_string { forward } else { store(forward, self.text(span, name)) }
    }
}

fn fold_unary(operator: UnaryOperator, operand: f64) -> Option<EnumValue> {
    Some(EnumValue::Number(match operator {
        UnaryOperator::UnaryPlus => operand,
        UnaryOperator::UnaryNegation => -operand,
        UnaryOperator::BitwiseNot => f64::from(!int32(operand)),
        _ => return None,
    }))
}

fn fold_binary(operator: BinaryOperator, left: &EnumValue, right: &EnumValue) -> Option<EnumValue> {
    let (Some(a), Some(b)) = (left.number(), right.number()) else {
        let joined = || EnumValue::String(left.text().iter().chain(right.text().iter()).copied().collect());
        return (operator == BinaryOperator::Addition).then(joined);
    };
    Some(EnumValue::Number(match operator {
        BinaryOperator::Addition => a + b,
        BinaryOperator::Subtraction => a - b,
        BinaryOperator::Multiplication => a * b,
        BinaryOperator::Division => a / b,
        BinaryOperator::Remainder => a % b,
        BinaryOperator::Exponential if a.abs() == 1.0 && !b.is_finite() => f64::NAN,
        BinaryOperator::Exponential => a.powf(b),
        BinaryOperator::BitwiseAnd => f64::from(int32(a) & int32(b)),
        BinaryOperator::BitwiseOR => f64::from(int32(a) | int32(b)),
        BinaryOperator::BitwiseXOR => f64::from(int32(a) ^ int32(b)),
        BinaryOperator::ShiftLeft => f64::from(int32(a).wrapping_shl(int32(b) as u32)),
        BinaryOperator::ShiftRight => f64::from(int32(a).wrapping_shr(int32(b) as u32)),
        BinaryOperator::ShiftRightZeroFill => f64::from((int32(a) as u32).wrapping_shr(int32(b) as u32)),
        _ => return None,
    }))
}

fn int32(number: f64) -> i32 {
    (number % 4_294_967_296.0) as i64 as i32
}
