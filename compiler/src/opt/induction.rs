//! Recognizes loops that count.

use crate::ir::{Arithmetic, BlockId, Comparison, Constant, Graph, Kinds, LoopId, Loops, NodeId, Op, fold};

/// `for (counter = start; counter < limit; counter += step)`, or the same with `<=`, `>` or `>=`, tested in the header.
#[derive(Clone, Copy)]
pub(super) struct Counted {
    pub header: BlockId,
    /// The header's successors.
    pub body: BlockId,
    pub exit: BlockId,
    /// An integer.
    pub counter: NodeId,
    /// Both come from before the loop.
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
        let step = step_of(graph, counter).filter(|_| graph.block_of(counter) == header)?;
        let rises = counter_is_first == goes_on_if;
        let is_counted = comparison != Comparison::Equal
            && goes_on_if != loops.contains(id, no)
            && (step > 0.0) == rises
            && !is_inside(limit)
            && graph[limit].stamp.is(if goes_on_if { Kinds::NUMBER } else { Kinds::NUMBER - Kinds::NAN })
            && graph[counter].stamp.is(Kinds::INTEGER);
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

    /// No run of the loop has more turns.
    pub fn most_turns(&self, graph: &Graph) -> f64 {
        let (low, high) = graph[self.counter].stamp.range().unwrap_or_default();
        let stalls = low.abs().max(high.abs()) >= crate::ir::LARGEST_SAFE;
        if stalls { f64::INFINITY } else { ((high - low) / self.step.abs()).ceil() }
    }
}

fn step_of(graph: &Graph, phi: NodeId) -> Option<f64> {
    let (Op::Phi, &[_, next]) = (graph[phi].op, graph.inputs(phi)) else { return None };
    let next = graph.origin(next);
    let (Op::Arithmetic(Arithmetic::Add), &[from, step]) = (graph[next].op, graph.inputs(next)) else { return None };
    graph.as_number(step).filter(|&step| graph.origin(from) == phi && step != 0.0 && step.fract() == 0.0)
}
