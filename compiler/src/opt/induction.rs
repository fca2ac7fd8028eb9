//! Recognizes loops that count.

use crate::ir::{
    Arithmetic, BlockId, Comparison, Constant, Graph, Kinds, LARGEST_SAFE, LoopId, Loops, NodeId, Op, fold,
};
use crate::tuning::{conditions, requires};

conditions! {
    "induction":
    TEST_LEAVES_LOOP else "the test at its top does not leave it";
    TEST_IS_ORDERING else "it tests for equality, and a counter can step over its limit";
    COUNTER_FEEDS_ITSELF else "the counter's next value is not a step from its last";
    COUNTER_IS_INTEGER else "the counter may be fractional, NaN or -0";
    STEP_IS_WHOLE else "the step is fractional";
    STEPS_TOWARDS_LIMIT else "the counter moves away from its limit";
    LIMIT_IS_INVARIANT else "the limit may change in the loop";
    LIMIT_IS_NUMBER else "only a test in the loop shows that the limit is a number";
    COUNTER_DOES_NOT_STALL else "the counter may pass 2^53, where a step can be lost";
}

/// `for (counter = start; counter < limit; counter += step)`, or the same with `<=`, `>` or `>=`, tested in the header.
#[derive(Clone, Copy)]
pub(super) struct Counted {
    pub header: BlockId,
    /// The header's successors.
    pub body: BlockId,
    pub exit: BlockId,
    /// An integer.
    pub counter: NodeId,
    /// Both come from before the loop. The limit may be infinite or NaN, so the loop need not end.
    pub start: NodeId,
    pub limit: NodeId,
    /// An integer that leads towards the limit.
    pub step: f64,
    comparison: Comparison,
    /// Whether the loop goes on when the comparison holds, or when it fails.
    goes_on_if: bool,
    counter_is_first: bool,
}

impl Counted {
    pub fn of(graph: &Graph, loops: &Loops, id: LoopId) -> Option<Self> {
        let header = loops.all[id].header;
        let branch = Some(graph.terminator(header)).filter(|&exit| graph[exit].op == Op::Branch)?;
        let &[yes, no] = graph.successors(header) else { return None };
        let (goes_on_if, test) = (loops.contains(id, yes), graph.input(branch, 0));
        let (Op::Compare(comparison), &[a, b]) = (graph[test].op, graph.inputs(test)) else { return None };
        let is_inside = |node| loops.contains(id, graph.block_of(node));
        let counter_is_first = is_inside(graph.origin(a));
        let (counter, limit) = if counter_is_first { (a, b) } else { (b, a) };
        let (counter, limit) = (graph.origin(counter), if is_inside(limit) { graph.origin(limit) } else { limit });
        let (stepped, step) = step_of(graph, counter).filter(|_| graph.block_of(counter) == header)?;
        let rises = counter_is_first == goes_on_if;
        let is_counted = requires!(
            TEST_LEAVES_LOOP = goes_on_if != loops.contains(id, no),
            TEST_IS_ORDERING = comparison != Comparison::Equal,
            COUNTER_FEEDS_ITSELF = stepped == counter,
            COUNTER_IS_INTEGER = graph[counter].stamp.is(Kinds::INTEGER),
            STEP_IS_WHOLE = step.fract() == 0.0,
            STEPS_TOWARDS_LIMIT = if rises { step > 0.0 } else { step < 0.0 },
            LIMIT_IS_INVARIANT = !is_inside(limit),
            LIMIT_IS_NUMBER = graph[limit].stamp.is(Kinds::NUMBER),
        );
        let (body, exit) = if goes_on_if { (yes, no) } else { (no, yes) };
        let start = graph.input(counter, 0);
        is_counted.then_some(Self {
            header,
            body,
            exit,
            counter,
            start,
            limit,
            step,
            comparison,
            goes_on_if,
            counter_is_first,
        })
    }

    /// Appends the test of whether the loop would go on with this value of its counter.
    pub fn append_test(&self, graph: &mut Graph, block: BlockId, value: NodeId) -> NodeId {
        let position = graph[graph.terminator(self.header)].position;
        let operands = if self.counter_is_first { [value, self.limit] } else { [self.limit, value] };
        let test = graph.append(block, Op::Compare(self.comparison), &operands, position);
        if self.goes_on_if { test } else { graph.append(block, Op::Not, &[test], position) }
    }

    /// Appends `value` plus this many steps.
    pub fn append_steps(&self, graph: &mut Graph, block: BlockId, value: NodeId, steps: usize) -> NodeId {
        let distance = graph.number(self.step * steps as f64);
        graph.append(block, Op::Arithmetic(Arithmetic::Add), &[value, distance], graph[self.counter].position)
    }

    /// Whether the limit itself is a value at which the loop stops.
    pub fn stops_at_limit(&self) -> bool {
        (self.comparison == Comparison::Less) == self.goes_on_if
    }

    /// How often the header's test lets it go on, if that is a constant up to `most`.
    pub fn turns(&self, graph: &Graph, most: usize) -> Option<usize> {
        let (start, limit) = (graph.as_number(self.start)?, graph.as_constant(self.limit)?);
        let stops = |value| {
            let value = &Constant::Number(value);
            let operands = if self.counter_is_first { [value, limit] } else { [limit, value] };
            fold(Op::Compare(self.comparison), &operands) == Some(Constant::Boolean(!self.goes_on_if))
        };
        std::iter::successors(Some(start), |value| Some(value + self.step)).take(most + 1).position(stops)
    }

    /// Whether some turns take the counter no further than the sum of their steps does. A step of one that leads out
    /// past 2^53 is lost sooner or later, but on the way in it can round to two.
    pub fn never_outruns_its_steps(&self, graph: &Graph) -> bool {
        let (low, high) = graph[self.counter].stamp.range().unwrap_or_default();
        self.step == 1.0 && low >= -LARGEST_SAFE || self.step == -1.0 && high <= LARGEST_SAFE
    }

    /// No run of the loop has more turns.
    pub fn most_turns(&self, graph: &Graph) -> f64 {
        let (low, high) = graph[self.counter].stamp.range().unwrap_or_default();
        let moves = requires!(COUNTER_DOES_NOT_STALL = low.abs().max(high.abs()) < LARGEST_SAFE);
        if moves { ((high - low) / self.step.abs()).ceil() } else { f64::INFINITY }
    }
}

/// The value and the constant whose sum is the next value of a loop's phi.
fn step_of(graph: &Graph, phi: NodeId) -> Option<(NodeId, f64)> {
    let (Op::Phi, &[_, next]) = (graph[phi].op, graph.inputs(phi)) else { return None };
    let next = graph.origin(next);
    let (Op::Arithmetic(Arithmetic::Add), &[from, step]) = (graph[next].op, graph.inputs(next)) else { return None };
    Some((graph.origin(from), graph.as_number(step)?))
}
