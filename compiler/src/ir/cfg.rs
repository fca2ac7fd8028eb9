//! Analyses of control flow: block order, dominators and loops. A graph keeps each until one of its edges changes.

use std::sync::{Arc, OnceLock};

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};

use super::{BlockId, Graph};

#[derive(Clone, Default)]
pub(super) struct FlowAnalyses {
    order: OnceLock<Arc<[BlockId]>>,
    cfg: OnceLock<Arc<Cfg>>,
    loops: OnceLock<Arc<Loops>>,
}

impl FlowAnalyses {
    #[inline]
    pub fn forget(&mut self) {
        // The others rest on the order.
        if self.order.get().is_some() {
            *self = Self::default();
        }
    }
}

impl std::fmt::Debug for FlowAnalyses {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("FlowAnalyses").finish_non_exhaustive()
    }
}

/// What these give is of the graph as it is now, and a pass may hold it while it makes changes.
impl Graph {
    /// The reachable blocks. Each comes after all its predecessors but a back edge's.
    pub fn reverse_postorder(&self) -> Arc<[BlockId]> {
        self.flow.order.get_or_init(|| reverse_postorder(self)).clone()
    }

    pub fn cfg(&self) -> Arc<Cfg> {
        self.flow.cfg.get_or_init(|| Cfg::in_order(self, self.reverse_postorder()).into()).clone()
    }

    pub fn loops(&self) -> Arc<Loops> {
        self.flow.loops.get_or_init(|| Loops::new(self, &self.cfg()).into()).clone()
    }
}

#[derive(Clone, Copy, Default)]
struct TreePlace {
    /// In reverse postorder, from 1. 0 for a block that cannot be reached.
    rank: u32,
    dominator: PackedOption<BlockId>,
    /// The blocks that this one dominates have preorder numbers from `entered` up to `entered + dominated`.
    entered: u32,
    dominated: u32,
}

/// The same while the tree is being found, when blocks go by their ranks.
#[derive(Clone, Copy, Default)]
struct RankedPlace {
    dominator: usize,
    /// The last merge whose search came past.
    climbed_for: usize,
    /// How many others it dominates, and the preorder number for the next of its children.
    below: u32,
    next_number: u32,
}

/// The reachable blocks and their dominator tree.
pub struct Cfg {
    order: Arc<[BlockId]>,
    places: SecondaryMap<BlockId, TreePlace>,
}

impl Cfg {
    /// Relies on nothing that the graph has kept. A pass asks [`Graph::cfg`].
    pub fn new(graph: &Graph) -> Self {
        Self::in_order(graph, reverse_postorder(graph))
    }

    fn in_order(graph: &Graph, order: Arc<[BlockId]>) -> Self {
        let mut places = graph.block_table::<TreePlace>();
        order.iter().zip(1..).for_each(|(&block, rank)| places[block].rank = rank);
        let mut tree = vec![RankedPlace::default(); order.len() + 1];
        // The graph is reducible, so back edges change no dominator and one sweep is enough.
        for (&block, rank) in order.iter().zip(1..).skip(1) {
            let ways = graph.predecessors(block).iter().map(|&from| places[from].rank as usize);
            let mut earlier = ways.filter(|from| (1..rank).contains(from));
            let mut common = earlier.next().expect("a reachable block has an earlier predecessor");
            for mut from in earlier {
                // What was climbed for this merge lies below `common`, so a chain of tests is climbed only once.
                while from != common && tree[from].climbed_for != rank {
                    let later = if from > common { &mut from } else { &mut common };
                    tree[*later].climbed_for = rank;
                    *later = tree[*later].dominator;
                }
            }
            tree[rank].dominator = common;
        }
        for rank in (1..tree.len()).rev() {
            let RankedPlace { dominator, below, .. } = tree[rank];
            tree[dominator].below += below + 1;
        }
        for (&block, rank) in order.iter().zip(1..) {
            let RankedPlace { dominator, below, .. } = tree[rank];
            let entered = tree[dominator].next_number;
            tree[dominator].next_number += below + 1;
            tree[rank].next_number = entered + 1;
            let dominator = dominator.checked_sub(1).map(|index| order[index]).into();
            places[block] = TreePlace { rank: rank as u32, dominator, entered, dominated: below + 1 };
        }
        Self { order, places }
    }

    /// Reverse postorder: a block comes after all its predecessors but a back edge's.
    pub fn order(&self) -> &[BlockId] {
        &self.order
    }

