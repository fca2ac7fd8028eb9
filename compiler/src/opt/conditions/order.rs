//! Proves that one integer is at most another, plus a constant, from tests and from how the first was computed.

use cranelift_entity::SecondaryMap;
use playc_syntax::MathFunction;
use smallvec::SmallVec;

use crate::ir::{Arithmetic, Comparison, Graph, Kinds, LARGEST_SAFE, NodeId, Op};

/// These bound the search for one proof.
const LONGEST_CHAIN: u32 = 3;
const MOST_BOUNDS: usize = 4;
const LARGEST_OFFSET: f64 = u32::MAX as f64;

/// `base + offset` in exact arithmetic, where the base is an integer.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    base: NodeId,
    offset: i64,
}

impl Sum {
    /// `None` unless the node is an integer.
    pub fn of(graph: &Graph, node: NodeId) -> Option<Self> {
        let is_integer = |node: NodeId| {
            let stamp = &graph[node].stamp;
            stamp.is(Kinds::INTEGER | Kinds::MINUS_ZERO) && !stamp.is_empty() && !stamp.may_be_infinite()
        };
        let whole = is_integer(node).then(|| Self { base: graph.origin(node), offset: 0 })?;
        if let (Op::Arithmetic(Arithmetic::Add), &[base, offset]) = (graph[whole.base].op, graph.inputs(whole.base))
            && let Some(offset) =
                graph.as_number(offset).filter(|offset| offset.abs() <= LARGEST_OFFSET && offset.fract() == 0.0)
            && is_integer(base)
            && graph[node].stamp.is_integer_within(1.0 - LARGEST_SAFE, LARGEST_SAFE - 1.0)
        {
            return Some(Self { base: graph.origin(base), offset: offset as i64 });
        }
        Some(whole)
    }

    pub fn plus(self, offset: i64) -> Self {
        Self { offset: self.offset + offset, ..self }
    }

    /// Rounding to a double can lose only far beyond any length.
    fn span(self, graph: &Graph) -> Option<(f64, f64)> {
        let (low, high) = graph[self.base].stamp.span()?;
        let shift = |end: f64, beyond| if end.abs() < LARGEST_SAFE / 2.0 { end + self.offset as f64 } else { beyond };
        Some((shift(low, f64::NEG_INFINITY), shift(high, f64::INFINITY)))
    }
}

#[derive(Default)]
pub(super) struct Order {
    /// What tests have shown each node to be at most.
    bounds: SecondaryMap<NodeId, Vec<Sum>>,
}

impl Order {
    /// Returns the nodes that gained a bound, for [`Order::forget`].
    pub fn learn(&mut self, graph: &Graph, comparison: Comparison, operands: [NodeId; 2], holds: bool) -> Vec<NodeId> {
        let [Some(a), Some(b)] = operands.map(|node| Sum::of(graph, node)) else { return Vec::new() };
        let pairs = match (comparison, holds) {
            (Comparison::Less, true) => &[(a.plus(1), b)][..],
            (Comparison::Less, false) => &[(b, a)],
            (Comparison::LessEqual, true) => &[(a, b)],
            (Comparison::LessEqual, false) => &[(b.plus(1), a)],
            (Comparison::Equal, true) => &[(a, b), (b, a)],
            (Comparison::Equal, false) => &[],
        };
        pairs.iter().for_each(|(low, high)| self.bounds[low.base].push(high.plus(-low.offset)));
        pairs.iter().map(|(low, _)| low.base).collect()
    }

    pub fn forget(&mut self, node: NodeId) {
        self.bounds[node].pop();
    }

    pub fn decide(&self, graph: &Graph, comparison: Comparison, a: NodeId, b: NodeId) -> Option<bool> {
        let (a, b) = (Sum::of(graph, a)?, Sum::of(graph, b)?);
        let at_most = |low, high| self.proves(graph, low, high);
        let (holds, fails) = match comparison {
            Comparison::Less => (at_most(a.plus(1), b), at_most(b, a)),
            Comparison::LessEqual => (at_most(a, b), at_most(b.plus(1), a)),
            Comparison::Equal => (false, at_most(a.plus(1), b) || at_most(b.plus(1), a)),
        };
        (holds || fails).then_some(holds)
    }

    /// Whether `low <= high`.
    pub fn proves(&self, graph: &Graph, low: Sum, high: Sum) -> bool {
        self.search(graph, low, high, LONGEST_CHAIN)
    }

    fn search(&self, graph: &Graph, low: Sum, high: Sum, steps: u32) -> bool {
        if low.base == high.base {
            return low.offset <= high.offset;
        }
        let tested = self.bounds[low.base].iter().rev().take(MOST_BOUNDS).copied();
        low.span(graph).zip(high.span(graph)).is_some_and(|(low, high)| low.1 <= high.0)
            || steps > 0
                && tested
                    .chain(computed_bounds(graph, low.base))
                    .any(|bound| self.search(graph, bound.plus(low.offset), high, steps - 1))
    }
}

/// What an integer is at most, by the operation that made it.
fn computed_bounds(graph: &Graph, node: NodeId) -> SmallVec<[Sum; 2]> {
    let &[a, b] = graph.inputs(node) else { return SmallVec::new() };
    let at_least = |node: NodeId, least| graph[node].stamp.is_integer_within(least, LARGEST_SAFE);
    let sum = |node, usable: bool| Sum::of(graph, node).filter(|_| usable);
    let bounds = match graph[node].op {
        Op::Arithmetic(Arithmetic::Rem) => {
            [sum(b, at_least(b, 0.0)).map(|divisor| divisor.plus(-1)), sum(a, at_least(a, 0.0))]
        }
        Op::Arithmetic(Arithmetic::And) => [sum(a, at_least(a, 0.0)), sum(b, at_least(b, 0.0))],
        Op::Arithmetic(Arithmetic::Shr | Arithmetic::UShr) => [sum(a, at_least(a, 0.0)), None],
        Op::Arithmetic(Arithmetic::Sub) => [sum(a, at_least(b, 0.0)), None],
        Op::Math(MathFunction::Min) => [sum(a, true), sum(b, true)],
        // A counter that only falls is at most what it started with.
        Op::Phi => [sum(a, falls_from(graph, b, node)), None],
        _ => [None, None],
    };
    bounds.into_iter().flatten().collect()
}

fn falls_from(graph: &Graph, next: NodeId, counter: NodeId) -> bool {
    let next = graph.origin(next);
    graph[next].op == Op::Arithmetic(Arithmetic::Add)
        && graph.origin(graph.input(next, 0)) == counter
        && graph.as_number(graph.input(next, 1)).is_some_and(|step| step <= 0.0)
}
