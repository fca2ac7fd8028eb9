//! `conditions`: uses what the tests on the way to a node have shown.
//!
//! ```text
//! if (i < a.length) {                          if (i < a.length) {
//!   if (i <= a.length) use(a[i]);       =>       use(a[i]);        // in bounds
//! }                                            }
//! ```
//!
//! It walks down the dominator tree. On entering a block it narrows the stamps of the values that the branch tested, and
//! on leaving it puts them back, so each node is simplified under all that holds at its place. Tests are about values,
//! which never change. The one exception is an array's length, which [`lengths`] looks after. [`order`] relates
//! integers to each other, and [`threading`] takes an edge past a branch whose outcome it already knows.

mod lengths;
mod order;
mod threading;

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::lengths::Lengths;
use self::order::Order;
use self::threading::Shortcut;
use super::{Context, Pass, Phase, RunsOn, canonicalize};
use crate::ir::{
    Assumption, BlockId, Bounds, Cfg, Comparison, Constant, Fact, FunctionId, Graph, Kinds, Module, NodeId, Op,
    OpClass, Relation, Shared, Stamp,
};
use crate::tuning::{conditions, last_unmet, requires};

pub const PASS: Pass = Pass {
    name: "conditions",
    phase: Phase::Semantic,
    summary: "settles branches and null, class and bounds checks by earlier tests, and threads jumps",
    rules: || vec!["dead-branch", "known-test", "repeated-check", "in-bounds", "simplify-under-test", threading::RULE],
    run: RunsOn::Function(run),
};

conditions! {
    "conditions":
    TEST_IS_PURE else "the test may give another answer the next time";
    TEST_COMMUTES else "the order of the test's operands matters";
    CHECK_PASSES else "no earlier test settles the check";
    CHECK_IS_UNGUARDED else "a handler runs where the check has failed";
    IS_NOT_THE_HANDLER else "the block runs where the check has failed";
}

fn run(module: &Module, function: FunctionId, graph: &mut Shared<Graph>, context: &mut Context) {
    let (cfg, made_before) = (graph.cfg(), context.transformations.len());
    let lengths = Lengths::new(module, graph, &cfg);
    let known = Knowledge { narrowings: graph.node_table(), ..Knowledge::default() };
    let mut walk = DominatorWalk { module, function, graph, context, cfg: &cfg, lengths, known };
    let shortcuts = walk.run();
    threading::thread(module, function, graph, context, shortcuts);
    if context.transformations.len() > made_before {
        graph.tidy(module);
    }
}

/// A test by its operation and the origins of its inputs.
type TestKey = (Op, NodeId, NodeId);

#[derive(Default)]
struct Knowledge {
    outcomes: FxHashMap<TestKey, bool>,
    order: Order,
    /// How many times each node's stamp is narrowed just now.
    narrowings: SecondaryMap<NodeId, u32>,
    /// For a value that has been shown to be an object, a node whose own stamp says so.
    witnesses: SecondaryMap<NodeId, Option<NodeId>>,
    /// Each entry lasts while its block dominates.
    log: Vec<(BlockId, Undo)>,
}

enum Undo {
    Stamp(Assumption),
    Witness(NodeId, Option<NodeId>),
    Outcome(TestKey),
    Bound(NodeId),
}

struct DominatorWalk<'a> {
    module: &'a Module,
    function: FunctionId,
    graph: &'a mut Graph,
    context: &'a mut Context,
    cfg: &'a Cfg,
    lengths: Lengths,
    known: Knowledge,
}

