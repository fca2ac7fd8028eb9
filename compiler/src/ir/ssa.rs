//! Finds the value that reaches a place when several blocks define one, adding phis where they meet.

use rustc_hash::FxHashMap;

use super::{BlockId, Constant, Graph, NodeId, Op, Stamp};

/// The definitions of one variable, in a graph whose edges are complete.
pub struct Definitions {
    stamp: Stamp,
    at_end: FxHashMap<BlockId, NodeId>,
    at_start: FxHashMap<BlockId, NodeId>,
}

impl Graph {
    /// After blocks were copied, makes each use of `original` outside them see the version that reaches it.
    pub fn reconcile(&mut self, original: NodeId, copies: &[NodeId], is_outside: impl Fn(BlockId) -> bool) {
        let mut definitions = Definitions::new(self[original].stamp.clone());
        copies.iter().chain([&original]).for_each(|&version| definitions.define(self.block_of(version), version));
        for user in self.users(original) {
            let block = self.block_of(user);
            for index in 0..self.inputs(user).len() {
                let from = (self[user].op == Op::Phi).then(|| self.predecessors(block)[index]);
                if self.input(user, index) == original && is_outside(from.unwrap_or(block)) {
                    let value = match from {
                        Some(from) => definitions.value_at_end(self, from),
                        None => definitions.value_at_start(self, block),
                    };
                    self.set_input(user, index, value);
                }
            }
        }
    }
}

impl Definitions {
    /// The stamp holds for every definition, and is given to the new phis.
    pub fn new(stamp: Stamp) -> Self {
        Self { stamp, at_end: FxHashMap::default(), at_start: FxHashMap::default() }
    }

    /// Says what the variable holds at the end of a block. All definitions come before the first question.
    pub fn define(&mut self, block: BlockId, value: NodeId) {
        self.at_end.insert(block, value);
    }

    pub fn value_at_end(&mut self, graph: &mut Graph, block: BlockId) -> NodeId {
        self.at_end.get(&block).copied().unwrap_or_else(|| self.value_at_start(graph, block))
    }

    /// Some of the new phis have one value only: [`Graph::tidy`] removes those.
    pub fn value_at_start(&mut self, graph: &mut Graph, block: BlockId) -> NodeId {
        let mut unfilled = Vec::new();
        let value = self.search(graph, block, &mut unfilled);
        while let Some(phi) = unfilled.pop() {
            for from in graph.predecessors(graph.block_of(phi)).to_vec() {
                let input = self.at_end.get(&from).copied().unwrap_or_else(|| self.search(graph, from, &mut unfilled));
                graph.push_input(phi, input);
            }
        }
        value
    }

    fn search(&mut self, graph: &mut Graph, mut block: BlockId, unfilled: &mut Vec<NodeId>) -> NodeId {
        let mut passed = Vec::new();
        let value = loop {
            if let Some(&known) = self.at_start.get(&block) {
                break known;
            }
            passed.push(block);
            match *graph.predecessors(block) {
                [] => break graph.constant(Constant::Unset),
                [only] => match self.at_end.get(&only) {
                    Some(&defined) => break defined,
                    None => block = only,
                },
                _ => {
                    let phi = graph.add_phi(block, &[]);
                    graph[phi].stamp = self.stamp.clone();
                    unfilled.push(phi);
                    break phi;
                }
            }
        };
        self.at_start.extend(passed.into_iter().map(|block| (block, value)));
        value
    }
}
