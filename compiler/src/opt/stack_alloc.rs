//! Stack allocation: an object, a small array or a short string that does not outlive the frame lives in it.
//!
//! ```text
//! v3 = New(Span) v1 v2                    v3 = New(Span) v1 v2, in the frame
//! v4 = Invoke(wider) v3           ->      v4 = Invoke(wider) v3
//! ```
//!
//! The [`escape`](super::escape) analysis proves that nothing can reach the object once the function has returned or
//! its allocation has run again, and that only frames which end no later ever point to it. That last claim rests on
//! the verdicts for its holders, here and in callees. So callees go first, and all the allocations of functions that
//! call each other move in one transformation.

use super::escape::{Analysis, allocation_name};
use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{FunctionId, Module, NodeId, Op};

pub const PASS: Pass = Pass {
    name: "stack-alloc",
    phase: Phase::Placement,
    summary: "puts objects, small arrays and short strings that do not outlive a frame into it",
    rules: || vec![RULE],
    run: RunsOn::Module(run),
};

const RULE: &str = "frame";

fn run(module: &mut Module, context: &mut Context) {
    let analysis = Analysis::new(module, &context.settings);
    for component in &analysis.components {
        let mut local: Vec<(FunctionId, NodeId)> = Vec::new();
        for &function in component {
            let (graph, connections) = (&module.functions[function].graph, &analysis.graphs[function]);
            for (object, node) in connections.allocations() {
                let is_local = connections.objects[object].on_heap.is_none();
                local.extend((is_local && !graph[node].in_frame).then_some((function, node)));
                let (position, name) = (graph[node].position, || allocation_name(module, graph[node].op));
                let on_heap =
                    || format!("{} is on the heap: {}", name(), analysis.chain(module, graph, connections, object));
                match is_local {
                    true => context.remark(position, || format!("{} is in the frame: nothing keeps it", name())),
                    // An error that is thrown at once is no cost to speak of.
                    false if graph[graph.terminator(graph.block_of(node))].op == Op::Throw => {
                        context.remark(position, on_heap)
                    }
                    false => context.remark_cost(position, on_heap),
                }
            }
        }
        if let Some(&(function, first)) = local.first()
            && context.allow(module, function, RULE, module.functions[function].graph[first].position)
        {
            local.into_iter().for_each(|(function, node)| module.functions[function].graph[node].in_frame = true);
        }
    }
}
