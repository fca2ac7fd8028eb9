//! Where a global surely has its first value.
//!
//! A load's stamp says nothing of the time before the declaration has run. The program never looks then, but a load
//! that is moved might: a loop can hold the inlined body of a closure that does not exist yet.

use cranelift_entity::SecondaryMap;

use super::call_graph::{CallGraph, calls_unknown};
use crate::ir::{BlockId, Cfg, FunctionId, GlobalId, Module, Op};

/// A place in the top level: a block, and the number of its nodes that have run.
#[derive(Clone, Copy, PartialEq)]
struct Point(BlockId, usize);

pub struct Initialized {
    cfg: Cfg,
    stores: SecondaryMap<GlobalId, Vec<Point>>,
    /// The last point that the top level has passed whenever the function runs.
    starts: SecondaryMap<FunctionId, Option<Point>>,
}

impl Initialized {
    pub fn new(module: &Module) -> Self {
        let graph = &module.functions[Module::MAIN].graph;
        let mut this = Self { cfg: Cfg::new(graph), stores: SecondaryMap::new(), starts: SecondaryMap::new() };
        // `None` stands for every exposed function.
        let mut calls: Vec<(Option<FunctionId>, Point)> = Vec::new();
        for &block in this.cfg.order() {
            for (index, node) in graph.nodes(block).enumerate() {
                let point = Point(block, index);
                match graph[node].op {
                    Op::StoreGlobal(global) if !module.globals[global].is_result => this.stores[global].push(point),
                    Op::Invoke(callee) => calls.push((Some(callee), point)),
                    _ if calls_unknown(graph, node) => calls.push((None, point)),
                    _ => {}
                }
            }
        }
        calls.reverse();
        this.follow(module, calls);
        this
    }

    /// The earliest call is last in `pending`, so most functions are visited once.
    fn follow(&mut self, module: &Module, mut pending: Vec<(Option<FunctionId>, Point)>) {
        let calls = CallGraph::new(module);
        let mut unknown_start = None;
        while let Some((callee, point)) = pending.pop() {
            let start = callee.map_or(&mut unknown_start, |callee| &mut self.starts[callee]);
            let point = start.map_or(point, |earlier| last_before_both(&self.cfg, earlier, point));
            if start.replace(point) == Some(point) {
                continue;
            }
            if let Some(callee) = callee {
                let graph = &module.functions[callee].graph;
                pending.extend(calls.callees(callee).iter().map(|&next| (Some(next), point)));
                pending.extend(graph.all_nodes().any(|node| calls_unknown(graph, node)).then_some((None, point)));
            } else {
                let exposed = module.functions.iter().filter(|(_, function)| function.exposed && function.is_live());
                pending.extend(exposed.map(|(id, _)| (Some(id), point)));
            }
        }
    }

    /// Whether the top level has stored the global by the time that a block of a function ends.
    pub fn is_set(&self, global: GlobalId, function: FunctionId, block: BlockId) -> bool {
        let point = if function == Module::MAIN { Some(Point(block, usize::MAX)) } else { self.starts[function] };
        point.is_some_and(|Point(block, index)| {
            let precedes = |&Point(at, nth)| if at == block { nth < index } else { self.cfg.dominates(at, block) };
            self.stores[global].iter().any(precedes)
        })
    }
}

fn last_before_both(cfg: &Cfg, first: Point, second: Point) -> Point {
    let block = cfg.common_dominator(first.0, second.0);
    let index = |Point(at, index)| if at == block { index } else { usize::MAX };
    Point(block, index(first).min(index(second)))
}
