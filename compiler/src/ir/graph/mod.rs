//! The graph of one function, and the few calls that change it while keeping its edges in step.

mod history;
mod numbering;

use std::ops::{Index, IndexMut};

use cranelift_entity::packed_option::{PackedOption, ReservedValue};
use cranelift_entity::{EntityList, EntityRef, ListPool, PrimaryMap, SecondaryMap, entity_impl};
use indexmap::IndexMap;
use indexmap::map::Entry;
use playc_syntax::Position;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

pub use self::history::{Assumption, Moment};
use super::cfg::FlowAnalyses;
use super::{Constant, ConstantId, Kinds, Op, Repr, Stamp, transfer};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);
entity_impl!(NodeId, "v");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(u32);
entity_impl!(BlockId, "b");

/// It fills two cache lines, and a walk over the graph reads only the first.
#[derive(Debug)]
#[repr(C)]
pub struct Node {
    pub op: Op,
    inputs: SmallVec<[NodeId; 4]>,
    use_count: u32,
    block: PackedOption<BlockId>,
    previous: PackedOption<NodeId>,
    next: PackedOption<NodeId>,
    written: Moment,
    /// When `canonicalize` last found nothing to do.
    canonical: Moment,
    pub stamp: Stamp,
    /// May hold repeats and former users, so that dropping an edge takes constant time.
    users: EntityList<NodeId>,
    pub position: Position,
    pub repr: Repr,
    /// The program did not write it: it comes from the library, even if inlining has given it a position.
    pub is_built_in: bool,
    /// A generic operation that is proved to run none of the program's code.
    pub calls_nothing: bool,
    /// A generic operation that is proved not to throw.
    pub throws_nothing: bool,
    /// A `New`, `NewArray`, `NewSized` of a constant length, `Concat` or `ToString` whose result is dead before the
    /// function returns and before this node runs again. One buffer in the frame then serves it.
    pub in_frame: bool,
    /// The jump into a loop converts the values that the loop does not change. An access to an element reads its
    /// array's header before the loop.
    pub hoists: bool,
}

const _: () = assert!(size_of::<Node>() <= 128);

/// A `SmallVec` would clone its items one by one.
impl Clone for Node {
    #[inline]
    fn clone(&self) -> Self {
        Self { stamp: self.stamp.clone(), inputs: copied(&self.inputs), ..*self }
    }
}

#[inline]
fn copied<T: Copy + ReservedValue, const N: usize>(items: &[T]) -> SmallVec<[T; N]>
where
    [T; N]: smallvec::Array<Item = T>,
{
    if items.len() > N {
        return SmallVec::from_slice(items);
    }
    let padded = std::array::from_fn(|index| items.get(index).copied().unwrap_or_else(T::reserved_value));
    SmallVec::from_buf_and_len(padded, items.len())
}

#[derive(Debug, Default)]
struct Block {
    first: PackedOption<NodeId>,
    last: PackedOption<NodeId>,
    predecessors: SmallVec<[BlockId; 4]>,
    successors: SmallVec<[BlockId; 2]>,
}

impl Clone for Block {
    #[inline]
    fn clone(&self) -> Self {
        Self { predecessors: copied(&self.predecessors), successors: copied(&self.successors), ..*self }
    }
}

/// The default graph is empty: it has no blocks. The first block added is the entry.
#[derive(Debug, Default)]
pub struct Graph {
    nodes: PrimaryMap<NodeId, Node>,
    blocks: PrimaryMap<BlockId, Block>,
    constants: IndexMap<Constant, NodeId, FxBuildHasher>,
    users: ListPool<NodeId>,
    size: usize,
    now: Moment,
    pub(super) flow: FlowAnalyses,
}

/// A copy is made to be changed, so it has room to grow.
impl Clone for Graph {
    fn clone(&self) -> Self {
        let mut nodes = Vec::with_capacity(self.nodes.len() + self.nodes.len() / 4);
        nodes.extend_from_slice(self.nodes.as_values_slice());
        let Self { blocks, constants, users, flow, .. } = self;
        let (blocks, constants, users, flow) = (blocks.clone(), constants.clone(), users.clone(), flow.clone());
        Self { nodes: nodes.into(), blocks, constants, users, flow, ..*self }
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node]
    }
}

