//! Gives a slot to each property that objects are seen to get after they are made, such as an optional field.
//!
//! Their site moves to a shape that is derived from its old one, so every field stays valid. The new slots start absent,
//! and the accesses remain generic until the pass runs again.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::DISPATCH_WIDTH;
use super::places::{FlowPlace, Keeper, ObjectPart};
use super::solver::{Inference, Solution};
use crate::ir::{
    Arrival, Constant, Graph, KeyId, Kinds, Logic, Module, NewSlot, NodeId, Op, PropertyKey, Prototype, Shape, ShapeId,
    ShapeKind, SiteId, Stamp,
};
use crate::tuning::thresholds;

thresholds! {
    "infer":
    /// Every object of the shape pays for them, whether it gets the property or not.
    MOST_ADDED_SLOTS = 12;
    /// The same for the objects of one `{}`. With more keys it is a dictionary.
    MOST_SLOTS_OF_EMPTY = 24;
}

/// The objects that get their slots together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kin {
    /// Objects that begin alike are used alike, and one test of their shape should still serve them all.
    Shape(ShapeId),
    /// To begin empty says nothing.
    Site(SiteId),
}

impl Kin {
    fn of(module: &Module, site: SiteId) -> Self {
        if is_blank(module, module.sites[site].shape) {
            Self::Site(site)
        } else {
            Self::Shape(module.sites[site].shape)
        }
    }
}

/// Whether its objects have no slot but that of their prototype.
fn is_blank(module: &Module, shape: ShapeId) -> bool {
    let Shape { slots, prototype, .. } = &module.shapes[shape];
    slots.len() == usize::from(*prototype == Prototype::Chosen)
}

impl Inference<'_> {
    /// Notes a store that may create an enumerable property.
    pub fn note_addition(&mut self, keeper: Keeper, key: KeyId) {
        let Keeper::Site(site) = keeper else { return };
        let is_worthy = self.cloning.is_on()
            && self.module.shape_of(site).kind == ShapeKind::Plain
            && !site.is_static()
            && !self.module.shape_of(site).is_prototype
            && self.slot_named(&Stamp::of_site(site), key).is_none()
            // An error's own keys may be hidden ones.
            && !self.module.is_error(site)
            && matches!(self.module.key(key), PropertyKey::Public(name) if !name.is("constructor"))
            && !self.slots.is_scalar(key);
        if is_worthy {
            self.solution.additions.insert((site, key));
        }
    }
}

pub fn add_slots(module: &mut Module, solution: &mut Solution) {
    let mut added = choose_keys(module, solution);
    keep_tests_short(module, &mut added);
    if added.is_empty() {
        return;
    }
    let mut moves = Moves::default();
    for site in module.sites.iter().map(|(site, _)| site).collect::<Vec<_>>() {
        let old = module.sites[site].shape;
        if let Some(keys) = added.get(&Kin::of(module, site)) {
            for (index, &key) in (module.shapes[old].slots.len() as u32..).zip(keys) {
                let parts = [ObjectPart::Extra(key), ObjectPart::Computed]
                    .map(|part| solution.places.last(module, part.of(site)));
                solution.places.write(
                    module,
                    FlowPlace::Slot(site, index),
                    &Stamp::union_all(&parts).with(Kinds::HOLE),
                );
            }
            let slots: Vec<_> = keys.iter().map(|&key| NewSlot::listed(key).arriving(Arrival::Inferred)).collect();
            module.sites[site].shape = module.derive_shape(old, &slots);
            moves.former.insert(site, old);
        }
        moves.successors.entry(old).or_default().insert(module.sites[site].shape);
    }
    module.edit_each(|module, _, graph| {
        for node in graph.all_nodes().collect::<Vec<_>>() {
            match graph[node].op {
                Op::New(site) => {
                    for _ in graph.inputs(node).len()..module.shape_of(site).slots.len() {
                        let absent = graph.constant(Constant::Hole);
                        graph.push_input(node, absent);
                    }
                }
                Op::HasShape(shape) => moves.follow(module, graph, node, shape),
                _ => {}
            }
        }
    });
}

