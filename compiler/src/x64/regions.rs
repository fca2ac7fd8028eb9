//! Cuts a huge function into regions, whose registers are allocated one region at a time.
//!
//! That bounds the allocator's memory, and keeps its tables in the cache. No cut goes through a loop, so control never
//! comes back to a region that it has left. `homes` then keeps in the frame all that passes from one to another.

use std::ops::Range;

use cranelift_entity::{EntityRef, SecondaryMap};

use super::code::{Code, CodeBlock};
use super::prune::{Predecessors, reachable_predecessors};
use crate::tuning::thresholds;

thresholds! {
    "x64":
    /// A region ends at the first chance after this many bundles.
    pub REGION_BUNDLES = 10_000;
}

pub struct Regions {
    /// The reachable blocks. Each comes after all its predecessors but a back edge's.
    pub order: Vec<CodeBlock>,
    /// Each block's index in the order.
    pub indices: SecondaryMap<CodeBlock, usize>,
    pub predecessors: Predecessors,
    /// The index at which each region begins.
    starts: Vec<usize>,
}

impl Regions {
    pub fn new(code: &Code) -> Self {
        let predecessors = reachable_predecessors(code);
        let is_reachable = |&block: &CodeBlock| block.index() == 0 || !predecessors[block].is_empty();
        let mut order: Vec<CodeBlock> = code.blocks.keys().filter(is_reachable).collect();
        order.sort_by_key(|&block| code.blocks[block].placement.rank);
        let mut indices = SecondaryMap::with_capacity(code.blocks.len());
        order.iter().enumerate().for_each(|(index, &block)| indices[block] = index);

        let (mut starts, mut bundles, mut last_latch, most) = (vec![0], 0, 0, REGION_BUNDLES.get());
        for (index, &block) in order.iter().enumerate() {
            if bundles >= most && last_latch < index {
                starts.push(index);
                bundles = 0;
            }
            bundles += code.blocks[block].bundles.len();
            last_latch = predecessors[block].iter().map(|&from| indices[from]).fold(last_latch, usize::max);
        }
        Self { order, indices, predecessors, starts }
    }

    /// The indices of the blocks of each region.
    pub fn all(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.starts[1..].iter().copied().chain([self.order.len()]);
        self.starts.iter().zip(ends).map(|(&start, end)| start..end)
    }
}
