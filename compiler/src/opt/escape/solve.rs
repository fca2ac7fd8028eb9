//! Builds a function's connection graph: what each operation adds to it, repeated until nothing does.

use playc_syntax::Service;
use rustc_hash::FxHashMap;

use super::connections::{Connections, Edge, EscapeCause, ObjectId, ObjectSet, Provenance};
use super::{CallEffect, Phantom, Summaries, targets};
use crate::ir::{Bounds, Constant, FunctionId, Graph, Kinds, MAX_LENGTH, Module, NodeId, Op};
use crate::tuning::{Condition, conditions, requires, thresholds};

// Each is a way for an object to escape or to need the heap. Waiving it overlooks that way.
conditions! {
    "escape":
    NOT_IN_GLOBAL else "it is stored in a global";
    NOT_THROWN else "it is thrown";
    NOT_GIVEN_TO_UNKNOWN_CODE else "it is an operand of something that may run unknown code";
    NOT_GIVEN_TO_RUNTIME else "it is an operand of a generic operation that may keep it";
    NOT_SPREAD_INTO_CALL else "it is among the arguments that a call takes from an array";
    NOT_AMONG_UNLISTED else "it is among more objects than can be listed";
    NOT_LEAKED_BY_CALLEE else "a callee lets it escape";
    NOT_PINNED_BY_CALLEE else "a callee needs it on the heap";
    NOT_STORED_BY_CALLEE else "a callee stores it in another object";
    NOT_RETURNED_BY_CALLEE else "a callee gives it back";
    NOT_UNDER_ODD_INDEX else "an element that is no array index goes to a table on the heap";
    NOT_STORED_GENERICALLY else "a generic store may make a table on the heap";
    NOT_IN_GROWING_ARRAY else "the elements move to the heap when an array grows";
    NOT_KEPT_BY_REFLECTION else "it is stored by a reflective operation";
    NOT_FOUND_BY_REFLECTION else "it is a prototype or an accessor that reflection hands out";
    CONVERTS_NO_STRING else "converting a string gives that same string";
}

thresholds! {
    "escape":
    /// A graph that still grows after this many sweeps is given up: everything in it escapes.
    MOST_SWEEPS = 16;
}

/// A tuple points to all that its parts do.
const REFERENCES: Kinds = Kinds::OBJECT.union(Kinds::STRING).union(Kinds::TUPLE);

