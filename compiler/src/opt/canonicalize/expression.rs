//! A value that is yet to be put into the graph, so that a rewrite can be planned before it is allowed.

use smallvec::SmallVec;

use crate::ir::{Constant, Graph, NodeId, Op, Stamp, fold, transfer};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::opt) enum Expression {
    Node(NodeId),
    Constant(Constant),
    /// A pure operation.
    Operation(Op, Vec<Expression>),
}

impl Expression {
    pub fn of(graph: &Graph, node: NodeId) -> Self {
        graph.as_constant(node).cloned().map_or(Self::Node(node), Self::Constant)
    }

    /// Folds the operation if its operands are constants.
    pub fn apply(op: Op, operands: impl IntoIterator<Item = Self>) -> Self {
        let operands: Vec<Self> = operands.into_iter().collect();
        let constants: Option<SmallVec<[&Constant; 3]>> = operands.iter().map(Self::as_constant).collect();
        constants.and_then(|constants| fold(op, &constants)).map_or(Self::Operation(op, operands), Self::Constant)
    }

    pub fn boolean(value: bool) -> Self {
        Self::Constant(Constant::Boolean(value))
    }

    pub fn negated(self) -> Self {
        Self::apply(Op::Not, [self])
    }

    fn as_constant(&self) -> Option<&Constant> {
        if let Self::Constant(constant) = self { Some(constant) } else { None }
    }

    pub fn stamp(&self, graph: &Graph) -> Stamp {
        match self {
            Self::Node(node) => graph[*node].stamp.clone(),
            Self::Constant(constant) => Stamp::of_constant(constant),
            Self::Operation(op, operands) => {
                if let [first, second] = &operands[..] {
                    return transfer(*op, &[&first.stamp(graph), &second.stamp(graph)]);
                }
                let stamps: SmallVec<[Stamp; 2]> = operands.iter().map(|operand| operand.stamp(graph)).collect();
                transfer(*op, &stamps.iter().collect::<SmallVec<[_; 2]>>())
            }
        }
    }

    pub fn build(self, graph: &mut Graph, before: NodeId) -> NodeId {
        match self {
            Self::Node(node) => node,
            Self::Constant(constant) => graph.constant(constant),
            Self::Operation(op, operands) => {
                let inputs = build_all(operands, graph, before);
                graph.insert_before(before, op, &inputs)
            }
        }
    }

    /// Puts this in the place of a node that has the same value. What was known of the node is kept.
    pub fn replace(self, graph: &mut Graph, node: NodeId) {
        graph.unguard(node);
        match self {
            Self::Operation(op, operands) => {
                let inputs = build_all(operands, graph, node);
                graph.rewrite(node, op, &inputs);
                graph.refine(node);
            }
            leaf => {
                let value = leaf.build(graph, node);
                graph.forward(node, value);
            }
        }
    }
}

fn build_all(operands: Vec<Expression>, graph: &mut Graph, before: NodeId) -> SmallVec<[NodeId; 2]> {
    operands.into_iter().map(|operand| operand.build(graph, before)).collect()
}
