//! Built-in methods whose names only the run computes, as in `list[name]()`, or lists, as in `Reflect.ownKeys(Math)`.
//!
//! Any method of the receiver may be meant, but most such text indexes an array by a number. So a built-in gets all its
//! members only where the value that is read may be called, and inference finds the built-in there with a key that may be
//! any string. Where one read is worth asking about, all are: the answer costs no more. What this misses ends the program
//! as unsupported, like any other member that nothing mentions.
//!
//! A program with packages is not asked about: inference would take long, and find that any key may reach anything.

use playc_syntax::{JsString, Provenance};
use rustc_hash::{FxHashMap, FxHashSet};

use super::keys::public;
use super::{ModuleBuilder, ask_inference};
use crate::ir::{FieldId, Function, FunctionId, GlobalId, Graph, Kinds, Module, NodeId, Op, PropertyKey};
use crate::opt::{Receivers, receivers_of_any_key};

/// What hands values from one function to another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Carrier {
    Global(GlobalId),
    Field(FieldId),
    Parameter(FunctionId, u32),
    Result(FunctionId),
}

impl ModuleBuilder<'_> {
    pub fn reach_computed_methods(&mut self) {
        if self.module.sources.values().any(|source| source.provenance() == Provenance::Package) {
            while self.reach.computes_keys && self.complete_builtins(|_| true, &[]) {
                self.run_tasks();
            }
            return;
        }
        let calls_a_read = self.reach.computes_keys && calls_a_read(&self.module);
        let reads = if calls_a_read { reads_by_strings(&self.module) } else { Vec::new() };
        let lists = ["getOwnPropertyNames", "getOwnPropertySymbols", "getOwnPropertyDescriptors", "ownKeys"];
        // Node's modules list only what they are given, and have their own names for built-ins.
        let own_files = || self.module.sources.values().filter(|source| source.provenance() == Provenance::Own);
        let has_host = own_files().count() < self.module.sources.len();
        let is_own = |name| !has_host || own_files().any(|source| source.text.contains(name));
        let lists = lists.into_iter().any(|name| self.has_reached_key(&public(name)) && is_own(name));
        // What a new method returns may be the next receiver.
        while lists || !reads.is_empty() {
            let (Receivers { read, listed }, copy) =
                ask_inference(&self.module, |mut copy| (receivers_of_any_key(&mut copy, &reads), copy));
            let listed = match listed.sites() {
                _ if !lists => Vec::new(),
                Some(sites) => sites.to_vec(),
                None => self.objects.values().copied().collect(),
            };
            if !self.reach_members_of_any(&copy, &read, &listed) {
                break;
            }
            self.run_tasks();
        }
    }
}

/// The functions that the program's author wrote.
fn own_functions(module: &Module) -> impl Iterator<Item = (FunctionId, &Function)> {
    let is_own = |it: &Function| !it.is_library() && module.sources[it.position.file].provenance() == Provenance::Own;
    module.functions.iter().filter(move |(_, function)| is_own(function))
}

fn reads_by_string(graph: &Graph, node: NodeId) -> bool {
    graph[node].op == Op::GetKeyed && graph[graph.input(node, 1)].stamp.may_be(Kinds::STRING | Kinds::OBJECT)
}

fn reads_by_strings(module: &Module) -> Vec<(FunctionId, NodeId)> {
    own_functions(module)
        .flat_map(|(id, Function { graph, .. })| {
            graph.all_nodes().filter(|&node| reads_by_string(graph, node)).map(move |node| (id, node))
        })
        .collect()
}

/// Whether the program may call the value of such a read, or test it for being a function.
fn calls_a_read(module: &Module) -> bool {
    let mut carried = FxHashMap::<Carrier, Vec<(FunctionId, NodeId)>>::default();
    let mut pending = Vec::new();
    for (id, function) in own_functions(module) {
        let graph = &*function.graph;
        for node in graph.all_nodes() {
            let inputs = graph.inputs(node);
            let mut carry = |carrier, value| carried.entry(carrier).or_default().push((id, value));
            match graph[node].op {
                Op::Call | Op::Apply | Op::Typeof | Op::Is(Kinds::FUNCTION) => pending.push((id, inputs[0])),
                Op::StoreGlobal(global) => carry(Carrier::Global(global), inputs[0]),
                Op::StoreField(field, _) => carry(Carrier::Field(field), inputs[1]),
                Op::New(site) => {
                    let slots = module.shape_of(site).slots.iter().zip(inputs);
                    slots.for_each(|(slot, &input)| carry(Carrier::Field(slot.field), input));
                }
                Op::Invoke(callee) => {
                    (0..).zip(inputs).for_each(|(at, &input)| carry(Carrier::Parameter(callee, at), input))
                }
                Op::Return => carry(Carrier::Result(id), inputs[0]),
                _ => {}
            }
        }
    }

    let mut seen = FxHashSet::default();
    while let Some((id, node)) = pending.pop() {
        let graph = &*module.functions[id].graph;
        if !graph[node].stamp.may_be(Kinds::FUNCTION) || !seen.insert((id, node)) {
            continue;
        }
        let mut follow = |carrier| pending.extend(carried.remove(&carrier).into_iter().flatten());
        match graph[node].op {
            Op::GetKeyed if reads_by_string(graph, node) => return true,
            Op::GetNamed(key) if matches!(module.key(key), PropertyKey::Public(name) if calls_its_receiver(name)) => {
                pending.push((id, graph.input(node, 0)));
            }
            Op::Phi | Op::Narrow | Op::Check(_) => pending.extend(graph.inputs(node).iter().map(|&input| (id, input))),
            Op::LoadGlobal(global) => follow(Carrier::Global(global)),
            Op::LoadField(field, _) => follow(Carrier::Field(field)),
            Op::Parameter(index) => follow(Carrier::Parameter(id, index)),
            Op::Invoke(callee) => follow(Carrier::Result(callee)),
            _ => {}
        }
    }
    false
}

fn calls_its_receiver(method: &JsString) -> bool {
    ["call", "apply", "bind"].iter().any(|name| method.is(name))
}
