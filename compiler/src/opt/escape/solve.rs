//! Builds a function's connection graph: what each operation adds to it, repeated until nothing does.

use playc_syntax::Service;
use rustc_hash::FxHashMap;

use super::connections::{Cause, Connections, Edge, ObjectId, Objects, Origin};
use super::{Effect, Phantom, Summaries, targets};
use crate::ir::{
    Bounds, Constant, FunctionId, Graph, Kinds, MAX_LENGTH, Module, NodeId, Op, Presence, reverse_postorder,
};

/// A graph that still grows after this many sweeps is given up: everything in it escapes.
const MAX_SWEEPS: usize = 16;

pub fn solve(module: &Module, graph: &Graph, summaries: &Summaries) -> Connections {
    let is_reference = |node: NodeId| graph[node].stamp.may_be(Kinds::OBJECT | Kinds::STRING);
    let matters = |&node: &NodeId| is_reference(node) || graph.inputs(node).iter().any(|&input| is_reference(input));
    let blocks = reverse_postorder(graph);
    let nodes: Vec<NodeId> = blocks.iter().flat_map(|&block| graph.nodes(block)).filter(matters).collect();
    let mut solver =
        Solver { module, graph, summaries, connections: Connections::new(), objects: FxHashMap::default() };
    for sweep in 1.. {
        if sweep >= MAX_SWEEPS {
            solver.connections.objects.keys().for_each(|object| solver.connections.leak(object, Cause::TooComplex));
        }
        nodes.iter().for_each(|&node| solver.visit(node));
        if !std::mem::take(&mut solver.connections.grew) {
            break;
        }
    }
    solver.connections
}

struct Solver<'a> {
    module: &'a Module,
    graph: &'a Graph,
    summaries: &'a Summaries,
    connections: Connections,
    /// The object of each parameter, allocation and call.
    objects: FxHashMap<NodeId, ObjectId>,
}

