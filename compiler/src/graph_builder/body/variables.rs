//! Variables and closures.
//!
//! A closure is flat: it has a slot for each variable that it uses, with the value or, if that may still change, the
//! variable's cell. One that is made ahead of a variable gets its slot filled when the variable is initialized. The
//! analysis has shown that it cannot run before.

use playc_syntax::ast::{VarId, VarKind};

use super::BodyBuilder;
use super::values::Register;
use crate::graph_builder::analysis::{RoutineId, Storage, VariableFacts};
use crate::graph_builder::keys::variable_key;
use crate::ir::{
    Constant, FieldId, Global, GlobalId, Holder, KeyId, Kinds, NewSlot, NodeId, Objection, Op, Presence, Prototype,
    ShapeKind, SiteId, Stamp,
};

/// The value of a variable, or its cell.
#[derive(Clone, Copy)]
pub enum Local {
    /// Its definition dominates all later code in its scope.
    Fixed(NodeId),
    Changing(Register),
}

impl VariableFacts {
    fn first_value(&self) -> Constant {
        match self.kind {
            _ if !self.is_early => Constant::Unset,
            VarKind::Var => Constant::Undefined,
            _ => Constant::Hole,
        }
    }

    fn kinds(&self) -> Kinds {
        if self.first_value() == Constant::Hole { Kinds::VALUE_OR_HOLE } else { Kinds::VALUE }
    }
}

