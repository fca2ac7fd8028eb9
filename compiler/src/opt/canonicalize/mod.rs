//! `canonicalize`: simplifies each node from what its inputs are, until nothing changes.
//!
//! ```text
//! x = Parameter : int [0, 255]
//! a = GenericAdd x, 1                =>    b = Add x, 3 : int [3, 258]
//! b = GenericAdd a, 2
//! ```
//!
//! It folds constants, tightens stamps, drops what they settle, lowers generic operators ([`lowering`]), flattens
//! `&&` and `||` ([`diamond`]) and applies the algebra of `rules.txt` ([`matcher`]).
//!
//! Every rewrite keeps the node's value, bit for bit, for all inputs that the stamps allow. `scripts/prove` shows that
//! for the algebra. Only `--fast-math` gives it up.

mod diamond;
mod expression;
mod lowering;
mod matcher;
pub mod rules;

use cranelift_entity::{EntityRef, SecondaryMap};
use playc_syntax::Position;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::diamond::Diamond;
use self::expression::Expression;
use self::matcher::{RuleMatch, find_rule};
use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{BlockId, Constant, FunctionId, Graph, Kinds, Module, NodeId, Op, Shared, Stamp, fold};
use crate::tuning::{conditions, last_unmet, requires, thresholds};

pub const PASS: Pass = Pass {
    name: "canonicalize",
    phase: Phase::Semantic,
    summary: "folds constants, lowers generic operators, and applies algebra where stamps make it exact",
    rules: || STRUCTURAL.into_iter().chain(lowering::RULES).chain(rules::RULES.iter().map(|rule| rule.name)).collect(),
    run: RunsOn::Function(run),
};

const STRUCTURAL: [&str; 10] = [
    "fold",
    "known-value",
    "constant-last",
    "settled-check",
    "failing-check",
    "one-valued-phi",
    "constant-branch",
    "negated-branch",
    "idle-branch",
    "branch-to-logic",
];

conditions! {
    "canonicalize":
    CHECK_PASSES else "the check may fail";
    CHECK_FAILS else "the check may pass";
    OPERATOR_COMMUTES else "the order of the operands matters";
    KNOWN_VALUE_IS_PURE else "the node that gives the value may have effects";
}

thresholds! {
    "canonicalize":
    /// Around a loop a range can shrink by one a turn, almost for ever.
    MOST_REFINEMENTS_OF_A_PHI = 3;
}

fn run(module: &Module, function: FunctionId, graph: &mut Shared<Graph>, context: &mut Context) {
    let mut canonicalizer = Canonicalizer {
        module,
        function,
        graph,
        context,
        worklist: Vec::new(),
        visited: SecondaryMap::new(),
        refinements: FxHashMap::default(),
        depth: matcher::depth(),
        unsettled: false,
    };
    while canonicalizer.sweep() {
        canonicalizer.graph.tidy(module);
    }
    if canonicalizer.context.settings.remarks {
        canonicalizer.explain_misses();
    }
}

/// What the stamps of a node's inputs make of it, by lowering or by an exact rule.
pub(super) fn simpler(module: &Module, graph: &Graph, node: NodeId) -> Option<(&'static str, Expression)> {
    lowering::lower(module, graph, node).or_else(|| match find_rule(graph, node, false) {
        RuleMatch::Applies { rule, result, .. } => Some((rule.name, result)),
        RuleMatch::Blocked(..) | RuleMatch::NoMatch => None,
    })
}

/// An empty stamp marks code that never runs. Every rewrite is right there, but they could undo each other for ever.
pub(super) fn inputs_have_values(graph: &Graph, node: NodeId) -> bool {
    graph.inputs(node).iter().all(|&input| !graph[input].stamp.is_empty())
}

struct Canonicalizer<'a> {
    module: &'a Module,
    function: FunctionId,
    graph: &'a mut Graph,
    context: &'a mut Context,
    worklist: Vec<NodeId>,
    /// The nodes that this sweep is done with, unless something that they use changes.
    visited: SecondaryMap<NodeId, bool>,
    /// Of each phi.
    refinements: FxHashMap<NodeId, usize>,
    /// Through how many operations above its inputs a rewrite of a node may look.
    depth: usize,
    /// Control flow has changed, or something has come round a loop.
    unsettled: bool,
}

