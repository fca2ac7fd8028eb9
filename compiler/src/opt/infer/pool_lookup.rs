//! Lookups in pools, each done once for all the steps that ask.
//!
//! Such a lookup reads dozens of places, and a program whose objects are all pooled does the same few at every access. So
//! each is a reader of its own. When a place wakes it, it forgets its answer and wakes the steps that were given it.

use cranelift_entity::EntityRef;
use cranelift_entity::packed_option::ReservedValue;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lookup::{Found, Hit, KeyClass, Purpose};
use super::plan::StepId;
use super::solver::{Inference, InstanceId, InstanceStep, Readers};
use crate::ir::{Kinds, Stamp};

#[derive(Default)]
pub struct PoolLookups {
    numbers: FxHashMap<(Kinds, KeyClass, Purpose), usize>,
    answers: Vec<Answer>,
    /// The lookup that is being done, which reads in place of the step.
    pub reader: Option<InstanceStep>,
}

#[derive(Default)]
struct Answer {
    found: Option<Found>,
    askers: Readers,
}

impl PoolLookups {
    /// The steps to wake in place of `reader`, if that is a lookup.
    pub fn outdate(&mut self, reader: InstanceStep) -> Option<Readers> {
        reader.instance.is_reserved_value().then(|| std::mem::take(&mut self.answers[reader.step.index()]).askers)
    }
}

impl Inference<'_> {
    pub fn lookup_in_pools(&mut self, pools: Kinds, key: KeyClass, purpose: Purpose) -> Found {
        let PoolLookups { numbers, answers, .. } = &mut self.pool_lookups;
        let number = *numbers.entry((pools, key, purpose)).or_insert_with(|| {
            answers.push(Answer::default());
            answers.len() - 1
        });
        let answer = &mut answers[number];
        self.at.wait_among(&mut answer.askers);
        if let Some(found) = &answer.found {
            return found.clone();
        }
        self.pool_lookups.reader =
            Some(InstanceStep { instance: InstanceId::reserved_value(), step: StepId::new(number) });
        let mut all = Found::default();
        for pool in pools.objects() {
            let found = self.walk_prototypes(Stamp::of(pool), true, key, purpose, Found::default());
            self.gather(&mut all, found);
        }
        self.pool_lookups.reader = None;
        self.pool_lookups.answers[number].found.insert(all).clone()
    }

    /// Hits that no user tells apart become one.
    fn gather(&mut self, all: &mut Found, found: Found) {
        let traits = |hit: &Hit| (hit.role, hit.is_own, hit.is_permanent);
        for hit in found.hits {
            let Some(alike) = all.hits.iter_mut().find(|known| traits(known) == traits(&hit)) else {
                all.hits.push(hit);
                continue;
            };
            (alike.field, alike.is_sure) = (None, false);
            alike.stamp = self.join(&[alike.stamp.clone(), hit.stamp]);
            alike.holders = self.join(&[alike.holders.clone(), hit.holders]);
        }
        all.proxies.extend(found.proxies);
        if all.proxies.len() > 1 {
            all.proxies = SmallVec::from_buf([self.join(&all.proxies)]);
        }
        all.may_miss |= found.may_miss;
        all.may_be_unsupported |= found.may_be_unsupported;
    }
}
