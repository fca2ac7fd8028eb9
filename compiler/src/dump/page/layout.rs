//! Arranges blocks in ranks with `dugong`, a port of dagre. Lengths are in CSS pixels.
//!
//! Only the browser knows how tall a block is, so this settles ranks and horizontal places, and `edges.js` the rest.

use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, WorkControl, WorkError};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::snapshot::{BlockView, Rows};

const CHARACTER_WIDTH: f64 = 7.3;
const PADDING: f64 = 28.0;
/// In characters. Widths go in steps so that few passes change them, and longer rows wrap.
const WIDTH_STEP: usize = 8;
const WIDEST: usize = 56;
/// Leaves room for the lanes that `edges.js` draws on both sides of a block.
const BLOCK_GAP: f64 = 96.0;
const MARGIN: f64 = 64.0;
/// In dugong's own units, which do not depend on the machine. A chain of `else if` takes quadratic time and memory.
const MOST_WORK: usize = 4_000_000;

/// All that a layout depends on: each block's width in characters, and the indices of its successors.
#[derive(PartialEq, Eq, Hash)]
struct LayoutOutline(Vec<(usize, Vec<usize>)>);

/// The place of one block.
#[derive(Serialize)]
pub struct LayoutFrame {
    rank: usize,
    left: i32,
    width: i32,
    /// For each exit, where it passes each rank on its way down. Empty for a back edge.
    lanes: Vec<Vec<i32>>,
}

/// Most passes leave a function's outline as it was, so each outline is laid out once.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub struct Layouts {
    all: Vec<Vec<LayoutFrame>>,
    #[serde(skip)]
    known: FxHashMap<LayoutOutline, usize>,
}

impl Layouts {
    /// Gives the index of the layout for these blocks.
    pub fn add(&mut self, blocks: &[BlockView], rows: &Rows) -> usize {
        *self.known.entry(LayoutOutline::of(blocks, rows)).or_insert_with_key(|outline| {
            self.all.push(outline.in_ranks().unwrap_or_else(|| outline.in_one_column()));
            self.all.len() - 1
        })
    }
}

impl LayoutOutline {
    fn of(blocks: &[BlockView], rows: &Rows) -> Self {
        let indices: FxHashMap<u32, usize> = blocks.iter().zip(0..).map(|(block, index)| (block.id, index)).collect();
        let outline = |block: &BlockView| {
            let longest = block.rows.iter().map(|&row| rows[row].text.chars().count()).max().unwrap_or(0);
            let successors = block.exits.iter().map(|exit| indices[&exit.to]).collect();
            (longest.next_multiple_of(WIDTH_STEP).min(WIDEST), successors)
        };
        Self(blocks.iter().map(outline).collect())
    }

    /// `None` if it is too much work.
    fn in_ranks(&self) -> Option<Vec<LayoutFrame>> {
        // With these heights, the middle of each rank is one `PITCH` below the last.
        const PITCH: f64 = 10.0;
        let name = |index: usize| format!("b{index}");
        let mut graph = Graph::<NodeLabel, EdgeLabel, GraphLabel>::new(GraphOptions::default());
        graph.set_graph(GraphLabel { nodesep: BLOCK_GAP, ranksep: PITCH - 2.0, marginx: MARGIN, ..Default::default() });
        for (index, &(characters, _)) in self.0.iter().enumerate() {
            graph.set_node(name(index), NodeLabel { width: width(characters), height: 2.0, ..Default::default() });
        }
        for (from, (_, successors)) in self.0.iter().enumerate() {
            // The heavier edge is kept shorter, so a block stands below its branch and not above the merge.
            let weight = successors.len() as f64;
            for &to in successors.iter().filter(|&&to| to > from) {
                graph.set_edge_with_label(name(from), name(to), EdgeLabel { weight, ..Default::default() });
            }
        }
        dugong::layout_controlled(&mut graph, &mut Budget(MOST_WORK)).ok()?;

        let frame = |(from, (_, successors)): (usize, &(usize, Vec<usize>))| {
            let node = graph.node(&name(from))?;
            let lanes = successors.iter().map(|&to| {
                // An edge has a point at each end, on each rank that it passes, and between any two ranks.
                let points = graph.edge(&name(from), &name(to), None).and_then(|edge| edge.points.split_last());
                points
                    .into_iter()
                    .flat_map(|(_, points)| points)
                    .skip(2)
                    .step_by(2)
                    .map(|point| point.x as i32)
                    .collect()
            });
            let (rank, left) = ((node.y? / PITCH) as usize, (node.x? - node.width / 2.0) as i32);
            Some(LayoutFrame { rank, left, width: node.width as i32, lanes: lanes.collect() })
        };
        self.0.iter().enumerate().map(frame).collect()
    }

    fn in_one_column(&self) -> Vec<LayoutFrame> {
        let frame = |(rank, (_, successors)): (usize, &(usize, Vec<usize>))| LayoutFrame {
            rank,
            left: MARGIN as i32,
            width: width(WIDEST) as i32,
            lanes: vec![Vec::new(); successors.len()],
        };
        self.0.iter().enumerate().map(frame).collect()
    }
}

fn width(characters: usize) -> f64 {
    characters as f64 * CHARACTER_WIDTH + PADDING
}

struct Budget(usize);

impl WorkControl for Budget {
    fn charge(&mut self, units: usize) -> Result<(), WorkError> {
        self.0 = self.0.checked_sub(units).ok_or(WorkError::Interrupted)?;
        Ok(())
    }
}
