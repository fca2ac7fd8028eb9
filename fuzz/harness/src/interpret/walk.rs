//! Runs the graph of one function, node by node in the order of their places.

use cranelift_entity::EntityRef;
use playc::internals::ir::{BlockId, Function, FunctionId, Graph, NodeId, Objection, Op};
use smallvec::SmallVec;

use super::claims::Lease;
use super::heap::Datum;
use super::{Machine, Moment, Run, Stop, require};

pub(super) struct Frame<'m> {
    id: FunctionId,
    function: &'m Function,
    arguments: Vec<Datum>,
    /// By node.
    values: Vec<Datum>,
    caught: Datum,
    /// The latest lease of each node in the frame.
    pub leases: Vec<(NodeId, Lease)>,
    /// Each access that `hoist` has marked, and the length that its array had on the way into the latest loop.
    hoisted: Option<Vec<(NodeId, Option<usize>)>>,
}

impl<'m> Frame<'m> {
    pub fn new(id: FunctionId, function: &'m Function, arguments: Vec<Datum>) -> Self {
        let values = vec![Datum::Unset; function.graph.node_limit()];
        Self { id, function, arguments, values, caught: Datum::Unset, leases: Vec::new(), hoisted: None }
    }
}

/// Where control goes from a node.
enum Next {
    Node,
    Block(BlockId),
    Return(Datum),
}

