//! What one fact about a value says of its type.

use crate::Checker;
use crate::types::{LiteralValue, Type, TypeKind};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Narrowing<'a> {
    Truthy,
    Typeof(&'a str),
    /// `===` with some value of this type.
    Equals(Type),
    InstanceOf(Type),
    Has(&'a str),
    /// A type predicate.
    Is(Type),
    /// Something that tsc may narrow by.
    Unmodelled,
}

fn keep(member: Type, condition: bool) -> Type {
    if condition { member } else { Type::NEVER }
}

impl<'a> Checker<'a> {
    pub fn narrow(&mut self, ty: Type, test: Narrowing<'a>, holds: bool) -> Type {
        if ty.is_silent() {
            return ty;
        }
        let narrowed = self.map(ty, |this, member| match (test, this.types.kind(member)) {
            (Narrowing::Unmodelled, _) => Type::ANY,
            (Narrowing::Truthy, TypeKind::Parameter(_)) => member,
            (Narrowing::Equals(other), TypeKind::Parameter(_)) if other.is_nullish() => keep(member, !holds),
            (Narrowing::Equals(other), TypeKind::Vague(_)) if other.is_nullish() => keep(member, !holds),
            (Narrowing::Truthy | Narrowing::Equals(_) | Narrowing::Is(_), TypeKind::Vague(_))
            | (_, TypeKind::Parameter(_)) => Type::ANY,
            (Narrowing::Truthy, _) => this.by_truth(member, holds),
            (Narrowing::Typeof(name), _) => this.by_typeof(member, name, holds),
            (Narrowing::Equals(other), _) => this.by_equality(member, other, holds),
            (Narrowing::InstanceOf(class), _) => this.by_class(member, class, holds),
            (Narrowing::Has(name), _) => this.by_property(member, name, holds),
            (Narrowing::Is(candidate), _) => this.by_predicate(member, ty, candidate, holds),
        });
        // Where no member passes such a test, tsc makes an intersection.
        let intersects = holds && matches!(test, Narrowing::InstanceOf(_) | Narrowing::Has(_) | Narrowing::Is(_));
        if intersects && narrowed == Type::NEVER && !self.types.objects(ty).is_empty() { Type::ANY } else { narrowed }
    }

    fn by_truth(&mut self, member: Type, holds: bool) -> Type {
        match member {
            Type::UNKNOWN => Type::ANY,
            Type::STRING | Type::NUMBER => member,
            _ => keep(member, holds == self.types.value(member).map_or(!member.is_nullish(), LiteralValue::is_truthy)),
        }
    }

    fn by_typeof(&mut self, member: Type, name: &str, holds: bool) -> Type {
        let named = match name {
            "string" => Some(Type::STRING),
            "number" => Some(Type::NUMBER),
            "boolean" => Some(Type::BOOLEAN),
            _ => None,
        };
        match member {
            Type::UNKNOWN => named.map_or(Type::ANY, |named| if holds { named } else { member }),
            Type::NULL => keep(member, holds == (name == "object")),
            Type::UNDEFINED | Type::VOID => keep(member, holds == (name == "undefined")),
            _ if let Some(primitive) = self.types.primitive(member) => {
                keep(member, holds == (named == Some(primitive)))
            }
            // A string has a `length`, and so is a `{ length: number }`.
            _ if let Some(named) = named => match holds {
                true => keep(Type::ANY, self.fits(named, member)),
                false => member,
            },
            Type::OBJECT if name == "function" && holds => Type::ANY,
            _ if self.is_function(member) => keep(member, holds == (name == "function")),
            _ if name != "undefined" && self.views(member).iter().any(|view| view.members.open) => Type::ANY,
            _ => keep(member, holds == (name == "object")),
        }
    }

    fn by_equality(&mut self, member: Type, other: Type, holds: bool) -> Type {
        let is_vague = |this: &Self, ty| ty == Type::ANY || matches!(this.types.kind(ty), TypeKind::Vague(_));
        if !holds {
            return match member {
                Type::UNKNOWN if other.is_nullish() => Type::ANY,
                _ if !self.types.is_unit(member) => member,
                _ if is_vague(self, other) => Type::ANY,
                _ => keep(member, !(self.types.is_unit(other) && self.comparable(member, other))),
            };
        }
        self.map(other, |this, other| match member {
            _ if is_vague(this, other) || member == Type::UNKNOWN => Type::ANY,
            _ if member.is_nullish() && matches!(this.types.kind(other), TypeKind::Parameter(_)) => Type::ANY,
            _ if !this.comparable(member, other) => Type::NEVER,
            Type::STRING | Type::NUMBER if let Some(value) = this.types.value(other) => match this.types.kind(other) {
                TypeKind::Literal(literal) if literal.enumeration.is_some() => Type::ANY,
                _ => this.types.literal(value, true),
            },
            _ if this.types.is_object(member) && other != member && !this.fits(member, other) => Type::ANY,
            _ => member,
        })
    }

    fn derives(&mut self, ty: Type, base: Type) -> bool {
        let TypeKind::Object(base, _) = self.types.kind(base) else { return false };
        let base = self.members(base);
        self.views(ty).iter().any(|view| std::rc::Rc::ptr_eq(&view.members, &base))
    }

    fn by_class(&mut self, member: Type, instance: Type, holds: bool) -> Type {
        match member {
            Type::UNKNOWN | Type::OBJECT => {
                if holds {
                    instance
                } else {
                    member
                }
            }
            _ if !self.types.is_object(member) => keep(member, !holds),
            _ if self.derives(member, instance) => keep(member, holds),
            _ if self.views(member).iter().any(|view| view.members.open) => Type::ANY,
            _ if !holds => member,
            _ => keep(instance, self.derives(instance, member)),
        }
    }

    fn by_property(&mut self, member: Type, name: &str, holds: bool) -> Type {
        match self.declared_property(member, name) {
            Some(found) => keep(member, holds || found.optional),
            None if self.property(member, name).is_some() => Type::ANY,
            None => keep(member, !holds),
        }
    }

    fn by_predicate(&mut self, member: Type, whole: Type, candidate: Type, holds: bool) -> Type {
        let candidates = self.types.members(candidate);
        if candidate == Type::ANY {
            Type::ANY
        } else if candidates.contains(&member) || !self.types.is_object(member) && self.fits(member, candidate) {
            keep(member, holds)
        } else if self.fits(member, candidate) {
            // Whether it is a subtype, or only assignable, is beyond `fits`.
            let is_array = |this: &mut Self, ty| {
                let array = this.library_type("Array", &[]);
                ty == array || this.derives(ty, array)
            };
            if is_array(self, member) && is_array(self, candidate) { keep(member, holds) } else { Type::ANY }
        } else if !holds {
            member
        } else {
            let present = self.types.members(whole);
            self.map(candidate, |this, each| keep(each, !present.contains(&each) && this.fits(each, member)))
        }
    }

    /// Keeps the members of a union whose property `name` can pass the test.
    pub fn narrow_by_discriminant(&mut self, ty: Type, name: &str, test: Narrowing<'a>, holds: bool) -> Type {
        let objects = self.types.objects(ty);
        let tags: Vec<Type> =
            objects.iter().filter_map(|&object| self.property(object, name)).map(|found| found.ty).collect();
        let may_discriminate = |member| {
            member == Type::ANY || self.types.is_unit(member) || matches!(self.types.kind(member), TypeKind::Vague(_))
        };
        if !tags.iter().flat_map(|&tag| self.types.members(tag)).any(may_discriminate) {
            return ty;
        }
        let is_one_of_several = objects.len() > 1;
        self.map(ty, |this, member| {
            let Some(tag) = this.property(member, name).filter(|_| this.types.is_object(member)) else { return member };
            match this.narrow(tag.ty, test, holds) {
                Type::NEVER => Type::NEVER,
                Type::ANY if is_one_of_several => Type::ANY,
                _ => member,
            }
        })
    }

    /// The type of a place right after an assignment; `None` if that is its declared type.
    pub fn narrow_by_assignment(&mut self, declared: Type, assigned: Type) -> Option<Type> {
        if !self.types.is_union(declared) {
            return None;
        }
        let narrowed = self.map(assigned, |this, value| {
            let members = this.types.members(declared);
            if members.contains(&value) {
                return value;
            }
            let fitting: Vec<Type> = members.into_iter().filter(|&member| this.fits(value, member)).collect();
            match fitting[..] {
                [only] if value != Type::ANY => only,
                [Type::FALSE, Type::TRUE] => this.types.intern(TypeKind::Vague(Type::BOOLEAN)),
                _ => Type::ANY,
            }
        });
        Some(narrowed).filter(|&narrowed| narrowed != declared)
    }
}
