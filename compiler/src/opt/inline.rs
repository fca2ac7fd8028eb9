//! Inlining: puts a copy of the callee's graph in the place of a call.
//!
//! ```text
//! r = Invoke(square) x         =>       r = Mul x, x
//! ```
//!
//! Arguments are values that have been computed already, so the order of effects stays. [`Graph::splice`] joins the
//! returns, and sends throws where the call's went. `infer` has turned methods, constructors, accessors and closures
//! into direct calls, behind shape tests where there are several targets.
//!
//! Callees are done before their callers, so each call is judged once, by the callee's final size.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::call_graph::{CallGraph, invokes};
use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{Constant, Function, FunctionId, Graph, Module, NodeId, Op, ShapeKind, Shared};
use crate::tuning::{conditions, requires, thresholds};

pub const PASS: Pass = Pass {
    name: "inline",
    phase: Phase::Semantic,
    summary: "replaces calls by the callee's body, favouring loops, constants and objects that would stop escaping",
    rules: || vec!["known-callee", "small", "only-call", "favoured", "recursive"],
    run: RunsOn::Module(run),
};

conditions! {
    "inline":
    SIGNATURES_ARE_OPEN else "inference has narrowed the callee's signature to the calls that it saw";
    CALLEE_HAS_NO_REST else "the callee gathers its last arguments in an array";
    CALLEE_IS_NOT_EXPOSED else "a generic call may still want the callee's body";
    NO_CALL_COMES_BACK else "the copy of a recursive caller may bring back a call that was the last";
}

thresholds! {
    "inline":
    /// In nodes: the largest callee that is inlined with nothing to favour it.
    SIZE = 40, in 0..=320;
    /// A body up to this size is no more code than the call.
    TRIVIAL = 6;
    /// What a generic operation counts as: it has more code than others, and gains less from its context.
    GENERIC_SIZE = 4;
    /// In multiples of `SIZE`: the largest callee that moves into its one caller.
    ONLY_CALL = 15;
    /// In multiples of `SIZE`: where a caller stops growing.
    LARGEST_CALLER = 60;
    /// In nodes: what calls outside loops may add to the program, beyond half its size.
    SPARE_GROWTH = 20_000;
    /// The most that its size earns it. Most of a huge program is cold.
    MOST_GROWTH = 250_000;
    /// How far, and how wide, the search for a fresh object goes.
    MOST_PHIS = 8;
}

fn run(module: &mut Module, context: &mut Context) {
    // A call that an earlier run left gets a new verdict.
    context.remarks.retain(|remark| remark.pass != PASS.name || !remark.message.contains("not inlined"));
    module.edit_each(|module, function, graph| make_calls_direct(module, function, graph, context));
    let calls = CallGraph::new(module);
    let growth = SPARE_GROWTH.get() + (module.size() / 2).min(MOST_GROWTH.get());
    let mut inliner =
        Inliner { context, calls: &calls, growth, call_counts: SecondaryMap::new(), bodies: SecondaryMap::new() };
    let functions = || calls.components.iter().flatten().copied();
    functions().flat_map(|caller| calls.callees(caller)).for_each(|&callee| inliner.call_counts[callee] += 1);
    functions().for_each(|function| inliner.bodies[function] = Body::of(&module.functions[function].graph));
    functions().for_each(|function| inliner.inline_into(module, function));
    if module.is_large() {
        context.forget_idle_passes();
        let run_once = module.run_once();
        module.functions.iter_mut().for_each(|(id, function)| function.is_frugal = run_once.contains(id));
    }
}

