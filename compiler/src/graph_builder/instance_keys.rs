//! The keys that a class's instances get slots for, found by following its constructors.
//!
//! Until `this` is used for something other than storing a field or reading one that is stored, nothing can look at the
//! instance. The fields that are surely stored by then are *settled*: they may as well be present from the start. For
//! the same reason a field that is declared without a value needs no `undefined` if it is overwritten by then.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use playc_syntax::ast::*;
use playc_syntax::visit::{self, Visit};
use playc_syntax::{InlineIntrinsic, Intrinsic};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::analysis::{ClassRef, Parent, RoutineId, Side, initial_value, instance_fields};
use super::keys::{array_index, brand_key, class_methods, property_key, public};
use super::{Facts, ModuleBuilder};
use crate::ir::PropertyKey;
use crate::tuning::{conditions, requires};

conditions! {
    "build":
    INSTANCE_IS_UNSEEN else "something may look at the instance before the field is stored";
    PROTOTYPES_ARE_AS_WRITTEN else "a prototype may have a setter that the text of its class does not show";
    STORE_RUNS_NO_SETTER else "the key may have an accessor, or be private";
    ARMS_STORE_SAME_KEYS else "the arms of an `if` may store different fields";
    FIELD_IS_STORED_BEFORE_READ else "the constructor may read the field before it stores it";
    CLOSURE_LEAVES_THIS_ALONE else "a closure may look at the instance";
    CONSTRUCTOR_RETURNS_NO_VALUE else "the constructor may return another object";
}

#[derive(Clone, Default)]
pub struct InstanceKeys {
    /// What the constructors store, in the order expected.
    keys: IndexSet<PropertyKey, FxBuildHasher>,
    /// What methods store.
    later_keys: IndexSet<PropertyKey, FxBuildHasher>,
    pub settled: usize,
    /// The members of this class, by index, that are fields whose `undefined` nothing sees.
    pub overwritten: FxHashSet<usize>,
    /// Whether something may have looked at the instance.
    is_seen: bool,
    /// Whether `new` may give another object than the instance.
    pub may_be_replaced: bool,
    /// The accessors of the class and of its ancestors.
    accessors: FxHashSet<PropertyKey>,
    /// Whether it may be an error, whose `message` and `cause` are enumerable or not as they come to be defined.
    may_be_error: bool,
}

impl InstanceKeys {
    pub fn slots(&self) -> impl Iterator<Item = &PropertyKey> {
        self.keys.union(&self.later_keys)
    }
}

impl ModuleBuilder<'_> {
    pub fn instance_keys(&mut self, class: ClassRef) -> Rc<InstanceKeys> {
        if let Some(known) = self.instance_keys.get(&class) {
            return known.clone();
        }
        let inherited = match self.facts.class(class).parent {
            Parent::None if class == self.facts.catalog.class("Error") => {
                InstanceKeys { may_be_error: true, is_seen: may_list_error_keys(self.facts), ..InstanceKeys::default() }
            }
            Parent::None => InstanceKeys::default(),
            Parent::Known(parent) => {
                let keys = InstanceKeys { overwritten: FxHashSet::default(), ..(*self.instance_keys(parent)).clone() };
                match self.facts.class(class).later_parent {
                    Parent::Unknown => InstanceKeys { settled: 0, is_seen: true, may_be_replaced: true, ..keys },
                    Parent::Known(_) | Parent::None => keys,
                }
            }
            Parent::Unknown => {
                InstanceKeys { is_seen: true, may_be_replaced: true, may_be_error: true, ..InstanceKeys::default() }
            }
        };
        let found = Rc::new(Tracer::new(self.facts, class, inherited).run());
        self.instance_keys.insert(class, found.clone());
        found
    }
}

/// A field can make the `message` or `cause` of an error enumerable. It then comes first, so no slot may be settled.
fn may_list_error_keys(facts: Facts) -> bool {
    let derived = facts.program.classes.values().filter(|each| !matches!(each.parent, Parent::None));
    let mut fields = derived.flat_map(|each| instance_fields(Side::Program, each.class));
    fields.any(|(_, key, _)| property_key(key).is_none_or(|key| key == public("message") || key == public("cause")))
}

