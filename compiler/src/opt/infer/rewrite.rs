//! Makes a function of each instance that is still called, with the stamps that were found and without the code that was
//! never reached.

use std::sync::Arc;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use playc_syntax::Position;
use smallvec::SmallVec;

use super::dispatch::{Action, Decision};
use super::lower::DispatchLowering;
use super::places::FlowPlace;
use super::plan::{StepId, Work};
use super::solver::{FunctionInstance, InstanceId, Progress, Solution};
use crate::ir::{BlockId, Function, FunctionId, Graph, Kinds, Module, Node, NodeId, Op, Stamp};
use crate::opt::{Construct, Context};

/// The function that each instance becomes.
pub type Functions = SecondaryMap<InstanceId, Option<FunctionId>>;

pub fn apply(
    module: &mut Module,
    context: &mut Context,
    mut graphs: PrimaryMap<FunctionId, Graph>,
    solution: &mut Solution,
) {
    let live = live_instances(solution);
    module.functions.values_mut().for_each(|function| function.exposed = false);
    let mut functions = Functions::new();
    let mut copies_left = SecondaryMap::<FunctionId, u32>::new();
    for &id in &live {
        let instance = &solution.instances[id];
        let function = match instance.caller {
            Some(_) => module.functions.push(module.functions[instance.function].clone()),
            None => instance.function,
        };
        describe(module, function, solution, id);
        functions[id] = Some(function);
        copies_left[instance.function] += 1;
    }
    module.functions.values_mut().filter(|function| !function.exposed).for_each(|function| function.overloads.clear());
    for &id in &live {
        let instance = &solution.instances[id];
        copies_left[instance.function] -= 1;
        let original = &mut graphs[instance.function];
        let mut graph = if copies_left[instance.function] == 0 { std::mem::take(original) } else { original.clone() };
        let mut shown = SecondaryMap::new();
        shown.resize(instance.plan.steps.len());
        Rewriter { module, context, solution, functions: &functions, instance, graph: &mut graph, shown }.run();
        // The solution is still alive, so this is when a large program needs the most memory.
        if context.may_renumber && graph.is_sparse() {
            graph.compact();
        }
        module.functions[functions[id].expect("a live instance")].graph = graph.into();
        // The graphs grow into the memory that this frees.
        solution.instances[id].forget_steps();
    }
}

/// A call may have tried other instances before its arguments had grown.
fn live_instances(solution: &Solution) -> Vec<InstanceId> {
    let mut is_live = SecondaryMap::<InstanceId, bool>::new();
    let mut pending: Vec<InstanceId> = solution.instances.keys().filter(|&id| solution.instances[id].exposed).collect();
    while let Some(instance) = pending.pop() {
        if !std::mem::replace(&mut is_live[instance], true) {
            let dispatches = solution.instances[instance].decisions.values().flat_map(|decision| &decision.dispatch);
            pending.extend(dispatches.flat_map(|dispatch| &dispatch.arms).filter_map(|arm| match arm.action {
                Action::Invoke { instance, .. } => Some(instance),
                _ => None,
            }));
        }
    }
    solution.instances.keys().filter(|&id| is_live[id]).collect()
}

fn describe(module: &mut Module, id: FunctionId, solution: &Solution, instance: InstanceId) {
    let stamp = |place| solution.places.get(module, place);
    let count = module.functions[id].parameters.len() as u32;
    let parameters: Vec<Stamp> = (0..count).map(|index| stamp(FlowPlace::Parameter(instance, index))).collect();
    let result = stamp(FlowPlace::Result(instance));
    let part = |index| stamp(FlowPlace::ResultPart(solution.instances[instance].function, index));
    let parts: Vec<Stamp> = (0..module.functions[id].parts.len() as u32).map(part).collect();
    module.functions[id].parts.iter_mut().zip(parts).for_each(|(holder, stamp)| holder.stamp = stamp);
    let Function { parameters: holders, result: result_holder, rest, exposed, .. } = &mut module.functions[id];
    if id != Module::MAIN {
        Arc::make_mut(holders).iter_mut().zip(parameters).for_each(|(holder, stamp)| holder.stamp = stamp);
        result_holder.stamp = result;
    }
    (*rest, *exposed) = (solution.instances[instance].rest, solution.instances[instance].exposed);
}

struct Rewriter<'a> {
    module: &'a Module,
    context: &'a mut Context,
    solution: &'a Solution,
    functions: &'a Functions,
    instance: &'a FunctionInstance,
    graph: &'a mut Graph,
    /// The node that stands for each step.
    shown: SecondaryMap<StepId, Option<NodeId>>,
}

impl<'a> Rewriter<'a> {
    fn run(&mut self) {
        let instance = self.instance;
        let mut decided = Vec::new();
        for &block in instance.plan.blocks.iter().filter(|&&block| instance.reached.contains(block)) {
            self.prune(block, &mut decided);
        }
        // From last to first, so that splitting blocks takes linear time.
        for (node, decision) in decided.into_iter().rev() {
            self.carry_out(node, decision);
        }
        self.graph.tidy(self.module);
    }

