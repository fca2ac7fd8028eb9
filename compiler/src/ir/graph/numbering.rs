//! Removed nodes keep their numbers. This says when two graphs are the same in spite of that, and gives the numbers back.

use std::hash::{Hash, Hasher};

use cranelift_entity::packed_option::{PackedOption, ReservedValue};
use cranelift_entity::{EntityRef, PrimaryMap};

use super::{Graph, Node, NodeId};
use crate::ir::{ConstantId, Op};

/// Removed nodes do not count, so a pass that adds a node and takes it out again has changed nothing.
impl Hash for Graph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for (id, node) in self.nodes.iter().filter(|(_, node)| node.block.is_some()) {
            let Node {
                op,
                stamp,
                repr,
                position,
                is_built_in,
                calls_nothing,
                throws_nothing,
                in_frame,
                hoists,
                inputs,
                next,
                users: _,
                use_count: _,
                block: _,
                previous: _,
            } = node;
            (id, next, position, op, repr, is_built_in, calls_nothing, throws_nothing, in_frame, hoists, stamp)
                .hash(state);
            inputs.iter().for_each(|input| input.hash(state));
            self.as_constant(id).hash(state);
        }
        self.blocks.iter().filter(|(_, block)| block.first.is_some()).for_each(|block| block.hash(state));
    }
}

impl Graph {
    pub fn is_sparse(&self) -> bool {
        self.nodes.len() - self.size > 16 + self.size / 2
    }

    /// Forgets the nodes and blocks that were removed. The others keep their order, so no pass can tell.
    pub fn compact(&mut self) {
        let node_ids = retain(&mut self.nodes, |node| node.block.is_some());
        let block_ids = retain(&mut self.blocks, |block| block.first.is_some());
        let Self { nodes, blocks, .. } = self;
        let renumber = |link: &mut PackedOption<NodeId>| *link = link.expand().map_or(*link, |old| node_ids[old]);
        for node in nodes.values_mut() {
            node.inputs.iter_mut().for_each(|input| *input = node_ids[*input].unwrap());
            node.users.retain(|user| node_ids[*user].map(|new| *user = new).is_some());
            node.block = block_ids[node.block.unwrap()];
            [&mut node.previous, &mut node.next].into_iter().for_each(renumber);
        }
        for block in blocks.values_mut() {
            [&mut block.first, &mut block.last].into_iter().for_each(renumber);
            block
                .predecessors
                .iter_mut()
                .chain(&mut block.successors)
                .for_each(|other| *other = block_ids[*other].unwrap());
        }
        self.constants.retain(|_, node| node_ids[*node].map(|new| *node = new).is_some());
        for (index, &node) in self.constants.values().enumerate() {
            nodes[node].op = Op::Constant(ConstantId::new(index));
        }
    }
}

/// Gives the new id of each item that stays.
fn retain<Id: EntityRef + ReservedValue, T>(
    items: &mut PrimaryMap<Id, T>,
    stays: fn(&T) -> bool,
) -> PrimaryMap<Id, PackedOption<Id>> {
    let mut fresh = (0..).map(Id::new);
    let ids = items.values().map(|item| stays(item).then(|| fresh.next()).flatten().into()).collect();
    let mut all = Vec::from(std::mem::take(items));
    all.retain(stays);
    all.shrink_to(all.len() + all.len() / 4);
    *items = all.into();
    ids
}
