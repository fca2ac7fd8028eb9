//! Takes each function through a function pass: on every core, from memory if another variant has done the same, or
//! not at all if the pass has found nothing to do there and nothing has changed since.
//!
//! All three rest on what such a pass can see. While it runs the module has no graphs at all, so the result depends on the
//! function's own graph and on its [`Premises`].

use std::hash::{Hash, Hasher};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Context, PASSES, Remark, Transformation};
use crate::cores::Cores;
use crate::ir::{Fingerprint, FunctionId, Graph, Module, Moment, Op, Shared};

/// It should take the graph mutably only when it has something to change: that alone copies a sealed one.
pub type FunctionPass = fn(&Module, FunctionId, &mut Shared<Graph>, &mut Context);

/// In nodes. Below this, threads cost more than they save.
const SMALLEST_PARALLEL_MODULE: usize = 20_000;

/// What one step of the schedule made of each function in one variant, for the others that take the same step under the
/// same [`Settings`](super::Settings).
#[derive(Clone, Debug)]
pub struct Memo {
    results: FxHashMap<FunctionId, Memorized>,
    is_learning: bool,
}

impl Memo {
    /// For the variant that goes first.
    pub fn learning() -> Self {
        Self { results: FxHashMap::default(), is_learning: true }
    }

    /// For those that follow.
    #[must_use]
    pub fn complete(self) -> Self {
        Self { is_learning: false, ..self }
    }
}

#[derive(Clone, Debug)]
struct Memorized {
    /// Before the pass. A graph of another size is not worth a fingerprint.
    size: usize,
    /// Of the pass, the graph and its premises.
    given: Fingerprint,
    graph: Shared<Graph>,
    transformations: Vec<Transformation>,
    remarks: Vec<Remark>,
}

/// The passes that have left a function as it is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Idleness {
    /// When the graph was last written.
    since: Option<Moment>,
    /// A bit for each of [`PASSES`].
    passes: u32,
}

const _: () = assert!(PASSES.len() <= u32::BITS as usize);

/// All that a function pass may read of the module, for one function. A pass that changes any of it, other than
/// representations, calls [`Context::forget_idle_passes`].
struct Premises<'a> {
    module: &'a Module,
    function: FunctionId,
    graph: &'a Graph,
}

impl Hash for Premises<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { module, function, graph } = *self;
        let own = &module.functions[function];
        (
            &module.shapes,
            &module.sites,
            (module.has_subarrays, module.has_views),
            &own.label,
            own.position,
            own.is_frugal,
        )
            .hash(state);
        for node in graph.all_nodes() {
            match graph[node].op {
                Op::Invoke(callee) => (module.functions[callee].effects, module.functions[callee].pinned).hash(state),
                Op::LoadGlobal(global) => {
                    (&module.globals[global].initial, module.is_set_in(global, function)).hash(state)
                }
                Op::LoadField(field, _) => module.fields[field].hash(state),
                Op::LoadElement(_) => module.elements.hash(state),
                Op::New(site) => {
                    module.shape_of(site).slots.iter().for_each(|slot| module.fields[slot.field].hash(state))
                }
                _ => {}
            }
        }
    }
}

/// A sealed graph stays as it is, since others share it.
pub(super) fn compact_if_written(graph: &mut Shared<Graph>) {
    if graph.fingerprint().is_none() && graph.is_sparse() {
        graph.compact();
    }
}

impl Context {
    /// Unless transformations are counted one by one.
    pub fn use_every_core(&mut self, module: &Module) {
        if module.size() >= SMALLEST_PARALLEL_MODULE && self.settings.limit.is_none() {
            self.cores = Some(Cores::default());
        }
    }

    pub(super) fn forget_idle_passes(&mut self) {
        self.idleness.clear();
    }

    /// Has the passes look at everything again. What they found nothing to do in holds only under the same settings.
    pub fn start_afresh(&mut self, module: &mut Module) {
        self.forget_idle_passes();
        module.edit_each(|_, _, graph| graph.forget_canonical());
    }

