//! Who calls whom directly.

use cranelift_entity::SecondaryMap;

use crate::ir::{FunctionId, Graph, Module, NodeId, Op};

pub struct CallGraph {
    /// The strongly connected components of the live functions. Callees come before their callers.
    pub components: Vec<Vec<FunctionId>>,
    /// One entry for each `Invoke`.
    callees: SecondaryMap<FunctionId, Vec<FunctionId>>,
    component_of: SecondaryMap<FunctionId, Option<usize>>,
}

/// Each `Invoke` of a graph, with its callee.
pub fn invokes(graph: &Graph) -> impl Iterator<Item = (NodeId, FunctionId)> + '_ {
    graph
        .all_nodes()
        .filter_map(|node| if let Op::Invoke(callee) = graph[node].op { Some((node, callee)) } else { None })
}

/// Whether a node may run any exposed function.
pub fn calls_unknown(graph: &Graph, node: NodeId) -> bool {
    graph[node].op.is_generic() && !graph[node].calls_nothing
}

impl CallGraph {
    pub fn new(module: &Module) -> Self {
        Self::with_callees(module, |graph| invokes(graph).map(|(_, callee)| callee).collect())
    }

    /// For a caller that knows of more calls than the direct ones.
    pub fn with_callees(module: &Module, callees: impl Fn(&Graph) -> Vec<FunctionId>) -> Self {
        let mut calls =
            Self { components: Vec::new(), callees: SecondaryMap::new(), component_of: SecondaryMap::new() };
        let live = module.live_functions();
        for &function in &live {
            calls.callees[function] = callees(&module.functions[function].graph);
        }
        calls.find_components(&live);
        calls
    }

    pub fn callees(&self, function: FunctionId) -> &[FunctionId] {
        &self.callees[function]
    }

    /// Whether this call is part of a cycle of direct calls.
    pub fn is_recursive(&self, caller: FunctionId, callee: FunctionId) -> bool {
        self.component_of[caller] == self.component_of[callee]
    }

    /// Tarjan's algorithm, with its recursion in `path`.
    fn find_components(&mut self, roots: &[FunctionId]) {
        let mut open = Vec::new();
        // Where in `open` a function is, counted from 1, and the lowest such place that it leads to.
        let mut place = SecondaryMap::<FunctionId, usize>::new();
        let mut lowest = SecondaryMap::<FunctionId, usize>::new();
        for &root in roots {
            let mut path = if place[root] == 0 { vec![(root, 0)] } else { Vec::new() };
            while let Some(&(function, next)) = path.last() {
                if place[function] == 0 {
                    open.push(function);
                    (place[function], lowest[function]) = (open.len(), open.len());
                }
                match self.callees[function].get(next) {
                    Some(&callee) if place[callee] == 0 => path.push((callee, 0)),
                    Some(&callee) => {
                        if self.component_of[callee].is_none() {
                            lowest[function] = lowest[function].min(lowest[callee]);
                        }
                        path.last_mut().expect("the function at hand").1 += 1;
                    }
                    None => {
                        path.pop();
                        if lowest[function] == place[function] {
                            let members = open.split_off(place[function] - 1);
                            members.iter().for_each(|&member| self.component_of[member] = Some(self.components.len()));
                            self.components.push(members);
                        }
                    }
                }
            }
        }
    }
}