#[derive(Clone)]
struct Tracer<'a> {
    facts: Facts<'a>,
    class: ClassRef,
    found: InstanceKeys,
    /// The fields that still hold their first `undefined`, with their members' indices.
    blank: FxHashMap<PropertyKey, usize>,
    in_constructor: bool,
}

impl<'a> Tracer<'a> {
    fn new(facts: Facts<'a>, class: ClassRef, mut found: InstanceKeys) -> Self {
        let accessors = facts.class(class).class.members.iter().filter_map(|member| match &member.kind {
            MemberKind::Getter(key, _) | MemberKind::Setter(key, _) if !member.is_static => property_key(key),
            _ => None,
        });
        found.accessors.extend(accessors);
        Self { facts, class, found, blank: FxHashMap::default(), in_constructor: false }
    }

    fn run(mut self) -> InstanceKeys {
        let (side, facts) = (self.class.0, self.facts.class(self.class));
        let this =
            self.facts.routine(RoutineId::Constructor(self.class)).receiver.this.expect("a constructor has `this`");
        // Otherwise `super()` is a statement that runs once, and nothing before it has `this`.
        if self.facts.of(side).variables[this].is_early {
            self.look();
        }
        self.fields();
        if let Some(constructor) = &facts.class.constructor {
            self.in_constructor = true;
            constructor.parameters.iter().for_each(|parameter| self.parameter(parameter));
            constructor.rest.iter().for_each(|rest| self.visit_pattern(rest));
            // A function declaration has a `this` of its own.
            self.sure_stmts(&constructor.body.body);
            self.in_constructor = false;
        }
        self.keep_blanks();
        // A class whose parent is unknown has no slots for that parent's fields.
        if self.facts.of(side).has_unknown_parent {
            self.found.overwritten.clear();
        }

        let mut later = Self::new(self.facts, self.class, InstanceKeys { is_seen: true, ..self.found.clone() });
        class_methods(facts.class, false).for_each(|(_, method)| later.visit_block(&method.function.body));
        self.found.later_keys.extend(later.found.keys.drain(self.found.keys.len()..));
        self.found
    }

    fn parameter(&mut self, parameter: &'a Element) {
        self.visit_pattern(&parameter.pattern);
        parameter.default.iter().for_each(|default| self.visit_expr(default));
    }

    fn fields(&mut self) {
        let facts = self.facts.class(self.class);
        if facts.is_branded {
            self.define(brand_key(self.class.1));
        }
        for (index, key, initializer) in instance_fields(self.class.0, facts.class) {
            initializer.into_iter().for_each(|initializer| self.sure_expr(initial_value(initializer)));
            let Some(key) = property_key(key) else {
                self.look();
                continue;
            };
            self.define(key.clone());
            if initializer.is_none() && !self.found.is_seen {
                self.found.overwritten.insert(index);
                self.blank.insert(key, index);
            }
        }
    }

    fn look(&mut self) {
        self.found.is_seen = true;
        self.keep_blanks();
    }

    fn keep_blanks(&mut self) {
        self.blank.drain().for_each(|(_, index)| _ = self.found.overwritten.remove(&index));
    }

    fn define(&mut self, key: PropertyKey) {
        let is_among = |names: &[&str]| names.iter().any(|name| key == public(name));
        if is_among(&["constructor"])
            || self.found.may_be_error && is_among(&["message", "cause", "stack"])
            || array_index(&key).is_some()
        {
            return self.look();
        }
        self.blank.remove(&key);
        self.found.keys.insert(key);
        if requires!(INSTANCE_IS_UNSEEN = !self.found.is_seen) {
            self.found.settled = self.found.keys.len();
        }
    }

    /// `this.key = ...`, which may run a setter, or throw if the key is private.
    fn assign(&mut self, key: PropertyKey) {
        let is_accessor = self.found.accessors.contains(&key) || self.facts.class(self.class).accessors.contains(&key);
        let is_rewired = self.facts.of(self.class.0).openness.rewires_classes;
        if !self.found.keys.contains(&key) && !requires!(PROTOTYPES_ARE_AS_WRITTEN = !is_rewired) {
            self.look();
        }
        if !self.found.keys.contains(&key)
            && !requires!(STORE_RUNS_NO_SETTER = !is_accessor && !matches!(key, PropertyKey::Private(..)))
        {
            self.look();
        } else {
            self.define(key);
        }
    }

