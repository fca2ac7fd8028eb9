//! Types, interned so that equal ones have one id.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::bind::SymbolRef;
use crate::structure::StructureId;

/// A type with more parts than this is `any`, which bounds every walk over a type.
const MAX_SIZE: u32 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Type(u32);

impl Type {
    pub const ANY: Self = Self(0);
    pub const UNKNOWN: Self = Self(1);
    pub const NEVER: Self = Self(2);
    pub const OBJECT: Self = Self(3);
    pub const STRING: Self = Self(4);
    pub const NUMBER: Self = Self(5);
    pub const FALSE: Self = Self(6);
    pub const TRUE: Self = Self(7);
    pub const BOOLEAN: Self = Self(8);
    pub const VOID: Self = Self(9);
    pub const NULL: Self = Self(10);
    pub const UNDEFINED: Self = Self(11);

    pub fn is_nullish(self) -> bool {
        matches!(self, Self::NULL | Self::UNDEFINED | Self::VOID)
    }

    /// Whether every use of a value of this type is allowed.
    pub fn is_silent(self) -> bool {
        matches!(self, Self::ANY | Self::NEVER)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum TypeKind<'a> {
    /// One of the constants of [`Type`] that has no parts.
    Keyword(&'static str),
    Literal(LiteralType<'a>),
    /// `string`, `number` or `boolean`, or some of its literals: tsc decides by rules that are not modelled.
    Vague(Type),
    /// Sorted, and without unions.
    Union(Rc<[Type]>),
    Tuple(Rc<[Type]>, Freshness),
    /// The type of an object literal.
    Record(Rc<[(&'a str, Type)]>, Freshness),
    /// A declared object or function type, with an argument for each type parameter in its scope.
    Object(StructureId, Rc<[Type]>),
    Parameter(SymbolRef),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Freshness {
    /// Straight from an expression. It widens when it becomes the type of a variable.
    Fresh,
    /// From an expression whose context may have given it more properties.
    Vague,
    Settled,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LiteralType<'a> {
    pub value: LiteralValue<'a>,
    pub enumeration: Option<SymbolRef>,
    pub fresh: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum LiteralValue<'a> {
    Boolean(bool),
    /// The bits of a double that is not -0.
    Number(u64),
    String(&'a str),
}

impl LiteralValue<'_> {
    pub fn number(value: f64) -> Self {
        Self::Number((value + 0.0).to_bits())
    }

    pub fn primitive(self) -> Type {
        match self {
            Self::Boolean(_) => Type::BOOLEAN,
            Self::Number(_) => Type::NUMBER,
            Self::String(_) => Type::STRING,
        }
    }

    pub fn is_truthy(self) -> bool {
        !matches!(self, Self::Boolean(false) | Self::Number(0) | Self::String(""))
    }
}

/// Each kind with its size.
pub struct Types<'a>(IndexMap<TypeKind<'a>, u32, FxBuildHasher>);

impl<'a> Types<'a> {
    pub fn new() -> Self {
        let mut types = Self(IndexMap::default());
        let boolean = |value| {
            TypeKind::Literal(LiteralType { value: LiteralValue::Boolean(value), enumeration: None, fresh: false })
        };
        let constants = (["any", "unknown", "never", "object", "string", "number"].map(TypeKind::Keyword).into_iter())
            .chain([boolean(false), boolean(true), TypeKind::Union([Type::FALSE, Type::TRUE].into())])
            .chain(["void", "null", "undefined"].map(TypeKind::Keyword));
        constants.for_each(|kind| _ = types.intern(kind));
        types
    }

    pub fn intern(&mut self, kind: TypeKind<'a>) -> Type {
        let size_of = |part: &Type| self.0[part.0 as usize];
        let size = 1 + match &kind {
            TypeKind::Union(parts) | TypeKind::Tuple(parts, _) | TypeKind::Object(_, parts) => {
                parts.iter().map(size_of).sum()
            }
            TypeKind::Record(properties, _) => properties.iter().map(|(_, part)| size_of(part)).sum(),
            TypeKind::Keyword(_) | TypeKind::Literal(_) | TypeKind::Vague(_) | TypeKind::Parameter(_) => 0,
        };
        if size > MAX_SIZE { Type::ANY } else { Type(self.0.insert_full(kind, size).0 as u32) }
    }

    pub fn kind(&self, ty: Type) -> TypeKind<'a> {
        self.borrowed_kind(ty).clone()
    }

    fn borrowed_kind(&self, ty: Type) -> &TypeKind<'a> {
        self.0.get_index(ty.0 as usize).expect("types are interned").0
    }

    pub fn literal(&mut self, value: LiteralValue<'a>, fresh: bool) -> Type {
        self.intern(TypeKind::Literal(LiteralType { value, enumeration: None, fresh }))
    }

    pub fn value(&self, ty: Type) -> Option<LiteralValue<'a>> {
        if let TypeKind::Literal(literal) = self.borrowed_kind(ty) { Some(literal.value) } else { None }
    }

    pub fn settled(&mut self, ty: Type) -> Type {
        self.map(ty, |types, member| match types.kind(member) {
            TypeKind::Literal(literal) => types.intern(TypeKind::Literal(LiteralType { fresh: false, ..literal })),
            _ => member,
        })
    }

    /// `string`, `number` or `boolean`, if the type is that or a part of it.
    pub fn primitive(&self, ty: Type) -> Option<Type> {
        match self.borrowed_kind(ty) {
            TypeKind::Literal(literal) => Some(literal.value.primitive()),
            TypeKind::Vague(primitive) => Some(*primitive),
            TypeKind::Union(members) => {
                let first = self.primitive(members[0]);
                first.filter(|_| members.iter().all(|&member| self.primitive(member) == first))
            }
            _ => matches!(ty, Type::STRING | Type::NUMBER).then_some(ty),
        }
    }

    /// Whether the type has one value.
    pub fn is_unit(&self, ty: Type) -> bool {
        ty.is_nullish() || self.value(ty).is_some()
    }

    pub fn is_object(&self, ty: Type) -> bool {
        ty == Type::OBJECT
            || matches!(self.borrowed_kind(ty), TypeKind::Tuple(..) | TypeKind::Record(..) | TypeKind::Object(..))
    }

    pub fn is_union(&self, ty: Type) -> bool {
        matches!(self.borrowed_kind(ty), TypeKind::Union(_))
    }

    pub fn members(&self, ty: Type) -> Vec<Type> {
        self.borrowed_members(&ty).to_vec()
    }

    fn borrowed_members<'t>(&'t self, ty: &'t Type) -> &'t [Type] {
        match self.borrowed_kind(*ty) {
            TypeKind::Union(members) => members,
            _ if *ty == Type::NEVER => &[],
            _ => std::slice::from_ref(ty),
        }
    }

    pub fn objects(&self, ty: Type) -> Vec<Type> {
        self.members(ty).into_iter().filter(|&member| self.is_object(member)).collect()
    }

    pub fn union(&mut self, parts: impl IntoIterator<Item = Type>) -> Type {
        let mut all = Vec::new();
        parts.into_iter().for_each(|part| all.extend_from_slice(self.borrowed_members(&part)));
        all.sort();
        all.dedup();
        if let [only] = all[..] {
            return only;
        }
        if let Some(&top @ (Type::ANY | Type::UNKNOWN)) = all.first() {
            return top;
        }
        let has = |ty: Type| all.binary_search(&ty).is_ok();
        let is_redundant = |member: Type| match *self.borrowed_kind(member) {
            TypeKind::Literal(literal) => {
                let settled = self.0.get_index_of(&TypeKind::Literal(LiteralType { fresh: false, ..literal }));
                has(literal.value.primitive()) || literal.fresh && settled.is_some_and(|index| has(Type(index as u32)))
            }
            TypeKind::Vague(primitive) => has(primitive),
            _ => false,
        };
        let members: Rc<[Type]> = all.iter().copied().filter(|&member| !is_redundant(member)).collect();
        match *members {
            [] => Type::NEVER,
            [only] => only,
            _ => self.intern(TypeKind::Union(members)),
        }
    }

    pub fn map(&mut self, ty: Type, mut change: impl FnMut(&mut Self, Type) -> Type) -> Type {
        if let [only] = *self.borrowed_members(&ty) {
            return change(self, only);
        }
        let changed: Vec<Type> = self.members(ty).into_iter().map(|member| change(self, member)).collect();
        self.union(changed)
    }

    pub fn filter(&mut self, ty: Type, keep: impl Fn(Type) -> bool) -> Type {
        self.map(ty, |_, member| if keep(member) { member } else { Type::NEVER })
    }

    pub fn substitute(&mut self, ty: Type, parameters: &[SymbolRef], arguments: &[Type]) -> Type {
        if parameters.is_empty() {
            return ty;
        }
        let kind = self.kind(ty);
        let mut each = |part: &Type| self.substitute(*part, parameters, arguments);
        let kind = match kind {
            TypeKind::Parameter(symbol) => {
                return parameters.iter().position(|&parameter| parameter == symbol).map_or(ty, |at| arguments[at]);
            }
            TypeKind::Union(members) => {
                let members: Vec<Type> = members.iter().map(each).collect();
                return self.union(members);
            }
            TypeKind::Tuple(elements, origin) => TypeKind::Tuple(elements.iter().map(each).collect(), origin),
            TypeKind::Record(all, origin) => {
                TypeKind::Record(all.iter().map(|(name, ty)| (*name, each(ty))).collect(), origin)
            }
            TypeKind::Object(structure, own) => TypeKind::Object(structure, own.iter().map(each).collect()),
            TypeKind::Keyword(_) | TypeKind::Literal(_) | TypeKind::Vague(_) => return ty,
        };
        self.intern(kind)
    }

    pub fn erase(&mut self, ty: Type, parameters: &[SymbolRef]) -> Type {
        self.substitute(ty, parameters, &vec![Type::ANY; parameters.len()])
    }
}
