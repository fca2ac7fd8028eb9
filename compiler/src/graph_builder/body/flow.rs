//! Nodes, jumps and merges. Code that cannot be reached builds nothing.

use playc_syntax::Service;
use rustc_hash::FxHashSet;

use super::BodyBuilder;
use super::values::{Register, RegisterValues};
use crate::ir::{BlockId, Constant, Kinds, NodeId, Op, Stamp};
use crate::tuning::thresholds;

thresholds! {
    "build":
    /// Where more jumps meet, and more variables differ among them, they meet in a tree. Neighbours differ in few, so a
    /// variable then has a phi at each level, and no longer an input for each jump.
    WIDEST_MERGE = 24, in 2..=24;
}

/// A place that jumps lead forward to.
#[derive(Clone, Copy, PartialEq)]
pub struct JoinLabel(usize);

#[derive(Default)]
pub struct Join {
    /// The values from before any of the jumps: only their variables are in scope at the label.
    before: RegisterValues,
    edges: Vec<PendingJump>,
}

#[derive(Clone)]
struct PendingJump {
    /// Still open.
    from: BlockId,
    values: RegisterValues,
    /// The value of an expression, the exception, or the result.
    carried: Option<NodeId>,
}

/// A loop that lacks its back edge.
pub struct UnclosedLoop {
    header: Option<BlockId>,
    phis: Vec<(Register, NodeId)>,
}

impl BodyBuilder<'_, '_> {
    pub fn emit(&mut self, op: Op, inputs: &[NodeId]) -> NodeId {
        let Some(block) = self.block else { return self.constant(Constant::Unset) };
        let node = self.graph.append(block, op, inputs, self.position);
        if let Op::Invoke(_) = op {
            self.graph[node].stamp = Stamp::of(Kinds::VALUE);
        }
        if let Some(handler) = self.handler.filter(|_| self.builder.module.effects(&self.graph, node).throws) {
            let [normal, landing] = self.fork(block, Op::Attempt, &[]);
            self.block = Some(landing);
            let exception = self.emit(Op::Caught, &[]);
            self.jump_with(handler, exception);
            self.block = Some(normal);
        }
        let never_returns = match op {
            Op::Check(_) => self.graph[node].stamp.is_empty(),
            op => matches!(op, Op::Service(Service::Exit | Service::Unsupported, _)),
        };
        if never_returns {
            self.terminate(Op::Unreachable, &[]);
        }
        node
    }

    /// For a node of which more is known than its operation says.
    pub fn emit_as(&mut self, stamp: Stamp, op: Op, inputs: &[NodeId]) -> NodeId {
        let node = self.emit(op, inputs);
        if self.block.is_some() {
            self.graph[node].stamp = self.graph[node].stamp.intersection(&stamp);
        }
        node
    }

    pub fn constant(&mut self, constant: Constant) -> NodeId {
        self.graph.constant(constant)
    }

    pub fn undefined(&mut self) -> NodeId {
        self.constant(Constant::Undefined)
    }

    pub fn is(&self, value: NodeId, kinds: Kinds) -> bool {
        self.graph[value].stamp.is(kinds)
    }

    pub fn may_be(&self, value: NodeId, kinds: Kinds) -> bool {
        self.graph[value].stamp.may_be(kinds)
    }

    /// Ends the block with a node that has no successor.
    pub fn terminate(&mut self, op: Op, inputs: &[NodeId]) {
        if let Some(block) = self.block.take() {
            self.graph.terminate(block, op, inputs, &[], self.position);
        }
    }

    pub fn unsupported(&mut self, feature: &str) {
        let feature = self.constant(Constant::String(feature.into()));
        self.emit(Op::Service(Service::Unsupported, None), &[feature]);
    }

    fn fork(&mut self, block: BlockId, op: Op, inputs: &[NodeId]) -> [BlockId; 2] {
        let successors = [self.graph.add_block(), self.graph.add_block()];
        self.graph.terminate(block, op, inputs, &successors, self.position);
        successors
    }

    pub fn label(&mut self) -> JoinLabel {
        self.label_from(self.values.clone())
    }

    pub fn label_from(&mut self, before: RegisterValues) -> JoinLabel {
        self.joins.push(Join { before, edges: Vec::new() });
        JoinLabel(self.joins.len() - 1)
    }

    pub fn jump(&mut self, label: JoinLabel) {
        self.jump_carrying(label, None);
    }

    pub fn jump_with(&mut self, label: JoinLabel, value: NodeId) {
        self.jump_carrying(label, Some(value));
    }

    pub fn jump_carrying(&mut self, label: JoinLabel, carried: Option<NodeId>) {
        if let Some(from) = self.block.take() {
            self.joins[label.0].edges.push(PendingJump { from, values: self.values.clone(), carried });
        }
    }

    /// Jumps if the condition comes out as `outcome`, and otherwise goes on.
    pub fn jump_if(&mut self, condition: NodeId, outcome: bool, label: JoinLabel) {
        self.leave_if(condition, outcome, |body| body.jump(label));
    }

