//! What the whole program's use of threads and locks looks like.

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::ir::{Constant, FunctionId, GlobalId, Graph, Kinds, Module, NodeId, Op, Stamp};
use crate::opt::call_graph::{calls_unknown, invokes};
use crate::tuning::{conditions, requires};

conditions! {
    "lock-elide":
    GLOBAL_IS_CONSTANT else "the global may hold another object by now";
    CALLEE_STARTS_NO_TASKS else "a callee may reach a `parallel`";
    UNKNOWN_CODE_STARTS_NO_TASKS else "a generic operation may reach a `parallel`";
}

pub struct Threads {
    /// The functions that may call `parallel`, directly or not.
    starters: EntitySet<FunctionId>,
    generic_calls_start_tasks: bool,
    /// Every object that a task may lock.
    locked_by_tasks: Stamp,
    /// The globals that hold one value from their initialization on.
    constant_globals: EntitySet<GlobalId>,
}

/// The roots, and all that `next` leads to from them.
fn closure(
    mut pending: Vec<FunctionId>,
    mut next: impl FnMut(FunctionId, &mut Vec<FunctionId>),
) -> EntitySet<FunctionId> {
    let mut found = EntitySet::new();
    while let Some(function) = pending.pop() {
        if found.insert(function) {
            next(function, &mut pending);
        }
    }
    found
}

impl Threads {
    pub fn new(module: &Module) -> Self {
        let live = module.live_functions();
        let graph = |id: FunctionId| &module.functions[id].graph;
        let having = |wanted: fn(&Graph, NodeId) -> bool| -> Vec<FunctionId> {
            live.iter().copied().filter(|&id| graph(id).all_nodes().any(|node| wanted(graph(id), node))).collect()
        };
        let is_exposed = |id: FunctionId| id != Module::MAIN && module.functions[id].exposed;
        let mut callers = SecondaryMap::<FunctionId, Vec<FunctionId>>::new();
        live.iter().for_each(|&id| invokes(graph(id)).for_each(|(_, callee)| callers[callee].push(id)));

        let mut generic_callers = Some(having(calls_unknown));
        let starters = closure(having(|graph, node| graph[node].op == Op::Parallel), |id, pending| {
            pending.extend(&callers[id]);
            pending.extend(generic_callers.take_if(|_| is_exposed(id)).into_iter().flatten());
        });
        // A task is entered generically.
        let tasks = live.iter().copied().filter(|&id| is_exposed(id) && !starters.is_empty()).collect();
        let in_tasks = closure(tasks, |id, pending| pending.extend(invokes(graph(id)).map(|(_, callee)| callee)));
        let locked = live.iter().filter(|&&id| in_tasks.contains(id)).map(|&id| graph(id)).flat_map(|graph| {
            let locks = graph.all_nodes().filter(|&node| matches!(graph[node].op, Op::Lock | Op::AssertUnshared));
            locks.map(|lock| &graph[graph.input(lock, 0)].stamp)
        });
        Self {
            locked_by_tasks: Stamp::union_all(locked).only(Kinds::OBJECT),
            generic_calls_start_tasks: generic_callers.is_none(),
            starters,
            constant_globals: constant_globals(module),
        }
    }

    /// `original` gives the function that a clone was made from.
    pub fn may_start_tasks(&self, graph: &Graph, node: NodeId, original: impl Fn(FunctionId) -> FunctionId) -> bool {
        match graph[node].op {
            Op::Parallel => true,
            Op::Invoke(callee) => !requires!(CALLEE_STARTS_NO_TASKS = !self.starters.contains(original(callee))),
            _ => {
                calls_unknown(graph, node) && !requires!(UNKNOWN_CODE_STARTS_NO_TASKS = !self.generic_calls_start_tasks)
            }
        }
    }

    pub fn has_locking_tasks(&self) -> bool {
        !self.locked_by_tasks.is_empty()
    }

    pub fn task_may_lock(&self, objects: &Stamp) -> bool {
        !self.locked_by_tasks.intersection(objects).is_empty()
    }

    pub fn is_same_object(&self, graph: &Graph, first: NodeId, second: NodeId) -> bool {
        let (first, second) = (graph.origin(first), graph.origin(second));
        match (graph[first].op, graph[second].op) {
            _ if first == second => true,
            (Op::LoadGlobal(global), Op::LoadGlobal(other)) if global == other => {
                requires!(GLOBAL_IS_CONSTANT = self.constant_globals.contains(global))
            }
            _ => false,
        }
    }
}

fn constant_globals(module: &Module) -> EntitySet<GlobalId> {
    let main = &module.functions[Module::MAIN].graph;
    let loops = main.loops();
    let mut stores = SecondaryMap::<GlobalId, u32>::new();
    for (id, function) in &module.functions {
        for node in function.graph.all_nodes() {
            if let Op::StoreGlobal(global) = function.graph[node].op {
                let runs_once = id == Module::MAIN && loops.depth(main.block_of(node)) == 0;
                stores[global] += if runs_once { 1 } else { 2 };
            }
        }
    }
    let is_constant =
        |&global: &GlobalId| stores[global] == 1 && !matches!(module.globals[global].initial, Constant::Object(_));
    let mut constant = EntitySet::new();
    constant.extend(module.globals.keys().filter(is_constant));
    constant
}
