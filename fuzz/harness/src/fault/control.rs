//! Mistakes about merges, exceptions, calls and loops.

use playc::internals::ir::{self, Arithmetic, Comparison, Constant, Graph, Loop, NodeId, Op};

use super::rule::{At, WrongChange, edit, wrong_passes};

wrong_passes! {
    "swapped-phi-inputs" after "dce": swap_phi_inputs, "renumbers the ways into a merge and forgets its phis of constants";
    "skipped-finally" after "dce": skip_finally, "drops the copy of a finally block that runs before a return";
    "dead-zone-unchecked" after "dce": drop_dead_zone_check, "removes the check that a variable is initialized";
    "inlined-past-catch" after "inline": inline_past_catch, "inlines a call in a try block without the edge to its handler";
    "inlined-stack-arguments" after "inline": reverse_stack_arguments, "binds the arguments after the sixth in reverse";
    "unguarded-dispatch" after "inline": drop_shape_test, "drops the test that picks between two receivers";
    "hoisted-field-load" after "licm": hoist_field_load, "hoists the load of a field that a call in the loop writes";
    "hoisted-length" after "licm": hoist_length, "hoists the length of an array that the loop changes";
    "hoisted-allocation" after "licm": hoist_allocation, "hoists an allocation whose inputs do not vary";
    "sequential-phis" after "unroll": sequential_phis, "updates a loop's variables one by one, so that a swap loses a value";
    "dropped-last-turn" after "unroll": round_trips_down, "rounds the number of turns down where the step is not 1";
    "ignored-dependence" after "interchange": interchange_blindly, "exchanges two nested loops whatever their body does";
}

fn swap_phi_inputs(at: At) -> Option<WrongChange> {
    let is_merge = at.is(Op::Phi) && !at.cfg.is_loop_header(at.graph, at.block());
    let is_wanted = is_merge && at.inputs().all(|input| matches!(input.op(), Op::Constant(_)));
    // A second run must not swap them back.
    let inputs = Some(at.graph.inputs(at.node)).filter(|inputs| is_wanted && inputs.first() < inputs.last())?;
    Some(WrongChange::Rewrite(Op::Phi, inputs.iter().rev().copied().collect()))
}

/// A `finally` block is copied for each way out of its `try`. It stands after a `return` in the source, and runs first.
fn skip_finally(at: At) -> Option<WrongChange> {
    let (position, exit) = (at.graph[at.node].position, &at.graph[at.graph.terminator(at.block())]);
    let is_twin = |other: NodeId| other != at.node && at.graph[other].position == position && at.is(at.graph[other].op);
    let is_late = exit.op == Op::Return && exit.position.is_known() && exit.position < position;
    let is_wanted =
        is_late && at.effects().matter() && at.users().next().is_none() && at.graph.all_nodes().any(is_twin);
    is_wanted.then_some(WrongChange::Remove)
}

fn drop_dead_zone_check(at: At) -> Option<WrongChange> {
    let is_unused = at.is(Op::Check(ir::Objection::Uninitialized)) && at.users().next().is_none();
    is_unused.then_some(WrongChange::Remove)
}

/// Inlines a call with these arguments, after `prepare`.
fn inline(at: At, arguments: Vec<NodeId>, prepare: impl FnOnce(&mut Graph) + 'static) -> Option<WrongChange> {
    const LARGEST: usize = 300;
    let (Op::Invoke(callee), node) = (at.op(), at.node) else { return None };
    (1..LARGEST).contains(&at.module.functions[callee].graph.size()).then(|| {
        WrongChange::Other(Box::new(move |module, graph| {
            prepare(graph);
            graph.splice(module, node, &module.functions[callee].graph, &arguments);
        }))
    })
}

fn inline_past_catch(at: At) -> Option<WrongChange> {
    let node = at.graph.handler(at.node).map(|_| at.node)?;
    inline(at, at.graph.inputs(node).to_vec(), move |graph| graph.unguard(node))
}

fn reverse_stack_arguments(at: At) -> Option<WrongChange> {
    let mut arguments = at.graph.inputs(at.node).to_vec();
    arguments.get_mut(ir::Function::ARGUMENTS as usize + 6..).filter(|rest| rest.len() > 1)?.reverse();
    inline(at, arguments, |_| {})
}

fn drop_shape_test(at: At) -> Option<WrongChange> {
    let is_between_two = matches!(at.op(), Op::HasShape(_)) && at.input(0).stamp().sites()?.len() == 2;
    is_between_two.then_some(WrongChange::Fold(Constant::Boolean(true)))
}

