//! Dead code elimination: removes what can make no difference to the program's output.
//!
//! ```text
//! p = New(Point) x, y
//! StoreField(x) p, 1        =>       Return y
//! Return y
//! ```
//!
//! A node is live if it has an effect or a live node uses it, and all else goes, cycles of phis included. A store is no
//! effect if nothing in the program reads that field or global, or if its object is allocated here and is itself dead.
//! An argument is no use if the callee ignores it, nor one of several results if every caller does.
//! A function is live if a live one calls it, or generic code may.

use cranelift_entity::{EntitySet, SecondaryMap};
use playc_syntax::Position;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::call_graph::invokes;
use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{Constant, Effects, FieldId, FunctionId, GlobalId, Graph, Memory, Module, NodeId, Op, Shared};
use crate::tuning::{conditions, requires};

pub const PASS: Pass = Pass {
    name: "dce",
    phase: Phase::Semantic,
    summary: "removes unused values, objects, stores, arguments, fields and functions",
    rules: || vec!["dead-function", "dead-field", "dead-global", "dead-argument", "dead-result", "dead-nodes"],
    run: RunsOn::Module(run),
};

conditions! {
    "dce":
    FIELD_IS_NOT_REFLECTED else "generic code may read the field";
    STORED_FIELD_IS_UNREAD else "something reads the field";
    FIRST_VALUE_IS_UNREAD else "something reads the field of the new object";
    GLOBAL_IS_UNREAD else "something reads the global";
    ARGUMENT_IS_UNREAD else "the callee reads the argument";
    RESULT_IS_UNREAD else "a caller reads this one of the results";
    OBJECT_IS_MADE_HERE else "other code may see the object that is stored to";
    NODE_THROWS_NOTHING else "it may throw";
    NODE_WRITES_NOTHING else "it may write to memory";
    NODE_IS_UNOBSERVABLE else "it may do input or output, or never return";
}

fn run(module: &mut Module, context: &mut Context) {
    remove_dead_functions(module, context);
    context.each_function(module, sweep);
    let reads = Reads::of(module);
    module.edit_each(|module, function, graph| {
        if reads.drop_unread(module, function, graph, context) {
            sweep(module, function, graph, context);
        }
    });
    remove_dead_functions(module, context);
}

fn remove_dead_functions(module: &mut Module, context: &mut Context) {
    let mut called = EntitySet::new();
    let mut pending: Vec<FunctionId> = module.functions.keys().filter(|&id| module.functions[id].exposed).collect();
    while let Some(function) = pending.pop() {
        if called.insert(function) {
            pending.extend(invokes(&module.functions[function].graph).map(|(_, callee)| callee));
        }
    }
    // Dead functions may call each other, so they go together.
    let dead: Vec<FunctionId> = module.live_functions().into_iter().filter(|&id| !called.contains(id)).collect();
    if !dead.is_empty() && context.allow(module, Module::MAIN, "dead-function", Position::default()) {
        dead.into_iter().for_each(|function| module.functions[function].graph = Shared::default());
    }
}

/// What the program reads anywhere.
#[derive(Default)]
pub(super) struct Reads {
    pub fields: EntitySet<FieldId>,
    globals: EntitySet<GlobalId>,
    parameters: SecondaryMap<FunctionId, SmallVec<[u32; 4]>>,
    parts: SecondaryMap<FunctionId, SmallVec<[u32; 4]>>,
}

impl Reads {
    pub fn of(module: &Module) -> Self {
        let mut reads = Self::default();
        reads.fields.extend(
            module.fields.keys().filter(|&field| !requires!(FIELD_IS_NOT_REFLECTED = !module.fields[field].reflected)),
        );
        for (id, function) in &module.functions {
            for node in function.graph.all_nodes() {
                match function.graph[node].op {
                    Op::LoadField(field, _) => reads.fields.extend([field]),
                    Op::LoadGlobal(global) => reads.globals.extend([global]),
                    Op::Parameter(index) => reads.parameters[id].push(index),
                    Op::Part(index) if let Op::Invoke(callee) = function.graph[function.graph.input(node, 0)].op => {
                        let is_new = !reads.has_part(callee, index);
                        reads.parts[callee].extend(is_new.then_some(index));
                    }
                    _ => {}
                }
            }
        }
        reads
    }

    pub fn has_part(&self, function: FunctionId, index: u32) -> bool {
        self.parts[function].contains(&index)
    }

