//! A small fresh object that a function returns comes back as its parts, and the caller makes it if it must.
//!
//! ```text
//! f:  Return (New a, b)         f:  Return (Tuple a, b)
//! v1 = Invoke f            ->   v2 = Invoke f; v1 = New (Part(0) v2), (Part(1) v2)
//! ```
//!
//! Nothing else has the callee's object, so nobody can tell it from the caller's. The parts travel in registers.

use cranelift_entity::SecondaryMap;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::web::{VirtualPart, contents};
use crate::ir::{Bounds, Constant, FunctionId, Graph, Holder, Kinds, Module, NodeId, Op, Presence, Repr, Stamp};
use crate::opt::Context;
use crate::opt::call_graph::invokes;
use crate::opt::dce::Reads;
use crate::tuning::{conditions, requires, thresholds};

conditions! {
    "scalar-replace":
    ALL_CALLS_ARE_DIRECT else "a generic call would want the object";
    RESULTS_HAVE_ONE_SHAPE else "the results differ in shape or length";
    RESULT_IS_IN_SIGNATURE else "a test keeps one of the objects from being returned";
    RESULT_HAS_NO_HOLE else "a part of the result may be absent";
    RESULT_DOES_NOT_HOLD_ITSELF else "the result may be stored in itself";
    RESULT_IS_NOT_KEPT else "the function may keep its result, or let it out";
}

thresholds! {
    "scalar-replace":
    MOST_RETURNED_PARTS = 4;
}

/// What all the results of a function have in common.
struct Layout {
    /// One of their allocations.
    make: Op,
    /// All that each part may hold.
    parts: Vec<(VirtualPart, Stamp)>,
}

/// A part, and its place in the tuple. One that nothing reads needs none.
type Channel = (VirtualPart, Option<u32>);

pub fn run(module: &mut Module, context: &mut Context) {
    let may_qualify = |&id: &FunctionId| {
        let function = &module.functions[id];
        let stamp = &function.result.stamp;
        let gives_objects = !stamp.is_empty() && stamp.is(Kinds::PLAIN | Kinds::ARRAY);
        gives_objects && !function.pinned && requires!(ALL_CALLS_ARE_DIRECT = !function.exposed)
    };
    let live = module.live_functions();
    let candidates: Vec<FunctionId> = live.iter().copied().filter(may_qualify).collect();
    if candidates.is_empty() {
        return;
    }
    let mut calls = SecondaryMap::<FunctionId, Vec<(FunctionId, NodeId)>>::new();
    for &caller in &live {
        invokes(&module.functions[caller].graph).for_each(|(call, callee)| calls[callee].push((caller, call)));
    }
    let reads = Reads::of(module);
    for function in candidates {
        let gains = |&(caller, call): &(FunctionId, NodeId)| {
            let graph = &module.functions[caller].graph;
            is_private(graph, &with_other_names(graph, [call]), |_| false)
        };
        let Some(layout) = calls[function].iter().any(gains).then(|| Layout::of(module, function)).flatten() else {
            continue;
        };
        let (label, position) = (module.functions[function].label.clone(), module.functions[function].position);
        if !context.allow(module, function, "returned", position) {
            continue;
        }
        context.remark(position, || format!("`{label}` returns its object as fields: a caller only reads it"));
        // The callers make every result at one site, whichever the callee would have taken.
        if let Op::NewArray(site) = layout.make
            && let Some(elements) = module.elements.get_mut(site.index())
        {
            *elements = Stamp::union_all(layout.parts.iter().map(|(_, stamp)| stamp).chain([&*elements]));
        }
        let (mut channels, mut parts) = (Vec::new(), Vec::new());
        for (part, stamp) in layout.parts {
            let is_read = if let VirtualPart::Field(field) = part { reads.fields.contains(field) } else { true };
            let is_needed = is_read && !stamp.is_empty();
            channels.push((part, is_needed.then_some(parts.len() as u32)));
            parts.extend(is_needed.then_some(Holder { stamp, repr: Repr::Boxed }));
        }
        for &(caller, call) in &calls[function] {
            receive(&mut module.functions[caller].graph, call, layout.make, &channels, &parts);
        }
        let function = &mut module.functions[function];
        send(&mut function.graph, &channels, &parts);
        (function.result.stamp, function.parts) = (result_stamp(&parts), parts);
    }
}

type Names = IndexSet<NodeId, FxBuildHasher>;

fn is_name(op: Op) -> bool {
    matches!(op, Op::Phi | Op::Narrow)
}

fn with_other_names(graph: &Graph, objects: impl IntoIterator<Item = NodeId>) -> Names {
    let mut names: Names = objects.into_iter().collect();
    for next in 0.. {
        let Some(&name) = names.get_index(next) else { break };
        names.extend(graph.users(name).into_iter().filter(|&user| is_name(graph[user].op)));
    }
    names
}

/// Whether the objects are only read, or used as `allows` says.
fn is_private(graph: &Graph, names: &Names, mut allows: impl FnMut(NodeId) -> bool) -> bool {
    names.iter().flat_map(|&name| graph.users(name)).all(|user| {
        let op = graph[user].op;
        is_name(op) || matches!(op, Op::LoadField(..) | Op::LoadElement(_) | Op::ArrayLength) || allows(user)
    })
}

