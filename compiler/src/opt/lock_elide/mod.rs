//! Lock elision: removes the locks that no other thread can be waiting for.
//!
//! ```text
//! v1 = New(Tally)                         v1 = New(Tally)
//! Lock v1; ...; Unlock v1         ->      ...
//! Invoke(add) v1                          Invoke(add, cloned without its lock) v1
//! ```
//!
//! A lock goes if its object is `private` by the [`escape`](super::escape) analysis, if it is `untasked`, being of a
//! site that no task ever locks, or if it is `reentered` inside a lock on the same object. A callee that locks its
//! arguments gets a `clone` for the callers whose arguments are private. Two `adjacent` regions on one object become one,
//! which allows only interleavings that were possible before.
//!
//! A `parallel` runs its tasks in order while any lock is held, so the outermost lock around one always stays.

mod regions;
mod threads;

use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;

use super::call_graph::invokes;
use super::escape::{Analysis, CallEffect, Connections, Escape, ObjectId, Phantom};
use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{Function, FunctionId, Graph, Module, NodeId, Op};
use crate::tuning::{conditions, last_unmet, requires, thresholds};

use regions::{Region, regions};
use threads::Threads;

pub const PASS: Pass = Pass {
    name: "lock-elide",
    phase: Phase::Semantic,
    summary: "removes locks that no other thread can take, and merges re-entered and adjacent ones",
    rules: || vec!["private", "untasked", "reentered", "adjacent", "clone"],
    run: RunsOn::Module(run),
};

conditions! {
    "lock-elide":
    IS_HELD_ALREADY else "the lock around it may be on another object";
    STARTS_NO_TASKS else "it makes a `parallel` inside run its tasks in order";
    IS_PRIVATE else "another thread may reach its object";
    NO_TASK_LOCKS else "another thread may reach its object, and a task may lock that";
    ARGUMENT_IS_PRIVATE else "another thread may reach what the callee locks";
    GAP_CANNOT_THROW else "a throw between the regions would leave the lock held";
    GAP_IS_UNOBSERVABLE else "something between the regions locks, starts tasks or prints";
    REGIONS_SHARE_OBJECT else "the regions may lock different objects";
}

thresholds! {
    "lock-elide":
    /// The nodes that clones may add, beyond doubling the program.
    SPARE_GROWTH = 2000;
    /// The nodes that may stand between two regions that merge.
    LONGEST_GAP = 24;
}

fn locks(graph: &Graph) -> impl Iterator<Item = NodeId> + '_ {
    graph.all_nodes().filter(|&node| graph[node].op == Op::Lock)
}

fn run(module: &mut Module, context: &mut Context) {
    if !module.functions.values().any(|function| locks(&function.graph).next().is_some()) {
        return;
    }
    let mut eliding = Eliding {
        threads: Threads::new(module),
        analysis: Analysis::new(module, &context.settings),
        clones: FxHashMap::default(),
        originals: FxHashMap::default(),
        cloned: EntitySet::new(),
        growth: SPARE_GROWTH.get() + module.size(),
        pending: Vec::new(),
        context,
    };
    eliding.pending = eliding.analysis.components.concat().into_iter().map(|id| (id, Vec::new())).collect();
    let mut called = EntitySet::new();
    while let Some((function, private)) = eliding.pending.pop() {
        // Callers come first. A function whose calls have all gone to its clones is dead.
        if eliding.cloned.contains(function) && !called.contains(function) && !module.functions[function].exposed {
            continue;
        }
        eliding.redirect_calls(module, function, &private);
        called.extend(invokes(&module.functions[function].graph).map(|(_, callee)| callee));
        module.edit(function, |module, graph| {
            if locks(graph).next().is_some() {
                eliding.elide(module, function, graph, &private);
                eliding.merge_adjacent(module, function, graph);
            }
        });
    }
}

