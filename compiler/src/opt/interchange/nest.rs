//! Whether two loops form a perfect nest, and whether swapping them pays.

use rustc_hash::FxHashMap;

use crate::ir::{Arithmetic, Graph, Kinds, LoopId, Loops, NodeId, Op};
use crate::opt::induction::Counted;
use crate::tuning::thresholds;

thresholds! {
    "interchange":
    /// Bounds the work, and the code that a fallback adds.
    LONGEST_TURN = 100;
}

pub(super) struct Nest {
    pub outer: Counted,
    pub inner: Counted,
    pub outer_id: LoopId,
    /// All that runs from the outer header to the end of the inner body, in order.
    pub turn: Vec<NodeId>,
    pub totals: Vec<Total>,
    pub guesses: Vec<Guess>,
    /// Values from before the nest, and how large each may be: the first values of sums, and the outer bounds.
    pub small_values: Vec<(NodeId, f64)>,
}

/// The phis of a variable that both loops carry.
pub(super) struct Total {
    pub outer: NodeId,
    pub inner: NodeId,
}

/// That the input of a `Check` or a `ToNumber` is of these kinds, so that the node does nothing.
pub(super) struct Guess {
    pub node: NodeId,
    pub kinds: Kinds,
}

/// How a value changes with one counter.
#[derive(Clone, Copy, PartialEq)]
enum Stride {
    None,
    Unit,
    Far,
}

impl Nest {
    /// The nest of which this is the inner loop: two headers, a straight body, and a block before and after the inner loop.
    pub fn around(graph: &Graph, loops: &Loops, id: LoopId) -> Option<Self> {
        let outer_id = loops.all[id].parent.filter(|&parent| loops.all[parent].blocks.len() == 5)?;
        let (outer, inner) = (Counted::of(graph, loops, outer_id)?, Counted::of(graph, loops, id)?);
        let is_perfect = graph.successors(outer.body) == [inner.header]
            && graph.successors(inner.body) == [inner.header]
            && graph.successors(inner.exit) == [outer.header];
        let blocks = [outer.header, outer.body, inner.header, inner.body];
        let turn: Vec<NodeId> = blocks.into_iter().flat_map(|block| graph.body(block)).collect();
        (is_perfect && turn.len() <= LONGEST_TURN.get()).then_some(Self {
            outer,
            inner,
            outer_id,
            turn,
            totals: Vec::new(),
            guesses: Vec::new(),
            small_values: Vec::new(),
        })
    }

    pub fn needs_fallback(&self) -> bool {
        !self.guesses.is_empty() || !self.small_values.is_empty()
    }

    /// Whether more accesses would be sequential after a swap than are now.
    pub fn strides(&self, graph: &Graph) -> bool {
        let (by_outer, by_inner) = (self.accesses(graph, &self.outer), self.accesses(graph, &self.inner));
        let count = |pair| by_outer.iter().zip(&by_inner).filter(|&(&outer, &inner)| (outer, inner) == pair).count();
        count((Stride::Unit, Stride::Far)) > count((Stride::Far, Stride::Unit))
    }

    /// The stride of each access to an element.
    fn accesses(&self, graph: &Graph, counted: &Counted) -> Vec<Stride> {
        let own = if counted.step.abs() == 1.0 { Stride::Unit } else { Stride::Far };
        let mut strides = FxHashMap::from_iter([(counted.counter, own)]);
        let mut accesses = Vec::new();
        for &node in &self.turn {
            let inputs: Vec<Stride> =
                graph.inputs(node).iter().map(|input| *strides.get(input).unwrap_or(&Stride::None)).collect();
            let op = graph[node].op;
            if matches!(op, Op::LoadElement(_) | Op::StoreElement(_) | Op::LoadTyped(..) | Op::StoreTyped(..)) {
                accesses.push(if inputs[0] == Stride::None { inputs[1] } else { Stride::Far });
            }
            let keeps_stride =
                matches!(op, Op::Narrow | Op::Arithmetic(Arithmetic::Add | Arithmetic::Sub | Arithmetic::Or));
            let stride = match inputs.into_iter().filter(|&stride| stride != Stride::None).collect::<Vec<_>>()[..] {
                [] => Stride::None,
                [only] if keeps_stride => only,
                _ => Stride::Far,
            };
            strides.insert(node, stride);
        }
        accesses
    }
}