/// Learning and forgetting.
impl DominatorWalk<'_> {
    fn run(&mut self) -> Vec<Shortcut> {
        let first_new = self.graph.node_limit();
        let (mut shortcuts, mut nodes) = (Vec::new(), Vec::with_capacity(self.graph.size()));
        let mut is_reached = self.graph.block_table::<bool>();
        for block in self.cfg.preorder() {
            if block != Graph::ENTRY && !self.graph.predecessors(block).iter().any(|&from| is_reached[from]) {
                continue;
            }
            is_reached[block] = true;
            self.forget(Some(block));
            nodes.extend(self.graph.nodes(block));
            self.enter(block);
            for node in nodes.drain(..) {
                if self.graph.contains(node) {
                    self.visit(block, node);
                }
            }
            shortcuts.extend(Shortcut::from(self.graph, self.cfg, block));
        }
        self.forget(None);
        self.graph.remove_unused((first_new..self.graph.node_limit()).map(NodeId::new));
        shortcuts
    }

    fn forget(&mut self, entered: Option<BlockId>) {
        let (cfg, known) = (self.cfg, &mut self.known);
        while let Some((_, undo)) =
            known.log.pop_if(|(above, _)| entered.is_none_or(|block| !cfg.dominates(*above, block)))
        {
            match undo {
                Undo::Stamp(assumption) => {
                    known.narrowings[assumption.node] -= 1;
                    self.graph.retract(assumption);
                }
                Undo::Witness(node, earlier) => known.witnesses[node] = earlier,
                Undo::Outcome(test) => drop(known.outcomes.remove(&test)),
                Undo::Bound(node) => known.order.forget(node),
            }
        }
    }

    fn enter(&mut self, block: BlockId) {
        let facts = self.graph.facts_on_entry(block);
        for fact in &facts {
            let other = fact.relation.other().map_or(&Stamp::EMPTY, |other| &self.graph[other].stamp);
            let (old, subject) = (&self.graph[fact.subject].stamp, fact.subject);
            let stamp = fact.narrow(self.module, old, other);
            if stamp.is(Kinds::OBJECT) && !stamp.is_empty() && stamp != *old {
                let witness = self.graph.insert_before(self.graph.top(block), Op::Narrow, &[subject]);
                self.graph[witness].stamp = stamp.clone();
                self.set_witness(block, subject, witness);
            }
            self.narrow(block, subject, &stamp);
        }
        // Only now do the stamps say which of the values are integers.
        facts.into_iter().for_each(|fact| self.note_outcome(block, fact));
        if let &[from] = self.graph.predecessors(block)
            && matches!(self.graph[self.graph.bottom(from)].op, Op::Check(_))
            && requires!(IS_NOT_THE_HANDLER = self.graph.successors(from)[0] == block)
        {
            self.note_check(block, self.graph.bottom(from));
        }
    }

    fn narrow(&mut self, block: BlockId, subject: NodeId, stamp: &Stamp) {
        for node in [subject, self.graph.origin(subject)] {
            if self.graph.as_constant(node).is_none() && !stamp.includes(&self.graph[node].stamp) {
                let narrowed = self.graph[node].stamp.intersection(stamp);
                self.known.log.push((block, Undo::Stamp(self.graph.assume(node, narrowed))));
                self.known.narrowings[node] += 1;
            }
        }
    }

    fn set_witness(&mut self, block: BlockId, value: NodeId, witness: NodeId) {
        self.known.log.push((block, Undo::Witness(value, self.known.witnesses[value].replace(witness))));
    }

    fn note_check(&mut self, block: BlockId, check: NodeId) {
        let (value, stamp) = (self.graph.input(check, 0), self.graph[check].stamp.clone());
        if stamp.is(Kinds::OBJECT) {
            self.set_witness(block, value, check);
        }
        self.narrow(block, value, &stamp);
    }

    fn note_outcome(&mut self, block: BlockId, Fact { subject, relation, holds }: Fact) {
        let (Relation::Truthy, Some(test @ (op, a, b))) = (relation, self.as_test(subject)) else { return };
        let mut outcomes = SmallVec::<[(TestKey, bool); 6]>::from_slice(&[(test, holds)]);
        if let Op::Compare(comparison) = op {
            let [less, at_most, equal] = [Comparison::Less, Comparison::LessEqual, Comparison::Equal].map(Op::Compare);
            match (comparison, holds) {
                (Comparison::Less, true) => {
                    outcomes.extend([((at_most, a, b), true), ((at_most, b, a), false), ((less, b, a), false)]);
                    outcomes.extend([((equal, a, b), false), ((equal, b, a), false)]);
                }
                (Comparison::LessEqual, true) => outcomes.push(((less, b, a), false)),
                (Comparison::LessEqual, false) => outcomes.push(((less, a, b), false)),
                (Comparison::Less, false) | (Comparison::Equal, _) => {}
            }
            for node in self.known.order.learn(self.graph, comparison, [a, b], holds) {
                self.known.log.push((block, Undo::Bound(node)));
            }
        }
        outcomes.extend((a != b && requires!(TEST_COMMUTES = op.is_commutative())).then_some(((op, b, a), holds)));
        for (test, outcome) in outcomes {
            if self.known.outcomes.insert(test, outcome).is_none() {
                self.known.log.push((block, Undo::Outcome(test)));
            }
        }
    }

    #[inline]
    fn as_test(&self, node: NodeId) -> Option<TestKey> {
        let (op, inputs) = (self.graph[node].op, self.graph.inputs(node));
        let is_test = self.graph[node].stamp.is(Kinds::BOOLEAN)
            && matches!(inputs.len(), 1 | 2)
            && op.has_value()
            && requires!(TEST_IS_PURE = op.is_pure());
        is_test.then(|| (op, self.graph.origin(inputs[0]), self.graph.origin(inputs[inputs.len() - 1])))
    }
}