    /// Says whether the graph changed.
    fn drop_unread(
        &self,
        module: &Module,
        function: FunctionId,
        graph: &mut Shared<Graph>,
        context: &mut Context,
    ) -> bool {
        let before = context.transformations.len();
        let passes_values =
            |op| matches!(op, Op::StoreField(..) | Op::StoreGlobal(_) | Op::New(_) | Op::Invoke(_) | Op::Tuple);
        for node in graph.all_nodes().filter(|&node| passes_values(graph[node].op)).collect::<Vec<_>>() {
            let (op, position) = (graph[node].op, graph[node].position);
            let mut allow = |rule| context.allow(module, function, rule, position);
            match op {
                Op::StoreField(field, _)
                    if requires!(STORED_FIELD_IS_UNREAD = !self.fields.contains(field)) && allow("dead-field") =>
                {
                    graph.remove(node)
                }
                Op::StoreGlobal(global)
                    if requires!(GLOBAL_IS_UNREAD = !self.globals.contains(global)) && allow("dead-global") =>
                {
                    graph.remove(node)
                }
                Op::New(_) | Op::Invoke(_) | Op::Tuple => {
                    for index in 0..graph.inputs(node).len() {
                        let (is_unread, rule) = match op {
                            Op::New(site) => {
                                let field = module.shape_of(site).slots[index].field;
                                (requires!(FIRST_VALUE_IS_UNREAD = !self.fields.contains(field)), "dead-field")
                            }
                            Op::Invoke(callee) => {
                                let is_read = self.parameters[callee].contains(&(index as u32));
                                (requires!(ARGUMENT_IS_UNREAD = !is_read), "dead-argument")
                            }
                            _ => (requires!(RESULT_IS_UNREAD = !self.has_part(function, index as u32)), "dead-result"),
                        };
                        if is_unread && graph.as_constant(graph.input(node, index)).is_none() && allow(rule) {
                            let unset = graph.constant(Constant::Unset);
                            graph.set_input(node, index, unset);
                        }
                    }
                }
                _ => {}
            }
        }
        context.transformations.len() > before
    }
}

fn sweep(module: &Module, function: FunctionId, graph: &mut Shared<Graph>, context: &mut Context) {
    let is_live = live_nodes(module, graph);
    let (trivial, dead): (Vec<NodeId>, Vec<NodeId>) =
        graph.all_nodes().filter(|&node| !is_live[node]).partition(|&node| graph.as_constant(node).is_some());
    let Some(&first) = dead.first() else { return };
    if context.allow(module, function, "dead-nodes", graph[first].position) {
        let guarded: Vec<NodeId> = dead.iter().copied().filter(|&node| graph.handler(node).is_some()).collect();
        guarded.iter().for_each(|&node| graph.unguard(node));
        dead.into_iter().chain(trivial).for_each(|node| graph.remove(node));
        if !guarded.is_empty() {
            graph.tidy(module);
        }
    }
}

fn live_nodes(module: &Module, graph: &Graph) -> SecondaryMap<NodeId, bool> {
    let mut stores = FxHashMap::<NodeId, Vec<NodeId>>::default();
    let mut pending = Vec::with_capacity(graph.size());
    for node in graph.all_nodes() {
        let op = graph[node].op;
        let is_store = matches!(op, Op::StoreField(..) | Op::StoreElement(_) | Op::StoreTyped(..) | Op::Push);
        match is_store.then(|| graph.origin(graph.input(node, 0))) {
            Some(object) if requires!(OBJECT_IS_MADE_HERE = is_allocation(graph[object].op)) => {
                stores.entry(object).or_default().push(node);
            }
            _ if op.is_terminator() || op == Op::Caught || !is_dispensable(module.effects(graph, node)) => {
                pending.push(node)
            }
            _ => {}
        }
    }
    let mut is_live = graph.node_table();
    pending.iter().for_each(|&node| is_live[node] = true);
    while let Some(node) = pending.pop() {
        let stores = graph[node].op.site().and_then(|_| stores.get(&node)).map_or(&[][..], Vec::as_slice);
        for &needed in graph.inputs(node).iter().chain(stores) {
            if !std::mem::replace(&mut is_live[needed], true) {
                pending.push(needed);
            }
        }
    }
    is_live
}

fn is_allocation(op: Op) -> bool {
    matches!(op, Op::New(_) | Op::NewArray(_) | Op::NewSized(_))
}

fn is_dispensable(effects: Effects) -> bool {
    requires!(
        NODE_THROWS_NOTHING = !effects.throws,
        NODE_WRITES_NOTHING = effects.writes == Memory::NONE,
        NODE_IS_UNOBSERVABLE = !effects.observable
    )
}
