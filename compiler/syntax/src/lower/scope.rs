//! Scopes: declaring variables, and finding what a name means.

use oxc_ast::ast as js;
use oxc_span::Span;
use rustc_hash::FxHashMap;

use super::Lowerer;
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
    Import(Resolution<'a>),
}

impl NameBinding<'_> {
    pub fn var(self) -> Option<VarId> {
        match self {
            Self::Var(var) | Self::Enum(var, _) => Some(var),
            Self::EnumMember(..) | Self::Import(_) => None,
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
            match earlier.and_then(NameBinding::var) {
                Some(_) if declared.enumeration.is_some() => {}
                Some(var) => self.redeclare(var, declared.kind),
                None if self.repeats_parameter(&declared) => {}
                None => vars.push(self.declare(declared.name, declared.kind)),
            }
            if let Some(enumeration) = declared.enumeration {
                self.declare_members(enumeration);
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

    fn repeats_parameter(&mut self, declared: &Declared<'a>) -> bool {
        let Some(NameBinding::Var(var)) = self.lookup(declared.name).filter(|_| declared.kind == VarKind::Var) else {
            return false;
        };
        let Var { kind, owner, captured, .. } = self.vars[var];
        if kind != VarKind::Parameter || owner != self.context.function {
            return false;
        }
        // ECMAScript makes them two variables, which only a closure in the parameter list can tell apart.
        if captured {
            self.refuse(
                Span::empty(declared.offset),
                "a `var` that repeats a parameter which a default value captures",
            );
        }
        true
    }

    pub(super) fn lookup(&self, name: &str) -> Option<NameBinding<'a>> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name)).copied()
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
