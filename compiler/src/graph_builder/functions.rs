//! Functions as the module declares them, and their objects.

use playc_syntax::ast::{self, SourceText, VarId};
use playc_syntax::{Coroutine, Position};

use super::analysis::{ClassRef, Parent, Routine, RoutineId, Side, instance_fields};
use super::keys::{public, variable_key};
use super::{BuildTask, Facts, ModuleBuilder, body};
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
                (_, RoutineId::Body(..)) => return DeclaredParameters { named: 2, has_rest: false },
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
            && function.is_some_and(ast::Function::is_constructor)
            && receiver.new_target.is_some_and(|var| self.of(code.side()).variables[var].is_used)
    }

    /// Whether its objects are made with a `prototype`.
    pub fn has_prototype(self, code: RoutineId) -> bool {
        let routine = self.routine(code);
        let may_be_constructed = !routine.is_only_called && routine.function.is_some_and(ast::Function::is_constructor);
        self.of(code.side()).openness.reflects && (may_be_constructed || routine.is_generator())
    }

    pub fn coroutine(self, code: RoutineId) -> Option<Coroutine> {
        self.routine(code).function?.coroutine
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
        let id = self.declare(code);
        self.tasks.push_back(BuildTask::Function(code, id));
        id
    }

    fn declare(&mut self, code: RoutineId) -> FunctionId {
        let routine = self.facts.routine(code);
        let home = routine.receiver.home.map(|home| self.facts.class(ClassRef(code.side(), home.class)).class);
        let (name, position) = match (code, routine.function) {
            (RoutineId::Function(..) | RoutineId::Body(..), Some(function)) => {
                (function.name.clone(), function.position)
            }
            _ => ("constructor".into(), home.expect("a constructor has a class").position),
        };
        let label = match home {
            _ if name.is_empty() => "<anonymous>".to_owned(),
            Some(class) if !class.name.is_empty() => format!("{}.{name}", class.name),
            _ => name.to_string(),
        };
        let label = if matches!(code, RoutineId::Body(..)) { format!("body of {label}") } else { label };
        let DeclaredParameters { named, has_rest } = self.facts.signature(code);
        let nature = match (code.side(), routine.function.is_some_and(ast::Function::is_constructor)) {
            // The library's only other closures are arrows.
            (Side::Library, true) if !routine.is_static => Nature::Forwarding,
            (Side::Library, _) => Nature::Builtin,
            (Side::Program, true) => Nature::Ordinary,
            (Side::Program, false) if routine.is_generator() => Nature::Generator,
            (Side::Program, false) => Nature::Method,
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
        let class = self.facts.coroutine(code).map_or("Function", Coroutine::function_class);
        let prototype = Prototype::Static(self.builtin_prototype(class));
        let Function { label, position, .. } = &self.module.functions[id];
        let (label, position) = (label.clone(), *position);
        let shown = self.facts.has_prototype(code).then(|| Self::prototype_slot(Role::Data));
        let site = if routine.is_static {
            let site = self.static_object(kind, prototype, label, position);
            if let Some(slot) = shown {
                let prototype = self.function_prototype(code, site);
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

    /// The site of the bodies of a coroutine. Each is a closure that also holds what the graph keeps between two runs,
    /// so the graph is built at once.
    pub fn body_site(&mut self, code: RoutineId) -> SiteId {
        if let Some(&known) = self.function_objects.get(&code) {
            return known;
        }
        let id = self.declare(code);
        let (graph, slots) = body::coroutine_body(self, code);
        let function = &mut self.module.functions[id];
        (function.graph, function.exposed) = (graph.into(), true);
        let (label, position) = (function.label.clone(), function.position);
        let prototype = Prototype::Static(self.builtin_prototype("Function"));
        let site = self.site(ShapeKind::Function { code: id, instances: None }, prototype, &slots, label, position);
        self.function_objects.insert(code, site);
        site
    }

    /// The site of the object that a function has as its `prototype` at first. It is static if the function is.
    pub fn function_prototype(&mut self, code: RoutineId, function: SiteId) -> SiteId {
        let Site { name, position, .. } = &self.module.sites[function];
        let (name, position) = (format!("{}.prototype", name.trim_start_matches("closure ")), *position);
        let generators = self.facts.coroutine(code).and_then(Coroutine::instance_class);
        let inherited = Prototype::Static(self.builtin_prototype(generators.unwrap_or("Object")));
        let constructor = generators.is_none().then(|| self.method_slot(public("constructor"), Role::Data));
        if !function.is_static() {
            return self.site(ShapeKind::Plain, inherited, constructor.as_slice(), name, position);
        }
        let site = self.static_object(ShapeKind::Plain, inherited, name.into(), position);
        constructor.into_iter().for_each(|slot| self.module.extend_static(site, slot, Constant::Object(function)));
        site
    }

    pub fn capture(&mut self, code: RoutineId, var: VarId) -> NewSlot {
        let name = self.facts.of(code.side()).variables[var].name.clone();
        NewSlot::hidden(self.module.intern_key(variable_key(code.side(), var, name)))
    }
}