    /// Within one row of [`PASSES`], `pass` must be the same each time.
    pub fn each_function(&mut self, module: &mut Module, pass: FunctionPass) {
        // Each run of a pass explains afresh what it did not do.
        let known = PASSES.iter().position(|each| each.name == self.pass).filter(|_| !self.settings.remarks);
        let own_bit = known.map_or(0, |index| 1 << index);
        if self.memo.is_some() {
            // The premises of every function have these.
            module.shapes.seal();
            module.sites.seal();
        }
        let live = module.functions.iter_mut().filter(|(_, function)| function.is_live());
        let mut graphs: Vec<_> = live.map(|(id, function)| (id, std::mem::take(&mut function.graph))).collect();
        let mut due = Vec::with_capacity(graphs.len());
        for (function, graph) in &mut graphs {
            let idleness = &mut self.idleness[*function];
            if idleness.since.is_none() || idleness.since != graph.now() {
                *idleness = Idleness { since: graph.now(), passes: 0 };
            }
            if idleness.passes & own_bit == 0 {
                // If the pass writes to the graph, this is void.
                idleness.passes |= own_bit;
                due.push((*function, graph));
            }
        }
        if let Some(threads) = self.cores.clone().as_ref().and_then(Cores::pool) {
            threads.install(|| self.in_parallel(module, &mut due, pass));
        } else {
            due.into_iter().for_each(|(function, graph)| self.recall_or_run(module, function, graph, pass));
        }
        if self.settings.limit.is_some_and(|limit| self.transformations.len() >= limit) {
            self.forget_idle_passes();
        }
        graphs.into_iter().for_each(|(function, graph)| module.functions[function].graph = graph);
    }

    fn in_parallel(&mut self, module: &Module, graphs: &mut [(FunctionId, &mut Shared<Graph>)], pass: FunctionPass) {
        let fresh = || Self { pass: self.pass, ..Self::new(self.settings.clone()) };
        let run = |mut context: Self, (function, graph): &mut (FunctionId, &mut Shared<Graph>)| {
            self.settings.tuning.during(|| pass(module, *function, graph, &mut context));
            context
        };
        // Each has had a run of neighbours, so the order is that of one thread.
        for context in graphs.par_iter_mut().fold(fresh, run).collect::<Vec<_>>() {
            self.transformations.extend(context.transformations);
            self.remarks.extend(context.remarks);
        }
    }

    fn recall_or_run(&mut self, module: &Module, function: FunctionId, graph: &mut Shared<Graph>, pass: FunctionPass) {
        let size = graph.size();
        let may_know = |memo: &Memo| memo.results.get(&function).is_some_and(|known| known.size == size);
        let Some(memo) = self.memo.as_ref().filter(|memo| memo.is_learning || may_know(memo)) else {
            return pass(module, function, graph, self);
        };
        graph.seal();
        let given = Fingerprint::of(&(pass as usize, &*graph, Premises { module, function, graph }));
        let (made, said) = (self.transformations.len(), self.remarks.len());
        let room = self.settings.limit.map_or(usize::MAX, |limit| limit.saturating_sub(made));
        let fits = |known: &&Memorized| known.given == given && known.transformations.len() < room;
        if let Some(known) = memo.results.get(&function).filter(fits) {
            if known.graph.fingerprint() != graph.fingerprint() {
                // Its moments are those of another variant.
                self.idleness[function] = Idleness::default();
                *graph = known.graph.clone();
            }
            self.transformations.extend_from_slice(&known.transformations);
            self.remarks.extend_from_slice(&known.remarks);
            return;
        }
        pass(module, function, graph, self);
        let (transformations, remarks) = (&self.transformations[made..], &self.remarks[said..]);
        // One that ran into the limit has not done all that it would.
        if let Some(memo) = self.memo.as_mut().filter(|memo| memo.is_learning && transformations.len() < room) {
            if self.may_renumber {
                compact_if_written(graph);
            }
            graph.seal();
            let (graph, transformations, remarks) = (graph.clone(), transformations.into(), remarks.into());
            memo.results.insert(function, Memorized { size, given, graph, transformations, remarks });
        }
    }
}