    fn is_stored(&self, key: &PropertyKey) -> bool {
        self.found.keys.contains(key) && !self.blank.contains_key(key)
    }

    /// Statements that surely run, unless the constructor throws.
    fn sure_stmts(&mut self, stmts: &'a [Stmt]) {
        for stmt in stmts {
            match &stmt.kind {
                StmtKind::Expr(expr) => self.sure_expr(expr),
                StmtKind::Block(block) => self.sure_stmts(&block.body),
                StmtKind::If { arms, otherwise: Some(otherwise) }
                    if let Some(agreed) = self.all_arms(arms, otherwise) =>
                {
                    *self = agreed;
                }
                _ => self.visit_stmt(stmt),
            }
        }
    }

    /// The state after an `if`, provided that all its arms store the same keys unseen.
    fn all_arms(&self, arms: &'a [(Expr, Block)], otherwise: &'a Block) -> Option<Self> {
        let mut tested = Some(self).filter(|it| !it.found.is_seen)?.clone();
        arms.iter().for_each(|(test, _)| tested.visit_expr(test));
        let after = |block: &'a Block| {
            let mut arm = tested.clone();
            arm.sure_stmts(&block.body);
            Some(arm).filter(|arm| !arm.found.is_seen)
        };
        arms.iter().try_fold(after(otherwise)?, |mut agreed, (_, block)| {
            let arm = after(block)
                .filter(|arm| requires!(ARMS_STORE_SAME_KEYS = arm.found.keys.iter().eq(&agreed.found.keys)))?;
            agreed.blank.extend(arm.blank);
            Some(agreed)
        })
    }

    fn sure_expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Assign(pattern, value)
                if let Pattern::Place(Place::Member(object, key)) = &**pattern
                    && let Some(key) = own_key(object, key) =>
            {
                self.sure_expr(value);
                self.assign(key);
            }
            ExprKind::Sequence(steps) => steps.iter().for_each(|step| self.sure_expr(step)),
            _ => self.visit_expr(expr),
        }
    }
}

/// Code that may or may not run.
impl<'a> Visit<'a> for Tracer<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        if let StmtKind::Return(value) = &stmt.kind {
            self.found.may_be_replaced |=
                self.in_constructor && !requires!(CONSTRUCTOR_RETURNS_NO_VALUE = value.is_none());
            self.look();
        }
        visit::walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Member { object, key, .. }
                if own_key(object, key)
                    .is_some_and(|key| requires!(FIELD_IS_STORED_BEFORE_READ = self.is_stored(&key))) =>
            {
                return;
            }
            ExprKind::Intrinsic(Intrinsic::Inline(InlineIntrinsic::DefineHidden), operands)
                if operands[0].kind == ExprKind::This =>
            {
                return self.visit_expr(&operands[2]);
            }
            ExprKind::Call { callee, .. } if has_this_as_receiver(callee) => self.look(),
            ExprKind::This | ExprKind::SuperMember(_) => self.look(),
            _ => {}
        }
        visit::walk_expr(self, expr);
    }

    fn visit_place(&mut self, place: &'a Place) {
        match place {
            Place::Member(object, key) if let Some(key) = own_key(object, key) => {
                if !self.is_stored(&key) {
                    self.look();
                    self.assign(key);
                }
            }
            Place::Super(_) => {
                self.look();
                visit::walk_place(self, place);
            }
            Place::Var(_) | Place::Member(..) | Place::GlobalLookup(_) => visit::walk_place(self, place),
        }
    }

    fn visit_function(&mut self, function: &'a Arc<Function>) {
        let side: Side = self.class.0;
        let routine = self.facts.of(side).routines.get(&RoutineId::Function(side, function.id));
        let captures_this =
            routine.is_some_and(|routine| routine.receiver.this.is_some_and(|this| routine.captures.contains(&this)));
        if !requires!(CLOSURE_LEAVES_THIS_ALONE = !captures_this) {
            self.look();
        }
    }
}

fn own_key(object: &Expr, key: &Key) -> Option<PropertyKey> {
    if matches!(object.kind, ExprKind::This) { property_key(key) } else { None }
}

fn has_this_as_receiver(callee: &Expr) -> bool {
    matches!(&callee.kind, ExprKind::Member { object, .. } if matches!(object.kind, ExprKind::This))
}
