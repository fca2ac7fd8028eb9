//! Replaces a generic node by its dispatch.

use playc_syntax::Position;
use smallvec::SmallVec;

use super::dispatch::{Action, Dispatch, DispatchTest};
use super::rewrite::Functions;
use super::solver::{InstanceId, Solution};
use super::spread::{SOURCE, TARGET};
use crate::ir::{
    BlockId, Bounds, Constant, FieldId, Graph, Kinds, Logic, Module, Node, NodeId, Objection, Op, Presence,
    PropertyKey, SiteId, Stamp,
};
use crate::tuning::{conditions, requires};

conditions! {
    "infer":
    RECEIVER_IS_NOT_NULLISH else "the object may be `null` or `undefined`";
}

pub struct DispatchLowering<'a> {
    module: &'a Module,
    solution: &'a Solution,
    functions: &'a Functions,
    model: Node,
    views: &'a [&'a Stamp],
}

/// Where new nodes go, and what stands there for the generic node's inputs.
struct Cursor<'a> {
    graph: &'a mut Graph,
    anchor: NodeId,
    inputs: SmallVec<[NodeId; 4]>,
}

impl Cursor<'_> {
    fn emit(&mut self, op: Op, inputs: &[NodeId]) -> NodeId {
        self.graph.insert_before(self.anchor, op, inputs)
    }

    fn load_spread(&mut self, field: FieldId, stamp: &Stamp) -> NodeId {
        let load = self.emit(Op::LoadField(field, Presence::Sure), &[self.inputs[SOURCE]]);
        self.graph[load].stamp = stamp.clone();
        load
    }

    fn passes_any(&mut self, module: &Module, subject: NodeId, tests: &[DispatchTest]) -> NodeId {
        let mut any = None;
        for test in tests {
            let passes = match *test {
                DispatchTest::Kinds(kinds) => self.emit(Op::Is(kinds), &[subject]),
                DispatchTest::Shape(shape) => self.emit(Op::HasShape(shape), &[subject]),
                DispatchTest::Spells(key) => {
                    let PropertyKey::Public(name) = module.key(key) else { unreachable!("a string spells it") };
                    let name = self.graph.constant(Constant::String(name.clone()));
                    self.emit(Op::StrictEqual, &[subject, name])
                }
            };
            any = Some(any.map_or(passes, |earlier| self.emit(Op::Logic(Logic::Or), &[earlier, passes])));
        }
        any.expect("at least one test")
    }
}

