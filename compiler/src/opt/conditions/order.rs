//! Proves that one integer is at most another, plus a constant, from tests and from how the first was computed.

use playc_syntax::MathFunction;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::{Arithmetic, Comparison, Graph, Kinds, LARGEST_SAFE, NodeId, Op};
use crate::tuning::{Condition, conditions, requires, thresholds};

conditions! {
    "conditions":
    TERM_IS_WHOLE else "a compared value may be fractional or NaN";
    OFFSET_IS_WHOLE else "the constant of a sum is fractional";
    SUM_IS_EXACT else "a sum may pass 2^53, and be rounded";
    BOUND_IS_EXACT else "a bound is so large that adding to it may round";
    DIVISOR_IS_NOT_NEGATIVE else "a remainder is not below a negative divisor";
    DIVIDEND_IS_NOT_NEGATIVE else "a remainder may be above a negative dividend";
    MASK_IS_NOT_NEGATIVE else "`&` may give more than a negative operand";
    SHIFTED_IS_NOT_NEGATIVE else "a shift makes a negative number greater";
    SUBTRAHEND_IS_NOT_NEGATIVE else "subtracting a negative number gives more";
    COUNTER_FEEDS_ITSELF else "the counter's next value is not a step from its last";
    COUNTER_ONLY_FALLS else "the counter rises";
}

// These bound the search for one proof.
thresholds! {
    "conditions":
    LONGEST_CHAIN = 3;
    MOST_BOUNDS = 4;
}

/// Keeps offsets far from overflowing.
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
            // An infinity orders like a huge integer, and nothing is ever added to one.
            !stamp.is_empty() && requires!(TERM_IS_WHOLE = stamp.is(Kinds::INTEGER | Kinds::MINUS_ZERO))
        };
        let whole = is_integer(node).then(|| Self { base: graph.origin(node), offset: 0 })?;
        if let (Op::Arithmetic(Arithmetic::Add), &[base, offset]) = (graph[whole.base].op, graph.inputs(whole.base))
            && let Some(offset) = graph.as_number(offset).filter(|offset| offset.abs() <= LARGEST_OFFSET)
            && is_integer(base)
            && requires!(
                OFFSET_IS_WHOLE = offset.fract() == 0.0,
                SUM_IS_EXACT = graph[node].stamp.is_integer_within(1.0 - LARGEST_SAFE, LARGEST_SAFE - 1.0),
            )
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
        let is_exact = |end: f64| requires!(BOUND_IS_EXACT = end.abs() < LARGEST_SAFE / 2.0);
        let shift = |end: f64, beyond| if is_exact(end) { end + self.offset as f64 } else { beyond };
        Some((shift(low, f64::NEG_INFINITY), shift(high, f64::INFINITY)))
    }
}

#[derive(Default)]
pub(super) struct Order {
    /// What tests have shown each node to be at most.
    bounds: FxHashMap<NodeId, SmallVec<[Sum; 2]>>,
}

impl Order {
    /// Returns the nodes that gained a bound, for [`Order::forget`].
    pub fn learn(
        &mut self,
        graph: &Graph,
        comparison: Comparison,
        operands: [NodeId; 2],
        holds: bool,
    ) -> SmallVec<[NodeId; 2]> {
        let [Some(a), Some(b)] = operands.map(|node| Sum::of(graph, node)) else { return SmallVec::new() };
        let pairs = match (comparison, holds) {
            (Comparison::Less, true) => &[(a.plus(1), b)][..],
            (Comparison::Less, false) => &[(b, a)],
            (Comparison::LessEqual, true) => &[(a, b)],
            (Comparison::LessEqual, false) => &[(b.plus(1), a)],
            (Comparison::Equal, true) => &[(a, b), (b, a)],
            (Comparison::Equal, false) => &[],
        };
        pairs.iter().for_each(|(low, high)| self.bounds.entry(low.base).or_default().push(high.plus(-low.offset)));
        pairs.iter().map(|(low, _)| low.base).collect()
    }

    pub fn forget(&mut self, node: NodeId) {
        self.bounds.get_mut(&node).and_then(SmallVec::pop);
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
        self.search(graph, low, high, LONGEST_CHAIN.get())
    }

    fn search(&self, graph: &Graph, low: Sum, high: Sum, steps: usize) -> bool {
        if low.base == high.base {
            return low.offset <= high.offset;
        }
        let tested =
            self.bounds.get(&low.base).map_or(&[][..], |bounds| bounds).iter().rev().take(MOST_BOUNDS.get()).copied();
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
    let sum = |node| Sum::of(graph, node);
    // `bound`, provided that `operand` is not negative.
    let given = |bound, condition: &'static Condition, operand: NodeId| {
        sum(bound).filter(|_| condition.holds(graph[operand].stamp.is_integer_within(0.0, LARGEST_SAFE)))
    };
    let bounds = match graph[node].op {
        Op::Arithmetic(Arithmetic::Rem) => [
            given(b, &DIVISOR_IS_NOT_NEGATIVE, b).map(|divisor| divisor.plus(-1)),
            given(a, &DIVIDEND_IS_NOT_NEGATIVE, a),
        ],
        Op::Arithmetic(Arithmetic::And) => [a, b].map(|mask| given(mask, &MASK_IS_NOT_NEGATIVE, mask)),
        Op::Arithmetic(Arithmetic::Shr | Arithmetic::UShr) => [given(a, &SHIFTED_IS_NOT_NEGATIVE, a), None],
        Op::Arithmetic(Arithmetic::Sub) => [given(a, &SUBTRAHEND_IS_NOT_NEGATIVE, b), None],
        Op::Math(MathFunction::Min) => [sum(a), sum(b)],
        // A counter that only falls is at most what it started with.
        Op::Phi => [sum(a).filter(|_| falls_from(graph, b, node)), None],
        _ => [None, None],
    };
    bounds.into_iter().flatten().collect()
}

fn falls_from(graph: &Graph, next: NodeId, counter: NodeId) -> bool {
    let next = graph.origin(next);
    let (Op::Arithmetic(Arithmetic::Add), &[from, step]) = (graph[next].op, graph.inputs(next)) else { return false };
    graph.as_number(step).is_some_and(|step| {
        requires!(COUNTER_FEEDS_ITSELF = graph.origin(from) == counter, COUNTER_ONLY_FALLS = step <= 0.0)
    })
}