impl IndexMut<NodeId> for Graph {
    #[inline]
    fn index_mut(&mut self, node: NodeId) -> &mut Node {
        let node = &mut self.nodes[node];
        node.written = self.now.advance();
        node
    }
}

/// Reading.
impl Graph {
    pub const ENTRY: BlockId = BlockId(0);

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// How many nodes it has.
    pub fn size(&self) -> usize {
        self.size
    }

    /// A side table that need not grow.
    pub fn node_table<T: Clone + Default>(&self) -> SecondaryMap<NodeId, T> {
        let mut table = SecondaryMap::new();
        table.resize(self.nodes.len());
        table
    }

    pub fn block_table<T: Clone + Default>(&self) -> SecondaryMap<BlockId, T> {
        let mut table = SecondaryMap::new();
        table.resize(self.blocks.len());
        table
    }

    /// Whether any ways meet, as they do in every loop.
    pub fn has_merges(&self) -> bool {
        self.blocks.values().any(|block| block.predecessors.len() > 1)
    }

    /// Every node's index is below this.
    pub fn node_limit(&self) -> usize {
        self.nodes.len()
    }

    /// Every block's index is below this.
    pub fn block_limit(&self) -> usize {
        self.blocks.len()
    }

    /// The blocks that have nodes, in no useful order: [`super::Cfg`] has one.
    pub fn blocks(&self) -> impl Iterator<Item = BlockId> + '_ {
        self.blocks.iter().filter(|(_, block)| block.first.is_some()).map(|(id, _)| id)
    }

    /// Every node, in the order of their making.
    pub fn all_nodes(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.nodes.iter().filter(|(_, node)| node.block.is_some()).map(|(id, _)| id)
    }

    pub fn nodes(&self, block: BlockId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(self.blocks[block].first.expand(), |&node| self.next(node))
    }

    pub fn phis(&self, block: BlockId) -> impl Iterator<Item = NodeId> + '_ {
        self.nodes(block).take_while(|&node| self[node].op == Op::Phi)
    }

    /// The first node that is no phi, `Caught` or `Part`: new code at the top of a block goes before it.
    pub fn top(&self, block: BlockId) -> NodeId {
        self.nodes(block)
            .find(|&node| !matches!(self[node].op, Op::Phi | Op::Caught | Op::Part(_)))
            .expect("a terminator")
    }

    pub fn terminator(&self, block: BlockId) -> NodeId {
        self.blocks[block].last.expect("a terminator")
    }

    /// New code at the bottom of a block goes before this: the terminator, or the node that an `Attempt` guards.
    pub fn bottom(&self, block: BlockId) -> NodeId {
        let last = self.terminator(block);
        self.previous(last).filter(|&node| self.handler(node).is_some()).unwrap_or(last)
    }

    /// Where control goes if this node throws; `None` if it leaves the function.
    pub fn handler(&self, node: NodeId) -> Option<BlockId> {
        let attempted =
            self.next(node).is_some_and(|next| self[next].op == Op::Attempt) && self[node].op.can_be_guarded();
        attempted.then(|| self.successors(self.block_of(node))[1])
    }

    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.blocks[block].predecessors
    }

    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        &self.blocks[block].successors
    }

    /// Which input of `to`'s phis comes from `from`.
    pub fn edge_index(&self, from: BlockId, to: BlockId) -> usize {
        self.predecessors(to).iter().position(|&each| each == from).expect("an edge")
    }

    /// False once the node is removed.
    pub fn contains(&self, node: NodeId) -> bool {
        self[node].block.is_some()
    }

    pub fn block_of(&self, node: NodeId) -> BlockId {
        self[node].block.expect("a node of the graph")
    }

    pub fn next(&self, node: NodeId) -> Option<NodeId> {
        self[node].next.expand()
    }

    pub fn previous(&self, node: NodeId) -> Option<NodeId> {
        self[node].previous.expand()
    }

    pub fn inputs(&self, node: NodeId) -> &[NodeId] {
        &self[node].inputs
    }

    pub fn input(&self, node: NodeId, index: usize) -> NodeId {
        self[node].inputs[index]
    }

    /// Each user once, in the order of their ids.
    pub fn users(&self, node: NodeId) -> SmallVec<[NodeId; 4]> {
        let mut users = copied(self[node].users.as_slice(&self.users));
        let has_former = users.len() != self.use_count(node);
        if !users.is_sorted_by(|first, second| first < second) {
            users.sort_unstable();
            users.dedup();
        }
        if has_former {
            users.retain(|user| self.inputs(*user).contains(&node));
        }
        users
    }

    pub fn use_count(&self, node: NodeId) -> usize {
        self[node].use_count as usize
    }

    /// The node that made this value, behind any `Narrow` and `Check`.
    pub fn origin(&self, mut node: NodeId) -> NodeId {
        while matches!(self[node].op, Op::Narrow | Op::Check(_)) {
            node = self.input(node, 0);
        }
        node
    }

    pub fn as_constant(&self, node: NodeId) -> Option<&Constant> {
        let Op::Constant(id) = self[node].op else { return None };
        self.constants.get_index(id.index()).map(|(constant, _)| constant)
    }

    pub fn as_number(&self, node: NodeId) -> Option<f64> {
        if let Some(Constant::Number(number)) = self.as_constant(node) { Some(*number) } else { None }
    }

    /// What the node's operation and its inputs' stamps say of it, wherever it stands.
    pub fn derived_stamp(&self, node: NodeId) -> Stamp {
        self.as_constant(node).map_or_else(|| self.transfer(self[node].op, self.inputs(node)), Stamp::of_constant)
    }

    fn transfer(&self, op: Op, inputs: &[NodeId]) -> Stamp {
        let stamp = |&input: &NodeId| &self[input].stamp;
        match inputs {
            [] => transfer(op, &[]),
            [only] => transfer(op, &[stamp(only)]),
            [first, second] => transfer(op, &[stamp(first), stamp(second)]),
            _ => transfer(op, &inputs.iter().map(stamp).collect::<SmallVec<[_; 4]>>()),
        }
    }
}

