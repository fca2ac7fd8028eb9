//! The objects of classes: the class itself, its prototype and the site of its instances.

use std::sync::Arc;

use playc_syntax::Position;
use playc_syntax::ast::{Class, Member, MemberKind};

use super::analysis::{ClassRef, Parent, RoutineId, Side, initial_value, instance_fields, literal, prototype_field};
use super::catalog::Owner;
use super::functions::expected_arguments;
use super::keys::{Properties, brand_key, builtin_key, class_methods, methods, property_key, public};
use super::{ModuleBuilder, body};
use crate::ir::{
    Arrival, Constant, Function, FunctionId, KeyId, Nature, NewSlot, PropertyKey, Prototype, Role, ShapeKind, SiteId,
};

/// What a slot of a class or of its prototype holds at first.
#[derive(Clone)]
pub enum Content {
    Constant(Constant),
    Function(RoutineId),
    Class,
    Prototype,
}

pub fn class_name(class: &Class) -> Arc<str> {
    if class.name.is_empty() { "<anonymous>".into() } else { class.name.to_string().into() }
}

/// The library's other classes are no value's `constructor`.
fn is_known_to_node(class: &Class) -> bool {
    let prototype = format!("{}.prototype", class.name);
    let names_another = |member: &Member| matches!(&member.kind, MemberKind::Field(key, _) if prototype_field(key) == Some(public("constructor")));
    playc_syntax::library().node_members(&prototype).iter().any(|member| member.name == "constructor")
        && !class.members.iter().any(names_another)
}

/// How many of the static fields and blocks are fields that nothing can see before they have their literal values.
pub fn preset_fields(class: &Class) -> usize {
    if class_methods(class, true).any(|(_, method)| method.is_late) {
        return 0;
    }
    let methods = methods(class, true);
    let initializers = class.members.iter().filter(|member| member.is_static).filter_map(|member| match &member.kind {
        MemberKind::Field(key, _) if property_key(key).is_none_or(|key| methods.0.contains_key(&key)) => Some(false),
        MemberKind::Field(_, initializer) => {
            Some(initializer.as_ref().is_none_or(|it| literal(initial_value(it)).is_some()))
        }
        MemberKind::StaticBlock(_) => Some(false),
        MemberKind::Method(..) | MemberKind::Getter(..) | MemberKind::Setter(..) => None,
    });
    initializers.take_while(|&is_literal| is_literal).count()
}

