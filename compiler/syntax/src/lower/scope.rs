//! Scopes: declaring variables, and finding what a name means.

use oxc_ast::ast as js;
use oxc_span::Span;
use rustc_hash::FxHashMap;

use super::Lowerer;
use super::namespace::MergedNamespace;
use crate::ast::*;
use crate::declared::Declared;
use crate::modules::Resolution;

pub(super) type NameScope<'a> = FxHashMap<&'a str, NameBinding<'a>>;

#[derive(Clone, Copy)]
pub(super) enum NameBinding<'a> {
    Var(VarId),
    /// The variable of an `enum`, and the index of its members.
    Enum(VarId, usize),
    /// The bare name of a member, inside the declaration of that `enum`.
    EnumMember(VarId, usize),
    /// The bare name of what a `namespace` exports, with the variable that holds the namespace.
    NamespaceMember(VarId),
    Import(Resolution<'a>),
}

impl NameBinding<'_> {
    pub fn var(self) -> Option<VarId> {
        match self {
            Self::Var(var) | Self::Enum(var, _) => Some(var),
            Self::EnumMember(..) | Self::NamespaceMember(_) | Self::Import(_) => None,
        }
    }
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(NameScope::default());
        let result = lower(self);
        self.scopes.pop();
        result
    }

    pub(super) fn bind(&mut self, name: &'a str, binding: NameBinding<'a>) {
        self.scopes.last_mut().expect("a module has a scope").insert(name, binding);
    }

    pub(super) fn declare(&mut self, name: &'a str, kind: VarKind) -> VarId {
        let owner = self.context.function;
        let var =
            self.vars.push(Var { name: name.into(), kind, owner, captured: false, reassigned: kind == VarKind::Var });
        self.bind(name, NameBinding::Var(var));
        var
    }

    pub(super) fn declare_pattern(&mut self, pattern: &js::BindingPattern<'a>, kind: VarKind) -> Vec<VarId> {
        pattern.get_binding_identifiers().iter().map(|id| self.declare(id.name.as_str(), kind)).collect()
    }

    /// Declares in the innermost scope, and returns the variables that are new.
    pub(super) fn declare_all(&mut self, declarations: Vec<Declared<'a>>) -> Vec<VarId> {
        let mut vars = Vec::new();
        for declared in declarations {
            let earlier = self.scopes.last().and_then(|scope| scope.get(declared.name)).copied();
            let earlier = earlier.and_then(NameBinding::var);
            match earlier {
                Some(var)
                    if declared.namespace.is_none() && self.namespaces.get(&var).is_some_and(|it| it.makes_object) =>
                {
                    self.refuse(Span::empty(declared.offset), "a declaration after a `namespace` of its name");
                }
                Some(_) if declared.enumeration.is_some() || declared.namespace.is_some() => {}
                Some(var) => self.redeclare(var, declared.kind),
                None if let Some(parameter) = self.repeated_parameter(&declared) => {
                    // ECMAScript makes them two variables, which only a closure in the parameter list can tell apart.
                    if self.vars[parameter].captured {
                        let copy = self.declare(declared.name, declared.kind);
                        vars.push(copy);
                        self.copied_parameters.push((copy, parameter));
                    }
                }
                None => vars.push(self.declare(declared.name, declared.kind)),
            }
            if let Some(enumeration) = declared.enumeration {
                self.declare_members(enumeration);
            }
            if let Some(block) = declared.namespace {
                let first = MergedNamespace { makes_object: earlier.is_none(), blocks: Vec::new() };
                self.namespaces.entry(self.declared(declared.name)).or_insert(first).blocks.push(block);
            }
        }
        vars
    }

    fn redeclare(&mut self, var: VarId, kind: VarKind) {
        let var = &mut self.vars[var];
        var.reassigned = true;
        if kind == VarKind::Function {
            var.kind = kind;
        }
    }

    fn repeated_parameter(&self, declared: &Declared<'a>) -> Option<VarId> {
        let var = self
            .lookup(declared.name)?
            .var()
            .filter(|_| declared.kind == VarKind::Var && declared.namespace.is_none())?;
        let Var { kind, owner, .. } = self.vars[var];
        (kind == VarKind::Parameter && owner == self.context.function).then_some(var)
    }

    /// The statements that a body begins with. A function of the same name takes the copy's place.
    pub(super) fn copy_parameters(&mut self) -> Vec<Stmt> {
        let mut copies = std::mem::take(&mut self.copied_parameters);
        copies.retain(|&(copy, _)| self.vars[copy].kind == VarKind::Var);
        let declare = |(copy, parameter)| {
            let parameter = self.mention_indirectly(parameter);
            let value = self.at(Span::default(), ExprKind::Var(parameter));
            self.stmt_at(Span::default(), StmtKind::declare(Keyword::Var, copy, value))
        };
        copies.into_iter().map(declare).collect()
    }

    pub(super) fn lookup(&self, name: &str) -> Option<NameBinding<'a>> {
        // Each function but an arrow has its own, which hides a variable of that name outside it.
        let outermost = if name == "arguments" { self.context.first_own_scope } else { 0 };
        self.scopes.iter().skip(outermost).rev().find_map(|scope| scope.get(name)).copied()
    }

    /// The variable that a declaration of `name` in this place initializes.
    pub(super) fn declared(&self, name: &str) -> VarId {
        self.lookup(name).and_then(NameBinding::var).expect("a scope declares its names on entry")
    }

    pub(super) fn mention(&mut self, var: VarId) -> VarId {
        let function = self.context.function;
        self.vars[var].captured |= self.vars[var].owner != function;
        var
    }

    /// Mentions a variable that was not found by its own name.
    pub(super) fn mention_indirectly(&mut self, var: VarId) -> VarId {
        let other = self.lookup(&self.vars[var].name).and_then(NameBinding::var);
        if other.is_some_and(|other| other != var) {
            self.shadowed.insert(var);
        }
        self.mention(var)
    }
}
