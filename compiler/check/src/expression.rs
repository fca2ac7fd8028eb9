//! The types of expressions.

use indexmap::IndexMap;
use oxc_ast::ast::*;
use oxc_span::GetSpan;

use crate::Checker;
use crate::annotation::constant;
use crate::types::{Freshness, LiteralValue, Type, TypeKind};

const TYPEOF_RESULTS: [&str; 8] =
    ["string", "number", "bigint", "boolean", "symbol", "undefined", "object", "function"];

impl<'a> Checker<'a> {
    /// `expected` is the type that the context wants, if it has a say. It gives callbacks their parameters' types.
    pub fn expression(&mut self, expression: &'a Expression<'a>, expected: Option<Type>) -> Type {
        if let Some(value) = constant(expression) {
            return self.types.literal(value, true);
        }
        match expression {
            Expression::NullLiteral(_) => Type::NULL,
            Expression::TemplateLiteral(it) => {
                it.expressions.iter().for_each(|part| _ = self.expression(part, None));
                self.types.intern(TypeKind::Vague(Type::STRING))
            }
            Expression::RegExpLiteral(_) => self.library_type("RegExp", &[]),
            Expression::AwaitExpression(it) => {
                let ty = self.expression(&it.argument, expected.map(|_| Type::ANY));
                self.awaited(ty)
            }
            Expression::YieldExpression(it) => {
                it.argument.iter().for_each(|value| _ = self.expression(value, Some(Type::ANY)));
                Type::ANY
            }
            Expression::Identifier(name) => self.read_variable(name),
            Expression::ArrayExpression(it) => self.array(it, expected),
            Expression::ObjectExpression(it) => self.object(it, expected),
            Expression::ArrowFunctionExpression(_) | Expression::FunctionExpression(_) => {
                self.closure(expression, expected, false)
            }
            Expression::AssignmentExpression(it) => self.assignment(it),
            Expression::UpdateExpression(it) => self.update(it),
            Expression::BinaryExpression(it) if !it.operator.is_equality() && !it.operator.is_relational() => {
                let types = [&it.left, &it.right].map(|operand| self.expression(operand, None));
                self.binary_type(it.operator, [it.left.span(), it.right.span()], types)
            }
            Expression::UnaryExpression(it) if it.operator != UnaryOperator::LogicalNot => self.unary(it),
            Expression::BinaryExpression(_) | Expression::LogicalExpression(_) | Expression::UnaryExpression(_) => {
                let (before, assignments) = (self.frame.flow.clone(), self.frame.assignments.len());
                let branches = self.aliased_condition(expression, expected).0;
                self.rejoin(branches, &before, assignments)
            }
            Expression::ConditionalExpression(it) => self.conditional(it, expected),
            Expression::SequenceExpression(it) => {
                it.expressions.iter().fold(Type::ANY, |_, each| self.expression(each, expected))
            }
            Expression::NewExpression(it) => self.construct(it, expected),
            Expression::ChainExpression(it) => self.chain(it, expected),
            Expression::CallExpression(it) => self.call(it, expected, &mut false),
            Expression::TSAsExpression(it) => self.cast(&it.expression, &it.type_annotation),
            Expression::TSTypeAssertion(it) => self.cast(&it.expression, &it.type_annotation),
            Expression::TSSatisfiesExpression(it) => {
                let target = self.resolve(&it.type_annotation);
                let ty = self.expect(&it.expression, target, it.span);
                self.soften(ty)
            }
            Expression::TSNonNullExpression(it) => {
                let ty = match &it.expression {
                    Expression::Identifier(_) => {
                        self.place(&it.expression).map_or(Type::ANY, |place| self.type_of(place))
                    }
                    other => self.expression(other, expected),
                };
                self.present(ty)
            }
            _ if let Some(member) = expression.as_member_expression() => self.read_member(member, &mut false),
            // A bare `this` has the type of whichever subclass it turns out to be.
            _ => Type::ANY,
        }
    }

    /// Only a promise of a plain value is modelled: any other object may have a `then`.
    fn awaited(&mut self, ty: Type) -> Type {
        let TypeKind::Object(_, arguments) = self.types.kind(ty).clone() else { return Type::ANY };
        let [value] = arguments[..] else { return Type::ANY };
        let is_plain = [Type::STRING, Type::NUMBER, Type::BOOLEAN].contains(&value);
        if is_plain && ty == self.library_type("Promise", &[value]) { value } else { Type::ANY }
    }

