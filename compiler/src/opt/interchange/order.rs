//! Whether the order of a nest's turns can matter.

use playc_syntax::MathFunction;

use super::nest::{Guess, Nest, Total};
use crate::ir::{Arithmetic, Bounds, Graph, Kinds, LARGEST_SAFE, Loops, MAX_LENGTH, NodeId, Op};
use crate::opt::alias::{Aliases, Location};
use crate::opt::induction::Counted;
use crate::tuning::{conditions, requires};

conditions! {
    "interchange":
    IS_RECTANGULAR else "the inner loop's bounds change with the outer loop";
    COUNTER_ENDS_WITH_LOOP else "a counter is used after the loops";
    TURN_HAS_NO_EFFECT else "the body may throw, or has an effect whose order matters";
    TOTAL_IS_ONLY_CARRIED else "the outer loop resets or reads what the inner one adds up";
    OUTER_LOOP_CARRIES_NO_MORE else "the outer loop does more than run the inner one";
    PARTIAL_TOTAL_IS_UNSEEN else "a turn looks at the total so far";
    TOTAL_MAY_STAND_FIRST else "the total is the right operand of an operation that does not commute";
    STEP_IGNORES_ORDER else "a value depends on the order of the turns";
    STEPS_ARE_ALIKE else "a total goes through different operations";
    TERMS_ARE_WHOLE else "a term may have a fraction, so that the sum is rounded";
    SUM_STARTS_WHOLE else "the sum may start with a fraction";
    SUM_STARTS_SMALL else "the sum may start so large that it is rounded";
    SUM_STAYS_EXACT else "the sum may grow so large that it is rounded";
    WRAPPED_TERM_IS_WHOLE else "a term of the sum may have a fraction";
    WRAPPED_TERM_IS_SMALL else "a term of the sum may be huge";
    WRAPPED_TERM_IS_NOT_NAN else "a term of the sum may be NaN";
    STORING_NEEDS_NO_GUESS else "the body stores, and may throw or meet `undefined`";
    GUESS_IS_SOON_TESTED else "the outer loop may turn for ever before the turn in which the old nest throws";
    HAS_ONE_STORE else "one store may overwrite another's element";
    ARRAY_IS_INVARIANT else "turns may store to different arrays";
    TURN_OWNS_ITS_ELEMENT else "two turns may store to one element";
    ROWS_DO_NOT_OVERLAP else "a row may be longer than the step between rows";
    READS_NO_OTHER_ELEMENT else "one turn may read an element that another stores";
    INDEX_IS_NO_NAMED_KEY else "an index may be so large that its order of insertion shows";
}

/// So many of these still add up exactly.
const LARGEST_WRAPPED_TERM: f64 = (1u64 << 46) as f64;

/// A failed guess wastes all the turns before it, and the swap multiplies those by the length of the outer loop.
const LARGEST_GUESSING_BOUND: f64 = (1 << 20) as f64;

/// An operation that a total goes through, and its other operand.
type TotalStep = (Op, NodeId);

impl Nest {
    /// Fills in the totals and the guesses.
    pub fn prove(&mut self, graph: &Graph, loops: &Loops, aliases: Aliases) -> bool {
        let outer_id = self.outer_id;
        let is_inside = |node| loops.contains(outer_id, graph.block_of(node));
        let used_later = |node| !graph.users(node).into_iter().all(is_inside);
        if !requires!(
            IS_RECTANGULAR = !is_inside(self.inner.start) && !is_inside(self.inner.limit),
            COUNTER_ENDS_WITH_LOOP = !graph.body(self.outer.header).chain([self.outer.counter]).any(used_later),
        ) {
            return false;
        }
        let mut stores = Vec::new();
        for node in self.turn.iter().copied().chain(graph.body(self.inner.exit)) {
            let (op, in_body) = (graph[node].op, graph.block_of(node) == self.inner.body);
            let only_computes = op.is_pure() || op == Op::Narrow || Location::read_by(graph, node).is_some();
            match op {
                Op::Check(objection) if in_body => self.guesses.push(Guess { node, kinds: objection.accepts() }),
                Op::StoreElement(_) | Op::StoreTyped(..) if in_body => stores.push(node),
                _ if requires!(TURN_HAS_NO_EFFECT = only_computes) => {}
                _ => return false,
            }
        }
        let commutes = self.prove_totals(graph, is_inside) && self.stores_commute(graph, aliases, &stores);
        if commutes && !self.guesses.is_empty() {
            let is_small =
                |bound| size(graph, bound) <= LARGEST_GUESSING_BOUND && !graph[bound].stamp.may_be(Kinds::NAN);
            let bounds = [self.outer.start, self.outer.limit].into_iter();
            let large = bounds.filter(|&bound| !requires!(GUESS_IS_SOON_TESTED = is_small(bound)));
            self.small_values.extend(large.map(|bound| (bound, LARGEST_GUESSING_BOUND)));
        }
        commutes
    }

    fn prove_totals(&mut self, graph: &Graph, is_inside: impl Fn(NodeId) -> bool) -> bool {
        let counter = self.inner.counter;
        for inner in graph.phis(self.inner.header).filter(|&phi| phi != counter) {
            let total = Total { outer: graph.input(inner, 0), inner };
            let is_carried = graph[total.outer].op == Op::Phi
                && graph.block_of(total.outer) == self.outer.header
                && graph.input(total.outer, 1) == inner;
            let users_inside = graph.users(total.outer).into_iter().filter(|&user| is_inside(user));
            if !requires!(TOTAL_IS_ONLY_CARRIED = is_carried && users_inside.eq([inner]))
                || !self.prove_reduction(graph, &total)
            {
                return false;
            }
            self.totals.push(total);
        }
        requires!(OUTER_LOOP_CARRIES_NO_MORE = graph.phis(self.outer.header).count() == self.totals.len() + 1)
    }

