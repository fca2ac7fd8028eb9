//! What the graph builder asks inference, to decide how much of the library a program needs.

use cranelift_entity::SecondaryMap;
use playc_syntax::{Openness, Service};

use super::solver::{FunctionInstance, Inference};
use super::{DISPATCH_WIDTH, take_graphs};
use crate::ir::{FunctionId, FunctionTrait, Kinds, Module, NodeId, Op, Stamp};

pub struct Receivers {
    /// All that some `GetKeyed` nodes may read from while their key is a string that is not known.
    pub read: Stamp,
    /// The objects of which all keys may be listed.
    pub listed: Stamp,
}

/// It uses up the module's functions, and may add sites.
pub fn receivers_of_any_key(module: &mut Module, reads: &[(FunctionId, NodeId)]) -> Receivers {
    let graphs = take_graphs(module);
    let solution = Inference::new(module, &graphs, DISPATCH_WIDTH.get()).solve();
    let mut reads_in = SecondaryMap::<FunctionId, Vec<NodeId>>::new();
    reads.iter().for_each(|&(function, node)| reads_in[function].push(node));
    let (mut receivers, mut listed) = (Vec::new(), Vec::new());
    for instance @ FunctionInstance { function, .. } in solution.instances.values() {
        let operand = |node, input| operand(instance, node, input);
        let graph = &graphs[*function];
        let lists = graph.all_nodes().filter(|&node| matches!(graph[node].op, Op::Service(Service::OwnKeys, _)));
        listed.extend(lists.filter_map(|node| operand(node, 0)));
        for (object, key) in reads_in[*function].iter().filter_map(|&read| operand(read, 0).zip(operand(read, 1))) {
            receivers.extend((key.strings().is_none() || key.may_be(Kinds::OBJECT)).then_some(object));
        }
    }
    Receivers { read: Stamp::union_all(receivers), listed: Stamp::union_all(listed) }
}

/// Settles what the text left open: whether something that inference can name, and that is written with `function`, may
/// reach a `new`, and whether the library may have to wrap a primitive.
pub fn needs_reflection(mut module: Module, openness: &Openness) -> bool {
    let graphs = take_graphs(&mut module);
    let solution = Inference::new(&mut module, &graphs, DISPATCH_WIDTH.get()).solve();
    let wraps = |instance: &FunctionInstance| {
        let function = &module.functions[instance.function];
        function.is_library() && function.name.is("refuseToWrap")
    };
    let constructs = |instance: &FunctionInstance| {
        let graph = &graphs[instance.function];
        let constructions = graph.all_nodes().filter(|&node| graph[node].op == Op::Instantiate);
        constructions.filter_map(|node| operand(instance, node, 0)?.sites()).flatten().any(|&site| {
            let has = |wanted| module.has_trait(module.shape_of(site), wanted);
            has(FunctionTrait::Constructor) && !has(FunctionTrait::Class)
        })
    };
    solution
        .instances
        .values()
        .any(|it| openness.may_wrap && wraps(it) || openness.may_construct_function && constructs(it))
}

fn operand(FunctionInstance { plan, values, .. }: &FunctionInstance, node: NodeId, input: usize) -> Option<&Stamp> {
    Some(&values[*plan.steps[plan.step_of[node]].operands.get(input)?].stamp)
}
