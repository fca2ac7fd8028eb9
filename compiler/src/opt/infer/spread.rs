//! Object spread, `{ ...source, key: value }`, as a copy of slots where the source's keys are proved.
//!
//! The builder calls `$copyProperties(target, source)`. For a spread that opens its literal the target is `undefined`,
//! and the names that the literal defines next follow as further arguments. Nothing can see the copy before those
//! definitions, so they are settled slots, and a copy of a record is a record again.
//!
//! `{ key, ...rest } = source` is the same with keys left out: `$restProperties(undefined, source, [keys])`.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::dispatch::{Action, Arm, Dispatch, DispatchTest, Group, merge};
use super::lookup::{KeyClass, sites_of};
use super::places::{FlowPlace, Keeper, ObjectPart};
use super::solver::Inference;
use crate::ir::{
    Constant, FieldId, KeyId, Kinds, NewSlot, NodeId, Op, PropertyKey, Prototype, Role, Shape, ShapeId, ShapeKind,
    Site, SiteId, Stamp,
};
use crate::tuning::{conditions, requires};

conditions! {
    "infer":
    SPREAD_IS_OF_DATA else "the source may have a getter";
    SPREAD_GAINS_NO_KEY else "the source may get properties beyond its slots";
    SPREAD_LOSES_NO_KEY else "the source may lack one of its properties";
}

/// Inputs of the call.
pub const TARGET: usize = 2;
pub const SOURCE: usize = 3;

/// How a copy's keys differ from its source's.
#[derive(Default)]
struct Changes {
    defined: Vec<KeyId>,
    left_out: Vec<KeyId>,
}

