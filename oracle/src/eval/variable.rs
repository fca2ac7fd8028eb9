//! Scopes, and the variables in them.

use playc_syntax::ast::{Var, VarId, VarKind};

use crate::machine::{Eval, Machine};
use crate::model::{Author, Env, Scope, ScopeRole, Value};
use crate::realm::Builtin;
use crate::tasks::Accessed;

impl<'a> Machine<'a> {
    fn declaration_of(&self, var: VarId, origin: Author) -> &'a Var {
        match origin {
            Author::Program => &self.program.vars[var],
            Author::Library => &playc_syntax::library().program.vars[var],
        }
    }

    /// A scope with fresh variables, of which only a `var` has a value yet.
    pub(super) fn new_scope<'t>(
        &mut self,
        vars: impl IntoIterator<Item = &'t VarId>,
        role: ScopeRole,
        outer: &Env,
    ) -> Env {
        let fresh = |(&var, slot): (&VarId, u32)| {
            self.slots[outer.origin as usize][var.as_u32() as usize] = slot;
            (var, (self.declaration_of(var, outer.origin).kind == VarKind::Var).then_some(Value::Undefined))
        };
        let variables = vars.into_iter().zip(0..).map(fresh).collect();
        Scope::child(&mut self.heap, outer, role, variables)
    }

    pub(super) fn block_scope(&mut self, vars: &[VarId], outer: &Env) -> Env {
        if vars.is_empty() { outer.clone() } else { self.new_scope(vars, ScopeRole::Block, outer) }
    }

    /// The scope that holds a variable, and its slot there. `None` for the top level of the library.
    fn find<'e>(&self, var: VarId, env: &'e Env) -> Option<(&'e Scope, usize)> {
        let slot = self.slots[env.origin as usize][var.as_u32() as usize] as usize;
        let holds = |scope: &&Scope| scope.variables.borrow().get(slot).is_some_and(|(held, _)| *held == var);
        Some((env.chain().find(holds)?, slot))
    }

    #[inline]
    pub(super) fn read_variable(&mut self, var: VarId, env: &Env) -> Eval {
        let Some((scope, slot)) = self.find(var, env) else {
            assert!(env.origin == Author::Library, "a variable is used only within its scope");
            return self.library_value(var);
        };
        self.tasks.read(scope.header.id, Accessed::Variable(var));
        if let Some(value) = &scope.variables.borrow()[slot].1 {
            return Ok(value.clone());
        }
        self.throw_uninitialized(var, env)
    }

    #[cold]
    fn throw_uninitialized(&mut self, var: VarId, env: &Env) -> Eval {
        let name = &self.declaration_of(var, env.origin).name;
        self.throw(Builtin::ReferenceError, format!("Cannot access '{name}' before initialization"))
    }

    pub(super) fn initialize(&mut self, var: VarId, value: Value, env: &Env) {
        let (scope, slot) = self.find(var, env).expect("a variable is written only within its scope");
        self.tasks.write(scope.header.id, Accessed::Variable(var));
        scope.variables.borrow_mut()[slot].1 = Some(value);
    }

    pub(super) fn assign_variable(&mut self, var: VarId, value: Value, env: &Env) -> Eval<()> {
        self.read_variable(var, env)?;
        if self.declaration_of(var, env.origin).kind == VarKind::Const {
            return self.type_error("Assignment to constant variable.");
        }
        self.initialize(var, value, env);
        Ok(())
    }
}
