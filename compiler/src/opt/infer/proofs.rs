//! Proves that objects are spared reflection, so that the library and the builder may take their shortcuts.

use rustc_hash::FxHashSet;

use super::dispatch::{Action, Decision, Dispatch};
use super::lookup::{Found, KeyClass, Purpose};
use super::places::Keeper;
use super::solver::Inference;
use crate::ir::{Constant, KeyId, Kinds, Proof, Prototype, SiteId, Stamp};
use crate::tuning::{conditions, requires};

conditions! {
    "infer":
    NO_ELEMENT_IS_INHERITED else "a prototype may have elements";
    MEMBER_IS_ORIGINAL else "the member of the built-in may be replaced, deleted or hidden";
    CHAIN_IS_OF_CLASSES else "the program may have chosen a prototype of the object";
}

/// What a walk along prototypes makes of one link.
enum Verdict {
    Holds,
    Fails,
    /// It depends on the prototypes.
    Open,
}

impl Inference<'_> {
    /// The node becomes its answer. That is `true` only until the proof fails, so the stamp grows as any other does.
    pub fn evaluate_proof(&mut self, proof: Proof, key: Option<KeyId>, inputs: &[Stamp]) -> Stamp {
        if inputs.iter().any(Stamp::is_empty) {
            return Stamp::EMPTY;
        }
        let holds = match proof {
            Proof::PlainElements => self.has_plain_elements(&inputs[0]),
            Proof::Original => self.is_original(&inputs[0], key.expect("this proof has a key")),
            Proof::PlainInstanceOf => self.is_plain_class(&inputs[1]) && self.has_chain_of_classes(&inputs[0]),
        };
        let dispatch = Some(Dispatch::always(Action::Constant(Constant::Boolean(holds))));
        self.decide(Decision { dispatch, ..Decision::default() });
        Stamp::of_boolean(!holds, holds)
    }

    pub fn has_plain_elements(&mut self, values: &Stamp) -> bool {
        if !self.module.builtins().reflects {
            return true;
        }
        let objects = values.only(Kinds::OBJECT);
        let primitives = self.groups(&values.without(Kinds::OBJECT));
        let mut prototypes: Vec<Stamp> = primitives.iter().map(|group| self.start_of(group)).collect();
        prototypes.push(self.visible_prototypes(&objects));
        let prototypes = self.join(&prototypes);
        !self.may_be_proxy(&objects)
            && !self.may_be_redefined(&objects, KeyClass::Scalar)
            && !self.may_be_redefined(&objects, KeyClass::Named(KeyId::LENGTH))
            && self.groups(&prototypes).iter().all(|group| {
                let found = self.lookup(group, KeyClass::Scalar, Purpose::Read);
                requires!(NO_ELEMENT_IS_INHERITED = found.hits.is_empty() && !found.is_trapped())
            })
    }

    fn is_original(&mut self, values: &Stamp, key: KeyId) -> bool {
        let key = KeyClass::Named(key);
        self.holds_along_chain(values, |this, holders| {
            let mut found = Found::default();
            this.find_reflected(holders, key, &mut found);
            let is_sure = match holders.sites() {
                Some(_) => this.find_in(holders, key, Purpose::Read, &mut found),
                // These have no slots, so those of their pool belong to their prototypes.
                None if holders.is(Kinds::ARRAY | Kinds::TYPED) => {
                    this.find_outside_slots(holders, key, &mut found);
                    false
                }
                None => return Verdict::Fails,
            };
            let is_builtin = |sites: &[SiteId]| this.module.shape_of(sites[0]).builtin.is_some();
            match &found.hits[..] {
                [] => Verdict::Open,
                [hit]
                    if holders.sites().is_some_and(is_builtin)
                        && requires!(MEMBER_IS_ORIGINAL = is_sure && hit.stamp.as_constant().is_some()) =>
                {
                    Verdict::Holds
                }
                _ => Verdict::Fails,
            }
        })
    }

    /// Whether `instanceof` asks only for its `prototype`, which never changes.
    fn is_plain_class(&mut self, class: &Stamp) -> bool {
        let groups = self.groups(class);
        let has_prototype = |this: &Self, classes: &Stamp| {
            this.own_slot(classes, KeyId::SHOWN_PROTOTYPE).is_some()
                && classes.sites().is_some_and(|sites| this.module.shape_of(sites[0]).is_class())
        };
        class.is(Kinds::FUNCTION)
            && groups.iter().all(|group| has_prototype(self, &group.stamp))
            && self.is_original(class, KeyId::HAS_INSTANCE)
    }

    /// Whether the objects have the prototypes that their classes gave them, and are no prototypes themselves.
    fn has_chain_of_classes(&mut self, values: &Stamp) -> bool {
        let objects = values.only(Kinds::OBJECT);
        objects.sites().is_some_and(|sites| sites.iter().all(|&site| !self.module.shape_of(site).is_prototype))
            && self.holds_along_chain(
                &objects,
                |_, holders| if holders.sites().is_some() { Verdict::Open } else { Verdict::Fails },
            )
    }

    /// Asks `judge` of the objects, one shape or pool at a time, and then of their prototypes. A proxy, or a prototype
    /// that the program chose, spoils any proof.
    fn holds_along_chain(&mut self, values: &Stamp, mut judge: impl FnMut(&mut Self, &Stamp) -> Verdict) -> bool {
        let mut pending: Vec<Stamp> = self.groups(values).iter().map(|group| self.start_of(group)).collect();
        let mut seen = FxHashSet::default();
        while let Some(holders) = pending.pop() {
            if Keeper::all(&holders).filter(|&keeper| seen.insert(keeper)).count() == 0 {
                continue;
            }
            match judge(self, &holders) {
                _ if self.may_be_proxy(&holders) => return false,
                Verdict::Fails => return false,
                Verdict::Holds => continue,
                Verdict::Open => {}
            }
            let is_chosen = |sites: &[SiteId]| self.module.shape_of(sites[0]).prototype == Prototype::Chosen;
            if !requires!(
                CHAIN_IS_OF_CLASSES =
                    !holders.sites().is_some_and(is_chosen) && self.later_prototypes(&holders).is_empty()
            ) {
                return false;
            }
            let prototypes = self.first_prototypes(&holders);
            pending.extend(self.groups(&prototypes).into_iter().map(|group| group.stamp));
        }
        true
    }
}
