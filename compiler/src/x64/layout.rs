//! The order of blocks. Each loop stays together, with its test at the bottom, and what rarely runs goes last.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::code::Placement;
use crate::ir::{BlockId, Cfg, Graph, LoopId, Loops, Op};

pub struct BlockOrder {
    /// A block comes after all its predecessors but a back edge's.
    pub order: Vec<BlockId>,
    pub placements: SecondaryMap<BlockId, Placement>,
}

impl BlockOrder {
    pub fn new(graph: &Graph, cfg: &Cfg, loops: &Loops, aligns: bool) -> Self {
        let order = nested_order(cfg, loops);
        let cold = cold_blocks(graph, cfg);
        let mut placements = SecondaryMap::<BlockId, Placement>::new();
        for (rank, &block) in (0..).zip(&order) {
            placements[block] =
                Placement { is_cold: cold.contains(block), rank, rotated_rank: 2 * rank, is_aligned: false };
        }
        for (id, each) in &loops.all {
            let mut top = each.header;
            let tests = graph[graph.terminator(top)].op == Op::Branch;
            if let &[first, second] = graph.successors(top)
                && tests
                && loops.contains(id, first) != loops.contains(id, second)
            {
                placements[top].rotated_rank = 2 * placements[each.latch].rank + 1;
                top = if loops.contains(id, first) { first } else { second };
            }
            placements[top].is_aligned = aligns && each.is_innermost && !cold.contains(top);
        }
        Self { order, placements }
    }
}

/// Reverse postorder, but a whole loop stands where its header does.
fn nested_order(cfg: &Cfg, loops: &Loops) -> Vec<BlockId> {
    let headed = |block| loops.innermost(block).filter(|&id| loops.all[id].header == block);
    let (mut pending, mut members) = (Vec::new(), SecondaryMap::<LoopId, Vec<BlockId>>::new());
    for &block in cfg.order().iter().rev() {
        match headed(block).map_or(loops.innermost(block), |id| loops.all[id].parent) {
            Some(id) => members[id].push(block),
            None => pending.push(block),
        }
    }
    let mut order = Vec::with_capacity(cfg.order().len());
    while let Some(block) = pending.pop() {
        order.push(block);
        if let Some(id) = headed(block) {
            pending.append(&mut members[id]);
        }
    }
    order
}

/// Handlers, the arms that are bound to throw or stop, and what only those lead to.
fn cold_blocks(graph: &Graph, cfg: &Cfg) -> EntitySet<BlockId> {
    let mut doomed = EntitySet::new();
    for &block in cfg.order().iter().rev() {
        let returns = graph[graph.terminator(block)].op == Op::Return;
        if !returns && graph.successors(block).iter().all(|&to| doomed.contains(to)) {
            doomed.insert(block);
        }
    }
    let mut cold = EntitySet::new();
    for &block in &cfg.order()[1..] {
        let is_rare = |&from: &BlockId| {
            let is_handler = graph[graph.terminator(from)].op == Op::Attempt && graph.successors(from)[1] == block;
            let is_bad_arm = doomed.contains(block) && !doomed.contains(from);
            cold.contains(from) || is_handler || is_bad_arm
        };
        if graph.predecessors(block).iter().filter(|&&from| cfg.precedes(from, block)).all(is_rare) {
            cold.insert(block);
        }
    }
    cold
}
