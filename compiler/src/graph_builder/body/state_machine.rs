//! Makes a graph return at some of its edges, and go on from there when it is next called.
//!
//! ```text
//! v1 = Add a, 1                    entry:  Branch (LoadField .point) < 1 ? start : resume
//! -- cut --                 =>     start:  v1 = Add a, 1; StoreField .v1 v1; StoreField .point 1; Return
//! Print v1                         resume: Print (LoadField .v1)
//! ```
//!
//! A loop that is cut on every way round is no loop any more, and is entered in the middle. Any other is entered through
//! its header, which keeps the graph reducible. A value that no longer dominates a use goes through the frame; once the
//! function is inlined, `scalar-replace` makes it a value again.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{BlockId, Cfg, Comparison, Constant, FieldId, Graph, Loop, LoopId, Loops, NodeId, Op, Presence, Stamp};

/// A jump to a block that has no other way in.
#[derive(Clone, Copy)]
pub struct Cut {
    pub from: BlockId,
    pub to: BlockId,
}

/// Where a run may start.
struct ResumePoint<'r> {
    number: usize,
    block: BlockId,
    /// The loops whose headers lie on the way there, from the outside in.
    route: &'r [LoopId],
}

/// `start` is the end of the entry, which every run passes. The frame's field `point` says where to go on from there.
pub fn cut_graph(graph: &mut Graph, frame: NodeId, point: FieldId, start: Cut, cuts: Vec<Cut>) {
    let loops = graph.loops();
    let remaining = remaining_loops(graph, &loops, &cuts);
    let route_to = |block| {
        let mut route: Vec<LoopId> = loops_around(&loops, block).filter(|&id| remaining.contains(&id)).collect();
        route.reverse();
        route
    };
    let mut routed: Vec<(Vec<LoopId>, Cut)> =
        [start].into_iter().chain(cuts).map(|cut| (route_to(cut.to), cut)).collect();
    // The points within one loop get numbers in a row, and the start stays first.
    routed.sort_by(|(first, _), (second, _)| first.cmp(second));

    let mut points = Vec::new();
    for (number, (route, Cut { from, to })) in routed.iter().enumerate() {
        graph.reopen(*from);
        points.push(ResumePoint { number, block: *to, route });
        if number > 0 {
            let (number, nothing) = (graph.number(number as f64), graph.constant(Constant::Undefined));
            graph.append(*from, Op::StoreField(point, Presence::Sure), &[frame, number], Default::default());
            graph.terminate(*from, Op::Return, &[nothing], &[], Default::default());
        }
    }
    let point = graph.append(start.from, Op::LoadField(point, Presence::Sure), &[frame], Default::default());
    graph[point].stamp = Stamp::integers(0.0, (points.len() - 1) as f64);
    Dispatcher { graph, loops: &loops, point }.dispatch(start.from, &points, 0);
}

fn loops_around(loops: &Loops, block: BlockId) -> impl Iterator<Item = LoopId> {
    std::iter::successors(loops.innermost(block), |&id| loops.all[id].parent)
}

/// The loops with a cut that control can still go round, and those around them: entering an inner header opens new ways.
fn remaining_loops(graph: &Graph, loops: &Loops, cuts: &[Cut]) -> FxHashSet<LoopId> {
    let behind_cuts: FxHashSet<BlockId> = cuts.iter().map(|cut| cut.to).collect();
    let with_cuts: FxHashSet<LoopId> = cuts.iter().flat_map(|cut| loops_around(loops, cut.to)).collect();
    let goes_round = |&id: &LoopId| {
        let mut reached: FxHashSet<BlockId> = [loops.all[id].header].into_iter().collect();
        for &block in loops.all[id].blocks.iter().filter(|&&block| !behind_cuts.contains(&block)) {
            if graph.predecessors(block).iter().any(|&from| reached.contains(&from)) {
                reached.insert(block);
            }
        }
        reached.contains(&loops.all[id].latch)
    };
    with_cuts.into_iter().filter(goes_round).flat_map(|id| loops_around(loops, loops.all[id].header)).collect()
}

struct Dispatcher<'a> {
    graph: &'a mut Graph,
    loops: &'a Loops,
    point: NodeId,
}

