//! A small fresh object that a function returns comes back as its parts, and the caller makes it if it must.
//!
//! ```text
//! f:  Return (New a, b)         f:  StoreGlobal(f.0) a; StoreGlobal(f.1) b; Return undefined
//! v1 = Invoke f            ->   Invoke f; v1 = New (LoadGlobal f.0), (LoadGlobal f.1)
//! ```
//!
//! Nothing else has the callee's object, so nobody can tell it from the caller's. Nothing runs between the stores and the
//! loads, so recursion is safe. Threads would share the globals, so a program with `parallel` is left alone.

use cranelift_entity::SecondaryMap;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::web::{Part, contents};
use crate::ir::{
    Bounds, Constant, FunctionId, Global, GlobalId, Graph, Holder, Kinds, Memory, Module, NodeId, Op, Presence, Repr,
    Stamp,
};
use crate::opt::Context;
use crate::opt::call_graph::{CallGraph, invokes};
use crate::opt::dce::Reads;
use crate::tuning::{conditions, requires, thresholds};

conditions! {
    "scalar-replace":
    ALL_CALLS_ARE_DIRECT else "a generic call would want the object";
    PROGRAM_HAS_NO_TASKS else "threads would share the globals that carry the parts";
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
    parts: Vec<(Part, Stamp)>,
}

/// A part, and the global that carries it. One that nothing reads needs none.
type Channel = (Part, Option<GlobalId>);

pub fn run(module: &mut Module, context: &mut Context) {
    let may_qualify = |&id: &FunctionId| {
        let function = &module.functions[id];
        let stamp = &function.result.stamp;
        let gives_objects = !stamp.is_empty() && stamp.is(Kinds::PLAIN | Kinds::ARRAY);
        gives_objects && !function.pinned && requires!(ALL_CALLS_ARE_DIRECT = !function.exposed)
    };
    let live = module.live_functions();
    let candidates: Vec<FunctionId> = live.iter().copied().filter(may_qualify).collect();
    let has_tasks = |graph: &Graph| graph.all_nodes().any(|node| graph[node].op == Op::Parallel);
    if candidates.is_empty()
        || !requires!(PROGRAM_HAS_NO_TASKS = !live.iter().any(|&id| has_tasks(&module.functions[id].graph)))
    {
        return;
    }
    let mut calls = SecondaryMap::<FunctionId, Vec<(FunctionId, NodeId)>>::new();
    for &caller in &live {
        invokes(&module.functions[caller].graph).for_each(|(call, callee)| calls[callee].push((caller, call)));
    }
    let reads = Reads::of(module);
    let mut carried = SecondaryMap::<FunctionId, Memory>::new();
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
        let declare = |(index, (part, stamp)): (usize, (Part, Stamp))| {
            let (name, holder) = (format!("{label}.{index}").into(), Holder { stamp, repr: Repr::Boxed });
            let is_read = if let Part::Field(field) = part { reads.fields.contains(field) } else { true };
            let is_needed = is_read && !holder.stamp.is_empty();
            let global = Global { name, initial: Constant::Unset, holder, is_result: true, set_during: 0..0 };
            (part, is_needed.then(|| module.globals.push(global)))
        };
        let channels: Vec<Channel> = layout.parts.into_iter().enumerate().map(declare).collect();
        for &(caller, call) in &calls[function] {
            module.edit(caller, |module, graph| receive(module, graph, call, layout.make, &channels));
        }
        module.edit(function, |module, graph| send(module, graph, &channels));
        module.functions[function].result.stamp = Stamp::of(Kinds::UNDEFINED);
        let globals = channels.iter().filter_map(|&(_, global)| global);
        carried[function] = globals.fold(Memory::NONE, |all, global| all | Memory::global(global));
    }
    if carried.values().any(|&memory| memory != Memory::NONE) {
        widen_effects(module, carried);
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
                layout.hold(part, &graph[value?].stamp).then_some(())?;
            }
        }
        let (mut layout, names) = (known?, with_other_names(graph, sources));
        let allows = |user: NodeId| match (graph[user].op, graph.inputs(user)) {
            (Op::StoreField(field, _), &[_, value]) => {
                requires!(RESULT_DOES_NOT_HOLD_ITSELF = !names.contains(&value))
                    && layout.hold(Part::Field(field), &graph[value].stamp)
            }
            (op, _) => requires!(RESULT_IS_NOT_KEPT = op == Op::Return),
        };
        is_private(graph, &names, allows).then_some(layout)
    }

    /// Says whether the part can.
    fn hold(&mut self, part: Part, stamp: &Stamp) -> bool {
        let held = self.parts.iter_mut().find(|(each, _)| *each == part);
        let held = held.filter(|_| requires!(RESULT_HAS_NO_HOLE = !stamp.may_be(Kinds::HOLE)));
        held.map(|(_, held)| *held = held.union(stamp)).is_some()
    }
}

fn receive(module: &Module, graph: &mut Graph, call: NodeId, make: Op, channels: &[Channel]) {
    let after = match graph.handler(call) {
        Some(_) => graph.top(graph.successors(graph.block_of(call))[0]),
        None => graph.next(call).expect("a block ends in a terminator"),
    };
    let load = |&(_, global): &Channel| {
        let Some(global) = global else { return graph.constant(Constant::Unset) };
        let value = graph.insert_before(after, Op::LoadGlobal(global), &[]);
        graph[value].stamp = module.globals[global].holder.stamp.clone();
        value
    };
    let values: Vec<NodeId> = channels.iter().map(load).collect();
    let object = graph.insert_before(after, make, &values);
    graph[object].position = graph[call].position;
    graph.replace_uses(call, object);
    graph[call].stamp = Stamp::of(Kinds::UNDEFINED);
}

fn send(module: &Module, graph: &mut Graph, channels: &[Channel]) {
    for exit in returns(graph) {
        let object = graph.input(exit, 0);
        for (part, global) in channels.iter().filter_map(|&(part, global)| Some((part, global?))) {
            let value = match part {
                Part::Field(field) => graph.insert_before(exit, Op::LoadField(field, Presence::Sure), &[object]),
                Part::Element(index) => {
                    let index = graph.number(index as f64);
                    graph.insert_before(exit, Op::LoadElement(Bounds::Proven), &[object, index])
                }
            };
            graph[value].stamp = module.globals[global].holder.stamp.clone();
            graph.insert_before(exit, Op::StoreGlobal(global), &[value]);
        }
        let nothing = graph.constant(Constant::Undefined);
        graph.set_input(exit, 0, nothing);
    }
}

/// Whoever calls a function that now uses globals, uses them too.
fn widen_effects(module: &mut Module, mut carried: SecondaryMap<FunctionId, Memory>) {
    let calls = CallGraph::new(module);
    for component in &calls.components {
        let involved = component.iter().chain(component.iter().flat_map(|&id| calls.callees(id)));
        let all = involved.fold(Memory::NONE, |all, &id| all | carried[id]);
        for &id in component {
            let effects = &mut module.functions[id].effects;
            (carried[id], effects.reads, effects.writes) = (all, effects.reads | all, effects.writes | all);
        }
    }
}