/// Changing nodes. A new node gets its derived stamp.
impl Graph {
    pub fn append(&mut self, block: BlockId, op: Op, inputs: &[NodeId], position: Position) -> NodeId {
        let node = self.create(op, inputs, position);
        self.link(node, block, None);
        node
    }

    /// The new node takes the anchor's position.
    pub fn insert_before(&mut self, anchor: NodeId, op: Op, inputs: &[NodeId]) -> NodeId {
        let node = self.create(op, inputs, self[anchor].position);
        self[node].is_built_in = self[anchor].is_built_in;
        self.link(node, self.block_of(anchor), Some(anchor));
        node
    }

    /// A phi that lacks some inputs yet may be anything, until its stamp is set.
    pub fn add_phi(&mut self, block: BlockId, inputs: &[NodeId]) -> NodeId {
        let phi = self.create(Op::Phi, inputs, Position::default());
        if inputs.len() < self.predecessors(block).len().max(2) {
            self[phi].stamp = Stamp::of(!Kinds::TUPLE);
        }
        self.link(phi, block, self.blocks[block].first.expand());
        phi
    }

    /// The one node for this constant.
    pub fn constant(&mut self, constant: Constant) -> NodeId {
        let entry = self.constants.entry(constant);
        if let Entry::Occupied(known) = &entry
            && self.nodes[*known.get()].block.is_some()
        {
            return *known.get();
        }
        let (op, stamp) = (Op::Constant(ConstantId::new(entry.index())), Stamp::of_constant(entry.key()));
        entry.insert_entry(self.nodes.next_key());
        let node = self.create_bare(op, stamp, Position::default());
        self.link(node, Self::ENTRY, self.blocks[Self::ENTRY].first.expand());
        node
    }

