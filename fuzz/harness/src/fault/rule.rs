//! What a wrong pass is made of: a rule that looks at one node and proposes a change.

use playc::internals::ir::*;
use playc::internals::opt::Context;

/// Defines a table of wrong passes. Each row names the pass that it follows and is modelled on.
macro_rules! wrong_passes {
    ($($name:literal after $after:literal: $rule:ident, $summary:literal;)+) => {
        pub(super) const FAULTS: &[super::Fault] = &[$(super::Fault {
            name: $name,
            summary: $summary,
            damage: super::Damage::Pass {
                after: $after,
                pass: playc::internals::opt::Pass {
                    name: $name,
                    phase: playc::internals::opt::Phase::Semantic,
                    summary: $summary,
                    rules: || vec![$name],
                    run: playc::internals::opt::RunsOn::Module(|module, context| {
                        super::rule::apply(module, context, $name, $rule)
                    }),
                },
            },
        }),+];
    };
}
pub(super) use wrong_passes;

pub(super) type GraphEdit = Box<dyn FnOnce(&Module, &mut Graph)>;

/// What becomes of the node.
pub(super) enum WrongChange {
    Become(NodeId),
    Fold(Constant),
    Rewrite(Op, Vec<NodeId>),
    /// Its users get this operation on it, with a further constant operand if there is one.
    Wrap(Op, Option<f64>),
    Claim(Stamp),
    Remove,
    Other(GraphEdit),
}

pub(super) fn edit(change: impl FnOnce(&mut Graph) + 'static) -> WrongChange {
    WrongChange::Other(Box::new(|_, graph| change(graph)))
}

/// Makes the node `x op constant`.
pub(super) fn with_constant(at: At, op: Arithmetic, x: At, constant: f64) -> WrongChange {
    let (node, x) = (at.node, x.node);
    edit(move |graph| {
        let constant = graph.number(constant);
        graph.rewrite(node, Op::Arithmetic(op), &[x, constant]);
    })
}

/// A node in its surroundings.
#[derive(Clone, Copy)]
pub(super) struct At<'a> {
    pub module: &'a Module,
    pub graph: &'a Graph,
    pub cfg: &'a Cfg,
    pub loops: &'a Loops,
    pub node: NodeId,
}

pub(super) fn apply(
    module: &mut Module,
    context: &mut Context,
    name: &'static str,
    rule: fn(At) -> Option<WrongChange>,
) {
    module.edit_each(|module, function, graph| {
        let mut analyses = analyze(graph);
        for node in graph.all_nodes().collect::<Vec<_>>() {
            let (cfg, loops) = &analyses;
            let at = At { module, graph, cfg, loops, node };
            if let Some(change) = graph.contains(node).then(|| rule(at)).flatten()
                && context.allow(module, function, name, graph[node].position)
            {
                change.make(module, graph, node);
                graph.tidy(module);
                analyses = analyze(graph);
            }
        }
    });
}

fn analyze(graph: &Graph) -> (Cfg, Loops) {
    let cfg = Cfg::new(graph);
    let loops = Loops::new(graph, &cfg);
    (cfg, loops)
}

impl WrongChange {
    fn make(self, module: &Module, graph: &mut Graph, node: NodeId) {
        match self {
            Self::Become(other) => {
                graph.unguard(node);
                graph.replace(node, other);
            }
            Self::Fold(constant) => Self::Become(graph.constant(constant)).make(module, graph, node),
            Self::Rewrite(op, inputs) => graph.rewrite(node, op, &inputs),
            Self::Wrap(op, operand) => {
                let (model, inputs) = (graph[node].clone(), graph.inputs(node).to_vec());
                let copy = graph.insert_before(node, model.op, &inputs);
                (graph[copy].stamp, graph[copy].repr) = (model.stamp, model.repr);
                let operands: Vec<_> = [copy].into_iter().chain(operand.map(|number| graph.number(number))).collect();
                let wrapped = graph.insert_before(node, op, &operands);
                graph.replace(node, wrapped);
            }
            Self::Claim(stamp) => graph[node].stamp = stamp,
            Self::Remove => {
                graph.unguard(node);
                graph.remove(node);
            }
            Self::Other(edit) => edit(module, graph),
        }
    }
}

impl<'a> At<'a> {
    fn to(self, node: NodeId) -> Self {
        Self { node, ..self }
    }

    pub fn op(self) -> Op {
        self.graph[self.node].op
    }

    pub fn is(self, op: Op) -> bool {
        self.op() == op
    }

    pub fn stamp(self) -> &'a Stamp {
        &self.graph[self.node].stamp
    }

    pub fn repr(self) -> Repr {
        self.graph[self.node].repr
    }

    pub fn number(self) -> Option<f64> {
        self.graph.as_number(self.node)
    }

    pub fn block(self) -> BlockId {
        self.graph.block_of(self.node)
    }

    pub fn input(self, index: usize) -> Self {
        self.to(self.graph.input(self.node, index))
    }

    pub fn inputs(self) -> impl Iterator<Item = Self> {
        self.graph.inputs(self.node).iter().map(move |&input| self.to(input))
    }

    pub fn users(self) -> impl Iterator<Item = Self> {
        self.graph.users(self.node).into_iter().map(move |user| self.to(user))
    }

    pub fn origin(self) -> Self {
        self.to(self.graph.origin(self.node))
    }

    pub fn is_same(self, other: Self) -> bool {
        self.origin().node == other.origin().node
    }

    /// Its two inputs, if it is this operation.
    pub fn binary(self, op: Op) -> Option<(Self, Self)> {
        self.is(op).then(|| (self.input(0), self.input(1)))
    }

    pub fn arithmetic(self, op: Arithmetic) -> Option<(Self, Self)> {
        self.binary(Op::Arithmetic(op))
    }

    /// Its first input and the constant that is its second, if it is this operation.
    pub fn with_constant(self, op: Arithmetic) -> Option<(Self, f64)> {
        self.arithmetic(op).and_then(|(left, right)| Some((left, right.number()?)))
    }

    pub fn effects(self) -> Effects {
        self.module.effects(self.graph, self.node)
    }

    /// Some of the nodes that run before it on the one path that leads to it, the nearest first.
    pub fn earlier(self) -> impl Iterator<Item = Self> {
        const REACH: usize = 100;
        let previous = move |&at: &Self| match (self.graph.previous(at.node), self.graph.predecessors(at.block())) {
            (None, &[from]) if !at.is(Op::Caught) => Some(self.to(self.graph.terminator(from))),
            (previous, _) => previous.map(|node| self.to(node)),
        };
        std::iter::successors(Some(self), previous).skip(1).take(REACH)
    }

    /// The innermost loop around it.
    pub fn enclosing_loop(self) -> Option<&'a Loop> {
        self.loops.innermost(self.block()).map(|id| &self.loops.all[id])
    }

    /// Whether its value exists before `block` begins.
    pub fn is_above(self, block: BlockId) -> bool {
        let home = self.graph.handler(self.node).map_or(self.block(), |_| self.graph.successors(self.block())[0]);
        home != block && self.cfg.dominates(home, block)
    }
}
