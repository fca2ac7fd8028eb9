//! The part of the library that a program reaches.
//!
//! A function is built when reached code names it. A member of a built-in object is added when reached code mentions
//! its key; the program's string literals count as mentions, for the sake of computed keys, and
//! [`computed_methods`](super::computed_methods) adds what those do not spell. A lookup that misses a member for
//! want of a mention ends the program as unsupported.

use std::sync::LazyLock;

use playc_syntax::Position;
use playc_syntax::ast::{Class, Expr, ExprKind, MemberKind, Pattern, Place, Property, StmtKind, VarId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::{
    ClassRef, Definition, Parent, RoutineId, ScopeAnalysis, Side, initial_value, literal, prototype_field,
};
use super::keys::{Properties, hidden, methods, property_key, public};
use super::{BuildTask, ModuleBuilder};
use crate::ir::{
    Builtins, Constant, KeyId, Kinds, Module, NewSlot, PropertyKey, Prototype, Role, ShapeKind, SiteId, Stamp,
};
use crate::tuning::{Tuning, deciding_conditions};

/// A static object that has members.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    Class(ClassRef),
    Prototype(ClassRef),
    Namespace(VarId),
}

/// The library's analysis and members, which all programs share.
pub struct Catalog {
    pub analysis: ScopeAnalysis<'static>,
    members: FxHashMap<Owner, Properties<Definition>>,
    overloads: FxHashMap<RoutineId, Vec<(u32, RoutineId)>>,
    /// `$new$1` and kin.
    constructor_overloads: FxHashMap<(ClassRef, u32), RoutineId>,
}

pub fn catalog() -> &'static Catalog {
    // It outlasts the compilation that first asks for it, so that one's tuning must neither shape nor count it.
    static CATALOG: LazyLock<Catalog> =
        LazyLock::new(|| deciding_conditions(|| Tuning::default().during(Catalog::new)).0);
    &CATALOG
}

impl Catalog {
    fn new() -> Self {
        let program = &playc_syntax::library().program;
        let mut catalog = Self {
            analysis: ScopeAnalysis::new(program, None),
            members: FxHashMap::default(),
            overloads: FxHashMap::default(),
            constructor_overloads: FxHashMap::default(),
        };
        for stmt in &program.body.body {
            match &stmt.kind {
                StmtKind::Class(_, source) => {
                    let class = ClassRef(Side::Library, source.id);
                    catalog.add(Owner::Class(class), class_members(source, true));
                    catalog.add(Owner::Prototype(class), class_members(source, false));
                }
                StmtKind::Declare(declaration) => {
                    for binding in &declaration.bindings {
                        if let (
                            Pattern::Place(Place::Var(var)),
                            Some(Expr { kind: ExprKind::Object(properties), .. }),
                        ) = binding
                        {
                            catalog.add(Owner::Namespace(*var), catalog.namespace_members(properties));
                        }
                    }
                }
                _ => {}
            }
        }
        catalog
    }

    fn namespace_members(&self, properties: &[Property]) -> Properties<Definition> {
        let mut members = Properties::default();
        for property in properties {
            let (key, role, definition) = match property {
                Property::Getter(name, it) => (PropertyKey::Public(name.clone()), Role::Getter, function(it)),
                Property::Setter(name, it) => (PropertyKey::Public(name.clone()), Role::Setter, function(it)),
                Property::Value(key, value) => {
                    let (role, definition) = match &value.kind {
                        ExprKind::Function(it) => (Role::Data, Some(function(it))),
                        ExprKind::Var(var) => match self.analysis.variables[*var].definition.clone() {
                            namespace @ Some(Definition::Namespace(_)) => (Role::ReadOnly, namespace),
                            other => (Role::Data, other),
                        },
                        _ => (Role::ReadOnly, literal(value).map(Definition::Literal)),
                    };
                    let (key, definition) = property_key(key).zip(definition).expect("a namespace holds constants");
                    (key, role, definition)
                }
                Property::Spread(_) => unreachable!("a namespace holds constants"),
            };
            members.define(key, role, definition);
        }
        members
    }

    /// Sets the overloads apart.
    fn add(&mut self, owner: Owner, all: Properties<Definition>) {
        let mut members = Properties::default();
        for (key, role, definition) in all.into_slots() {
            match (split_overload(&key), &definition, owner) {
                (Some((base, count)), &Definition::Function(code), Owner::Class(class)) if base == hidden("new") => {
                    self.constructor_overloads.insert((class, count), code);
                }
                (Some((base, count)), &Definition::Function(code), _) => {
                    let base = members.0.get(&base).map(|parts| &parts[0]);
                    let Some(&(_, Definition::Function(base))) = base else {
                        unreachable!("an overload follows its method")
                    };
                    self.overloads.entry(base).or_default().push((count, code));
                }
                _ => members.define(key, role, definition),
            }
        }
        self.members.insert(owner, members);
    }

