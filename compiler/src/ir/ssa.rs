//! Finds the value that reaches a place when several blocks define one, adding phis where they meet.

use rustc_hash::FxHashMap;

use super::{BlockId, Constant, Graph, NodeId, Stamp};

/// The definitions of one variable, in a graph whose edges are complete.
pub struct Definitions {
    stamp: Stamp,
    at_end: FxHashMap<BlockId, NodeId>,
    at_start: FxHashMap<BlockId, NodeId>,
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
