//! The part of the walk that concerns classes.

use super::*;
use crate::graph_builder::keys::{literal_method, member_key, property_key};

impl<'a> MentionWalker<'a> {
    pub(super) fn read_home(&mut self) {
        let class = self.receiver.home.map(|home| self.analysis.classes[&home.class].binding);
        self.read(class.or(self.receiver.literal).expect("a member of a class or of a literal"));
    }

    /// Its methods find the object in a variable, for `super`.
    pub(super) fn literal_with_home(&mut self, properties: &'a [Property]) {
        self.scoped(&[], |this| {
            let object = this.invent("super");
            for property in properties {
                match literal_method(property) {
                    Some((key, function)) => {
                        this.visit_key(key);
                        let code = RoutineId::Function(this.side, function.id);
                        this.routine(code, Some(function), None, |this| this.receiver.literal = Some(object));
                    }
                    None => visit::walk_property(this, property),
                }
            }
            this.initialize(object, None);
        });
    }

    pub(super) fn read_brand(&mut self, name: &PrivateName) {
        if let Some(facts) = self.analysis.classes.get(&name.class).filter(|facts| !facts.is_once) {
            self.read(facts.binding);
        }
    }

    fn method(&mut self, function: &'a Function, home: Home) {
        self.routine(RoutineId::Function(self.side, function.id), Some(function), Some(home), |_| {});
    }

    fn constructor(&mut self, class: &'a Class) {
        let home = Home { class: class.id, is_static: false };
        let code = RoutineId::Constructor(ClassRef(self.side, class.id));
        self.routine(code, class.constructor.as_deref(), Some(home), |this| {
            this.receiver.instance = Some(this.invent_initialized("instance"));
            this.receiver.new_target = Some(this.invent_initialized("new.target"));
            for (_, _, initializer) in instance_fields(this.side, class) {
                initializer.into_iter().for_each(|initializer| this.method(initializer, home));
            }
            let has_computed_field = instance_fields(this.side, class).any(|(_, key, _)| property_key(key).is_none());
            if class.parent.is_some() || this.analysis.classes[&class.id].is_branded || has_computed_field {
                this.read_home();
            }
            if class.parent.is_some() && class.constructor.is_none() {
                this.read_target_for_parent();
            }
            if class.parent.is_none() || class.constructor.is_none() {
                this.initialize(this.receiver.this.expect("a constructor has `this`"), None);
            }
        });
    }

    /// A parent that is no class is told `new.target`.
    fn read_target_for_parent(&mut self) {
        if self.analysis.openness.reflects {
            self.receiver.new_target.into_iter().for_each(|var| self.read(var));
        }
    }

    /// What follows the arguments of `super(...)`. It may stand in an arrow, which then needs all that it uses.
    pub(super) fn super_call(&mut self, is_statement: bool) {
        let Receiver { this: Some(this), home: Some(home), instance: Some(instance), new_target: Some(target), .. } =
            self.receiver
        else {
            unreachable!("`super()` outside a constructor")
        };
        self.read_home();
        self.read(instance);
        self.read_target_for_parent();
        for (_, _, initializer) in instance_fields(self.side, self.analysis.classes[&home.class].class) {
            let routine =
                initializer.map(|function| &self.analysis.routines[&RoutineId::Function(self.side, function.id)]);
            routine.map(|routine| routine.captures.clone()).into_iter().flatten().for_each(|var| self.read(var));
        }
        if is_statement && self.may_initialize(this) {
            self.initialize(this, None);
        } else {
            self.write(this);
            self.usage[this].touched = 0;
            self.write(instance);
            self.read(target);
        }
    }

    pub(super) fn class(&mut self, class: &'a Class, declared: Option<VarId>) -> Definition {
        let definition = Definition::Class(ClassRef(self.side, class.id));
        self.scoped(class.own_name.as_slice(), |this| {
            let binding = class.own_name.unwrap_or_else(|| this.invent("class"));
            this.classes.push(class.id);
            this.analysis.classes.insert(class.id, ClassFacts::new(class, binding, this.is_once));
            let mut runs_now = class.parent.as_ref().is_some_and(|parent| this.heritage(parent, declared));
            for key in class.members.iter().filter_map(member_key).filter(|key| matches!(key, Key::Computed(_))) {
                this.visit_key(key);
            }
            this.initialize(binding, Some(definition.clone()));
            for member in class.members.iter().filter(|member| member.is_static) {
                if let MemberKind::Field(_, Some(function)) | MemberKind::StaticBlock(function) = &member.kind {
                    this.method(function, Home { class: class.id, is_static: true });
                    let receiver = this.analysis.routines[&RoutineId::Function(this.side, function.id)].receiver;
                    runs_now |=
                        receiver.this.into_iter().chain([binding]).any(|var| this.analysis.variables[var].is_used);
                }
            }
            if let Some(var) = declared.filter(|_| runs_now) {
                this.usage[var].runs_from = this.usage[binding].initialized;
            }
            this.deferring(declared, |this| this.class_members(class));
        });
        definition
    }

    /// Returns whether code of the parent may run before the class is mentioned.
    fn heritage(&mut self, parent: &'a Expr, declared: Option<VarId>) -> bool {
        match (&parent.kind, declared) {
            (&ExprKind::Var(var), Some(heir)) if self.usage[var].scope == self.usage[heir].scope => {
                self.deferring(declared, |this| this.read(var));
                if self.usage[var].initialized == NEVER {
                    self.usage[var].touched = 0;
                }
                false
            }
            _ => {
                self.visit_expr(parent);
                !matches!(parent.kind, ExprKind::Var(_) | ExprKind::Global(_))
            }
        }
    }

    fn class_members(&mut self, class: &'a Class) {
        self.constructor(class);
        for Member { is_static, kind } in &class.members {
            if let MemberKind::Method(_, function) | MemberKind::Getter(_, function) | MemberKind::Setter(_, function) =
                kind
            {
                self.method(function, Home { class: class.id, is_static: *is_static });
            }
        }
    }
}
