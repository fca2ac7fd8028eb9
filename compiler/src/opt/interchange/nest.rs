//! Whether two loops form a perfect nest, whether swapping them pays, and whether their order matters.

use playc_syntax::MathFunction;
use rustc_hash::FxHashMap;

use crate::ir::{Arithmetic, Bounds, Graph, Kinds, LARGEST_SAFE, LoopId, Loops, MAX_LENGTH, Module, NodeId, Op};
use crate::opt::alias::{Aliases, Location};
use crate::opt::induction::Counted;

/// Bounds the work, and the code that a fallback adds.
const LONGEST_TURN: usize = 100;
/// So many of these still add up exactly.
const LARGEST_WRAPPED_TERM: f64 = (1u64 << 46) as f64;

pub(super) struct Nest {
    pub outer: Counted,
    pub inner: Counted,
    outer_id: LoopId,
    /// All that runs from the outer header to the end of the inner body, in order.
    pub turn: Vec<NodeId>,
    pub totals: Vec<Total>,
    pub guesses: Vec<Guess>,
    /// The first values of sums that are exact only if they start no larger than this.
    pub small_starts: Vec<(NodeId, f64)>,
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

type Verdict = Result<(), &'static str>;

impl Nest {
    /// The nest of which this is the inner loop: two headers, a straight body, and a block before and after the inner loop.
    pub fn around(graph: &Graph, loops: &Loops, id: LoopId) -> Option<Self> {
        let outer_id = loops.all[id].parent.filter(|&parent| loops.all[parent].blocks.len() == 5)?;
        let (outer, inner) = (Counted::of(graph, loops, outer_id)?, Counted::of(graph, loops, id)?);
        let is_perfect = graph.successors(outer.body) == [inner.header]
            && graph.successors(inner.body) == [inner.header]
            && graph.successors(inner.exit) == [outer.header];
        let is_rectangular =
            [inner.start, inner.limit].iter().all(|&end| !loops.contains(outer_id, graph.block_of(end)));
        let blocks = [outer.header, outer.body, inner.header, inner.body];
        let turn: Vec<NodeId> = blocks.into_iter().flat_map(|block| graph.body(block)).collect();
        (is_perfect && is_rectangular && turn.len() <= LONGEST_TURN).then_some(Self {
            outer,
            inner,
            outer_id,
            turn,
            totals: Vec::new(),
            guesses: Vec::new(),
            small_starts: Vec::new(),
        })
    }