fn returns(graph: &Graph) -> Vec<NodeId> {
    graph.blocks().map(|block| graph.terminator(block)).filter(|&node| graph[node].op == Op::Return).collect()
}

impl Layout {
    /// `None` unless every result is fresh, small and of one shape.
    fn of(module: &Module, function: FunctionId) -> Option<Self> {
        let graph = &module.functions[function].graph;
        let mut sources: Names = returns(graph).into_iter().map(|exit| graph.input(exit, 0)).collect();
        for next in 0.. {
            let Some(&source) = sources.get_index(next) else { break };
            if is_name(graph[source].op) {
                sources.extend(graph.inputs(source).iter().copied());
            }
        }
        let allocations = sources.iter().filter(|&&it| !is_name(graph[it].op) && graph[it].op != Op::Invoke(function));
        let mut known: Option<Self> = None;
        for &allocation in allocations {
            let (make, given) = (graph[allocation].op, contents(module, graph, allocation)?);
            let empty = || given.iter().map(|&(part, _)| (part, Stamp::EMPTY)).collect();
            let layout = known.get_or_insert_with(|| Self { make, parts: empty() });
            let shape = |op: Op| op.site().map(|site| module.sites[site].shape);
            let is_small = given.len() <= MOST_RETURNED_PARTS.get() && !matches!(make, Op::NewSized(_));
            let signature = &module.functions[function].result.stamp;
            let fits = is_small
                && requires!(
                    RESULTS_HAVE_ONE_SHAPE = shape(make) == shape(layout.make) && given.len() == layout.parts.len(),
                    RESULT_IS_IN_SIGNATURE = signature.includes(&graph[allocation].stamp),
                );
            fits.then_some(())?;
            for (part, value) in given {
                let stamp = value.map_or(Stamp::of(Kinds::HOLE), |value| graph[value].stamp.clone());
                layout.hold(part, &stamp).then_some(())?;
            }
        }
        let (mut layout, names) = (known?, with_other_names(graph, sources));
        let allows = |user: NodeId| match (graph[user].op, graph.inputs(user)) {
            (Op::StoreField(field, _), &[_, value]) => {
                requires!(RESULT_DOES_NOT_HOLD_ITSELF = !names.contains(&value))
                    && layout.hold(VirtualPart::Field(field), &graph[value].stamp)
            }
            (op, _) => requires!(RESULT_IS_NOT_KEPT = op == Op::Return),
        };
        is_private(graph, &names, allows).then_some(layout)
    }

    /// Says whether the part can.
    fn hold(&mut self, part: VirtualPart, stamp: &Stamp) -> bool {
        let held = self.parts.iter_mut().find(|(each, _)| *each == part);
        let held = held.filter(|_| requires!(RESULT_HAS_NO_HOLE = !stamp.may_be(Kinds::HOLE)));
        held.map(|(_, held)| *held = held.union(&stamp.without(Kinds::UNSET))).is_some()
    }
}

fn receive(graph: &mut Graph, call: NodeId, make: Op, channels: &[Channel], parts: &[Holder]) {
    let after = match graph.handler(call) {
        Some(_) => graph.top(graph.successors(graph.block_of(call))[0]),
        None => graph.next(call).expect("a block ends in a terminator"),
    };
    let object = graph.insert_before(after, make, &[]);
    graph[object].position = graph[call].position;
    graph.replace_uses(call, object);
    for &(_, index) in channels {
        let value = match index {
            Some(index) => {
                let value = graph.insert_before(object, Op::Part(index), &[call]);
                graph[value].stamp = parts[index as usize].stamp.clone();
                value
            }
            None => graph.constant(Constant::Unset),
        };
        graph.push_input(object, value);
    }
    graph[call].stamp = result_stamp(parts);
}

fn send(graph: &mut Graph, channels: &[Channel], parts: &[Holder]) {
    for exit in returns(graph) {
        let object = graph.input(exit, 0);
        let load = |(&(part, _), holder): (&Channel, &Holder)| {
            let value = match part {
                VirtualPart::Field(field) => graph.insert_before(exit, Op::LoadField(field, Presence::Sure), &[object]),
                VirtualPart::Element(index) => {
                    let index = graph.number(index as f64);
                    graph.insert_before(exit, Op::LoadElement(Bounds::Proven), &[object, index])
                }
            };
            graph[value].stamp = holder.stamp.clone();
            value
        };
        let values: Vec<NodeId> = channels.iter().filter(|(_, index)| index.is_some()).zip(parts).map(load).collect();
        let result = match values[..] {
            [] => graph.constant(Constant::Undefined),
            _ => graph.insert_before(exit, Op::Tuple, &values),
        };
        graph.set_input(exit, 0, result);
    }
}

fn result_stamp(parts: &[Holder]) -> Stamp {
    Stamp::of(if parts.is_empty() { Kinds::UNDEFINED } else { Kinds::TUPLE })
}