pub fn solve(module: &Module, graph: &Graph, summaries: &Summaries) -> Connections {
    let is_reference = |node: NodeId| graph[node].stamp.may_be(REFERENCES);
    let matters = |&node: &NodeId| is_reference(node) || graph.inputs(node).iter().any(|&input| is_reference(input));
    let blocks = graph.reverse_postorder();
    let nodes: Vec<NodeId> = blocks.iter().flat_map(|&block| graph.nodes(block)).filter(matters).collect();
    let mut solver =
        Solver { module, graph, summaries, connections: Connections::new(), objects: FxHashMap::default() };
    for sweep in 1.. {
        if sweep >= MOST_SWEEPS.get() {
            solver
                .connections
                .objects
                .keys()
                .for_each(|object| solver.connections.leak(object, EscapeCause::TooComplex));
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
            Op::Parameter(index) => _ = self.make(node, Provenance::Parameter(index)),
            Op::Constant(_) if !matches!(graph.as_constant(node), Some(Constant::Object(_))) => {}
            Op::Constant(_) | Op::Caught | Op::LoadGlobal(_) => self.give(node, &[Connections::OUTSIDE]),
            Op::Phi | Op::Narrow | Op::Check(_) | Op::Tuple | Op::Part(_) => self.pass_on(node),
            Op::New(_) | Op::NewArray(_) => {
                let object = self.make(node, Provenance::Allocation(node));
                let slots = op.site().map_or(&[][..], |site| &self.module.shape_of(site).slots);
                for (index, &input) in inputs.iter().enumerate() {
                    let edge = if let Op::New(_) = op { Edge::Field(slots[index].field) } else { Edge::Element };
                    self.connect(&[object], edge, &self.objects_of(input), EscapeCause::Use(node));
                }
            }
            Op::NewSized(_) | Op::Concat => _ = self.make(node, Provenance::Allocation(node)),
            Op::ToString if requires!(CONVERTS_NO_STRING = graph[inputs[0]].stamp.is(Kinds::NUMBER)) => {
                _ = self.make(node, Provenance::Allocation(node))
            }
            Op::ToString => self.pass_on(node),
            Op::LoadField(field, _) => self.load(node, Edge::Field(field)),
            Op::LoadElement(_) | Op::Pop | Op::Shift => self.load(node, Edge::Element),
            // Filling a slot out of turn makes a table, but the value stays in the slot.
            Op::StoreField(field, _) => self.store(node, Edge::Field(field)),
            Op::StoreElement(Bounds::Proven) => self.store(node, Edge::Element),
            Op::StoreElement(_) if !graph[inputs[1]].stamp.is_integer_within(0.0, MAX_LENGTH) => {
                self.store_in_table(node, Edge::Element, &NOT_UNDER_ODD_INDEX);
            }
            Op::StoreElement(_) | Op::Push => {
                self.store(node, Edge::Element);
                self.pin_inputs(node, 1, &NOT_IN_GROWING_ARRAY);
            }
            Op::StoreGlobal(_) => self.leak_inputs(node, &NOT_IN_GLOBAL),
            Op::Throw => self.leak_inputs(node, &NOT_THROWN),
            Op::Return => {
                let mut returned = std::mem::take(&mut self.connections.returned);
                self.objects_of(inputs[0])
                    .into_iter()
                    .for_each(|each| _ = self.connections.insert(&mut returned, each));
                self.connections.returned = returned;
            }
            Op::Lock => self.lock(&self.objects_of(inputs[0])),
            Op::Service(Service::Redefine | Service::SetPrototype, _) => {
                self.leak_inputs(node, &NOT_KEPT_BY_REFLECTION)
            }
            Op::Service(Service::CopyPlain, _) => {
                let contents = self.reachable(inputs[1]);
                self.leak(&contents, EscapeCause::Use(node), &NOT_KEPT_BY_REFLECTION);
            }
            Op::Service(Service::Getter | Service::Setter | Service::PrototypeOf, _) => {
                let found = self.reachable(inputs[0]);
                self.leak(&found, EscapeCause::Use(node), &NOT_FOUND_BY_REFLECTION);
                self.give(node, &[Connections::OUTSIDE]);
            }
            // The runtime keeps no other operand, and returns none that is in a frame.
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
                self.leak(&passed.concat(), EscapeCause::Use(node), &NOT_SPREAD_INTO_CALL);
            }
            _ if !self.graph[node].calls_nothing => self.leak_inputs(node, &NOT_GIVEN_TO_UNKNOWN_CODE),
            Op::GetNamed(_) | Op::GetKeyed => {
                // A prototype may be among the object's contents.
                let found = self.reachable(inputs[0]);
                self.give(node, &found);
            }
            Op::SetNamed(_) | Op::DefineNamed { .. } | Op::SetKeyed | Op::DefineKeyed => {
                self.store_in_table(node, Edge::Any, &NOT_STORED_GENERICALLY)
            }
            Op::CoerceString | Op::CoerceKey | Op::GenericAdd => return self.pass_on(node),
            Op::CoerceNumber | Op::GenericCompare(_) | Op::InstanceOf => {}
            Op::HasKeyed | Op::HasPrivate(_) | Op::Delete => {}
            _ => self.leak_inputs(node, &NOT_GIVEN_TO_RUNTIME),
        }
        self.give(node, &[Connections::OUTSIDE]);
    }

    fn call(&mut self, call: NodeId, callee: FunctionId) {
        let argument = |index: u32| self.graph.inputs(call).get(index as usize).copied();
        for effect in self.summaries[callee].effects() {
            let cause = EscapeCause::Call { call, callee, effect };
            let mut resolve = |phantom: Phantom| match phantom {
                Phantom::Outside => ObjectSet::from_slice(&[Connections::OUTSIDE]),
                Phantom::Fresh => ObjectSet::from_slice(&[self.object(call, Provenance::Result(call))]),
                Phantom::Parameter(index) => argument(index).map(|value| self.objects_of(value)).unwrap_or_default(),
                Phantom::Contents(index) => argument(index).map(|value| self.reachable(value)).unwrap_or_default(),
            };
            let subjects = resolve(effect.subject());
            match effect {
                CallEffect::Leaks(_) => self.leak(&subjects, cause, &NOT_LEAKED_BY_CALLEE),
                CallEffect::Pins(_) => self.pin(&subjects, cause, &NOT_PINNED_BY_CALLEE),
                CallEffect::Locks(_) => self.lock(&subjects),
                CallEffect::Returns(returned)
                    if returned.parameter().is_some() && requires!(NOT_RETURNED_BY_CALLEE = subjects.is_empty()) => {}
                CallEffect::Returns(_) => self.give(call, &subjects),
                CallEffect::Stores { .. } if requires!(NOT_STORED_BY_CALLEE = subjects.is_empty()) => {}
                CallEffect::Stores { holder, .. } => {
                    let holders = resolve(holder);
                    let holder = holder.parameter().and_then(argument).unwrap_or(call);
                    self.connect(&holders, Edge::Any, &subjects, EscapeCause::Stored { by: call, holder });
                }
            }
        }
    }

    fn objects_of(&self, value: NodeId) -> ObjectSet {
        self.connections.points_to[value].clone()
    }

    fn reachable(&mut self, value: NodeId) -> ObjectSet {
        let from = self.objects_of(value);
        self.connections.reachable(&from).unwrap_or_else(|| {
            let contents: ObjectSet =
                from.iter().flat_map(|&each| self.connections.contents(each, Edge::Any)).collect();
            self.leak(&contents, EscapeCause::TooComplex, &NOT_AMONG_UNLISTED);
            ObjectSet::from_slice(&[Connections::OUTSIDE])
        })
    }

    fn object(&mut self, node: NodeId, origin: Provenance) -> ObjectId {
        *self.objects.entry(node).or_insert_with(|| self.connections.add(origin))
    }

    fn make(&mut self, node: NodeId, origin: Provenance) -> ObjectId {
        let object = self.object(node, origin);
        self.give(node, &[object]);
        object
    }

    /// Lets a value point to these objects too.
    fn give(&mut self, node: NodeId, objects: &[ObjectId]) {
        if self.graph[node].stamp.may_be(REFERENCES) {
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
            let contents: ObjectSet = self.connections.contents(holder, edge).collect();
            self.give(node, &contents);
        }
    }

    /// The holder is the first input, and the value the last.
    fn store(&mut self, node: NodeId, edge: Edge) {
        let &[holder, .., value] = self.graph.inputs(node) else { unreachable!("a store has two inputs") };
        self.connect(&self.objects_of(holder), edge, &self.objects_of(value), EscapeCause::Stored { by: node, holder });
    }

    fn store_in_table(&mut self, node: NodeId, edge: Edge, broken: &'static Condition) {
        self.store(node, edge);
        self.pin_inputs(node, 0, broken);
    }

    fn connect(&mut self, holders: &[ObjectId], edge: Edge, held: &[ObjectId], cause: EscapeCause) {
        for &holder in holders {
            held.iter().for_each(|&held| self.connections.connect(holder, edge, held, cause));
        }
    }

    fn pin_inputs(&mut self, node: NodeId, first: usize, broken: &'static Condition) {
        for &input in &self.graph.inputs(node)[first..] {
            self.pin(&self.objects_of(input), EscapeCause::Use(node), broken);
        }
    }

    fn leak_inputs(&mut self, node: NodeId, broken: &'static Condition) {
        for &input in self.graph.inputs(node) {
            self.leak(&self.objects_of(input), EscapeCause::Use(node), broken);
        }
    }

    fn pin(&mut self, objects: &[ObjectId], cause: EscapeCause, broken: &'static Condition) {
        if !broken.holds(objects.iter().all(|&object| self.connections.objects[object].on_heap.is_some())) {
            objects.iter().for_each(|&object| self.connections.pin(object, cause));
        }
    }

    fn leak(&mut self, objects: &[ObjectId], cause: EscapeCause, broken: &'static Condition) {
        if !broken.holds(objects.iter().all(|&object| self.connections.is_global(object))) {
            objects.iter().for_each(|&object| self.connections.leak(object, cause));
        }
    }

    fn lock(&mut self, objects: &[ObjectId]) {
        objects.iter().for_each(|&object| self.connections.objects[object].is_locked = true);
    }
}
