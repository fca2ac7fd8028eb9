//! The conclusions that follow from the walk.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::walk::{MentionWalker, NEVER};
use super::*;
use crate::graph_builder::keys::{has_computed_method, property_key};
use crate::tuning::{conditions, requires};

conditions! {
    "build":
    USE_FOLLOWS_DECLARATION else "the variable may be used before its initialization";
    DECLARATION_IS_NOT_SKIPPED else "a `case` may jump past the initialization";
    VARIABLE_IS_NEVER_ASSIGNED else "the variable may get another value";
    SCOPE_IS_ENTERED_ONCE else "each entry of the scope needs a variable of its own";
    CAPTURED_NEVER_CHANGES else "the variable may change after a closure has copied it";
    HELPER_IS_ONLY_CALLED else "the function's closures may be told apart";
    PARENT_STAYS else "the program may give the class another parent";
    CLASS_IS_EVALUATED_ONCE else "each evaluation makes another class";
}

impl<'a> ClassFacts<'a> {
    pub(super) fn new(class: &'a Class, binding: VarId, is_once: bool) -> Self {
        let is_private = |key: &Key| matches!(key, Key::Private(name) if name.class == class.id);
        // A method is found on the prototype, which an instance has already while its parent's constructor runs.
        let needs_brand = |member: &Member| match &member.kind {
            MemberKind::Field(key, _) => is_private(key) && !is_once,
            MemberKind::Method(key, _) | MemberKind::Getter(key, _) | MemberKind::Setter(key, _) => {
                is_private(key) && (!is_once || class.parent.is_some() && !member.is_static)
            }
            MemberKind::StaticBlock(_) => false,
        };
        let parent = if class.parent.is_some() { Parent::Unknown } else { Parent::None };
        Self {
            class,
            binding,
            parent,
            later_parent: parent,
            is_once,
            is_static: false,
            is_branded: class.members.iter().any(needs_brand),
            accessors: FxHashSet::default(),
        }
    }
}

