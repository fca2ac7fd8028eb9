//! A function's graph at one step, as rows of text.

use indexmap::IndexSet;
use playc_syntax::Position;
use rustc_hash::FxBuildHasher;
use serde::{Serialize, Serializer};

use super::SourceLine;
use crate::dump::exits;
use crate::ir::{Cfg, FunctionId, Graph, Module, NodeId, Op};

/// How far a node without a place in the source looks for a neighbour with one.
const LOOKAHEAD: usize = 32;

/// One state of one node. Most nodes outlast most passes, so the page holds each row once.
#[derive(PartialEq, Eq, Hash, Serialize)]
pub struct NodeRow {
    pub node: u32,
    pub text: String,
    inputs: Vec<u32>,
    line: SourceLine,
    #[serde(skip_serializing_if = "Option::is_none")]
    callee: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct RowId(usize);

#[derive(Default)]
pub struct Rows(IndexSet<NodeRow, FxBuildHasher>);

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

impl std::ops::Index<RowId> for Rows {
    type Output = NodeRow;

    fn index(&self, id: RowId) -> &NodeRow {
        &self.0[id.0]
    }
}

/// The blocks in reverse postorder. A function that is gone, or is yet to be made, has none.
#[derive(Default, PartialEq)]
pub struct Snapshot(pub Vec<BlockView>);

#[derive(Clone, PartialEq, Serialize)]
pub struct BlockView {
    pub id: u32,
    pub rows: Vec<RowId>,
    pub exits: Vec<ExitView>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct ExitView {
    pub to: u32,
    pub way: &'static str,
}

impl Snapshot {
    pub fn take(module: &Module, function: FunctionId, rows: &mut Rows) -> Self {
        let graph = &module.functions[function].graph;
        if graph.is_empty() {
            return Self::default();
        }
        let is_shown = |&node: &NodeId| graph.as_constant(node).is_none();
        let row = |node: NodeId| NodeRow {
            node: node.as_u32(),
            text: module.describe_node(graph, node),
            inputs: graph.inputs(node).iter().copied().filter(is_shown).map(NodeId::as_u32).collect(),
            line: SourceLine::of(nearest_position(graph, node)),
            callee: if let Op::Invoke(callee) = graph[node].op { Some(callee.as_u32()) } else { None },
        };
        let cfg = Cfg::new(graph);
        let blocks = cfg.order().iter().map(|&block| BlockView {
            id: block.as_u32(),
            rows: graph.nodes(block).filter(is_shown).map(|node| RowId(rows.0.insert_full(row(node)).0)).collect(),
            exits: exits(graph, block).map(|(to, way)| ExitView { to: to.as_u32(), way }).collect(),
        });
        Self(blocks.collect())
    }
}

fn nearest_position(graph: &Graph, node: NodeId) -> Position {
    let following = std::iter::successors(Some(node), |&each| graph.next(each)).take(LOOKAHEAD);
    following.map(|each| graph[each].position).find(|position| position.is_known()).unwrap_or_default()
}
