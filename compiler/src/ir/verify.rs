//! Checks the invariants that [`super`] lists, and that each operation has the inputs that it needs.

use cranelift_entity::SecondaryMap;

use super::{BlockId, Cfg, Function, Graph, Inputs, Module, NodeId, Op, OpClass, Repr};

#[derive(Debug, thiserror::Error)]
#[error("invalid graph for `{function}`: {problem}")]
pub struct VerifyError {
    pub function: String,
    pub problem: String,
}

macro_rules! require {
    ($condition:expr, $($problem:tt)+) => {
        if !$condition {
            return Err(format!($($problem)+));
        }
    };
}

pub fn verify(module: &Module) -> Result<(), VerifyError> {
    for function in module.functions.values().filter(|function| function.is_live()) {
        let graph = &function.graph;
        let mut verifier = Verifier { module, graph, function, cfg: Cfg::new(graph), ranks: graph.node_table() };
        verifier.run().map_err(|problem| VerifyError { function: function.label.to_string(), problem })?;
    }
    Ok(())
}

struct Verifier<'a> {
    module: &'a Module,
    graph: &'a Graph,
    function: &'a Function,
    cfg: Cfg,
    /// Each node's place in its block.
    ranks: SecondaryMap<NodeId, usize>,
}

impl Verifier<'_> {
    fn run(&mut self) -> Result<(), String> {
        let graph = self.graph;
        let mut uses = graph.node_table::<usize>();
        for block in graph.blocks() {
            self.edges(block)?;
            for (rank, node) in graph.nodes(block).enumerate() {
                self.ranks[node] = rank;
                graph.inputs(node).iter().for_each(|&input| uses[input] += 1);
            }
        }
        for node in graph.all_nodes() {
            require!(uses[node] == graph.use_count(node), "the uses of {node} are miscounted");
            let checked = self.place(node).and_then(|()| self.inputs(node)).and_then(|()| self.operation(node));
            checked.map_err(|problem| format!("{node} ({:?}) {problem}", graph[node].op))?;
        }
        Ok(())
    }

    fn edges(&self, block: BlockId) -> Result<(), String> {
        let (graph, cfg) = (self.graph, &self.cfg);
        require!(cfg.is_reachable(block), "{block} is unreachable");
        let OpClass::Terminator { successors: expected } = graph[graph.terminator(block)].op.class() else {
            return Err(format!("{block} has no terminator"));
        };
        require!(graph.successors(block).len() == expected, "{block} needs {expected} successors");
        for &to in graph.successors(block) {
            require!(graph.nodes(to).next().is_some(), "{block} leads to the empty {to}");
            require!(graph.predecessors(to).contains(&block), "{to} does not know its predecessor {block}");
            let plain = graph.predecessors(to).len() == 1 && graph.phis(to).next().is_none();
            require!(expected == 1 || plain, "the edge from {block} to {to} is critical");
        }
        let from = graph.predecessors(block);
        require!(from.iter().all(|&from| graph.successors(from).contains(&block)), "{block} has a false predecessor");
        if cfg.is_loop_header(graph, block) {
            let proper = matches!(*from, [way_in, latch] if cfg.precedes(way_in, block) && cfg.dominates(block, latch));
            require!(proper, "the loop at {block} needs one way in, then one back edge");
        }
        Ok(())
    }

    fn place(&self, node: NodeId) -> Result<(), String> {
        let (graph, block) = (self.graph, self.graph.block_of(node));
        let op = graph[node].op;
        require!(op.is_terminator() == graph.next(node).is_none(), "must end its block, or must not");
        match op {
            Op::Phi => {
                require!(graph.previous(node).is_none_or(|before| graph[before].op == Op::Phi), "is not at the top")
            }
            Op::Constant(_) | Op::Parameter(_) => require!(block == Graph::ENTRY, "is not in the entry"),
            Op::Attempt => {
                let first = graph.nodes(graph.successors(block)[1]).next();
                require!(first.is_some_and(|first| graph[first].op == Op::Caught), "leads to no Caught");
            }
            Op::Caught => {
                let handles =
                    |from| graph[graph.terminator(from)].op == Op::Attempt && graph.successors(from)[1] == block;
                let lands = matches!(*graph.predecessors(block), [from] if handles(from));
                require!(lands && graph.previous(node).is_none(), "does not begin a handler");
            }
            _ => {}
        }
        Ok(())
    }

    fn inputs(&self, node: NodeId) -> Result<(), String> {
        let (graph, block) = (self.graph, self.graph.block_of(node));
        let is_phi = graph[node].op == Op::Phi;
        require!(self.arity(node).contains(&graph.inputs(node).len()), "has {} inputs", graph.inputs(node).len());
        for (index, &input) in graph.inputs(node).iter().enumerate() {
            require!(graph.contains(input), "uses the removed {input}");
            require!(graph[input].op.has_value(), "uses {input}, which has no value");
            let is_tuple = match graph[input].op {
                Op::Invoke(callee) => !self.module.functions[callee].parts.is_empty(),
                op => op == Op::Tuple,
            };
            require!(
                !is_tuple || matches!(graph[node].op, Op::Return | Op::Part(_)),
                "takes the tuple {input} for a value"
            );
            let used_in = if is_phi { graph.predecessors(block)[index] } else { block };
            let home = graph.block_of(input);
            let available = match graph.handler(input) {
                Some(_) => self.cfg.dominates(graph.successors(home)[0], used_in),
                None if home == used_in => is_phi || self.ranks[input] < self.ranks[node],
                None => self.cfg.dominates(home, used_in),
            };
            require!(available, "uses {input}, which does not dominate it");
        }
        Ok(())
    }

    fn arity(&self, node: NodeId) -> std::ops::RangeInclusive<usize> {
        let exactly = match self.graph[node].op.inputs() {
            Inputs::Between(fewest, most) => return fewest..=most,
            Inputs::AtLeast(fewest) => return fewest..=usize::MAX,
            Inputs::Of(kinds) => kinds.len(),
            Inputs::OnePerPredecessor => self.graph.predecessors(self.graph.block_of(node)).len(),
            Inputs::OnePerParameter(callee) => self.module.functions[callee].parameters.len(),
            Inputs::OnePerSlot(site) => self.module.shape_of(site).slots.len(),
        };
        exactly..=exactly
    }

    fn operation(&self, node: NodeId) -> Result<(), String> {
        let data = &self.graph[node];
        require!(data.repr.holds(&data.stamp), "does not fit {:?}", data.repr);
        require!(data.repr != Repr::Unused || self.graph.use_count(node) == 0, "is used after all");
        let framable = matches!(data.op, Op::New(_) | Op::NewArray(_) | Op::NewSized(_) | Op::Concat | Op::ToString);
        require!(framable || !data.in_frame, "cannot be in the frame");
        match data.op {
            Op::Parameter(index) => {
                require!((index as usize) < self.function.parameters.len(), "is no parameter of the function")
            }
            Op::Invoke(callee) => require!(self.module.functions[callee].is_live(), "calls a dead function"),
            Op::Return => {
                let result = self.graph.input(node, 0);
                let parts = if self.graph[result].op == Op::Tuple { self.graph.inputs(result).len() } else { 0 };
                require!(parts == self.function.parts.len(), "gives {parts} parts");
            }
            Op::Part(index) => {
                let Op::Invoke(callee) = self.graph[self.graph.input(node, 0)].op else {
                    return Err("is of no call".into());
                };
                require!((index as usize) < self.module.functions[callee].parts.len(), "is no part of the result");
            }
            op => require!(op.site().is_none_or(|site| !site.is_static()), "allocates a static object"),
        }
        Ok(())
    }
}
