//! Allocations, the phis that merge them, and what is done with both.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ir::{Constant, FieldId, Graph, KeyId, Kinds, Module, NodeId, Objection, Op, ShapeKind, Stamp};
use crate::tuning::{conditions, requires, thresholds};

conditions! {
    "scalar-replace":
    ARRAY_IS_PLAIN else "a typed array converts what it is given";
    MEMBERS_HAVE_ONE_KIND else "it meets an object of another kind";
    MEMBERS_HAVE_ONE_LENGTH else "it meets an array of another length";
    STORE_ADDS_NO_PROPERTY else "only the real object can remember in which order it gained its properties";
    IS_THE_RECEIVER else "it is the value of a store, or a later operand";
    INDEX_IS_NOT_NEGATIVE else "a negative index names a property";
    INDEX_IS_WHOLE else "a fractional index names a property";
    STORE_IS_WITHIN_LENGTH else "a store makes the array grow";
}

thresholds! {
    "scalar-replace":
    MOST_FIELDS = 32;
    MOST_ELEMENTS = 16;
    /// The different allocations that one web may have, and that one escape may have to choose from.
    MOST_LAYOUTS = 32;
    MOST_ESCAPING_LAYOUTS = 4;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum VirtualPart {
    Field(FieldId),
    Element(usize),
}

#[derive(Clone, PartialEq)]
pub enum Access {
    Load(VirtualPart),
    Store(VirtualPart),
    /// Whether the element is no hole.
    Has(VirtualPart),
    /// While the object is virtual, the operation gives this.
    Known(Constant),
    /// The same for `===` with something outside the web, which gives `false`.
    Identity,
    HasShape,
    /// A `Check` that any object passes.
    Check,
    /// An assertion that holds of a virtual object.
    Ignored,
    Escape,
}

pub struct Use {
    pub member: usize,
    pub node: NodeId,
    /// Which input of the node it is.
    pub index: usize,
    pub access: Access,
}

pub struct Web {
    /// The first is an allocation.
    pub members: Vec<NodeId>,
    /// The member behind each member and each `Narrow` or `Check` of one.
    pub aliases: FxHashMap<NodeId, usize>,
    pub uses: Vec<Use>,
    /// One allocation for each way to make an object real.
    pub layouts: Vec<NodeId>,
    /// All that each part ever holds.
    pub parts: IndexMap<VirtualPart, Stamp, FxBuildHasher>,
}

/// The parts of an allocation with their first values, where `None` is a hole; or `None` if it is too large.
pub fn contents(module: &Module, graph: &Graph, node: NodeId) -> Option<Vec<(VirtualPart, Option<NodeId>)>> {
    let given = graph
        .inputs(node)
        .iter()
        .map(|&input| Some(input).filter(|_| graph.as_constant(input) != Some(&Constant::Hole)));
    let elements = (0..).map(VirtualPart::Element);
    is_candidate(module, graph, node).then(|| match graph[node].op {
        Op::New(site) => {
            module.shape_of(site).slots.iter().map(|slot| VirtualPart::Field(slot.field)).zip(given).collect()
        }
        Op::NewArray(_) => elements.zip(given).collect(),
        _ => elements.take(length(graph, node).unwrap_or(0)).map(|part| (part, None)).collect(),
    })
}

fn length(graph: &Graph, array: NodeId) -> Option<usize> {
    match graph[array].op {
        Op::NewArray(_) => Some(graph.inputs(array).len()),
        Op::NewSized(_) => graph.as_number(graph.input(array, 0)).map(|length| length as usize),
        _ => None,
    }
}

#[inline]
pub fn is_candidate(module: &Module, graph: &Graph, node: NodeId) -> bool {
    match graph[node].op {
        Op::New(_) => graph.inputs(node).len() <= MOST_FIELDS.get(),
        Op::NewArray(site) | Op::NewSized(site) => {
            length(graph, node).is_some_and(|length| length <= MOST_ELEMENTS.get())
                && requires!(ARRAY_IS_PLAIN = module.shape_of(site).kind == ShapeKind::Array)
        }
        _ => false,
    }
}

fn is_alias(op: Op) -> bool {
    matches!(op, Op::Narrow | Op::Check(Objection::Nullish | Objection::Uninitialized | Objection::NotAnObject))
}

fn behind_aliases(graph: &Graph, mut node: NodeId) -> NodeId {
    while is_alias(graph[node].op) {
        node = graph.input(node, 0);
    }
    node
}

/// A quicker form of [`Web::escapes_at_once`] for the commonest case, which needs no web.
pub fn is_given_away_at_once(graph: &Graph, allocation: NodeId) -> bool {
    let users = graph.users(allocation);
    let takes_it = |&user: &NodeId| {
        let op = graph[user].op;
        let is_taker = op.is_generic()
            || op.site().is_some()
            || matches!(op, Op::Invoke(_) | Op::Service(..) | Op::StoreGlobal(_) | Op::Push | Op::Return | Op::Throw);
        is_taker && graph.block_of(user) == graph.block_of(allocation)
    };
    users.iter().any(takes_it) && !users.iter().any(|&user| graph[user].op == Op::Phi || is_alias(graph[user].op))
}

/// The allocation, every phi that it flows into, and likewise for the other allocations that flow into those.
pub fn connected(module: &Module, graph: &Graph, allocation: NodeId) -> Vec<NodeId> {
    let mut found: IndexSet<NodeId, FxBuildHasher> = [allocation].into_iter().collect();
    let carriers =
        |node| graph.users(node).into_iter().filter(|&user| graph[user].op == Op::Phi || is_alias(graph[user].op));
    for next in 0.. {
        let Some(&node) = found.get_index(next) else { break };
        found.extend(carriers(node));
        if graph[node].op == Op::Phi {
            let sources = graph.inputs(node).iter().map(|&input| behind_aliases(graph, input));
            found.extend(sources.filter(|&source| graph[source].op == Op::Phi || is_candidate(module, graph, source)));
        }
    }
    // A phi that no allocation reaches is just another value from outside.
    found.retain(|&node| is_candidate(module, graph, node));
    for next in 0.. {
        let Some(&node) = found.get_index(next) else { break };
        found.extend(carriers(node));
    }
    found.into_iter().filter(|&node| !is_alias(graph[node].op)).collect()
}

/// What tells apart two allocations that cannot stand in for each other: the operation, and the absent properties.
pub fn layout(module: &Module, graph: &Graph, allocation: NodeId) -> (Op, Vec<VirtualPart>) {
    let is_property = |part| matches!(part, VirtualPart::Field(field) if module.fields[field].key != KeyId::CONTENTS);
    let all = contents(module, graph, allocation).into_iter().flatten();
    (
        graph[allocation].op,
        all.filter(|&(part, value)| value.is_none() && is_property(part)).map(|(part, _)| part).collect(),
    )
}

impl Web {
    /// `None` if the members are too different, or one is stored in another.
    pub fn new(module: &Module, graph: &Graph, members: &[NodeId]) -> Option<Self> {
        let aliases = members.iter().copied().zip(0..).collect();
        let mut web = Self {
            members: members.to_vec(),
            aliases,
            uses: Vec::new(),
            layouts: Vec::new(),
            parts: IndexMap::default(),
        };
        let mut layouts = Vec::new();
        for &allocation in members.iter().filter(|&&member| graph[member].op != Op::Phi) {
            let kinds = |node: NodeId| graph[node].op.site().map(|site| site.kinds());
            let lengths = length(graph, allocation).zip(length(graph, members[0]));
            if !requires!(
                MEMBERS_HAVE_ONE_KIND = kinds(allocation) == kinds(members[0]),
                MEMBERS_HAVE_ONE_LENGTH = lengths.is_none_or(|(own, first)| own == first),
            ) {
                return None;
            }
            for (part, value) in contents(module, graph, allocation)? {
                web.note(part, &value.map_or(Stamp::of(Kinds::HOLE), |value| graph[value].stamp.clone()));
            }
            let layout = layout(module, graph, allocation);
            if !layouts.contains(&layout) {
                layouts.push(layout);
                web.layouts.push(allocation);
            }
            if layouts.len() > MOST_LAYOUTS.get() {
                return None;
            }
        }
        web.find_uses(graph)?;
        if web.escapes().next().is_some() {
            let may_be_absent = |part| layouts.iter().any(|(_, absent)| absent.contains(&part));
            for each in &mut web.uses {
                if let Access::Store(part) = each.access
                    && !requires!(STORE_ADDS_NO_PROPERTY = !may_be_absent(part))
                {
                    each.access = Access::Escape;
                }
            }
            return (layouts.len() <= MOST_ESCAPING_LAYOUTS.get()).then_some(web);
        }
        Some(web)
    }

    fn note(&mut self, part: VirtualPart, stamp: &Stamp) {
        let known = self.parts.entry(part).or_insert(Stamp::EMPTY);
        *known = known.union(stamp);
    }

    fn find_uses(&mut self, graph: &Graph) -> Option<()> {
        let mut names = self.members.clone();
        let mut next = 0;
        while let Some(&name) = names.get(next) {
            next += 1;
            for alias in graph.users(name).into_iter().filter(|&user| is_alias(graph[user].op)) {
                self.aliases.insert(alias, self.aliases[&name]);
                names.push(alias);
            }
        }
        for name in names {
            for node in graph.users(name) {
                let is_member = self.aliases.contains_key(&node);
                if graph[node].op == Op::Narrow || graph[node].op == Op::Phi && is_member {
                    continue;
                }
                let inputs = graph.inputs(node);
                let is_twice = inputs.len() > 1
                    && self.aliases.contains_key(&inputs[0])
                    && inputs[1..].iter().any(|input| self.aliases.contains_key(input));
                for index in (0..inputs.len()).filter(|&index| inputs[index] == name) {
                    // Escaping here keeps a plan that `plans` would have to refuse.
                    let access = if is_twice { Access::Escape } else { self.classify(graph, node, index) };
                    match access {
                        Access::Store(part) => self.note(part, &graph[inputs[inputs.len() - 1]].stamp),
                        Access::Escape if is_member => return None,
                        _ => {}
                    }
                    self.uses.push(Use { member: self.aliases[&name], node, index, access });
                }
            }
        }
        Some(())
    }

    fn classify(&self, graph: &Graph, node: NodeId, index: usize) -> Access {
        let known = |holds| Access::Known(Constant::Boolean(holds));
        let kinds = graph[self.members[0]].op.site().map_or(Kinds::empty(), |site| site.kinds());
        let field = |field| Some(VirtualPart::Field(field)).filter(|part| self.parts.contains_key(part));
        let is_index =
            |&number: &f64| requires!(INDEX_IS_NOT_NEGATIVE = number >= 0.0, INDEX_IS_WHOLE = number.fract() == 0.0);
        let any_element =
            || graph.as_number(graph.input(node, 1)).filter(is_index).map(|it| VirtualPart::Element(it as usize));
        let element = || any_element().filter(|part| self.parts.contains_key(part));
        let length = length(graph, self.members[0]);
        let access = match graph[node].op {
            Op::StrictEqual | Op::SameValue => Some(Access::Identity),
            _ if !requires!(IS_THE_RECEIVER = index == 0) => None,
            Op::LoadField(id, _) => field(id).map(Access::Load),
            Op::StoreField(id, _) => field(id).map(Access::Store),
            Op::ArrayLength => length.map(|length| Access::Known(Constant::Number(length as f64))),
            Op::LoadElement(_) if length.is_some() => {
                element().map(Access::Load).or(any_element().map(|_| Access::Known(Constant::Undefined)))
            }
            Op::HasElement(_) if length.is_some() => element().map(Access::Has).or(any_element().map(|_| known(false))),
            Op::StoreElement(_) => any_element()
                .filter(|part| requires!(STORE_IS_WITHIN_LENGTH = self.parts.contains_key(part)))
                .map(Access::Store),
            Op::Is(wanted) => Some(known(wanted.contains(kinds))),
            Op::Truthy => Some(known(true)),
            Op::IsExtensible => Some(known(true)),
            Op::Typeof => Some(Access::Known(Constant::String(
                if kinds == Kinds::FUNCTION { "function" } else { "object" }.into(),
            ))),
            Op::HasShape(_) => Some(Access::HasShape),
            Op::AssertUnshared => Some(Access::Ignored),
            op => is_alias(op).then_some(Access::Check),
        };
        access.unwrap_or(Access::Escape)
    }

    pub fn escapes(&self) -> impl Iterator<Item = &Use> {
        self.uses.iter().filter(|each| each.access == Access::Escape)
    }

    /// A quick test that spares most hopeless allocations the analysis of their flow.
    pub fn escapes_at_once(&self, graph: &Graph) -> bool {
        let home = graph.block_of(self.members[0]);
        self.members.len() == 1
            && self.escapes().any(|escape| graph[escape.node].op != Op::Phi && graph.block_of(escape.node) == home)
    }
}
