//! Finds the rule that applies to a node.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::expression::Expression;
use super::rules::{RULES, Rule, RuleCondition, Term};
use crate::ir::{Constant, Graph, Kinds, NodeId, Op, Stamp};
use crate::tuning::{self, ConditionSite};

/// Every way round of every pattern, by the operation at its root.
static PATTERNS: LazyLock<FxHashMap<Op, Vec<(Term, &Rule)>>> = LazyLock::new(|| {
    let mut patterns = FxHashMap::<Op, Vec<_>>::default();
    for rule in RULES.iter() {
        let Term::Operation(root, _) = rule.pattern else { panic!("{} matches no operation", rule.name) };
        patterns.entry(root).or_default().extend(commutations(&rule.pattern).into_iter().map(|term| (term, rule)));
    }
    patterns
});

/// The most operations that a pattern has below its root, one within another.
pub(super) fn depth() -> usize {
    fn height(term: &Term) -> usize {
        if let Term::Operation(_, operands) = term { 1 + operands.iter().map(height).max().unwrap_or(0) } else { 0 }
    }
    static DEPTH: LazyLock<usize> =
        LazyLock::new(|| RULES.iter().map(|it| height(&it.pattern) - 1).fold(1, usize::max));
    *DEPTH
}

fn commutations(term: &Term) -> Vec<Term> {
    let Term::Operation(op, operands) = term else { return vec![term.clone()] };
    let mut all = Vec::new();
    for first in commutations(&operands[0]) {
        let Some(second) = operands.get(1) else {
            all.push(Term::Operation(*op, vec![first]));
            continue;
        };
        for second in commutations(second) {
            all.push(Term::Operation(*op, vec![first.clone(), second.clone()]));
            // In the graph a constant already stands last.
            if op.is_commutative() && !second.is_constant() && first != second {
                all.push(Term::Operation(*op, vec![second, first.clone()]));
            }
        }
    }
    all
}

pub(super) enum RuleMatch {
    /// `waived` if only `--fast-math` allows it.
    Applies {
        rule: &'static Rule,
        result: Expression,
        waived: bool,
    },
    /// The first rule whose pattern matched, and the condition that stopped it.
    Blocked(&'static Rule, &'static tuning::Condition),
    NoMatch,
}

pub(super) fn find_rule(graph: &Graph, node: NodeId, fast_math: bool) -> RuleMatch {
    let mut verdict = RuleMatch::NoMatch;
    let Some(patterns) = graph[node].op.is_pure().then(|| PATTERNS.get(&graph[node].op)).flatten() else {
        return verdict;
    };
    let inputs = graph.inputs(node);
    let operands = [inputs[0], inputs[inputs.len() - 1]].map(|input| graph.origin(input));
    let operands = operands.map(|origin| (graph[origin].op, graph.as_constant(origin)));
    for (pattern, rule) in patterns.iter().filter(|(pattern, _)| may_match(pattern, &operands, inputs, graph)) {
        let mut found = Match { graph, nodes: SmallVec::new(), exponent: 0 };
        if !found.bind(pattern, node) || rule.unless.as_ref().is_some_and(|condition| found.meets(condition)) {
            continue;
        }
        let mut site = ConditionSite::default();
        _ = rule.conditions.iter().all(|condition| site.goes_on(condition.named, found.meets(condition)));
        let Some(first) = site.unmet() else {
            return RuleMatch::Applies { rule, result: found.instantiate(&rule.result), waived: false };
        };
        // The library tests for NaN and -0 on purpose.
        let may_waive = fast_math && !graph[node].is_built_in;
        let is_firm = |condition: &&RuleCondition| !condition.predicate.is_waivable() && !found.meets(condition);
        let blocker = if may_waive { rule.conditions.iter().find(is_firm).map(|it| it.named) } else { Some(first) };
        if blocker.is_none() && tolerates(&graph[node].stamp, &found.stamp(&rule.result)) {
            return RuleMatch::Applies { rule, result: found.instantiate(&rule.result), waived: true };
        }
        if matches!(verdict, RuleMatch::NoMatch) {
            verdict = RuleMatch::Blocked(rule, blocker.unwrap_or(first));
        }
    }
    verdict
}

