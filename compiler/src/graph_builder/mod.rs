//! From the syntax tree to graphs.
//!
//! [`analysis`] decides where variables live. [`body`] then builds each function that is reached, in SSA form from the
//! start, with generic nodes for JavaScript's operators wherever the operands' stamps do not settle the matter.
//!
//! What is evaluated once and captures nothing is a static object: the functions and classes of the top level, and all
//! of the library, of which [`library`] brings in only what the program can reach.

mod analysis;
mod body;
mod catalog;
mod classes;
mod computed_methods;
mod functions;
mod instance_keys;
mod keys;
mod library;
mod objects;

use std::collections::VecDeque;
use std::rc::Rc;

use playc_syntax::ast::{Program, VarId};
use playc_syntax::{Openness, Position};
use rustc_hash::FxHashMap;

use self::analysis::{ClassFacts, ClassRef, Routine, RoutineId, ScopeAnalysis, Side};
use self::catalog::{Catalog, Owner};
use self::library::LibraryReach;
use crate::ir::{Constant, Function, FunctionId, GlobalId, Module, Op, SiteId};
use crate::opt::needs_reflection;
use crate::tuning::{Tuning, deciding_conditions};

pub fn build(program: &Program) -> Module {
    playc_syntax::on_large_stack(|| {
        let openness = Openness::of(program);
        let module = build_with(program, openness.clone());
        let is_unsure = openness.may_construct_function || openness.may_wrap;
        if is_unsure && ask_inference(&module, |copy| needs_reflection(copy, &openness)) {
            return build_with(program, openness.reflecting());
        }
        module
    })
}

/// Every variant of a program must get the same answer, whatever its thresholds and waivers.
fn ask_inference<T>(module: &Module, question: impl FnOnce(Module) -> T) -> T {
    deciding_conditions(|| Tuning::default().during(|| question(module.clone()))).0
}

fn build_with(program: &Program, openness: Openness) -> Module {
    let catalog = catalog::catalog();
    let analysis = ScopeAnalysis::new(program, Some(&catalog.analysis), openness);
    let mut builder = ModuleBuilder::new(Module::new(program.sources.clone()), Facts { program: &analysis, catalog });
    let start = Position { line: 1, column: 1, ..Position::default() };
    builder.module.functions.push(Function::new("".into(), "<top level>".into(), 0, start));
    builder.module.builtins = Some(builder.builtins());
    builder.reach_words();
    builder.module.functions[Module::MAIN].graph = body::top_level(&mut builder, program).into();
    builder.run_tasks();
    builder.reach_computed_methods();
    builder.wind_up();
    builder.describe_builtins();
    builder.module
}

/// What is known of the program and of the library.
#[derive(Clone, Copy)]
struct Facts<'a> {
    program: &'a ScopeAnalysis<'a>,
    catalog: &'static Catalog,
}

impl<'a> Facts<'a> {
    fn of(self, side: Side) -> &'a ScopeAnalysis<'a> {
        match side {
            Side::Program => self.program,
            Side::Library => &self.catalog.analysis,
        }
    }

    fn openness(self) -> &'a Openness {
        &self.program.openness
    }

    fn routine(self, code: RoutineId) -> &'a Routine<'a> {
        &self.of(code.side()).routines[&code]
    }

    fn class(self, ClassRef(side, class): ClassRef) -> &'a ClassFacts<'a> {
        &self.of(side).classes[&class]
    }
}

/// Work that waits in a queue, so that nothing recurses along references.
enum BuildTask {
    Function(RoutineId, FunctionId),
    /// Gives an object of the library the property of that index.
    Member(Owner, usize),
    /// Gives the prototype of a class of the library its `constructor`.
    Constructor(ClassRef),
}

/// The module so far, and what has been made for each part of the source.
struct ModuleBuilder<'a> {
    module: Module,
    facts: Facts<'a>,
    tasks: VecDeque<BuildTask>,
    functions: FxHashMap<RoutineId, FunctionId>,
    function_objects: FxHashMap<RoutineId, SiteId>,
    globals: FxHashMap<VarId, GlobalId>,
    site_constants: FxHashMap<usize, GlobalId>,
    instance_keys: FxHashMap<ClassRef, Rc<instance_keys::InstanceKeys>>,
    instance_sites: FxHashMap<ClassRef, SiteId>,
    /// What `new` makes of each function that is no class.
    function_instances: FxHashMap<RoutineId, SiteId>,
    /// The static prototypes, classes and namespaces.
    objects: FxHashMap<Owner, SiteId>,
    reach: LibraryReach,
}

impl<'a> ModuleBuilder<'a> {
    fn new(module: Module, facts: Facts<'a>) -> Self {
        Self {
            module,
            facts,
            tasks: VecDeque::new(),
            functions: FxHashMap::default(),
            function_objects: FxHashMap::default(),
            globals: FxHashMap::default(),
            site_constants: FxHashMap::default(),
            instance_keys: FxHashMap::default(),
            instance_sites: FxHashMap::default(),
            function_instances: FxHashMap::default(),
            objects: FxHashMap::default(),
            reach: LibraryReach::default(),
        }
    }

    /// Makes the top level end in the event loop and in `$finish`, where reached code gives those something to do.
    fn wind_up(&mut self) {
        if ["$enqueue", "$keepAlive"].iter().any(|name| self.functions.contains_key(&self.facts.catalog.helper(name))) {
            self.call_at_end("$runEventLoop");
        }
        if self.functions.contains_key(&self.facts.catalog.helper("$mustFinish")) {
            self.call_at_end("$finish");
        }
    }

    fn call_at_end(&mut self, helper: &str) {
        let helper = self.function(self.facts.catalog.helper(helper));
        self.module.edit(Module::MAIN, |_, graph| {
            for end in graph.all_nodes().filter(|&node| graph[node].op == Op::Return).collect::<Vec<_>>() {
                let nothing = graph.constant(Constant::Undefined);
                graph.insert_before(end, Op::Invoke(helper), &[nothing, nothing]);
            }
        });
        self.run_tasks();
    }

    fn run_tasks(&mut self) {
        while let Some(task) = self.tasks.pop_front() {
            match task {
                BuildTask::Function(code, id) => self.module.functions[id].graph = body::function(self, code).into(),
                BuildTask::Member(owner, index) => self.add_member(owner, index),
                BuildTask::Constructor(class) => _ = self.class_value(class),
            }
        }
    }
}