/// In the order in which they were first stored.
fn choose_keys(module: &Module, solution: &Solution) -> IndexMap<Kin, Vec<KeyId>, FxBuildHasher> {
    let mut added = IndexMap::<Kin, Vec<KeyId>, FxBuildHasher>::default();
    let is_listed = |&&(site, key): &&(SiteId, KeyId)| !solution.hidden.contains(&(module.sites[site].shape, key));
    for &(site, key) in solution.additions.iter().filter(is_listed) {
        let holds = |part: ObjectPart| !solution.places.get(module, part.of(site)).is_empty();
        let kin = Kin::of(module, site);
        let most = match kin {
            Kin::Shape(_) => MOST_ADDED_SLOTS.get(),
            // It is a dictionary, which is quicker without slots.
            Kin::Site(_) if holds(ObjectPart::Computed) || holds(ObjectPart::Elements) => continue,
            Kin::Site(_) => MOST_SLOTS_OF_EMPTY.get() + 1,
        };
        let keys = added.entry(kin).or_default();
        if keys.len() < most && !keys.contains(&key) {
            keys.push(key);
        }
    }
    // So is one with more keys than fit.
    added.retain(|kin, keys| matches!(kin, Kin::Shape(_)) || keys.len() <= MOST_SLOTS_OF_EMPTY.get());
    added
}

/// Leaves empty objects their shape where one test of it would become more than a dispatch may have.
fn keep_tests_short(module: &Module, added: &mut IndexMap<Kin, Vec<KeyId>, FxBuildHasher>) {
    let all: Vec<SiteId> =
        added.keys().filter_map(|&kin| if let Kin::Site(site) = kin { Some(site) } else { None }).collect();
    let (mut seen, mut staying) = (FxHashSet::default(), FxHashSet::default());
    for graph in module.functions.values().map(|function| &function.graph) {
        for node in graph.all_nodes() {
            let Op::HasShape(shape) = graph[node].op else { continue };
            let sites = graph[graph.input(node, 0)].stamp.sites();
            if !is_blank(module, shape) || !seen.insert((shape, sites)) {
                continue;
            }
            let tested = sites.unwrap_or(&all).iter().filter(|&&site| module.sites[site].shape == shape);
            let tested = tested.map(|&site| Kin::Site(site));
            let successors: FxHashSet<_> = tested.clone().map(|kin| added.get(&kin)).collect();
            if successors.len() > DISPATCH_WIDTH.get() {
                staying.extend(tested);
            }
        }
    }
    added.retain(|kin, _| !staying.contains(kin));
}

#[derive(Default)]
struct Moves {
    former: FxHashMap<SiteId, ShapeId>,
    /// What has become of the sites of each shape.
    successors: FxHashMap<ShapeId, IndexSet<ShapeId, FxBuildHasher>>,
}

impl Moves {
    /// Makes a test of a shape pass the objects that it used to.
    fn follow(&self, module: &Module, graph: &mut Graph, test: NodeId, old: ShapeId) {
        let subject = graph.input(test, 0);
        let mut shapes: SmallVec<[ShapeId; 4]> = match graph[subject].stamp.sites() {
            Some(sites) => {
                let shape = |site: &SiteId| module.sites[*site].shape;
                let had_it = |site: &&SiteId| self.former.get(site).copied().unwrap_or_else(|| shape(site)) == old;
                sites.iter().filter(had_it).map(shape).collect()
            }
            None => self.successors.get(&old).into_iter().flatten().copied().collect(),
        };
        shapes.sort_unstable();
        shapes.dedup();
        if let [only] = shapes[..] {
            graph[test].op = Op::HasShape(only);
            return;
        }
        let tests = shapes.iter().map(|&shape| graph.insert_before(test, Op::HasShape(shape), &[subject]));
        let tests: Vec<NodeId> = tests.collect();
        if let Some(any) = tests.into_iter().reduce(|a, b| graph.insert_before(test, Op::Logic(Logic::Or), &[a, b])) {
            graph.replace(test, any);
        }
    }
}
