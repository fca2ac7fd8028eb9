//! Functions as the module declares them, and their objects.

use playc_syntax::ast::{self, FunctionKind, VarId};

use super::analysis::{ClassRef, Parent, RoutineId, Side, instance_fields};
use super::keys::variable_key;
use super::{BuildTask, Facts, ModuleBuilder};
use crate::ir::{Function, FunctionId, Nature, NewSlot, Prototype, ShapeKind, SiteId};

/// The declared parameters.
#[derive(Clone, Copy)]
pub struct DeclaredParameters {
    pub named: u32,
    pub has_rest: bool,
}

impl Facts<'_> {
    /// A default constructor takes what it hands on.
    pub fn signature(self, mut code: RoutineId) -> DeclaredParameters {
        loop {
            let parent = match (self.routine(code).function, code) {
                (Some(function), _) => {
                    return DeclaredParameters {
                        named: function.parameters.len() as u32,
                        has_rest: function.rest.is_some(),
                    };
                }
                (None, RoutineId::Constructor(class)) => self.class(class).parent,
                (None, RoutineId::Function(..)) => unreachable!("only a constructor is left unwritten"),
            };
            match parent {
                Parent::Known(parent) => code = RoutineId::Constructor(parent),
                Parent::None | Parent::Unknown => {
                    return DeclaredParameters { named: 0, has_rest: parent == Parent::Unknown };
                }
            }
        }
    }

    /// A static class that adds nothing to an instance shares its parent's constructor.
    pub fn constructor(self, mut class: ClassRef) -> RoutineId {
        while let facts = self.class(class)
            && let Parent::Known(parent) = facts.parent
            && facts.is_static
            && !facts.is_branded
            && facts.class.constructor.is_none()
            && instance_fields(class.0, facts.class).next().is_none()
        {
            class = parent;
        }
        RoutineId::Constructor(class)
    }

    pub fn uses_this(self, code: RoutineId) -> bool {
        self.routine(code).receiver.this.is_some_and(|this| self.of(code.side()).variables[this].is_used)
    }
}

pub fn expected_arguments(function: Option<&ast::Function>) -> u32 {
    function.map_or(0, |function| function.parameters.iter().take_while(|each| each.default.is_none()).count() as u32)
}

impl ModuleBuilder<'_> {
    /// Its graph comes later.
    pub fn function(&mut self, code: RoutineId) -> FunctionId {
        if let Some(&known) = self.functions.get(&code) {
            return known;
        }
        let routine = self.facts.routine(code);
        let home = routine.receiver.home.map(|home| self.facts.class(ClassRef(code.side(), home.class)).class);
        let (name, position) = match (code, routine.function) {
            (RoutineId::Function(..), Some(function)) => (function.name.clone(), function.position),
            _ => ("constructor".into(), home.expect("a constructor has a class").position),
        };
        let label = match home {
            _ if name.is_empty() => "<anonymous>".to_owned(),
            Some(class) if !class.name.is_empty() => format!("{}.{name}", class.name),
            _ => name.to_string(),
        };
        let DeclaredParameters { named, has_rest } = self.facts.signature(code);
        let nature = match (code.side(), routine.function.map(|function| function.kind)) {
            // The library's only other closures are arrows.
            (Side::Library, Some(FunctionKind::Plain)) if !routine.is_static => Nature::Bound,
            (Side::Library, _) => Nature::Builtin,
            (Side::Program, Some(FunctionKind::Plain)) => Nature::Ordinary,
            (Side::Program, _) => Nature::Method,
        };
        let function = Function {
            length: expected_arguments(routine.function),
            nature,
            rest: has_rest.then(|| self.array_site(position)),
            exposed: false,
            ..Function::new(name, label.into(), named + u32::from(has_rest), position)
        };
        let id = self.module.functions.push(function);
        self.functions.insert(code, id);
        self.tasks.push_back(BuildTask::Function(code, id));
        id
    }

    /// The same, for a function that generic calls may run.
    pub fn exposed_function(&mut self, code: RoutineId) -> FunctionId {
        let id = self.function(code);
        let overloads = self.facts.catalog.overloads(code).iter();
        let overloads = overloads.map(|&(count, overload)| (count, self.exposed_function(overload))).collect();
        let function = &mut self.module.functions[id];
        (function.exposed, function.overloads) = (true, overloads);
        id
    }

    /// The object of a static function, or the site of the closures of any other.
    pub fn function_object(&mut self, code: RoutineId) -> SiteId {
        if let Some(&known) = self.function_objects.get(&code) {
            return known;
        }
        let (id, routine) = (self.exposed_function(code), self.facts.routine(code));
        let kind = ShapeKind::Function { code: id, instances: None };
        let prototype = Prototype::Static(self.builtin_prototype("Function"));
        let Function { label, position, .. } = &self.module.functions[id];
        let (label, position) = (label.clone(), *position);
        let site = if routine.is_static {
            self.static_object(kind, prototype, label, position)
        } else {
            let captures: Vec<NewSlot> = routine.captures.iter().map(|&var| self.capture(code, var)).collect();
            self.site(kind, prototype, &captures, format!("closure {label}"), position)
        };
        self.function_objects.insert(code, site);
        site
    }

    pub fn capture(&mut self, code: RoutineId, var: VarId) -> NewSlot {
        let name = self.facts.of(code.side()).variables[var].name.clone();
        NewSlot::hidden(self.module.intern_key(variable_key(code.side(), var, name)))
    }
}
