//! Finds where each member of a web is virtual, and whether replacing the web is sound and saves anything.

use std::sync::Arc;

use bitflags::bitflags;
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::web::{Access, Use, Web};
use crate::ir::{BlockId, Graph, Kinds, Loops, NodeId, Op};
use crate::tuning::{conditions, requires, thresholds};

conditions! {
    "scalar-replace":
    COPIED_TO_ONE_VARIABLE else "two variables take it at once";
    DEAD_AFTER_COPY else "it is still used after a variable has taken it";
    SHARED_DOES_NOT_ESCAPE else "it has two names, and escapes under one";
    SHARED_IS_NOT_WRITTEN else "it has two names, and is written under one";
    OUTSIDER_IS_PRIMITIVE else "it meets an object from elsewhere";
}

thresholds! {
    "scalar-replace":
    /// The uses of one web that may test at run time whether their object is real.
    MOST_TESTS = 32;
    /// The blocks that the live ranges of one round may cover, for each node of the function.
    EFFORT = 32;
}

bitflags! {
    /// What a member can be at some place.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Virtuality: u8 {
        const VIRTUAL = 1;
        const REAL = 2;
        /// Another value that came in through a phi and is no object, such as `null`.
        const PRIMITIVE = 4;
    }
}

pub struct Replacement {
    /// Its uses are in the order of the graph.
    pub web: Web,
    /// The state before each use.
    pub states: Vec<Virtuality>,
    /// The state that each member has without what is copied into it.
    initial: Vec<Virtuality>,
}

pub struct Planner<'a> {
    graph: &'a Graph,
    loops: Arc<Loops>,
    ranks: SecondaryMap<NodeId, u32>,
    effort: usize,
}

/// A member in a block.
type MemberAt = (usize, BlockId);

/// For the end of a block: the member that each phi of the next takes, and that phi's own member.
type PhiCopies = FxHashMap<MemberAt, Vec<usize>>;

/// The node before which a use happens. A phi uses its input at the end of the block that it comes from.
pub fn anchor(graph: &Graph, each: &Use) -> NodeId {
    match graph[each.node].op {
        Op::Phi => graph.terminator(graph.predecessors(graph.block_of(each.node))[each.index]),
        _ => each.node,
    }
}

