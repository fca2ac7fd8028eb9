//! The operands that operators take, and the types that they give.

use oxc_ast::ast::{BinaryOperator, LogicalOperator, Span};

use crate::Checker;
use crate::narrow::Narrowing;
use crate::types::{LiteralValue, Type, TypeKind};

impl Checker<'_> {
    /// Reports a use of what may be `null`, `undefined` or `unknown`.
    pub fn require_present(&mut self, ty: Type, span: Span) -> Type {
        let absent = self.types.filter(ty, |member| matches!(member, Type::NULL | Type::UNDEFINED | Type::UNKNOWN));
        if absent == Type::NEVER {
            return ty;
        }
        let text = self.modules.text(self.file, span);
        let subject = if text.len() > 40 || text.contains('\n') { "this value".into() } else { format!("`{text}`") };
        let message = match absent {
            Type::UNKNOWN => format!("{subject} has the type `unknown`: test what it is first"),
            _ => format!("{subject} may be `{}`: its type is `{}`", self.describe(absent), self.describe(ty)),
        };
        self.error(span, message)
    }

    pub fn require_number(&mut self, ty: Type, span: Span) -> bool {
        let present = self.require_present(ty, span);
        let fits = self.fits(present, Type::NUMBER);
        if !fits {
            let message = format!("arithmetic needs a `number`, and this is `{}`", self.describe(ty));
            self.error(span, message);
        }
        fits && present == ty
    }

    pub fn binary_type(&mut self, operator: BinaryOperator, spans: [Span; 2], types: [Type; 2]) -> Type {
        let is = |this: &mut Self, ty: Type, wanted| !ty.is_silent() && this.fits(ty, wanted);
        let adds = operator == BinaryOperator::Addition;
        if !adds && !operator.is_compare() {
            _ = self.require_number(types[0], spans[0]) && self.require_number(types[1], spans[1]);
            return Type::NUMBER;
        }
        let bounds = types.map(|ty| if self.bound(ty) == Type::ANY { Type::ANY } else { ty });
        if adds && bounds.iter().any(|&ty| is(self, ty, Type::STRING)) {
            return Type::STRING;
        }
        let result = if adds { Type::ANY } else { Type::BOOLEAN };
        // `any` may stand for a string, to which anything can be added.
        if adds && bounds.iter().any(|ty| ty.is_silent())
            || (0..2).any(|side| self.require_present(types[side], spans[side]) != types[side])
        {
            return result;
        }
        match bounds.map(|ty| is(self, ty, Type::NUMBER)) {
            [true, true] if adds => Type::NUMBER,
            [first, second] if !adds && (first == second || bounds.iter().any(|ty| ty.is_silent())) => result,
            _ => {
                let [first, second] = types.map(|ty| self.describe(ty));
                self.error(spans[0], format!("`{}` cannot be applied to `{first}` and `{second}`", operator.as_str()))
            }
        }
    }

    pub fn logical_type(&mut self, operator: LogicalOperator, left: Type, right: Type) -> Type {
        let (kept, passed) = match operator {
            LogicalOperator::Coalesce => (self.present(left), self.types.filter(left, Type::is_nullish)),
            LogicalOperator::Or => {
                (self.narrow(left, Narrowing::Truthy, true), self.narrow(left, Narrowing::Truthy, false))
            }
            LogicalOperator::And => {
                let falsy = self.narrow(left, Narrowing::Truthy, false);
                let falsy = self.types.map(falsy, |types, member| match member {
                    Type::STRING => types.literal(LiteralValue::String(""), false),
                    Type::NUMBER => types.literal(LiteralValue::number(0.0), false),
                    _ if matches!(types.kind(member), TypeKind::Parameter(_)) => Type::ANY,
                    _ => member,
                });
                (falsy, self.narrow(left, Narrowing::Truthy, true))
            }
        };
        match passed {
            // tsc may or may not count an operand that cannot be reached.
            Type::NEVER if !self.fits(right, kept) => Type::ANY,
            Type::NEVER => kept,
            _ => self.alternatives([kept, right]),
        }
    }

    /// The type of a value that is one of several, where tsc drops those that are subtypes of others.
    pub fn alternatives(&mut self, types: impl IntoIterator<Item = Type>) -> Type {
        let union = self.types.union(types);
        let objects = self.types.objects(union);
        self.map(union, |this, member| match this.types.kind(member) {
            TypeKind::Tuple(elements, _)
                if elements.is_empty() && objects.iter().any(|&other| other != member && this.fits(member, other)) =>
            {
                Type::NEVER
            }
            _ => member,
        })
    }

    /// The type of `value!`.
    pub fn present(&mut self, ty: Type) -> Type {
        self.map(ty, |this, member| match this.types.kind(member) {
            _ if member.is_nullish() => Type::NEVER,
            _ if member == Type::UNKNOWN => Type::ANY,
            TypeKind::Parameter(parameter)
                if {
                    let bound = this.constraint(parameter);
                    this.types.is_union(bound)
                } =>
            {
                Type::ANY
            }
            _ => member,
        })
    }

    /// `!x` has a literal type where `x` is always truthy or always falsy.
    pub fn negation_type(&mut self, operand: Type) -> Type {
        let is_open =
            [true, false].into_iter().all(|holds| !self.narrow(operand, Narrowing::Truthy, holds).is_silent());
        if is_open { Type::BOOLEAN } else { self.types.intern(TypeKind::Vague(Type::BOOLEAN)) }
    }
}
