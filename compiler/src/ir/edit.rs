//! Larger changes to a graph: copying blocks, splicing one graph into another, and tidying control flow.

use playc_syntax::Position;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{BlockId, Constant, Graph, Kinds, Module, NodeId, Op};

/// What a copy made of each original. What was not copied stands for itself.
#[derive(Default)]
pub struct Copies {
    pub nodes: FxHashMap<NodeId, NodeId>,
    pub blocks: FxHashMap<BlockId, BlockId>,
}

impl Copies {
    pub fn node(&self, original: NodeId) -> NodeId {
        self.nodes.get(&original).copied().unwrap_or(original)
    }

    pub fn block(&self, original: BlockId) -> BlockId {
        self.blocks.get(&original).copied().unwrap_or(original)
    }
}

impl Graph {
    /// Moves `first` and all after it to a new block, and leaves the old one open.
    pub fn split_before(&mut self, first: NodeId) -> BlockId {
        let tail = self.add_block();
        self.move_tail(first, tail);
        tail
    }

    /// Turns a `Branch` into a jump to its successor of that index, or an `Attempt` into one to its first.
    pub fn take_successor(&mut self, block: BlockId, index: usize) {
        let taken = self.successors(block)[index];
        self.reopen(block);
        self.jump(block, taken);
    }

    /// Says that control never gets past `node`, unless by a throw. [`Graph::tidy`] removes what lay behind.
    pub fn cut_after(&mut self, node: NodeId) {
        let block = self.block_of(node);
        let (open, first_dead) = match self.handler(node) {
            Some(_) => (self.successors(block)[0], self.top(self.successors(block)[0])),
            None => (block, self.next(node).expect("a terminator follows")),
        };
        if self[first_dead].op != Op::Unreachable {
            self.split_before(first_dead);
            self.terminate(open, Op::Unreachable, &[], &[], Position::default());
        }
    }

    pub fn is_cut_after(&self, node: NodeId) -> bool {
        let normal = self.handler(node).map(|_| self.top(self.successors(self.block_of(node))[0]));
        normal.or(self.next(node)).is_some_and(|next| self[next].op == Op::Unreachable)
    }

    /// Drops the `Attempt` of a node that is about to go or to become pure. It would guard the node before instead.
    pub fn unguard(&mut self, node: NodeId) {
        if self.handler(node).is_some() {
            self.take_successor(self.block_of(node), 0);
        }
    }

    /// Drops the edges out of a block that cannot be reached, so that later phis lose its inputs at once.
    pub fn disconnect(&mut self, block: BlockId) {
        self.reopen(block);
        self.terminate(block, Op::Unreachable, &[], &[], Position::default());
    }

    /// Tightens a node's stamp by those of its inputs, and says whether it changed.
    pub fn refine(&mut self, node: NodeId) -> bool {
        if self.is_canonical(node, 0) {
            return false;
        }
        let derived = self.derived_stamp(node);
        let tighter = !derived.includes(&self[node].stamp);
        if tighter {
            self[node].stamp = self[node].stamp.intersection(&derived);
        }
        tighter
    }

    /// Replaces a node by another with the same value, through a `Narrow` if more was known of the old one.
    pub fn forward(&mut self, node: NodeId, mut value: NodeId) {
        self.unguard(node);
        let stamp = self[node].stamp.intersection(&self[value].stamp);
        if stamp != self[value].stamp && self.as_constant(value).is_none() {
            let anchor = if self[node].op == Op::Phi { self.top(self.block_of(node)) } else { node };
            value = self.insert_before(anchor, Op::Narrow, &[value]);
            self[value].stamp = stamp;
        }
        self.replace(node, value);
    }

    /// Removes those of these nodes that are pure and unused, and then their inputs likewise.
    pub fn remove_unused(&mut self, nodes: impl IntoIterator<Item = NodeId>) {
        let mut pending: SmallVec<[NodeId; 8]> = nodes.into_iter().collect();
        while let Some(node) = pending.pop() {
            let op = self[node].op;
            if self.contains(node) && self.use_count(node) == 0 && (op.is_pure() || op == Op::Narrow) {
                pending.extend_from_slice(self.inputs(node));
                self.remove(node);
            }
        }
    }

    /// Appends a copy of a node that uses the copies of its inputs.
    pub fn append_copy(&mut self, block: BlockId, node: NodeId, copies: &mut Copies) -> NodeId {
        let copy = self.append_like(block, &self[node].clone());
        for index in 0..self.inputs(node).len() {
            self.push_input(copy, copies.node(self.input(node, index)));
        }
        copies.nodes.insert(node, copy);
        copy
    }

