//! Functions as the module declares them, and their objects.

use playc_syntax::Position;
use playc_syntax::ast::{self, FunctionKind, SourceText, VarId};

use super::analysis::{ClassRef, Parent, Routine, RoutineId, Side, instance_fields};
use super::keys::{public, variable_key};
use super::{BuildTask, Facts, ModuleBuilder};
use crate::ir::{Constant, Function, FunctionId, Nature, NewSlot, Prototype, Role, ShapeKind, Site, SiteId};

/// The declared parameters.
#[derive(Clone, Copy)]
pub struct DeclaredParameters {
    pub named: u32,
    pub has_rest: bool,
}

impl Facts<'_> {
    /// A default constructor takes what it hands on, and a function that uses `arguments` takes them as one array.
    pub fn signature(self, mut code: RoutineId) -> DeclaredParameters {
        loop {
            let parent = match (self.routine(code).function, code) {
                (Some(function), _) if function.arguments.is_some() => {
                    return DeclaredParameters { named: 0, has_rest: true };
                }
                (Some(function), _) => {
                    return DeclaredParameters {
                        named: function.parameters.len() as u32,
                        has_rest: function.rest.is_some(),
                    };
                }
                (None, RoutineId::Constructor(class)) => self.class(class).later_parent,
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
            && let Parent::Known(parent) = facts.later_parent
            && facts.is_static
            && !facts.is_branded
            && facts.class.constructor.is_none()
            && instance_fields(class.0, facts.class).next().is_none()
        {
            class = parent;
        }
        RoutineId::Constructor(class)
    }

    /// Whether it is no constructor of a class, and may find a `new.target`.
    pub fn reads_target(self, code: RoutineId) -> bool {
        let Routine { function, receiver, .. } = self.routine(code);
        self.openness().reflects
            && function.is_some_and(|function| function.kind == FunctionKind::Plain)
            && receiver.new_target.is_some_and(|var| self.of(code.side()).variables[var].is_used)
    }

    /// Whether its objects are made with a `prototype`.
    pub fn has_prototype(self, code: RoutineId) -> bool {
        let routine = self.routine(code);
        self.of(code.side()).openness.reflects
            && !routine.is_only_called
            && routine.function.is_some_and(|function| function.kind == FunctionKind::Plain)
    }

    /// The text is kept only in a program that may ask for it.
    pub fn shown(self, text: Option<SourceText>, position: Position) -> Option<SourceText> {
        text.filter(|_| position.is_known() && self.openness().shows_source)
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
            (Side::Library, Some(FunctionKind::Plain)) if !routine.is_static => Nature::Forwarding,
            (Side::Library, _) => Nature::Builtin,
            (Side::Program, Some(FunctionKind::Plain)) => Nature::Ordinary,
            (Side::Program, _) => Nature::Method,
        };
        let function = Function {
            length: self.facts.catalog.length(code).unwrap_or_else(|| expected_arguments(routine.function)),
            nature,
            reads_target: self.facts.reads_target(code),
            text: self.facts.shown(routine.function.and_then(|function| function.text), position),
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
        let shown = self.facts.has_prototype(code).then(|| Self::prototype_slot(Role::Data));
        let site = if routine.is_static {
            let site = self.static_object(kind, prototype, label, position);
            if let Some(slot) = shown {
                let prototype = self.function_prototype(site);
                self.module.extend_static(site, slot, Constant::Object(prototype));
            }
            site
        } else {
            let captures = routine.captures.iter().map(|&var| self.capture(code, var));
            let slots: Vec<NewSlot> = captures.chain(shown).collect();
            self.site(kind, prototype, &slots, format!("closure {label}"), position)
        };
        self.function_objects.insert(code, site);
        site
    }

    /// The site of the object that a function has as its `prototype` at first. It is static if the function is.
    pub fn function_prototype(&mut self, function: SiteId) -> SiteId {
        let Site { name, position, .. } = &self.module.sites[function];
        let (name, position) = (format!("{}.prototype", name.trim_start_matches("closure ")), *position);
        let inherited = Prototype::Static(self.builtin_prototype("Object"));
        let constructor = self.method_slot(public("constructor"), Role::Data);
        if !function.is_static() {
            return self.site(ShapeKind::Plain, inherited, &[constructor], name, position);
        }
        let site = self.static_object(ShapeKind::Plain, inherited, name.into(), position);
        self.module.extend_static(site, constructor, Constant::Object(function));
        site
    }

    pub fn capture(&mut self, code: RoutineId, var: VarId) -> NewSlot {
        let name = self.facts.of(code.side()).variables[var].name.clone();
        NewSlot::hidden(self.module.intern_key(variable_key(code.side(), var, name)))
    }
}
