//! The keys of properties, and the table in which a later definition of a key replaces an earlier one.

use cranelift_entity::EntityRef;
use indexmap::IndexMap;
use playc_syntax::ast::{Class, ClassId, Function, Key, MemberKind, Name, PrivateName, VarId};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::analysis::Side;
use crate::ir::{PropertyKey, Role};

/// `None` for a computed key.
pub fn property_key(key: &Key) -> Option<PropertyKey> {
    match key {
        Key::Named(name) => Some(PropertyKey::Public(name.clone())),
        Key::Private(name) => Some(private_key(name)),
        Key::Computed(_) => None,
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

pub fn brand_key(class: ClassId) -> PropertyKey {
    private_key(&PrivateName { class, name: "[brand]".into() })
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

/// The methods and accessors of a class itself, or of its prototype.
pub fn methods(class: &Class, is_static: bool) -> Properties<&Function> {
    let mut properties = Properties::default();
    for member in class.members.iter().filter(|member| member.is_static == is_static) {
        let (key, role, function) = match &member.kind {
            MemberKind::Method(key @ Key::Private(_), function) => (key, Role::ReadOnly, function),
            MemberKind::Method(key, function) => (key, Role::Data, function),
            MemberKind::Getter(key, function) => (key, Role::Getter, function),
            MemberKind::Setter(key, function) => (key, Role::Setter, function),
            MemberKind::Field(..) | MemberKind::StaticBlock(_) => continue,
        };
        properties.define(property_key(key).expect("a member has a name"), role, &**function);
    }
    properties
}