impl<'a> BodyBuilder<'_, 'a> {
    pub fn variable(&self, var: VarId) -> &'a VariableFacts {
        &self.facts.of(self.side).variables[var]
    }

    pub fn enter_scope(&mut self, vars: &[VarId]) {
        for &var in vars {
            self.locals.remove(&var);
            self.initialized.remove(&var);
            self.promised.remove(&var);
            let variable = self.variable(var);
            if variable.is_early && variable.storage != Storage::Global {
                let first = self.constant(variable.first_value());
                self.create(var, first);
            }
        }
    }

    fn create(&mut self, var: VarId, value: NodeId) {
        let variable = self.variable(var);
        let held = if variable.storage == Storage::Cell { self.new_cell(var, value) } else { value };
        let changes = variable.is_written || variable.may_be_skipped;
        let local = if changes { Local::Changing(self.register(held)) } else { Local::Fixed(held) };
        self.locals.insert(var, local);
        for (closure, field) in self.promised.remove(&var).unwrap_or_default() {
            self.emit(Op::StoreField(field, Presence::Sure), &[closure, held]);
        }
    }

    /// What a declaration does. A repeated `var` or function finds the variable there already.
    pub fn initialize(&mut self, var: VarId, value: NodeId) {
        match self.variable(var).storage {
            Storage::Constant => {}
            Storage::Local | Storage::Cell if !self.locals.contains_key(&var) => self.create(var, value),
            Storage::Local | Storage::Cell | Storage::Global => self.store(var, value),
        }
        if !self.variable(var).may_be_skipped {
            self.initialized.insert(var);
        }
    }

    pub fn assign(&mut self, var: VarId, value: NodeId) {
        self.check_initialized(var);
        if self.variable(var).kind == VarKind::Const {
            self.emit(Op::Check(Objection::AssignedConstant), &[value]);
        } else {
            self.store(var, value);
        }
    }

    pub fn check_initialized(&mut self, var: VarId) {
        if self.kinds_here(var).contains(Kinds::HOLE) {
            self.read(var);
        }
    }

    pub fn read(&mut self, var: VarId) -> NodeId {
        let value = self.load(var);
        self.check(Objection::Uninitialized, value)
    }

    pub fn check(&mut self, objection: Objection, value: NodeId) -> NodeId {
        if self.is(value, objection.accepts()) { value } else { self.emit(Op::Check(objection), &[value]) }
    }

    fn kinds_here(&self, var: VarId) -> Kinds {
        if self.initialized.contains(&var) { Kinds::VALUE } else { self.variable(var).kinds() }
    }

    /// May give the hole.
    pub fn load(&mut self, var: VarId) -> NodeId {
        let (variable, stamp) = (self.variable(var), Stamp::of(self.kinds_here(var)));
        match variable.storage {
            Storage::Constant => self.definition(variable.definition.as_ref().expect("a constant has a definition")),
            Storage::Local => match self.held(var) {
                // The analysis has shown that no read comes before the declaration.
                value if self.may_be(value, Kinds::UNSET) => {
                    self.emit_as(Stamp::of(Kinds::VALUE_OR_HOLE), Op::Narrow, &[value])
                }
                value => value,
            },
            Storage::Cell => {
                let (field, cell) = (self.cell_field(var), self.held(var));
                self.emit_as(stamp, Op::LoadField(field, Presence::Sure), &[cell])
            }
            Storage::Global => {
                let global = self.global(var);
                self.emit_as(stamp, Op::LoadGlobal(global), &[])
            }
        }
    }

    pub fn store(&mut self, var: VarId, value: NodeId) {
        match (self.variable(var).storage, self.locals.get(&var)) {
            (Storage::Constant, _) => {}
            (Storage::Local, Some(&Local::Changing(register))) => self.values.set(register, value),
            (Storage::Local, _) => _ = self.locals.insert(var, Local::Fixed(value)),
            (Storage::Cell, _) => {
                let (field, cell) = (self.cell_field(var), self.held(var));
                self.emit(Op::StoreField(field, Presence::Sure), &[cell, value]);
            }
            (Storage::Global, _) => {
                let global = self.global(var);
                self.emit(Op::StoreGlobal(global), &[value]);
            }
        }
    }

    pub fn held(&mut self, var: VarId) -> NodeId {
        match self.locals.get(&var) {
            Some(&Local::Fixed(value)) => value,
            Some(&Local::Changing(register)) => self.value_of(register),
            None => {
                assert!(self.block.is_none(), "`{}` has no value", self.variable(var).name);
                self.constant(Constant::Unset)
            }
        }
    }

    /// The register of a variable that changes, if it lives in that way.
    pub fn register_of(&self, var: VarId, storage: Storage) -> Option<Register> {
        match self.locals.get(&var) {
            Some(&Local::Changing(register)) if self.variable(var).storage == storage => Some(register),
            _ => None,
        }
    }

    /// Gives the next turn of a `for` its own cells.
    pub fn renew_cells(&mut self, vars: &[VarId]) {
        for &var in vars {
            if let Some(register) = self.register_of(var, Storage::Cell) {
                let value = self.load(var);
                let cell = self.new_cell(var, value);
                self.values.set(register, cell);
            }
        }
    }

    fn global(&mut self, var: VarId) -> GlobalId {
        let variable = self.variable(var);
        *self.builder.globals.entry(var).or_insert_with(|| {
            let (name, initial) = (variable.name.clone(), variable.first_value());
            self.builder.module.globals.push(Global {
                name,
                initial,
                holder: Holder::of(variable.kinds()),
                set_during: 0..0,
            })
        })
    }

    /// A variable that is never the hole has a field of its own, and so its own representation.
    fn cell_key(&mut self, var: VarId) -> KeyId {
        if self.variable(var).first_value() == Constant::Hole {
            return KeyId::CONTENTS;
        }
        let name = format!("*{}", self.variable(var).name);
        self.builder.module.intern_key(variable_key(self.side, var, name.into()))
    }

    fn cell_field(&mut self, var: VarId) -> FieldId {
        let key = self.cell_key(var);
        self.builder.module.intern_field(key, 0)
    }

    fn new_cell(&mut self, var: VarId, value: NodeId) -> NodeId {
        let (key, variable) = (self.cell_key(var), self.variable(var));
        let (slot, name) =
            (NewSlot::hidden(key).holding(&variable.first_value()), format!("variable {}", variable.name));
        let site = self.builder.site(ShapeKind::Cell, Prototype::None, &[slot], name, self.position);
        self.emit(Op::New(site), &[value])
    }

    /// The value of a function's definition.
    pub fn closure(&mut self, code: RoutineId) -> NodeId {
        let (site, routine) = (self.builder.function_object(code), self.facts.routine(code));
        if routine.is_static {
            return self.constant(Constant::Object(site));
        }
        let captured = |body: &mut Self, var| {
            if body.locals.contains_key(var) { body.held(*var) } else { body.constant(Constant::Unset) }
        };
        let inputs: Vec<NodeId> = routine.captures.iter().map(|var| captured(self, var)).collect();
        let closure = self.at(self.builder.module.sites[site].position, |body| match body.facts.has_prototype(code) {
            true => body.closure_with_prototype(code, site, inputs),
            false => body.emit(Op::New(site), &inputs),
        });
        for (var, slot) in routine.captures.iter().zip(&self.builder.module.shape_of(site).slots) {
            if !self.locals.contains_key(var) {
                self.promised.entry(*var).or_default().push((closure, slot.field));
            }
        }
        closure
    }

    fn closure_with_prototype(&mut self, code: RoutineId, site: SiteId, mut slots: Vec<NodeId>) -> NodeId {
        let (prototypes, unset) = (self.builder.function_prototype(code, site), self.constant(Constant::Unset));
        let constructor = self.builder.module.shape_of(prototypes).slots.first().map(|slot| slot.field);
        let prototype = self.emit(Op::New(prototypes), constructor.map(|_| unset).as_slice());
        slots.push(prototype);
        let closure = self.emit(Op::New(site), &slots);
        if let Some(constructor) = constructor {
            self.emit(Op::StoreField(constructor, Presence::Sure), &[prototype, closure]);
        }
        closure
    }

    pub fn unpack_closure(&mut self, code: RoutineId, closure: NodeId) {
        let routine = self.facts.routine(code);
        self.locals.extend(routine.own_names.iter().map(|&var| (var, Local::Fixed(closure))));
        for (slot, &var) in (0..).zip(&routine.captures) {
            let key = self.builder.capture(code, var).key;
            let load = Op::LoadField(self.builder.module.intern_field(key, slot), Presence::Sure);
            let kinds = if self.variable(var).storage == Storage::Cell { Kinds::PLAIN } else { Kinds::VALUE };
            let held = self.emit_as(Stamp::of(kinds), load, &[closure]);
            self.locals.insert(var, Local::Fixed(held));
        }
    }

    pub fn bind_this(&mut self, value: NodeId) {
        let this = self.this_variable();
        self.enter_scope(&[this]);
        self.initialize(this, value);
    }

    pub fn this_variable(&self) -> VarId {
        self.receiver.this.expect("a function that has `this`")
    }
}