    /// The same, where `leave` builds code that does not come back.
    pub fn leave_if(&mut self, condition: NodeId, outcome: bool, leave: impl FnOnce(&mut Self)) {
        let Some(block) = self.block else { return };
        match self.graph[condition].stamp.as_constant() {
            Some(known) if known == Constant::Boolean(outcome) => leave(self),
            Some(_) => {}
            None => {
                let (successors, values) = (self.fork(block, Op::Branch, &[condition]), self.values.clone());
                self.block = Some(successors[usize::from(!outcome)]);
                leave(self);
                debug_assert!(self.block.is_none());
                (self.block, self.values) = (Some(successors[usize::from(outcome)]), values);
            }
        }
    }

    /// Goes on at the label, from here and from all jumps to it.
    pub fn bind(&mut self, label: JoinLabel) {
        self.jump(label);
        self.arrive(label);
    }

    /// The same, for a label whose jumps carry a value as this one does.
    pub fn bind_with(&mut self, label: JoinLabel, value: NodeId) -> NodeId {
        self.jump_with(label, value);
        self.arrive(label).unwrap_or_else(|| self.constant(Constant::Unset))
    }

    /// Goes on at the label, from the jumps to it alone. Returns what they carry.
    pub fn arrive(&mut self, label: JoinLabel) -> Option<NodeId> {
        debug_assert!(self.block.is_none());
        let Join { before, mut edges } = std::mem::take(&mut self.joins[label.0]);
        let width = WIDEST_MERGE.get();
        if edges.len() > width && changes_more_than(width, &before, &edges) {
            while edges.len() > width {
                edges = edges.chunks(width).filter_map(|neighbours| self.merge(&before, neighbours)).collect();
            }
        }
        let PendingJump { from, values, carried } = self.merge(&before, &edges)?;
        (self.block, self.values) = (Some(from), values);
        carried
    }

    /// Makes one edge of these.
    fn merge(&mut self, before: &RegisterValues, edges: &[PendingJump]) -> Option<PendingJump> {
        if edges.len() <= 1 {
            return edges.first().cloned();
        }
        let block = self.graph.add_block();
        edges.iter().for_each(|edge| self.graph.jump(edge.from, block));
        let graph = &mut self.graph;
        let mut join = |inputs: &[NodeId]| {
            if inputs.iter().all(|&input| input == inputs[0]) { inputs[0] } else { graph.add_phi(block, inputs) }
        };
        let values = before.merge(&edges.iter().map(|edge| &edge.values).collect::<Vec<_>>(), &mut join);
        let carried =
            edges.iter().map(|edge| edge.carried).collect::<Option<Vec<NodeId>>>().map(|carried| join(&carried));
        Some(PendingJump { from: block, values, carried })
    }

    /// `condition ? then : otherwise`
    pub fn choose(
        &mut self,
        condition: NodeId,
        then: impl FnOnce(&mut Self) -> NodeId,
        otherwise: impl FnOnce(&mut Self) -> NodeId,
    ) -> NodeId {
        let end = self.label();
        self.leave_if(condition, true, |body| {
            let value = then(body);
            body.jump_with(end, value);
        });
        let value = if self.block.is_some() { otherwise(self) } else { condition };
        self.bind_with(end, value)
    }

    pub fn register(&mut self, value: NodeId) -> Register {
        let register = Register(self.registers);
        self.registers += 1;
        self.values.set(register, value);
        register
    }

    pub fn value_of(&mut self, register: Register) -> NodeId {
        self.values.get(register).unwrap_or_else(|| self.constant(Constant::Unset))
    }

    /// Starts a loop that may give these registers values of these stamps.
    pub fn open_loop(&mut self, changes: Vec<(Register, Stamp)>) -> UnclosedLoop {
        let Some(way_in) = self.block else { return UnclosedLoop { header: None, phis: Vec::new() } };
        let header = self.graph.add_block();
        self.graph.jump(way_in, header);
        self.block = Some(header);
        let phis = changes.into_iter().filter_map(|(register, stamp)| {
            let first = self.values.get(register)?;
            let phi = self.graph.add_phi(header, &[first]);
            self.graph[phi].stamp = stamp.union(&self.graph[first].stamp);
            self.values.set(register, phi);
            Some((register, phi))
        });
        UnclosedLoop { header: Some(header), phis: phis.collect() }
    }

    pub fn close_loop(&mut self, UnclosedLoop { header, phis }: UnclosedLoop) {
        let Some((latch, header)) = self.block.take().zip(header) else { return };
        self.graph.jump(latch, header);
        for (register, phi) in phis {
            let next = self.value_of(register);
            self.graph.push_input(phi, next);
        }
    }
}

fn changes_more_than(limit: usize, before: &RegisterValues, edges: &[PendingJump]) -> bool {
    let mut changed = FxHashSet::default();
    edges.windows(2).any(|pair| {
        before.note_changes([&pair[0].values, &pair[1].values], &mut changed);
        changed.len() > limit
    })
}
