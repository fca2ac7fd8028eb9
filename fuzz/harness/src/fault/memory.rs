//! Forgotten ways for an object to escape, or to be shared.

use playc::internals::ir::{Constant, NodeId, Op, Presence};

use super::rule::{At, WrongChange, edit, wrong_passes};

wrong_passes! {
    "unseen-escape" after "scalar-replace": initial_field, "keeps a new object's fields in registers across a call that is given it";
    "merged-identity" after "scalar-replace": fresh_is_distinct, "takes a new object for different from any that a merge gives";
    "frame-in-array" after "stack-alloc": frame_in_array, "puts an object in the frame, though it is pushed onto an array";
    "elided-shared-lock" after "lock-elide": elide_shared_lock, "removes all of a function's locks, shared or not";
}

fn initial_field(at: At) -> Option<WrongChange> {
    let Op::LoadField(field, Presence::Sure) = at.op() else { return None };
    let object = Some(at.input(0).origin()).filter(|object| matches!(object.op(), Op::New(_)))?;
    let is_passed = object.users().any(|user| matches!(user.op(), Op::Invoke(_) | Op::Call));
    let is_stored_to = object.users().any(|user| matches!(user.op(), Op::StoreField(it, _) if it == field));
    let initial = object.inputs().nth(at.module.fields[field].slot as usize)?;
    let is_value = !matches!(at.graph.as_constant(initial.node), Some(Constant::Hole | Constant::Unset));
    (is_passed && !is_stored_to && is_value).then_some(WrongChange::Become(initial.node))
}

fn fresh_is_distinct(at: At) -> Option<WrongChange> {
    let (a, b) = at.binary(Op::StrictEqual)?;
    let is_mistaken = |new: At, merged: At| matches!(new.origin().op(), Op::New(_)) && merged.origin().is(Op::Phi);
    (is_mistaken(a, b) || is_mistaken(b, a)).then_some(WrongChange::Fold(Constant::Boolean(false)))
}

fn frame_in_array(at: At) -> Option<WrongChange> {
    let is_access = |user: At| matches!(user.op(), Op::LoadField(..) | Op::StoreField(..)) && user.input(0).is_same(at);
    let is_wanted = matches!(at.op(), Op::New(_))
        && at.users().any(|user| user.is(Op::Push))
        && at.users().all(|user| is_access(user) || user.is(Op::Push));
    let node = at.node;
    is_wanted.then(|| edit(move |graph| graph[node].in_frame = true))
}

/// The assertion that stands for a removed lock stays in every build, or only a lucky race would show the fault.
fn elide_shared_lock(at: At) -> Option<WrongChange> {
    let locking = |node: &NodeId| matches!(at.graph[*node].op, Op::Lock | Op::Unlock);
    let nodes: Vec<_> = at.is(Op::Lock).then(|| at.graph.all_nodes().filter(locking).collect())?;
    Some(edit(move |graph| {
        for node in nodes {
            if graph[node].op == Op::Lock { graph[node].op = Op::AssertUnshared } else { graph.remove(node) }
        }
    }))
}
