//! Pairs each `Lock` with its `Unlock`s. Other passes copy and merge both, so a region can have several of each.

use cranelift_entity::SecondaryMap;

use crate::ir::{BlockId, Graph, NodeId, Op};

#[derive(Default)]
pub struct Region {
    pub locks: Vec<NodeId>,
    pub unlocks: Vec<NodeId>,
    /// The region that is open around it.
    pub outer: Option<usize>,
    /// `parallel` runs its tasks in order while a lock is held, so the lock can be observed.
    pub may_start_tasks: bool,
    /// The region that it became part of where their paths met.
    merged_into: Option<usize>,
}

/// An outer region comes before those inside it. Merged ones are left empty. `None` if the locks do not nest.
pub fn regions(graph: &Graph, may_start_tasks: impl Fn(NodeId) -> bool) -> Option<Vec<Region>> {
    let mut regions: Vec<Region> = Vec::new();
    // The innermost open region at the start of each block that was reached.
    let mut open_at = SecondaryMap::<BlockId, Option<Option<usize>>>::new();
    for &block in graph.reverse_postorder().iter() {
        let mut open = *open_at[block].get_or_insert(None);
        for node in graph.nodes(block) {
            open = open.map(|index| leader(&regions, index));
            match (graph[node].op, open) {
                (Op::Lock, outer) => {
                    open = Some(regions.len());
                    regions.push(Region { locks: vec![node], outer, ..Region::default() });
                }
                (Op::Unlock, _) => {
                    regions[open?].unlocks.push(node);
                    open = regions[open?].outer;
                }
                (Op::Return | Op::Throw, Some(_)) => return None,
                (_, Some(index)) => regions[index].may_start_tasks |= may_start_tasks(node),
                (_, None) => {}
            }
        }
        for &successor in graph.successors(block) {
            merge(&mut regions, *open_at[successor].get_or_insert(open), open)?;
        }
    }
    for index in (0..regions.len()).rev() {
        regions[index].outer = regions[index].outer.map(|outer| leader(&regions, outer));
        if let Some(outer) = regions[index].outer {
            regions[outer].may_start_tasks |= regions[index].may_start_tasks;
        }
    }
    Some(regions)
}

fn leader(regions: &[Region], index: usize) -> usize {
    std::iter::successors(Some(index), |&index| regions[index].merged_into).last().unwrap_or(index)
}

fn merge(regions: &mut [Region], mut first: Option<usize>, mut second: Option<usize>) -> Option<()> {
    while first.is_some() || second.is_some() {
        let pair = [first?, second?].map(|index| leader(regions, index));
        let (kept, gone) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
        if kept == gone {
            break;
        }
        let region = std::mem::replace(&mut regions[gone], Region { merged_into: Some(kept), ..Region::default() });
        regions[kept].locks.extend(region.locks);
        regions[kept].unlocks.extend(region.unlocks);
        regions[kept].may_start_tasks |= region.may_start_tasks;
        (first, second) = (regions[kept].outer, region.outer);
    }
    Some(())
}
