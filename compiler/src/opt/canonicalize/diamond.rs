//! A branch whose arms only choose values, and meet again at once, needs no control flow.

use smallvec::SmallVec;

use super::expression::Expression;
use crate::ir::{Arithmetic, BlockId, Constant, Graph, Kinds, Logic, NodeId, Op, Stamp, is_total};
use crate::tuning::{conditions, requires, thresholds};

conditions! {
    "canonicalize":
    ARMS_ARE_PURE else "an arm of the branch has an effect";
    CHOICES_ARE_BOOLEAN else "an arm may give something other than a boolean";
    CHOICE_IS_TOTAL else "only the branch makes an arm's operands fit";
}

thresholds! {
    "canonicalize":
    /// In nodes. Both arms will always run.
    LONGEST_ARM = 6;
}

pub(super) struct Diamond {
    pub branch: NodeId,
    /// For true, then for false.
    pub arms: [BlockId; 2],
    merge: BlockId,
}

impl Diamond {
    /// The diamond of which this block is the first arm.
    pub fn with_arm(graph: &Graph, arm: BlockId) -> Option<Self> {
        let (&[head], &[merge]) = (graph.predecessors(arm), graph.successors(arm)) else { return None };
        let (branch, arms) = (graph.terminator(head), <[BlockId; 2]>::try_from(graph.successors(head)).ok()?);
        let is_idle = |node| graph[node].op.is_pure() || matches!(graph[node].op, Op::Narrow | Op::Jump);
        let is_short = |arm| graph.nodes(arm).nth(LONGEST_ARM.get() + 1).is_none();
        let closed = graph[branch].op == Op::Branch && arms[0] == arm && graph.successors(arms[1]) == [merge];
        let is_flat = closed
            && arms.into_iter().all(is_short)
            && requires!(ARMS_ARE_PURE = arms.into_iter().flat_map(|arm| graph.nodes(arm)).all(is_idle));
        is_flat.then_some(Self { branch, arms, merge })
    }

    /// For each phi of the merge, what it gets from the diamond, as computed before the branch.
    pub fn choices(&self, graph: &Graph) -> Option<SmallVec<[(NodeId, Expression); 2]>> {
        let edges = self.arms.map(|arm| graph.edge_index(arm, self.merge));
        let choice = |phi| Some((phi, self.choose(graph, phi, edges.map(|edge| graph.input(phi, edge)))?));
        graph.phis(self.merge).map(choice).collect()
    }

    fn choose(&self, graph: &Graph, phi: NodeId, [yes, no]: [NodeId; 2]) -> Option<Expression> {
        if graph.origin(yes) == graph.origin(no) {
            return self.speculate(graph, yes, None);
        }
        // A choice that only feeds another branch is better threaded.
        let exit = graph.terminator(self.merge);
        let feeds_branch = graph.use_count(phi) == 1 && graph[exit].op == Op::Branch && graph.inputs(exit) == [phi];
        let (yes, no) = (self.speculate(graph, yes, Some(true))?, self.speculate(graph, no, Some(false))?);
        let is_boolean = |stamp: Stamp| stamp.is(Kinds::BOOLEAN) && !stamp.is_empty();
        if feeds_branch || !requires!(CHOICES_ARE_BOOLEAN = is_boolean(yes.stamp(graph)) && is_boolean(no.stamp(graph)))
        {
            return None;
        }
        let test = Expression::of(graph, graph.input(self.branch, 0));
        let (logic, test, other) = match (yes, no) {
            (Expression::Constant(Constant::Boolean(true)), no) => (Logic::Or, test, no),
            (yes, Expression::Constant(Constant::Boolean(false))) => (Logic::And, test, yes),
            (Expression::Constant(Constant::Boolean(false)), no) => (Logic::And, test.negated(), no),
            (yes, Expression::Constant(Constant::Boolean(true))) => (Logic::Or, test.negated(), yes),
            _ => return None,
        };
        Some(Expression::apply(Op::Logic(logic), [test, other]))
    }

    /// The value of a node, given the outcome of the branch, from operations that are cheap and safe before it.
    fn speculate(&self, graph: &Graph, node: NodeId, outcome: Option<bool>) -> Option<Expression> {
        let (op, test) = (graph[node].op, graph.origin(graph.input(self.branch, 0)));
        match outcome {
            Some(outcome) if graph.origin(node) == test => return Some(Expression::boolean(outcome)),
            Some(outcome) if op == Op::Not && graph.origin(graph.input(node, 0)) == test => {
                return Some(Expression::boolean(!outcome));
            }
            _ if !self.arms.contains(&graph.block_of(node)) => return Some(Expression::of(graph, node)),
            _ => {}
        }
        let operands = graph.inputs(node).iter().map(|&input| self.speculate(graph, input, outcome));
        let mut operands: Vec<Expression> = operands.collect::<Option<_>>()?;
        if op == Op::Narrow {
            return operands.pop();
        }
        let stamps: Vec<_> = operands.iter().map(|operand| operand.stamp(graph)).collect();
        (is_cheap(op) && requires!(CHOICE_IS_TOTAL = is_total(op, &stamps))).then(|| Expression::apply(op, operands))
    }

    /// Leaves the second arm unreachable.
    pub fn flatten(&self, graph: &mut Graph, choices: impl IntoIterator<Item = (NodeId, Expression)>) {
        let edge = graph.edge_index(self.arms[0], self.merge);
        for (phi, choice) in choices {
            let value = choice.build(graph, self.branch);
            graph.set_input(phi, edge, value);
        }
        // What the first arm computed may be invalid where the test fails, and now nothing needs it.
        for node in graph.nodes(self.arms[0]).filter(|&node| graph[node].op != Op::Jump).collect::<Vec<_>>() {
            graph.remove(node);
        }
        graph.take_successor(graph.block_of(self.branch), 0);
    }
}

fn is_cheap(op: Op) -> bool {
    match op {
        Op::Arithmetic(op) => !matches!(op, Arithmetic::Div | Arithmetic::Rem | Arithmetic::Pow),
        _ => matches!(op, Op::Negate | Op::Compare(_) | Op::Not | Op::Logic(_) | Op::Truthy | Op::Is(_)),
    }
}
