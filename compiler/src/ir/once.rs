//! Code that runs once. In a large program there is so much of it that it should be cheap to compile, and not fast.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::{FunctionId, Module, Op};
use crate::tuning::thresholds;

thresholds! {
    "module":
    /// In a program of more nodes, all functions that run only once are compact outside their loops.
    LARGE_PROGRAM = 50_000, in 0..=50_000;
}

impl Module {
    /// In nodes.
    pub fn size(&self) -> usize {
        self.functions.values().map(|function| function.graph.size()).sum()
    }

    pub fn is_large(&self) -> bool {
        self.size() > LARGE_PROGRAM.get()
    }

    /// The top level and, in a large program, what has its only call in such a function and outside loops.
    pub fn run_once(&self) -> EntitySet<FunctionId> {
        let mut found: EntitySet<FunctionId> = EntitySet::new();
        found.insert(Module::MAIN);
        if !self.is_large() {
            return found;
        }
        let calls = |caller: FunctionId| {
            let graph = &self.functions[caller].graph;
            graph
                .all_nodes()
                .filter_map(|node| if let Op::Invoke(to) = graph[node].op { Some((node, to)) } else { None })
        };
        let mut counts = SecondaryMap::<FunctionId, u32>::new();
        self.functions.keys().flat_map(calls).for_each(|(_, callee)| counts[callee] += 1);
        let mut pending = vec![Module::MAIN];
        while let Some(caller) = pending.pop() {
            let graph = &self.functions[caller].graph;
            for (call, callee) in calls(caller).filter(|&(_, to)| counts[to] == 1 && !self.functions[to].exposed) {
                if graph.loops().depth(graph.block_of(call)) == 0 && found.insert(callee) {
                    pending.push(callee);
                }
            }
        }
        found
    }
}
