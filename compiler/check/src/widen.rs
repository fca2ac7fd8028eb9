//! How the type of an expression becomes the type of a variable, a result or a type argument.

use crate::Checker;
use crate::types::{Freshness, Type, TypeKind};

impl Checker<'_> {
    /// The type of `let x = value`: `1` becomes `number`, and `[1, 2]` becomes `number[]`.
    pub fn widen(&mut self, ty: Type) -> Type {
        if ty == Type::NEVER {
            return Type::ANY;
        }
        let widened = self.map(ty, |this, member| match this.types.kind(member) {
            TypeKind::Literal(literal) if literal.fresh => match literal.enumeration {
                Some(enumeration) => this.named_type(enumeration),
                None => literal.value.primitive(),
            },
            _ => member,
        });
        // Narrowing loses track of whether a boolean is fresh.
        let members = self.types.members(widened);
        let is_half = members.contains(&Type::TRUE) != members.contains(&Type::FALSE);
        let vague = self.types.intern(TypeKind::Vague(Type::BOOLEAN));
        let widened = self.types.map(widened, |_, member| match member {
            Type::TRUE | Type::FALSE if is_half => vague,
            _ => member,
        });
        self.widen_objects(widened)
    }

    /// The type of `const x = value`, where a literal at the top stays one.
    pub fn widen_objects(&mut self, ty: Type) -> Type {
        let widened = self.map(ty, |this, member| match this.types.kind(member) {
            TypeKind::Tuple(elements, Freshness::Fresh) => {
                let element = this.types.union(elements.iter().copied());
                let element = this.widen(element);
                this.library_type("Array", &[element])
            }
            TypeKind::Record(all, Freshness::Fresh) => {
                let all = all.iter().map(|&(name, ty)| (name, this.widen(ty))).collect();
                this.types.intern(TypeKind::Record(all, Freshness::Settled))
            }
            _ => member,
        });
        self.unless_normalized(widened)
    }

    /// Where the context decides how far tsc widens: a type that agrees with each of its choices.
    pub fn soften(&mut self, ty: Type) -> Type {
        if ty == Type::NEVER || ty.is_nullish() {
            return Type::ANY;
        }
        let softened = self.map(ty, |this, member| match this.types.kind(member) {
            _ if ty == Type::BOOLEAN => member,
            TypeKind::Literal(literal) if literal.fresh || literal.value.primitive() == Type::BOOLEAN => {
                this.types.intern(TypeKind::Vague(literal.value.primitive()))
            }
            TypeKind::Tuple(_, Freshness::Fresh) => Type::ANY,
            TypeKind::Record(all, Freshness::Fresh) => {
                let all = all.iter().map(|&(name, ty)| (name, this.soften(ty))).collect();
                this.types.intern(TypeKind::Record(all, Freshness::Vague))
            }
            _ => member,
        });
        self.unless_normalized(softened)
    }

    /// In a union, tsc gives object literals each other's properties, and drops those that are subtypes.
    pub fn unless_normalized(&self, ty: Type) -> Type {
        let objects = self.types.objects(ty);
        let has_literal = objects.iter().any(|&object| matches!(self.types.kind(object), TypeKind::Record(..)));
        if has_literal && objects.len() > 1 { Type::ANY } else { ty }
    }

    /// The type of `value as const`.
    pub fn freeze(&mut self, ty: Type) -> Type {
        let kind = match self.types.kind(ty) {
            TypeKind::Tuple(all, Freshness::Fresh) => {
                TypeKind::Tuple(all.iter().map(|&ty| self.freeze(ty)).collect(), Freshness::Settled)
            }
            TypeKind::Record(all, Freshness::Fresh) => {
                TypeKind::Record(all.iter().map(|&(name, ty)| (name, self.freeze(ty))).collect(), Freshness::Settled)
            }
            TypeKind::Union(_) => return self.map(ty, Self::freeze),
            _ => return self.types.settled(ty),
        };
        self.types.intern(kind)
    }

    /// Literals give way to their primitives, as for the target of `+=`.
    pub fn without_literals(&mut self, ty: Type) -> Type {
        self.types.map(ty, |types, member| types.primitive(member).unwrap_or(member))
    }
}
