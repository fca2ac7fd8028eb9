//! Where a global surely has its first value.
//!
//! A load's stamp says nothing of the time before the declaration has run. The program never looks then, but a load
//! that is moved might: a loop can hold the inlined body of a closure that does not exist yet.
//!
//! The points of the top level are numbered in a preorder of its dominator tree, so those that only a store leads to are
//! a range. What the numbers say of a function stays true, however the program is transformed afterwards.

use std::sync::Arc;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::call_graph::{calls_unknown, invokes};
use crate::ir::{BlockId, Cfg, FunctionId, GlobalId, Graph, Module, NodeId, Op};

pub type FirstStores = FxHashMap<GlobalId, NodeId>;

pub fn first_stores(graph: &Graph, cfg: &Cfg) -> FirstStores {
    let mut stores = FirstStores::default();
    for node in cfg.order().iter().flat_map(|&block| graph.nodes(block)) {
        if let Op::StoreGlobal(global) = graph[node].op {
            stores.entry(global).or_insert(node);
        }
    }
    stores
}

/// Records what [`Module::is_set_in`] needs.
pub fn survey(module: &mut Module) {
    let graph = &module.functions[Module::MAIN].graph;
    let points = Points::new(graph);
    let stores = first_stores(graph, &points.cfg).into_iter();
    let ranges: FxHashMap<_, _> = stores
        .map(|(global, store)| (global, points.before[store] + 1..points.beyond[graph.block_of(store)]))
        .collect();
    let starts = starts(module, &points);
    module.globals.iter_mut().for_each(|(id, global)| global.set_during = ranges.get(&id).cloned().unwrap_or_default());
    for (id, function) in module.functions.iter_mut().filter(|&(id, _)| id != Module::MAIN) {
        function.starts_after = starts[id].map(|node| points.before[node]);
    }
}

struct Points {
    cfg: Arc<Cfg>,
    before: SecondaryMap<NodeId, u32>,
    /// The first point after those that the block dominates.
    beyond: SecondaryMap<BlockId, u32>,
}

impl Points {
    fn new(graph: &Graph) -> Self {
        let mut points = Self { cfg: graph.cfg(), before: graph.node_table(), beyond: graph.block_table() };
        let blocks = points.cfg.preorder();
        for (node, point) in blocks.iter().flat_map(|&block| graph.nodes(block)).zip(0..) {
            (points.before[node], points.beyond[graph.block_of(node)]) = (point, point + 1);
        }
        for &block in blocks.iter().rev() {
            if let Some(above) = points.cfg.dominator(block) {
                points.beyond[above] = points.beyond[above].max(points.beyond[block]);
            }
        }
        points
    }

    /// The last node that control reaches before both.
    fn before_both(&self, graph: &Graph, nodes: [NodeId; 2]) -> NodeId {
        let [earlier, later] =
            if self.before[nodes[0]] <= self.before[nodes[1]] { nodes } else { [nodes[1], nodes[0]] };
        let mut block = graph.block_of(earlier);
        while !self.cfg.dominates(block, graph.block_of(later)) {
            block = self.cfg.dominator(block).expect("the entry dominates all");
        }
        if block == graph.block_of(earlier) { earlier } else { graph.terminator(block) }
    }
}

/// For each function, the last node that the top level has reached whenever it runs.
fn starts(module: &Module, points: &Points) -> SecondaryMap<FunctionId, Option<NodeId>> {
    let top_level = &module.functions[Module::MAIN].graph;
    // `None` stands for every exposed function.
    let callee = |node| match top_level[node].op {
        Op::Invoke(callee) => Some((Some(callee), node)),
        _ => calls_unknown(top_level, node).then_some((None, node)),
    };
    let mut pending: Vec<_> =
        points.cfg.order().iter().flat_map(|&block| top_level.nodes(block)).filter_map(callee).collect();
    // The earliest call is taken first, so most functions are visited once.
    pending.reverse();
    let (mut starts, mut unknown_start) = (SecondaryMap::new(), None);
    while let Some((callee, point)) = pending.pop() {
        let start: &mut Option<NodeId> = callee.map_or(&mut unknown_start, |callee| &mut starts[callee]);
        let point = start.map_or(point, |earlier| points.before_both(top_level, [earlier, point]));
        if start.replace(point) == Some(point) {
            continue;
        }
        if let Some(callee) = callee {
            let graph = &module.functions[callee].graph;
            pending.extend(invokes(graph).map(|(_, next)| (Some(next), point)));
            pending.extend(graph.all_nodes().any(|node| calls_unknown(graph, node)).then_some((None, point)));
        } else {
            let exposed = module.functions.iter().filter(|&(id, it)| id != Module::MAIN && it.exposed && it.is_live());
            pending.extend(exposed.map(|(id, _)| (Some(id), point)));
        }
    }
    starts
}
