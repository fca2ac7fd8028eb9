//! Analyses of control flow: block order, dominators and loops. Each is computed afresh after a change.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap, entity_impl};
use smallvec::SmallVec;

use super::{BlockId, Graph};

#[derive(Clone, Copy, Default)]
struct TreePlace {
    /// In reverse postorder, from 1. 0 for a block that cannot be reached.
    rank: u32,
    dominator: PackedOption<BlockId>,
    /// The blocks that this one dominates have preorder numbers from `entered` up to `entered + dominated`.
    entered: u32,
    dominated: u32,
}

/// The reachable blocks and their dominator tree.
pub struct Cfg {
    order: Vec<BlockId>,
    places: SecondaryMap<BlockId, TreePlace>,
}

impl Cfg {
    pub fn new(graph: &Graph) -> Self {
        let mut cfg = Self { order: reverse_postorder(graph), places: graph.block_table() };
        for (index, &block) in cfg.order.iter().enumerate() {
            cfg.places[block] = TreePlace { rank: index as u32 + 1, dominated: 1, ..TreePlace::default() };
        }
        let mut climbed_for = graph.block_table::<usize>();
        // The graph is reducible, so back edges change no dominator and one sweep is enough.
        for index in 1..cfg.order.len() {
            let block = cfg.order[index];
            if let &[only] = graph.predecessors(block) {
                cfg.places[block].dominator = only.into();
                continue;
            }
            let mut earlier = graph.predecessors(block).iter().copied().filter(|&from| cfg.precedes(from, block));
            let mut common = earlier.next().expect("a reachable block has an earlier predecessor");
            for mut from in earlier {
                // What was climbed for this merge lies below `common`, so a chain of tests is climbed only once.
                while from != common && climbed_for[from] != index {
                    let later = if cfg.rank(from) > cfg.rank(common) { &mut from } else { &mut common };
                    climbed_for[*later] = index;
                    *later = cfg.dominator(*later).expect("the entry comes first");
                }
            }
            cfg.places[block].dominator = common.into();
        }
        cfg.number_tree(graph);
        cfg
    }

    fn number_tree(&mut self, graph: &Graph) {
        for &block in self.order.iter().rev() {
            if let Some(parent) = self.places[block].dominator.expand() {
                self.places[parent].dominated += self.places[block].dominated;
            }
        }
        let mut given = graph.block_table::<u32>();
        for &block in &self.order {
            if let Some(parent) = self.places[block].dominator.expand() {
                self.places[block].entered = self.places[parent].entered + 1 + given[parent];
                given[parent] += self.places[block].dominated;
            }
        }
    }

    /// Reverse postorder: a block comes after all its predecessors but a back edge's.
    pub fn order(&self) -> &[BlockId] {
        &self.order
    }

    /// A preorder of the dominator tree in which, too, a block comes after all its predecessors but a back edge's.
    pub fn preorder(&self) -> Vec<BlockId> {
        let mut blocks = self.order.clone();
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

pub fn reverse_postorder(graph: &Graph) -> Vec<BlockId> {
    let mut order = Vec::with_capacity(graph.block_limit());
    let mut seen = EntitySet::with_capacity(graph.block_limit());
    let mut path = SmallVec::<[(BlockId, usize); 64]>::new();
    path.push((Graph::ENTRY, 0));
    while let Some((block, tried)) = path.last_mut() {
        // Last successor first, so that the first one ends up next in the order.
        match graph.successors(*block).iter().rev().nth(*tried) {
            Some(&successor) => {
                *tried += 1;
                if seen.insert(successor) {
                    path.push((successor, 0));
                }
            }
            None => order.extend(path.pop().map(|(block, _)| block)),
        }
    }
    order.reverse();
    order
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
        let (mut pending, mut blocks) = (Vec::new(), Vec::new());
        for &header in cfg.order().iter().filter(|&&block| cfg.is_loop_header(graph, block)) {
            let &[preheader, latch] = graph.predecessors(header) else { panic!("{header} needs two predecessors") };
            let (id, parent) = (loops.all.next_key(), loops.innermost(header));
            blocks.splice(.., [header]);
            loops.innermost[header] = id.into();
            pending.push(latch);
            while let Some(block) = pending.pop() {
                if cfg.is_reachable(block) && loops.innermost(block) != Some(id) {
                    loops.innermost[block] = id.into();
                    blocks.push(block);
                    pending.extend(graph.predecessors(block));
                }
            }
            blocks.sort_unstable_by_key(|&block| cfg.rank(block));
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
                blocks: blocks.clone(),
                is_innermost: true,
            });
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
