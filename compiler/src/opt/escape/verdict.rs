//! Reads from a connection graph how far each object escapes, and which can live in the frame.

use std::cmp::Reverse;

use playc_runtime::abi;

use super::connections::{Connections, Escape, EscapeCause, ObjectId, Provenance};
use crate::ir::{Graph, Loops, Module, NodeId, Op, ShapeKind};
use crate::tuning::{Condition, conditions, requires};

conditions! {
    "escape":
    NOT_STORED_IN_ARGUMENT else "it is stored in an argument, which outlives the frame";
    NOT_RETURNED else "it is returned, or held by what is";
    NOT_HELD_BY_RESULT else "it is stored in what a call has made";
    NOT_HELD_BY_HEAP else "an object on the heap refers to it";
    NOT_CARRIED_BY_VARIABLE else "a variable carries it into the next turn of its loop";
    NOT_CARRIED_BY_HOLDER else "an older object carries it into the next turn of its loop";
}

/// `room` is how many bytes the frame has for objects.
pub fn decide(module: &Module, graph: &Graph, connections: &mut Connections, room: usize) {
    let with_origin = |wanted: fn(Provenance) -> bool| -> Vec<ObjectId> {
        connections.objects.iter().filter(|(_, object)| wanted(object.origin)).map(|(id, _)| id).collect()
    };
    let arguments = with_origin(|origin| matches!(origin, Provenance::Parameter(_) | Provenance::Contents(_)));
    let results = with_origin(|origin| matches!(origin, Provenance::Result(_)));
    spread_escape(connections, arguments, Escape::Argument, &NOT_STORED_IN_ARGUMENT);
    spread_escape(connections, connections.returned.to_vec(), Escape::Result, &NOT_RETURNED);
    for result in results {
        if !requires!(NOT_HELD_BY_RESULT = connections.objects[result].edges.is_empty()) {
            connections.pin(result, EscapeCause::Returned);
        }
    }

    if connections.allocations().any(|(id, _)| connections.objects[id].on_heap.is_none()) {
        let loops = graph.loops();
        pin_loop_carried(graph, &loops, connections);
        spread_heap(connections);
        share_out_room(module, graph, &loops, connections, room);
    }
    spread_heap(connections);
}

fn spread_escape(connections: &mut Connections, roots: Vec<ObjectId>, escape: Escape, broken: &'static Condition) {
    let mut pending: Vec<(ObjectId, EscapeCause)> =
        roots.into_iter().map(|root| (root, EscapeCause::Returned)).collect();
    while let Some((id, cause)) = pending.pop() {
        let object = &mut connections.objects[id];
        if object.escape < escape {
            object.escape = escape;
            pending.extend(object.edges.iter().map(|&(_, held)| (held, EscapeCause::HeldBy(id))));
            // An argument stays in whatever frame it came from.
            if !broken.holds(!matches!(object.origin, Provenance::Allocation(_))) {
                object.on_heap = Some(cause);
            }
        }
    }
}

/// No object on the heap may point into a frame, even one that is about to die.
fn spread_heap(connections: &mut Connections) {
    let objects = &mut connections.objects;
    let mut pending: Vec<ObjectId> = objects.keys().filter(|&id| objects[id].on_heap.is_some()).collect();
    while let Some(holder) = pending.pop() {
        for (_, held) in objects[holder].edges.clone() {
            if !requires!(NOT_HELD_BY_HEAP = objects[held].on_heap.is_some()) {
                objects[held].on_heap = Some(EscapeCause::HeldBy(holder));
                pending.push(held);
            }
        }
    }
}

/// An allocation has one buffer, so its object must die within the turn. It can get into the next only through a phi
/// of a loop around it, or in a holder that is older than the turn or is itself carried over.
fn pin_loop_carried(graph: &Graph, loops: &Loops, connections: &mut Connections) {
    let block_of = |object: ObjectId| match connections.objects[object].origin {
        Provenance::Allocation(node) => Some(graph.block_of(node)),
        _ => None,
    };
    let mut carried = Vec::new();
    for (id, each) in &loops.all {
        let merged = graph.phis(each.header).flat_map(|phi| &connections.points_to[phi]);
        let is_older = |object| block_of(object).is_none_or(|block| !loops.contains(id, block));
        carried.extend(merged.filter(|&&object| !requires!(NOT_CARRIED_BY_VARIABLE = is_older(object))));
    }
    for (holder, node) in connections.allocations().filter(|&(id, _)| connections.objects[id].on_heap.is_none()) {
        for &(_, held) in &connections.objects[holder].edges {
            let innermost = block_of(held).and_then(|block| loops.innermost(block));
            let dies_with_it = innermost.is_none_or(|id| loops.contains(id, graph.block_of(node)));
            carried.extend((!requires!(NOT_CARRIED_BY_HOLDER = dies_with_it)).then_some(held));
        }
    }
    carried.into_iter().for_each(|object| connections.pin(object, EscapeCause::NextTurn));
}

/// Allocations in the deepest loops come first, and among them holders, which are usually made last.
fn share_out_room(module: &Module, graph: &Graph, loops: &Loops, connections: &mut Connections, mut room: usize) {
    let mut candidates: Vec<_> =
        connections.allocations().filter(|&(id, _)| connections.objects[id].on_heap.is_none()).collect();
    candidates.sort_by_key(|&(id, node)| Reverse((loops.depth(graph.block_of(node)), id)));
    for (object, node) in candidates {
        match frame_size(module, graph, node).map(|size| room.checked_sub(size)) {
            Some(Some(left)) => room = left,
            Some(None) => connections.pin(object, EscapeCause::NoRoom),
            None => connections.pin(object, EscapeCause::UnknownSize),
        }
    }
}

fn frame_size(module: &Module, graph: &Graph, node: NodeId) -> Option<usize> {
    let (header, words) = match graph[node].op {
        Op::New(_) => (abi::SLOTS, graph.inputs(node).len()),
        Op::NewArray(_) => (abi::ARRAY_SLOTS, graph.inputs(node).len()),
        Op::NewSized(site) if module.shape_of(site).kind == ShapeKind::Array => {
            (abi::ARRAY_SLOTS, graph.as_number(graph.input(node, 0))? as u32 as usize)
        }
        Op::Concat | Op::ToString => (abi::FRAME_STRING_SIZE, 0),
        _ => return None,
    };
    Some(header as usize + 8 * words)
}
