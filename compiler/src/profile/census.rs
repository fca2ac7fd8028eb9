//! What became of the accesses, calls and allocations that a program spells and inference reached. Each counts once,
//! however often it runs or was copied, and as its worst copy.

use std::fmt::{self, Display};

use playc_syntax::Position;
use rustc_hash::FxHashSet;

use crate::ir::{Graph, Kinds, Module, NodeId, Op, Stamp};
use crate::opt::Construct;

#[derive(Default)]
struct Shares {
    proved: usize,
    /// Some of its code is direct, behind a test or in one of its copies.
    guessed: usize,
    generic: usize,
}

pub struct Census {
    accesses: Shares,
    calls: Shares,
    allocations: Shares,
}

fn nodes(module: &Module) -> impl Iterator<Item = (&Graph, NodeId)> {
    let graphs = module.functions.values().map(|function| &*function.graph);
    let all = graphs.flat_map(|graph| graph.all_nodes().map(move |node| (graph, node)));
    all.filter(|&(graph, node)| graph[node].position.is_known())
}

impl Census {
    pub fn new(module: &Module, reached: &FxHashSet<(Position, Construct)>) -> Self {
        let (mut direct, mut costly) = (FxHashSet::default(), FxHashSet::default());
        for (graph, node) in nodes(module) {
            let op = graph[node].op;
            let is_costly = op.is_generic() || op.site().is_some() && !graph[node].in_frame;
            let set = if is_costly { &mut costly } else { &mut direct };
            set.extend(Construct::of(module, op).map(|construct| (graph[node].position, construct)));
        }
        let [mut accesses, mut calls, mut allocations] = <[Shares; 3]>::default();
        for each in reached {
            let shares = match each.1 {
                Construct::Access(_) => &mut accesses,
                Construct::Call => &mut calls,
                Construct::Allocation => &mut allocations,
            };
            match (costly.contains(each), direct.contains(each)) {
                (false, _) => shares.proved += 1,
                (true, true) => shares.guessed += 1,
                (true, false) => shares.generic += 1,
            }
        }
        Self { accesses, calls, allocations }
    }
}

impl Shares {
    fn total(&self) -> usize {
        self.proved + self.guessed + self.generic
    }

    fn percentages(&self) -> [usize; 3] {
        [self.proved, self.guessed, self.generic].map(|count| (200 * count + self.total()) / (2 * self.total()).max(1))
    }
}

impl Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, shares, rest) in [("accesses", &self.accesses, "cached"), ("calls", &self.calls, "indirect")] {
            let [proved, guessed, generic] = shares.percentages();
            writeln!(f, "{} {name}: {proved}% proved, {guessed}% guessed, {generic}% {rest}", shares.total())?;
        }
        write!(
            f,
            "{} allocations: {}% removed or in a frame",
            self.allocations.total(),
            self.allocations.percentages()[0]
        )
    }
}

/// Each operation that has stayed generic, with the reason. An access of the library's that was inlined is not the
/// program's.
pub fn generic(
    module: &Module,
    reached: &FxHashSet<(Position, Construct)>,
) -> impl Iterator<Item = (Position, String)> {
    nodes(module).filter_map(|(graph, node)| {
        if Construct::of(module, graph[node].op)
            .is_some_and(|construct| !reached.contains(&(graph[node].position, construct)))
        {
            return None;
        }
        let subject = || origins(&graph[graph.input(node, 0)].stamp);
        let reason = match graph[node].op {
            Op::GetNamed(key) | Op::SetNamed(key) | Op::DefineNamed { key, .. } if module.key(key).is_visible() => {
                format!("`{}` is found through a cache: it is asked of {}", module.key_name(key), subject())
            }
            Op::GetKeyed | Op::SetKeyed | Op::HasKeyed => {
                let key = &graph[graph.input(node, 1)].stamp;
                let kind = if key.is(Kinds::NUMBER) { "number" } else { "key that may be no number" };
                format!("a {kind} is looked up at run time, in {}", subject())
            }
            Op::Call | Op::Apply => match graph[graph.input(node, 0)].stamp.sites() {
                Some(sites) => format!("the call is indirect: it may run functions from {} places", sites.len()),
                None => "the call is indirect: it may run functions from too many places to tell apart".into(),
            },
            Op::GenericAdd => "`+` tests its operands, which may be numbers, strings or objects".into(),
            Op::GenericCompare(_) => "the comparison tests its operands, which may be of several types".into(),
            _ => return None,
        };
        Some((graph[node].position, reason))
    })
}

fn origins(stamp: &Stamp) -> String {
    match stamp.sites().map(<[_]>::len) {
        None => "objects from too many places to tell apart".into(),
        Some(0) => "primitives".into(),
        Some(1) => "objects from one place, whose layout is not proved".into(),
        Some(count) => format!("objects from {count} places"),
    }
}