impl Canonicalizer<'_> {
    /// Visits inputs before their users, and drops dead edges on the way, so that a chain of constant branches of any
    /// length goes in one sweep. Says whether another is needed.
    fn sweep(&mut self) -> bool {
        self.visited = self.graph.node_table();
        let mut is_reached = self.graph.block_table::<bool>();
        let mut nodes = Vec::with_capacity(self.graph.size());
        for &block in self.graph.reverse_postorder().iter() {
            if block != Graph::ENTRY && !self.graph.predecessors(block).iter().any(|&from| is_reached[from]) {
                self.graph.disconnect(block);
                continue;
            }
            is_reached[block] = true;
            if self.graph.predecessors(block).len() > 1 {
                let arms = SmallVec::<[BlockId; 4]>::from_slice(self.graph.predecessors(block));
                arms.into_iter().for_each(|arm| self.flatten_diamond(arm));
            }
            nodes.extend(self.graph.nodes(block));
            for node in nodes.drain(..) {
                self.visit_once(node);
                self.drain();
            }
        }
        std::mem::take(&mut self.unsettled)
    }

    fn drain(&mut self) {
        while let Some(node) = self.worklist.pop() {
            self.visit_once(node);
        }
    }

    fn visit_once(&mut self, node: NodeId) {
        if self.graph.contains(node) && !std::mem::replace(&mut self.visited[node], true) {
            self.visit(node);
        }
    }

    fn visit(&mut self, node: NodeId) {
        match self.graph[node].op {
            Op::Constant(_) => {}
            Op::Branch => self.visit_branch(node),
            op if op.has_value() && self.graph.is_canonical(node, self.depth) && !lowering::looks_further(op) => {
                self.use_stamp(node)
            }
            op if op.has_value() => self.visit_value(node),
            _ => {}
        }
    }

    fn visit_value(&mut self, node: NodeId) {
        let op = self.graph[node].op;
        let is_live = op == Op::Phi || inputs_have_values(self.graph, node);
        let is_tired = |&count: &usize| count >= MOST_REFINEMENTS_OF_A_PHI.get();
        let may_refine = op != Op::Phi || !self.refinements.get(&node).is_some_and(is_tired);
        let is_refined = may_refine && self.graph.refine(node);
        if is_refined {
            if op == Op::Phi {
                *self.refinements.entry(node).or_default() += 1;
            }
            self.revisit_users(node);
        }
        if op == Op::Narrow && self.graph[node].stamp.includes(&self.graph[self.graph.input(node, 0)].stamp) {
            return self.replace(node, Expression::Node(self.graph.input(node, 0)));
        }
        if let Some((rule, result)) = self.plan(node).filter(|_| is_live || matches!(op, Op::Check(_))) {
            if self.allow(rule, node) {
                self.replace(node, result);
            }
        } else if !(is_live && self.apply_rule(node)) {
            // A phi may be its own input.
            if op != Op::Phi || may_refine && !is_refined {
                self.graph.mark_canonical(node);
            }
            self.use_stamp(node);
        }
    }

    fn plan(&self, node: NodeId) -> Option<(&'static str, Expression)> {
        let graph = &*self.graph;
        let (op, inputs) = (graph[node].op, graph.inputs(node));
        let constants = || inputs.iter().filter_map(|&each| graph.as_constant(each)).collect::<SmallVec<[_; 3]>>();
        if inputs.iter().all(|&each| matches!(graph[each].op, Op::Constant(_)))
            && let Some(constant) = fold(op, &constants())
        {
            return Some(("fold", Expression::Constant(constant)));
        }
        match (op, inputs) {
            (Op::Phi, _) => Some(("one-valued-phi", Expression::Node(only_value(graph, node)?))),
            (Op::Check(objection), &[value])
                if requires!(CHECK_PASSES = graph[value].stamp.is(objection.accepts())) =>
            {
                Some(("settled-check", Expression::Node(value)))
            }
            (_, &[a, b])
                if op.is_pure()
                    && graph.as_constant(a).is_some()
                    && graph.as_constant(b).is_none()
                    && requires!(OPERATOR_COMMUTES = op.is_commutative()) =>
            {
                Some(("constant-last", Expression::Operation(op, vec![Expression::Node(b), Expression::Node(a)])))
            }
            _ => lowering::lower(self.module, graph, node),
        }
    }

    fn apply_rule(&mut self, node: NodeId) -> bool {
        let RuleMatch::Applies { rule, result, waived } = find_rule(self.graph, node, self.context.settings.fast_math)
        else {
            return false;
        };
        let new_stamp = waived.then(|| result.stamp(self.graph).only(Kinds::NUMBER | Kinds::BOOLEAN));
        if new_stamp.as_ref().is_some_and(|new| would_mislead(&self.graph[node].stamp, new)) {
            return false;
        }
        if self.allow(rule.name, node) {
            let reason = if waived { "by --fast-math" } else { "exactly" };
            self.context
                .remark(self.graph[node].position, || format!("`{}` ({}) applied {reason}", rule.text, rule.name));
            if let Some(stamp) = new_stamp {
                self.graph[node].stamp = stamp;
            }
            self.replace(node, result);
        }
        true
    }

    /// Acts on a stamp with one value or none.
    fn use_stamp(&mut self, node: NodeId) {
        let op = self.graph[node].op;
        if let Op::Check(objection) = op
            && requires!(CHECK_FAILS = !self.graph[self.graph.input(node, 0)].stamp.may_be(objection.accepts()))
        {
            if !self.graph.is_cut_after(node) && self.allow("failing-check", node) {
                self.graph.cut_after(node);
                self.unsettled = true;
            }
        } else if self.graph.use_count(node) > 0
            && let Some(constant) = self.graph[node].stamp.as_constant()
            && self.allow("known-value", node)
        {
            if requires!(KNOWN_VALUE_IS_PURE = op.is_pure() || matches!(op, Op::Phi | Op::Narrow)) {
                return self.replace(node, Expression::Constant(constant));
            }
            self.revisit_users(node);
            let constant = self.graph.constant(constant);
            self.graph.replace_uses(node, constant);
        }
    }

    fn visit_branch(&mut self, branch: NodeId) {
        let (block, test) = (self.graph.block_of(branch), self.graph.input(branch, 0));
        if let Some(Constant::Boolean(outcome)) = self.graph[test].stamp.as_constant() {
            if self.allow("constant-branch", branch) {
                self.graph.take_successor(block, usize::from(!outcome));
                self.unsettled = true;
            }
        } else if self.graph[test].op == Op::Not && self.allow("negated-branch", branch) {
            self.graph.set_input(branch, 0, self.graph.input(test, 0));
            self.graph.swap_successors(block);
            self.revisit(branch);
            self.graph.remove_unused([test]);
        }
    }

    fn flatten_diamond(&mut self, arm: BlockId) {
        let Some(diamond) = Diamond::with_arm(self.graph, arm) else { return };
        let Some(choices) = diamond.choices(self.graph) else { return };
        let computes = choices.iter().any(|(_, choice)| matches!(choice, Expression::Operation(..)));
        if self.allow(if computes { "branch-to-logic" } else { "idle-branch" }, diamond.branch) {
            let first_new = self.graph.node_limit();
            diamond.flatten(self.graph, choices);
            self.graph.disconnect(diamond.arms[1]);
            self.visit_new(first_new);
            self.drain();
            self.unsettled = true;
        }
    }

    fn replace(&mut self, node: NodeId, result: Expression) {
        let (first_new, old_inputs) =
            (self.graph.node_limit(), SmallVec::<[_; 4]>::from_slice(self.graph.inputs(node)));
        self.unsettled |= self.graph.handler(node).is_some();
        self.revisit_users(node);
        self.revisit(node);
        result.replace(self.graph, node);
        self.visit_new(first_new);
        self.graph.remove_unused(old_inputs);
    }

    fn visit_new(&mut self, first: usize) {
        self.worklist.extend((first..self.graph.node_limit()).rev().map(NodeId::new));
    }

    fn revisit(&mut self, node: NodeId) {
        if std::mem::take(&mut self.visited[node]) {
            self.worklist.push(node);
        }
    }

    fn revisit_users(&mut self, node: NodeId) {
        for user in self.graph.users(node).into_iter().rev() {
            // A pattern looks deeper than one input, so news from a back edge takes a whole sweep to be sure of.
            self.unsettled |= self.graph[node].op == Op::Phi && self.visited[user];
            self.revisit(user);
        }
    }

    fn allow(&mut self, rule: &'static str, node: NodeId) -> bool {
        self.context.allow(self.module, self.function, rule, self.position(node))
    }

    fn position(&self, node: NodeId) -> Position {
        Some(self.graph[node].position)
            .filter(|position| position.is_known())
            .unwrap_or(self.module.functions[self.function].position)
    }

    fn explain_misses(&mut self) {
        for node in self.graph.all_nodes() {
            let (graph, position) = (&*self.graph, self.graph[node].position);
            if let RuleMatch::Blocked(rule, condition) = find_rule(graph, node, self.context.settings.fast_math) {
                let what = || format!("`{}` ({}) not applied", rule.text, rule.name);
                self.context.remark_unmet(position, Some(condition), what);
            } else if graph[node].op.is_generic()
                && let (None, unmet) = last_unmet(|| lowering::lower(self.module, graph, node))
            {
                let what = || format!("`{}` stays generic", self.module.describe_op(graph, node));
                self.context.remark_unmet(position, unmet, what);
            }
        }
    }
}

/// Users keep stamps that rest on a node's old one, and meet them with the new. If `{-1, 0}` became `{-1, -0}`, they
/// would take the value for -1, and for NaN if `{0.3, NaN}` became `{0.30000000000000004, NaN}`.
fn would_mislead(old: &Stamp, new: &Stamp) -> bool {
    let has_zero = |stamp: &Stamp| stamp.may_be_number(0.0) || stamp.may_be(Kinds::MINUS_ZERO);
    let shared = old.intersection(new);
    shared.is_empty() || has_zero(new) && !has_zero(&shared) || new.range().is_some() && shared.range().is_none()
}

/// The one value of a phi besides itself, behind narrowings if they differ.
fn only_value(graph: &Graph, phi: NodeId) -> Option<NodeId> {
    let mut values = graph.inputs(phi).iter().copied().filter(|&input| graph.origin(input) != phi);
    let first = values.next()?;
    values.try_fold(first, |known, other| match () {
        _ if known == other => Some(known),
        _ => Some(graph.origin(known)).filter(|&origin| origin == graph.origin(other)),
    })
}