/// A call of a static function needs no inference to be direct.
fn make_calls_direct(module: &Module, function: FunctionId, graph: &mut Shared<Graph>, context: &mut Context) {
    let calls = graph.all_nodes().filter(|&node| graph[node].op == Op::Call);
    for call in calls.collect::<Vec<_>>() {
        let Some(&Constant::Object(site)) = graph.as_constant(graph.input(call, 0)) else { continue };
        let ShapeKind::Function { code, .. } = module.shape_of(site).kind else { continue };
        let callee = &module.functions[code];
        let is_plain = (callee.is_live() || code == function)
            && requires!(SIGNATURES_ARE_OPEN = !module.specialized, CALLEE_HAS_NO_REST = callee.rest.is_none());
        if is_plain && context.allow(module, function, "known-callee", graph[call].position) {
            let mut arguments = graph.inputs(call).to_vec();
            arguments.resize_with(callee.parameters.len(), || graph.constant(Constant::Undefined));
            graph.rewrite(call, Op::Invoke(code), &arguments);
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Body {
    size: usize,
    returns: bool,
    returns_fresh_object: bool,
}

impl Body {
    fn of(graph: &Graph) -> Self {
        let mut body = Self::default();
        for node in graph.all_nodes() {
            match graph[node].op {
                Op::Constant(_) | Op::Parameter(_) | Op::Narrow | Op::Phi | Op::Jump | Op::Tuple | Op::Part(_) => {}
                Op::Return => {
                    body.returns = true;
                    body.returns_fresh_object |= is_fresh(graph, graph.input(node, 0));
                }
                op if op.is_generic() => body.size += GENERIC_SIZE.get(),
                _ => body.size += 1,
            }
        }
        body
    }
}

/// Whether the value may be an object that this function has just made.
fn is_fresh(graph: &Graph, value: NodeId) -> bool {
    let most = MOST_PHIS.get();
    let mut pending: SmallVec<[NodeId; 8]> = SmallVec::from_slice(&[value]);
    for _ in 0..most {
        let origins: SmallVec<[NodeId; 8]> = pending.drain(..).take(most).map(|each| graph.origin(each)).collect();
        for origin in origins {
            match graph[origin].op {
                Op::New(_) | Op::NewArray(_) => return true,
                Op::Phi => pending.extend(graph.inputs(origin).iter().copied().take(most)),
                _ => {}
            }
        }
    }
    false
}

struct Inliner<'a> {
    context: &'a mut Context,
    calls: &'a CallGraph,
    /// What is left for calls outside loops.
    growth: usize,
    call_counts: SecondaryMap<FunctionId, usize>,
    bodies: SecondaryMap<FunctionId, Body>,
}

/// The rule that inlines a call, or why none does.
type Judgement = Result<(&'static str, &'static str), &'static str>;

impl Inliner<'_> {
    fn inline_into(&mut self, module: &mut Module, caller: FunctionId) {
        if self.calls.callees(caller).is_empty() || !module.functions[caller].is_live() {
            return;
        }
        let mut chosen = self.choose(module, caller);
        if chosen.is_empty() {
            return;
        }
        // From last to first, so that splitting blocks takes linear time.
        chosen.sort_unstable_by_key(|choice| std::cmp::Reverse(choice.order));
        let itself =
            chosen.iter().any(|choice| choice.callee == caller).then(|| module.functions[caller].graph.clone());
        module.edit(caller, |module, graph| {
            for ChosenCall { call, callee, rule, reason, .. } in chosen {
                if !self.context.allow(module, caller, rule, graph[call].position) {
                    continue;
                }
                self.context.transformations.last_mut().expect("just allowed").callee = Some(callee);
                let label = &module.functions[callee].label;
                self.context.remark(graph[call].position, || format!("`{label}` is inlined: {reason}"));
                let body = itself.as_ref().filter(|_| callee == caller).unwrap_or(&module.functions[callee].graph);
                let arguments = narrowed_arguments(graph, call, body);
                graph.splice(module, call, body, &arguments);
                self.call_counts[callee] -= 1;
                let is_dead = self.call_counts[callee] == 0
                    && requires!(
                        CALLEE_IS_NOT_EXPOSED = !module.functions[callee].exposed,
                        NO_CALL_COMES_BACK = itself.is_none(),
                    );
                if is_dead {
                    module.functions[callee].graph = Shared::default();
                } else {
                    invokes(body).for_each(|(_, inner)| self.call_counts[inner] += 1);
                }
            }
            graph.tidy(module);
            self.bodies[caller] = Body::of(graph);
        });
    }

    /// The calls deepest in loops have the first claim on the room that the caller has.
    fn choose(&mut self, module: &Module, caller: FunctionId) -> Vec<ChosenCall> {
        let graph = &module.functions[caller].graph;
        let cfg = graph.cfg();
        let loops = graph.loops();
        let nodes = cfg.order().iter().flat_map(|&block| graph.nodes(block));
        let mut calls: Vec<(usize, NodeId)> =
            nodes.enumerate().filter(|&(_, node)| matches!(graph[node].op, Op::Invoke(_))).collect();
        calls.sort_by_key(|&(_, call)| std::cmp::Reverse(loops.depth(graph.block_of(call))));

        let unit = SIZE.get();
        let mut room =
            (LARGEST_CALLER.get() * unit).saturating_sub(self.bodies[caller].size).max(self.bodies[caller].size / 2);
        let mut chosen = Vec::new();
        for (order, call) in calls {
            let Op::Invoke(callee) = graph[call].op else { continue };
            let (size, in_loop) = (self.bodies[callee].size, loops.depth(graph.block_of(call)) > 0);
            let added = size.saturating_sub(TRIVIAL.get());
            let cold_copy = if in_loop || self.is_only_call(module, callee) { 0 } else { added };
            let verdict = self.judge(module, caller, call, callee, in_loop).and_then(|why| match () {
                _ if size > room.max(TRIVIAL.get()) => Err("the caller has grown too large"),
                _ if cold_copy > self.growth => Err("the program has grown too large"),
                _ => Ok(why),
            });
            match verdict {
                Ok((rule, reason)) => {
                    (room, self.growth) = (room.saturating_sub(added), self.growth - cold_copy);
                    chosen.push(ChosenCall { order, call, callee, rule, reason });
                }
                Err(reason) => {
                    let label = &module.functions[callee].label;
                    self.context
                        .remark(graph[call].position, || format!("`{label}` ({size} nodes) is not inlined: {reason}"));
                }
            }
        }
        chosen
    }

    fn is_only_call(&self, module: &Module, callee: FunctionId) -> bool {
        self.call_counts[callee] == 1 && !module.functions[callee].exposed
    }

    fn judge(&self, module: &Module, caller: FunctionId, call: NodeId, callee: FunctionId, in_loop: bool) -> Judgement {
        let (graph, body) = (&module.functions[caller].graph, self.bodies[callee]);
        let unit = SIZE.get();
        let arguments = &graph.inputs(call)[1..];
        let is_literal = |&argument: &NodeId| {
            matches!(
                graph.as_constant(argument),
                Some(Constant::Number(_) | Constant::Boolean(_) | Constant::String(_))
            )
        };
        let favours = [
            (
                arguments.iter().any(|&argument| is_fresh(graph, argument)),
                2 * unit,
                "an argument may then stop escaping",
            ),
            (body.returns_fresh_object, 2 * unit, "its result may then stop escaping"),
            (in_loop, 2 * unit, "the call is in a loop"),
            (arguments.iter().any(is_literal), unit / 2, "an argument is constant"),
        ];
        let favours = || favours.iter().filter(|(applies, ..)| *applies);
        match favours().next() {
            _ if module.functions[callee].pinned => Err("it is on show"),
            _ if callee == caller && body.size <= unit / 2 => Ok(("recursive", "one level of a small recursion")),
            _ if self.calls.is_recursive(caller, callee) => Err("the call is recursive"),
            _ if body.size <= TRIVIAL.get() => Ok(("small", "it is no larger than the call")),
            _ if !body.returns || leads_to_error(module, graph, call) => Err("the call leads to an error"),
            _ if self.is_only_call(module, callee) && body.size <= ONLY_CALL.get() * unit => {
                Ok(("only-call", "this is its only call"))
            }
            _ if body.size <= unit => Ok(("small", "it is small")),
            Some((.., reason)) if body.size <= unit + favours().map(|(_, bonus, _)| bonus).sum::<usize>() => {
                Ok(("favoured", reason))
            }
            _ => Err("it is too large"),
        }
    }
}

fn leads_to_error(module: &Module, graph: &Graph, call: NodeId) -> bool {
    let this = graph.origin(graph.input(call, Function::THIS as usize));
    graph[graph.terminator(graph.block_of(call))].op == Op::Throw
        || matches!(graph[this].op, Op::New(site) if module.is_error(site))
}

struct ChosenCall {
    order: usize,
    call: NodeId,
    callee: FunctionId,
    rule: &'static str,
    reason: &'static str,
}

/// A parameter's stamp may say more than its argument's, which need not show the tests before the call.
fn narrowed_arguments(graph: &mut Graph, call: NodeId, body: &Graph) -> Vec<NodeId> {
    let mut arguments = graph.inputs(call).to_vec();
    for parameter in body.nodes(Graph::ENTRY) {
        let Op::Parameter(index) = body[parameter].op else { continue };
        let argument = &mut arguments[index as usize];
        let (wanted, given) = (&body[parameter].stamp, &graph[*argument].stamp);
        if body.use_count(parameter) > 0 && !wanted.includes(given) {
            *argument = graph.insert_before(call, Op::Narrow, &[*argument]);
            graph[*argument].stamp = graph[*argument].stamp.intersection(&body[parameter].stamp);
        }
    }
    arguments
}
