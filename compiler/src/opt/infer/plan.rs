//! A function as the solver sees it: a list of steps in which only a loop's phi uses a later one.

use std::ops::Range;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};
use smallvec::SmallVec;

use crate::ir::{BlockId, Fact, Graph, Kinds, NodeId, Op, Relation};
use crate::tuning::{conditions, requires};

conditions! {
    "infer":
    ACCESS_IS_UNGUARDED else "a handler runs where the access has thrown";
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StepId(u32);
entity_impl!(StepId, "step");

#[derive(Clone, Copy)]
pub enum Work {
    /// Its operands are the node's inputs. A terminator also waits for the last call in its block to return.
    Node(NodeId),
    /// The fact's subject, for the uses where the fact is known. Its operands are the subject and the other side.
    View(Fact),
    /// The value that an edge gives a phi. Its operands are the value and the edge's `Jump`. It makes the phi grow, which
    /// so never has to look at all its edges.
    Edge(NodeId),
}

pub struct PlanStep {
    pub work: Work,
    pub block: BlockId,
    pub operands: SmallVec<[StepId; 4]>,
    pub users: SmallVec<[StepId; 4]>,
    /// A loop's phi, whose range must be widened if it keeps growing.
    pub widens: bool,
}

#[derive(Default)]
pub struct FlowPlan {
    pub steps: PrimaryMap<StepId, PlanStep>,
    pub step_of: SecondaryMap<NodeId, StepId>,
    spans: SecondaryMap<BlockId, Range<usize>>,
    pub blocks: Vec<BlockId>,
    /// Whether an instance for one use could be better than the one for all.
    pub worth_cloning: bool,
}

impl FlowPlan {
    pub fn new(graph: &Graph) -> Self {
        let cfg = graph.cfg();
        let steps = PrimaryMap::with_capacity(graph.size() + graph.size() / 2);
        let plan = Self { steps, step_of: graph.node_table(), spans: graph.block_table(), ..Self::default() };
        let mut planner = FlowPlanner { graph, plan, current: graph.node_table(), shadowed: Vec::new() };
        let mut edge_of = graph.block_table::<usize>();
        for &block in cfg.order() {
            graph.predecessors(block).iter().enumerate().for_each(|(index, &from)| edge_of[from] = index);
        }
        let mut edges = Vec::new();
        let blocks = cfg.preorder();
        for &block in &blocks {
            while let Some((_, node, step)) = planner.shadowed.pop_if(|(above, ..)| !cfg.dominates(*above, block)) {
                planner.current[node] = step;
            }
            let first = planner.plan.steps.len();
            let exit = planner.block(block, cfg.is_loop_header(graph, block));
            for phi in graph.successors(block).iter().flat_map(|&to| graph.phis(to)) {
                let value = planner.current[graph.input(phi, edge_of[block])];
                edges.push((phi, planner.push(Work::Edge(phi), block, SmallVec::from_slice(&[value, exit]))));
            }
            planner.plan.spans[block] = first..planner.plan.steps.len();
        }

        let mut plan = planner.plan;
        for (phi, edge) in edges {
            plan.steps[plan.step_of[phi]].operands.push(edge);
        }
        let has = |wanted: fn(Op) -> bool| graph.all_nodes().any(|node| wanted(graph[node].op));
        let computes = |op: Op| op.is_generic() || op.is_pure() || op.site().is_some() || matches!(op, Op::Invoke(_));
        plan.worth_cloning = has(|op| op == Op::Return) && has(computes);
        plan.blocks = blocks;
        plan
    }

    pub fn steps_in(&self, block: BlockId) -> impl Iterator<Item = StepId> + use<> {
        self.spans[block].clone().map(StepId::new)
    }
}

struct FlowPlanner<'a> {
    graph: &'a Graph,
    plan: FlowPlan,
    /// The narrowest view of each node in the block at hand.
    current: SecondaryMap<NodeId, StepId>,
    /// What to restore on leaving the blocks that a block dominates.
    shadowed: Vec<(BlockId, NodeId, StepId)>,
}

impl FlowPlanner<'_> {
    /// Returns the step of the terminator.
    fn block(&mut self, block: BlockId, is_loop_header: bool) -> StepId {
        let graph = self.graph;
        graph.facts_on_entry(block).into_iter().for_each(|fact| self.view(block, fact));
        if let &[from] = graph.predecessors(block)
            && graph.successors(from)[0] == block
            && graph.bottom(from) != graph.terminator(from)
        {
            self.view_after(block, graph.bottom(from));
        }
        let mut last_call = None;
        for node in graph.nodes(block) {
            let op = graph[node].op;
            let inputs = if op == Op::Phi { &[] } else { graph.inputs(node) };
            let waits_for = last_call.filter(|_| op.is_terminator());
            let mut operands = SmallVec::new();
            inputs.iter().for_each(|&input| operands.push(self.current[input]));
            waits_for.into_iter().for_each(|call| operands.push(call));
            let step = self.push(Work::Node(node), block, operands);
            self.plan.steps[step].widens = is_loop_header && op == Op::Phi;
            (self.plan.step_of[node], self.current[node]) = (step, step);
            if matches!(op, Op::Call | Op::Invoke(_) | Op::Check(_)) || matches!(op, Op::Service(..)) && !op.is_pure() {
                last_call = Some(step);
            }
            if requires!(ACCESS_IS_UNGUARDED = graph.handler(node).is_none()) {
                self.view_after(block, node);
            }
        }
        self.plan.step_of[graph.terminator(block)]
    }

    /// An operation that did not throw has tested its first input.
    fn view_after(&mut self, block: BlockId, node: NodeId) {
        let kinds = match self.graph[node].op {
            Op::Check(objection) => objection.accepts(),
            Op::GetNamed(_) | Op::SetNamed(_) | Op::GetKeyed | Op::SetKeyed => Kinds::VALUE - Kinds::NULLISH,
            _ => return,
        };
        let fact = Fact { subject: self.graph.input(node, 0), relation: Relation::Is(kinds), holds: true };
        let known = matches!(self.plan.steps[self.current[fact.subject]].work, Work::View(last) if last == fact);
        if !known && !self.graph[fact.subject].stamp.is(kinds) {
            self.view(block, fact);
        }
    }

    fn view(&mut self, block: BlockId, fact: Fact) {
        if self.graph.use_count(fact.subject) > 1 {
            let operands = [fact.subject].into_iter().chain(fact.relation.other()).map(|node| self.current[node]);
            let view = self.push(Work::View(fact), block, operands.collect());
            self.shadowed.push((block, fact.subject, std::mem::replace(&mut self.current[fact.subject], view)));
        }
    }

    fn push(&mut self, work: Work, block: BlockId, operands: SmallVec<[StepId; 4]>) -> StepId {
        let id = self.plan.steps.next_key();
        operands.iter().for_each(|&operand| self.plan.steps[operand].users.push(id));
        self.plan.steps.push(PlanStep { work, block, operands, users: SmallVec::new(), widens: false })
    }
}