/// Moves a node before its loop, if its inputs are there.
fn hoist(at: At) -> Option<WrongChange> {
    let &Loop { header, preheader, .. } = at.enclosing_loop()?;
    let (node, anchor) = (at.node, at.graph.terminator(preheader));
    at.inputs().all(|input| input.is_above(header)).then(|| edit(move |graph| graph.move_before(node, anchor)))
}

fn body<'a>(at: At<'a>, of: &'a Loop) -> impl Iterator<Item = At<'a>> {
    of.blocks.iter().flat_map(move |&block| at.graph.nodes(block)).map(move |node| At { node, ..at })
}

fn hoist_field_load(at: At) -> Option<WrongChange> {
    let Op::LoadField(field, _) = at.op() else { return None };
    let is_stored =
        body(at, at.enclosing_loop()?).any(|other| matches!(other.op(), Op::StoreField(it, _) if it == field));
    hoist(at).filter(|_| !is_stored)
}

fn hoist_length(at: At) -> Option<WrongChange> {
    at.is(Op::ArrayLength).then(|| hoist(at))?
}

fn hoist_allocation(at: At) -> Option<WrongChange> {
    matches!(at.op(), Op::New(_) | Op::NewArray(_)).then(|| hoist(at))?
}

fn is_header_phi(at: At, of: &Loop) -> bool {
    at.is(Op::Phi) && at.block() == of.header
}

fn sequential_phis(at: At) -> Option<WrongChange> {
    let around = at.enclosing_loop().filter(|around| is_header_phi(at, around))?;
    let source = Some(at.input(1)).filter(|&source| is_header_phi(source, around) && source.node < at.node)?;
    Some(WrongChange::Rewrite(Op::Phi, vec![at.input(0).node, source.input(1).node]))
}

/// `for (phi = start; phi < limit; phi += step)`
#[derive(Clone, Copy)]
struct Counter<'a> {
    phi: At<'a>,
    test: At<'a>,
    step: f64,
}

fn counter<'a>(at: At<'a>, of: &Loop) -> Option<Counter<'a>> {
    let branch = Some(At { node: at.graph.terminator(of.header), ..at }).filter(|it| it.is(Op::Branch))?;
    let test = branch.input(0);
    let phi = Some(test.binary(Op::Compare(Comparison::Less))?.0.origin()).filter(|&phi| is_header_phi(phi, of))?;
    let (stepped, step) = phi.input(1).origin().with_constant(Arithmetic::Add)?;
    stepped.is_same(phi).then_some(Counter { phi, test, step })
}

fn round_trips_down(at: At) -> Option<WrongChange> {
    let Counter { test, step, .. } = counter(at, at.enclosing_loop()?).filter(|it| it.test.node == at.node)?;
    let (test, limit) = (test.node, test.input(1).node);
    (step > 1.0).then(|| {
        edit(move |graph| {
            let slack = graph.number(step - 1.0);
            let lower = graph.insert_before(test, Op::Arithmetic(Arithmetic::Sub), &[limit, slack]);
            graph.set_input(test, 1, lower);
        })
    })
}

/// Two loops that count alike are exchanged by exchanging their counters in the inner body.
fn interchange_blindly(at: At) -> Option<WrongChange> {
    let nested = at.enclosing_loop()?;
    let inner = counter(at, nested).filter(|inner| inner.test.node == at.node)?;
    let outer = counter(at, &at.loops.all[nested.parent?])?;
    let counts_alike = inner.step == outer.step
        && inner.phi.input(0).is_same(outer.phi.input(0))
        && inner.test.input(1).is_same(outer.test.input(1));
    let is_counting = |user: At| user.is_same(inner.phi) || user.is_same(inner.phi.input(1)) || user.node == at.node;
    let mut swaps = Vec::new();
    for user in body(at, nested).filter(|&user| counts_alike && !is_counting(user) && !is_header_phi(user, nested)) {
        for (index, input) in user.inputs().enumerate() {
            let other = [(inner, outer), (outer, inner)].into_iter().find(|(from, _)| input.is_same(from.phi));
            swaps.extend(other.map(|(_, to)| (user.node, index, to.phi.node)));
        }
    }
    let swap = |graph: &mut Graph, (user, index, input)| graph.set_input(user, index, input);
    (!swaps.is_empty()).then(|| edit(move |graph| swaps.into_iter().for_each(|each| swap(graph, each))))
}