    fn prove_reduction(&mut self, graph: &Graph, total: &Total) -> bool {
        let is_sum = |steps: &[TotalStep]| {
            steps.iter().all(|(op, _)| matches!(op, Op::Arithmetic(Arithmetic::Add | Arithmetic::Sub)))
        };
        let Some(steps) = self.steps_of(graph, total) else { return false };
        match &steps[..] {
            _ if is_sum(&steps) => self.prove_exact_sum(graph, total, &steps),
            [terms @ .., (Op::Arithmetic(Arithmetic::Or | Arithmetic::UShr), zero)]
                if !terms.is_empty() && is_sum(terms) && graph.as_number(*zero) == Some(0.0) =>
            {
                self.prove_wrapped_sum(graph, total, terms)
            }
            _ => requires!(
                STEP_IGNORES_ORDER = ignores_order(steps[0].0),
                STEPS_ARE_ALIKE = steps.iter().all(|(op, _)| *op == steps[0].0),
            ),
        }
    }

    /// Follows a total through one turn. Nothing else may see it on the way.
    fn steps_of(&self, graph: &Graph, total: &Total) -> Option<Vec<TotalStep>> {
        let (mut steps, mut value) = (Vec::new(), total.inner);
        while value != graph.input(total.inner, 1) {
            let users: Vec<NodeId> = graph.users(value).into_iter().filter(|&user| user != total.outer).collect();
            let user = *users.first().filter(|&&user| graph.block_of(user) == self.inner.body)?;
            requires!(PARTIAL_TOTAL_IS_UNSEEN = users.len() == 1).then_some(())?;
            let op = graph[user].op;
            match *graph.inputs(user) {
                [_] if op == Op::Narrow => {}
                [a, b] if a == value && b != value => steps.push((op, b)),
                [a, b] if a != b && requires!(TOTAL_MAY_STAND_FIRST = op.is_commutative()) => steps.push((op, a)),
                _ => return None,
            }
            value = user;
        }
        requires!(PARTIAL_TOTAL_IS_UNSEEN = graph.use_count(value) == 1).then_some(steps)
    }

    /// Integers add up in any order while no partial sum is rounded. NaN, once there, stays.
    fn prove_exact_sum(&mut self, graph: &Graph, total: &Total, terms: &[TotalStep]) -> bool {
        let turns = self.outer.most_turns(graph) * self.inner.most_turns(graph);
        let each_turn: f64 = terms.iter().map(|&(_, term)| size(graph, term)).sum();
        let (first, room) = (graph.input(total.outer, 0), LARGEST_SAFE - 1.0 - turns * each_turn);
        if room > 0.0 && !requires!(SUM_STARTS_SMALL = size(graph, first) <= room) {
            self.small_values.push((first, room));
        }
        requires!(
            TERMS_ARE_WHOLE = terms.iter().all(|&(_, term)| is_whole(graph, term)),
            SUM_STARTS_WHOLE = graph[first].stamp.is(Kinds::NUMBER - Kinds::FRACTION),
            SUM_STAYS_EXACT = room > 0.0,
        )
    }

    /// Integers add up in any order modulo 2^32. But NaN would set the sum back to 0.
    fn prove_wrapped_sum(&mut self, graph: &Graph, total: &Total, terms: &[TotalStep]) -> bool {
        terms.iter().map(|&(_, term)| term).chain([total.inner]).all(|term| {
            let is_number = !graph[term].stamp.may_be(Kinds::NAN);
            let is_guessed = !is_number
                && graph[term].op == Op::ToNumber
                && self.turn.contains(&term)
                && !graph[graph.input(term, 0)].stamp.may_be(Kinds::NAN);
            self.guesses.extend(is_guessed.then_some(Guess { node: term, kinds: Kinds::NUMBER }));
            requires!(
                WRAPPED_TERM_IS_WHOLE = is_whole(graph, term),
                WRAPPED_TERM_IS_SMALL = size(graph, term) <= LARGEST_WRAPPED_TERM,
                WRAPPED_TERM_IS_NOT_NAN = is_number || is_guessed,
            )
        })
    }

    /// Whether each turn stores to another element of one array, and loads none that another turn stores.
    fn stores_commute(&self, graph: &Graph, aliases: Aliases, stores: &[NodeId]) -> bool {
        let Some(&store) = stores.first() else { return true };
        let written = Location::written_by(graph, store).expect("a store");
        let mut reads = self.turn.iter().filter_map(|&node| Location::read_by(graph, node));
        requires!(
            STORING_NEEDS_NO_GUESS = self.guesses.is_empty(),
            HAS_ONE_STORE = stores.len() == 1,
            ARRAY_IS_INVARIANT = written.object.is_some_and(|array| !self.turn.contains(&array)),
            TURN_OWNS_ITS_ELEMENT = self.is_cell_number(graph, graph.input(store, 1)),
            READS_NO_OTHER_ELEMENT = reads.all(|read| read == written || !aliases.overwrites(graph, store, read)),
            INDEX_IS_NO_NAMED_KEY = !may_add_named_key(graph, store),
        )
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
                (None, None) => return false,
            };
        step > 0.0
            && within(index, LARGEST_SAFE - 1.0)
            && requires!(ROWS_DO_NOT_OVERLAP = is_wide_enough && within(start, LARGEST_SAFE))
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

fn is_whole(graph: &Graph, node: NodeId) -> bool {
    !graph[node].stamp.may_be(Kinds::FRACTION)
}

fn size(graph: &Graph, node: NodeId) -> f64 {
    let (low, high) = graph[node].stamp.span().unwrap_or_default();
    low.abs().max(high.abs())
}
