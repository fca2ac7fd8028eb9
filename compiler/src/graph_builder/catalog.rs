//! The members of the library's objects, with the attributes that Node gives them.

use std::sync::LazyLock;

use playc_syntax::ast::{Class, Expr, ExprKind, MemberKind, Pattern, Place, Property, StmtKind, VarId};
use playc_syntax::{NodeMember, Openness, WellKnown, library};
use rustc_hash::FxHashMap;

use super::analysis::{ClassRef, Definition, RoutineId, ScopeAnalysis, Side, initial_value, literal, prototype_field};
use super::keys::{Properties, hidden, methods, property_key, public};
use crate::ir::{PropertyKey, Role};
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
    pub members: FxHashMap<Owner, Properties<Definition>>,
    /// What Node has on each owner, in its order, each with its index among our members if we have it.
    pub listed: FxHashMap<Owner, Vec<(&'static NodeMember, Option<usize>)>>,
    /// The `length` of a function or a class under Node.
    lengths: FxHashMap<RoutineId, u32>,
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
        let program = &library().program;
        let mut catalog = Self {
            analysis: ScopeAnalysis::new(program, None, Openness::default()),
            members: FxHashMap::default(),
            listed: FxHashMap::default(),
            lengths: FxHashMap::default(),
            overloads: FxHashMap::default(),
            constructor_overloads: FxHashMap::default(),
        };
        let mut owners = Vec::new();
        for stmt in &program.body.body {
            match &stmt.kind {
                StmtKind::Class(_, source) => {
                    let class = ClassRef(Side::Library, source.id);
                    let mut statics = catalog.class_members(source, true);
                    statics.define(public("prototype"), Role::ReadOnly, Definition::Prototype(class));
                    catalog.add(Owner::Class(class), statics);
                    catalog.add(Owner::Prototype(class), catalog.class_members(source, false));
                    owners.push((source.name.to_string(), Owner::Class(class)));
                    owners.push((format!("{}.prototype", source.name), Owner::Prototype(class)));
                }
                StmtKind::Declare(declaration) => {
                    for binding in &declaration.bindings {
                        if let (
                            Pattern::Place(Place::Var(var)),
                            Some(Expr { kind: ExprKind::Object(properties), .. }),
                        ) = binding
                        {
                            catalog.add(Owner::Namespace(*var), catalog.namespace_members(properties));
                            owners.push((program.vars[*var].name.to_string(), Owner::Namespace(*var)));
                        }
                    }
                }
                _ => {}
            }
        }
        owners.iter().for_each(|(name, owner)| catalog.match_node(name, *owner, &owners));
        catalog
    }

    /// Gives the members Node's attributes and lengths, and adds those that are other names for one function.
    fn match_node(&mut self, name: &str, owner: Owner, owners: &[(String, Owner)]) {
        let mut listed = Vec::new();
        for member in library().node_members(name) {
            let original = member.same_as.and_then(|(holder, name)| self.member_of(holder, name, owners));
            let members = self.members.get_mut(&owner).expect("an owner has members");
            let key = key_of(member.name);
            key.clone().zip(original).into_iter().for_each(|(key, it)| members.define(key, Role::Data, it));
            let index = key.and_then(|key| members.0.get_index_of(&key));
            for (role, definition) in index.map_or(&mut [][..], |index| &mut members.0[index]) {
                if matches!(role, Role::Data | Role::ReadOnly) {
                    *role = if member.writable { Role::Data } else { Role::ReadOnly };
                }
                let code = match *definition {
                    Definition::Function(code) => Some(code),
                    Definition::Class(class) => Some(RoutineId::Constructor(class)),
                    Definition::Literal(_) | Definition::Prototype(_) | Definition::Namespace(_) => None,
                };
                self.lengths.extend(code.zip(member.length));
            }
            listed.push((member, index));
        }
        self.listed.insert(owner, listed);
    }

    fn member_of(&self, holder: &str, name: &str, owners: &[(String, Owner)]) -> Option<Definition> {
        let (_, owner) = owners.iter().find(|(each, _)| each == holder)?;
        Some(self.members[owner].0.get(&key_of(name)?)?[0].1.clone())
    }

    /// What Node says of the member with this index.
    pub fn under_node(&self, owner: Owner, index: usize) -> Option<&'static NodeMember> {
        self.listed[&owner].iter().find(|(_, ours)| *ours == Some(index)).map(|&(member, _)| member)
    }

    pub fn length(&self, code: RoutineId) -> Option<u32> {
        self.lengths.get(&code).copied()
    }

    fn namespace_members(&self, properties: &[Property]) -> Properties<Definition> {
        let mut members = Properties::default();
        for property in properties {
            let (key, role, definition) = match property {
                Property::Getter(key, it) => (key, Role::Getter, function(it)),
                Property::Setter(key, it) => (key, Role::Setter, function(it)),
                Property::Value(key, value) => {
                    let (role, definition) = match &value.kind {
                        ExprKind::Function(it) => (Role::Data, Some(function(it))),
                        ExprKind::Var(var) => match self.analysis.variables[*var].definition.clone() {
                            namespace @ Some(Definition::Namespace(_)) => (Role::ReadOnly, namespace),
                            other => (Role::Data, other),
                        },
                        _ => (Role::ReadOnly, literal(value).map(Definition::Literal)),
                    };
                    (key, role, definition.expect("a namespace holds constants"))
                }
                Property::Spread(_) | Property::Prototype(_) => unreachable!("a namespace holds constants"),
            };
            members.define(
                prototype_field(key).or_else(|| property_key(key)).expect("a constant key"),
                role,
                definition,
            );
        }
        members
    }

    fn class_members(&self, class: &Class, is_static: bool) -> Properties<Definition> {
        let mut members = Properties::default();
        methods(class, is_static).into_slots().for_each(|(key, role, it)| members.define(key, role, function(it)));
        for member in class.members.iter().filter(|member| member.is_static == is_static) {
            let MemberKind::Field(key, Some(initializer)) = &member.kind else { continue };
            let (key, role) = match (prototype_field(key), property_key(key)) {
                (Some(key), _) => (key, Role::Data),
                (None, Some(key)) if is_static && key.is_visible() => (key, Role::ReadOnly),
                (None, Some(key)) if is_static => (key, Role::Data),
                (None, _) => continue,
            };
            members.define(key, role, self.field_value(initial_value(initializer)).expect("a constant"));
        }
        members
    }

    /// A literal, or the `prototype` of a class.
    fn field_value(&self, value: &Expr) -> Option<Definition> {
        let ExprKind::Member { object, .. } = &value.kind else { return literal(value).map(Definition::Literal) };
        let ExprKind::Var(class) = object.kind else { return None };
        let Some(Definition::Class(class)) = self.analysis.variables[class].definition else { return None };
        Some(Definition::Prototype(class))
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

    /// An own member of a built-in that keeps its value. Of one that `may_change`, only a permanent, read-only member does.
    pub fn constant_member(&self, object: &Definition, key: &PropertyKey, may_change: bool) -> Option<&Definition> {
        let owner = match *object {
            Definition::Class(class) => Owner::Class(class),
            Definition::Namespace(var) => Owner::Namespace(var),
            Definition::Literal(_) | Definition::Function(_) | Definition::Prototype(_) => return None,
        };
        let (index, _, parts) = self.members.get(&owner)?.0.get_full(key)?;
        match &parts[..] {
            [(Role::Data, Definition::Literal(_))] => None,
            [(Role::Data, _)] if may_change => None,
            _ if may_change && self.under_node(owner, index).is_some_and(|member| member.configurable) => None,
            [(Role::Data | Role::ReadOnly, definition)] => Some(definition),
            _ => None,
        }
    }
}

/// The key of one of Node's members. `None` for a symbol that ECMAScript 2025 does not have.
pub fn key_of(name: &str) -> Option<PropertyKey> {
    name.strip_prefix("@@").map_or(Some(public(name)), |symbol| WellKnown::from_name(symbol).map(PropertyKey::Symbol))
}

fn function(function: &playc_syntax::ast::Function) -> Definition {
    Definition::Function(RoutineId::Function(Side::Library, function.id))
}

/// `push` and 1 for `push$1`.
fn split_overload(key: &PropertyKey) -> Option<(PropertyKey, u32)> {
    let (name, make): (String, fn(&str) -> PropertyKey) = match key {
        PropertyKey::Public(name) => (name.to_string(), public),
        PropertyKey::Hidden(name) => (name.to_string(), hidden),
        PropertyKey::Symbol(_) | PropertyKey::Private(..) => return None,
    };
    let (base, count) = name.rsplit_once('$')?;
    Some((make(base), count.parse().ok()?))
}
