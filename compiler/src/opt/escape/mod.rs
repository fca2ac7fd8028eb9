//! Escape analysis by connection graph, over the whole program.
//!
//! ```text
//! function pack(weight) {
//!   const content = { weight };       content <- parcel <- outside
//!   const parcel = { content };
//!   depot.push(parcel);               both escape globally, since `depot` is a global
//! }
//! ```
//!
//! A function's graph has a node for each allocation, and *phantom* nodes for the objects that others made: each
//! argument, all that it leads to, each call's fresh result, and the outside. Values point to nodes, and nodes have
//! field edges. The order of operations is ignored, so the graph holds at every moment of the call.
//!
//! Invariants:
//! - If a value can be an object, it points to that object's node, or the node escapes globally and it points outside.
//! - What an escaping node refers to escapes as far. What a node on the heap refers to is on the heap.
//!
//! A [`summary`] says what a call does to the phantoms. Callees are solved first, and those in a cycle until their
//! summaries stop growing. [`connections`] is the graph, [`solve`] builds it, [`verdict`] reads from it which objects
//! outlive the frame and which another thread can reach, and [`explain`] puts that in words and pictures.

mod connections;
mod explain;
mod solve;
mod summary;
mod verdict;

use std::collections::VecDeque;

use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;

pub use connections::{Connections, Escape, ObjectId};
pub use explain::{allocation_name, draw};
pub use summary::{CallEffect, CallSummary, Phantom};

use super::Settings;
use super::call_graph::CallGraph;
use crate::ir::{FunctionId, Graph, Kinds, Module, NodeId, Op, ShapeKind};
use crate::tuning::{conditions, requires, thresholds};

conditions! {
    "escape":
    TARGET_HAS_NO_REST else "a callee gathers its last arguments in an array";
    TARGET_HAS_NO_OVERLOADS else "a callee has copies, which a generic call may run in its place";
}

thresholds! {
    "escape":
    /// The most that one frame spends on objects.
    FRAME_BYTES = 1024, in 0..=8192;
    /// A generic call with more possible targets than this is taken to keep its arguments.
    MOST_TARGETS = 32;
}

type Summaries = SecondaryMap<FunctionId, CallSummary>;

pub struct Analysis {
    /// The functions that call each other, callees first.
    pub components: Vec<Vec<FunctionId>>,
    pub graphs: SecondaryMap<FunctionId, Connections>,
    pub summaries: Summaries,
}

impl Analysis {
    pub fn new(module: &Module, settings: &Settings) -> Self {
        let calls = CallGraph::with_callees(module, |graph| {
            graph.all_nodes().filter_map(|node| targets(module, graph, node)).flatten().collect()
        });
        let mut analysis = Self { components: Vec::new(), graphs: SecondaryMap::new(), summaries: Summaries::new() };
        let mut callers = SecondaryMap::<FunctionId, Vec<FunctionId>>::new();
        for component in &calls.components {
            for &caller in component {
                let cyclic = calls.callees(caller).iter().filter(|&&callee| calls.is_recursive(caller, callee));
                cyclic.for_each(|&callee| callers[callee].push(caller));
            }
            analysis.solve_component(module, settings, component, &callers);
        }
        Self { components: calls.components, ..analysis }
    }

    /// `callers` has only those within the component.
    fn solve_component(
        &mut self,
        module: &Module,
        settings: &Settings,
        component: &[FunctionId],
        callers: &SecondaryMap<FunctionId, Vec<FunctionId>>,
    ) {
        // Deep recursion has many frames.
        let is_recursive = !callers[component[0]].is_empty();
        let room = FRAME_BYTES.get() / if is_recursive { 2 } else { 1 };
        let mut pending: VecDeque<FunctionId> = component.iter().rev().copied().collect();
        let mut is_solved = EntitySet::new();
        while let Some(id) = pending.pop_front() {
            let graph = &module.functions[id].graph;
            let mut connections = solve::solve(module, graph, &self.summaries);
            verdict::decide(module, graph, &mut connections, room);
            let mut grew = false;
            for (effect, object) in summary::effects(&connections) {
                if !self.summaries[id].has(effect) {
                    let why = settings.remarks.then(|| self.chain(module, graph, &connections, object));
                    self.summaries[id].add(effect, why.unwrap_or_default());
                    grew = true;
                }
            }
            self.graphs[id] = connections;
            is_solved.insert(id);
            pending.extend(callers[id].iter().filter(|&&caller| grew && is_solved.remove(caller)));
        }
    }
}

/// Every function that a call can run, if its arguments reach their parameters as they are.
pub fn targets(module: &Module, graph: &Graph, node: NodeId) -> Option<SmallVec<[FunctionId; 2]>> {
    match graph[node].op {
        Op::Invoke(callee) => Some([callee].into_iter().collect()),
        Op::Call => {
            let callees = graph[graph.input(node, 0)].stamp.only(Kinds::FUNCTION);
            let codes = callees.sites().filter(|sites| sites.len() <= MOST_TARGETS.get())?.iter().map(|&site| {
                let ShapeKind::Function { code, .. } = module.shape_of(site).kind else { return None };
                let function = &module.functions[code];
                let is_plain = function.is_live()
                    && requires!(
                        TARGET_HAS_NO_REST = function.rest.is_none(),
                        TARGET_HAS_NO_OVERLOADS = function.overloads.is_empty(),
                    );
                is_plain.then_some(code)
            });
            codes.collect()
        }
        _ => None,
    }
}