impl<'a> Planner<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let cfg = graph.cfg();
        let mut ranks = graph.node_table();
        cfg.order().iter().flat_map(|&block| graph.nodes(block)).zip(0..).for_each(|(node, rank)| ranks[node] = rank);
        Self { graph, loops: graph.loops(), ranks, effort: EFFORT.get() * graph.size() }
    }

    pub fn plan(&mut self, mut web: Web) -> Option<Replacement> {
        let graph = self.graph;
        web.uses.sort_by_key(|each| self.ranks[anchor(graph, each)]);
        let mut plan = Replacement {
            states: vec![Virtuality::empty(); web.uses.len()],
            initial: vec![Virtuality::VIRTUAL; web.members.len()],
            web,
        };
        let copies = self.copies(&mut plan);
        let web = &plan.web;
        if web.members.len() == 1 && web.escapes().next().is_none() {
            plan.states.fill(Virtuality::VIRTUAL);
            return Some(plan);
        }
        if web.escapes().any(|escape| self.is_better_left(web, escape)) {
            return None;
        }
        let live = self.live_ranges(web, &copies)?;
        let stays_live = |&(member, block): &MemberAt| live.contains(&(member, graph.successors(block)[0]));
        let has_one_name = requires!(
            COPIED_TO_ONE_VARIABLE = copies.values().all(|phis| phis.len() == 1),
            DEAD_AFTER_COPY = !copies.keys().any(stays_live),
        );
        if !has_one_name && !self.tolerates_sharing(web) {
            return None;
        }
        let saves = self.propagate(&mut plan, &copies, &live);
        let tests = plan.states.iter().filter(|state| state.contains(Virtuality::VIRTUAL | Virtuality::REAL)).count();
        (saves && tests <= MOST_TESTS.get()).then_some(plan)
    }

    /// Also gives each phi the state of its inputs from outside the web.
    fn copies(&self, plan: &mut Replacement) -> PhiCopies {
        let (graph, mut copies) = (self.graph, PhiCopies::default());
        for (member, &phi) in plan.web.members.iter().enumerate().filter(|(_, member)| graph[**member].op == Op::Phi) {
            plan.initial[member] = Virtuality::empty();
            for (input, &from) in graph.inputs(phi).iter().zip(graph.predecessors(graph.block_of(phi))) {
                match plan.web.aliases.get(input) {
                    Some(&source) => copies.entry((source, from)).or_default().push(member),
                    None if requires!(OUTSIDER_IS_PRIMITIVE = !graph[*input].stamp.may_be(Kinds::OBJECT)) => {
                        plan.initial[member] |= Virtuality::PRIMITIVE;
                    }
                    None => plan.initial[member] |= Virtuality::REAL,
                }
            }
        }
        copies
    }

    /// An object that is lent to a call in a loop is better made once before the loop, where it can live in the frame.
    fn is_better_left(&self, web: &Web, escape: &Use) -> bool {
        let graph = self.graph;
        let around = self.loops.innermost(graph.block_of(anchor(graph, escape)));
        let is_inside =
            |id, member: NodeId| graph[member].op != Op::Phi && self.loops.contains(id, graph.block_of(member));
        let is_kept = matches!((graph[escape.node].op, escape.index), (Op::StoreGlobal(_), _) | (Op::Push, 1));
        !is_kept && around.is_some_and(|id| !web.members.iter().any(|&member| is_inside(id, member)))
    }

    /// Whether each use means the same when two members are copies of one object.
    fn tolerates_sharing(&self, web: &Web) -> bool {
        let graph = self.graph;
        // The allocation's own block comes before any copy.
        let is_early = |store: &Use| {
            let member = web.members[store.member];
            graph[member].op != Op::Phi && graph.block_of(member) == graph.block_of(store.node)
        };
        let mut stores = web.uses.iter().filter(|each| matches!(each.access, Access::Store(_)));
        requires!(SHARED_DOES_NOT_ESCAPE = web.escapes().next().is_none(), SHARED_IS_NOT_WRITTEN = stores.all(is_early))
    }

    /// The blocks at whose start each member is still needed.
    fn live_ranges(&mut self, web: &Web, copies: &PhiCopies) -> Option<FxHashSet<MemberAt>> {
        let graph = self.graph;
        let used = web.uses.iter().map(|each| (each.member, graph.block_of(anchor(graph, each))));
        let mut pending: Vec<MemberAt> = used.chain(copies.keys().copied()).collect();
        let mut live = FxHashSet::default();
        while let Some((member, block)) = pending.pop() {
            if block != graph.block_of(web.members[member]) && live.insert((member, block)) {
                self.effort = self.effort.checked_sub(1)?;
                pending.extend(graph.predecessors(block).iter().map(|&from| (member, from)));
            }
        }
        Some(live)
    }

    /// Fills in the states, and says whether an object can die without ever having been real.
    fn propagate(&self, plan: &mut Replacement, copies: &PhiCopies, live: &FxHashSet<MemberAt>) -> bool {
        let (graph, web) = (self.graph, &plan.web);
        let mut uses = FxHashMap::<MemberAt, Vec<usize>>::default();
        for (index, each) in web.uses.iter().enumerate() {
            uses.entry((each.member, graph.block_of(anchor(graph, each)))).or_default().push(index);
        }
        let home = |member: usize| (member, graph.block_of(web.members[member]));
        let mut pending: Vec<(MemberAt, Virtuality)> =
            (0..web.members.len()).map(|member| (home(member), plan.initial[member])).collect();
        let mut at_start = FxHashMap::<MemberAt, Virtuality>::default();
        let mut saves = web.escapes().next().is_none();
        while let Some((at @ (member, block), arriving)) = pending.pop() {
            let known = at_start.entry(at).or_default();
            if known.contains(arriving) {
                continue;
            }
            *known |= arriving;
            let mut state = *known;
            for &index in uses.get(&at).into_iter().flatten() {
                plan.states[index] = state;
                if web.uses[index].access == Access::Escape && state.contains(Virtuality::VIRTUAL) {
                    state = (state - Virtuality::VIRTUAL) | Virtuality::REAL;
                }
            }
            let before = pending.len();
            pending.extend(copies.get(&at).into_iter().flatten().map(|&phi| (home(phi), state)));
            let is_copied = pending.len() > before;
            let onward = graph.successors(block).iter().map(|&to| (member, to));
            pending.extend(onward.filter(|to| live.contains(to)).map(|to| (to, state)));
            saves |= state.contains(Virtuality::VIRTUAL) && !is_copied && self.dies_normally(at, live);
        }

        saves
    }

    /// Sparing an allocation only where an exception is thrown is not worth the code.
    fn dies_normally(&self, (member, block): MemberAt, live: &FxHashSet<MemberAt>) -> bool {
        let graph = self.graph;
        let ending = |block| graph[graph.terminator(block)].op;
        let ways = if ending(block) == Op::Attempt { &graph.successors(block)[..1] } else { graph.successors(block) };
        let is_normal = |to| !matches!(ending(to), Op::Throw | Op::Unreachable);
        ending(block) == Op::Return || ways.iter().any(|&to| !live.contains(&(member, to)) && is_normal(to))
    }
}