struct Eliding<'a> {
    context: &'a mut Context,
    threads: Threads,
    analysis: Analysis,
    /// By the arguments that are private. A clone has the node ids, and so the connection graph, of its original.
    clones: FxHashMap<(FunctionId, Vec<Phantom>), FunctionId>,
    originals: FxHashMap<FunctionId, FunctionId>,
    cloned: EntitySet<FunctionId>,
    growth: usize,
    pending: Vec<(FunctionId, Vec<Phantom>)>,
}

/// How far an object gets, given the arguments that every caller keeps private.
fn reach(connections: &Connections, private: &[Phantom], object: ObjectId) -> Escape {
    if private.contains(&Phantom::of(connections, object)) { Escape::None } else { connections.objects[object].escape }
}

impl Eliding<'_> {
    fn original(&self, function: FunctionId) -> FunctionId {
        self.originals.get(&function).copied().unwrap_or(function)
    }

    fn redirect_calls(&mut self, module: &mut Module, function: FunctionId, private: &[Phantom]) {
        for (call, callee) in invokes(&module.functions[function].graph).collect::<Vec<_>>() {
            let (graph, callee) = (&module.functions[function].graph, self.original(callee));
            let (arguments, position) = (self.private_arguments(graph, function, private, call), graph[call].position);
            let (size, key) = (module.functions[callee].graph.size(), (callee, arguments));
            let is_affordable = size <= self.growth || self.clones.contains_key(&key);
            if key.1.is_empty() || !is_affordable || !self.context.allow(module, function, "clone", position) {
                continue;
            }
            let label = &module.functions[callee].label;
            self.context.remark(position, || {
                format!("calls a copy of `{label}`, since no other thread can reach what it locks")
            });
            let clone = *self.clones.entry(key).or_insert_with_key(|(_, arguments)| {
                let copy = Function { exposed: false, overloads: Vec::new(), ..module.functions[callee].clone() };
                let clone = module.functions.push(copy);
                self.growth -= size;
                self.originals.insert(clone, callee);
                self.cloned.insert(callee);
                self.pending.push((clone, arguments.clone()));
                clone
            });
            module.functions[function].graph[call].op = Op::Invoke(clone);
        }
    }

    /// Of the phantoms that the callee locks, those that only this thread ever sees.
    fn private_arguments(
        &self,
        graph: &Graph,
        function: FunctionId,
        private: &[Phantom],
        call: NodeId,
    ) -> Vec<Phantom> {
        let Op::Invoke(callee) = graph[call].op else { return Vec::new() };
        let connections = &self.analysis.graphs[self.original(function)];
        let stays = |&object: &ObjectId| reach(connections, private, object) == Escape::None;
        let are_private = |objects: &[ObjectId]| requires!(ARGUMENT_IS_PRIVATE = objects.iter().all(stays));
        let is_private = |&phantom: &Phantom| {
            let Some(argument) = phantom.parameter().map(|index| graph.input(call, index as usize)) else {
                return false;
            };
            let objects = &connections.points_to[argument];
            match phantom {
                Phantom::Contents(_) => connections.reachable(objects).is_some_and(|contents| are_private(&contents)),
                _ => are_private(objects),
            }
        };
        let locked = self.analysis.summaries[self.original(callee)]
            .effects()
            .filter(|effect| matches!(effect, CallEffect::Locks(_)));
        // If no task locks anything, the callee loses its locks without a clone.
        locked
            .map(CallEffect::subject)
            .filter(|phantom| self.threads.has_locking_tasks() && is_private(phantom))
            .collect()
    }

    fn elide(&mut self, module: &Module, function: FunctionId, graph: &mut Graph, private: &[Phantom]) {
        let may_start_tasks = |node| self.threads.may_start_tasks(graph, node, |callee| self.original(callee));
        let Some(regions) = regions(graph, may_start_tasks) else { return };
        let verdicts: Vec<_> = regions
            .iter()
            .map(|region| last_unmet(|| self.removal(graph, function, private, &regions, region)))
            .collect();
        for (region, (removal, unmet)) in regions.iter().zip(verdicts) {
            let Some(position) = region.locks.first().map(|&lock| graph[lock].position) else { continue };
            match removal {
                Some(Removal { rule, reason, is_unshared }) if self.context.allow(module, function, rule, position) => {
                    self.context.remark(position, || format!("the lock is removed: {reason}"));
                    region.unlocks.iter().for_each(|&unlock| graph.remove(unlock));
                    for &lock in &region.locks {
                        match is_unshared && self.context.settings.checked {
                            true => graph[lock].op = Op::AssertUnshared,
                            false => graph.remove(lock),
                        }
                    }
                }
                Some(_) => {}
                None => self.context.remark_unmet(position, unmet, || "the lock stays".into()),
            }
        }
    }

    fn removal(
        &self,
        graph: &Graph,
        function: FunctionId,
        private: &[Phantom],
        regions: &[Region],
        region: &Region,
    ) -> Option<Removal> {
        let objects = |region: &'_ Region| region.locks.iter().map(|&lock| graph.input(lock, 0)).collect::<Vec<_>>();
        let own = objects(region);
        let connections = &self.analysis.graphs[self.original(function)];
        let targets = own.iter().flat_map(|&object| &connections.points_to[object]);
        let escape = targets.map(|&object| reach(connections, private, object)).max().unwrap_or(Escape::None);
        let is_held = |outer: &Region| {
            objects(outer)
                .iter()
                .all(|&held| own.iter().all(|&object| self.threads.is_same_object(graph, held, object)))
        };
        let mut around = std::iter::successors(region.outer, |&index| regions[index].outer);
        let is_locked_by_tasks = || own.iter().any(|&object| self.threads.task_may_lock(&graph[object].stamp));
        let (rule, reason, is_unshared) = match () {
            _ if around.any(|index| requires!(IS_HELD_ALREADY = is_held(&regions[index]))) => {
                ("reentered", "this thread holds it already", false)
            }
            _ if !requires!(STARTS_NO_TASKS = !region.may_start_tasks) => return None,
            _ if requires!(IS_PRIVATE = escape <= Escape::Result) => {
                ("private", "no other thread can reach its object", escape != Escape::Result)
            }
            _ if requires!(NO_TASK_LOCKS = !is_locked_by_tasks()) => ("untasked", "no task locks its object", true),
            _ => return None,
        };
        Some(Removal { rule, reason, is_unshared })
    }

    fn merge_adjacent(&mut self, module: &Module, function: FunctionId, graph: &mut Graph) {
        for lock in locks(graph).collect::<Vec<_>>() {
            let before = std::iter::successors(graph.previous(lock), |&node| graph.previous(node));
            let near: Vec<NodeId> = before.take(LONGEST_GAP.get()).collect();
            let Some(length) = near.iter().position(|&node| graph[node].op == Op::Unlock) else { continue };
            let (unlock, gap) = (near[length], || near[..length].iter().map(|&node| module.effects(graph, node)));
            let is_same_object = self.threads.is_same_object(graph, graph.input(unlock, 0), graph.input(lock, 0));
            if requires!(
                GAP_CANNOT_THROW = !gap().any(|effects| effects.throws),
                GAP_IS_UNOBSERVABLE = !gap().any(|effects| effects.observable),
                REGIONS_SHARE_OBJECT = is_same_object,
            ) && self.context.allow(module, function, "adjacent", graph[lock].position)
            {
                self.context.remark(graph[lock].position, || "the lock is merged with the one just before".into());
                graph.remove(unlock);
                graph.remove(lock);
            }
        }
    }
}

struct Removal {
    rule: &'static str,
    reason: &'static str,
    /// No second thread ever locks the object, which a checked build asserts.
    is_unshared: bool,
}