    pub fn class(&self, name: &str) -> ClassRef {
        let &Definition::Class(class) = self.analysis.export(name) else { unreachable!("`{name}` is a class") };
        class
    }

    pub fn helper(&self, name: &str) -> RoutineId {
        let &Definition::Function(code) = self.analysis.export(name) else { unreachable!("`{name}` is a function") };
        code
    }

    pub fn overloads(&self, code: RoutineId) -> &[(u32, RoutineId)] {
        self.overloads.get(&code).map_or(&[], Vec::as_slice)
    }

    pub fn constructor_overload(&self, class: ClassRef, count: usize) -> Option<RoutineId> {
        self.constructor_overloads.get(&(class, count as u32)).copied()
    }

    /// What calling a class without `new` runs.
    pub fn conversion(&self, class: ClassRef) -> Option<RoutineId> {
        match self.constant_member(&Definition::Class(class), &hidden("call"), false)? {
            Definition::Function(code) => Some(*code),
            _ => None,
        }
    }

    /// An own member of a built-in that keeps its value. Of one that `may_change`, only a read-only member does.
    pub fn constant_member(&self, object: &Definition, key: &PropertyKey, may_change: bool) -> Option<&Definition> {
        let owner = match *object {
            Definition::Class(class) => Owner::Class(class),
            Definition::Namespace(var) => Owner::Namespace(var),
            Definition::Literal(_) | Definition::Function(_) => return None,
        };
        match &self.members.get(&owner)?.0.get(key)?[..] {
            [(Role::Data, Definition::Literal(_))] => None,
            [(Role::Data, _)] if may_change => None,
            [(Role::Data | Role::ReadOnly, definition)] => Some(definition),
            _ => None,
        }
    }
}

fn function(function: &playc_syntax::ast::Function) -> Definition {
    Definition::Function(RoutineId::Function(Side::Library, function.id))
}

fn class_members(class: &Class, is_static: bool) -> Properties<Definition> {
    let mut members = Properties::default();
    methods(class, is_static).into_slots().for_each(|(key, role, it)| members.define(key, role, function(it)));
    for member in class.members.iter().filter(|member| member.is_static == is_static) {
        let MemberKind::Field(key, Some(initializer)) = &member.kind else { continue };
        let (key, role) = match (prototype_field(key), property_key(key)) {
            (Some(name), _) => (PropertyKey::Public(name), Role::Data),
            (None, Some(key @ PropertyKey::Public(_))) if is_static => (key, Role::ReadOnly),
            (None, Some(key)) if is_static => (key, Role::Data),
            (None, _) => continue,
        };
        members.define(key, role, Definition::Literal(literal(initial_value(initializer)).expect("a literal")));
    }
    members
}

/// `push` and 1 for `push$1`.
fn split_overload(key: &PropertyKey) -> Option<(PropertyKey, u32)> {
    let (name, make): (String, fn(&str) -> PropertyKey) = match key {
        PropertyKey::Public(name) => (name.to_string(), public),
        PropertyKey::Hidden(name) => (name.to_string(), hidden),
        PropertyKey::Private(..) => return None,
    };
    let (base, count) = name.rsplit_once('$')?;
    Some((make(base), count.parse().ok()?))
}

#[derive(Default)]
pub struct LibraryReach {
    keys: FxHashSet<PropertyKey>,
    /// The members of existing objects whose keys nothing has mentioned.
    waiting: FxHashMap<&'static PropertyKey, Vec<(Owner, usize)>>,
    added: FxHashSet<(Owner, usize)>,
    /// The classes whose prototypes exist.
    classes: Vec<ClassRef>,
    complete_classes: FxHashSet<ClassRef>,
    /// Whether reached code may convert an object to a primitive.
    converts: bool,
    /// Whether the program reads a property by a string that it computes.
    pub computes_keys: bool,
}

