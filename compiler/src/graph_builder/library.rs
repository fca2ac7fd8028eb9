//! The part of the library that a program reaches.
//!
//! A function is built when reached code names it. A member of a built-in object is added when reached code mentions
//! its key; the program's string literals count as mentions, for the sake of computed keys, and
//! [`computed_methods`](super::computed_methods) adds what those do not spell. A lookup that misses a member for
//! want of a mention ends the program as unsupported.

use playc_syntax::ast::VarId;
use playc_syntax::{Position, WellKnown};
use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::{ClassRef, Definition, Parent, RoutineId, Side};
use super::catalog::{Owner, key_of};
use super::keys::{hidden, public};
use super::{BuildTask, ModuleBuilder};
use crate::ir::{Builtins, Constant, KeyId, Kinds, Module, NewSlot, PropertyKey, Prototype, ShapeKind, SiteId, Stamp};

#[derive(Default)]
pub struct LibraryReach {
    keys: FxHashSet<PropertyKey>,
    /// The members of existing objects whose keys nothing has mentioned.
    waiting: FxHashMap<&'static PropertyKey, Vec<(Owner, usize)>>,
    added: FxHashSet<(Owner, usize)>,
    /// Those of them that the program does not get, since they could break what its text promises.
    withheld: FxHashSet<(Owner, usize)>,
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
        let (catalog, openness) = (self.facts.catalog, self.facts.openness());
        Builtins {
            string_prototype: self.builtin_prototype("String"),
            number_prototype: self.builtin_prototype("Number"),
            boolean_prototype: self.builtin_prototype("Boolean"),
            symbol_prototype: self.builtin_prototype(if openness.has_symbols { "Symbol" } else { "Object" }),
            error_prototype: self.builtin_prototype("Error"),
            type_error: self.instance_site(catalog.class("TypeError")),
            range_error: self.instance_site(catalog.class("RangeError")),
            reference_error: self.instance_site(catalog.class("ReferenceError")),
            copy_properties: None,
            rest_properties: None,
            traps: None,
            has_symbols: openness.has_symbols,
            reflects: openness.reflects,
        }
    }

    pub fn reach_traps(&mut self) {
        let names = ["$proxyGet", "$proxySet", "$proxyHas", "$proxyDelete", "$proxyDefine"];
        let traps = names.map(|name| self.function_object(self.facts.catalog.helper(name)));
        self.module.builtins.as_mut().expect("they come first").traps = Some(traps);
    }

    pub fn builtin_prototype(&mut self, class: &str) -> SiteId {
        self.prototype(self.facts.catalog.class(class))
    }

    pub fn constant(&mut self, definition: &Definition) -> Constant {
        Constant::Object(match *definition {
            Definition::Literal(ref constant) => {
                if let &Constant::Symbol(symbol) = constant {
                    self.reach_key(&PropertyKey::Symbol(symbol));
                }
                return constant.clone();
            }
            Definition::Function(code) => self.function_object(code),
            Definition::Class(class) => self.class_value(class),
            Definition::Prototype(class) => self.prototype(class),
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
            Owner::Prototype(_) => !self.facts.openness().reaches_prototypes,
        };
        if let (Owner::Class(class), true) = (owner, self.reach.computes_keys) {
            self.tasks.push_back(BuildTask::Constructor(class));
        }
        for (index, key) in members.0.keys().enumerate() {
            // `new.target` is found through `constructor`.
            let is_constructor = matches!(key, PropertyKey::Public(name) if name.is("constructor"));
            if is_constructor || self.reach.keys.contains(key) || self.reach.converts && self.is_conversion(owner, key)
            {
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
        let (key, parts) = self.facts.catalog.members[&owner].0.get_index(index).expect("a member");
        let listed = self.facts.catalog.under_node(owner, index);
        let is_admitted = match key {
            PropertyKey::Public(name) if name.is("prototype") => self.facts.openness().reflects && listed.is_some(),
            // Only reflection finds this getter: an access takes the length from the typed array itself.
            PropertyKey::Public(name)
                if name.is("length")
                    && matches!(owner, Owner::Prototype(class) if self.facts.class(class).class.name.is("TypedArray")) =>
            {
                self.facts.openness().reflects
            }
            PropertyKey::Public(name) => self.facts.openness().admits(name),
            PropertyKey::Symbol(_) | PropertyKey::Hidden(_) | PropertyKey::Private(..) => true,
        };
        if !self.reach.added.insert((owner, index)) {
            return;
        }
        if !is_admitted {
            self.reach.withheld.insert((owner, index));
            return;
        }
        for (role, definition) in parts {
            let (mut slot, value) = (self.method_slot(key.clone(), *role), self.constant(definition));
            listed.inspect(|member| (slot.enumerable, slot.configurable) = (member.enumerable, member.configurable));
            self.module.extend_static(self.objects[&owner], slot, value);
        }
    }

    /// Notes what each built-in has under Node and not here, and puts the rest in Node's order.
    pub fn describe_builtins(&mut self) {
        let mut owners: Vec<(Owner, SiteId)> = self.objects.iter().map(|(&owner, &site)| (owner, site)).collect();
        owners.sort_by_key(|&(_, site)| site);
        for (owner, site) in owners {
            let Some(listed) = self.facts.catalog.listed.get(&owner) else { continue };
            let is_function = site.kinds() == Kinds::FUNCTION;
            let (mut names, mut lacks_listed) = (String::new(), false);
            for &(member, index) in listed {
                let is_added = |index| {
                    self.reach.added.contains(&(owner, index)) && !self.reach.withheld.contains(&(owner, index))
                };
                let is_present = match (member.name, owner) {
                    ("length" | "name", _) if is_function => true,
                    ("constructor", Owner::Prototype(class)) if index.is_none() => {
                        self.objects.contains_key(&Owner::Class(class))
                    }
                    _ => index.is_some_and(is_added),
                };
                if !is_present {
                    let symbol = member.name.strip_prefix("@@");
                    names.extend(symbol.map_or([" ", member.name], |name| [" Symbol.", name]));
                    lacks_listed |= member.enumerable;
                }
            }
            let shape = &mut self.module.shapes[self.module.sites[site].shape];
            (shape.lacking, shape.lacks_listed) = (names.strip_prefix(' ').map(Into::into), lacks_listed);
            if !lacks_listed && listed.iter().any(|(member, _)| member.enumerable) || names.is_empty() {
                let rank = |key: &PropertyKey| listed.iter().position(|(it, _)| key_of(it.name).as_ref() == Some(key));
                self.module.sort_static(site, rank);
            }
        }
    }

    pub fn has_reached_key(&self, key: &PropertyKey) -> bool {
        self.reach.keys.contains(key)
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
            let length = self.facts.catalog.length(RoutineId::Constructor(class)).unwrap_or(function.length);
            (function.name, function.length) = (self.facts.class(class).class.name.clone(), length);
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
        let tag = PropertyKey::Symbol(WellKnown::ToStringTag);
        [public("name"), public("message"), hidden("tag"), tag].iter().for_each(|key| self.reach_key(key));
        if self.facts.openness().has_symbols {
            self.reach_key(&PropertyKey::Symbol(WellKnown::ToPrimitive));
        }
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

    /// Whether an implicit conversion may call this member. A primitive is converted without its methods, and only a
    /// program that reflects has wrappers.
    fn is_conversion(&self, owner: Owner, key: &PropertyKey) -> bool {
        let is_of = |name| owner == Owner::Prototype(self.facts.catalog.class(name));
        matches!(key, PropertyKey::Public(name) if name.is("toString") || name.is("valueOf"))
            && (self.facts.openness().reflects || !["String", "Number", "Boolean"].into_iter().any(is_of))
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
            Definition::Prototype(class) => self.reach_all(Owner::Prototype(class)),
            Definition::Class(_) | Definition::Function(_) | Definition::Literal(_) => {}
        }
    }

    /// Completes the built-ins that a lookup on these values of `module` may pass, and those that are `listed`.
    /// Returns whether any lacked a member.
    pub fn reach_members_of_any(&mut self, module: &Module, receivers: &Stamp, listed: &[SiteId]) -> bool {
        let primitives = module.builtins().primitive_prototypes();
        let mut pending = receivers.sites().unwrap_or_default().to_vec();
        pending.extend(primitives.into_iter().filter_map(|(kinds, start)| receivers.may_be(kinds).then_some(start)));
        let (mut passed, mut may_pass_any) = (FxHashSet::default(), receivers.sites().is_none());
        while let Some(site) = pending.pop() {
            match module.shape_of(site).prototype {
                _ if !passed.insert(site) => {}
                Prototype::Static(prototype) => pending.push(prototype),
                Prototype::InSlot | Prototype::Chosen => may_pass_any = true,
                Prototype::None => {}
            }
        }
        passed.extend(listed);
        self.complete_builtins(|site| may_pass_any || passed.contains(&site), listed)
    }

    /// The same for those that are `wanted`.
    pub fn complete_builtins(&mut self, is_wanted: impl Fn(SiteId) -> bool, listed: &[SiteId]) -> bool {
        let is_lacking = |owner: &Owner| {
            let count = self.facts.catalog.members.get(owner).map_or(0, |members| members.0.len());
            (0..count).any(|index| !self.reach.added.contains(&(*owner, index)))
        };
        let owners = self.objects.iter().filter(|(owner, site)| is_wanted(**site) && is_lacking(owner));
        let mut owners: Vec<(Owner, SiteId)> = owners.map(|(&owner, &site)| (owner, site)).collect();
        owners.sort_by_key(|&(_, site)| site);
        for &(owner, site) in &owners {
            self.reach_all(owner);
            if let (Owner::Prototype(class), true) = (owner, listed.contains(&site)) {
                self.tasks.push_back(BuildTask::Constructor(class));
            }
        }
        !owners.is_empty()
    }

    fn reach_all(&mut self, owner: Owner) {
        self.tasks.extend((0..self.facts.catalog.members[&owner].0.len()).map(|index| BuildTask::Member(owner, index)));
    }
}