impl Dispatcher<'_> {
    /// Leads from an open block, behind `depth` headers, to the one of these points whose number was stored.
    fn dispatch(&mut self, from: BlockId, points: &[ResumePoint], depth: usize) {
        let share_a_header =
            |a: &ResumePoint, b: &ResumePoint| a.route.get(depth).is_some_and(|id| b.route.get(depth) == Some(id));
        let ways: Vec<&[ResumePoint]> = points.chunk_by(share_a_header).collect();
        if ways.len() > 1 {
            let (low, high) = points.split_at(ways[..ways.len() / 2].iter().map(|way| way.len()).sum());
            let bound = self.graph.number(high[0].number as f64);
            let is_low =
                self.graph.append(from, Op::Compare(Comparison::Less), &[self.point, bound], Default::default());
            let sides = [self.graph.add_block(), self.graph.add_block()];
            self.graph.terminate(from, Op::Branch, &[is_low], &sides, Default::default());
            self.dispatch(sides[0], low, depth);
            self.dispatch(sides[1], high, depth);
        } else if let Some(&id) = points[0].route.get(depth) {
            let inside = self.enter_loop(from, &self.loops.all[id]);
            self.dispatch(inside, points, depth + 1);
        } else {
            self.graph.jump(from, points[0].block);
        }
    }

    /// Makes `from` a second way to the loop's entry. Gives the open block where that way leaves the header.
    fn enter_loop(&mut self, from: BlockId, &Loop { header, .. }: &Loop) -> BlockId {
        let graph = &mut *self.graph;
        let way_in = graph.predecessors(header)[0];
        let gate = graph.split_before(graph.terminator(way_in));
        [way_in, from].into_iter().for_each(|each| graph.jump(each, gate));
        let turn = graph.split_before(graph.top(header));
        let [unset, no, yes] =
            [Constant::Unset, Constant::Boolean(false), Constant::Boolean(true)].map(|it| graph.constant(it));
        let phis: Vec<NodeId> = graph.phis(header).collect();
        for &phi in &phis {
            // Only a real turn uses the phi, and has set it.
            let value = graph.insert_before(graph.top(turn), Op::Narrow, &[unset]);
            graph.replace_uses(phi, value);
            graph.set_input(value, 0, phi);
            graph[value].stamp = graph[phi].stamp.clone();
            graph[phi].stamp = graph[phi].stamp.union(&graph[unset].stamp);
        }
        for phi in phis {
            let first = graph.add_phi(gate, &[graph.input(phi, 0), unset]);
            graph.set_input(phi, 0, first);
        }
        let is_resuming = graph.add_phi(gate, &[no, yes]);
        let (is_resuming, inside) = (graph.add_phi(header, &[is_resuming, no]), graph.add_block());
        graph.terminate(header, Op::Branch, &[is_resuming], &[inside, turn], Default::default());
        inside
    }
}

/// Stores each value that a later run uses where it is made, and loads it where it is used.
///
/// A load serves all that it dominates. The first run to make the value gets there without passing any load of it, so
/// no path from a load to such a use makes the value anew.
pub fn keep_in_frame(graph: &mut Graph, frame: NodeId, new_field: impl FnMut(NodeId) -> FieldId) {
    let cfg = graph.cfg();
    let mut keeper =
        Keeper { graph, cfg: &cfg, frame, new_field, fields: FxHashMap::default(), loads: SecondaryMap::new() };
    for block in cfg.preorder() {
        let graph = &*keeper.graph;
        let mut uses = Vec::new();
        for node in graph.nodes(block).filter(|&node| graph[node].op != Op::Phi) {
            uses.extend((0..graph.inputs(node).len()).map(|index| (node, index, node)));
        }
        for &next in graph.successors(block) {
            uses.extend(graph.phis(next).map(|phi| (phi, graph.edge_index(block, next), graph.terminator(block))));
        }
        for (user, index, anchor) in uses {
            let value = keeper.value_before(anchor, keeper.graph.input(user, index));
            keeper.graph.set_input(user, index, value);
        }
    }
}

struct Keeper<'a, F> {
    graph: &'a mut Graph,
    cfg: &'a Cfg,
    frame: NodeId,
    new_field: F,
    fields: FxHashMap<NodeId, FieldId>,
    /// The latest load of each value. In preorder, no other can dominate what comes next.
    loads: SecondaryMap<NodeId, Option<NodeId>>,
}

impl<F: FnMut(NodeId) -> FieldId> Keeper<'_, F> {
    fn value_before(&mut self, anchor: NodeId, value: NodeId) -> NodeId {
        let is_available = |&each: &NodeId| self.cfg.dominates(self.graph.block_of(each), self.graph.block_of(anchor));
        if let Some(available) = [value].into_iter().chain(self.loads[value]).find(is_available) {
            return available;
        }
        let field = self.field_of(value);
        let load = self.graph.insert_before(anchor, Op::LoadField(field, Presence::Sure), &[self.frame]);
        self.graph[load].stamp = self.graph[value].stamp.clone();
        self.loads[value] = Some(load);
        load
    }

    fn field_of(&mut self, value: NodeId) -> FieldId {
        *self.fields.entry(value).or_insert_with(|| {
            let (graph, field) = (&mut *self.graph, (self.new_field)(value));
            let after = match graph.handler(value) {
                Some(_) => graph.top(graph.successors(graph.block_of(value))[0]),
                None if graph[value].op == Op::Phi => graph.top(graph.block_of(value)),
                None => graph.next(value).expect("a terminator follows"),
            };
            graph.insert_before(after, Op::StoreField(field, Presence::Sure), &[self.frame, value]);
            field
        })
    }
}