impl Machine<'_> {
    pub(super) fn walk(&mut self, frame: &mut Frame) -> Run {
        let graph = &frame.function.graph;
        let mut block = Graph::ENTRY;
        'blocks: loop {
            for node in graph.nodes(block) {
                let result =
                    if self.observer.is_some() { self.step_observed(frame, node) } else { self.step(frame, node) };
                let next = match (result, graph.handler(node)) {
                    (Err(Stop::Throw(error)), Some(handler)) => {
                        frame.caught = error;
                        Next::Block(handler)
                    }
                    (result, _) => result.map_err(|stop| self.locate(stop, frame, node))?,
                };
                match next {
                    Next::Node => {}
                    Next::Block(to) => {
                        cross_edge(frame, block, to);
                        block = to;
                        continue 'blocks;
                    }
                    Next::Return(result) => return Ok(result),
                }
            }
            unreachable!("a verified block ends in a terminator");
        }
    }

    fn locate(&self, stop: Stop, frame: &Frame, node: NodeId) -> Stop {
        let Stop::Breach(problem) = stop else { return stop };
        let Function { graph, label, .. } = frame.function;
        let position = graph[node].position;
        let line = if position.is_known() { format!(", line {}", position.line) } else { String::new() };
        Stop::Report(format!("{problem}\nin `{label}`{line}: {}", self.module.describe_node(graph, node)))
    }

    fn step_observed(&mut self, frame: &mut Frame, node: NodeId) -> Run<Next> {
        self.show(frame.id, node, Moment::Before, &mut frame.values)?;
        let result = self.step(frame, node);
        self.show(frame.id, node, if result.is_ok() { Moment::After } else { Moment::Abandoned }, &mut frame.values)?;
        result
    }

    fn step(&mut self, frame: &mut Frame, id: NodeId) -> Run<Next> {
        let graph = &frame.function.graph;
        let node = &graph[id];
        let datum = match node.op {
            Op::Constant(_) => self.heap.constant(graph.as_constant(id).expect("it is a constant")),
            Op::Parameter(index) => frame.arguments[index as usize].clone(),
            Op::Phi => std::mem::take(&mut frame.values[id.index()]),
            Op::Caught => std::mem::take(&mut frame.caught),
            op => {
                self.spend(1)?;
                let inputs: SmallVec<[Datum; 4]> =
                    graph.inputs(id).iter().map(|input| frame.values[input.index()].clone()).collect();
                inputs.iter().try_for_each(|input| self.check_alive(input))?;
                if node.hoists {
                    self.check_hoisted(frame, id)?;
                }
                if op.is_terminator() {
                    return leave(op, &inputs, graph.successors(graph.block_of(id)));
                }
                let lease = node.in_frame.then(|| self.renew_lease(frame, id));
                self.operate(graph, id, &inputs, lease)?
            }
        };
        if node.op.has_value() {
            // A parameter or a result that nothing uses is not passed.
            if !matches!(datum, Datum::Unset) || graph.use_count(id) > 0 {
                self.check_value(&datum, &node.stamp, node.repr, "the node")?;
            }
            frame.values[id.index()] = datum;
        }
        Ok(Next::Node)
    }

    /// The way into a loop notes the lengths of arrays, and a marked access must find its array's unchanged.
    fn check_hoisted(&self, frame: &mut Frame, node: NodeId) -> Run<()> {
        let graph = &frame.function.graph;
        let length_at = |access| {
            let array = frame.values[graph.origin(graph.input(access, 0)).index()].as_object()?;
            Some(self.length_of(array) as usize)
        };
        let accesses = graph.all_nodes().filter(|&each| graph[each].hoists && graph[each].op != Op::Jump);
        let hoisted = frame.hoisted.get_or_insert_with(|| accesses.map(|access| (access, None)).collect());
        if graph[node].op == Op::Jump {
            hoisted.iter_mut().for_each(|(access, length)| *length = length_at(*access));
        } else {
            require!(hoisted.contains(&(node, length_at(node))), "the array's length has changed since the loop began");
        }
        Ok(())
    }

    fn renew_lease(&mut self, frame: &mut Frame, node: NodeId) -> Lease {
        if let Some(index) = frame.leases.iter().position(|&(holder, _)| holder == node) {
            self.leases[frame.leases.swap_remove(index).1] = None;
        }
        let lease = self.leases.push(Some(self.depth));
        frame.leases.push((node, lease));
        lease
    }

    fn operate(&mut self, graph: &Graph, id: NodeId, inputs: &[Datum], lease: Option<Lease>) -> Run {
        let node = &graph[id];
        match node.op {
            Op::Narrow => Ok(inputs[0].clone()),
            Op::Check(objection) => self.check(objection, &inputs[0]),
            Op::Invoke(callee) => self.enter(callee, inputs.to_vec()),
            Op::Tuple => Ok(Datum::Tuple(inputs.into())),
            Op::Part(index) => match &inputs[0] {
                Datum::Tuple(parts) => Ok(parts[index as usize].clone()),
                _ => Err(Stop::Breach("the call gave no tuple".into())),
            },
            Op::Service(service, site) => {
                self.check_effects(inputs.iter().find_map(Datum::as_object), self.module.effects(graph, id))?;
                self.service(service, site, inputs)
            }
            op if op.is_pure() => match (self.pure(op, inputs)?, lease) {
                (string, Some(lease)) => Ok(Datum::FrameString(string.text()?, lease)),
                (result, None) => Ok(result),
            },
            op if op.is_generic() => {
                let calls_before = self.calls_made;
                let result = self.generic(op, inputs);
                require!(!node.calls_nothing || self.calls_made == calls_before, "it calls a function after all");
                require!(!node.throws_nothing || !matches!(result, Err(Stop::Throw(_))), "it throws after all");
                result
            }
            op => {
                let target = inputs.first().and_then(Datum::as_object).filter(|_| !matches!(op, Op::StoreGlobal(_)));
                self.check_effects(target.map(|object| self.owner_of(object)), self.module.effects(graph, id))?;
                self.memory(op, inputs, lease)
            }
        }
    }

    fn check(&mut self, objection: Objection, datum: &Datum) -> Run {
        require!(!matches!(datum, Datum::Unset), "a value is tested that was never set");
        match objection {
            _ if objection.accepts().contains(self.kind_of(datum)) => Ok(datum.clone()),
            Objection::Uninitialized | Objection::InitializedTwice => {
                self.throw(self.module.builtins().reference_error)
            }
            Objection::Nullish | Objection::NotAnObject | Objection::AssignedConstant | Objection::CalledClass => {
                self.type_error()
            }
        }
    }
}

fn leave(terminator: Op, inputs: &[Datum], successors: &[BlockId]) -> Run<Next> {
    match terminator {
        Op::Jump | Op::Attempt => Ok(Next::Block(successors[0])),
        Op::Branch => Ok(Next::Block(successors[usize::from(!inputs[0].boolean()?)])),
        Op::Return => Ok(Next::Return(inputs[0].clone())),
        Op::Throw => inputs[0].value().and(Err(Stop::Throw(inputs[0].clone()))),
        _ => Err(Stop::Breach("it is reached after all".into())),
    }
}

/// Gives the phis of `to` their values, all at once.
fn cross_edge(frame: &mut Frame, from: BlockId, to: BlockId) {
    let graph = &frame.function.graph;
    let edge = graph.edge_index(from, to);
    let incoming: SmallVec<[Datum; 8]> =
        graph.phis(to).map(|phi| frame.values[graph.input(phi, edge).index()].clone()).collect();
    graph.phis(to).zip(incoming).for_each(|(phi, datum)| frame.values[phi.index()] = datum);
}
