//! What is known of an array's length at an access.
//!
//! A length that was read earlier is still a lower bound as long as no array can have got shorter since. So the
//! function is cut into *epochs* at each node that may shorten one, and at each merge of different epochs.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::order::{Order, Sum};
use crate::ir::{BlockId, Bounds, Cfg, Graph, Kinds, Memory, Module, NodeId, Op};
use crate::tuning::{conditions, requires, thresholds};

conditions! {
    "conditions":
    INDEX_IS_INTEGER else "the index may not be an integer";
    INDEX_IS_NOT_NEGATIVE else "the index may be negative";
    INDEX_IS_BELOW_LENGTH else "no test shows the index to be below the length";
    INDEX_IS_NOT_THE_LENGTH else "the index may equal the length";
    READING_DOMINATES else "the length may not have been read on the way here";
    LENGTH_IS_CURRENT else "an array may have got shorter since the length was known";
    LOOP_SHORTENS_NOTHING else "an array may have got shorter in an earlier turn";
    WAYS_SHORTEN_NOTHING else "an array may have got shorter on one way into a merge";
}

thresholds! {
    "conditions":
    /// Only the latest readings of one array's length are tried.
    MOST_READINGS = 4;
}

pub(super) struct Lengths {
    epochs: SecondaryMap<NodeId, u32>,
    /// By the origin of the array.
    readings: FxHashMap<NodeId, Vec<NodeId>>,
}

impl Lengths {
    pub fn new(module: &Module, graph: &Graph, cfg: &Cfg) -> Self {
        let shortens = |node| module.effects(graph, node).writes.overlaps(Memory::SHORTENING);
        let mut lengths = Self { epochs: SecondaryMap::new(), readings: FxHashMap::default() };
        let is_checked = |node| {
            use Bounds::Checked;
            matches!(graph[node].op, Op::LoadElement(Checked) | Op::StoreElement(Checked) | Op::HasElement(Checked))
        };
        if !graph.all_nodes().any(is_checked) || !graph.all_nodes().any(shortens) {
            return lengths;
        }
        lengths.epochs = graph.node_table();
        let mut shortens_in_loop = SecondaryMap::<BlockId, bool>::new();
        for each in graph.loops().all.values() {
            shortens_in_loop[each.header] = each.blocks.iter().flat_map(|&block| graph.nodes(block)).any(shortens);
        }
        let mut fresh = 1..;
        for &block in cfg.order() {
            let earlier = graph.predecessors(block).iter().filter(|&&from| cfg.precedes(from, block));
            let mut incoming = earlier.map(|&from| lengths.epochs[graph.terminator(from)]);
            let mut epoch = incoming.next().filter(|&first| {
                requires!(
                    LOOP_SHORTENS_NOTHING = !shortens_in_loop[block],
                    WAYS_SHORTEN_NOTHING = incoming.all(|other| other == first),
                )
            });
            for node in graph.nodes(block) {
                epoch = epoch.filter(|_| !shortens(node)).or_else(|| fresh.next());
                lengths.epochs[node] = epoch.expect("fewer epochs than nodes");
            }
        }
        lengths
    }

    pub fn note(&mut self, graph: &Graph, reading: NodeId) {
        self.readings.entry(graph.origin(graph.input(reading, 0))).or_default().push(reading);
    }

    pub fn is_in_bounds(&self, graph: &Graph, cfg: &Cfg, order: &Order, access: NodeId) -> bool {
        let stamp = &graph[graph.input(access, 1)].stamp;
        let is_typed = matches!(graph[access].op, Op::LoadTyped(..) | Op::StoreTyped(..));
        let proofs = self.proofs(graph, cfg, order, access);
        let is_current = |&proof: &NodeId| is_typed || self.epochs[proof] == self.epochs[access];
        requires!(
            INDEX_IS_INTEGER = stamp.is(Kinds::INTEGER),
            INDEX_IS_NOT_NEGATIVE = stamp.span().is_some_and(|(low, _)| low >= 0.0),
            INDEX_IS_BELOW_LENGTH = !proofs.is_empty(),
            LENGTH_IS_CURRENT = proofs.is_empty() || proofs.iter().any(is_current),
        )
    }

    /// The allocation and the readings at which the array was longer than the index of an access.
    fn proofs(&self, graph: &Graph, cfg: &Cfg, order: &Order, access: NodeId) -> SmallVec<[NodeId; 2]> {
        let (array, index) = (graph.origin(graph.input(access, 0)), graph.input(access, 1));
        let sum = Sum::of(graph, index);
        let exceeds_index = |length| {
            sum.zip(Sum::of(graph, length)).is_some_and(|(index, length)| {
                order.proves(graph, index, length)
                    && requires!(INDEX_IS_NOT_THE_LENGTH = order.proves(graph, index.plus(1), length))
            })
        };
        let allocated_enough = match (graph[array].op, graph.inputs(array)) {
            (Op::NewArray(_), all) => graph[index].stamp.span().is_some_and(|(_, high)| high < all.len() as f64),
            (Op::NewSized(_), &[size]) => exceeds_index(size),
            _ => false,
        };
        let dominates = |reading| cfg.dominates(graph.block_of(reading), graph.block_of(access));
        let latest = self.readings.get(&array).into_iter().flatten().rev().take(MOST_READINGS.get()).copied();
        let readings = latest.filter(|&each| exceeds_index(each) && requires!(READING_DOMINATES = dominates(each)));
        allocated_enough.then_some(array).into_iter().chain(readings).collect()
    }
}