    /// A block's nodes between its phis and its terminator.
    pub fn body(&self, block: BlockId) -> impl Iterator<Item = NodeId> + '_ {
        self.nodes(block).filter(|&node| self[node].op != Op::Phi && !self[node].op.is_terminator())
    }

    /// Copies blocks of this graph. `blocks[0]` is the one way in: its copy has only the predecessors among the copies,
    /// and its phis only their inputs. An edge out of the set gets a twin, with phi inputs; the caller must see that its
    /// target ends up with no critical edge, and that later uses of copied values see both versions.
    pub fn duplicate(&mut self, blocks: &[BlockId]) -> Copies {
        let mut copies = Copies::default();
        copies.blocks.extend(blocks.iter().map(|&block| (block, self.add_block())));
        let nodes: Vec<NodeId> = blocks.iter().flat_map(|&block| self.nodes(block)).collect();
        copies.nodes.reserve(nodes.len());
        for &node in &nodes {
            let model = self[node].clone();
            copies.nodes.insert(node, self.append_like(copies.block(self.block_of(node)), &model));
        }
        for &node in &nodes {
            for index in 0..self.inputs(node).len() {
                let inside =
                    |graph: &Self| copies.blocks.contains_key(&graph.predecessors(graph.block_of(node))[index]);
                if self[node].op != Op::Phi || inside(self) {
                    self.push_input(copies.node(node), copies.node(self.input(node, index)));
                }
            }
        }
        for &block in blocks {
            let from: SmallVec<[BlockId; 4]> =
                self.predecessors(block).iter().filter_map(|from| copies.blocks.get(from)).copied().collect();
            let to: SmallVec<[BlockId; 2]> = self.successors(block).iter().map(|&to| copies.block(to)).collect();
            self.set_edges(copies.block(block), &from, &to);
            let ways = SmallVec::<[BlockId; 2]>::from_slice(self.successors(block));
            for outside in ways.into_iter().filter(|to| !copies.blocks.contains_key(to)) {
                let index = self.edge_index(block, outside);
                self.push_predecessor(outside, copies.block(block));
                for phi in self.phis(outside).collect::<Vec<_>>() {
                    self.push_input(phi, copies.node(self.input(phi, index)));
                }
            }
        }
        copies
    }

    /// Puts a copy of `body` in the place of `node`: its parameters become `arguments`, what it returns becomes the
    /// node's value, and what it throws goes where the node's throws went. Nodes without a position take the node's.
    /// Splicing the nodes of a block from last to first takes linear time. [`Graph::tidy`] must follow.
    pub fn splice(&mut self, module: &Module, node: NodeId, body: &Graph, arguments: &[NodeId]) -> Copies {
        let (block, position) = (self.block_of(node), self[node].position);
        let catch = self.handler(node).map(|landing| self.open_handler(landing));
        if catch.is_some() {
            self.take_successor(block, 0);
        }
        let rest = self.split_before(self.next(node).expect("a terminator follows"));
        let blocks = body.reverse_postorder();
        let copies = self.import(body, &blocks, arguments, position);
        self.jump(block, copies.block(Graph::ENTRY));

        let mut results = Vec::new();
        for &original in blocks.iter() {
            let copy = copies.block(original);
            let exit = self.terminator(copy);
            match (self[exit].op, catch) {
                (Op::Return, _) => {
                    results.push(self.input(exit, 0));
                    self.reopen(copy);
                    self.jump(copy, rest);
                }
                (Op::Throw, Some(exception)) => {
                    let thrown = self.input(exit, 0);
                    self.reopen(copy);
                    self.jump_with(copy, exception, thrown);
                }
                _ => {}
            }
            if let Some(exception) = catch {
                let unguarded = |&each: &NodeId| self.handler(each).is_none() && module.effects(self, each).throws;
                let throwers: Vec<NodeId> = self.nodes(copy).filter(unguarded).collect();
                throwers.into_iter().rev().for_each(|thrower| self.guard(thrower, exception));
            }
        }
        if results.first().is_some_and(|&result| self[result].op == Op::Tuple) {
            for part in self.users(node) {
                let Op::Part(index) = self[part].op else { unreachable!("only a part takes a tuple") };
                let values: Vec<NodeId> = results.iter().map(|&tuple| self.input(tuple, index as usize)).collect();
                self.take_result(part, rest, &values);
            }
            results.into_iter().chain([node]).for_each(|each| self.remove(each));
        } else {
            self.take_result(node, rest, &results);
        }
        copies
    }

    /// Replaces a node by the values that the ways into the block `rest` bring.
    fn take_result(&mut self, node: NodeId, rest: BlockId, values: &[NodeId]) {
        let result = match *values {
            [] => self.constant(Constant::Unset),
            [only] => only,
            _ if self.use_count(node) == 0 => values[0],
            _ => self.add_phi(rest, values),
        };
        // The call's stamp may say more than the body's, which had to hold for every caller.
        let stamp = self[node].stamp.intersection(&self[result].stamp);
        if self.use_count(node) > 0 && stamp != self[result].stamp && !stamp.may_be(Kinds::TUPLE) {
            let narrowed = self.insert_before(self.top(rest), Op::Narrow, &[result]);
            self[narrowed].stamp = stamp;
            self.replace(node, narrowed);
        } else {
            self.replace(node, result);
        }
    }

    fn import(&mut self, body: &Graph, blocks: &[BlockId], arguments: &[NodeId], position: Position) -> Copies {
        let mut copies = Copies::default();
        copies.nodes.reserve(body.size());
        copies.blocks.extend(blocks.iter().map(|&block| (block, self.add_block())));
        for node in blocks.iter().flat_map(|&block| body.nodes(block)) {
            let copy = match (body[node].op, body.as_constant(node)) {
                (_, Some(constant)) => self.constant(constant.clone()),
                (Op::Parameter(index), _) => arguments[index as usize],
                _ => {
                    let copy = self.append_like(copies.block(body.block_of(node)), &body[node]);
                    if !body[node].position.is_known() {
                        self[copy].position = position;
                    }
                    copy
                }
            };
            copies.nodes.insert(node, copy);
        }
        for &block in blocks {
            let copied =
                |blocks: &[BlockId]| blocks.iter().map(|block| copies.blocks[block]).collect::<SmallVec<[_; 4]>>();
            self.set_edges(copies.block(block), &copied(body.predecessors(block)), &copied(body.successors(block)));
            for node in body.nodes(block) {
                body.inputs(node).iter().for_each(|input| self.push_input(copies.node(node), copies.nodes[input]));
            }
        }
        copies
    }

    /// Makes a handler reachable by jumps, and returns the phi that stands for its exception.
    fn open_handler(&mut self, landing: BlockId) -> NodeId {
        let caught = self.nodes(landing).next().expect("a handler begins with Caught");
        let handler = self.split_before(self.top(landing));
        let exception = self.add_phi(handler, &[]);
        self[exception].stamp = self[caught].stamp.clone();
        self.replace_uses(caught, exception);
        self.jump_with(landing, exception, caught);
        exception
    }

    /// Jumps to the block of `phi`, its only one, and gives it `value`.
    fn jump_with(&mut self, from: BlockId, phi: NodeId, value: NodeId) {
        self.jump(from, self.block_of(phi));
        self.push_input(phi, value);
    }

    fn guard(&mut self, thrower: NodeId, exception: NodeId) {
        let (block, position) = (self.block_of(thrower), self[thrower].position);
        let normal = self.split_before(self.next(thrower).expect("a terminator follows"));
        let landing = self.add_block();
        self.terminate(block, Op::Attempt, &[], &[normal, landing], position);
        let caught = self.append(landing, Op::Caught, &[], position);
        self[caught].stamp = self[exception].stamp.clone();
        self.jump_with(landing, exception, caught);
    }

    /// Restores the invariants after edges have gone: drops attempts that guard nothing, unreachable blocks and phis
    /// with one value, and joins blocks that follow each other without a choice.
    pub fn tidy(&mut self, module: &Module) {
        for block in self.blocks().filter(|&block| self[self.terminator(block)].op == Op::Attempt).collect::<Vec<_>>() {
            let (exit, bottom) = (self.terminator(block), self.bottom(block));
            if bottom == exit || !module.effects(self, bottom).throws {
                self.take_successor(block, 0);
            }
        }
        let order = self.reverse_postorder();
        self.remove_unreachable(&order);
        let mut phis = Vec::new();
        order.iter().for_each(|&block| phis.extend(self.phis(block)));
        self.remove_trivial_phis(phis);
        for &block in order.iter() {
            while let &[next] = self.successors(block)
                && self.predecessors(next).len() == 1
            {
                self.reopen(block);
                let first = self.nodes(next).find(|&node| !matches!(self[node].op, Op::Phi | Op::Caught));
                self.move_tail(first.expect("a terminator"), block);
            }
        }
    }

    fn remove_unreachable(&mut self, order: &[BlockId]) {
        if order.len() == self.blocks().count() {
            return;
        }
        let mut is_reachable = self.block_table();
        order.iter().for_each(|&block| is_reachable[block] = true);
        let dead: Vec<BlockId> = self.blocks().filter(|&block| !is_reachable[block]).collect();
        dead.iter().for_each(|&block| self.reopen(block));
        for node in dead.iter().flat_map(|&block| self.nodes(block)).collect::<Vec<_>>() {
            self.remove(node);
        }
    }

    /// Replaces each of these phis that has one value besides itself, and those that become so.
    pub fn remove_trivial_phis(&mut self, mut pending: Vec<NodeId>) {
        pending.reverse();
        while let Some(phi) = pending.pop() {
            let mut values = self.inputs(phi).iter().copied().filter(|&input| input != phi);
            if let Some(value) = values.next().filter(|&first| values.all(|other| other == first)) {
                pending.extend(self.users(phi).into_iter().filter(|&user| user != phi && self[user].op == Op::Phi));
                self.replace(phi, value);
            }
        }
    }
}