/// Simplifying.
impl DominatorWalk<'_> {
    fn visit(&mut self, block: BlockId, node: NodeId) {
        let op = self.graph[node].op;
        if op != Op::Phi {
            self.update_inputs(block, node);
        }
        match op {
            Op::Constant(_) | Op::Parameter(_) | Op::Jump => {}
            Op::Branch => self.visit_branch(block, node),
            Op::Check(objection) => self.visit_check(block, node, objection.accepts()),
            Op::LoadElement(Bounds::Checked) => self.visit_access(node, Op::LoadElement(Bounds::Proven)),
            Op::StoreElement(Bounds::Checked) => self.visit_access(node, Op::StoreElement(Bounds::Proven)),
            Op::HasElement(Bounds::Checked) => self.visit_access(node, Op::HasElement(Bounds::Proven)),
            Op::LoadTyped(kind, Bounds::Checked) => self.visit_access(node, Op::LoadTyped(kind, Bounds::Proven)),
            Op::StoreTyped(kind, Bounds::Checked) => self.visit_access(node, Op::StoreTyped(kind, Bounds::Proven)),
            Op::ArrayLength | Op::TypedLength => self.lengths.note(self.graph, node),
            Op::NewSized(_) => {
                let valid = Stamp::integers(0.0, crate::ir::MAX_LENGTH);
                self.narrow(block, self.graph.input(node, 0), &valid);
            }
            _ if op.has_value() => self.visit_value(node),
            _ => {}
        }
    }

    /// Shows a node all that is known of its inputs. An access to memory keeps the evidence, which `licm` needs.
    fn update_inputs(&mut self, block: BlockId, node: NodeId) {
        for index in 0..self.graph.inputs(node).len() {
            let input = self.graph.input(node, index);
            let origin = self.graph.origin(input);
            if origin != input && self.known.narrowings[origin] > 0 {
                self.narrow(block, input, &self.graph[origin].stamp.clone());
            }
        }
        let op = self.graph[node].op;
        if matches!(op, Op::LoadField(..) | Op::LoadElement(_) | Op::LoadTyped(..) | Op::ArrayLength | Op::TypedLength)
            && let Some(witness) = self.known.witnesses[self.graph.input(node, 0)]
            && self.graph.contains(witness)
        {
            self.graph.set_input(node, 0, witness);
        }
    }

    /// The outcome of a test here, which may be far below its own place.
    fn outcome(&self, test: NodeId) -> Option<bool> {
        let by_stamp = |stamp: &Stamp| stamp.as_constant().map(|constant| constant == Constant::Boolean(true));
        by_stamp(&self.graph[test].stamp).or_else(|| {
            let key @ (op, a, b) = self.as_test(test)?;
            let by_order = || {
                if let Op::Compare(comparison) = op {
                    self.known.order.decide(self.graph, comparison, a, b)
                } else {
                    None
                }
            };
            self.known
                .outcomes
                .get(&key)
                .copied()
                .or_else(|| by_stamp(&self.graph.derived_stamp(test)))
                .or_else(by_order)
        })
    }

    fn visit_branch(&mut self, block: BlockId, branch: NodeId) {
        if let Some(outcome) = self.outcome(self.graph.input(branch, 0))
            && self.allow("dead-branch", branch, || format!("this test is always {outcome} here"))
        {
            self.graph.take_successor(block, usize::from(!outcome));
        }
    }

    fn visit_check(&mut self, block: BlockId, check: NodeId, accepted: Kinds) {
        let value = self.graph.input(check, 0);
        self.graph.refine(check);
        if requires!(CHECK_PASSES = self.graph[value].stamp.is(accepted))
            && self.allow("repeated-check", check, || "check removed: an earlier test settles it".into())
        {
            // The value's stamp will be put back, and the check's users should not lose by that.
            self.graph.unguard(check);
            self.graph.rewrite(check, Op::Narrow, &[value]);
        } else if requires!(CHECK_IS_UNGUARDED = self.graph.handler(check).is_none()) {
            self.note_check(block, check);
        }
    }

    fn visit_access(&mut self, node: NodeId, proven: Op) {
        match last_unmet(|| self.lengths.is_in_bounds(self.graph, self.cfg, &self.known.order, node)) {
            (false, unmet) => {
                self.context.remark_unmet(self.graph[node].position, unmet, || "bounds check stays".into())
            }
            _ if self.allow("in-bounds", node, || "bounds check removed".into()) => {
                self.graph[node].op = proven;
                self.graph.refine(node);
            }
            _ => {}
        }
    }

    fn visit_value(&mut self, node: NodeId) {
        let is_test = self.as_test(node).is_some();
        if let Some(outcome) = is_test.then(|| self.outcome(node)).flatten() {
            if self.allow("known-test", node, || format!("this test is always {outcome} here")) {
                let constant = self.graph.constant(Constant::Boolean(outcome));
                self.graph.replace(node, constant);
            }
            return;
        }
        if matches!(self.graph[node].op.class(), OpClass::Active | OpClass::Allocating(_)) {
            return;
        }
        self.graph.refine(node);
        let graph = &*self.graph;
        let is_narrowed = |&input: &NodeId| self.known.narrowings[input] > 0;
        let sees_a_test = |&input: &NodeId| {
            is_narrowed(&input) || graph[input].op.is_pure() && graph.inputs(input).iter().any(is_narrowed)
        };
        if graph.inputs(node).iter().any(sees_a_test)
            && canonicalize::inputs_have_values(graph, node)
            && let Some((rule, simpler)) = canonicalize::simpler(self.module, graph, node)
            && self.allow("simplify-under-test", node, || format!("{rule} applied, given an earlier test"))
        {
            simpler.replace(self.graph, node);
        }
    }

    fn allow(&mut self, rule: &'static str, node: NodeId, remark: impl FnOnce() -> String) -> bool {
        let position = self.graph[node].position;
        let allowed = self.context.allow(self.module, self.function, rule, position);
        if allowed {
            self.context.remark(position, remark);
        }
        allowed
    }
}