    /// What the node's inputs are at its place.
    fn views(&self, node: NodeId) -> SmallVec<[&'a Stamp; 4]> {
        let instance = self.instance;
        let operands = instance.plan.steps[instance.plan.step_of[node]].operands.iter();
        operands.map(|&operand| &instance.values[operand].stamp).collect()
    }

    /// Gives a block's nodes their stamps and sites, and ends it where control ends.
    fn prune(&mut self, block: BlockId, decided: &mut Vec<(NodeId, &'a Decision)>) {
        let exit = self.graph.terminator(block);
        let mut views = Vec::new();
        for step in self.instance.plan.steps_in(block) {
            let node = match self.instance.plan.steps[step].work {
                Work::Node(node) => node,
                Work::View(_) => {
                    views.push(step);
                    continue;
                }
                Work::Edge(_) => continue,
            };
            views.drain(..).for_each(|view| self.show(view, node));
            self.use_shown(step, node);
            let (op, value) = (self.graph[node].op, &self.instance.values[step]);
            self.count(node);
            let stamp = match op {
                // This takes back some of the widening.
                Op::Phi => Stamp::union_all(self.views(node)).intersection(&value.stamp),
                _ => value.stamp.clone(),
            };
            // `canonicalize` would look again at a node that is written.
            if stamp != self.graph[node].stamp {
                self.graph[node].stamp = stamp;
            }
            if let Some(&site) = self.instance.sites.get(&step) {
                self.graph[node].op = op.with_site(site);
            }
            decided.extend(value.decision.map(|decision| (node, &self.instance.decisions[decision])));
            match value.progress {
                Progress::Done => {}
                _ if matches!(op, Op::Phi | Op::Caught) => {}
                Progress::Waiting => return self.end_before(node),
                Progress::Stuck if self.graph.handler(node).is_none() => {
                    return self.end_before(self.graph.next(node).expect("a terminator follows"));
                }
                Progress::Stuck => break,
            }
        }
        let &[first, second] = self.graph.successors(block) else { return };
        match (self.instance.reached.contains(first), self.instance.reached.contains(second)) {
            (true, true) => {}
            (true, false) => self.graph.take_successor(block, 0),
            (false, true) if self.graph[exit].op == Op::Branch => self.graph.take_successor(block, 1),
            (false, true) => self.end_before(self.graph.top(first)),
            (false, false) => self.end_before(exit),
        }
    }

    /// The builder's own loads and stores are those of variables.
    fn count(&mut self, node: NodeId) {
        let Node { op, position, .. } = self.graph[node];
        if self.context.settings.takes_census && !self.module.specialized && position.is_known() {
            let construct =
                Construct::of(self.module, op).filter(|it| !matches!(it, Construct::Access(_)) || op.is_generic());
            self.context.reached.extend(construct.map(|construct| (position, construct)));
        }
    }

    /// Other passes cannot see a view. One that rules out a type becomes a `Narrow` before `anchor`.
    fn show(&mut self, view: StepId, anchor: NodeId) {
        let Some(subject) = self.shown[self.instance.plan.steps[view].operands[0]] else { return };
        let stamp = &self.instance.values[view].stamp;
        let types = [Kinds::NUMBER, Kinds::BOOLEAN].into_iter().filter(|&kinds| stamp.may_be(kinds));
        let mut node = subject;
        if !stamp.is_empty() && !self.graph[subject].stamp.is(types.fold(stamp.kinds(), Kinds::union)) {
            node = self.graph.insert_before(anchor, Op::Narrow, &[subject]);
            self.graph[node].stamp = stamp.clone();
        }
        self.shown[view] = Some(node);
    }

    fn use_shown(&mut self, step: StepId, node: NodeId) {
        self.shown[step] = Some(node);
        if self.graph[node].op != Op::Phi {
            let operands = self.instance.plan.steps[step].operands.iter().take(self.graph.inputs(node).len());
            for (index, &operand) in operands.enumerate() {
                if let Some(shown) = self.shown[operand].filter(|&shown| shown != self.graph.input(node, index)) {
                    self.graph.set_input(node, index, shown);
                }
            }
        }
    }

    fn end_before(&mut self, node: NodeId) {
        let block = self.graph.block_of(node);
        self.graph.split_before(node);
        self.graph.terminate(block, Op::Unreachable, &[], &[], Position::default());
    }

    fn carry_out(&mut self, node: NodeId, decision: &Decision) {
        let (op, views) = (self.graph[node].op, self.views(node));
        if op.is_generic() {
            self.graph[node].calls_nothing |= !decision.calls;
            self.graph[node].throws_nothing |= !decision.throws;
        }
        match &decision.dispatch {
            Some(dispatch) => {
                DispatchLowering::new(self.module, self.solution, self.functions, self.graph, node, &views)
                    .run(self.graph, node, dispatch)
            }
            None if matches!(op, Op::Call | Op::GetNamed(_) | Op::SetNamed(_)) && self.module.specialized => {
                let count = || views[0].sites().map_or("too many".into(), |sites| sites.len().to_string());
                let message = || format!("this operation stays generic: it works on objects from {} place(s)", count());
                self.context.remark(self.graph[node].position, message);
            }
            None => {}
        }
    }
}