impl<'a> DispatchLowering<'a> {
    pub fn new(
        module: &'a Module,
        solution: &'a Solution,
        functions: &'a Functions,
        graph: &Graph,
        node: NodeId,
        views: &'a [&'a Stamp],
    ) -> Self {
        Self { module, solution, functions, model: graph[node].clone(), views }
    }

    pub fn run(&self, graph: &mut Graph, node: NodeId, dispatch: &Dispatch) {
        let inputs = SmallVec::<[NodeId; 4]>::from_slice(graph.inputs(node));
        let action = &dispatch.arms[0].action;
        if !self.model.op.is_generic() {
            graph[node].op = match *action {
                Action::Invoke { instance, .. } => self.invoke_op(instance),
                Action::Load(field, presence) => Op::LoadField(field, presence),
                Action::Store(field, presence) => Op::StoreField(field, presence),
                Action::Constant(ref constant) => {
                    let constant = graph.constant(constant.clone());
                    return graph.replace(node, constant);
                }
                _ => unreachable!("no other typed operation changes"),
            };
            return;
        }
        let checks = self.checks_nullish(dispatch);
        let is_straight = dispatch.arms.len() == 1 && dispatch.odd_key.is_none();
        if is_straight && !(checks && graph.handler(node).is_some()) {
            let mut cursor = Cursor { graph, anchor: node, inputs };
            if checks {
                self.check_nullish(&mut cursor);
            }
            let result = self.perform(&mut cursor, action);
            if graph.handler(node).is_some() && !matches!(action, Action::Invoke { .. } | Action::Named(_)) {
                graph.take_successor(graph.block_of(node), 0);
            }
            graph.replace(node, result);
        } else {
            graph.splice(self.module, node, &self.tests_and_arms(dispatch), &inputs);
        }
    }

    /// A method that the receiver settles was found, so the call itself need not check.
    fn checks_nullish(&self, dispatch: &Dispatch) -> bool {
        dispatch.subject == 0
            && self.model.op != Op::InstanceOf
            && !requires!(RECEIVER_IS_NOT_NULLISH = !self.views[0].may_be(Kinds::NULLISH))
    }

    fn check_nullish(&self, cursor: &mut Cursor) {
        let checked = cursor.emit(Op::Check(Objection::Nullish), &[cursor.inputs[0]]);
        cursor.graph[checked].stamp = self.views[0].without(Kinds::NULLISH);
        cursor.inputs[0] = checked;
    }

    fn tests_and_arms(&self, dispatch: &Dispatch) -> Graph {
        let mut graph = Graph::default();
        let entry = graph.add_block();
        let mut inputs = SmallVec::<[NodeId; 4]>::new();
        for (index, &view) in (0..).zip(self.views) {
            inputs.push(graph.append(entry, Op::Parameter(index), &[], Position::default()));
            graph[inputs[index as usize]].stamp = view.clone();
        }
        let mut cursor = Cursor { anchor: open(&mut graph, entry), graph: &mut graph, inputs: inputs.clone() };
        if self.checks_nullish(dispatch) {
            self.check_nullish(&mut cursor);
        }
        if let Some(action) = &dispatch.odd_key {
            let is_number = cursor.emit(Op::Is(Kinds::NUMBER), &inputs[1..2]);
            let [number, other] = fork(&mut cursor, is_number);
            self.finish(&mut cursor, other, action);
            cursor.anchor = number;
        }
        let (last, tested) = dispatch.arms.split_last().expect("at least one arm");
        for arm in tested {
            let passes = cursor.passes_any(self.module, inputs[dispatch.subject], &arm.tests);
            let [passed, failed] = fork(&mut cursor, passes);
            self.finish(&mut cursor, passed, &arm.action);
            cursor.anchor = failed;
        }
        let anchor = cursor.anchor;
        self.finish(&mut cursor, anchor, &last.action);
        graph
    }

    fn finish(&self, cursor: &mut Cursor, exit: NodeId, action: &Action) {
        cursor.anchor = exit;
        let result = self.perform(cursor, action);
        let result = if self.model.op.has_value() { result } else { cursor.graph.constant(Constant::Unset) };
        cursor.graph.rewrite(exit, Op::Return, &[result]);
    }

    /// Only the last node that this emits can throw.
    fn perform(&self, cursor: &mut Cursor, action: &Action) -> NodeId {
        let inputs = &cursor.inputs.clone()[..];
        let result = match *action {
            Action::Constant(ref constant) => return cursor.graph.constant(constant.clone()),
            Action::Generic => self.generic(cursor, self.model.op, inputs),
            Action::Named(op) => self.generic(cursor, op, &[&inputs[..1], &inputs[2..]].concat()),
            Action::Typed(op) => cursor.emit(op, inputs),
            Action::Load(field, presence) => cursor.emit(Op::LoadField(field, presence), &inputs[..1]),
            Action::LoadStatic(holder, field) => {
                let holder = cursor.graph.constant(Constant::Object(holder));
                cursor.emit(Op::LoadField(field, Presence::Sure), &[holder])
            }
            Action::Store(field, presence) => cursor.emit(Op::StoreField(field, presence), inputs),
            Action::StoreTyped(kind) => {
                let is_number = self.views[2].is(Kinds::NUMBER);
                let value = if is_number { inputs[2] } else { cursor.emit(Op::ToNumber, &inputs[2..]) };
                cursor.emit(Op::StoreTyped(kind, Bounds::Checked), &[inputs[0], inputs[1], value])
            }
            Action::HasTyped(kind) => {
                let element = cursor.emit(Op::LoadTyped(kind, Bounds::Checked), inputs);
                cursor.emit(Op::Is(Kinds::NUMBER), &[element])
            }
            Action::PassesAny(ref tests) => cursor.passes_any(self.module, inputs[0], tests),
            Action::New { site, prototype } => self.allocate(cursor, site, prototype),
            Action::Copy { site, ref copied } => {
                let mut slots = vec![cursor.graph.constant(Constant::Unset); self.module.shape_of(site).slots.len()];
                for (slot, field, stamp) in copied {
                    slots[*slot as usize] = cursor.load_spread(*field, stamp);
                }
                cursor.emit(Op::New(site), &slots)
            }
            Action::Merge(ref fields) => {
                for (field, stamp) in fields {
                    let (key, value) = (self.module.fields[*field].key, cursor.load_spread(*field, stamp));
                    let store = cursor.emit(Op::DefineNamed { key, enumerable: true }, &[inputs[TARGET], value]);
                    (cursor.graph[store].calls_nothing, cursor.graph[store].throws_nothing) = (true, true);
                }
                return inputs[TARGET];
            }
            Action::Invoke { instance, .. } if self.model.op == Op::Apply => self.apply(cursor, instance),
            Action::Invoke { instance, callee } => self.invoke(cursor, instance, callee),
        };
        if self.model.op.has_value() {
            cursor.graph[result].stamp = cursor.graph[result].stamp.intersection(&self.model.stamp);
        }
        result
    }

    fn generic(&self, cursor: &mut Cursor, op: Op, inputs: &[NodeId]) -> NodeId {
        let node = cursor.emit(op, inputs);
        cursor.graph[node].calls_nothing = self.model.calls_nothing;
        cursor.graph[node].throws_nothing = self.model.throws_nothing;
        node
    }

    fn allocate(&self, cursor: &mut Cursor, site: SiteId, prototype: Option<FieldId>) -> NodeId {
        let shape = self.module.shape_of(site);
        let blank = |slot| if slot < shape.settled as usize { Constant::Unset } else { Constant::Hole };
        let mut slots: Vec<NodeId> = (0..shape.slots.len()).map(|slot| cursor.graph.constant(blank(slot))).collect();
        if let Some(field) = prototype {
            slots[0] = cursor.emit(Op::LoadField(field, Presence::Sure), &[cursor.inputs[0]]);
            cursor.graph[slots[0]].stamp = Stamp::of(Kinds::PLAIN);
        }
        cursor.emit(Op::New(site), &slots)
    }

    fn invoke_op(&self, instance: InstanceId) -> Op {
        Op::Invoke(self.functions[instance].expect("a live instance"))
    }

    fn apply(&self, cursor: &mut Cursor, instance: InstanceId) -> NodeId {
        let function = &self.module.functions[self.functions[instance].expect("a live instance")];
        let mut arguments = cursor.inputs.clone();
        let array = arguments.pop().expect("the array comes last");
        let has_rest = self.solution.instances[instance].rest.is_some();
        let named = &function.parameters[arguments.len()..function.parameters.len() - usize::from(has_rest)];
        for (index, parameter) in (0..).zip(named) {
            let argument = if has_rest {
                cursor.emit(Op::Shift, &[array])
            } else {
                let index = cursor.graph.number(f64::from(index));
                cursor.emit(Op::LoadElement(Bounds::Checked), &[array, index])
            };
            cursor.graph[argument].stamp = parameter.stamp.clone();
            arguments.push(argument);
        }
        arguments.extend(has_rest.then_some(array));
        let call = cursor.emit(self.invoke_op(instance), &arguments);
        cursor.graph[call].stamp = function.result.stamp.clone();
        call
    }

    fn invoke(&self, cursor: &mut Cursor, instance: InstanceId, callee: Option<SiteId>) -> NodeId {
        let inputs = &cursor.inputs.clone()[..];
        let this_and_arguments = match self.model.op {
            Op::Call => &inputs[1..],
            Op::GetNamed(_) => &inputs[inputs.len() - 1..],
            _ => inputs,
        };
        let callee = callee.map_or(inputs[0], |site| cursor.graph.constant(Constant::Object(site)));
        let mut arguments: SmallVec<[NodeId; 8]> =
            [callee].into_iter().chain(this_and_arguments.iter().copied()).collect();
        let function = &self.module.functions[self.functions[instance].expect("a live instance")];
        let rest = self.solution.instances[instance].rest;
        let named = function.parameters.len() - usize::from(rest.is_some());
        while arguments.len() < named {
            arguments.push(cursor.graph.constant(Constant::Undefined));
        }
        let rest = rest.map(|site| cursor.emit(Op::NewArray(site), &arguments[named..]));
        arguments.truncate(named);
        arguments.extend(rest);
        let call = cursor.emit(self.invoke_op(instance), &arguments);
        cursor.graph[call].stamp = function.result.stamp.clone();
        call
    }
}

/// Gives a block a terminator for now, before which nodes can go.
fn open(graph: &mut Graph, block: BlockId) -> NodeId {
    graph.terminate(block, Op::Unreachable, &[], &[], Position::default())
}

/// Ends the cursor's block with a branch, and returns the anchors of its two ways.
fn fork(cursor: &mut Cursor, condition: NodeId) -> [NodeId; 2] {
    let graph = &mut *cursor.graph;
    let (block, ways) = (graph.block_of(cursor.anchor), [graph.add_block(), graph.add_block()]);
    graph.reopen(block);
    graph.terminate(block, Op::Branch, &[condition], &ways, Position::default());
    ways.map(|way| open(graph, way))
}
