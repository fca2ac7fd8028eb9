//! When each node was last written, so that a pass need not look again at what it has seen.
//!
//! None of this is part of what a graph means. A pass may use it only to skip work that would have changed nothing.

use super::{Graph, NodeId};
use crate::ir::{Op, Stamp};

/// Counts the writes to one graph, and to the graph that it was copied from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(u32);

impl Moment {
    /// The count sticks here, and nothing is known to be unchanged since.
    const UNKNOWN: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn advance(&mut self) -> Self {
        self.0 = self.0.saturating_add(1);
        *self
    }
}

/// What a node had before [`Graph::assume`].
#[must_use]
pub struct Assumption {
    pub node: NodeId,
    stamp: Stamp,
    written: Moment,
}

impl Graph {
    /// It differs after any write.
    pub fn now(&self) -> Option<Moment> {
        (self.now != Moment::UNKNOWN).then_some(self.now)
    }

    /// Gives a node a stamp for a while. With its [`Graph::retract`] that does not count as a write.
    pub fn assume(&mut self, id: NodeId, stamp: Stamp) -> Assumption {
        let node = &mut self.nodes[id];
        let written = std::mem::replace(&mut node.written, Moment::UNKNOWN);
        Assumption { node: id, stamp: std::mem::replace(&mut node.stamp, stamp), written }
    }

    pub fn retract(&mut self, Assumption { node, stamp, written }: Assumption) {
        if self[node].written == Moment::UNKNOWN {
            (self.nodes[node].stamp, self.nodes[node].written) = (stamp, written);
        } else {
            self[node].stamp = stamp;
        }
    }

    /// Notes that its inputs neither tighten the node's stamp nor let it be rewritten.
    pub fn mark_canonical(&mut self, node: NodeId) {
        self.nodes[node].canonical = self.now().unwrap_or_default();
    }

    pub fn forget_canonical(&mut self) {
        self.nodes.values_mut().for_each(|node| node.canonical = Moment::default());
    }

    /// Whether it was so marked after the last write to it, to its inputs, and to theirs in turn through this many
    /// pure operations.
    #[inline]
    pub fn is_canonical(&self, node: NodeId, depth: usize) -> bool {
        let since = self[node].canonical;
        self[node].written <= since && self.inputs_are_as_at(since, node, depth)
    }

    fn inputs_are_as_at(&self, moment: Moment, node: NodeId, depth: usize) -> bool {
        self.inputs(node).iter().copied().all(|mut input| {
            while self[input].written <= moment {
                match self[input].op {
                    Op::Narrow | Op::Check(_) => input = self.input(input, 0),
                    op => return depth == 0 || !op.is_pure() || self.inputs_are_as_at(moment, input, depth - 1),
                }
            }
            false
        })
    }
}