    pub fn number(&mut self, number: f64) -> NodeId {
        self.constant(Constant::Number(number))
    }

    pub fn push_input(&mut self, node: NodeId, input: NodeId) {
        self[node].inputs.push(input);
        self.add_use(input, node);
    }

    pub fn set_input(&mut self, node: NodeId, index: usize, input: NodeId) {
        let old = std::mem::replace(&mut self[node].inputs[index], input);
        self.nodes[old].use_count -= 1;
        self.add_use(input, node);
    }

    /// Makes a node compute the same value in another way. It keeps its stamp and its users.
    pub fn rewrite(&mut self, node: NodeId, op: Op, inputs: &[NodeId]) {
        self.drop_inputs(node);
        self[node].op = op;
        inputs.iter().for_each(|&input| self.push_input(node, input));
    }

    pub fn replace_uses(&mut self, old: NodeId, new: NodeId) {
        debug_assert_ne!(old, new);
        for user in self.users(old) {
            for index in 0..self.inputs(user).len() {
                if self.input(user, index) == old {
                    self.set_input(user, index, new);
                }
            }
        }
        self.nodes[old].users.clear(&mut self.users);
    }

    /// Gives the users of `old` to `new`, and removes `old`.
    pub fn replace(&mut self, old: NodeId, new: NodeId) {
        self.replace_uses(old, new);
        self.remove(old);
    }

    /// Any users must go too. An `Attempt` that is left with nothing to guard stays until [`Graph::tidy`].
    pub fn remove(&mut self, node: NodeId) {
        self.drop_inputs(node);
        self.unlink(node);
    }

    /// Moves a node to a place where its stamp still holds.
    pub fn move_before(&mut self, node: NodeId, anchor: NodeId) {
        self.unlink(node);
        self.link(node, self.block_of(anchor), Some(anchor));
    }

    /// Moves a node above tests that its stamp may rest on.
    pub fn hoist(&mut self, node: NodeId, anchor: NodeId) {
        self.move_before(node, anchor);
        self[node].stamp = self.derived_stamp(node);
        self[node].repr = Repr::Boxed;
    }

    fn create(&mut self, op: Op, inputs: &[NodeId], position: Position) -> NodeId {
        let node = self.create_bare(op, self.transfer(op, inputs), position);
        inputs.iter().for_each(|&input| self.push_input(node, input));
        node
    }

    fn create_bare(&mut self, op: Op, stamp: Stamp, position: Position) -> NodeId {
        self.nodes.push(Node {
            op,
            stamp,
            repr: Repr::Boxed,
            position,
            is_built_in: !position.is_known(),
            calls_nothing: false,
            throws_nothing: false,
            in_frame: false,
            hoists: false,
            inputs: SmallVec::new(),
            users: EntityList::new(),
            use_count: 0,
            block: None.into(),
            previous: None.into(),
            next: None.into(),
            written: self.now.advance(),
            canonical: Moment::default(),
        })
    }

    /// Appends a node like `model`, with all that is known of it but no inputs yet.
    pub fn append_like(&mut self, block: BlockId, model: &Node) -> NodeId {
        let node = self.create_bare(model.op, model.stamp.clone(), model.position);
        let copy = &mut self[node];
        (copy.repr, copy.in_frame, copy.is_built_in) = (model.repr, model.in_frame, model.is_built_in);
        (copy.calls_nothing, copy.throws_nothing) = (model.calls_nothing, model.throws_nothing);
        self.link(node, block, None);
        node
    }

    fn add_use(&mut self, input: NodeId, user: NodeId) {
        let input = &mut self.nodes[input];
        input.users.push(user, &mut self.users);
        input.use_count += 1;
    }

    fn drop_inputs(&mut self, node: NodeId) {
        for input in std::mem::take(&mut self[node].inputs) {
            self.nodes[input].use_count -= 1;
        }
    }