    fn unary(&mut self, unary: &'a UnaryExpression<'a>) -> Type {
        let operand = self.expression(&unary.argument, None);
        match unary.operator {
            UnaryOperator::Typeof => {
                let names = TYPEOF_RESULTS.map(|name| self.types.literal(LiteralValue::String(name), true));
                self.types.union(names)
            }
            UnaryOperator::Void => Type::UNDEFINED,
            UnaryOperator::Delete => {
                self.place(&unary.argument).into_iter().for_each(|place| self.overwrite(place, Some(Type::ANY)));
                Type::BOOLEAN
            }
            _ => {
                self.require_present(operand, unary.argument.span());
                Type::NUMBER
            }
        }
    }

    fn conditional(&mut self, conditional: &'a ConditionalExpression<'a>, expected: Option<Type>) -> Type {
        let branches = self.condition(&conditional.test);
        self.frame.flow = branches.yes;
        let first = self.expression(&conditional.consequent, expected);
        let after_first = std::mem::replace(&mut self.frame.flow, branches.no);
        let second = self.expression(&conditional.alternate, expected);
        self.join_into_flow(after_first);
        self.alternatives([first, second])
    }

    fn cast(&mut self, operand: &'a Expression<'a>, target: &'a TSType<'a>) -> Type {
        let ty = self.expression(operand, Some(Type::ANY));
        if !target.is_const_type_reference() {
            return self.resolve(target);
        }
        self.freeze(ty)
    }

    /// What the context wants of one part of a literal.
    fn expected_part(&mut self, expected: Option<Type>, name: &str) -> Option<Type> {
        let part = match self.types.objects(expected?)[..] {
            [only] => self.property(only, name),
            _ => None,
        };
        Some(part.map_or(Type::ANY, |found| found.ty))
    }

    fn array(&mut self, array: &'a ArrayExpression<'a>, expected: Option<Type>) -> Type {
        let mut elements = Vec::new();
        let mut is_plain = true;
        for (index, element) in array.elements.iter().enumerate() {
            is_plain &= element.is_expression();
            elements.push(match element {
                ArrayExpressionElement::SpreadElement(it) => self.iterate(&it.argument, expected.map(|_| Type::ANY)),
                ArrayExpressionElement::Elision(_) => Type::ANY,
                _ => {
                    let expected = self
                        .expected_part(expected.filter(|_| is_plain), &index.to_string())
                        .or(expected.map(|_| Type::ANY));
                    self.expression(element.to_expression(), expected)
                }
            });
        }
        match expected {
            _ if is_plain => self.types.intern(TypeKind::Tuple(elements.into(), Freshness::Fresh)),
            // In a context, spreading can make a tuple.
            Some(_) => Type::ANY,
            None => {
                let element = self.types.union(elements);
                let element = self.widen(element);
                self.library_type("Array", &[element])
            }
        }
    }

    /// Checks something that is spread or looped over, and gives the type of its elements.
    pub fn iterate(&mut self, iterable: &'a Expression<'a>, expected: Option<Type>) -> Type {
        let ty = self.expression(iterable, expected);
        let ty = self.require_present(ty, iterable.span());
        self.element(ty).unwrap_or_else(|| {
            let message = format!("`{}` is not iterable", self.describe(ty));
            self.error(iterable.span(), message)
        })
    }

    fn object(&mut self, object: &'a ObjectExpression<'a>, expected: Option<Type>) -> Type {
        let mut properties = IndexMap::new();
        let mut is_plain = true;
        for property in &object.properties {
            match property {
                ObjectPropertyKind::ObjectProperty(it) if let Some(name) = self.key(&it.key) => {
                    let expected = self.expected_part(expected, name);
                    let ty = self
                        .expression(&it.value, if it.kind == PropertyKind::Init { expected } else { Some(Type::ANY) });
                    properties.insert(name, if it.kind == PropertyKind::Init { ty } else { Type::ANY });
                    continue;
                }
                ObjectPropertyKind::ObjectProperty(it) => {
                    it.key
                        .as_expression()
                        .into_iter()
                        .chain([&it.value])
                        .for_each(|part| _ = self.expression(part, Some(Type::ANY)));
                }
                ObjectPropertyKind::SpreadProperty(it) => _ = self.expression(&it.argument, Some(Type::ANY)),
            }
            is_plain = false;
        }
        properties.sort_keys();
        if is_plain {
            self.types.intern(TypeKind::Record(properties.into_iter().collect(), Freshness::Fresh))
        } else {
            Type::ANY
        }
    }
}
