//! What is known of an array's length at an access.
//!
//! A length that was read earlier is still a lower bound as long as no array can have got shorter since. So the
//! function is cut into *epochs* at each node that may shorten one, and at each merge of different epochs.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::order::{Order, Sum};
use crate::ir::{BlockId, Cfg, Graph, Kinds, Loops, Memory, Module, NodeId, Op};

/// Only the latest readings of one array's length are tried.
const MOST_READINGS: usize = 4;

pub(super) struct Lengths {
    epochs: SecondaryMap<NodeId, u32>,
    /// By the origin of the array.
    readings: FxHashMap<NodeId, Vec<NodeId>>,
}

impl Lengths {
    pub fn new(module: &Module, graph: &Graph, cfg: &Cfg) -> Self {
        let shortens = |node| module.effects(graph, node).writes.overlaps(Memory::SHORTENING);
        let mut lengths = Self { epochs: SecondaryMap::new(), readings: FxHashMap::default() };
        if !graph.all_nodes().any(shortens) {
            return lengths;
        }
        let mut shortens_in_loop = SecondaryMap::<BlockId, bool>::new();
        for each in Loops::new(graph, cfg).all.values() {
            shortens_in_loop[each.header] = each.blocks.iter().flat_map(|&block| graph.nodes(block)).any(shortens);
        }
        let mut fresh = 1..;
        for &block in cfg.order() {
            let earlier = graph.predecessors(block).iter().filter(|&&from| cfg.precedes(from, block));
            let mut incoming = earlier.map(|&from| lengths.epochs[graph.terminator(from)]);
            let kept =
                incoming.next().filter(|&first| !shortens_in_loop[block] && incoming.all(|other| other == first));
            let mut epoch = kept;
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

    /// Shows that an access is in bounds, or says what is in doubt.
    pub fn prove(&self, graph: &Graph, cfg: &Cfg, order: &Order, access: NodeId) -> Result<(), &'static str> {
        let (array, index) = (graph.origin(graph.input(access, 0)), graph.input(access, 1));
        let stamp = &graph[index].stamp;
        let sum =
            Sum::of(graph, index).filter(|_| stamp.is(Kinds::INTEGER)).ok_or("the index may not be an integer")?;
        let (low, high) = stamp.range().expect("an integer");
        if low < 0.0 {
            return Err("the index may be negative");
        }
        let is_below = |length| Sum::of(graph, length).is_some_and(|length| order.proves(graph, sum.plus(1), length));
        let is_typed = matches!(graph[access].op, Op::LoadTyped(..) | Op::StoreTyped(..));
        let dominates = |&&reading: &&NodeId| cfg.dominates(graph.block_of(reading), graph.block_of(access));
        let readings = self.readings.get(&array).into_iter().flatten().rev().take(MOST_READINGS).filter(dominates);
        let allocated_enough = match graph[array].op {
            Op::NewArray(_) => high < graph.inputs(array).len() as f64,
            Op::NewSized(_) => is_below(graph.input(array, 0)),
            _ => false,
        };
        let mut proofs = allocated_enough
            .then_some(array)
            .into_iter()
            .chain(readings.copied().filter(|&each| is_below(each)))
            .peekable();
        proofs.peek().ok_or("no test shows the index to be below the length")?;
        let current = proofs.any(|proof| is_typed || self.epochs[proof] == self.epochs[access]);
        current.then_some(()).ok_or("an array may have got shorter since the length was known")
    }
}