/// A look at the operands alone, which rules out most patterns.
fn may_match(pattern: &Term, operands: &[(Op, Option<&Constant>); 2], inputs: &[NodeId], graph: &Graph) -> bool {
    let Term::Operation(_, terms) = pattern else { return true };
    if let [Term::Variable(first), Term::Variable(second)] = terms[..]
        && first == second
    {
        return graph.origin(inputs[0]) == graph.origin(inputs[1]);
    }
    terms.iter().zip(operands).all(|(term, &(op, constant))| match term {
        Term::Operation(wanted, _) => op == *wanted,
        Term::Literal(wanted) => constant == Some(wanted),
        Term::Variable(_) | Term::Power => constant.is_some() || !term.is_constant(),
    })
}

/// Later code rests on the node's stamp, say to index an array unchecked. So even an inexact result may differ from it
/// only in its last bits and in the sign of zero.
fn tolerates(promised: &Stamp, result: &Stamp) -> bool {
    let rounded =
        promised.range().map_or(promised.clone(), |(low, high)| promised.with_range(low.floor(), high.ceil()));
    rounded.with(Kinds::MINUS_ZERO).includes(result)
}

struct Match<'a> {
    graph: &'a Graph,
    nodes: SmallVec<[(char, NodeId); 4]>,
    exponent: u32,
}

impl Match<'_> {
    fn bind(&mut self, term: &Term, node: NodeId) -> bool {
        let (graph, origin) = (self.graph, self.graph.origin(node));
        match term {
            Term::Literal(constant) => graph.as_constant(origin) == Some(constant),
            Term::Power => {
                let power = graph.as_number(origin).unwrap_or(0.0);
                self.exponent = (power as u64).trailing_zeros();
                (1..=Term::LARGEST_EXPONENT).contains(&self.exponent) && power == (1u64 << self.exponent) as f64
            }
            Term::Variable(_) if term.is_constant() && graph.as_number(node).is_none() => false,
            Term::Variable(name) => match self.nodes.iter_mut().find(|(bound, _)| bound == name) {
                Some((_, earlier)) => {
                    let same = graph.origin(*earlier) == origin;
                    if graph[*earlier].stamp.includes(&graph[node].stamp) {
                        *earlier = node;
                    }
                    same
                }
                None => {
                    self.nodes.push((*name, node));
                    true
                }
            },
            Term::Operation(op, operands) => {
                graph[origin].op == *op
                    && operands.iter().zip(graph.inputs(origin)).all(|(operand, &input)| self.bind(operand, input))
            }
        }
    }

    fn instantiate(&self, term: &Term) -> Expression {
        match term {
            Term::Literal(constant) => Expression::Constant(constant.clone()),
            Term::Power => Expression::Constant(Constant::Number((1u64 << self.exponent) as f64)),
            Term::Variable(Term::EXPONENT) => Expression::Constant(Constant::Number(self.exponent.into())),
            Term::Variable(name) => {
                let bound = self.nodes.iter().find(|(bound, _)| bound == name).expect("the pattern binds it");
                Expression::of(self.graph, bound.1)
            }
            Term::Operation(op, operands) => Expression::apply(*op, operands.iter().map(|each| self.instantiate(each))),
        }
    }

    /// An operand is a number or a boolean where it is used, even if its own stamp allows more.
    fn stamp(&self, term: &Term) -> Stamp {
        let bound = self.nodes.iter().find(|&&(name, _)| *term == Term::Variable(name));
        let stamp =
            bound.map_or_else(|| self.instantiate(term).stamp(self.graph), |&(_, node)| self.graph[node].stamp.clone());
        match term {
            Term::Variable(name) if Term::is_boolean_variable(*name) => stamp.only(Kinds::BOOLEAN),
            Term::Variable(_) => stamp.only(Kinds::NUMBER),
            _ => stamp,
        }
    }

    fn meets(&self, condition: &RuleCondition) -> bool {
        condition.predicate.admits(&self.stamp(&condition.term))
    }
}
