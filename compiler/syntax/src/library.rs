//! The standard library, parsed from the TypeScript that is embedded in this crate.

use std::sync::LazyLock;

use oxc_allocator::Allocator;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ast::*;
use crate::lower::{Exports, lower_library};
use crate::modules::{Files, ModuleGraph};
use crate::{JsString, NodeMember, SourceFile, node_members};

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/library_files.rs"));
const NODE_MEMBERS: &str = include_str!("../library/node-members.txt");
const ENTRY: &str = "globals.ts";

pub struct Library {
    /// Its ids are its own, and its positions are unknown.
    pub program: Program,
    exports: Exports,
    node_members: FxHashMap<&'static str, Vec<NodeMember>>,
    own_names: FxHashMap<VarId, OwnNames>,
}

/// The properties that a class or namespace of the library has itself.
#[derive(Default)]
struct OwnNames {
    names: FxHashSet<JsString>,
    parent: Option<VarId>,
}

/// The library, parsed on the first call.
pub fn library() -> &'static Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| crate::on_large_stack(Library::parse));
    &LIBRARY
}

impl Library {
    /// The top-level variable that `globals.ts` exports under a name.
    pub fn export(&self, name: &str) -> Option<VarId> {
        self.exports.get(name).copied()
    }

    /// The properties that Node has on an owner such as `Array`, `Array.prototype` or `Math`, in Node's order. A helper
    /// class of the library has none.
    pub fn node_members(&self, owner: &str) -> &[NodeMember] {
        self.node_members.get(owner).map_or(&[], Vec::as_slice)
    }

    /// A well-known symbol goes by a name such as `@@iterator`.
    pub fn node_member(&self, owner: &str, name: &JsString) -> Option<&NodeMember> {
        self.node_members(owner).iter().find(|member| member.name.len() == name.len() && name.is(member.name))
    }

    /// Whether a program may change the built-in of this name. Node's own code looks at the others, such as
    /// `process.stdout`, so a change to one is unsupported.
    pub fn is_changeable(&self, name: &str) -> bool {
        self.is_global(name)
    }

    /// Whether a program finds a built-in under this name.
    pub fn is_global(&self, name: &str) -> bool {
        !name.starts_with('$') && self.export(name).is_some()
    }

    pub(crate) fn node_has_global(&self, name: &str) -> bool {
        ["globalThis", "Object.prototype"].iter().any(|owner| self.node_members(owner).iter().any(|it| it.name == name))
    }

    /// Whether a global has a property, itself or from a class that it extends.
    pub(crate) fn defines(&self, global: &str, name: &str) -> bool {
        let name = JsString::from(name);
        let of = |var: Option<VarId>| self.own_names.get(&var?);
        std::iter::successors(of(self.export(global)), |it| of(it.parent)).any(|it| it.names.contains(&name))
    }

    /// Whether a global has a property under Node and not here.
    pub(crate) fn lacks(&self, global: &str, name: &str) -> bool {
        let is_missing = |member: &NodeMember| member.name == name && member.same_as.is_none();
        self.node_members(global).iter().any(is_missing) && !self.defines(global, name)
    }

    fn parse() -> Self {
        let (_, text) = FILES.iter().find(|(name, _)| *name == ENTRY).expect("the library has its entry");
        let entry = SourceFile::new(ENTRY, *text);
        let allocator = Allocator::default();
        let (program, exports) = ModuleGraph::load(&allocator, entry, Files::Embedded(FILES))
            .and_then(lower_library)
            .unwrap_or_else(|errors| panic!("the standard library has errors:\n{errors}"));
        Self { own_names: own_names(&program), program, exports, node_members: node_members::by_owner(NODE_MEMBERS) }
    }
}

fn own_names(program: &Program) -> FxHashMap<VarId, OwnNames> {
    let mut own_names = FxHashMap::default();
    for stmt in &program.body.body {
        match &stmt.kind {
            StmtKind::Function(var, _) => _ = own_names.insert(*var, function_names()),
            StmtKind::Class(var, class) => _ = own_names.insert(*var, class_names(class)),
            StmtKind::Declare(declaration) => own_names.extend(declaration.bindings.iter().filter_map(namespace_names)),
            _ => {}
        }
    }
    own_names
}

fn function_names() -> OwnNames {
    OwnNames { names: ["name", "length", "prototype"].into_iter().map(JsString::from).collect(), parent: None }
}

fn class_names(class: &Class) -> OwnNames {
    let mut own = function_names();
    if let Some(Expr { kind: ExprKind::Var(parent), .. }) = class.parent {
        own.parent = Some(parent);
    }
    for member in class.members.iter().filter(|member| member.is_static) {
        if let MemberKind::Field(Key::Named(name), _)
        | MemberKind::Method(Key::Named(name), _)
        | MemberKind::Getter(Key::Named(name), _) = &member.kind
        {
            own.names.insert(name.clone());
        }
    }
    own
}

fn namespace_names((pattern, value): &(Pattern, Option<Expr>)) -> Option<(VarId, OwnNames)> {
    let (Pattern::Place(Place::Var(var)), ExprKind::Object(properties)) = (pattern, &value.as_ref()?.kind) else {
        return None;
    };
    let name = |property: &Property| match property {
        Property::Value(Key::Named(name), _)
        | Property::Getter(Key::Named(name), _)
        | Property::Setter(Key::Named(name), _) => Some(name.clone()),
        _ => None,
    };
    Some((*var, OwnNames { names: properties.iter().filter_map(name).collect(), parent: None }))
}
