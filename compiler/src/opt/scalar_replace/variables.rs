//! Variables that can be set and read anywhere while the control flow is still changing, and become SSA values after.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;

use crate::ir::{Constant, Definitions, Graph, Kinds, NodeId, Op, Stamp};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variable(u32);
entity_impl!(Variable);

/// What a `Narrow` stands for until the variables are resolved.
#[derive(Clone, Copy)]
enum Mark {
    /// Where the variable is surely set.
    Read(Variable),
    /// Where it is passed on, whether it is set or not.
    Copy(Variable),
    Set(Variable),
}

pub struct Variables {
    /// The index of the first node that is younger than these variables.
    first_new: usize,
    stamps: PrimaryMap<Variable, Stamp>,
    marks: SecondaryMap<NodeId, Option<Mark>>,
}

impl Variables {
    pub fn new(graph: &Graph) -> Self {
        Self { first_new: graph.node_limit(), stamps: PrimaryMap::new(), marks: SecondaryMap::new() }
    }

    /// The stamp holds for all that the variable is set to. Where it may be unset is worked out in the end.
    pub fn declare(&mut self, stamp: &Stamp) -> Variable {
        self.stamps.push(stamp.without(Kinds::UNSET))
    }

    pub fn set(&mut self, graph: &mut Graph, anchor: NodeId, variable: Variable, value: NodeId) {
        self.marks[graph.insert_before(anchor, Op::Narrow, &[value])] = Some(Mark::Set(variable));
    }

    pub fn read(&mut self, graph: &mut Graph, anchor: NodeId, variable: Variable) -> NodeId {
        let node = self.copy(graph, anchor, variable);
        self.marks[node] = Some(Mark::Read(variable));
        node
    }

    pub fn copy(&mut self, graph: &mut Graph, anchor: NodeId, variable: Variable) -> NodeId {
        let unknown = graph.constant(Constant::Unset);
        let node = graph.insert_before(anchor, Op::Narrow, &[unknown]);
        graph[node].stamp = self.stamps[variable].clone();
        self.marks[node] = Some(Mark::Copy(variable));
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
                    Mark::Read(variable) | Mark::Copy(variable) => match current.get(&(variable, block)) {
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
        self.show_unset(graph);
        for (node, mark) in marked {
            let value = graph.input(node, 0);
            if matches!(mark, Mark::Set(_)) || graph[node].stamp.includes(&graph[value].stamp) {
                graph.replace(node, value);
            }
        }
    }

    /// Adds `Unset` to the stamp of each copy and new phi that it can reach.
    fn show_unset(&self, graph: &mut Graph) {
        let mut pending: Vec<NodeId> =
            graph.all_nodes().filter(|&node| graph[node].stamp.may_be(Kinds::UNSET)).collect();
        while let Some(node) = pending.pop() {
            for user in graph.users(node) {
                let is_new_phi = graph[user].op == Op::Phi && user.index() >= self.first_new;
                if (is_new_phi || matches!(self.marks[user], Some(Mark::Copy(_))))
                    && !graph[user].stamp.may_be(Kinds::UNSET)
                {
                    graph[user].stamp = graph[user].stamp.with(Kinds::UNSET);
                    pending.push(user);
                }
            }
        }
    }
}
