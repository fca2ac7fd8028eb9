//! What a pass did to a graph. Nodes and blocks keep their ids for life, so the ids match them up.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::snapshot::{BlockView, ExitView, RowId, Rows, Snapshot};

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum NodeChange {
    Added,
    Removed,
    Rewritten { was: RowId },
    Moved { from: u32 },
}

/// The graph after a pass, with what the pass removed put back where it stood.
#[derive(Default)]
pub struct StepComparison {
    /// A removed block comes after the others, and hangs from one block that led to it.
    pub blocks: Vec<BlockView>,
    /// By node.
    pub changes: BTreeMap<u32, NodeChange>,
}

/// The block and the row of each node.
type NodePlaces = FxHashMap<u32, (u32, RowId)>;

impl StepComparison {
    pub fn new(before: &Snapshot, after: &Snapshot, rows: &Rows) -> Self {
        let mut comparison = Self { blocks: after.0.clone(), changes: BTreeMap::new() };
        if !before.0.is_empty() && !after.0.is_empty() {
            let places = places(after, rows);
            comparison.changes = changes(before, after, &places, rows);
            let homes = comparison.find_homes(before, &places, rows);
            comparison.put_back_rows(before, &homes, &places, rows);
        }
        comparison
    }

    /// Gives each former block the index of the one that shows its removed rows: itself, the block that it was merged
    /// into, or a new one that stands for it.
    fn find_homes(&mut self, before: &Snapshot, places: &NodePlaces, rows: &Rows) -> Vec<usize> {
        let indices: FxHashMap<u32, usize> =
            self.blocks.iter().zip(0..).map(|(block, index)| (block.id, index)).collect();
        let mut ways_in = FxHashMap::<u32, (usize, &'static str)>::default();
        let mut homes = Vec::new();
        for block in &before.0 {
            let merged_into = || block.rows.iter().find_map(|&row| indices.get(&places.get(&rows[row].node)?.0));
            let home = indices.get(&block.id).or_else(merged_into).copied().unwrap_or_else(|| {
                // The entry is never removed, and reverse postorder puts a way into any other block before it.
                let (parent, way) = ways_in[&block.id];
                self.blocks[parent].exits.push(ExitView { to: block.id, way });
                self.blocks.push(BlockView { id: block.id, rows: Vec::new(), exits: Vec::new() });
                self.blocks.len() - 1
            });
            block.exits.iter().for_each(|exit| _ = ways_in.entry(exit.to).or_insert((home, exit.way)));
            homes.push(home);
        }
        homes
    }

    /// A removed row goes before the next row that stayed in its home, or else before the terminator.
    fn put_back_rows(&mut self, before: &Snapshot, homes: &[usize], places: &NodePlaces, rows: &Rows) {
        let mut waiting = vec![Vec::new(); self.blocks.len()];
        let mut anchored = FxHashMap::<u32, Vec<RowId>>::default();
        for (block, &home) in before.0.iter().zip(homes) {
            for &row in &block.rows {
                match places.get(&rows[row].node) {
                    None => waiting[home].push(row),
                    Some(&(now, _)) if now == self.blocks[home].id => {
                        anchored.insert(rows[row].node, std::mem::take(&mut waiting[home]));
                    }
                    Some(_) => {}
                }
            }
        }
        for (block, rest) in self.blocks.iter_mut().zip(waiting) {
            let with_removed = |&row: &RowId| anchored.remove(&rows[row].node).into_iter().flatten().chain([row]);
            block.rows = block.rows.iter().flat_map(with_removed).collect();
            let terminator = block.rows.pop();
            block.rows.extend(rest.into_iter().chain(terminator));
        }
    }
}

fn places(snapshot: &Snapshot, rows: &Rows) -> NodePlaces {
    snapshot.0.iter().flat_map(|block| block.rows.iter().map(|&row| (rows[row].node, (block.id, row)))).collect()
}

fn changes(before: &Snapshot, after: &Snapshot, new: &NodePlaces, rows: &Rows) -> BTreeMap<u32, NodeChange> {
    let old = places(before, rows);
    let ids = |snapshot: &Snapshot| snapshot.0.iter().map(|block| block.id).collect::<FxHashSet<u32>>();
    // A node whose block was only split or merged has not moved.
    let lasting = &ids(before) & &ids(after);
    let change = |node: &u32, &(block, row): &(u32, RowId)| match old.get(node) {
        None => Some(NodeChange::Added),
        Some(&(_, was)) if rows[was].text != rows[row].text => Some(NodeChange::Rewritten { was }),
        Some(&(from, _)) if from != block && lasting.contains(&from) && lasting.contains(&block) => {
            Some(NodeChange::Moved { from })
        }
        Some(_) => None,
    };
    let removed = old.keys().filter(|node| !new.contains_key(node)).map(|&node| (node, NodeChange::Removed));
    new.iter().filter_map(|(node, place)| Some((*node, change(node, place)?))).chain(removed).collect()
}