    fn link(&mut self, node: NodeId, block: BlockId, before: Option<NodeId>) {
        let after = before.map_or(self.blocks[block].last, |before| self[before].previous);
        self.nodes[node].block = block.into();
        self.join(block, after, node.into());
        self.join(block, node.into(), before.into());
        self.size += 1;
    }

    fn unlink(&mut self, node: NodeId) {
        let block = self.nodes[node].block.take().expect("a node of the graph");
        self.join(block, self[node].previous, self[node].next);
        self.size -= 1;
    }

    fn join(&mut self, block: BlockId, first: PackedOption<NodeId>, second: PackedOption<NodeId>) {
        self.now.advance();
        match first.expand() {
            Some(node) => self.nodes[node].next = second,
            None => self.blocks[block].first = second,
        }
        match second.expand() {
            Some(node) => self.nodes[node].previous = first,
            None => self.blocks[block].last = first,
        }
    }
}

/// Changing control flow.
impl Graph {
    pub fn add_block(&mut self) -> BlockId {
        self.blocks.push(Block::default())
    }

    /// Every change of an edge passes through here.
    fn edges(&mut self, block: BlockId) -> &mut Block {
        self.now.advance();
        self.flow.forget();
        &mut self.blocks[block]
    }

    /// Ends an open block. The caller gives each phi of the successors its new, last input.
    pub fn terminate(
        &mut self,
        block: BlockId,
        op: Op,
        inputs: &[NodeId],
        to: &[BlockId],
        position: Position,
    ) -> NodeId {
        to.iter().for_each(|&successor| self.edges(successor).predecessors.push(block));
        self.edges(block).successors = copied(to);
        self.append(block, op, inputs, position)
    }

    pub fn jump(&mut self, from: BlockId, to: BlockId) {
        self.terminate(from, Op::Jump, &[], &[to], Position::default());
    }

    /// Removes a block's terminator, its edges and the phi inputs that came along them.
    pub fn reopen(&mut self, block: BlockId) {
        self.remove(self.terminator(block));
        for successor in std::mem::take(&mut self.edges(block).successors) {
            let index = self.edge_index(block, successor);
            self.edges(successor).predecessors.remove(index);
            for phi in self.phis(successor).collect::<SmallVec<[NodeId; 8]>>() {
                let input = self[phi].inputs.remove(index);
                self.nodes[input].use_count -= 1;
            }
        }
    }

    /// Moves `first` and all after it, with the edges out, to the end of the open block `to`. The old block is left open.
    pub fn move_tail(&mut self, first: NodeId, to: BlockId) {
        let from = self.block_of(first);
        let (above, last) = (self[first].previous, self.blocks[from].last);
        self.join(from, above, None.into());
        self.join(to, self.blocks[to].last, first.into());
        self.blocks[to].last = last;
        let mut next = Some(first);
        while let Some(node) = next {
            self.nodes[node].block = to.into();
            next = self.next(node);
        }
        self.edges(to).successors = std::mem::take(&mut self.edges(from).successors);
        for successor in self.blocks[to].successors.clone() {
            let index = self.edge_index(from, successor);
            self.edges(successor).predecessors[index] = to;
        }
    }

    /// Sets the edges of a block that is being copied. Its neighbours must get matching ones.
    pub(super) fn set_edges(&mut self, block: BlockId, predecessors: &[BlockId], successors: &[BlockId]) {
        self.edges(block).predecessors = copied(predecessors);
        self.edges(block).successors = copied(successors);
    }

    pub(super) fn push_predecessor(&mut self, block: BlockId, predecessor: BlockId) {
        self.edges(block).predecessors.push(predecessor);
    }

    /// Exchanges the two ways out of a `Branch`.
    pub fn swap_successors(&mut self, block: BlockId) {
        self.edges(block).successors.swap(0, 1);
    }

    /// Exchanges two ways into a block, with their phi inputs.
    pub fn swap_predecessors(&mut self, block: BlockId, first: usize, second: usize) {
        self.edges(block).predecessors.swap(first, second);
        for phi in self.phis(block).collect::<SmallVec<[NodeId; 8]>>() {
            self[phi].inputs.swap(first, second);
        }
    }
}
