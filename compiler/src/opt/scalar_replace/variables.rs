//! Variables that can be set and read anywhere while the control flow is still changing, and become SSA values after.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;

use crate::ir::{Constant, Definitions, Graph, NodeId, Op, Stamp};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variable(u32);
entity_impl!(Variable);

/// What a `Narrow` stands for until the variables are resolved.
#[derive(Clone, Copy)]
enum Mark {
    Get(Variable),
    Set(Variable),
}

#[derive(Default)]
pub struct Variables {
    stamps: PrimaryMap<Variable, Stamp>,
    marks: SecondaryMap<NodeId, Option<Mark>>,
}

impl Variables {
    /// The stamp holds for all that the variable is set to.
    pub fn declare(&mut self, stamp: Stamp) -> Variable {
        self.stamps.push(stamp)
    }

    pub fn set(&mut self, graph: &mut Graph, anchor: NodeId, variable: Variable, value: NodeId) {
        self.marks[graph.insert_before(anchor, Op::Narrow, &[value])] = Some(Mark::Set(variable));
    }

    pub fn get(&mut self, graph: &mut Graph, anchor: NodeId, variable: Variable) -> NodeId {
        let unknown = graph.constant(Constant::Unset);
        let node = graph.insert_before(anchor, Op::Narrow, &[unknown]);
        graph[node].stamp = self.stamps[variable].clone();
        self.marks[node] = Some(Mark::Get(variable));
        node
    }

    /// [`Graph::tidy`] must follow.
    pub fn resolve(self, graph: &mut Graph) {
        let mut definitions: PrimaryMap<Variable, _> = self.stamps.values().cloned().map(Definitions::new).collect();
        let (mut marked, mut from_above) = (Vec::new(), Vec::new());
        let mut current = FxHashMap::default();
        for block in graph.blocks().collect::<Vec<_>>() {
            let first = marked.len();
            marked.extend(graph.nodes(block).filter_map(|node| Some((node, self.marks[node]?))));
            for &(node, mark) in &marked[first..] {
                match mark {
                    Mark::Set(variable) => {
                        current.insert((variable, block), graph.input(node, 0));
                        definitions[variable].define(block, graph.input(node, 0));
                    }
                    Mark::Get(variable) => match current.get(&(variable, block)) {
                        Some(&value) => graph.set_input(node, 0, value),
                        None => from_above.push((node, variable)),
                    },
                }
            }
        }
        for (node, variable) in from_above {
            let value = definitions[variable].value_at_start(graph, graph.block_of(node));
            graph.set_input(node, 0, value);
        }
        for (node, mark) in marked {
            let value = graph.input(node, 0);
            if matches!(mark, Mark::Set(_)) || graph[node].stamp.includes(&graph[value].stamp) {
                graph.replace(node, value);
            }
        }
    }
}
