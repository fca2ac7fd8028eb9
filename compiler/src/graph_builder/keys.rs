//! The keys of properties, and the table in which a later definition of a key replaces an earlier one.

use cranelift_entity::EntityRef;
use indexmap::IndexMap;
use playc_syntax::ast::{
    Class, ClassId, ExprKind, Function, FunctionKind, Key, Member, MemberKind, Name, PrivateName, Property, VarId,
};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::analysis::Side;
use crate::ir::{PropertyKey, Role};

/// `None` for a key that only a run can tell.
pub fn property_key(key: &Key) -> Option<PropertyKey> {
    match key {
        Key::Named(name) => Some(PropertyKey::Public(name.clone())),
        Key::Private(name) => Some(private_key(name)),
        Key::Computed(_) => key.well_known().map(PropertyKey::Symbol),
    }
}

pub fn public(name: &str) -> PropertyKey {
    PropertyKey::Public(name.into())
}

pub fn hidden(name: &str) -> PropertyKey {
    PropertyKey::Hidden(name.into())
}

// Classes and the variables of both sides share the numbers that tell private keys apart.

pub fn private_key(PrivateName { class, name }: &PrivateName) -> PropertyKey {
    match *class {
        ClassId::LIBRARY => PropertyKey::Hidden(name.clone()),
        class => PropertyKey::Private(name.clone(), 3 * class.index() as u32),
    }
}

/// In a program that reflects, the classes of the library have this.
pub fn builtin_key() -> PropertyKey {
    hidden("[built in]")
}

pub fn brand_key(class: ClassId) -> PropertyKey {
    private_key(&PrivateName { class, name: "[brand]".into() })
}

/// Under this, a class keeps the computed key of its member with that index.
pub fn computed_key(class: ClassId, index: usize) -> PropertyKey {
    private_key(&PrivateName { class, name: format!("[key {index}]").into() })
}

pub fn variable_key(side: Side, var: VarId, name: Name) -> PropertyKey {
    PropertyKey::Private(name, 3 * var.index() as u32 + 1 + side as u32)
}

/// The number of a key that JavaScript lists before all others.
pub fn array_index(key: &PropertyKey) -> Option<u32> {
    let PropertyKey::Public(name) = key else { return None };
    name.first().filter(|&&unit| u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_digit()))?;
    name.to_string().parse().ok().filter(|&index: &u32| index != u32::MAX && name.is(&index.to_string()))
}

/// A value, a getter, a setter, or a getter and then a setter.
pub type Parts<T> = SmallVec<[(Role, T); 2]>;

pub struct Properties<T>(pub IndexMap<PropertyKey, Parts<T>, FxBuildHasher>);

impl<T> Default for Properties<T> {
    fn default() -> Self {
        Self(IndexMap::default())
    }
}

impl<T> Properties<T> {
    pub fn define(&mut self, key: PropertyKey, role: Role, value: T) {
        let parts = self.0.entry(key).or_default();
        parts.retain(|(old, _)| matches!((*old, role), (Role::Getter, Role::Setter) | (Role::Setter, Role::Getter)));
        parts.insert(if role == Role::Getter { 0 } else { parts.len() }, (role, value));
    }

    pub fn into_slots(self) -> impl Iterator<Item = (PropertyKey, Role, T)> {
        self.0
            .into_iter()
            .flat_map(|(key, parts)| parts.into_iter().map(move |(role, value)| (key.clone(), role, value)))
    }
}

pub fn member_key(member: &Member) -> Option<&Key> {
    match &member.kind {
        MemberKind::Field(key, _)
        | MemberKind::Method(key, _)
        | MemberKind::Getter(key, _)
        | MemberKind::Setter(key, _) => Some(key),
        MemberKind::StaticBlock(_) => None,
    }
}

/// A method or an accessor.
#[derive(Clone, Copy)]
pub struct ClassMethod<'a> {
    pub key: &'a Key,
    pub role: Role,
    pub function: &'a Function,
    /// It is defined after its holder is made, since its key or an earlier one is computed.
    pub is_late: bool,
}

/// Those of a class itself, or of its prototype, with their indices among its members.
pub fn class_methods(class: &Class, is_static: bool) -> impl Iterator<Item = (usize, ClassMethod<'_>)> {
    let mut follows_computed = false;
    let members = class.members.iter().enumerate().filter(move |(_, member)| member.is_static == is_static);
    members.filter_map(move |(index, member)| {
        let (key, role, function) = match &member.kind {
            MemberKind::Method(key @ Key::Private(_), function) => (key, Role::ReadOnly, function),
            MemberKind::Method(key, function) => (key, Role::Data, function),
            MemberKind::Getter(key, function) => (key, Role::Getter, function),
            MemberKind::Setter(key, function) => (key, Role::Setter, function),
            MemberKind::Field(..) | MemberKind::StaticBlock(_) => return None,
        };
        follows_computed |= is_computed(key);
        Some((index, ClassMethod { key, role, function, is_late: follows_computed && !matches!(key, Key::Private(_)) }))
    })
}

pub fn is_computed(key: &Key) -> bool {
    matches!(key, Key::Computed(_)) && key.well_known().is_none()
}

pub fn has_computed_method(class: &Class) -> bool {
    class_methods(class, false).any(|(_, method)| method.is_late)
}

/// Those that have slots.
pub fn methods(class: &Class, is_static: bool) -> Properties<&Function> {
    let mut properties = Properties::default();
    for (_, method) in class_methods(class, is_static).filter(|(_, method)| !method.is_late) {
        properties.define(property_key(method.key).expect("its key is known"), method.role, method.function);
    }
    properties
}

/// A method or an accessor of an object literal.
pub fn literal_method(property: &Property) -> Option<(&Key, &Function)> {
    match property {
        Property::Getter(key, function) | Property::Setter(key, function) => Some((key, function)),
        Property::Value(key, value) => match &value.kind {
            ExprKind::Function(function) if function.kind == FunctionKind::Method => Some((key, function)),
            _ => None,
        },
        Property::Spread(_) | Property::Prototype(_) => None,
    }
}