impl Solver<'_> {
    fn visit(&mut self, node: NodeId) {
        let graph = self.graph;
        let (op, inputs) = (graph[node].op, graph.inputs(node));
        match op {
            Op::Parameter(index) => _ = self.make(node, Origin::Parameter(index)),
            Op::Constant(_) if !matches!(graph.as_constant(node), Some(Constant::Object(_))) => {}
            Op::Constant(_) | Op::Caught | Op::LoadGlobal(_) => self.give(node, &[Connections::OUTSIDE]),
            Op::Phi | Op::Narrow | Op::Check(_) => self.pass_on(node),
            Op::New(_) | Op::NewArray(_) => {
                let object = self.make(node, Origin::Allocation(node));
                let slots = op.site().map_or(&[][..], |site| &self.module.shape_of(site).slots);
                for (index, &input) in inputs.iter().enumerate() {
                    let edge = if let Op::New(_) = op { Edge::Field(slots[index].field) } else { Edge::Element };
                    self.connect(&[object], edge, &self.objects_of(input), Cause::Use(node));
                }
            }
            Op::NewSized(_) | Op::Concat => _ = self.make(node, Origin::Allocation(node)),
            Op::ToString if graph[inputs[0]].stamp.is(Kinds::NUMBER) => _ = self.make(node, Origin::Allocation(node)),
            Op::ToString => self.pass_on(node),
            Op::LoadField(field, _) => self.load(node, Edge::Field(field)),
            Op::LoadElement(_) | Op::Pop | Op::Shift => self.load(node, Edge::Element),
            Op::StoreField(field, Presence::Sure) => self.store(node, Edge::Field(field)),
            // A property that is added out of order makes a table on the heap.
            Op::StoreField(field, Presence::Maybe) => self.store_in_table(node, Edge::Field(field)),
            Op::StoreElement(Bounds::Proven) => self.store(node, Edge::Element),
            Op::StoreElement(_) if !graph[inputs[1]].stamp.is_integer_within(0.0, MAX_LENGTH) => {
                self.store_in_table(node, Edge::Element);
            }
            // The elements move to the heap when the array grows.
            Op::StoreElement(_) | Op::Push => {
                self.store(node, Edge::Element);
                self.pin(node, &inputs[1..]);
            }
            Op::StoreGlobal(_) | Op::Throw => self.leak_inputs(node),
            Op::Return => {
                let mut returned = std::mem::take(&mut self.connections.returned);
                self.objects_of(inputs[0])
                    .into_iter()
                    .for_each(|each| _ = self.connections.insert(&mut returned, each));
                self.connections.returned = returned;
            }
            Op::Lock => self.lock(&self.objects_of(inputs[0])),
            Op::Service(Service::Freeze, _) => self.pin(node, inputs),
            // The runtime keeps no operand, and returns none that is in a frame.
            Op::Service(..) if !op.is_pure() => self.give(node, &[Connections::OUTSIDE]),
            _ if let Some(callees) = targets(self.module, graph, node) => {
                callees.into_iter().for_each(|callee| self.call(node, callee));
            }
            _ if op.is_generic() => self.generic(node),
            _ => debug_assert!(op.is_pure() || !graph[node].stamp.may_be(Kinds::OBJECT), "{op:?} gives an object"),
        }
    }

    fn generic(&mut self, node: NodeId) {
        let inputs = self.graph.inputs(node);
        match self.graph[node].op {
            // The callee gets the elements, and never the array.
            Op::Apply => {
                let passed = [self.objects_of(inputs[0]), self.objects_of(inputs[1]), self.reachable(inputs[2])];
                passed.into_iter().flatten().for_each(|object| self.connections.leak(object, Cause::Use(node)));
            }
            _ if !self.graph[node].calls_nothing => self.leak_inputs(node),
            Op::GetNamed(_) | Op::GetKeyed => {
                // A prototype may be among the object's contents.
                let found = self.reachable(inputs[0]);
                self.give(node, &found);
            }
            Op::SetNamed(_) | Op::DefineNamed { .. } | Op::SetKeyed | Op::DefineKeyed => {
                self.store_in_table(node, Edge::Any)
            }
            Op::Delete => self.pin(node, inputs),
            Op::CoerceString | Op::CoerceKey | Op::GenericAdd => return self.pass_on(node),
            Op::CoerceNumber | Op::GenericCompare(_) | Op::HasKeyed | Op::HasPrivate(_) | Op::InstanceOf => {}
            _ => self.leak_inputs(node),
        }
        self.give(node, &[Connections::OUTSIDE]);
    }

    fn call(&mut self, call: NodeId, callee: FunctionId) {
        let argument = |index: u32| self.graph.inputs(call).get(index as usize).copied();
        for effect in self.summaries[callee].effects() {
            let cause = Cause::Call { call, callee, effect };
            let mut resolve = |phantom: Phantom| match phantom {
                Phantom::Outside => Objects::from_slice(&[Connections::OUTSIDE]),
                Phantom::Fresh => Objects::from_slice(&[self.object(call, Origin::Result(call))]),
                Phantom::Parameter(index) => argument(index).map(|value| self.objects_of(value)).unwrap_or_default(),
                Phantom::Contents(index) => argument(index).map(|value| self.reachable(value)).unwrap_or_default(),
            };
            let subjects = resolve(effect.subject());
            match effect {
                Effect::Leaks(_) => subjects.into_iter().for_each(|object| self.connections.leak(object, cause)),
                Effect::Pins(_) => subjects.into_iter().for_each(|object| self.connections.pin(object, cause)),
                Effect::Locks(_) => self.lock(&subjects),
                Effect::Returns(_) => self.give(call, &subjects),
                Effect::Stores { holder, .. } => {
                    let holders = resolve(holder);
                    let holder = holder.parameter().and_then(argument).unwrap_or(call);
                    self.connect(&holders, Edge::Any, &subjects, Cause::Stored { by: call, holder });
                }
            }
        }
    }

    fn objects_of(&self, value: NodeId) -> Objects {
        self.connections.points_to[value].clone()
    }

    fn reachable(&mut self, value: NodeId) -> Objects {
        let from = self.objects_of(value);
        self.connections.reachable(&from).unwrap_or_else(|| {
            let contents: Objects = from.iter().flat_map(|&each| self.connections.contents(each, Edge::Any)).collect();
            contents.into_iter().for_each(|held| self.connections.leak(held, Cause::TooComplex));
            Objects::from_slice(&[Connections::OUTSIDE])
        })
    }

    fn object(&mut self, node: NodeId, origin: Origin) -> ObjectId {
        *self.objects.entry(node).or_insert_with(|| self.connections.add(origin))
    }

    fn make(&mut self, node: NodeId, origin: Origin) -> ObjectId {
        let object = self.object(node, origin);
        self.give(node, &[object]);
        object
    }

    /// Lets a value point to these objects too.
    fn give(&mut self, node: NodeId, objects: &[ObjectId]) {
        if self.graph[node].stamp.may_be(Kinds::OBJECT | Kinds::STRING) {
            let mut set = std::mem::take(&mut self.connections.points_to[node]);
            for &object in objects {
                let grew = self.connections.insert(&mut set, object);
                self.connections.grew |= grew;
            }
            self.connections.points_to[node] = set;
        }
    }

    fn pass_on(&mut self, node: NodeId) {
        self.graph.inputs(node).iter().for_each(|&input| self.give(node, &self.objects_of(input)));
    }

    fn load(&mut self, node: NodeId, edge: Edge) {
        for holder in self.objects_of(self.graph.input(node, 0)) {
            let contents: Objects = self.connections.contents(holder, edge).collect();
            self.give(node, &contents);
        }
    }

    /// The holder is the first input, and the value the last.
    fn store(&mut self, node: NodeId, edge: Edge) {
        let &[holder, .., value] = self.graph.inputs(node) else { unreachable!("a store has two inputs") };
        self.connect(&self.objects_of(holder), edge, &self.objects_of(value), Cause::Stored { by: node, holder });
    }

    fn store_in_table(&mut self, node: NodeId, edge: Edge) {
        self.store(node, edge);
        self.pin(node, self.graph.inputs(node));
    }

    fn connect(&mut self, holders: &[ObjectId], edge: Edge, held: &[ObjectId], cause: Cause) {
        for &holder in holders {
            held.iter().for_each(|&held| self.connections.connect(holder, edge, held, cause));
        }
    }

    fn pin(&mut self, node: NodeId, values: &[NodeId]) {
        for &value in values {
            self.objects_of(value).into_iter().for_each(|object| self.connections.pin(object, Cause::Use(node)));
        }
    }

    fn leak_inputs(&mut self, node: NodeId) {
        for &input in self.graph.inputs(node) {
            self.objects_of(input).into_iter().for_each(|object| self.connections.leak(object, Cause::Use(node)));
        }
    }

    fn lock(&mut self, objects: &[ObjectId]) {
        objects.iter().for_each(|&object| self.connections.objects[object].is_locked = true);
    }
}