impl Inference<'_> {
    /// `None` if the call is no spread, or if nothing is gained.
    pub fn evaluate_spread(&mut self, node: NodeId, inputs: &[Stamp]) -> Option<Stamp> {
        let changes = self.changes(node).filter(|_| self.cloning.is_on())?;
        let groups = self.groups(&inputs[SOURCE]);
        let mut cases: Vec<_> =
            (0..).zip(&groups).map(|(index, group)| (group.test, self.is_record(group).then_some(index))).collect();
        cases.extend(inputs[SOURCE].may_be(Kinds::NULLISH).then_some((DispatchTest::Kinds(Kinds::NULLISH), None)));

        let (mut arms, mut results) = (SmallVec::new(), Vec::new());
        for (tests, record) in merge(cases, self.dispatch_width)? {
            let (action, result) = match record.map(|index: usize| sites_of(&groups[index].stamp)) {
                Some(sources) if inputs[TARGET].is(Kinds::UNDEFINED) => self.copy_record(node, sources, &changes),
                Some(sources) => self.merge_record(&inputs[TARGET], sources),
                None => self.call_directly(&inputs[0], &inputs[1], &inputs[TARGET..]),
            };
            arms.push(Arm { tests, action });
            results.push(result);
        }
        self.decision.dispatch = Some(Dispatch { subject: SOURCE, odd_key: None, arms });
        Some(self.join(&results))
    }

    /// `None` if the call is of neither helper, or leaves out keys that are computed.
    fn changes(&self, call: NodeId) -> Option<Changes> {
        let (graph, builtins) = (self.graph(), self.module.builtins());
        let Some(&Constant::Object(callee)) = graph.as_constant(graph.input(call, 0)) else { return None };
        let keys = |names: &[NodeId]| {
            let mut keys = Vec::new();
            for &name in names {
                let Some(Constant::String(name)) = graph.as_constant(name) else { return None };
                keys.extend(self.module.find_key(&PropertyKey::Public(name.clone())));
            }
            Some(keys)
        };
        if Some(callee) == builtins.copy_properties {
            return Some(Changes { defined: keys(&graph.inputs(call)[SOURCE + 1..])?, ..Changes::default() });
        }
        let list = (Some(callee) == builtins.rest_properties).then(|| graph.input(call, SOURCE + 1))?;
        matches!(graph[list].op, Op::NewArray(_)).then_some(())?;
        Some(Changes { left_out: keys(graph.inputs(list))?, ..Changes::default() })
    }

    /// Whether these are object literals whose properties are always their slots, all of them and in that order.
    fn is_record(&mut self, group: &Group) -> bool {
        let DispatchTest::Shape(id) = group.test else { return false };
        let shape = &self.module.shapes[id];
        let is_literal = shape.kind == ShapeKind::Plain
            && matches!(shape.prototype, Prototype::Static(it) if self.module.shape_of(it).prototype == Prototype::None)
            && shape.slots.iter().all(|slot| slot.enumerable)
            && !self.slots.has_scalar_key(id)
            && requires!(SPREAD_IS_OF_DATA = shape.slots.iter().all(|slot| slot.role == Role::Data));
        let count = shape.slots.len() as u32;
        is_literal
            && sites_of(&group.stamp).iter().all(|&site| {
                !site.is_static()
                    && requires!(
                        SPREAD_GAINS_NO_KEY = self
                            .read_all(
                                [ObjectPart::Dictionary, ObjectPart::Elements, ObjectPart::Symbols]
                                    .map(|part| part.of(site))
                            )
                            .is_empty()
                    )
                    && !self.may_be_redefined(&Stamp::of_site(site), KeyClass::AnyString)
                    && requires!(
                        SPREAD_LOSES_NO_KEY =
                            !self.read_all((0..count).map(|slot| FlowPlace::Slot(site, slot))).may_be(Kinds::HOLE)
                    )
            })
    }

    fn copy_record(&mut self, node: NodeId, sources: &[SiteId], changes: &Changes) -> (Action, Stamp) {
        let site = self.site_for_copy(node, self.module.sites[sources[0]].shape, changes);
        let key_of = |field: FieldId| self.module.fields[field].key;
        let mut copied = Vec::new();
        let slots: Vec<KeyId> = self.module.shape_of(site).slots.iter().map(|slot| key_of(slot.field)).collect();
        for (field, value) in self.contents(sources) {
            let key = self.module.fields[field].key;
            if let Some(slot) = slots.iter().position(|&each| each == key).filter(|_| !changes.defined.contains(&key)) {
                self.write(FlowPlace::Slot(site, slot as u32), &value);
                copied.push((slot as u32, field, value));
            }
        }
        (Action::Copy { site, copied }, Stamp::of_site(site))
    }

    fn site_for_copy(&mut self, node: NodeId, original: ShapeId, changes: &Changes) -> SiteId {
        if let Some(&known) = self.copies.get(&(self.at, original)) {
            return known;
        }
        let Shape { kind, prototype, ref slots, .. } = self.module.shapes[original];
        let kept =
            slots.iter().map(|slot| self.module.fields[slot.field].key).filter(|key| !changes.left_out.contains(key));
        let keys: IndexSet<KeyId, FxBuildHasher> = kept.chain(changes.defined.iter().copied()).collect();
        let shape = self.module.shape_with(kind, prototype, &keys.into_iter().map(NewSlot::listed).collect::<Vec<_>>());
        self.slots.add_new_shapes(self.module);
        let position = self.graph()[node].position;
        let site = self.module.sites.push(Kinds::PLAIN, Site::new(shape, "object".into(), position, None));
        self.copies.insert((self.at, original), site);
        site
    }

    fn merge_record(&mut self, targets: &Stamp, sources: &[SiteId]) -> (Action, Stamp) {
        let fields = self.contents(sources);
        for (field, value) in &fields {
            let key = self.module.fields[*field].key;
            for target in Keeper::all(targets) {
                self.note_addition(target, key);
                self.store(target, KeyClass::Named(key), value);
            }
        }
        (Action::Merge(fields), targets.clone())
    }

    /// What each field of records of one shape holds.
    fn contents(&mut self, records: &[SiteId]) -> Vec<(FieldId, Stamp)> {
        let slots = (0..).zip(self.module.shape_of(records[0]).slots.clone());
        let mut stored = |index| self.read_all(records.iter().map(|&site| FlowPlace::Slot(site, index)));
        slots.map(|(index, slot)| (slot.field, stored(index))).collect()
    }
}