impl<'a> MentionWalker<'a> {
    pub fn conclude(mut self, library: Option<&ScopeAnalysis>) -> ScopeAnalysis<'a> {
        self.time_deferred_mentions();
        self.judge_variables();
        self.find_parents(library);
        self.share_accessors();
        self.find_constants();
        self.find_helpers();
        self.find_only_called();
        self.trim_captures();
        self.analysis
    }

    /// A mention in a deferred definition happens when that definition's code may first run.
    fn time_deferred_mentions(&mut self) {
        let starts = self.usage.iter().map(|(var, usage)| (usage.touched.min(usage.runs_from), var));
        let mut starts: Vec<(u32, VarId)> = starts.filter(|&(time, _)| time != NEVER).collect();
        starts.sort_unstable();
        for (time, start) in starts {
            let mut running = vec![start];
            while let Some(definition) = running.pop() {
                for var in std::mem::take(&mut self.usage[definition].mentions) {
                    self.usage[var].touched = self.usage[var].touched.min(time);
                    running.push(var);
                }
            }
        }
    }

    fn judge_variables(&mut self) {
        for (var, variable) in &mut self.analysis.variables {
            let usage = &self.usage[var];
            let is_library_constant = self.side == Side::Library && usage.is_once;
            let is_early = usage.initialized == NEVER
                || !requires!(
                    USE_FOLLOWS_DECLARATION = usage.touched >= usage.initialized,
                    DECLARATION_IS_NOT_SKIPPED = !variable.may_be_skipped,
                );
            variable.is_early = is_early && !is_library_constant;
            variable.is_written = usage.last_write.is_some();
            let starts_undefined = variable.is_early && variable.kind == VarKind::Var;
            variable
                .definition
                .take_if(|_| starts_undefined || !requires!(VARIABLE_IS_NEVER_ASSIGNED = !variable.is_written));
            variable.storage = match usage.is_captured {
                true if requires!(SCOPE_IS_ENTERED_ONCE = usage.is_once) => Storage::Global,
                true if variable.is_early
                    || !requires!(CAPTURED_NEVER_CHANGES = usage.last_write < Some(usage.first_capture)) =>
                {
                    Storage::Cell
                }
                // Only a cell can hold the hole across a suspension.
                _ if usage.may_be_suspended && variable.is_early && variable.kind != VarKind::Var => Storage::Cell,
                _ => Storage::Local,
            };
        }
    }

    fn find_parents(&mut self, library: Option<&ScopeAnalysis>) {
        let ScopeAnalysis { classes, variables, has_unknown_parent, openness, .. } = &mut self.analysis;
        // What a run defines on a prototype may be a setter for any key.
        openness.rewires_classes |= classes.values().any(|facts| has_computed_method(facts.class));
        openness.reaches_prototypes |= openness.rewires_classes;
        // A parent must have had its turn, which rules out cycles. A class inside a function may extend a later one.
        self.classes.sort_by_key(|id| !classes[id].is_once);
        if library.is_none() {
            // Nothing of the library runs at start-up, so its files may import each other in any order.
            let parent = |id: &ClassId| match classes[id].class.parent.as_ref()?.kind {
                ExprKind::Var(var) if let Some(Definition::Class(parent)) = variables[var].definition => Some(parent.1),
                _ => None,
            };
            self.classes.sort_by_cached_key(|&id| std::iter::successors(Some(id), parent).count());
        }
        let mut settled = EntitySet::new();
        for &id in &self.classes {
            let definition = classes[&id].class.parent.as_ref().and_then(|parent| match &parent.kind {
                ExprKind::Var(var) => variables[*var].definition.as_ref(),
                ExprKind::Global(name) => library.map(|library| library.export(name)),
                _ => None,
            });
            let (parent, has_static_ancestors) = match definition {
                Some(&Definition::Class(parent @ ClassRef(Side::Library, _))) => (Parent::Known(parent), true),
                Some(&Definition::Class(parent)) if settled.contains(parent.1) => {
                    (Parent::Known(parent), classes[&parent.1].is_static)
                }
                _ => (classes[&id].parent, classes[&id].parent == Parent::None),
            };
            let facts = classes.get_mut(&id).expect("a class that was walked");
            (facts.parent, facts.is_static) =
                (parent, has_static_ancestors && requires!(CLASS_IS_EVALUATED_ONCE = facts.is_once));
            if matches!(parent, Parent::Known(_)) && requires!(PARENT_STAYS = !openness.rewires_classes) {
                facts.later_parent = parent;
            }
            *has_unknown_parent |= facts.later_parent == Parent::Unknown;
            settled.insert(id);
        }
    }

    fn share_accessors(&mut self) {
        let classes = &mut self.analysis.classes;
        for &id in &self.classes {
            for member in classes[&id].class.members.iter().filter(|member| !member.is_static) {
                let (MemberKind::Getter(key, _) | MemberKind::Setter(key, _)) = &member.kind else { continue };
                let Some(key) = property_key(key) else { continue };
                let mut next = Parent::Known(ClassRef(self.side, id));
                while let Parent::Known(ClassRef(side, id)) = next
                    && let Some(facts) = classes.get_mut(&id).filter(|_| side == self.side)
                    && facts.accessors.insert(key.clone())
                {
                    next = facts.parent;
                }
            }
        }
    }

    fn find_constants(&mut self) {
        let ScopeAnalysis { variables, routines, classes, .. } = &mut self.analysis;
        for variable in variables.values_mut().filter(|variable| !variable.is_early) {
            let is_constant = variable.definition.as_ref().is_some_and(|definition| match definition {
                Definition::Literal(_) | Definition::Prototype(_) | Definition::Namespace(_) => true,
                Definition::Function(code) => routines[code].is_static,
                Definition::Class(ClassRef(_, class)) => classes[class].is_static,
            });
            if is_constant {
                variable.storage = Storage::Constant;
            }
        }
    }

    /// Nothing can tell apart the closures of an inner function that is only called and captures only others like it.
    fn find_helpers(&mut self) {
        let ScopeAnalysis { variables, routines, openness, .. } = &mut self.analysis;
        let mut helpers = SecondaryMap::<VarId, Option<RoutineId>>::new();
        for (var, variable) in variables.iter() {
            if let Some(Definition::Function(code)) = variable.definition
                && variable.storage == Storage::Local
                && !variable.is_early
                && routines[&code].own_names.is_empty()
                && !(openness.reflects && routines[&code].is_generator())
                && requires!(HELPER_IS_ONLY_CALLED = !self.usage[var].is_value)
            {
                helpers[var] = Some(code);
            }
        }
        let mut capturers = SecondaryMap::<VarId, Vec<VarId>>::new();
        for (helper, code) in helpers.iter().filter_map(|(var, code)| Some((var, (*code)?))) {
            routines[&code].captures.iter().for_each(|&var| capturers[var].push(helper));
        }
        let is_dynamic = |&var: &VarId| helpers[var].is_none() && variables[var].storage != Storage::Constant;
        let mut dynamic: Vec<VarId> = variables.keys().filter(is_dynamic).collect();
        while let Some(var) = dynamic.pop() {
            dynamic.extend(capturers[var].iter().filter(|&&capturer| helpers[capturer].take().is_some()));
        }
        for (helper, code) in helpers.iter() {
            if let Some(routine) = code.and_then(|code| routines.get_mut(&code)) {
                (routine.is_static, variables[helper].storage) = (true, Storage::Constant);
            }
        }
    }

    fn find_only_called(&mut self) {
        let ScopeAnalysis { variables, routines, .. } = &mut self.analysis;
        for (var, variable) in variables.iter().filter(|&(var, _)| !self.usage[var].is_value) {
            if let Some(Definition::Function(code)) = &variable.definition
                && let Some(routine) = routines.get_mut(code).filter(|routine| !routine.own_names.contains(&var))
            {
                routine.is_only_called = routine.own_names.iter().all(|&name| !self.usage[name].is_value);
            }
        }
    }

    fn trim_captures(&mut self) {
        let ScopeAnalysis { variables, routines, .. } = &mut self.analysis;
        for (code, Routine { captures, own_names, .. }) in routines {
            captures.retain(|&var| match &variables[var] {
                VariableFacts { storage: Storage::Local, definition, .. }
                    if *definition == Some(Definition::Function(*code)) =>
                {
                    own_names.push(var);
                    false
                }
                variable => variable.storage != Storage::Constant,
            });
        }
    }
}
