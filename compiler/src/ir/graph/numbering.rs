//! Removed nodes keep their numbers. This says when two graphs are the same in spite of that, and gives the numbers back.

use std::hash::{Hash, Hasher};

use cranelift_entity::packed_option::{PackedOption, ReservedValue};
use cranelift_entity::{EntityList, EntityRef, ListPool, PrimaryMap};

use super::{Block, Graph, Node, NodeId};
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
                written: _,
                canonical: _,
            } = node;
            // A hasher takes about as long for a byte as for two words.
            let flags = [is_built_in, calls_nothing, throws_nothing, in_frame, hoists];
            let flags = flags.into_iter().fold(*repr as u32, |bits, &flag| bits << 1 | u32::from(flag));
            state.write_u128(packed([id.as_u32(), number(*next), position.line, position.column]));
            let first = |index| number(inputs.get(index).copied().into());
            state.write_u128(packed([position.file.as_u32(), flags | (inputs.len() as u32) << 8, first(0), first(1)]));
            inputs.iter().skip(2).for_each(|input| input.hash(state));
            (op, stamp).hash(state);
            self.as_constant(id).inspect(|constant| constant.hash(state));
        }
        for (id, block) in self.blocks.iter().filter(|(_, block)| block.first.is_some()) {
            let Block { first, predecessors, successors, last: _ } = block;
            state.write_u128(packed([id.as_u32(), number(*first), predecessors.len() as u32, successors.len() as u32]));
            predecessors.iter().chain(successors).for_each(|other| other.hash(state));
        }
    }
}

fn number(node: PackedOption<NodeId>) -> u32 {
    node.expand().map_or(u32::MAX, NodeId::as_u32)
}

fn packed(parts: [u32; 4]) -> u128 {
    parts.into_iter().fold(0, |bits, part| bits << 32 | u128::from(part))
}

impl Graph {
    pub fn is_sparse(&self) -> bool {
        self.nodes.len() - self.size > 16 + self.size / 2
    }

    /// Forgets the nodes and blocks that were removed. The others keep their order, so no pass can tell.
    pub fn compact(&mut self) {
        let block_limit = self.block_limit();
        let node_ids = retain(&mut self.nodes, |node| node.block.is_some());
        let block_ids = retain(&mut self.blocks, |block| block.first.is_some());
        if self.block_limit() < block_limit {
            self.flow.forget();
        }
        let (old_users, mut kept) =
            (std::mem::replace(&mut self.users, ListPool::with_capacity(4 * self.size)), Vec::new());
        let Self { nodes, blocks, users, .. } = self;
        let renumber = |link: &mut PackedOption<NodeId>| *link = link.expand().map_or(*link, |old| node_ids[old]);
        for node in nodes.values_mut() {
            node.inputs.iter_mut().for_each(|input| *input = node_ids[*input].unwrap());
            kept.clear();
            kept.extend(node.users.as_slice(&old_users).iter().filter_map(|&user| node_ids[user].expand()));
            node.users = EntityList::from_slice(&kept, users);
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

/// Less than this is not worth a copy to give back.
const SPARE_ROOM: usize = 16;

/// Gives the new id of each item that stays.
fn retain<Id: EntityRef + ReservedValue, T>(
    items: &mut PrimaryMap<Id, T>,
    stays: fn(&T) -> bool,
) -> PrimaryMap<Id, PackedOption<Id>> {
    let mut fresh = (0..).map(Id::new);
    let ids = items.values().map(|item| stays(item).then(|| fresh.next()).flatten().into()).collect();
    let mut all = Vec::from(std::mem::take(items));
    all.retain(stays);
    if all.capacity() > 2 * all.len() + SPARE_ROOM {
        all.shrink_to(all.len() + all.len() / 2);
    }
    *items = all.into();
    ids
}