impl ModuleBuilder<'_> {
    /// Where a lookup goes on from the class, or from its prototype.
    pub fn inherited(&mut self, class: ClassRef, is_static: bool) -> Prototype {
        Prototype::Static(match self.facts.class(class).parent {
            Parent::None if is_static => self.builtin_prototype("Function"),
            Parent::None if class == self.facts.catalog.class("Object") => return Prototype::None,
            Parent::None => self.builtin_prototype("Object"),
            Parent::Known(parent) if self.facts.class(parent).is_static => {
                if is_static {
                    self.class_value(parent)
                } else {
                    self.prototype(parent)
                }
            }
            Parent::Known(_) | Parent::Unknown => return Prototype::InSlot,
        })
    }

    pub fn instance_site(&mut self, class: ClassRef) -> SiteId {
        if let Some(&known) = self.instance_sites.get(&class) {
            return known;
        }
        let (facts, keys) = (self.facts.class(class), self.instance_keys(class));
        let prototype = if facts.is_static { Prototype::Static(self.prototype(class)) } else { Prototype::InSlot };
        let arrival = |index| if index < keys.settled { Arrival::Settled } else { Arrival::Expected };
        let is_permanent = |key: &PropertyKey| {
            let mut fields = instance_fields(class.0, facts.class).filter_map(|(_, key, _)| property_key(key));
            class.0 == Side::Library && key.is_visible() && fields.any(|field| field == *key)
        };
        let slot = |(index, key): (usize, &PropertyKey)| {
            let slot = self.slot(key.clone(), Role::Data).arriving(arrival(index));
            if is_permanent(key) { NewSlot { enumerable: false, configurable: false, ..slot } } else { slot }
        };
        let slots: Vec<NewSlot> = keys.slots().enumerate().map(slot).collect();
        let site = self.site(ShapeKind::Plain, prototype, &slots, class_name(facts.class), facts.class.position);
        self.instance_sites.insert(class, site);
        site
    }

    /// The prototype of a static class. That of a class of the program is filled along with the class.
    pub fn prototype(&mut self, class: ClassRef) -> SiteId {
        if let Some(&known) = self.objects.get(&Owner::Prototype(class)) {
            return known;
        }
        let (source, inherited) = (self.facts.class(class).class, self.inherited(class, false));
        let name = format!("{}.prototype", class_name(source));
        let is_callable = class == self.facts.catalog.class("Function") && self.facts.openness().reflects;
        let kind = if is_callable { self.idle_function() } else { ShapeKind::Plain };
        let site = self.static_object(kind, inherited, name.into(), source.position);
        self.mark_prototype(site, !self.facts.openness().reaches_prototypes);
        self.register(Owner::Prototype(class), site);
        site
    }

    /// What `Function.prototype` is.
    fn idle_function(&mut self) -> ShapeKind {
        let function = Function {
            nature: Nature::Builtin,
            graph: body::idle().into(),
            ..Function::new("".into(), "Function.prototype".into(), 0, Position::default())
        };
        ShapeKind::Function { code: self.module.functions.push(function), instances: None }
    }

    /// A static class, ready for whatever a program may do with it.
    pub fn class_value(&mut self, class: ClassRef) -> SiteId {
        let site = self.class_object(class);
        if class.0 == Side::Library {
            self.complete_library_class(class, site);
        }
        site
    }

    /// A static class. One of the library cannot be called or constructed through this object.
    pub fn class_object(&mut self, class: ClassRef) -> SiteId {
        if let Some(&known) = self.objects.get(&Owner::Class(class)) {
            return known;
        }
        let source = self.facts.class(class).class;
        let inherited = match self.facts.class(class).parent {
            Parent::Known(parent) if !self.facts.openness().reflects => Prototype::Static(self.class_object(parent)),
            Parent::Known(_) | Parent::None | Parent::Unknown => self.inherited(class, true),
        };
        let kind = self.class_kind(class);
        let site = self.static_object(kind, inherited, class_name(source), source.position);
        self.register(Owner::Class(class), site);
        let prototype = self.prototype(class);
        let slots = match class.0 {
            Side::Program => [self.class_slots(class), self.prototype_slots(class)],
            Side::Library => self.library_slots(source),
        };
        for (object, slots) in [site, prototype].into_iter().zip(slots) {
            for (slot, content) in slots {
                let value = match content {
                    Content::Constant(constant) => constant,
                    Content::Function(code) => Constant::Object(self.function_object(code)),
                    Content::Class => Constant::Object(site),
                    Content::Prototype => Constant::Object(prototype),
                };
                self.module.extend_static(object, slot, value);
            }
        }
        site
    }

    /// Of the class and of its prototype. The members come as they are reached.
    fn library_slots(&mut self, class: &Class) -> [Vec<(NewSlot, Content)>; 2] {
        let mut own = vec![(NewSlot::hidden(KeyId::INSTANCE_PROTOTYPE), Content::Prototype)];
        let mut shared = Vec::new();
        if is_known_to_node(class) {
            let listed =
                playc_syntax::library().node_member(&format!("{}.prototype", class.name), &"constructor".into());
            let role = if listed.is_some_and(|member| member.writable) { Role::Data } else { Role::ReadOnly };
            shared.push((self.method_slot(public("constructor"), role), Content::Class));
        }
        if self.facts.openness().reflects {
            own.push((self.slot(builtin_key(), Role::Data), Content::Class));
            shared.push((NewSlot::hidden(KeyId::TARGET), Content::Class));
        }
        [own, shared]
    }

    pub fn class_kind(&mut self, class: ClassRef) -> ShapeKind {
        ShapeKind::Function { code: self.refusal(class), instances: Some(self.instance_site(class)) }
    }

    /// What a call without `new` runs.
    fn refusal(&mut self, class: ClassRef) -> FunctionId {
        let source = self.facts.class(class).class;
        let length = self.facts.catalog.length(RoutineId::Constructor(class));
        let function = Function {
            length: length.unwrap_or_else(|| expected_arguments(source.constructor.as_deref())),
            text: self.facts.shown(source.text, source.position),
            nature: if class.0 == Side::Library { Nature::Builtin } else { Nature::Ordinary },
            graph: body::refusal(source.position).into(),
            ..Function::new(source.name.clone(), format!("class {}", class_name(source)).into(), 0, source.position)
        };
        self.module.functions.push(function)
    }

    pub fn prototype_slots(&mut self, class: ClassRef) -> Vec<(NewSlot, Content)> {
        let mut slots = vec![(self.method_slot(public("constructor"), Role::Data), Content::Class)];
        slots.extend(self.facts.openness().reflects.then_some((NewSlot::hidden(KeyId::TARGET), Content::Class)));
        slots.extend(self.method_slots(class, false));
        slots
    }

    pub fn class_slots(&mut self, class: ClassRef) -> Vec<(NewSlot, Content)> {
        let facts = self.facts.class(class);
        let mut slots = vec![
            (NewSlot::hidden(KeyId::INSTANCE_PROTOTYPE), Content::Prototype),
            (NewSlot::hidden(KeyId::CONSTRUCT), Content::Function(self.facts.constructor(class))),
        ];
        slots
            .extend(self.facts.openness().reflects.then(|| (Self::prototype_slot(Role::ReadOnly), Content::Prototype)));
        if facts.is_branded {
            slots.push((self.slot(brand_key(class.1), Role::Data), Content::Class));
        }
        let (methods, mut fields) = (self.method_slots(class, true), self.static_fields(facts.class));
        // A field is defined in the slot of a method of its name, when its turn comes.
        fields.retain(|(field, _)| methods.iter().all(|(method, _)| method.key != field.key));
        slots.extend(methods.into_iter().chain(fields));
        slots
    }

    fn method_slots(&mut self, class: ClassRef, is_static: bool) -> Vec<(NewSlot, Content)> {
        let slots = methods(self.facts.class(class).class, is_static).into_slots();
        slots
            .map(|(key, role, it)| {
                (self.method_slot(key, role), Content::Function(RoutineId::Function(class.0, it.id)))
            })
            .collect()
    }

    fn static_fields(&mut self, class: &Class) -> Vec<(NewSlot, Content)> {
        let (mut fields, mut presets) = (Properties::default(), preset_fields(class));
        for member in class.members.iter().filter(|member| member.is_static) {
            let MemberKind::Field(key, initializer) = &member.kind else { continue };
            let Some(key) = property_key(key) else { continue };
            if presets > 0 {
                let value = initializer.as_ref().and_then(|it| literal(initial_value(it)));
                fields.define(key, Role::Data, value.unwrap_or(Constant::Undefined));
                presets -= 1;
            } else if !fields.0.contains_key(&key) {
                fields.define(key, Role::Data, Constant::Hole);
            }
        }
        fields.into_slots().map(|(key, role, value)| (self.slot(key, role), Content::Constant(value))).collect()
    }
}