impl ModuleBuilder<'_> {
    pub fn builtins(&mut self) -> Builtins {
        let catalog = self.facts.catalog;
        Builtins {
            string_prototype: self.builtin_prototype("String"),
            number_prototype: self.builtin_prototype("Number"),
            boolean_prototype: self.builtin_prototype("Boolean"),
            error_prototype: self.builtin_prototype("Error"),
            type_error: self.instance_site(catalog.class("TypeError")),
            range_error: self.instance_site(catalog.class("RangeError")),
            reference_error: self.instance_site(catalog.class("ReferenceError")),
            copy_properties: None,
            rest_properties: None,
        }
    }

    pub fn builtin_prototype(&mut self, class: &str) -> SiteId {
        self.prototype(self.facts.catalog.class(class))
    }

    pub fn constant(&mut self, definition: &Definition) -> Constant {
        Constant::Object(match *definition {
            Definition::Literal(ref constant) => return constant.clone(),
            Definition::Function(code) => self.function_object(code),
            Definition::Class(class) => self.class_value(class),
            Definition::Namespace(var) => self.namespace(var),
        })
    }

    fn namespace(&mut self, var: VarId) -> SiteId {
        if let Some(&known) = self.objects.get(&Owner::Namespace(var)) {
            return known;
        }
        let name = self.facts.of(Side::Library).variables[var].name.clone();
        let prototype = Prototype::Static(self.builtin_prototype("Object"));
        let site = self.static_object(ShapeKind::Plain, prototype, name, Position::default());
        self.register(Owner::Namespace(var), site);
        site
    }

    /// Notes a new static object. One of the library gets the members whose keys are reached, now or later.
    pub fn register(&mut self, owner: Owner, site: SiteId) {
        self.objects.insert(owner, site);
        let Some(members) = self.facts.catalog.members.get(&owner) else { return };
        let may_change = |builtin| self.facts.program.tampering.may_change(&builtin);
        self.module.shapes[self.module.sites[site].shape].is_fixed = match owner {
            Owner::Class(class) => !may_change(Definition::Class(class)),
            Owner::Namespace(var) => !may_change(Definition::Namespace(var)),
            Owner::Prototype(_) => true,
        };
        if let (Owner::Class(class), true) = (owner, self.reach.computes_keys) {
            self.tasks.push_back(BuildTask::Constructor(class));
        }
        for (index, key) in members.0.keys().enumerate() {
            if self.reach.keys.contains(key) || self.reach.converts && self.is_conversion(owner, key) {
                self.tasks.push_back(BuildTask::Member(owner, index));
            } else {
                self.reach.waiting.entry(key).or_default().push((owner, index));
            }
        }
        if let Owner::Prototype(class) = owner {
            self.reach.classes.push(class);
            if self.reach.keys.contains(&public("constructor")) {
                self.tasks.push_back(BuildTask::Constructor(class));
            }
        }
    }

    pub fn add_member(&mut self, owner: Owner, index: usize) {
        if self.reach.added.insert((owner, index)) {
            let (key, parts) = self.facts.catalog.members[&owner].0.get_index(index).expect("a member");
            for (role, definition) in parts {
                let (slot, value) = (self.method_slot(key.clone(), *role), self.constant(definition));
                self.module.extend_static(self.objects[&owner], slot, value);
            }
        }
    }

    pub fn has_reached_member(&self, namespace: &str, name: &str) -> bool {
        let catalog = self.facts.catalog;
        let &Definition::Namespace(var) = catalog.analysis.export(namespace) else { return false };
        let owner = Owner::Namespace(var);
        catalog.members[&owner].0.get_index_of(&public(name)).is_some_and(|at| self.reach.added.contains(&(owner, at)))
    }

    pub fn complete_library_class(&mut self, class: ClassRef, site: SiteId) {
        if !self.reach.complete_classes.insert(class) {
            return;
        }
        let constructor = Constant::Object(self.function_object(self.facts.constructor(class)));
        self.module.extend_static(site, NewSlot::hidden(KeyId::CONSTRUCT), constructor);
        if let Some(conversion) = self.facts.catalog.conversion(class) {
            let (code, instances) = (self.exposed_function(conversion), Some(self.instance_site(class)));
            self.module.shapes[self.module.sites[site].shape].kind = ShapeKind::Function { code, instances };
            let function = &mut self.module.functions[code];
            (function.name, function.length) = (self.facts.class(class).class.name.clone(), 1);
        }
    }

    /// Notes that reached code looks this key up.
    pub fn reach_key(&mut self, key: &PropertyKey) {
        if matches!(key, PropertyKey::Private(..)) || !self.reach.keys.insert(key.clone()) {
            return;
        }
        let members = self.reach.waiting.remove(key).into_iter().flatten();
        self.tasks.extend(members.map(|(owner, index)| BuildTask::Member(owner, index)));
        if matches!(key, PropertyKey::Public(name) if name.is("constructor")) {
            self.tasks.extend(self.reach.classes.iter().map(|&class| BuildTask::Constructor(class)));
        }
    }

    /// The keys that the runtime looks up, and those that the program spells out.
    pub fn reach_words(&mut self) {
        [public("name"), public("message"), hidden("tag")].iter().for_each(|key| self.reach_key(key));
        self.facts.program.words.iter().for_each(|&word| self.reach_key(&PropertyKey::Public(word.clone())));
    }

    pub fn reach_conversions(&mut self) {
        if !std::mem::replace(&mut self.reach.converts, true) {
            for key in [public("toString"), public("valueOf")] {
                let waiting = self.reach.waiting.get(&key).cloned().unwrap_or_default();
                let needed: Vec<_> =
                    waiting.into_iter().filter(|&(owner, _)| self.is_conversion(owner, &key)).collect();
                self.tasks.extend(needed.into_iter().map(|(owner, index)| BuildTask::Member(owner, index)));
            }
        }
    }

    /// Whether an implicit conversion may call this member. A primitive is converted without its methods.
    fn is_conversion(&self, owner: Owner, key: &PropertyKey) -> bool {
        let is_of = |name| owner == Owner::Prototype(self.facts.catalog.class(name));
        matches!(key, PropertyKey::Public(name) if name.is("toString") || name.is("valueOf"))
            && !["String", "Number", "Boolean"].into_iter().any(is_of)
    }

    /// Any word of the input may be a key of an object that serves as a dictionary, and find what all objects inherit.
    pub fn reach_computed_keys(&mut self) {
        if !std::mem::replace(&mut self.reach.computes_keys, true) {
            let object = self.facts.catalog.class("Object");
            self.reach_all(Owner::Prototype(object));
            // A class that `constructor` leads to must work.
            let is_found = |class: &ClassRef| *class == object || self.objects.contains_key(&Owner::Class(*class));
            self.tasks.extend(self.reach.classes.iter().copied().filter(is_found).map(BuildTask::Constructor));
        }
    }

    /// For a built-in that the program indexes or hands around.
    pub fn reach_members(&mut self, object: &Definition) {
        self.constant(object);
        match *object {
            Definition::Namespace(var) => self.reach_all(Owner::Namespace(var)),
            Definition::Class(class @ ClassRef(Side::Library, _)) => {
                self.reach_all(Owner::Class(class));
                if let Parent::Known(parent) = self.facts.class(class).parent {
                    self.reach_all(Owner::Class(parent));
                }
            }
            Definition::Class(_) | Definition::Function(_) | Definition::Literal(_) => {}
        }
    }

    /// Completes the built-ins that a lookup on these values of `module` may pass. Returns whether any lacked a member.
    pub fn reach_members_of_any(&mut self, module: &Module, receivers: &Stamp) -> bool {
        let builtins = module.builtins();
        let primitives = [
            (Kinds::STRING, builtins.string_prototype),
            (Kinds::NUMBER, builtins.number_prototype),
            (Kinds::BOOLEAN, builtins.boolean_prototype),
        ];
        let mut pending = receivers.sites().unwrap_or_default().to_vec();
        pending.extend(primitives.into_iter().filter_map(|(kinds, start)| receivers.may_be(kinds).then_some(start)));
        let (mut passed, mut may_pass_any) = (FxHashSet::default(), receivers.sites().is_none());
        while let Some(site) = pending.pop() {
            match module.shape_of(site).prototype {
                _ if !passed.insert(site) => {}
                Prototype::Static(prototype) => pending.push(prototype),
                Prototype::InSlot => may_pass_any = true,
                Prototype::None => {}
            }
        }
        let is_lacking = |owner: &Owner| {
            let count = self.facts.catalog.members.get(owner).map_or(0, |members| members.0.len());
            (0..count).any(|index| !self.reach.added.contains(&(*owner, index)))
        };
        let owners =
            self.objects.iter().filter(|(owner, site)| (may_pass_any || passed.contains(site)) && is_lacking(owner));
        let mut owners: Vec<(Owner, SiteId)> = owners.map(|(&owner, &site)| (owner, site)).collect();
        owners.sort_by_key(|&(_, site)| site);
        owners.iter().for_each(|&(owner, _)| self.reach_all(owner));
        !owners.is_empty()
    }

    fn reach_all(&mut self, owner: Owner) {
        self.tasks.extend((0..self.facts.catalog.members[&owner].0.len()).map(|index| BuildTask::Member(owner, index)));
    }
}