    pub fn needs_fallback(&self) -> bool {
        !self.guesses.is_empty() || !self.small_starts.is_empty()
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

    /// Fills in the totals and the guesses.
    pub fn prove(&mut self, module: &Module, graph: &Graph, loops: &Loops, aliases: Aliases) -> Verdict {
        let used_later =
            |node| graph.users(node).iter().any(|&user| !loops.contains(self.outer_id, graph.block_of(user)));
        if graph.body(self.outer.header).chain([self.outer.counter]).any(used_later) {
            return Err("a counter is used after the loops");
        }
        let (outer_id, mut stores) = (self.outer_id, Vec::new());
        for node in self.turn.iter().copied().chain(graph.body(self.inner.exit)) {
            let (op, in_body) = (graph[node].op, graph.block_of(node) == self.inner.body);
            match op {
                Op::Check(fault) if in_body => self.guesses.push(Guess { node, kinds: fault.accepts() }),
                Op::StoreElement(_) | Op::StoreTyped(..) if in_body => stores.push(node),
                _ if op.is_pure() || op == Op::Narrow || Location::read_by(graph, node).is_some() => {}
                _ if module.effects(graph, node).throws => return Err("the body may throw"),
                _ => return Err("the body has an effect whose order matters"),
            }
        }
        let counter = self.inner.counter;
        for inner in graph.phis(self.inner.header).filter(|&phi| phi != counter) {
            let outer = graph.input(inner, 0);
            let users_inside =
                graph.users(outer).into_iter().filter(|&user| loops.contains(outer_id, graph.block_of(user)));
            let is_carried = graph[outer].op == Op::Phi
                && graph.block_of(outer) == self.outer.header
                && graph.input(outer, 1) == inner;
            if !is_carried || !users_inside.eq([inner]) {
                return Err("the outer loop does more than run the inner one");
            }
            let total = Total { outer, inner };
            self.prove_reduction(graph, &total)?;
            self.totals.push(total);
        }
        if graph.phis(self.outer.header).count() != self.totals.len() + 1 {
            return Err("the outer loop does more than run the inner one");
        }
        match stores[..] {
            [] => Ok(()),
            _ if !self.guesses.is_empty() => Err("the body stores, and may throw or meet `undefined`"),
            [store] if may_add_named_key(graph, store) => {
                Err("an index may be so large that its order of insertion shows")
            }
            [store] if self.owns_its_element(graph, aliases, store) => Ok(()),
            _ => Err("one turn may touch an element that another stores"),
        }
    }

    /// Follows a total through one turn. Nothing else may see it on the way.
    fn prove_reduction(&mut self, graph: &Graph, total: &Total) -> Verdict {
        const NO_REDUCTION: &str = "a value depends on the order of the turns";
        let mut steps = Vec::new();
        let mut value = total.inner;
        while value != graph.input(total.inner, 1) {
            let users: Vec<NodeId> = graph.users(value).into_iter().filter(|&user| user != total.outer).collect();
            let [user] = users[..] else { return Err(NO_REDUCTION) };
            let op = graph[user].op;
            match *graph.inputs(user) {
                _ if graph.block_of(user) != self.inner.body => return Err(NO_REDUCTION),
                [_] if op == Op::Narrow => {}
                [a, b] if a == value && b != value => steps.push((op, b)),
                [a, b] if a != b && op.is_commutative() => steps.push((op, a)),
                _ => return Err(NO_REDUCTION),
            }
            value = user;
        }
        let is_sum = |steps: &[(Op, NodeId)]| {
            steps.iter().all(|(op, _)| matches!(op, Op::Arithmetic(Arithmetic::Add | Arithmetic::Sub)))
        };
        match &steps[..] {
            _ if graph.use_count(value) != 1 => Err(NO_REDUCTION),
            [(op, _), ..] if ignores_order(*op) && steps.iter().all(|(other, _)| other == op) => Ok(()),
            _ if is_sum(&steps) => self.prove_exact_sum(graph, total, &steps),
            [terms @ .., (Op::Arithmetic(Arithmetic::Or | Arithmetic::UShr), zero)]
                if is_sum(terms) && graph.as_number(*zero) == Some(0.0) =>
            {
                self.prove_wrapped_sum(graph, total, terms)
            }
            _ => Err(NO_REDUCTION),
        }
    }

    /// Integers add up in any order while no partial sum is rounded. NaN, once there, stays.
    fn prove_exact_sum(&mut self, graph: &Graph, total: &Total, terms: &[(Op, NodeId)]) -> Verdict {
        let turns = self.outer.most_turns(graph) * self.inner.most_turns(graph);
        let each_turn: f64 = terms.iter().map(|&(_, term)| integer_size(graph, term)).sum();
        let (first, room) = (graph.input(total.outer, 0), LARGEST_SAFE - 1.0 - turns * each_turn);
        if !(room > 0.0 && graph[first].stamp.is(Kinds::NUMBER - Kinds::FRACTION)) {
            return Err("the sum may be rounded, which depends on the order");
        }
        if integer_size(graph, first) > room {
            self.small_starts.push((first, room));
        }
        Ok(())
    }

    /// Integers add up in any order modulo 2^32. But NaN would set the sum back to 0.
    fn prove_wrapped_sum(&mut self, graph: &Graph, total: &Total, terms: &[(Op, NodeId)]) -> Verdict {
        for term in terms.iter().map(|&(_, term)| term).chain([total.inner]) {
            if integer_size(graph, term) > LARGEST_WRAPPED_TERM {
                return Err("a term of the sum may be fractional or huge");
            }
            if graph[term].stamp.may_be(Kinds::NAN) {
                let converts = graph[term].op == Op::ToNumber && self.turn.contains(&term);
                if !converts || graph[graph.input(term, 0)].stamp.may_be(Kinds::NAN) {
                    return Err("a term of the sum may be NaN");
                }
                self.guesses.push(Guess { node: term, kinds: Kinds::NUMBER });
            }
        }
        Ok(())
    }

    /// Whether each turn stores to another element of one array, and loads none that another turn stores.
    fn owns_its_element(&self, graph: &Graph, aliases: Aliases, store: NodeId) -> bool {
        let written = Location::written_by(graph, store).expect("a store");
        let mut reads = self.turn.iter().filter_map(|&node| Location::read_by(graph, node));
        written.object.is_some_and(|array| !self.turn.contains(&array))
            && self.is_cell_number(graph, graph.input(store, 1))
            && reads.all(|read| read == written || !aliases.overwrites(graph, store, read))
    }

    /// Whether it is `inner * width + outer`, exactly, with `outer` from 0 up to `width`.
    fn is_cell_number(&self, graph: &Graph, index: NodeId) -> bool {
        let parts = |node, op| match *graph.inputs(graph.origin(node)) {
            [a, b] if graph[graph.origin(node)].op == Op::Arithmetic(op) => Some([a, b].map(|part| graph.origin(part))),
            _ => None,
        };
        let beside = |parts: Option<[NodeId; 2]>, known| {
            parts.and_then(|[a, b]| (a == known).then_some(b).or((b == known).then_some(a)))
        };
        let Some(row) = beside(parts(index, Arithmetic::Add), self.outer.counter) else { return false };
        let within = |node: NodeId, high| graph[node].stamp.is_integer_within(0.0, high);
        let Counted { limit, start, step, .. } = self.outer;
        let fits = |width: f64| within(limit, if self.outer.stops_at_limit() { width } else { width - 1.0 });
        let is_wide_enough =
            match (beside(parts(row, Arithmetic::Mul), self.inner.counter), parts(row, Arithmetic::Shl)) {
                (Some(width), _) => {
                    graph.as_number(width).map_or(width == graph.origin(limit) && self.outer.stops_at_limit(), fits)
                }
                (None, Some([counter, count])) => {
                    let width = graph
                        .as_number(count)
                        .filter(|count| (0.0..31.0).contains(count) && count.fract() == 0.0)
                        .map(f64::exp2);
                    counter == self.inner.counter
                        && width.is_some_and(|width| fits(width) && within(counter, f64::from(i32::MAX) / width))
                }
                (None, None) => false,
            };
        is_wide_enough && step > 0.0 && within(start, LARGEST_SAFE) && within(index, LARGEST_SAFE - 1.0)
    }
}

/// An array lists what is stored past its last possible index in the order of the stores, like any named property.
fn may_add_named_key(graph: &Graph, store: NodeId) -> bool {
    let index = &graph[graph.input(store, 1)].stamp;
    graph[store].op == Op::StoreElement(Bounds::Checked) && index.span().is_some_and(|(_, high)| high >= MAX_LENGTH)
}

fn ignores_order(op: Op) -> bool {
    matches!(
        op,
        Op::Arithmetic(Arithmetic::And | Arithmetic::Or | Arithmetic::Xor)
            | Op::Math(MathFunction::Min | MathFunction::Max)
    )
}

/// The largest size of an operand that is an integer or NaN. Infinite if it may be a fraction.
fn integer_size(graph: &Graph, node: NodeId) -> f64 {
    let stamp = &graph[node].stamp;
    let (low, high) = stamp.span().unwrap_or_default();
    if stamp.may_be(Kinds::FRACTION) { f64::INFINITY } else { low.abs().max(high.abs()) }
}