    /// A preorder of the dominator tree in which, too, a block comes after all its predecessors but a back edge's.
    pub fn preorder(&self) -> Vec<BlockId> {
        let mut blocks = self.order.to_vec();
        self.order.iter().for_each(|&block| blocks[self.places[block].entered as usize] = block);
        blocks
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.rank(block) != 0
    }

    /// Its place in [`Cfg::order`], from 1.
    pub fn rank(&self, block: BlockId) -> u32 {
        self.places[block].rank
    }

    /// Whether both are reachable and `first` is earlier in the order.
    pub fn precedes(&self, first: BlockId, second: BlockId) -> bool {
        self.is_reachable(first) && self.rank(first) < self.rank(second)
    }

    pub fn dominator(&self, block: BlockId) -> Option<BlockId> {
        self.places[block].dominator.expand()
    }

    /// A block dominates itself.
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        let (above, below) = (self.places[above], self.places[below]);
        (above.entered..above.entered + above.dominated).contains(&below.entered)
    }

    pub fn is_loop_header(&self, graph: &Graph, block: BlockId) -> bool {
        graph.predecessors(block).iter().any(|&from| self.rank(from) >= self.rank(block))
    }
}

fn reverse_postorder(graph: &Graph) -> Arc<[BlockId]> {
    let count = graph.block_limit();
    let (mut order, mut first, mut seen) = (vec![Graph::ENTRY; count], count, vec![false; count]);
    let mut path = Vec::with_capacity(count);
    let (mut block, mut untried) = (Graph::ENTRY, graph.successors(Graph::ENTRY));
    loop {
        // Last successor first, so that the first one ends up next in the order.
        if let Some(&successor) = untried.split_off_last() {
            if !std::mem::replace(&mut seen[successor.index()], true) {
                path.push((block, untried));
                (block, untried) = (successor, graph.successors(successor));
            }
            continue;
        }
        first -= 1;
        order[first] = block;
        let Some(above) = path.pop() else { return order[first..].into() };
        (block, untried) = above;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LoopId(u32);
entity_impl!(LoopId, "loop");

pub struct Loop {
    pub header: BlockId,
    /// The header's predecessors. Each ends in a `Jump`.
    pub preheader: BlockId,
    pub latch: BlockId,
    pub parent: Option<LoopId>,
    /// 1 for an outermost loop.
    pub depth: u32,
    /// In reverse postorder, those of inner loops included.
    pub blocks: Vec<BlockId>,
    pub is_innermost: bool,
}

pub struct Loops {
    /// A loop comes before those inside it.
    pub all: PrimaryMap<LoopId, Loop>,
    innermost: SecondaryMap<BlockId, PackedOption<LoopId>>,
}

impl Loops {
    pub fn new(graph: &Graph, cfg: &Cfg) -> Self {
        let mut loops = Self { all: PrimaryMap::new(), innermost: graph.block_table() };
        let mut pending = Vec::new();
        for &header in cfg.order().iter().filter(|&&block| cfg.is_loop_header(graph, block)) {
            let &[preheader, latch] = graph.predecessors(header) else { panic!("{header} needs two predecessors") };
            let (id, parent) = (loops.all.next_key(), loops.innermost(header));
            loops.innermost[header] = id.into();
            pending.push(latch);
            let mut size = 1;
            while let Some(block) = pending.pop() {
                if cfg.is_reachable(block) && loops.innermost(block) != Some(id) {
                    loops.innermost[block] = id.into();
                    size += 1;
                    pending.extend(graph.predecessors(block));
                }
            }
            let depth = parent.map_or(1, |parent| {
                loops.all[parent].is_innermost = false;
                loops.all[parent].depth + 1
            });
            loops.all.push(Loop {
                header,
                preheader,
                latch,
                parent,
                depth,
                blocks: Vec::with_capacity(size),
                is_innermost: true,
            });
        }
        for &block in cfg.order() {
            let mut around = loops.innermost(block);
            while let Some(id) = around {
                loops.all[id].blocks.push(block);
                around = loops.all[id].parent;
            }
        }
        loops
    }

    pub fn innermost(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block].expand()
    }

    pub fn depth(&self, block: BlockId) -> u32 {
        self.innermost(block).map_or(0, |id| self.all[id].depth)
    }

    pub fn contains(&self, outer: LoopId, block: BlockId) -> bool {
        std::iter::successors(self.innermost(block), |&id| self.all[id].parent).any(|id| id == outer)
    }
}
